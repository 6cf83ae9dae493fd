/* Finds the narrow gaps between obstacles, which let one mesh serve bodies of every radius.
 *
 * A body cannot cross the shortest line between two obstacles if that is shorter than the body is
 * wide. Each such line becomes an edge of the mesh, with its length as its width. Only the lines
 * whose circle holds no other obstacle are needed (Gabriel's condition), because those are the
 * bottlenecks of the free space. Two places are then connected for a body exactly when their
 * triangles are connected through edges that are wide enough. */
#include "navigation/chunk_input.h"

/* A line ends this many units beyond an edge, so that it meets the edge however that is rounded. */
#define OVERSHOOT 16.0

/* A gap is dropped only if something lies more than this many units inside its circle. */
#define TOLERANCE 4.0

typedef struct vertex_search {
    mf_chunk_input *input;
    mf_circle vertex; /* a corner has a radius of 0 */
    mf_box box;
} vertex_search;

/* Boxes are relative to the chunk, and rounded outward. */
static mf_box box_of(const mf_chunk_input *input, mf_vec2d a, mf_vec2d b, double radius)
{
    a = mf_sub(a, mf_vec2d_at(input->low));
    b = mf_sub(b, mf_vec2d_at(input->low));
    double pad = radius + (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + radius) * 0x1p-22;
    return (mf_box){mf_to_float((mf_vec2d){mf_dmin(a.x, b.x) - pad, mf_dmin(a.y, b.y) - pad}),
                    mf_to_float((mf_vec2d){mf_dmax(a.x, b.x) + pad, mf_dmax(a.y, b.y) + pad})};
}

static double rate_by_overlap(void *context, const mf_tree_node *node)
{
    return mf_boxes_overlap(((const vertex_search *)context)->box, node->box) ? 0 : MF_TREE_SKIP;
}

static void list_wall(void *context, const mf_tree_item *item)
{
    vertex_search *s = context;
    if (mf_boxes_overlap(s->box, item->box))
        s->input->failed |= !MF_PUSH(s->input->allocator, s->input->near, item->index);
}

/* Returns a wall relative to the vertex, so that all images of a wrapped world get the same bits.
 */
static mf_edge wall_near(const vertex_search *s, uint32_t index)
{
    mf_edge wall = s->input->walls.at[s->input->near.at[index]];
    return (mf_edge){mf_sub(wall.a, s->vertex.center), mf_sub(wall.b, s->vertex.center),
                     wall.radius};
}

/* For a level or upright wall the result does not depend on how far the wall goes on. */
static mf_vec2d closest_to(mf_vec2d point, mf_edge wall)
{
    if (wall.a.x != wall.b.x && wall.a.y != wall.b.y)
        return mf_closest_on_segment(point, wall.a, wall.b);
    return (mf_vec2d){mf_dclamp(point.x, mf_dmin(wall.a.x, wall.b.x), mf_dmax(wall.a.x, wall.b.x)),
                      mf_dclamp(point.y, mf_dmin(wall.a.y, wall.b.y), mf_dmax(wall.a.y, wall.b.y))};
}

/* `*blocker` is the wall to try first, since one wall usually rules out many gaps. */
static bool is_empty(const vertex_search *s, mf_circle circle, uint32_t *blocker)
{
    uint32_t count = s->input->near.count;
    for (uint32_t n = 0; n < count && circle.radius > TOLERANCE; n++) {
        mf_edge wall = wall_near(s, (*blocker + n) % count);
        mf_vec2d delta = mf_sub(closest_to(circle.center, wall), circle.center);
        double least = circle.radius - TOLERANCE + wall.radius;
        if (mf_dot(delta, delta) < least * least) {
            *blocker = (*blocker + n) % count;
            return false;
        }
    }
    return true;
}

static void add_line(const vertex_search *s, mf_vec2d from, mf_vec2d to, double gap)
{
    mf_add_segment(s->input, mf_snapped_sum(s->vertex.center, from),
                   mf_snapped_sum(s->vertex.center, to), (float)mf_dmax(gap, 0));
}

static void add_gap_to(const vertex_search *s, mf_edge wall, uint32_t *blocker)
{
    const mf_mesh_layout *layout = s->input->layout;
    double radius = s->vertex.radius;
    mf_vec2d foot = closest_to((mf_vec2d){0, 0}, wall);
    double distance = mf_length(foot);
    double gap = distance - radius - wall.radius;

    /* A wall that ends at the vertex leaves no gap, and a circle finds its own gaps to corners. */
    if (gap >= layout->widest || mf_is_zero(wall.a) || mf_is_zero(wall.b) ||
        (radius == 0 && wall.radius > 0))
        return;
    double depths[] = {mf_polygon_depth(layout, radius), mf_polygon_depth(layout, wall.radius)};
    mf_vec2d normal = mf_normalize_or(mf_perp(mf_sub(wall.b, wall.a)), (mf_vec2d){1, 0});
    mf_vec2d toward = distance > 0.01 ? mf_scale(foot, 1 / distance) : normal;
    if (gap < -depths[0] - depths[1] ||
        !is_empty(s, (mf_circle){mf_scale(toward, radius + gap / 2), gap / 2}, blocker))
        return;

    mf_vec2d end = mf_mul_add(foot, toward, OVERSHOOT);
    if (wall.radius > 0)
        end = mf_mul_add(foot, toward, depths[1] - wall.radius);
    else if (mf_length(mf_sub(foot, wall.a)) < OVERSHOOT)
        end = wall.a;
    else if (mf_length(mf_sub(foot, wall.b)) < OVERSHOOT)
        end = wall.b;
    else if (distance == 0 && (normal.x == 0 || normal.y == 0))
        return; /* rounding never bends such a wall away from a point on it */
    else if (distance < OVERSHOOT)
        add_line(s, (mf_vec2d){0, 0}, mf_scale(toward, -OVERSHOOT), gap);
    add_line(s, mf_scale(toward, radius - depths[0]), end, gap);
}

static void add_gaps_from(mf_chunk_input *input, mf_circle vertex)
{
    double margin = mf_chunk_margin(input->layout) + vertex.radius;
    mf_vec2d at = vertex.center;
    if (at.x < input->low.x - margin || at.x > input->high.x + margin ||
        at.y < input->low.y - margin || at.y > input->high.y + margin)
        return;
    vertex_search s = {input, vertex, box_of(input, at, at, vertex.radius + input->layout->widest)};
    input->near.count = 0;
    mf_tree_walk(&input->tree, rate_by_overlap, list_wall, &s);
    uint32_t blocker = 0;
    for (uint32_t n = 0; n < input->near.count; n++)
        add_gap_to(&s, wall_near(&s, n), &blocker);
}

void mf_add_gaps(mf_chunk_input *input)
{
    input->failed |= !mf_tree_reserve(&input->tree, input->allocator, input->walls.count + 1);
    if (input->failed)
        return;
    const mf_edge *walls = input->walls.at;
    for (uint32_t w = 0; w < input->walls.count; w++)
        input->tree.items[w] =
            (mf_tree_item){box_of(input, walls[w].a, walls[w].b, walls[w].radius), w, 0};
    mf_tree_build(&input->tree, input->walls.count);
    for (uint32_t w = 0; w < input->walls.count; w++) {
        add_gaps_from(input, (mf_circle){walls[w].a, walls[w].radius});
        if (!mf_is_zero(mf_sub(walls[w].a, walls[w].b)))
            add_gaps_from(input, (mf_circle){walls[w].b, 0});
    }
}
