/* Separates the user's edits from the values of flags, by comparing JSON trees. */
#include "app/workbench/model/overrides.h"

#include "app/workbench/model/scene_json.h"

#include <stdlib.h>
#include <string.h>

#define NOWHERE SIZE_MAX

/* A --set that is not PATH=VALUE does not count, so that run_prepare refuses it. */
static bool is_override(const cli_setting *s)
{
    if (strcmp(s->name, "set") == 0)
        return s->value[0] != '=' && strchr(s->value, '=');
    return strcmp(s->name, "seed") == 0 || strcmp(s->name, "agents") == 0;
}

mf_status overrides_prepare_without(const cli *args, const char *scene, run_plan *plan,
                                    mf_error *error)
{
    if (cli_text(args, "load") || cli_text(args, "replay"))
        return run_prepare(args, scene, plan, error);
    (void)cli_whole(args, "seed", 0, INT64_MAX, 0); /* report bad usage before a bad scene */
    (void)cli_whole(args, "agents", 0, MF_MAX_AGENTS, 0);
    cli others = *args;
    others.count = 0;
    others.given = calloc(args->count + 1, sizeof *others.given);
    if (!others.given)
        return MF_FAIL_MEMORY(error);
    for (size_t i = 0; i < args->count; i++)
        if (!is_override(&args->given[i]))
            others.given[others.count++] = args->given[i];
    mf_status status = run_prepare(&others, scene, plan, error);
    plan->args = args;
    free(others.given);
    return status;
}

/* Only a list of objects is merged by item. Any other, such as a position, is one value. */
static bool is_list_of_objects(const json_t *value)
{
    return json_is_array(value) &&
           (json_array_size(value) == 0 || json_is_object(json_array_get(value, 0)));
}

static bool has_all_keys(const json_t *object, json_t *of)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (of, key, value)
        if (!json_object_get(object, key))
            return false;
    return true;
}

/* Returns the index in `own` of the item that a running item came from, or NOWHERE if a flag added
 * it. A flag that changes an item leaves it in its place, and removes none of its keys. */
static size_t find_own_item(const json_t *own, const json_t *running, size_t index)
{
    json_t *item = json_array_get(running, index);
    const json_t *name = json_object_get(item, "name");
    json_t *in_place =
        json_array_size(own) == json_array_size(running) ? json_array_get(own, index) : NULL;
    if (json_equal(in_place, item))
        return index;
    for (size_t i = 0; i < json_array_size(own); i++) {
        const json_t *other = json_array_get(own, i);
        if (json_equal(json_object_get(other, "name"), name) ||
            (json_equal(other, item) &&
             (!in_place || !json_equal(other, json_array_get(running, i)))))
            return i;
    }
    return json_is_object(in_place) && has_all_keys(item, in_place) ? index : NOWHERE;
}

/* One edit removes an item, or else changes items in place and appends new ones. */
/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static bool merge_list(json_t *own, json_t *before, json_t *after)
{
    if (json_array_size(after) < json_array_size(before)) {
        size_t gone = 0;
        while (json_equal(json_array_get(before, gone), json_array_get(after, gone)))
            gone++;
        json_array_remove(own, find_own_item(own, before, gone));
        return true;
    }
    bool has_memory = true;
    for (size_t i = 0; i < json_array_size(after) && has_memory; i++) {
        json_t *old = json_array_get(before, i);
        json_t *new = json_array_get(after, i);
        if (json_equal(old, new))
            continue;
        json_t *item = old ? json_array_get(own, find_own_item(own, before, i)) : NULL;
        has_memory = item ? overrides_merge_edit(item, old, new)
                          : json_array_append_new(own, json_deep_copy(new)) == 0;
    }
    return has_memory;
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static bool merge_member(json_t *own, const char *key, json_t *before, json_t *after)
{
    bool are_objects = json_is_object(before) && json_is_object(after);
    if (!are_objects && !(is_list_of_objects(before) && is_list_of_objects(after)))
        return json_object_set_new(own, key, json_deep_copy(after)) == 0;
    json_t *member = json_object_get(own, key);
    if (!member || json_typeof(member) != json_typeof(after)) {
        member = are_objects ? json_object() : json_array();
        if (json_object_set_new(own, key, member) != 0)
            return false;
    }
    return are_objects ? overrides_merge_edit(member, before, after)
                       : merge_list(member, before, after);
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
bool overrides_merge_edit(json_t *own, json_t *before, json_t *after)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (before, key, value)
        if (!json_object_get(after, key))
            json_object_del(own, key);
    json_object_foreach (after, key, value) {
        json_t *old = json_object_get(before, key);
        if (!json_equal(old, value) && !merge_member(own, key, old, value))
            return false;
    }
    return true;
}

mf_status scene_try_start(run_plan plan, mf_scene *scene, mf_error *error)
{
    run trial;
    plan.scene = scene;
    mf_status status = run_start(&plan, &trial, error);
    run_end(&trial);
    return status;
}

bool overrides_scene_starts(const json_t *root, const run_plan *plan)
{
    mf_scene *scene = NULL;
    bool starts = scene_from_json(root, plan->scene, &scene, NULL) == MF_OK &&
                  scene_try_start(*plan, scene, NULL) == MF_OK;
    mf_scene_destroy(scene);
    return starts;
}

/* Reverts each differing member whole. If the scene then fails, it looks inside that member. */
/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
void overrides_revert_unneeded(const json_t *root, json_t *running, json_t *own,
                               const run_plan *plan)
{
    for (size_t i = 0; is_list_of_objects(running) && i < json_array_size(running); i++) {
        json_t *item = json_array_get(own, find_own_item(own, running, i));
        if (item)
            overrides_revert_unneeded(root, json_array_get(running, i), item, plan);
    }
    json_t *members = json_is_object(running) ? json_copy(running) : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (members, key, value) {
        json_t *own_value = json_object_get(own, key);
        if (json_equal(value, own_value))
            continue;
        if (own_value)
            json_object_set(running, key, own_value);
        else
            json_object_del(running, key);
        if (overrides_scene_starts(root, plan))
            continue;
        json_object_set(running, key, value);
        overrides_revert_unneeded(root, value, own_value, plan);
    }
    json_decref(members);
}
