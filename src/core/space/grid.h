/* The neighbor grid. Agents are sorted into rows at least one reach high and cells a quarter as
 * wide, so the candidates for a run of agents are a few unbroken stretches of the arrays.
 *
 * A world with more cells than the budget is tiled onto a smaller table: far places share a
 * cell and the distance test tells them apart. Cells thus stay small in a world of any size. */
#ifndef MF_SPACE_GRID_H
#define MF_SPACE_GRID_H

#include "space/extent.h"

#define MF_CELLS_PER_REACH 4U

typedef struct mf_grid_axis {
    uint32_t cells;       /* in the table */
    uint32_t world_cells; /* across the world: a multiple of `cells` */
    float cells_per_unit;
} mf_grid_axis;

typedef struct mf_grid {
    mf_grid_axis columns, rows;
    uint32_t *start; /* each cell's first agent, then the number of agents */
} mf_grid;

/* Where the agents within reach of a run of agents may be. */
typedef struct mf_candidates {
    mf_range spans[6]; /* ascending, and none twice */
    uint32_t count;
    bool crosses_edge; /* some may be nearer the other way round */
} mf_candidates;

/* The entries that `start` needs for this many agents. */
size_t mf_grid_table_size(uint32_t agents);

/* Chooses the cells. The choice depends on these arguments alone. */
void mf_grid_lay_out(mf_grid *grid, mf_extent extent, float reach, uint32_t agents);

/* Writes the cell of each agent in a range. */
void mf_grid_locate(const mf_grid *grid, const float *x, const float *y, uint32_t *cell,
                    mf_range agents);

/* Fills `start`, and `order` with the agents by cell. The sort is stable. */
void mf_grid_sort(mf_grid *grid, const uint32_t *cell, uint32_t *order, uint32_t agents);

/* Calls `visit` with spans of the sorted agents that hold all within any distance of a point. */
typedef void mf_span_visitor(void *context, mf_range span);
void mf_grid_visit(const mf_grid *grid, mf_vec2 center, double distance, mf_span_visitor *visit,
                   void *context);

static inline uint32_t mf_grid_cell_along(mf_grid_axis axis, float coordinate)
{
    uint32_t cell = (uint32_t)(int32_t)(coordinate * axis.cells_per_unit);
    cell = mf_min_u32(cell, axis.world_cells - 1);
    return cell < axis.cells ? cell : cell % axis.cells;
}

/* The first agent after a row. */
static inline uint32_t mf_grid_row_end(const mf_grid *grid, uint32_t row)
{
    return grid->start[(size_t)(row + 1) * grid->columns.cells];
}

/* The cells from `reach` before `first` to `reach` after `last`, on an axis that wraps: one
 * range or two, ascending. Returns how many, and notes if they meet the end of the axis. */
static inline uint32_t mf_grid_widen(uint32_t first, uint32_t last, uint32_t reach, uint32_t cells,
                                     mf_range ranges[2], bool *crosses_edge)
{
    uint32_t end = last + reach + 1;
    if (first >= reach && end <= cells) {
        ranges[0] = (mf_range){first - reach, end};
        return 1;
    }
    *crosses_edge = true;
    if (end + reach - first >= cells) {
        ranges[0] = (mf_range){0, cells};
        return 1;
    }
    ranges[0] = (mf_range){0, end % cells};
    ranges[1] = (mf_range){(first + cells - reach) % cells, cells};
    return 2;
}

/* The candidates of the sorted agents that lie in one row, between two columns. */
static inline void mf_grid_candidates(const mf_grid *grid, uint32_t row, uint32_t first_column,
                                      uint32_t last_column, mf_candidates *found)
{
    mf_range rows[2];
    mf_range columns[2];
    found->count = 0;
    found->crosses_edge = false;
    uint32_t row_parts = mf_grid_widen(row, row, 1, grid->rows.cells, rows, &found->crosses_edge);
    uint32_t column_parts = mf_grid_widen(first_column, last_column, MF_CELLS_PER_REACH,
                                          grid->columns.cells, columns, &found->crosses_edge);
    for (uint32_t part = 0; part < row_parts; part++) {
        for (uint32_t r = rows[part].begin; r < rows[part].end; r++) {
            const uint32_t *start = grid->start + (size_t)r * grid->columns.cells;
            for (uint32_t c = 0; c < column_parts; c++)
                found->spans[found->count++] =
                    (mf_range){start[columns[c].begin], start[columns[c].end]};
        }
    }
}

#endif
