/* A growable string, and helpers for parsing text and for naming it in errors. */
#ifndef MF_SUPPORT_TEXT_H
#define MF_SUPPORT_TEXT_H

#include "base/error.h"

/* Start with {0}. Once memory runs out, `failed` stays set and appending does nothing, so a
 * writer checks once at the end. */
typedef struct mf_text {
    char *bytes; /* followed by a NUL, unless it is NULL */
    size_t size, capacity;
    bool failed;
} mf_text;

/* Makes room for `more` bytes, and returns whether it succeeded. */
bool mf_text_reserve(mf_text *text, size_t more);
void mf_text_append(mf_text *text, const char *bytes, size_t size);
void mf_text_print(mf_text *text, const char *format, ...) MF_PRINTF(2, 3);
void mf_text_free(mf_text *text);

/* Ends the line at `*cursor` with a NUL, moves past it and returns it; NULL at the end. */
char *mf_take_line(char **cursor);

/* The same for the next word between spaces or tabs. */
char *mf_take_word(char **cursor);

/* Reads a finite decimal number that is the whole of `word`. Call it in the C locale. */
bool mf_parse_number(const char *word, double *number);

/* Reads up to nine digits that are the whole of `word`. */
bool mf_parse_count(const char *word, uint32_t *count);

/* If `status` is a failure, puts "`where`: " in front of the error's message. Returns `status`. */
static inline mf_status mf_prefix_failure(mf_status status, const char *where, mf_error *error)
{
    if (status != MF_OK)
        mf_error_prefix(error, "%s: ", where);
    return status;
}

#endif
