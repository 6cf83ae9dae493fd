/* Zones: circles inside which agents are excited. Where they overlap, the last added counts. */
#ifndef MOODFLOCK_ZONE_H
#define MOODFLOCK_ZONE_H

#include "moodflock/emotion.h"

MF_BEGIN_C

#define MF_MAX_ZONES 4096

/* A zone with this emotion excites whichever the predictor picks from each agent's scores. */
#define MF_OWN_EMOTION MF_NATURE

/* Zones are numbered from 0 as they are added. A number is never used twice. */
typedef uint32_t mf_zone_id;
#define MF_NO_ZONE UINT32_MAX

typedef struct mf_zone_def {
    size_t struct_size;
    const char *name;   /* unique; NULL names the first "zone1", and so on */
    float position[2];  /* MF_UNSET: the middle of the world */
    float radius;       /* 100 */
    mf_emotion emotion; /* MF_OWN_EMOTION; any other is made the highest score */
    bool open;          /* true; a closed zone excites nobody */

    /* The default is MF_UNSET. If this is set, the zone does not excite, but adds these amounts to
     * dynamic scores each second. Where such zones overlap, all of them count. */
    MF_BY_SCORE(adds);
} mf_zone_def;

MF_API void mf_zone_def_init(mf_zone_def *def, size_t size);

/* Adds a zone. Agents feel it, like any change to a zone, at the end of the next step.
 * `zone` may be NULL. */
MF_API mf_status mf_zone_add(mf_world *world, const mf_zone_def *def, mf_zone_id *zone,
                             mf_error *error);

/* Fills `def` with a zone's settings. Its name is valid until any zone changes. */
MF_API mf_status mf_zone_get(const mf_world *world, mf_zone_id zone, mf_zone_def *def, size_t size,
                             mf_error *error);

/* Replaces a zone's settings. A NULL name keeps the name. */
MF_API mf_status mf_zone_set(mf_world *world, mf_zone_id zone, const mf_zone_def *def,
                             mf_error *error);

MF_API mf_status mf_zone_move(mf_world *world, mf_zone_id zone, float x, float y, mf_error *error);

MF_API mf_status mf_zone_remove(mf_world *world, mf_zone_id zone, mf_error *error);

MF_API mf_status mf_zone_find(const mf_world *world, const char *name, mf_zone_id *zone,
                              mf_error *error);

MF_API uint32_t mf_world_zone_count(const mf_world *world);

/* Writes up to `capacity` ids, oldest first, and returns how many. */
MF_API uint32_t mf_world_read_zones(const mf_world *world, mf_zone_id *zones, uint32_t capacity);

MF_END_C
#endif
