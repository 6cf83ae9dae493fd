/* One lane, in plain C: the definition of what the vector lanes must compute. */
#ifndef MF_KERNELS_LANES_SCALAR_H
#define MF_KERNELS_LANES_SCALAR_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef float floats;
typedef uint32_t words;
typedef bool truths;

/* clang-format off */
MF_ALWAYS_INLINE floats all(float value) { return value; }
MF_ALWAYS_INLINE floats absolute(floats a) { return fabsf(a); }
MF_ALWAYS_INLINE floats square_root(floats a) { return sqrtf(a); }
MF_ALWAYS_INLINE floats minimum(floats a, floats b) { return a < b ? a : b; }
MF_ALWAYS_INLINE floats maximum(floats a, floats b) { return a > b ? a : b; }
MF_ALWAYS_INLINE floats signed_value(words a) { return (float)(int32_t)a; }

MF_ALWAYS_INLINE truths less(floats a, floats b) { return a < b; }
MF_ALWAYS_INLINE truths at_most(floats a, floats b) { return a <= b; }
MF_ALWAYS_INLINE truths has_bits(words a, uint32_t bits) { return (a & bits) != 0; }
MF_ALWAYS_INLINE truths both(truths a, truths b) { return a && b; }
MF_ALWAYS_INLINE truths either(truths a, truths b) { return a || b; }
MF_ALWAYS_INLINE truths unless(truths a, truths b) { return a && !b; }
MF_ALWAYS_INLINE uint32_t bits_of(truths a) { return a; } /* one for each lane */
MF_ALWAYS_INLINE bool any(truths a) { return a; }

MF_ALWAYS_INLINE floats choose(truths c, floats yes, floats no) { return c ? yes : no; }
MF_ALWAYS_INLINE floats only_if(truths c, floats a) { return c ? a : 0; }
MF_ALWAYS_INLINE words choose_words(truths c, uint32_t yes, words no) { return c ? yes : no; }
MF_ALWAYS_INLINE words count_if(truths c, words count) { return count + c; }

/* `sum` must not be a negative zero: some builds add 0 where `c` is false. */
MF_ALWAYS_INLINE floats add_if(truths c, floats sum, floats a) { return c ? sum + a : sum; }
/* clang-format on */

#endif
