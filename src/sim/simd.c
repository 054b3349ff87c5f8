/* Chooses an instruction set at run time. */
#include "kernels.h"

#include <ctype.h>
#include <stdlib.h>

#if TARN_HAS_X86 && defined(_MSC_VER)
#include <intrin.h>

/* The processor must have them, and the system must save their registers. */
static bool has_avx2_and_fma(void)
{
    enum { FMA = 1 << 12, OSXSAVE = 1 << 27, AVX2 = 1 << 5, SSE_AND_AVX_STATE = 6 };
    int highest[4], basic[4], extended[4];
    __cpuid(highest, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return highest[0] >= 7 && basic[2] & FMA && basic[2] & OSXSAVE && extended[1] & AVX2 &&
           (_xgetbv(0) & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE;
}

static bool has_avx512(void)
{
    enum { FOUNDATION = 1 << 16, BYTES_AND_WORDS = 1 << 30, MASK_AND_UPPER_STATE = 0xE0 };
    int extended[4];
    __cpuidex(extended, 7, 0);
    return extended[1] & FOUNDATION && extended[1] & BYTES_AND_WORDS &&
           (_xgetbv(0) & MASK_AND_UPPER_STATE) == MASK_AND_UPPER_STATE;
}
#elif TARN_HAS_X86
static bool has_avx2_and_fma(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}
#endif

const char *tarn_simd_name(tarn_simd simd)
{
    switch (simd) {
    case TARN_SIMD_AUTO: return "auto";
    case TARN_SIMD_SCALAR: return "scalar";
    case TARN_SIMD_SSE2: return "sse2";
    case TARN_SIMD_AVX2: return "avx2";
    case TARN_SIMD_AVX512: return "avx512";
    case TARN_SIMD_NEON: return "neon";
    case TARN_SIMD_WASM: return "wasm";
    }
    return "unknown";
}

const tarn_kernels *tarn_kernels_for(tarn_simd simd)
{
#if TARN_HAS_X86
    if (simd == TARN_SIMD_SSE2)
        return &tarn_kernels_sse2;
    if (simd == TARN_SIMD_AVX2 && has_avx2_and_fma())
        return &tarn_kernels_avx2;
    if (simd == TARN_SIMD_AVX512 && has_avx2_and_fma() && has_avx512())
        return &tarn_kernels_avx512;
#endif
#if TARN_HAS_NEON
    if (simd == TARN_SIMD_NEON)
        return &tarn_kernels_neon;
#endif
#if TARN_HAS_WASM
    if (simd == TARN_SIMD_WASM)
        return &tarn_kernels_wasm;
#endif
#if TARN_HAS_SCALAR
    if (simd == TARN_SIMD_SCALAR)
        return &tarn_kernels_scalar;
#endif
    return NULL;
}

/* With 16 lanes a transform is no faster, and its lines take 128 KB of stack. */
const tarn_kernels *tarn_spectral_kernels_for(tarn_simd simd)
{
    return tarn_kernels_for(simd == TARN_SIMD_AVX512 ? TARN_SIMD_AVX2 : simd);
}

static bool equals_ignoring_case(const char *text, const char *name)
{
    while (*name && tolower((unsigned char)*text) == *name) {
        text++;
        name++;
    }
    return !*text && !*name;
}

static bool read_environment(tarn_simd *simd)
{
#ifdef __EMSCRIPTEN__
    const char *text = NULL;
#else
    const char *text = getenv("TARN_SIMD");
#endif
    if (!text || !*text)
        return true;
    for (int i = TARN_SIMD_AUTO; i <= TARN_SIMD_AVX512; i++) {
        if (equals_ignoring_case(text, tarn_simd_name((tarn_simd)i))) {
            *simd = (tarn_simd)i;
            return true;
        }
    }
    return false;
}

tarn_result tarn_simd_choose(tarn_simd wanted, tarn_simd *chosen)
{
    static const tarn_simd best_first[] = {TARN_SIMD_AVX512, TARN_SIMD_AVX2, TARN_SIMD_NEON,
                                           TARN_SIMD_SSE2,   TARN_SIMD_WASM, TARN_SIMD_SCALAR};
    if (!chosen)
        return TARN_ERROR_ARGUMENT;
    if (wanted == TARN_SIMD_AUTO && !read_environment(&wanted))
        return TARN_ERROR_SIMD;
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++) {
        const tarn_simd simd = best_first[i];
        if ((wanted == TARN_SIMD_AUTO || wanted == simd) && tarn_kernels_for(simd)) {
            *chosen = simd;
            return TARN_OK;
        }
    }
    return TARN_ERROR_SIMD;
}
