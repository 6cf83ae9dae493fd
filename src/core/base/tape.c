#include "base/tape.h"

#include <math.h>
#include <string.h>

bool mf_tape_expect(mf_tape *tape, bool holds, const char *what)
{
    if (tape->in && !holds && mf_tape_is_sound(tape))
        mf_error_write(&tape->fault, MF_ERROR_INVALID, "corrupted: it has a bad %s", what);
    return mf_tape_is_sound(tape);
}

bool mf_tape_accept(mf_tape *tape, mf_status status, const mf_error *error)
{
    if (status == MF_ERROR_MEMORY && mf_tape_is_sound(tape))
        mf_error_write(&tape->fault, status, "out of memory");
    else if (status != MF_OK && mf_tape_is_sound(tape))
        mf_error_write(&tape->fault, MF_ERROR_INVALID, "corrupted: %.900s", error->message);
    return mf_tape_is_sound(tape);
}

/* From this machine's order of bytes to little-endian, or back. */
static void reorder(uint8_t *values, size_t size, size_t width)
{
    const uint16_t one = 1;
    for (size_t at = 0; *(const uint8_t *)&one == 0 && at < size; at += width) {
        for (size_t i = 0; i < width / 2; i++) {
            uint8_t swapped = values[at + i];
            values[at + i] = values[at + width - 1 - i];
            values[at + width - 1 - i] = swapped;
        }
    }
}

static void put(mf_tape *tape, const void *values, size_t size, size_t width)
{
    if (size > 0 && tape->at + size <= tape->size)
        reorder(memcpy(tape->out + tape->at, values, size), size, width);
    tape->at += size;
}

static void pass(mf_tape *tape, void *values, size_t size, size_t width)
{
    if (!tape->in || size == 0) {
        put(tape, values, size, width);
    } else if (mf_tape_expect(tape, size <= tape->size - tape->at, "length")) {
        reorder(memcpy(values, tape->in + tape->at, size), size, width);
        tape->at += size;
    } else {
        memset(values, 0, size);
    }
}

void mf_tape_bytes(mf_tape *tape, void *bytes, size_t size)
{
    pass(tape, bytes, size, 1);
}

void mf_tape_put_bytes(mf_tape *tape, const void *bytes, size_t size)
{
    put(tape, bytes, size, 1);
}

void mf_tape_words(mf_tape *tape, void *words, size_t count)
{
    pass(tape, words, count * sizeof(uint32_t), sizeof(uint32_t));
}

void mf_tape_put_words(mf_tape *tape, const void *words, size_t count)
{
    put(tape, words, count * sizeof(uint32_t), sizeof(uint32_t));
}

void mf_tape_longs(mf_tape *tape, void *longs, size_t count)
{
    pass(tape, longs, count * sizeof(uint64_t), sizeof(uint64_t));
}

void mf_tape_flag(mf_tape *tape, bool *flag)
{
    uint8_t byte = !tape->in && *flag;
    mf_tape_bytes(tape, &byte, 1);
    mf_tape_expect(tape, byte <= 1, "flag");
    *flag = byte == 1;
}

void mf_tape_floats(mf_tape *tape, void *floats, size_t count, float bound)
{
    mf_tape_words(tape, floats, count);
    bool is_within = true;
    for (size_t i = 0; tape->in && i < count; i++) {
        float value = 0;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        is_within &= fabsf(value) <= bound;
    }
    mf_tape_expect(tape, is_within, "number");
}

void mf_tape_doubles(mf_tape *tape, void *doubles, size_t count, double bound)
{
    mf_tape_longs(tape, doubles, count);
    for (size_t i = 0; tape->in && i < count; i++) {
        double value = 0;
        memcpy(&value, (const char *)doubles + i * sizeof value, sizeof value);
        mf_tape_expect(tape, fabs(value) <= bound, "number");
    }
}

uint32_t mf_tape_count(mf_tape *tape, uint32_t count, uint32_t most, size_t least_size)
{
    mf_tape_words(tape, &count, 1);
    bool fits = count <= most && (uint64_t)count * least_size <= tape->size - tape->at;
    return mf_tape_expect(tape, fits, "count") ? count : 0;
}

void mf_tape_put_text(mf_tape *tape, const char *text)
{
    put(tape, text, strlen(text) + 1, 1);
}

void mf_tape_get_text(mf_tape *tape, char *text, size_t room)
{
    size_t left = tape->size - tape->at;
    const uint8_t *end = memchr(tape->in + tape->at, 0, left < room ? left : room);
    text[0] = '\0';
    if (mf_tape_expect(tape, end != NULL, "name") && end)
        mf_tape_bytes(tape, text, (size_t)(end - (tape->in + tape->at)) + 1);
}
