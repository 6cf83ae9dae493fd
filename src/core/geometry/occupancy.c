#include "geometry/occupancy.h"

#include <string.h>

typedef struct stretch {
    uint32_t first, last;
} stretch;

/* The cell number never falls as the coordinate rises, so intervals that overlap share a cell. */
static stretch cells_of(double low, double high, double corner, double cells_per_unit)
{
    return (stretch){
        (uint32_t)mf_dclamp((low - corner) * cells_per_unit, 0, MF_OCCUPANCY_CELLS - 1),
        (uint32_t)mf_dclamp((high - corner) * cells_per_unit, 0, MF_OCCUPANCY_CELLS - 1)};
}

static uint64_t bits_in_word(stretch columns, uint32_t word)
{
    uint64_t from = word == columns.first / 64 ? UINT64_MAX << columns.first % 64 : UINT64_MAX;
    uint64_t to = word == columns.last / 64 ? UINT64_MAX >> (63 - columns.last % 64) : UINT64_MAX;
    return from & to;
}

void mf_occupancy_build(mf_occupancy *bitmap, const mf_tree *tree)
{
    memset(bitmap, 0, sizeof *bitmap);
    if (tree->count == 0)
        return;
    mf_box all = tree->nodes[1].box;
    mf_vec2d corner = mf_to_double(all.low);
    mf_vec2d size = mf_sub(mf_to_double(all.high), corner);
    mf_vec2d scale = {MF_OCCUPANCY_CELLS / mf_dmax(size.x, 1e-6),
                      MF_OCCUPANCY_CELLS / mf_dmax(size.y, 1e-6)};
    bitmap->corner = corner;
    bitmap->cells_per_unit = scale;
    for (uint32_t index = 0; index < tree->count; index++) {
        const mf_tree_item *item = &tree->items[index];
        mf_box box = item->box;
        stretch columns = cells_of((double)box.low.x, (double)box.high.x, corner.x, scale.x);
        stretch rows = cells_of((double)box.low.y, (double)box.high.y, corner.y, scale.y);
        for (uint32_t word = columns.first / 64; word <= columns.last / 64; word++)
            for (uint32_t row = rows.first; row <= rows.last; row++)
                bitmap->rows[row][word] |= bits_in_word(columns, word);
    }
}

bool mf_occupancy_may_overlap(const mf_occupancy *bitmap, mf_vec2d low, mf_vec2d high)
{
    stretch columns = cells_of(low.x, high.x, bitmap->corner.x, bitmap->cells_per_unit.x);
    stretch rows = cells_of(low.y, high.y, bitmap->corner.y, bitmap->cells_per_unit.y);
    if (rows.last - rows.first > MF_OCCUPANCY_CELLS / 8) /* the tree is quicker */
        return true;
    uint64_t found = 0;
    for (uint32_t word = columns.first / 64; word <= columns.last / 64; word++)
        for (uint32_t row = rows.first; row <= rows.last; row++)
            found |= bitmap->rows[row][word] & bits_in_word(columns, word);
    return found != 0;
}
