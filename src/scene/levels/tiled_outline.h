/* Where Tiled draws a tile or an object, and the outline that an object has there. */
#ifndef MF_SCENE_LEVELS_TILED_OUTLINE_H
#define MF_SCENE_LEVELS_TILED_OUTLINE_H

#include "scene/levels/shapes.h"
#include "scene/levels/tiled.h"

/* An affine map: the point (x, y) goes to origin + x * x_axis + y * y_axis. */
typedef struct mf_transform {
    double x_axis[2], y_axis[2], origin[2];
} mf_transform;

static inline mf_transform mf_translation(double x, double y)
{
    return (mf_transform){{1, 0}, {0, 1}, {x, y}};
}

/* Applies `inner` first, and then `outer`. */
mf_transform mf_compose(mf_transform outer, mf_transform inner);

/* From an object's own coordinates to those of the layer or the tile that has it. */
mf_transform mf_object_transform(const mf_tiled_object *object);

/* From a tile's image to a box of `size` whose bottom left corner is the origin. It applies the
 * flips of `gid` and the tileset's offset. */
mf_transform mf_tile_transform(const mf_tileset *tileset, const mf_tiled_tile *tile, uint32_t gid,
                               const double size[2]);

/* How a shape is to be written. */
typedef struct mf_outline_style {
    mf_tile_kind kind;
    const char *name;
    bool is_in_tile_layer; /* whether an upright rectangle may join the grid or its neighbors */
} mf_outline_style;

/* Writes the outline of an object. `transform` starts from the object's own coordinates. */
mf_status mf_write_outline(mf_shape_writer *writer, const mf_tiled_object *object,
                           mf_transform transform, mf_outline_style style, mf_error *error);

#endif
