#include "base/spelling.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

static int lowercase(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Counts insertions and deletions, ignoring case. A changed letter counts as both, which ranks a
 * word with swapped or missing letters above an unrelated one of the same length. */
static size_t edit_distance(const char *typed, const char *known)
{
    size_t typed_length = strnlen(typed, MF_MAX_WORD);
    size_t known_length = strnlen(known, MF_MAX_WORD);
    size_t shared[MF_MAX_WORD + 1] = {0};
    for (size_t i = 0; i < typed_length; i++) {
        size_t diagonal = 0;
        for (size_t j = 1; j <= known_length; j++) {
            size_t above = shared[j];
            if (lowercase(typed[i]) == lowercase(known[j - 1]))
                shared[j] = diagonal + 1;
            else if (shared[j - 1] > above)
                shared[j] = shared[j - 1];
            diagonal = above;
        }
    }
    return typed_length + known_length - 2 * shared[known_length];
}

/* Returns whether a known word is likely to have been meant: it differs by at most a third, or the
 * typed word is its start or the last part of its path. A shared prefix of path parts or dashes
 * does not count. */
static bool is_close(const char *typed, const char *known, size_t distance)
{
    size_t shared = 0;
    for (size_t i = 0; typed[i] && typed[i] == known[i]; i++)
        if (typed[i] == '.' || (typed[i] == '-' && i < 2))
            shared = i + 1;
    typed += shared;
    known += shared;
    const char *dot = strrchr(known, '.');
    return 3 * distance <= strlen(typed) + strlen(known) ||
           (strlen(typed) >= 3 && strncmp(typed, known, strlen(typed)) == 0) ||
           (dot && strcmp(dot + 1, typed) == 0);
}

void mf_speller_offer(mf_speller *speller, const char *known)
{
    size_t distance = edit_distance(speller->typed, known);
    if ((speller->nearest[0] && distance >= speller->distance) ||
        !is_close(speller->typed, known, distance))
        return;
    speller->distance = distance;
    (void)snprintf(speller->nearest, sizeof speller->nearest, "%s", known);
}

void mf_speller_suggest(const mf_speller *speller, mf_error *error)
{
    if (speller->nearest[0])
        mf_error_append(error, "; did you mean \"%s\"?", speller->nearest);
}
