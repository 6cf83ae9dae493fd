#include "navigation/escape.h"

/* The search for a safer place floods at most this many triangles, and tries the routes to the best
 * few places in them. */
#define MAX_FLOODED 256U
#define TRIED_PLACES 3U

/* A place is worth its distance from the danger, less this share of the way there. */
#define WALKING_COST 0.2

#define FORBIDDING_TOLL 1e9F

/* A route round a danger has a corner every 30 degrees, and at most so many. */
#define BYPASS_COSINE 0.8660254037844386
#define BYPASS_SINE 0.5
#define BYPASS_CORNERS 8U
#define LEAST_LEG_RADII 4.0

double mf_closest_approach(mf_extent extent, mf_vec2d from, mf_vec2d to, mf_vec2d danger)
{
    mf_vec2d half = mf_scale(mf_sub(to, from), 0.5);
    mf_vec2d aside = mf_delta(extent, mf_add(from, half), danger);
    return mf_length(mf_sub(aside, mf_closest_on_segment(aside, mf_scale(half, -1), half)));
}

static double danger_distance(const mf_escape_search *s, mf_vec2d place)
{
    return mf_length(mf_delta(s->extent, place, s->danger));
}

/* Whether all of a gap is too near to the danger. Its ends are in mesh units. */
static bool is_cut_off(const mf_escape_search *s, mf_vec2d left, mf_vec2d right)
{
    double per_unit = 1 / s->traveler->mesh->layout.scale;
    return danger_distance(s, mf_scale(left, per_unit)) < s->keep_out &&
           danger_distance(s, mf_scale(right, per_unit)) < s->keep_out;
}

/* A path that is pulled taut may touch either end of a gap, so one that is partly too near counts
 * too. */
static float toll_of_danger(const void *context, mf_vec2 left, mf_vec2 right)
{
    const mf_escape_search *s = context;
    double per_unit = 1 / s->traveler->mesh->layout.scale;
    double closest = mf_closest_approach(s->extent, mf_scale(mf_to_double(left), per_unit),
                                         mf_scale(mf_to_double(right), per_unit), s->danger);
    if (closest >= s->keep_out)
        return 0;
    return is_cut_off(s, mf_to_double(left), mf_to_double(right))
               ? FORBIDDING_TOLL
               : (float)(4 * (s->keep_out - closest) / per_unit);
}

/* Also writes the point that lies a share of the way along it. */
static mf_escape_route measure_route(mf_escape_search *s, mf_vec2d end, bool pays_toll,
                                     double share)
{
    mf_traveler *t = s->traveler;
    mf_path path = {0};
    t->router->search.toll = pays_toll ? toll_of_danger : NULL;
    t->router->search.toll_context = s;
    s->failed |= !mf_find_path(t, s->from, end, mf_clearance_of(t), &path);
    t->router->search.toll = NULL;
    mf_escape_route route = {0, s->failed ? 0 : HUGE_VAL, end, !pays_toll};
    for (uint32_t i = 1; !s->failed && i < path.count; i++) {
        route.length += mf_length(mf_sub(path.points[i], path.points[i - 1]));
        route.closest = mf_dmin(route.closest, mf_closest_approach(s->extent, path.points[i - 1],
                                                                   path.points[i], s->danger));
    }
    double left = share * route.length;
    for (uint32_t i = 1; !s->failed && share < 1 && i < path.count && left > 0; i++) {
        mf_vec2d leg = mf_sub(path.points[i], path.points[i - 1]);
        route.next = mf_to_double(
            mf_wrap_or_clamp(s->extent, mf_add(path.points[i - 1], mf_clamp_length(leg, left))));
        left -= mf_length(leg);
    }
    return route;
}

bool mf_route_avoiding(mf_escape_search *s, mf_vec2d place, double radius, mf_escape_route *route)
{
    mf_vec2d end;
    if (!mf_nearest_place(s->traveler, mf_component_at(s->traveler, s->from), place, &end) ||
        mf_length(mf_delta(s->extent, end, place)) > radius)
        return false;
    *route = measure_route(s, end, false, 1);
    if (route->closest >= s->keep_out || danger_distance(s, end) < s->keep_out)
        return true;

    /* The planner finds only shortest routes, so the agent is sent to a point of the longer one to
     * which the shortest is safe. */
    for (uint32_t parts = 2; parts <= 8 && !s->failed; parts *= 2) {
        mf_escape_route round = measure_route(s, end, true, 1.0 / parts);
        if (round.closest < s->keep_out)
            break;
        if (measure_route(s, round.next, false, 1).closest >= s->keep_out) {
            *route = round;
            break;
        }
    }
    return true;
}

/* Measures the shortest route between two free places. */
static mf_escape_route measure_leg(mf_escape_search *s, mf_vec2d from, mf_vec2d to)
{
    if (s->traveler && !mf_is_clear(&s->traveler->body, from, to)) {
        mf_escape_search onward = *s;
        onward.from = from;
        mf_escape_route route = measure_route(&onward, to, false, 1);
        s->failed = onward.failed;
        return route;
    }
    mf_vec2d leg = mf_delta(s->extent, from, to);
    return (mf_escape_route){mf_length(leg),
                             mf_closest_approach(s->extent, from, mf_add(from, leg), s->danger), to,
                             true};
}

/* Finds the place nearest to a point that the body can reach. */
static bool find_corner(const mf_escape_search *s, mf_vec2d point, mf_vec2d *corner)
{
    double room = 2 * s->body_radius;
    if (!s->extent.wraps)
        point = (mf_vec2d){mf_dclamp(point.x, room, (double)s->extent.width - room),
                           mf_dclamp(point.y, room, (double)s->extent.height - room)};
    *corner = mf_to_double(mf_wrap_or_clamp(s->extent, point));
    if (!s->traveler)
        return true;
    s->traveler->work += MF_PLACE_WORK;
    return mf_nearest_place(s->traveler, mf_component_at(s->traveler, s->from), *corner, corner);
}

/* `turn` is the rotation from one corner to the next. The length is HUGE_VAL if there is no way. */
static mf_escape_route follow_circle(mf_escape_search *s, mf_vec2d end, mf_bypass bypass,
                                     mf_vec2d turn)
{
    mf_vec2d spoke = mf_normalize_or(mf_delta(s->extent, s->danger, s->from), (mf_vec2d){1, 0});
    mf_escape_route route = {0, HUGE_VAL, s->from, false};
    mf_vec2d last = s->from;
    for (uint32_t n = 0; n < BYPASS_CORNERS && !s->failed; n++) {
        mf_vec2d corner;
        spoke = mf_rotate(spoke, turn);
        if (!find_corner(s, mf_mul_add(s->danger, spoke, bypass.radius), &corner) ||
            danger_distance(s, corner) < mf_dmax(bypass.least, s->keep_out) ||
            mf_length(mf_delta(s->extent, last, corner)) < LEAST_LEG_RADII * s->body_radius)
            continue;
        mf_escape_route leg = measure_leg(s, last, corner);
        if (leg.closest < s->keep_out)
            break;
        route.next = route.length > 0 ? route.next : corner;
        route.length += leg.length;
        route.closest = mf_dmin(route.closest, leg.closest);
        last = corner;
        leg = measure_leg(s, corner, end);
        if (leg.closest >= s->keep_out)
            return (mf_escape_route){route.length + leg.length, mf_dmin(route.closest, leg.closest),
                                     route.next, false};
    }
    return (mf_escape_route){.length = HUGE_VAL};
}

void mf_route_round(mf_escape_search *s, mf_vec2d end, mf_bypass bypass, mf_escape_route *route)
{
    if (danger_distance(s, end) < s->keep_out)
        return;
    mf_escape_route right = follow_circle(s, end, bypass, (mf_vec2d){BYPASS_COSINE, BYPASS_SINE});
    mf_escape_route left = follow_circle(s, end, bypass, (mf_vec2d){BYPASS_COSINE, -BYPASS_SINE});
    if (mf_dmin(left.length, right.length) < HUGE_VAL)
        *route = left.length < right.length ? left : right;
}

typedef struct flooded {
    uint32_t triangle;
    mf_vec2d entry; /* where the flood came in, in world units */
    double way;     /* about how far that is from the start */
} flooded;

typedef struct haven {
    mf_vec2d place;
    double worth;
} haven;

typedef struct flood {
    const mf_escape_search *search;
    double least, wanted;
    haven best[TRIED_PLACES];
} flood;

/* Offers the best of a few points in a triangle: on the way to each corner, and to its middle. */
static void offer_places(flood *f, const flooded *item, const mf_vec2d corners[3])
{
    mf_vec2d middle = mf_scale(mf_add(corners[0], mf_add(corners[1], corners[2])), 1.0 / 3);
    double stride = f->wanted - mf_dmin(danger_distance(f->search, item->entry), 0.75 * f->wanted);
    haven found = {.worth = -HUGE_VAL};
    for (size_t k = 0; k < 4; k++) {
        mf_vec2d aim = k < 3 ? mf_mul_add(corners[k], mf_sub(middle, corners[k]), 0.2) : middle;
        mf_vec2d leg = mf_clamp_length(mf_delta(f->search->extent, item->entry, aim), 1.5 * stride);
        mf_vec2d place = mf_add(item->entry, leg);
        double distance = danger_distance(f->search, place);
        double worth = mf_dmin(distance, f->wanted) - WALKING_COST * (item->way + mf_length(leg));
        if (distance >= f->least && worth > found.worth)
            found = (haven){place, worth};
    }
    for (haven *h = f->best; h < f->best + TRIED_PLACES; h++) {
        haven worse = found.worth > h->worth ? *h : found;
        *h = found.worth > h->worth ? found : *h;
        found = worse;
    }
}

/* A breadth-first search through the gaps that are not cut off. */
static void flood_mesh(flood *f)
{
    const mf_escape_search *s = f->search;
    mf_mesh *mesh = s->traveler->mesh;
    uint32_t mark = mf_new_mark(mesh);
    flooded queue[MAX_FLOODED];
    queue[0] = (flooded){mf_locate(mesh, s->from).triangle, s->from, 0};
    mesh->triangles.at[queue[0].triangle].mark = mark;
    uint32_t count = 1;
    for (const flooded *item = queue; item < queue + count; item++) {
        const mf_triangle *t = &mesh->triangles.at[item->triangle];
        mf_vec2d corners[3];
        for (size_t k = 0; k < 3; k++)
            corners[k] = mf_scale(mf_vec2d_at(t->points[k]), 1 / mesh->layout.scale);
        offer_places(f, item, corners);
        for (size_t k = 0; k < 3 && count < MAX_FLOODED; k++) {
            if (t->widths[k] < s->traveler->width ||
                mf_triangle_of(mesh, t->twins[k])->mark == mark ||
                is_cut_off(s, mf_vec2d_at(t->points[k]), mf_vec2d_at(t->points[(k + 1) % 3])))
                continue;
            mf_vec2d here = mf_add(corners[k], mf_delta(s->extent, corners[k], item->entry));
            mf_vec2d entry = mf_closest_on_segment(here, corners[k], corners[(k + 1) % 3]);
            mf_triangle_of(mesh, t->twins[k])->mark = mark;
            queue[count++] =
                (flooded){t->twins[k] / 4, entry, item->way + mf_length(mf_sub(entry, here))};
        }
    }
    s->traveler->work += (int64_t)MF_PORTAL_WORK * count;
}

bool mf_route_away(mf_escape_search *s, double least, double wanted, mf_escape_route *route)
{
    flood f = {s, least, wanted,
               .best = {{.worth = -HUGE_VAL}, {.worth = -HUGE_VAL}, {.worth = -HUGE_VAL}}};
    flood_mesh(&f);
    for (const haven *h = f.best; h < f.best + TRIED_PLACES && h->worth > -HUGE_VAL; h++) {
        mf_vec2d place = mf_to_double(mf_wrap_or_clamp(s->extent, h->place));
        if (mf_route_avoiding(s, place, 4 * s->traveler->body.radius, route) &&
            route->closest >= s->keep_out)
            return true;
    }
    return false;
}
