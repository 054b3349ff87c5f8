/* Row kernels for a drawing's textures. Those that are plain loops are widened by the compiler. */
#ifndef TARN_SIM_WIDE_DRAW_KERNELS_H
#define TARN_SIM_WIDE_DRAW_KERNELS_H

#include <string.h>

static bool to_halves_kernel(uint16_t *restrict halves, const float *restrict values, int count)
{
    const int32_t largest = 0x477FE000, smallest = 0x38800000, exponent_bias = 0x38000000,
                  rounding = 0xFFF;
    uint16_t changed = 0;
    int i = 0;
#ifdef HAS_WIDE_HALVES
    wide_halves differences = halves_zero();
    for (; i + 8 <= count; i += 8)
        differences = halves_replace(halves + i, values + i, differences);
    changed = halves_any(differences);
#endif
    for (; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        const int32_t magnitude = (int32_t)(bits & 0x7FFFFFFFu),
                      clamped = magnitude < largest ? magnitude : largest;
        const uint16_t half =
            (uint16_t)(clamped < smallest
                           ? 0
                           : (uint32_t)(clamped - exponent_bias + rounding + (clamped >> 13 & 1)) >>
                                     13 |
                                 (bits >> 16 & 0x8000u));
        changed |= (uint16_t)(halves[i] ^ half);
        halves[i] = half;
    }
    return changed != 0;
}

/* Transposed, so many vectors of texels are one or two sets of a vector for each channel. */
enum { TEXEL_VECTORS = LANES > 4 ? LANES : 4 };

static void cascade_slopes_kernel(const float *const rows[3], float scale, int count, float *texels)
{
    const wide min_normal_y = wide_set(0.35f); /* where a crest folds over */
    const wide per_span = wide_set(scale), one = wide_set(1);
    for (int first = 0; first < 4 * count; first += TEXEL_VECTORS * LANES) {
        wide across[TEXEL_VECTORS], down[TEXEL_VECTORS], out[TEXEL_VECTORS];
        for (int i = 0, at = first; i < TEXEL_VECTORS; i++, at += LANES) {
            across[i] = wide_mul(wide_sub(wide_load(rows[1] + at + 4), wide_load(rows[1] + at - 4)),
                                 per_span);
            down[i] =
                wide_mul(wide_sub(wide_load(rows[2] + at), wide_load(rows[0] + at)), per_span);
            out[i] = wide_load(rows[1] + at);
        }
        wide_transpose(across);
        wide_transpose(down);
        wide_transpose(out);
        /* The normal is the cross product of those two tangents. */
        for (int x = 0, y = 1, z = 2; x < TEXEL_VECTORS; x += 4, y += 4, z += 4) {
            across[x] = wide_add(across[x], one);
            down[z] = wide_add(down[z], one);
            const wide normal_y =
                           wide_sub(wide_mul(down[z], across[x]), wide_mul(down[x], across[z])),
                       to_slope = wide_div(one, wide_max(normal_y, min_normal_y));
            out[x] = wide_mul(wide_sub(wide_mul(down[z], across[y]), wide_mul(down[y], across[z])),
                              to_slope);
            out[y] = wide_mul(wide_sub(wide_mul(down[y], across[x]), wide_mul(down[x], across[y])),
                              to_slope);
            out[z] = wide_add(wide_mul(out[x], out[x]), wide_mul(out[y], out[y]));
        }
        wide_transpose(out);
        for (int i = 0; i < TEXEL_VECTORS; i++)
            wide_store(texels + first + i * LANES, out[i]);
    }
}

/* The surface is the B-spline through the heights, whose value at a cell is a mean of nine. */
static void wake_texels_kernel(const tarn_wake_rows *rows, int count, float *texels)
{
    enum { SETS = TEXEL_VECTORS / 4 };
    const float *north = rows->heights[0], *middle = rows->heights[1], *south = rows->heights[2];
    const wide row_fade = wide_set(rows->row_fade), scale = wide_set(rows->slope_scale),
               four = wide_set(4);
    for (int first = 0; first < count; first += SETS * LANES) {
        wide out[TEXEL_VECTORS];
        for (int set = 0, x = first; set < 4 * SETS; set += 4, x += LANES) {
            wide columns[3];
            for (int i = 0; i < 3; i++)
                columns[i] =
                    wide_add(wide_add(wide_load(north + x + i - 1), wide_load(south + x + i - 1)),
                             wide_mul(wide_load(middle + x + i - 1), four));
            const wide fade = wide_min(row_fade, wide_load(rows->column_fades + x)),
                       slope_fade = wide_mul(fade, scale);
            out[set] = wide_mul(slope_fade,
                                wide_sub(wide_load(middle + x + 1), wide_load(middle + x - 1)));
            out[set + 1] =
                wide_mul(slope_fade, wide_sub(wide_load(south + x), wide_load(north + x)));
            out[set + 2] =
                wide_mul(wide_mul(fade, wide_set(1.0f / 36)),
                         wide_add(wide_add(columns[0], columns[2]), wide_mul(columns[1], four)));
            out[set + 3] = wide_mul(fade, wide_load(rows->foam + x));
        }
        wide_transpose(out);
        /* Each vector now has one texel from every set. */
        float *to = texels + 4 * (ptrdiff_t)first, transposed[TEXEL_VECTORS * LANES];
        for (int i = 0; i < TEXEL_VECTORS; i++)
            wide_store(transposed + i * LANES, out[i]);
        for (int i = 0; i < LANES; i++)
            for (int set = 0; set < SETS; set++)
                memcpy(to + 4 * (set * LANES + i), transposed + 4 * (i * SETS + set),
                       4 * sizeof *to);
    }
}

#endif
