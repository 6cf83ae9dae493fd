/* Finds where values, commas and comments lie in a scene's text, which is known to be valid. */
#include "scene/source.h"

#include <stdlib.h>
#include <string.h>

/* Skips a whole string or comment, or else one character. */
static const char *skip_token(const char *at)
{
    size_t length = *at == '"' ? mf_string_length(at) : mf_comment_length(at);
    return at + (length > 0 ? length : 1);
}

static const char *skip_blanks_and_comments(const char *at)
{
    for (at += strspn(at, " \t\n"); *at == '/'; at += strspn(at, " \t\n"))
        at = skip_token(at);
    return at;
}

/* Skips the comments that follow on this line, unless an item or a bracket follows them there. */
static const char *skip_comments_that_end_line(const char *start)
{
    const char *end = start;
    const char *at = start + strspn(start, " \t");
    for (; *at == '/'; at = end + strspn(end, " \t"))
        end = skip_token(at);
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
        at = skip_token(at);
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
    for (const char *at = within.start; at < within.end; at = skip_token(at))
        if (*at == '/')
            return (mf_span){at, skip_token(at)};
    return (mf_span){within.end, within.end};
}
