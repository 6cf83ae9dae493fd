/* Routes over a visibility graph. A shortest way bends only at the obstacles' corners, so the cost
 * follows their number and not the area. One search from a goal serves everyone of one radius and
 * layer, and can be stopped and taken up again. Work is counted in corners looked at.
 *
 * Among many corners, the world is divided into districts, and legs lead only to those nearby. A
 * stop in each district carries a way across open ground. What such legs do not reach is then tried
 * with legs of any length, so a way is always found, though not always the shortest. */
#ifndef MF_NAVIGATION_ROUTE_SEARCH_H
#define MF_NAVIGATION_ROUTE_SEARCH_H

#include "geometry/shape_query.h"

/* The `next` of a corner that sees the end of the route. */
#define MF_ROUTE_END UINT32_MAX

/* A place where a body's center passes round an obstacle. */
typedef struct mf_corner {
    mf_vec2 position;
    mf_vec2 outward;
    float left; /* to the end of the route; infinite if there is no way */
    uint32_t next;
    uint32_t heap_index; /* its place in the queue, or one of the two below */
    uint32_t neighbor;   /* the next in its district, or MF_ROUTE_END */

    /* Two tables that are no longer than the corners, and so share their memory. */
    uint32_t queued; /* from the front the queue, a binary heap; from the back those that left it */
    uint32_t first;  /* of the district with this number, or MF_ROUTE_END */
} mf_corner;

#define MF_CORNER_UNSEEN UINT32_MAX
#define MF_CORNER_FINAL (UINT32_MAX - 1)

typedef enum mf_route_phase {
    MF_ROUTE_FLOODING, /* finding all that can be reached from a stranded body */
    MF_ROUTE_CHOOSING, /* of that, the point nearest to the goal */
    MF_ROUTE_SEARCHING,
    MF_ROUTE_READY
} mf_route_phase;

typedef struct mf_old_route {
    mf_vec2d goal;
    mf_vec2d end; /* the goal, or the nearest that a stranded body can come to it */
    double radius;
    uint32_t layer;
    mf_corner *corners;
    uint32_t count, capacity;

    mf_route_phase phase;
    uint32_t districts[2]; /* across and down */
    uint32_t queue_length, reached;
    uint32_t current, district, cursor; /* where the search stopped */
    uint32_t next_unreached; /* the next corner to try with long legs, once the queue is empty */
    bool needs_another_pass;
    uint32_t obstacle;
    mf_vec2d best;
} mf_old_route;

/* corners.c: writes up to `capacity` of a probe's corners, and returns how many there are. With no
 * layer in the probe it takes those of every obstacle, open or not. */
uint32_t mf_find_corners(const mf_query_filter *filter, mf_corner *corners, uint32_t capacity);

/* districts.c: the room that a route needs for so many corners and its districts' stops. */
uint32_t mf_route_room(uint32_t corners);

/* Divides the world for a route that has its corners, and adds the stops. */
void mf_lay_out_districts(mf_old_route *route, mf_extent extent);

/* The districts round a point, its own first. Returns how many. */
#define MF_NEAR_DISTRICTS 9U
uint32_t mf_districts_near(const mf_old_route *route, mf_extent extent, mf_vec2d point,
                           uint32_t near[MF_NEAR_DISTRICTS]);

/* queue.c: puts a corner in, or moves it up after its `left` fell; and takes out the nearest. */
void mf_queue_corner(mf_old_route *route, uint32_t corner);
uint32_t mf_take_nearest_corner(mf_old_route *route);

/* Starts a route whose goal, radius, layer and memory are set. If `stranded` is not NULL, it will
 * lead to the point nearest to the goal that can be reached from there. */
void mf_route_start(mf_old_route *route, const mf_obstacle_set *obstacles, const mf_vec2d *stranded,
                    int64_t *work);

/* Goes on until the route is ready or `*work` is down to `reserve`. */
void mf_route_work(mf_old_route *route, const mf_obstacle_set *obstacles, int64_t *work,
                   int64_t reserve);

/* Finds the corner, or MF_ROUTE_END, to head for from a point. Returns false if there is none. */
bool mf_route_join(const mf_old_route *route, const mf_obstacle_set *obstacles, mf_vec2d from,
                   uint32_t *corner, int64_t *work);

static inline uint32_t mf_nth_reached(const mf_old_route *route, uint32_t n)
{
    return route->corners[route->count - 1 - n].queued;
}

static inline bool mf_has_districts(const mf_old_route *route)
{
    return route->districts[0] * route->districts[1] > 1;
}

/* Where a corner or the end is. */
static inline mf_vec2d mf_route_point(const mf_old_route *route, uint32_t corner)
{
    return corner == MF_ROUTE_END ? route->end : mf_to_double(route->corners[corner].position);
}

static inline double mf_route_left(const mf_old_route *route, uint32_t corner)
{
    return corner == MF_ROUTE_END ? 0 : (double)route->corners[corner].left;
}

/* How far from an obstacle routes pass: a little more than the body needs. */
static inline double mf_route_clearance(const mf_query_filter *filter)
{
    return 1.02 * filter->radius + 2 * mf_margin(filter->obstacles->extent);
}

#endif
