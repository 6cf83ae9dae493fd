/* Changes characters in the rows of a map. */
#include "app/workbench/model/tiles.h"

#include "app/workbench/model/dependent_keys.h"
#include "app/workbench/model/scene_json.h"

#include <string.h>

static const json_pointer map_pointer = {"/map"};
static const json_pointer legend_pointer = {"/map/legend"};

/* The brushes that every map has, unless its legend uses their characters for something else. */
static json_t *usual_legend(void)
{
    return json_pack("{ss ss s{sf} s{sf}}", "#", "wall", ".", "ground", "~", "speed", 0.5, "=",
                     "speed", 1.5);
}

json_t *tile_brushes(const document *d)
{
    json_t *legend = usual_legend();
    json_t *brushes = json_object();
    json_object_update(legend, pointer_get(d->root, &legend_pointer));
    const char *character = NULL;
    json_t *kind = NULL;
    json_object_foreach (legend, character, kind) {
        const json_t *speed = json_object_get(kind, "speed");
        json_object_set_new(brushes, character,
                            json_is_string(kind)
                                ? json_incref(kind)
                                : json_sprintf("speed %g", speed ? json_number_value(speed) : 1));
    }
    json_decref(legend);
    return brushes;
}

void painting_begin(painting *p, const document *d)
{
    mf_map_def map;
    p->count = 0;
    if (mf_world_get_map(d->sim->world, &map, sizeof map, NULL) == MF_OK)
        p->tile_size = point_of(map.tile_size);
    else
        p->tile_size = (point){usual_tile_size(d->sim), usual_tile_size(d->sim)};
}

void painting_add_line(painting *p, point from, point to)
{
    point along = point_sub(to, from);
    int steps =
        (int)fminf(2 * point_length(along) / fminf(p->tile_size.x, p->tile_size.y), MAX_PAINTED) +
        1;
    for (int step = 0; step <= steps && p->count < MAX_PAINTED; step++) {
        point at = point_mul_add(from, along, (float)step / (float)steps);
        struct painted_tile tile = {(uint32_t)fmaxf(at.x / p->tile_size.x, 0),
                                    (uint32_t)fmaxf(at.y / p->tile_size.y, 0)};
        if (p->count == 0 || memcmp(&tile, &p->at[p->count - 1], sizeof tile) != 0)
            p->at[p->count++] = tile;
    }
}

static const char *next_character(const char *text)
{
    for (text++; (*text & 0xc0) == 0x80;)
        text++;
    return text;
}

static void paint(json_t *rows, struct painted_tile tile, const char *brush)
{
    const char *row = json_string_value(json_array_get(rows, tile.row));
    const char *at = row;
    for (uint32_t column = 0; at && *at && column < tile.column; column++)
        at = next_character(at);
    if (at && *at)
        json_array_set_new(
            rows, tile.row,
            json_sprintf("%.*s%s%s", (int)(at - row), row, brush, next_character(at)));
}

/* A world may have grown since its map was made. */
static void extend(json_t *rows, const painting *p, const float world[2])
{
    size_t columns = 0;
    for (const char *c = json_string_value(json_array_get(rows, 0)); c && *c; c = next_character(c))
        columns++;
    size_t wanted[] = {columns, json_array_size(rows)};
    for (const struct painted_tile *t = p->at; t < p->at + p->count; t++) {
        if ((float)(t->column + 1) * p->tile_size.x > world[0] ||
            (float)(t->row + 1) * p->tile_size.y > world[1])
            continue;
        wanted[0] = t->column < wanted[0] ? wanted[0] : t->column + 1;
        wanted[1] = t->row < wanted[1] ? wanted[1] : t->row + 1;
    }
    char ground[MF_MAX_MAP_SIDE + 2] = "";
    memset(ground, '.', sizeof ground - 1);
    for (size_t i = 0; wanted[0] > columns && i < json_array_size(rows); i++)
        json_array_set_new(rows, i,
                           json_sprintf("%s%.*s", json_string_value(json_array_get(rows, i)),
                                        (int)(wanted[0] - columns), ground));
    while (json_array_size(rows) < wanted[1] &&
           json_array_append_new(rows, json_sprintf("%.*s", (int)wanted[0], ground)) == 0)
        continue;
}

mf_status painting_commit(const painting *p, document *d, const char *brush, mf_error *error)
{
    edit e = edit_begin(d, error);
    if (!pointer_get(e.root, &map_pointer))
        edit_set(&e, &map_pointer, first_value_of(&e, &map_pointer));
    json_t *rows = json_object_get(pointer_get(e.root, &map_pointer), "rows");
    if (!rows)
        EDIT_FAIL(&e, "this map is in a file of its own; paint it in the program that made it");
    json_pointer entry = pointer_to_key(&legend_pointer, brush);
    json_t *usual = usual_legend();
    if (!pointer_get(e.root, &entry) && json_is_object(json_object_get(usual, brush)))
        pointer_put(e.root, &entry, json_incref(json_object_get(usual, brush)));
    json_decref(usual);
    extend(rows, p, d->sim->settings.size);
    for (size_t i = 0; i < p->count; i++)
        paint(rows, p->at[i], brush);
    return edit_commit(&e);
}
