/* Grows strings, and splits text into lines, words and numbers. */
#include "support/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool mf_text_reserve(mf_text *text, size_t more)
{
    if (text->failed)
        return false;
    size_t needed = text->size + more + 1;
    if (text->bytes && needed <= text->capacity)
        return true;
    size_t capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    char *bytes = realloc(text->bytes, capacity);
    if (!bytes) {
        text->failed = true;
        return false;
    }
    bytes[text->size] = '\0';
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void mf_text_append(mf_text *text, const char *bytes, size_t size)
{
    if (!mf_text_reserve(text, size))
        return;
    if (size > 0)
        memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
}

void mf_text_print(mf_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0 || !mf_text_reserve(text, (size_t)size))
        return;
    va_start(arguments, format);
    (void)vsnprintf(text->bytes + text->size, (size_t)size + 1, format, arguments);
    va_end(arguments);
    text->size += (size_t)size;
}

void mf_text_free(mf_text *text)
{
    free(text->bytes);
    *text = (mf_text){0};
}

static char *take_until(char **cursor, const char *ends)
{
    char *start = *cursor;
    if (!*start)
        return NULL;
    char *end = start + strcspn(start, ends);
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return start;
}

char *mf_take_line(char **cursor)
{
    return take_until(cursor, "\n");
}

char *mf_take_word(char **cursor)
{
    *cursor += strspn(*cursor, " \t");
    return take_until(cursor, " \t");
}

bool mf_parse_number(const char *word, double *number)
{
    if (!word || !*word || word[strspn(word, "0123456789+-.eE")])
        return false;
    char *end = NULL;
    *number = strtod(word, &end);
    return !*end && isfinite(*number);
}

bool mf_parse_count(const char *word, uint32_t *count)
{
    size_t digits = word ? strspn(word, "0123456789") : 0;
    if (digits == 0 || digits > 9 || word[digits])
        return false;
    *count = (uint32_t)strtoul(word, NULL, 10);
    return true;
}
