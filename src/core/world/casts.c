/* Giving a group its roles, and reading them back. */
#include "world/acting.h"
#include "world/fields.h"
#include "world/parcel.h"

#include <stdio.h>
#include <string.h>

typedef struct part {
    const char *key, *type;
    size_t offset;
} part;

#define PART(name)                                                                                 \
    {                                                                                              \
#name, "mf_" #name "_def", offsetof(mf_group_roles, name)                                  \
    }

static const part parts[] = {[MF_OWNER_TASK] = PART(task),
                             PART(leaders),
                             PART(formation),
                             PART(predator),
                             PART(guard),
                             PART(colony)};

const char *mf_part_key(mf_setting_owner owner)
{
    return parts[owner].key;
}

void *mf_part_in(mf_group_roles *roles, mf_setting_owner owner)
{
    return (char *)roles + parts[owner].offset;
}

void *mf_part_of(const mf_group *group, mf_setting_owner owner)
{
    return group->roles && group->roles->parts >> owner & 1 ? mf_part_in(group->roles, owner)
                                                            : NULL;
}

static void init_part(mf_setting_owner owner, void *def, size_t size)
{
    mf_any_def defaults;
    memset(&defaults, 0, sizeof defaults);
    mf_reset_fields(owner, &defaults);
    mf_export_def(def, size, &defaults, mf_def_size(owner));
}

static mf_status import_part(mf_setting_owner owner, const void *given, void *def, mf_error *error)
{
    init_part(owner, def, mf_def_size(owner));
    MF_TRY(mf_import_def(def, mf_def_size(owner), given, parts[owner].type, error));
    return mf_check_fields(owner, def, error);
}

static mf_status check_count(const float *points, uint32_t count, uint32_t least, uint32_t most,
                             mf_error *error)
{
    if (count < least || count > most)
        return MF_FAIL(error, MF_ERROR_INVALID, "points has %u; it must have %u to %u", count,
                       least, most);
    if (count > 0)
        MF_REQUIRE(points, error);
    return MF_OK;
}

static mf_status copy_points(const mf_world *world, const float **points, uint32_t count,
                             mf_error *error)
{
    float *copy = count ? mf_allocate(&world->allocator, 2 * (size_t)count, sizeof *copy) : NULL;
    if (count && !copy)
        return MF_FAIL_MEMORY(error);
    if (copy)
        memcpy(copy, *points, 2 * sizeof *copy * count);
    *points = copy;
    return MF_OK;
}

/* The defs show their points as const, which free cannot take. */
void mf_release_points(const mf_world *world, const float *points)
{
    void *memory = NULL;
    memcpy(&memory, &points, sizeof memory);
    mf_release(&world->allocator, memory);
}

mf_status mf_import_task(const mf_world *world, const mf_task_def *given, mf_task_def *task,
                         mf_error *error)
{
    MF_TRY(import_part(MF_OWNER_TASK, given, task, error));
    int targets =
        mf_is_set(task->position[0]) + (task->agent != MF_NO_AGENT) + !mf_lists_none(task->groups);
    bool needs_target = task->kind >= MF_TASK_SEEK && task->kind < MF_TASK_PATH;
    if (targets > 1 || (needs_target && targets == 0))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "position, agent or groups must give the target; %s",
                       targets ? "keep only one" : "none does");
    if (task->kind == MF_TASK_ROAM && (targets > 0 || task->point_count > 0))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "kind is roam, which has no use for a target or points");
    if (mf_is_set(task->position[0]))
        MF_TRY(mf_check_inside(world, "position", task->position, error));
    MF_TRY(check_count(task->points, task->point_count, task->kind >= MF_TASK_PATH,
                       task->kind == MF_TASK_TOUR ? MF_MAX_TOUR_POINTS : MF_MAX_ROLE_POINTS,
                       error));
    for (size_t p = 0; p < task->point_count; p++) {
        char name[32];
        (void)snprintf(name, sizeof name, "points[%zu]", p);
        MF_TRY(mf_check_inside(world, name, task->points + 2 * p, error));
    }
    return copy_points(world, &task->points, task->point_count, error);
}

static mf_status import_formation(const mf_world *world, const void *given, mf_formation_def *def,
                                  mf_error *error)
{
    MF_TRY(import_part(MF_OWNER_FORMATION, given, def, error));
    if (def->point_count > 0 && def->shape != MF_FORMATION_SLOTS)
        return MF_FAIL(error, MF_ERROR_INVALID, "points is only for the shape \"slots\"");
    MF_TRY(check_count(def->points, def->point_count, def->shape == MF_FORMATION_SLOTS,
                       MF_MAX_SLOTS, error));
    for (size_t i = 0; i < 2 * (size_t)def->point_count; i++)
        if (!(fabsf(def->points[i]) <= MF_MAX_WORLD_SIDE))
            return MF_FAIL(error, MF_ERROR_INVALID, "points[%zu] has %g; it must be from %d to %d",
                           i / 2, (double)def->points[i], -MF_MAX_WORLD_SIDE, MF_MAX_WORLD_SIDE);
    return copy_points(world, &def->points, def->point_count, error);
}

static mf_status import_any(const mf_world *world, const mf_group_roles *roles,
                            mf_setting_owner owner, const void *given, mf_any_def *def,
                            mf_error *error)
{
    if (owner == MF_OWNER_TASK)
        return mf_import_task(world, given, &def->task, error);
    if (owner == MF_OWNER_FORMATION)
        return import_formation(world, given, &def->formation, error);
    MF_TRY(import_part(owner, given, def, error));
    if (owner == MF_OWNER_PREDATOR && mf_lists_none(def->predator.prey))
        return MF_FAIL(error, MF_ERROR_INVALID, "prey must name a group");
    if (owner == MF_OWNER_GUARD && mf_lists_none(def->guard.targets))
        return MF_FAIL(error, MF_ERROR_INVALID, "targets must name a group");
    if ((owner == MF_OWNER_PREDATOR && MF_HAS(roles, GUARD)) ||
        (owner == MF_OWNER_GUARD && MF_HAS(roles, PREDATOR)))
        return MF_FAIL(error, MF_ERROR_INVALID, "a group cannot be both guards and predators");
    if (owner == MF_OWNER_COLONY && !MF_HAS(roles, GUARD))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "only guards can form a colony; give the group a guard too");
    return MF_OK;
}

static const float *points_of(mf_setting_owner owner, const void *def)
{
    if (owner == MF_OWNER_TASK)
        return ((const mf_task_def *)def)->points;
    return owner == MF_OWNER_FORMATION ? ((const mf_formation_def *)def)->points : NULL;
}

void mf_free_group_roles(const mf_world *world, mf_group_roles *roles)
{
    if (!roles)
        return;
    mf_release_points(world, roles->task.points);
    mf_release_points(world, roles->formation.points);
    mf_release(&world->allocator, roles);
}

void mf_restart_tasks(mf_world *world, mf_group_id group)
{
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        mf_role_state *member = mf_role_state_of(world, i);
        if (member && mf_archetype_group(world->crowd.agents.bodies.archetype[i]) == group)
            *(member->task ? &member->group_progress : &member->progress) = MF_NO_PROGRESS;
    }
}

static bool has_same_course(const mf_task_def *a, const mf_task_def *b)
{
    bool is_same = a->kind == b->kind && a->point_count == b->point_count;
    for (size_t i = 0; is_same && i < 2 * (size_t)a->point_count; i++)
        is_same = a->points[i] == b->points[i];
    return is_same;
}

/* Predators need no routes until there are obstacles, and so leave a flock on the vector path. */
uint32_t mf_features_of_parts(uint32_t owners)
{
    return owners & ~(1U << MF_OWNER_PREDATOR) ? MF_ROLE_FEATURES : MF_FEATURE_ROLES;
}

mf_status mf_make_group_roles(mf_world *world, mf_group *group, mf_error *error)
{
    if (group->roles)
        return MF_OK;
    group->roles = mf_allocate(&world->allocator, 1, sizeof *group->roles);
    if (!group->roles)
        return MF_FAIL_MEMORY(error);
    MF_EACH_PART (each)
        init_part(each, mf_part_in(group->roles, each), mf_def_size(each));
    world->lacks_members = true;
    return MF_OK;
}

static void forget_state(mf_world *world, mf_group_id group, mf_setting_owner owner)
{
    if (owner == MF_OWNER_GUARD || owner == MF_OWNER_COLONY)
        world->groups[group].roles->colony_state = (mf_colony_state){0};
    if (owner != MF_OWNER_GUARD && owner != MF_OWNER_PREDATOR)
        return;
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        mf_role_state *member = mf_role_state_of(world, i);
        if (!member || mf_archetype_group(world->crowd.agents.bodies.archetype[i]) != group)
            continue;
        memset(&member->phase, 0, sizeof *member - offsetof(mf_role_state, phase));
        member->tracked = MF_NO_AGENT;
    }
}

mf_status mf_set_part(mf_world *world, mf_group_id id, mf_setting_owner owner, const void *given,
                      mf_error *error)
{
    MF_TRY(mf_check_group(world, id, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_group *group = &world->groups[id];
    mf_any_def def;
    init_part(owner, &def, mf_def_size(owner));
    if (given)
        MF_TRY(import_any(world, group->roles, owner, given, &def, error));
    mf_status status =
        given ? mf_reserve_agents(world, 0, mf_features_of_parts(1U << owner), error) : MF_OK;
    if (given && status == MF_OK)
        status = mf_make_group_roles(world, group, error);
    if (status != MF_OK || !group->roles) {
        mf_release_points(world, points_of(owner, &def));
        return status;
    }

    mf_group_roles *roles = group->roles;
    void *stored = mf_part_in(roles, owner);
    if (owner == MF_OWNER_TASK && !has_same_course(&roles->task, &def.task))
        mf_restart_tasks(world, id);
    mf_release_points(world, points_of(owner, stored));
    memcpy(stored, &def, mf_def_size(owner));
    if (!given && roles->parts >> owner & 1)
        forget_state(world, id, owner);
    roles->parts = given ? roles->parts | 1U << owner : roles->parts & ~(1U << owner);
    if (!MF_HAS(roles, GUARD)) {
        roles->parts &= ~(1U << MF_OWNER_COLONY);
        init_part(MF_OWNER_COLONY, &roles->colony, sizeof roles->colony);
    }

    world->derived_current = false;
    return mf_record_call(
        world, &(mf_call){MF_CALL_SET, id, .owner = owner, .def = given ? stored : NULL});
}

static mf_status get_part(const mf_world *world, mf_group_id id, mf_setting_owner owner, void *def,
                          size_t size, mf_error *error)
{
    MF_TRY(mf_check_group(world, id, error));
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, 2 * sizeof(size_t), error));
    const void *stored = mf_part_of(&world->groups[id], owner);
    if (!stored)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "group \"%s\" has no %s", world->groups[id].name,
                       parts[owner].key);
    mf_export_def(def, size, stored, mf_def_size(owner));
    return MF_OK;
}

/* mf_x_def_init, mf_group_set_x and mf_group_get_x. */
#define DEFINE_PART(name, owner)                                                                   \
    void mf_##name##_def_init(mf_##name##_def *def, size_t size)                                   \
    {                                                                                              \
        init_part(owner, def, size);                                                               \
    }                                                                                              \
    mf_status mf_group_set_##name(mf_world *world, mf_group_id group, const mf_##name##_def *def,  \
                                  mf_error *error)                                                 \
    {                                                                                              \
        return mf_set_part(world, group, owner, def, error);                                       \
    }                                                                                              \
    mf_status mf_group_get_##name(const mf_world *world, mf_group_id group, mf_##name##_def *def,  \
                                  size_t size, mf_error *error)                                    \
    {                                                                                              \
        return get_part(world, group, owner, def, size, error);                                    \
    }

DEFINE_PART(task, MF_OWNER_TASK)
DEFINE_PART(leaders, MF_OWNER_LEADERS)
DEFINE_PART(formation, MF_OWNER_FORMATION)
DEFINE_PART(predator, MF_OWNER_PREDATOR)
DEFINE_PART(guard, MF_OWNER_GUARD)
DEFINE_PART(colony, MF_OWNER_COLONY)
