#include "world/acting.h"

#include "world/feelings.h"
#include "world/roster.h"

mf_status mf_reserve_role_states(mf_world *world, uint32_t more, mf_error *error)
{
    if (more == 0)
        return MF_OK;
    mf_role_state *members = mf_grow(&world->allocator, world->members, &world->member_capacity,
                                     world->member_count + more, sizeof *members);
    if (!members)
        return MF_FAIL_MEMORY(error);
    world->members = members;
    return MF_OK;
}

mf_role_state *mf_role_state_of(const mf_world *world, uint32_t index)
{
    const uint32_t *numbers = world->crowd.agents.member;
    return numbers && numbers[index] ? &world->members[numbers[index] - 1] : NULL;
}

mf_role_state *mf_add_role_state(mf_world *world, uint32_t index)
{
    if (!mf_role_state_of(world, index)) {
        world->members[world->member_count++] =
            (mf_role_state){.id = world->crowd.agents.bodies.id[index],
                            .target = MF_NO_AGENT,
                            .progress = MF_NO_PROGRESS,
                            .leader = MF_NO_AGENT,
                            .slot = MF_NO_INDEX,
                            .tracked = MF_NO_AGENT};
        world->crowd.agents.member[index] = world->member_count;
    }
    return mf_role_state_of(world, index);
}

static mf_group_roles *roles_at(const mf_world *world, uint32_t index)
{
    return world->groups[mf_archetype_group(world->crowd.agents.bodies.archetype[index])].roles;
}

mf_status mf_add_missing_role_states(mf_world *world, mf_error *error)
{
    if (!world->lacks_members)
        return MF_OK;
    uint32_t more = 0;
    for (uint32_t i = 0; i < world->crowd.count; i++)
        more += roles_at(world, i) && !mf_role_state_of(world, i);
    MF_TRY(mf_reserve_role_states(world, more, error));
    for (uint32_t i = 0; i < world->crowd.count; i++)
        if (roles_at(world, i))
            mf_add_role_state(world, i);
    world->lacks_members = false;
    return MF_OK;
}

bool mf_has_role_states(const mf_world *world)
{
    return world->member_count > 0;
}

bool mf_has_taken(const mf_world *world)
{
    return world->has_removals;
}

/* Finds each actor's agent, drops the actors that have none, and links each cast's. */
static void relink(mf_world *world)
{
    uint32_t *numbers = world->crowd.agents.member;
    for (uint32_t a = 0; a < world->member_count; a++)
        world->members[a].agent = MF_NOBODY;
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        world->crowd.focus[i] = 0;
        if (numbers[i])
            world->members[numbers[i] - 1].agent = i;
    }
    uint32_t kept = 0;
    for (uint32_t a = 0; a < world->member_count; a++) {
        if (world->members[a].agent == MF_NOBODY) {
            mf_drop_task(world, world->members[a].task);
            continue;
        }
        if (kept < a)
            world->members[kept] = world->members[a];
        numbers[world->members[kept].agent] = kept + 1;
        kept++;
    }
    world->member_count = kept;

    for (uint32_t g = 0; g < world->group_count; g++)
        if (world->groups[g].roles)
            world->groups[g].roles->first = MF_NO_MEMBER;
    for (uint32_t a = kept; a-- > 0;) {
        mf_role_state *member = &world->members[a];
        mf_group_roles *roles = roles_at(world, member->agent);
        member->target = member->removes_agent = MF_NO_AGENT;
        member->request = (mf_steering_request){.focus = MF_NO_AGENT};
        member->next = roles ? roles->first : MF_NO_MEMBER;
        if (roles)
            roles->first = a;
    }
}

static uint32_t find(void *context, mf_agent_id id)
{
    uint32_t index = 0;
    return mf_id_map_find(&((mf_world *)context)->crowd, id, &index) ? index : MF_NOBODY;
}

static void report(void *context, mf_event_type type, uint32_t agent, uint32_t other)
{
    if (type == MF_EVENT_ARRIVED)
        mf_feel_arrival(context, agent);
    mf_emit_event(context, type, agent, other);
}

void mf_stage_intend(mf_world *world)
{
    relink(world);
    mf_crowd_view crowd = mf_view_of(world);
    mf_role_context context = {
        .crowd = &crowd,
        .agent_count = world->crowd.count,
        .sums = world->crowd.sums,
        .members = world->members,
        .member_of = world->crowd.agents.member,
        .tasks = world->tasks,
        .key = mf_random_key(world->def.seed, world->tick, MF_RANDOM_SEARCH),
        .find = find,
        .report = report,
        .user = world,
    };
    for (uint32_t g = 0; g < world->group_count; g++) {
        mf_group_roles *roles = world->groups[g].roles;
        if (!roles || roles->first == MF_NO_MEMBER)
            continue;
        mf_update_group(&context, roles);
        roles->next = context.led;
        context.led = roles->squad_count > 0 ? roles : context.led;
    }
    for (mf_role_state *member = world->members; member < world->members + world->member_count;
         member++) {
        mf_update_agent(&context, roles_at(world, member->agent), member);
        world->crowd.focus[member->agent] = member->request.focus + 1;
        world->has_removals |= member->removes_agent != MF_NO_AGENT;
    }
}

void mf_pass_grant_wishes(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++)
        if (world->crowd.agents.member[i])
            mf_apply_request(&crowd, &world->planner, i, &mf_role_state_of(world, i)->request,
                             &world->crowd.turn[i]);
}

void mf_stage_reap(mf_world *world)
{
    for (uint32_t a = 0; a < world->member_count; a++)
        if (world->members[a].removes_agent != MF_NO_AGENT)
            mf_remove_agent(world, world->members[a].removes_agent);
    world->has_removals = false;
}

mf_role mf_role_at(const mf_world *world, uint32_t index)
{
    const mf_role_state *member = mf_role_state_of(world, index);
    bool has_acted = member && member->state != MF_STATE_NONE;
    return has_acted ? member->role
                     : mf_role_of(roles_at(world, index), member ? member : &(mf_role_state){0});
}

void mf_export_state(const mf_world *world, uint32_t index, mf_agent_state *state)
{
    const mf_role_state *member = mf_role_state_of(world, index);
    const float *flight = world->crowd.agents.fleeing.seconds_left;
    bool is_going = member && member->request.speed > 0;
    state->state = member ? member->state : MF_STATE_NONE;
    state->leader = member ? member->leader : MF_NO_AGENT;
    state->target = member ? member->target : MF_NO_AGENT;
    state->destination[0] = is_going ? member->request.place.x : MF_UNSET;
    state->destination[1] = is_going ? member->request.place.y : MF_UNSET;
    if (state->state == MF_STATE_NONE && state->role == MF_ROLE_GUARD)
        state->state = MF_STATE_SPAWN;
    if (state->state == MF_STATE_NONE && state->role == MF_ROLE_PREY)
        state->state = flight && flight[index] > 0 ? MF_STATE_FLEE : MF_STATE_ROAM;
}
