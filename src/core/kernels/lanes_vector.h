/* Several lanes, with the vector types of GCC and Clang. lanes_scalar.h says what each function
 * means. A width that the target has no instructions for is still correct, only slow. */
#ifndef MF_KERNELS_LANES_VECTOR_H
#define MF_KERNELS_LANES_VECTOR_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if MF_LANES == 16 && defined(__AVX512F__)
#define MF_X86(name) _mm512_##name
#define MF_MASK_REGISTERS 1
#elif MF_LANES == 8 && defined(__AVX2__)
#define MF_X86(name) _mm256_##name
#elif MF_LANES == 4 && defined(__SSE2__)
#define MF_X86(name) _mm_##name
#elif MF_LANES == 4 && defined(__aarch64__)
#define MF_NEON 1
#include <arm_neon.h>
#endif

#ifdef MF_X86
#include <immintrin.h>
#endif

typedef float floats __attribute__((vector_size(4 * MF_LANES)));
typedef uint32_t words __attribute__((vector_size(4 * MF_LANES)));
typedef int32_t integers __attribute__((vector_size(4 * MF_LANES)));

/* clang-format off */
MF_ALWAYS_INLINE floats all(float value) { return value - (floats){0}; }
MF_ALWAYS_INLINE floats absolute(floats a) { return (floats)((words)a & 0x7fffffffU); }
MF_ALWAYS_INLINE floats signed_value(words a) { return __builtin_convertvector((integers)a, floats); }

#ifdef MF_MASK_REGISTERS
typedef __mmask16 truths;

MF_ALWAYS_INLINE truths less(floats a, floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
MF_ALWAYS_INLINE truths at_most(floats a, floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
MF_ALWAYS_INLINE truths has_bits(words a, uint32_t bits) { return _mm512_test_epi32_mask((__m512i)a, _mm512_set1_epi32((int)bits)); }
MF_ALWAYS_INLINE truths both(truths a, truths b) { return _mm512_kand(a, b); }
MF_ALWAYS_INLINE truths either(truths a, truths b) { return _mm512_kor(a, b); }
MF_ALWAYS_INLINE truths unless(truths a, truths b) { return _mm512_kandn(b, a); }
MF_ALWAYS_INLINE uint32_t bits_of(truths a) { return a; }

MF_ALWAYS_INLINE floats choose(truths c, floats yes, floats no) { return _mm512_mask_blend_ps(c, no, yes); }
MF_ALWAYS_INLINE floats only_if(truths c, floats a) { return _mm512_maskz_mov_ps(c, a); }
MF_ALWAYS_INLINE floats add_if(truths c, floats sum, floats a) { return _mm512_mask_add_ps(sum, c, sum, a); }
MF_ALWAYS_INLINE words count_if(truths c, words count) { return (words)_mm512_mask_add_epi32((__m512i)count, c, (__m512i)count, _mm512_set1_epi32(1)); }
#else
typedef integers truths; /* all ones or all zeros */

MF_ALWAYS_INLINE truths less(floats a, floats b) { return a < b; }
MF_ALWAYS_INLINE truths at_most(floats a, floats b) { return a <= b; }
MF_ALWAYS_INLINE truths has_bits(words a, uint32_t bits) { return (a & bits) != 0; }
MF_ALWAYS_INLINE truths both(truths a, truths b) { return a & b; }
MF_ALWAYS_INLINE truths either(truths a, truths b) { return a | b; }
MF_ALWAYS_INLINE truths unless(truths a, truths b) { return a & ~b; }

MF_ALWAYS_INLINE floats choose(truths c, floats yes, floats no) { return (floats)((c & (integers)yes) | (~c & (integers)no)); }
MF_ALWAYS_INLINE floats only_if(truths c, floats a) { return (floats)(c & (integers)a); }
MF_ALWAYS_INLINE floats add_if(truths c, floats sum, floats a) { return sum + only_if(c, a); }
MF_ALWAYS_INLINE words count_if(truths c, words count) { return count - (words)c; }
/* clang-format on */

MF_ALWAYS_INLINE uint32_t bits_of(truths a)
{
#ifdef MF_X86
    return (uint32_t)MF_X86(movemask_ps)((floats)a);
#elif defined(MF_NEON)
    return vaddvq_u32((uint32x4_t)a & (uint32x4_t){1, 2, 4, 8});
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < MF_LANES; lane++)
        bits |= (uint32_t)a[lane] & 1U << lane;
    return bits;
#endif
}
#endif

MF_ALWAYS_INLINE bool any(truths a)
{
#ifdef MF_NEON
    return vmaxvq_u32((uint32x4_t)a) != 0;
#else
    return bits_of(a) != 0;
#endif
}

/* For each pick under twice the width, that lane of the two vectors. Where it is quick. */
#if defined(MF_X86) && MF_LANES >= 8
#define MF_SHUFFLES 1
MF_ALWAYS_INLINE floats shuffle(floats low, floats high, words picks)
{
#if MF_LANES == 16
    return _mm512_permutex2var_ps(low, (__m512i)picks, high);
#else
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(low, (__m256i)picks),
                            _mm256_permutevar8x32_ps(high, (__m256i)picks), (floats)(picks << 28));
#endif
}
#endif

MF_ALWAYS_INLINE words choose_words(truths c, uint32_t yes, words no)
{
    return (words)choose(c, (floats)(yes + (words){0}), (floats)no);
}

/* clang-format off */
#ifdef MF_X86
MF_ALWAYS_INLINE floats minimum(floats a, floats b) { return MF_X86(min_ps)(a, b); }
MF_ALWAYS_INLINE floats maximum(floats a, floats b) { return MF_X86(max_ps)(a, b); }
MF_ALWAYS_INLINE floats square_root(floats a) { return MF_X86(sqrt_ps)(a); }
#else
MF_ALWAYS_INLINE floats minimum(floats a, floats b) { return choose(a < b, a, b); }
MF_ALWAYS_INLINE floats maximum(floats a, floats b) { return choose(a > b, a, b); }
/* clang-format on */

MF_ALWAYS_INLINE floats square_root(floats a)
{
#ifdef MF_NEON
    return vsqrtq_f32(a);
#else
    for (int lane = 0; lane < MF_LANES; lane++)
        a[lane] = sqrtf(a[lane]);
    return a;
#endif
}
#endif

#endif
