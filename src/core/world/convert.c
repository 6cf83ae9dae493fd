/* Moving an agent to another group. It is here because that touches its body, its goal and its
 * roles at once. */
#include "world/world.h"

void mf_convert(mf_world *world, mf_agent_id agent, mf_group_id group)
{
    uint32_t i = 0;
    if (!mf_id_map_find(world->crowd, agent, &i))
        return;
    mf_crowd_view crowd = mf_view_of(world);
    mf_group_id before = mf_group_of(&crowd, i);
    if (before == group)
        return;
    mf_float_mode host = mf_float_mode_enter();
    mf_discharge(world, i);
    world->groups->items[before].population--;
    world->groups->items[group].population++;
    crowd.bodies.archetype[i] ^= (before ^ group) << MF_GROUP_SHIFT;
    mf_inherit_traits(world, i);
    mf_start_inputs(world, i,
                    world->groups->items[group].declared_inputs &
                        ~world->groups->items[before].declared_inputs);
    if (world->crowd->agents.consulted)
        world->crowd->agents.consulted[i] = MF_MUST_CONSULT;
    mf_call_off_attacks(world, agent, group);
    world->roles->lacks_members |= mf_needs_members(&world->groups->items[group]);
    if (crowd.motions.flags)
        mf_set_flag(&crowd, i, MF_MAY_OVERLAP, true);
    mf_emit_event(world, MF_EVENT_CONVERTED, i, before);
    mf_float_mode_leave(host);
}

mf_status mf_agent_convert(mf_world *world, mf_agent_id agent, mf_group_id group, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_TRY(mf_expect_events(world, MF_EVENT_CONVERTED, 1, error));
    return mf_schedule_convert(world, world->tick, agent, group, error);
}
