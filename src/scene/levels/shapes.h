/* Puts the shapes of a level into its grid or into the world. Shapes come as people drew them, so
 * they may be flat, cross themselves or share a name. */
#ifndef MF_SCENE_LEVELS_SHAPES_H
#define MF_SCENE_LEVELS_SHAPES_H

#include "moodflock/obstacle.h"
#include "scene/levels/level.h"

/* A shape becomes an obstacle if its kind is a wall, and otherwise an area. */
typedef struct mf_level_shape {
    mf_tile_kind kind;
    const char *name; /* "" if it has none */
    mf_shape shape;   /* a circle, a polygon or a wall */
    const double *points;
    size_t point_count;
    double radius;
} mf_level_shape;

/* A rectangle whose sides follow the axes. */
typedef struct mf_level_box {
    mf_tile_kind kind;
    double low[2], high[2];
} mf_level_box;

/* Lengths are in the level's own units, such as Tiled's pixels, from the corner of its grid. */
typedef struct mf_shape_writer {
    mf_level *level;
    mf_world *world;
    double cell[2];       /* the size of a tile in those units */
    uint64_t steps;       /* the work so far */
    json_t *name_numbers; /* for each name, the number of the last shape that got it */
    uint32_t names_tried;
    mf_level_box *boxes; /* those that wait to be merged */
    uint32_t box_count, box_capacity;
} mf_shape_writer;

/* shapes.c */

/* Counts work, and fails past a limit of a few seconds. A small file can ask for any amount, since
 * each cell of a compressed layer can hold a tile with any number of shapes. */
mf_status mf_count_steps(mf_shape_writer *writer, uint64_t steps, mf_error *error);

mf_status mf_write_shape(mf_shape_writer *writer, const mf_level_shape *shape, mf_error *error);

/* boxes.c */

/* Puts a box of whole cells into the grid, where terrain never replaces a wall. Any other box waits
 * for mf_flush_boxes. */
mf_status mf_write_box(mf_shape_writer *writer, mf_level_box box, mf_error *error);

/* Merges the waiting boxes where two make a larger box, and writes them as shapes. */
mf_status mf_flush_boxes(mf_shape_writer *writer, mf_error *error);

/* trapezoids.c */

/* Receives x and y of four corners. Two of them may coincide. */
typedef mf_status mf_trapezoid_fn(const float corners[8], void *context, mf_error *error);

/* Splits what any polygon covers by the even-odd rule into trapezoids. */
mf_status mf_split_into_trapezoids(mf_shape_writer *writer, const float *points, size_t count,
                                   mf_trapezoid_fn *receive, void *context, mf_error *error);

#endif
