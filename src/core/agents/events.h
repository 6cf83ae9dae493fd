/* The queue of events that the host has yet to poll. */
#ifndef MF_AGENTS_EVENTS_H
#define MF_AGENTS_EVENTS_H

#include "base/world.h"
#include "moodflock/events.h"

#define MF_EVENT_TYPES (MF_EVENT_CROSSED + 1)
extern const char *const mf_event_names[MF_EVENT_TYPES + 1]; /* ends with NULL */

/* The waiting events are `count` items from `first` on. */
typedef struct mf_event_queue {
    mf_event *items;
    uint32_t capacity, first, count;
    uint64_t dropped;
    uint64_t totals[MF_EVENT_TYPES];

    /* These belong to the host, so a snapshot leaves them out. */
    uint32_t reserved;
    uint64_t ignored_types; /* a bit for each type of event */
    bool lacked_memory;     /* an event was lost since the last step began */
} mf_event_queue;

/* Makes room for `capacity` events in all. */
mf_status mf_grow_events(mf_event_queue *queue, const mf_allocator *allocator, uint64_t capacity,
                         mf_error *error);

/* Makes room for `count` more events of a type, so that a call can fail before it changes the
 * world. */
mf_status mf_expect_events(mf_world *world, mf_event_type type, uint64_t count, mf_error *error);

/* Fails, once, if an event was lost for lack of memory. */
mf_status mf_check_lost_events(mf_event_queue *queue, mf_error *error);

/* Queues an event about the agent at `index`. */
void mf_emit_event(mf_world *world, mf_event_type type, uint32_t index, mf_agent_id other);

void mf_serialize_events(mf_archive *a, mf_world *world);

#endif
