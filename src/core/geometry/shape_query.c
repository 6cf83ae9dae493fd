/* Shape queries against the obstacles. A wrapped world is treated as copies of itself side by side,
 * called images, and a query is put to every image that it can reach. */
#include "geometry/shape_query.h"

/* Obstacles further out than this many worlds are not seen again across the edge. */
#define MAX_IMAGES 4

typedef struct query {
    const mf_query_filter *filter;
    mf_vec2d from, step;
    mf_vec2d shift;    /* moves `from` into the current image */
    mf_vec2d per_step; /* 1 / step on each axis, or a huge number */
    double range;      /* the largest gap that matters, beyond the step */
    bool found, stops_at_any;
    mf_hit hit;
    mf_edge *edges;
    mf_occluder *occluders;
    uint32_t count, capacity;
} query;

bool mf_filter_accepts(const mf_query_filter *filter, uint32_t obstacle)
{
    if (obstacle == MF_WORLD_BORDER)
        return !filter->is_sight && !filter->only && !filter->obstacles->extent.wraps;
    const mf_obstacle *o = &filter->obstacles->items[obstacle];
    return !o->def.open &&
           ((uint32_t)(filter->is_sight ? o->def.hides : o->def.stops) & filter->layer) &&
           (!filter->only_walls || o->def.shape == MF_SHAPE_WALL) &&
           (!filter->only || o == filter->only) && o != filter->except;
}

/* Finds the first and last image in which one interval meets another, unless both are image 0. */
static inline void images_along(double from, double step, double reach, float low, float high,
                                float side, int images[2])
{
    double first = (double)low - mf_dmax(from, from + step) - reach;
    double last = (double)high - mf_dmin(from, from + step) + reach;
    if (first > (double)-side && first <= 0 && last >= 0 && last < (double)side)
        return;
    images[0] = (int)ceil(mf_dclamp(first / (double)side, -MAX_IMAGES, MAX_IMAGES + 1));
    images[1] = (int)floor(mf_dclamp(last / (double)side, -MAX_IMAGES - 1, MAX_IMAGES));
}

static bool may_hit_static(const query *q)
{
    const mf_obstacle_set *obstacles = q->filter->obstacles;
    double reach = mf_dmax(q->filter->radius + q->range, 0) + mf_margin(obstacles->extent);
    mf_vec2d to = mf_add(q->from, q->step);
    return mf_occupancy_may_overlap(
        &obstacles->still,
        (mf_vec2d){mf_dmin(q->from.x, to.x) - reach, mf_dmin(q->from.y, to.y) - reach},
        (mf_vec2d){mf_dmax(q->from.x, to.x) + reach, mf_dmax(q->from.y, to.y) + reach});
}

MF_ALWAYS_INLINE void run_query(query *q, mf_tree_rater *rate, mf_tree_item_visitor *visit)
{
    const mf_obstacle_set *obstacles = q->filter->obstacles;
    mf_extent extent = obstacles->extent;
    mf_vec2d from = q->from;
    double reach = q->filter->radius + q->range;
    for (const mf_tree *tree = obstacles->trees; tree < obstacles->trees + 2; tree++) {
        if (tree->count == 0)
            continue;
        int columns[2] = {0, 0};
        int rows[2] = {0, 0};
        if (extent.wraps) {
            mf_box all = tree->nodes[1].box;
            images_along(from.x, q->step.x, reach, all.low.x, all.high.x, extent.width, columns);
            images_along(from.y, q->step.y, reach, all.low.y, all.high.y, extent.height, rows);
        }
        for (int row = rows[0]; row <= rows[1]; row++) {
            for (int column = columns[0]; column <= columns[1]; column++) {
                q->shift = (mf_vec2d){column * (double)extent.width, row * (double)extent.height};
                q->from = mf_add(from, q->shift);
                if (tree != obstacles->trees || may_hit_static(q))
                    mf_tree_walk(tree, rate, visit, q);
            }
        }
    }
}

static bool edge_of_item(const query *q, const mf_tree_item *item, mf_edge *edge)
{
    if (item->key == MF_ITEM_INSIDE || !mf_filter_accepts(q->filter, item->index))
        return false;
    *edge = mf_edge_of(q->filter->obstacles, item->index, item->key);
    return true;
}

/* A point right on an edge counts as being on its left: outside a polygon, inside the world. */
static mf_hit closest_point(const query *q, const mf_edge *edge)
{
    mf_vec2d delta = mf_sub(mf_closest_on_segment(q->from, edge->a, edge->b), q->from);
    mf_hit hit = {.gap = mf_length(delta) - edge->radius - q->filter->radius};
    hit.toward = mf_dot(delta, delta) > 1e-24
                     ? mf_normalize_or(delta, delta)
                     : mf_perp(mf_normalize_or(mf_sub(edge->b, edge->a), (mf_vec2d){0, 1}));
    return hit;
}

static double inverse_of(double step)
{
    return fabs(step) > 1e-100 ? 1 / step : 1e100;
}

/* Narrows the part of a step that lies between two lines. */
static inline void clip(double from, double per_step, double low, double high, double part[2])
{
    double one = (low - from) * per_step;
    double other = (high - from) * per_step;
    part[0] = mf_dmax(part[0], mf_dmin(one, other));
    part[1] = mf_dmin(part[1], mf_dmax(one, other));
}

static inline double rate_for_sweep(void *context, const mf_tree_node *node)
{
    const query *q = context;
    if (q->found && q->stops_at_any)
        return MF_TREE_SKIP;
    double radius = q->filter->radius;
    double part[2] = {0, q->found ? q->hit.share : 1};
    clip(q->from.x, q->per_step.x, (double)node->box.low.x - radius,
         (double)node->box.high.x + radius, part);
    clip(q->from.y, q->per_step.y, (double)node->box.low.y - radius,
         (double)node->box.high.y + radius, part);
    return part[0] <= part[1] ? part[0] : MF_TREE_SKIP;
}

/* These two return the fraction of the step at which it touches, or more than 1. */
static double sweep_disc(mf_vec2d from, mf_vec2d step, double radius)
{
    double closing = -mf_dot(from, step);
    double aside = mf_cross(from, step);
    double squared = mf_dot(step, step);
    double chord = radius * radius * squared - aside * aside;
    return closing > 0 && chord >= 0 ? mf_dmax(closing - sqrt(chord), 0) / squared : 2;
}

static double sweep_segment(mf_vec2d from, mf_vec2d step, mf_vec2d run, double radius)
{
    double length = mf_length(run);
    double height = mf_cross(run, from);
    double descent = height > 0 ? -mf_cross(run, step) : mf_cross(run, step);
    if (descent <= 0 || fabs(height) < radius * length * (1 - 1e-9))
        return 2;
    double share = mf_dmax(fabs(height) - radius * length, 0) / descent;
    double along = mf_dot(mf_mul_add(from, step, share), run);
    return along >= 0 && along <= length * length ? share : 2;
}

static void visit_for_sweep(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_for_sweep(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge))
        return;

    /* An edge is convex, so a step that does not start toward it never reaches it. */
    mf_hit hit = closest_point(q, &edge);
    if (mf_dot(hit.toward, q->step) <= mf_dmax(hit.gap, 0))
        return;
    double radius = edge.radius + q->filter->radius;
    mf_vec2d from_a = mf_sub(q->from, edge.a);
    if (hit.gap > 0)
        hit.share = mf_dmin(sweep_segment(from_a, q->step, mf_sub(edge.b, edge.a), radius),
                            mf_dmin(sweep_disc(from_a, q->step, radius),
                                    sweep_disc(mf_sub(q->from, edge.b), q->step, radius)));
    if (hit.share > 1 || (q->found && hit.share >= q->hit.share))
        return;
    mf_vec2d touch = mf_mul_add(q->from, q->step, hit.share);
    hit.normal = mf_normalize_or(mf_sub(touch, mf_closest_on_segment(touch, edge.a, edge.b)),
                                 mf_scale(hit.toward, -1));
    hit.obstacle = item->index;
    q->hit = hit;
    q->found = true;
}

bool mf_sweep(const mf_query_filter *filter, mf_vec2d from, mf_vec2d step, mf_hit *hit)
{
    query q = {.filter = filter,
               .from = from,
               .step = step,
               .per_step = {inverse_of(step.x), inverse_of(step.y)},
               .stops_at_any = !hit};
    run_query(&q, rate_for_sweep, visit_for_sweep);
    if (hit)
        *hit = q.hit;
    return q.found;
}

static inline double rate_by_distance(void *context, const mf_tree_node *node)
{
    const query *q = context;
    mf_box box = node->box;
    mf_vec2d gap = {
        mf_dmax(mf_dmax((double)box.low.x - q->from.x, q->from.x - (double)box.high.x), 0),
        mf_dmax(mf_dmax((double)box.low.y - q->from.y, q->from.y - (double)box.high.y), 0)};
    double reach = mf_dmax(q->range + q->filter->radius, 0);
    return mf_dot(gap, gap) <= reach * reach ? mf_dot(gap, gap) : MF_TREE_SKIP;
}

static void visit_for_nearest(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge))
        return;
    mf_hit hit = closest_point(q, &edge);
    if (hit.gap < q->range) {
        q->range = hit.gap;
        q->hit = hit;
        q->found = true;
    }
}

bool mf_nearest_edge(const mf_query_filter *filter, mf_vec2d from, double range, mf_hit *hit)
{
    query q = {.filter = filter, .from = from, .range = range};
    run_query(&q, rate_by_distance, visit_for_nearest);
    if (hit)
        *hit = q.hit;
    return q.found;
}

static void visit_for_gathering(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge) ||
        closest_point(q, &edge).gap >= q->range)
        return;
    if (q->count < q->capacity)
        q->edges[q->count] =
            (mf_edge){mf_sub(edge.a, q->from), mf_sub(edge.b, q->from), edge.radius};
    q->count++;
}

uint32_t mf_gather_edges(const mf_query_filter *filter, mf_vec2d from, double range, mf_edge *edges,
                         uint32_t capacity)
{
    query q = {
        .filter = filter, .from = from, .range = range, .edges = edges, .capacity = capacity};
    run_query(&q, rate_by_distance, visit_for_gathering);
    return q.count;
}

static inline double rate_by_overlap(void *context, const mf_tree_node *node)
{
    const query *q = context;
    mf_box box = node->box;
    mf_vec2d high = mf_add(q->from, q->step);
    double gap = mf_dmax(mf_dmax((double)box.low.x - high.x, q->from.x - (double)box.high.x),
                         mf_dmax((double)box.low.y - high.y, q->from.y - (double)box.high.y));
    return gap <= 0 && q->count <= q->capacity ? 0 : MF_TREE_SKIP;
}

static void visit_for_occluders(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_by_overlap(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge))
        return;
    if (q->count < q->capacity)
        q->occluders[q->count] = (mf_occluder){
            mf_to_float(mf_sub(edge.a, q->shift)), mf_to_float(mf_sub(edge.b, q->shift)),
            (float)edge.radius, (uint32_t)q->filter->obstacles->items[item->index].def.hides};
    q->count++;
}

uint32_t mf_gather_occluders(const mf_obstacle_set *obstacles, mf_vec2d low, mf_vec2d high,
                             mf_occluder *occluders, uint32_t capacity)
{
    mf_query_filter sight = {.obstacles = obstacles, .layer = UINT32_MAX, .is_sight = true};
    query q = {.filter = &sight,
               .from = low,
               .step = mf_sub(high, low),
               .occluders = occluders,
               .capacity = capacity};
    run_query(&q, rate_by_overlap, visit_for_occluders);
    return q.count;
}

bool mf_edge_blocks(const mf_edge *edge, mf_vec2d point)
{
    if (mf_is_zero(mf_sub(edge->a, edge->b)))
        return mf_length(mf_sub(mf_closest_on_segment(edge->a, (mf_vec2d){0, 0}, point), edge->a)) <
               edge->radius;
    return mf_cross(edge->a, edge->b) * mf_cross(mf_sub(edge->a, point), mf_sub(edge->b, point)) <
               0 &&
           mf_cross(point, edge->a) * mf_cross(point, edge->b) <= 0;
}

static void visit_for_containment(void *context, const mf_tree_item *item)
{
    query *q = context;
    const mf_obstacle_set *obstacles = q->filter->obstacles;
    if (item->index == MF_WORLD_BORDER || rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0 ||
        !mf_filter_accepts(q->filter, item->index))
        return;
    if (item->key != MF_ITEM_INSIDE) {
        mf_edge edge = mf_edge_of(obstacles, item->index, item->key);
        q->found |= mf_length(mf_sub(q->from, edge.a)) < edge.radius;
        return;
    }
    bool inside = false;
    for (uint32_t e = 0; e < mf_edge_count(&obstacles->items[item->index]); e++) {
        mf_edge edge = mf_edge_of(obstacles, item->index, e);
        double side = mf_cross(mf_sub(edge.b, edge.a), mf_sub(q->from, edge.a));
        if ((edge.a.y > q->from.y) != (edge.b.y > q->from.y) && (side > 0) == (edge.b.y > edge.a.y))
            inside = !inside;
    }
    q->found |= inside;
}

bool mf_is_inside_obstacle(const mf_query_filter *filter, mf_vec2d point)
{
    mf_extent extent = filter->obstacles->extent;
    if (!extent.wraps && (point.x < 0 || point.y < 0 || point.x > (double)extent.width ||
                          point.y > (double)extent.height))
        return true;
    query q = {.filter = filter, .from = point, .range = -filter->radius};
    run_query(&q, rate_by_distance, visit_for_containment);
    return q.found;
}

bool mf_is_free(const mf_query_filter *filter, mf_vec2d point)
{
    return !mf_nearest_edge(filter, point, 0, NULL) && !mf_is_inside_obstacle(filter, point);
}

bool mf_is_clear(const mf_query_filter *filter, mf_vec2d from, mf_vec2d to)
{
    /* The body is made a little slimmer, so that one which touches a wall can still look along
     * it. */
    mf_query_filter slim = *filter;
    slim.radius *= 0.999;
    return !mf_sweep(&slim, from, mf_delta(filter->obstacles->extent, from, to), NULL);
}
