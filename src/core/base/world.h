/* The struct behind a world's handle. It holds what every part needs, and points to each part's own
 * state. Those structs are defined in the parts' folders, so code can look only into the parts
 * whose headers it may include. */
#ifndef MF_BASE_WORLD_H
#define MF_BASE_WORLD_H

#include "base/error.h"
#include "base/pool.h"
#include "base/recorder.h"

#define MF_MAX_STAGES 40

struct mf_world {
    mf_world_def def;
    uint64_t tick;
    mf_allocator allocator;
    mf_pool *pool; /* NULL if the host has a task system of its own */
    mf_recorder recorder;
    const struct mf_kernels *kernels;

    struct mf_obstacle_set *obstacles, *areas;
    struct mf_crowd *crowd;
    struct mf_group_table *groups;
    struct mf_event_queue *events;
    struct mf_planner *planner;
    struct mf_emotion_state *emotion;
    struct mf_role_set *roles;
    struct mf_schedule *schedule;
    struct mf_place_set *places;
    struct mf_condition_set *conditions;

    double stage_seconds[MF_MAX_STAGES];
};

static inline bool mf_is_dynamic(const mf_world *world)
{
    return world->def.score_mode == MF_SCORES_DYNAMIC;
}

/* Grows an array with the world's allocator, or returns an error from the calling function. */
#define MF_GROW(world, items, capacity, needed, error)                                             \
    do {                                                                                           \
        void *grown = mf_grow(&(world)->allocator, items, &(capacity), needed, sizeof *(items));   \
        if (!grown)                                                                                \
            return MF_FAIL_MEMORY(error);                                                          \
        (items) = grown;                                                                           \
    } while (0)

#endif
