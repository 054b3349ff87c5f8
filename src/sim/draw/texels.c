/* From floats to a texture's layer, and its mipmaps. */
#include "drawing.h"

#include <string.h>

static int halved(int side)
{
    return tarn_max(side / 2, 1);
}

size_t tarn_texture_layer_bytes(const tarn_texture *texture, bool has_mipmaps)
{
    int width = texture->width, height = texture->height;
    size_t texels = (size_t)width * (size_t)height;
    while (has_mipmaps && texture->wants_mipmaps && width * height > 1) {
        width = halved(width);
        height = halved(height);
        texels += (size_t)width * (size_t)height;
    }
    return texels * (texture->is_float ? 16 : 8);
}

/* To the nearest IEEE half float that is normal, or else 0. Returns whether any changed. */
static bool store_halves(uint16_t *restrict halves, const float *restrict values, size_t count)
{
    const int32_t largest = 0x477FE000, smallest = 0x38800000, exponent_bias = 0x38000000,
                  rounding = 0x1000;
    uint16_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        const int32_t magnitude = (int32_t)(bits & 0x7FFFFFFFu),
                      clamped = magnitude < largest ? magnitude : largest;
        const uint16_t half =
            (uint16_t)(clamped < smallest ? 0
                                          : (uint32_t)(clamped - exponent_bias + rounding) >> 13 |
                                                (bits >> 16 & 0x8000u));
        changed |= (uint16_t)(halves[i] ^ half);
        halves[i] = half;
    }
    return changed != 0;
}

/* In place. */
static void downsample(float *values, int width, int height)
{
    const ptrdiff_t right = width > 1 ? 4 : 0, down = height > 1 ? 4 * (ptrdiff_t)width : 0;
    float *to = values;
    for (ptrdiff_t z = 0; z < halved(height); z++) {
        const float *from = values + 2 * z * down;
        for (int x = 0; x < halved(width); x++, from += 2 * right, to += 4) {
            float mean[4];
            for (int i = 0; i < 4; i++)
                mean[i] = 0.25f *
                          ((from[i] + from[right + i]) + (from[down + i] + from[down + right + i]));
            memcpy(to, mean, sizeof mean);
        }
    }
}

void tarn_drawing_store(tarn_drawing *drawing, tarn_texture_kind kind, int layer)
{
    tarn_texture *texture = &drawing->frame.textures[kind];
    unsigned char *first = drawing->texels[kind] + (size_t)layer * texture->layer_bytes;
    if (texture->is_float) {
        if (memcmp(first, drawing->scratch, texture->layer_bytes) != 0)
            texture->changed_layers |= 1u << layer;
        memcpy(first, drawing->scratch, texture->layer_bytes);
        return;
    }
    uint16_t *halves = (uint16_t *)first;
    int width = texture->width, height = texture->height;
    if (!store_halves(halves, drawing->scratch, 4 * (size_t)width * (size_t)height) &&
        !drawing->is_new)
        return;
    texture->changed_layers |= 1u << layer;
    while (drawing->def.mipmaps && texture->wants_mipmaps && width * height > 1) {
        halves += 4 * (ptrdiff_t)width * height;
        downsample(drawing->scratch, width, height);
        width = halved(width);
        height = halved(height);
        store_halves(halves, drawing->scratch, 4 * (size_t)width * (size_t)height);
    }
}
