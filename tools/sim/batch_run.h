/* Runs a sweep on all cores, and prints a line for each run in their order. */
#ifndef MF_SIM_BATCH_RUN_H
#define MF_SIM_BATCH_RUN_H

#include "sim/simulate.h"
#include "sim/sweep.h"

/* Exits unless each run's files have names of their own. */
void batch_run_check_files(const simulation *each);

mf_status batch_run_all(const sweep *runs, const run_plan *plan, const simulation *each,
                        mf_error *error);

#endif
