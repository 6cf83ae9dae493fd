/* Draws the ground: the tile map, the areas of terrain, and on request the navigation mesh. */
#include "app/workbench/render/world.h"

/* Walls get an outline when a tile is at least this many points wide. */
#define OUTLINED_TILE 4.0F
#define MAX_AREAS 16384U

/* Slow ground is brown and fast ground gray, the more so the more it differs from plain ground. */
static SDL_Color terrain_color(float speed, float cost)
{
    float factor = speed != 1 || cost == MF_UNSET ? 1 / speed : cost;
    float strength = factor == 1 ? 0 : fminf(0.2F + 0.12F * fabsf(log2f(factor)), 0.6F);
    return faded(factor > 1 ? THEME_SLOW_GROUND : THEME_FAST_GROUND, strength);
}

static bool is_wall(const mf_map_def *map, int64_t column, int64_t row)
{
    return column >= 0 && row >= 0 && column < map->columns && row < map->rows &&
           map->kinds[map->tiles[row * map->columns + column]].wall;
}

static void outline_wall(const view *v, const mf_map_def *map, int64_t column, int64_t row,
                         box tile)
{
    const box sides[] = {{tile.x, tile.y, tile.width, 1},
                         {tile.x, tile.y + tile.height - 1, tile.width, 1},
                         {tile.x, tile.y, 1, tile.height},
                         {tile.x + tile.width - 1, tile.y, 1, tile.height}};
    static const int beside[][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    for (int side = 0; side < 4; side++)
        if (!is_wall(map, column + beside[side][0], row + beside[side][1]))
            canvas_fill(v->canvas, sides[side], THEME_STONE);
}

/* The visible tiles along one axis. Where they are smaller than a point, some stand for the others.
 */
typedef struct tile_span {
    uint32_t first, end, stride;
    float origin, size;
} tile_span;

static tile_span visible_tiles(float origin, float size, float window, uint32_t count)
{
    return (tile_span){(uint32_t)clamp(-origin / size, 0, (float)count),
                       (uint32_t)clamp((window - origin) / size + 1, 0, (float)count),
                       (uint32_t)clamp(1 / size, 1, (float)count), origin, size};
}

/* Borders are whole points, so that neighboring tiles neither overlap nor leave a seam. */
static float border_of(tile_span span, uint32_t tile)
{
    return roundf(span.origin + span.size * (float)tile);
}

static void draw_row(const view *v, const mf_map_def *map, tile_span columns, tile_span rows,
                     uint32_t row)
{
    const uint8_t *tiles = map->tiles + (size_t)row * map->columns;
    float top = border_of(rows, row);
    float height = border_of(rows, SDL_min(row + rows.stride, map->rows)) - top;
    for (uint32_t column = columns.first, end = column; column < columns.end; column = end) {
        while (end < columns.end && tiles[end] == tiles[column])
            end = SDL_min(end + columns.stride, columns.end);
        mf_tile_kind kind = map->kinds[tiles[column]];
        SDL_Color wall = columns.size < OUTLINED_TILE
                             ? theme_blend(THEME_STONE_FILL, THEME_STONE, 0.4F)
                             : THEME_STONE_FILL;
        SDL_Color color = kind.wall ? wall : terrain_color(kind.speed, kind.cost);
        float left = border_of(columns, column);
        if (color.a > 0)
            canvas_fill(v->canvas, (box){left, top, border_of(columns, end) - left, height}, color);
        for (uint32_t c = column; kind.wall && columns.size >= OUTLINED_TILE && c < end; c++)
            outline_wall(v, map, c, row,
                         (box){border_of(columns, c), top,
                               border_of(columns, c + 1) - border_of(columns, c), height});
    }
}

static void draw_map(const view *v)
{
    mf_map_def map;
    if (mf_world_get_map(v->sim->world, &map, sizeof map, NULL) != MF_OK)
        return;
    point origin = camera_to_window(v->camera, (point){0, 0});
    tile_span columns =
        visible_tiles(origin.x, map.tile_size[0] * v->camera.zoom, v->canvas->size.x, map.columns);
    tile_span rows =
        visible_tiles(origin.y, map.tile_size[1] * v->camera.zoom, v->canvas->size.y, map.rows);
    for (uint32_t row = rows.first; row < rows.end; row += rows.stride)
        draw_row(v, &map, columns, rows, row);
}

static void draw_areas(const view *v)
{
    static mf_area_id ids[MAX_AREAS];
    uint32_t count = mf_world_read_areas(v->sim->world, ids, MAX_AREAS);
    for (uint32_t i = 0; i < count; i++) {
        mf_area_def area;
        if (mf_area_get(v->sim->world, ids[i], &area, sizeof area, NULL) != MF_OK)
            continue;
        SDL_Color color = terrain_color(area.speed, area.cost);
        render_shape(v,
                     &(mf_obstacle_def){.points = area.points,
                                        .point_count = area.point_count,
                                        .shape = area.shape,
                                        .radius = area.radius},
                     color, color);
    }
}

/* Two triangles share an edge and list it in opposite directions, so only one of them draws it. */
static void draw_triangle(const mf_mesh_triangle *triangle, void *context)
{
    const view *v = *(const view **)context;
    for (int k = 0; k < 3; k++) {
        point a = view_position(v, triangle->points[k]);
        point b = view_position(v, triangle->points[(k + 1) % 3]);
        bool is_visible = fmaxf(a.x, b.x) > 0 && fminf(a.x, b.x) < v->canvas->size.x &&
                          fmaxf(a.y, b.y) > 0 && fminf(a.y, b.y) < v->canvas->size.y;
        if (triangle->widths[k] > 0 && is_visible && (a.x < b.x || (a.x == b.x && a.y < b.y)))
            canvas_line(v->canvas, a, b, 1,
                        triangle->widths[k] < INFINITY ? faded(THEME_ACCENT, 0.7F)
                                                       : faded(THEME_GOAL, 0.22F));
    }
}

void render_level(const view *v)
{
    draw_map(v);
    draw_areas(v);
    if (!v->shows[SHOW_MESH])
        return;
    mf_agent_state selected = {0};
    (void)mf_agent_get(v->sim->world, v->selected, &selected, sizeof selected, NULL);
    (void)mf_world_visit_mesh(v->sim->world, sim_group(v->sim, selected.group).layer, draw_triangle,
                              &v, NULL);
}
