/* Defs on a tape. Settings go by their keys, so one that is added later needs no new
 * format: an older record lacks it, and it takes its default. */
#ifndef MF_WORLD_PARCEL_H
#define MF_WORLD_PARCEL_H

#include "base/memory.h"
#include "base/tape.h"
#include "moodflock/moodflock.h"

typedef union mf_any_def {
    mf_world_def world;
    mf_group_def group;
    mf_zone_def zone;
    mf_spawn_def spawn;
    mf_obstacle_def obstacle;
    mf_effect_def effect;
    mf_stimulus_def stimulus;
    mf_task_def task;
    mf_leaders_def leaders;
    mf_formation_def formation;
    mf_predator_def predator;
    mf_guard_def guard;
    mf_colony_def colony;
} mf_any_def;

/* A def of any owner, with what it points to. */
typedef struct mf_parcel {
    mf_any_def def;
    char name[MF_MAX_NAME + 1];
    float *points; /* to be released, or kept */
} mf_parcel;

size_t mf_def_size(mf_setting_owner owner);

/* `def` must be whole: the library's own, not a caller's. */
void mf_put_def(mf_tape *tape, mf_setting_owner owner, const void *def);

/* Each setting is in its range. Returns whether the tape is sound; if not, there are no points. */
bool mf_get_def(mf_tape *tape, mf_setting_owner owner, const mf_allocator *allocator,
                mf_parcel *parcel);

/* Reads a key. NULL, and a fault, if the owner has no such setting. */
const mf_setting *mf_get_setting(mf_tape *tape, mf_setting_owner owner);

#endif
