/* The stages that take agents to their goals, and what the rest of the core asks of navigation.
 *
 * mesh.h has the navigation mesh, search.h finds a chain of its triangles, and corridor.h a path in
 * that chain. router.h joins those three. planner.h decides who gets a route when, and
 * path_following.h walks it. docs/routes.md describes what users see. */
#ifndef MF_NAVIGATION_NAVIGATION_H
#define MF_NAVIGATION_NAVIGATION_H

#include "agents/stage.h"
#include "navigation/path_following.h"

extern const mf_stage mf_goal_stage, mf_plan_stage;

/* Brings the mesh of each group's layer up to date. Returns false if there is no memory. */
bool mf_prepare_meshes(const mf_world *world);

/* Returns whether an agent could walk to a place. Roles may call it during a step. */
bool mf_can_walk_to(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                    mf_vec2d place);

void mf_serialize_routes(mf_archive *a, mf_world *world);

/* If a world that was loaded has the same level as the one that it replaces, it takes over that
 * one's meshes. So a rollback does not build them again. */
void mf_hand_over_meshes(mf_world *world, mf_world *loaded);

#endif
