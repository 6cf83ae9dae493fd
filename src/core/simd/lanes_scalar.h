/* One lane, in plain C: the definition of what the vector lanes must compute. */
#ifndef MF_SIMD_LANES_SCALAR_H
#define MF_SIMD_LANES_SCALAR_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef float f32xN;
typedef uint32_t u32xN;
typedef bool mask;

/* clang-format off */
MF_ALWAYS_INLINE f32xN splat(float value) { return value; }
MF_ALWAYS_INLINE f32xN absolute(f32xN a) { return fabsf(a); }
MF_ALWAYS_INLINE f32xN square_root(f32xN a) { return sqrtf(a); }
MF_ALWAYS_INLINE f32xN minimum(f32xN a, f32xN b) { return a < b ? a : b; }
MF_ALWAYS_INLINE f32xN maximum(f32xN a, f32xN b) { return a > b ? a : b; }
MF_ALWAYS_INLINE f32xN to_f32(u32xN a) { return (float)(int32_t)a; }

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

#endif
