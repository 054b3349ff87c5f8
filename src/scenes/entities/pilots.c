/* Autopilots for the open sea: a tow, a mooring, and a helmsman who makes good a course. */
#include "scenes/entities/entities.h"

enum { STEPS_PER_SECOND = 60 };

static const float mooring_stiffness = 0.12f;    /* m/s^2 per metre */
static const float max_mooring_acceleration = 2; /* m/s^2 */
static const float tow_stiffness = 10;           /* 1/s */
static const float water_density = 1000;         /* kg/m^3 */

/* Tuning of the helmsman. */
static const float rudder_per_radian = 1.5f, max_rudder = 0.6f;
static const float control_smoothing = 0.05f; /* per step */
static const float tacking_angle = 0.3f;      /* radians */

/* Bodies are measured from the same origin as the camera. */
static vec2s from_origin(const struct scene *scene, double x, double z)
{
    return xy((float)(x - scene->camera.origin_x), (float)(z - scene->camera.origin_z));
}

/* Like a towing tank's carriage, this constrains surge, sway and yaw, and leaves the hull free to
 * heave, pitch and roll. */
void pilot_tow(struct scene *scene, struct entity *boat)
{
    const struct entities *entities = entities_of(scene);
    const tarn_body_state state = boat->before;
    const double distance = boat->autopilot.speed *
                            (double)(entities->steps + 1 - boat->autopilot.since) /
                            STEPS_PER_SECOND,
                 heading = boat->launch.heading * (GLM_PI / 180);
    const vec2s next = from_origin(scene, boat->launch.x + distance * sin(heading),
                                   boat->launch.z + distance * cos(heading));
    const vec2s velocity = glms_vec2_scale(heading_vector((float)heading), boat->autopilot.speed);
    const float step = 1.0f / STEPS_PER_SECOND;
    boat->controls.throttle = boat->controls.rudder = 0;
    tarn_body_set_velocity(
        entities->bodies, boat->id,
        (tarn_vec3){velocity.x + tow_stiffness * (next.x - velocity.x * step - state.position.x),
                    state.velocity.y,
                    velocity.y + tow_stiffness * (next.y - velocity.y * step - state.position.z)},
        (tarn_vec3){state.spin.x,
                    tow_stiffness * remainderf((float)heading - heading_of(state), 2 * GLM_PIf),
                    state.spin.z});
}

void pilot_moor(struct scene *scene, struct entity *buoy)
{
    const struct entities *entities = entities_of(scene);
    const tarn_body_state state = buoy->before;
    const vec2s to_mooring = glms_vec2_sub(from_origin(scene, buoy->launch.x, buoy->launch.z),
                                           xy(state.position.x, state.position.z));
    const float mass = water_density * buoy->prefab->density * state.volume;
    const float stiffness =
        fminf(mooring_stiffness, max_mooring_acceleration / (glms_vec2_norm(to_mooring) + 1));
    const vec2s force = glms_vec2_scale(to_mooring, mass * stiffness);
    tarn_body_apply_force(entities->bodies, buoy->id, (tarn_vec3){force.x, 0, force.y},
                          state.position);
}

/* A course too near the wind is made by beating: the boat holds its tack until the course lies well
 * on the other side of the wind. */
static float sailable(const tarn_water *water, const struct entity *boat, float course)
{
    const float to_wind = angle_to_wind(water, course);
    if (!boat_is_sailing(boat, water) || fabsf(to_wind) >= CLOSE_HAULED)
        return course;
    const float tack = copysignf(1, angle_to_wind(water, heading_of(boat->before)));
    return course + to_wind - (to_wind * tack < -tacking_angle ? -tack : tack) * CLOSE_HAULED;
}

void pilot_head_for(const tarn_water *water, struct entity *boat, float heading, float speed)
{
    heading = sailable(water, boat, heading);
    const float heading_error = remainderf(heading - heading_of(boat->before), 2 * GLM_PIf);
    const float rudder = glm_clamp(-rudder_per_radian * heading_error, -max_rudder, max_rudder);
    const float throttle = glm_clamp(speed / (pace_of(boat) * SEA_TOP_SPEED), 0, 1);
    boat->controls.rudder += control_smoothing * (rudder - boat->controls.rudder);
    boat->controls.throttle += control_smoothing * (throttle - boat->controls.throttle);
}
