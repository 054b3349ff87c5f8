/* Fills the land cells with mirror images of the water in each step. See land.c. */
#include "ripples.h"

#include <assert.h>

double tarn_ripples_mirror_shores(tarn_ripples *ripples)
{
    assert(ripples->has_land && ripples->land.quadrature);
    const tarn_land *land = &ripples->land;
    float *height = ripples->height, *quadrature = land->quadrature;
    double energy = 0;
    for (int64_t z = ripples->first_z; z < ripples->first_z + ripples->def.size; z++) {
        for (int64_t x = ripples->first_x; x < ripples->first_x + ripples->def.size; x++) {
            const tarn_image_offset image =
                tarn_image_at(land, x - land->first_x, z - land->first_z);
            const ptrdiff_t cell = tarn_ripples_cell(ripples, x, z);
            if (!tarn_image_is_land(image)) {
                energy += height[cell] * height[cell] + quadrature[cell] * quadrature[cell];
                continue;
            }
            /* Images fade out smoothly inland, since a sharp edge would radiate waves. */
            const float inland = clamp(
                sqrtf((float)tarn_squared_cells(image.x, image.z)) / TARN_IMAGE_REACH - 1, 0, 1);
            const bool has_source =
                inland < 1 &&
                tarn_ripples_contains(ripples, (double)(x + image.x), (double)(z + image.z), 0);
            const float weight = 1 - inland * inland * (3 - 2 * inland);
            const ptrdiff_t source = tarn_ripples_cell(ripples, x + image.x, z + image.z);
            height[cell] = has_source ? weight * height[source] : 0;
            quadrature[cell] = has_source ? weight * quadrature[source] : 0;
        }
    }
    return energy;
}
