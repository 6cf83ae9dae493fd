/* Writes a run as CSV (libmoodflock_scene). The output is the same in every locale, and floats have
 * enough digits to be read back exactly. Later versions add columns only at the end. */
#ifndef MOODFLOCK_CSV_H
#define MOODFLOCK_CSV_H

#include "moodflock/base.h"

#include <stdio.h>

MF_BEGIN_C

typedef enum mf_csv_kind {
    MF_CSV_TRAJECTORY = 0, /* a row per agent, by id */
    MF_CSV_EVENTS = 1,     /* a row per event; writing takes them off the queue */
    MF_CSV_METRICS = 2     /* a row per group */
} mf_csv_kind;

/* These two write the columns that every world has. */
MF_API mf_status mf_csv_write_header(mf_csv_kind kind, FILE *file, mf_error *error);

MF_API mf_status mf_csv_write_rows(mf_csv_kind kind, mf_world *world, FILE *file, mf_error *error);

/* These two add a column for each of the world's own emotions, and in a trajectory for each input.
 */
MF_API mf_status mf_csv_write_full_header(mf_csv_kind kind, const mf_world *world, FILE *file,
                                          mf_error *error);
MF_API mf_status mf_csv_write_full_rows(mf_csv_kind kind, mf_world *world, FILE *file,
                                        mf_error *error);

MF_END_C
#endif
