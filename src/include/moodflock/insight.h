/* Explains why an agent does what it does, for inspectors and debugging. These calls look at the
 * world as it is now, so they describe the next step. They change nothing. */
#ifndef MOODFLOCK_INSIGHT_H
#define MOODFLOCK_INSIGHT_H

#include "moodflock/classifier.h"

MF_BEGIN_C

/* What turns an agent. Later versions add more, up to MF_MAX_PULLS. */
typedef enum mf_pull {
    MF_PULL_SEPARATION = 0,
    MF_PULL_ALIGNMENT = 1,
    MF_PULL_COHESION = 2,
    MF_PULL_WANDER = 3,
    MF_PULL_FLIGHT = 4,   /* or a charge */
    MF_PULL_HOST = 5,     /* mf_agent_set_steering_force */
    MF_PULL_COURSE = 6,   /* to its goal or its role's target; the others then only bend it */
    MF_PULL_OBSTACLES = 7 /* its feelers, or the world's walls */
} mf_pull;

#define MF_MAX_PULLS 16

typedef struct mf_insight {
    uint32_t pattern;  /* what its predictor is shown: its scores, as a zone alters them */
    mf_emotion answer; /* the predictor's; the agent takes it only while it is excited */

    /* The pulls, indexed by mf_pull, in radians a second. The part across the agent's heading turns
     * it. */
    float pulls[MF_MAX_PULLS][2];

    /* If its group has a classifier, these are what that is shown, and `answer` is its answer. */
    float inputs[MF_MAX_MODEL_INPUTS];
} mf_insight;

/* Returns "separation", "alignment" and so on, or NULL for any other value. */
MF_API const char *mf_pull_name(mf_pull pull);

MF_API mf_status mf_agent_get_insight(mf_world *world, mf_agent_id agent, mf_insight *insight,
                                      size_t size, mf_error *error);

/* Writes the ids of up to `capacity` agents that it sees, the nearest first, and returns how many.
 * It returns 0 if memory runs out. */
MF_API uint32_t mf_agent_read_neighbors(mf_world *world, mf_agent_id agent, mf_agent_id *neighbors,
                                        uint32_t capacity);

/* These calls are for drawing. Each writes up to `capacity` points as x and y, and returns how
 * many. The first gives the corners ahead on the agent's path. The second gives the tips of its
 * feelers, or where they touch; only an agent that roams among obstacles has feelers. In a wrapped
 * world the points run on past the edge. */
#define MF_FEELER_COUNT 3
MF_API uint32_t mf_agent_read_route(mf_world *world, mf_agent_id agent, float *points,
                                    uint32_t capacity);
MF_API uint32_t mf_agent_read_feelers(mf_world *world, mf_agent_id agent, float *points,
                                      uint32_t capacity);

MF_END_C
#endif
