/* The bed's reaction on a floater: a critically damped spring, as stiff as a step can bear, with
 * Coulomb friction. */
#include "hull.h"

static const float phase_per_step =
    0.5f; /* of the spring: a body's weight sinks 4 g dt^2 into it */
static const float max_correction_speed = 1, friction = 0.35f;
static const float sticking_speed = 1e-3f; /* m/s, below which friction is viscous */

/* The distance from a point of the shape to the bed: negative under it. */
static float clearance_of(const tarn_wetting *wetting, tarn_vec3 point, tarn_vec3 *normal)
{
    const tarn_water *water = wetting->water;
    const tarn_vec3 arm = matrix_apply(&wetting->rotation, point);
    const double x = wetting->position.x + arm.x, z = wetting->position.z + arm.z;
    tarn_vec3 up = vec(0, 1, 0);
    float bed = -TARN_WATER_DEEP;
    if (water->kind->bed) {
        bed = water->kind->bed(water, x, z, &up);
    } else {
        const tarn_sample sample = water->kind->sample(water, x, z);
        bed = sample.depth > 0 ? sample.height - sample.depth : bed;
    }
    *normal = matrix_apply_transpose(&wetting->rotation, up);
    return (float)(wetting->position.y + arm.y - bed) * up.y;
}

void tarn_hull_add_bed(tarn_hull *hull, float mass)
{
    const tarn_wetting *wetting = hull->wetting;
    const tarn_shape *shape = wetting->shape;
    tarn_vec3 normals[TARN_MAX_PROBES];
    if (clearance_of(wetting, vec(0, 0, 0), normals) > 3 * shape->info.radius)
        return;
    float depths[TARN_MAX_PROBES], total = 0, deepest = 0;
    for (int i = 0; i < shape->probe_count; i++) {
        depths[i] = maxf(shape->rounding - clearance_of(wetting, shape->probes[i], &normals[i]), 0);
        total += depths[i];
        deepest = maxf(deepest, depths[i]);
    }
    const float rate = phase_per_step / wetting->seconds, damping = 2 * mass * rate,
                spring = minf(mass * rate * rate * deepest, damping * max_correction_speed);
    tarn_load *load = &hull->loads[TARN_LOAD_BED];
    for (int i = 0; i < shape->probe_count; i++) {
        if (depths[i] == 0)
            continue;
        const tarn_vec3 normal = normals[i],
                        arm = tarn_hull_arm(
                            hull, vec_add_scaled(shape->probes[i], normal, -shape->rounding)),
                        velocity = vec_add(wetting->velocity, vec_cross(wetting->spin, arm));
        const float weight = depths[i] / total,
                    force = weight * (spring - damping * vec_dot(velocity, normal));
        if (force <= 0)
            continue;
        tarn_vec6_add(&load->wrench, tarn_jacobian(arm, normal), weight * spring);
        tarn_load_add_damper(load, arm, normal, weight * damping, velocity);
        const tarn_vec3 tangent =
            vec_normalize(vec_cross(normal, vec_axis(fabsf(normal.y) > 0.7f ? 0 : 1)));
        const float viscous =
            friction * force / maxf(vec_length(vec_reject(velocity, normal)), sticking_speed);
        tarn_load_add_damper(load, arm, tangent, viscous, velocity);
        tarn_load_add_damper(load, arm, vec_cross(normal, tangent), viscous, velocity);
    }
}
