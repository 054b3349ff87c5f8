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

static uint16_t *halves_of(const tarn_drawing *drawing, tarn_texture_kind kind, int layer)
{
    return (uint16_t *)(drawing->texels[kind] +
                        (size_t)layer * drawing->frame.textures[kind].layer_bytes);
}

static bool has_mipmaps(const tarn_drawing *drawing, tarn_texture_kind kind)
{
    return drawing->def.mipmaps && drawing->frame.textures[kind].wants_mipmaps;
}

static void store_mipmaps(tarn_drawing *drawing, tarn_texture_kind kind, int layer, float *texels)
{
    const tarn_texture *texture = &drawing->frame.textures[kind];
    uint16_t *halves = halves_of(drawing, kind, layer);
    int width = texture->width, height = texture->height;
    while (has_mipmaps(drawing, kind) && (texture->changed_layers >> layer & 1) &&
           width * height > 1) {
        halves += 4 * (ptrdiff_t)width * height;
        downsample(texels, width, height);
        width = halved(width);
        height = halved(height);
        drawing->kernels->to_halves(halves, texels, 4 * width * height);
    }
}

void tarn_drawing_store(tarn_drawing *drawing, tarn_texture_kind kind, int layer, float *texels)
{
    tarn_texture *texture = &drawing->frame.textures[kind];
    uint16_t *first = halves_of(drawing, kind, layer);
    if (!tarn_drawing_has(drawing, kind))
        return;
    if (texture->is_float
            ? memcmp(first, texels, texture->layer_bytes) != 0
            : drawing->kernels->to_halves(first, texels, 4 * texture->width * texture->height))
        texture->changed_layers |= 1u << layer;
    if (texture->is_float)
        memcpy(first, texels, texture->layer_bytes);
    store_mipmaps(drawing, kind, layer, texels);
}

float *tarn_drawing_row(const tarn_drawing *drawing, tarn_texture_kind kind, int z)
{
    return drawing->scratch + (has_mipmaps(drawing, kind)
                                   ? 4 * (ptrdiff_t)z * drawing->frame.textures[kind].width
                                   : 0);
}

void tarn_drawing_store_row(tarn_drawing *drawing, tarn_texture_kind kind, int layer, int z,
                            const float *texels)
{
    tarn_texture *texture = &drawing->frame.textures[kind];
    if (!tarn_drawing_has(drawing, kind))
        return;
    if (drawing->kernels->to_halves(halves_of(drawing, kind, layer) +
                                        4 * (ptrdiff_t)z * texture->width,
                                    texels, 4 * texture->width))
        texture->changed_layers |= 1u << layer;
    if (z == texture->height - 1)
        store_mipmaps(drawing, kind, layer, drawing->scratch);
}
