/* The table of a crowd's columns. */
#ifndef MF_AGENTS_COLUMNS_H
#define MF_AGENTS_COLUMNS_H

#include "agents/crowd.h"

#define MF_VALUE_SIZE 4U
#define MF_MAX_COLUMNS 128U

/* From the pointer of a carried column to that of its spare. */
#define MF_TO_SPARE (offsetof(mf_crowd, spare) - offsetof(mf_crowd, agents))

typedef enum mf_lifetime {
    MF_CARRIED = 1, /* state: sorted each tick, so it has a spare */
    MF_REPORTED,    /* written each tick, and read by the host until the next */
    MF_SCRATCH
} mf_lifetime;

typedef struct mf_column {
    size_t offset;    /* of its pointer in mf_crowd */
    const char *name; /* in snapshots, so it never changes */
    mf_lifetime lifetime;
    uint32_t feature;
    float low, high; /* what a snapshot may hold */
    bool is_float;
} mf_column;

/* The carried ones come first. */
extern const mf_column mf_columns[];

#define MF_EACH_COLUMN(column)                                                                     \
    for (const mf_column *(column) = mf_columns; (column)->lifetime; (column)++)

/* Columns hold floats or words. As bytes, either can be moved without breaking aliasing rules. */
char *mf_values_at(const mf_crowd *crowd, size_t offset);

/* The values of a column that outlives a tick, or NULL. */
char *mf_lasting_values(const mf_crowd *crowd, const mf_column *column);

/* When reading into a new world, `reusable` may be a crowd whose spare columns the new one takes,
 * so that a restore allocates no columns. Only one of the two may then be kept. */
void mf_serialize_agents(mf_archive *a, mf_world *world, mf_crowd *reusable);

/* When reading, calls the file corrupted unless its agents have these sets of columns. */
bool mf_expect_features(mf_archive *a, const mf_world *world, uint32_t features);

#endif
