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

mf_status mf_check_outline(const mf_obstacle_def *def, mf_error *error)
{
    if ((size_t)def->shape >= MF_COUNT_OF(shapes))
        return MF_FAIL(error, MF_ERROR_INVALID, "shape is %d; it must be an mf_shape",
                       (int)def->shape);
    MF_TRY(check_count(def->shape, def->point_count, "", error));
    MF_REQUIRE(def->points, error);
    for (uint32_t i = 0; i < 2 * def->point_count; i++)
        if (!(def->points[i] >= -MF_MAX_WORLD_SIDE && def->points[i] <= 2 * MF_MAX_WORLD_SIDE))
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

static mf_vec2d point_of(const mf_obstacle *polygon, uint32_t index)
{
    mf_vec2 point = polygon->points[index % polygon->def.point_count];
    return mf_to_double(point);
}

static double rate_by_overlap(void *context, const mf_tree_node *node)
{
    const crossing *c = context;
    mf_box a = c->edge->box;
    mf_box b = node->box;
    bool apart =
        a.high.x < b.low.x || b.high.x < a.low.x || a.high.y < b.low.y || b.high.y < a.low.y;
    return apart || c->found ? MF_TREE_SKIP : 0;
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
    uint32_t count = c->polygon->def.point_count;
    if (other == one || (other + 1) % count == one ||
        rate_by_overlap(c, &(mf_tree_node){item->box, 0}) < 0)
        return;
    mf_vec2d p[] = {point_of(c->polygon, one), point_of(c->polygon, one + 1),
                    point_of(c->polygon, other), point_of(c->polygon, other + 1)};
    if ((one + 1) % count == other) /* neighbors share a point, and must not double back */
        c->found = mf_cross(mf_sub(p[1], p[0]), mf_sub(p[3], p[2])) == 0 &&
                   mf_dot(mf_sub(p[1], p[0]), mf_sub(p[3], p[2])) < 0;
    else
        c->found = straddles(p[0], p[1], p[2], p[3]) && straddles(p[2], p[3], p[0], p[1]);
    c->first = mf_min_u32(one, other);
    c->second = mf_max_u32(one, other);
}

static mf_status check_simple(const mf_obstacle *polygon, const mf_allocator *allocator,
                              mf_error *error)
{
    uint32_t count = polygon->def.point_count;
    mf_tree tree = {0};
    if (!mf_tree_reserve(&tree, allocator, count))
        return MF_FAIL_MEMORY(error);
    for (uint32_t e = 0; e < count; e++) {
        mf_box start = {polygon->points[e], polygon->points[e]};
        tree.items[e] =
            (mf_tree_item){mf_box_around(start, polygon->points[(e + 1) % count]), e, 0};
    }
    mf_tree_build(&tree, count);
    crossing c = {.polygon = polygon};
    for (c.edge = tree.items; c.edge < tree.items + count && !c.found; c.edge++)
        mf_tree_walk(&tree, rate_by_overlap, visit_for_crossing, &c);
    mf_tree_free(&tree, allocator);
    if (!c.found)
        return MF_OK;
    mf_vec2d first = point_of(polygon, c.first);
    mf_vec2d second = point_of(polygon, c.second);
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "polygon crosses itself: the side from [%g, %g] meets the side from [%g, %g]; "
                   "list the points in order round the outline",
                   first.x, first.y, second.x, second.y);
}

static void make_clockwise(mf_obstacle *polygon)
{
    uint32_t count = polygon->def.point_count;
    double area = 0;
    for (uint32_t i = 0; i < count; i++)
        area += mf_cross(point_of(polygon, i), point_of(polygon, i + 1));
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        mf_vec2 swapped = polygon->points[i];
        polygon->points[i] = polygon->points[count - 1 - i];
        polygon->points[count - 1 - i] = swapped;
    }
}

static bool is_same(mf_vec2 a, mf_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

mf_status mf_take_outline(mf_obstacle *obstacle, const mf_allocator *allocator, mf_error *error)
{
    mf_obstacle_def *def = &obstacle->def;
    mf_vec2 *points = obstacle->points;
    uint32_t count = 0;
    for (size_t i = 0; i < def->point_count; i++) {
        points[count] = (mf_vec2){def->points[2 * i], def->points[2 * i + 1]};
        count += count == 0 || !is_same(points[count], points[count - 1]);
    }
    if (def->shape == MF_SHAPE_RECTANGLE) {
        points[2] = points[1];
        points[1] = (mf_vec2){points[2].x, points[0].y};
        points[3] = (mf_vec2){points[0].x, points[2].y};
        def->shape = MF_SHAPE_POLYGON;
        count = 4;
    }
    if (def->shape == MF_SHAPE_POLYGON && count > 1 && is_same(points[0], points[count - 1]))
        count--;
    MF_TRY(check_count(def->shape, count, "different ", error));
    def->point_count = count;
    def->points = NULL;

    obstacle->box = (mf_box){points[0], points[0]};
    for (uint32_t i = 0; i < count; i++)
        obstacle->box = mf_box_around(obstacle->box, points[i]);
    if (def->shape != MF_SHAPE_POLYGON)
        return MF_OK;
    MF_TRY(check_simple(obstacle, allocator, error));
    make_clockwise(obstacle);
    return MF_OK;
}
