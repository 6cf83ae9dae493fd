#include "base/numbers.h"

#include <math.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#define HAS_MXCSR 1
#define MXCSR_DEFAULT 0x1f80U /* round to nearest, keep denormals, trap nothing */
#elif defined(__aarch64__) && defined(__GNUC__)
#define HAS_FPCR 1 /* where 0 selects the same defaults */
#else
#include <fenv.h>
#endif

mf_vec2 mf_direction(float degrees)
{
    double quarters = floor((double)degrees / 90 + 0.5);
    double angle = ((double)degrees - 90 * quarters) * MF_RADIANS_PER_DEGREE;

    /* Within 45 degrees, six terms of each Taylor series are far more exact than a float. */
    double cosine = 1;
    double sine = 1;
    for (int n = 12; n > 0; n -= 2) {
        cosine = 1 - cosine * angle * angle / (n * (n - 1));
        sine = 1 - sine * angle * angle / (n * (n + 1));
    }
    float c = (float)cosine;
    float s = (float)(sine * angle);

    /* Subtracting from 0 never gives a negative zero. */
    switch ((uint64_t)(int64_t)quarters % 4) {
    case 0:
        return (mf_vec2){c, s};
    case 1:
        return (mf_vec2){0 - s, c};
    case 2:
        return (mf_vec2){0 - c, 0 - s};
    default:
        return (mf_vec2){s, 0 - c};
    }
}

float mf_exp2_negative(float halvings)
{
    if (halvings >= 63)
        return 0;
    uint32_t whole = (uint32_t)halvings;
    double exponent = ((double)whole - (double)halvings) * 0.6931471805599453;
    double power = 1;
    for (int n = 10; n > 0; n--)
        power = 1 + power * exponent / n;
    return (float)(power / (double)((uint64_t)1 << whole));
}

mf_float_mode mf_float_mode_enter(void)
{
#ifdef HAS_MXCSR
    mf_float_mode host = _mm_getcsr();
    _mm_setcsr(MXCSR_DEFAULT);
#elif defined(HAS_FPCR)
    mf_float_mode host = 0;
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(host));
    if (host != 0)
        __asm__ __volatile__("msr fpcr, xzr" ::: "memory");
#else
    mf_float_mode host = (mf_float_mode)fegetround();
    fesetround(FE_TONEAREST);
#endif
    return host;
}

void mf_float_mode_leave(mf_float_mode host)
{
#ifdef HAS_MXCSR
    _mm_setcsr((unsigned)host);
#elif defined(HAS_FPCR)
    if (host != 0)
        __asm__ __volatile__("msr fpcr, %0" ::"r"(host) : "memory");
#else
    fesetround((int)host);
#endif
}
