/* A scene's roles: those of a group, and an agent's own task. */
#include "scene/document.h"
#include "scene/keys.h"

static const char *const no_others[] = {NULL};
static const char *const with_points[] = {"points", NULL};

typedef struct point_list {
    float xy[2 * MF_MAX_ROLE_POINTS];
} point_list;

static mf_status read_part(const json_t *parent, const char *key, mf_setting_owner owner, void *def,
                           const mf_world *world, mf_error *error)
{
    bool has_points = owner == MF_OWNER_TASK || owner == MF_OWNER_FORMATION;
    mf_schema schema = {.others = has_points ? with_points : no_others, .world = world};
    schema.defs[owner] = def;
    return mf_read_inside(parent, key, &schema, error);
}

static mf_status inside(mf_status status, const char *key, mf_error *error)
{
    if (status != MF_OK)
        mf_error_prefix(error, "%s: ", key);
    return status;
}

static mf_status read_points(const json_t *parent, const char *key, point_list *points,
                             uint32_t *count, mf_error *error)
{
    const json_t *list = json_object_get(json_object_get(parent, key), "points");
    if (json_array_size(list) > MF_MAX_ROLE_POINTS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "%s: points has %zu; the limit is %d", key,
                       json_array_size(list), MF_MAX_ROLE_POINTS);
    *count = (uint32_t)json_array_size(list);
    return list ? inside(mf_read_points(list, "points", points->xy, error), key, error) : MF_OK;
}

static mf_status read_task(const json_t *parent, const mf_world *world, mf_task_def *task,
                           point_list *points, mf_error *error)
{
    mf_task_def_init(task, sizeof *task);
    task->points = points->xy;
    MF_TRY(read_part(parent, "task", MF_OWNER_TASK, task, world, error));
    return read_points(parent, "task", points, &task->point_count, error);
}

static bool has(const json_t *json, const char *key)
{
    return json_object_get(json, key) && !json_is_null(json_object_get(json, key));
}

/* Reads a part into its def and gives it to the group, if the scene has it. */
#define READ_PART(name, owner)                                                                     \
    if (has(json, #name)) {                                                                        \
        mf_##name##_def def;                                                                       \
        mf_##name##_def_init(&def, sizeof def);                                                    \
        MF_TRY(read_part(json, #name, owner, &def, world, error));                                 \
        MF_TRY(inside(mf_group_set_##name(world, group, &def, error), #name, error));              \
    }

static mf_status read_hunters(const json_t *json, mf_world *world, mf_group_id group,
                              mf_error *error)
{
    READ_PART(predator, MF_OWNER_PREDATOR)
    READ_PART(guard, MF_OWNER_GUARD)
    READ_PART(colony, MF_OWNER_COLONY)
    return MF_OK;
}

mf_status mf_read_roles(const json_t *json, mf_world *world, mf_group_id group, mf_error *error)
{
    point_list points;
    if (has(json, "task")) {
        mf_task_def task;
        MF_TRY(read_task(json, world, &task, &points, error));
        MF_TRY(inside(mf_group_set_task(world, group, &task, error), "task", error));
    }
    if (has(json, "formation")) {
        mf_formation_def formation;
        mf_formation_def_init(&formation, sizeof formation);
        formation.points = points.xy;
        MF_TRY(read_part(json, "formation", MF_OWNER_FORMATION, &formation, world, error));
        MF_TRY(read_points(json, "formation", &points, &formation.point_count, error));
        MF_TRY(inside(mf_group_set_formation(world, group, &formation, error), "formation", error));
    }
    READ_PART(leaders, MF_OWNER_LEADERS)
    return read_hunters(json, world, group, error);
}

mf_status mf_read_order(const json_t *json, mf_world *world, uint64_t tick, mf_agent_id agent,
                        mf_error *error)
{
    mf_task_def task;
    point_list points;
    if (has(json, "task"))
        MF_TRY(read_task(json, world, &task, &points, error));
    return inside(mf_schedule_task(world, tick, agent, has(json, "task") ? &task : NULL, error),
                  "task", error);
}

mf_status mf_read_agent_roles(const json_t *json, mf_world *world, mf_agent_id agent,
                              mf_error *error)
{
    if (has(json, "task") && has(json, "goal"))
        return MF_FAIL(error, MF_ERROR_INVALID, "task and goal are both given; keep one");
    if (has(json, "task"))
        MF_TRY(mf_read_order(json, world, 0, agent, error));
    const json_t *leads = json_object_get(json, "leader");
    if (leads && !json_is_boolean(leads))
        return MF_FAIL(error, MF_ERROR_INVALID, "leader is %s; it must be true or false",
                       mf_quote_json(leads).text);
    return json_is_true(leads)
               ? inside(mf_agent_appoint(world, agent, true, error), "leader", error)
               : MF_OK;
}
