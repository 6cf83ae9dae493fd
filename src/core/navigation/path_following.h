/* Heading for a goal: straight where the line is clear, and otherwise along a route. */
#ifndef MF_NAVIGATION_PATH_FOLLOWING_H
#define MF_NAVIGATION_PATH_FOLLOWING_H

#include "navigation/planner.h"
#include "simd/kernels.h"

/* An agent follows a leg that is clear for this share of its radius, and slides along the rest. */
#define MF_LENIENCY 0.7

/* Points an agent at one of its route's waypoints. */
void mf_head_for(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                 uint32_t waypoint);

/* Call this after an agent's path was replaced. Only a path of another length makes it set off
 * again and renews its patience, so that it still stops while it wavers between two paths. */
void mf_note_new_path(const mf_crowd_view *crowd, uint32_t agent);

/* Gives an agent a goal, or with NULL none. One who has arrived stays so if it is still inside.
 * Returns whether the goal is far from the last. */
bool mf_assign_goal(const mf_crowd_view *crowd, uint32_t agent, const mf_vec2 *goal, float radius);

/* Makes an agent with a goal find its way anew, as after a teleport. */
void mf_restart_path(const mf_crowd_view *crowd, uint32_t agent);

/* These serve the kernel that steers agents to their goals. The first gives an agent its group's
 * goal if need be, and checks its path. */
void mf_check_goal(const mf_follow_job *job, uint32_t agent);
void mf_check_arrival(const mf_follow_job *job, uint32_t agent, bool is_at_end);

/* Keeps a route to a place that may move, and where the agent will not settle. Returns false if the
 * straight line is clear. */
bool mf_follow_route(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                     mf_vec2 place);

#endif
