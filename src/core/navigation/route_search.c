/* Dijkstra's search from the end of a route. No graph is stored: a leg is tested when it would
 * shorten a way, and only if it bends round the corner that it starts from. */
#include "navigation/route_search.h"

#include "geometry/half_planes.h"

#define SWEEP_WORK 60
#define SHORTLIST 8U
#define DESCENT_STEPS 12

/* The sine of the steepest angle at which a leg that passes round a corner can meet it. */
#define GRAZING 0.8

static mf_query_filter filter_of(const mf_old_route *route, const mf_obstacle_set *obstacles)
{
    return (mf_query_filter){
        .obstacles = obstacles, .radius = route->radius, .layer = route->layer};
}

static void start_search(mf_old_route *route, mf_vec2d end, mf_route_phase phase, int64_t *work)
{
    for (uint32_t c = 0; c < route->count; c++) {
        route->corners[c].left = INFINITY;
        route->corners[c].heap_index = MF_CORNER_UNSEEN;
    }
    *work -= route->count;
    route->end = end;
    route->phase = phase;
    route->current = MF_ROUTE_END;
    route->district = route->queue_length = route->reached = route->next_unreached = 0;
    route->cursor = MF_ROUTE_END;
}

void mf_route_start(mf_old_route *route, const mf_obstacle_set *obstacles, const mf_vec2d *stranded,
                    int64_t *work)
{
    mf_query_filter filter = filter_of(route, obstacles);
    route->count =
        mf_min_u32(mf_find_corners(&filter, route->corners, route->capacity), route->capacity);
    mf_lay_out_districts(route, obstacles->extent);
    *work -= SWEEP_WORK + obstacles->count + 8 * (int64_t)route->count;
    start_search(route, stranded ? *stranded : route->goal,
                 stranded ? MF_ROUTE_FLOODING : MF_ROUTE_SEARCHING, work);
    if (!stranded && mf_is_inside_obstacle(&filter, route->goal))
        route->phase = MF_ROUTE_READY;
}

static mf_vec2d outward_of(const mf_corner *corner)
{
    return mf_to_double(corner->outward);
}

/* Whether a shortest way could go on along `leg`, having come to the current corner along `in`. */
static bool is_taut(const mf_old_route *route, mf_vec2d in, mf_vec2d leg, double length)
{
    if (route->current == MF_ROUTE_END)
        return true;
    const mf_corner *corner = &route->corners[route->current];
    mf_vec2d outward = outward_of(corner);
    if (fabs(mf_dot(leg, outward)) > GRAZING * length)
        return false;
    double outer_side = mf_cross(in, outward) > 0 ? 1 : -1;
    return corner->next == MF_ROUTE_END || mf_is_zero(outward) ||
           (mf_dot(in, leg) >= 0 && outer_side * mf_cross(in, leg) <= 0.05 * length);
}

static void relax_edge(mf_old_route *route, const mf_query_filter *filter, mf_vec2d in,
                       uint32_t corner, int64_t *work)
{
    mf_corner *other = &route->corners[corner];
    mf_vec2d here = mf_route_point(route, route->current);
    mf_vec2d there = mf_to_double(other->position);
    mf_vec2d leg = mf_delta(filter->obstacles->extent, here, there);
    double length = mf_length(leg);
    float left = (float)(mf_route_left(route, route->current) + length);
    if (left >= other->left || !is_taut(route, in, leg, length))
        return;
    *work -= SWEEP_WORK;
    if (mf_is_clear(filter, there, here) && mf_is_clear(filter, here, there)) {
        other->left = left;
        other->next = route->current;
        mf_queue_corner(route, corner);
    }
}

/* Offers the current corner's way to those near it. Returns whether it got through them. */
static bool expand_corner(mf_old_route *route, const mf_query_filter *filter, int64_t *work,
                          int64_t reserve)
{
    mf_extent extent = filter->obstacles->extent;
    mf_vec2d here = mf_route_point(route, route->current);
    mf_vec2d in = {0, 0};
    if (route->current != MF_ROUTE_END)
        in = mf_normalize_or(
            mf_delta(extent, mf_route_point(route, route->corners[route->current].next), here), in);
    uint32_t near[MF_NEAR_DISTRICTS];
    uint32_t districts = mf_districts_near(route, extent, here, near);
    while (*work > reserve) {
        if (route->cursor == MF_ROUTE_END) {
            if (route->district >= districts)
                return true;
            route->cursor = route->corners[near[route->district++]].first;
            continue;
        }
        if (route->corners[route->cursor].heap_index != MF_CORNER_FINAL)
            relax_edge(route, filter, in, route->cursor, work);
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

static entry entry_by(const mf_old_route *route, const mf_query_filter *filter, mf_vec2d from,
                      uint32_t corner)
{
    mf_vec2d leg = mf_delta(filter->obstacles->extent, from, mf_route_point(route, corner));
    return (entry){corner, mf_route_left(route, corner) + mf_length(leg)};
}

static entry enter_anywhere(const mf_old_route *route, const mf_query_filter *filter, mf_vec2d from,
                            int64_t *work)
{
    entry best = {MF_ROUTE_END, HUGE_VAL};
    *work -= route->reached;
    for (uint32_t n = 0; n < route->reached; n++) {
        uint32_t c = mf_nth_reached(route, n);
        entry other = entry_by(route, filter, from, c);
        if (other.length >= best.length)
            continue;
        *work -= SWEEP_WORK;
        if (mf_is_clear(filter, from, mf_route_point(route, c)))
            best = other;
    }
    return best;
}

/* Tries the corners in the districts around, the most promising first, a few at a time. */
static entry enter_nearby(const mf_old_route *route, const mf_query_filter *filter, mf_vec2d from,
                          int64_t *work)
{
    uint32_t near[MF_NEAR_DISTRICTS];
    uint32_t districts = mf_districts_near(route, filter->obstacles->extent, from, near);
    for (double tried = -1;;) {
        entry list[SHORTLIST + 1];
        uint32_t count = 0;
        for (uint32_t d = 0; d < districts; d++) {
            for (uint32_t c = route->corners[near[d]].first; c != MF_ROUTE_END;
                 c = route->corners[c].neighbor, --*work) {
                entry other = entry_by(route, filter, from, c);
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
            if (mf_is_clear(filter, from, mf_route_point(route, list[n].corner)))
                return list[n];
        }
        if (count < SHORTLIST)
            return (entry){MF_ROUTE_END, HUGE_VAL};
        tried = list[count - 1].length;
    }
}

/* Tries a long leg for the next corner that the short ones did not reach. What lies beyond that one
 * may be seen from those that failed before, so a success calls for another round. */
static void connect_unreached(mf_old_route *route, const mf_query_filter *filter, int64_t *work)
{
    uint32_t next_unreached = route->next_unreached++;
    mf_corner *corner = &route->corners[next_unreached];
    mf_vec2d from = mf_to_double(corner->position);
    *work -= corner->heap_index == MF_CORNER_FINAL ? 1 : SWEEP_WORK;
    if (corner->heap_index == MF_CORNER_FINAL)
        return;
    if (!mf_is_free(filter, from)) {
        corner->heap_index = MF_CORNER_FINAL;
        return;
    }
    entry join = mf_is_clear(filter, from, route->end) ? entry_by(route, filter, from, MF_ROUTE_END)
                                                       : enter_anywhere(route, filter, from, work);
    if (join.length == HUGE_VAL)
        return;
    corner->left = (float)join.length;
    corner->next = join.corner;
    mf_queue_corner(route, next_unreached);
    route->needs_another_pass = true;
}

static double distance_to_goal(const mf_old_route *route, const mf_obstacle_set *obstacles,
                               mf_vec2d point)
{
    return mf_length(mf_delta(obstacles->extent, point, route->goal));
}

/* Weighs the points beside one edge that are nearest to the goal. */
static void consider_edge(mf_old_route *route, const mf_query_filter *filter, mf_edge edge,
                          int64_t *work)
{
    const mf_obstacle_set *obstacles = filter->obstacles;
    mf_vec2d middle = mf_scale(mf_add(edge.a, edge.b), 0.5);
    mf_vec2d goal = mf_add(middle, mf_delta(obstacles->extent, middle, route->goal));
    mf_vec2d foot = mf_closest_on_segment(goal, edge.a, edge.b);
    mf_vec2d to_body =
        mf_normalize_or(mf_delta(obstacles->extent, foot, route->end), (mf_vec2d){1, 0});
    mf_vec2d side = mf_normalize_or(mf_perp(mf_sub(edge.b, edge.a)),
                                    mf_normalize_or(mf_sub(goal, foot), to_body));
    for (int sign = -1; sign <= 1; sign += 2) {
        uint32_t corner = 0;
        mf_vec2d point = mf_mul_add(foot, side, sign * (edge.radius + mf_route_clearance(filter)));
        *work -= SWEEP_WORK;
        if (distance_to_goal(route, obstacles, point) <
                distance_to_goal(route, obstacles, route->best) &&
            mf_is_free(filter, point) && mf_route_join(route, obstacles, point, &corner, work))
            route->best = point;
    }
}

/* The nearest point may be in a nook between edges, so the best one slides on toward the goal. */
static mf_vec2d slide_toward_goal(const mf_old_route *route, const mf_query_filter *filter,
                                  int64_t *work)
{
    mf_step_problem problem = {.filter = *filter,
                               .from = route->best,
                               .longest = HUGE_VAL,
                               .depenetration = filter->radius};
    problem.filter.radius *= 1.01;
    for (int i = 0; i < DESCENT_STEPS; i++) {
        mf_half_planes fences;
        fences.count = 0;
        problem.wanted = mf_delta(filter->obstacles->extent, problem.from, route->goal);
        problem.from = mf_add(problem.from, mf_solve_step(&problem, &fences));
        *work -= 4 * (int64_t)SWEEP_WORK;
    }
    return problem.from;
}

static void choose_end(mf_old_route *route, const mf_query_filter *filter, int64_t *work)
{
    const mf_obstacle_set *obstacles = filter->obstacles;
    --*work;
    if (route->obstacle >= obstacles->count) {
        start_search(route, slide_toward_goal(route, filter, work), MF_ROUTE_SEARCHING, work);
    } else if (mf_filter_accepts(filter, route->obstacle) &&
               route->cursor < mf_edge_count(&obstacles->items[route->obstacle])) {
        consider_edge(route, filter, mf_edge_of(obstacles, route->obstacle, route->cursor++), work);
    } else {
        route->obstacle++;
        route->cursor = 0;
    }
}

static void advance_search(mf_old_route *route, const mf_query_filter *filter, int64_t *work)
{
    if (route->queue_length > 0) {
        route->current = mf_take_nearest_corner(route);
        route->district = 0;
    } else if (mf_has_districts(route) && route->next_unreached < route->count) {
        connect_unreached(route, filter, work);
    } else if (route->needs_another_pass) {
        route->next_unreached = 0;
        route->needs_another_pass = false;
    } else {
        route->phase = route->phase == MF_ROUTE_FLOODING ? MF_ROUTE_CHOOSING : MF_ROUTE_READY;
        route->obstacle = route->cursor = 0;
        route->best = route->end;
    }
}

void mf_route_work(mf_old_route *route, const mf_obstacle_set *obstacles, int64_t *work,
                   int64_t reserve)
{
    mf_query_filter filter = filter_of(route, obstacles);
    while (route->phase != MF_ROUTE_READY && *work > reserve) {
        if (route->phase == MF_ROUTE_CHOOSING)
            choose_end(route, &filter, work);
        else if (expand_corner(route, &filter, work, reserve))
            advance_search(route, &filter, work);
    }
}

bool mf_route_join(const mf_old_route *route, const mf_obstacle_set *obstacles, mf_vec2d from,
                   uint32_t *corner, int64_t *work)
{
    mf_query_filter filter = filter_of(route, obstacles);
    *work -= SWEEP_WORK;
    *corner = MF_ROUTE_END;
    if (mf_is_clear(&filter, from, route->end))
        return true;
    entry join = {MF_ROUTE_END, HUGE_VAL};
    if (mf_has_districts(route))
        join = enter_nearby(route, &filter, from, work);
    if (join.length == HUGE_VAL)
        join = enter_anywhere(route, &filter, from, work);
    *corner = join.corner;
    return join.length < HUGE_VAL;
}
