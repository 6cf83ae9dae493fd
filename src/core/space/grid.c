#include "space/grid.h"

#include <string.h>

static uint32_t cell_budget(uint32_t agents)
{
    return agents + 1024;
}

size_t mf_grid_table_size(uint32_t agents)
{
    return (size_t)cell_budget(agents) + 2;
}

/* How many cells fit along a side. The margin covers the rounding of a coordinate's cell and of
 * an offset, so that no pair within reach is more than `per_reach` cells apart. */
static uint32_t cells_that_fit(float side, float reach, uint32_t per_reach)
{
    double safe_reach = (double)reach * (1 + 0x1p-20) + (double)side * 0x1p-21;
    return mf_max_u32((uint32_t)((double)side * per_reach / safe_reach), 1);
}

static mf_grid_axis tile(float side, uint32_t fitting, uint32_t allowed)
{
    uint32_t tiles = (fitting + allowed - 1) / allowed;
    uint32_t cells = fitting / tiles;
    return (mf_grid_axis){cells, cells * tiles, (float)(cells * tiles) / side};
}

void mf_grid_lay_out(mf_grid *grid, mf_extent extent, float reach, uint32_t agents)
{
    uint32_t budget = cell_budget(agents);
    uint32_t rows = cells_that_fit(extent.height, reach, 1);
    uint32_t columns = cells_that_fit(extent.width, reach, MF_CELLS_PER_REACH);
    uint32_t rows_of_a_square = (uint32_t)sqrt((double)budget / MF_CELLS_PER_REACH);
    grid->rows = tile(extent.height, rows, mf_max_u32(rows_of_a_square, budget / columns));
    grid->columns = tile(extent.width, columns, budget / grid->rows.cells);
}

void mf_grid_locate(const mf_grid *grid, const float *x, const float *y, uint32_t *cell,
                    mf_range agents)
{
    mf_grid_axis rows = grid->rows;
    mf_grid_axis columns = grid->columns;
    for (uint32_t i = agents.begin; i < agents.end; i++)
        cell[i] =
            mf_grid_cell_along(rows, y[i]) * columns.cells + mf_grid_cell_along(columns, x[i]);
}

void mf_grid_sort(mf_grid *grid, const uint32_t *cell, uint32_t *order, uint32_t agents)
{
    /* Counted two places ahead, each entry is the cursor of the cell before it, and ends as the
     * start of its own. */
    uint32_t cells = grid->rows.cells * grid->columns.cells;
    uint32_t *start = grid->start;
    memset(start, 0, ((size_t)cells + 2) * sizeof *start);
    for (uint32_t i = 0; i < agents; i++)
        start[cell[i] + 2]++;
    uint32_t total = 0;
    for (uint32_t c = 2; c <= cells; c++) {
        total += start[c];
        start[c] = total;
    }
    for (uint32_t i = 0; i < agents; i++)
        order[start[cell[i] + 1]++] = i;
}

static uint32_t cells_around(mf_grid_axis axis, float coordinate, double distance,
                             mf_range ranges[2])
{
    double reach = distance * (double)axis.cells_per_unit + 2;
    uint32_t cell = mf_grid_cell_along(axis, coordinate);
    bool crosses_edge = false;
    return mf_grid_widen(cell, cell, reach < axis.cells ? (uint32_t)reach : axis.cells, axis.cells,
                         ranges, &crosses_edge);
}

void mf_grid_visit(const mf_grid *grid, mf_vec2 center, double distance, mf_span_visitor *visit,
                   void *context)
{
    mf_range rows[2];
    mf_range columns[2];
    uint32_t row_parts = cells_around(grid->rows, center.y, distance, rows);
    uint32_t column_parts = cells_around(grid->columns, center.x, distance, columns);
    for (uint32_t part = 0; part < row_parts; part++) {
        for (uint32_t r = rows[part].begin; r < rows[part].end; r++) {
            const uint32_t *start = grid->start + (size_t)r * grid->columns.cells;
            for (uint32_t c = 0; c < column_parts; c++)
                visit(context, (mf_range){start[columns[c].begin], start[columns[c].end]});
        }
    }
}
