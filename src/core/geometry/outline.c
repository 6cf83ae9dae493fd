#include "geometry/outline.h"

#include "base/error.h"

static const struct {
    const char *name;
    uint32_t least, most;
} shapes[] = {
    [MF_SHAPE_CIRCLE] = {"circle", 1, 1},
    [MF_SHAPE_POLYGON] = {"polygon", 3, MF_MAX_OBSTACLE_POINTS},
    [MF_SHAPE_WALL] = {"wall", 2, MF_MAX_OBSTACLE_POINTS},
    [MF_SHAPE_RECTANGLE] = {"rectangle", 2, 2},
};

uint32_t mf_outline_room(const mf_obstacle_def *def)
{
    return def->shape == MF_SHAPE_RECTANGLE ? 4 : def->point_count;
}

static mf_status check_count(mf_shape shape, uint32_t count, const char *which, mf_error *error)
{
    if (count >= shapes[shape].least && count <= shapes[shape].most)
        return MF_OK;
    bool too_few = count < shapes[shape].least;
    return MF_FAIL(error, too_few ? MF_ERROR_INVALID : MF_ERROR_LIMIT,
                   "%s has %u %spoint%s; it must have at %s %u", shapes[shape].name, count, which,
                   count == 1 ? "" : "s", too_few ? "least" : "most",
                   too_few ? shapes[shape].least : shapes[shape].most);
}

static bool is_hole_mark(const mf_obstacle_def *def, size_t point)
{
    return def->shape == MF_SHAPE_POLYGON && def->points[2 * point] == MF_HOLE &&
           def->points[2 * point + 1] == MF_HOLE;
}

bool mf_has_holes(const mf_obstacle_def *def)
{
    for (size_t i = 0; i < def->point_count; i++)
        if (is_hole_mark(def, i))
            return true;
    return false;
}

mf_status mf_check_outline(const mf_obstacle_def *def, mf_error *error)
{
    if ((size_t)def->shape >= MF_COUNT_OF(shapes))
        return MF_FAIL(error, MF_ERROR_INVALID, "shape is %d; it must be an mf_shape",
                       (int)def->shape);
    MF_TRY(check_count(def->shape, def->point_count, "", error));
    MF_REQUIRE(def->points, error);
    for (uint32_t i = 0; i < 2 * def->point_count; i++)
        if (!(def->points[i] >= -MF_MAX_WORLD_SIDE && def->points[i] <= 2 * MF_MAX_WORLD_SIDE) &&
            !is_hole_mark(def, i / 2))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "%s has %g in point %u; it must be a number from %d to %d",
                           shapes[def->shape].name, (double)def->points[i], i / 2,
                           -MF_MAX_WORLD_SIDE, 2 * MF_MAX_WORLD_SIDE);
    if (def->shape == MF_SHAPE_RECTANGLE &&
        (def->points[0] == def->points[2] || def->points[1] == def->points[3]))
        return MF_FAIL(error, MF_ERROR_INVALID, "rectangle has no width or no height; use a wall");
    return MF_OK;
}

typedef struct crossing {
    const mf_obstacle *polygon;
    const mf_tree_item *edge;
    uint32_t first, second; /* the edges that cross, once `found` */
    bool found;
} crossing;

static mf_edge side_of(const mf_obstacle *polygon, uint32_t index)
{
    return mf_edge_at_offset(polygon, index, (mf_vec2){0, 0});
}

static uint32_t next_side(const mf_obstacle *polygon, uint32_t index)
{
    return polygon->next ? polygon->next[index] : (index + 1) % polygon->def.point_count;
}

static double rate_by_overlap(void *context, const mf_tree_node *node)
{
    const crossing *c = context;
    return !c->found && mf_boxes_overlap(c->edge->box, node->box) ? 0 : MF_TREE_SKIP;
}

static bool straddles(mf_vec2d a, mf_vec2d b, mf_vec2d c, mf_vec2d d)
{
    return mf_cross(mf_sub(b, a), mf_sub(c, a)) * mf_cross(mf_sub(b, a), mf_sub(d, a)) <= 0;
}

static void visit_for_crossing(void *context, const mf_tree_item *item)
{
    crossing *c = context;
    uint32_t one = c->edge->index;
    uint32_t other = item->index;
    if (other == one || next_side(c->polygon, other) == one ||
        rate_by_overlap(c, &(mf_tree_node){item->box, 0}) < 0)
        return;
    mf_edge p = side_of(c->polygon, one);
    mf_edge q = side_of(c->polygon, other);
    if (next_side(c->polygon, one) == other) /* neighbors share a point, and must not double back */
        c->found = mf_cross(mf_sub(p.b, p.a), mf_sub(q.b, q.a)) == 0 &&
                   mf_dot(mf_sub(p.b, p.a), mf_sub(q.b, q.a)) < 0;
    else
        c->found = straddles(p.a, p.b, q.a, q.b) && straddles(q.a, q.b, p.a, p.b);
    c->first = mf_min_u32(one, other);
    c->second = mf_max_u32(one, other);
}

/* Counts the sides that a ray toward +x crosses, to find whether a hole lies in solid ground. */
typedef struct ray {
    const mf_obstacle *polygon;
    mf_range hole;
    bool is_inside;
} ray;

static double rate_for_ray(void *context, const mf_tree_node *node)
{
    const ray *r = context;
    mf_vec2 from = r->polygon->points[r->hole.begin];
    bool meets =
        node->box.low.y <= from.y && node->box.high.y >= from.y && node->box.high.x >= from.x;
    return meets ? 0 : MF_TREE_SKIP;
}

static void visit_for_ray(void *context, const mf_tree_item *item)
{
    ray *r = context;
    mf_vec2d from = mf_to_double(r->polygon->points[r->hole.begin]);
    mf_edge e = side_of(r->polygon, item->index);
    bool is_own = item->index >= r->hole.begin && item->index < r->hole.end;
    if (!is_own && (e.a.y > from.y) != (e.b.y > from.y) &&
        (mf_cross(mf_sub(e.b, e.a), mf_sub(from, e.a)) > 0) == (e.b.y > e.a.y))
        r->is_inside = !r->is_inside;
}

static mf_status check_holes(const mf_obstacle *polygon, const mf_tree *sides, mf_error *error)
{
    for (uint32_t i = 0; polygon->next && i < polygon->def.point_count; i++) {
        bool ends_hole = mf_is_edge(polygon, i) && polygon->next[i] < i && polygon->next[i] > 0;
        if (!ends_hole)
            continue;
        ray r = {polygon, {polygon->next[i], i + 1}, false};
        mf_tree_walk(sides, rate_for_ray, visit_for_ray, &r);
        mf_vec2d first = mf_to_double(polygon->points[r.hole.begin]);
        if (!r.is_inside)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "polygon has a hole at [%g, %g] that is outside it, or in another hole",
                           first.x, first.y);
    }
    return MF_OK;
}

static mf_status check_simple(const mf_obstacle *polygon, const mf_allocator *allocator,
                              mf_error *error)
{
    mf_tree tree = {0};
    if (!mf_tree_reserve(&tree, allocator, polygon->def.point_count))
        return MF_FAIL_MEMORY(error);
    uint32_t count = 0;
    for (uint32_t e = 0; e < polygon->def.point_count; e++) {
        mf_box start = {polygon->points[e], polygon->points[e]};
        if (mf_is_edge(polygon, e))
            tree.items[count++] =
                (mf_tree_item){mf_box_around(start, polygon->points[next_side(polygon, e)]), e, 0};
    }
    mf_tree_build(&tree, count);
    crossing c = {.polygon = polygon};
    for (c.edge = tree.items; c.edge < tree.items + count && !c.found; c.edge++)
        mf_tree_walk(&tree, rate_by_overlap, visit_for_crossing, &c);
    mf_status status = c.found ? MF_OK : check_holes(polygon, &tree, error);
    mf_tree_free(&tree, allocator);
    if (!c.found)
        return status;
    mf_vec2d first = side_of(polygon, c.first).a;
    mf_vec2d second = side_of(polygon, c.second).a;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "polygon crosses itself: the side from [%g, %g] meets the side from [%g, %g]; "
                   "list the points in order round the outline%s",
                   first.x, first.y, second.x, second.y,
                   polygon->next ? ", and keep each hole clear of it and of other holes" : "");
}

static void orient(mf_vec2 *ring, uint32_t count, bool is_clockwise)
{
    double area = 0;
    for (uint32_t i = 0; i < count; i++)
        area += mf_cross(mf_to_double(ring[i]), mf_to_double(ring[(i + 1) % count]));
    for (uint32_t i = 0; (is_clockwise ? area < 0 : area > 0) && i < count / 2; i++) {
        mf_vec2 swapped = ring[i];
        ring[i] = ring[count - 1 - i];
        ring[count - 1 - i] = swapped;
    }
}

static bool is_same(mf_vec2 a, mf_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Copies the def's points from `*at` up to the next hole, and returns how many remain of them. */
static uint32_t take_ring(mf_obstacle_def *def, size_t *at, mf_vec2 *ring)
{
    uint32_t count = 0;
    for (; *at < def->point_count && !is_hole_mark(def, *at); ++*at) {
        ring[count] = (mf_vec2){def->points[2 * *at], def->points[2 * *at + 1]};
        count += count == 0 || !is_same(ring[count], ring[count - 1]);
    }
    if (def->shape == MF_SHAPE_RECTANGLE) {
        ring[2] = ring[1];
        ring[1] = (mf_vec2){ring[2].x, ring[0].y};
        ring[3] = (mf_vec2){ring[0].x, ring[2].y};
        def->shape = MF_SHAPE_POLYGON;
        return 4;
    }
    return count -
           (def->shape == MF_SHAPE_POLYGON && count > 1 && is_same(ring[0], ring[count - 1]));
}

mf_status mf_take_outline(mf_obstacle *obstacle, const mf_allocator *allocator, mf_error *error)
{
    mf_obstacle_def *def = &obstacle->def;
    mf_vec2 *points = obstacle->points;
    uint32_t total = 0;
    for (size_t at = 0; at <= def->point_count; at++) {
        bool is_hole = at > 0;
        if (is_hole)
            points[total++] = (mf_vec2){MF_HOLE, MF_HOLE};
        uint32_t count = take_ring(def, &at, points + total);
        if (is_hole && count < 3)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "polygon has a hole with %u different points; it must have at least 3",
                           count);
        MF_TRY(check_count(def->shape, count, "different ", error));
        if (def->shape == MF_SHAPE_POLYGON)
            orient(points + total, count, !is_hole);
        for (uint32_t i = 0; obstacle->next && i < count; i++)
            obstacle->next[total + i] = total + (i + 1) % count;
        total += count;
    }
    def->point_count = total;
    def->points = NULL;

    obstacle->box = (mf_box){points[0], points[0]};
    for (uint32_t i = 0; i < total && mf_is_edge(obstacle, i); i++)
        obstacle->box = mf_box_around(obstacle->box, points[i]);
    return def->shape == MF_SHAPE_POLYGON ? check_simple(obstacle, allocator, error) : MF_OK;
}
