/* The wide types for SSE2. See scalar.c for what each operation means. */
#include "../kernels.h"

#if TARN_HAS_X86
#include <emmintrin.h>

#define KERNELS tarn_kernels_sse2
enum { LANES = 4 };
typedef __m128 wide;
typedef __m128i wide_bits;

// clang-format off
static inline wide wide_set(float a) { return _mm_set1_ps(a); }
static inline wide wide_load(const float *p) { return _mm_loadu_ps(p); }
static inline void wide_store(float *p, wide a) { _mm_storeu_ps(p, a); }
static inline wide wide_add(wide a, wide b) { return _mm_add_ps(a, b); }
static inline wide wide_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
static inline wide wide_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
static inline wide wide_div(wide a, wide b) { return _mm_div_ps(a, b); }
static inline wide wide_sqrt(wide a) { return _mm_sqrt_ps(a); }
static inline wide wide_select(wide sign, wide a, wide b) { const wide above = _mm_cmpgt_ps(sign, _mm_setzero_ps()); return _mm_or_ps(_mm_and_ps(above, a), _mm_andnot_ps(above, b)); }
static inline wide wide_min(wide a, wide b) { return _mm_min_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm_max_ps(a, b); }
static inline wide wide_abs(wide a) { return _mm_andnot_ps(wide_set(-0.0f), a); }
static inline wide wide_flush(wide a, wide minimum) { return _mm_and_ps(a, _mm_cmpge_ps(wide_abs(a), minimum)); }
static inline bool wide_any_positive(wide a) { return _mm_movemask_ps(_mm_cmpgt_ps(a, _mm_setzero_ps())) != 0; }

static inline wide wide_mul_add(wide a, wide b, wide c) { return wide_add(wide_mul(a, b), c); }
static inline wide wide_inverse_sqrt(wide a) { return _mm_rsqrt_ps(a); }

static inline wide_bits wide_as_bits(wide a) { return _mm_castps_si128(a); }
static inline wide bits_as_wide(wide_bits a) { return _mm_castsi128_ps(a); }
static inline wide_bits wide_truncate(wide a) { return _mm_cvttps_epi32(a); }
static inline wide bits_to_wide(wide_bits a) { return _mm_cvtepi32_ps(a); }
static inline wide_bits bits_set(uint32_t a) { return _mm_set1_epi32((int)a); }
static inline wide_bits bits_and(wide_bits a, wide_bits b) { return _mm_and_si128(a, b); }
static inline wide_bits bits_or(wide_bits a, wide_bits b) { return _mm_or_si128(a, b); }
static inline wide_bits bits_left(wide_bits a, int n) { return _mm_slli_epi32(a, n); }
static inline wide_bits bits_right(wide_bits a, int n) { return _mm_srli_epi32(a, n); }
static inline wide_bits bits_join_halves(wide_bits low, wide_bits high) { return _mm_or_si128(_mm_and_si128(low, _mm_set1_epi32(0xFFFF)), _mm_slli_epi32(high, 16)); }
static inline void bits_store(uint32_t *p, wide_bits a) { _mm_storeu_si128((wide_bits *)p, a); }
static inline void bits_stream(uint32_t *p, wide_bits a) { _mm_stream_si128((wide_bits *)p, a); }
static inline void bits_end_streaming(void) { _mm_sfence(); }
// clang-format on

static inline void bits_load_pairs(const uint32_t *p, wide_bits *first, wide_bits *second)
{
    const wide a = _mm_castsi128_ps(_mm_loadu_si128((const wide_bits *)p));
    const wide b = _mm_castsi128_ps(_mm_loadu_si128((const wide_bits *)p + 1));
    *first = wide_as_bits(_mm_shuffle_ps(a, b, 0x88));
    *second = wide_as_bits(_mm_shuffle_ps(a, b, 0xDD));
}

static inline void wide_transpose(wide rows[LANES])
{
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#include "kernel_table.h"
#endif
