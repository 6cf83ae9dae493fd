/* Chooses among the builds of the kernels at run time. */
#include "base/compiler.h"
#include "simd/kernels.h"

MF_DECLARE_KERNELS(scalar);
#ifdef MF_X86_KERNELS
MF_DECLARE_KERNELS(sse2);
MF_DECLARE_KERNELS(avx2);
MF_DECLARE_KERNELS(avx512);
#endif
#ifdef MF_NEON_KERNELS
MF_DECLARE_KERNELS(neon);
#endif

/* The widest first. */
static const mf_kernels builds[] = {
#ifdef MF_X86_KERNELS
    MF_KERNELS_OF(MF_ISA_AVX512, 16, avx512), MF_KERNELS_OF(MF_ISA_AVX2, 8, avx2),
    MF_KERNELS_OF(MF_ISA_SSE2, 4, sse2),
#endif
#ifdef MF_NEON_KERNELS
    MF_KERNELS_OF(MF_ISA_NEON, 4, neon),
#endif
    MF_KERNELS_OF(MF_ISA_SCALAR, 1, scalar),
};

static bool processor_runs(mf_isa isa)
{
#ifdef MF_X86_KERNELS
    __builtin_cpu_init();
    if (isa == MF_ISA_AVX512)
        return __builtin_cpu_supports("avx512f");
    if (isa == MF_ISA_AVX2)
        return __builtin_cpu_supports("avx2");
#endif
    return isa == MF_ISA_SSE2 || isa == MF_ISA_NEON || isa == MF_ISA_SCALAR;
}

const mf_kernels *mf_kernels_for(mf_isa isa)
{
    for (size_t i = 0; i < MF_COUNT_OF(builds); i++)
        if ((isa == MF_ISA_AUTO || isa == builds[i].isa) && processor_runs(builds[i].isa))
            return &builds[i];
    return NULL;
}

bool mf_isa_available(mf_isa isa)
{
    return mf_kernels_for(isa) != NULL;
}

const char *mf_isa_name(mf_isa isa)
{
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"};
    return (size_t)isa < MF_COUNT_OF(names) ? names[isa] : NULL;
}
