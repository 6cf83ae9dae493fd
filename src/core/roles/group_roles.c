/* Giving a group its roles, taking them away, and reading them back. */
#include "moodflock/refuge.h"
#include "roles/roles.h"

#include <string.h>

void *mf_role_def_of(const mf_group *group, mf_setting_owner owner)
{
    return group->roles && group->roles->given >> owner & 1 ? group->roles->data[owner] : NULL;
}

mf_features mf_features_of_role(const mf_role_type *role)
{
    return role->needs_no_routes ? MF_FEATURE_ROLES : MF_ROLE_FEATURES;
}

static size_t data_size(const mf_role_type *role)
{
    return ((role->group_size ? role->group_size : role->def.size) + 7) / 8 * 8;
}

mf_status mf_make_group_roles(mf_world *world, mf_group *group, mf_error *error)
{
    if (group->roles)
        return MF_OK;
    size_t size = sizeof *group->roles;
    MF_EACH_ROLE (role)
        size += data_size(role);
    group->roles = mf_allocate(&world->allocator, 1, size);
    if (!group->roles)
        return MF_FAIL_MEMORY(error);
    char *data = (char *)(group->roles + 1);
    MF_EACH_ROLE (role) {
        group->roles->data[role->def.owner] = data;
        mf_def_init(&role->def, data, role->def.size);
        data += data_size(role);
    }
    return MF_OK;
}

void mf_update_active_roles(mf_world *world, mf_group *group)
{
    mf_group_roles *roles = group->roles;
    roles->active = roles->given;
    MF_EACH_ROLE (role)
        roles->active |= roles->given >> role->def.owner & 1 ? role->implies : 0;

    memset(group->hunted, 0xff, sizeof group->hunted);
    bool was_predator = group->is_predator;
    group->hunts = group->is_predator = false;
    size_t count = 0;
    MF_EACH_ROLE (role) {
        if (!(roles->active >> role->def.owner & 1))
            continue;
        size_t place = count++;
        for (; place > 0 && roles->by_priority[place - 1]->priority < role->priority; place--)
            roles->by_priority[place] = roles->by_priority[place - 1];
        roles->by_priority[place] = role;
        if (role->hunted_offset)
            memcpy(group->hunted, (char *)roles->data[role->def.owner] + role->hunted_offset,
                   sizeof group->hunted);
        group->hunts |= role->hunted_offset != 0;
        group->is_predator |= role->is_feared;
    }
    roles->by_priority[count] = NULL;
    group->has_roles = roles->given != 0;
    const mf_refuge_def *refuge = mf_role_def_of(group, MF_OWNER_REFUGE);
    group->has_refuge = refuge != NULL;
    group->exits_are_refuges = refuge && refuge->exits;
    roles->is_pack = mf_is_pack(roles);
    world->roles->lacks_members = true;
    if (was_predator || group->is_predator)
        mf_mark_prey(world->groups);
    world->groups->is_stale = true;
}

mf_status mf_import_role_def(const mf_world *world, const mf_role_type *role, const void *given,
                             void *def, mf_error *error)
{
    const mf_def_type *type = &role->def;
    uint32_t count = 0;
    mf_def_init(type, def, type->size);
    MF_TRY(mf_take_def(type, def, given, error));
    const float *points = mf_def_points(type, def, &count);
    if (count > type->max_points)
        return MF_FAIL(error, MF_ERROR_INVALID, "points has %u; it may have at most %u", count,
                       type->max_points);
    if (count > 0)
        MF_REQUIRE(points, error);

    if (role->validate)
        MF_TRY(role->validate(world, def, error));

    float *copy = count ? mf_allocate(&world->allocator, count, 2 * sizeof *copy) : NULL;
    if (count && !copy)
        return MF_FAIL_MEMORY(error);
    mf_set_def_points(type, def, copy ? memcpy(copy, points, 2 * sizeof *copy * count) : NULL,
                      count);
    return MF_OK;
}

void mf_change_role(mf_world *world, mf_group_id group, const mf_role_type *role, const void *def)
{
    void *stored = world->groups->items[group].roles->data[role->def.owner];
    uint32_t count = 0;
    if (role->on_change)
        role->on_change(world, group, stored, def);
    if (mf_def_points(&role->def, stored, &count) != mf_def_points(&role->def, def, &count))
        mf_release_def_points(&role->def, stored, &world->allocator);
    memcpy(stored, def, role->def.size);
    mf_update_active_roles(world, &world->groups->items[group]);
}

static mf_status check_other_roles(const mf_group *group, const mf_role_type *role, mf_error *error)
{
    MF_EACH_ROLE (other) {
        bool is_given = mf_role_def_of(group, other->def.owner) != NULL;
        if (is_given &&
            (role->excludes >> other->def.owner | other->excludes >> role->def.owner) & 1)
            return MF_FAIL(error, MF_ERROR_INVALID, "a group cannot have both the roles %s and %s",
                           other->def.key, role->def.key);
        if (!is_given && role->needs >> other->def.owner & 1)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "the role %s needs the group to have the role %s too", role->def.key,
                           other->def.key);
    }
    return MF_OK;
}

/* Takes away a role and those that need it, with their state for the group and for its agents. */
static void remove_role(mf_world *world, mf_group_id id, mf_setting_owner owner)
{
    mf_group *group = &world->groups->items[id];
    uint32_t removed = 1U << owner;
    MF_EACH_ROLE (role) {
        char *data = mf_role_def_of(group, role->def.owner);
        if (!data || !(removed & (1U << role->def.owner | role->needs)))
            continue;
        removed |= 1U << role->def.owner;
        group->roles->given &= ~removed;
        mf_any_def defaults;
        mf_def_init(&role->def, &defaults, role->def.size);
        mf_change_role(world, id, role, &defaults);
        memset(data + role->def.size, 0, data_size(role) - role->def.size);
        for (uint32_t i = 0; role->agent_size > 0 && i < world->crowd->count; i++)
            if (mf_group_at(world, i) == group && mf_member_of(world, i))
                memcpy(mf_member_data(world, mf_member_of(world, i), role->def.owner),
                       role->initial_agent, role->agent_size);
    }
}

static mf_status add_role(mf_world *world, mf_group_id id, const mf_role_type *role,
                          const void *given, mf_error *error)
{
    mf_group *group = &world->groups->items[id];
    mf_any_def def;
    MF_TRY(mf_import_role_def(world, role, given, &def, error));
    mf_status status = check_other_roles(group, role, error);
    if (status == MF_OK)
        status = mf_reserve_agents(world, 0, mf_features_of_role(role), error);
    if (status == MF_OK)
        status = mf_make_group_roles(world, group, error);
    if (status != MF_OK) {
        mf_release_def_points(&role->def, &def, &world->allocator);
        return status;
    }
    group->roles->given |= 1U << role->def.owner;
    mf_change_role(world, id, role, &def);
    return MF_OK;
}

mf_status mf_group_set_role(mf_world *world, mf_group_id group, mf_setting_owner owner,
                            const void *def, mf_error *error)
{
    const mf_role_type *role = mf_role_type_of(owner);
    MF_TRY(mf_check_group(world, group, error));
    if (!role)
        return MF_FAIL(error, MF_ERROR_INVALID, "owner is %d; it must be a role's", (int)owner);
    MF_TRY(mf_reserve_call(world, 0, error));
    if (def)
        MF_TRY(add_role(world, group, role, def, error));
    else
        remove_role(world, group, owner);
    return mf_record_call(world,
                          &(mf_call){"set", group, .type = &role->def,
                                     .def = mf_role_def_of(&world->groups->items[group], owner)});
}

mf_status mf_get_role(const mf_world *world, mf_group_id group, mf_setting_owner owner, void *def,
                      size_t size, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    const mf_def_type *type = mf_def_type_of(owner);
    const void *stored = mf_role_def_of(&world->groups->items[group], owner);
    if (!stored)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "group \"%s\" has no %s",
                       world->groups->items[group].name, type->key);
    return mf_give_def(type, def, size, stored, error);
}
