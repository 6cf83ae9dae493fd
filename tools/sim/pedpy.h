/* Writes trajectories in the text format that PedPy reads. */
#ifndef MF_SIM_PEDPY_H
#define MF_SIM_PEDPY_H

#include "moodflock/world.h"

#include <stdio.h>

/* A frame is `every` ticks. The caller checks the stream for errors. */
void pedpy_write_header(const mf_world *world, uint64_t every, FILE *file);
mf_status pedpy_write_frame(const mf_world *world, uint64_t every, FILE *file, mf_error *error);

#endif
