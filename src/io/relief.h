/* Heights as a piece of a world, and the images that are made of them. Rows here are an image's:
 * they run from the least z in the world, so the top is the far side for one who looks along -z. */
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

/* A relief as triangles. One that wraps has its first row and column again, so that copies join. */
static inline int relief_columns(const struct relief *relief)
{
    return relief->heights.width + relief->wraps;
}

static inline int relief_rows(const struct relief *relief)
{
    return relief->heights.height + relief->wraps;
}

/* The two triangles of the square after a vertex, anticlockwise from above. */
static inline void relief_square(const struct relief *relief, int x, int y, uint32_t corners[6])
{
    const uint32_t down = (uint32_t)relief_columns(relief),
                   first = (uint32_t)y * down + (uint32_t)x;
    const uint32_t offsets[] = {0, down, 1, 1, down, down + 1};
    for (int i = 0; i < 6; i++)
        corners[i] = first + offsets[i];
}

/* The middle of a vertex's pixel in those images, from (0, 0) at their top left. */
static inline tarn_place relief_texel(const struct relief *relief, int x, int y)
{
    return (tarn_place){((float)x + 0.5f) / (float)relief->heights.width,
                        ((float)y + 0.5f) / (float)relief->heights.height};
}

/* Both take x up to the width and y up to the height, which are the first again if it wraps. */
tarn_vec3 relief_point(const struct relief *relief, int x, int y);
tarn_vec3 relief_normal(const struct relief *relief, int x, int y);

/* In tangent space: red is to the right and blue is out. The image must be of the relief's size. */
void relief_draw_normals(const struct relief *relief, bool green_down, const struct image *image);

/* One pixel of that. */
void relief_draw_normal(tarn_vec3 normal, bool green_down, uint8_t pixel[4]);

/* For image_write_deep_png: 32768 + 32767 * height / scale. Returns how many were clipped. */
size_t relief_draw_heights(struct floats heights, double scale, const struct image *image);

#endif
