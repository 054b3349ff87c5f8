/* Where the picture ripples: which of its pixels are water. */
#include "scenes/picture/picture.h"

#include <stdlib.h>

static int rescale_index(int index, int count, int other_count)
{
    return (int)((2 * (int64_t)index + 1) * other_count / (2 * (int64_t)count));
}

/* Whether all four mask pixels around a cell's centre are land. Water in such a cell comes from a
 * `gap` cut later. */
static bool is_masked(const struct image *mask, struct extent grid, int column, int row)
{
    const float u = ((float)column + 0.5f) / (float)grid.width * (float)mask->width - 0.5f,
                v = ((float)row + 0.5f) / (float)grid.height * (float)mask->height - 0.5f;
    for (int i = 0; i < 4; i++) {
        const int x = (int)glm_clamp(i % 2 ? u + 1 : u, 0, (float)mask->width - 1),
                  y = (int)glm_clamp(i / 2 ? v + 1 : v, 0, (float)mask->height - 1);
        if (mask->pixels[(ptrdiff_t)y * mask->width + x] >= 128)
            return false;
    }
    return true;
}

/* The mask is applied per pixel, though the grid is coarser. */
static bool is_water(const struct sheet *sheet, struct extent size, int x, int y)
{
    const tarn_heights speeds = tarn_grid_speeds(sheet->grid);
    const int column = rescale_index(x, size.width, speeds.width),
              row = rescale_index(y, size.height, speeds.height);
    if (speeds.cells[row * speeds.stride + column] == 0)
        return false;
    const struct image *mask = layout_mask(&sheet->layout);
    return !mask->pixels ||
           mask->pixels[(ptrdiff_t)rescale_index(y, size.height, mask->height) * mask->width +
                        rescale_index(x, size.width, mask->width)] >= 128 ||
           is_masked(mask, (struct extent){speeds.width, speeds.height}, column, row);
}

/* Ripples fade in, so that they neither tear the shore nor show the land beyond. */
bool picture_fit_strengths(struct picture *picture, struct extent size, struct failure *failure)
{
    const struct sheet *sheet = &picture->sheet;
    if (picture->strengths_layout == sheet->layout.revision)
        return true;
    free(picture->strengths);
    picture->strengths = NULL;
    if (tarn_grid_speeds(sheet->grid).cells) {
        uint8_t *strengths = picture->strengths = calloc((size_t)size.width, (size_t)size.height);
        if (!strengths)
            return fail_memory(failure);
        for (int y = 0; y < size.height; y++)
            for (int x = 0; x < size.width; x++)
                strengths[(ptrdiff_t)y * size.width + x] = is_water(sheet, size, x, y) ? 255 : 0;
        const float pixels = setting_float(picture->scene.settings, LAKE_SOFT_EDGE) *
                             (float)size.width / (float)picture->scene.grid.width;
        fade_from_land(strengths, size, (int)ceilf(255 / fmaxf(pixels, 1)));
    }
    picture->strengths_layout = sheet->layout.revision;
    picture->drawn_heights = 0;
    return true;
}

void picture_shade_walls(const struct picture *picture, struct box box)
{
    static const uint8_t amber[] = {255, 176, 48};
    for (int y = 0; picture->strengths && y < box.size.height; y++) {
        uint8_t *pixel = image_row(&picture->canvas.image, box.top + y) + 4 * box.left;
        for (int x = 0; x < box.size.width; x++, pixel += 4)
            for (int i = 0; i < 3 && picture->strengths[(ptrdiff_t)y * box.size.width + x] == 0;
                 i++)
                pixel[i] = (uint8_t)((pixel[i] + amber[i]) / 2);
    }
}
