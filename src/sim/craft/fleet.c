/* Driven bodies, which float through the same forces as an external engine's bodies. */
#include "fleet.h"
#include "../definitions.h"
#include "../hulls/forces.h"

#include <string.h>

static const float water_density = 1000; /* kg/m^3 */

/* Tuned for handling. */
static const float max_acceleration = 5;     /* m/s^2 */
static const float proportional_gain = 1.2f; /* 1/s */
static const float integral_gain = 0.6f;     /* 1/s^2 */
static const float keel_drag = 0.4f;         /* 1/m: sway damping per unit of forward speed */
static const float turning_radius = 1.3f;    /* hull lengths, at full rudder */
static const float max_yaw_rate = 1.2f;      /* rad/s */

/* Bodies that are not a pool's are a fleet's. */
static tarn_fleet *fleet_of(const tarn_bodies *bodies)
{
    return (tarn_fleet *)((const char *)bodies - offsetof(tarn_fleet, bodies));
}

tarn_result tarn_fleet_add(tarn_fleet *fleet, const tarn_body_def *def, tarn_body_id *id)
{
    const tarn_ground *ground = fleet->ground;
    if (!id || tarn_body_check_def(def, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    tarn_vec3 outward;
    for (int face = 0; face < ground->faces; face++)
        if (ground->distance(ground, face, def->position, &outward) <= 0)
            return TARN_ERROR_OUTSIDE;
    tarn_body_def placed = *def;
    if (!tarn_body_find_free_space(&placed, ground, ground->planes))
        return TARN_ERROR_TOO_LARGE;
    const size_t slot = tarn_bodies_next_slot(&fleet->bodies);
    if (!TARN_RESERVE(fleet->bodies.runtime, fleet->vessels, fleet->vessel_capacity, slot + 1))
        return TARN_ERROR_MEMORY;
    fleet->vessels[slot] = (tarn_vessel){.rig = tarn_rig_default()};
    return tarn_bodies_add(&fleet->bodies, &placed, id);
}

void tarn_fleet_release(tarn_fleet *fleet)
{
    tarn_bodies_release_memory(&fleet->bodies);
    tarn_release(fleet->bodies.runtime, fleet->vessels);
}

tarn_result tarn_fleet_steer(tarn_fleet *fleet, tarn_body_id id, const tarn_helm *helm)
{
    if (tarn_helm_check(helm, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    if (!tarn_bodies_find(&fleet->bodies, id))
        return TARN_ERROR_NO_BODY;
    fleet->vessels[id.index].helm = *helm;
    return TARN_OK;
}

tarn_result tarn_body_set_rig(tarn_bodies *bodies, tarn_body_id id, const tarn_rig *rig)
{
    if (!bodies || bodies->are_in_water_solve || tarn_rig_check(rig, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    if (!tarn_bodies_find(bodies, id))
        return TARN_ERROR_NO_BODY;
    fleet_of(bodies)->vessels[id.index].rig = *rig;
    return TARN_OK;
}

float tarn_body_foil_angle(const tarn_bodies *bodies, tarn_body_id id, int foil)
{
    if (!tarn_bodies_find(bodies, id) || bodies->are_in_water_solve || foil < 0 ||
        foil >= TARN_MAX_FOILS)
        return 0;
    return fleet_of(bodies)->vessels[id.index].foil_angles[foil];
}

/* With no foils or propellers, the engine is a PI controller on speed and the rudder sets a target
 * yaw rate, so any shape can be driven. `velocity` is in the hull's axes. */
static void drive(tarn_body *body, tarn_vessel *vessel, tarn_vec3 velocity, float seconds)
{
    const tarn_helm helm = vessel->helm;
    const float immersion = minf(1.5f * body->submerged_volume / tarn_body_mass(body), 1);
    const float speed_error = helm.speed - velocity.z,
                length = body->shape->info.high.z - body->shape->info.low.z;
    vessel->effort = helm.speed == 0 ? 0
                                     : clamp(vessel->effort + integral_gain * speed_error * seconds,
                                             -max_acceleration, max_acceleration);
    const float surge = helm.speed == 0 ? 0
                                        : clamp(vessel->effort + proportional_gain * speed_error,
                                                -max_acceleration, max_acceleration);
    const float sway = -velocity.x * minf(keel_drag * fabsf(velocity.z), 3);
    const tarn_vec3 thrust = matrix_apply(&body->rotation, vec(sway, 0, surge));
    body->velocity =
        vec_add_scaled(body->velocity, vec(thrust.x, 0, thrust.z), immersion * seconds);

    /* The propeller's wash gives some steering at any speed. */
    const float rudder_flow = velocity.z + clamp(helm.speed, -2, 2),
                target_yaw_rate = -helm.rudder * rudder_flow / (turning_radius * length);
    body->spin.y += (clamp(target_yaw_rate, -max_yaw_rate, max_yaw_rate) - body->spin.y) *
                    immersion * minf(fabsf(rudder_flow), 4) * seconds;
}

static void step_vessel(tarn_fleet *fleet, tarn_body *body, tarn_vessel *vessel)
{
    const float seconds = fleet->seconds, mass = tarn_body_mass(body);
    const tarn_floater floater = tarn_body_floater(body, seconds);
    const tarn_wetting wetting = tarn_wetting_of(fleet->water, &floater,
                                                 (tarn_position){body->origin.x + fleet->shift.x,
                                                                 body->origin.y + fleet->shift.y,
                                                                 body->origin.z + fleet->shift.z});
    const tarn_loading loading = {mass + body->added_mass,
                                  mass * TARN_GRAVITY,
                                  water_density,
                                  &vessel->rig,
                                  {body->force, body->torque}};
    tarn_loads loads;
    tarn_wetting_loads(wetting, &loading, &loads);
    const tarn_forces forces = loads.total;
    memcpy(vessel->foil_angles, loads.foil_angles, sizeof vessel->foil_angles);
    body->entry_speed = vec_dot(vec_sub(wetting.flow, wetting.velocity), wetting.up);
    body->submerged_volume = body->wet_volume = forces.submerged_volume;
    tarn_body_apply_impulse(body, vec_scale(forces.force, seconds),
                            vec_scale(forces.torque, seconds));
    fleet->water->kind->push(fleet->water, &wetting, &vessel->wake);
    if (body->kinematic)
        return;
    if (vessel->rotor_count > 0)
        tarn_fleet_fly(fleet, body, vessel);
    else if (vessel->rig.foil_count == 0 && vessel->rig.propeller_count == 0)
        drive(body, vessel,
              vec_sub(wetting.velocity,
                      fleet->water->kind->streams
                          ? wetting.flow
                          : matrix_apply_transpose(&body->rotation, fleet->current)),
              seconds);
}

void tarn_fleet_step(tarn_fleet *fleet)
{
    tarn_bodies *bodies = &fleet->bodies;
    fleet->steps++;
    tarn_bodies_prepare(bodies, fleet->seconds);
    for (size_t slot = 0; slot < bodies->count; slot++)
        if (bodies->slots[slot].shape)
            step_vessel(fleet, &bodies->slots[slot], &fleet->vessels[slot]);
    tarn_bodies_accelerate(bodies, fleet->seconds);
    tarn_fleet_move_shells(fleet);
    tarn_bodies_move(bodies, fleet->ground, fleet->seconds);
    tarn_bodies_clear_forces(bodies);
}
