#include "scene/levels/tiled_outline.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

/* An ellipse becomes a polygon, which strays from it by 0.5% of its longer radius. */
#define POINTS_PER_QUARTER 8
#define MAX_ROUND_POINTS (4 * (POINTS_PER_QUARTER + 1))

#define STEPS_PER_SHAPE 8

static void apply(const mf_transform *t, double x, double y, double point[2])
{
    for (int axis = 0; axis < 2; axis++)
        point[axis] = t->origin[axis] + x * t->x_axis[axis] + y * t->y_axis[axis];
}

mf_transform mf_compose(mf_transform outer, mf_transform inner)
{
    mf_transform result;
    apply(&outer, inner.origin[0], inner.origin[1], result.origin);
    outer.origin[0] = outer.origin[1] = 0;
    apply(&outer, inner.x_axis[0], inner.x_axis[1], result.x_axis);
    apply(&outer, inner.y_axis[0], inner.y_axis[1], result.y_axis);
    return result;
}

mf_transform mf_object_transform(const mf_tiled_object *object)
{
    if (object->rotation == 0)
        return mf_translation(object->position[0], object->position[1]);
    mf_vec2 turn = mf_direction((float)object->rotation);
    return (mf_transform){{(double)turn.x, (double)turn.y},
                          {-(double)turn.y, (double)turn.x},
                          {object->position[0], object->position[1]}};
}

mf_transform mf_tile_transform(const mf_tileset *tileset, const mf_tiled_tile *tile, uint32_t gid,
                               const double size[2])
{
    double scale[] = {size[0] / tile->size[0], size[1] / tile->size[1]};
    if (tileset->keeps_aspect)
        scale[0] = scale[1] = fmin(scale[0], scale[1]);
    mf_transform centered = {{scale[0], 0},
                             {0, scale[1]},
                             {-scale[0] * tile->size[0] / 2, -scale[1] * tile->size[1] / 2}};

    /* The diagonal flip swaps x and y, and comes before the others. A tile that is not square
     * then still has its bottom left corner at the origin. */
    bool swaps = gid & MF_FLIPPED_DIAGONALLY;
    double x_sign = gid & MF_FLIPPED_HORIZONTALLY ? -1 : 1;
    double y_sign = gid & MF_FLIPPED_VERTICALLY ? -1 : 1;
    mf_transform placed =
        swaps ? (mf_transform){{0, y_sign}, {x_sign, 0}, {size[1] / 2, -size[0] / 2}}
              : (mf_transform){{x_sign, 0}, {0, y_sign}, {size[0] / 2, -size[1] / 2}};
    for (int axis = 0; axis < 2; axis++)
        placed.origin[axis] += tileset->offset[axis] * scale[axis];
    return mf_compose(placed, centered);
}

/* Whether four corners make a rectangle whose sides follow the axes. */
static bool is_upright_box(const double p[8])
{
    bool starts_across = p[1] == p[3] && p[2] == p[4] && p[5] == p[7] && p[6] == p[0];
    bool starts_down = p[0] == p[2] && p[3] == p[5] && p[4] == p[6] && p[7] == p[1];
    return (starts_across || starts_down) && p[0] != p[4] && p[1] != p[5];
}

/* Transforms `local` into `p`, which may be the same array, and writes the result. */
static mf_status write_points(mf_shape_writer *writer, mf_shape shape, const double *local,
                              double *p, size_t count, const mf_transform *transform,
                              mf_outline_style style, mf_error *error)
{
    for (size_t i = 0; i < count; i++)
        apply(transform, local[2 * i], local[2 * i + 1], p + 2 * i);
    if (style.is_in_tile_layer && shape == MF_SHAPE_POLYGON && count == 4 && is_upright_box(p))
        return mf_write_box(writer,
                            (mf_level_box){style.kind,
                                           {fmin(p[0], p[4]), fmin(p[1], p[5])},
                                           {fmax(p[0], p[4]), fmax(p[1], p[5])}},
                            error);
    return mf_write_shape(writer, &(mf_level_shape){style.kind, style.name, shape, p, count, 0},
                          error);
}

/* Returns the radius of an ellipse that will be a circle in the world, and otherwise 0. */
static double radius_if_circle(const mf_shape_writer *writer, const mf_transform *t,
                               const double size[2])
{
    const float *tile_size = writer->level->tile_size;
    double stretch =
        (double)tile_size[1] / writer->cell[1] * writer->cell[0] / (double)tile_size[0];
    double a[] = {t->x_axis[0] * size[0], t->x_axis[1] * size[0] * stretch};
    double b[] = {t->y_axis[0] * size[1], t->y_axis[1] * size[1] * stretch};
    double squared = a[0] * a[0] + a[1] * a[1];
    double unevenness =
        fabs(squared - (b[0] * b[0] + b[1] * b[1])) + fabs(a[0] * b[0] + a[1] * b[1]);
    return unevenness <= 1e-5 * squared ? sqrt(squared) / 2 : 0;
}

/* An ellipse is four quarter arcs around one center. Those of a capsule are circular, and their
 * centers lie apart. */
static size_t trace_round(const mf_tiled_object *object, double *points)
{
    double half[] = {fabs(object->size[0]) / 2, fabs(object->size[1]) / 2};
    double radii[] = {half[0], half[1]};
    if (object->shape == MF_TILED_CAPSULE)
        radii[0] = radii[1] = fmin(half[0], half[1]);
    size_t count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const double signs[] = {quarter == 0 || quarter == 3 ? 1 : -1, quarter < 2 ? 1 : -1};
        for (int i = 0; i <= POINTS_PER_QUARTER; i++, count++) {
            mf_vec2 ray = mf_direction(90 * ((float)quarter + (float)i / POINTS_PER_QUARTER));
            const double along[] = {(double)ray.x, (double)ray.y};
            for (size_t axis = 0; axis < 2; axis++)
                points[2 * count + axis] = object->size[axis] / 2 + along[axis] * radii[axis] +
                                           signs[axis] * (half[axis] - radii[axis]);
        }
    }
    return count;
}

static mf_status write_round(mf_shape_writer *writer, const mf_tiled_object *object,
                             const mf_transform *transform, mf_outline_style style, mf_error *error)
{
    double points[2 * MAX_ROUND_POINTS];
    bool is_ellipse = object->shape == MF_TILED_ELLIPSE;
    double radius = is_ellipse ? radius_if_circle(writer, transform, object->size) : 0;
    if (radius == 0)
        return write_points(writer, MF_SHAPE_POLYGON, points, points, trace_round(object, points),
                            transform, style, error);
    apply(transform, object->size[0] / 2, object->size[1] / 2, points);
    return mf_write_shape(
        writer, &(mf_level_shape){style.kind, style.name, MF_SHAPE_CIRCLE, points, 1, radius},
        error);
}

static mf_status write_path(mf_shape_writer *writer, const mf_tiled_object *object,
                            const mf_transform *transform, mf_outline_style style, mf_error *error)
{
    double *points = calloc(object->point_count + 1, 2 * sizeof *points);
    if (!points)
        return MF_FAIL_MEMORY(error);
    mf_shape shape = object->shape == MF_TILED_POLYGON ? MF_SHAPE_POLYGON : MF_SHAPE_WALL;
    mf_status status = write_points(writer, shape, object->points, points, object->point_count,
                                    transform, style, error);
    free(points);
    return status;
}

mf_status mf_write_outline(mf_shape_writer *writer, const mf_tiled_object *object,
                           mf_transform transform, mf_outline_style style, mf_error *error)
{
    MF_TRY(mf_count_steps(writer, STEPS_PER_SHAPE + object->point_count, error));
    if (object->shape == MF_TILED_POLYGON || object->shape == MF_TILED_POLYLINE)
        return write_path(writer, object, &transform, style, error);
    double width = object->size[0];
    double height = object->size[1];
    if (object->shape == MF_TILED_NO_SHAPE || (width == 0 && height == 0))
        return MF_OK;
    if (width == 0 || height == 0) {
        double ends[] = {0, 0, width, height};
        return write_points(writer, MF_SHAPE_WALL, ends, ends, 2, &transform, style, error);
    }
    if (object->shape != MF_TILED_RECTANGLE)
        return write_round(writer, object, &transform, style, error);
    double corners[] = {0, 0, width, 0, width, height, 0, height};
    return write_points(writer, MF_SHAPE_POLYGON, corners, corners, 4, &transform, style, error);
}
