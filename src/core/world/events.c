#include "world/feelings.h"
#include "world/roster.h"

#include <inttypes.h>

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
    return is_agent && world->crowd.agents.user_low && mf_id_map_find(&world->crowd, other, &index)
               ? mf_user_value_at(world, index)
               : 0;
}

/* A host that never polls must not run out of memory, so its queue stops growing. */
static bool is_abandoned(const mf_event_queue *queue, uint64_t tick)
{
    return queue->count >= mf_max_u32(queue->reserved, MF_EVENT_BACKLOG) &&
           mf_event_at(queue, 0)->tick + MF_EVENT_PATIENCE < tick;
}

mf_status mf_grow_events(mf_event_queue *queue, const mf_allocator *allocator, uint64_t capacity,
                         mf_error *error)
{
    if (capacity <= queue->capacity)
        return MF_OK;
    uint64_t roomy = (uint64_t)queue->capacity + queue->capacity / 2;
    capacity = capacity > roomy ? capacity : roomy;
    mf_event *ring =
        capacity <= UINT32_MAX ? mf_allocate(allocator, (size_t)capacity, sizeof *ring) : NULL;
    if (!ring)
        return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for %" PRIu64 " events", capacity);
    for (uint32_t e = 0; e < queue->count; e++)
        ring[e] = *mf_event_at(queue, e);
    mf_release(allocator, queue->ring);
    queue->ring = ring;
    queue->capacity = (uint32_t)capacity;
    queue->first = 0;
    return MF_OK;
}

mf_status mf_expect_events(mf_world *world, mf_event_type type, uint64_t count, mf_error *error)
{
    mf_event_queue *queue = &world->events;
    if (queue->ignored_types & MF_EVENT_BIT(type) || is_abandoned(queue, world->tick))
        return MF_OK;
    return mf_grow_events(queue, &world->allocator, queue->count + count, error);
}

mf_status mf_check_lost_events(mf_event_queue *queue, mf_error *error)
{
    if (!queue->lacked_memory)
        return MF_OK;
    queue->lacked_memory = false;
    return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for events, so some were lost");
}

void mf_emit_event(mf_world *world, mf_event_type type, uint32_t index, mf_agent_id other)
{
    mf_event_queue *queue = &world->events;
    queue->totals[type]++;
    if (queue->ignored_types & MF_EVENT_BIT(type))
        return;
    bool is_kept = !is_abandoned(queue, world->tick);
    if (is_kept && mf_grow_events(queue, &world->allocator, queue->count + 1ULL, NULL) != MF_OK) {
        is_kept = false;
        queue->lacked_memory = true;
    }
    if (!is_kept) {
        queue->dropped++;
        return;
    }
    const mf_bodies *bodies = &world->crowd.agents.bodies;
    *mf_event_at(queue, queue->count++) = (mf_event){
        .tick = world->tick,
        .type = type,
        .agent = bodies->id[index],
        .group = mf_archetype_group(bodies->archetype[index]),
        .other = other,
        .position = {bodies->position.x[index], bodies->position.y[index]},
        .emotion = mf_archetype_emotion(bodies->archetype[index]),
        .cause = mf_archetype_emotion(bodies->archetype[index]) == MF_NATURE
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
    mf_event_queue *queue = &world->events;
    uint32_t taken = mf_min_u32(capacity, queue->count);
    for (uint32_t e = 0; e < taken; e++)
        mf_export_struct((char *)events + e * stride, stride, mf_event_at(queue, e),
                         sizeof *events);
    queue->first = (uint32_t)(mf_event_at(queue, taken) - queue->ring);
    queue->count -= taken;
    return taken;
}

void mf_world_select_events(mf_world *world, uint64_t types)
{
    if (world)
        world->events.ignored_types = ~types;
}

mf_status mf_world_reserve_events(mf_world *world, uint32_t capacity, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_grow_events(&world->events, &world->allocator, capacity, error));
    world->events.reserved = mf_max_u32(world->events.reserved, capacity);
    return MF_OK;
}

void mf_world_clear_events(mf_world *world)
{
    if (!world)
        return;
    world->events.count = 0;
    world->events.dropped = 0;
}

uint64_t mf_world_event_total(const mf_world *world, mf_event_type type)
{
    return world && (size_t)type < MF_EVENT_TYPES ? world->events.totals[type] : 0;
}

uint64_t mf_world_dropped_event_count(const mf_world *world)
{
    return world ? world->events.dropped : 0;
}
