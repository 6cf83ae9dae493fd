/* Writes an edited scene into the text that it was read from. What has not changed is copied, with
 * its blanks and comments. The comments of an item that was removed stay where the item was. */
#include "scene/source.h"

#include <stdlib.h>
#include <string.h>

/* The search for a line's margin gives up after so many bytes, or a file of one line would make
 * the work quadratic. */
#define MAX_LOOK_BACK 1000

typedef struct writer {
    const char *source;
    mf_text *text;
    mf_indentation indentation; /* for new lines in the current container */
    bool is_in_comment;         /* a line comment is open, so a line break must come next */
} writer;

/* One item of the edited container. */
typedef struct item {
    const char *key; /* NULL in a list */
    json_t *value, *original;
    size_t origin; /* the original's index in the source, or MF_NO_MATCH */
} item;

typedef struct container {
    mf_container_spans spans;
    item *items;
    size_t count;
    bool *survives; /* for each item of the source */
    bool has_line_for_each_item;
    mf_indentation indentation;
} container;

static size_t length_of(mf_span span)
{
    return (size_t)(span.end - span.start);
}

static mf_span span_of(const char *text)
{
    return (mf_span){text, text + strlen(text)};
}

static bool has_line_break(mf_span span)
{
    return memchr(span.start, '\n', length_of(span)) != NULL;
}

static mf_span leading_blanks(mf_span span)
{
    size_t length = strspn(span.start, " \t\n");
    return (mf_span){span.start, length < length_of(span) ? span.start + length : span.end};
}

/* The blanks that begin the line of the source in which `at` lies. */
static mf_span margin_at(const writer *w, const char *at)
{
    const char *start = at;
    for (; start > w->source && start[-1] != '\n'; start--)
        if (at - start > MAX_LOOK_BACK)
            return w->indentation.margin;
    return (mf_span){start, start + strspn(start, " \t")};
}

static void break_line(writer *w)
{
    mf_break_line(w->text, w->indentation);
    w->is_in_comment = false;
}

/* Copies a span, after ending any line comment that would swallow it. */
static void put(writer *w, mf_span span)
{
    if (w->is_in_comment && !has_line_break(leading_blanks(span))) {
        span.start = leading_blanks(span).end;
        if (length_of(span) > 0)
            break_line(w);
    }
    mf_text_append(w->text, span.start, length_of(span));
    w->is_in_comment = w->is_in_comment && length_of(span) == 0;
}

/* Copies a span whose last comment may be a line comment. */
static void put_line_end(writer *w, mf_span span)
{
    put(w, span);
    for (mf_span comment = mf_find_comment(span); length_of(comment) > 0;
         comment = mf_find_comment((mf_span){comment.end, span.end}))
        w->is_in_comment = comment.start[1] == '/';
}

/* Copies only the comments of a span whose other text goes away. */
static void put_comments(writer *w, mf_span span, bool on_own_lines)
{
    for (mf_span comment = mf_find_comment(span); length_of(comment) > 0;
         comment = mf_find_comment((mf_span){comment.end, span.end})) {
        if (on_own_lines)
            break_line(w);
        else
            put(w, span_of(" "));
        put_line_end(w, comment);
    }
}

/* Copies the comments of the removed items that come just before the source's item `index`. */
static void put_orphaned_comments(writer *w, const container *c, size_t index)
{
    size_t first = index;
    while (first > 0 && !c->survives[first - 1])
        first--;
    for (const mf_item_spans *s = c->spans.items + first; s < c->spans.items + index; s++)
        put_comments(w, (mf_span){s->before.start, s->after.end}, has_line_break(s->before));
}

/* The blanks after a bracket stay there when another item comes first. */
static void put_before(writer *w, const container *c, size_t place, size_t origin)
{
    mf_span before = c->spans.items[origin].before;
    mf_span blanks = leading_blanks(before);
    before.start = blanks.end;
    if (place == 0 && (length_of(before) == 0 || !has_line_break(blanks)))
        blanks = leading_blanks(c->spans.items[0].before);
    else if (place > 0 && origin == 0 && !has_line_break(blanks))
        blanks = c->spans.count > 1 ? leading_blanks(c->spans.items[1].before) : span_of(" ");
    put(w, blanks);
    put(w, before);
}

static void put_new_item(writer *w, const container *c, size_t place)
{
    const item *added = &c->items[place];
    if (!c->has_line_for_each_item && !w->is_in_comment &&
        mf_lay_out_in_line(w->text, place > 0 ? " " : "", added->key, added->value))
        return;
    break_line(w);
    mf_lay_out_item(w->text, w->indentation, added->key, added->value);
}

/* Members keep the order that the source gives them, and new ones follow. Jansson's objects keep
 * the order of insertion, so the original's members line up with their spans. */
static void match_members(container *c, json_t *original, json_t *edited)
{
    size_t origin = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (original, key, value) {
        if (json_object_get(edited, key))
            c->items[c->count++] = (item){key, json_object_get(edited, key), value, origin};
        origin++;
    }
    json_object_foreach (edited, key, value)
        if (!json_object_get(original, key))
            c->items[c->count++] = (item){key, value, NULL, MF_NO_MATCH};
}

static bool match_items(container *c, json_t *original, json_t *edited)
{
    size_t *origins = mf_match_items(original, edited);
    bool has_memory = origins != NULL;
    for (size_t i = 0; has_memory && i < json_array_size(edited); i++)
        c->items[c->count++] = (item){NULL, json_array_get(edited, i),
                                      json_array_get(original, origins[i]), origins[i]};
    free(origins);
    return has_memory;
}

/* Returns false if there is no memory. The caller frees the container's three arrays. */
static bool prepare(const writer *w, container *c, mf_span span, json_t *original, json_t *edited)
{
    c->items = calloc(mf_json_size(edited) + 1, sizeof *c->items);
    c->survives = calloc(mf_json_size(original) + 1, sizeof *c->survives);
    if (!mf_split_container(span, mf_json_size(original), &c->spans) || !c->items || !c->survives)
        return false;
    if (json_is_object(original))
        match_members(c, original, edited);
    else if (!match_items(c, original, edited))
        return false;
    for (size_t i = 0; i < c->count; i++)
        if (c->items[i].origin != MF_NO_MATCH)
            c->survives[c->items[i].origin] = true;

    /* New lines are indented like the last item that begins one, or else one step in. */
    c->indentation = (mf_indentation){margin_at(w, span.start), w->indentation.step, 1};
    c->has_line_for_each_item = c->spans.count > 0 || has_line_break(span);
    for (const mf_item_spans *s = c->spans.items; s < c->spans.items + c->spans.count; s++) {
        if (has_line_break(s->before))
            c->indentation = (mf_indentation){margin_at(w, s->key.start), w->indentation.step, 0};
        else
            c->has_line_for_each_item = false;
    }
    return true;
}

static void put_value(writer *w, mf_span span, json_t *original, json_t *edited);

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_item(writer *w, const container *c, size_t place, bool has_comma)
{
    const item *kept = &c->items[place];
    const mf_item_spans *spans = &c->spans.items[kept->origin];
    put_orphaned_comments(w, c, kept->origin);
    put_before(w, c, place, kept->origin);
    put(w, spans->key);
    put_value(w, spans->value, kept->original, kept->value);
    if (has_comma || length_of(mf_find_comment(spans->before_comma)) > 0)
        put(w, spans->before_comma);
    put(w, span_of(has_comma ? "," : ""));
    put_line_end(w, spans->after);
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_container(writer *w, const container *c)
{
    bool ends_with_comma = c->spans.count > 0 && c->spans.items[c->spans.count - 1].has_comma;
    mf_indentation outer = w->indentation;
    put_line_end(w, c->spans.opening);
    w->indentation = c->indentation;
    for (size_t place = 0; place < c->count; place++) {
        bool has_comma = place + 1 < c->count || ends_with_comma;
        if (c->items[place].origin != MF_NO_MATCH) {
            put_item(w, c, place, has_comma);
        } else {
            put_new_item(w, c, place);
            put(w, span_of(has_comma ? "," : ""));
        }
    }
    put_orphaned_comments(w, c, c->spans.count);
    w->indentation = outer;
    put(w, c->spans.closing);
}

static void put_replacement(writer *w, mf_span span, json_t *edited)
{
    size_t size = w->text->size;
    put_comments(w, span, false);
    if (w->is_in_comment)
        break_line(w);
    else if (w->text->size > size)
        put(w, span_of(" "));
    mf_indentation indentation = {margin_at(w, span.start), w->indentation.step, 0};
    mf_lay_out_item(w->text, indentation, NULL, edited);
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void put_value(writer *w, mf_span span, json_t *original, json_t *edited)
{
    if (mf_same_json(original, edited)) {
        put(w, span);
        return;
    }
    bool are_containers = (json_is_object(original) && json_is_object(edited)) ||
                          (json_is_array(original) && json_is_array(edited));
    if (!are_containers || ((mf_json_size(original) == 0 || mf_json_size(edited) == 0) &&
                            !length_of(mf_find_comment(span)))) {
        put_replacement(w, span, edited);
        return;
    }
    container c = {0};
    if (prepare(w, &c, span, original, edited))
        put_container(w, &c);
    else
        w->text->failed = true;
    free(c.spans.items);
    free(c.items);
    free(c.survives);
}

void mf_splice_json(const mf_text *source, json_t *edited, mf_text *text)
{
    json_t *original = NULL;
    text->failed |= mf_parse_json(source, &original, NULL) != MF_OK;
    if (!original)
        return;
    writer w = {source->bytes, text, {span_of(""), span_of(""), 0}, false};
    mf_span root = mf_find_value(source->bytes);

    /* One level of indentation is the margin of the root's first key, if that key has one. */
    mf_span margin = margin_at(&w, mf_find_value(root.start + 1).start);
    w.indentation.step = length_of(margin) > 0 ? margin : span_of(MF_INDENT);
    put(&w, (mf_span){source->bytes, root.start});
    put_value(&w, root, original, edited);
    put(&w, (mf_span){root.end, source->bytes + source->size});
    json_decref(original);
}
