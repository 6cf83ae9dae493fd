/* Small arithmetic that gives the same bits everywhere: only + - * / and sqrt are trusted. */
#ifndef MF_BASE_NUMBERS_H
#define MF_BASE_NUMBERS_H

#include "moodflock/base.h"

#include <string.h>

#define MF_RADIANS_PER_DEGREE 0.017453292519943295

typedef struct mf_vec2 {
    float x, y;
} mf_vec2;

/* The indices from `begin` up to but not including `end`. */
typedef struct mf_range {
    uint32_t begin, end;
} mf_range;

static inline float mf_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float mf_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float mf_clamp(float value, float low, float high)
{
    return mf_min(mf_max(value, low), high);
}

static inline uint32_t mf_min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t mf_max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline bool mf_is_set(float value)
{
    return value != MF_UNSET;
}

/* Returns the cosine and sine, which are exact at multiples of 90 degrees. */
mf_vec2 mf_direction(float degrees);

/* Returns 2 to the power of minus `halvings`, which is at least 0. A denormal result becomes 0. */
float mf_exp2_negative(float halvings);

/* Returns e to a power, to about 12 digits, by range reduction and a Taylor series. The power is
 * clamped to where the result is a normal double. It has no branch, so a loop over it vectorizes.
 */
static inline double mf_exp(double power)
{
    const double rounder = 0x1.8p52; /* adding it leaves the nearest integer in the low bits */
    power = power > -600 ? power : -600;
    power = power < 600 ? power : 600;
    double shifted = power * 1.4426950408889634 + rounder;
    double x = power - (shifted - rounder) * 0.6931471805599453;
    double square = x * x;
    double even =
        1 +
        square * (1.0 / 2 +
                  square * (1.0 / 24 + square * (1.0 / 720 + square * (1.0 / 40320 +
                                                                       square * (1.0 / 3628800)))));
    double odd =
        1 +
        square * (1.0 / 6 + square * (1.0 / 120 + square * (1.0 / 5040 + square * (1.0 / 362880))));
    uint64_t bits = 0;
    double two_to_the_integer = 0;
    memcpy(&bits, &shifted, sizeof bits);
    bits = (bits + 1023) << 52;
    memcpy(&two_to_the_integer, &bits, sizeof bits);
    return (even + x * odd) * two_to_the_integer;
}

/* A thread's rounding and flush-to-zero modes, which a host may have changed. */
typedef uint64_t mf_float_mode;

/* Switches this thread to IEEE defaults and returns the mode to restore. */
mf_float_mode mf_float_mode_enter(void);
void mf_float_mode_leave(mf_float_mode host);

#endif
