/* Adds a level's shapes to the world as obstacles and areas, and repairs those that it refuses. */
#include "scene/levels/shapes.h"

#include "base/settings.h"
#include "moodflock/area.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_STEPS 400000000U
#define STEPS_PER_POINT 100U

/* The world compares a new name with every other, so only the first shapes get theirs. */
#define MAX_NAMES 1024
#define MAX_NAMESAKES 32

/* A shape that is being added, perhaps in several pieces. */
typedef struct addition {
    mf_shape_writer *writer;
    const mf_level_shape *shape;
    uint32_t pieces;
} addition;

mf_status mf_count_steps(mf_shape_writer *writer, uint64_t steps, mf_error *error)
{
    writer->steps += steps;
    if (writer->steps > MAX_STEPS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "the level's shapes are too many or too tangled; placing them takes more "
                       "than the limit of %u steps",
                       MAX_STEPS);
    return MF_OK;
}

static bool is_name_taken(const addition *a, const char *name)
{
    uint32_t id = 0;
    return (a->shape->kind.wall ? mf_obstacle_find(a->writer->world, name, &id, NULL)
                                : mf_area_find(a->writer->world, name, &id, NULL)) == MF_OK;
}

/* The first shape with a name keeps it, and the next are called "name#2" and so on. Returns the
 * shape's number among its namesakes, or 0 if it goes without a name. */
static json_int_t choose_name(const addition *a, char name[MF_MAX_NAME + 1])
{
    mf_shape_writer *writer = a->writer;
    const char *wanted = a->shape->name;
    if (!*wanted || writer->names_tried == MAX_NAMES)
        return 0;
    json_int_t last = json_integer_value(json_object_get(writer->name_numbers, wanted));
    if (last == MAX_NAMESAKES)
        return 0;
    writer->names_tried++;
    for (json_int_t number = last + 1; number <= MAX_NAMESAKES; number++) {
        char numbered[MF_MAX_NAME + 32];
        (void)snprintf(numbered, sizeof numbered, "%s#%" JSON_INTEGER_FORMAT, wanted, number);
        if (mf_copy_name(number == 1 ? wanted : numbered, name, NULL) != MF_OK)
            break;
        if (!is_name_taken(a, name))
            return number;
    }
    return 0;
}

static mf_status add_to_world(const addition *a, mf_obstacle_def outline, mf_error *error)
{
    mf_tile_kind kind = a->shape->kind;
    if (kind.wall)
        return mf_obstacle_add(a->writer->world, &outline, NULL, error);
    mf_area_def area;
    mf_area_def_init(&area, sizeof area);
    area.name = outline.name;
    area.shape = outline.shape;
    area.points = outline.points;
    area.point_count = outline.point_count;
    area.radius = outline.radius;
    area.speed = kind.speed;
    area.cost = kind.cost;
    return mf_area_add(a->writer->world, &area, NULL, error);
}

/* A piece whose outline the world refuses is left out, and is not counted. */
static mf_status add_piece(addition *a, mf_shape shape, const float *points, size_t count,
                           float radius, mf_error *error)
{
    MF_TRY(mf_count_steps(a->writer, STEPS_PER_POINT * count, error));
    char name[MF_MAX_NAME + 1];
    json_int_t number = choose_name(a, name);
    mf_obstacle_def outline;
    mf_obstacle_def_init(&outline, sizeof outline);
    outline.name = number > 0 ? name : NULL;
    outline.shape = shape;
    outline.points = points;
    outline.point_count = (uint32_t)count;
    outline.radius = shape == MF_SHAPE_CIRCLE ? radius : outline.radius;
    mf_status status = add_to_world(a, outline, error);
    if (status != MF_OK)
        return status == MF_ERROR_INVALID ? MF_OK : status;
    a->pieces++;
    if (number > 0 &&
        json_object_set_new(a->writer->name_numbers, a->shape->name, json_integer(number)) != 0)
        return MF_FAIL_MEMORY(error);
    return MF_OK;
}

static mf_status add_trapezoid(const float corners[8], void *context, mf_error *error)
{
    return add_piece(context, MF_SHAPE_POLYGON, corners, 4, 0, error);
}

static double scale_of(const mf_shape_writer *writer, size_t axis)
{
    return (double)writer->level->tile_size[axis] / writer->cell[axis];
}

/* `points` has room for one more than the shape has. */
static mf_status add_shape(addition *a, float *points, mf_error *error)
{
    const mf_level_shape *shape = a->shape;
    size_t count = shape->point_count;
    double radius = shape->radius * scale_of(a->writer, 0);
    for (size_t i = 0; i < 2 * count; i++) {
        double value = shape->points[i] * scale_of(a->writer, i % 2);
        if (!(value - radius >= -MF_MAX_WORLD_SIDE && value + radius <= MF_MAX_WORLD_SIDE))
            return MF_FAIL(error, MF_ERROR_LIMIT,
                           "a shape reaches %g; the limit is %d from the origin",
                           value < 0 ? value - radius : value + radius, MF_MAX_WORLD_SIDE);
        points[i] = (float)value;
    }
    MF_TRY(add_piece(a, shape->shape, points, count, (float)radius, error));
    if (a->pieces > 0 || shape->shape != MF_SHAPE_POLYGON)
        return MF_OK;

    /* The polygon crosses or touches itself. If it covers nothing, Tiled still draws its line. */
    MF_TRY(mf_split_into_trapezoids(a->writer, points, count, add_trapezoid, a, error));
    if (a->pieces > 0 || !shape->kind.wall)
        return MF_OK;
    points[2 * count] = points[0];
    points[2 * count + 1] = points[1];
    return add_piece(a, MF_SHAPE_WALL, points, count + 1, 0, error);
}

mf_status mf_write_shape(mf_shape_writer *writer, const mf_level_shape *shape, mf_error *error)
{
    if (shape->point_count == 0 || (shape->shape == MF_SHAPE_WALL && !shape->kind.wall))
        return MF_OK;
    float *points = calloc(shape->point_count + 1, 2 * sizeof *points);
    mf_status status =
        points ? add_shape(&(addition){writer, shape, 0}, points, error) : MF_FAIL_MEMORY(error);
    free(points);
    return status;
}
