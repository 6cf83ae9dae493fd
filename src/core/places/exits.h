/* The way to an exit, and how long it takes. Calm agents and frightened ones both choose by these.
 */
#ifndef MF_PLACES_EXITS_H
#define MF_PLACES_EXITS_H

#include "navigation/planner.h"
#include "places/places.h"

/* An agent's goal in an exit has this share of its body's radius, so it leaves before it arrives.
 */
#define MF_EXIT_GOAL_SHARE 0.05F
/* An agent thinks about its exit again once in this time. */
#define MF_REVIEW_SECONDS 1.0F

#define MF_EACH_EXIT(id, exits)                                                                    \
    for (uint32_t(id) = 0; (id) < MF_MAX_EXITS && (exits) >> (id); (id)++)                         \
        if ((exits) >> (id)&1)

/* These return a bit for each open exit that a group heads for: when calm, and in a fright. */
static inline uint64_t mf_usual_exits(const mf_world *world, const mf_group *group)
{
    return group->exits_are_refuges ? 0 : group->exits & world->places->open_exits;
}

static inline uint64_t mf_refuge_exits(const mf_world *world, const mf_group *group)
{
    if (group->exits_are_refuges)
        return (group->exits ? group->exits : UINT64_MAX) & world->places->open_exits;
    return group->has_refuge ? 0 : group->exits & world->places->open_exits;
}

static inline bool mf_uses_exits(const mf_world *world, const mf_group *group)
{
    return mf_usual_exits(world, group) || mf_refuge_exits(world, group);
}

static inline bool mf_has_exits(const mf_world *world)
{
    return mf_place_count(world, MF_EXITS) > 0;
}

/* exits.c */
bool mf_is_in_exit(const mf_crowd_view *crowd, uint32_t agent, const mf_place *exit, mf_vec2d at);
/* Returns the place in an exit that is nearest to an agent, and deep enough for it to leave. */
mf_vec2d mf_nearest_in_exit(const mf_crowd_view *crowd, uint32_t agent, const mf_place *exit);
/* Finds a place in an exit that an agent can reach, and returns whether there is one. `traveler` is
 * NULL in a world without obstacles. */
bool mf_find_exit_goal(const mf_crowd_view *crowd, uint32_t agent, mf_traveler *traveler,
                       const mf_place *exit, mf_vec2d *goal);
/* The same for one end of a long exit. `side` is -1 or 1. A short exit has no ends. */
bool mf_find_exit_end(const mf_crowd_view *crowd, uint32_t agent, mf_traveler *traveler,
                      const mf_place *exit, int side, mf_vec2d *goal);

/* Finds the place in an agent's exit that is nearest to the last corner of its route. Returns
 * false, and writes nothing, if its goal is as good. */
bool mf_improve_exit_goal(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                          mf_vec2d *goal);

/* exit_queues.c: counts the queues, unless that was done in this tick. */
void mf_count_queues(const mf_world *world, const mf_crowd_view *crowd);
/* Moves an agent to another queue, so that those who choose after it allow for that. */
void mf_change_queue(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                     mf_exit_id exit, double distance);
/* Updates what each exit knows of its queue's speed, by what has happened in so many seconds. */
void mf_learn_from_queues(const mf_world *world, float seconds);
/* Returns the seconds that an agent would take to leave by an exit that is so far away. */
double mf_time_to_leave(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                        mf_exit_id exit, double distance);
/* Returns the time that another exit must beat for an agent to give up its own. That is HUGE_VAL if
 * its own is not among `exits`, or cannot be reached. */
double mf_time_to_beat(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                       uint64_t exits);

#endif
