/* Reads one obstacle of a scene and adds it to the world. */
#include "scene/document.h"
#include "scene/keys.h"

#include <stdlib.h>

static const char *const other_keys[] = {[MF_SHAPE_CIRCLE] = "circle",
                                         [MF_SHAPE_POLYGON] = "polygon",
                                         [MF_SHAPE_WALL] = "wall",
                                         [MF_SHAPE_RECTANGLE] = "rectangle",
                                         "name",
                                         NULL};

static mf_status read_outline(const json_t *json, mf_obstacle_def *def, float *points,
                              mf_error *error)
{
    const char *key = other_keys[def->shape];
    def->points = points;
    if (def->shape == MF_SHAPE_CIRCLE || def->shape == MF_SHAPE_RECTANGLE) {
        bool is_circle = def->shape == MF_SHAPE_CIRCLE;
        def->point_count = is_circle ? 1 : 2;
        if (!mf_read_numbers(json, 2 * (size_t)def->point_count, points))
            return MF_FAIL_VALUE(error, key, json, "%s",
                                 is_circle ? "its center, [x, y]" : "[x, y, width, height]");
        points[2] += points[0];
        points[3] += points[1];
        return MF_OK;
    }
    def->point_count = (uint32_t)json_array_size(json);
    return mf_read_points(json, key, points, error);
}

mf_status mf_read_obstacle(json_t *json, mf_world *world, mf_error *error)
{
    mf_obstacle_def def;
    mf_obstacle_def_init(&def, sizeof def);
    MF_TRY(
        mf_read_keys(json, &(mf_key_set){{[MF_OWNER_OBSTACLE] = &def}, other_keys, NULL}, error));
    MF_TRY(mf_read_string(json, "name", &def.name, error));
    if (!json_object_get(json, "hides"))
        def.hides = def.stops;
    int shapes = 0;
    for (mf_shape shape = MF_SHAPE_CIRCLE; shape <= MF_SHAPE_RECTANGLE; shape++) {
        if (json_object_get(json, other_keys[shape])) {
            def.shape = shape;
            shapes++;
        }
    }
    if (shapes != 1)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "circle, rectangle, polygon or wall is needed, and only one; there are %d",
                       shapes);
    if (def.shape != MF_SHAPE_CIRCLE && json_object_get(json, "radius"))
        return MF_FAIL(error, MF_ERROR_INVALID, "radius is only for a circle");

    const json_t *outline = json_object_get(json, other_keys[def.shape]);
    float *points = calloc(2 * json_array_size(outline) + 4, sizeof *points);
    mf_status status = points ? read_outline(outline, &def, points, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = mf_obstacle_add(world, &def, NULL, error);
    free(points);
    return status;
}
