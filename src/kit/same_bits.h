/* The build force-includes this in every file of the kit and the scenes. It redirects calls of
 * libm's elementary functions, including those in cglm's inline code, to Tarn's deterministic ones,
 * so that a recording replays bit for bit on any platform. */
#ifndef TARN_KIT_SAME_BITS_H
#define TARN_KIT_SAME_BITS_H

#include <math.h>
#include <tarn/elementary.h>

#define sin tarn_sin
#define sinf tarn_sinf
#define cos tarn_cos
#define cosf tarn_cosf
#define atan2 tarn_atan2
#define atan2f tarn_atan2f
#define exp tarn_exp
#define expf tarn_expf
#define exp2 tarn_exp2
#define exp2f(x) ((float)tarn_exp2(x))
#define log tarn_log
#define log2f(x) ((float)(tarn_log(x) / tarn_log(2)))
#define pow tarn_pow
#define powf tarn_powf
#define hypotf tarn_hypotf

/* cglm's SIMD code sums in a different order from its scalar code. */
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP
#undef __wasm_simd128__

#endif
