/* Reads the keys of a scene's "map", and passes its rows or its file to the right reader. */
#include "scene/levels/level.h"
#include "support/paths.h"

#include "scene/document.h"
#include "scene/keys.h"
#include "scene/levels/tiled.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_TILE_SIZE 16
#define SMALLEST_TILE 0.001F

/* A file's format is known by its first character, whatever its name ends in. */
static mf_status read_file(const json_t *walls, mf_level *level, mf_error *error)
{
    const char *path = level->path.bytes;
    mf_text text = {0};
    MF_TRY(mf_read_level_text(path, &text, error));
    char first = text.bytes[strspn(text.bytes, " \t\n")];
    mf_status status = first == '<' || first == '{' ? mf_open_tiled(&text, walls, level, error)
                                                    : mf_read_moving_ai(text.bytes, level, error);
    mf_text_free(&text);
    return mf_prefix_failure(status, path, error);
}

static mf_status read_tiles(const json_t *map, const char *scene_path, mf_level *level,
                            mf_error *error)
{
    const json_t *rows = json_object_get(map, "rows");
    if (rows)
        return mf_prefix_failure(mf_read_rows(rows, level, error), "map.rows", error);
    level->path = mf_path_beside(scene_path, mf_string_at(map, "file", ""));
    if (level->path.failed)
        return MF_FAIL_MEMORY(error);
    return mf_prefix_failure(read_file(json_object_get(map, "walls"), level, error), "map.file",
                             error);
}

static mf_status check_keys(json_t *map, mf_error *error)
{
    static const char *const keys[] = {"rows", "file", "tile_size", "legend", "walls", NULL};
    MF_TRY(mf_read_keys(map, &(mf_key_set){.others = keys}, error));
    const char *file = NULL;
    MF_TRY(mf_read_string(map, "file", &file, error));
    if (!file == !json_object_get(map, "rows"))
        return MF_FAIL(error, MF_ERROR_INVALID, "rows or file is needed, and only one");

    const json_t *walls = json_object_get(map, "walls");
    bool has_names = !walls || json_is_string(walls) || json_is_array(walls);
    for (size_t i = 0; i < json_array_size(walls); i++)
        has_names = has_names && json_is_string(json_array_get(walls, i));
    return has_names ? MF_OK
                     : MF_FAIL_VALUE(error, "walls", walls, "the name of a layer, or a list");
}

/* One number is a tile's width, and the tile keeps its proportions. */
static mf_status read_tile_size(const json_t *map, mf_level *level, mf_error *error)
{
    const json_t *json = json_object_get(map, "tile_size");
    float *size = level->tile_size;
    double width = json_number_value(json);
    if (width > 0 && width <= MF_MAX_WORLD_SIDE) {
        size[1] = (float)(width * (double)size[1] / (double)size[0]);
        size[0] = (float)width;
    } else if (json && !mf_read_numbers(json, 2, size)) {
        return MF_FAIL_VALUE(error, "tile_size", json, "a number from %g to %d, or [width, height]",
                             (double)SMALLEST_TILE, MF_MAX_WORLD_SIDE);
    }
    const uint32_t counts[] = {level->columns, level->rows};
    for (int axis = 0; axis < 2; axis++) {
        double largest = (double)MF_MAX_WORLD_SIDE / counts[axis];
        if (size[axis] < SMALLEST_TILE || (double)size[axis] > largest)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "tile_size is %g; for %u tiles it must be from %g to %g",
                           (double)size[axis], counts[axis], (double)SMALLEST_TILE, largest);
    }
    return MF_OK;
}

mf_status mf_read_level(const json_t *root, const char *scene_path, mf_level *level,
                        mf_error *error)
{
    json_t *map = json_object_get(root, "map");
    if (!map)
        return MF_OK;
    if (!json_is_object(map))
        return MF_FAIL_VALUE(error, "map", map, "an object with \"rows\" or \"file\"");
    MF_TRY(mf_prefix_key(check_keys(map, error), "map", error));
    MF_TRY(mf_prefix_key(mf_read_legend(map, &level->legend, error), "map", error));
    level->tile_size[0] = level->tile_size[1] = DEFAULT_TILE_SIZE;
    MF_TRY(read_tiles(map, scene_path, level, error));
    if (!level->tiled && json_object_get(map, "walls"))
        return MF_FAIL(
            error, MF_ERROR_INVALID,
            "map.walls is only for a Tiled map; in this one, the legend names the walls");
    return mf_prefix_key(read_tile_size(map, level, error), "map", error);
}

mf_status mf_add_level(mf_level *level, mf_world *world, mf_error *error)
{
    if (level->columns == 0)
        return MF_OK;
    mf_status status = level->tiled ? mf_place_tiled(level, world, error) : MF_OK;
    mf_map_def def;
    mf_map_def_init(&def, sizeof def);
    def.columns = level->columns;
    def.rows = level->rows;
    memcpy(def.tile_size, level->tile_size, sizeof def.tile_size);
    def.tiles = level->tiles;
    def.kinds = level->legend.kinds;
    def.kind_count = level->legend.kind_count;
    if (status == MF_OK)
        status = mf_world_set_map(world, &def, error);
    if (level->path.bytes)
        (void)mf_prefix_failure(status, level->path.bytes, error);
    return mf_prefix_failure(status, level->path.bytes ? "map.file" : "map.rows", error);
}

json_t *mf_level_warnings(const mf_level *level)
{
    return level->tiled ? level->tiled->warnings : NULL;
}

void mf_level_free(mf_level *level)
{
    mf_close_tiled(level->tiled);
    json_decref(level->legend.characters);
    free(level->tiles);
    mf_text_free(&level->path);
}
