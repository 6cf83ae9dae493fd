/* Areas of terrain, such as mud or a road. An area changes the speed of the agents inside it, and
 * how readily routes cross it. Where areas overlap, the last added counts, and any area counts over
 * the map's tiles. In a wrapped world areas wrap too. */
#ifndef MOODFLOCK_AREA_H
#define MOODFLOCK_AREA_H

#include "moodflock/obstacle.h"

MF_BEGIN_C

/* The bounds of a speed or a cost. */
#define MF_MIN_TERRAIN 0.01
#define MF_MAX_TERRAIN 100

/* Areas are numbered from 0 as they are added. A number is never used twice. */
typedef uint32_t mf_area_id;

typedef struct mf_area_def {
    size_t struct_size;
    const char *name;    /* NULL, or a unique name, which a setting's path needs */
    const float *points; /* as for an obstacle */
    uint32_t point_count;
    mf_shape shape; /* MF_SHAPE_CIRCLE; any shape but a wall */
    float radius;   /* 30 */
    float speed;    /* 1: multiplies the speed of an agent whose center is inside */
    float cost;     /* MF_UNSET, for 1 / speed: multiplies a route's length inside */
    int32_t layers; /* MF_ALL_LAYERS: the layers that it acts on */
} mf_area_def;

MF_API void mf_area_def_init(mf_area_def *def, size_t size);

/* Adds an area. `area` may be NULL. */
MF_API mf_status mf_area_add(mf_world *world, const mf_area_def *def, mf_area_id *area,
                             mf_error *error);

/* Fills `def`. Its name and points are valid until an area is added or removed. */
MF_API mf_status mf_area_get(const mf_world *world, mf_area_id area, mf_area_def *def, size_t size,
                             mf_error *error);

MF_API mf_status mf_area_remove(mf_world *world, mf_area_id area, mf_error *error);

MF_API mf_status mf_area_find(const mf_world *world, const char *name, mf_area_id *area,
                              mf_error *error);

MF_API uint32_t mf_world_area_count(const mf_world *world);

/* Writes up to `capacity` ids, oldest first, and returns how many. */
MF_API uint32_t mf_world_read_areas(const mf_world *world, mf_area_id *areas, uint32_t capacity);

MF_END_C
#endif
