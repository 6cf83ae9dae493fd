/* Reads the roles of a group, the task and leadership of a single agent, and a squad's formation.
 */
#include "scene/document.h"
#include "scene/keys.h"

#include <string.h>
#include <strings.h>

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
static mf_status read_role(const json_t *parent, const mf_def_type *type, mf_world *world,
                           mf_preset units, role_def *def, mf_error *error)
{
    const char *const others[] = {type->max_points > 0 ? "points" : NULL, NULL};
    mf_key_set allowed = {.others = others, .world = world};
    allowed.defs[type->owner] = def->bytes;
    mf_def_init(type, def->bytes, type->size);
    mf_preset_fill(units, type->owner, def->bytes);
    const json_t *json = json_object_get(parent, type->key);
    const json_t *list = json_object_get(json, "points");

    /* A refuge may be given as just its position, as just its points, or as "exits". */
    if (type->owner != MF_OWNER_REFUGE || json_is_object(json))
        MF_TRY(mf_read_object(parent, type->key, &allowed, error));
    else if (json_is_string(json) && strcasecmp(json_string_value(json), "exits") == 0)
        ((mf_refuge_def *)def->bytes)->exits = true;
    else if (json_is_array(json_array_get(json, 0)))
        list = json;
    else if (!mf_read_numbers(json, 2, ((mf_refuge_def *)def->bytes)->position))
        return MF_FAIL_VALUE(error, type->key, json,
                             "a point, a list of points, \"exits\" or an object");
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

mf_status mf_read_roles(const json_t *json, mf_world *world, mf_preset units, mf_group_id group,
                        mf_error *error)
{
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++) {
        role_def def;
        if (!type->is_role || !is_given(json, type->key))
            continue;
        MF_TRY(read_role(json, type, world, units, &def, error));
        mf_status status = mf_group_set_role(world, group, owner, def.bytes, error);
        MF_TRY(mf_prefix_failure(status, type->key, error));
    }
    return MF_OK;
}

mf_status mf_read_order(const json_t *json, mf_world *world, mf_preset units, uint64_t tick,
                        mf_receiver receiver, mf_error *error)
{
    role_def def;
    const void *task = is_given(json, "task") ? def.bytes : NULL;
    if (task)
        MF_TRY(read_role(json, mf_def_type_of(MF_OWNER_TASK), world, units, &def, error));
    bool is_queued = json_is_true(json_object_get(json, "queue"));
    mf_status status =
        receiver.squad != MF_NO_SQUAD
            ? mf_schedule_squad_task(world, tick, receiver.squad, task, is_queued, error)
            : (is_queued ? mf_schedule_queued_task : mf_schedule_task)(world, tick, receiver.agent,
                                                                       task, error);
    return mf_prefix_failure(status, "task", error);
}

mf_status mf_read_emotion_task(const json_t *effect, mf_world *world, mf_preset units,
                               mf_group_id group, mf_emotion emotion, mf_error *error)
{
    role_def def;
    if (!is_given(effect, "task"))
        return MF_OK;
    MF_TRY(read_role(effect, mf_def_type_of(MF_OWNER_TASK), world, units, &def, error));
    const void *task = def.bytes;
    return mf_prefix_failure(mf_group_set_emotion_task(world, group, emotion, task, error), "task",
                             error);
}

mf_status mf_read_squad(json_t *json, mf_world *world, mf_preset units, mf_error *error)
{
    static const char *const others[] = {"name",      "agents", "group", "area",
                                         "formation", "task",   NULL};
    MF_TRY(mf_read_keys(json, &(mf_key_set){.others = others}, error));
    const char *name = NULL;
    MF_TRY(mf_read_string(json, "name", &name, error));
    role_def def;
    mf_formation_def *formation = (void *)def.bytes;
    if (is_given(json, "formation")) {
        MF_TRY(read_role(json, mf_def_type_of(MF_OWNER_FORMATION), world, units, &def, error));
    } else {
        mf_formation_def_init(formation, sizeof *formation);
        mf_preset_fill(units, MF_OWNER_FORMATION, formation);
        formation->shape = MF_FORMATION_BLOCK;
    }
    return mf_squad_add(world, name, formation, NULL, error);
}

mf_status mf_read_agent_roles(const json_t *json, mf_world *world, mf_preset units,
                              mf_agent_id agent, mf_error *error)
{
    if (is_given(json, "task") && is_given(json, "goal"))
        return MF_FAIL(error, MF_ERROR_INVALID, "task and goal are both given; keep one");
    if (is_given(json, "task"))
        MF_TRY(mf_read_order(json, world, units, 0, (mf_receiver){agent, MF_NO_SQUAD}, error));
    const json_t *leads = json_object_get(json, "leader");
    if (leads && !json_is_boolean(leads))
        return MF_FAIL_VALUE(error, "leader", leads, "true or false");
    if (!json_is_true(leads))
        return MF_OK;
    return mf_prefix_failure(mf_agent_appoint(world, agent, true, error), "leader", error);
}
