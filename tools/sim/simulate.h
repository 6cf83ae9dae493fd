/* Steps one run to its end, and writes its output files. */
#ifndef MF_SIM_SIMULATE_H
#define MF_SIM_SIMULATE_H

#include "cli/progress.h"
#include "cli/run.h"

/* The flags that name output files: the CSV files by mf_csv_kind, then the others. The
 * list ends with NULL. */
extern const char *const simulate_outputs[];
enum { SIMULATE_SAVE = 3, SIMULATE_RECORD, SIMULATE_DENSITY, SIMULATE_FILES };

typedef struct simulation {
    const cli *args;
    uint64_t ticks, every;
    bool is_for_pedpy;
    const char *paths[SIMULATE_FILES]; /* NULL if not asked for */
    progress *bar;                     /* or NULL */
} simulation;

/* Reads --ticks, --every and the output flags. Exits on bad usage. */
simulation simulation_from(const cli *args);

bool simulation_takes_standard_output(const simulation *s);

mf_status simulate(const simulation *s, run *r, mf_error *error);

#endif
