/* Walks the tiles and objects of a Tiled map's layers, and decides which are walls or terrain. */
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/levels/tiled_outline.h"

#include <inttypes.h>
#include <stdlib.h>

#define STEPS_PER_OBJECT 100

typedef struct placer {
    mf_tiled_map *map;
    mf_shape_writer writer;
    const mf_tiled_layer *layer;
    double origin[2]; /* where the layer's own origin lies, from the corner of the grid */
} placer;

/* A tile as a cell or an object shows it. */
typedef struct shown_tile {
    uint32_t gid;
    const mf_tileset *tileset;
    const mf_tiled_tile *tile; /* NULL if there is nothing to place */
} shown_tile;

static mf_tiled_terrain override(mf_tiled_terrain under, mf_tiled_terrain over)
{
    return (mf_tiled_terrain){mf_is_set(over.speed) ? over.speed : under.speed,
                              mf_is_set(over.cost) ? over.cost : under.cost};
}

/* What has a speed or a cost is terrain in any layer. The rest counts only in a wall layer. Returns
 * whether it counts. */
static bool find_kind(const placer *p, mf_tiled_terrain terrain, mf_tile_kind *kind)
{
    bool is_terrain = mf_is_set(terrain.speed) || mf_is_set(terrain.cost);
    *kind = (mf_tile_kind){!is_terrain, mf_is_set(terrain.speed) ? terrain.speed : 1, terrain.cost};
    return is_terrain || p->layer->is_wall;
}

static mf_status find_tile(const placer *p, const mf_tiled_file *home, uint32_t gid,
                           shown_tile *shown, mf_error *error)
{
    *shown = (shown_tile){.gid = gid};
    if ((gid & MF_TILE_ID_MASK) == 0)
        return MF_OK;
    MF_TRY(mf_find_tile(p->map, home, gid, &shown->tileset, &shown->tile, error));
    if (!shown->tile && p->layer->is_wall)
        return MF_FAIL(error, MF_ERROR_INVALID, "tile %u is in no tileset", gid & MF_TILE_ID_MASK);
    return MF_OK;
}

/* `image` starts from the tile's image. `object` is the tile object, or NULL in a tile layer. */
static mf_status place_collision_shapes(placer *p, const mf_tiled_tile *tile, mf_transform image,
                                        const mf_tiled_object *object, mf_error *error)
{
    MF_TRY(mf_count_steps(&p->writer, tile->shape_count, error));
    for (size_t i = 0; i < tile->shape_count; i++) {
        const mf_tiled_object *shape = &tile->shapes[i];
        mf_tiled_terrain terrain = override(tile->terrain, shape->terrain);
        mf_outline_style style = {.name = object ? object->name : "", .is_in_tile_layer = !object};
        if (find_kind(p, object ? override(terrain, object->terrain) : terrain, &style.kind))
            MF_TRY(mf_write_outline(&p->writer, shape,
                                    mf_compose(image, mf_object_transform(shape)), style, error));
    }
    return MF_OK;
}

static mf_status place_cell(placer *p, const shown_tile *shown, int64_t column, int64_t row,
                            mf_error *error)
{
    const mf_tiled_tile *tile = shown->tile;
    const double *cell = p->map->cell;
    mf_level_box box = {
        .low = {p->origin[0] + (double)column * cell[0], p->origin[1] + (double)row * cell[1]},
        .high = {p->origin[0] + (double)(column + 1) * cell[0],
                 p->origin[1] + (double)(row + 1) * cell[1]}};
    if (tile->shape_count == 0)
        return find_kind(p, tile->terrain, &box.kind) ? mf_write_box(&p->writer, box, error)
                                                      : MF_OK;
    mf_transform image = mf_tile_transform(shown->tileset, tile, shown->gid,
                                           shown->tileset->fills_cell ? cell : tile->size);
    return place_collision_shapes(
        p, tile, mf_compose(mf_translation(box.low[0], box.high[1]), image), NULL, error);
}

static mf_status place_cells(placer *p, const mf_tiled_chunk *chunk, const uint32_t *gids,
                             mf_error *error)
{
    shown_tile shown = {0};
    for (int64_t row = chunk->corner[1]; row < chunk->corner[1] + chunk->size[1]; row++) {
        int64_t column = chunk->corner[0];
        for (; column < chunk->corner[0] + chunk->size[0]; column++, gids++) {
            mf_status status =
                *gids == shown.gid ? MF_OK : find_tile(p, NULL, *gids, &shown, error);
            if (status == MF_OK && shown.tile)
                status = place_cell(p, &shown, column, row, error);
            if (status != MF_OK) {
                mf_error_prefix(error, "row %" PRId64 ", column %" PRId64 ": ", row, column);
                return status;
            }
        }
    }
    return MF_OK;
}

static mf_status place_chunk(placer *p, size_t index, mf_error *error)
{
    mf_tiled_chunk chunk;
    MF_TRY(mf_read_chunk(p->map, p->layer, index, &chunk, error));
    uint32_t *gids = calloc((size_t)(chunk.size[0] * chunk.size[1]), sizeof *gids);
    mf_status status =
        gids ? mf_decode_chunk(p->layer->json, &chunk, gids, error) : MF_FAIL_MEMORY(error);
    if (status != MF_OK && chunk.json != p->layer->json)
        mf_error_prefix(error, "chunk at [%" PRId64 ", %" PRId64 "]: ", chunk.corner[0],
                        chunk.corner[1]);
    if (status == MF_OK)
        status = place_cells(p, &chunk, gids, error);
    free(gids);
    return status;
}

/* `own` starts from the object's own coordinates. Without collision shapes, the whole image
 * counts. */
static mf_status place_tile_object(placer *p, const mf_tiled_object *object, mf_transform own,
                                   mf_error *error)
{
    shown_tile shown;
    MF_TRY(find_tile(p, object->home, object->gid, &shown, error));
    const mf_tiled_tile *tile = shown.tile;
    if (!tile)
        return MF_OK;
    const double size[] = {object->size[0] != 0 ? object->size[0] : tile->size[0],
                           object->size[1] != 0 ? object->size[1] : tile->size[1]};
    const double *alignment = shown.tileset->alignment;
    mf_transform box =
        mf_compose(own, mf_translation(-alignment[0] * size[0], (1 - alignment[1]) * size[1]));
    mf_transform image = mf_compose(box, mf_tile_transform(shown.tileset, tile, shown.gid, size));
    if (tile->shape_count > 0)
        return place_collision_shapes(p, tile, image, object, error);
    mf_tiled_object whole = {MF_TILED_RECTANGLE, .size = {tile->size[0], tile->size[1]}};
    mf_outline_style style = {.name = object->name};
    if (!find_kind(p, override(tile->terrain, object->terrain), &style.kind))
        return MF_OK;
    return mf_write_outline(&p->writer, &whole, image, style, error);
}

static mf_status place_object(placer *p, const mf_tiled_object *object, mf_error *error)
{
    MF_TRY(mf_count_steps(&p->writer, STEPS_PER_OBJECT + object->point_count, error));
    mf_transform own =
        mf_compose(mf_translation(p->origin[0], p->origin[1]), mf_object_transform(object));
    if (object->gid)
        return place_tile_object(p, object, own, error);
    mf_outline_style style = {.name = object->name};
    if (!find_kind(p, object->terrain, &style.kind))
        return MF_OK;
    return mf_write_outline(&p->writer, object, own, style, error);
}

/* Outside the wall layers, an object whose template or tileset is missing is only a warning. */
static mf_status read_and_place_object(placer *p, const json_t *json, mf_error *error)
{
    mf_tiled_object object;
    mf_error failure;
    mf_status status = mf_read_tiled_object(p->map, p->map->path, json, &object, &failure);
    if (status == MF_OK)
        status = place_object(p, &object, &failure);
    free(object.points);
    if (status == MF_ERROR_NOT_FOUND && !p->layer->is_wall) {
        mf_error_prefix(&failure, "%s: ", p->map->path);
        mf_tiled_warn(p->map, &failure);
        return MF_OK;
    }
    if (status != MF_OK && error)
        *error = failure;
    return mf_prefix_element(status, "object", json, error);
}

static mf_status place_layer(placer *p, mf_error *error)
{
    const mf_tiled_map *map = p->map;
    const mf_tiled_layer *layer = p->layer;
    for (int axis = 0; axis < 2; axis++)
        p->origin[axis] = layer->offset[axis] - (double)map->corner[axis] * map->cell[axis];
    for (size_t i = 0; i < mf_chunk_count(map, layer); i++)
        MF_TRY(place_chunk(p, i, error));
    const json_t *objects = layer->has_tiles ? NULL : json_object_get(layer->json, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        MF_TRY(read_and_place_object(p, json_array_get(objects, i), error));
    return mf_flush_boxes(&p->writer, error);
}

mf_status mf_place_tiled(mf_level *level, mf_world *world, mf_error *error)
{
    mf_tiled_map *map = level->tiled;
    placer p = {
        map, .writer = {level, world, {map->cell[0], map->cell[1]}, .name_numbers = json_object()}};
    level->tiles = calloc(level->rows, level->columns);
    mf_status status = level->tiles && p.writer.name_numbers ? MF_OK : MF_FAIL_MEMORY(error);
    mf_float_mode host = mf_float_mode_enter();
    for (uint32_t i = 0; i < map->layer_count && status == MF_OK; i++) {
        p.layer = &map->layers[i];
        status = mf_prefix_element(place_layer(&p, error), "layer", p.layer->json, error);
    }
    mf_float_mode_leave(host);
    json_decref(p.writer.name_numbers);
    mf_release(&(mf_allocator){0}, p.writer.boxes);
    return status;
}
