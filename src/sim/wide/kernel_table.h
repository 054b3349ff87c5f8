/* Builds every kernel over the wide types that the including file has defined. */
#ifndef TARN_SIM_WIDE_KERNEL_TABLE_H
#define TARN_SIM_WIDE_KERNEL_TABLE_H

/* JavaScript's module needs no normals, refraction or wave particles, and must be small. */
#ifndef HAS_VIEWER_KERNELS
#define HAS_VIEWER_KERNELS 1
#endif

/* Marks a loop that is compiled once for each constant that its caller passes. */
#if !HAS_VIEWER_KERNELS
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED
#elif defined(__GNUC__)
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 2")
#elif defined(_MSC_VER)
#define SPECIALISED static __forceinline
#define UNROLLED
#else
#define SPECIALISED static inline
#define UNROLLED
#endif

#include "dispersion_kernels.h"
#include "flow_kernels.h"
#include "step_kernel.h"
#include "surface_kernels.h"
#if HAS_VIEWER_KERNELS
#include "coast_kernels.h"
#include "refraction_kernel.h"
#endif
#ifndef WITHOUT_SPECTRAL_KERNELS
#include "draw_kernels.h"
#include "fft_kernel.h"
#include "mode_kernels.h"
#include "patch_kernel.h"
#endif

const tarn_kernels KERNELS = {
    .step = step_kernel,
#if HAS_VIEWER_KERNELS
    .normals = normals_kernel,
    .blend = blend_kernel,
    .blend_with_normals = blend_with_normals_kernel,
    .filter = filter_kernel,
    .add_rows = add_rows_kernel,
    .refract = refraction_kernel,
#endif
#ifndef WITHOUT_SPECTRAL_KERNELS
    .transform_columns = transform_columns_kernel,
    .transform_rows = transform_rows_kernel,
    .evolve_modes = evolve_modes_kernel,
    .propagate = propagate_kernel,
    .fade = fade_kernel,
    .read_patches = read_patches_kernel,
    .to_halves = to_halves_kernel,
    .cascade_slopes = cascade_slopes_kernel,
    .wake_texels = wake_texels_kernel,
#endif
    .flow_fluxes = flow_fluxes_kernel,
    .flow_foam = flow_foam_kernel,
    .flow_depths = flow_depths_kernel,
    .flow_velocities = flow_velocities_kernel,
    .flow_assemble = flow_assemble_kernel,
    .flow_head_drops = flow_head_drops_kernel,
    .jacobi = jacobi_kernel,
    .flow_signal = flow_signal_kernel,
};

#endif
