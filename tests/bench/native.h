/* The baseline for stepping alone: the plain loop, with all that the compiler can do for this
 * machine. */
#ifndef TARN_TESTS_BENCH_NATIVE_H
#define TARN_TESTS_BENCH_NATIVE_H

#include <stdbool.h>

/* Each array is (side + 2) squared, with the ring. Overwrites `previous` with the next heights. */
void native_step(int side, int first_row, int end_row, const float *restrict current,
                 float *restrict previous, float damping);

/* What it was built for. */
extern const bool native_needs_avx2, native_needs_avx512;

#endif
