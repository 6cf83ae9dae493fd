/* Keys that are allowed but that do nothing in their scene. These are warnings and not errors,
 * because the host may yet spawn the agent or make the scores dynamic. */
#include "scene/warnings.h"

#include "scene/keys.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

typedef struct reviewer {
    const mf_scene *scene;
    const mf_scene_build_def *def;
    uint64_t ids;     /* of the agents that the scene ever spawns */
    const char *list; /* with the next two, the item that is being looked at */
    size_t index;
    const json_t *item;
} reviewer;

static void warn(const reviewer *r, mf_error *warning)
{
    (void)mf_inside_item(MF_ERROR_INVALID, r->list, r->index, r->item, warning);
    mf_error_prefix(warning, "%s: ", r->scene->path);
    r->def->warn(warning->message, r->def->context);
}

static void review_target(const reviewer *r, const char *path, const json_t *agent)
{
    if (!json_is_number(agent) || json_number_value(agent) < (double)r->ids)
        return;
    mf_error warning;
    mf_error_write(&warning, MF_ERROR_INVALID,
                   "%s is %s, an agent that does not exist; the scene spawns %" PRIu64
                   ", numbered from 0",
                   path, mf_quote_json(agent).text, r->ids);
    warn(r, &warning);
}

static const json_t *target_in(const json_t *parent)
{
    return json_object_get(json_object_get(parent, "task"), "agent");
}

static void review_group(const reviewer *r, bool is_ever_dynamic)
{
    review_target(r, "task.agent", target_in(r->item));
    const json_t *agents = json_object_get(r->item, "agents");
    for (size_t i = 0; i < json_array_size(agents); i++) {
        char path[64];
        (void)snprintf(path, sizeof path, "agents[%zu].task.agent", i);
        review_target(r, path, target_in(json_array_get(agents, i)));
    }

    static const char *const sections[] = {"causes", "contagion", "temperament"};
    for (size_t s = 0; !is_ever_dynamic && s < MF_COUNT_OF(sections); s++) {
        void *first = json_object_iter(json_object_get(r->item, sections[s]));
        mf_error warning;
        if (!first)
            continue;
        (void)mf_inside_key(
            mf_need_dynamic_scores(json_object_iter_key(first), MF_SCORES_FIXED, &warning),
            sections[s], &warning);
        warn(r, &warning);
    }
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void mf_warn_of_idle_keys(const mf_scene *scene, const mf_scene_build_def *def,
                          const mf_world *world)
{
    reviewer r = {scene, def,
                  mf_world_event_total(world, MF_EVENT_SPAWNED) +
                      mf_world_scheduled_agent_count(world),
                  .list = "script"};
    bool is_ever_dynamic = mf_score_mode_of(world) == MF_SCORES_DYNAMIC;
    const json_t *script = json_object_get(scene->root, r.list);
    for (r.index = 0; (r.item = json_array_get(script, r.index)); r.index++) {
        const char *path = text_at(r.item, "set");
        const char *task_key = strstr(path, ".task.");
        review_target(&r, "task.agent", target_in(r.item));
        if (task_key && strcmp(task_key, ".task.agent") == 0)
            review_target(&r, "to", json_object_get(r.item, "to"));
        is_ever_dynamic |= strcmp(path, "emotion.scores") == 0 &&
                           strcasecmp(text_at(r.item, "to"), "dynamic") == 0;
    }

    r.list = "groups";
    const json_t *groups = json_object_get(scene->root, r.list);
    for (r.index = 0; (r.item = json_array_get(groups, r.index)); r.index++)
        review_group(&r, is_ever_dynamic);
}
