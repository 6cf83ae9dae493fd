/* Reads the roles of a group, and the task and leadership of a single agent. */
#include "scene/document.h"
#include "scene/keys.h"

#include <string.h>

/* Room for the def of any role, and for its points. */
typedef struct role_def {
    _Alignas(max_align_t) char bytes[512];
    float points[2 * MF_MAX_ROLE_POINTS];
} role_def;

static bool is_given(const json_t *json, const char *key)
{
    return json_object_get(json, key) && !json_is_null(json_object_get(json, key));
}

/* Reads the object that `parent` has under the role's key. */
static mf_status read_role(const json_t *parent, const mf_def_type *type, const mf_world *world,
                           role_def *def, mf_error *error)
{
    const char *const others[] = {type->max_points > 0 ? "points" : NULL, NULL};
    mf_key_set allowed = {.others = others, .world = world};
    allowed.defs[type->owner] = def->bytes;
    mf_def_init(type, def->bytes, type->size);
    MF_TRY(mf_read_object(parent, type->key, &allowed, error));

    const json_t *list = json_object_get(json_object_get(parent, type->key), "points");
    if (!list)
        return MF_OK;
    if (json_array_size(list) > MF_MAX_ROLE_POINTS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "%s: points has %zu; the limit is %d", type->key,
                       json_array_size(list), MF_MAX_ROLE_POINTS);
    const float *points = def->points;
    uint32_t count = (uint32_t)json_array_size(list);
    memcpy(def->bytes + type->points_offset, &points, sizeof points);
    memcpy(def->bytes + type->point_count_offset, &count, sizeof count);
    return mf_prefix_failure(mf_read_points(list, "points", def->points, error), type->key, error);
}

mf_status mf_read_roles(const json_t *json, mf_world *world, mf_group_id group, mf_error *error)
{
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++) {
        role_def def;
        if (!type->is_role || !is_given(json, type->key))
            continue;
        MF_TRY(read_role(json, type, world, &def, error));
        mf_status status = mf_group_set_role(world, group, owner, def.bytes, error);
        MF_TRY(mf_prefix_failure(status, type->key, error));
    }
    return MF_OK;
}

mf_status mf_read_order(const json_t *json, mf_world *world, uint64_t tick, mf_agent_id agent,
                        mf_error *error)
{
    role_def def;
    const void *task = is_given(json, "task") ? def.bytes : NULL;
    if (task)
        MF_TRY(read_role(json, mf_def_type_of(MF_OWNER_TASK), world, &def, error));
    return mf_prefix_failure(mf_schedule_task(world, tick, agent, task, error), "task", error);
}

mf_status mf_read_agent_roles(const json_t *json, mf_world *world, mf_agent_id agent,
                              mf_error *error)
{
    if (is_given(json, "task") && is_given(json, "goal"))
        return MF_FAIL(error, MF_ERROR_INVALID, "task and goal are both given; keep one");
    if (is_given(json, "task"))
        MF_TRY(mf_read_order(json, world, 0, agent, error));
    const json_t *leads = json_object_get(json, "leader");
    if (leads && !json_is_boolean(leads))
        return MF_FAIL_VALUE(error, "leader", leads, "true or false");
    if (!json_is_true(leads))
        return MF_OK;
    return mf_prefix_failure(mf_agent_appoint(world, agent, true, error), "leader", error);
}
