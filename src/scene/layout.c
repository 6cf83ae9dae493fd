/* JSON as a person would lay it out: what fits in a line stays in one. */
#include "scene/source.h"
#include "support/c_locale.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLUMNS 100U

/* The fewest digits that read back as the same number. */
static void put_real(mf_text *text, double number)
{
    char digits[32];
    mf_c_locale locale = mf_c_locale_enter();
    for (int precision = 15; precision <= 17; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    mf_c_locale_leave(locale);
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

static const char *key_at(cursor at)
{
    return json_object_iter_key(at.member);
}

static void put_key(mf_text *text, const char *key)
{
    if (!key)
        return;
    json_t *string = json_string(key);
    put_plain(text, string);
    json_decref(string);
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
        put_key(text, key_at(at));
        put_in_line(text, item_at(at), limit);
    }
    mf_text_print(text, json_is_array(value) ? "]" : "}");
}

/* The size that the text may reach before its last line is too long. */
static size_t line_end(const mf_text *text)
{
    size_t start = text->size;
    while (start > 0 && text->bytes[start - 1] != '\n' && text->size - start < COLUMNS)
        start--;
    return start + COLUMNS - 1; /* a comma may follow */
}

bool mf_lay_out_in_line(mf_text *text, const char *separator, const char *key, json_t *value)
{
    size_t size = text->size;
    size_t limit = line_end(text);
    mf_text_print(text, "%s", separator);
    put_key(text, key);
    put_in_line(text, value, limit);
    bool fits = text->size <= limit;
    text->size = fits ? text->size : size;
    return fits;
}

void mf_break_line(mf_text *text, mf_indentation indentation)
{
    mf_span margin = indentation.margin;
    mf_span step = indentation.step;
    mf_text_print(text, "\n");
    mf_text_append(text, margin.start, (size_t)(margin.end - margin.start));
    for (size_t level = 0; level < indentation.depth; level++)
        mf_text_append(text, step.start, (size_t)(step.end - step.start));
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_on_lines(mf_text *text, mf_indentation indentation, json_t *container)
{
    mf_indentation inner = indentation;
    inner.depth++;
    mf_text_print(text, json_is_array(container) ? "[" : "{");
    for (cursor at = {container, 0, json_object_iter(container)}; item_at(at); at = next_of(at)) {
        bool shares_line = at.index > 0 && !at.member && !json_is_object(item_at(at));
        if (shares_line && mf_lay_out_in_line(text, ", ", NULL, item_at(at)))
            continue;
        mf_text_print(text, "%s", at.index > 0 ? "," : "");
        mf_break_line(text, inner);
        mf_lay_out_item(text, inner, key_at(at), item_at(at));
    }
    mf_break_line(text, indentation);
    mf_text_print(text, json_is_array(container) ? "]" : "}");
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
void mf_lay_out_item(mf_text *text, mf_indentation indentation, const char *key, json_t *value)
{
    put_key(text, key);
    if (json_array_size(value) + json_object_size(value) == 0)
        put_plain(text, value);
    else if (!mf_lay_out_in_line(text, "", NULL, value))
        put_on_lines(text, indentation, value);
}

void mf_lay_out_json(json_t *value, mf_text *text)
{
    static const char step[] = MF_INDENT;
    if (json_is_object(value) || json_is_array(value))
        put_on_lines(text, (mf_indentation){{step, step}, {step, step + strlen(step)}, 0}, value);
    else
        put_plain(text, value);
    mf_text_print(text, "\n");
}
