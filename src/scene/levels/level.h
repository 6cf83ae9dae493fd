/* A level is what a scene's "map" describes: a grid of tiles and, for a Tiled map, the shapes that
 * do not fit the grid. It is read in two steps, because its size decides that of the world. */
#ifndef MF_SCENE_LEVELS_LEVEL_H
#define MF_SCENE_LEVELS_LEVEL_H

#include "moodflock/map.h"
#include "scene/json.h"

/* Every legend has these two kinds of tile first. */
enum { MF_GROUND_TILE, MF_WALL_TILE };

/* The kinds of tile in a map, and the characters that stand for them. */
typedef struct mf_legend {
    mf_tile_kind kinds[MF_MAX_TILE_KINDS];
    uint32_t kind_count;
    json_t *characters; /* an object that has the index of a kind for each character */
} mf_legend;

typedef struct mf_level {
    uint32_t columns, rows; /* 0 if the scene has no map */
    float tile_size[2];
    uint8_t *tiles; /* row by row; each is an index into the legend's kinds */
    mf_legend legend;
    mf_text path;               /* of its file; empty if the scene has the rows */
    struct mf_tiled_map *tiled; /* NULL unless it is a Tiled map */
} mf_level;

/* level.c. Call these in the C locale. */

/* Reads a scene's "map", if it has one, into a zeroed level. Free the level even on failure. */
mf_status mf_read_level(const json_t *root, const char *scene_path, mf_level *level,
                        mf_error *error);

/* Gives the world the level's grid, obstacles and areas. */
mf_status mf_add_level(mf_level *level, mf_world *world, mf_error *error);

/* An object whose keys are warnings about the level, or NULL. */
json_t *mf_level_warnings(const mf_level *level);

void mf_level_free(mf_level *level);

/* legend.c */

#define MF_NO_TILE_KIND (-1)

/* Reads the "legend" of a map. `.` is ground and `#` is a wall unless it says otherwise. */
mf_status mf_read_legend(const json_t *map, mf_legend *legend, mf_error *error);

/* Gives a kind to each of some ASCII characters that the legend does not have yet. */
mf_status mf_add_default_tiles(mf_legend *legend, const char *characters, uint8_t kind,
                               mf_error *error);

/* Finds the index of a kind, and adds the kind if it is new. */
mf_status mf_index_tile_kind(mf_legend *legend, mf_tile_kind kind, uint8_t *index, mf_error *error);

/* The kind of the character in `length` bytes at `at`, or MF_NO_TILE_KIND. */
int mf_kind_of_character(const mf_legend *legend, const char *at, size_t length);

/* The bytes of the character that starts at `at` in valid UTF-8, or 0 at the end of the text.
 * Accents and the parts of an emoji belong to the character before them. */
size_t mf_character_length(const char *at);

/* text_map.c. Both fill in the level's columns, rows and tiles. */

mf_status mf_read_rows(const json_t *rows, mf_level *level, mf_error *error);

/* Reads the Moving AI Lab's benchmark format. It overwrites `text`. */
mf_status mf_read_moving_ai(char *text, mf_level *level, mf_error *error);

/* Fails unless a map may have that many columns and rows. */
mf_status mf_check_map_size(int64_t columns, int64_t rows, mf_error *error);

#endif
