/* Shape queries against the obstacles. A wrapped world is treated as copies of itself side by side,
 * called images, and a query is put to every image that it can reach. */
#include "geometry/shape_query.h"

/* Obstacles further out than this many worlds are not seen again across the edge. */
#define MAX_IMAGES 4

/* A query of up to about this many radii across is small. */
#define SMALL_RADII 16.0

/* A long sweep looks at the tiles around so many tiles of its length at a time. */
#define TILES_PER_PIECE 6.0

typedef struct query {
    const mf_query_filter *filter;
    mf_vec2d from, step;
    mf_vec2d shift;    /* moves `from` into the current image */
    mf_vec2d per_step; /* 1 / step on each axis, or a huge number */
    double range;      /* the largest gap that matters, beyond the step */
    bool found, stops_at_any;
    bool is_small; /* all in its box is worth a visit, so the order does not matter */
    mf_hit hit;
    uint64_t hit_item; /* of two equal hits the lesser item wins, whatever the trees' order */
    mf_tree_item_visitor *visit;
    mf_edge_visitor *visit_edge;
    void *context;
    mf_edge *edges;
    mf_occluder *occluders;
    uint32_t count, capacity;
} query;

/* Returns whether an obstacle holds a point in any image, or all but holds it. */
static bool holds_or_touches(const mf_obstacle_set *obstacles, const mf_obstacle *obstacle,
                             mf_vec2d point)
{
    mf_box box =
        mf_obstacle_box(obstacle, (mf_vec2){obstacle->def.offset[0], obstacle->def.offset[1]});
    mf_vec2d middle = mf_scale(mf_add(mf_to_double(box.low), mf_to_double(box.high)), 0.5);
    mf_vec2d image = mf_add(middle, mf_delta(obstacles->extent, middle, point));
    double margin = mf_margin(obstacles->extent);
    for (int corner = 0; corner < 4; corner++)
        if (mf_obstacle_contains(obstacle,
                                 mf_add(image, (mf_vec2d){corner & 1 ? margin : -margin,
                                                          corner & 2 ? margin : -margin})))
            return true;
    return false;
}

bool mf_filter_accepts(const mf_query_filter *filter, uint32_t obstacle)
{
    const mf_obstacle_set *obstacles = filter->obstacles;
    if (obstacle == MF_WORLD_BORDER)
        return !filter->is_sight && !filter->only && !obstacles->extent.wraps;
    if (obstacle == MF_TILE_WALL)
        return !filter->only &&
               !(filter->escapes && mf_tile_at(&obstacles->map, *filter->escapes)->wall);
    if (obstacle == MF_UNINDEXED)
        return false;
    const mf_obstacle *o = &obstacles->items[obstacle];
    return !o->def.open &&
           (filter->takes_all ||
            (uint32_t)(filter->is_sight ? o->def.hides : o->def.stops) & filter->layer) &&
           !(filter->ignores_doors && o->is_door) && (!filter->only || o == filter->only) &&
           o != filter->except &&
           !(filter->escapes && holds_or_touches(obstacles, o, *filter->escapes));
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

/* Returns a box that holds all that a query can meet in the current image. */
static inline mf_box box_of(const query *q)
{
    mf_vec2d to = mf_add(q->from, q->step);
    double reach = mf_dmax(q->filter->radius + q->range, 0);
    reach += (reach + fabs(q->from.x) + fabs(q->from.y) + fabs(to.x) + fabs(to.y)) * 0x1p-22;
    return (mf_box){
        mf_to_float((mf_vec2d){mf_dmin(q->from.x, to.x) - reach, mf_dmin(q->from.y, to.y) - reach}),
        mf_to_float(
            (mf_vec2d){mf_dmax(q->from.x, to.x) + reach, mf_dmax(q->from.y, to.y) + reach})};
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

/* The images of the world in which a query can meet what lies in a box. */
typedef struct images {
    int columns[2], rows[2];
} images;

static inline images images_of(const query *q, mf_vec2d from, mf_box all)
{
    mf_extent extent = q->filter->obstacles->extent;
    double reach = q->filter->radius + q->range;
    images found = {{0, 0}, {0, 0}};
    if (extent.wraps) {
        images_along(from.x, q->step.x, reach, all.low.x, all.high.x, extent.width, found.columns);
        images_along(from.y, q->step.y, reach, all.low.y, all.high.y, extent.height, found.rows);
    }
    return found;
}

static inline void enter_image(query *q, mf_vec2d from, int column, int row)
{
    mf_extent extent = q->filter->obstacles->extent;
    q->shift = (mf_vec2d){column * (double)extent.width, row * (double)extent.height};
    q->from = mf_add(from, q->shift);
}

/* An edge of the tiles is its own box. Its key says whether it runs backward. */
static void visit_tile_edge(void *context, mf_vec2 a, mf_vec2 b)
{
    query *q = context;
    if (q->occluders && q->count > q->capacity)
        return;
    bool is_backward = b.x < a.x || b.y < a.y;
    q->visit(
        q, &(mf_tree_item){{is_backward ? b : a, is_backward ? a : b}, MF_TILE_WALL, is_backward});
}

static void visit_tiles_along(query *q, double first, double last)
{
    mf_vec2d a = mf_mul_add(q->from, q->step, first);
    mf_vec2d b = mf_mul_add(q->from, q->step, last);
    double reach = mf_dmax(q->filter->radius + q->range, 0);
    mf_visit_tile_walls(&q->filter->obstacles->map,
                        (mf_vec2d){mf_dmin(a.x, b.x) - reach, mf_dmin(a.y, b.y) - reach},
                        (mf_vec2d){mf_dmax(a.x, b.x) + reach, mf_dmax(a.y, b.y) + reach},
                        visit_tile_edge, q);
}

static void query_tiles(query *q, bool is_sweep)
{
    const mf_tile_grid *map = &q->filter->obstacles->map;
    mf_vec2d from = q->from;
    double tiles =
        mf_dmax(fabs(q->step.x) / (double)map->size[0], fabs(q->step.y) / (double)map->size[1]);
    uint32_t pieces =
        is_sweep ? 1 + (uint32_t)mf_dmin(tiles / TILES_PER_PIECE, MF_MAX_MAP_SIDE) : 1;
    mf_box all = {{0, 0},
                  {(float)map->count[0] * map->size[0], (float)map->count[1] * map->size[1]}};
    images i = images_of(q, from, all);
    for (int row = i.rows[0]; row <= i.rows[1]; row++) {
        for (int column = i.columns[0]; column <= i.columns[1]; column++) {
            enter_image(q, from, column, row);
            for (uint32_t piece = 0; piece < pieces; piece++) {
                double first = (double)piece / pieces;
                if (is_sweep && q->found && (q->stops_at_any || q->hit.share < first))
                    break;
                visit_tiles_along(q, first, (double)(piece + 1) / pieces);
            }
        }
    }
    q->from = from;
}

MF_ALWAYS_INLINE void query_tree(query *q, mf_obstacle_tree which, mf_tree_rater *rate,
                                 mf_tree_item_visitor *visit)
{
    const mf_tree *tree = &q->filter->obstacles->trees[which];
    if (tree->count == 0)
        return;
    mf_vec2d from = q->from;
    images i = images_of(q, from, tree->nodes[1].box);
    for (int row = i.rows[0]; row <= i.rows[1]; row++) {
        for (int column = i.columns[0]; column <= i.columns[1]; column++) {
            enter_image(q, from, column, row);
            if (q->is_small)
                mf_tree_walk_box(tree, box_of(q), visit, q);
            else if (which != MF_STILL || may_hit_static(q))
                mf_tree_walk(tree, rate, visit, q);
        }
    }
    q->from = from;
}

MF_ALWAYS_INLINE void run_query(query *q, mf_tree_rater *rate, mf_tree_item_visitor *visit,
                                bool is_sweep)
{
    q->visit = visit;
    if (q->filter->obstacles->map.tiles && mf_filter_accepts(q->filter, MF_TILE_WALL))
        query_tiles(q, is_sweep);
    for (mf_obstacle_tree which = MF_STILL; which < MF_TREES; which++)
        query_tree(q, which, rate, visit);
}

/* Keeps a hit whose `measure` is less than `least`, or equal with a lesser item. */
static bool is_better(query *q, const mf_tree_item *item, double measure, double least)
{
    uint64_t number = (uint64_t)item->index << 32 | item->key;
    bool wins = measure < least || (q->found && measure == least && number < q->hit_item);
    q->hit_item = wins ? number : q->hit_item;
    return wins;
}

static bool edge_of_item(const query *q, const mf_tree_item *item, mf_edge *edge)
{
    if (item->index == MF_TILE_WALL) {
        *edge = (mf_edge){mf_to_double(item->key ? item->box.high : item->box.low),
                          mf_to_double(item->key ? item->box.low : item->box.high), 0};
        return true;
    }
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
    if (hit.share > 1 || !is_better(q, item, hit.share, q->found ? q->hit.share : 2))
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
               .stops_at_any = !hit,
               .is_small = fabs(step.x * step.y) <
                               SMALL_RADII * SMALL_RADII * filter->radius * filter->radius &&
                           fabs(step.x) + fabs(step.y) < 4 * SMALL_RADII * filter->radius};
    run_query(&q, rate_for_sweep, visit_for_sweep, true);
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
    if (is_better(q, item, hit.gap, q->range)) {
        q->range = hit.gap;
        q->hit = hit;
        q->found = true;
    }
}

bool mf_nearest_edge(const mf_query_filter *filter, mf_vec2d from, double range, mf_hit *hit)
{
    query q = {.filter = filter,
               .from = from,
               .range = range,
               .is_small = range < SMALL_RADII * filter->radius};
    run_query(&q, rate_by_distance, visit_for_nearest, false);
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
    run_query(&q, rate_by_distance, visit_for_gathering, false);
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
        q->occluders[q->count] =
            (mf_occluder){mf_to_float(mf_sub(edge.a, q->shift)),
                          mf_to_float(mf_sub(edge.b, q->shift)), (float)edge.radius,
                          item->index == MF_TILE_WALL
                              ? MF_ALL_LAYERS
                              : (uint32_t)q->filter->obstacles->items[item->index].def.hides};
    q->count++;
}

uint32_t mf_gather_occluders(const mf_obstacle_set *obstacles, bool takes_all, mf_vec2d low,
                             mf_vec2d high, mf_occluder *occluders, uint32_t capacity)
{
    mf_query_filter sight = {
        .obstacles = obstacles, .layer = UINT32_MAX, .is_sight = true, .takes_all = takes_all};
    query q = {.filter = &sight,
               .from = low,
               .step = mf_sub(high, low),
               .is_small = true,
               .occluders = occluders,
               .capacity = capacity};
    run_query(&q, rate_by_overlap, visit_for_occluders, false);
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
    if (item->index >= MF_UNINDEXED || (q->found && item->index <= q->hit.obstacle) ||
        rate_by_distance(q, &(mf_tree_node){item->box, 0}) < 0)
        return;
    const mf_obstacle *obstacle = &q->filter->obstacles->items[item->index];
    if ((item->key == MF_ITEM_INSIDE || obstacle->def.shape == MF_SHAPE_CIRCLE) &&
        mf_filter_accepts(q->filter, item->index) && mf_obstacle_contains(obstacle, q->from)) {
        q->found = true;
        q->hit.obstacle = item->index;
    }
}

const mf_obstacle *mf_obstacle_at(const mf_query_filter *filter, mf_vec2d point)
{
    query q = {.filter = filter, .from = point, .range = -filter->radius};
    for (mf_obstacle_tree which = MF_STILL; which < MF_TREES; which++)
        query_tree(&q, which, rate_by_distance, visit_for_containment);
    return q.found ? &filter->obstacles->items[q.hit.obstacle] : NULL;
}

bool mf_is_inside_obstacle(const mf_query_filter *filter, mf_vec2d point)
{
    mf_extent extent = filter->obstacles->extent;
    if (!extent.wraps && (point.x < 0 || point.y < 0 || point.x > (double)extent.width ||
                          point.y > (double)extent.height))
        return true;
    const mf_tile_grid *map = &filter->obstacles->map;
    return (map->tiles && mf_tile_at(map, mf_to_double(mf_wrap_or_clamp(extent, point)))->wall &&
            mf_filter_accepts(filter, MF_TILE_WALL)) ||
           mf_obstacle_at(filter, point);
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

static void visit_for_mesh(void *context, const mf_tree_item *item)
{
    query *q = context;
    mf_edge edge;
    if (item->index != MF_WORLD_BORDER && rate_by_overlap(q, &(mf_tree_node){item->box, 0}) >= 0 &&
        edge_of_item(q, item, &edge))
        q->visit_edge(q->context, &edge, mf_scale(q->shift, -1));
}

static void visit_mobile_obstacle(query *q, const mf_obstacle *obstacle)
{
    mf_vec2d from = q->from;
    mf_tree_node all = {mf_obstacle_box(obstacle, obstacle->mesh_offset), 0};
    images i = images_of(q, from, all.box);
    for (int row = i.rows[0]; row <= i.rows[1]; row++) {
        for (int column = i.columns[0]; column <= i.columns[1]; column++) {
            enter_image(q, from, column, row);
            for (uint32_t e = 0; rate_by_overlap(q, &all) >= 0 && e < mf_edge_count(obstacle);
                 e++) {
                if (!mf_is_edge(obstacle, e))
                    continue;
                mf_edge edge = mf_edge_at_offset(obstacle, e, obstacle->mesh_offset);
                q->visit_edge(q->context, &edge, mf_scale(q->shift, -1));
            }
        }
    }
    q->from = from;
}

void mf_visit_edges(const mf_query_filter *filter, mf_vec2d low, mf_vec2d high,
                    mf_edge_visitor *visit, void *context)
{
    const mf_obstacle_set *obstacles = filter->obstacles;
    query q = {.filter = filter,
               .from = low,
               .step = mf_sub(high, low),
               .visit = visit_for_mesh,
               .visit_edge = visit,
               .context = context};
    if (obstacles->map.tiles)
        query_tiles(&q, false);
    query_tree(&q, MF_STILL, rate_by_overlap, visit_for_mesh);
    query_tree(&q, MF_RECENT, rate_by_overlap, visit_for_mesh);

    /* Each mobile obstacle has one item with the key 0. */
    const mf_tree *mobile = &obstacles->trees[MF_MOBILE];
    for (uint32_t i = 0; i < mobile->count; i++)
        if (mobile->items[i].key == 0 && mf_filter_accepts(filter, mobile->items[i].index))
            visit_mobile_obstacle(&q, &obstacles->items[mobile->items[i].index]);
}
