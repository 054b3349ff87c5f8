/* Aircraft. Thrust is along the body's own up, so it leans into what it wants to do, and banks. */
#include "fleet.h"

enum { RING = 16 };

static const float max_lean = 5; /* metres a second squared, sideways */
static const float turn_rate = 0.9f;
static const float wash_reach = 5;      /* rotor radii */
static const float wash_period = 0.45f; /* seconds from a crest to the next trough */
static const float wash_amplitude = 0.2f;

static void wash(const tarn_fleet *fleet, const tarn_vessel *vessel, tarn_vec3 hub, float radius,
                 float thrust, bool due)
{
    tarn_water *water = fleet->water;
    const float near = 1 - hub.y / (wash_reach * radius), strength = thrust * near * near;
    if (near <= 0 || hub.y < 0)
        return;
    if (due) {
        const float sign = vessel->washes % 2 ? 1.0f : -1.0f;
        water->kind->ring(
            water, (tarn_ring){{hub.x, hub.z}, 0.8f * radius, sign * wash_amplitude * strength});
        return;
    }
    const float spacing = 0.8f * radius * 2 * TARN_PI / RING;
    for (int i = 0; i < RING; i++) {
        const float turn = 2 * TARN_PI * ((float)i + 0.37f * (float)(fleet->steps % RING)) / RING;
        water->kind->add_foam(
            water, vec_along(hub, vec(tarn_cosf(turn), 0, tarn_sinf(turn)), 1.1f * radius), 1.2f,
            0.35f * strength * spacing * fleet->seconds);
    }
}

void tarn_fleet_fly(tarn_fleet *fleet, tarn_body *body, tarn_vessel *vessel)
{
    const float seconds = fleet->seconds;
    const tarn_helm helm = vessel->helm;
    if (!helm.rotors_on)
        return;
    const float fraction = tarn_body_mass(body) * body->inverse_mass; /* the rest is water */
    const tarn_vec3 up = matrix_apply(&body->rotation, vec(0, 1, 0)),
                    bow = matrix_apply(&body->rotation, vec(0, 0, 1));
    const tarn_vec3 ahead = vec_unit(vec(bow.x + 1e-6f, 0, bow.z)),
                    level = vec(body->velocity.x, 0, body->velocity.z);
    const tarn_vec3 yaw = vec(0, -helm.rudder * turn_rate, 0);
    const tarn_vec3 lean = vec_limit(
        vec_add(vec_sub(vec_scale(ahead, helm.speed), level), vec_cross(yaw, level)), max_lean);

    const float thrust =
        clamp((TARN_GRAVITY + 2.5f * (helm.climb - body->velocity.y)) / maxf(up.y, 0.5f), 0,
              2 * TARN_GRAVITY);
    body->velocity =
        vec_along(body->velocity, vec_along(helm.gust, up, thrust), fraction * seconds);
    const tarn_vec3 wanted =
        vec_along(yaw, vec_cross(up, vec_unit(vec_add(lean, vec(0, TARN_GRAVITY, 0)))), 3.5f);
    body->spin = vec_mix(body->spin, wanted, minf(thrust * seconds, 1));

    vessel->washing += seconds;
    const bool due = vessel->washing >= wash_period;
    for (int i = 0; i < vessel->rotor_count; i++)
        wash(fleet, vessel, tarn_body_place(body, vessel->rotors[i].hub), vessel->rotors[i].radius,
             thrust / TARN_GRAVITY, due);
    vessel->washing -= due ? wash_period : 0;
    vessel->washes += due;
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
