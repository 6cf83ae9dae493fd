/* Questions to the terrain. In a wrapped world each is asked of every image that it can reach. */
#include "space/terrain.h"

/* Obstacles further out than this many worlds are not seen again across the edge. */
#define MAX_IMAGES 4

typedef struct query {
    const mf_probe *probe;
    mf_xy from, step;
    mf_xy shift;    /* by which `from` is moved to each image in turn */
    mf_xy per_step; /* its inverse, or something huge */
    double range;   /* of the gap, beyond the step */
    bool found, any_will_do;
    mf_hit hit;
    mf_edge *edges;
    mf_screen *screens;
    uint32_t count, capacity;
} query;

bool mf_probe_meets(const mf_probe *probe, uint32_t obstacle)
{
    if (obstacle == MF_WORLD_BORDER)
        return !probe->is_sight && !probe->only && !probe->terrain->extent.wraps;
    const mf_obstacle *o = &probe->terrain->obstacles[obstacle];
    return !o->def.open &&
           ((uint32_t)(probe->is_sight ? o->def.hides : o->def.stops) & probe->layer) &&
           (!probe->only_walls || o->def.shape == MF_SHAPE_WALL) &&
           (!probe->only || o == probe->only) && o != probe->except;
}

/* The first and last number of sides by which a stretch must move to meet another, unless both are
 * 0. */
static inline void images_along(double from, double step, double reach, float low, float high,
                                float side, int images[2])
{
    double first = (double)low - mf_most(from, from + step) - reach;
    double last = (double)high - mf_least(from, from + step) + reach;
    if (first > (double)-side && first <= 0 && last >= 0 && last < (double)side)
        return;
    images[0] = (int)ceil(mf_within(first / (double)side, -MAX_IMAGES, MAX_IMAGES + 1));
    images[1] = (int)floor(mf_within(last / (double)side, -MAX_IMAGES - 1, MAX_IMAGES));
}

static bool may_meet_still(const query *q)
{
    const mf_terrain *terrain = q->probe->terrain;
    double reach = mf_most(q->probe->radius + q->range, 0) + mf_margin(terrain->extent);
    mf_xy to = mf_add(q->from, q->step);
    return mf_footprint_may_meet(
        &terrain->still,
        (mf_xy){mf_least(q->from.x, to.x) - reach, mf_least(q->from.y, to.y) - reach},
        (mf_xy){mf_most(q->from.x, to.x) + reach, mf_most(q->from.y, to.y) + reach});
}

MF_ALWAYS_INLINE void ask(query *q, mf_tree_rater *rate, mf_tree_item_visitor *visit)
{
    const mf_terrain *terrain = q->probe->terrain;
    mf_extent extent = terrain->extent;
    mf_xy from = q->from;
    double reach = q->probe->radius + q->range;
    for (const mf_tree *tree = terrain->trees; tree < terrain->trees + 2; tree++) {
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
                q->shift = (mf_xy){column * (double)extent.width, row * (double)extent.height};
                q->from = mf_add(from, q->shift);
                if (tree != terrain->trees || may_meet_still(q))
                    mf_tree_walk(tree, rate, visit, q);
            }
        }
    }
}

static bool edge_of_item(const query *q, const mf_tree_item *item, mf_edge *edge)
{
    if (item->key == MF_ITEM_INSIDE || !mf_probe_meets(q->probe, item->index))
        return false;
    *edge = mf_edge_of(q->probe->terrain, item->index, item->key);
    return true;
}

/* A point right on an edge counts as being on its left: outside a polygon, inside the world. */
static mf_hit measure(const query *q, const mf_edge *edge)
{
    mf_xy way = mf_sub(mf_closest_on_segment(q->from, edge->a, edge->b), q->from);
    mf_hit hit = {.gap = mf_length(way) - edge->radius - q->probe->radius};
    hit.toward = mf_dot(way, way) > 1e-24
                     ? mf_unit(way, way)
                     : mf_right_of(mf_unit(mf_sub(edge->b, edge->a), (mf_xy){0, 1}));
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
    part[0] = mf_most(part[0], mf_least(one, other));
    part[1] = mf_least(part[1], mf_most(one, other));
}

static inline double rate_for_sweep(void *context, const mf_tree_node *node)
{
    const query *q = context;
    if (q->found && q->any_will_do)
        return MF_TREE_SKIP;
    double radius = q->probe->radius;
    double part[2] = {0, q->found ? q->hit.share : 1};
    clip(q->from.x, q->per_step.x, (double)node->box.low.x - radius,
         (double)node->box.high.x + radius, part);
    clip(q->from.y, q->per_step.y, (double)node->box.low.y - radius,
         (double)node->box.high.y + radius, part);
    return part[0] <= part[1] ? part[0] : MF_TREE_SKIP;
}

/* These two give the share of the step at the touch, or more than 1. */
static double meet_disc(mf_xy from, mf_xy step, double radius)
{
    double closing = -mf_dot(from, step);
    double aside = mf_cross(from, step);
    double squared = mf_dot(step, step);
    double chord = radius * radius * squared - aside * aside;
    return closing > 0 && chord >= 0 ? mf_most(closing - sqrt(chord), 0) / squared : 2;
}

static double meet_side(mf_xy from, mf_xy step, mf_xy run, double radius)
{
    double length = mf_length(run);
    double height = mf_cross(run, from);
    double descent = height > 0 ? -mf_cross(run, step) : mf_cross(run, step);
    if (descent <= 0 || fabs(height) < radius * length * (1 - 1e-9))
        return 2;
    double share = mf_most(fabs(height) - radius * length, 0) / descent;
    double along = mf_dot(mf_along(from, step, share), run);
    return along >= 0 && along <= length * length ? share : 2;
}

static void visit_for_sweep(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_for_sweep(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge))
        return;

    /* An edge is convex, so a step that does not start toward it never reaches it. */
    mf_hit hit = measure(q, &edge);
    if (mf_dot(hit.toward, q->step) <= mf_most(hit.gap, 0))
        return;
    double radius = edge.radius + q->probe->radius;
    mf_xy from_a = mf_sub(q->from, edge.a);
    if (hit.gap > 0)
        hit.share = mf_least(meet_side(from_a, q->step, mf_sub(edge.b, edge.a), radius),
                             mf_least(meet_disc(from_a, q->step, radius),
                                      meet_disc(mf_sub(q->from, edge.b), q->step, radius)));
    if (hit.share > 1 || (q->found && hit.share >= q->hit.share))
        return;
    mf_xy touch = mf_along(q->from, q->step, hit.share);
    hit.normal = mf_unit(mf_sub(touch, mf_closest_on_segment(touch, edge.a, edge.b)),
                         mf_times(hit.toward, -1));
    hit.obstacle = item->index;
    q->hit = hit;
    q->found = true;
}

bool mf_sweep(const mf_probe *probe, mf_xy from, mf_xy step, mf_hit *hit)
{
    query q = {.probe = probe,
               .from = from,
               .step = step,
               .per_step = {inverse_of(step.x), inverse_of(step.y)},
               .any_will_do = !hit};
    ask(&q, rate_for_sweep, visit_for_sweep);
    if (hit)
        *hit = q.hit;
    return q.found;
}

static inline double rate_by_distance(void *context, const mf_tree_node *node)
{
    const query *q = context;
    mf_box box = node->box;
    mf_xy gap = {
        mf_most(mf_most((double)box.low.x - q->from.x, q->from.x - (double)box.high.x), 0),
        mf_most(mf_most((double)box.low.y - q->from.y, q->from.y - (double)box.high.y), 0)};
    double reach = mf_most(q->range + q->probe->radius, 0);
    return mf_dot(gap, gap) <= reach * reach ? mf_dot(gap, gap) : MF_TREE_SKIP;
}

static void visit_for_nearest(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge))
        return;
    mf_hit hit = measure(q, &edge);
    if (hit.gap < q->range) {
        q->range = hit.gap;
        q->hit = hit;
        q->found = true;
    }
}

bool mf_nearest_edge(const mf_probe *probe, mf_xy from, double range, mf_hit *hit)
{
    query q = {.probe = probe, .from = from, .range = range};
    ask(&q, rate_by_distance, visit_for_nearest);
    if (hit)
        *hit = q.hit;
    return q.found;
}

static void visit_for_gathering(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge) ||
        measure(q, &edge).gap >= q->range)
        return;
    if (q->count < q->capacity)
        q->edges[q->count] =
            (mf_edge){mf_sub(edge.a, q->from), mf_sub(edge.b, q->from), edge.radius};
    q->count++;
}

uint32_t mf_gather_edges(const mf_probe *probe, mf_xy from, double range, mf_edge *edges,
                         uint32_t capacity)
{
    query q = {.probe = probe, .from = from, .range = range, .edges = edges, .capacity = capacity};
    ask(&q, rate_by_distance, visit_for_gathering);
    return q.count;
}

static inline double rate_by_overlap(void *context, const mf_tree_node *node)
{
    const query *q = context;
    mf_box box = node->box;
    mf_xy high = mf_add(q->from, q->step);
    double gap = mf_most(mf_most((double)box.low.x - high.x, q->from.x - (double)box.high.x),
                         mf_most((double)box.low.y - high.y, q->from.y - (double)box.high.y));
    return gap <= 0 && q->count <= q->capacity ? 0 : MF_TREE_SKIP;
}

static void visit_for_screens(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (rate_by_overlap(q, &(mf_tree_node){item->box, 0}) < 0 || !edge_of_item(q, item, &edge))
        return;
    if (q->count < q->capacity)
        q->screens[q->count] = (mf_screen){
            mf_narrow(mf_sub(edge.a, q->shift)), mf_narrow(mf_sub(edge.b, q->shift)),
            (float)edge.radius, (uint32_t)q->probe->terrain->obstacles[item->index].def.hides};
    q->count++;
}

uint32_t mf_gather_screens(const mf_terrain *terrain, mf_xy low, mf_xy high, mf_screen *screens,
                           uint32_t capacity)
{
    mf_probe sight = {.terrain = terrain, .layer = UINT32_MAX, .is_sight = true};
    query q = {.probe = &sight,
               .from = low,
               .step = mf_sub(high, low),
               .screens = screens,
               .capacity = capacity};
    ask(&q, rate_by_overlap, visit_for_screens);
    return q.count;
}

bool mf_edge_blocks(const mf_edge *edge, mf_xy point)
{
    if (mf_is_zero(mf_sub(edge->a, edge->b)))
        return mf_length(mf_sub(mf_closest_on_segment(edge->a, (mf_xy){0, 0}, point), edge->a)) <
               edge->radius;
    return mf_cross(edge->a, edge->b) * mf_cross(mf_sub(edge->a, point), mf_sub(edge->b, point)) <
               0 &&
           mf_cross(point, edge->a) * mf_cross(point, edge->b) <= 0;
}

static void visit_for_burial(void *context, const mf_tree_item *item)
{
    query *q = context;
    const mf_terrain *terrain = q->probe->terrain;
    if (item->index == MF_WORLD_BORDER || rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0 ||
        !mf_probe_meets(q->probe, item->index))
        return;
    if (item->key != MF_ITEM_INSIDE) {
        mf_edge edge = mf_edge_of(terrain, item->index, item->key);
        q->found |= mf_length(mf_sub(q->from, edge.a)) < edge.radius;
        return;
    }
    bool inside = false;
    for (uint32_t e = 0; e < mf_edge_count(&terrain->obstacles[item->index]); e++) {
        mf_edge edge = mf_edge_of(terrain, item->index, e);
        double side = mf_cross(mf_sub(edge.b, edge.a), mf_sub(q->from, edge.a));
        if ((edge.a.y > q->from.y) != (edge.b.y > q->from.y) && (side > 0) == (edge.b.y > edge.a.y))
            inside = !inside;
    }
    q->found |= inside;
}

bool mf_is_buried(const mf_probe *probe, mf_xy point)
{
    mf_extent extent = probe->terrain->extent;
    if (!extent.wraps && (point.x < 0 || point.y < 0 || point.x > (double)extent.width ||
                          point.y > (double)extent.height))
        return true;
    query q = {.probe = probe, .from = point, .range = -probe->radius};
    ask(&q, rate_by_distance, visit_for_burial);
    return q.found;
}

bool mf_is_free(const mf_probe *probe, mf_xy point)
{
    return !mf_nearest_edge(probe, point, 0, NULL) && !mf_is_buried(probe, point);
}
