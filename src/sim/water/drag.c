/* Drag and lift, from the wet faces.
 *
 * A patch of area A that moves at speed u along its normal feels a pressure of k u |u|, as in
 * Newton's theory. Against the motion that is drag, and across it lift. Holding |u| for the step
 * makes each patch a damper, and their sum a symmetric 6 by 6 matrix C over the body's velocity and
 * spin. Backward Euler, (M + C dt) v' = M v, then only ever takes energy out, however light the
 * body and however long the step. */
#include "wetting.h"

#include <assert.h>

/* k, for windward and leeward faces. A flat plate then has a drag coefficient of 1.12, and a
 * faceted sphere half that. */
static const float pressure_coefficient = 0.42f, suction_coefficient = 0.14f;
static const float sphere_drag_coefficient = 0.47f;
static const float skin_friction = 0.004f;
/* At an angle of attack, the centre of pressure moves toward the leading edge, which turns a plate
 * broadside to the flow. */
static const float leading_edge_bias = 0.75f;
/* Quadratic drag alone never quite stops a body, so below this fraction of sqrt(g * thickness) drag
 * is linear. Anything over 1.02 times as dense as water sinks faster than that. */
static const float linear_drag_fraction = 0.3f;
/* Radiation damping: near the surface, waves carry energy away with a force proportional to u. The
 * coefficients are in m/s, for heave and for surge or sway. */
static const float heave_radiation = 1.3f, surge_radiation = 0.15f;
static const float skin_radiation = 0.01f;

typedef struct dampers {
    tarn_face_listener listener;
    const tarn_wetting *wetting;
    tarn_vec3 relative_velocity; /* of the centre of mass, relative to the water */
    float min_speed;
    float wave_depth;   /* faces deeper than this make few waves */
    float skin_damping; /* skin friction, which is the same along every axis */
    float spin_damping; /* its linear, low-speed part, which only damps the spin */
    float c[6][6];      /* the lower triangle of C */
} dampers;

static void add_damper(dampers *sum, tarn_vec3 arm, tarn_vec3 direction, float coefficient)
{
    assert(coefficient >= 0);
    const tarn_vec3 angular = vec_cross(arm, direction);
    const float jacobian[6] = {direction.x, direction.y, direction.z,
                               angular.x,   angular.y,   angular.z};
    for (int row = 0; row < 6; row++)
        for (int column = 0; column <= row; column++)
            sum->c[row][column] += coefficient * jacobian[row] * jacobian[column];
}

static float wave_attenuation(const dampers *sum, float depth)
{
    const float fraction = depth / sum->wave_depth;
    return 1 / (1 + fraction * fraction * fraction * fraction);
}

static void add_patch(dampers *sum, tarn_vec3 point, tarn_vec3 normal, float area)
{
    const tarn_wetting *wetting = sum->wetting;
    const tarn_vec3 arm = vec_sub(point, wetting->centre_of_mass);
    const tarn_vec3 velocity = vec_add(sum->relative_velocity, vec_cross(wetting->spin, arm));
    const float speed = maxf(vec_length(velocity), sum->min_speed),
                normal_speed = vec_dot(velocity, normal), upward = vec_dot(normal, wetting->up);
    const float leading = vec_dot(point, vec_along(velocity, normal, -normal_speed)) /
                          (speed * wetting->shape->info.radius);
    const float waves = wave_attenuation(sum, wetting->surface - vec_dot(wetting->up, point));
    const float form_drag =
        maxf((normal_speed > 0 ? pressure_coefficient : -suction_coefficient) * normal_speed,
             suction_coefficient * sum->min_speed) *
        (1 + leading_edge_bias * clamp(leading, -1, 1));
    /* The body's own waves act as a spring of stiffness g per unit area. A delayed spring adds
     * energy, and this much damping removes the same amount. */
    const float lag_damping = TARN_GRAVITY * wetting->feedback_lag * waves;
    add_damper(sum, arm, normal,
               (form_drag + lag_damping + surge_radiation * waves * (1 - upward * upward)) * area);
    /* Not along the normal, which would brake a boat's sloping bow as if it were heaving. */
    const float heave = wetting->radiation * heave_radiation * waves * upward * upward;
    if (heave > 1e-3f)
        add_damper(sum, arm, wetting->up, heave * area);
    sum->spin_damping += suction_coefficient * sum->min_speed * area;
    sum->skin_damping += (skin_friction * speed + skin_radiation * waves) * area;
}

/* One sample at a large face's centroid would miss its rotation, so large faces use three-point
 * Gaussian quadrature. */
static void on_wet_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    dampers *sum = (dampers *)listener;
    const float area = vec_length(face->area);
    const tarn_vec3 normal = vec_unit(face->area);
    if (area < 0.01f * sum->wetting->shape->area) {
        add_patch(sum, face->centre, normal, area);
        return;
    }
    for (int i = 2; i < face->corner_count; i++) {
        const tarn_vec3 vertices[] = {face->corners[0], face->corners[i - 1], face->corners[i]};
        const tarn_vec3 centroid =
            vec_scale(vec_add(vec_add(vertices[0], vertices[1]), vertices[2]), 1.0f / 3);
        const float double_area = vec_length(
            vec_cross(vec_sub(vertices[1], vertices[0]), vec_sub(vertices[2], vertices[0])));
        for (int k = 0; k < 3; k++)
            add_patch(sum, vec_mix(centroid, vertices[k], 0.5f), normal, double_area / 6);
    }
}

/* A sphere is done analytically. Facets would give it a preferred orientation, and spurious
 * rotational drag. */
static tarn_cut add_sphere(dampers *sum)
{
    const tarn_wetting *wetting = sum->wetting;
    const float r = wetting->shape->rounding, cap = clamp(wetting->surface + r, 0, 2 * r);
    const float fraction = cap / (2 * r), great_circle = TARN_PI * r * r;
    const tarn_cut cut = {
        .volume = TARN_PI * cap * cap * (r - cap / 3),
        .centroid = vec_scale(wetting->up, -0.75f * (2 * r - cap) * (2 * r - cap) / (3 * r - cap)),
        .wet_area = 4 * great_circle * fraction,
        .waterplane_area = TARN_PI * cap * (2 * r - cap)};
    const tarn_vec3 arm = vec_scale(wetting->centre_of_mass, -1);
    const float speed = vec_length(vec_add(sum->relative_velocity, vec_cross(wetting->spin, arm)));
    const float form_drag =
        sphere_drag_coefficient / 2 * great_circle * fraction * maxf(speed, sum->min_speed);
    const float rotational_drag =
        (skin_friction * vec_length(wetting->spin) * r + suction_coefficient * sum->min_speed) *
        cut.wet_area * r * r * 2 / 3;
    const float lag_damping = TARN_GRAVITY * wetting->feedback_lag *
                              wave_attenuation(sum, wetting->surface) * cut.wet_area / 3;
    for (int axis = 0; axis < 3; axis++) {
        add_damper(sum, arm, vec_axis(axis),
                   form_drag + lag_damping + surge_radiation * cut.waterplane_area);
        sum->c[3 + axis][3 + axis] += rotational_drag;
    }
    add_damper(sum, arm, wetting->up,
               wetting->radiation * heave_radiation / 2 * cut.waterplane_area);
    return cut;
}

/* Solves a x = b in place, by LDL^T (square-root-free Cholesky). Reads only the lower triangle. */
static void solve_ldlt(double a[6][6], double b[6])
{
    for (int i = 0; i < 6; i++) {
        for (int row = 5; row > i; row--) {
            const double factor = a[row][i] / a[i][i];
            for (int column = i + 1; column <= row; column++)
                a[row][column] -= factor * a[column][i];
            b[row] -= factor * b[i];
        }
    }
    for (int i = 5; i >= 0; i--) {
        for (int row = i + 1; row < 6; row++)
            b[i] -= a[row][i] * b[row];
        b[i] /= a[i][i];
    }
}

static tarn_wrench backward_euler(const dampers *sum, float mass)
{
    assert(mass > 0 && sum->skin_damping >= 0);
    const tarn_wetting *wetting = sum->wetting;
    const tarn_shape_info *info = &wetting->shape->info;
    const double density = (double)mass / info->volume;
    double m[6][6] = {{0}}, a[6][6], old_velocity[6], new_velocity[6] = {0}, wrench[6] = {0};
    for (int i = 0; i < 3; i++) {
        m[i][i] = mass;
        for (int j = 0; j < 3; j++)
            m[3 + i][3 + j] = density * info->inertia[i][j];
        old_velocity[i] = vec_part(sum->relative_velocity, i);
        old_velocity[3 + i] = vec_part(wetting->spin, i);
    }
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            /* a = M + C dt, with skin friction distributed like the mass. C's diagonal is enlarged
             * slightly, to outweigh its rounding error. */
            const float friction = sum->skin_damping + (i < 3 ? 0 : sum->spin_damping);
            const double damping = wetting->seconds * sum->c[i][j] * (i == j ? 1 + 1e-5 : 1);
            a[i][j] = m[i][j] * (1 + (double)wetting->seconds * friction / mass) + damping;
            new_velocity[i] += m[i][j] * old_velocity[j];
        }
    }
    solve_ldlt(a, new_velocity);
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
            wrench[i] += m[i][j] * (new_velocity[j] - old_velocity[j]) / wetting->seconds;
    return (tarn_wrench){vec((float)wrench[0], (float)wrench[1], (float)wrench[2]),
                         vec((float)wrench[3], (float)wrench[4], (float)wrench[5])};
}

tarn_wrench tarn_wetting_drag(const tarn_wetting *wetting, float mass, tarn_cut *cut)
{
    *cut = (tarn_cut){0};
    if (tarn_wetting_is_dry(wetting))
        return (tarn_wrench){0};
    const tarn_shape *shape = wetting->shape;
    const float thickness = 3 * shape->info.volume / shape->area; /* a sphere's radius */
    dampers sum = {.listener = {on_wet_face},
                   .wetting = wetting,
                   .relative_velocity = vec_sub(wetting->velocity, wetting->flow),
                   .min_speed = linear_drag_fraction * sqrtf(TARN_GRAVITY * thickness),
                   .wave_depth = 2 * thickness};
    *cut = shape->kind == TARN_SHAPE_SPHERE ? add_sphere(&sum)
                                            : tarn_wetting_cut(wetting, &sum.listener);
    return cut->wet_area > 0 ? backward_euler(&sum, mass) : (tarn_wrench){0};
}
