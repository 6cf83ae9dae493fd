#include "world/feelings.h"
#include "world/roster.h"

const char *mf_event_name(mf_event_type type)
{
    static const char *const names[] = {"spawned", "removed",     "excited",  "calmed",  "contact",
                                        "arrived", "unreachable", "crushed",  "visited", "caught",
                                        "spotted", "attacked",    "promoted", "demoted"};
    return (size_t)type < MF_COUNT_OF(names) ? names[type] : NULL;
}

static uint64_t value_of_other(mf_world *world, mf_event_type type, mf_agent_id other)
{
    uint32_t index = 0;
    bool is_agent =
        other != MF_NO_AGENT && type != MF_EVENT_VISITED && type != MF_EVENT_UNREACHABLE;
    return is_agent && world->crowd.agents.user_low && mf_roster_find(&world->crowd, other, &index)
               ? mf_user_value_at(world, index)
               : 0;
}

void mf_report(mf_world *world, mf_event_type type, uint32_t index, mf_agent_id other)
{
    world->event_totals[type]++;
    if (world->event_count - world->next_event == world->event_capacity) {
        world->dropped_events++;
        return;
    }
    const mf_bodies *bodies = &world->crowd.agents.bodies;
    world->events[world->event_count++ % world->event_capacity] = (mf_event){
        .tick = world->tick,
        .type = type,
        .agent = bodies->id[index],
        .group = mf_kind_group(bodies->kind[index]),
        .other = other,
        .position = {bodies->position.x[index], bodies->position.y[index]},
        .emotion = mf_kind_emotion(bodies->kind[index]),
        .cause = mf_kind_emotion(bodies->kind[index]) == MF_NATURE
                     ? MF_CAUSE_NONE
                     : mf_origin_of(world, index).cause,
        .user_value = mf_user_value_at(world, index),
        .other_user_value = value_of_other(world, type, other),
    };
}

uint32_t mf_world_poll_events(mf_world *world, mf_event *events, uint32_t capacity, size_t stride)
{
    if (!world || !events || stride < MF_SIZE_UP_TO(mf_event, other_user_value))
        return 0;
    uint32_t taken = 0;
    for (; taken < capacity && world->next_event < world->event_count; taken++)
        mf_export_struct((char *)events + taken * stride, stride,
                         &world->events[world->next_event++ % world->event_capacity],
                         sizeof *events);
    return taken;
}

mf_status mf_world_reserve_events(mf_world *world, uint32_t capacity, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (capacity <= world->event_capacity)
        return MF_OK;
    capacity = mf_max_u32(capacity, world->event_capacity + world->event_capacity / 2);
    mf_event *events = mf_allocate(&world->allocator, capacity, sizeof *events);
    if (!events)
        return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for %u events", capacity);
    world->event_count = mf_world_poll_events(world, events, capacity, sizeof *events);
    world->next_event = 0;
    mf_release(&world->allocator, world->events);
    world->events = events;
    world->event_capacity = capacity;
    return MF_OK;
}

void mf_world_clear_events(mf_world *world)
{
    if (world)
        world->next_event = world->event_count = world->dropped_events = 0;
}

uint64_t mf_world_event_total(const mf_world *world, mf_event_type type)
{
    return world && (size_t)type < MF_EVENT_TYPES ? world->event_totals[type] : 0;
}

uint64_t mf_world_dropped_event_count(const mf_world *world)
{
    return world ? world->dropped_events : 0;
}
