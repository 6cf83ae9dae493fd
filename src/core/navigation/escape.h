/* Routes that lead away from a danger, or to a place without passing it. */
#ifndef MF_NAVIGATION_ESCAPE_H
#define MF_NAVIGATION_ESCAPE_H

#include "navigation/router.h"

/* A route passes a danger if it comes nearer than this share of the distance that it starts at. */
#define MF_PASSING_SHARE 0.7

typedef struct mf_escape_search {
    mf_traveler *traveler; /* NULL in a world without obstacles */
    mf_extent extent;
    double body_radius;
    mf_vec2d from, danger;
    double keep_out; /* how near a route may come to the danger */
    bool failed;     /* there was no memory */
} mf_escape_search;

typedef struct mf_escape_route {
    double length;
    double closest; /* that it comes to the danger */

    /* Where to head: the end, or a point on the way if the shortest route passes the danger. */
    mf_vec2d next;
    bool is_direct;
} mf_escape_route;

/* Returns the distance from a danger to the straight line between two places. */
double mf_closest_approach(mf_extent extent, mf_vec2d from, mf_vec2d to, mf_vec2d danger);

/* Finds the shortest route to a place, or else one that keeps out. Returns false if it cannot end
 * within `radius` of the place. */
bool mf_route_avoiding(mf_escape_search *search, mf_vec2d place, double radius,
                       mf_escape_route *route);

/* A circle round the danger. Walls may press a route along it inward, as far as `least`. */
typedef struct mf_bypass {
    double radius, least;
} mf_bypass;

/* Finds a route to a free place that follows such a circle, on the shorter side, until the shortest
 * route keeps out. It writes nothing if there is none. */
void mf_route_round(mf_escape_search *search, mf_vec2d end, mf_bypass bypass,
                    mf_escape_route *route);

/* Finds a route that keeps out, to a place at least `least` from the danger, and if it can
 * `wanted`. Returns false if there is none nearby. */
bool mf_route_away(mf_escape_search *search, double least, double wanted, mf_escape_route *route);

#endif
