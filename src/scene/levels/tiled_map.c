/* Reads the structure of a Tiled map: its header, its layers, which of them are walls, and how far
 * its chunks reach. No tile is decoded here, so an oversized map is refused at once. */
#include "base/memory.h"
#include "scene/keys.h"
#include "scene/levels/tiled.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The most cells that all the layers can have together: eight layers of the largest map. */
#define MAX_CELLS ((int64_t)8 * MF_MAX_MAP_SIDE * MF_MAX_MAP_SIDE)
#define MAX_LAYERS 4096

static mf_status read_header(mf_tiled_map *map, mf_error *error)
{
    const json_t *root = map->root;
    const char *orientation = mf_string_at(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "orientation is \"%.40s\"; only orthogonal maps can be read", orientation);
    map->is_infinite = json_is_true(json_object_get(root, "infinite")) ||
                       strcmp(mf_string_at(root, "infinite", ""), "1") == 0;
    static const char *const keys[2][2] = {{"width", "tilewidth"}, {"height", "tileheight"}};
    for (int axis = 0; axis < 2; axis++) {
        int64_t cell = 0;
        MF_TRY(mf_tiled_integer(root, keys[axis][0], 0, UINT32_MAX, &map->size[axis], error));
        MF_TRY(mf_tiled_integer(root, keys[axis][1], 1, INT32_MAX, &cell, error));
        if (cell == 0)
            return MF_FAIL(error, MF_ERROR_INVALID, "%s is missing, so this is not a Tiled map",
                           keys[axis][1]);
        map->cell[axis] = (double)cell;
    }
    return map->is_infinite ? MF_OK : mf_check_map_size(map->size[0], map->size[1], error);
}

typedef struct layer_reader {
    mf_tiled_map *map;
    json_t *wanted; /* for each name in "walls", whether a layer has it */
    mf_text names;  /* of the layers so far, for a message */
    uint32_t count; /* of the layers so far, with the groups */
} layer_reader;

static bool claim_name(const layer_reader *r, const char *name)
{
    return json_object_get(r->wanted, name) && json_object_set(r->wanted, name, json_true()) == 0;
}

static mf_status append_layer(mf_tiled_map *map, mf_tiled_layer layer, mf_error *error)
{
    mf_tiled_layer *layers = mf_grow(&(mf_allocator){0}, map->layers, &map->layer_capacity,
                                     map->layer_count + 1, sizeof layer);
    if (!layers)
        return MF_FAIL_MEMORY(error);
    map->layers = layers;
    layers[map->layer_count++] = layer;
    return MF_OK;
}

static mf_status read_group(layer_reader *r, const mf_tiled_layer *group, const char *prefix,
                            mf_error *error);

/* `layer` comes with what it inherits from its group. `prefix` is "" or like "Outer/Inner/". */
/* NOLINTNEXTLINE(misc-no-recursion): a file is at most 32 deep */
static mf_status read_layer(layer_reader *r, mf_tiled_layer layer, const char *prefix,
                            mf_error *error)
{
    const char *type = mf_string_at(layer.json, "type", "");
    bool is_group = strcmp(type, "group") == 0;
    layer.has_tiles = strcmp(type, "tilelayer") == 0;
    if (strcmp(type, "imagelayer") == 0)
        return MF_OK;
    if (!is_group && !layer.has_tiles && strcmp(type, "objectgroup") != 0)
        return MF_FAIL_VALUE(error, "type", json_object_get(layer.json, "type"),
                             "tilelayer, objectgroup, imagelayer or group");
    if (++r->count > MAX_LAYERS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the map has more layers than the limit of %d",
                       MAX_LAYERS);
    double offset[2] = {0};
    MF_TRY(mf_tiled_pair(layer.json, "offsetx", "offsety", offset, error));
    layer.offset[0] += offset[0];
    layer.offset[1] += offset[1];

    char path[1024];
    const char *name = mf_string_at(layer.json, "name", "");
    (void)snprintf(path, sizeof path, "%.700s%.300s", prefix, name);
    mf_text_print(&r->names, "%s\"%s\"", r->names.size ? ", " : "", path);
    layer.is_wall |= claim_name(r, name);
    layer.is_wall |= claim_name(r, path);
    if (!is_group) {
        MF_TRY(mf_check_list_of_objects(layer.json, layer.has_tiles ? "chunks" : "objects", error));
        return append_layer(r->map, layer, error);
    }
    (void)snprintf(path, sizeof path, "%.700s%.300s/", prefix, name);
    return read_group(r, &layer, path, error);
}

/* NOLINTNEXTLINE(misc-no-recursion): a file is at most 32 deep */
static mf_status read_group(layer_reader *r, const mf_tiled_layer *group, const char *prefix,
                            mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(group->json, "layers", error));
    const json_t *layers = json_object_get(group->json, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        mf_tiled_layer layer = *group;
        layer.json = json_array_get(layers, i);
        MF_TRY(mf_prefix_element(read_layer(r, layer, prefix, error), "layer", layer.json, error));
    }
    return MF_OK;
}

static mf_status select_layers(layer_reader *r, const json_t *walls, mf_error *error)
{
    for (size_t i = 0; i < (json_is_string(walls) ? 1 : json_array_size(walls)); i++) {
        const json_t *name = json_is_string(walls) ? walls : json_array_get(walls, i);
        if (json_object_set(r->wanted, json_string_value(name), json_false()) != 0)
            return MF_FAIL_MEMORY(error);
    }
    MF_TRY(read_group(r, &(mf_tiled_layer){.json = r->map->root}, "", error));
    if (r->names.failed)
        return MF_FAIL_MEMORY(error);
    const char *names = r->names.size ? r->names.bytes : "none";
    if (!walls)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "map.walls is missing; it must name the layers that block, among %s", names);
    const char *name = NULL;
    const json_t *is_found = NULL;
    json_object_foreach (r->wanted, name, is_found)
        if (json_is_false(is_found))
            return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                           "map.walls has \"%.80s\", but the tile and object layers are %s", name,
                           names);
    return MF_OK;
}

static mf_status read_layers(mf_tiled_map *map, const json_t *walls, mf_error *error)
{
    layer_reader r = {map, .wanted = json_object()};
    mf_status status = select_layers(&r, walls, error);
    json_decref(r.wanted);
    mf_text_free(&r.names);
    return status;
}

size_t mf_chunk_count(const mf_tiled_map *map, const mf_tiled_layer *layer)
{
    if (!layer->has_tiles)
        return 0;
    const json_t *chunks = json_object_get(layer->json, "chunks");
    if (chunks)
        return json_array_size(chunks);

    /* Only an infinite map may have a layer with no data. */
    const char *data = mf_string_at(layer->json, "data", "");
    return !map->is_infinite || data[strspn(data, " \t\n")] ? 1 : 0;
}

mf_status mf_read_chunk(const mf_tiled_map *map, const mf_tiled_layer *layer, size_t index,
                        mf_tiled_chunk *chunk, mf_error *error)
{
    const json_t *json = json_array_get(json_object_get(layer->json, "chunks"), index);
    *chunk = json ? (mf_tiled_chunk){.json = json}
                  : (mf_tiled_chunk){layer->json, .size = {map->size[0], map->size[1]}};
    MF_TRY(mf_tiled_integer(json, "x", INT32_MIN, INT32_MAX, &chunk->corner[0], error));
    MF_TRY(mf_tiled_integer(json, "y", INT32_MIN, INT32_MAX, &chunk->corner[1], error));
    MF_TRY(mf_tiled_integer(chunk->json, "width", 0, UINT32_MAX, &chunk->size[0], error));
    MF_TRY(mf_tiled_integer(chunk->json, "height", 0, UINT32_MAX, &chunk->size[1], error));
    return mf_check_map_size(chunk->size[0], chunk->size[1], error);
}

/* The cells that the chunks cover, up to but not including `high`. */
typedef struct extent {
    int64_t low[2], high[2];
    int64_t cells;
} extent;

static mf_status measure_layer(const mf_tiled_map *map, const mf_tiled_layer *layer, extent *e,
                               mf_error *error)
{
    for (size_t i = 0; i < mf_chunk_count(map, layer); i++) {
        mf_tiled_chunk chunk;
        MF_TRY(mf_read_chunk(map, layer, i, &chunk, error));
        for (int axis = 0; axis < 2; axis++) {
            int64_t end = chunk.corner[axis] + chunk.size[axis];
            if (e->cells == 0 || chunk.corner[axis] < e->low[axis])
                e->low[axis] = chunk.corner[axis];
            if (e->cells == 0 || end > e->high[axis])
                e->high[axis] = end;
        }
        mf_status status = mf_check_map_size(e->high[0] - e->low[0], e->high[1] - e->low[1], error);
        if (status != MF_OK) {
            mf_error_prefix(error, "with the chunk at [%" PRId64 ", %" PRId64 "], ",
                            chunk.corner[0], chunk.corner[1]);
            return status;
        }
        e->cells += chunk.size[0] * chunk.size[1];
        if (e->cells > MAX_CELLS)
            return MF_FAIL(error, MF_ERROR_LIMIT,
                           "the layers together have more cells than the limit of %" PRId64,
                           MAX_CELLS);
    }
    return MF_OK;
}

/* An infinite map reaches as far as the chunks of all its layers, as in Tiled's own pictures. */
static mf_status measure(mf_tiled_map *map, mf_level *level, mf_error *error)
{
    extent e = {0};
    for (uint32_t i = 0; i < map->layer_count; i++)
        MF_TRY(mf_prefix_element(measure_layer(map, &map->layers[i], &e, error), "layer",
                                 map->layers[i].json, error));
    if (!map->is_infinite || e.cells == 0)
        e = (extent){.high = {map->size[0], map->size[1]}};
    MF_TRY(mf_check_map_size(e.high[0] - e.low[0], e.high[1] - e.low[1], error));
    level->columns = (uint32_t)(e.high[0] - e.low[0]);
    level->rows = (uint32_t)(e.high[1] - e.low[1]);
    for (int axis = 0; axis < 2; axis++) {
        map->corner[axis] = e.low[axis];
        level->tile_size[axis] = (float)map->cell[axis];
    }
    return MF_OK;
}

mf_status mf_open_tiled(mf_text *text, const json_t *walls, mf_level *level, mf_error *error)
{
    mf_tiled_map *map = level->tiled = calloc(1, sizeof *map);
    if (!map)
        return MF_FAIL_MEMORY(error);
    map->path = level->path.bytes;
    map->files_by_path = json_object();
    map->warnings = json_object();
    if (!map->files_by_path || !map->warnings)
        return MF_FAIL_MEMORY(error);
    MF_TRY(mf_parse_tiled(map, text, "map", &map->root, error));
    MF_TRY(read_header(map, error));
    MF_TRY(read_layers(map, walls, error));
    MF_TRY(measure(map, level, error));
    return mf_read_tilesets(map, error);
}

void mf_close_tiled(mf_tiled_map *map)
{
    if (!map)
        return;
    mf_free_tilesets(map);
    for (size_t i = 0; i < map->file_count; i++) {
        json_decref(map->files[i].root);
        mf_text_free(&map->files[i].path);
    }
    free(map->files);
    mf_release(&(mf_allocator){0}, map->layers);
    json_decref(map->files_by_path);
    json_decref(map->warnings);
    json_decref(map->root);
    free(map);
}
