/* One strip of a refracted image, in three passes: compute each pixel's source coordinates, gather
 * the four texels there, and filter them bilinearly. Only the gather is scalar; gather instructions
 * are no faster. */
#ifndef TARN_SIM_WIDE_REFRACTION_KERNEL_H
#define TARN_SIM_WIDE_REFRACTION_KERNEL_H

#include <string.h>

typedef struct samples {
    uint32_t column[TARN_STRIP], row[TARN_STRIP];
    float across[TARN_STRIP], down[TARN_STRIP], gain[TARN_STRIP];
    uint32_t upper[2 * TARN_STRIP], lower[2 * TARN_STRIP]; /* pairs of neighbours */
    uint32_t mixed[TARN_STRIP];
} samples;

SPECIALISED wide wide_lerp(wide from, wide to, wide fraction)
{
    return wide_add(from, wide_mul(wide_sub(to, from), fraction));
}

/* Clamps a coordinate to the image, and splits it into an index and a fraction. The index always
 * has a next neighbour. */
SPECIALISED void split_coordinate(wide coordinate, int pixels, uint32_t *index, float *fraction)
{
    coordinate = wide_min(wide_max(coordinate, wide_set(0.0f)), wide_set((float)(pixels - 1)));
    const wide_bits pixel =
        wide_truncate(wide_min(coordinate, wide_set((float)(pixels > 1 ? pixels - 2 : 0))));
    bits_store(index, pixel);
    wide_store(fraction, wide_sub(coordinate, bits_to_wide(pixel)));
}

static void compute_coordinates(const tarn_strip *given, samples *restrict out)
{
    static const float lane_index[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const tarn_strip strip = *given;
    const int width = strip.def->width, height = strip.def->height;
    const wide fraction = wide_set(strip.fraction), light = wide_set(strip.def->light / 128);
    wide x = wide_add(wide_set((float)strip.x), wide_load(lane_index));
    for (int i = 0; i < strip.count; i += LANES) {
        const wide dx = wide_lerp(wide_load(strip.upper->across + i),
                                  wide_load(strip.lower->across + i), fraction);
        const wide dy =
            wide_lerp(wide_load(strip.upper->down + i), wide_load(strip.lower->down + i), fraction);
        split_coordinate(wide_add(x, wide_mul(dx, wide_set(strip.reach_x))), width, out->column + i,
                         out->across + i);
        split_coordinate(wide_add(wide_set((float)strip.y), wide_mul(dy, wide_set(strip.reach_y))),
                         height, out->row + i, out->down + i);
        wide_store(out->gain + i,
                   wide_max(wide_sub(wide_set(1.0f), wide_mul(dx, light)), wide_set(0.0f)));
        x = wide_add(x, wide_set(LANES));
    }
}

/* Returns whether every gathered texel is opaque. */
static bool gather_samples(const tarn_strip *strip, samples *restrict out)
{
    const uint8_t *source = strip->source;
    const size_t stride = strip->def->source_stride, below = strip->def->height > 1 ? stride : 0;
    const int count = (strip->count + LANES - 1) / LANES * LANES;
    if (strip->def->width == 1) {
        for (int i = 0; i < 2 * count; i++) {
            memcpy(out->upper + i, source + out->row[i / 2] * stride, 4);
            memcpy(out->lower + i, source + out->row[i / 2] * stride + below, 4);
        }
        return false;
    }
    uint64_t common = UINT64_MAX;
    for (ptrdiff_t i = 0; i < count; i++) {
        const uint8_t *pixel = source + out->row[i] * stride + (size_t)out->column[i] * 4;
        uint64_t upper, lower;
        memcpy(&upper, pixel, 8);
        memcpy(&lower, pixel + below, 8);
        memcpy(out->upper + 2 * i, &upper, 8);
        memcpy(out->lower + 2 * i, &lower, 8);
        common &= upper & lower;
    }
    return (common & 0xFF000000FF000000U) == 0xFF000000FF000000U;
}

/* Pixels are read as little-endian words. */
SPECIALISED wide channel_of(wide_bits pixels, int channel)
{
    return bits_to_wide(bits_and(bits_right(pixels, 8 * channel), bits_set(255)));
}

SPECIALISED wide_bits filter_channel(const wide_bits taps[4], const wide weights[4], int channel)
{
    wide sum = wide_set(0.5f);
    for (int tap = 0; tap < 4; tap++)
        sum = wide_add(sum, wide_mul(channel_of(taps[tap], channel), weights[tap]));
    return bits_left(wide_truncate(wide_min(sum, wide_set(255.0f))), 8 * channel);
}

SPECIALISED void filter_samples(bool opaque, int count, samples *restrict out)
{
    const wide one = wide_set(1.0f);
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        wide_bits taps[4];
        bits_load_pairs(out->upper + 2 * i, &taps[0], &taps[1]);
        bits_load_pairs(out->lower + 2 * i, &taps[2], &taps[3]);
        const wide right = wide_load(out->across + i), left = wide_sub(one, right);
        const wide lower = wide_load(out->down + i), upper = wide_sub(one, lower);
        wide weights[4] = {wide_mul(upper, left), wide_mul(upper, right), wide_mul(lower, left),
                           wide_mul(lower, right)};
        wide gain = wide_load(out->gain + i);
        wide_bits mixed = bits_set(0xFF000000);
        if (!opaque) {
            /* Weight colours by alpha, so that transparent texels don't bleed into visible ones.
             * The small bias keeps the colour where all four texels are transparent. */
            mixed = filter_channel(taps, weights, 3);
            wide total = wide_set(0.0f);
            for (int tap = 0; tap < 4; tap++) {
                weights[tap] =
                    wide_mul(weights[tap], wide_add(channel_of(taps[tap], 3), wide_set(0x1p-10f)));
                total = wide_add(total, weights[tap]);
            }
            gain = wide_div(gain, total);
        }
        for (int tap = 0; tap < 4; tap++)
            weights[tap] = wide_mul(weights[tap], gain);
        for (int channel = 0; channel < 3; channel++)
            mixed = bits_or(mixed, filter_channel(taps, weights, channel));
        bits_store(out->mixed + i, mixed);
    }
}

static void refraction_kernel(const tarn_strip *strip, uint8_t *target)
{
    samples work;
    compute_coordinates(strip, &work);
    if (gather_samples(strip, &work))
        filter_samples(true, strip->count, &work);
    else
        filter_samples(false, strip->count, &work);
    memcpy(target, work.mixed, (size_t)strip->count * 4);
}

#endif
