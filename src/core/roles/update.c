/* The roles' part of a tick: the squads and each group's roles are updated, and then each member
 * decides what it does. */
#include "base/random.h"
#include "roles/roles.h"
#include "roles/squads.h"

#include <string.h>

/* Finds each member's agent, drops the members that have none, and links those of each group. */
static void relink(mf_world *world)
{
    mf_role_set *set = world->roles;
    uint32_t *numbers = world->crowd->agents.member;
    for (uint32_t m = 0; m < set->count; m++)
        mf_member_at(set, m)->agent = MF_NOBODY;
    for (uint32_t g = 0; g < world->groups->count; g++)
        world->groups->items[g].first_agent = MF_NOBODY;
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        mf_group *group = mf_group_at(world, i);
        if (group->population <= MF_SMALL_GROUP) {
            world->crowd->order[i] = group->first_agent;
            group->first_agent = i;
        }
        world->crowd->focus[i] = world->crowd->stance[i] = 0;
        if (numbers[i])
            mf_member_at(set, numbers[i] - 1)->agent = i;
    }

    for (uint32_t m = 0; m < set->count; m++)
        if (mf_member_at(set, m)->agent == MF_NOBODY)
            mf_hand_down_orders(world, mf_member_at(set, m));
    uint32_t kept = 0;
    for (uint32_t m = 0; m < set->count; m++) {
        mf_role_state *member = mf_member_at(set, m);
        if (member->agent == MF_NOBODY) {
            mf_drop_tasks(world, member->task);
            continue;
        }
        if (kept < m)
            memcpy(mf_member_at(set, kept), member, set->stride);
        numbers[member->agent] = ++kept;
    }
    set->count = kept;
    world->crowd->has_focus = kept > 0 || set->has_packs;

    for (uint32_t g = 0; g < world->groups->count; g++)
        if (world->groups->items[g].roles)
            world->groups->items[g].roles->first = MF_NO_MEMBER;
    for (uint32_t m = kept; m-- > 0;) {
        mf_role_state *member = mf_member_at(set, m);
        mf_group_roles *roles = mf_group_at(world, member->agent)->roles;
        member->target = member->removes_agent = MF_NO_AGENT;
        member->request = (mf_steering_request){.focus = MF_NO_AGENT};
        member->next = roles ? roles->first : MF_NO_MEMBER;
        if (roles)
            roles->first = m;
    }
    mf_link_squads(set);
}

static void update_roles(mf_world *world)
{
    world->roles->has_packs = mf_has_packs(world);
    if (world->roles->has_packs)
        mf_id_map_update(world->crowd);
    relink(world);
    mf_crowd_view crowd = mf_view_of(world);
    mf_role_context context = {&crowd, world, NULL,
                               mf_random_key(world->def.seed, world->tick, MF_RANDOM_SEARCH)};
    mf_update_squads(&context);
    for (uint32_t g = 0; g < world->groups->count; g++) {
        mf_group_roles *roles = world->groups->items[g].roles;
        if (!roles || roles->first == MF_NO_MEMBER)
            continue;
        if (!MF_HAS(roles, LEADERS))
            roles->party_count = 0;
        MF_EACH_ROLE (role)
            if (roles->active >> role->def.owner & 1 && role->update_group)
                role->update_group(&context, roles);
        roles->next = context.led;
        context.led = roles->party_count > 0 ? roles : context.led;
    }
    for (uint32_t m = 0; m < world->roles->count; m++) {
        mf_role_state *member = mf_member_at(world->roles, m);
        mf_decide_for(&context, mf_group_at(world, member->agent)->roles, member);
        world->crowd->focus[member->agent] = member->request.focus + 1;
        world->crowd->stance[member->agent] = mf_stance_of(&member->request);
        world->roles->has_removals |= member->removes_agent != MF_NO_AGENT;
    }
}

static void apply_chunk(const void *user, mf_range agents)
{
    const mf_role_context *context = user;
    const mf_world *world = context->world;
    for (uint32_t i = agents.begin; world->roles->count > 0 && i < agents.end; i++)
        if (mf_member_of(world, i))
            mf_apply_request(context->crowd, world->planner, i, &mf_member_of(world, i)->request);
    if (world->roles->has_packs)
        mf_steer_packs(context, agents);
}

static void apply_requests(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_run_job(world, apply_chunk, &(mf_role_context){&crowd, .world = world});
}

static void remove_marked_agents(mf_world *world)
{
    for (uint32_t m = 0; m < world->roles->count; m++)
        if (mf_member_at(world->roles, m)->removes_agent != MF_NO_AGENT)
            mf_remove_agent(world, mf_member_at(world->roles, m)->removes_agent);
    world->roles->has_removals = false;
}

static bool has_work(const mf_world *world)
{
    return world->roles->count > 0 || mf_has_packs(world);
}

static bool has_removals(const mf_world *world)
{
    return world->roles->has_removals;
}

const mf_stage mf_role_stage = {"update_roles", has_work, .serial = update_roles};
const mf_stage mf_request_stage = {"apply_requests", has_work, .serial = apply_requests};
const mf_stage mf_removal_stage = {"remove_caught", has_removals, .serial = remove_marked_agents};

mf_role mf_role_at(const mf_world *world, uint32_t index)
{
    const mf_role_state *member = mf_member_of(world, index);
    if (member && member->state != MF_STATE_NONE)
        return member->role;
    return mf_shown_role(mf_group_at(world, index)->roles, member ? member : &(mf_role_state){0});
}

void mf_export_role_state(const mf_world *world, uint32_t index, mf_agent_state *state)
{
    const mf_role_state *member = mf_member_of(world, index);
    mf_role_state packmate;
    if (!member && mf_group_at(world, index)->roles && mf_group_at(world, index)->roles->is_pack) {
        mf_describe_packmate(world, index, &packmate);
        member = &packmate;
    }
    const float *flight = world->crowd->agents.fleeing.seconds_left;
    bool is_going = member && member->request.speed > 0;
    state->state = member ? member->state : MF_STATE_NONE;
    state->orders = member ? mf_count_tasks(world->roles, member->task) : 0;
    state->leader = member ? member->leader : MF_NO_AGENT;
    state->target = member ? member->target : MF_NO_AGENT;
    state->destination[0] = is_going ? member->request.place.x : MF_UNSET;
    state->destination[1] = is_going ? member->request.place.y : MF_UNSET;
    const uint32_t *exits = world->crowd->agents.paths.exit;
    if (exits && exits[index] &&
        (state->state == MF_STATE_NONE || state->state == MF_STATE_ROAM ||
         state->state == MF_STATE_ARRIVE))
        state->state = MF_STATE_LEAVE;
    if (state->state == MF_STATE_NONE && state->role == MF_ROLE_GUARD)
        state->state = MF_STATE_SPAWN;
    if (state->state == MF_STATE_NONE && state->role == MF_ROLE_PREY)
        state->state = flight && flight[index] > 0 ? MF_STATE_FLEE : MF_STATE_ROAM;
}
