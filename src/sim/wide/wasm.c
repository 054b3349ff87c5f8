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
