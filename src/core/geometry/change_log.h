/* Where the level has changed since routes were last planned. The navigation mesh is rebuilt only
 * there, and only the routes that pass there are looked at again. */
#ifndef MF_GEOMETRY_CHANGE_LOG_H
#define MF_GEOMETRY_CHANGE_LOG_H

#include "base/archive.h"
#include "geometry/extent.h"

#define MF_MAX_CHANGES 32U

/* What a change can do to routes. */
enum { MF_BLOCKS = 1, MF_SHORTENS = 2, MF_CHANGES_COST = 4 };

typedef struct mf_change {
    mf_box box;
    uint32_t effects;
    uint64_t version;
} mf_change;

typedef struct mf_change_log {
    mf_change items[MF_MAX_CHANGES];
    uint32_t count;
    uint64_t version; /* that of the latest change */
} mf_change_log;

/* Adds a change. A full log merges it with the change whose box it enlarges least. */
void mf_log_change(mf_change_log *log, mf_box box, uint32_t effects);

void mf_serialize_changes(mf_archive *a, mf_change_log *log);

#endif
