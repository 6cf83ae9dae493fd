/* Applies an edit to both versions of the scene, and renumbers the agents' ids in each. */
#include "app/workbench/model/edit.h"

#include "app/workbench/model/overrides.h"
#include "app/workbench/model/scene_json.h"

#include <string.h>

size_t agents_before_entry(const json_t *group, size_t entry)
{
    const json_t *entries = json_object_get(group, "agents");
    size_t agents = 0;
    for (size_t i = 0; i < entry && i < json_array_size(entries); i++) {
        const json_t *count = json_object_get(json_array_get(entries, i), "count");
        agents += count ? (size_t)fmin(fmax(json_number_value(count), 0), MF_MAX_AGENTS) : 1;
    }
    return agents;
}

size_t agents_before_group(const json_t *root, size_t group)
{
    const json_t *groups = json_object_get(root, "groups");
    size_t agents = 0;
    for (size_t g = 0; g < group && g < json_array_size(groups); g++) {
        const json_t *json = json_array_get(groups, g);
        double count = json_number_value(json_object_get(json, "count"));
        agents += agents_before_entry(json, SIZE_MAX) + (size_t)fmin(fmax(count, 0), MF_MAX_AGENTS);
    }
    return agents;
}

typedef struct id_shift {
    double first, by;
    double lost; /* an id that the scene mentions and that is being removed, or -1 */
} id_shift;

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void renumber(json_t *json, const char *parent, const char *key, id_shift *shift)
{
    double id = json_number_value(json);
    if (json_is_number(json) && id >= shift->first &&
        (mf_scene_key_holds_agent_id(key) ||
         mf_scene_key_holds_agent_id(formatted("%s.%s", parent, key).text))) {
        shift->lost = id < shift->first - shift->by ? id : shift->lost;
        (void)(json_is_integer(json) ? json_integer_set(json, (json_int_t)(id + shift->by))
                                     : json_real_set(json, id + shift->by));
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        renumber(json_array_get(json, i), parent, key, shift);
    static const char *const by_name[] = {"attitudes", "inputs", "values"}; /* the user's keys */
    for (size_t i = 0; i < MF_COUNT_OF(by_name); i++)
        if (strcmp(key, by_name[i]) == 0)
            return;
    const char *inner = NULL;
    json_t *value = NULL;
    json_object_foreach (json, inner, value)
        renumber(value, key, inner, shift);
}

static void shift_ids(edit *e, json_t *root, size_t *agents, size_t group, size_t index)
{
    size_t now = agents_before_group(root, SIZE_MAX);
    id_shift shift = {0, (double)now - (double)*agents, -1};
    *agents = now;
    shift.first = index == EDIT_AT_END
                      ? (double)agents_before_group(root, group + 1) - fmax(shift.by, 0)
                      : (double)(agents_before_group(root, group) + index);
    if (shift.by != 0)
        renumber(root, "", "", &shift);
    if (shift.lost >= 0)
        EDIT_FAIL(e, "the script, a squad or a task names agent %.0f; change that first",
                  shift.lost);
}

edit edit_begin(document *d, mf_error *error)
{
    edit e = {d, json_deep_copy(d->root), .agents = agents_before_group(d->root, SIZE_MAX),
              .status = document_require(d, error), .error = error};
    if (d->has_overrides) {
        e.own = scene_to_json(d->own);
        e.merged = json_incref(d->root);
        e.own_agents = agents_before_group(e.own, SIZE_MAX);
    }
    return e;
}

static void merge(edit *e)
{
    if (e->document->has_overrides && e->status == MF_OK &&
        !(e->own && e->merged && overrides_merge_edit(e->own, e->merged, e->root)))
        e->status = MF_FAIL_MEMORY(e->error);
}

static void mark_merged(edit *e)
{
    json_decref(e->merged);
    e->merged = e->own ? json_deep_copy(e->root) : NULL;
}

void edit_step(edit *e)
{
    merge(e);
    mark_merged(e);
}

/* With --agents, an agent has one id in the run and another in the file, so each is renumbered. */
void edit_step_with_agents(edit *e, size_t group, size_t index)
{
    merge(e);
    shift_ids(e, e->root, &e->agents, group, index);
    shift_ids(e, e->own, &e->own_agents, group, index);
    mark_merged(e);
}

static mf_status apply(edit *e)
{
    document *d = e->document;
    scene_pair next = {0};
    mf_status status = scene_from_json(e->own ? e->own : e->root, d->own, &next.own, e->error);
    if (status == MF_OK)
        status = e->own ? scene_from_json(e->root, d->own, &next.running, e->error)
                        : mf_scene_copy(next.own, &next.running, e->error);
    return document_change(d, next, mf_world_tick(d->sim->world), status, e->error);
}

/* The user has changed a value, and not the file that the library's message starts with. */
static mf_status drop_file_name(const edit *e, mf_status status)
{
    fixed_string prefix = formatted("%s: ", mf_scene_path(e->document->own));
    size_t length = strlen(prefix.text);
    if (status != MF_OK && e->error && strncmp(e->error->message, prefix.text, length) == 0)
        memmove(e->error->message, e->error->message + length,
                strlen(e->error->message + length) + 1);
    return status;
}

mf_status edit_commit(edit *e)
{
    merge(e);
    if (e->status == MF_OK && !json_equal(e->root, e->document->root))
        e->status = drop_file_name(e, apply(e));
    json_decref(e->root);
    json_decref(e->own);
    json_decref(e->merged);
    return e->status;
}
