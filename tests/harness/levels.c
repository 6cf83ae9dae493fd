#include "harness/levels.h"

#include <stdio.h>

char level_warnings[4096];

void write_quoted(const char *path, const char *format, ...)
{
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_between(length, 0, sizeof text - 1);
    requote(text);
    write_text(path, text);
}

static void keep_warning(const char *message, void *context)
{
    (void)context;
    size_t length = strlen(level_warnings);
    (void)snprintf(level_warnings + length, sizeof level_warnings - length, "%s\n", message);
}

mf_status build_level(const char *keys, mf_world **world)
{
    write_quoted("scene.json", "{'groups': [], %s}", keys);
    mf_scene *scene = NULL;
    assert_ok(mf_scene_read("scene.json", &scene, &fault));
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.predictor = "exact";
    def.warn = keep_warning;
    level_warnings[0] = '\0';
    mf_status status = mf_scene_build(scene, &def, world, &fault);
    mf_scene_destroy(scene);
    return status;
}

mf_world *level_from(const char *keys)
{
    mf_world *world = NULL;
    assert_ok(build_level(keys, &world));
    return world;
}

mf_tile_kind tile_kind(const mf_world *world, uint32_t column, uint32_t row)
{
    mf_map_def map;
    assert_ok(mf_world_get_map(world, &map, sizeof map, &fault));
    return map.kinds[map.tiles[row * map.columns + column]];
}

const char *tiles_of(const mf_world *world)
{
    static char text[256];
    mf_map_def map;
    assert_ok(mf_world_get_map(world, &map, sizeof map, &fault));
    assert_between((map.columns + 1) * map.rows, 1, sizeof text);
    char *at = text;
    for (uint32_t row = 0; row < map.rows; row++) {
        for (uint32_t column = 0; column < map.columns; column++) {
            mf_tile_kind kind = tile_kind(world, column, row);
            bool is_terrain = kind.speed != 1 || kind.cost != 1;
            *at++ = ".~#"[kind.wall ? 2 : is_terrain];
        }
        *at++ = row + 1 < map.rows ? ' ' : '\0';
    }
    return text;
}

/* Counts the sides that a ray toward +x crosses, ring by ring. */
static bool is_in_polygon(const mf_obstacle_def *def, float x, float y)
{
    bool is_inside = false;
    const float *ring = def->points;
    const float *end = def->points + 2 * (size_t)def->point_count;
    for (const float *a = def->points; a < end; a += 2) {
        const float *b = a + 2 == end || a[2] == MF_HOLE ? ring : a + 2;
        if (a[0] == MF_HOLE)
            ring = a + 2;
        else if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]))
            is_inside = !is_inside;
    }
    return is_inside;
}

bool is_in_obstacle(const mf_world *world, float x, float y)
{
    for (mf_obstacle_id id = 0; id < mf_world_obstacle_count(world); id++) {
        mf_obstacle_def def;
        assert_ok(mf_obstacle_get(world, id, &def, sizeof def, &fault));
        if (def.shape == MF_SHAPE_POLYGON && is_in_polygon(&def, x, y))
            return true;
        if (def.shape == MF_SHAPE_CIRCLE &&
            hypotf(x - def.points[0], y - def.points[1]) < def.radius)
            return true;
    }
    return false;
}

void check_bounds(const mf_world *world, mf_obstacle_id id, const float wanted[4], const char *file,
                  int line)
{
    mf_obstacle_def def;
    check_ok(mf_obstacle_get(world, id, &def, sizeof def, &fault), file, line);
    float radius = def.shape == MF_SHAPE_CIRCLE ? def.radius : 0;
    float bounds[] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * (size_t)def.point_count; i++) {
        bounds[i % 2] = fminf(bounds[i % 2], def.points[i] - radius);
        bounds[2 + i % 2] = fmaxf(bounds[2 + i % 2], def.points[i] + radius);
    }
    for (int i = 0; i < 4; i++)
        check_between((double)bounds[i], (double)wanted[i] - 1e-3, (double)wanted[i] + 1e-3, file,
                      line);
}
