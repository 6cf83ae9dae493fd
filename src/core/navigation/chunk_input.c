#include "navigation/chunk_input.h"

#include <stdlib.h>

#define PI 3.141592653589793
#define MAX_SIDES 1024
#define PIECE_WIDTHS 10
#define MAX_PIECES 32

/* Rounding cannot move an edge this many units. */
#define SLACK 16

/* Returns enough sides that the polygon is at most half a body's width inside its circle. */
static uint32_t sides_of(const mf_mesh_layout *layout, double radius)
{
    return (uint32_t)mf_dclamp(ceil(PI * sqrt(radius / layout->widest)), 6, MAX_SIDES);
}

double mf_polygon_depth(const mf_mesh_layout *layout, double radius)
{
    double half_angle = PI / sides_of(layout, radius);
    return mf_dmin(radius * (half_angle * half_angle / 2 + 1e-6) + SLACK, radius);
}

/* A search never goes back across the edge that it has come by. So that a route can join a road and
 * leave it again on the same side, the edges of terrain are cut into pieces. */
static void add_in_pieces(mf_chunk_input *input, mf_segment segment)
{
    mf_vec2d run = mf_sub(mf_vec2d_at(segment.b), mf_vec2d_at(segment.a));
    double pieces =
        segment.width < INFINITY ? 0 : mf_length(run) / (PIECE_WIDTHS * input->layout->widest);
    uint32_t count = 1 + (uint32_t)mf_dmin(pieces, MAX_PIECES - 1);
    mf_point from = segment.a;
    for (uint32_t i = 1; i <= count; i++) {
        mf_point to = {segment.a.x + (int32_t)(run.x * i / count),
                       segment.a.y + (int32_t)(run.y * i / count)};
        if (i < count && (to.x == input->low.x || to.x == input->high.x || to.y == input->low.y ||
                          to.y == input->high.y))
            continue;
        input->failed |=
            !MF_PUSH(input->allocator, input->segments, (mf_segment){from, to, segment.width});
        from = to;
    }
}

/* Clipping goes by columns first and by rows second, and rounds each cut to an odd coordinate. Two
 * chunks therefore find the same point on the border between them, and it is never a corner. */
void mf_add_segment(mf_chunk_input *input, mf_vec2d a, mf_vec2d b, float width)
{
    mf_vec2d low = mf_vec2d_at(input->low);
    mf_vec2d high = mf_vec2d_at(input->high);
    mf_vec2d left = a.x <= b.x ? a : b;
    mf_vec2d right = a.x <= b.x ? b : a;
    if (right.x < low.x || left.x > high.x)
        return;
    mf_vec2d run = mf_sub(right, left);
    mf_vec2d ends[] = {left, right};
    for (int i = 0; i < 2; i++) {
        double x = mf_dclamp(ends[i].x, low.x, high.x);
        if (x != ends[i].x)
            ends[i] = (mf_vec2d){x, mf_snapped_sum(left, mf_scale(run, (x - left.x) / run.x)).y};
    }
    mf_vec2d top = ends[ends[0].y > ends[1].y];
    mf_vec2d bottom = ends[ends[0].y <= ends[1].y];
    if (bottom.y < low.y || top.y > high.y)
        return;
    mf_point points[2];
    for (int i = 0; i < 2; i++) {
        mf_vec2d end = i ? bottom : top;
        double y = mf_dclamp(end.y, low.y, high.y);
        if (y != end.y) {
            double x = top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
            end.x = mf_dclamp(2 * floor(x / 2) + 1, low.x + 1, high.x - 1);
        }
        points[i] = (mf_point){(int32_t)end.x, (int32_t)y};
    }
    add_in_pieces(input, (mf_segment){points[0], points[1], width});
}

/* What is flush with a wall of the world goes just outside it, and leaves no sliver. */
static double snap(const mf_mesh_layout *layout, int axis, double coordinate, double shift)
{
    double snapped = 2 * floor(coordinate * layout->scale / 2) + 1;
    if (!layout->wraps)
        return snapped == 1 ? -1 : snapped;
    return snapped + floor(shift * layout->scale / layout->size[axis] + 0.5) * layout->size[axis];
}

static mf_edge snap_edge(const mf_mesh_layout *layout, const mf_edge *edge, mf_vec2d shift)
{
    return (mf_edge){{snap(layout, 0, edge->a.x, shift.x), snap(layout, 1, edge->a.y, shift.y)},
                     {snap(layout, 0, edge->b.x, shift.x), snap(layout, 1, edge->b.y, shift.y)},
                     edge->radius * layout->scale};
}

static void add_outline(mf_chunk_input *input, mf_edge edge, uint32_t least_sides, float width)
{
    if (edge.radius == 0) {
        mf_add_segment(input, edge.a, edge.b, width);
        return;
    }
    uint32_t sides = mf_max_u32(sides_of(input->layout, edge.radius), least_sides);
    mf_vec2d last = mf_snapped_sum(edge.a, (mf_vec2d){edge.radius, 0});
    for (uint32_t i = 1; i <= sides; i++) {
        mf_vec2 direction = mf_direction(360 * (float)i / (float)sides);
        mf_vec2d next = mf_snapped_sum(edge.a, mf_scale(mf_to_double(direction), edge.radius));
        mf_add_segment(input, last, next, width);
        last = next;
    }
}

static void add_wall(void *context, const mf_edge *edge, mf_vec2d shift)
{
    mf_chunk_input *input = context;
    mf_edge wall = snap_edge(input->layout, edge, shift);
    add_outline(input, wall, 0, 0);
    input->failed |= !MF_PUSH(input->allocator, input->walls, wall);
    if (mf_is_zero(mf_sub(edge->a, edge->b)))
        input->failed |=
            !MF_PUSH(input->allocator, input->circles, (mf_circle){wall.a, wall.radius});
}

static void add_area_edge(void *context, const mf_edge *edge, mf_vec2d shift)
{
    mf_chunk_input *input = context;
    add_outline(input, snap_edge(input->layout, edge, shift), 12, INFINITY);
}

typedef struct tile_image {
    mf_chunk_input *input;
    mf_vec2d shift;
} tile_image;

static void add_terrain_edge(void *context, mf_vec2 a, mf_vec2 b)
{
    const tile_image *image = context;
    add_area_edge(image->input, &(mf_edge){mf_to_double(a), mf_to_double(b), 0}, image->shift);
}

static void add_terrain(mf_chunk_input *input, const mf_world *world, mf_vec2d low, mf_vec2d high)
{
    mf_visit_edges(&(mf_query_filter){world->areas, .layer = input->layout->layer}, low, high,
                   add_area_edge, input);
    int images = input->layout->wraps;
    for (int row = -images; world->obstacles->map.tiles && row <= images; row++) {
        for (int column = -images; column <= images; column++) {
            tile_image image = {
                input, {column * (double)world->def.size[0], row * (double)world->def.size[1]}};
            mf_visit_tile_terrain(&world->obstacles->map, mf_sub(low, image.shift),
                                  mf_sub(high, image.shift), add_terrain_edge, &image);
        }
    }
}

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

/* Z-order keeps the triangulation's walks short. Any total order would make it repeatable. */
static int compare_points(mf_point a, mf_point b)
{
    uint32_t x = (uint32_t)a.x ^ (uint32_t)b.x;
    uint32_t y = (uint32_t)a.y ^ (uint32_t)b.y;
    return y < x && y < (x ^ y) ? compare(a.x, b.x) : compare(a.y, b.y);
}

static int compare_segments(const void *first, const void *second)
{
    const mf_segment *a = first;
    const mf_segment *b = second;
    int order = compare_points(a->a, b->a);
    order = order ? order : compare_points(a->b, b->b);
    return order ? order : compare((double)a->width, (double)b->width);
}

static int compare_circles(const void *first, const void *second)
{
    const mf_circle *a = first;
    const mf_circle *b = second;
    int order = compare(a->center.x, b->center.x);
    order = order ? order : compare(a->center.y, b->center.y);
    return order ? order : compare(a->radius, b->radius);
}

/* The chunk's sides are walls where they are those of a walled world. Gaps can end at those too. */
static void add_sides(mf_chunk_input *input)
{
    const mf_mesh_layout *layout = input->layout;
    mf_point low = input->low;
    mf_point high = input->high;
    const mf_point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    const bool is_outer[] = {low.y == 0, high.x == layout->size[0], high.y == layout->size[1],
                             low.x == 0};
    mf_vec2d size = {layout->size[0], layout->size[1]};
    const mf_edge borders[] = {{{-size.x, 0}, {2 * size.x, 0}, 0},
                               {{size.x, -size.y}, {size.x, 2 * size.y}, 0},
                               {{-size.x, size.y}, {2 * size.x, size.y}, 0},
                               {{0, -size.y}, {0, 2 * size.y}, 0}};
    for (int side = 0; side < 4; side++) {
        float width = is_outer[side] && !layout->wraps ? 0 : INFINITY;
        input->failed |= !MF_PUSH(input->allocator, input->segments,
                                  (mf_segment){corners[side], corners[side + 1], width});
        if (!layout->wraps)
            input->failed |= !MF_PUSH(input->allocator, input->walls, borders[side]);
    }
}

bool mf_gather_chunk_input(mf_chunk_input *input, const mf_world *world,
                           const mf_mesh_layout *layout, uint32_t column, uint32_t row)
{
    input->allocator = &world->allocator;
    input->layout = layout;
    input->low = (mf_point){mf_chunk_border(layout, 0, column), mf_chunk_border(layout, 1, row)};
    input->high =
        (mf_point){mf_chunk_border(layout, 0, column + 1), mf_chunk_border(layout, 1, row + 1)};
    input->segments.count = input->circles.count = input->walls.count = 0;
    input->failed = false;

    mf_vec2d margin = {mf_chunk_margin(layout), mf_chunk_margin(layout)};
    mf_vec2d low = mf_scale(mf_sub(mf_vec2d_at(input->low), margin), 1 / layout->scale);
    mf_vec2d high = mf_scale(mf_add(mf_vec2d_at(input->high), margin), 1 / layout->scale);
    mf_query_filter filter = {world->obstacles, .layer = layout->layer,
                              .ignores_doors = layout->ignores_doors};
    mf_visit_edges(&filter, low, high, add_wall, input);
    if (world->areas->has_terrain)
        add_terrain(input, world, low, high);
    add_sides(input);
    if (!input->failed)
        mf_add_gaps(input);
    if (input->failed)
        return false;
    qsort(input->segments.at, input->segments.count, sizeof(mf_segment), compare_segments);
    if (input->circles.count > 0)
        qsort(input->circles.at, input->circles.count, sizeof(mf_circle), compare_circles);
    return true;
}

void mf_chunk_input_free(mf_chunk_input *input, const mf_allocator *allocator)
{
    void *const blocks[] = {input->segments.at, input->circles.at, input->walls.at, input->near.at};
    for (size_t i = 0; i < MF_COUNT_OF(blocks); i++)
        mf_release(allocator, blocks[i]);
    mf_tree_free(&input->tree, allocator);
}
