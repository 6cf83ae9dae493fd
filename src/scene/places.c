/* Reads a scene's sources, exits and lines, the exits of a group, and the condition of a script's
 * line. */
#include "scene/document.h"
#include "scene/keys.h"

#include <string.h>

/* What a source leaves out comes from its group's own keys. */
mf_status mf_read_source(json_t *json, mf_world *world, const mf_spawn_def *spawns, mf_error *error)
{
    static const char *const others[] = {"name", "group", NULL};
    mf_source_def def;
    mf_source_def_init(&def, sizeof def);
    const char *group = NULL;
    MF_TRY(mf_read_string(json, "group", &group, error));
    if (group)
        MF_TRY(mf_prefix_failure(mf_group_find(world, group, &def.group, error), "group", error));
    const mf_spawn_def *spawn = &spawns[def.group];
    if (mf_world_group_count(world) > 0) {
        const float point[] = {spawn->position[0], spawn->position[1], 0, 0};
        memcpy(def.area, point[0] != MF_UNSET ? point : spawn->area, sizeof def.area);
        memcpy(def.all_scores, spawn->all_scores, sizeof def.all_scores);
        def.heading = spawn->heading;
    }
    MF_TRY(mf_read_keys(json, &(mf_key_set){{[MF_OWNER_SOURCE] = &def}, others, world}, error));
    if (!group && mf_world_group_count(world) != 1)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "group is missing; it must name the group to add to");
    MF_TRY(mf_read_string(json, "name", &def.name, error));
    return mf_source_add(world, &def, NULL, error);
}

mf_status mf_read_exit(json_t *json, mf_world *world, mf_error *error)
{
    static const char *const others[] = {"name", NULL};
    mf_exit_def def;
    mf_exit_def_init(&def, sizeof def);
    MF_TRY(mf_read_keys(json, &(mf_key_set){{[MF_OWNER_EXIT] = &def}, others, NULL}, error));
    MF_TRY(mf_read_string(json, "name", &def.name, error));
    return mf_exit_add(world, &def, NULL, error);
}

mf_status mf_read_line(json_t *json, mf_world *world, mf_error *error)
{
    static const char *const others[] = {"name", "points", NULL};
    float points[4] = {0};
    mf_line_def def;
    mf_line_def_init(&def, sizeof def);
    MF_TRY(mf_read_keys(json, &(mf_key_set){.others = others}, error));
    MF_TRY(mf_read_string(json, "name", &def.name, error));
    const json_t *list = json_object_get(json, "points");
    if (!list)
        return MF_FAIL(error, MF_ERROR_INVALID, "points is missing; a line needs [[x, y], [x, y]]");
    if (json_array_size(list) != 2)
        return MF_FAIL_VALUE(error, "points", list, "the line's two ends, [[x, y], [x, y]]");
    MF_TRY(mf_read_points(list, "points", points, error));
    def.points = points;
    def.point_count = 2;
    return mf_line_add(world, &def, NULL, error);
}

mf_status mf_read_group_exits(const json_t *group_json, mf_world *world, mf_group_id group,
                              mf_error *error)
{
    const json_t *json = json_object_get(group_json, "exits");
    if (!json || json_is_null(json))
        return MF_OK;
    mf_exit_id exits[MF_MAX_EXITS];
    size_t count = json_is_string(json) ? 1 : json_array_size(json);
    bool is_valid = (json_is_string(json) || json_is_array(json)) && count <= MF_MAX_EXITS;
    for (size_t i = 0; is_valid && i < count; i++) {
        const char *name = json_string_value(json_is_array(json) ? json_array_get(json, i) : json);
        is_valid = name != NULL;
        if (is_valid)
            MF_TRY(mf_prefix_failure(mf_exit_find(world, name, &exits[i], error), "exits", error));
    }
    if (!is_valid)
        return MF_FAIL_VALUE(error, "exits", json, "the name of an exit, or a list of names");
    return mf_group_set_exits(world, group, exits, (uint32_t)count, error);
}

/* A condition that names a line or an exit needs no event, and cannot have another. */
static mf_status read_place(const json_t *json, const mf_world *world, mf_condition_def *def,
                            mf_error *error)
{
    bool is_line = json_object_get(json, "line") != NULL;
    const char *key = is_line ? "line" : "exit";
    const char *name = NULL;
    MF_TRY(mf_read_string(json, key, &name, error));
    if (!name)
        return MF_OK;
    mf_event_type event = is_line ? MF_EVENT_CROSSED : MF_EVENT_EXITED;
    if (is_line && json_object_get(json, "exit"))
        return MF_FAIL(error, MF_ERROR_INVALID, "line and exit are both given; keep one");
    if (json_object_get(json, "event") && def->event != event)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s is only for the event %s", key,
                       mf_event_name(event));
    def->event = event;
    return mf_prefix_failure(
        (is_line ? mf_line_find : mf_exit_find)(world, name, &def->place, error), key, error);
}

static mf_status read_condition_keys(json_t *json, mf_world *world, mf_condition_def *def,
                                     mf_error *error)
{
    static const char *const others[] = {"line", "exit", NULL};
    if (json_object_get(json, "repeat"))
        return MF_FAIL(error, MF_ERROR_INVALID, "repeat belongs one level up, beside when");
    MF_TRY(mf_read_keys(json, &(mf_key_set){{[MF_OWNER_CONDITION] = def}, others, world}, error));
    MF_TRY(read_place(json, world, def, error));
    bool has_event = json_object_get(json, "event") || def->place != MF_ANY_PLACE;
    if (has_event && def->share != MF_UNSET)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "share cannot go with an event, a line or an exit; those take a count");
    if (has_event)
        return MF_OK;
    if (!json_object_get(json, "emotion"))
        return MF_FAIL(error, MF_ERROR_INVALID, "event, line, exit or emotion is needed");
    if (json_object_get(json, "count"))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "count is only for an event; an emotion takes a share");
    def->share = def->share == MF_UNSET ? 0 : def->share;
    return MF_OK;
}

mf_status mf_read_condition(const json_t *line, mf_world *world, mf_condition_def *def,
                            mf_error *error)
{
    json_t *json = json_object_get(line, "when");
    const json_t *repeat = json_object_get(line, "repeat");
    if (!json_is_object(json))
        return MF_FAIL_VALUE(error, "when", json, "an object such as {\"event\": \"exited\"}");
    if (repeat && !json_is_boolean(repeat))
        return MF_FAIL_VALUE(error, "repeat", repeat, "true or false");
    mf_condition_def_init(def, sizeof *def);
    def->repeats = json_is_true(repeat);
    return mf_prefix_key(read_condition_keys(json, world, def, error), "when", error);
}
