/* A table that describes each column, so that sorting, saving and hashing can loop over them. */
#ifndef MF_AGENTS_COLUMNS_H
#define MF_AGENTS_COLUMNS_H

#include "agents/crowd.h"

#define MF_VALUE_SIZE 4U
#define MF_MAX_COLUMNS 256U

/* The distance in bytes from a carried column's pointer to the pointer of its spare. */
#define MF_TO_SPARE (offsetof(mf_crowd, spare) - offsetof(mf_crowd, agents))

typedef enum mf_lifetime {
    MF_CARRIED = 1, /* state that is sorted in each tick, into a spare column */
    MF_REPORTED,    /* written each tick, and read by the host until the next */
    MF_SCRATCH
} mf_lifetime;

typedef struct mf_column {
    size_t offset;    /* of its pointer in mf_crowd */
    const char *name; /* in snapshots, so it never changes */
    mf_features feature;
    mf_lifetime lifetime;
    float low, high; /* the range of values that a snapshot may hold */
    bool is_float;
} mf_column;

/* The table lists the carried columns first, and those for scratch last. */
extern const mf_column mf_columns[];

#define MF_EACH_COLUMN(column)                                                                     \
    for (const mf_column *(column) = mf_columns; (column)->lifetime; (column)++)

/* Columns hold floats or words. As bytes, either can be moved without breaking aliasing rules. */
char *mf_values_at(const mf_crowd *crowd, size_t offset);

/* Returns the values of a column that outlives a tick, or NULL for any other column. */
char *mf_lasting_values(const mf_crowd *crowd, const mf_column *column);

/* When reading into a new world, `reusable` may be a crowd whose spare columns the new one takes,
 * so that a restore allocates no columns. Only one of the two may then be kept. */
void mf_serialize_agents(mf_archive *a, mf_world *world, mf_crowd *reusable);

/* When reading, calls the file corrupted unless its agents have these sets of columns. */
bool mf_expect_features(mf_archive *a, const mf_world *world, mf_features features);

#endif
