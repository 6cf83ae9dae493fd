/* Small arithmetic that gives the same bits everywhere: only + - * / and sqrt are trusted. */
#ifndef MF_BASE_NUMBERS_H
#define MF_BASE_NUMBERS_H

#include "moodflock/base.h"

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

/* A thread's rounding and flush-to-zero modes, which a host may have changed. */
typedef uint64_t mf_float_mode;

/* Switches this thread to IEEE defaults and returns the mode to restore. */
mf_float_mode mf_float_mode_enter(void);
void mf_float_mode_leave(mf_float_mode host);

#endif
