#include <tarn/caustics.h>

#include "definitions.h"
#include "vector.h"

#include <string.h>

/* Where a ray lands, in samples, and how much it carries. */
typedef struct landing {
    float x, z, light;
} landing;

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

/* Snell's law. Gives the run along x and z for each unit of descent. */
static tarn_vec3 bend(tarn_vec3 sun, float index, float slope_x, float slope_z)
{
    const tarn_vec3 normal = vec_unit(vec(-slope_x, 1, -slope_z));
    const float facing = vec_dot(normal, sun);
    const tarn_vec3 ray =
        vec_sub(vec_scale(normal, facing - sqrtf(index * index - 1 + facing * facing)), sun);
    return vec_scale(ray, 1 / maxf(-ray.y, 0.05f));
}

static void aim_row(const tarn_caustics_def *def, const tarn_facet *surface, int z, landing *row)
{
    const tarn_vec3 sun = vec_unit(def->sun), flat = bend(sun, def->index, 0, 0);
    const float reach = def->depth / def->spacing, fraction = 1 / (float)(def->rays * def->rays);
    const tarn_facet *facets = surface + (ptrdiff_t)z * def->width;
    for (int x = 0; x < def->width; x++) {
        const tarn_vec3 run = bend(sun, def->index, facets[x].slope_x, facets[x].slope_z);
        row[x] = (landing){(float)x + (run.x - flat.x) * reach, (float)z + (run.z - flat.z) * reach,
                           facets[x].light * fraction};
    }
}

static landing mix(landing a, landing b, float fraction)
{
    return (landing){a.x + (b.x - a.x) * fraction, a.z + (b.z - a.z) * fraction,
                     a.light + (b.light - a.light) * fraction};
}

static void cast_between(const tarn_caustics_def *def, const landing *upper, const landing *lower,
                         float down, float *light)
{
    const int width = def->width, rays = def->rays;
    const float right_edge = (float)(width - 1), bottom_edge = (float)(def->height - 1),
                step = 1 / (float)rays;
    landing left = mix(upper[0], lower[0], down);
    for (int x = 1; x < width; x++) {
        const landing right = mix(upper[x], lower[x], down);
        for (int i = 0; i < rays; i++) {
            const landing ray = mix(left, right, ((float)i + 0.5f) * step);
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
    landing rows[2][TARN_CAUSTICS_MAX_SIDE];
    aim_row(def, surface, 0, rows[0]);
    for (int z = 1; z < def->height; z++) {
        aim_row(def, surface, z, rows[z % 2]);
        for (int i = 0; i < def->rays; i++)
            cast_between(def, rows[1 - z % 2], rows[z % 2], ((float)i + 0.5f) / (float)def->rays,
                         light);
    }
    return TARN_OK;
}
