/* Builds every kernel over the wide types that the including file has defined. */
#ifndef TARN_SIM_WIDE_KERNEL_TABLE_H
#define TARN_SIM_WIDE_KERNEL_TABLE_H

/* Marks a loop that is compiled once for each constant that its caller passes. */
#if defined(__GNUC__)
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 2")
#else
#define SPECIALISED static inline
#define UNROLLED
#endif

#include "refraction_kernel.h"
#include "step_kernel.h"
#include "surface_kernels.h"

const tarn_kernels KERNELS = {
    .step = step_kernel,
    .normals = normals_kernel,
    .blend = blend_kernel,
    .refract = refraction_kernel,
};

#endif
