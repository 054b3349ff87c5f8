/* Buoyancy and added mass, and the sum of all the loads. */
#include "forces.h"

#include "hull.h"

/* The limit on (frequency * step)^2. Symplectic Euler is stable for a spring while that is under 4,
 * or under 2 at the most damping that a step can give. A body's own waves briefly double its
 * stiffness. */
static const float max_stiffness = 0.5f;
static const float air_density = 1.225f; /* kg/m^3 */

/* The area that sets the hydrostatic stiffness. A submerged body has none until it surfaces, about
 * its own thickness away, so a fraction of the wetted area gives a lower bound. */
static float spring_area(const tarn_cut *cut)
{
    return maxf(cut->waterplane_area, cut->wet_area / 6);
}

float tarn_stiffness_scale(const tarn_cut *cut, float mass, float seconds)
{
    return minf(max_stiffness * mass / (TARN_GRAVITY * spring_area(cut) * seconds * seconds), 1);
}

/* The fraction of the net buoyancy (buoyancy minus weight) that one explicit step can apply stably.
 * Scaling only the net force leaves the draft at rest exact. */
static float stable_buoyancy_fraction(const tarn_hull *hull, float mass, float net_buoyancy)
{
    const float seconds = hull->wetting->seconds, area = spring_area(&hull->cut);
    float fraction = tarn_stiffness_scale(&hull->cut, mass, seconds);
    /* One step must not accelerate the body past its terminal velocity either. */
    const float terminal_speed = sqrtf(maxf(net_buoyancy, 0) / (0.5f * area));
    if (fraction * net_buoyancy * seconds > terminal_speed * mass)
        fraction = terminal_speed * mass / (net_buoyancy * seconds);
    return fraction;
}

static tarn_vec6 buoyancy_of(const tarn_hull *hull, const tarn_loading *loading)
{
    const tarn_vec3 direction = hull->wetting->buoyancy;
    const float scale = loading->rig ? loading->rig->scales[TARN_LOAD_BUOYANCY] : 1;
    const float buoyancy = scale * TARN_GRAVITY * hull->cut.volume,
                net_buoyancy = buoyancy - loading->weight;
    const float fraction =
        stable_buoyancy_fraction(hull, loading->mass / maxf(scale, 1), net_buoyancy);
    /* The moment is scaled as a whole: at rest it is zero. */
    return tarn_vec6_of(vec_scale(direction, loading->weight + fraction * net_buoyancy),
                        vec_cross(tarn_hull_arm(hull, hull->cut.centroid),
                                  vec_scale(direction, fraction * buoyancy)));
}

/* Finds how the body meets the water, and the loads that any water gives it. Returns whether any of
 * it is wet. */
static bool start_hull(tarn_hull *hull, const tarn_wetting *wetting)
{
    const tarn_vec3 relative = vec_sub(wetting->velocity, wetting->flow), up = wetting->up;
    const float thickness = tarn_shape_thickness(wetting->shape);
    /* The water flows along its own wave, and not into it. */
    *hull = (tarn_hull){.wetting = wetting,
                        .velocity = vec_add_scaled(relative, wetting->rotation.rows[1],
                                                   vec_dot(relative, wetting->wake_slope))};
    if (tarn_wetting_is_dry(wetting))
        return false;
    hull->submergence = smoothstep(-0.2f * thickness, thickness,
                                   wetting->surface - tarn_shape_support(wetting->shape, up));
    const tarn_vec3 travel = vec_add_scaled(hull->velocity, up,
                                            (hull->submergence - 1) * vec_dot(hull->velocity, up)),
                    level = vec_normalize(vec_cross(up, vec_axis(fabsf(up.x) < 0.7f ? 0 : 2)));
    hull->speed = vec_length(travel);
    const tarn_vec3 ahead = hull->speed > 1e-4f * vec_length(hull->velocity) + 1e-12f
                                ? vec_normalize(travel)
                                : level,
                    abeam = vec_cross(up, ahead);
    hull->axes[TARN_AHEAD] = ahead;
    hull->axes[TARN_ABEAM] = vec_length(abeam) > 1e-3f ? vec_normalize(abeam) : level;
    hull->axes[TARN_ALOFT] = vec_cross(ahead, hull->axes[TARN_ABEAM]);
    tarn_hull_add_drag(hull);
    if (!(hull->cut.wet_area > 0))
        return false;
    tarn_hull_add_lift(hull);
    return true;
}

static tarn_wrench in_world(const tarn_wetting *wetting, tarn_vec6 wrench)
{
    const float *at = wrench.at;
    return (tarn_wrench){matrix_apply(&wetting->rotation, vec(at[0], at[1], at[2])),
                         matrix_apply(&wetting->rotation, vec(at[3], at[4], at[5]))};
}

tarn_forces tarn_wetting_drag(const tarn_wetting *wetting, float mass)
{
    tarn_hull hull;
    if (!start_hull(&hull, wetting))
        return (tarn_forces){{0}};
    const tarn_matrix6 inertia = tarn_solid_inertia(wetting->shape, mass);
    tarn_vec6 acceleration;
    tarn_loads_integrate(hull.loads, (tarn_vec6){{0}}, &inertia, wetting->seconds, &acceleration);
    const tarn_wrench drag = in_world(wetting, tarn_matrix6_apply(&inertia, acceleration));
    return (tarn_forces){drag.force, drag.torque, hull.cut.volume};
}

/* A layer of water moves with each face. The waves accelerate it, as they do the water that the
 * body displaces. As the body comes down on the surface the layer thickens, and takes momentum from
 * it: that is von Karman's slamming force (1929). */
static void add_entrained_water(tarn_hull *hull)
{
    const tarn_wetting *wetting = hull->wetting;
    const tarn_vec3 none = vec(0, 0, 0), up = wetting->up,
                    acceleration = vec_scale(vec_sub(wetting->buoyancy, wetting->rotation.rows[1]),
                                             TARN_GRAVITY);
    tarn_vec6_add(&hull->loads[TARN_LOAD_ADDED_MASS].wrench,
                  tarn_matrix6_apply(&hull->faces, tarn_vec6_of(acceleration, none)),
                  hull->entrained_layer);
    const tarn_vec6 facing = tarn_matrix6_apply(&hull->faces, tarn_vec6_of(up, none));
    const float area = maxf(vec_dot(up, vec(facing.at[0], facing.at[1], facing.at[2])), 0),
                entry_speed =
                    maxf(-vec_dot(tarn_hull_velocity_at(hull, hull->cut.centroid), up), 0);
    tarn_hull_add_damper(hull, TARN_LOAD_ADDED_MASS, hull->cut.centroid, up,
                         entry_speed * area * hull->layer_growth);
}

static void scale_load(tarn_load *load, float scale)
{
    for (int i = 0; i < 6 && scale != 1; i++) {
        load->wrench.at[i] *= scale;
        for (int j = 0; j <= i; j++)
            load->damping.at[i][j] *= scale;
    }
}

/* A free body's buoyancy, weight and applied force are integrated with the rest, so that its steady
 * states are exact however stiff the dampers. Returns the sum of the loads. */
static tarn_vec6 integrate_free(tarn_hull *hull, const tarn_loading *loading, tarn_vec6 buoyancy,
                                tarn_vec3 *added_mass)
{
    const tarn_wetting *wetting = hull->wetting;
    const float *scales = loading->rig->scales,
                layer = scales[TARN_LOAD_ADDED_MASS] * hull->entrained_layer;
    for (int kind = 0; kind < TARN_LOAD_KINDS; kind++)
        scale_load(&hull->loads[kind], scales[kind]);
    hull->loads[TARN_LOAD_BUOYANCY].wrench = buoyancy;

    const tarn_matrix6 solid = tarn_solid_inertia(wetting->shape, loading->mass);
    tarn_matrix6 inertia = solid;
    for (int i = 0; i < 6; i++)
        for (int j = 0; j <= i; j++)
            inertia.at[i][j] += layer * hull->faces.at[i][j] * (i == j ? 1.00001f : 1);
    *added_mass =
        vec_scale(vec(hull->faces.at[0][0], hull->faces.at[1][1], hull->faces.at[2][2]), layer);

    const tarn_vec6 other = tarn_vec6_of(
        matrix_apply_transpose(&wetting->rotation,
                               vec_sub(loading->applied.force, vec(0, loading->weight, 0))),
        matrix_apply_transpose(&wetting->rotation, loading->applied.torque));
    tarn_vec6 acceleration;
    tarn_loads_integrate(hull->loads, other, &inertia, wetting->seconds, &acceleration);
    tarn_vec6_add(&hull->loads[TARN_LOAD_ADDED_MASS].wrench,
                  tarn_matrix6_apply(&hull->faces, acceleration), -layer);
    tarn_vec6 total = tarn_matrix6_apply(&solid, acceleration);
    tarn_vec6_add(&total, other, -1);
    return total;
}

/* Nothing is known of what else acts, so only the dampers are integrated. */
static tarn_vec6 integrate_held(tarn_hull *hull, const tarn_loading *loading, tarn_vec6 buoyancy)
{
    const tarn_matrix6 inertia = tarn_solid_inertia(hull->wetting->shape, loading->mass);
    tarn_vec6 acceleration;
    tarn_loads_integrate(hull->loads, (tarn_vec6){{0}}, &inertia, hull->wetting->seconds,
                         &acceleration);
    hull->loads[TARN_LOAD_BUOYANCY].wrench = buoyancy;
    tarn_vec6_add(&buoyancy, tarn_matrix6_apply(&inertia, acceleration), 1);
    return buoyancy;
}

void tarn_wetting_loads(tarn_wetting wetting, const tarn_loading *loading, tarn_loads *loads)
{
    const tarn_rig *rig = loading->rig;
    *loads = (tarn_loads){{{0}}};
    tarn_wetting_fade_with_depth(&wetting);
    tarn_hull hull;
    tarn_vec6 buoyancy = {{0}};
    if (start_hull(&hull, &wetting) && hull.cut.volume > 0) {
        buoyancy = buoyancy_of(&hull, loading);
        tarn_hull_add_planing(&hull);
        tarn_hull_add_wave_making(&hull);
        if (rig)
            add_entrained_water(&hull);
    }
    hull.water_density = loading->water_density;
    const tarn_vec3 wind = vec_add(tarn_water_wind(wetting.water), rig ? rig->gust : vec(0, 0, 0));
    const tarn_air air = {matrix_apply_transpose(&wetting.rotation, wind),
                          air_density / loading->water_density};
    tarn_hull_add_windage(&hull, air, rig);
    if (rig)
        tarn_hull_add_rig(&hull, air, rig, loads->foil_angles);
    if (loading->feels_bed)
        tarn_hull_add_bed(&hull, loading->mass);

    const tarn_wrench total =
        in_world(&wetting, rig ? integrate_free(&hull, loading, buoyancy, &loads->added_mass)
                               : integrate_held(&hull, loading, buoyancy));
    const int reported_parts = rig ? TARN_LOAD_KINDS : TARN_LOAD_BUOYANCY + 1;
    for (int kind = 0; kind < reported_parts; kind++)
        loads->parts[kind] = in_world(&wetting, hull.loads[kind].wrench);
    loads->total = (tarn_forces){total.force, total.torque, hull.cut.volume,
                                 loads->parts[TARN_LOAD_BUOYANCY].force};
}
