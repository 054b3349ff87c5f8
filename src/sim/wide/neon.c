/* The wide types for 64-bit NEON. See scalar.c for what each operation means. */
#include "../kernels.h"

#if TARN_HAS_NEON
#include <arm_neon.h>

#define KERNELS tarn_kernels_neon
enum { LANES = 4 };
typedef float32x4_t wide;
typedef uint32x4_t wide_bits;

// clang-format off
static inline wide wide_set(float a) { return vdupq_n_f32(a); }
static inline wide wide_load(const float *p) { return vld1q_f32(p); }
static inline void wide_store(float *p, wide a) { vst1q_f32(p, a); }
static inline wide wide_add(wide a, wide b) { return vaddq_f32(a, b); }
static inline wide wide_sub(wide a, wide b) { return vsubq_f32(a, b); }
static inline wide wide_mul(wide a, wide b) { return vmulq_f32(a, b); }
static inline wide wide_div(wide a, wide b) { return vdivq_f32(a, b); }
static inline wide wide_sqrt(wide a) { return vsqrtq_f32(a); }
static inline wide wide_abs(wide a) { return vabsq_f32(a); }
static inline wide wide_select(wide sign, wide a, wide b) { return vbslq_f32(vcgtzq_f32(sign), a, b); }
static inline wide wide_min(wide a, wide b) { return vminnmq_f32(a, b); }
static inline wide wide_max(wide a, wide b) { return vmaxnmq_f32(a, b); }
static inline wide wide_flush(wide a, wide minimum) { return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vcageq_f32(a, minimum))); }
static inline bool wide_any_positive(wide a) { return vmaxvq_u32(vcgtq_f32(a, vdupq_n_f32(0))) != 0; }

static inline wide wide_mul_add(wide a, wide b, wide c) { return vfmaq_f32(c, a, b); }
/* NEON's estimate has only 8 bits, so it takes one Newton step. */
static inline wide wide_inverse_sqrt(wide a) { const wide e = vrsqrteq_f32(a); return vmulq_f32(e, vrsqrtsq_f32(vmulq_f32(a, e), e)); }

static inline wide_bits wide_as_bits(wide a) { return vreinterpretq_u32_f32(a); }
static inline wide bits_as_wide(wide_bits a) { return vreinterpretq_f32_u32(a); }
static inline wide_bits wide_truncate(wide a) { return vcvtq_u32_f32(a); }
static inline wide bits_to_wide(wide_bits a) { return vcvtq_f32_u32(a); }
static inline wide_bits bits_set(uint32_t a) { return vdupq_n_u32(a); }
static inline wide_bits bits_and(wide_bits a, wide_bits b) { return vandq_u32(a, b); }
static inline wide_bits bits_or(wide_bits a, wide_bits b) { return vorrq_u32(a, b); }
static inline wide_bits bits_left(wide_bits a, int n) { return vshlq_u32(a, vdupq_n_s32(n)); }
static inline wide_bits bits_right(wide_bits a, int n) { return vshlq_u32(a, vdupq_n_s32(-n)); }
static inline wide_bits bits_join_halves(wide_bits low, wide_bits high) { return vsliq_n_u32(low, high, 16); }
static inline void bits_store(uint32_t *p, wide_bits a) { vst1q_u32(p, a); }
static inline void bits_stream(uint32_t *p, wide_bits a) { vst1q_u32(p, a); }
static inline void bits_end_streaming(void) {}
// clang-format on

static inline void bits_load_pairs(const uint32_t *p, wide_bits *first, wide_bits *second)
{
    const uint32x4x2_t both = vld2q_u32(p);
    *first = both.val[0];
    *second = both.val[1];
}

static inline void wide_transpose(wide rows[LANES])
{
    const float32x4x2_t even = vzipq_f32(rows[0], rows[2]), odd = vzipq_f32(rows[1], rows[3]);
    for (int i = 0; i < 2; i++) {
        rows[2 * i] = vzip1q_f32(even.val[i], odd.val[i]);
        rows[2 * i + 1] = vzip2q_f32(even.val[i], odd.val[i]);
    }
}

#include "kernel_table.h"
#endif
