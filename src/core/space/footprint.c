#include "space/footprint.h"

#include <string.h>

typedef struct stretch {
    uint32_t first, last;
} stretch;

/* A greater coordinate never has a lesser cell, so stretches that overlap share one. */
static stretch cells_of(double low, double high, double corner, double cells_per_unit)
{
    return (stretch){
        (uint32_t)mf_within((low - corner) * cells_per_unit, 0, MF_FOOTPRINT_CELLS - 1),
        (uint32_t)mf_within((high - corner) * cells_per_unit, 0, MF_FOOTPRINT_CELLS - 1)};
}

static uint64_t bits_in_word(stretch columns, uint32_t word)
{
    uint64_t from = word == columns.first / 64 ? UINT64_MAX << columns.first % 64 : UINT64_MAX;
    uint64_t to = word == columns.last / 64 ? UINT64_MAX >> (63 - columns.last % 64) : UINT64_MAX;
    return from & to;
}

void mf_footprint_take(mf_footprint *footprint, const mf_tree *tree)
{
    memset(footprint, 0, sizeof *footprint);
    if (tree->count == 0)
        return;
    mf_box all = tree->nodes[1].box;
    mf_xy corner = mf_widen(all.low);
    mf_xy size = mf_sub(mf_widen(all.high), corner);
    mf_xy scale = {MF_FOOTPRINT_CELLS / mf_most(size.x, 1e-6),
                   MF_FOOTPRINT_CELLS / mf_most(size.y, 1e-6)};
    footprint->corner = corner;
    footprint->cells_per_unit = scale;
    for (const mf_tree_item *item = tree->items; item < tree->items + tree->count; item++) {
        mf_box box = item->box;
        stretch columns = cells_of((double)box.low.x, (double)box.high.x, corner.x, scale.x);
        stretch rows = cells_of((double)box.low.y, (double)box.high.y, corner.y, scale.y);
        for (uint32_t word = columns.first / 64; word <= columns.last / 64; word++)
            for (uint32_t row = rows.first; row <= rows.last; row++)
                footprint->rows[row][word] |= bits_in_word(columns, word);
    }
}

bool mf_footprint_may_meet(const mf_footprint *footprint, mf_xy low, mf_xy high)
{
    stretch columns = cells_of(low.x, high.x, footprint->corner.x, footprint->cells_per_unit.x);
    stretch rows = cells_of(low.y, high.y, footprint->corner.y, footprint->cells_per_unit.y);
    if (rows.last - rows.first > MF_FOOTPRINT_CELLS / 8) /* the tree is quicker */
        return true;
    uint64_t found = 0;
    for (uint32_t word = columns.first / 64; word <= columns.last / 64; word++)
        for (uint32_t row = rows.first; row <= rows.last; row++)
            found |= footprint->rows[row][word] & bits_in_word(columns, word);
    return found != 0;
}
