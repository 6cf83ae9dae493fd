/* Warns about keys that are valid but do nothing in their scene. They are not errors, because the
 * host program may still spawn the missing agent or make the scores dynamic. */
#include "scene/document.h"
#include "scene/keys.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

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

static bool is_spawned_later(const checker *c)
{
    const json_t *script = json_object_get(c->scene->root, "script");
    for (size_t i = 0; i < json_array_size(script); i++)
        if (json_object_get(json_array_get(script, i), "spawn"))
            return true;
    return json_array_size(json_object_get(c->scene->root, "sources")) > 0;
}

static bool is_any_exit_closed_later(const checker *c)
{
    const json_t *script = json_object_get(c->scene->root, "script");
    for (size_t i = 0; i < json_array_size(script); i++)
        if (strncmp(mf_string_at(json_array_get(script, i), "set", ""), "exits.", 6) == 0)
            return true;
    return false;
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
    if (always_leaves && !is_any_exit_closed_later(c) &&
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

void mf_warn_about_unused_keys(const mf_scene *scene, const mf_scene_build_def *def,
                               const mf_world *world)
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
