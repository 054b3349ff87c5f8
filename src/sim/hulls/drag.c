/* Skin friction, pressure drag and damping, from the wet faces.
 *
 * Where the flow separates, a patch that moves at speed u along its normal feels a pressure of
 * k u |u|, as in Newton's theory. Where it closes again behind the body, the pressures on bow and
 * stern cancel (d'Alembert's paradox). So travel meets that drag only as far as the shape is bluff
 * in that direction, while heave, sway and rotation always meet it. */
#include "hull.h"

static const float sphere_drag_coefficient = 0.47f;
static const float viscosity = 1.14e-6f; /* m^2/s, at 15 degrees Celsius */
static const float form_factor = 1.1f;   /* a fair hull's friction over a flat plate's */
static const float min_reynolds = 3e4f;
static const float blunt_from = 0.9f, blunt_to = 0.99f; /* cosines of a face that meets the flow */

/* The rest are tuned. At an angle of attack, the centre of pressure moves toward the leading edge,
 * which turns a plate broadside to the flow. */
static const float leading_edge_bias = 0.75f;
/* Quadratic drag alone never quite stops a body, so below this fraction of sqrt(g * thickness) drag
 * is linear. Anything over 1.02 times as dense as water sinks faster than that. */
static const float linear_drag_fraction = 0.3f;
/* Radiation damping: near the surface, waves carry energy away with a force proportional to u. The
 * coefficients are in m/s, for heave and for surge or sway. */
static const float heave_radiation = 1.3f, surge_radiation = 0.15f;
static const float ship_radiation = 0.45f; /* of sqrt(g * thickness), if that is more */
static const float skin_radiation = 0.01f;
/* Steady travel radiates no such waves. Linear drag leaves it above these Froude numbers. */
static const float bluff_linear_froude = 0.05f, fair_linear_froude = 0.007f;
/* The entrained layer over the width of a long plate, and at most over the draft. The first gives
 * the added masses of spheres, cubes, cylinders and plates within a quarter. */
static const float layer_per_width = 0.4f, layer_per_draft = 3;

typedef struct face_sums {
    tarn_face_listener listener;
    tarn_hull *hull;
    float min_speed, heave_radiation;
    float wave_depth; /* faces deeper than this make few waves */
    tarn_matrix6 quadratic, linear;
    float radiating_area, friction_area;
    tarn_vec3 friction_centre;
    float frontal_area[2], bluff_area[2];          /* windward, and leeward */
    tarn_vec3 local_shadow, local_low, local_high; /* along the shape's axes */
} face_sums;

/* The ITTC 1957 line. */
float tarn_skin_friction(float speed, float length)
{
    const float ln_10 = 2.3025851f, reynolds = maxf(speed * length / viscosity, min_reynolds);
    const float decades = (float)tarn_log(reynolds) / ln_10 - 2;
    return form_factor * 0.075f / (decades * decades) * speed / 2;
}

static float wave_attenuation(const face_sums *sum, float depth)
{
    const float fraction = depth / sum->wave_depth;
    return 1 / (1 + fraction * fraction * fraction * fraction);
}

static void add_patch(face_sums *sum, tarn_vec3 point, tarn_vec3 normal, float area)
{
    tarn_hull *hull = sum->hull;
    const tarn_wetting *wetting = hull->wetting;
    const tarn_vec3 arm = tarn_hull_arm(hull, point), velocity = tarn_hull_velocity_at(hull, point);
    const float speed = maxf(vec_length(velocity), sum->min_speed),
                normal_speed = vec_dot(velocity, normal), upward = vec_dot(normal, wetting->up),
                depth = maxf(wetting->surface - vec_dot(wetting->up, point), 0),
                waves = wave_attenuation(sum, depth);
    const float leading = vec_dot(point, vec_add_scaled(velocity, normal, -normal_speed)) /
                          (speed * wetting->shape->info.radius),
                bias = 1 + leading_edge_bias * clamp(leading, -1, 1);
    const float newtonian =
        (normal_speed > 0 ? TARN_PRESSURE_COEFFICIENT : -TARN_SUCTION_COEFFICIENT) * normal_speed;
    /* Suction can't exceed the water's weight above: then air comes in, as behind a transom. */
    const float form_drag = normal_speed < 0
                                ? minf(newtonian * bias, TARN_GRAVITY * depth / -normal_speed)
                                : newtonian * bias;
    const float creep = maxf(TARN_SUCTION_COEFFICIENT * sum->min_speed - newtonian, 0) * bias;
    /* The body's own waves act as a spring of stiffness g per unit area. A delayed spring adds
     * energy, and this much damping removes the same amount. */
    const float lag_damping = TARN_GRAVITY * wetting->feedback_lag * waves;
    const tarn_vec6 jacobian = tarn_jacobian(arm, normal);
    tarn_matrix6_add(&hull->faces, jacobian, area);
    tarn_matrix6_add(&sum->quadratic, jacobian, form_drag * area);
    tarn_matrix6_add(
        &sum->linear, jacobian,
        (creep + lag_damping + surge_radiation * waves * maxf(1 - upward * upward, 0)) * area);
    /* Not along the normal, which would brake a boat's sloping bow as if it were heaving. */
    const float heave = wetting->radiation * sum->heave_radiation * waves * upward * upward;
    if (heave > 1e-3f)
        tarn_matrix6_add(&sum->linear, tarn_jacobian(arm, wetting->up), heave * area);
    sum->radiating_area += waves * area;
}

static void measure_face(face_sums *sum, const tarn_wet_face *face, tarn_vec3 normal, float area)
{
    tarn_hull *hull = sum->hull;
    for (int axis = 0; axis < 3; axis++) {
        const float shadow = fabsf(vec_dot(face->area, hull->axes[axis]));
        hull->shadow[axis] += shadow;
        hull->shadow_centre[axis] = vec_add_scaled(hull->shadow_centre[axis], face->centre, shadow);
        for (int i = 0; i < face->corner_count; i++) {
            const float along = vec_dot(face->corners[i], hull->axes[axis]);
            hull->low[axis] = minf(hull->low[axis], along);
            hull->high[axis] = maxf(hull->high[axis], along);
        }
    }
    for (int i = 0; i < face->corner_count; i++) {
        hull->draft = maxf(hull->draft,
                           hull->wetting->surface - vec_dot(hull->wetting->up, face->corners[i]));
        sum->local_low = vec_min(sum->local_low, face->corners[i]);
        sum->local_high = vec_max(sum->local_high, face->corners[i]);
    }
    sum->local_shadow = vec_add(sum->local_shadow, vec_max(face->area, vec_scale(face->area, -1)));
    const float facing = vec_dot(normal, hull->axes[TARN_AHEAD]), frontal = fabsf(facing) * area;
    const bool is_leeward = facing < 0;
    const float bluffness =
        is_leeward ? tarn_separation(-facing) : smoothstep(blunt_from, blunt_to, facing);
    sum->frontal_area[is_leeward] += frontal;
    sum->bluff_area[is_leeward] += bluffness * frontal;
    const float swept_area = area * maxf(1 - bluffness * facing * facing, 0);
    sum->friction_area += swept_area;
    sum->friction_centre = vec_add_scaled(sum->friction_centre, face->centre, swept_area);
}

/* One sample at a large face's centroid would miss its rotation, so large faces use three-point
 * Gaussian quadrature. */
static void on_wet_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    face_sums *sum = (face_sums *)listener;
    const float area = vec_length(face->area);
    const tarn_vec3 normal = vec_normalize(face->area);
    measure_face(sum, face, normal, area);
    if (area < 0.01f * sum->hull->wetting->shape->area) {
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
static void add_sphere(const face_sums *sum)
{
    tarn_hull *hull = sum->hull;
    const tarn_wetting *wetting = hull->wetting;
    const float r = wetting->shape->rounding, cap = clamp(wetting->surface + r, 0, 2 * r);
    const float fraction = cap / (2 * r), great_circle = TARN_PI * r * r;
    const tarn_cut cut = hull->cut = (tarn_cut){
        .volume = TARN_PI * cap * cap * (r - cap / 3),
        .centroid = vec_scale(wetting->up, -0.75f * (2 * r - cap) * (2 * r - cap) / (3 * r - cap)),
        .wet_area = 4 * great_circle * fraction,
        .waterplane_area = TARN_PI * cap * (2 * r - cap)};
    const tarn_vec3 centre = vec(0, 0, 0);
    const float speed = vec_length(tarn_hull_velocity_at(hull, centre));
    const float form_drag =
        sphere_drag_coefficient / 2 * great_circle * fraction * maxf(speed, sum->min_speed);
    const float lag_damping = TARN_GRAVITY * wetting->feedback_lag *
                              wave_attenuation(sum, wetting->surface) * cut.wet_area / 3;
    const float area_moment = cut.wet_area * r * r * 2 / 3,
                friction = tarn_skin_friction(vec_length(wetting->spin) * r, 2 * r);
    for (int i = 0; i < 3; i++) {
        const tarn_vec3 axis = vec_axis(i);
        tarn_hull_add_damper(hull, TARN_LOAD_PRESSURE, centre, axis, form_drag);
        tarn_hull_add_damper(hull, TARN_LOAD_DAMPING, centre, axis,
                             lag_damping + surge_radiation * cut.waterplane_area);
        tarn_hull_add_spin_damper(hull, TARN_LOAD_FRICTION, axis, friction * area_moment);
        tarn_hull_add_spin_damper(hull, TARN_LOAD_DAMPING, axis,
                                  TARN_SUCTION_COEFFICIENT * sum->min_speed * area_moment);
        tarn_matrix6_add(&hull->faces, tarn_jacobian(tarn_hull_arm(hull, centre), axis),
                         cut.wet_area / 3);
    }
    tarn_hull_add_damper(hull, TARN_LOAD_DAMPING, centre, wetting->up,
                         wetting->radiation * sum->heave_radiation / 2 * cut.waterplane_area);
    /* Its added mass is half of what it displaces. */
    hull->entrained_layer = cap > 0 ? 1.5f * cut.volume / cut.wet_area : 0;
    hull->layer_growth = cap > 0 ? 1.5f * cut.waterplane_area / cut.wet_area : 0;
}

/* The layer follows Pabst's formula for a plate as long as the wet part and as large as its largest
 * shadow. At the surface, that is the shadow of the wet part and its mirror image. */
static void find_entrained_layer(const face_sums *sum)
{
    tarn_hull *hull = sum->hull;
    const float length = vec_largest(vec_sub(sum->local_high, sum->local_low)) + 1e-9f,
                width = vec_largest(sum->local_shadow) * (1 - hull->submergence / 2) / length;
    const float deep = layer_per_width * width * length / tarn_hypotf(length, width),
                shallow = layer_per_draft * hull->draft;
    const float limited = deep / (tarn_hypotf(deep, shallow) + 1e-12f);
    hull->entrained_layer = shallow * limited;
    hull->layer_growth = layer_per_draft * limited * limited * limited * (1 - hull->submergence);
}

/* A damper on spin that is spread as the shape's volume is. */
static void add_spread_spin_damping(tarn_hull *hull, tarn_load_kind kind, float coefficient)
{
    tarn_matrix6 spread = tarn_solid_inertia(hull->wetting->shape, coefficient);
    spread.at[0][0] = spread.at[1][1] = spread.at[2][2] = 0;
    tarn_load_add_dampers(&hull->loads[kind], &spread, 1,
                          tarn_vec6_of(hull->velocity, hull->wetting->spin));
}

static void add_summed_drag(face_sums *sum)
{
    tarn_hull *hull = sum->hull;
    const tarn_wetting *wetting = hull->wetting;
    const tarn_vec6 velocity = tarn_vec6_of(hull->velocity, wetting->spin);
    const tarn_vec3 ahead = hull->axes[TARN_AHEAD];
    const float bluffness = maxf(hull->blunt_bow, hull->separated_stern),
                froude = tarn_hull_froude(hull);

    tarn_dampers_scale_along(&sum->quadratic, ahead, bluffness);
    tarn_load_add_dampers(&hull->loads[TARN_LOAD_PRESSURE], &sum->quadratic, 1, velocity);

    const float bluff_ratio = froude / bluff_linear_froude,
                fair_ratio = minf(froude / fair_linear_froude, 1e6f);
    const float linear_weight = maxf(bluffness * bluffness / (1 + bluff_ratio * bluff_ratio),
                                     1 / (1 + fair_ratio * fair_ratio * fair_ratio * fair_ratio));
    const float skin_damping = skin_radiation * sum->radiating_area;
    for (int i = 0; i < 3; i++)
        sum->linear.at[i][i] += skin_damping;
    tarn_dampers_scale_along(&sum->linear, ahead, linear_weight);
    tarn_load_add_dampers(&hull->loads[TARN_LOAD_DAMPING], &sum->linear, 1, velocity);
    add_spread_spin_damping(hull, TARN_LOAD_DAMPING,
                            skin_damping +
                                TARN_SUCTION_COEFFICIENT * sum->min_speed * hull->cut.wet_area);

    const float speed =
        vec_length(hull->velocity) + vec_length(wetting->spin) * wetting->shape->info.radius / 2;
    const float friction =
        tarn_skin_friction(speed, tarn_hull_extent(hull, TARN_AHEAD)) * sum->friction_area;
    const tarn_vec3 centre = vec_scale(sum->friction_centre, 1 / (sum->friction_area + 1e-20f));
    for (int i = 0; i < 3; i++)
        tarn_hull_add_damper(hull, TARN_LOAD_FRICTION, centre, vec_axis(i), friction);
    add_spread_spin_damping(hull, TARN_LOAD_FRICTION, friction);
}

void tarn_hull_add_drag(tarn_hull *hull)
{
    const tarn_wetting *wetting = hull->wetting;
    const float thickness = tarn_shape_thickness(wetting->shape);
    face_sums sum = {.listener = {on_wet_face},
                     .hull = hull,
                     .min_speed = linear_drag_fraction * sqrtf(TARN_GRAVITY * thickness),
                     .heave_radiation =
                         maxf(heave_radiation, ship_radiation * sqrtf(TARN_GRAVITY * thickness)),
                     .wave_depth = 2 * thickness,
                     .local_low = wetting->shape->info.high,
                     .local_high = wetting->shape->info.low};
    if (wetting->shape->kind == TARN_SHAPE_SPHERE) {
        add_sphere(&sum);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        hull->low[axis] = wetting->shape->info.radius;
        hull->high[axis] = -wetting->shape->info.radius;
    }
    hull->cut = tarn_wetting_clip(wetting, &sum.listener);
    if (!(hull->cut.wet_area > 0))
        return;
    for (int axis = 0; axis < 3; axis++)
        hull->shadow_centre[axis] =
            vec_scale(hull->shadow_centre[axis], 1 / (hull->shadow[axis] + 1e-20f));
    hull->blunt_bow = minf(sum.bluff_area[0] / (sum.frontal_area[0] + 1e-20f), 1);
    hull->separated_stern = minf(sum.bluff_area[1] / (sum.frontal_area[1] + 1e-20f), 1);
    find_entrained_layer(&sum);
    add_summed_drag(&sum);
}
