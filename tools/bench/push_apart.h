/* A baseline for `bodies` and `horde`: what a game programmer writes by hand. Each body seeks its
 * target, and one pass over a grid pushes apart those that overlap. It knows no obstacles. */
#ifndef MF_BENCH_PUSH_APART_H
#define MF_BENCH_PUSH_APART_H

#include "moodflock/base.h"

mf_status push_apart_time(bool is_horde, uint32_t agents, uint64_t ticks, double *seconds,
                          mf_error *error);

#endif
