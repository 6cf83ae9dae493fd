#include "navigation/escape.h"

/* The search for a safer place floods at most this many triangles, and tries the routes to the best
 * few places in them. */
#define MAX_FLOODED 256U
#define TRIED_PLACES 3U

/* A place is worth its distance from the danger, less this share of the way there. */
#define WALKING_COST 0.2

#define FORBIDDING_TOLL 1e9F

static mf_extent extent_of(const mf_escape_search *s)
{
    return s->traveler->body.obstacles->extent;
}

double mf_closest_approach(mf_extent extent, mf_vec2d from, mf_vec2d to, mf_vec2d danger)
{
    mf_vec2d half = mf_scale(mf_sub(to, from), 0.5);
    mf_vec2d aside = mf_delta(extent, mf_add(from, half), danger);
    return mf_length(mf_sub(aside, mf_closest_on_segment(aside, mf_scale(half, -1), half)));
}

static double danger_distance(const mf_escape_search *s, mf_vec2d place)
{
    return mf_length(mf_delta(extent_of(s), place, s->danger));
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
    double closest = mf_closest_approach(extent_of(s), mf_scale(mf_to_double(left), per_unit),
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
        route.closest = mf_dmin(route.closest, mf_closest_approach(extent_of(s), path.points[i - 1],
                                                                   path.points[i], s->danger));
    }
    double left = share * route.length;
    for (uint32_t i = 1; !s->failed && share < 1 && i < path.count && left > 0; i++) {
        mf_vec2d leg = mf_sub(path.points[i], path.points[i - 1]);
        route.next = mf_to_double(
            mf_wrap_or_clamp(extent_of(s), mf_add(path.points[i - 1], mf_clamp_length(leg, left))));
        left -= mf_length(leg);
    }
    return route;
}

bool mf_route_avoiding(mf_escape_search *s, mf_vec2d place, double radius, mf_escape_route *route)
{
    mf_vec2d end;
    if (!mf_nearest_place(s->traveler, mf_component_at(s->traveler, s->from), place, &end) ||
        mf_length(mf_delta(extent_of(s), end, place)) > radius)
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
        mf_vec2d leg =
            mf_clamp_length(mf_delta(extent_of(f->search), item->entry, aim), 1.5 * stride);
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
            mf_vec2d here = mf_add(corners[k], mf_delta(extent_of(s), corners[k], item->entry));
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
        mf_vec2d place = mf_to_double(mf_wrap_or_clamp(extent_of(s), h->place));
        if (mf_route_avoiding(s, place, 4 * s->traveler->body.radius, route) &&
            route->closest >= s->keep_out)
            return true;
    }
    return false;
}
