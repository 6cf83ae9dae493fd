/* Builds a world from a scene, in two passes. The first checks everything without spawning any
 * agent, so that an error in a large scene is reported at once. The second spawns the agents. */
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/document.h"
#include "scene/keys.h"
#include "support/c_locale.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#define FORMAT 1

typedef struct builder {
    const mf_scene *scene;
    const mf_scene_build_def *def;
    mf_world *world;
    mf_level level;
    size_t index;         /* of the list item that is being read */
    mf_spawn_def *spawns; /* for each group, the spawn of its `count` agents */
    mf_preset units;
    uint64_t agents;
    bool spawns_agents; /* false while checking */
} builder;

void mf_scene_build_def_init(mf_scene_build_def *def, size_t size)
{
    mf_scene_build_def defaults = {0};
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_preset mf_preset_of_group(const json_t *group_json)
{
    return strcasecmp(mf_string_at(group_json, "preset", ""), "pedestrian") == 0
               ? MF_PRESET_PEDESTRIAN
               : MF_PRESET_NONE;
}

mf_preset mf_preset_of_scene(const json_t *root)
{
    const json_t *groups = json_object_get(root, "groups");
    mf_preset preset = MF_PRESET_NONE;
    for (size_t g = 0; g < json_array_size(groups) && preset == MF_PRESET_NONE; g++)
        preset = mf_preset_of_group(json_array_get(groups, g));
    return preset;
}

/* A map gives the world its default size and edges, and the world must hold the whole map. */
static mf_status read_world_keys(builder *b, mf_world_def *def, mf_error *error)
{
    mf_level *level = &b->level;
    MF_TRY(mf_read_level(b->scene->root, b->scene->path, level, error));
    const float size[] = {(float)level->columns * level->tile_size[0],
                          (float)level->rows * level->tile_size[1]};
    if (level->columns > 0) {
        def->size[0] = mf_max(size[0], 1);
        def->size[1] = mf_max(size[1], 1);
        def->edges = MF_EDGES_WALLS;
    }
    static const char *const others[] = {
        "$schema",  "format",  "description", "seed",   "groups",     "zones",
        "map",      "areas",   "obstacles",   "script", "squads",     "emotion.predictor",
        "emotions", "sources", "exits",       "lines",  "background", NULL};
    MF_TRY(
        mf_read_keys(b->scene->root, &(mf_key_set){{[MF_OWNER_WORLD] = def}, others, NULL}, error));

    const float rounding = 0.999999F; /* three tiles of 0.1 fit a world of 0.3 */
    if (def->size[0] < size[0] * rounding || def->size[1] < size[1] * rounding)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "world.size is [%g, %g], which is smaller than the map's [%g, %g]",
                       (double)def->size[0], (double)def->size[1], (double)size[0],
                       (double)size[1]);
    return MF_OK;
}

/* Only the window draws the background, but every reader checks it. */
static mf_status check_background(const json_t *root, mf_error *error)
{
    static const char *const keys[] = {"file", "area", "opacity", NULL};
    MF_TRY(mf_read_object(root, "background", &(mf_key_set){.others = keys}, error));
    const json_t *background = json_object_get(root, "background");
    const json_t *area = json_object_get(background, "area");
    const json_t *opacity = json_object_get(background, "opacity");
    const char *file = NULL;
    float box[4];
    MF_TRY(mf_prefix_key(mf_read_string(background, "file", &file, error), "background", error));
    if (area && !(mf_read_numbers(area, 4, box) && box[2] > 0 && box[3] > 0))
        return MF_FAIL_VALUE(error, "background.area", area,
                             "x, y, and a width and height above 0");
    if (opacity && !(json_is_number(opacity) && json_number_value(opacity) >= 0 &&
                     json_number_value(opacity) <= 1))
        return MF_FAIL_VALUE(error, "background.opacity", opacity, "a number from 0 to 1");
    return MF_OK;
}

static mf_status read_world(builder *b, mf_error *error)
{
    json_t *root = b->scene->root;
    const json_t *format = json_object_get(root, "format");
    if (format && json_number_value(format) != FORMAT)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED, "format is %s; this version reads format %d",
                       mf_quote_json(format).text, FORMAT);

    mf_world_def def;
    mf_world_def_init(&def, sizeof def);
    if (b->def->world)
        MF_TRY(mf_import_def(&def, sizeof def, b->def->world, "mf_world_def", error));
    MF_TRY(read_world_keys(b, &def, error));
    const char *text = NULL;
    MF_TRY(mf_read_string(root, "description", &text, error));
    MF_TRY(check_background(root, error));
    const json_t *emotion = json_object_get(root, "emotion");
    MF_TRY(mf_prefix_key(mf_read_string(emotion, "predictor", &text, error), "emotion", error));
    MF_TRY(mf_read_uint(root, "seed", INT64_MAX, &def.seed, error));
    static const char *const lists[] = {"groups",  "zones", "obstacles", "areas", "squads",
                                        "sources", "exits", "lines",     "script"};
    for (size_t i = 0; i < MF_COUNT_OF(lists); i++)
        MF_TRY(mf_check_list_of_objects(root, lists[i], error));
    b->units = mf_preset_of_scene(root);
    if (!json_object_get(root, "groups"))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "groups is missing; the least scene is {\"groups\": [{\"count\": 20}]}");
    MF_TRY(mf_world_create(&def, &b->world, error));
    return mf_read_emotions(root, b->world, error);
}

/* Settings may refer to other groups by name, so every group is added before any is read. */
static mf_status add_group(builder *b, json_t *json, mf_error *error)
{
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    MF_TRY(mf_read_string(json, "name", &group.name, error));
    MF_TRY(mf_group_add(b->world, &group, NULL, error));
    return mf_declare_inputs(json, b->world, (mf_group_id)b->index, error);
}

static mf_status read_group(builder *b, json_t *json, mf_error *error)
{
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    const json_t *preset = json_object_get(json, "preset");
    if (preset && !json_is_null(preset) && mf_preset_of_group(json) == MF_PRESET_NONE)
        return MF_FAIL_VALUE(error, "preset", preset, "\"pedestrian\"");
    mf_preset_fill(mf_preset_of_group(json), MF_OWNER_GROUP, &group);
    mf_spawn_def *spawn = &b->spawns[b->index];
    mf_spawn_def_init(spawn, sizeof *spawn);
    spawn->count = 0;
    spawn->group = (mf_group_id)b->index;
    static const char *const others[] = {"name",   "predictor", "agents", "effects", "attitudes",
                                         "inputs", "preset",    "exits",  NULL};
    mf_key_set allowed = {{[MF_OWNER_GROUP] = &group, [MF_OWNER_SPAWN] = spawn}, others, b->world};
    MF_TRY(mf_read_keys(json, &allowed, error));
    const char *predictor = NULL;
    MF_TRY(mf_read_string(json, "predictor", &predictor, error));
    spawn->goal_radius = group.goal_radius;
    MF_TRY(mf_group_set(b->world, spawn->group, &group, error));
    MF_TRY(mf_read_attitudes(json, b->world, spawn->group, error));
    MF_TRY(mf_read_group_exits(json, b->world, spawn->group, error));
    MF_TRY(mf_read_roles(json, b->world, b->units, spawn->group, error));
    return mf_read_effects(json, b->world, b->units, spawn->group, error);
}

static mf_status spawn(builder *b, mf_spawn_def def, mf_agent_id *first, mf_error *error)
{
    if (!b->spawns_agents) {
        b->agents += (uint64_t)def.count;
        if (b->agents > MF_MAX_AGENTS)
            return MF_FAIL(error, MF_ERROR_LIMIT,
                           "count brings the scene to %" PRIu64 " agents; the limit is %d",
                           b->agents, MF_MAX_AGENTS);
        def.count = 0;
    }
    return mf_agent_spawn(b->world, &def, first, error);
}

static mf_status place_agent(builder *b, mf_spawn_def def, json_t *json, mf_error *error)
{
    static const char *const others[] = {"task", "leader", NULL};
    def.count = 1;
    mf_agent_id agent = 0;
    MF_TRY(mf_read_spawn(json, b->world, &def, others, error));
    MF_TRY(spawn(b, def, &agent, error));
    return b->spawns_agents ? mf_read_agent_roles(json, b->world, b->units, agent, error) : MF_OK;
}

static mf_status populate_group(builder *b, json_t *json, mf_error *error)
{
    /* Listed agents inherit the group's spawn settings, so those are checked first. */
    mf_spawn_def none = b->spawns[b->index];
    none.count = 0;
    MF_TRY(spawn(b, none, NULL, error));
    MF_TRY(mf_check_list_of_objects(json, "agents", error));
    const json_t *agents = json_object_get(json, "agents");
    for (size_t i = 0; i < json_array_size(agents); i++)
        MF_TRY(mf_prefix_item(place_agent(b, none, json_array_get(agents, i), error), "agents", i,
                              NULL, error));
    return spawn(b, b->spawns[b->index], NULL, error);
}

static mf_status read_zone(builder *b, json_t *json, mf_error *error)
{
    mf_zone_def zone;
    mf_zone_def_init(&zone, sizeof zone);
    static const char *const others[] = {"name", NULL};
    MF_TRY(mf_read_keys(json, &(mf_key_set){{[MF_OWNER_ZONE] = &zone}, others, b->world}, error));
    MF_TRY(mf_read_string(json, "name", &zone.name, error));
    if (zone.adds[0] != MF_UNSET)
        MF_TRY(mf_require_dynamic_scores("adds", mf_score_mode_of(b->world), error));
    return mf_zone_add(b->world, &zone, NULL, error);
}

static mf_status read_obstacle(builder *b, json_t *json, mf_error *error)
{
    return mf_read_obstacle(json, b->world, error);
}

static mf_status read_area(builder *b, json_t *json, mf_error *error)
{
    return mf_read_area(json, b->world, error);
}

static mf_status read_source(builder *b, json_t *json, mf_error *error)
{
    return mf_read_source(json, b->world, b->spawns, error);
}

static mf_status read_exit(builder *b, json_t *json, mf_error *error)
{
    return mf_read_exit(json, b->world, error);
}

static mf_status read_line(builder *b, json_t *json, mf_error *error)
{
    return mf_read_line(json, b->world, error);
}

static mf_status read_squad(builder *b, json_t *json, mf_error *error)
{
    return mf_read_squad(json, b->world, b->units, error);
}

static mf_status fill_squad(builder *b, json_t *json, mf_error *error)
{
    return mf_fill_squad(json, b->world, b->units, (mf_squad_id)b->index, error);
}

typedef mf_status item_reader(builder *b, json_t *json, mf_error *error);

static mf_status read_each(builder *b, const char *key, item_reader *read, mf_error *error)
{
    json_t *item = NULL;
    json_array_foreach (json_object_get(b->scene->root, key), b->index, item)
        MF_TRY(mf_prefix_item(read(b, item, error), key, b->index, item, error));
    return MF_OK;
}

static mf_status check_length(const builder *b, const char *key, size_t limit, mf_error *error)
{
    size_t length = json_array_size(json_object_get(b->scene->root, key));
    if (length > limit)
        return MF_FAIL(error, MF_ERROR_LIMIT, "%s has %zu items; the limit is %zu", key, length,
                       limit);
    return MF_OK;
}

static mf_status check_scene(builder *b, mf_error *error)
{
    MF_TRY(read_world(b, error));
    MF_TRY(check_length(b, "groups", MF_MAX_GROUPS, error));
    MF_TRY(check_length(b, "zones", MF_MAX_ZONES, error));
    size_t groups = json_array_size(json_object_get(b->scene->root, "groups"));
    b->spawns = calloc(groups + 1, sizeof *b->spawns);
    if (!b->spawns)
        return MF_FAIL_MEMORY(error);
    MF_TRY(read_each(b, "groups", add_group, error));
    MF_TRY(read_each(b, "exits", read_exit, error));
    MF_TRY(read_each(b, "lines", read_line, error));
    MF_TRY(read_each(b, "groups", read_group, error));
    MF_TRY(read_each(b, "groups", populate_group, error));
    MF_TRY(read_each(b, "sources", read_source, error));
    MF_TRY(read_each(b, "squads", read_squad, error));
    MF_TRY(read_each(b, "zones", read_zone, error));

    /* In this order an obstacle's id is its index, and the scene's areas count over the map's. */
    MF_TRY(read_each(b, "obstacles", read_obstacle, error));
    MF_TRY(mf_add_level(&b->level, b->world, error));
    MF_TRY(read_each(b, "areas", read_area, error));
    return mf_read_script(b->scene->root, b->world, b->spawns, &b->level.legend,
                          (uint32_t)b->agents, false, error);
}

static mf_status populate(builder *b, mf_error *error)
{
    b->spawns_agents = true;
    mf_world_select_events(b->world, 0);
    MF_TRY(read_each(b, "groups", populate_group, error));
    MF_TRY(read_each(b, "squads", fill_squad, error));
    mf_world_select_events(b->world, MF_ALL_EVENTS);
    return mf_read_script(b->scene->root, b->world, b->spawns, &b->level.legend,
                          (uint32_t)b->agents, true, error);
}

/* Runs in the C locale, so that numbers in messages have decimal points, as in the scene. */
static mf_status run_phase(mf_status (*phase)(builder *, mf_error *), builder *b, mf_error *error)
{
    mf_c_locale locale = mf_c_locale_enter();
    mf_status status = phase(b, error);
    mf_c_locale_leave(locale);
    return mf_prefix_failure(status, b->scene->path, error);
}

static mf_status build(builder *b, mf_error *error)
{
    MF_TRY(run_phase(check_scene, b, error));
    MF_TRY(mf_load_predictors(b->scene, b->def, b->world, error));
    MF_TRY(run_phase(populate, b, error));
    if (b->def->warn) {
        mf_warn_about_level(b->scene, b->def, &b->level);
        mf_warn_about_unused_keys(b->scene, b->def, b->world);
    }
    return MF_OK;
}

mf_status mf_scene_build(const mf_scene *scene, const mf_scene_build_def *def, mf_world **world,
                         mf_error *error)
{
    MF_REQUIRE(world, error);
    *world = NULL;
    MF_REQUIRE(scene, error);
    mf_scene_build_def own;
    mf_scene_build_def_init(&own, sizeof own);
    MF_TRY(mf_import_def(&own, sizeof own, def, "mf_scene_build_def", error));

    builder b = {.scene = scene, .def = &own};
    mf_status status = build(&b, error);
    free(b.spawns);
    mf_level_free(&b.level);
    if (status == MF_OK)
        *world = b.world;
    else
        mf_world_destroy(b.world);
    return status;
}
