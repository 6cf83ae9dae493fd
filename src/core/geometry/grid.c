#include "geometry/grid.h"

#include <string.h>

/* Tiling mixes far places in one batch, so a crowd whose table is cheap to clear gets more cells.
 */
static uint32_t cell_budget(uint32_t agents)
{
    return agents + 1024 + 3 * mf_min_u32(agents, 16384);
}

size_t mf_grid_table_size(uint32_t agents)
{
    return (size_t)cell_budget(agents) + 2;
}

/* Returns how many cells fit along a side. The margin covers the rounding of a coordinate's cell
 * and of an offset, so that no pair within reach is more than `per_reach` cells apart. */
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
    grid->extent = extent;
    grid->reach = reach;
    uint32_t budget = cell_budget(agents);
    uint32_t rows = cells_that_fit(extent.height, reach, 1);
    uint32_t columns = cells_that_fit(extent.width, reach, MF_CELLS_PER_REACH);
    uint32_t rows_of_a_square = (uint32_t)sqrt((double)budget / MF_CELLS_PER_REACH);
    grid->rows = tile(extent.height, rows, mf_max_u32(rows_of_a_square, budget / columns));
    grid->columns = tile(extent.width, columns, budget / grid->rows.cells);
}

static uint32_t cells_of(const mf_grid *grid)
{
    return grid->rows.cells * grid->columns.cells;
}

void mf_sort_divide(mf_sort *sort, uint32_t stripes)
{
    uint32_t last = cells_of(sort->grid) - 1;
    for (sort->shift = 0; last >> sort->shift >= mf_min_u32(stripes, MF_MAX_STRIPES);)
        sort->shift++;
    sort->stripes = (last >> sort->shift) + 1;
    sort->grid->start[0] = 0;
}

/* Without tiling, and with signed numbers, the compiler can vectorize this loop. */
static void locate_untiled(const mf_grid *grid, const float *restrict x, const float *restrict y,
                           uint32_t *restrict cell, mf_range agents)
{
    float last_row = (float)(grid->rows.cells - 1);
    float last_column = (float)(grid->columns.cells - 1);
    float per_row = grid->rows.cells_per_unit;
    float per_column = grid->columns.cells_per_unit;
    int32_t width = (int32_t)grid->columns.cells;
    for (size_t i = agents.begin; i < agents.end; i++)
        cell[i] = (uint32_t)((int32_t)mf_min(y[i] * per_row, last_row) * width +
                             (int32_t)mf_min(x[i] * per_column, last_column));
}

void mf_sort_locate(const mf_sort *sort, const float *x, const float *y, mf_range chunk)
{
    mf_grid_axis rows = sort->grid->rows;
    mf_grid_axis columns = sort->grid->columns;
    uint32_t *cell = sort->cell;
    if (rows.cells == rows.world_cells && columns.cells == columns.world_cells)
        locate_untiled(sort->grid, x, y, cell, chunk);
    else
        for (uint32_t i = chunk.begin; i < chunk.end; i++)
            cell[i] =
                mf_grid_cell_along(rows, y[i]) * columns.cells + mf_grid_cell_along(columns, x[i]);

    uint32_t *tallies = sort->tallies + (size_t)(chunk.begin / sort->chunk) * MF_MAX_STRIPES;
    memset(tallies, 0, MF_MAX_STRIPES * sizeof *tallies);
    uint32_t shift = sort->shift;
    uint32_t differs = 0;
    for (size_t i = chunk.begin; i < chunk.end; i++)
        differs |= cell[i] ^ cell[chunk.begin];
    if (differs >> shift == 0)
        tallies[cell[chunk.begin] >> shift] = chunk.end - chunk.begin;
    else
        for (uint32_t i = chunk.begin; i < chunk.end; i++)
            tallies[cell[i] >> shift]++;
}

/* Counts the stripe's agents by cell, or with `order` puts each at its cell's cursor. */
static inline void scan_stripe(const mf_sort *sort, uint32_t stripe, uint32_t *cursors,
                               uint32_t *order)
{
    const uint32_t *cell = sort->cell;
    uint32_t shift = sort->shift;
    const uint32_t *tally = sort->tallies + stripe;
    for (uint32_t first = 0; first < sort->agents; first += sort->chunk, tally += MF_MAX_STRIPES) {
        uint32_t end = *tally ? mf_min_u32(first + sort->chunk, sort->agents) : first;
        for (uint32_t i = first; i < end; i++) {
            if (cell[i] >> shift != stripe)
                continue;
            uint32_t place = cursors[cell[i]]++;
            if (order)
                order[place] = i;
        }
    }
}

void mf_sort_stripe(const mf_sort *sort, uint32_t stripe)
{
    uint32_t total = 0;
    for (size_t chunk = 0; chunk * sort->chunk < sort->agents; chunk++)
        for (uint32_t before = 0; before < stripe; before++)
            total += sort->tallies[chunk * MF_MAX_STRIPES + before];

    /* A cell's cursor is stored in the next cell's entry, so it ends up as that cell's start. */
    uint32_t *cursors = sort->grid->start + 1;
    mf_range cells = {stripe << sort->shift,
                      mf_min_u32((stripe + 1) << sort->shift, cells_of(sort->grid))};
    memset(cursors + cells.begin, 0, (cells.end - cells.begin) * sizeof *cursors);
    scan_stripe(sort, stripe, cursors, NULL);
    for (uint32_t c = cells.begin; c < cells.end; c++) {
        uint32_t count = cursors[c];
        cursors[c] = total;
        total += count;
    }
    scan_stripe(sort, stripe, cursors, sort->order);
}

mf_cell_run mf_cells_near(double middle, double half, float side, uint32_t cells, bool wraps)
{
    double per_unit = cells / (double)side;
    half += (fabs(middle) + (double)side) * 0x1p-20;
    if (2 * half * per_unit + 2 >= cells && wraps)
        return (mf_cell_run){0, cells};
    double low = (middle - half) * per_unit;
    double high = (middle + half) * per_unit;
    if (!wraps) {
        uint32_t first = (uint32_t)mf_dclamp(low, 0, cells - 1);
        return (mf_cell_run){first, (uint32_t)mf_dclamp(high, 0, cells - 1) + 1 - first};
    }
    double turns = low >= 0 && low < cells ? 0 : floor(low / cells) * cells;
    uint32_t first = (uint32_t)mf_dclamp(low - turns, 0, cells - 1);
    return (mf_cell_run){first, (uint32_t)(high - turns) + 1 - first};
}

/* Lists the cells of the table that hold a run of the world's, as two ascending ranges. */
static void fold(mf_grid_axis axis, mf_cell_run run, mf_range ranges[2])
{
    uint32_t first = run.first < axis.cells ? run.first : run.first % mf_max_u32(axis.cells, 1);
    uint32_t end = first + mf_min_u32(run.count, axis.cells);
    ranges[0] = (mf_range){0, end > axis.cells ? end - axis.cells : 0};
    ranges[1] = (mf_range){first, mf_min_u32(end, axis.cells)};
}

void mf_grid_visit(const mf_grid *grid, mf_area area, mf_span_visitor *visit, void *context)
{
    mf_extent extent = grid->extent;
    mf_range rows[2];
    mf_range columns[2];
    fold(grid->rows,
         mf_cells_near(area.middle.y, area.half.y, extent.height, grid->rows.world_cells,
                       extent.wraps),
         rows);
    fold(grid->columns,
         mf_cells_near(area.middle.x, area.half.x, extent.width, grid->columns.world_cells,
                       extent.wraps),
         columns);
    for (int part = 0; part < 2; part++) {
        for (uint32_t r = rows[part].begin; r < rows[part].end; r++) {
            const uint32_t *start = grid->start + (size_t)r * grid->columns.cells;
            for (int c = 0; c < 2; c++)
                if (start[columns[c].begin] < start[columns[c].end])
                    visit(context, (mf_range){start[columns[c].begin], start[columns[c].end]});
        }
    }
}
