#include "bench/level.h"

#include "base/random.h"
#include "moodflock/scene.h"
#include "support/c_locale.h"
#include "support/input.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 256U
#define ROOM 16U
#define RANDOM_QUERIES 200U
#define MAX_QUERIES 100000U

/* Rooms with a door in most of their walls, and a post here and there. */
static mf_status make_rooms(level *l, mf_error *error)
{
    l->columns = l->rows = SIDE;
    l->walls = calloc(SIDE, SIDE);
    if (!l->walls)
        return MF_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE;
        uint32_t y = i / SIDE;
        uint64_t wall = mf_mix(x / ROOM * SIDE + y / ROOM, x % ROOM == 0);
        uint32_t along = x % ROOM + y % ROOM;
        bool is_door = along > 0 && along / 2 == 1 + mf_random_below(wall, ROOM / 2);
        l->walls[i] = x % ROOM && y % ROOM ? mf_random_below(mf_mix(i, 2), 50) == 0 : !is_door;
    }
    return MF_OK;
}

/* The scene library reads the map, as it does for any scene. */
static mf_status read_map(level *l, const char *path, mf_error *error)
{
    json_t *json = json_pack("{s{ss} s{ss} s[]}", "map", "file", path, "emotion", "predictor",
                             "exact", "groups");
    char *text = json_dumps(json, 0);
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    mf_scene_build_def def;
    mf_map_def map = {0};
    mf_scene_build_def_init(&def, sizeof def);
    mf_status status = text ? mf_scene_parse(text, strlen(text), "--map", &scene, error)
                            : MF_FAIL(error, MF_ERROR_INVALID, "--map is not valid UTF-8");
    status = status ? status : mf_scene_build(scene, &def, &world, error);
    status = status ? status : mf_world_get_map(world, &map, sizeof map, error);
    size_t tiles = (size_t)map.columns * map.rows;
    *l = (level){map.columns, map.rows, .walls = calloc(tiles + 1, 1)};
    for (size_t i = 0; l->walls && i < tiles; i++)
        l->walls[i] = map.kinds[map.tiles[i]].wall;
    mf_world_destroy(world);
    mf_scene_destroy(scene);
    free(text);
    json_decref(json);
    return status || l->walls ? status : MF_FAIL_MEMORY(error);
}

static level_query query_between(const uint32_t tiles[4], double length)
{
    float at[4];
    for (int i = 0; i < 4; i++)
        at[i] = ((float)tiles[i] + 0.5F) * LEVEL_TILE;
    return (level_query){{at[0], at[1]}, {at[2], at[3]}, length * (double)LEVEL_TILE};
}

/* A row ends with the start's column and row, the goal's, and the shortest length in tiles. */
static bool parse_query(const level *l, char *line, level_query *query)
{
    const char *words[5] = {0};
    for (const char *word = mf_take_word(&line); word; word = mf_take_word(&line)) {
        memmove(words, words + 1, 4 * sizeof *words);
        words[4] = word;
    }
    uint32_t tiles[4] = {0};
    double length = 0;
    bool is_valid = words[0] && mf_parse_number(words[4], &length) && length >= 0;
    for (int i = 0; is_valid && i < 4; i++)
        is_valid = mf_parse_count(words[i], &tiles[i]) && tiles[i] < (i % 2 ? l->rows : l->columns);
    *query = query_between(tiles, length);
    return is_valid;
}

static mf_status parse_queries(level *l, char *text, mf_error *error)
{
    uint32_t number = 1;
    for (char *line = mf_take_line(&text); line; line = mf_take_line(&text), number++) {
        if (strncmp(line, "version", strlen("version")) == 0 || !line[strspn(line, " \t")])
            continue;
        if (l->query_count == MAX_QUERIES)
            return MF_FAIL(error, MF_ERROR_LIMIT, "it has more than %u queries", MAX_QUERIES);
        if (!parse_query(l, line, &l->queries[l->query_count]))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "line %u must end with two tiles of the map and a length", number);
        l->query_count += l->queries[l->query_count].shortest > 0;
    }
    return MF_OK;
}

static mf_status read_queries(level *l, const char *path, mf_error *error)
{
    mf_text bytes;
    mf_text text = {0};
    MF_TRY(mf_read_file(path, MF_MAX_SCENE_SIZE, &bytes, error));
    mf_c_locale locale = mf_c_locale_enter();
    mf_status status = mf_decode_text(bytes.bytes, bytes.size, MF_MAX_SCENE_SIZE, &text, error);
    status = status ? status : parse_queries(l, text.bytes, error);
    mf_c_locale_leave(locale);
    mf_text_free(&bytes);
    mf_text_free(&text);
    return mf_prefix_failure(status, path, error);
}

static bool is_ground(const level *l, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < l->columns && y < l->rows && !l->walls[y * l->columns + x];
}

/* Fills `lengths` from a tile by the Bellman-Ford algorithm, with a queue as long as the map. */
static void measure_from(const level *l, uint32_t start, double *lengths, uint32_t *queue,
                         bool *is_queued)
{
    uint32_t tiles = l->columns * l->rows;
    if (tiles == 0)
        return;
    for (uint32_t i = 0; i < tiles; i++)
        lengths[i] = i == start ? 0 : HUGE_VAL;
    queue[0] = start;
    for (uint64_t head = 0, tail = 1; head < tail; head++) {
        uint32_t from = queue[head % tiles];
        int64_t x = from % l->columns;
        int64_t y = from / l->columns;
        is_queued[from] = false;
        for (int way = 0; way < 9; way++) {
            int64_t to_x = x + way % 3 - 1;
            int64_t to_y = y + way / 3 - 1;
            uint32_t to = (uint32_t)(to_y * l->columns + to_x);
            double length = lengths[from] + (way % 2 ? 1 : M_SQRT2);
            if (!is_ground(l, to_x, to_y) || !is_ground(l, x, to_y) || !is_ground(l, to_x, y) ||
                length >= lengths[to] - 1e-9)
                continue;
            lengths[to] = length;
            if (!is_queued[to])
                queue[tail++ % tiles] = to;
            is_queued[to] = true;
        }
    }
}

static mf_status draw_queries(level *l, mf_error *error)
{
    uint32_t tiles = l->columns * l->rows;
    double *lengths = calloc(tiles, sizeof *lengths);
    uint32_t *queue = calloc(tiles, sizeof *queue);
    bool *is_queued = calloc(tiles, sizeof *is_queued);
    bool has_memory = lengths && queue && is_queued;
    for (uint64_t n = 0;
         has_memory && n < 50ULL * RANDOM_QUERIES && l->query_count < RANDOM_QUERIES; n++) {
        uint32_t from = mf_random_below(mf_mix(n, 3), tiles);
        uint32_t to = mf_random_below(mf_mix(n, 4ULL << 32), tiles);
        if (from == to || l->walls[from] || l->walls[to])
            continue;
        measure_from(l, from, lengths, queue, is_queued);
        const uint32_t ends[] = {from % l->columns, from / l->columns, to % l->columns,
                                 to / l->columns};
        if (lengths[to] < HUGE_VAL)
            l->queries[l->query_count++] = query_between(ends, lengths[to]);
    }
    free(lengths);
    free(queue);
    free(is_queued);
    return has_memory ? MF_OK : MF_FAIL_MEMORY(error);
}

mf_status level_load(level *l, const char *map, const char *queries, mf_error *error)
{
    *l = (level){0};
    MF_TRY(map ? read_map(l, map, error) : make_rooms(l, error));
    l->queries = calloc(MAX_QUERIES, sizeof *l->queries);
    if (!l->queries)
        return MF_FAIL_MEMORY(error);
    MF_TRY(queries ? read_queries(l, queries, error) : draw_queries(l, error));
    return l->query_count > 0 ? MF_OK
                              : MF_FAIL(error, MF_ERROR_INVALID, "there is no query to time");
}

void level_free(level *l)
{
    free(l->walls);
    free(l->queries);
}

mf_status level_world(const level *l, const mf_world_def *machine, float radius, mf_world **world,
                      mf_error *error)
{
    mf_world_def def = *machine;
    def.size[0] = (float)l->columns * LEVEL_TILE;
    def.size[1] = (float)l->rows * LEVEL_TILE;
    def.edges = MF_EDGES_WALLS;
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.radius = radius;
    group.solid = true;
    mf_map_def map = {sizeof map, l->columns, l->rows, {LEVEL_TILE, LEVEL_TILE}, .tiles = l->walls};
    MF_TRY(mf_world_create(&def, world, error));
    MF_TRY(mf_group_add(*world, &group, NULL, error));
    return mf_world_set_map(*world, &map, error);
}
