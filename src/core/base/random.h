/* Counter-based random numbers: each is a hash of who asks, when and what for. So no result depends
 * on the order in which agents are processed. */
#ifndef MF_BASE_RANDOM_H
#define MF_BASE_RANDOM_H

#include <stdint.h>

typedef enum mf_purpose {
    MF_RANDOM_X = 1,
    MF_RANDOM_Y,
    MF_RANDOM_HEADING,
    MF_RANDOM_SCORES,
    MF_RANDOM_TIE,
    MF_RANDOM_WANDER,
    MF_RANDOM_JOSTLE,
    MF_RANDOM_WEIGHTS,
    MF_RANDOM_SHUFFLE,
    MF_RANDOM_FOLDS,
    MF_RANDOM_PROBES,
    MF_RANDOM_TEMPERAMENT,
    MF_RANDOM_SEARCH,
    MF_RANDOM_SPEED
} mf_purpose;

/* Absorbs a word into a hash, with the finalizer of SplitMix64. */
static inline uint64_t mf_mix(uint64_t hash, uint64_t word)
{
    uint64_t bits = (hash ^ word) + 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Returns the key that all draws for one purpose at one time share. mf_mix(key, id) is one draw. */
static inline uint64_t mf_random_key(uint64_t seed, uint64_t time, mf_purpose purpose)
{
    return mf_mix(mf_mix(mf_mix(0, seed), (uint64_t)purpose), time);
}

/* Returns a number from 0 up to but not including 1. */
static inline float mf_random_unit(uint64_t draw)
{
    return (float)(draw >> 40) * 0x1p-24F;
}

/* Returns a number from 0 up to but not including `bound`. */
static inline uint32_t mf_random_below(uint64_t draw, uint32_t bound)
{
    return (uint32_t)(((draw >> 32) * bound) >> 32);
}

/* Fills `order` with the numbers below `count`, shuffled. */
static inline void mf_shuffle(uint32_t *order, uint32_t count, uint64_t key)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = mf_random_below(mf_mix(key, i), i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
}

#endif
