/* Reads the maps that have one character for each tile: a scene's rows, and Moving AI files. */
#include "scene/keys.h"
#include "scene/levels/level.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct row_reader {
    mf_level *level;
    int fallback;   /* the kind of a character that is not in the legend, or MF_NO_TILE_KIND */
    int ascii[128]; /* the legend's kinds again, which saves a hash for each tile */
} row_reader;

mf_status mf_check_map_size(int64_t columns, int64_t rows, mf_error *error)
{
    bool is_empty = columns < 1 || rows < 1;
    if (!is_empty && columns <= MF_MAX_MAP_SIDE && rows <= MF_MAX_MAP_SIDE)
        return MF_OK;
    return MF_FAIL(error, is_empty ? MF_ERROR_INVALID : MF_ERROR_LIMIT,
                   "the size is %" PRId64 " by %" PRId64 " tiles; %s %d tiles a side", columns,
                   rows, is_empty ? "a map needs at least" : "the limit is",
                   is_empty ? 1 : MF_MAX_MAP_SIDE);
}

static int64_t count_characters(const char *text)
{
    int64_t count = 0;
    for (; *text; text += mf_character_length(text))
        count++;
    return count;
}

static mf_status begin_rows(row_reader *r, int64_t columns, int64_t rows, mf_error *error)
{
    MF_TRY(mf_check_map_size(columns, rows, error));
    mf_level *level = r->level;
    for (size_t c = 0; c < MF_COUNT_OF(r->ascii); c++)
        r->ascii[c] = mf_kind_of_character(&level->legend, &(char){(char)c}, 1);
    level->columns = (uint32_t)columns;
    level->rows = (uint32_t)rows;
    level->tiles = calloc(level->rows, level->columns);
    return level->tiles ? MF_OK : MF_FAIL_MEMORY(error);
}

static mf_status read_row(const row_reader *r, uint32_t row, const char *text, mf_error *error)
{
    const mf_level *level = r->level;
    uint32_t column = 0;
    for (; *text && column < level->columns; column++) {
        size_t length = mf_character_length(text);
        int kind = length == 1 ? r->ascii[(unsigned char)*text]
                               : mf_kind_of_character(&level->legend, text, length);
        kind = kind == MF_NO_TILE_KIND ? r->fallback : kind;
        if (kind == MF_NO_TILE_KIND)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "row %u, column %u: \"%.*s\" is not in the legend", row, column,
                           (int)length, text);
        level->tiles[(size_t)row * level->columns + column] = (uint8_t)kind;
        text += length;
    }
    if (*text || column < level->columns)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "row %u, column %u: the row has %" PRId64 " tiles, but the map is %u wide",
                       row, column, column + count_characters(text), level->columns);
    return MF_OK;
}

mf_status mf_read_rows(const json_t *rows, mf_level *level, mf_error *error)
{
    size_t count = json_array_size(rows);
    if (count == 0)
        return MF_FAIL_VALUE(error, "the value", rows,
                             "a list of rows, such as [\"..#\", \"#..\"]");
    for (size_t row = 0; row < count; row++)
        if (!json_is_string(json_array_get(rows, row)))
            return MF_FAIL(error, MF_ERROR_INVALID, "row %zu is %s; it must be text in quotes", row,
                           mf_quote_json(json_array_get(rows, row)).text);

    row_reader r = {level, .fallback = MF_NO_TILE_KIND};
    int64_t columns = count_characters(json_string_value(json_array_get(rows, 0)));
    MF_TRY(begin_rows(&r, columns, (int64_t)count, error));
    for (uint32_t row = 0; row < level->rows; row++)
        MF_TRY(read_row(&r, row, json_string_value(json_array_get(rows, row)), error));
    return MF_OK;
}

typedef struct line_reader {
    char *cursor;
    size_t number; /* of the last line that was taken, from 1 */
} line_reader;

/* Returns the next line that is not blank, without its trailing blanks, or NULL at the end. */
static char *next_line(line_reader *lines)
{
    for (char *line = NULL; (line = mf_take_line(&lines->cursor));) {
        lines->number++;
        size_t length = strlen(line);
        while (length > 0 && strchr(" \t", line[length - 1]))
            line[--length] = '\0';
        if (length > 0)
            return line;
    }
    return NULL;
}

static mf_status read_side(const char *key, char *rest, int64_t *side, mf_error *error)
{
    const char *word = mf_take_word(&rest);
    if (!word || word[strspn(word, "0123456789")] || *rest)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s must be followed by a whole number", key);
    *side = strtoll(word, NULL, 10);
    return MF_OK;
}

/* The header has the lines "type octile", "height N" and "width N", and ends with "map". */
static mf_status read_header(line_reader *lines, int64_t *columns, int64_t *rows, mf_error *error)
{
    for (char *line = NULL; (line = next_line(lines));) {
        const char *key = mf_take_word(&line);
        if (strcasecmp(key, "map") == 0 && *columns >= 0 && *rows >= 0)
            return MF_OK;
        if (strcasecmp(key, "map") == 0)
            return MF_FAIL(error, MF_ERROR_INVALID, "the header has no %s",
                           *rows < 0 ? "height" : "width");
        if (strcasecmp(key, "width") == 0)
            MF_TRY(read_side(key, line, columns, error));
        else if (strcasecmp(key, "height") == 0)
            MF_TRY(read_side(key, line, rows, error));
        else if (strcasecmp(key, "type") != 0)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "this is not a Tiled map, and the header of a Moving AI map has type, "
                           "height, width and map, not \"%.20s\"",
                           key);
    }
    return MF_FAIL(error, MF_ERROR_INVALID, "the file ends before the line \"map\"");
}

static mf_status read_lines(line_reader *lines, mf_level *level, mf_error *error)
{
    int64_t columns = -1;
    int64_t rows = -1;
    MF_TRY(read_header(lines, &columns, &rows, error));
    row_reader r = {level, .fallback = MF_WALL_TILE};
    MF_TRY(begin_rows(&r, columns, rows, error));
    for (uint32_t row = 0; row < level->rows; row++) {
        const char *line = next_line(lines);
        if (!line)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "the file ends after %u rows, but the height is %u", row, level->rows);
        MF_TRY(read_row(&r, row, line, error));
    }
    if (next_line(lines))
        return MF_FAIL(error, MF_ERROR_INVALID, "there are more rows than the height of %u",
                       level->rows);
    return MF_OK;
}

mf_status mf_read_moving_ai(char *text, mf_level *level, mf_error *error)
{
    MF_TRY(mf_add_default_tiles(&level->legend, "GS", MF_GROUND_TILE, error));
    MF_TRY(mf_add_default_tiles(&level->legend, "@OTW", MF_WALL_TILE, error));
    line_reader lines = {0};
    lines.cursor = text;
    mf_status status = read_lines(&lines, level, error);
    if (status != MF_OK)
        mf_error_prefix(error, "line %zu: ", lines.number);
    return status;
}
