#include "app/bench/plain.h"

#include <math.h>

void plain_step(const struct plain_water *water, float damping)
{
    const int side = water->side;
    const ptrdiff_t stride = side + 2;
    float *current = water->current, *previous = water->previous;
    for (int z = 1; z <= side; z++) {
        for (int x = 1; x <= side; x++) {
            const ptrdiff_t i = z * stride + x;
            const float sum =
                current[i - 1] + current[i + 1] + current[i - stride] + current[i + stride];
            previous[i] = (sum / 2 - previous[i]) * damping;
        }
    }
    for (int z = 1; z <= side; z++) {
        for (int x = 1; x <= side; x++) {
            const ptrdiff_t i = z * stride + x;
            const float newest = previous[i];
            previous[i] = current[i];
            current[i] = newest;

            const float across = current[i - 1] - newest, along = newest - previous[i + stride];
            const float length = sqrtf(across * across + 1 + along * along);
            water->normals[i] = (tarn_vec3){across / length, 1 / length, along / length};
        }
    }
}
