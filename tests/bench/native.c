#include "native.h"

#include <stddef.h>

#ifdef __AVX2__
const bool native_needs_avx2 = true;
#else
const bool native_needs_avx2 = false;
#endif
#ifdef __AVX512F__
const bool native_needs_avx512 = true;
#else
const bool native_needs_avx512 = false;
#endif

void native_step(int side, int first_row, int end_row, const float *restrict current,
                 float *restrict previous, float damping)
{
    const ptrdiff_t stride = side + 2;
    for (int z = first_row + 1; z <= end_row; z++) {
        for (ptrdiff_t i = z * stride + 1; i <= z * stride + side; i++) {
            const float sum =
                current[i - 1] + current[i + 1] + current[i - stride] + current[i + stride];
            previous[i] = (sum / 2 - previous[i]) * damping;
        }
    }
}
