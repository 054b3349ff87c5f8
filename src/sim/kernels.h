/* The inner loops. They are written once, in wide/, and built for each instruction set. */
#ifndef TARN_SIM_KERNELS_H
#define TARN_SIM_KERNELS_H

#include <tarn/flow.h>
#include <tarn/refraction.h>
#include <tarn/surface.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TARN_HAS_X86 1
#else
#define TARN_HAS_X86 0
#endif
#ifndef TARN_HAS_SCALAR /* a build that must be small, and has another set, may leave it out */
#define TARN_HAS_SCALAR 1
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
#define TARN_HAS_NEON 1
#else
#define TARN_HAS_NEON 0
#endif
#if defined(__wasm_simd128__)
#define TARN_HAS_WASM 1
#else
#define TARN_HAS_WASM 0
#endif

/* Heights smaller than this become zero. Otherwise they would end as subnormal numbers, which are
 * very slow on some processors, and rounding would keep them there for good. The hardware's flush
 * mode is no cure: it never settles either, and it belongs to the caller. */
#define TARN_MIN_HEIGHT 1e-30f

/* A run of rows. Each starts on a cache line and is padded, so kernels work in whole vectors. */
typedef struct tarn_rows {
    ptrdiff_t stride;
    int width;
    int count;
    const float *open;   /* speeds at the first row, 0 in a wall; null if they are all 1 */
    const float *sponge; /* likewise, the sponge's attenuation factor per step */
    bool limited;        /* heights are clamped to TARN_GRID_MAX_AMOUNT, as they are with `open` */
    bool uncached;       /* the heights will have to come from memory */
    /* Prefetching: `pace` bytes for each cell (0 for none), starting `ahead` bytes past the first
     * byte written. */
    size_t pace, ahead;
} tarn_rows;

typedef struct tarn_stencil {
    tarn_rule rule;
    float damping;
    float rate;
} tarn_stencil;

/* One row would do, but then each normal would wait for the height computed just before it. */
enum { TARN_NORMALS_LAG = 2 };

typedef struct tarn_normal_rows {
    tarn_normals kind;
    bool streaming;    /* bypass the cache */
    uint32_t *normals; /* at the same cell as the heights that go with it */
} tarn_normal_rows;

enum { TARN_STRIP = 512 }; /* pixels refracted in one go */

/* One row of cells' slopes, at each pixel of a strip. */
typedef struct tarn_slopes {
    float across[TARN_STRIP];
    float down[TARN_STRIP];
} tarn_slopes;

/* `count` pixels from (x, y), lying `fraction` of the way from one row of cells to the next. */
typedef struct tarn_strip {
    const tarn_refraction_def *def;
    const uint8_t *source;
    int x, y, count;
    const tarn_slopes *upper, *lower;
    float fraction;
    float reach_x, reach_y; /* pixels per unit of slope */
} tarn_strip;

enum { TARN_FFT_MIN = 32, TARN_FFT_MAX = 1024 };

/* A square of complex numbers, or a row of them. */
typedef struct tarn_complex_plane {
    float *re, *im;
} tarn_complex_plane;

typedef struct tarn_fft_plan {
    int size; /* a power of two */
    ptrdiff_t stride;
    float roots[TARN_FFT_MAX][2];    /* of unity, anticlockwise */
    uint16_t reversed[TARN_FFT_MAX]; /* each index, with its bits in the opposite order */
} tarn_fft_plan;

/* A mode's height is C cos(phase) + S sin(phase), where C and S are complex. Its horizontal
 * displacement is i times the height, times a real factor for each axis. */
enum {
    TARN_COS_RE,
    TARN_COS_IM,
    TARN_SIN_RE,
    TARN_SIN_IM,
    TARN_DISPLACEMENT_X,
    TARN_DISPLACEMENT_Z,
    TARN_MODE_PARTS
};

/* Consecutive modes, interpolated by `blend` between two spectra. */
typedef struct tarn_mode_run {
    const float *from, *to;
    ptrdiff_t part_stride;
    float blend;
    const float *turns; /* their phases in turns, from -1/2 to 1/2 */
    int count;
} tarn_mode_run;

/* One step maps a row of modes Z to (keep - i turn) Z(k) - i swap conj(Z(-k)). */
typedef struct tarn_propagator {
    const float *keep, *turn, *swap;
} tarn_propagator;

typedef struct tarn_fading {
    float fraction, lost, low, high;
} tarn_fading;

/* Four values at a place, and their derivatives. */
typedef struct tarn_tangents {
    float value[4], along_x[4], along_z[4];
} tarn_tangents;

/* A cubic B-spline sample of a patch: four by four cells, of four floats each. */
typedef struct tarn_patch_sample {
    tarn_tangents now;
    float moved[4]; /* the change since the previous cells */
} tarn_patch_sample;

enum { TARN_PATCH_SAMPLES = 32 };

typedef struct tarn_patch_samples {
    int count;
    ptrdiff_t first[TARN_PATCH_SAMPLES]; /* the index of each patch's first cell */
    float across[TARN_PATCH_SAMPLES],
        down[TARN_PATCH_SAMPLES]; /* from the second cell toward the third */
    tarn_patch_sample *results[TARN_PATCH_SAMPLES];
} tarn_patch_samples;

typedef struct tarn_patch_sample_source {
    const float *cells;
    const float *previous; /* null leaves `moved` alone */
    ptrdiff_t stride;      /* in cells */
    float per_metre;       /* cells per metre */
} tarn_patch_sample_source;

typedef struct tarn_wake_rows {
    const float *heights[3]; /* the row and its neighbours, each with one more at either end */
    const float *foam, *column_fades;
    float row_fade;
    float slope_scale; /* 1 over two cells' width */
} tarn_wake_rows;

enum { TARN_FLOW_TILE = 16, TARN_FLOW_BLOCK = 256 };

/* A symmetric five-point system. A cell's row is row_sum * x plus, for each face, its coupling * (x
 * - the neighbour's x). Couplings are at west and north faces. All but `solution` are 0 outside the
 * cells. */
typedef struct tarn_linear_system {
    float *coupling_x, *coupling_z, *row_sum, *source;
    float *solution, *scratch;
    int width, height;
    ptrdiff_t stride;
} tarn_linear_system;

typedef struct tarn_jacobi_sweep {
    const float *from;
    float *to;
    float weight;    /* with 0, `to` gets the residual */
    float min_value; /* smaller results become zero */
} tarn_jacobi_sweep;

#define TARN_DISPERSION_ALPHA \
    1.159f                 /* Bonneton and others' best fit to Airy's waves, up to kh = 3 */
#define TARN_BREAKING 2.0f /* the breaking index of a front; see dispersion_kernels.h */

/* A flow's planes, each pointing at its first cell. The grid is staggered: a velocity or flux is at
 * the cell's west or north face. There are two ghost rows to the north, three to the south, and 32
 * floats of padding between rows. */
typedef struct tarn_flow_planes {
    float *bed, *depth;
    float *depth_error; /* compensated summation: the depth's rounding error so far */
    float *u, *v, *next_u, *next_v;
    float *flux_x, *flux_z; /* in square metres a second */
    float *foam, *peak;
    ptrdiff_t stride;
    int width, height;
    float *manning, *infiltration; /* each null unless the ground varies */

    /* These are only for dispersion. */
    tarn_linear_system pressure;
    float *previous_pressure;
    float *breaking, *next_breaking;
    float *head_drop_x, *head_drop_z;
} tarn_flow_planes;

typedef struct tarn_flow_substep {
    float ratio;    /* dt / dx */
    float friction; /* dt g n^2, for Manning's n */
    float rain;     /* the depth of rain in this substep */
    float foam_kept, foam_gain;
    bool is_dispersive;
    float cell_size;
    float extrapolation; /* this substep over the last, for the pressure's first guess */
} tarn_flow_substep;

/* At most TARN_FLOW_BLOCK + 1 wide. Kernels may write up to 15 cells past the end of each row. */
typedef struct tarn_block {
    int x, z, width, height;
} tarn_block;

typedef void tarn_flow_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                              tarn_block block);

typedef struct tarn_kernels {
    /* Overwrites the previous heights with the next. Unless the kind is TARN_NORMALS_NONE, it
     * also gives new normals to the row TARN_NORMALS_LAG above each. That is only for a grid with
     * neither `open` nor `sponge`. */
    void (*step)(const tarn_stencil *stencil, tarn_rows rows, const float *current, float *previous,
                 tarn_normal_rows above);
    void (*normals)(tarn_rows rows, const float *heights, tarn_normal_rows out);
    /* `count` is a whole number of cache lines. */
    void (*blend)(const float *from, const float *to, float blend, size_t count, float *result);
    /* The blend and its normals in one pass, with streaming stores, for rows with no `open`. */
    void (*blend_with_normals)(tarn_rows rows, const float *from, const float *to, float blend,
                               float *result, tarn_normal_rows out);
    /* A symmetric filter, whose taps from 0 to `reach` are `step` apart in `from`. */
    void (*filter)(const float *taps, int reach, const float *from, ptrdiff_t step, int count,
                   float *to);
    /* Adds to each value its `fractions` of a weighted sum of four rows. */
    void (*add_rows)(const float *const rows[4], const float weights[4], const float *fractions,
                     int count, float *values);
    void (*refract)(const tarn_strip *strip, uint8_t *target);

    /* In place, with exp(+i k x) and no scaling. `first` and `end` are multiples of 16. */
    void (*transform_columns)(const tarn_fft_plan *plan, tarn_complex_plane plane, int first,
                              int end);
    void (*transform_rows)(const tarn_fft_plan *plan, tarn_complex_plane plane, int first, int end);
    /* Gives the modes of the height, and of the horizontal displacement packed as x + i z. */
    void (*evolve_modes)(const tarn_mode_run *run, tarn_complex_plane height,
                         tarn_complex_plane displacement);
    /* `opposite` has Z(-k) for each Z(k) in `row`. */
    void (*propagate)(tarn_propagator by, tarn_complex_plane row, tarn_complex_plane opposite,
                      int count);
    /* Sets each value to value * kept * fraction - lost, clamped to [low, high], and returns the
     * largest magnitude. `count` is a multiple of 16. */
    float (*fade)(float *values, const float *sponge, int count, tarn_fading fading);
    void (*read_patches)(const tarn_patch_sample_source *source, const tarn_patch_samples *wanted);
    /* To the nearest IEEE half floats that are normal, or else 0. Returns whether any changed. */
    bool (*to_halves)(uint16_t *halves, const float *values, int count);
    /* From three rows of tarn_ocean_cell, each with one more at either end, to the middle one's
     * slopes, the sum of their squares, and foam. `scale` is 1 over two cells' width. */
    void (*cascade_slopes)(const float *const rows[3], float scale, int count, float *texels);
    /* Gives slopes, height and foam. */
    void (*wake_texels)(const tarn_wake_rows *rows, int count, float *texels);

    /* The parts of a substep, in order. The new foam waits in `next_u` for `flow_depths`. */
    tarn_flow_kernel *flow_fluxes, *flow_foam, *flow_depths, *flow_velocities;
    /* With dispersion, these come before the velocities, with a solve between them. */
    tarn_flow_kernel *flow_assemble, *flow_head_drops;
    void (*jacobi)(const tarn_linear_system *system, tarn_jacobi_sweep sweep, int first_row,
                   int end_row);
    /* The largest signal speed in `rows` rows of a tile, for the CFL condition: 0 if they are
     * dry. */
    float (*flow_signal)(const float *depth, const float *u, const float *v, ptrdiff_t stride,
                         int rows);
} tarn_kernels;

/* `simd` is one that tarn_simd_choose gave. */
const tarn_kernels *tarn_kernels_for(tarn_simd simd);
/* Only these are sure to have the kernels from `transform_columns` to `wake_texels`. */
const tarn_kernels *tarn_spectral_kernels_for(tarn_simd simd);

extern const tarn_kernels tarn_kernels_scalar, tarn_kernels_sse2, tarn_kernels_avx2,
    tarn_kernels_avx512, tarn_kernels_neon, tarn_kernels_wasm;

#endif
