/* Events: what happened, queued until the host polls.
 *
 * The queue grows as it must, so a host that polls gets every event. So that a host which never
 * polls does not run out of memory, new events are dropped while more than MF_EVENT_BACKLOG are
 * waiting and the oldest of them is more than MF_EVENT_PATIENCE ticks old. */
#ifndef MOODFLOCK_EVENTS_H
#define MOODFLOCK_EVENTS_H

#include "moodflock/agent.h"

MF_BEGIN_C

#define MF_EVENT_BACKLOG 65536
#define MF_EVENT_PATIENCE 120

/* Later versions add types: skip those that you do not know. */
typedef enum mf_event_type {
    MF_EVENT_SPAWNED = 0,
    MF_EVENT_REMOVED = 1,
    MF_EVENT_EXCITED = 2, /* also when one emotion gives way to another */
    MF_EVENT_CALMED = 3,
    MF_EVENT_CONTACT = 4, /* two bodies begin to touch; once for the pair */
    MF_EVENT_ARRIVED = 5,
    MF_EVENT_UNREACHABLE = 6, /* its goal, or the point of its task whose index is `other` */
    MF_EVENT_CRUSHED = 7,     /* a moving obstacle has left the agent no room */
    MF_EVENT_VISITED = 8,     /* a point of its task; `other` is that point's index */
    MF_EVENT_CAUGHT = 9,      /* the agent, a predator, has caught `other` */
    MF_EVENT_SPOTTED = 10,    /* a guard catches sight of `other` */
    MF_EVENT_ATTACKED = 11,   /* a guard strikes at `other` */
    MF_EVENT_PROMOTED = 12,   /* the agent now leads, in place of `other` if there is one */
    MF_EVENT_DEMOTED = 13,
    MF_EVENT_STUCK = 14, /* it is trying to get somewhere, and has come no nearer for 3 seconds */
    MF_EVENT_CONVERTED = 15, /* `other` is the group that it left */

    /* The morale of the squad `other` has changed. The agent is its first member. */
    MF_EVENT_WAVERED = 16,
    MF_EVENT_ROUTED = 17,
    MF_EVENT_RALLIED = 18,
    MF_EVENT_EXITED = 19, /* `other` is the exit */
    MF_EVENT_CROSSED = 20 /* `other` is the line */
} mf_event_type;

typedef struct mf_event {
    uint64_t tick;
    mf_event_type type;
    mf_agent_id agent;
    mf_group_id group; /* the agent's */
    mf_agent_id other; /* the second agent, such as the cause of an emotion; or MF_NO_AGENT */
    float position[2];
    mf_emotion emotion;        /* the agent's, after the event */
    mf_cause cause;            /* of that emotion */
    uint64_t user_value;       /* the agent's */
    uint64_t other_user_value; /* 0 unless `other` is an agent, and was still there */
} mf_event;

/* Returns "spawned", "removed" and so on, or NULL for any other value. */
MF_API const char *mf_event_name(mf_event_type type);

/* Takes up to `capacity` events off the queue, oldest first, and returns how many. */
MF_API uint32_t mf_world_poll_events(mf_world *world, mf_event *events, uint32_t capacity,
                                     size_t stride);

#define MF_EVENT_BIT(type) ((uint64_t)1 << (type))
#define MF_ALL_EVENTS UINT64_MAX

/* Chooses the types of event that are queued from now on, as a sum of MF_EVENT_BIT values. A new
 * world queues all. The choice changes no agent, hash or total. */
MF_API void mf_world_select_events(mf_world *world, uint64_t types);

/* Allocates room for `capacity` events now, and keeps that many however long they wait. */
MF_API mf_status mf_world_reserve_events(mf_world *world, uint32_t capacity, mf_error *error);

/* Empties the queue and sets the count of dropped events back to 0. */
MF_API void mf_world_clear_events(mf_world *world);

/* Returns how many events of a type there have been, whether or not they were queued. */
MF_API uint64_t mf_world_event_total(const mf_world *world, mf_event_type type);

/* Returns how many events were dropped because nobody polled. */
MF_API uint64_t mf_world_dropped_event_count(const mf_world *world);

MF_END_C
#endif
