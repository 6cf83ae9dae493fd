/* Steps a world without the interpreter, and puts rows into the order of their ids. */
#include "bindings/python/glue.h"

#include "base/system.h"
#include "cli/models.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD_BITS 64U

void glue_collect_warning(const char *message, void *context)
{
    glue_warnings *w = context;
    size_t length = strlen(w->text);
    if (length + strlen(message) + 2 <= sizeof w->text)
        (void)snprintf(w->text + length, sizeof w->text - length, "%s\n", message);
}

void glue_build_def_init(mf_scene_build_def *def)
{
    *def = models_build_def();
}

mf_status glue_step(mf_world *world, uint64_t *ticks, double seconds, mf_error *error)
{
    double end = mf_seconds() + seconds;
    mf_status status = MF_OK;
    while (*ticks > 0 && (status = mf_world_step(world, error)) == MF_OK && --*ticks > 0 &&
           mf_seconds() < end)
        continue;
    return status;
}

static mf_agent_id id_of(const char *row)
{
    mf_agent_id id = 0;
    memcpy(&id, row, sizeof id);
    return id;
}

/* A word of a bitmap of the ids that exist, with the number of ids before it. */
typedef struct rank_word {
    uint64_t bits;
    uint32_t before;
} rank_word;

/* An id's place is its rank in the bitmap, so this takes linear time. */
bool glue_sort_by_id(const void *rows, size_t stride, uint32_t count, size_t offset, size_t size,
                     void *sorted)
{
    const char *bytes = rows;
    mf_agent_id low = MF_NO_AGENT;
    mf_agent_id high = 0;
    for (size_t i = 0; i < count; i++) {
        mf_agent_id id = id_of(bytes + i * stride);
        low = id < low ? id : low;
        high = id > high ? id : high;
    }
    size_t word_count = count > 0 && high - low >= count ? (high - low) / WORD_BITS + 1 : 0;
    rank_word *words = word_count > 0 ? calloc(word_count, sizeof *words) : NULL;
    if (word_count > 0 && !words)
        return false;
    for (size_t i = 0; words && i < count; i++) {
        uint32_t bit = id_of(bytes + i * stride) - low;
        words[bit / WORD_BITS].bits |= (uint64_t)1 << bit % WORD_BITS;
    }
    for (size_t w = 1; w < word_count; w++)
        words[w].before = words[w - 1].before + (uint32_t)__builtin_popcountll(words[w - 1].bits);

    for (size_t i = 0; i < count; i++) {
        size_t rank = id_of(bytes + i * stride) - low;
        if (words) {
            rank_word word = words[rank / WORD_BITS];
            rank = word.before + (size_t)__builtin_popcountll(
                                     word.bits & (((uint64_t)1 << rank % WORD_BITS) - 1));
        }
        if (size == sizeof(uint64_t)) /* a position, for which the compiler needs no call */
            memcpy((char *)sorted + rank * size, bytes + i * stride + offset, sizeof(uint64_t));
        else
            memcpy((char *)sorted + rank * size, bytes + i * stride + offset, size);
    }
    free(words);
    return true;
}
