/* Finds the place nearest to a point where a body fits. Such a place touches a wall, so the walls
 * are tried in widening rings round the point. The body is put beside each, and slid toward the
 * point. */
#include "geometry/half_planes.h"
#include "navigation/router.h"

#define SLIDES 8

typedef struct place_search {
    mf_traveler *traveler;
    uint32_t component;
    mf_vec2d wanted, best;
    double distance;     /* of `best`, or infinite */
    double inner, outer; /* the ring */
    double slack;        /* a place can be this much nearer than its wall in the mesh */
} place_search;

static mf_extent extent_of(const place_search *s)
{
    return s->traveler->body.obstacles->extent;
}

/* A place is a pair of floats, so it is tested as one. */
static bool fits(const place_search *s, mf_vec2d *place)
{
    *place = mf_to_double(mf_wrap_or_clamp(extent_of(s), *place));
    return mf_is_free(&s->traveler->body, *place) &&
           (s->component == MF_ANY_COMPONENT ||
            mf_component_at(s->traveler, *place) == s->component);
}

static bool push_free(const place_search *s, mf_vec2d *place)
{
    return mf_push_out(&s->traveler->body, place) && fits(s, place);
}

static void slide_nearer(place_search *s, mf_vec2d place)
{
    mf_vec2d delta = mf_delta(extent_of(s), place, s->wanted);
    double longest = HUGE_VAL;
    for (int i = 0; i < SLIDES; i++) {
        mf_half_planes planes;
        planes.count = 0;
        mf_vec2d step =
            mf_solve_step(&(mf_step_problem){s->traveler->body, place, delta, longest, 0}, &planes);
        mf_vec2d next = mf_add(place, step);
        if (mf_length(step) < 0.01 * s->traveler->body.radius)
            break;
        if (!fits(s, &next) ||
            mf_length(mf_delta(extent_of(s), next, s->wanted)) >= mf_length(delta)) {
            longest = mf_length(step) / 2;
            continue;
        }
        place = next;
        delta = mf_delta(extent_of(s), place, s->wanted);
    }
    if (mf_length(delta) < s->distance) {
        s->distance = mf_length(delta);
        s->best = place;
    }
}

static void try_wall(place_search *s, uint32_t edge)
{
    const mf_traveler *t = s->traveler;
    double unit = 1 / t->mesh->layout.scale;
    mf_vec2d a = mf_scale(mf_vec2d_at(mf_start_of(t->mesh, edge)), unit);
    mf_vec2d b = mf_scale(mf_vec2d_at(mf_end_of(t->mesh, edge)), unit);
    mf_vec2d middle = mf_scale(mf_add(a, b), 0.5);
    mf_vec2d wanted = mf_add(middle, mf_delta(extent_of(s), middle, s->wanted));
    mf_vec2d foot = mf_closest_on_segment(wanted, a, b);
    double least = mf_dmax(mf_length(mf_sub(foot, wanted)) - s->slack, 0);
    if (least < s->inner || least >= mf_dmin(s->outer, s->distance) ||
        (s->component != MF_ANY_COMPONENT &&
         mf_component_of(t->mesh, edge / 4, t->width) != s->component))
        return;

    /* Beside its nearest point is best. Failing that, there may be room further along. */
    s->traveler->work += MF_PLACE_WORK;
    double offset = t->body.radius + 2 * mf_margin(extent_of(s));
    mf_vec2d inward = mf_normalize_or(mf_perp(mf_sub(b, a)), (mf_vec2d){0, 0});
    mf_vec2d apex = mf_scale(mf_vec2d_at(mf_start_of(t->mesh, mf_previous_edge(edge))), unit);
    const mf_vec2d starts[] = {mf_mul_add(foot, inward, offset), mf_mul_add(middle, inward, offset),
                               mf_scale(mf_add(mf_add(a, b), apex), 1.0 / 3)};
    for (size_t i = 0; i < MF_COUNT_OF(starts); i++) {
        mf_vec2d place = starts[i];
        if (push_free(s, &place)) {
            slide_nearer(s, place);
            return;
        }
    }
}

static void try_ring(place_search *s)
{
    const mf_mesh *mesh = s->traveler->mesh;
    const mf_mesh_layout *layout = &mesh->layout;
    uint32_t columns = mf_max_u32(layout->chunks[0], 1);
    for (uint32_t c = 0; c < columns * layout->chunks[1]; c++) {
        const uint32_t place[] = {c % columns, c / columns};
        mf_vec2 corners[2];
        for (uint32_t i = 0; i < 2; i++)
            corners[i] =
                mf_to_float((mf_vec2d){mf_chunk_border(layout, 0, place[0] + i) / layout->scale,
                                       mf_chunk_border(layout, 1, place[1] + i) / layout->scale});
        double reach = mf_dmin(s->outer, s->distance) + s->slack;
        if ((double)mf_box_distance_squared(extent_of(s), (mf_box){corners[0], corners[1]},
                                            mf_to_float(s->wanted)) > reach * reach)
            continue;
        const mf_chunk *chunk = &mesh->chunks[c];
        s->traveler->work += 2 * (int64_t)chunk->count;
        for (uint32_t e = 4 * chunk->first; e < 4 * (chunk->first + chunk->count); e++)
            if (e % 4 < 3 && mf_width_of(mesh, e) == 0)
                try_wall(s, e);
    }
}

bool mf_nearest_place(mf_traveler *t, uint32_t component, mf_vec2d wanted, mf_vec2d *place)
{
    double depth = t->mesh->has_circles ? t->mesh->layout.widest / t->mesh->layout.scale / 2 : 0;
    place_search s = {
        t, component, wanted, wanted, HUGE_VAL, 0, 2 * t->body.radius, t->body.radius + depth};
    t->work += MF_PLACE_WORK / 4;
    if (fits(&s, &s.best))
        s.distance = 0;
    s.wanted = s.best;

    /* Usually the point is just too near to something, which may be a post that has no wall. */
    mf_vec2d pushed = s.wanted;
    if (s.distance > 0 && push_free(&s, &pushed))
        slide_nearer(&s, pushed);
    double farthest = (double)extent_of(&s).width + (double)extent_of(&s).height;
    s.outer = mf_dmax(s.outer, farthest / 4096);
    while (s.inner < mf_dmin(s.distance, farthest)) {
        try_ring(&s);
        s.inner = s.outer;
        s.outer *= 2;
    }
    if (s.distance < HUGE_VAL)
        *place = s.best;
    return s.distance < HUGE_VAL;
}
