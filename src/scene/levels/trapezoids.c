/* Trapezoidal decomposition of a polygon that may cross itself. Horizontal lines through every
 * vertex and every crossing cut it into slabs. No sides cross within a slab, so there the inside
 * lies between the first side and the second, the third and the fourth, and so on. A trapezoid goes
 * on through as many slabs as its two sides stay partners. */
#include "base/memory.h"
#include "scene/levels/shapes.h"

#include <stdlib.h>

#define STEPS_PER_SIDE 8 /* in each slab */

/* A side of the polygon that is not horizontal. */
typedef struct side {
    double top[2], bottom[2];
    const struct side *partner; /* the right side of the open trapezoid that has this on its left */
    const struct side *next_partner;
    double since; /* the top of that trapezoid */
} side;

/* Where a side passes the middle of a slab. */
typedef struct passage {
    double x;
    side *side;
} passage;

typedef struct splitter {
    mf_shape_writer *writer;
    side *sides;
    passage *passages;
    size_t side_count;
    double *cuts; /* y of each horizontal line */
    uint32_t cut_count, cut_capacity;
} splitter;

static double x_at(const side *s, double y)
{
    double share = (y - s->top[1]) / (s->bottom[1] - s->top[1]);
    return s->top[0] + share * (s->bottom[0] - s->top[0]);
}

static mf_status add_cut(splitter *s, double y, mf_error *error)
{
    MF_TRY(mf_count_steps(s->writer, STEPS_PER_SIDE * s->side_count, error));
    double *cuts =
        mf_grow(&(mf_allocator){0}, s->cuts, &s->cut_capacity, s->cut_count + 1, sizeof y);
    if (!cuts)
        return MF_FAIL_MEMORY(error);
    s->cuts = cuts;
    cuts[s->cut_count++] = y;
    return MF_OK;
}

static mf_status cut_at_crossing(splitter *s, const side *a, const side *b, mf_error *error)
{
    double top = a->top[1] > b->top[1] ? a->top[1] : b->top[1];
    double bottom = a->bottom[1] < b->bottom[1] ? a->bottom[1] : b->bottom[1];
    if (top >= bottom)
        return MF_OK;
    double above = x_at(a, top) - x_at(b, top);
    double below = x_at(a, bottom) - x_at(b, bottom);
    return above * below < 0 ? add_cut(s, top + (bottom - top) * above / (above - below), error)
                             : MF_OK;
}

static int by_value(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static mf_status find_cuts(splitter *s, const float *points, size_t count, mf_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const float *a = points + 2 * i;
        const float *b = points + 2 * ((i + 1) % count);
        const float *top = a[1] < b[1] ? a : b;
        const float *bottom = a[1] < b[1] ? b : a;
        if (a[1] != b[1])
            s->sides[s->side_count++] = (side){.top = {(double)top[0], (double)top[1]},
                                               .bottom = {(double)bottom[0], (double)bottom[1]}};
    }
    for (size_t i = 0; i < count; i++)
        MF_TRY(add_cut(s, (double)points[2 * i + 1], error));
    for (size_t i = 0; i < s->side_count; i++)
        for (size_t j = 0; j < i; j++)
            MF_TRY(cut_at_crossing(s, &s->sides[i], &s->sides[j], error));
    if (s->cuts)
        qsort(s->cuts, s->cut_count, sizeof *s->cuts, by_value);
    return MF_OK;
}

static int by_x(const void *first, const void *second)
{
    const passage *a = first;
    const passage *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (a->side > b->side) - (a->side < b->side);
}

/* Sets each side's `next_partner` for the slab between two cuts. */
static void pair_sides(const splitter *s, double top, double bottom)
{
    size_t count = 0;
    for (side *e = s->sides; e < s->sides + s->side_count; e++) {
        e->next_partner = NULL;
        if (e->top[1] <= top && e->bottom[1] >= bottom && top < bottom)
            s->passages[count++] = (passage){x_at(e, (top + bottom) / 2), e};
    }
    qsort(s->passages, count, sizeof *s->passages, by_x);
    for (size_t i = 0; i + 1 < count; i += 2)
        s->passages[i].side->next_partner = s->passages[i + 1].side;
}

/* Where the two sides meet, rounding must not swap them, or the trapezoid would cross itself. */
static void find_corners(const side *left, double bottom, float corners[8])
{
    const double ys[] = {left->since, bottom};
    for (size_t i = 0; i < 2; i++) {
        float *left_corner = corners + (i == 0 ? 0 : 6);
        float *right_corner = corners + (i == 0 ? 2 : 4);
        float right = (float)x_at(left->partner, ys[i]);
        left_corner[0] = (float)x_at(left, ys[i]);
        right_corner[0] = right > left_corner[0] ? right : left_corner[0];
        left_corner[1] = right_corner[1] = (float)ys[i];
    }
}

static mf_status sweep(const splitter *s, mf_trapezoid_fn *receive, void *context, mf_error *error)
{
    for (uint32_t i = 0; i < s->cut_count; i++) {
        double y = s->cuts[i];
        bool is_last = i + 1 == s->cut_count;
        if (!is_last && s->cuts[i + 1] == y)
            continue;
        pair_sides(s, y, is_last ? y : s->cuts[i + 1]);
        for (side *e = s->sides; e < s->sides + s->side_count; e++) {
            if (e->partner == e->next_partner)
                continue;
            if (e->partner) {
                float corners[8];
                find_corners(e, y, corners);
                MF_TRY(receive(corners, context, error));
            }
            e->partner = e->next_partner;
            e->since = y;
        }
    }
    return MF_OK;
}

mf_status mf_split_into_trapezoids(mf_shape_writer *writer, const float *points, size_t count,
                                   mf_trapezoid_fn *receive, void *context, mf_error *error)
{
    splitter s = {writer, calloc(count, sizeof *s.sides),
                  .passages = calloc(count, sizeof *s.passages)};
    mf_status status =
        s.sides && s.passages ? find_cuts(&s, points, count, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = sweep(&s, receive, context, error);
    free(s.sides);
    free(s.passages);
    mf_release(&(mf_allocator){0}, s.cuts);
    return status;
}
