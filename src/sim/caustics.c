#include <tarn/caustics.h>

#include "definitions.h"
#include "vector.h"

#include <string.h>

/* Where a ray hits the floor, in samples, and the light that it carries. */
typedef struct photon {
    float x, z, light;
} photon;

tarn_caustics_def tarn_caustics_default_def(void)
{
    return (tarn_caustics_def){.width = 256,
                               .height = 256,
                               .spacing = 0.04f,
                               .depth = 2,
                               .sun = {0, 1, 0},
                               .index = 1.333f,
                               .rays = 2};
}

/* Refracts sunlight by Snell's law. Returns the ray, scaled to descend by one unit. */
static tarn_vec3 refract(tarn_vec3 sun, float index, float slope_x, float slope_z)
{
    const tarn_vec3 normal = vec_normalize(vec(-slope_x, 1, -slope_z));
    const float cos_incidence = vec_dot(normal, sun);
    const tarn_vec3 ray = vec_sub(
        vec_scale(normal, cos_incidence - sqrtf(index * index - 1 + cos_incidence * cos_incidence)),
        sun);
    return vec_scale(ray, 1 / maxf(-ray.y, 0.05f));
}

static void trace_row(const tarn_caustics_def *def, const tarn_facet *surface, int z, photon *row)
{
    const tarn_vec3 sun = vec_normalize(def->sun), flat = refract(sun, def->index, 0, 0);
    const float depth_in_samples = def->depth / def->spacing,
                ray_weight = 1 / (float)(def->rays * def->rays);
    const tarn_facet *facets = surface + (ptrdiff_t)z * def->width;
    for (int x = 0; x < def->width; x++) {
        const tarn_vec3 refracted = refract(sun, def->index, facets[x].slope_x, facets[x].slope_z);
        row[x] = (photon){(float)x + (refracted.x - flat.x) * depth_in_samples,
                          (float)z + (refracted.z - flat.z) * depth_in_samples,
                          facets[x].light * ray_weight};
    }
}

static photon mix(photon a, photon b, float fraction)
{
    return (photon){a.x + (b.x - a.x) * fraction, a.z + (b.z - a.z) * fraction,
                    a.light + (b.light - a.light) * fraction};
}

static void splat_between_rows(const tarn_caustics_def *def, const photon *upper,
                               const photon *lower, float down, float *light)
{
    const int width = def->width, rays = def->rays;
    const float right_edge = (float)(width - 1), bottom_edge = (float)(def->height - 1),
                step = 1 / (float)rays;
    photon left = mix(upper[0], lower[0], down);
    for (int x = 1; x < width; x++) {
        const photon right = mix(upper[x], lower[x], down);
        for (int i = 0; i < rays; i++) {
            const photon ray = mix(left, right, ((float)i + 0.5f) * step);
            if (!(ray.x >= 0 && ray.x < right_edge && ray.z >= 0 && ray.z < bottom_edge))
                continue;
            const int column = (int)ray.x, row = (int)ray.z;
            const float across = ray.x - (float)column, below = ray.light * (ray.z - (float)row),
                        above = ray.light - below;
            float *cell = light + (ptrdiff_t)row * width + column;
            cell[0] += above - above * across;
            cell[1] += above * across;
            cell[width] += below - below * across;
            cell[width + 1] += below * across;
        }
        left = right;
    }
}

tarn_result tarn_cast_caustics(const tarn_caustics_def *def, const tarn_facet *surface,
                               float *light)
{
    if (!surface || !light || tarn_caustics_check_def(def, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    memset(light, 0, (size_t)def->width * (size_t)def->height * sizeof *light);
    photon rows[2][TARN_CAUSTICS_MAX_SIDE];
    trace_row(def, surface, 0, rows[0]);
    for (int z = 1; z < def->height; z++) {
        trace_row(def, surface, z, rows[z % 2]);
        for (int i = 0; i < def->rays; i++)
            splat_between_rows(def, rows[1 - z % 2], rows[z % 2],
                               ((float)i + 0.5f) / (float)def->rays, light);
    }
    return TARN_OK;
}
