/* The wide types with one lane. This file also says what each operation means. */
#include "../kernels.h"

#include <math.h>
#include <string.h>

#define KERNELS tarn_kernels_scalar
enum { LANES = 1 };
typedef float wide;
typedef uint32_t wide_bits;

// clang-format off
static inline wide wide_set(float a) { return a; }
static inline wide wide_load(const float *p) { return *p; }
static inline void wide_store(float *p, wide a) { *p = a; }
static inline wide wide_add(wide a, wide b) { return a + b; }
static inline wide wide_sub(wide a, wide b) { return a - b; }
static inline wide wide_mul(wide a, wide b) { return a * b; }
static inline wide wide_div(wide a, wide b) { return a / b; }
static inline wide wide_sqrt(wide a) { return sqrtf(a); }
static inline wide wide_abs(wide a) { return fabsf(a); }
/* a where the sign is above zero, and b elsewhere. */
static inline wide wide_select(wide sign, wide a, wide b) { return sign > 0 ? a : b; }
/* These give b when a is not a number. */
static inline wide wide_min(wide a, wide b) { return a < b ? a : b; }
static inline wide wide_max(wide a, wide b) { return a > b ? a : b; }
/* Zero where the magnitude is below `minimum`. */
static inline wide wide_flush(wide a, wide minimum) { return fabsf(a) >= minimum ? a : 0.0f; }
/* Only for passing over work that would change no bit, since the lanes differ in number. */
static inline bool wide_any_positive(wide a) { return a > 0; }

/* These two round differently from one instruction set to the next: never use them for heights. */
static inline wide wide_mul_add(wide a, wide b, wide c) { return a * b + c; }
static inline wide wide_inverse_sqrt(wide a) { return 1.0f / sqrtf(a); }

static inline wide_bits wide_as_bits(wide a) { wide_bits b; memcpy(&b, &a, sizeof b); return b; }
static inline wide bits_as_wide(wide_bits a) { wide b; memcpy(&b, &a, sizeof b); return b; }
/* Conversions, for values from 0 to 2^31. */
static inline wide_bits wide_truncate(wide a) { return (uint32_t)a; }
static inline wide bits_to_wide(wide_bits a) { return (float)a; }
static inline wide_bits bits_set(uint32_t a) { return a; }
static inline wide_bits bits_and(wide_bits a, wide_bits b) { return a & b; }
static inline wide_bits bits_or(wide_bits a, wide_bits b) { return a | b; }
static inline wide_bits bits_left(wide_bits a, int n) { return a << n; }
static inline wide_bits bits_right(wide_bits a, int n) { return a >> n; }
/* The low 16 bits of each, side by side. */
static inline wide_bits bits_join_halves(wide_bits low, wide_bits high) { return (low & 0xFFFF) | high << 16; }
static inline void bits_store(uint32_t *p, wide_bits a) { *p = a; }
/* An aligned store that may bypass the cache. Others see it after bits_end_streaming. */
static inline void bits_stream(uint32_t *p, wide_bits a) { *p = a; }
static inline void bits_end_streaming(void) {}
// clang-format on

/* Loads a pair of values for each lane, and deinterleaves them. */
static inline void bits_load_pairs(const uint32_t *p, wide_bits *first, wide_bits *second)
{
    *first = p[0];
    *second = p[1];
}

/* Transposes a LANES x LANES matrix that has one row in each vector. */
static inline void wide_transpose(wide rows[LANES]) /* NOLINT(readability-non-const-parameter) */
{
    (void)rows;
}

#include "kernel_table.h"
