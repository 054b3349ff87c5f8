/* The wide types for WebAssembly's SIMD. See scalar.c for what each operation means. */
#include "../kernels.h"

#if TARN_HAS_WASM
#include <wasm_simd128.h>

#define KERNELS tarn_kernels_wasm
enum { LANES = 4 };
typedef v128_t wide;
typedef v128_t wide_bits;

// clang-format off
static inline wide wide_set(float a) { return wasm_f32x4_splat(a); }
static inline wide wide_load(const float *p) { return wasm_v128_load(p); }
static inline void wide_store(float *p, wide a) { wasm_v128_store(p, a); }
static inline wide wide_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
static inline wide wide_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
static inline wide wide_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
static inline wide wide_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
static inline wide wide_sqrt(wide a) { return wasm_f32x4_sqrt(a); }
static inline wide wide_abs(wide a) { return wasm_f32x4_abs(a); }
static inline wide wide_select(wide sign, wide a, wide b) { return wasm_v128_bitselect(a, b, wasm_f32x4_gt(sign, wide_set(0))); }
/* The "pseudo" forms are one instruction on x86, and give their first argument for a NaN. */
static inline wide wide_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
static inline wide wide_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
static inline wide wide_flush(wide a, wide minimum) { return wasm_v128_and(a, wasm_f32x4_ge(wasm_f32x4_abs(a), minimum)); }
static inline bool wide_any_positive(wide a) { return wasm_v128_any_true(wasm_f32x4_gt(a, wide_set(0))); }

static inline wide wide_mul_add(wide a, wide b, wide c) { return wide_add(wide_mul(a, b), c); }
static inline wide wide_inverse_sqrt(wide a) { return wide_div(wide_set(1.0f), wasm_f32x4_sqrt(a)); }

static inline wide_bits wide_as_bits(wide a) { return a; }
static inline wide bits_as_wide(wide_bits a) { return a; }
static inline wide_bits wide_truncate(wide a) { return wasm_i32x4_trunc_sat_f32x4(a); }
static inline wide bits_to_wide(wide_bits a) { return wasm_f32x4_convert_i32x4(a); }
static inline wide_bits bits_set(uint32_t a) { return wasm_i32x4_splat((int32_t)a); }
static inline wide_bits bits_and(wide_bits a, wide_bits b) { return wasm_v128_and(a, b); }
static inline wide_bits bits_or(wide_bits a, wide_bits b) { return wasm_v128_or(a, b); }
static inline wide_bits bits_left(wide_bits a, int n) { return wasm_i32x4_shl(a, (uint32_t)n); }
static inline wide_bits bits_right(wide_bits a, int n) { return wasm_u32x4_shr(a, (uint32_t)n); }
static inline wide_bits bits_join_halves(wide_bits low, wide_bits high) { return bits_or(bits_and(low, bits_set(0xFFFF)), bits_left(high, 16)); }
static inline void bits_store(uint32_t *p, wide_bits a) { wasm_v128_store(p, a); }
static inline void bits_stream(uint32_t *p, wide_bits a) { wasm_v128_store(p, a); }
static inline void bits_end_streaming(void) {}
// clang-format on

/* Half floats. See avx2.c. */
#define HAS_WIDE_HALVES
typedef v128_t wide_halves;

static inline wide_halves halves_zero(void)
{
    return bits_set(0);
}
static inline bool halves_any(wide_halves a)
{
    return wasm_v128_any_true(a);
}

/* A half's exponent and mantissa, rounded to nearest even. They may be out of range. */
static inline wide_bits half_magnitudes(wide a)
{
    const wide_bits is_odd = bits_and(bits_right(a, 13), bits_set(1)),
                    rebiased = wasm_i32x4_add(wide_abs(a), wasm_i32x4_splat(0xFFF - 0x38000000));
    return wasm_i32x4_shr(wasm_i32x4_add(rebiased, is_odd), 13);
}

static inline wide_halves halves_replace(uint16_t *p, const float *values, wide_halves differences)
{
    const wide a = wide_load(values), b = wide_load(values + LANES);
    const wide_halves sign_bit = wasm_i16x8_splat(INT16_MIN),
                      tops = wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(a, 16), wasm_i32x4_shr(b, 16)),
                      is_normal =
                          wasm_i16x8_gt(wasm_v128_andnot(tops, sign_bit), wasm_i16x8_splat(0x387F)),
                      magnitudes = wasm_i16x8_min(
                          wasm_i16x8_narrow_i32x4(half_magnitudes(a), half_magnitudes(b)),
                          wasm_i16x8_splat(0x7BFF)),
                      after = bits_and(bits_or(magnitudes, bits_and(tops, sign_bit)), is_normal),
                      before = wasm_v128_load(p);
    wasm_v128_store(p, after);
    return bits_or(differences, wasm_v128_xor(before, after));
}

static inline void bits_load_pairs(const uint32_t *p, wide_bits *first, wide_bits *second)
{
    const wide_bits a = wasm_v128_load(p), b = wasm_v128_load(p + LANES);
    *first = wasm_i32x4_shuffle(a, b, 0, 2, 4, 6);
    *second = wasm_i32x4_shuffle(a, b, 1, 3, 5, 7);
}

static inline void wide_transpose(wide rows[LANES])
{
    for (int round = 0; round < 2; round++) {
        const wide a = rows[0], b = rows[1], c = rows[2], d = rows[3];
        rows[0] = wasm_i32x4_shuffle(a, c, 0, 4, 1, 5);
        rows[1] = wasm_i32x4_shuffle(a, c, 2, 6, 3, 7);
        rows[2] = wasm_i32x4_shuffle(b, d, 0, 4, 1, 5);
        rows[3] = wasm_i32x4_shuffle(b, d, 2, 6, 3, 7);
    }
}

#include "kernel_table.h"
#endif
