/* Reflecting shores, by the method of images: a wall is equivalent to mirrored water beyond it.
 * Each land cell copies the water cell that lies equally far on the other side of the shore. */
#include "ripples.h"

#include <assert.h>

enum { INLAND = 127 }; /* marks land that is beyond the reach of any image */

bool tarn_ripples_reserve_land(tarn_ripples *ripples, size_t cells)
{
    tarn_land *land = &ripples->land;
    const size_t floats = tarn_fft_floats(&ripples->fft);
    if (!land->quadrature)
        land->quadrature = tarn_allocate(&ripples->def.runtime, 2 * floats, sizeof(float));
    if (!land->quadrature)
        return false;
    land->scratch = land->quadrature + floats;
    return TARN_RESERVE(&ripples->def.runtime, land->images, land->capacity, cells);
}

tarn_image_offset tarn_land_mark(bool is_land)
{
    return (tarn_image_offset){is_land ? INLAND : 0, 0};
}

static void relax_from_neighbour(const tarn_land *land, int column, int row, int step_x, int step_z)
{
    tarn_image_offset *own = &land->images[(ptrdiff_t)row * land->width + column];
    if (!tarn_image_is_land(*own))
        return;
    const tarn_image_offset other = tarn_image_at(land, column + step_x, row + step_z);
    const int x = other.x + step_x, z = other.z + step_z;
    if (tarn_squared_cells(x, z) <
        tarn_min(tarn_squared_cells(own->x, own->z), TARN_IMAGE_REACH * TARN_IMAGE_REACH))
        *own = (tarn_image_offset){(int8_t)x, (int8_t)z};
}

/* Danielsson's distance transform (1980), which leaves offsets to the nearest water. */
static void find_nearest_water(const tarn_land *land)
{
    for (int direction = 1; direction >= -1; direction -= 2) {
        for (int i = 0; i < land->height; i++) {
            const int row = direction > 0 ? i : land->height - 1 - i;
            for (int column = 0; column < land->width; column++) {
                relax_from_neighbour(land, column, row, 0, -direction);
                relax_from_neighbour(land, column, row, -1, 0);
            }
            for (int column = land->width - 1; column >= 0; column--)
                relax_from_neighbour(land, column, row, 1, 0);
        }
    }
}

/* Turns offsets to the nearest water into offsets to mirror images. The shore is half a cell short
 * of the nearest water. If the image would fall on other land, as across a narrow channel, the
 * nearest water is used instead. */
void tarn_ripples_build_images(tarn_ripples *ripples)
{
    assert((size_t)ripples->land.width * (size_t)ripples->land.height <= ripples->land.capacity);
    const tarn_land *land = &ripples->land;
    find_nearest_water(land);
    for (int row = 0; row < land->height; row++) {
        for (int column = 0; column < land->width; column++) {
            tarn_image_offset *own = &land->images[(ptrdiff_t)row * land->width + column];
            if (!tarn_image_is_land(*own) || own->x == INLAND)
                continue;
            const float stretch = 2 - 1 / sqrtf((float)tarn_squared_cells(own->x, own->z));
            const tarn_image_offset image = {(int8_t)roundf(stretch * (float)own->x),
                                             (int8_t)roundf(stretch * (float)own->z)};
            if (!tarn_image_is_land(tarn_image_at(land, column + image.x, row + image.z)))
                *own = image;
        }
    }
    if (ripples->has_land)
        return;
    ripples->has_land = true;
    tarn_ripples_tune(ripples);
    tarn_ripples_find_quadrature(ripples);
}

tarn_result tarn_ripples_set_land(tarn_ripples *ripples, const tarn_land_mask *mask)
{
    if (!ripples || (mask && (!mask->land || mask->width < 1 || mask->width > TARN_MAX_LAND_SIDE ||
                              mask->height < 1 || mask->height > TARN_MAX_LAND_SIDE)))
        return TARN_ERROR_ARGUMENT;
    if (!mask) {
        ripples->has_land = false;
        tarn_ripples_tune(ripples);
        return TARN_OK;
    }
    const size_t count = (size_t)mask->width * (size_t)mask->height;
    if (!tarn_ripples_reserve_land(ripples, count))
        return TARN_ERROR_MEMORY;
    tarn_land *land = &ripples->land;
    land->width = mask->width;
    land->height = mask->height;
    land->first_x = mask->first_x;
    land->first_z = mask->first_z;
    int max_value = 0;
    for (size_t i = 0; i < count; i++)
        max_value = tarn_max(max_value, mask->land[i]);
    for (size_t i = 0; i < count; i++)
        land->images[i] = tarn_land_mark(2 * mask->land[i] > max_value);
    tarn_ripples_build_images(ripples);
    return TARN_OK;
}

bool tarn_ripples_is_land(const tarn_ripples *ripples, double x, double z)
{
    const tarn_land *land = &ripples->land;
    const double column = x / ripples->def.cell_size + 0.5 - land->first_x,
                 row = z / ripples->def.cell_size + 0.5 - land->first_z;
    return ripples->has_land && column >= 0 && column < land->width && row >= 0 &&
           row < land->height && tarn_image_is_land(tarn_image_at(land, (int)column, (int)row));
}
