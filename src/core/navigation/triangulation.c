/* Points are inserted one by one, with Lawson's flips. Segments are then inserted by Sloan's
 * method, which flips the edges that cross them. Two segments that cross are both bent through the
 * whole point nearest to the crossing. That splits at least one into shorter pieces, so it ends. */
#include "navigation/triangulation.h"

#include "base/compiler.h"
#include "base/random.h"

#define NONE UINT32_MAX
#define PUSH(t, array, ...) ((t)->failed |= !MF_PUSH((t)->allocator, (t)->array, __VA_ARGS__))

/* clang-format off */
static uint32_t next(uint32_t e) { return e % 3 == 2 ? e - 2 : e + 1; }
static uint32_t previous(uint32_t e) { return e % 3 == 0 ? e + 2 : e - 1; }
static uint32_t twin(const mf_triangulation *t, uint32_t e) { return t->edges.at[e].twin; }
static uint32_t origin(const mf_triangulation *t, uint32_t e) { return t->edges.at[e].origin; }
static mf_point point(const mf_triangulation *t, uint32_t v) { return t->vertices.at[v].at; }
static mf_point start(const mf_triangulation *t, uint32_t e) { return point(t, origin(t, e)); }
static mf_half_edge free_edge(uint32_t from, uint32_t other) { return (mf_half_edge){from, other, INFINITY, false}; }
/* clang-format on */

/* Stores a half-edge in a slot, and points its twin and its origin there. */
static void put(mf_triangulation *t, uint32_t slot, mf_half_edge edge)
{
    t->edges.at[slot] = edge;
    t->vertices.at[edge.origin].edge = slot;
    if (edge.twin != NONE)
        t->edges.at[edge.twin].twin = slot;
}

/* Replaces an edge by the other diagonal of its two triangles. The diagonal keeps its slots. */
static void flip(mf_triangulation *t, uint32_t e)
{
    uint32_t f = twin(t, e);
    const uint32_t slots[] = {next(e), previous(e), next(f), previous(f)};
    mf_half_edge sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = t->edges.at[slots[(i + 1) % 4]];
    t->edges.at[e] = free_edge(sides[2].origin, f);
    t->edges.at[f] = free_edge(sides[0].origin, e);
    for (int i = 0; i < 4; i++) {
        put(t, slots[i], sides[i]);
        PUSH(t, suspects, slots[i]);
    }
}

/* Whether `d` is inside the circle through a triangle, by more than rounding could explain. */
static bool is_in_circle(mf_point a, mf_point b, mf_point c, mf_point d)
{
    mf_vec2d p = mf_sub(mf_vec2d_at(a), mf_vec2d_at(d));
    mf_vec2d q = mf_sub(mf_vec2d_at(b), mf_vec2d_at(d));
    mf_vec2d r = mf_sub(mf_vec2d_at(c), mf_vec2d_at(d));
    const double terms[] = {mf_dot(p, p) * mf_cross(q, r), mf_dot(q, q) * mf_cross(r, p),
                            mf_dot(r, r) * mf_cross(p, q)};
    return terms[0] + terms[1] + terms[2] >
           1e-12 * (fabs(terms[0]) + fabs(terms[1]) + fabs(terms[2]));
}

static void restore_delaunay(mf_triangulation *t)
{
    while (t->suspects.count > 0) {
        uint32_t e = t->suspects.at[--t->suspects.count];
        if (!t->edges.at[e].is_constrained && twin(t, e) != NONE &&
            is_in_circle(start(t, e), start(t, next(e)), start(t, previous(e)),
                         start(t, previous(twin(t, e)))))
            flip(t, e);
    }
}

/* Returns the half-edge from one vertex to its neighbor. */
static uint32_t edge_between(const mf_triangulation *t, uint32_t a, uint32_t b)
{
    bool is_reversed = a < MF_OUTER_VERTICES; /* there is no full turn round those */
    uint32_t e = t->vertices.at[is_reversed ? b : a].edge;
    while (origin(t, next(e)) != (is_reversed ? a : b))
        e = twin(t, previous(e));
    return is_reversed ? twin(t, e) : e;
}

static void constrain(mf_triangulation *t, uint32_t e, float width)
{
    mf_half_edge *pair[] = {&t->edges.at[e], &t->edges.at[twin(t, e)]};
    pair[0]->width = pair[1]->width = mf_min(pair[0]->width, width);
    pair[0]->is_constrained = pair[1]->is_constrained = true;
}

/* Returns an edge of the triangle that holds a point. The walk tries the sides in a scrambled
 * order, because a fixed one can go round in circles among constrained edges. */
static uint32_t locate(const mf_triangulation *t, mf_point p)
{
    uint32_t e = t->last;
    for (uint64_t step = 0, inside = 0; inside < 3; step++) {
        if (mf_orientation(start(t, e), start(t, next(e)), p) >= 0) {
            inside++;
            e = next(e);
        } else {
            e = twin(t, e);
            e = mf_mix(step, 0) & 1 ? next(e) : previous(e);
            inside = 0;
        }
    }
    return e;
}

/* Splits the triangle of an edge in three. That edge keeps its slot. */
static void split_triangle(mf_triangulation *t, uint32_t e, uint32_t vertex)
{
    const uint32_t bases[] = {e, t->edges.count, t->edges.count + 3};
    const mf_half_edge sides[] = {t->edges.at[e], t->edges.at[next(e)], t->edges.at[previous(e)]};
    t->edges.count += 6;
    for (int i = 0; i < 3; i++) {
        put(t, bases[i], sides[i]);
        put(t, next(bases[i]), free_edge(sides[(i + 1) % 3].origin, previous(bases[(i + 1) % 3])));
        put(t, previous(bases[i]), free_edge(vertex, next(bases[(i + 2) % 3])));
        PUSH(t, suspects, bases[i]);
    }
}

/* Returns the vertex at a point, which is added if there is none. */
static uint32_t insert_point(mf_triangulation *t, mf_point p)
{
    uint32_t e = t->last = locate(t, p);
    uint32_t under = NONE;
    for (int i = 0; i < 3; i++, e = next(e)) {
        if (mf_same_point(start(t, e), p))
            return origin(t, e);
        under = mf_orientation(start(t, e), start(t, next(e)), p) == 0 ? e : under;
    }
    uint32_t vertex = t->vertices.count;
    t->failed |= !MF_RESERVE(t->allocator, t->edges, t->edges.count + 6ULL);
    if (t->failed || PUSH(t, vertices, (mf_vertex){p, 0}))
        return 0;
    split_triangle(t, under == NONE ? e : under, vertex);

    /* A point on an edge leaves a flat triangle there, which a flip removes. */
    if (under != NONE) {
        mf_half_edge old = t->edges.at[under];
        const uint32_t ends[] = {old.origin, origin(t, next(under))};
        flip(t, under);
        for (int i = 0; old.is_constrained && i < 2; i++)
            constrain(t, edge_between(t, vertex, ends[i]), old.width);
    }
    restore_delaunay(t);
    t->last = t->vertices.at[vertex].edge;
    return vertex;
}

/* Bends a segment and a constrained edge in its way through one point inside the box. */
static void split_at_crossing(mf_triangulation *t, mf_vertex_pair segment, uint32_t e, mf_point low,
                              mf_point high)
{
    mf_vertex_pair other = {origin(t, e), origin(t, next(e)), t->edges.at[e].width};
    mf_point a = point(t, segment.a);
    mf_point b = point(t, segment.b);
    double before = mf_orientation(point(t, other.a), point(t, other.b), a);
    double after = mf_orientation(point(t, other.a), point(t, other.b), b);
    mf_vec2d at = mf_mul_add(mf_vec2d_at(a), mf_sub(mf_vec2d_at(b), mf_vec2d_at(a)),
                             before / (before - after));
    t->edges.at[e] = free_edge(other.a, twin(t, e));
    t->edges.at[twin(t, e)] = free_edge(other.b, e);
    t->last = e;
    uint32_t middle =
        insert_point(t, (mf_point){(int32_t)mf_dclamp(floor(at.x + 0.5), low.x + 1, high.x - 1),
                                   (int32_t)mf_dclamp(floor(at.y + 0.5), low.y + 1, high.y - 1)});
    PUSH(t, pending, (mf_vertex_pair){middle, segment.b, segment.width});
    PUSH(t, pending, (mf_vertex_pair){segment.a, middle, segment.width});
    PUSH(t, pending, (mf_vertex_pair){middle, other.b, other.width});
    PUSH(t, pending, (mf_vertex_pair){other.a, middle, other.width});
}

static bool separates(mf_point a, mf_point b, mf_point c, mf_point d)
{
    double one = mf_orientation(a, b, c);
    double other = mf_orientation(a, b, d);
    return (one < 0 && other > 0) || (one > 0 && other < 0);
}

/* Flips the edges in `crossings` until none crosses the line from `a` to `b`. Of those edges, there
 * is always one whose two triangles form a convex shape. */
static void flip_crossings(mf_triangulation *t, mf_point a, mf_point b)
{
    while (t->crossings.count > 0) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < t->crossings.count; i++) {
            mf_vertex_pair pair = t->crossings.at[i];
            uint32_t e = edge_between(t, pair.a, pair.b);
            mf_vertex_pair other = {origin(t, previous(e)), origin(t, previous(twin(t, e))), 0};
            if (separates(point(t, other.a), point(t, other.b), point(t, pair.a),
                          point(t, pair.b))) {
                flip(t, e);
                PUSH(t, suspects, e);
                pair = other;
            }
            if (separates(a, b, point(t, pair.a), point(t, pair.b)))
                t->crossings.at[kept++] = pair;
        }
        t->crossings.count = kept;
    }
}

/* Inserts a segment up to the first vertex on it, and leaves the rest pending. */
static void insert_segment(mf_triangulation *t, mf_vertex_pair segment, mf_point low, mf_point high)
{
    mf_point a = point(t, segment.a);
    mf_point b = point(t, segment.b);
    uint32_t e = t->vertices.at[segment.a].edge;
    while (mf_orientation(a, b, start(t, next(e))) > 0 ||
           mf_orientation(a, b, start(t, previous(e))) <= 0)
        e = twin(t, previous(e));

    /* From here on, `e` is the edge that the segment crosses next, from its left to its right. */
    e = next(e);
    uint32_t reached = origin(t, e);
    for (t->crossings.count = 0; mf_orientation(a, b, point(t, reached)) != 0;) {
        if (t->edges.at[e].is_constrained) {
            split_at_crossing(t, segment, e, low, high);
            return;
        }
        if (PUSH(t, crossings, (mf_vertex_pair){origin(t, e), origin(t, next(e)), 0}))
            return;
        e = twin(t, e);
        reached = origin(t, previous(e));
        e = mf_orientation(a, b, point(t, reached)) < 0 ? previous(e) : next(e);
    }
    flip_crossings(t, a, b);
    constrain(t, edge_between(t, segment.a, reached), segment.width);
    restore_delaunay(t);
    PUSH(t, pending, (mf_vertex_pair){reached, segment.b, segment.width});
}

static void start_with_outer_box(mf_triangulation *t, mf_point low, mf_point high)
{
    static const uint32_t edges[][2] = {{0, NONE}, {1, NONE}, {2, 5}, {2, NONE}, {3, NONE}, {0, 2}};
    const mf_point corners[] = {{low.x - 8, low.y - 8},
                                {high.x + 8, low.y - 8},
                                {high.x + 8, high.y + 8},
                                {low.x - 8, high.y + 8}};
    for (uint32_t v = 0; v < MF_OUTER_VERTICES; v++)
        PUSH(t, vertices, (mf_vertex){corners[v], 0});
    for (uint32_t e = 0; e < 6; e++)
        PUSH(t, edges, free_edge(edges[e][0], edges[e][1]));
}

bool mf_triangulate(mf_triangulation *t, const mf_allocator *allocator, mf_point low, mf_point high,
                    const mf_segment *segments, uint32_t count)
{
    t->allocator = allocator;
    t->vertices.count = t->edges.count = t->suspects.count = t->pending.count = t->last = 0;
    t->failed = false;
    start_with_outer_box(t, low, high);
    for (uint32_t s = 0; s < count && !t->failed; s++) {
        uint32_t a = insert_point(t, segments[s].a);
        uint32_t b = t->failed ? 0 : insert_point(t, segments[s].b);
        PUSH(t, pending, (mf_vertex_pair){a, b, segments[s].width});
    }
    while (t->pending.count > 0 && !t->failed) {
        mf_vertex_pair segment = t->pending.at[--t->pending.count];
        if (segment.a != segment.b)
            insert_segment(t, segment, low, high);
    }
    return !t->failed;
}

void mf_triangulation_free(mf_triangulation *t, const mf_allocator *allocator)
{
    void *const blocks[] = {t->vertices.at, t->edges.at, t->suspects.at, t->pending.at,
                            t->crossings.at};
    for (size_t i = 0; i < MF_COUNT_OF(blocks); i++)
        mf_release(allocator, blocks[i]);
}
