/* Ripples as a tarn_water. */
#include "../spectral/spline.h"
#include "ripples.h"

typedef struct plane_sample {
    float value, along_x, along_z; /* the derivatives are per cell */
} plane_sample;

typedef struct stencil {
    ptrdiff_t columns[4], rows[4];
    tarn_spline across, down;
} stencil;

static plane_sample read_plane(const stencil *at, const float *plane)
{
    plane_sample sum = {0};
    for (int j = 0; j < 4; j++) {
        float value = 0, slope = 0;
        for (int i = 0; i < 4; i++) {
            value += at->across.weights[i] * plane[at->rows[j] + at->columns[i]];
            slope += at->across.slopes[i] * plane[at->rows[j] + at->columns[i]];
        }
        sum.value += at->down.weights[j] * value;
        sum.along_x += at->down.weights[j] * slope;
        sum.along_z += at->down.slopes[j] * value;
    }
    return sum;
}

tarn_ripples_point tarn_ripples_at(const tarn_ripples *ripples, double x, double z,
                                   bool with_velocity)
{
    const float cell = ripples->def.cell_size;
    x /= cell;
    z /= cell;
    if (!(ripples->has_waves || ripples->has_foam) || !tarn_ripples_contains(ripples, x, z, 2))
        return (tarn_ripples_point){0};
    const double column = floor(x), row = floor(z);
    stencil at = {.across = tarn_spline_at((float)(x - column)),
                  .down = tarn_spline_at((float)(z - row))};
    for (int i = 0; i < 4; i++) {
        at.columns[i] = tarn_ripples_cell(ripples, (int64_t)column - 1 + i, 0);
        at.rows[i] = tarn_ripples_cell(ripples, 0, (int64_t)row - 1 + i);
    }
    const plane_sample height = read_plane(&at, ripples->height);
    tarn_ripples_point point = {height.value, height.along_x / cell, height.along_z / cell};
    if (with_velocity) {
        const plane_sample potential = read_plane(&at, ripples->potential);
        const float per_cell = 1 / (cell * ripples->potential_scale);
        point.foam = clamp(read_plane(&at, ripples->foam).value, 0, 1);
        point.velocity = vec(potential.along_x * per_cell,
                             (height.value - read_plane(&at, ripples->previous).value) /
                                 ripples->def.step_seconds,
                             potential.along_z * per_cell);
    }
    return point;
}

static tarn_sample sample_with(const tarn_water *water, double x, double z, bool with_velocity)
{
    const tarn_ripples *ripples = TARN_OWNER(const tarn_ripples, water);
    if (tarn_ripples_is_land(ripples, x, z))
        return tarn_still_water(0);
    const tarn_ripples_point point = tarn_ripples_at(ripples, x, z, with_velocity);
    return (tarn_sample){.height = point.height,
                         .normal = vec_normalize(vec(-point.slope_x, 1, -point.slope_z)),
                         .velocity = point.velocity,
                         .depth = maxf(ripples->def.depth + point.height, 1e-4f),
                         .foam = point.foam};
}

static tarn_sample sample(const tarn_water *water, double x, double z)
{
    return sample_with(water, x, z, true);
}

static tarn_sample sample_for_bodies(const tarn_water *water, double x, double z)
{
    return sample_with(water, x, z, false);
}

static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    tarn_ripples_push(TARN_OWNER(tarn_ripples, water), wetting);
}

static tarn_wave_motion below(const tarn_water *water, const tarn_sounding *at)
{
    return tarn_motion_add_scaled(
        (tarn_wave_motion){0}, tarn_motion_at_surface(at->surface),
        tarn_ripples_fading(TARN_OWNER(const tarn_ripples, water), at->depth));
}

const tarn_water_kind tarn_ripples_kind = {.sample = sample,
                                           .below = below,
                                           .push = push,
                                           .is_two_way = true,
                                           .sample_ambient = sample_for_bodies};
