/* What every role is handed, and the questions that they all ask. Roles run on one thread. They
 * read the crowd as the last tick left it, and write only actors, casts and the mark of being
 * taken. */
#ifndef MF_ROLES_TROUPE_H
#define MF_ROLES_TROUPE_H

#include "kernels/motion.h"
#include "moodflock/events.h"
#include "roles/cast.h"

typedef struct mf_troupe {
    const mf_crowd_view *crowd;
    uint32_t agent_count;
    mf_senses senses; /* a leader's sums are cleared, so that its followers do not steer it */
    mf_actor *actors;
    const uint32_t *actor_of; /* by agent: 1 more than the index of its actor, or 0 */
    const mf_task_def *tasks;
    const mf_cast *led; /* the first cast that has bands */
    uint64_t key;       /* for this tick's random numbers */

    uint32_t (*find)(void *context, mf_agent_id id); /* its index, or MF_NOBODY */
    void (*report)(void *context, mf_event_type type, uint32_t agent, uint32_t other);
    void *context;
} mf_troupe;

#define MF_EACH_ACTOR(actor, troupe, cast)                                                         \
    for (mf_actor * (actor) = mf_actor_at(troupe, (cast)->first); (actor);                         \
         (actor) = mf_actor_at(troupe, (actor)->next))

static inline mf_actor *mf_actor_at(const mf_troupe *troupe, uint32_t index)
{
    return index == MF_NO_ACTOR ? NULL : &troupe->actors[index];
}

/* NULL if the agent has none. */
static inline mf_actor *mf_actor_of(const mf_troupe *troupe, uint32_t agent)
{
    return mf_actor_at(troupe, troupe->actor_of[agent] - 1);
}

static inline mf_xy mf_place_of(const mf_troupe *troupe, uint32_t agent)
{
    return mf_get(troupe->crowd->bodies.position, agent);
}

static inline mf_xy mf_way_from(const mf_troupe *troupe, uint32_t agent, mf_xy to)
{
    return mf_way(troupe->crowd->extent, mf_place_of(troupe, agent), to);
}

static inline double mf_distance_to_leader(const mf_troupe *troupe, const mf_actor *actor,
                                           const mf_band *band)
{
    return mf_length(mf_way_from(troupe, actor->agent, mf_place_of(troupe, band->agent)));
}

/* At which it goes in its present mood. */
static inline double mf_full_speed(const mf_troupe *troupe, uint32_t agent)
{
    return (double)mf_manner_at(troupe->crowd, agent)->speed;
}

mf_xy mf_velocity_of(const mf_troupe *troupe, uint32_t agent);

/* Whether an agent's body could go straight from one point to another. */
bool mf_has_way(const mf_troupe *troupe, uint32_t agent, mf_xy from, mf_xy to);

/* Between two bodies. */
double mf_gap_to(const mf_troupe *troupe, uint32_t agent, uint32_t other);

/* The gap within which one body reaches another, with room for rounding. */
static inline double mf_reach_of(const mf_troupe *troupe, float reach)
{
    return (double)reach + 4 * mf_margin(troupe->crowd->extent);
}

/* Whether something that stops an agent lies between it and another, seen through or not. */
bool mf_is_fenced_off(const mf_troupe *troupe, uint32_t agent, uint32_t other);

/* Where to head for at a speed, to meet another who keeps its course, at most so many seconds on.
 */
mf_xy mf_meeting_place(const mf_troupe *troupe, uint32_t agent, uint32_t other, double speed,
                       double most_seconds);

typedef bool mf_search_filter(const mf_troupe *troupe, uint32_t agent, uint32_t other, mf_xy way,
                              const void *context);

typedef struct mf_search {
    const mf_group_id *groups; /* a list */
    double range;
    mf_search_filter *accepts; /* or NULL */
    const void *context;
} mf_search;

/* The index of the nearest other agent that a search accepts, ties by id; or MF_NOBODY. */
uint32_t mf_nearest(const mf_troupe *troupe, uint32_t agent, const mf_search *search);

/* Accepts what is in an agent's angle of view, and not hidden. */
mf_search_filter mf_is_in_sight;

/* Wishes to go to a place at a speed; `focus` is who is there, or MF_NO_AGENT. */
mf_wish mf_wish_to_go(const mf_troupe *troupe, uint32_t agent, mf_xy place, double speed,
                      mf_agent_id focus);

mf_wish mf_wish_to_stand(const mf_troupe *troupe, uint32_t agent);

/* Whether it has waited a while at the nearest that it can come to the place that it wished for. */
bool mf_is_stranded(const mf_troupe *troupe, uint32_t agent, mf_xy place);

#endif
