/* Reads Tiled's tilesets, embedded or external, and finds the tile that a gid stands for. */
#include "scene/keys.h"
#include "scene/levels/tiled.h"

#include <stdlib.h>
#include <string.h>

static mf_status read_shapes(mf_tiled_map *map, const char *path, const json_t *group,
                             mf_tiled_tile *tile, mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(group, "objects", error));
    const json_t *objects = json_object_get(group, "objects");
    if (json_array_size(objects) == 0)
        return MF_OK;
    tile->shapes = calloc(json_array_size(objects), sizeof *tile->shapes);
    if (!tile->shapes)
        return MF_FAIL_MEMORY(error);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *json = json_array_get(objects, i);
        mf_tiled_object *shape = &tile->shapes[tile->shape_count++];
        MF_TRY(mf_prefix_element(mf_read_tiled_object(map, path, json, shape, error), "object",
                                 json, error));

        /* A point on a tile marks a place, and leaves the tile without a collision shape. */
        bool is_point = shape->point_count == 0 && shape->size[0] == 0 && shape->size[1] == 0;
        if (shape->shape == MF_TILED_NO_SHAPE || is_point) {
            free(shape->points);
            tile->shape_count--;
        }
    }
    return MF_OK;
}

/* In a collection of images, a tile has the size of its image, or of the part that it shows. */
static mf_status read_tile(mf_tiled_map *map, const char *path, const json_t *json,
                           mf_tiled_tile *tile, mf_error *error)
{
    int64_t id = 0;
    MF_TRY(mf_tiled_integer(json, "id", 0, MF_TILE_ID_MASK, &id, error));
    tile->id = (uint32_t)id;
    double size[2] = {0};
    MF_TRY(mf_tiled_pair(json, "imagewidth", "imageheight", size, error));
    MF_TRY(mf_tiled_pair(json, "width", "height", size, error));
    if (size[0] >= 1 && size[1] >= 1)
        memcpy(tile->size, size, sizeof size);
    MF_TRY(mf_read_tiled_terrain(map, path, "tile", json, &tile->terrain, error));
    return read_shapes(map, path, json_object_get(json, "objectgroup"), tile, error);
}

static int by_id(const void *first, const void *second)
{
    const mf_tiled_tile *a = first;
    const mf_tiled_tile *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static mf_status read_tiles(mf_tiled_map *map, const char *path, const json_t *json,
                            mf_tileset *set, mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(json, "tiles", error));
    const json_t *tiles = json_object_get(json, "tiles");
    set->tiles = calloc(json_array_size(tiles) + 1, sizeof *set->tiles);
    if (!set->tiles)
        return MF_FAIL_MEMORY(error);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        set->tiles[set->tile_count++] = set->plain;
        MF_TRY(mf_prefix_element(read_tile(map, path, tile, &set->tiles[i], error), "tile", tile,
                                 error));
    }
    qsort(set->tiles, set->tile_count, sizeof *set->tiles, by_id);
    for (size_t i = 1; i < set->tile_count; i++)
        if (set->tiles[i].id == set->tiles[i - 1].id)
            return MF_FAIL(error, MF_ERROR_INVALID, "two tiles have the id %u", set->tiles[i].id);
    return MF_OK;
}

static void read_alignment(const json_t *json, double alignment[2])
{
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    const char *name = mf_string_at(json, "objectalignment", "");
    alignment[0] = 0;
    alignment[1] = 1;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (strcmp(name, names[row][column]) == 0) {
                alignment[0] = column / 2.0;
                alignment[1] = row / 2.0;
            }
        }
    }
}

static mf_status read_tileset(mf_tiled_map *map, const char *path, const json_t *json,
                              const mf_tileset **result, mf_error *error)
{
    if (json_object_get(json, "source"))
        return MF_FAIL(error, MF_ERROR_INVALID, "a tileset's file cannot have a source itself");
    mf_tileset *set = calloc(1, sizeof *set);
    if (!set)
        return MF_FAIL_MEMORY(error);
    set->next = map->tilesets;
    *result = map->tilesets = set;

    /* Tiled writes a count of 0 if it cannot find the tileset's image. */
    int64_t count = 0;
    MF_TRY(mf_tiled_integer(json, "tilecount", 0, INT32_MAX, &count, error));
    set->count = count > 0 ? (uint32_t)count : UINT32_MAX;
    MF_TRY(mf_tiled_pair(json, "tilewidth", "tileheight", set->plain.size, error));
    if (set->plain.size[0] < 1 || set->plain.size[1] < 1)
        memcpy(set->plain.size, map->cell, sizeof map->cell);
    set->plain.terrain = (mf_tiled_terrain){MF_UNSET, MF_UNSET};
    MF_TRY(mf_tiled_pair(json_object_get(json, "tileoffset"), "x", "y", set->offset, error));
    read_alignment(json, set->alignment);
    set->fills_cell = strcmp(mf_string_at(json, "tilerendersize", ""), "grid") == 0;
    set->keeps_aspect = strcmp(mf_string_at(json, "fillmode", ""), "preserve-aspect-fit") == 0;
    return read_tiles(map, path, json, set, error);
}

/* Reads a <tileset> of a map or a template, which is the tileset or names its file. */
static mf_status read_use(mf_tiled_map *map, const char *path, const json_t *json,
                          mf_tileset_use *use, mf_error *error)
{
    int64_t first_gid = 1;
    const char *source = NULL;
    MF_TRY(mf_tiled_integer(json, "firstgid", 1, MF_TILE_ID_MASK, &first_gid, error));
    MF_TRY(mf_read_string(json, "source", &source, error));
    *use = (mf_tileset_use){(uint32_t)first_gid, .path = path};
    if (!source)
        return read_tileset(map, path, json, &use->tileset, error);

    mf_tiled_file *file = NULL;
    MF_TRY(mf_load_tiled_file(map, path, source, "tileset", &file, error));
    use->path = file->path.bytes;
    if (file->root && !file->tileset)
        MF_TRY(mf_prefix_failure(read_tileset(map, use->path, file->root, &file->tileset, error),
                                 use->path, error));
    use->tileset = file->tileset;
    return MF_OK;
}

static int by_first_gid(const void *first, const void *second)
{
    const mf_tileset_use *a = first;
    const mf_tileset_use *b = second;
    if (a->first_gid != b->first_gid)
        return a->first_gid < b->first_gid ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

mf_status mf_read_tilesets(mf_tiled_map *map, mf_error *error)
{
    MF_TRY(mf_check_list_of_objects(map->root, "tilesets", error));
    const json_t *list = json_object_get(map->root, "tilesets");
    map->use_count = json_array_size(list);
    map->uses = calloc(map->use_count + 1, sizeof *map->uses);
    if (!map->uses)
        return MF_FAIL_MEMORY(error);
    for (size_t i = 0; i < map->use_count; i++) {
        const json_t *json = json_array_get(list, i);
        mf_tileset_use *use = &map->uses[i];
        MF_TRY(
            mf_prefix_element(read_use(map, map->path, json, use, error), "tileset", json, error));
        use->index = i;
        if (use->tileset)
            continue;

        /* The warning stands only if no tile needs the file, since that is an error. */
        mf_error warning;
        mf_error_write(&warning, MF_ERROR_NOT_FOUND, "%s: the tileset %s is missing", map->path,
                       use->path);
        mf_tiled_warn(map, &warning);
    }
    qsort(map->uses, map->use_count, sizeof *map->uses, by_first_gid);
    return MF_OK;
}

void mf_free_tilesets(mf_tiled_map *map)
{
    for (mf_tileset *set = NULL; (set = map->tilesets);) {
        for (size_t t = 0; t < set->tile_count; t++) {
            for (size_t s = 0; s < set->tiles[t].shape_count; s++)
                free(set->tiles[t].shapes[s].points);
            free(set->tiles[t].shapes);
        }
        map->tilesets = set->next;
        free(set->tiles);
        free(set);
    }
    free(map->uses);
}

/* Finds the last tileset that starts at or below `id`, by binary search. */
static const mf_tileset_use *use_of(const mf_tiled_map *map, uint32_t id)
{
    size_t low = 0;
    for (size_t high = map->use_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (map->uses[middle].first_gid <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &map->uses[low - 1] : NULL;
}

static mf_status read_template_use(mf_tiled_map *map, const mf_tiled_file *home,
                                   mf_tileset_use *use, mf_error *error)
{
    const json_t *json = json_object_get(home->root, "tileset");
    if (!json_object_get(json, "source"))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the template is a tile, but names no tileset file");
    return read_use(map, home->path.bytes, json, use, error);
}

mf_status mf_find_tile(mf_tiled_map *map, const mf_tiled_file *home, uint32_t gid,
                       const mf_tileset **tileset, const mf_tiled_tile **tile, mf_error *error)
{
    *tile = NULL;
    uint32_t id = gid & MF_TILE_ID_MASK;
    mf_tileset_use own = {0};
    if (home)
        MF_TRY(
            mf_prefix_failure(read_template_use(map, home, &own, error), home->path.bytes, error));
    const mf_tileset_use *use = home ? &own : use_of(map, id);
    if (!use || id < use->first_gid)
        return MF_OK;
    const mf_tileset *set = *tileset = use->tileset;
    if (!set)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "the tileset %s is missing", use->path);
    mf_tiled_tile key = {.id = id - use->first_gid};
    *tile = bsearch(&key, set->tiles, set->tile_count, sizeof key, by_id);
    if (!*tile && key.id < set->count)
        *tile = &set->plain;
    return MF_OK;
}
