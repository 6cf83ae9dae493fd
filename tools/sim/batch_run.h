/* Runs all the runs of a sweep in parallel, and prints their results in order. The manual and the
 * messages call this a study. */
#ifndef MF_SIM_BATCH_RUN_H
#define MF_SIM_BATCH_RUN_H

#include "sim/simulate.h"
#include "sim/sweep.h"

/* Exits unless every output path contains {run}, which gives each run its own files. */
void batch_run_check_files(const simulation *each);

mf_status batch_run_all(const sweep *runs, const run_plan *plan, const simulation *each,
                        mf_error *error);

#endif
