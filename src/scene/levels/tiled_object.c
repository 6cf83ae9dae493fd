/* Reads an object of a Tiled map over its template, and the properties that make terrain. */
#include "moodflock/area.h"
#include "scene/keys.h"
#include "scene/levels/tiled.h"

#include <stdlib.h>
#include <string.h>

/* Each use of a template counts toward the limit on values, as if it were written out. */
#define BYTES_PER_VALUE 32

/* An object that has none of these keys is a rectangle or a tile. */
static const struct {
    const char *key;
    mf_tiled_shape shape;
} shape_keys[] = {{"ellipse", MF_TILED_ELLIPSE}, {"capsule", MF_TILED_CAPSULE},
                  {"polygon", MF_TILED_POLYGON}, {"polyline", MF_TILED_POLYLINE},
                  {"point", MF_TILED_NO_SHAPE},  {"text", MF_TILED_NO_SHAPE}};

mf_status mf_read_tiled_terrain(mf_tiled_map *map, const char *path, const char *noun,
                                const json_t *element, mf_tiled_terrain *terrain, mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(element, "properties", error));
    const json_t *properties = json_object_get(element, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *name = mf_string_at(property, "name", "");
        bool is_speed = strcmp(name, "speed") == 0;
        if (!is_speed && strcmp(name, "cost") != 0)
            continue;
        double value = 0;
        if (mf_tiled_number(property, "value", &value, NULL) == MF_OK && value >= MF_MIN_TERRAIN &&
            value <= MF_MAX_TERRAIN) {
            *(is_speed ? &terrain->speed : &terrain->cost) = (float)value;
            continue;
        }
        mf_error warning;
        mf_error_write(&warning, MF_ERROR_INVALID,
                       "%s is %s, which is ignored; that of terrain is a number from %g to %d",
                       name, mf_quote_json(json_object_get(property, "value")).text, MF_MIN_TERRAIN,
                       MF_MAX_TERRAIN);
        (void)mf_prefix_failure(mf_prefix_element(warning.status, noun, element, &warning), path,
                                &warning);
        mf_tiled_warn(map, &warning);
    }
    return MF_OK;
}

static mf_status read_points(const json_t *json, const char *key, mf_tiled_object *object,
                             mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(json, key, error));
    const json_t *points = json_object_get(json, key);
    free(object->points);
    object->point_count = json_array_size(points);
    object->points = calloc(object->point_count + 1, 2 * sizeof *object->points);
    if (!object->points)
        return MF_FAIL_MEMORY(error);
    for (size_t i = 0; i < object->point_count; i++)
        MF_TRY(mf_prefix_item(
            mf_tiled_pair(json_array_get(points, i), "x", "y", object->points + 2 * i, error), key,
            i, NULL, error));
    return MF_OK;
}

/* Reads the values that an element has, and leaves the others as they are. */
static mf_status read_values(const json_t *json, const mf_tiled_file *home, mf_tiled_object *object,
                             mf_error *error)
{
    object->name = mf_string_at(json, "name", object->name);
    MF_TRY(mf_tiled_pair(json, "x", "y", object->position, error));
    MF_TRY(mf_tiled_pair(json, "width", "height", object->size, error));
    MF_TRY(mf_tiled_number(json, "rotation", &object->rotation, error));
    int64_t gid = 0;
    MF_TRY(mf_tiled_integer(json, "gid", 0, UINT32_MAX, &gid, error));
    if ((uint32_t)gid & MF_TILE_ID_MASK) {
        object->gid = (uint32_t)gid;
        object->home = home;
    }
    for (size_t i = 0; i < MF_COUNT_OF(shape_keys); i++) {
        const json_t *value = json_object_get(json, shape_keys[i].key);
        if (!value || json_is_false(value))
            continue;
        object->shape = shape_keys[i].shape;
        if (object->shape == MF_TILED_POLYGON || object->shape == MF_TILED_POLYLINE)
            MF_TRY(read_points(json, shape_keys[i].key, object, error));
    }
    return MF_OK;
}

/* Tiled does not nest templates, and refusing that also rules out a cycle. */
static mf_status read_template(const mf_tiled_file *file, mf_tiled_object *object, mf_error *error)
{
    const json_t *json = json_object_get(file->root, "object");
    if (!json_is_object(json))
        return MF_FAIL(error, MF_ERROR_INVALID, "the template has no object");
    if (json_object_get(json, "template"))
        return MF_FAIL(error, MF_ERROR_INVALID, "a template cannot be made from a template");
    return mf_prefix_element(read_values(json, file, object, error), "object", json, error);
}

static bool has_inside(const mf_tiled_object *object)
{
    if (object->shape == MF_TILED_NO_SHAPE || object->shape == MF_TILED_POLYLINE)
        return false;
    return object->gid || object->shape == MF_TILED_POLYGON ||
           (object->size[0] != 0 && object->size[1] != 0);
}

mf_status mf_read_tiled_object(mf_tiled_map *map, const char *path, const json_t *json,
                               mf_tiled_object *object, mf_error *error)
{
    *object = (mf_tiled_object){MF_TILED_RECTANGLE, "", .terrain = {MF_UNSET, MF_UNSET}};
    const char *name = NULL;
    mf_tiled_file *file = NULL;
    MF_TRY(mf_read_string(json, "template", &name, error));
    if (name) {
        MF_TRY(mf_load_tiled_file(map, path, name, "template", &file, error));
        if (!file->root)
            return MF_FAIL(error, MF_ERROR_NOT_FOUND, "the template %s is missing",
                           file->path.bytes);
        map->values_read += file->size / BYTES_PER_VALUE;
        MF_TRY(mf_check_tiled_values(map->values_read, error));
        MF_TRY(mf_prefix_failure(read_template(file, object, error), file->path.bytes, error));
    }
    MF_TRY(read_values(json, NULL, object, error));

    /* A marker or a path cannot be terrain, so its "speed" is the game's own. */
    if (!has_inside(object))
        return MF_OK;
    if (file)
        MF_TRY(mf_read_tiled_terrain(map, file->path.bytes, "object",
                                     json_object_get(file->root, "object"), &object->terrain,
                                     error));
    return mf_read_tiled_terrain(map, path, "object", json, &object->terrain, error);
}
