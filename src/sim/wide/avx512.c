/* The wide types for AVX-512 F and BW. See scalar.c for what each operation means. */
#include "../kernels.h"

#if TARN_HAS_X86
#include <immintrin.h>

#define KERNELS tarn_kernels_avx512
#define WITHOUT_SPECTRAL_KERNELS /* see tarn_spectral_kernels_for */
enum { LANES = 16 };
typedef __m512 wide;
typedef __m512i wide_bits;

// clang-format off
static inline wide wide_set(float a) { return _mm512_set1_ps(a); }
static inline wide wide_load(const float *p) { return _mm512_loadu_ps(p); }
static inline void wide_store(float *p, wide a) { _mm512_storeu_ps(p, a); }
static inline wide wide_add(wide a, wide b) { return _mm512_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm512_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm512_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm512_div_ps(a, b); }
static inline wide wide_sqrt(wide a) { return _mm512_sqrt_ps(a); }
static inline wide wide_select(wide sign, wide a, wide b) { return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(sign, _mm512_setzero_ps(), _CMP_GT_OQ), b, a); }
static inline wide wide_min(wide a, wide b) { return _mm512_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm512_max_ps(a, b); }
static inline wide wide_abs(wide a) { return _mm512_abs_ps(a); }
static inline wide wide_flush(wide a, wide minimum) { return _mm512_maskz_mov_ps(_mm512_cmp_ps_mask(wide_abs(a), minimum, _CMP_GE_OQ), a); }
static inline bool wide_any_positive(wide a) { return _mm512_cmp_ps_mask(a, _mm512_setzero_ps(), _CMP_GT_OQ) != 0; }

static inline wide wide_mul_add(wide a, wide b, wide c) { return _mm512_fmadd_ps(a, b, c); }
static inline wide wide_inverse_sqrt(wide a) { return _mm512_rsqrt14_ps(a); }

static inline wide_bits wide_as_bits(wide a) { return _mm512_castps_si512(a); }
static inline wide bits_as_wide(wide_bits a) { return _mm512_castsi512_ps(a); }
static inline wide_bits wide_truncate(wide a) { return _mm512_cvttps_epi32(a); }
static inline wide bits_to_wide(wide_bits a) { return _mm512_cvtepi32_ps(a); }
static inline wide_bits bits_set(uint32_t a) { return _mm512_set1_epi32((int)a); }
static inline wide_bits bits_and(wide_bits a, wide_bits b) { return _mm512_and_si512(a, b); }
static inline wide_bits bits_or(wide_bits a, wide_bits b) { return _mm512_or_si512(a, b); }
static inline wide_bits bits_left(wide_bits a, int n) { return _mm512_sll_epi32(a, _mm_cvtsi32_si128(n)); }
static inline wide_bits bits_right(wide_bits a, int n) { return _mm512_srl_epi32(a, _mm_cvtsi32_si128(n)); }
static inline wide_bits bits_join_halves(wide_bits low, wide_bits high) { return _mm512_mask_blend_epi16(0xAAAAAAAA, low, _mm512_slli_epi32(high, 16)); }
static inline void bits_store(uint32_t *p, wide_bits a) { _mm512_storeu_si512(p, a); }
static inline void bits_stream(uint32_t *p, wide_bits a) { _mm512_stream_si512((wide_bits *)p, a); }
static inline void bits_end_streaming(void) { _mm_sfence(); }
// clang-format on

static inline void bits_load_pairs(const uint32_t *p, wide_bits *first, wide_bits *second)
{
    const wide_bits evens =
        _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const wide_bits a = _mm512_loadu_si512(p), b = _mm512_loadu_si512(p + LANES);
    *first = _mm512_permutex2var_epi32(a, evens, b);
    *second = _mm512_permutex2var_epi32(a, bits_or(evens, bits_set(1)), b);
}

#include "kernel_table.h"
#endif
