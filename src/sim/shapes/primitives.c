/* Meshes for the built-in shapes. */
#include "solid.h"

bool tarn_solid_box(const tarn_runtime *runtime, tarn_vec3 size, tarn_solid *solid)
{
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    if (!tarn_solid_reserve(runtime, solid, 8, 12))
        return false;
    for (int i = 0; i < 8; i++)
        solid->points[solid->point_count++] =
            vec_mul(size, vec(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f));
    for (int i = 0; i < 6; i++) {
        tarn_solid_add(solid, faces[i][0], faces[i][1], faces[i][2]);
        tarn_solid_add(solid, faces[i][0], faces[i][2], faces[i][3]);
    }
    return true;
}

bool tarn_solid_capsule(const tarn_runtime *runtime, int axis, float radius, float half_straight,
                        int detail, tarn_solid *solid)
{
    /* Rings from pole to pole. A capsule has the equator twice. */
    const int doubled = half_straight > 0, rings = detail + 1 + doubled, around = 2 * detail;
    if (!tarn_solid_reserve(runtime, solid, (size_t)rings * (size_t)around,
                            2 * (size_t)rings * (size_t)around))
        return false;
    for (int ring = 0; ring < rings; ring++) {
        const bool far_half = ring > detail / 2;
        const float polar_angle =
            TARN_PI * (float)(ring - (far_half ? doubled : 0)) / (float)detail;
        const tarn_vec3 middle =
            vec_scale(vec_axis(axis), radius * tarn_cosf(polar_angle) +
                                          (far_half ? -half_straight : half_straight));
        const float ring_radius =
            ring == 0 || ring == rings - 1 ? 0 : radius * tarn_sinf(polar_angle);
        for (int i = 0; i < around; i++) {
            const float azimuth = 2 * TARN_PI * (float)i / (float)around;
            solid->points[solid->point_count++] = vec_add_scaled(
                vec_add_scaled(middle, vec_axis((axis + 1) % 3), ring_radius * tarn_cosf(azimuth)),
                vec_axis((axis + 2) % 3), ring_radius * tarn_sinf(azimuth));
        }
    }
    for (int ring = 0; ring + 1 < rings; ring++) {
        const int upper = ring > 0, lower = ring + 2 < rings; /* a pole is its ring's first point */
        for (int i = 0; i < around; i++) {
            const int next = (i + 1) % around, top = ring * around, bottom = top + around;
            const uint32_t a = (uint32_t)(top + upper * i), b = (uint32_t)(top + upper * next);
            const uint32_t c = (uint32_t)(bottom + lower * i),
                           d = (uint32_t)(bottom + lower * next);
            tarn_solid_add(solid, a, c, d);
            tarn_solid_add(solid, a, d, b);
        }
    }
    return true;
}
