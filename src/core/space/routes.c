/* Dijkstra's search from the end of a route. No graph is stored: a leg is tested when it would
 * shorten a way, and only if it bends round the corner that it starts from. */
#include "space/routes.h"

#include "space/slide.h"

#define SWEEP_WORK 60
#define SHORTLIST 8U
#define DESCENT_STEPS 12

/* The sine of the steepest angle at which a leg that passes round a corner can meet it. */
#define GRAZING 0.8

static mf_probe probe_of(const mf_route *route, const mf_terrain *terrain)
{
    return (mf_probe){.terrain = terrain, .radius = route->radius, .layer = route->layer};
}

bool mf_is_clear(const mf_probe *probe, mf_xy from, mf_xy to)
{
    /* A little slimmer, so that a body which touches a wall can still look along it. */
    mf_probe slim = *probe;
    slim.radius *= 0.999;
    return !mf_sweep(&slim, from, mf_way(probe->terrain->extent, from, to), NULL);
}

static void start_search(mf_route *route, mf_xy end, mf_route_phase phase, int64_t *work)
{
    for (uint32_t c = 0; c < route->count; c++) {
        route->corners[c].left = INFINITY;
        route->corners[c].rank = MF_CORNER_UNSEEN;
    }
    *work -= route->count;
    route->end = end;
    route->phase = phase;
    route->current = MF_ROUTE_END;
    route->district = route->queue_length = route->reached = route->straggler = 0;
    route->cursor = MF_ROUTE_END;
}

void mf_route_start(mf_route *route, const mf_terrain *terrain, const mf_xy *stranded,
                    int64_t *work)
{
    mf_probe probe = probe_of(route, terrain);
    route->count =
        mf_min_u32(mf_find_corners(&probe, route->corners, route->capacity), route->capacity);
    mf_lay_out_districts(route, terrain->extent);
    *work -= SWEEP_WORK + terrain->count + 8 * (int64_t)route->count;
    start_search(route, stranded ? *stranded : route->goal,
                 stranded ? MF_ROUTE_FLOODING : MF_ROUTE_SEARCHING, work);
    if (!stranded && mf_is_buried(&probe, route->goal))
        route->phase = MF_ROUTE_READY;
}

static mf_xy outward_of(const mf_corner *corner)
{
    return mf_widen(corner->outward);
}

/* Whether a shortest way could go on along `leg`, having come to the current corner along `in`. */
static bool is_taut(const mf_route *route, mf_xy in, mf_xy leg, double length)
{
    if (route->current == MF_ROUTE_END)
        return true;
    const mf_corner *corner = &route->corners[route->current];
    mf_xy outward = outward_of(corner);
    if (fabs(mf_dot(leg, outward)) > GRAZING * length)
        return false;
    double outer_side = mf_cross(in, outward) > 0 ? 1 : -1;
    return corner->next == MF_ROUTE_END || mf_is_zero(outward) ||
           (mf_dot(in, leg) >= 0 && outer_side * mf_cross(in, leg) <= 0.05 * length);
}

static void offer(mf_route *route, const mf_probe *probe, mf_xy in, uint32_t corner, int64_t *work)
{
    mf_corner *other = &route->corners[corner];
    mf_xy here = mf_route_point(route, route->current);
    mf_xy there = mf_widen(other->position);
    mf_xy leg = mf_way(probe->terrain->extent, here, there);
    double length = mf_length(leg);
    float left = (float)(mf_route_left(route, route->current) + length);
    if (left >= other->left || !is_taut(route, in, leg, length))
        return;
    *work -= SWEEP_WORK;
    if (mf_is_clear(probe, there, here) && mf_is_clear(probe, here, there)) {
        other->left = left;
        other->next = route->current;
        mf_queue_corner(route, corner);
    }
}

/* Offers the current corner's way to those near it. Returns whether it got through them. */
static bool spread(mf_route *route, const mf_probe *probe, int64_t *work, int64_t reserve)
{
    mf_extent extent = probe->terrain->extent;
    mf_xy here = mf_route_point(route, route->current);
    mf_xy in = {0, 0};
    if (route->current != MF_ROUTE_END)
        in = mf_unit(
            mf_way(extent, mf_route_point(route, route->corners[route->current].next), here), in);
    uint32_t near[MF_NEAR_DISTRICTS];
    uint32_t districts = mf_districts_near(route, extent, here, near);
    while (*work > reserve) {
        if (route->cursor == MF_ROUTE_END) {
            if (route->district >= districts)
                return true;
            route->cursor = route->corners[near[route->district++]].first;
            continue;
        }
        if (route->corners[route->cursor].rank != MF_CORNER_FINAL)
            offer(route, probe, in, route->cursor, work);
        route->cursor = route->corners[route->cursor].neighbor;
        --*work;
    }
    return false;
}

/* The corner that gives the shortest way from a point, of those that have been looked at. */
typedef struct entry {
    uint32_t corner;
    double length;
} entry;

static entry entry_by(const mf_route *route, const mf_probe *probe, mf_xy from, uint32_t corner)
{
    mf_xy leg = mf_way(probe->terrain->extent, from, mf_route_point(route, corner));
    return (entry){corner, mf_route_left(route, corner) + mf_length(leg)};
}

static entry enter_anywhere(const mf_route *route, const mf_probe *probe, mf_xy from, int64_t *work)
{
    entry best = {MF_ROUTE_END, HUGE_VAL};
    *work -= route->reached;
    for (uint32_t n = 0; n < route->reached; n++) {
        uint32_t c = mf_nth_reached(route, n);
        entry other = entry_by(route, probe, from, c);
        if (other.length >= best.length)
            continue;
        *work -= SWEEP_WORK;
        if (mf_is_clear(probe, from, mf_route_point(route, c)))
            best = other;
    }
    return best;
}

/* Tries the corners in the districts around, the most promising first, a few at a time. */
static entry enter_nearby(const mf_route *route, const mf_probe *probe, mf_xy from, int64_t *work)
{
    uint32_t near[MF_NEAR_DISTRICTS];
    uint32_t districts = mf_districts_near(route, probe->terrain->extent, from, near);
    for (double tried = -1;;) {
        entry list[SHORTLIST + 1];
        uint32_t count = 0;
        for (uint32_t d = 0; d < districts; d++) {
            for (uint32_t c = route->corners[near[d]].first; c != MF_ROUTE_END;
                 c = route->corners[c].neighbor, --*work) {
                entry other = entry_by(route, probe, from, c);
                if (other.length <= tried || other.length == HUGE_VAL)
                    continue;
                uint32_t place = count;
                for (; place > 0 && other.length < list[place - 1].length; place--)
                    list[place] = list[place - 1];
                list[place] = other;
                count += count < SHORTLIST;
            }
        }
        for (uint32_t n = 0; n < count; n++) {
            *work -= SWEEP_WORK;
            if (mf_is_clear(probe, from, mf_route_point(route, list[n].corner)))
                return list[n];
        }
        if (count < SHORTLIST)
            return (entry){MF_ROUTE_END, HUGE_VAL};
        tried = list[count - 1].length;
    }
}

/* Tries a long leg for the next corner that the short ones did not reach. What lies beyond that one
 * may be seen from those that failed before, so a success calls for another round. */
static void fetch_straggler(mf_route *route, const mf_probe *probe, int64_t *work)
{
    uint32_t straggler = route->straggler++;
    mf_corner *corner = &route->corners[straggler];
    mf_xy from = mf_widen(corner->position);
    *work -= corner->rank == MF_CORNER_FINAL ? 1 : SWEEP_WORK;
    if (corner->rank == MF_CORNER_FINAL)
        return;
    if (!mf_is_free(probe, from)) {
        corner->rank = MF_CORNER_FINAL;
        return;
    }
    entry way = mf_is_clear(probe, from, route->end) ? entry_by(route, probe, from, MF_ROUTE_END)
                                                     : enter_anywhere(route, probe, from, work);
    if (way.length == HUGE_VAL)
        return;
    corner->left = (float)way.length;
    corner->next = way.corner;
    mf_queue_corner(route, straggler);
    route->goes_round_again = true;
}

static double distance_to_goal(const mf_route *route, const mf_terrain *terrain, mf_xy point)
{
    return mf_length(mf_way(terrain->extent, point, route->goal));
}

/* Weighs the points beside one edge that are nearest to the goal. */
static void consider_edge(mf_route *route, const mf_probe *probe, mf_edge edge, int64_t *work)
{
    const mf_terrain *terrain = probe->terrain;
    mf_xy middle = mf_times(mf_add(edge.a, edge.b), 0.5);
    mf_xy goal = mf_add(middle, mf_way(terrain->extent, middle, route->goal));
    mf_xy foot = mf_closest_on_segment(goal, edge.a, edge.b);
    mf_xy to_body = mf_unit(mf_way(terrain->extent, foot, route->end), (mf_xy){1, 0});
    mf_xy side = mf_unit(mf_right_of(mf_sub(edge.b, edge.a)), mf_unit(mf_sub(goal, foot), to_body));
    for (int sign = -1; sign <= 1; sign += 2) {
        uint32_t corner = 0;
        mf_xy point = mf_along(foot, side, sign * (edge.radius + mf_route_clearance(probe)));
        *work -= SWEEP_WORK;
        if (distance_to_goal(route, terrain, point) <
                distance_to_goal(route, terrain, route->best) &&
            mf_is_free(probe, point) && mf_route_join(route, terrain, point, &corner, work))
            route->best = point;
    }
}

/* The nearest point may be in a nook between edges, so the best one slides on toward the goal. */
static mf_xy descend(const mf_route *route, const mf_probe *probe, int64_t *work)
{
    mf_slide slide = {
        .probe = *probe, .from = route->best, .longest = HUGE_VAL, .easing = probe->radius};
    slide.probe.radius *= 1.01;
    for (int i = 0; i < DESCENT_STEPS; i++) {
        mf_fences fences;
        fences.count = 0;
        slide.wanted = mf_way(probe->terrain->extent, slide.from, route->goal);
        slide.from = mf_add(slide.from, mf_slide_step(&slide, &fences));
        *work -= 4 * (int64_t)SWEEP_WORK;
    }
    return slide.from;
}

static void choose_end(mf_route *route, const mf_probe *probe, int64_t *work)
{
    const mf_terrain *terrain = probe->terrain;
    --*work;
    if (route->obstacle >= terrain->count) {
        start_search(route, descend(route, probe, work), MF_ROUTE_SEARCHING, work);
    } else if (mf_probe_meets(probe, route->obstacle) &&
               route->cursor < mf_edge_count(&terrain->obstacles[route->obstacle])) {
        consider_edge(route, probe, mf_edge_of(terrain, route->obstacle, route->cursor++), work);
    } else {
        route->obstacle++;
        route->cursor = 0;
    }
}

static void go_on(mf_route *route, const mf_probe *probe, int64_t *work)
{
    if (route->queue_length > 0) {
        route->current = mf_take_nearest_corner(route);
        route->district = 0;
    } else if (mf_has_districts(route) && route->straggler < route->count) {
        fetch_straggler(route, probe, work);
    } else if (route->goes_round_again) {
        route->straggler = 0;
        route->goes_round_again = false;
    } else {
        route->phase = route->phase == MF_ROUTE_FLOODING ? MF_ROUTE_CHOOSING : MF_ROUTE_READY;
        route->obstacle = route->cursor = 0;
        route->best = route->end;
    }
}

void mf_route_work(mf_route *route, const mf_terrain *terrain, int64_t *work, int64_t reserve)
{
    mf_probe probe = probe_of(route, terrain);
    while (route->phase != MF_ROUTE_READY && *work > reserve) {
        if (route->phase == MF_ROUTE_CHOOSING)
            choose_end(route, &probe, work);
        else if (spread(route, &probe, work, reserve))
            go_on(route, &probe, work);
    }
}

bool mf_route_join(const mf_route *route, const mf_terrain *terrain, mf_xy from, uint32_t *corner,
                   int64_t *work)
{
    mf_probe probe = probe_of(route, terrain);
    *work -= SWEEP_WORK;
    *corner = MF_ROUTE_END;
    if (mf_is_clear(&probe, from, route->end))
        return true;
    entry way = {MF_ROUTE_END, HUGE_VAL};
    if (mf_has_districts(route))
        way = enter_nearby(route, &probe, from, work);
    if (way.length == HUGE_VAL)
        way = enter_anywhere(route, &probe, from, work);
    *corner = way.corner;
    return way.length < HUGE_VAL;
}
