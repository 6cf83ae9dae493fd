/* The line of JSON for one run of a batch: its summary, its swept settings and its final
 * metrics. */
#ifndef MF_SIM_RESULT_JSON_H
#define MF_SIM_RESULT_JSON_H

#include "cli/run.h"
#include "sim/sweep.h"

mf_status result_json_write(const sweep *runs, uint64_t number, const run *r, mf_text *line,
                            mf_error *error);

#endif
