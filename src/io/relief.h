/* A height field placed in the world, and the meshes and images made from it. Rows are in image
 * order: they start at the minimum z, so the top row is the far side when looking along -z. */
#ifndef TARN_IO_RELIEF_H
#define TARN_IO_RELIEF_H

#include "io/floats.h"
#include "io/image/image.h"

#include <tarn/grid.h>

struct relief {
    tarn_heights heights; /* its stride may be negative */
    tarn_heights speeds;  /* optional, and laid out alike: 0 in a wall */
    tarn_place corner;    /* where its first cell is */
    float spacing;
    float height_scale;
    bool wraps;
};

/* The mesh's size in vertices. A wrapping relief repeats its first row and column, so it tiles. */
static inline int relief_columns(const struct relief *relief)
{
    return relief->heights.width + relief->wraps;
}

static inline int relief_rows(const struct relief *relief)
{
    return relief->heights.height + relief->wraps;
}

/* The two triangles of the quad whose first vertex is (x, y), anticlockwise from above. */
static inline void relief_square(const struct relief *relief, int x, int y, uint32_t indices[6])
{
    const uint32_t stride = (uint32_t)relief_columns(relief),
                   first = (uint32_t)y * stride + (uint32_t)x;
    const uint32_t offsets[] = {0, stride, 1, 1, stride, stride + 1};
    for (int i = 0; i < 6; i++)
        indices[i] = first + offsets[i];
}

/* A vertex's texture coordinates: the centre of its texel, with (0, 0) at the top left. */
static inline tarn_place relief_texel(const struct relief *relief, int x, int y)
{
    return (tarn_place){((float)x + 0.5f) / (float)relief->heights.width,
                        ((float)y + 0.5f) / (float)relief->heights.height};
}

/* x may equal the width and y the height; both then wrap to 0. */
tarn_vec3 relief_point(const struct relief *relief, int x, int y);
tarn_vec3 relief_normal(const struct relief *relief, int x, int y);

/* In tangent space: red is to the right and blue is out. The image must be of the relief's size. */
void relief_draw_normals(const struct relief *relief, bool green_down, const struct image *image);

/* Encodes one normal in the same way. */
void relief_draw_normal(tarn_vec3 normal, bool green_down, uint8_t pixel[4]);

/* For image_write_deep_png: 32768 + 32767 * height / scale. Returns how many were clipped. */
size_t relief_draw_heights(struct floats heights, double scale, const struct image *image);

#endif
