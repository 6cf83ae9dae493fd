/* Finds where values, commas and comments lie in a scene's text, which is known to be valid. */
#include "scene/source.h"

#include <stdlib.h>
#include <string.h>

static bool starts_comment(const char *at)
{
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* A line comment ends before its line break. */
static const char *skip_comment(const char *at)
{
    return at[1] == '/' ? at + strcspn(at, "\n") : strstr(at + 2, "*/") + 2;
}

static const char *skip_string(const char *at)
{
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static const char *skip_blanks_and_comments(const char *at)
{
    for (at += strspn(at, " \t\n"); starts_comment(at); at += strspn(at, " \t\n"))
        at = skip_comment(at);
    return at;
}

/* Skips the comments that follow on this line, unless an item or a bracket follows them there. */
static const char *skip_comments_that_end_line(const char *start)
{
    const char *end = start;
    const char *at = start + strspn(start, " \t");
    for (; starts_comment(at); at = end + strspn(end, " \t"))
        end = skip_comment(at);
    return *at == '\n' ? at : start;
}

mf_span mf_find_value(const char *at)
{
    const char *start = at = skip_blanks_and_comments(at);
    if (!strchr("[{\"", *at))
        return (mf_span){start, at + strcspn(at, " \t\n,]}/")};
    size_t depth = 0;
    do {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        if (starts_comment(at))
            at = skip_comment(at);
        else
            at = *at == '"' ? skip_string(at) : at + 1;
    } while (depth > 0);
    return (mf_span){start, at};
}

static mf_item_spans split_item(const char *at, bool has_key)
{
    mf_item_spans item = {.value = mf_find_value(at)};
    item.before = (mf_span){at, item.value.start};
    if (has_key)
        item.value = mf_find_value(skip_blanks_and_comments(item.value.end) + 1);
    item.key = (mf_span){item.before.end, item.value.start};
    const char *next = skip_blanks_and_comments(item.value.end);
    item.has_comma = *next == ',';
    item.before_comma = (mf_span){item.value.end, item.has_comma ? next : item.value.end};
    at = item.before_comma.end + item.has_comma;
    item.after = (mf_span){at, skip_comments_that_end_line(at)};
    return item;
}

bool mf_split_container(mf_span container, size_t count, mf_container_spans *spans)
{
    const char *at = skip_comments_that_end_line(container.start + 1);
    *spans = (mf_container_spans){.opening = {container.start, at}, .count = count};
    spans->items = calloc(count + 1, sizeof *spans->items);
    if (!spans->items)
        return false;
    for (size_t i = 0; i < count; i++) {
        spans->items[i] = split_item(at, *container.start == '{');
        at = spans->items[i].after.end;
    }
    spans->closing = (mf_span){at, container.end};
    return true;
}

mf_span mf_find_comment(mf_span within)
{
    for (const char *at = within.start; at < within.end; at = *at == '"' ? skip_string(at) : at + 1)
        if (starts_comment(at))
            return (mf_span){at, skip_comment(at)};
    return (mf_span){within.end, within.end};
}
