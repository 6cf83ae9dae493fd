/* The compiler extensions that the core uses, outside the vector lanes. All are optional. */
#ifndef MF_BASE_COMPILER_H
#define MF_BASE_COMPILER_H

#include <stdint.h>

#ifdef __GNUC__
#define MF_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define MF_ALWAYS_INLINE static inline
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define MF_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define MF_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define MF_PRINTF(text, first)
#endif

#define MF_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns the place of the lowest set bit of a word that is not 0. */
static inline uint32_t mf_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

#endif
