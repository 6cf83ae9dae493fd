#include "agents/events.h"

#include "agents/conditions.h"
#include "agents/groups.h"
#include "agents/id_map.h"

#include <inttypes.h>
#include <string.h>

const char *const mf_event_names[] = {
    "spawned", "removed", "excited", "calmed",   "contact",  "arrived", "unreachable", "crushed",
    "visited", "caught",  "spotted", "attacked", "promoted", "demoted", "stuck",       "converted",
    "wavered", "routed",  "rallied", "exited",   "crossed",  NULL};

const char *mf_event_name(mf_event_type type)
{
    return (size_t)type < MF_EVENT_TYPES ? mf_event_names[type] : NULL;
}

static uint64_t value_of_other(mf_world *world, mf_event_type type, mf_agent_id other)
{
    uint32_t index = 0;
    bool is_agent = other != MF_NO_AGENT && type != MF_EVENT_VISITED &&
                    type != MF_EVENT_UNREACHABLE && type < MF_EVENT_CONVERTED;
    return is_agent && world->crowd->agents.user_low && mf_id_map_find(world->crowd, other, &index)
               ? mf_user_value_at(world->crowd, index)
               : 0;
}

/* A host that never polls must not run out of memory, so its queue stops growing. */
static bool is_abandoned(const mf_event_queue *queue, uint64_t tick)
{
    return queue->count >= mf_max_u32(queue->reserved, MF_EVENT_BACKLOG) &&
           queue->items[queue->first].tick + MF_EVENT_PATIENCE < tick;
}

mf_status mf_grow_events(mf_event_queue *queue, const mf_allocator *allocator, uint64_t capacity,
                         mf_error *error)
{
    if (queue->first + capacity <= queue->capacity)
        return MF_OK;

    /* Moving the events to the front is worth it only if that frees a fair share of the array. */
    mf_event *items = queue->items;
    uint64_t roomy = (uint64_t)queue->capacity + queue->capacity / 2;
    if (capacity > queue->capacity || queue->first < queue->count / 4) {
        roomy = capacity > roomy ? capacity : roomy;
        items = roomy <= UINT32_MAX ? mf_allocate(allocator, (size_t)roomy, sizeof *items) : NULL;
        if (!items)
            return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for %" PRIu64 " events", roomy);
        queue->capacity = (uint32_t)roomy;
    }
    if (queue->count > 0)
        memmove(items, queue->items + queue->first, queue->count * sizeof *items);
    if (items != queue->items)
        mf_release(allocator, queue->items);
    queue->items = items;
    queue->first = 0;
    return MF_OK;
}

mf_status mf_expect_events(mf_world *world, mf_event_type type, uint64_t count, mf_error *error)
{
    mf_event_queue *queue = world->events;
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
    mf_event_queue *queue = world->events;
    queue->totals[type]++;
    if (world->conditions->awaited_types & MF_EVENT_BIT(type))
        mf_count_for_conditions(world, type, index, other);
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
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    queue->items[queue->first + queue->count++] = (mf_event){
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
        .user_value = mf_user_value_at(world->crowd, index),
        .other_user_value = value_of_other(world, type, other),
    };
}

uint32_t mf_world_poll_events(mf_world *world, mf_event *events, uint32_t capacity, size_t stride)
{
    if (!world || !events || stride < sizeof(mf_event))
        return 0;
    mf_event_queue *queue = world->events;
    uint32_t taken = mf_min_u32(capacity, queue->count);
    for (uint32_t e = 0; e < taken; e++)
        mf_export_struct((char *)events + e * stride, stride, &queue->items[queue->first + e],
                         sizeof *events);
    queue->count -= taken;
    queue->first = queue->count > 0 ? queue->first + taken : 0;
    return taken;
}

void mf_world_select_events(mf_world *world, uint64_t types)
{
    if (world)
        world->events->ignored_types = ~types;
}

mf_status mf_world_reserve_events(mf_world *world, uint32_t capacity, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_grow_events(world->events, &world->allocator, capacity, error));
    world->events->reserved = mf_max_u32(world->events->reserved, capacity);
    return MF_OK;
}

void mf_world_clear_events(mf_world *world)
{
    if (!world)
        return;
    world->events->first = world->events->count = 0;
    world->events->dropped = 0;
}

uint64_t mf_world_event_total(const mf_world *world, mf_event_type type)
{
    return world && (size_t)type < MF_EVENT_TYPES ? world->events->totals[type] : 0;
}

uint64_t mf_world_dropped_event_count(const mf_world *world)
{
    return world ? world->events->dropped : 0;
}

/* Events cannot change a run, so the hash leaves them out. */
void mf_serialize_events(mf_archive *a, mf_world *world)
{
    static const mf_field fields[] = {
        {"tick", MF_U64, MF_AT(mf_event, tick)},
        {"type", MF_U32, MF_AT(mf_event, type), .limit = MF_EVENT_TYPES - 1},
        {"agent", MF_U32, MF_AT(mf_event, agent)},
        {"group", MF_U32, MF_AT(mf_event, group)},
        {"other", MF_U32, MF_AT(mf_event, other)},
        {"position", MF_F32, MF_AT(mf_event, position)},
        {"emotion", MF_U32, MF_AT(mf_event, emotion), .limit = MF_LAST_OWN_EMOTION},
        {"cause", MF_U32, MF_AT(mf_event, cause)},
        {"user_value", MF_U64, MF_AT(mf_event, user_value)},
        {"other_user_value", MF_U64, MF_AT(mf_event, other_user_value)},
        {0}};
    mf_event_queue *queue = world->events;
    if (a->mode == MF_HASHING)
        return;
    mf_begin_section(a, "totals", 1);
    for (mf_event_type type = 0; type < MF_EVENT_TYPES; type++)
        mf_serialize(a, mf_event_name(type), MF_U64, &queue->totals[type], 1);
    mf_end_section(a);
    mf_serialize(a, "dropped", MF_U64, &queue->dropped, 1);
    uint32_t count = mf_serialize_count(a, "count", queue->count, UINT32_MAX / 2, 32);
    if (mf_is_reading(a) &&
        mf_accept(a, mf_grow_events(queue, &world->allocator, count, NULL), NULL))
        queue->count = count;
    mf_event *events = queue->items + queue->first;
    mf_serialize_fields(a, fields, events, sizeof *events, queue->count);
    for (uint32_t e = 0; mf_is_reading(a) && e < queue->count; e++)
        mf_expect(a,
                  events[e].group < world->groups->count &&
                      mf_is_state(world->groups, events[e].emotion) &&
                      mf_cause_name(events[e].cause),
                  "event");
}
