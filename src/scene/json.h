/* JSON as people write it, with comments and trailing commas. */
#ifndef MF_SCENE_JSON_H
#define MF_SCENE_JSON_H

#include "support/text.h"

#include <jansson.h>

/* Parses decoded text, which it changes. The error names the line. */
mf_status mf_parse_json(mf_text *text, json_t **value, mf_error *error);

/* A value as a message quotes it, cut short if it is long. */
typedef struct mf_quoted {
    char text[72];
} mf_quoted;

mf_quoted mf_quote_json(const json_t *value);

/* layout.c. Call it in the C locale. */
void mf_lay_out_json(json_t *value, mf_text *text);

#endif
