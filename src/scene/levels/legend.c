/* Reads a map's legend, and finds the kind of tile that a character stands for. */
#include "moodflock/area.h"
#include "scene/keys.h"
#include "scene/levels/level.h"

#include <string.h>
#include <strings.h>

#define ZERO_WIDTH_JOINER 0x200dU

/* Decodes the code point at `at` in valid UTF-8, and returns its length in bytes. */
static size_t decode_utf8(const char *at, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)at;
    size_t length = 1;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return length;
    for (; (bytes[length] & 0xc0) == 0x80; length++)
        *code = *code << 6 | (bytes[length] & 0x3fU);
    *code &= (1U << (5 * length + 1)) - 1;
    return length;
}

/* Whether a code point is a combining accent, a keycap, a variation selector or a skin tone. */
static bool is_modifier(uint32_t code)
{
    return (code >= 0x300 && code <= 0x36f) || code == 0x20e3 ||
           (code >= 0xfe00 && code <= 0xfe0f) || (code >= 0x1f3fb && code <= 0x1f3ff);
}

size_t mf_character_length(const char *at)
{
    uint32_t code = 0;
    size_t length = *at ? decode_utf8(at, &code) : 0;
    while ((unsigned char)at[length] >= 0x80) {
        bool is_joined = code == ZERO_WIDTH_JOINER;
        size_t more = decode_utf8(at + length, &code);
        if (!is_joined && code != ZERO_WIDTH_JOINER && !is_modifier(code))
            break;
        length += more;
    }
    return length;
}

int mf_kind_of_character(const mf_legend *legend, const char *at, size_t length)
{
    char key[64] = "";
    if (length >= sizeof key)
        return MF_NO_TILE_KIND;
    memcpy(key, at, length);
    const json_t *kind = json_object_get(legend->characters, key);
    return kind ? (int)json_integer_value(kind) : MF_NO_TILE_KIND;
}

mf_status mf_index_tile_kind(mf_legend *legend, mf_tile_kind kind, uint8_t *index, mf_error *error)
{
    uint32_t k = 0;
    while (k < legend->kind_count &&
           (legend->kinds[k].wall != kind.wall || legend->kinds[k].speed != kind.speed ||
            legend->kinds[k].cost != kind.cost))
        k++;
    if (k == MF_MAX_TILE_KINDS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "there are too many speeds and costs; the limit is %d kinds of tile",
                       MF_MAX_TILE_KINDS);
    if (k == legend->kind_count)
        legend->kinds[legend->kind_count++] = kind;
    *index = (uint8_t)k;
    return MF_OK;
}

static mf_status set_character(mf_legend *legend, const char *character, uint8_t kind,
                               mf_error *error)
{
    if (json_object_set_new(legend->characters, character, json_integer(kind)) != 0)
        return MF_FAIL_MEMORY(error);
    return MF_OK;
}

mf_status mf_add_default_tiles(mf_legend *legend, const char *characters, uint8_t kind,
                               mf_error *error)
{
    for (const char *c = characters; *c; c++)
        if (mf_kind_of_character(legend, c, 1) == MF_NO_TILE_KIND)
            MF_TRY(set_character(legend, (const char[]){*c, '\0'}, kind, error));
    return MF_OK;
}

static mf_status read_entry(const json_t *entries, const char *character, mf_legend *legend,
                            mf_error *error)
{
    const json_t *value = json_object_get(entries, character);
    const char *word = mf_string_at(entries, character, "");
    if (strcasecmp(word, "wall") == 0)
        return set_character(legend, character, MF_WALL_TILE, error);
    if (strcasecmp(word, "ground") == 0)
        return set_character(legend, character, MF_GROUND_TILE, error);
    if (!json_is_object(value))
        return MF_FAIL_VALUE(error, character, value,
                             "\"wall\", \"ground\" or an object with speed or cost");

    /* The first call refuses the other settings of an area, and the second reads these two. */
    static const char *const keys[] = {"speed", "cost", NULL};
    mf_area_def area;
    mf_area_def_init(&area, sizeof area);
    MF_TRY(mf_read_object(entries, character, &(mf_key_set){.others = keys}, error));
    MF_TRY(mf_read_object(entries, character, &(mf_key_set){.defs[MF_OWNER_AREA] = &area}, error));
    uint8_t kind = 0;
    MF_TRY(mf_index_tile_kind(legend, (mf_tile_kind){false, area.speed, area.cost}, &kind, error));
    return set_character(legend, character, kind, error);
}

mf_status mf_read_legend(const json_t *map, mf_legend *legend, mf_error *error)
{
    *legend =
        (mf_legend){{[MF_GROUND_TILE] = {false, 1, MF_UNSET}, [MF_WALL_TILE] = {true, 1, MF_UNSET}},
                    .kind_count = 2,
                    .characters = json_object()};
    json_t *entries = json_object_get(map, "legend");
    if (entries && !json_is_object(entries))
        return MF_FAIL_VALUE(error, "legend", entries, "an object, such as {\"#\": \"wall\"}");
    const char *character = NULL;
    const json_t *value = NULL;
    json_object_foreach (entries, character, value) {
        if (!*character || character[mf_character_length(character)])
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "legend has the key \"%.80s\"; a key must be one character", character);
        MF_TRY(mf_prefix_key(read_entry(entries, character, legend, error), "legend", error));
    }
    MF_TRY(mf_add_default_tiles(legend, ".", MF_GROUND_TILE, error));
    return mf_add_default_tiles(legend, "#", MF_WALL_TILE, error);
}
