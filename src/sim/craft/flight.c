/* Rotorcraft. Thrust is along the body's up axis, so a craft tilts toward the acceleration that it
 * needs, and banks in turns. */
#include "fleet.h"

enum { FOAM_SPOTS = 16 };

/* Tuned for handling. */
static const float max_horizontal_acceleration = 5;         /* m/s^2 */
static const float turn_rate = 0.9f;                        /* rad/s, at full rudder */
static const float climb_gain = 2.5f, attitude_gain = 3.5f; /* 1/s */

/* Tuned for the look of the downwash. */
static const float wash_reach = 5;        /* rotor radii */
static const float wash_period = 0.45f;   /* seconds from a crest to the next trough */
static const float wash_amplitude = 0.2f; /* metres */
static const float wave_ring_radius = 0.8f, foam_ring_radius = 1.1f; /* rotor radii */
static const float foam_spot_radius = 1.2f;                          /* metres */
static const float foam_rate = 0.35f; /* per metre of the ring, per second */

static void apply_downwash(const tarn_fleet *fleet, const tarn_vessel *vessel, tarn_vec3 hub,
                           float radius, float thrust, bool emit_ring)
{
    tarn_water *water = fleet->water;
    const float proximity = 1 - hub.y / (wash_reach * radius),
                strength = thrust * proximity * proximity;
    if (proximity <= 0 || hub.y < 0)
        return;
    if (emit_ring) {
        const float sign = vessel->washes % 2 ? 1.0f : -1.0f;
        water->kind->ring(water, (tarn_ring){{hub.x, hub.z},
                                             wave_ring_radius * radius,
                                             sign * wash_amplitude * strength});
        return;
    }
    const float spacing = wave_ring_radius * radius * 2 * TARN_PI / FOAM_SPOTS;
    for (int i = 0; i < FOAM_SPOTS; i++) {
        const float angle =
            2 * TARN_PI * ((float)i + 0.37f * (float)(fleet->steps % FOAM_SPOTS)) / FOAM_SPOTS;
        water->kind->add_foam(water,
                              vec_add_scaled(hub, vec(tarn_cosf(angle), 0, tarn_sinf(angle)),
                                             foam_ring_radius * radius),
                              foam_spot_radius, foam_rate * strength * spacing * fleet->seconds);
    }
}

void tarn_fleet_fly(tarn_fleet *fleet, tarn_body *body, tarn_vessel *vessel)
{
    const float seconds = fleet->seconds;
    const tarn_helm helm = vessel->helm;
    if (!helm.rotors_on)
        return;
    const float mass_fraction =
        tarn_body_mass(body) * body->inverse_mass; /* the rest is added mass */
    const tarn_vec3 up = matrix_apply(&body->rotation, vec(0, 1, 0)),
                    bow = matrix_apply(&body->rotation, vec(0, 0, 1));
    const tarn_vec3 heading = vec_normalize(vec(bow.x + 1e-6f, 0, bow.z)),
                    horizontal_velocity = vec(body->velocity.x, 0, body->velocity.z);
    const tarn_vec3 yaw = vec(0, -helm.rudder * turn_rate, 0);
    const tarn_vec3 acceleration =
        vec_limit(vec_add(vec_sub(vec_scale(heading, helm.speed), horizontal_velocity),
                          vec_cross(yaw, horizontal_velocity)),
                  max_horizontal_acceleration);

    const float thrust =
        clamp((TARN_GRAVITY + climb_gain * (helm.climb - body->velocity.y)) / maxf(up.y, 0.5f), 0,
              2 * TARN_GRAVITY);
    body->velocity = vec_add_scaled(body->velocity, vec_add_scaled(helm.gust, up, thrust),
                                    mass_fraction * seconds);
    const tarn_vec3 target_spin = vec_add_scaled(
        yaw, vec_cross(up, vec_normalize(vec_add(acceleration, vec(0, TARN_GRAVITY, 0)))),
        attitude_gain);
    body->spin = vec_mix(body->spin, target_spin, minf(thrust * seconds, 1));

    vessel->washing += seconds;
    const bool emit_ring = vessel->washing >= wash_period;
    for (int i = 0; i < vessel->rotor_count; i++)
        apply_downwash(fleet, vessel, tarn_body_to_world(body, vessel->rotors[i].hub),
                       vessel->rotors[i].radius, thrust / TARN_GRAVITY, emit_ring);
    vessel->washing -= emit_ring ? wash_period : 0;
    vessel->washes += emit_ring;
}

tarn_result tarn_fleet_fit_rotors(tarn_fleet *fleet, tarn_body_id id, const tarn_rotor *rotors,
                                  int count)
{
    if (count < 0 || count > TARN_MAX_ROTORS || (count > 0 && !rotors))
        return TARN_ERROR_ARGUMENT;
    for (int i = 0; i < count; i++)
        if (!tarn_rotor_is_valid(rotors[i]))
            return TARN_ERROR_ARGUMENT;
    if (!tarn_bodies_find(&fleet->bodies, id))
        return TARN_ERROR_NO_BODY;
    for (int i = 0; i < count; i++)
        fleet->vessels[id.index].rotors[i] = rotors[i];
    fleet->vessels[id.index].rotor_count = count;
    return TARN_OK;
}
