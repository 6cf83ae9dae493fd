/* Snapshots: a whole world as bytes, for saved games, rollback and lockstep. They hold all that a
 * run depends on, with names, user values and unpolled events, and nothing of the machine: one
 * state gives the same bytes everywhere. docs/snapshots.md has the format, and scene.h has calls
 * for files. */
#ifndef MOODFLOCK_SNAPSHOT_H
#define MOODFLOCK_SNAPSHOT_H

#include "moodflock/world.h"

MF_BEGIN_C

/* Returns the size that mf_world_save would write now. */
MF_API size_t mf_world_snapshot_size(mf_world *world);

/* Writes a snapshot, and its length to `size`, which may be NULL. If `capacity` is too small it
 * gives MF_ERROR_LIMIT, with the length that is needed. It allocates nothing. */
MF_API mf_status mf_world_save(mf_world *world, void *bytes, size_t capacity, size_t *size,
                               mf_error *error);

/* Makes a world from a snapshot. `def` may be NULL. Only its threads, instruction set, task system
 * and allocator are used. A snapshot of another MF_SIMULATION_VERSION loads, and goes on by this
 * version's rules. */
MF_API mf_status mf_world_load(const mf_world_def *def, const void *bytes, size_t size,
                               mf_world **world, mf_error *error);

/* Returns the MF_SIMULATION_VERSION that wrote a snapshot, or 0 if the bytes are not a whole
 * snapshot. */
MF_API uint32_t mf_snapshot_simulation_version(const void *bytes, size_t size);

/* Puts a snapshot, of this world or any other, in place of a world's state. The world keeps its
 * threads, its allocator and its choice of events, and any recording goes on. Names and points that
 * were read from it before are no longer valid, and ids that were given out since the snapshot will
 * be given out again. */
MF_API mf_status mf_world_restore(mf_world *world, const void *bytes, size_t size, mf_error *error);

MF_END_C
#endif
