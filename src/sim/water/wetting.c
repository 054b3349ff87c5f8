#include "wetting.h"

#include <assert.h>

/* Sample points in the shape's bounding box, as fractions of its half extents. With their mirror
 * images they make 24 points, which are well spread at any orientation. */
static const tarn_vec3 sample_points[] = {
    {0.2f, 0.8f, 0.5f}, {0.5f, 0.2f, 0.8f}, {0.8f, 0.5f, 0.2f}};
enum { SAMPLE_COUNT = 8 * sizeof sample_points / sizeof *sample_points };

/* Where a body feels its own waves, they supply most of the radiation damping. */
static const float coupled_radiation = 0.3f;

/* A body feels its own waves a step late, and could be propelled by them for ever. These are the
 * longest steps, in seconds, at which that is harmless: for heave in any water, and for surge on a
 * grid. */
static const float max_heave_lag = 1.0f / 30, max_surge_lag = 1.0f / 60;

/* Fits a plane to the surface by least squares. Returns false if all the sample points are dry. */
static bool fit_plane(const tarn_water *water, const tarn_wetting *wetting, float *height,
                      tarn_vec3 *normal, tarn_vec3 *flow)
{
    const tarn_shape_info *info = &wetting->shape->info;
    const tarn_vec3 middle = vec_mix(info->low, info->high, 0.5f),
                    half = vec_sub(info->high, middle);
    tarn_vec3 points[SAMPLE_COUNT], mean = vec(0, 0, 0);
    int count = 0;
    *flow = mean;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const tarn_vec3 side =
            vec(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f);
        const tarn_vec3 at =
            matrix_apply(&wetting->rotation,
                         vec_add(middle, vec_mul(half, vec_mul(side, sample_points[i / 8]))));
        const tarn_sample sample =
            (water->kind->sample_ambient ? water->kind->sample_ambient : water->kind->sample)(
                water, wetting->position.x + at.x, wetting->position.z + at.z);
        if (sample.depth > 0) {
            points[count] = vec(at.x, sample.height, at.z);
            mean = vec_add(mean, points[count++]);
            *flow = vec_add(*flow, sample.velocity);
        }
    }
    if (count == 0)
        return false;
    mean = vec_scale(mean, 1 / (float)count);
    *flow = vec_scale(*flow, 1 / (float)count);

    /* Tikhonov regularisation: if the points are collinear, the plane is level across their
     * line. */
    const double regularisation = 0.01 * info->radius * info->radius;
    double xx = regularisation, xz = 0, zz = regularisation, xy = 0, zy = 0;
    for (int i = 0; i < count; i++) {
        const tarn_vec3 d = vec_sub(points[i], mean);
        xx += d.x * d.x;
        xz += d.x * d.z;
        zz += d.z * d.z;
        xy += d.x * d.y;
        zy += d.z * d.y;
    }
    const double determinant = xx * zz - xz * xz;
    const float slope_x = clamp((float)((xy * zz - zy * xz) / determinant), -1, 1),
                slope_z = clamp((float)((zy * xx - xy * xz) / determinant), -1, 1);
    *height = mean.y - slope_x * mean.x - slope_z * mean.z;
    *normal = vec_unit(vec(-slope_x, 1, -slope_z));
    return true;
}

tarn_wetting tarn_wetting_of(const tarn_water *water, const tarn_floater *floater,
                             tarn_position position)
{
    assert(floater->shape && floater->step_seconds > 0);
    const matrix rotation = matrix_of(quat_unit(floater->orientation));
    const float reach = 2 * floater->shape->info.radius;
    tarn_wetting wetting = {.shape = floater->shape,
                            .position = position,
                            .rotation = rotation,
                            .seconds = floater->step_seconds,
                            .radiation = water->kind->is_two_way ? coupled_radiation : 1,
                            .displacing_fraction = 1,
                            .centre_of_mass = floater->centre_of_mass,
                            .velocity = matrix_apply_transpose(&rotation, floater->velocity),
                            .spin = matrix_apply_transpose(&rotation, floater->spin),
                            .up = rotation.rows[1],
                            .surface = -reach};
    const bool is_grid = water->kind->is_shallow_rule;
    wetting.feedback_lag =
        water->kind->is_two_way ? maxf(wetting.seconds - (is_grid ? 0 : max_heave_lag), 0) : 0;
    wetting.slope_weight = is_grid ? minf(max_surge_lag / wetting.seconds, 1) : 1;
    float height;
    tarn_vec3 normal, flow;
    if (fit_plane(water, &wetting, &height, &normal, &flow)) {
        wetting.up = matrix_apply_transpose(&rotation, normal);
        wetting.surface = clamp((float)(height - position.y) * normal.y, -reach, TARN_WATER_DEEP);
        /* The vertical velocity under a body is mostly from its own wave, which drag toward that
         * velocity would amplify. */
        if (water->kind->is_two_way && !water->kind->sample_ambient)
            flow.y = 0;
        wetting.flow = matrix_apply_transpose(&rotation, flow);
    }
    return wetting;
}
