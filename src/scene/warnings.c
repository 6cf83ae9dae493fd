/* Warns about keys that are valid but do nothing in their scene. They are not errors, because the
 * host program may still spawn the missing agent or make the scores dynamic. */
#include "scene/document.h"
#include "scene/keys.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define MAX_PROBES 64.0 /* along each side of a rectangle that may lie in an obstacle */

typedef struct checker {
    const mf_scene *scene;
    const mf_scene_build_def *def;
    uint64_t ids;     /* how many agents the scene ever spawns */
    const char *list; /* list, index and item locate the item being checked */
    size_t index;
    const json_t *item;
} checker;

static void warn(const checker *c, mf_error *warning)
{
    (void)mf_prefix_item(MF_ERROR_INVALID, c->list, c->index, c->item, warning);
    mf_error_prefix(warning, "%s: ", c->scene->path);
    c->def->warn(warning->message, c->def->context);
}

static void check_target(const checker *c, const char *path, const json_t *agent)
{
    if (!json_is_number(agent) || json_number_value(agent) < (double)c->ids)
        return;
    mf_error warning;
    mf_error_write(&warning, MF_ERROR_INVALID,
                   "%s is %s, an agent that does not exist; the scene spawns %" PRIu64
                   ", numbered from 0",
                   path, mf_quote_json(agent).text, c->ids);
    warn(c, &warning);
}

static const json_t *target_in(const json_t *parent)
{
    return json_object_get(json_object_get(parent, "task"), "agent");
}

/* The script or the host may yet make some group hostile. */
static void check_hunter(const checker *c, const mf_world *world, const char *role,
                         const char *list)
{
    const json_t *targets = json_object_get(json_object_get(c->item, role), list);
    bool has_targets = json_is_string(targets) || json_array_size(targets) > 0;
    for (mf_group_id g = 0; g < mf_world_group_count(world); g++)
        has_targets |= mf_group_attitude(world, (mf_group_id)c->index, g) < 0;
    if (has_targets || !json_is_object(json_object_get(c->item, role)))
        return;
    mf_error warning;
    mf_error_write(&warning, MF_ERROR_INVALID,
                   "%s has no %s, and the group is hostile to none at the start", role, list);
    warn(c, &warning);
}

static void say(const checker *c, const char *message)
{
    mf_error warning;
    mf_error_write(&warning, MF_ERROR_INVALID, "%s", message);
    warn(c, &warning);
}

/* Warns of one key in an object, or with NULL of its first, if that is there. */
static void check_dynamic(const checker *c, const char *path, json_t *object, const char *key)
{
    void *found = key ? json_object_iter_at(object, key) : json_object_iter(object);
    mf_error warning;
    if (!found)
        return;
    (void)mf_prefix_key(
        mf_require_dynamic_scores(json_object_iter_key(found), MF_SCORES_FIXED, &warning), path,
        &warning);
    warn(c, &warning);
}

/* Whether the script sets a path with such a start and such an end. */
static bool is_set_later(const checker *c, const char *start, const char *end)
{
    const json_t *script = json_object_get(c->scene->root, "script");
    for (size_t i = 0; i < json_array_size(script); i++) {
        const char *path = mf_string_at(json_array_get(script, i), "set", "");
        if (strncmp(path, start, strlen(start)) == 0 && strlen(path) >= strlen(end) &&
            strcmp(path + strlen(path) - strlen(end), end) == 0)
            return true;
    }
    return false;
}

static bool has_item_with(const checker *c, const char *list, const char *key)
{
    const json_t *items = json_object_get(c->scene->root, list);
    for (size_t i = 0; i < json_array_size(items); i++)
        if (json_object_get(json_array_get(items, i), key))
            return true;
    return false;
}

static bool is_spawned_later(const checker *c)
{
    return has_item_with(c, "script", "spawn") ||
           json_array_size(json_object_get(c->scene->root, "sources")) > 0;
}

static void check_leaving(const checker *c, const mf_world *world)
{
    mf_group_id id = (mf_group_id)c->index;
    mf_group_def group;
    mf_refuge_def refuge = {0};
    (void)mf_group_get(world, id, &group, sizeof group, NULL);
    (void)mf_group_get_refuge(world, id, &refuge, sizeof refuge, NULL);
    if (refuge.exits && mf_world_exit_count(world) == 0)
        say(c, "refuge is the exits, but the scene has none");
    if (group.time_gap > 0 && !group.solid && json_object_get(c->item, "time_gap"))
        say(c, "time_gap does nothing unless the group is solid");
    bool always_leaves = false;
    mf_exit_def exit;
    for (mf_exit_id e = 0; mf_exit_get(world, e, &exit, sizeof exit, NULL) == MF_OK; e++)
        always_leaves |= exit.open && mf_group_has_exit(world, id, e) && !refuge.exits;
    if (always_leaves && !is_set_later(c, "exits.", "") &&
        (json_is_object(json_object_get(c->item, "task")) || group.goal[0] != MF_UNSET))
        say(c, "exits come before the group's task or goal; with \"refuge\": \"exits\", only the "
               "frightened leave");
}

static void check_group(const checker *c, bool is_ever_dynamic)
{
    check_target(c, "task.agent", target_in(c->item));
    check_target(c, "refuge.agent", json_object_get(json_object_get(c->item, "refuge"), "agent"));
    const json_t *agents = json_object_get(c->item, "agents");
    for (size_t i = 0; i < json_array_size(agents); i++) {
        char path[64];
        (void)snprintf(path, sizeof path, "agents[%zu].task.agent", i);
        check_target(c, path, target_in(json_array_get(agents, i)));
        (void)snprintf(path, sizeof path, "agents[%zu].temperament", i);
        if (!is_ever_dynamic)
            check_dynamic(c, path, json_object_get(json_array_get(agents, i), "temperament"), NULL);
    }

    static const char *const sections[][2] = {
        {"causes"}, {"contagion"}, {"temperament"}, {"aura"}, {"guard", "harm"}};
    for (size_t s = 0; !is_ever_dynamic && s < MF_COUNT_OF(sections); s++)
        check_dynamic(c, sections[s][0], json_object_get(c->item, sections[s][0]), sections[s][1]);
    if (json_object_get(c->item, "position") && !json_object_get(c->item, "count") &&
        json_array_size(agents) == 0 && !is_spawned_later(c))
        say(c, "position does nothing without a count, which is 0 if absent");
    const json_t *aura = json_object_get(c->item, "aura");
    if (is_ever_dynamic && json_object_size(aura) > 0 &&
        !(json_object_get(aura, "radius") && json_object_get(aura, "adds")))
        say(c, "aura does nothing unless it has both radius and adds");
}

static void check_squad(const checker *c, const mf_world *world)
{
    mf_agent_id first = MF_NO_AGENT;
    check_target(c, "task.agent", target_in(c->item));
    if (mf_squad_read_agents(world, (mf_squad_id)c->index, &first, 1) == 0)
        say(c, "the squad has no members; it takes agents that are in no earlier squad");
}

static void check_contact(const checker *c, const mf_world *world)
{
    const char *event = mf_string_at(json_object_get(c->item, "when"), "event", "");
    if (strcasecmp(event, "contact") != 0 || is_set_later(c, "groups.", ".contacts"))
        return;
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(world, g, &group, sizeof group, NULL) == MF_OK; g++)
        if (group.reports_contacts)
            return;
    say(c, "when.event is contact, which never happens unless a group has \"contacts\": true");
}

static bool may_obstacles_change(const checker *c)
{
    return is_set_later(c, "obstacles.", "") || has_item_with(c, "script", "tile") ||
           has_item_with(c, "obstacles", "velocity");
}

/* Returns the distance from a coordinate to a range. */
static double distance_outside(float at, float start, float length)
{
    return fmax(fmax((double)(start - at), (double)(at - start - length)), 0);
}

/* Whether a group's body fits anywhere within so many of its radii of a rectangle. */
static bool fits_near(mf_world *world, const mf_group_def *group, const float box[4], double radii)
{
    mf_world_def world_def;
    mf_route_def probe;
    mf_world_get_def(world, &world_def, sizeof world_def);
    mf_route_def_init(&probe, sizeof probe);
    probe.radius = group->radius;
    probe.layer = group->layer;
    int counts[2];
    for (int axis = 0; axis < 2; axis++)
        counts[axis] = (int)fmin(1 + (double)(box[2 + axis] / group->radius), MAX_PROBES);
    for (int n = 0; n < counts[0] * counts[1]; n++) {
        const int cell[] = {n % counts[0], n / counts[0]};
        for (int axis = 0; axis < 2; axis++) {
            float share = ((float)cell[axis] + 0.5F) / (float)counts[axis];
            probe.from[axis] =
                fminf(fmaxf(box[axis] + share * box[2 + axis], 0), world_def.size[axis]);
        }
        float place[2];
        mf_status status = mf_world_nearest_free_place(world, &probe, place, NULL);
        if (status != MF_OK)
            return status != MF_ERROR_NOT_FOUND;
        if (fmax(distance_outside(place[0], box[0], box[2]),
                 distance_outside(place[1], box[1], box[3])) <= radii * (double)group->radius)
            return true;
    }
    return false;
}

/* An agent that is not solid starts in an obstacle if it must, and is pushed out. */
static void check_source(const checker *c, mf_world *world)
{
    mf_source_def source;
    mf_group_def group;
    if (mf_source_get(world, (mf_source_id)c->index, &source, sizeof source, NULL) == MF_OK &&
        mf_group_get(world, source.group, &group, sizeof group, NULL) == MF_OK && group.solid &&
        source.area[0] != MF_UNSET && !is_set_later(c, "sources.", ".area") &&
        !fits_near(world, &group, source.area, 0.1))
        say(c, "area is inside an obstacle or too near to one, so the source can add nobody");
}

/* A thin exit on the face of a wall takes a body that touches the wall, so it lies within just
 * under a radius of a free place. */
static void check_exit(const checker *c, mf_world *world)
{
    mf_exit_id id = (mf_exit_id)c->index;
    mf_exit_def exit;
    if (mf_exit_get(world, id, &exit, sizeof exit, NULL) != MF_OK ||
        is_set_later(c, "exits.", ".rectangle"))
        return;
    bool is_wanted = false;
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(world, g, &group, sizeof group, NULL) == MF_OK; g++) {
        mf_refuge_def refuge = {0};
        (void)mf_group_get_refuge(world, g, &refuge, sizeof refuge, NULL);
        if (!refuge.exits && !mf_group_has_exit(world, g, id))
            continue;
        if (fits_near(world, &group, exit.rectangle, 0.999))
            return;
        is_wanted = true;
    }
    if (is_wanted)
        say(c, "rectangle is inside an obstacle, so nobody can leave by it; an exit makes no "
               "opening in a wall");
}

static void check_places(checker *c, mf_world *world)
{
    const json_t *root = c->scene->root;
    if ((mf_world_obstacle_count(world) == 0 && !json_object_get(root, "map")) ||
        may_obstacles_change(c))
        return;
    c->list = "sources";
    for (c->index = 0; (c->item = json_array_get(json_object_get(root, c->list), c->index));
         c->index++)
        check_source(c, world);
    c->list = "exits";
    for (c->index = 0; (c->item = json_array_get(json_object_get(root, c->list), c->index));
         c->index++)
        check_exit(c, world);
}

void mf_warn_about_unused_keys(const mf_scene *scene, const mf_scene_build_def *def,
                               mf_world *world)
{
    checker c = {scene, def,
                 mf_world_event_total(world, MF_EVENT_SPAWNED) +
                     mf_world_scheduled_agent_count(world),
                 .list = "script"};
    bool is_ever_dynamic = mf_score_mode_of(world) == MF_SCORES_DYNAMIC;
    const json_t *script = json_object_get(scene->root, c.list);
    for (c.index = 0; (c.item = json_array_get(script, c.index)); c.index++)
        if (json_object_get(c.item, "when") && json_object_get(c.item, "spawn"))
            c.ids = UINT64_MAX;
    c.ids = mf_world_source_count(world) > 0 ? UINT64_MAX : c.ids;
    for (c.index = 0; (c.item = json_array_get(script, c.index)); c.index++) {
        const char *path = mf_string_at(c.item, "set", "");
        const char *task_key = strstr(path, ".task.");
        check_target(&c, "task.agent", target_in(c.item));
        check_contact(&c, world);
        if (json_is_number(target_in(c.item)) &&
            json_equal(target_in(c.item), json_object_get(c.item, "order")))
            say(&c, "task.agent is the agent that gets the order");
        if (task_key && strcmp(task_key, ".task.agent") == 0)
            check_target(&c, "to", json_object_get(c.item, "to"));
        is_ever_dynamic |= strcmp(path, "emotion.scores") == 0 &&
                           strcasecmp(mf_string_at(c.item, "to", ""), "dynamic") == 0;
    }

    c.list = "groups";
    const json_t *groups = json_object_get(scene->root, c.list);
    for (c.index = 0; (c.item = json_array_get(groups, c.index)); c.index++) {
        check_group(&c, is_ever_dynamic);
        check_leaving(&c, world);
        check_hunter(&c, world, "guard", "targets");
        check_hunter(&c, world, "predator", "prey");
    }

    c.list = "squads";
    const json_t *squads = json_object_get(scene->root, c.list);
    for (c.index = 0; (c.item = json_array_get(squads, c.index)); c.index++)
        check_squad(&c, world);
    check_places(&c, world);
}

void mf_warn_about_level(const mf_scene *scene, const mf_scene_build_def *def,
                         const mf_level *level)
{
    const char *message = NULL;
    const json_t *value = NULL;
    json_object_foreach (mf_level_warnings(level), message, value) {
        mf_error warning;
        mf_error_write(&warning, MF_ERROR_INVALID, "%s: map.file: %s", scene->path, message);
        def->warn(warning.message, def->context);
    }
}
