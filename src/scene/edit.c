/* Changes one key of a scene, or one setting of a world, from a dotted path and a text value. */
#include "base/spelling.h"
#include "scene/document.h"
#include "scene/keys.h"
#include "support/c_locale.h"

#include <string.h>

static json_t *parse_value(const char *value)
{
    json_t *json = json_loads(value, JSON_DECODE_ANY, NULL);
    if (!json && strchr(value, ',')) {
        mf_text list = {0};
        mf_text_print(&list, "[%s]", value);
        json = list.failed ? NULL : json_loads(list.bytes, 0, NULL);
        mf_text_free(&list);
    }
    return json ? json : json_string(value);
}

/* The length of `step` if the path begins with it, and otherwise 0. */
static size_t match_step(const char *path, const char *step)
{
    size_t length = strlen(step);
    return strncmp(path, step, length) == 0 && (!path[length] || path[length] == '.') ? length : 0;
}

/* Finds the list item that a path begins with, by name or else by index. Names may contain dots, so
 * the longest match wins. An unnamed item has its default name, such as "group1". */
static mf_status find_item(const json_t *list, const char *list_name, const char *path,
                           size_t *index, size_t *length, mf_error *error)
{
    char step[MF_MAX_WORD];
    (void)snprintf(step, sizeof step, "%.*s", (int)strcspn(path, "."), path);
    mf_speller speller = {.typed = step};
    *length = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        char numbered[MF_MAX_WORD];
        (void)snprintf(numbered, sizeof numbered, "%.*s%zu", (int)strlen(list_name) - 1, list_name,
                       i + 1);
        const char *name = mf_string_at(json_array_get(list, i), "name", numbered);
        size_t matched = match_step(path, name);
        mf_speller_offer(&speller, name);
        if (matched > *length) {
            *length = matched;
            *index = i;
        }
    }
    uint32_t number = 0;
    if (*length == 0 && mf_parse_count(step, &number) && number < json_array_size(list)) {
        *length = strlen(step);
        *index = number;
    }
    if (*length > 0)
        return MF_OK;
    mf_error_write(error, MF_ERROR_NOT_FOUND, "%s has no \"%s\"", list_name, step);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

static bool names_a_list(const char *key)
{
    return strcmp(key, "groups") == 0 || strcmp(key, "zones") == 0 || strcmp(key, "script") == 0 ||
           strcmp(key, "agents") == 0 || strcmp(key, "obstacles") == 0 ||
           strcmp(key, "areas") == 0 || strcmp(key, "squads") == 0;
}

/* Steps into the value at `key`. At a path's last step `last` is stored there; at an earlier step
 * `last` is NULL, and a missing object or list is created. */
static mf_status enter_key(json_t **at, const char *key, json_t *last, mf_error *error)
{
    if (last || !json_object_get(*at, key)) {
        json_t *child = last ? json_incref(last) : names_a_list(key) ? json_array() : json_object();
        if (json_object_set_new(*at, key, child) != 0)
            return MF_FAIL(error, MF_ERROR_INVALID, "\"%s\" cannot be a key", key);
    }
    *at = json_object_get(*at, key);
    return MF_OK;
}

static mf_status set_at(json_t *at, const char *path, json_t *value, mf_error *error)
{
    char key[MF_MAX_WORD] = "";
    for (size_t length = 0;; path += length + 1) {
        if (json_is_array(at)) {
            size_t index = 0;
            MF_TRY(find_item(at, key, path, &index, &length, error));
            if (!path[length])
                json_array_set(at, index, value);
            at = json_array_get(at, index);
        } else if (json_is_object(at)) {
            length = strcspn(path, ".");
            (void)snprintf(key, sizeof key, "%.*s", (int)length, path);
            MF_TRY(enter_key(&at, key, path[length] ? NULL : value, error));
        } else {
            return MF_FAIL(error, MF_ERROR_INVALID, "%s is %s, which has no keys", key,
                           mf_quote_json(at).text);
        }
        if (!path[length])
            return MF_OK;
    }
}

/* Edits are made on a copy, which replaces the scene's JSON only on success. */
static mf_status commit_edit(mf_scene *scene, json_t *copy, mf_status status, mf_error *error)
{
    json_decref(status == MF_OK ? scene->root : copy);
    if (status == MF_OK)
        scene->root = copy;
    return mf_prefix_failure(status, scene->path, error);
}

mf_status mf_scene_set(mf_scene *scene, const char *path, const char *value, mf_error *error)
{
    MF_REQUIRE(scene, error);
    MF_REQUIRE(path, error);
    MF_REQUIRE(value, error);
    json_t *json = parse_value(value);
    json_t *copy = json_deep_copy(scene->root);
    mf_status status = !json  ? MF_FAIL(error, MF_ERROR_INVALID, "the value is not UTF-8")
                       : copy ? set_at(copy, path, json, error)
                              : MF_FAIL_MEMORY(error);
    if (status != MF_OK)
        mf_error_prefix(error, "cannot set %.160s: ", path);
    json_decref(json);
    return commit_edit(scene, copy, status, error);
}

mf_status mf_world_set_setting_text(mf_world *world, const char *path, const char *value,
                                    mf_error *error)
{
    MF_REQUIRE(value, error);
    const mf_setting *setting = NULL;
    MF_TRY(mf_world_find_setting(world, path, &setting, error));
    json_t *json = parse_value(value);
    mf_c_locale locale = mf_c_locale_enter();
    double values[MF_MAX_SETTING_VALUES];
    mf_status status = mf_read_values(json, setting, path, world, values, error);
    uint32_t count = mf_count_values(json, setting, world);
    json_decref(json);
    mf_c_locale_leave(locale);
    return status == MF_OK ? mf_world_set_setting(world, path, values, count, error) : status;
}

/* Divides `agents` in proportion to the groups' counts by cumulative rounding, so that the shares
 * add up and none is off by a whole agent. If all counts are 0, the shares are equal. */
static mf_status share_agents(json_t *root, uint64_t agents, mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(root, "groups", error));
    const json_t *groups = json_object_get(root, "groups");
    uint64_t total = 0;
    uint64_t sharing = 0;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        uint64_t count = 0;
        MF_TRY(mf_prefix_item(mf_read_uint(group, "count", MF_MAX_AGENTS, &count, error), "groups",
                              i, group, error));
        total += count;
        sharing += json_object_get(group, "count") != NULL;
    }
    if (sharing == 0)
        return MF_FAIL(error, MF_ERROR_INVALID, "no group has a count to share the agents by");

    uint64_t whole = total ? total : sharing;
    uint64_t weight = 0;
    uint64_t given = 0;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        json_t *group = json_array_get(groups, i);
        const json_t *count = json_object_get(group, "count");
        if (!count)
            continue;
        weight += total ? (uint64_t)json_number_value(count) : 1;
        uint64_t share = (weight * agents + whole / 2) / whole - given;
        given += share;
        if (json_object_set_new(group, "count", json_integer((json_int_t)share)) != 0)
            return MF_FAIL_MEMORY(error);
    }
    return MF_OK;
}

mf_status mf_scene_set_agents(mf_scene *scene, uint32_t agents, mf_error *error)
{
    MF_REQUIRE(scene, error);
    if (agents > MF_MAX_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "%u agents are too many; the limit is %d", agents,
                       MF_MAX_AGENTS);
    json_t *copy = json_deep_copy(scene->root);
    return commit_edit(scene, copy,
                       copy ? share_agents(copy, agents, error) : MF_FAIL_MEMORY(error), error);
}
