#include "render/wall_outline.h"

#include <stdlib.h>

enum { FIT_RADIUS = 3 }; /* cells */

static const float half_thickness = 0.22f; /* of a wall's face, as seen from above */

static bool is_wall(const struct frame_sheet *water, int x, int z)
{
    x = x < 0 ? 0 : x < water->cells.width ? x : water->cells.width - 1;
    z = z < 0 ? 0 : z < water->cells.height ? z : water->cells.height - 1;
    return water->speeds[z * water->stride + x] == 0;
}

/* Toward the water; zero away from any wall's face. */
static vec2s outward_at(const struct frame_sheet *water, int x, int z)
{
    vec2s outward = glms_vec2_zero();
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++)
            if (is_wall(water, x + i, z + j))
                outward = glms_vec2_sub(outward, (vec2s){{(float)i, (float)j}});
    return outward;
}

/* Fits a line to the nearby wall faces that point the same way as `outward`. */
static vec2s shift_at(const struct frame_sheet *water, int x, int z, vec2s outward)
{
    vec2s centroid = glms_vec2_zero(), normal = centroid;
    float total = 0;
    for (int j = -FIT_RADIUS; j <= FIT_RADIUS; j++) {
        for (int i = -FIT_RADIUS; i <= FIT_RADIUS; i++) {
            for (int side = 0; side < 4 && is_wall(water, x + i, z + j); side++) {
                const int across = side < 2 ? 2 * side - 1 : 0, along = side < 2 ? 0 : 2 * side - 5;
                const vec2s face_normal = {{(float)across, (float)along}};
                const vec2s position =
                    glms_vec2_muladds(face_normal, 0.5f, (vec2s){{(float)i, (float)j}});
                const float weight = FIT_RADIUS * FIT_RADIUS - glms_vec2_norm2(position);
                if (weight <= 0 || is_wall(water, x + i + across, z + j + along) ||
                    glms_vec2_dot(face_normal, outward) < 0)
                    continue;
                centroid = glms_vec2_muladds(position, weight, centroid);
                normal = glms_vec2_muladds(face_normal, weight, normal);
                total += weight;
            }
        }
    }
    normal = glms_vec2_normalize(normal);
    const float distance = total > 0 ? glms_vec2_dot(centroid, normal) / total : 0;
    return glms_vec2_scale(
        normal, glm_clamp(distance + (is_wall(water, x, z) ? -half_thickness : half_thickness),
                          -0.95f, 0.95f));
}

struct wall_vertex *wall_outline(const struct frame_sheet *water)
{
    const struct extent cells = water->cells;
    struct wall_vertex *vertices = calloc((size_t)(water->stride * cells.height), sizeof *vertices);
    for (int z = 0; vertices && z < cells.height; z++) {
        for (int x = 0; x < cells.width; x++) {
            const vec2s outward = outward_at(water, x, z);
            const vec2s shift =
                outward.x != 0 || outward.y != 0 ? shift_at(water, x, z, outward) : outward;
            vertices[z * water->stride + x] =
                (struct wall_vertex){(int8_t)(x > 0 && x + 1 < cells.width ? 127 * shift.x : 0),
                                     (int8_t)(z > 0 && z + 1 < cells.height ? 127 * shift.y : 0),
                                     (int8_t)ceilf(127 * water->speeds[z * water->stride + x])};
        }
    }
    return vertices;
}

size_t wall_bridges(const struct frame_sheet *water, uint32_t *indices)
{
    const ptrdiff_t down = water->stride, offsets[] = {0, 1, down + 1, 0, down + 1, down};
    const size_t per_tile = sizeof offsets / sizeof *offsets;
    size_t count = 0;
    for (int z = 0; water->speeds && z + 1 < water->cells.height; z++) {
        for (int x = 0; x + 1 < water->cells.width; x++) {
            const float *speed = water->speeds + z * down + x;
            if (speed[0] > 0 || speed[down + 1] > 0 || (speed[1] == 0 && speed[down] == 0))
                continue;
            for (size_t i = 0; indices && i < per_tile; i++)
                indices[count + i] = (uint32_t)(z * down + x + offsets[i]);
            count += per_tile;
        }
    }
    return count;
}
