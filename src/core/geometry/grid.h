/* The neighbor grid. Agents are sorted into rows at least one reach high and cells a quarter as
 * wide, so the candidates for a run of agents are a few contiguous spans of the arrays. The few
 * agents that look beyond the reach get more spans.
 *
 * A world with more cells than the budget is tiled onto a smaller table: far places share a cell
 * and the distance test tells them apart. Cells thus stay small in a world of any size. */
#ifndef MF_GEOMETRY_GRID_H
#define MF_GEOMETRY_GRID_H

#include "geometry/vec2d.h"

#define MF_CELLS_PER_REACH 4U

typedef struct mf_grid_axis {
    uint32_t cells;       /* in the table */
    uint32_t world_cells; /* across the world: a multiple of `cells` */
    float cells_per_unit;
} mf_grid_axis;

typedef struct mf_grid {
    mf_extent extent;
    float reach;
    mf_grid_axis columns, rows;
    uint32_t *start; /* each cell's first agent, then the number of agents */
} mf_grid;

#define MF_MAX_SPANS 32U

/* The spans that hold every agent within some distance of a run of agents. */
typedef struct mf_candidates {
    mf_range spans[MF_MAX_SPANS]; /* in ascending order, with no overlap */
    uint32_t count;
    uint32_t across; /* a bit for each span whose agents may be nearer the other way round */
} mf_candidates;

/* Returns the number of entries that `start` needs for this many agents. */
size_t mf_grid_table_size(uint32_t agents);

/* Chooses the cells. The choice depends on these arguments alone. */
void mf_grid_lay_out(mf_grid *grid, mf_extent extent, float reach, uint32_t agents);

/* A stable counting sort that threads can share. First each chunk of agents is located, and counted
 * by the stripe of the table that they fall in. Then each stripe is sorted alone, from the few
 * chunks that reach it: agents are still nearly in the order of the last tick. */
#define MF_MAX_STRIPES 32U

typedef struct mf_sort {
    mf_grid *grid;
    uint32_t agents, chunk;  /* in all, and in a chunk */
    uint32_t stripes, shift; /* a cell's stripe is its number shifted right */
    uint32_t *tallies;       /* MF_MAX_STRIPES for each chunk */
    uint32_t *cell, *order;  /* each agent's cell, and the agents in cell order */
} mf_sort;

/* Divides the table into at most that many stripes. */
void mf_sort_divide(mf_sort *sort, uint32_t stripes);

void mf_sort_locate(const mf_sort *sort, const float *x, const float *y, mf_range chunk);

/* Sorts one stripe, which fills its part of the grid's `start` and of `order`. */
void mf_sort_stripe(const mf_sort *sort, uint32_t stripe);

/* A box, which in a wrapped world may pass the edge. */
typedef struct mf_area {
    mf_vec2d middle, half; /* `half` is half the width and height */
} mf_area;

/* Cells along an axis. They go on from the last to cell 0. */
typedef struct mf_cell_run {
    uint32_t first, count;
} mf_cell_run;

/* Returns the cells that can hold a point within `half` of `middle`, on a side with `cells`. */
mf_cell_run mf_cells_near(double middle, double half, float side, uint32_t cells, bool wraps);

/* Calls `visit` with ascending spans of the sorted agents that hold all who were in an area. */
typedef void mf_span_visitor(void *context, mf_range span);
void mf_grid_visit(const mf_grid *grid, mf_area area, mf_span_visitor *visit, void *context);

static inline uint32_t mf_grid_cell_along(mf_grid_axis axis, float coordinate)
{
    uint32_t cell = (uint32_t)(int32_t)(coordinate * axis.cells_per_unit);
    cell = mf_min_u32(cell, axis.world_cells - 1);
    return cell < axis.cells ? cell : cell % axis.cells;
}

/* Returns the index of the first agent after a row. */
static inline uint32_t mf_grid_row_end(const mf_grid *grid, uint32_t row)
{
    return grid->start[(size_t)(row + 1) * grid->columns.cells];
}

/* Lists the cells from `reach` before `first` to `reach` after `last` on an axis that wraps, as one
 * or two ascending ranges, and returns how many. `*across` gets a bit for each range that may lie
 * across the end of the axis. */
static inline uint32_t mf_grid_widen(uint32_t first, uint32_t last, uint32_t reach, uint32_t cells,
                                     mf_range ranges[2], uint32_t *across)
{
    uint32_t end = last + reach + 1;
    *across = 0;
    if (first >= reach && end <= cells) {
        ranges[0] = (mf_range){first - reach, end};
        return 1;
    }
    if (end + reach - first >= cells) {
        *across = 1;
        ranges[0] = (mf_range){0, cells};
        return 1;
    }
    *across = first < reach ? 2 : 1;
    ranges[0] = (mf_range){0, first < reach ? end : end - cells};
    ranges[1] = (mf_range){first < reach ? first + cells - reach : first - reach, cells};
    return 2;
}

/* Returns how many cells apart two agents can be that are within a distance of each other. */
static inline uint32_t mf_grid_cells_within(const mf_grid *grid, mf_grid_axis axis, float distance,
                                            uint32_t per_reach)
{
    if (distance == grid->reach)
        return per_reach;
    float cells = 1.001F * distance * axis.cells_per_unit + (float)axis.world_cells * 0x1p-20F;
    return (uint32_t)mf_min(cells + 1, (float)(distance < grid->reach ? per_reach : axis.cells));
}

/* Returns the candidates within a distance of the agents of one row that lie between two columns.
 * If that would take too many spans, it returns whole rows. */
static inline void mf_grid_candidates(const mf_grid *grid, uint32_t row, uint32_t first_column,
                                      uint32_t last_column, float distance, mf_candidates *found)
{
    mf_range rows[2];
    mf_range columns[2];
    uint32_t across[2];
    uint32_t up = mf_grid_cells_within(grid, grid->rows, distance, 1);
    uint32_t row_parts = mf_grid_widen(row, row, up, grid->rows.cells, rows, &across[0]);
    uint32_t column_parts =
        mf_grid_widen(first_column, last_column,
                      mf_grid_cells_within(grid, grid->columns, distance, MF_CELLS_PER_REACH),
                      grid->columns.cells, columns, &across[1]);
    if ((2 * up + 1) * column_parts > MF_MAX_SPANS) {
        for (uint32_t part = 0; part < row_parts; part++)
            found->spans[part] =
                (mf_range){grid->start[(size_t)rows[part].begin * grid->columns.cells],
                           mf_grid_row_end(grid, rows[part].end - 1)};
        found->count = row_parts;
        found->across = UINT32_MAX;
        return;
    }
    uint32_t count = 0;
    found->across = 0;
    for (uint32_t part = 0; part < row_parts; part++) {
        for (uint32_t r = rows[part].begin; r < rows[part].end; r++) {
            const uint32_t *start = grid->start + (size_t)r * grid->columns.cells;
            for (uint32_t c = 0; c < column_parts; c++) {
                found->across |= ((across[0] >> part | across[1] >> c) & 1) << count;
                found->spans[count++] = (mf_range){start[columns[c].begin], start[columns[c].end]};
            }
        }
    }
    found->count = count;
}

/* Takes the next batch of sorted agents that lie in one row, and finds their candidates. */
static inline mf_range mf_grid_batch(const mf_grid *grid, const float *x, const float *y,
                                     mf_range agents, float distance, mf_candidates *found)
{
    uint32_t row = mf_grid_cell_along(grid->rows, y[agents.begin]);
    agents.end = mf_min_u32(agents.end, mf_grid_row_end(grid, row));
    mf_grid_candidates(grid, row, mf_grid_cell_along(grid->columns, x[agents.begin]),
                       mf_grid_cell_along(grid->columns, x[agents.end - 1]), distance, found);
    return agents;
}

/* Returns the candidates within a distance of a position, as of the last sort. */
static inline void mf_candidates_around(const mf_grid *grid, mf_vec2 at, float distance,
                                        mf_candidates *found)
{
    uint32_t column = mf_grid_cell_along(grid->columns, at.x);
    mf_grid_candidates(grid, mf_grid_cell_along(grid->rows, at.y), column, column, distance, found);
}

#endif
