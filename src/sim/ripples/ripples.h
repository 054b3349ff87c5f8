/* The ripples' internal state. */
#ifndef TARN_SIM_RIPPLES_RIPPLES_H
#define TARN_SIM_RIPPLES_RIPPLES_H

#include "../spectral/fft.h"
#include "../water/wetting.h"

#include <tarn/ripples.h>

enum { TARN_MAX_LAND_SIDE = 8192 };

#define TARN_RIPPLES_MAX_VALUE 1e6f /* the clamp on |height| and |potential| */

/* From a cell of land to its mirror image in the nearest shore, in cells. Water has zeros. */
typedef struct tarn_image_offset {
    int8_t x, z;
} tarn_image_offset;

typedef struct tarn_land {
    int width, height;
    int32_t first_x, first_z;
    tarn_image_offset *images;
    size_t capacity;
    /* With land, the state is the height h and this quadrature q, scaled so that |h + i q|^2 is the
     * energy density. The potential is then derived from q. */
    float *quadrature;
    float *scratch; /* a plane, in the same allocation */
} tarn_land;

struct tarn_ripples {
    tarn_water water;
    tarn_ripples_def def;
    tarn_fft fft;
    int64_t first_x, first_z;
    uint64_t revision; /* goes up whenever the planes or the window change */
    bool is_without_foam;
    bool has_waves, has_foam; /* false while the wave or foam planes are all zeros */

    float *planes; /* the storage behind the next five */
    float *height, *previous, *foam;
    float *potential;  /* the surface velocity potential, times potential_scale */
    float *propagator; /* three tables for each row of modes, up to the middle one */
    float potential_scale;
    float rim_decay[TARN_FFT_MAX]; /* the sponge layer's decay per step, across the window */

    bool has_land;
    tarn_land land;
};

static inline ptrdiff_t tarn_ripples_cell(const tarn_ripples *ripples, int64_t x, int64_t z)
{
    const uint64_t last = (uint64_t)ripples->def.size - 1;
    return (ptrdiff_t)((uint64_t)z & last) * ripples->fft.plan.stride +
           (ptrdiff_t)((uint64_t)x & last);
}

/* Whether a place, in cells, is at least `margin` inside the window. */
static inline bool tarn_ripples_contains(const tarn_ripples *ripples, double x, double z,
                                         double margin)
{
    const double half = (ripples->def.size - 1) / 2.0;
    return fabs(x - (double)ripples->first_x - half) <= half - margin &&
           fabs(z - (double)ripples->first_z - half) <= half - margin;
}

/* propagate.c. Call tarn_ripples_tune whenever the definition changes. */
void tarn_ripples_tune(tarn_ripples *ripples);
void tarn_ripples_set_depth(tarn_ripples *ripples, float depth);
void tarn_ripples_advance(tarn_ripples *ripples);
void tarn_ripples_find_quadrature(tarn_ripples *ripples);

/* land.c. To set land: reserve it, set its size and position, mark each cell, and build the
 * images. */
bool tarn_ripples_reserve_land(tarn_ripples *ripples, size_t cells);
tarn_image_offset tarn_land_mark(bool is_land);
void tarn_ripples_build_images(tarn_ripples *ripples);
bool tarn_ripples_is_land(const tarn_ripples *ripples, double x, double z);

/* mirror.c. Fills the land cells with the water's mirror image. Returns the energy: the sum of |h +
 * i q|^2 over the water cells. */
double tarn_ripples_mirror_shores(tarn_ripples *ripples);

static inline bool tarn_image_is_land(tarn_image_offset image)
{
    return image.x != 0 || image.z != 0;
}

/* surface.c. Flat outside the window. */
typedef struct tarn_ripples_point {
    float height, slope_x, slope_z, foam;
    tarn_vec3 velocity;
} tarn_ripples_point;
tarn_ripples_point tarn_ripples_at(const tarn_ripples *ripples, double x, double z,
                                   bool with_velocity);
extern const tarn_water_kind tarn_ripples_kind;

/* What is left of the ripples at a depth. They are taken to be 16 cells long. */
static inline float tarn_ripples_fading(const tarn_ripples *ripples, float depth)
{
    return tarn_expf(-2 * TARN_PI / (16 * ripples->def.cell_size) * depth);
}

/* hulls.c */
void tarn_ripples_push(tarn_ripples *ripples, const tarn_wetting *wetting);

enum { TARN_IMAGE_REACH = 32 }; /* cells inland within which images have full weight */

/* All beyond the mask is water. */
static inline tarn_image_offset tarn_image_at(const tarn_land *land, int64_t column, int64_t row)
{
    return column >= 0 && column < land->width && row >= 0 && row < land->height
               ? land->images[row * land->width + column]
               : (tarn_image_offset){0, 0};
}

static inline int tarn_squared_cells(int x, int z)
{
    return x * x + z * z;
}

#endif
