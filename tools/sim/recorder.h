/* The simulator's CSV files. None replaces an old file until all are whole. */
#ifndef MF_SIM_RECORDER_H
#define MF_SIM_RECORDER_H

#include "files/output.h"
#include "moodflock/csv.h"

#define RECORDER_FILES (MF_CSV_METRICS + 1)

typedef struct recorder {
    const char *paths[RECORDER_FILES]; /* by mf_csv_kind; NULL if not asked for */
    mf_output outputs[RECORDER_FILES];
    uint64_t every;
} recorder;

/* End with recorder_close, also after a failure. */
mf_status recorder_open(recorder *r, mf_world *world, mf_error *error);

/* Writes the rows of the world's tick. */
mf_status recorder_write(recorder *r, mf_world *world, mf_error *error);

mf_status recorder_commit(recorder *r, mf_error *error);
void recorder_close(recorder *r);

#endif
