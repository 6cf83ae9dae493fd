/* The array of members: the agents that have a role, a task or a driver. */
#include "roles/roles.h"
#include "roles/squads.h"

#include <string.h>

void mf_init_roles(mf_role_set *set)
{
    set->stride = (sizeof(mf_role_state) + 7) / 8 * 8; /* this aligns any role's state */
    MF_EACH_ROLE (role) {
        set->offsets[role->def.owner] = set->stride;
        set->stride += (role->agent_size + 7) / 8 * 8;
    }
}

void mf_free_roles(mf_world *world)
{
    for (uint32_t g = 0; g < world->groups->count; g++) {
        mf_group_roles *roles = world->groups->items[g].roles;
        MF_EACH_ROLE (role)
            if (roles)
                mf_release_def_points(&role->def, roles->data[role->def.owner], &world->allocator);
        mf_release(&world->allocator, roles);
    }
    for (uint32_t t = 0; t < world->roles->task_capacity; t++)
        (void)mf_pop_task(world, t + 1); /* not its queue, which a refused snapshot may have cut */
    mf_free_squads(world);
    mf_release(&world->allocator, world->roles->tasks);
    mf_release(&world->allocator, world->roles->members);
}

mf_status mf_reserve_members(mf_world *world, uint32_t more, mf_error *error)
{
    mf_role_set *set = world->roles;
    if (more == 0)
        return MF_OK;
    char *members =
        mf_grow(&world->allocator, set->members, &set->capacity, set->count + more, set->stride);
    if (!members)
        return MF_FAIL_MEMORY(error);
    set->members = members;
    return MF_OK;
}

void mf_reset_member(const mf_world *world, mf_role_state *member, mf_agent_id id)
{
    *member = (mf_role_state){.id = id,
                              .target = MF_NO_AGENT,
                              .progress = MF_NO_PROGRESS,
                              .leader = MF_NO_AGENT,
                              .slot = MF_NO_INDEX};
    MF_EACH_ROLE (role)
        if (role->agent_size > 0)
            memcpy(mf_member_data(world, member, role->def.owner), role->initial_agent,
                   role->agent_size);
}

mf_role_state *mf_append_member(mf_world *world, mf_agent_id id)
{
    mf_role_state *member = mf_member_at(world->roles, world->roles->count++);
    mf_reset_member(world, member, id);
    return member;
}

mf_role_state *mf_make_member(mf_world *world, uint32_t index)
{
    if (!mf_member_of(world, index)) {
        mf_append_member(world, world->crowd->agents.bodies.id[index]);
        world->crowd->agents.member[index] = world->roles->count;
    }
    return mf_member_of(world, index);
}

mf_status mf_add_missing_members(mf_world *world, mf_error *error)
{
    if (!world->roles->lacks_members)
        return MF_OK;
    uint32_t more = 0;
    for (uint32_t i = 0; i < world->crowd->count; i++)
        more += mf_needs_members(mf_group_at(world, i)) && !mf_member_of(world, i);
    MF_TRY(mf_reserve_members(world, more, error));
    for (uint32_t i = 0; i < world->crowd->count; i++)
        if (mf_needs_members(mf_group_at(world, i)))
            mf_make_member(world, i);
    world->roles->lacks_members = false;
    return MF_OK;
}
