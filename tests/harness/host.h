/* A host that makes calls at random, of every kind that changes a world; and its records. */
#ifndef MF_TESTS_HOST_H
#define MF_TESTS_HOST_H

#include "harness/roles.h"

/* Four groups of ten in a world of 800 by 600. */
mf_world *world_to_meddle_with(mf_world_def def);

/* Many calls are refused, as a stale id is. One that finds no memory is made again. */
void meddle(mf_world *world, rng *d);

/* So many times, meddles twice and steps. */
void meddle_and_step(mf_world *world, rng *d, int ticks);

typedef struct record {
    uint8_t *bytes; /* to be freed */
    size_t size;
} record;

record snapshot_of(mf_world *world);
record recording_of(const mf_world *world);

/* Fails unless the two have the same snapshot. */
void assert_same_worlds(mf_world *first, mf_world *second);

#endif
