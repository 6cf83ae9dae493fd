/* JSON as a person would lay it out: what fits in a line stays in one. */
#include "scene/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLUMNS 100U
#define INDENT 2U

/* The fewest digits that read back as the same number. */
static void put_real(mf_text *text, double number)
{
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    bool needs_point =
        !strpbrk(digits, ".e") && (fabs(number) >= 0x1p53 || (number == 0 && signbit(number)));
    mf_text_print(text, "%s%s", digits, needs_point ? ".0" : "");
}

static int append(const char *bytes, size_t size, void *text)
{
    mf_text_append(text, bytes, size);
    return 0;
}

static void put_plain(mf_text *text, const json_t *value)
{
    if (json_is_real(value))
        put_real(text, json_real_value(value));
    else
        text->failed |= json_dump_callback(value, append, text, JSON_ENCODE_ANY) != 0;
}

/* Goes through the items of a list or the members of an object alike. */
typedef struct cursor {
    json_t *parent;
    size_t index;
    void *member;
} cursor;

static json_t *item_at(cursor at)
{
    return at.member ? json_object_iter_value(at.member) : json_array_get(at.parent, at.index);
}

static cursor next_of(cursor at)
{
    return (cursor){at.parent, at.index + 1, json_object_iter_next(at.parent, at.member)};
}

static void put_key(mf_text *text, cursor at)
{
    if (!at.member)
        return;
    json_t *key = json_string(json_object_iter_key(at.member));
    put_plain(text, key);
    json_decref(key);
    mf_text_print(text, ": ");
}

/* Gives up once the text is longer than `limit`. */
/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_in_line(mf_text *text, json_t *value, size_t limit)
{
    if (!json_is_object(value) && !json_is_array(value)) {
        put_plain(text, value);
        return;
    }
    mf_text_print(text, json_is_array(value) ? "[" : "{");
    for (cursor at = {value, 0, json_object_iter(value)}; item_at(at) && text->size <= limit;
         at = next_of(at)) {
        mf_text_print(text, "%s", at.index > 0 ? ", " : "");
        put_key(text, at);
        put_in_line(text, item_at(at), limit);
    }
    mf_text_print(text, json_is_array(value) ? "]" : "}");
}

static size_t line_end(const mf_text *text)
{
    size_t start = text->size;
    while (start > 0 && text->bytes[start - 1] != '\n')
        start--;
    return start + COLUMNS - 1; /* a comma may follow */
}

/* Returns whether it fits, and otherwise leaves the text as it was. */
static bool try_in_line(mf_text *text, const char *before, json_t *value)
{
    size_t size = text->size;
    size_t limit = line_end(text);
    mf_text_print(text, "%s", before);
    put_in_line(text, value, limit);
    bool fits = text->size <= limit;
    text->size = fits ? text->size : size;
    return fits;
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_value(mf_text *text, json_t *value, size_t depth)
{
    if (!json_is_object(value) && !json_is_array(value)) {
        put_plain(text, value);
        return;
    }
    if (depth > 0 && try_in_line(text, "", value))
        return;
    mf_text_print(text, json_is_array(value) ? "[" : "{");
    for (cursor at = {value, 0, json_object_iter(value)}; item_at(at); at = next_of(at)) {
        bool shares_line = at.index > 0 && !at.member && !json_is_object(item_at(at));
        if (shares_line && try_in_line(text, ", ", item_at(at)))
            continue;
        mf_text_print(text, "%s\n%*s", at.index > 0 ? "," : "", (int)(INDENT * (depth + 1)), "");
        put_key(text, at);
        put_value(text, item_at(at), depth + 1);
    }
    mf_text_print(text, "\n%*s%s", (int)(INDENT * depth), "", json_is_array(value) ? "]" : "}");
}

void mf_lay_out_json(json_t *value, mf_text *text)
{
    put_value(text, value, 0);
    mf_text_print(text, "\n");
}
