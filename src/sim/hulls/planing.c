/* Planing, by Savitsky's equations (1964), with the beam b, wetted length lambda b, trim tau and
 * deadrise beta measured from the wet faces. Angles are in degrees:
 *
 *     C0 = 0.012 tau^1.1 sqrt(lambda)      C = C0 - 0.0065 beta C0^0.6      lift = C b^2 U^2 / 2
 *
 * That is his dynamic part, which acts three quarters of the way forward. His static part comes to
 * about half of the buoyancy in calm water, as Zarnick (1978) also found. */
#include "hull.h"
#include "stations.h"

static const float pile_up = TARN_PI / 2; /* Wagner's wetted width, over that in calm water */
static const float centre_of_pressure = 0.75f, lost_buoyancy = 0.5f;
static const float degrees = 180 / TARN_PI;

/* Tuned: a hull planes as far as it is fast, has a transom, and is flat. */
static const float slow_froude = 0.4f, fast_froude = 0.9f;
static const float min_transom = 0.3f, full_transom = 0.7f; /* of the frontal area */
static const float flat_deadrise = 30, steep_deadrise = 50;
/* Tuned, over the lift's own damping times the wet keel's length squared: enough to stop
 * porpoising. */
static const float pitch_damping = 0.3f;
/* Tuned to his trim. Until the lift matches the buoyancy, the stern sits in the hull's own trough,
 * and loses this fraction of the difference. */
static const float stern_suction = 0.25f;
static const float hump_trim = 4,
                   max_hump_trim = 6; /* between these, the bottom has left that trough */
static const float slender_from = 3.2f, slender_to = 4; /* lambda: a slender hull has no hump */
/* The limits of his data. */
static const float min_lift_coefficient = 0.02f, min_trim = 1, max_trim = 15;

typedef struct bottom {
    tarn_face_listener listener;
    const tarn_hull *hull;
    tarn_slicing along;
    float areas[TARN_STATIONS]; /* as seen from below */
    tarn_vec3 normal;           /* a sum that favours the stern, where the flow leaves */
    float rise, run;            /* sums that give the deadrise */
} bottom;

static void add_bottom_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    bottom *sum = (bottom *)listener;
    const tarn_hull *hull = sum->hull;
    const float downward = -vec_dot(vec_normalize(face->area), hull->axes[TARN_ALOFT]),
                is_bottom = smoothstep(0.2f, 0.5f, downward);
    for (int i = 0; i + 2 < face->corner_count && downward > 0; i++) {
        tarn_vec3 corners[3];
        tarn_slices slices;
        const tarn_vec3 area = tarn_face_triangle(face, i, corners);
        const float shadow = -vec_dot(area, hull->axes[TARN_ALOFT]);
        tarn_slice_triangle(&sum->along, corners, &slices);
        float weight = 0;
        for (int station = slices.first; station < slices.end; station++) {
            const float aft = 1 - ((float)station + 0.5f) / TARN_STATIONS;
            sum->areas[station] += shadow * slices.fractions[station];
            weight += is_bottom * aft * aft * slices.fractions[station];
        }
        sum->normal = vec_add_scaled(sum->normal, area, weight);
        sum->rise += weight * fabsf(vec_dot(area, hull->axes[TARN_ABEAM]));
        sum->run += weight * shadow;
    }
}

/* The bottom under a plane that is `lift` above the surface. */
static bottom bottom_under(const tarn_hull *hull, float lift)
{
    const tarn_wetting *wetting = hull->wetting;
    bottom sum = {{add_bottom_face},
                  hull,
                  {hull->axes[TARN_AHEAD], hull->low[TARN_AHEAD],
                   tarn_hull_extent(hull, TARN_AHEAD) / TARN_STATIONS, TARN_STATIONS}};
    tarn_solid_clip(&wetting->shape->hull, wetting->up, wetting->surface + lift, &sum.listener);
    return sum;
}

void tarn_hull_add_planing(tarn_hull *hull)
{
    const tarn_wetting *wetting = hull->wetting;
    float weight = smoothstep(slow_froude, fast_froude, tarn_hull_froude(hull)) *
                   smoothstep(min_transom, full_transom, hull->separated_stern) *
                   (1 - hull->submergence);
    if (weight == 0 || !(tarn_hull_extent(hull, TARN_AHEAD) > 1e-6f))
        return;
    /* The water piles up, and wets the bottom further out, as far as the chines. */
    const bottom calm = bottom_under(hull, 0),
                 raised = bottom_under(hull, (pile_up - 1) * hull->draft);
    float area = 0, calm_area = 0, beam = 0;
    for (int station = 0; station < TARN_STATIONS; station++) {
        const float wet = minf(pile_up * calm.areas[station], raised.areas[station]);
        area += wet;
        calm_area += calm.areas[station];
        beam = maxf(beam, wet / calm.along.thickness);
    }
    const float deadrise = degrees * tarn_atan2f(calm.rise, calm.run);
    weight *= 1 - smoothstep(flat_deadrise, steep_deadrise, deadrise);
    if (weight == 0 || !(beam > 1e-6f && calm.run > 0))
        return;
    hull->planing = weight;

    const tarn_vec3 ahead = hull->axes[TARN_AHEAD], normal = vec_normalize(calm.normal);
    const float length = area / beam;
    const tarn_vec3 middle = hull->shadow_centre[TARN_ALOFT],
                    centre = vec_add_scaled(middle, ahead,
                                            hull->low[TARN_AHEAD] + centre_of_pressure * length -
                                                vec_dot(middle, ahead));
    const float normal_speed = vec_dot(tarn_hull_velocity_at(hull, centre), normal),
                trim = clamp(degrees * normal_speed / hull->speed, min_trim, max_trim);
    const float flat_lift = 0.012f * tarn_powf(trim, 1.1f) * sqrtf(length / beam),
                deadrise_factor =
                    maxf(1 - 0.0065f * deadrise *
                                 tarn_powf(maxf(flat_lift, min_lift_coefficient), -0.4f),
                         0.3f);
    const float coefficient =
        weight * flat_lift * deadrise_factor * degrees / trim * beam * beam * hull->speed / 2;
    const float keel = tarn_hull_extent(hull, TARN_AHEAD);
    tarn_hull_add_spin_damper(hull, TARN_LOAD_DAMPING, hull->axes[TARN_ABEAM],
                              pitch_damping * coefficient * keel * keel);
    tarn_hull_add_damper(hull, TARN_LOAD_FRICTION, middle, ahead,
                         weight * maxf(area - calm_area, 0) *
                             tarn_skin_friction(hull->speed, length));
    const float lift = coefficient * maxf(normal_speed, 0),
                buoyancy = weight * TARN_GRAVITY * hull->cut.volume;
    const float at_hump = smoothstep(0, min_trim, degrees * normal_speed / hull->speed) *
                          (1 - smoothstep(hump_trim, max_hump_trim, trim)) *
                          (1 - smoothstep(slender_from, slender_to, length / beam)) * weight *
                          (1 - hull->blunt_bow);
    const tarn_vec3 transom = vec_add_scaled(centre, ahead, -centre_of_pressure * length);
    tarn_load *load = &hull->loads[TARN_LOAD_PLANING];
    tarn_vec6_add(&load->wrench, tarn_jacobian(tarn_hull_arm(hull, transom), normal),
                  stern_suction * maxf(buoyancy - lift, 0) * at_hump);
    if (normal_speed <= 0)
        return;
    tarn_hull_add_damper(hull, TARN_LOAD_PLANING, centre, normal, coefficient);

    /* Along the bottom's normal, so that the loss takes its part of the transom's drag with it. */
    const float loss = lost_buoyancy * minf(buoyancy, lift);
    tarn_vec6_add(&load->wrench, tarn_jacobian(tarn_hull_arm(hull, hull->cut.centroid), normal),
                  loss);
    /* Its own wave tilts this lift, as it does the buoyancy. */
    tarn_vec6_add(&load->wrench, tarn_jacobian(tarn_hull_arm(hull, centre), wetting->wake_slope),
                  lift - loss);
}
