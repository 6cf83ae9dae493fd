/* Several lanes, with the vector types of GCC and Clang. lanes_scalar.h says what each function
 * means. A width that the target has no instructions for is still correct, only slow. */
#ifndef MF_SIMD_LANES_VECTOR_H
#define MF_SIMD_LANES_VECTOR_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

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

typedef float f32xN __attribute__((vector_size(4 * MF_LANES)));
typedef uint32_t u32xN __attribute__((vector_size(4 * MF_LANES)));
typedef int32_t i32xN __attribute__((vector_size(4 * MF_LANES)));

#define LANE(vector, lane) (vector)[lane]

typedef struct quad {
    f32xN a, b, c, d;
} quad;

/* clang-format off */
MF_ALWAYS_INLINE u32xN splat_u32(uint32_t value) { return value + (u32xN){0}; }
MF_ALWAYS_INLINE u32xN to_u32(f32xN a) { return (u32xN)__builtin_convertvector(a, i32xN); }
MF_ALWAYS_INLINE f32xN splat(float value) { return value - (f32xN){0}; }
MF_ALWAYS_INLINE f32xN absolute(f32xN a) { return (f32xN)((u32xN)a & 0x7fffffffU); }
MF_ALWAYS_INLINE f32xN to_f32(u32xN a) { return __builtin_convertvector((i32xN)a, f32xN); }

#ifdef MF_MASK_REGISTERS
typedef __mmask16 mask;

MF_ALWAYS_INLINE mask same(u32xN a, u32xN b) { return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b); }
MF_ALWAYS_INLINE mask below(u32xN a, u32xN b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
MF_ALWAYS_INLINE mask less(f32xN a, f32xN b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
MF_ALWAYS_INLINE mask less_equal(f32xN a, f32xN b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
MF_ALWAYS_INLINE mask has_bits(u32xN a, uint32_t bits) { return _mm512_test_epi32_mask((__m512i)a, _mm512_set1_epi32((int)bits)); }
MF_ALWAYS_INLINE mask mask_and(mask a, mask b) { return _mm512_kand(a, b); }
MF_ALWAYS_INLINE mask mask_or(mask a, mask b) { return _mm512_kor(a, b); }
MF_ALWAYS_INLINE mask and_not(mask a, mask b) { return _mm512_kandn(b, a); }
MF_ALWAYS_INLINE uint32_t move_mask(mask a) { return a; }

MF_ALWAYS_INLINE f32xN select_f32(mask c, f32xN yes, f32xN no) { return _mm512_mask_blend_ps(c, no, yes); }
MF_ALWAYS_INLINE f32xN mask_zero(mask c, f32xN a) { return _mm512_maskz_mov_ps(c, a); }
MF_ALWAYS_INLINE f32xN add_if(mask c, f32xN sum, f32xN a) { return _mm512_mask_add_ps(sum, c, sum, a); }
MF_ALWAYS_INLINE u32xN count_if(mask c, u32xN count) { return (u32xN)_mm512_mask_add_epi32((__m512i)count, c, (__m512i)count, _mm512_set1_epi32(1)); }
#else
typedef i32xN mask; /* all ones or all zeros */

MF_ALWAYS_INLINE mask same(u32xN a, u32xN b) { return a == b; }
MF_ALWAYS_INLINE mask below(u32xN a, u32xN b) { return (i32xN)a < (i32xN)b; }
MF_ALWAYS_INLINE mask less(f32xN a, f32xN b) { return a < b; }
MF_ALWAYS_INLINE mask less_equal(f32xN a, f32xN b) { return a <= b; }
MF_ALWAYS_INLINE mask has_bits(u32xN a, uint32_t bits) { return (a & bits) != 0; }
MF_ALWAYS_INLINE mask mask_and(mask a, mask b) { return a & b; }
MF_ALWAYS_INLINE mask mask_or(mask a, mask b) { return a | b; }
MF_ALWAYS_INLINE mask and_not(mask a, mask b) { return a & ~b; }

MF_ALWAYS_INLINE f32xN select_f32(mask c, f32xN yes, f32xN no) { return (f32xN)((c & (i32xN)yes) | (~c & (i32xN)no)); }
MF_ALWAYS_INLINE f32xN mask_zero(mask c, f32xN a) { return (f32xN)(c & (i32xN)a); }
MF_ALWAYS_INLINE f32xN add_if(mask c, f32xN sum, f32xN a) { return sum + mask_zero(c, a); }
MF_ALWAYS_INLINE u32xN count_if(mask c, u32xN count) { return count - (u32xN)c; }
/* clang-format on */

MF_ALWAYS_INLINE uint32_t move_mask(mask a)
{
#ifdef MF_X86
    return (uint32_t)MF_X86(movemask_ps)((f32xN)a);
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

MF_ALWAYS_INLINE bool any(mask a)
{
#ifdef MF_NEON
    return vmaxvq_u32((uint32x4_t)a) != 0;
#else
    return move_mask(a) != 0;
#endif
}

/* Picks lanes from two vectors by index. It is defined only where the target does that quickly. */
#if defined(MF_X86) && MF_LANES >= 8
#define MF_SHUFFLES 1
MF_ALWAYS_INLINE f32xN shuffle(f32xN low, f32xN high, u32xN picks)
{
#if MF_LANES == 16
    return _mm512_permutex2var_ps(low, (__m512i)picks, high);
#else
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(low, (__m256i)picks),
                            _mm256_permutevar8x32_ps(high, (__m256i)picks), (f32xN)(picks << 28));
#endif
}
#endif

MF_ALWAYS_INLINE u32xN select_u32(mask c, uint32_t yes, u32xN no)
{
    return (u32xN)select_f32(c, (f32xN)(yes + (u32xN){0}), (f32xN)no);
}

/* clang-format off */
#ifdef MF_X86
MF_ALWAYS_INLINE f32xN minimum(f32xN a, f32xN b) { return MF_X86(min_ps)(a, b); }
MF_ALWAYS_INLINE f32xN maximum(f32xN a, f32xN b) { return MF_X86(max_ps)(a, b); }
MF_ALWAYS_INLINE f32xN square_root(f32xN a) { return MF_X86(sqrt_ps)(a); }
#else
MF_ALWAYS_INLINE f32xN minimum(f32xN a, f32xN b) { return select_f32(a < b, a, b); }
MF_ALWAYS_INLINE f32xN maximum(f32xN a, f32xN b) { return select_f32(a > b, a, b); }
/* clang-format on */

MF_ALWAYS_INLINE f32xN square_root(f32xN a)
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

#ifdef MF_X86
/* Transposes each block of four lanes of four vectors. */
MF_ALWAYS_INLINE quad transpose(quad q)
{
    f32xN low[] = {MF_X86(unpacklo_ps)(q.a, q.b), MF_X86(unpacklo_ps)(q.c, q.d)};
    f32xN high[] = {MF_X86(unpackhi_ps)(q.a, q.b), MF_X86(unpackhi_ps)(q.c, q.d)};
    return (quad){
        MF_X86(shuffle_ps)(low[0], low[1], 0x44), MF_X86(shuffle_ps)(low[0], low[1], 0xee),
        MF_X86(shuffle_ps)(high[0], high[1], 0x44), MF_X86(shuffle_ps)(high[0], high[1], 0xee)};
}

/* Loads the four values of every fourth lane, one set into each block. */
MF_ALWAYS_INLINE f32xN load_blocks(const char *base, const uint32_t *index, size_t size)
{
    __m128 blocks[MF_LANES / 4];
#pragma GCC unroll 4
    for (size_t b = 0; b < MF_LANES / 4; b++)
        memcpy(&blocks[b], base + index[4 * b] * size, sizeof *blocks);
#if MF_LANES == 16
    f32xN half = _mm512_insertf32x4(_mm512_castps128_ps512(blocks[0]), blocks[1], 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(half, blocks[2], 2), blocks[3], 3);
#elif MF_LANES == 8
    return _mm256_set_m128(blocks[1], blocks[0]);
#else
    return blocks[0];
#endif
}

/* Plain loads and a transposition are quicker than the instructions that gather. */
MF_ALWAYS_INLINE quad load_quads(const void *base, const uint32_t *index, size_t size)
{
    return transpose((quad){load_blocks(base, index, size), load_blocks(base, index + 1, size),
                            load_blocks(base, index + 2, size),
                            load_blocks(base, index + 3, size)});
}

MF_ALWAYS_INLINE void store_quads(float *base, size_t first, quad values)
{
    quad sets = transpose(values);
    const f32xN rows[] = {sets.a, sets.b, sets.c, sets.d};
#pragma GCC unroll 16
    for (size_t lane = 0; lane < MF_LANES; lane++)
        memcpy(base + 4 * (first + lane), (const char *)&rows[lane % 4] + lane / 4 * sizeof(__m128),
               sizeof(__m128));
}
#else
MF_ALWAYS_INLINE quad load_quads(const void *base, const uint32_t *index, size_t size)
{
    quad values = {{0}, {0}, {0}, {0}};
    for (int lane = 0; lane < MF_LANES; lane++) {
        float four[4];
        memcpy(four, (const char *)base + index[lane] * size, sizeof four);
        values.a[lane] = four[0];
        values.b[lane] = four[1];
        values.c[lane] = four[2];
        values.d[lane] = four[3];
    }
    return values;
}

MF_ALWAYS_INLINE void store_quads(float *base, size_t first, quad values)
{
    for (size_t lane = 0; lane < MF_LANES; lane++)
        memcpy(base + 4 * (first + lane),
               (const float[]){values.a[lane], values.b[lane], values.c[lane], values.d[lane]},
               sizeof(float[4]));
}
#endif

#endif
