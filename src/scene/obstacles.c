/* Reads one obstacle or one area of a scene, and adds it to the world. */
#include "scene/document.h"
#include "scene/keys.h"

#include <stdlib.h>
#include <string.h>

static const char *const other_keys[] = {[MF_SHAPE_CIRCLE] = "circle",
                                         [MF_SHAPE_POLYGON] = "polygon",
                                         [MF_SHAPE_WALL] = "wall",
                                         [MF_SHAPE_RECTANGLE] = "rectangle",
                                         "holes",
                                         "name",
                                         NULL};

typedef struct outline {
    mf_shape shape;
    float *points;
    uint32_t point_count;
} outline;

/* `choices` lists the shapes that are allowed, for the message. */
static mf_status find_shape(const json_t *json, const char *choices, mf_shape *found,
                            mf_error *error)
{
    int shapes = 0;
    for (mf_shape shape = MF_SHAPE_CIRCLE; shape <= MF_SHAPE_RECTANGLE; shape++) {
        if (json_object_get(json, other_keys[shape])) {
            *found = shape;
            shapes++;
        }
    }
    if (shapes != 1)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s is needed, and only one; there are %d", choices,
                       shapes);
    if (*found != MF_SHAPE_CIRCLE && json_object_get(json, "radius"))
        return MF_FAIL(error, MF_ERROR_INVALID, "radius is only for a circle");
    if ((*found == MF_SHAPE_CIRCLE || *found == MF_SHAPE_WALL) && json_object_get(json, "holes"))
        return MF_FAIL(error, MF_ERROR_INVALID, "holes is only for a polygon or a rectangle");
    return MF_OK;
}

static mf_status read_points(const json_t *json, outline *o, mf_error *error)
{
    const char *key = other_keys[o->shape];
    if (o->shape == MF_SHAPE_CIRCLE || o->shape == MF_SHAPE_RECTANGLE) {
        bool is_circle = o->shape == MF_SHAPE_CIRCLE;
        o->point_count = is_circle ? 1 : 2;
        if (!mf_read_numbers(json, 2 * (size_t)o->point_count, o->points))
            return MF_FAIL_VALUE(error, key, json, "%s",
                                 is_circle ? "its center, [x, y]" : "[x, y, width, height]");
        o->points[2] += o->points[0];
        o->points[3] += o->points[1];
        return MF_OK;
    }
    o->point_count = (uint32_t)json_array_size(json);
    return mf_read_points(json, key, o->points, error);
}

static mf_status read_holes(const json_t *holes, outline *o, mf_error *error)
{
    if (holes && !json_is_array(holes))
        return MF_FAIL_VALUE(error, "holes", holes, "a list of holes, each a list of points");
    if (json_array_size(holes) > 0 && o->shape == MF_SHAPE_RECTANGLE) {
        const float *p = o->points;
        const float corners[] = {p[0], p[1], p[2], p[1], p[2], p[3], p[0], p[3]};
        memcpy(o->points, corners, sizeof corners);
        o->shape = MF_SHAPE_POLYGON;
        o->point_count = 4;
    }
    for (size_t i = 0; i < json_array_size(holes); i++) {
        const json_t *hole = json_array_get(holes, i);
        char key[32];
        (void)snprintf(key, sizeof key, "holes[%zu]", i);
        float *mark = o->points + 2 * (size_t)o->point_count;
        mark[0] = mark[1] = MF_HOLE;
        MF_TRY(mf_read_points(hole, key, mark + 2, error));
        o->point_count += 1 + (uint32_t)json_array_size(hole);
    }
    return MF_OK;
}

/* Free the outline's points, even on failure. */
static mf_status read_outline(const json_t *json, const char *choices, outline *o, mf_error *error)
{
    MF_TRY(find_shape(json, choices, &o->shape, error));
    const json_t *points = json_object_get(json, other_keys[o->shape]);
    const json_t *holes = json_object_get(json, "holes");
    size_t room = json_array_size(points) + 4;
    for (size_t i = 0; i < json_array_size(holes); i++)
        room += 1 + json_array_size(json_array_get(holes, i));
    o->points = calloc(room, 2 * sizeof *o->points);
    if (!o->points)
        return MF_FAIL_MEMORY(error);
    MF_TRY(read_points(points, o, error));
    return read_holes(holes, o, error);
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
    outline o = {0};
    mf_status status = read_outline(json, "circle, rectangle, polygon or wall", &o, error);
    def.shape = o.shape;
    def.points = o.points;
    def.point_count = o.point_count;
    if (status == MF_OK)
        status = mf_obstacle_add(world, &def, NULL, error);
    free(o.points);
    return status;
}

mf_status mf_read_area(json_t *json, mf_world *world, mf_error *error)
{
    mf_area_def def;
    mf_area_def_init(&def, sizeof def);
    MF_TRY(mf_read_keys(json, &(mf_key_set){{[MF_OWNER_AREA] = &def}, other_keys, NULL}, error));
    MF_TRY(mf_read_string(json, "name", &def.name, error));
    outline o = {0};
    mf_status status = read_outline(json, "circle, rectangle or polygon", &o, error);
    def.shape = o.shape;
    def.points = o.points;
    def.point_count = o.point_count;
    if (status == MF_OK)
        status = mf_area_add(world, &def, NULL, error);
    free(o.points);
    return status;
}
