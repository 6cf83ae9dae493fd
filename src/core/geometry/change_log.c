#include "geometry/change_log.h"

static double half_perimeter(mf_box box)
{
    return ((double)box.high.x - (double)box.low.x) + ((double)box.high.y - (double)box.low.y);
}

void mf_log_change(mf_change_log *log, mf_box box, uint32_t effects)
{
    mf_change *nearest = log->items;
    double least = HUGE_VAL;
    for (mf_change *change = log->items; change < log->items + log->count; change++) {
        double growth =
            half_perimeter(mf_box_union(change->box, box)) - half_perimeter(change->box);
        if (growth < least) {
            least = growth;
            nearest = change;
        }
    }
    log->version++;
    if (log->count < MF_MAX_CHANGES)
        log->items[log->count++] = (mf_change){box, effects, log->version};
    else
        *nearest =
            (mf_change){mf_box_union(nearest->box, box), nearest->effects | effects, log->version};
}

/* The versions only tell a mesh what it has seen, and a loaded world has no mesh. */
void mf_serialize_changes(mf_archive *a, mf_change_log *log)
{
    static const mf_field fields[] = {{"box", MF_F32, MF_AT(mf_change, box)},
                                      {"effects", MF_U32, MF_AT(mf_change, effects)},
                                      {0}};
    mf_begin_section(a, "changes", 1);
    log->count = mf_serialize_count(a, "count", log->count, MF_MAX_CHANGES, 0);
    mf_serialize_fields(a, fields, log->items, sizeof *log->items, log->count);
    mf_end_section(a);
}
