/* "Did you mean": finding the known word nearest to a mistyped one. */
#ifndef MF_BASE_SPELLING_H
#define MF_BASE_SPELLING_H

#include "moodflock/base.h"

#define MF_MAX_WORD (MF_MAX_NAME + 48) /* a name with the rest of its path */

/* Start with {.typed = word}, offer each known word, then suggest. */
typedef struct mf_speller {
    const char *typed;
    char nearest[MF_MAX_WORD + 1];
    size_t distance;
} mf_speller;

void mf_speller_offer(mf_speller *speller, const char *known);

/* Appends the nearest word to the message, if it is close. */
void mf_speller_suggest(const mf_speller *speller, mf_error *error);

#endif
