/* What the solver shares with the code that pushes agents out of the way of obstacles. */
#ifndef MF_COLLISION_SOLVER_H
#define MF_COLLISION_SOLVER_H

#include "agents/view.h"

/* An agent is crushed when it is left this many radii deep in something. */
#define MF_CRUSHING_RADII 0.5

/* Returns where an agent ends up that tries to move by `step`, among the obstacles of `filter`. */
mf_vec2 mf_step_among_obstacles(const mf_crowd_view *crowd, const mf_query_filter *filter,
                                mf_vec2d from, mf_vec2d step);

#endif
