/* Formats JSON values. A list or an object that fits on one line stays on one line. */
#include "scene/source.h"
#include "support/c_locale.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLUMNS 100U

/* Writes the fewest digits that read back as the same number. */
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

/* A loop over a list or an object counts `index` and advances `member`, which is NULL in a list. */
static json_t *item_at(json_t *container, size_t index, void *member)
{
    return member ? json_object_iter_value(member) : json_array_get(container, index);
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

/* Writes a value on one line, but stops early once the text is longer than `limit`. */
/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_in_line(mf_text *text, json_t *value, size_t limit)
{
    if (mf_json_size(value) == 0) {
        put_plain(text, value);
        return;
    }
    mf_text_print(text, json_is_array(value) ? "[" : "{");
    void *member = json_object_iter(value);
    for (size_t i = 0; i < mf_json_size(value) && text->size <= limit; i++) {
        mf_text_print(text, "%s", i > 0 ? ", " : "");
        put_key(text, json_object_iter_key(member));
        put_in_line(text, item_at(value, i, member), limit);
        member = json_object_iter_next(value, member);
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
    mf_text_print(text, "\n%.*s", (int)(margin.end - margin.start), margin.start);
    for (size_t level = 0; level < indentation.depth; level++)
        mf_text_append(text, step.start, (size_t)(step.end - step.start));
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_on_lines(mf_text *text, mf_indentation indentation, json_t *container,
                         bool shares_lines)
{
    mf_indentation inner = indentation;
    inner.depth++;
    mf_text_print(text, json_is_array(container) ? "[" : "{");
    void *member = json_object_iter(container);
    for (size_t i = 0; i < mf_json_size(container); i++) {
        json_t *item = item_at(container, i, member);
        if (i > 0 && shares_lines && !member && !json_is_object(item) &&
            mf_lay_out_in_line(text, ", ", NULL, item))
            continue;
        mf_text_print(text, "%s", i > 0 ? "," : "");
        mf_break_line(text, inner);
        mf_lay_out_item(text, inner, json_object_iter_key(member), item);
        member = json_object_iter_next(container, member);
    }
    mf_break_line(text, indentation);
    mf_text_print(text, json_is_array(container) ? "]" : "}");
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
void mf_lay_out_item(mf_text *text, mf_indentation indentation, const char *key, json_t *value)
{
    put_key(text, key);
    if (mf_json_size(value) == 0)
        put_plain(text, value);
    else if (!mf_lay_out_in_line(text, "", NULL, value))
        put_on_lines(text, indentation, value,
                     !key || strcmp(key, "rows") != 0); /* a map is a picture */
}

void mf_lay_out_json(json_t *value, mf_text *text)
{
    static const char step[] = MF_INDENT;
    put_on_lines(text, (mf_indentation){{step, step}, {step, step + strlen(step)}, 0}, value, true);
    mf_text_print(text, "\n");
}
