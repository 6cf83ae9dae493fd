/* An `axis` is the direction in which a line of tiles runs: 0 for a row, and 1 for a column. */
#include "geometry/tile_grid.h"

#include "base/compiler.h"

#include <string.h>

static const mf_tile_kind ground = {false, 1, 1};

static const mf_tile_kind *kind_at(const mf_tile_grid *grid, int64_t column, int64_t row)
{
    bool is_inside = column >= 0 && row >= 0 && column < grid->count[0] && row < grid->count[1];
    return is_inside ? &grid->kinds[grid->tiles[row * grid->count[0] + column]] : &ground;
}

static size_t words_per_line(const mf_tile_grid *grid, int axis)
{
    return (grid->count[axis] + 63) / 64;
}

/* A bitmap has an empty line before its first and after its last. */
static void set_wall_bits(const mf_tile_grid *grid, uint32_t column, uint32_t row, bool is_wall)
{
    const uint32_t place[] = {column, row};
    for (int axis = 0; axis < 2; axis++) {
        uint64_t *line = grid->walls[axis] + (place[1 - axis] + 1) * words_per_line(grid, axis);
        uint64_t bit = (uint64_t)1 << place[axis] % 64;
        line[place[axis] / 64] = (line[place[axis] / 64] & ~bit) | (is_wall ? bit : 0);
    }
}

static float cost_or_zero(const mf_tile_kind *kind)
{
    return kind->wall ? 0 : kind->cost;
}

/* Whether an outline bends at the top left of a tile. */
static bool is_corner(const mf_tile_grid *grid, int64_t column, int64_t row)
{
    float a = cost_or_zero(kind_at(grid, column - 1, row - 1));
    float b = cost_or_zero(kind_at(grid, column, row - 1));
    float c = cost_or_zero(kind_at(grid, column - 1, row));
    float d = cost_or_zero(kind_at(grid, column, row));
    return !(a == b && c == d) && !(a == c && b == d);
}

static uint32_t corners_in(const mf_tile_grid *grid, mf_range columns, mf_range rows)
{
    uint32_t corners = 0;
    for (uint32_t row = rows.begin; row <= rows.end; row++)
        for (uint32_t column = columns.begin; column <= columns.end; column++)
            corners += is_corner(grid, column, row);
    return corners;
}

bool mf_tile_grid_init(mf_tile_grid *grid, const mf_allocator *allocator, const mf_map_def *def)
{
    size_t tiles = (size_t)def->columns * def->rows;
    *grid = (mf_tile_grid){{def->columns, def->rows},
                           {def->tile_size[0], def->tile_size[1]},
                           def->kinds ? def->kind_count : MF_MAX_TILE_KINDS,
                           mf_allocate(allocator, MF_MAX_TILE_KINDS, sizeof *grid->kinds),
                           .tiles = mf_allocate(allocator, tiles, 1)};
    for (int axis = 0; axis < 2; axis++)
        grid->walls[axis] = mf_allocate(
            allocator, (grid->count[1 - axis] + 2) * words_per_line(grid, axis), sizeof(uint64_t));
    if (!grid->kinds || !grid->tiles || !grid->walls[0] || !grid->walls[1]) {
        mf_tile_grid_free(grid, allocator);
        return false;
    }
    for (uint32_t k = 0; k < grid->kind_count; k++) {
        mf_tile_kind kind = def->kinds ? def->kinds[k] : (mf_tile_kind){k > 0, 1, 1};
        if (kind.wall)
            kind.speed = kind.cost = 1;
        kind.cost = mf_is_set(kind.cost) ? kind.cost : 1 / kind.speed;
        grid->kinds[k] = kind;
    }
    memcpy(grid->tiles, def->tiles, tiles);
    for (uint32_t row = 0; row < def->rows; row++)
        for (uint32_t column = 0; column < def->columns; column++)
            if (kind_at(grid, column, row)->wall)
                set_wall_bits(grid, column, row, true);
    grid->corners = corners_in(grid, (mf_range){0, def->columns}, (mf_range){0, def->rows});
    return true;
}

void mf_tile_grid_free(mf_tile_grid *grid, const mf_allocator *allocator)
{
    void *const blocks[] = {grid->kinds, grid->tiles, grid->walls[0], grid->walls[1]};
    for (size_t i = 0; i < MF_COUNT_OF(blocks); i++)
        mf_release(allocator, blocks[i]);
    *grid = (mf_tile_grid){0};
}

void mf_tile_grid_set(mf_tile_grid *grid, uint32_t column, uint32_t row, uint8_t kind)
{
    mf_range columns = {column, column + 1};
    mf_range rows = {row, row + 1};
    grid->corners -= corners_in(grid, columns, rows);
    grid->tiles[(size_t)row * grid->count[0] + column] = kind;
    set_wall_bits(grid, column, row, grid->kinds[kind].wall);
    grid->corners += corners_in(grid, columns, rows);
}

const mf_tile_kind *mf_tile_at(const mf_tile_grid *grid, mf_vec2d point)
{
    if (!grid->tiles || point.x < 0 || point.y < 0)
        return &ground;
    return kind_at(grid, (int64_t)(point.x / (double)grid->size[0]),
                   (int64_t)(point.y / (double)grid->size[1]));
}

/* The part of the grid in a box. Along each axis it has the tiles that meet the box, and the
 * borders between tiles that cross it. Border n is the one before tile n. */
typedef struct window {
    mf_range tiles[2], borders[2];
} window;

static window window_of(const mf_tile_grid *grid, mf_vec2d low, mf_vec2d high)
{
    const double ends[2][2] = {{low.x, high.x}, {low.y, high.y}};
    window w;
    for (int axis = 0; axis < 2; axis++) {
        /* The slack covers the rounding of a border's coordinate to a float. */
        double count = grid->count[axis];
        double first = mf_dclamp(ends[axis][0] / (double)grid->size[axis] - 0.001, -1, count + 1);
        double last = mf_dclamp(ends[axis][1] / (double)grid->size[axis] + 0.001, -1, count);
        w.borders[axis] = (mf_range){(uint32_t)(first + 1), (uint32_t)(last + 1)};
        w.tiles[axis] = (mf_range){(uint32_t)mf_dmax(first, 0),
                                   mf_min_u32(w.borders[axis].end, grid->count[axis])};
    }
    return w;
}

static mf_vec2 point_on(const mf_tile_grid *grid, int axis, uint32_t border, uint32_t tile)
{
    float along = (float)tile * grid->size[axis];
    float across = (float)border * grid->size[1 - axis];
    return axis == 0 ? (mf_vec2){along, across} : (mf_vec2){across, along};
}

/* Removes the lowest run of ones from a word that is not 0, and returns its place. */
static mf_range take_run(uint64_t *bits)
{
    uint64_t carried = *bits + (*bits & (0 - *bits));
    mf_range run = {mf_lowest_bit(*bits), carried ? mf_lowest_bit(carried) : 64};
    *bits &= carried;
    return run;
}

static void visit_walls_on(const mf_tile_grid *grid, int axis, uint32_t border, mf_range tiles,
                           mf_tile_edge_visitor *visit, void *context)
{
    const uint64_t *before = grid->walls[axis] + border * words_per_line(grid, axis);
    const uint64_t *after = before + words_per_line(grid, axis);
    for (uint32_t word = tiles.begin / 64, base = 64 * word; base < tiles.end; word++, base += 64) {
        uint64_t wanted = UINT64_MAX << (tiles.begin > base ? tiles.begin - base : 0) &
                          UINT64_MAX >> (tiles.end < base + 64 ? base + 64 - tiles.end : 0);
        uint64_t faces[] = {after[word] & ~before[word], before[word] & ~after[word]};
        for (int side = 0; side < 2; side++) {
            while (faces[side] & wanted) {
                mf_range run = take_run(&faces[side]);
                if (base + run.end <= tiles.begin)
                    continue;
                mf_vec2 start = point_on(grid, axis, border, base + run.begin);
                mf_vec2 end = point_on(grid, axis, border, base + run.end);
                visit(context, side == axis ? start : end, side == axis ? end : start);
            }
        }
    }
}

void mf_visit_tile_walls(const mf_tile_grid *grid, mf_vec2d low, mf_vec2d high,
                         mf_tile_edge_visitor *visit, void *context)
{
    window w = window_of(grid, low, high);
    for (int axis = 0; axis < 2 && w.tiles[axis].begin < w.tiles[axis].end; axis++)
        for (uint32_t b = w.borders[1 - axis].begin; b < w.borders[1 - axis].end; b++)
            visit_walls_on(grid, axis, b, w.tiles[axis], visit, context);
}

static bool cost_changes(const mf_tile_grid *grid, int axis, int64_t border, int64_t tile)
{
    const mf_tile_kind *a =
        axis ? kind_at(grid, border - 1, tile) : kind_at(grid, tile, border - 1);
    const mf_tile_kind *b = axis ? kind_at(grid, border, tile) : kind_at(grid, tile, border);
    return !a->wall && !b->wall && a->cost != b->cost;
}

void mf_visit_tile_terrain(const mf_tile_grid *grid, mf_vec2d low, mf_vec2d high,
                           mf_tile_edge_visitor *visit, void *context)
{
    window w = window_of(grid, low, high);
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t b = w.borders[1 - axis].begin; b < w.borders[1 - axis].end; b++) {
            for (uint32_t tile = w.tiles[axis].begin; tile < w.tiles[axis].end; tile++) {
                uint32_t first = tile;
                while (tile < w.tiles[axis].end && cost_changes(grid, axis, b, tile))
                    tile++;
                if (tile > first)
                    visit(context, point_on(grid, axis, b, first), point_on(grid, axis, b, tile));
            }
        }
    }
}
