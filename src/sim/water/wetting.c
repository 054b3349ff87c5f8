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

/* Between these Froude numbers a body gets under way, and wave-making resistance takes the place of
 * the push of its own wave. */
static const float drifting_froude = 0.04f, under_way_froude = 0.09f;
static const float fast_froude = 0.4f;

/* The waves' fading is felt by a body whose draft is so many times its beam. */
/* In thicknesses. Where sampling below is costly, a body that is only awash moves with the surface.
 */
static const float awash_cover = 0.75f;
static const float shallow_draft_ratio = 1.5f, deep_draft_ratio = 3;

typedef struct plane {
    float height;    /* over the shape's origin */
    tarn_vec3 slope; /* its y is 0 */
} plane;

/* Least squares, with Tikhonov regularisation: if the points are collinear, the plane is level
 * across their line. */
static plane fit_plane(const tarn_vec3 *points, int count, float radius)
{
    tarn_vec3 mean = vec(0, 0, 0);
    for (int i = 0; i < count; i++)
        mean = vec_add(mean, points[i]);
    mean = vec_scale(mean, 1 / (float)count);
    const double regularisation = 0.01 * radius * radius;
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
    return (plane){mean.y - slope_x * mean.x - slope_z * mean.z, {slope_x, 0, slope_z}};
}

/* Finds the surface at the sample points, and the mean flow there. Returns how many are wet. */
static int sample_surface(const tarn_wetting *wetting, tarn_vec3 points[SAMPLE_COUNT],
                          tarn_vec3 *flow)
{
    const tarn_water *water = wetting->water;
    const tarn_shape_info *info = &wetting->shape->info;
    const tarn_vec3 middle = vec_mix(info->low, info->high, 0.5f),
                    half = vec_sub(info->high, middle);
    int count = 0;
    *flow = vec(0, 0, 0);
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
            points[count++] = vec(at.x, sample.height, at.z);
            *flow = vec_add(*flow, sample.velocity);
        }
    }
    *flow = vec_scale(*flow, 1 / maxf((float)count, 1));
    return count;
}

/* A water can't tell one body's wake from another's. So a body under way rises, pitches and rolls
 * with all of them, and ignores their push along its track, which for the others' averages out.
 * This is that part of the plane's slope. It overwrites the points' heights. */
static tarn_vec3 own_wave_slope(const tarn_wetting *wetting, tarn_vec3 *points, int count,
                                tarn_vec3 velocity, tarn_vec3 flow)
{
    const tarn_water *water = wetting->water;
    const float radius = wetting->shape->info.radius;
    const tarn_vec3 track = vec(velocity.x - flow.x, 0, velocity.z - flow.z);
    const float speed = vec_length(track);
    float weight =
        smoothstep(drifting_froude, under_way_froude, speed / sqrtf(2 * TARN_GRAVITY * radius));
    if (weight == 0)
        return vec(0, 0, 0);
    if (water->kind->streams) /* the faster a current, the more of the slope is the river's own */
        weight *= speed * speed / (speed * speed + flow.x * flow.x + flow.z * flow.z);
    for (int i = 0; i < count && water->kind->wake_height; i++)
        points[i].y = water->kind->wake_height(water, wetting->position.x + points[i].x,
                                               wetting->position.z + points[i].z);
    return vec_scale(track, weight * vec_dot(fit_plane(points, count, radius).slope, track) /
                                (speed * speed));
}

tarn_wetting tarn_wetting_of(const tarn_water *water, const tarn_floater *floater,
                             tarn_position position)
{
    assert(floater->shape && floater->step_seconds > 0);
    const matrix rotation = matrix_of(quat_unit(floater->orientation));
    const float reach = 2 * floater->shape->info.radius;
    tarn_wetting wetting = {.water = water,
                            .shape = floater->shape,
                            .position = position,
                            .rotation = rotation,
                            .seconds = floater->step_seconds,
                            .radiation = water->kind->is_two_way ? coupled_radiation : 1,
                            .displacing_fraction = 1,
                            .centre_of_mass = floater->centre_of_mass,
                            .velocity = matrix_apply_transpose(&rotation, floater->velocity),
                            .spin = matrix_apply_transpose(&rotation, floater->spin),
                            .up = rotation.rows[1],
                            .buoyancy = rotation.rows[1],
                            .surface = -reach};
    const bool is_grid = water->kind->is_shallow_rule;
    wetting.feedback_lag =
        water->kind->is_two_way ? maxf(wetting.seconds - (is_grid ? 0 : max_heave_lag), 0) : 0;
    tarn_vec3 points[SAMPLE_COUNT], flow;
    const int count = sample_surface(&wetting, points, &flow);
    if (count == 0)
        return wetting;
    wetting.has_water = true;
    const plane surface = fit_plane(points, count, floater->shape->info.radius);
    const tarn_vec3 normal = vec_normalize(vec_sub(vec(0, 1, 0), surface.slope));
    wetting.up = matrix_apply_transpose(&rotation, normal);
    wetting.surface =
        clamp((float)(surface.height - position.y) * normal.y, -TARN_WATER_DEEP, TARN_WATER_DEEP);
    /* The vertical velocity under a body is mostly from its own wave, which drag toward that
     * velocity would amplify. */
    if (water->kind->is_two_way && !water->kind->sample_ambient)
        flow.y = 0;
    /* And where the water can't leave out wakes' velocity, a fast body meets little else. */
    if (!water->kind->sample_ambient && !water->kind->streams) {
        const float froude =
            tarn_hypotf(floater->velocity.x, floater->velocity.z) / sqrtf(reach * TARN_GRAVITY);
        flow = vec_scale(flow, 1 - smoothstep(fast_froude, 2 * fast_froude, froude));
    }
    wetting.flow = matrix_apply_transpose(&rotation, flow);

    /* Pressure grows with depth below the surface, so buoyancy is normal to the surface, and bodies
     * move with the waves (the Froude-Krylov force). */
    const tarn_vec3 own_slope = own_wave_slope(&wetting, points, count, floater->velocity, flow);
    const float slope_weight = is_grid ? minf(max_surge_lag / wetting.seconds, 1) : 1;
    wetting.wake_slope = matrix_apply_transpose(&rotation, own_slope);
    wetting.buoyancy = matrix_apply_transpose(
        &rotation, vec_add_scaled(vec(0, 1, 0), vec_sub(own_slope, surface.slope), slope_weight));
    return wetting;
}

void tarn_wetting_fade_with_depth(tarn_wetting *wetting)
{
    const tarn_water *water = wetting->water;
    const tarn_shape *shape = wetting->shape;
    const float thickness = tarn_shape_thickness(shape),
                cover = wetting->surface - tarn_shape_support(shape, wetting->up),
                draft = wetting->surface + tarn_shape_support(shape, vec_scale(wetting->up, -1)),
                beam = vec_smallest(vec_sub(shape->info.high, shape->info.low));
    const float awash = water->kind->is_costly_below ? awash_cover : 0,
                own_draft = water->kind->is_costly_below ? draft - maxf(cover, 0) : draft;
    const float weight = maxf(smoothstep(awash * thickness, (1 + awash) * thickness, cover),
                              smoothstep(shallow_draft_ratio, deep_draft_ratio, own_draft / beam));
    if (weight == 0 || !water->kind->below)
        return;
    tarn_sounding at = {wetting->position.x, wetting->position.z, (draft + maxf(cover, 0)) / 2,
                        thickness};
    at.surface = (water->kind->sample_ambient ? water->kind->sample_ambient
                                              : water->kind->sample)(water, at.x, at.z);
    if (at.surface.depth == 0)
        return;
    const tarn_wave_motion motion = tarn_water_below(water, &at);
    const matrix *rotation = &wetting->rotation;
    wetting->flow =
        vec_mix(wetting->flow, matrix_apply_transpose(rotation, motion.velocity), weight);
    wetting->buoyancy = vec_mix(
        wetting->buoyancy,
        matrix_apply_transpose(rotation, vec_sub(vec(0, 1, 0), motion.head_gradient)), weight);
    wetting->wake_slope = vec_scale(wetting->wake_slope, 1 - weight);
}

bool tarn_floater_is_valid(const tarn_floater *floater)
{
    return floater && floater->shape && vec_is_valid(floater->position) &&
           quat_is_valid(floater->orientation) && within(vec_length(floater->velocity), 0, 1e4f) &&
           within(vec_length(floater->spin), 0, 1e4f) &&
           tarn_shape_can_centre(floater->shape, floater->centre_of_mass) &&
           within(floater->step_seconds, 1e-4f, 0.1f) && within(floater->water_density, 1, 1e5f);
}

tarn_wetting tarn_wetting_from_origin(const tarn_water *water, const tarn_floater *floater)
{
    const tarn_position shift = tarn_water_shift(water);
    const tarn_vec3 at = floater->position;
    return tarn_wetting_of(water, floater,
                           (tarn_position){at.x + shift.x, at.y + shift.y, at.z + shift.z});
}
