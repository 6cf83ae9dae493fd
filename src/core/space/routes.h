/* Routes over a visibility graph. A shortest way bends only at the obstacles' corners, so the cost
 * follows their number and not the area. One search from a goal serves everyone of one radius and
 * layer, and can be stopped and taken up again. Work is counted in corners looked at. */
#ifndef MF_SPACE_ROUTES_H
#define MF_SPACE_ROUTES_H

#include "space/terrain.h"

/* The `next` of a corner that sees the end of the route. */
#define MF_ROUTE_END UINT32_MAX

/* A place where a body's center passes round an obstacle. */
typedef struct mf_corner {
    mf_vec2 position;
    mf_vec2 outward;
    float left; /* to the end of the route; infinite if there is no way */
    uint32_t next;
    bool is_final;
} mf_corner;

typedef enum mf_route_phase {
    MF_ROUTE_FLOODING, /* finding all that can be reached from a stranded body */
    MF_ROUTE_CHOOSING, /* of that, the point nearest to the goal */
    MF_ROUTE_SEARCHING,
    MF_ROUTE_READY
} mf_route_phase;

typedef struct mf_route {
    mf_xy goal;
    mf_xy end; /* the goal, or the nearest that a stranded body can come to it */
    double radius;
    uint32_t layer;
    mf_corner *corners;
    uint32_t count, capacity;

    mf_route_phase phase;
    uint32_t current, cursor, nearest; /* where the search stopped */
    uint32_t obstacle;
    mf_xy best;
} mf_route;

/* corners.c: writes up to `capacity` of a probe's corners, and returns how many there are. With no
 * layer in the probe it takes those of every obstacle, open or not. */
uint32_t mf_find_corners(const mf_probe *probe, mf_corner *corners, uint32_t capacity);

/* Starts a route whose goal, radius, layer and memory are set. If `stranded` is not NULL, it will
 * lead to the point nearest to the goal that can be reached from there. */
void mf_route_start(mf_route *route, const mf_terrain *terrain, const mf_xy *stranded,
                    int64_t *work);

/* Goes on until the route is ready or `*work` is down to `reserve`. */
void mf_route_work(mf_route *route, const mf_terrain *terrain, int64_t *work, int64_t reserve);

/* Finds the corner, or MF_ROUTE_END, to head for from a point. Returns false if there is none. */
bool mf_route_join(const mf_route *route, const mf_terrain *terrain, mf_xy from, uint32_t *corner,
                   int64_t *work);

/* Whether a body can go straight from one point to another. */
bool mf_is_clear(const mf_probe *probe, mf_xy from, mf_xy to);

/* Where a corner or the end is. */
static inline mf_xy mf_route_point(const mf_route *route, uint32_t corner)
{
    return corner == MF_ROUTE_END
               ? route->end
               : mf_xy_of(route->corners[corner].position.x, route->corners[corner].position.y);
}

static inline double mf_route_left(const mf_route *route, uint32_t corner)
{
    return corner == MF_ROUTE_END ? 0 : (double)route->corners[corner].left;
}

/* How far from an obstacle routes pass: a little more than the body needs. */
static inline double mf_route_clearance(const mf_probe *probe)
{
    return 1.02 * probe->radius + 2 * mf_margin(probe->terrain->extent);
}

#endif
