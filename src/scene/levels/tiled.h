/* The reader of levels from the Tiled editor. A file in either of Tiled's formats first becomes a
 * tree of JSON in the layout of the JSON format, and everything else reads that tree. The tree
 * differs from that format in three ways: a number may be text, a list of tiles is text with
 * commas, and an element that came from XML has its line. Lengths are in Tiled's pixels. */
#ifndef MF_SCENE_LEVELS_TILED_H
#define MF_SCENE_LEVELS_TILED_H

#include "scene/levels/level.h"

#define MF_TILED_LINE "source line" /* a key that no XML attribute can have */

/* The most values that the trees of a level's files can have together, apart from their tiles. */
#define MF_MAX_TILED_VALUES 2000000

/* The top bits of a global tile id, or gid, say how the tile is flipped. */
#define MF_FLIPPED_HORIZONTALLY 0x80000000U
#define MF_FLIPPED_VERTICALLY 0x40000000U
#define MF_FLIPPED_DIAGONALLY 0x20000000U
#define MF_TILE_ID_MASK 0x0fffffffU

/* The custom properties of a tile or an object. Each is MF_UNSET if it is absent. */
typedef struct mf_tiled_terrain {
    float speed, cost;
} mf_tiled_terrain;

typedef enum mf_tiled_shape {
    MF_TILED_NO_SHAPE, /* a point or a text */
    MF_TILED_RECTANGLE,
    MF_TILED_ELLIPSE,
    MF_TILED_CAPSULE,
    MF_TILED_POLYGON,
    MF_TILED_POLYLINE
} mf_tiled_shape;

/* An object of a layer or a collision shape of a tile, with its template applied. */
typedef struct mf_tiled_object {
    mf_tiled_shape shape;
    const char *name;
    double position[2], size[2];
    double rotation; /* clockwise around `position`, in degrees */
    double *points;  /* x and y of each point of a polygon or a polyline, from `position` */
    size_t point_count;
    uint32_t gid;                     /* 0 unless the object is a tile */
    const struct mf_tiled_file *home; /* the template whose tileset has `gid`; NULL for the map */
    mf_tiled_terrain terrain;
} mf_tiled_object;

typedef struct mf_tiled_tile {
    uint32_t id;
    double size[2];
    mf_tiled_terrain terrain;
    mf_tiled_object *shapes;
    size_t shape_count;
} mf_tiled_tile;

typedef struct mf_tileset {
    struct mf_tileset *next; /* in the map's list of all that it owns */
    uint32_t count;          /* the ids below this exist, even if they are not in `tiles` */
    double offset[2];
    double alignment[2]; /* where a tile object's position lies in it, from 0 to 1 */
    bool fills_cell, keeps_aspect;
    mf_tiled_tile plain;  /* stands for every tile that is not in `tiles` */
    mf_tiled_tile *tiles; /* sorted by id */
    size_t tile_count;
} mf_tileset;

/* An external tileset or a template. Each file is read once. */
typedef struct mf_tiled_file {
    mf_text path;
    size_t size;               /* of its text */
    json_t *root;              /* NULL if the file is missing */
    const mf_tileset *tileset; /* what was read from `root`, if it is a tileset */
} mf_tiled_file;

/* A map's or a template's use of a tileset. */
typedef struct mf_tileset_use {
    uint32_t first_gid;
    const mf_tileset *tileset; /* NULL if its file is missing */
    const char *path;
    size_t index; /* in the map's list; an empty tileset has the same first gid as the next */
} mf_tileset_use;

/* A tile layer or an object layer, with the effects of the groups around it. */
typedef struct mf_tiled_layer {
    const json_t *json;
    double offset[2];
    bool is_wall, has_tiles;
} mf_tiled_layer;

/* A rectangle of a layer's tiles. A layer of a finite map is a single chunk. */
typedef struct mf_tiled_chunk {
    const json_t *json;
    int64_t corner[2], size[2]; /* in cells */
} mf_tiled_chunk;

typedef struct mf_tiled_map {
    const char *path;
    json_t *root;
    bool is_infinite;
    int64_t size[2];   /* in cells, as the map's header has it */
    int64_t corner[2]; /* the cell that becomes the world's origin */
    double cell[2];    /* the width and height of a cell */
    mf_tiled_layer *layers;
    uint32_t layer_count, layer_capacity;
    mf_tileset_use *uses; /* sorted by their first gid */
    size_t use_count;
    mf_tileset *tilesets;

    mf_tiled_file *files; /* with room for the limit, so that none ever moves */
    size_t file_count;
    json_t *files_by_path;          /* each value is an index into `files` */
    size_t bytes_read, values_read; /* for the limits on all the files together */
    json_t *warnings;               /* as the keys of an object */
} mf_tiled_map;

/* tiled_map.c */

/* Reads a map's layers and tilesets, and gives the level its size. It overwrites `text`. `walls`
 * is the scene's key, or NULL. */
mf_status mf_open_tiled(mf_text *text, const json_t *walls, mf_level *level, mf_error *error);
void mf_close_tiled(mf_tiled_map *map);

size_t mf_chunk_count(const mf_tiled_map *map, const mf_tiled_layer *layer);
mf_status mf_read_chunk(const mf_tiled_map *map, const mf_tiled_layer *layer, size_t index,
                        mf_tiled_chunk *chunk, mf_error *error);

/* tiled_place.c: fills the level's tiles, and adds the other shapes to the world. */
mf_status mf_place_tiled(mf_level *level, mf_world *world, mf_error *error);

/* tiled_file.c */

/* Reads and decodes any file of a level. The error names the file. */
mf_status mf_read_level_text(const char *path, mf_text *text, mf_error *error);

/* Parses XML or JSON that must be a "map", a "tileset" or a "template". It overwrites `text`. */
mf_status mf_parse_tiled(mf_tiled_map *map, mf_text *text, const char *type, json_t **root,
                         mf_error *error);

/* Reads the file that the one at the path `from` calls `name`. A missing file is not an error. */
mf_status mf_load_tiled_file(mf_tiled_map *map, const char *from, const char *name,
                             const char *type, mf_tiled_file **file, mf_error *error);

/* Fails if `values` is past MF_MAX_TILED_VALUES. */
mf_status mf_check_tiled_values(size_t values, mf_error *error);

/* Keeps a message as a warning, unless it is a repeat or there are many already. */
void mf_tiled_warn(mf_tiled_map *map, const mf_error *warning);

/* These read one value of an element, and leave the result unchanged if it is absent. */
mf_status mf_tiled_number(const json_t *element, const char *key, double *number, mf_error *error);
mf_status mf_tiled_integer(const json_t *element, const char *key, int64_t least, int64_t most,
                           int64_t *number, mf_error *error);
mf_status mf_tiled_pair(const json_t *element, const char *x_key, const char *y_key, double pair[2],
                        mf_error *error);

/* If `status` is a failure, puts the element's place in front of the message, as in `layer "Walls"
 * (line 12): `. `noun` says what the element is. */
mf_status mf_prefix_element(mf_status status, const char *noun, const json_t *element,
                            mf_error *error);

/* tiled_xml.c: builds the tree from XML, and adds the number of its values to `values`. */
mf_status mf_parse_tiled_xml(const mf_text *text, size_t *values, json_t **root, mf_error *error);

/* tiled_data.c: decodes a chunk into `gids`, which has room for all its cells. */
mf_status mf_decode_chunk(const json_t *layer, const mf_tiled_chunk *chunk, uint32_t *gids,
                          mf_error *error);

/* tiled_object.c. `path` is that of the file that has the element. */

/* Reads an object. Free its `points`, even on failure. A missing template is MF_ERROR_NOT_FOUND. */
mf_status mf_read_tiled_object(mf_tiled_map *map, const char *path, const json_t *json,
                               mf_tiled_object *object, mf_error *error);

/* Reads an element's properties over those in `terrain`. A game may have a "speed" of its own, so
 * a value that no terrain can have is only a warning. */
mf_status mf_read_tiled_terrain(mf_tiled_map *map, const char *path, const char *noun,
                                const json_t *element, mf_tiled_terrain *terrain, mf_error *error);

/* tiled_tileset.c */

mf_status mf_read_tilesets(mf_tiled_map *map, mf_error *error);
void mf_free_tilesets(mf_tiled_map *map);

/* Finds a tile in the map's tilesets, or in that of the template `home`. `*tile` is NULL if no
 * tileset has it. A tile from a missing file is MF_ERROR_NOT_FOUND. */
mf_status mf_find_tile(mf_tiled_map *map, const mf_tiled_file *home, uint32_t gid,
                       const mf_tileset **tileset, const mf_tiled_tile **tile, mf_error *error);

#endif
