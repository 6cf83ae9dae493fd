/* Places the upright rectangles of a tile layer: whole cells go into the grid, and the rest are
 * merged along rows and then along columns, so that a long fence is one obstacle. */
#include "base/memory.h"
#include "scene/levels/shapes.h"

#include <math.h>
#include <stdlib.h>

#define MAX_WAITING_BOXES 262144
#define STEPS_TO_SORT 100 /* for each box */

static void write_cell(mf_level *level, size_t column, size_t row, uint8_t kind)
{
    uint8_t *tile = &level->tiles[row * level->columns + column];
    if (*tile != MF_WALL_TILE)
        *tile = kind;
}

/* Returns whether a box is made of whole cells of the grid, and if so finds them. */
static bool find_cells(const mf_shape_writer *writer, const mf_level_box *box, size_t first[2],
                       size_t end[2])
{
    const double counts[] = {writer->level->columns, writer->level->rows};
    for (int axis = 0; axis < 2; axis++) {
        double low = box->low[axis] / writer->cell[axis];
        double high = box->high[axis] / writer->cell[axis];
        if (!(low >= 0 && high <= counts[axis] && low == floor(low) && high == floor(high)))
            return false;
        first[axis] = (size_t)low;
        end[axis] = (size_t)high;
    }
    return true;
}

/* Orders boxes by kind, then by top and bottom. Those that are equal lie in one strip. */
static int compare_strips(const mf_level_box *a, const mf_level_box *b)
{
    const double pairs[][2] = {{a->kind.wall, b->kind.wall},
                               {(double)a->kind.speed, (double)b->kind.speed},
                               {(double)a->kind.cost, (double)b->kind.cost},
                               {a->low[1], b->low[1]},
                               {a->high[1], b->high[1]}};
    for (size_t i = 0; i < MF_COUNT_OF(pairs); i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static int by_strip_and_left(const void *first, const void *second)
{
    const mf_level_box *a = first;
    const mf_level_box *b = second;
    int order = compare_strips(a, b);
    return order != 0 ? order : (a->low[0] > b->low[0]) - (a->low[0] < b->low[0]);
}

/* Extends a box over the next, if that continues it to the right. */
static bool extend(mf_level_box *box, const mf_level_box *next)
{
    if (compare_strips(box, next) != 0 || next->low[0] < box->low[0] || next->low[0] > box->high[0])
        return false;
    box->high[0] = fmax(box->high[0], next->high[0]);
    return true;
}

/* Merges along x, and then swaps x and y. Two calls thus merge both ways. */
static void merge_and_transpose(mf_shape_writer *writer)
{
    mf_level_box *boxes = writer->boxes;
    qsort(boxes, writer->box_count, sizeof *boxes, by_strip_and_left);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < writer->box_count; i++)
        if (kept == 0 || !extend(&boxes[kept - 1], &boxes[i]))
            boxes[kept++] = boxes[i];
    writer->box_count = kept;
    for (mf_level_box *b = boxes; b < boxes + kept; b++)
        *b = (mf_level_box){b->kind, {b->low[1], b->low[0]}, {b->high[1], b->high[0]}};
}

mf_status mf_flush_boxes(mf_shape_writer *writer, mf_error *error)
{
    if (writer->box_count == 0)
        return MF_OK;
    MF_TRY(mf_count_steps(writer, (uint64_t)writer->box_count * STEPS_TO_SORT, error));
    merge_and_transpose(writer);
    merge_and_transpose(writer);
    for (const mf_level_box *b = writer->boxes; b < writer->boxes + writer->box_count; b++) {
        const double corners[] = {b->low[0],  b->low[1],  b->high[0], b->low[1],
                                  b->high[0], b->high[1], b->low[0],  b->high[1]};
        MF_TRY(mf_write_shape(
            writer, &(mf_level_shape){b->kind, "", MF_SHAPE_POLYGON, corners, 4, 0}, error));
    }
    writer->box_count = 0;
    return MF_OK;
}

mf_status mf_write_box(mf_shape_writer *writer, mf_level_box box, mf_error *error)
{
    size_t first[2];
    size_t end[2];
    if (find_cells(writer, &box, first, end)) {
        uint8_t kind = 0;
        MF_TRY(mf_index_tile_kind(&writer->level->legend, box.kind, &kind, error));
        MF_TRY(mf_count_steps(writer, (end[0] - first[0]) * (end[1] - first[1]), error));
        for (size_t row = first[1]; row < end[1]; row++)
            for (size_t column = first[0]; column < end[0]; column++)
                write_cell(writer->level, column, row, kind);
        return MF_OK;
    }
    if (writer->box_count > 0 && extend(&writer->boxes[writer->box_count - 1], &box))
        return MF_OK;
    if (writer->box_count == MAX_WAITING_BOXES)
        MF_TRY(mf_flush_boxes(writer, error));
    mf_level_box *boxes = mf_grow(&(mf_allocator){0}, writer->boxes, &writer->box_capacity,
                                  writer->box_count + 1, sizeof box);
    if (!boxes)
        return MF_FAIL_MEMORY(error);
    writer->boxes = boxes;
    boxes[writer->box_count++] = box;
    return MF_OK;
}
