/* Where a shape's mass must be for it to float upright. */
#include "cut.h"
#include "shape.h"

enum { BISECTIONS = 22, HEELS = 17, SMALL_HEELS = 4 }; /* of 10 degrees each */

static const float margin = 0.12f; /* stability margin, as a fraction of the smallest extent */

/* Bisects for the waterplane that submerges `volume`. Gives the cut, and the plane's offset. */
static tarn_cut find_waterplane(const tarn_shape *shape, tarn_vec3 up, float volume, float *offset)
{
    float low = -1.1f * shape->info.radius, high = -low;
    tarn_cut cut = {0};
    for (int i = 0; i < BISECTIONS; i++) {
        *offset = (low + high) / 2;
        cut = tarn_solid_clip(&shape->hull, up, *offset, NULL);
        if (cut.volume < volume)
            low = *offset;
        else
            high = *offset;
    }
    return cut;
}

/* The highest centre of mass that gives a righting moment. Heeled by an angle a toward `side`, a
 * shape rights itself if its centres of mass G and of buoyancy B have G.y < B.y + (G - B) . side /
 * tan(a). */
static float max_stable_height(const tarn_shape *shape, float volume, tarn_vec3 centre,
                               tarn_vec3 side, int heel)
{
    const float angle = TARN_PI * (float)heel / (HEELS + 1), sine = tarn_sinf(angle),
                cosine = tarn_cosf(angle);
    float offset;
    const tarn_vec3 buoyancy =
        find_waterplane(shape, vec_add_scaled(vec(0, cosine, 0), side, sine), volume, &offset)
            .centroid;
    return buoyancy.y + vec_dot(vec_sub(centre, buoyancy), side) * cosine / sine;
}

tarn_result tarn_shape_ballast(const tarn_shape *shape, float density, tarn_trim *trim)
{
    if (!shape || !trim || !within(density, 0.001f, 100))
        return TARN_ERROR_ARGUMENT;
    const tarn_shape_info *info = &shape->info;
    const float volume = minf(density, 0.9999f) * info->volume;
    *trim = (tarn_trim){0};
    const tarn_vec3 centre =
        find_waterplane(shape, vec(0, 1, 0), volume, &trim->waterline).centroid;
    /* The shape must resist a small heel about both horizontal axes, but need only recover from a
     * large heel about one. */
    float small_heel_limit = INFINITY, large_heel_limits[2] = {INFINITY, INFINITY};
    for (int direction = 0; direction < 4; direction++) {
        for (int heel = 1; heel <= HEELS; heel++) {
            const tarn_vec3 side = vec_scale(vec_axis(direction & 2), direction & 1 ? 1.0f : -1.0f);
            const float limit = max_stable_height(shape, volume, centre, side, heel);
            large_heel_limits[direction / 2] = minf(large_heel_limits[direction / 2], limit);
            small_heel_limit =
                heel <= SMALL_HEELS ? minf(small_heel_limit, limit) : small_heel_limit;
        }
    }
    const float height = minf(small_heel_limit, maxf(large_heel_limits[0], large_heel_limits[1])) -
                         margin * vec_smallest(vec_sub(info->high, info->low));
    trim->centre_of_mass = vec(centre.x, clamp(height, -2 * info->radius, 0), centre.z);
    trim->waterline = minf(trim->waterline, info->high.y);
    return TARN_OK;
}
