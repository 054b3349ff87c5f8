/* The wide types for AVX2, with the FMA and F16C that come with it. See scalar.c for what each
 * operation means. */
#include "../kernels.h"

#if TARN_HAS_X86
#include <immintrin.h>

#define KERNELS tarn_kernels_avx2
enum { LANES = 8 };
typedef __m256 wide;
typedef __m256i wide_bits;

// clang-format off
static inline wide wide_set(float a) { return _mm256_set1_ps(a); }
static inline wide wide_load(const float *p) { return _mm256_loadu_ps(p); }
static inline void wide_store(float *p, wide a) { _mm256_storeu_ps(p, a); }
static inline wide wide_add(wide a, wide b) { return _mm256_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm256_div_ps(a, b); }
static inline wide wide_sqrt(wide a) { return _mm256_sqrt_ps(a); }
static inline wide wide_select(wide sign, wide a, wide b) { return _mm256_blendv_ps(b, a, _mm256_cmp_ps(sign, _mm256_setzero_ps(), _CMP_GT_OQ)); }
static inline wide wide_min(wide a, wide b) { return _mm256_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }
static inline wide wide_abs(wide a) { return _mm256_andnot_ps(wide_set(-0.0f), a); }
static inline wide wide_flush(wide a, wide minimum) { return _mm256_and_ps(a, _mm256_cmp_ps(wide_abs(a), minimum, _CMP_GE_OQ)); }
static inline bool wide_any_positive(wide a) { return _mm256_movemask_ps(_mm256_cmp_ps(a, _mm256_setzero_ps(), _CMP_GT_OQ)) != 0; }

static inline wide wide_mul_add(wide a, wide b, wide c) { return _mm256_fmadd_ps(a, b, c); }
static inline wide wide_inverse_sqrt(wide a) { return _mm256_rsqrt_ps(a); }

static inline wide_bits wide_as_bits(wide a) { return _mm256_castps_si256(a); }
static inline wide bits_as_wide(wide_bits a) { return _mm256_castsi256_ps(a); }
static inline wide_bits wide_truncate(wide a) { return _mm256_cvttps_epi32(a); }
static inline wide bits_to_wide(wide_bits a) { return _mm256_cvtepi32_ps(a); }
static inline wide_bits bits_set(uint32_t a) { return _mm256_set1_epi32((int)a); }
static inline wide_bits bits_and(wide_bits a, wide_bits b) { return _mm256_and_si256(a, b); }
static inline wide_bits bits_or(wide_bits a, wide_bits b) { return _mm256_or_si256(a, b); }
static inline wide_bits bits_left(wide_bits a, int n) { return _mm256_slli_epi32(a, n); }
static inline wide_bits bits_right(wide_bits a, int n) { return _mm256_srli_epi32(a, n); }
static inline wide_bits bits_join_halves(wide_bits low, wide_bits high) { return _mm256_blend_epi16(low, _mm256_slli_epi32(high, 16), 0xAA); }
static inline void bits_store(uint32_t *p, wide_bits a) { _mm256_storeu_si256((wide_bits *)p, a); }
static inline void bits_stream(uint32_t *p, wide_bits a) { _mm256_stream_si256((wide_bits *)p, a); }
static inline void bits_end_streaming(void) { _mm_sfence(); }
// clang-format on

/* Half floats, eight at a time. Instruction sets without these have a plain loop. */
#define HAS_WIDE_HALVES
typedef __m128i wide_halves;

static inline wide_halves halves_zero(void)
{
    return _mm_setzero_si128();
}
static inline bool halves_any(wide_halves a)
{
    return !_mm_testz_si128(a, a);
}

/* Stores the values, clamped and with no subnormals. Adds the bits that change to `differences`. */
static inline wide_halves halves_replace(uint16_t *p, const float *values, wide_halves differences)
{
    const wide clamped = wide_max(wide_min(wide_load(values), wide_set(65504)), wide_set(-65504));
    const wide_halves before = _mm_loadu_si128((const wide_halves *)p),
                      after = _mm256_cvtps_ph(wide_flush(clamped, wide_set(0x1p-14f)),
                                              _MM_FROUND_TO_NEAREST_INT);
    _mm_storeu_si128((wide_halves *)p, after);
    return _mm_or_si128(differences, _mm_xor_si128(before, after));
}

static inline void bits_load_pairs(const uint32_t *p, wide_bits *first, wide_bits *second)
{
    const __m128i *quarters = (const __m128i *)p;
    const wide a = _mm256_castsi256_ps(_mm256_loadu2_m128i(quarters + 2, quarters));
    const wide b = _mm256_castsi256_ps(_mm256_loadu2_m128i(quarters + 3, quarters + 1));
    *first = wide_as_bits(_mm256_shuffle_ps(a, b, 0x88));
    *second = wide_as_bits(_mm256_shuffle_ps(a, b, 0xDD));
}

static inline void wide_transpose(wide rows[LANES])
{
    wide pairs[LANES], quads[LANES];
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
    }
    for (int i = 0; i < LANES; i += 4) {
        quads[i] = _mm256_shuffle_ps(pairs[i], pairs[i + 2], 0x44);
        quads[i + 1] = _mm256_shuffle_ps(pairs[i], pairs[i + 2], 0xEE);
        quads[i + 2] = _mm256_shuffle_ps(pairs[i + 1], pairs[i + 3], 0x44);
        quads[i + 3] = _mm256_shuffle_ps(pairs[i + 1], pairs[i + 3], 0xEE);
    }
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x31);
    }
}

#include "kernel_table.h"
#endif
