/* Writing an edited scene back into its original text, so that comments and layout survive. */
#ifndef MF_SCENE_SOURCE_H
#define MF_SCENE_SOURCE_H

#include "scene/json.h"

/* A part of a text, up to but not including `end`. */
typedef struct mf_span {
    const char *start, *end;
} mf_span;

/* The number of items in a list or members in an object, and 0 for any other value. */
static inline size_t mf_json_size(const json_t *value)
{
    return json_array_size(value) + json_object_size(value);
}

/* spans.c finds the parts of a text that mf_parse_json has accepted. */

/* One item of a list, or one member of an object, with the blanks and comments around it. */
typedef struct mf_item_spans {
    mf_span before;       /* blanks and comments that lead up to it */
    mf_span key;          /* up to the value, so with the colon; empty in a list */
    mf_span value;        /* from its first character to its last */
    mf_span before_comma; /* empty if it has no comma */
    mf_span after;        /* comments that end its line, without the line break */
    bool has_comma;
} mf_item_spans;

typedef struct mf_container_spans {
    mf_span opening; /* the bracket, and the comments that end its line */
    mf_span closing; /* what follows the last item, with the bracket */
    mf_item_spans *items;
    size_t count;
} mf_container_spans;

/* The first value at or after `at`. */
mf_span mf_find_value(const char *at);

/* Splits a list or an object that has `count` items. Returns false if there is no memory. The
 * caller frees `items`. */
bool mf_split_container(mf_span container, size_t count, mf_container_spans *spans);

/* The first comment in a span. If there is none, the result is empty and at the span's end. */
mf_span mf_find_comment(mf_span within);

/* matching.c compares a value before and after an edit. */

#define MF_NO_MATCH SIZE_MAX

/* Like json_equal, except that 2 and 2.0 are the same number, as they are in a scene. */
bool mf_same_json(json_t *first, json_t *second);

/* For each item of the list `edited`, finds the index of the item of `original` that it came from,
 * or MF_NO_MATCH. No index is given twice. The caller frees the array; NULL means no memory. */
size_t *mf_match_items(json_t *original, json_t *edited);

/* layout.c lays out new values. */

#define MF_INDENT "  "

/* A new line begins with `margin`, and then `depth` times `step`. */
typedef struct mf_indentation {
    mf_span margin, step;
    size_t depth;
} mf_indentation;

void mf_break_line(mf_text *text, mf_indentation indentation);

/* Appends `separator`, the key unless it is NULL, and the value, if all fit in the current line.
 * Returns whether they did. */
bool mf_lay_out_in_line(mf_text *text, const char *separator, const char *key, json_t *value);

/* Appends the key unless it is NULL, and the value, on as many lines as they need. */
void mf_lay_out_item(mf_text *text, mf_indentation indentation, const char *key, json_t *value);

/* Appends a whole document. */
void mf_lay_out_json(json_t *value, mf_text *text);

/* splice.c. Appends `source`, changed no more than it takes to read as `edited`. Every comment is
 * kept. A failure sets `text->failed`. */
void mf_splice_json(const mf_text *source, json_t *edited, mf_text *text);

#endif
