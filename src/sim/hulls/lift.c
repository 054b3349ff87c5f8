/* Lift, of foils and of the wet shape itself. */
#include "hull.h"

/* Tuned. The sine of the angle at which a long wing stalls, and how much later a square one does;
 * the stall is complete at this many times that, and leaves this fraction of the lift. */
static const float stall_sine = 0.24f, short_wing_stall_sine = 0.36f, stall_width = 1.6f;
static const float stalled_lift = 0.3f;
/* The centre of pressure is this many chords ahead of the middle. Slender-body theory puts a long
 * hull's further forward, where no hull without a skeg would keep its course. */
static const float wing_lead = 0.25f, slender_lead = 0.08f;

/* Helmbold's lift slope (1942), which joins Prandtl's for long wings to Jones's for slender ones.
 */
static float lift_slope(float aspect_ratio)
{
    return 2 * TARN_PI * aspect_ratio / (2 + sqrtf(aspect_ratio * aspect_ratio + 4));
}

float tarn_load_add_lift(tarn_load *load, const tarn_lifting_surface *surface)
{
    const float speed = vec_length(surface->velocity), aspect_ratio = surface->aspect_ratio;
    const tarn_vec3 ahead = vec_normalize(surface->velocity);
    const float sine = vec_dot(ahead, surface->normal), slope = lift_slope(aspect_ratio),
                onset = stall_sine + surface->stall_delay +
                        short_wing_stall_sine / (1 + aspect_ratio * aspect_ratio),
                stall = smoothstep(onset, stall_width * onset, fabsf(sine));
    /* The force leans back from the normal to the flow by the downwash angle, which is this
     * fraction of the angle of attack. That is the induced drag. A stall loses the suction at the
     * leading edge, and then the force is normal to the surface. */
    const float induced = slope / (TARN_PI * aspect_ratio), lean = induced + (1 - induced) * stall;
    const float coefficient = surface->density / 2 * speed * surface->area * slope *
                              maxf(1 - sine * sine, 0) * (1 - (1 - stalled_lift) * stall);
    tarn_load_add_damper(load, surface->arm,
                         vec_add_scaled(surface->normal, ahead, -(1 - lean) * sine),
                         coefficient / lean, surface->velocity);
    return stall;
}

/* The shape as a wing that lifts along one axis and spans another. Its normal is the mean of its
 * faces', weighted by how they face that way: so thickness cancels, and a cube has no lift. */
static void add_wing(tarn_hull *hull, int lift_axis, int span_axis, float mirrors, float weight)
{
    const float area = hull->shadow[lift_axis] / 2, span = tarn_hull_extent(hull, span_axis);
    if (weight == 0 || !(area > 1e-4f * hull->cut.wet_area && span > 0))
        return;
    const float chord = area / span, aspect_ratio = clamp(mirrors * span / chord, 1e-3f, 30);
    const tarn_vec6 normal =
        tarn_matrix6_apply(&hull->faces, tarn_vec6_of(hull->axes[lift_axis], vec(0, 0, 0)));
    const float winglike = smoothstep(0.3f, 1, aspect_ratio),
                lead = slender_lead + (wing_lead - slender_lead) * winglike;
    const tarn_vec3 centre =
        vec_add_scaled(hull->shadow_centre[lift_axis], hull->axes[TARN_AHEAD], lead * chord);
    const tarn_lifting_surface wing = {
        .arm = tarn_hull_arm(hull, centre),
        .normal = vec_normalize(vec(normal.at[0], normal.at[1], normal.at[2])),
        .velocity = tarn_hull_velocity_at(hull, centre),
        .area = weight * area,
        .aspect_ratio = aspect_ratio,
        .density = 1};
    const float stall = tarn_load_add_lift(&hull->loads[TARN_LOAD_LIFT], &wing);
    /* A long hull's ends resist a turn. A wing's don't, about its middle, so a falling plate turns
     * broadside. */
    tarn_hull_add_spin_damper(hull, TARN_LOAD_LIFT, hull->axes[span_axis],
                              (1 - winglike) * (1 - stall) * hull->speed / 2 * wing.area *
                                  lift_slope(aspect_ratio) * chord * chord / 16);
}

void tarn_hull_add_lift(tarn_hull *hull)
{
    /* The surface acts as a mirror, and doubles the aspect ratio of what pierces it. */
    add_wing(hull, TARN_ABEAM, TARN_ALOFT, 2 - hull->submergence, 1);
    add_wing(hull, TARN_ALOFT, TARN_ABEAM, 1, hull->submergence);
}
