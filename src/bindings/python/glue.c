/* Steps a world without the interpreter, and puts rows into the order of their ids. */
#include "bindings/python/glue.h"

#include "base/system.h"
#include "cli/models.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD_BITS 64U
#define POINT_SIZE (2 * sizeof(float))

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

/* A word of a bitmap of the ids that exist, with the number of ids before it. */
typedef struct rank_word {
    uint64_t bits;
    uint32_t before;
} rank_word;

/* Until an agent is removed, each id is its own place. Returns false at the first that is not. The
 * size is that of a position, which a frame reads most, and is constant so that memcpy is inlined.
 */
static bool place_points_by_id(const mf_agent_id *ids, uint32_t count, const char *rows,
                               size_t stride, char *sorted)
{
    for (size_t i = 0; i < count; i++) {
        if (ids[i] >= count)
            return false;
        memcpy(sorted + ids[i] * POINT_SIZE, rows + i * stride, POINT_SIZE);
    }
    return true;
}

/* An id's place is its rank in the bitmap, so this takes linear time. */
bool glue_sort_by_id(const mf_agent_id *ids, uint32_t count, const char *rows, size_t stride,
                     size_t size, char *sorted)
{
    if (size == POINT_SIZE && place_points_by_id(ids, count, rows, stride, sorted))
        return true;
    mf_agent_id low = MF_NO_AGENT;
    mf_agent_id high = 0;
    for (size_t i = 0; i < count; i++) {
        low = ids[i] < low ? ids[i] : low;
        high = ids[i] > high ? ids[i] : high;
    }
    size_t word_count = count > 0 && high - low >= count ? (high - low) / WORD_BITS + 1 : 0;
    rank_word *words = word_count > 0 ? calloc(word_count, sizeof *words) : NULL;
    if (word_count > 0 && !words)
        return false;
    for (size_t i = 0; words && i < count; i++) {
        uint32_t bit = ids[i] - low;
        words[bit / WORD_BITS].bits |= (uint64_t)1 << bit % WORD_BITS;
    }
    for (size_t w = 1; w < word_count; w++)
        words[w].before = words[w - 1].before + (uint32_t)__builtin_popcountll(words[w - 1].bits);

    for (size_t i = 0; i < count; i++) {
        size_t rank = ids[i] - low;
        if (words) {
            rank_word word = words[rank / WORD_BITS];
            rank = word.before + (size_t)__builtin_popcountll(
                                     word.bits & (((uint64_t)1 << rank % WORD_BITS) - 1));
        }
        if (size == POINT_SIZE)
            memcpy(sorted + rank * size, rows + i * stride, POINT_SIZE);
        else
            memcpy(sorted + rank * size, rows + i * stride, size);
    }
    free(words);
    return true;
}
