/* Which cells are water. */
#include "grid_storage.h"
#include "vector.h"

bool tarn_mask_is_sound(tarn_mask mask)
{
    return mask.values && tarn_min(mask.width, mask.height) >= 1 &&
           tarn_max(mask.width, mask.height) <= TARN_PICTURE_MAX_SIDE;
}

float tarn_mask_at(tarn_mask mask, float across, float down)
{
    const float u = clamp(across * (float)mask.width - 0.5f, 0, (float)mask.width - 1),
                v = clamp(down * (float)mask.height - 0.5f, 0, (float)mask.height - 1);
    const int left = (int)u, top = (int)v, right = tarn_min(left + 1, mask.width - 1);
    const uint8_t *upper = mask.values + (ptrdiff_t)top * mask.width,
                  *lower = top + 1 < mask.height ? upper + mask.width : upper;
    const float first =
        (float)upper[left] + (float)(upper[right] - upper[left]) * (u - (float)left);
    const float second =
        (float)lower[left] + (float)(lower[right] - lower[left]) * (u - (float)left);
    return (first + (second - first) * (v - (float)top)) / 255;
}

bool tarn_grid_make_walls(tarn_grid *grid, tarn_edges edges)
{
    grid->open = tarn_plane_create(grid);
    const int ring = edges == TARN_EDGES_FIXED;
    for (int z = -ring; grid->open && z < grid->height + ring; z++)
        for (int x = -ring; x < grid->width + ring; x++)
            grid->open[z * grid->stride + x] = 1;
    return grid->open != NULL;
}

tarn_result tarn_grid_set_mask(tarn_grid *grid, tarn_mask mask)
{
    if (!grid || !tarn_mask_is_sound(mask))
        return TARN_ERROR_ARGUMENT;
    if (!grid->open && !tarn_grid_make_walls(grid, TARN_EDGES_FIXED))
        return TARN_ERROR_MEMORY;
    for (int z = 0; z < grid->height; z++) {
        for (int x = 0; x < grid->width; x++) {
            const ptrdiff_t cell = z * grid->stride + x;
            grid->open[cell] = tarn_mask_at(mask, ((float)x + 0.5f) / (float)grid->width,
                                            ((float)z + 0.5f) / (float)grid->height) > 0.5f
                                   ? 1.0f
                                   : 0.0f;
            if (grid->open[cell] == 0)
                grid->current[cell] = grid->previous[cell] = 0;
        }
    }
    return TARN_OK;
}
