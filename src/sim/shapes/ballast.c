/* Where a shape's mass must be for it to float upright. */
#include "cut.h"
#include "shape.h"

enum { HALVINGS = 22, HEELS = 17, SMALL_HEELS = 4 }; /* of 10 degrees each */

static const float margin = 0.12f; /* of its smallest extent */

/* The cut that has the given volume, and its plane's offset. */
static tarn_cut settle(const tarn_shape *shape, tarn_vec3 up, float volume, float *offset)
{
    float low = -1.1f * shape->info.radius, high = -low;
    tarn_cut cut = {0};
    for (int i = 0; i < HALVINGS; i++) {
        *offset = (low + high) / 2;
        cut = tarn_solid_cut(&shape->hull, up, *offset, NULL);
        if (cut.volume < volume)
            low = *offset;
        else
            high = *offset;
    }
    return cut;
}

/* Heeled by an angle a toward `side`, it is turned back if its centre of mass G and of buoyancy B
 * have G.y < B.y + (G - B) . side / tan(a). */
static float highest_centre(const tarn_shape *shape, float volume, tarn_vec3 centre, tarn_vec3 side,
                            int heel)
{
    const float angle = TARN_PI * (float)heel / (HEELS + 1), sine = tarn_sinf(angle),
                cosine = tarn_cosf(angle);
    float offset;
    const tarn_vec3 buoyancy =
        settle(shape, vec_along(vec(0, cosine, 0), side, sine), volume, &offset).centroid;
    return buoyancy.y + vec_dot(vec_sub(centre, buoyancy), side) * cosine / sine;
}

tarn_result tarn_shape_ballast(const tarn_shape *shape, float density, tarn_trim *trim)
{
    if (!shape || !trim || !within(density, 0.001f, 100))
        return TARN_ERROR_ARGUMENT;
    const tarn_shape_info *info = &shape->info;
    const float volume = minf(density, 0.9999f) * info->volume;
    *trim = (tarn_trim){0};
    const tarn_vec3 centre = settle(shape, vec(0, 1, 0), volume, &trim->waterline).centroid;
    /* It must resist a small heel both ways, but need only roll back from a large one in one. */
    float steady = INFINITY, righting[2] = {INFINITY, INFINITY};
    for (int way = 0; way < 4; way++) {
        for (int heel = 1; heel <= HEELS; heel++) {
            const tarn_vec3 side = vec_scale(vec_axis(way & 2), way & 1 ? 1.0f : -1.0f);
            const float highest = highest_centre(shape, volume, centre, side, heel);
            righting[way / 2] = minf(righting[way / 2], highest);
            steady = heel <= SMALL_HEELS ? minf(steady, highest) : steady;
        }
    }
    const float height = minf(steady, maxf(righting[0], righting[1])) -
                         margin * vec_smallest(vec_sub(info->high, info->low));
    trim->centre_of_mass = vec(centre.x, clamp(height, -2 * info->radius, 0), centre.z);
    trim->waterline = minf(trim->waterline, info->high.y);
    return TARN_OK;
}
