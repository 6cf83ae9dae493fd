/* The JSON of scene files, which allows comments and trailing commas. */
#ifndef MF_SCENE_JSON_H
#define MF_SCENE_JSON_H

#include "support/text.h"

#include <jansson.h>

/* Parses text that mf_decode_text has produced. The error gives the line. */
mf_status mf_parse_json(const mf_text *text, json_t **value, mf_error *error);

/* The length of the string that starts at `quote`, with its quotes. */
size_t mf_string_length(const char *quote);

/* The length of the comment at `at`, without a final line break; 0 if no whole one starts there. */
size_t mf_comment_length(const char *at);

/* The string at a key, or `fallback` if the object, the key or the string is missing. */
static inline const char *mf_string_at(const json_t *object, const char *key, const char *fallback)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : fallback;
}

/* The text of a value for an error message. A long one ends in "...". */
typedef struct mf_quoted {
    char text[72];
} mf_quoted;

mf_quoted mf_quote_json(const json_t *value);

#endif
