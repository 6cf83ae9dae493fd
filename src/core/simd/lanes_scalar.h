/* One lane, in plain C: the definition of what the vector lanes must compute. */
#ifndef MF_SIMD_LANES_SCALAR_H
#define MF_SIMD_LANES_SCALAR_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef float f32xN;
typedef uint32_t u32xN;
typedef bool mask;

/* One lane of a vector, which can be assigned to. */
#define LANE(vector, lane) (*((void)(lane), &(vector)))

typedef struct quad {
    f32xN a, b, c, d;
} quad;

/* clang-format off */
MF_ALWAYS_INLINE f32xN splat(float value) { return value; }
MF_ALWAYS_INLINE f32xN absolute(f32xN a) { return fabsf(a); }
MF_ALWAYS_INLINE f32xN square_root(f32xN a) { return sqrtf(a); }
MF_ALWAYS_INLINE f32xN minimum(f32xN a, f32xN b) { return a < b ? a : b; }
MF_ALWAYS_INLINE f32xN maximum(f32xN a, f32xN b) { return a > b ? a : b; }
MF_ALWAYS_INLINE f32xN to_f32(u32xN a) { return (float)(int32_t)a; }
MF_ALWAYS_INLINE u32xN to_u32(f32xN a) { return (uint32_t)(int32_t)a; } /* rounds toward 0 */
MF_ALWAYS_INLINE u32xN splat_u32(uint32_t value) { return value; }


MF_ALWAYS_INLINE mask same(u32xN a, u32xN b) { return a == b; }
MF_ALWAYS_INLINE mask below(u32xN a, u32xN b) { return (int32_t)a < (int32_t)b; }
MF_ALWAYS_INLINE mask less(f32xN a, f32xN b) { return a < b; }
MF_ALWAYS_INLINE mask less_equal(f32xN a, f32xN b) { return a <= b; }
MF_ALWAYS_INLINE mask has_bits(u32xN a, uint32_t bits) { return (a & bits) != 0; }
MF_ALWAYS_INLINE mask mask_and(mask a, mask b) { return a && b; }
MF_ALWAYS_INLINE mask mask_or(mask a, mask b) { return a || b; }
MF_ALWAYS_INLINE mask and_not(mask a, mask b) { return a && !b; }
MF_ALWAYS_INLINE uint32_t move_mask(mask a) { return a; } /* a bit for each lane */
MF_ALWAYS_INLINE bool any(mask a) { return a; }

MF_ALWAYS_INLINE f32xN select_f32(mask c, f32xN yes, f32xN no) { return c ? yes : no; }
MF_ALWAYS_INLINE f32xN mask_zero(mask c, f32xN a) { return c ? a : 0; }
MF_ALWAYS_INLINE u32xN select_u32(mask c, uint32_t yes, u32xN no) { return c ? yes : no; }
MF_ALWAYS_INLINE u32xN count_if(mask c, u32xN count) { return count + c; }

/* `sum` must not be a negative zero: some builds add 0 where `c` is false. */
MF_ALWAYS_INLINE f32xN add_if(mask c, f32xN sum, f32xN a) { return c ? sum + a : sum; }
/* clang-format on */

/* Loads four consecutive values for each lane, from `size` times its index bytes after `base`. */
MF_ALWAYS_INLINE quad load_quads(const void *base, const uint32_t *index, size_t size)
{
    quad values;
    memcpy(&values, (const char *)base + *index * size, sizeof values);
    return values;
}

/* Stores each lane's four values together, in an array of such sets from set `first` on. */
MF_ALWAYS_INLINE void store_quads(float *base, size_t first, quad values)
{
    memcpy(base + 4 * first, &values, sizeof values);
}

#endif
