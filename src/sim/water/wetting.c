#include "wetting.h"

#include <assert.h>

/* In the shape's box, as shares of its half size. With their mirror images they make 24 places,
 * which are well spread however the box is turned. */
static const tarn_vec3 stations[] = {{0.2f, 0.8f, 0.5f}, {0.5f, 0.2f, 0.8f}, {0.8f, 0.5f, 0.2f}};
enum { STATIONS = 8 * sizeof stations / sizeof *stations };

/* Where a body feels its own waves, those do most of the damping. */
static const float echoed_radiation = 0.3f;

/* A body feels its own waves a step late, and could surf on them for ever. These are the longest
 * steps at which that does no harm: to its heave in any water, and to its surge on a grid. */
static const float harmless_lag = 1.0f / 30, harmless_surge_lag = 1.0f / 60;

/* Least squares. Returns false if all the places are dry. */
static bool fit_plane(const tarn_water *water, const tarn_wetting *wetting, float *height,
                      tarn_vec3 *normal, tarn_vec3 *flow)
{
    const tarn_shape_info *info = &wetting->shape->info;
    const tarn_vec3 middle = vec_mix(info->low, info->high, 0.5f),
                    half = vec_sub(info->high, middle);
    tarn_vec3 points[STATIONS], mean = vec(0, 0, 0);
    int count = 0;
    *flow = mean;
    for (int i = 0; i < STATIONS; i++) {
        const tarn_vec3 side =
            vec(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f);
        const tarn_vec3 at = matrix_apply(
            &wetting->rotation, vec_add(middle, vec_mul(half, vec_mul(side, stations[i / 8]))));
        const tarn_sample sample = (water->kind->feel ? water->kind->feel : water->kind->sample)(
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

    /* Where the places lie in a line, this leaves the plane level across it. */
    const double prior = 0.01 * info->radius * info->radius;
    double xx = prior, xz = 0, zz = prior, xy = 0, zy = 0;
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
                            .radiation = water->kind->echoes ? echoed_radiation : 1,
                            .firmness = 1,
                            .centre_of_mass = floater->centre_of_mass,
                            .velocity = matrix_unapply(&rotation, floater->velocity),
                            .spin = matrix_unapply(&rotation, floater->spin),
                            .up = rotation.rows[1],
                            .surface = -reach};
    const bool is_grid = water->kind->is_shallow_rule;
    wetting.echo_lag =
        water->kind->echoes ? maxf(wetting.seconds - (is_grid ? 0 : harmless_lag), 0) : 0;
    wetting.slope_weight = is_grid ? minf(harmless_surge_lag / wetting.seconds, 1) : 1;
    float height;
    tarn_vec3 normal, flow;
    if (fit_plane(water, &wetting, &height, &normal, &flow)) {
        wetting.up = matrix_unapply(&rotation, normal);
        wetting.surface = clamp((float)(height - position.y) * normal.y, -reach, TARN_WATER_DEEP);
        /* The rise under a body is mostly its own wave's, and drag toward that would feed it. */
        if (water->kind->echoes && !water->kind->feel)
            flow.y = 0;
        wetting.flow = matrix_unapply(&rotation, flow);
    }
    return wetting;
}
