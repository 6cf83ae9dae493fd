/* Values to bytes and back, little-endian and with no padding. One function can do both, as each
 * call takes a pointer. The first fault is kept and later reads give 0, so a reader need check only
 * before it relies on a value. */
#ifndef MF_BASE_TAPE_H
#define MF_BASE_TAPE_H

#include "base/error.h"

typedef struct mf_tape {
    const uint8_t *in; /* NULL when writing */
    uint8_t *out;      /* what does not fit is only counted */
    size_t size, at;
    mf_error fault;
} mf_tape;

static inline bool mf_tape_is_sound(const mf_tape *tape)
{
    return tape->fault.status == MF_OK;
}

/* When reading, notes a fault unless `holds`. Returns whether the tape is sound. */
bool mf_tape_expect(mf_tape *tape, bool holds, const char *what);

/* Notes the failure of a call that was given what was read, and described it in `error`. */
bool mf_tape_accept(mf_tape *tape, mf_status status, const mf_error *error);

void mf_tape_bytes(mf_tape *tape, void *bytes, size_t size);
void mf_tape_put_bytes(mf_tape *tape, const void *bytes, size_t size);

/* Words of 32 bits: floats, enums or whole numbers. */
void mf_tape_words(mf_tape *tape, void *words, size_t count);
void mf_tape_put_words(mf_tape *tape, const void *words, size_t count);

/* Of 64 bits: doubles or whole numbers. */
void mf_tape_longs(mf_tape *tape, void *longs, size_t count);

void mf_tape_flag(mf_tape *tape, bool *flag);

/* Floats or doubles that must be within a bound of 0. */
void mf_tape_floats(mf_tape *tape, void *floats, size_t count, float bound);
void mf_tape_doubles(mf_tape *tape, void *doubles, size_t count, double bound);

/* Writes `count`, or reads one. That is 0 if it is over `most`, or if the tape is too short for so
 * many things of `least_size` bytes. */
uint32_t mf_tape_count(mf_tape *tape, uint32_t count, uint32_t most, size_t least_size);

void mf_tape_put_text(mf_tape *tape, const char *text);
void mf_tape_get_text(mf_tape *tape, char *text, size_t room);

#endif
