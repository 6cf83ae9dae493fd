#include "world/acting.h"

#include "world/feelings.h"
#include "world/roster.h"

mf_status mf_reserve_actors(mf_world *world, uint32_t more, mf_error *error)
{
    if (more == 0)
        return MF_OK;
    mf_actor *actors = mf_grow(&world->allocator, world->actors, &world->actor_capacity,
                               world->actor_count + more, sizeof *actors);
    if (!actors)
        return MF_FAIL_MEMORY(error);
    world->actors = actors;
    return MF_OK;
}

mf_actor *mf_actor_by_index(const mf_world *world, uint32_t index)
{
    const uint32_t *numbers = world->crowd.agents.actor;
    return numbers && numbers[index] ? &world->actors[numbers[index] - 1] : NULL;
}

mf_actor *mf_enroll(mf_world *world, uint32_t index)
{
    if (!mf_actor_by_index(world, index)) {
        world->actors[world->actor_count++] = (mf_actor){.id = world->crowd.agents.bodies.id[index],
                                                         .target = MF_NO_AGENT,
                                                         .progress = MF_NO_PROGRESS,
                                                         .leader = MF_NO_AGENT,
                                                         .slot = MF_NO_INDEX,
                                                         .quarry = MF_NO_AGENT};
        world->crowd.agents.actor[index] = world->actor_count;
    }
    return mf_actor_by_index(world, index);
}

static mf_cast *cast_at(const mf_world *world, uint32_t index)
{
    return world->groups[mf_kind_group(world->crowd.agents.bodies.kind[index])].cast;
}

mf_status mf_prepare_actors(mf_world *world, mf_error *error)
{
    if (!world->lacks_actors)
        return MF_OK;
    uint32_t more = 0;
    for (uint32_t i = 0; i < world->crowd.count; i++)
        more += cast_at(world, i) && !mf_actor_by_index(world, i);
    MF_TRY(mf_reserve_actors(world, more, error));
    for (uint32_t i = 0; i < world->crowd.count; i++)
        if (cast_at(world, i))
            mf_enroll(world, i);
    world->lacks_actors = false;
    return MF_OK;
}

bool mf_has_actors(const mf_world *world)
{
    return world->actor_count > 0;
}

bool mf_has_taken(const mf_world *world)
{
    return world->has_taken;
}

/* Finds each actor's agent, drops the actors that have none, and links each cast's. */
static void call_roll(mf_world *world)
{
    uint32_t *numbers = world->crowd.agents.actor;
    for (uint32_t a = 0; a < world->actor_count; a++)
        world->actors[a].agent = MF_NOBODY;
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        world->crowd.focus[i] = 0;
        if (numbers[i])
            world->actors[numbers[i] - 1].agent = i;
    }
    uint32_t kept = 0;
    for (uint32_t a = 0; a < world->actor_count; a++) {
        if (world->actors[a].agent == MF_NOBODY) {
            mf_drop_task(world, world->actors[a].task);
            continue;
        }
        if (kept < a)
            world->actors[kept] = world->actors[a];
        numbers[world->actors[kept].agent] = kept + 1;
        kept++;
    }
    world->actor_count = kept;

    for (uint32_t g = 0; g < world->group_count; g++)
        if (world->groups[g].cast)
            world->groups[g].cast->first = MF_NO_ACTOR;
    for (uint32_t a = kept; a-- > 0;) {
        mf_actor *actor = &world->actors[a];
        mf_cast *cast = cast_at(world, actor->agent);
        actor->target = actor->takes = MF_NO_AGENT;
        actor->wish = (mf_wish){.focus = MF_NO_AGENT};
        actor->next = cast ? cast->first : MF_NO_ACTOR;
        if (cast)
            cast->first = a;
    }
}

static uint32_t find(void *context, mf_agent_id id)
{
    uint32_t index = 0;
    return mf_roster_find(&((mf_world *)context)->crowd, id, &index) ? index : MF_NOBODY;
}

static void report(void *context, mf_event_type type, uint32_t agent, uint32_t other)
{
    if (type == MF_EVENT_ARRIVED)
        mf_feel_arrival(context, agent);
    mf_report(context, type, agent, other);
}

void mf_stage_intend(mf_world *world)
{
    call_roll(world);
    mf_crowd_view crowd = mf_view_of(world);
    mf_troupe troupe = {
        .crowd = &crowd,
        .agent_count = world->crowd.count,
        .senses = world->crowd.senses,
        .actors = world->actors,
        .actor_of = world->crowd.agents.actor,
        .tasks = world->tasks,
        .key = mf_random_key(world->def.seed, world->tick, MF_RANDOM_SEARCH),
        .find = find,
        .report = report,
        .context = world,
    };
    for (uint32_t g = 0; g < world->group_count; g++) {
        mf_cast *cast = world->groups[g].cast;
        if (!cast || cast->first == MF_NO_ACTOR)
            continue;
        mf_muster(&troupe, cast);
        cast->next = troupe.led;
        troupe.led = cast->band_count > 0 ? cast : troupe.led;
    }
    for (mf_actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        mf_intend(&troupe, cast_at(world, actor->agent), actor);
        world->crowd.focus[actor->agent] = actor->wish.focus + 1;
        world->has_taken |= actor->takes != MF_NO_AGENT;
    }
}

void mf_pass_grant_wishes(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++)
        if (world->crowd.agents.actor[i])
            mf_grant_wish(&crowd, &world->planner, i, &mf_actor_by_index(world, i)->wish,
                          &world->crowd.turn[i]);
}

void mf_stage_reap(mf_world *world)
{
    for (uint32_t a = 0; a < world->actor_count; a++)
        if (world->actors[a].takes != MF_NO_AGENT)
            mf_remove_agent(world, world->actors[a].takes);
    world->has_taken = false;
}

mf_role mf_role_at(const mf_world *world, uint32_t index)
{
    const mf_actor *actor = mf_actor_by_index(world, index);
    bool has_acted = actor && actor->state != MF_STATE_NONE;
    return has_acted ? actor->role
                     : mf_role_of(cast_at(world, index), actor ? actor : &(mf_actor){0});
}

void mf_export_state(const mf_world *world, uint32_t index, mf_agent_state *state)
{
    const mf_actor *actor = mf_actor_by_index(world, index);
    const float *flight = world->crowd.agents.flights.seconds_left;
    bool is_going = actor && actor->wish.speed > 0;
    state->state = actor ? actor->state : MF_STATE_NONE;
    state->leader = actor ? actor->leader : MF_NO_AGENT;
    state->target = actor ? actor->target : MF_NO_AGENT;
    state->destination[0] = is_going ? actor->wish.place.x : MF_UNSET;
    state->destination[1] = is_going ? actor->wish.place.y : MF_UNSET;
    if (state->state == MF_STATE_NONE && state->role == MF_ROLE_GUARD)
        state->state = MF_STATE_SPAWN;
    if (state->state == MF_STATE_NONE && state->role == MF_ROLE_PREY)
        state->state = flight && flight[index] > 0 ? MF_STATE_FLEE : MF_STATE_ROAM;
}
