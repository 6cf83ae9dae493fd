/* The sections of a snapshot, in their order. Each function writes a world's part, or reads it into
 * a new world. What is read must be safe to step, whatever the bytes were. A change to what any of
 * them passes is a new format, and they must go on reading the old. */
#ifndef MF_RECORD_SECTIONS_H
#define MF_RECORD_SECTIONS_H

#include "world/parcel.h"
#include "world/state.h"

#include <string.h>

/* No place or speed that a world can have is farther from 0. */
#define MF_FARTHEST 1e11F

/* scenery.c */
void mf_pass_groups(mf_tape *tape, mf_world *world);
void mf_pass_zones(mf_tape *tape, mf_world *world);
void mf_pass_obstacles(mf_tape *tape, mf_world *world);

/* roles.c */
void mf_pass_casts(mf_tape *tape, mf_world *world);
void mf_pass_tasks(mf_tape *tape, mf_world *world);
void mf_pass_actors(mf_tape *tape, mf_world *world);

/* plans.c */
void mf_pass_plans(mf_tape *tape, mf_world *world);

/* queues.c */
void mf_pass_commands(mf_tape *tape, mf_world *world);
void mf_pass_events(mf_tape *tape, mf_world *world);

/* agents.c. If `reusable` is not NULL and has the room, the new crowd shares its block. */
void mf_pass_agents(mf_tape *tape, mf_world *world, mf_crowd *reusable);

/* Room for so many things that are being read, or NULL and a fault. */
static inline void *mf_allocate_for(mf_tape *tape, const mf_world *world, size_t count, size_t size)
{
    void *memory = mf_allocate(&world->allocator, count, size);
    mf_tape_accept(tape, memory ? MF_OK : MF_ERROR_MEMORY, NULL);
    return memory;
}

/* A def with no name. One that is read keeps its points. */
static inline void mf_pass_def(mf_tape *tape, const mf_world *world, mf_setting_owner owner,
                               void *def)
{
    mf_parcel parcel;
    if (!tape->in)
        mf_put_def(tape, owner, def);
    else if (mf_get_def(tape, owner, &world->allocator, &parcel))
        memcpy(def, &parcel.def, mf_def_size(owner));
}

#endif
