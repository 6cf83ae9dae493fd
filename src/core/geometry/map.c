/* A world's tile map: its public calls and its part of a snapshot. */
#include "geometry/obstacles.h"
#include "geometry/terrain.h"

#include <string.h>

#define SMALLEST_TILE 0.001F

void mf_map_def_init(mf_map_def *def, size_t size)
{
    mf_map_def defaults = {.tile_size = {16, 16}};
    mf_export_def(def, size, &defaults, sizeof defaults);
}

static bool is_terrain_factor(float factor)
{
    return factor >= (float)MF_MIN_TERRAIN && factor <= MF_MAX_TERRAIN;
}

static mf_status check_kinds(const mf_map_def *def, mf_error *error)
{
    if (def->kind_count == 0 || def->kind_count > MF_MAX_TILE_KINDS)
        return MF_FAIL(error, MF_ERROR_INVALID, "kind_count is %u; it must be from 1 to %d",
                       def->kind_count, MF_MAX_TILE_KINDS);
    for (uint32_t k = 0; k < def->kind_count; k++) {
        mf_tile_kind kind = def->kinds[k];
        bool has_speed = is_terrain_factor(kind.speed);
        if (!kind.wall && !(has_speed && (!mf_is_set(kind.cost) || is_terrain_factor(kind.cost))))
            return MF_FAIL(error, MF_ERROR_INVALID, "kinds[%u].%s is %g; it must be from %g to %d",
                           k, has_speed ? "cost" : "speed",
                           (double)(has_speed ? kind.cost : kind.speed), MF_MIN_TERRAIN,
                           MF_MAX_TERRAIN);
    }
    for (uint32_t i = 0; i < def->columns * def->rows; i++)
        if (def->tiles[i] >= def->kind_count)
            return MF_FAIL(error, MF_ERROR_INVALID, "tile [%u, %u] is %u, but there are %u kinds",
                           i % def->columns, i / def->columns, def->tiles[i], def->kind_count);
    return MF_OK;
}

static mf_status check_map(const mf_map_def *def, mf_error *error)
{
    const uint32_t counts[] = {def->columns, def->rows};
    for (int axis = 0; axis < 2; axis++) {
        if (counts[axis] == 0 || counts[axis] > MF_MAX_MAP_SIDE)
            return MF_FAIL(error, counts[axis] ? MF_ERROR_LIMIT : MF_ERROR_INVALID,
                           "the map has %u %s; it must have from 1 to %d", counts[axis],
                           axis ? "rows" : "columns", MF_MAX_MAP_SIDE);
        double largest = (double)MF_MAX_WORLD_SIDE / counts[axis];
        if (!(def->tile_size[axis] >= SMALLEST_TILE && (double)def->tile_size[axis] <= largest))
            return MF_FAIL(
                error, MF_ERROR_INVALID, "tile_size is %g; for %u tiles it must be from %g to %g",
                (double)def->tile_size[axis], counts[axis], (double)SMALLEST_TILE, largest);
    }
    MF_REQUIRE(def->tiles, error);
    return def->kinds ? check_kinds(def, error) : MF_OK;
}

static mf_map_def def_of(const mf_tile_grid *map)
{
    return (mf_map_def){
        sizeof(mf_map_def), map->count[0], map->count[1],  {map->size[0], map->size[1]},
        map->tiles,         map->kinds,    map->kind_count};
}

/* Describes a map. When reading, `kinds` receives its kinds, and its tiles point into the file. */
static void serialize_def(mf_archive *a, mf_map_def *def, mf_tile_kind kinds[MF_MAX_TILE_KINDS])
{
    static const mf_field fields[] = {{"columns", MF_U32, MF_AT(mf_map_def, columns)},
                                      {"rows", MF_U32, MF_AT(mf_map_def, rows)},
                                      {"tile_size", MF_F32, MF_AT(mf_map_def, tile_size)},
                                      {0}};
    static const mf_field kind_fields[] = {{"wall", MF_BYTE, MF_AT(mf_tile_kind, wall), .limit = 1},
                                           {"speed", MF_F32, MF_AT(mf_tile_kind, speed)},
                                           {"cost", MF_F32, MF_AT(mf_tile_kind, cost)},
                                           {0}};
    mf_serialize_fields(a, fields, def, 0, 1);
    def->kind_count = mf_serialize_count(a, "kinds", def->kind_count, MF_MAX_TILE_KINDS, 0);
    def->kinds = kinds;
    mf_serialize_fields(a, kind_fields, kinds, sizeof *kinds, def->kind_count);
    size_t size = (size_t)def->columns * def->rows;
    def->tiles = mf_serialize_bytes(a, "tiles", def->tiles, &size);
    mf_expect(a, size == (uint64_t)def->columns * def->rows, "map");
}

static void write_map(mf_archive *a, const mf_tile_grid *map)
{
    mf_map_def def = def_of(map);
    serialize_def(a, &def, map->kinds);
}

static void read_map(mf_archive *a, mf_world *world)
{
    mf_tile_kind kinds[MF_MAX_TILE_KINDS] = {0};
    mf_map_def def = {.struct_size = sizeof def};
    mf_error error;
    serialize_def(a, &def, kinds);
    if (mf_is_intact(a))
        mf_accept(a, mf_world_set_map(world, &def, &error), &error);
}

void mf_serialize_map(mf_archive *a, mf_world *world)
{
    if (!mf_begin_if(a, "map", world->obstacles->map.tiles != NULL))
        return;
    if (mf_is_reading(a))
        read_map(a, world);
    else
        write_map(a, &world->obstacles->map);
    mf_end_section(a);
}

/* A recorded call holds the map as bytes, in the form that a snapshot has. Release `*bytes`. */
static mf_status prepare_call(mf_world *world, const mf_tile_grid *map, void **bytes, size_t *size,
                              mf_error *error)
{
    if (map->tiles && world->recorder.is_open) {
        mf_archive counted = {.mode = MF_WRITING};
        write_map(&counted, map);
        *size = counted.size;
        *bytes = mf_allocate(&world->allocator, *size, 1);
        if (!*bytes)
            return MF_FAIL_MEMORY(error);
        write_map(&(mf_archive){MF_WRITING, .out = *bytes, .capacity = *size}, map);
    }
    return mf_reserve_call(world, *size, error);
}

mf_status mf_repeat_set_map(mf_world *world, const mf_call *call, mf_error *error)
{
    if (call->size == 0)
        return mf_world_set_map(world, NULL, error);
    mf_archive a = {MF_READING, call->bytes, .open = {{.end = call->size, .version = 1}}};
    read_map(&a, world);
    return mf_is_intact(&a) ? MF_OK : MF_FAIL(error, a.error.status, "%s", a.error.message);
}

static mf_status make_grid(mf_world *world, const mf_map_def *def, mf_tile_grid *map,
                           mf_error *error)
{
    mf_map_def own;
    mf_map_def_init(&own, sizeof own);
    MF_TRY(mf_import_def(&own, sizeof own, def, "mf_map_def", error));
    MF_TRY(check_map(&own, error));
    mf_obstacle_set *obstacles = world->obstacles;
    if (!mf_obstacles_reserve(obstacles, &world->allocator, obstacles->points, obstacles->count) ||
        !mf_tile_grid_init(map, &world->allocator, &own))
        return MF_FAIL_MEMORY(error);
    if (map->corners > MF_MAX_MAP_CORNERS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the map's outlines have %u corners; the limit is %d",
                       map->corners, MF_MAX_MAP_CORNERS);
    return MF_OK;
}

static void note_change(mf_world *world, mf_box box, uint32_t effects)
{
    mf_log_change(&world->obstacles->changes, box, effects);
    if (effects & MF_BLOCKS)
        mf_disturb(world->obstacles, box);
}

mf_status mf_world_set_map(mf_world *world, const mf_map_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_float_mode host = mf_float_mode_enter();
    mf_tile_grid map = {0};
    void *bytes = NULL;
    size_t size = 0;
    mf_status status = def ? make_grid(world, def, &map, error) : MF_OK;
    if (status == MF_OK)
        status = prepare_call(world, &map, &bytes, &size, error);
    if (status == MF_OK) {
        mf_tile_grid old = world->obstacles->map;
        world->obstacles->map = map;
        map = old;
        note_change(world, (mf_box){{0, 0}, {world->def.size[0], world->def.size[1]}},
                    MF_BLOCKS | MF_SHORTENS | MF_CHANGES_COST);
        mf_survey_terrain(world);
        (void)mf_record_call(world, &(mf_call){"set_map", .bytes = bytes, .size = size});
    }
    mf_tile_grid_free(&map, &world->allocator);
    mf_release(&world->allocator, bytes);
    mf_float_mode_leave(host);
    return status;
}

mf_status mf_world_get_map(const mf_world *world, mf_map_def *def, size_t size, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, sizeof *def, error));
    if (!world->obstacles->map.tiles)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "the world has no map");
    mf_map_def own = def_of(&world->obstacles->map);
    mf_export_def(def, size, &own, sizeof own);
    return MF_OK;
}

mf_status mf_check_tile(const mf_world *world, uint32_t column, uint32_t row, uint32_t kind,
                        mf_error *error)
{
    mf_map_def map;
    MF_TRY(mf_world_get_map(world, &map, sizeof map, error));
    if (column >= map.columns || row >= map.rows)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "tile is [%u, %u]; the map has %u columns and %u rows, numbered from 0",
                       column, row, map.columns, map.rows);
    if (kind >= map.kind_count)
        return MF_FAIL(error, MF_ERROR_INVALID, "kind is %u, but the map has %u kinds", kind,
                       map.kind_count);
    return MF_OK;
}

void mf_apply_tile(mf_world *world, uint32_t column, uint32_t row, uint32_t kind)
{
    if (mf_check_tile(world, column, row, kind, NULL) != MF_OK)
        return;
    mf_float_mode host = mf_float_mode_enter();
    mf_tile_grid *map = &world->obstacles->map;
    mf_tile_kind before = map->kinds[map->tiles[(size_t)row * map->count[0] + column]];
    mf_tile_kind after = map->kinds[kind];
    mf_tile_grid_set(map, column, row, (uint8_t)kind);

    /* A tile can join or split a run of wall anywhere in its block of 64, but that only moves
     * points along straight edges, outside the box. */
    mf_box box = {{(float)column * map->size[0], (float)row * map->size[1]},
                  {(float)(column + 1) * map->size[0], (float)(row + 1) * map->size[1]}};
    if (before.wall != after.wall)
        note_change(world, box, after.wall ? MF_BLOCKS : MF_SHORTENS);
    else if (before.cost != after.cost)
        note_change(world, box, MF_CHANGES_COST | MF_SHORTENS);
    mf_float_mode_leave(host);
}
