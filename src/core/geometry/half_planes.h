/* Finds the step nearest to a wanted one that runs into nothing. Each thing that stops a body
 * becomes a half-plane that its center must stay in, so the body slides along what it meets. */
#ifndef MF_GEOMETRY_HALF_PLANES_H
#define MF_GEOMETRY_HALF_PLANES_H

#include "geometry/shape_query.h"

#define MF_MAX_HALF_PLANES 272U

/* A step may go at most `offset` along `toward`. An offset below 0 asks the body to back out. */
typedef struct mf_half_plane {
    mf_vec2d toward;
    double offset;
    double relaxed_offset; /* used if no step satisfies all half-planes; never below 0 */
} mf_half_plane;

typedef struct mf_half_planes {
    uint32_t count;
    bool is_by_edge; /* output: an edge is within reach of the step, or of its rounding */
    mf_half_plane at[MF_MAX_HALF_PLANES];
} mf_half_planes;

typedef struct mf_step_problem {
    mf_query_filter filter;
    mf_vec2d from, wanted;
    double longest;       /* the longest step allowed */
    double depenetration; /* the most that an overlap with an edge is undone in one step */
} mf_step_problem;

/* Adds the edges that it meets to `planes`, which may hold others already. */
mf_vec2d mf_solve_step(const mf_step_problem *problem, mf_half_planes *planes);

/* Moves a body out of the edges that it overlaps, and returns whether that has freed it of them. */
bool mf_push_out(const mf_query_filter *body, mf_vec2d *place);

#endif
