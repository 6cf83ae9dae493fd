/* The names of emotions, inputs and classes. They travel between spreadsheets, models and scenes,
 * so they are compared loosely. */
#ifndef MF_BASE_NAMES_H
#define MF_BASE_NAMES_H

#include "moodflock/base.h"

static inline int mf_fold_letter(char c)
{
    return c == ' ' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Returns how many bytes at the start of two names match: in any case, and with a space for an
 * underscore. */
static inline size_t mf_common_prefix(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && mf_fold_letter(a[length]) == mf_fold_letter(b[length]))
        length++;
    return length;
}

static inline bool mf_is_same_name(const char *a, const char *b)
{
    size_t length = mf_common_prefix(a, b);
    return !a[length] && !b[length];
}

static inline bool mf_means_calm(const char *name)
{
    return mf_is_same_name(name, "calm") || mf_is_same_name(name, "nature");
}

/* Whether a name has 1 to MF_MAX_NAME_CHARACTERS characters, and no control character. */
static inline bool mf_is_valid_name(const char *name)
{
    size_t length = 0;
    size_t characters = 0;
    for (; (unsigned char)name[length] >= ' ' && name[length] != '\x7f'; length++)
        characters += ((unsigned char)name[length] & 0xc0) != 0x80;
    return !name[length] && length > 0 && length <= MF_MAX_NAME &&
           characters <= MF_MAX_NAME_CHARACTERS;
}

#endif
