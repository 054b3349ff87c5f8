/* The ocean's autopilots, and how a boat's controls reach the sea. */
#include "scenes/ocean/ocean.h"

static const float mooring_stiffness = 0.12f;    /* m/s^2 per metre */
static const float max_mooring_acceleration = 2; /* m/s^2 */
static const float tow_stiffness = 10;           /* 1/s */
static const float water_density = 1000;         /* kg/m^3 */

/* Tuning of the course keeper. */
static const float rudder_per_radian = 1.5f, max_rudder = 0.6f;
static const float control_smoothing = 0.05f; /* per step */
static const float tacking_angle = 0.3f;      /* radians */
static const float track_lookahead = 60; /* m: a sailing leader steers for its track so far ahead */
static const float max_lag =
    4; /* m astern of its station, at which a sailing boat starts its engine */
static const float station_gain = 0.15f; /* 1/s */

/* Stations alternate between the leader's two sides. */
vec2s ocean_station(const struct entities *entities, size_t rank, enum entity_kind leader,
                    enum entity_kind kind, float heading)
{
    const float length = (length_of(entities, leader) + length_of(entities, kind)) / 2,
                row = ceilf((float)rank / 2), side = rank % 2 ? -1.0f : 1.0f,
                abeam = 2.4f * length * side * (1 + fmodf(row - 1, 3)) * (rank > 0 ? 1.0f : 0.0f),
                forward =
                    length * (row > 0 ? 1.9f - 0.5f * (row - 1) - 2 * floorf((row - 1) / 3) : 0);
    const vec2s ahead = heading_vector(heading);
    return xy(abeam * ahead.y + forward * ahead.x, forward * ahead.y - abeam * ahead.x);
}

/* Like a towing tank's carriage, this constrains surge, sway and yaw, and leaves the hull free to
 * heave, pitch and roll. */
void pilot_tow(struct scene *scene, struct entity *boat)
{
    const struct ocean *ocean = ocean_of(scene);
    const tarn_body_state state = boat->before;
    const double distance = boat->autopilot.speed *
                            (double)(scene->steps + 1 - boat->autopilot.since) /
                            OCEAN_STEPS_PER_SECOND,
                 heading = boat->launch.heading * (GLM_PI / 180);
    const vec2s next =
        from_anchor(ocean, (struct sea_position){boat->launch.x + distance * sin(heading),
                                                 boat->launch.z + distance * cos(heading)});
    const vec2s velocity = glms_vec2_scale(heading_vector((float)heading), boat->autopilot.speed);
    const float step = 1.0f / OCEAN_STEPS_PER_SECOND;
    boat->controls.throttle = boat->controls.rudder = 0;
    tarn_body_set_velocity(
        ocean->entities.bodies, boat->id,
        (tarn_vec3){velocity.x + tow_stiffness * (next.x - velocity.x * step - state.position.x),
                    state.velocity.y,
                    velocity.y + tow_stiffness * (next.y - velocity.y * step - state.position.z)},
        (tarn_vec3){state.spin.x,
                    tow_stiffness * remainderf((float)heading - heading_of(state), 2 * GLM_PIf),
                    state.spin.z});
}

void pilot_moor(struct scene *scene, struct entity *buoy)
{
    const struct ocean *ocean = ocean_of(scene);
    const tarn_body_state state = buoy->before;
    const vec2s to_mooring =
        glms_vec2_sub(from_anchor(ocean, (struct sea_position){buoy->launch.x, buoy->launch.z}),
                      xy(state.position.x, state.position.z));
    const float mass = water_density * buoy->prefab->density * state.volume;
    const float stiffness =
        fminf(mooring_stiffness, max_mooring_acceleration / (glms_vec2_norm(to_mooring) + 1));
    const vec2s force = glms_vec2_scale(to_mooring, mass * stiffness);
    tarn_body_apply_force(ocean->entities.bodies, buoy->id, (tarn_vec3){force.x, 0, force.y},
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

static void head_for(struct scene *scene, struct entity *boat, float heading, float speed)
{
    heading = sailable(tarn_ocean_water(ocean_of(scene)->sea), boat, heading);
    const float heading_error = remainderf(heading - heading_of(boat->before), 2 * GLM_PIf);
    const float rudder = glm_clamp(-rudder_per_radian * heading_error, -max_rudder, max_rudder);
    const float throttle = glm_clamp(speed / (pace_of(boat) * OCEAN_TOP_SPEED), 0, 1);
    boat->controls.rudder += control_smoothing * (rudder - boat->controls.rudder);
    boat->controls.throttle += control_smoothing * (throttle - boat->controls.throttle);
}

/* The followed boat keeps its course, weaving a little in a wind, and the others keep station on
 * it. */
void pilot_keep_station(struct scene *scene, struct entity *boat)
{
    const struct entities *entities = entities_of(scene);
    const struct entity *leader = &entities->items[entities->helm];
    if (boat == leader || leader->autopilot.steer == pilot_tow) {
        const double weave = fmin(0.015 * setting(scene->settings, OCEAN_WIND), 0.12) *
                             sin(scene_seconds(scene, 1) / 14);
        const float course = glm_rad(boat->autopilot.course);
        const tarn_vec3 velocity = boat->before.velocity;
        if (boat_is_sailing(boat, tarn_ocean_water(ocean_of(scene)->sea)))
            boat->autopilot.off_track +=
                (velocity.x * cosf(course) - velocity.z * sinf(course)) / OCEAN_STEPS_PER_SECOND;
        head_for(scene, boat,
                 course + (float)weave - atan2f(boat->autopilot.off_track, track_lookahead),
                 pace_of(boat) * setting_float(scene->settings, OCEAN_CRUISE_SPEED));
        return;
    }
    const size_t index = (size_t)(boat - entities->items);
    const float heading = glm_rad(entities->follow.heading);
    const vec2s station = ocean_station(entities, index + (index < entities->helm), leader->kind,
                                        boat->kind, heading);
    const vec2s position_error = {
        {leader->before.position.x + station.x - boat->before.position.x,
         leader->before.position.z + station.y - boat->before.position.z}};
    const vec2s target_velocity = glms_vec2_muladds(
        position_error, station_gain,
        glms_vec2_scale(heading_vector(heading),
                        leader->controls.throttle * pace_of(leader) * OCEAN_TOP_SPEED));
    boat->boat.motor_sails = glms_vec2_dot(position_error, heading_vector(heading)) > max_lag;
    head_for(scene, boat, atan2f(target_velocity.x, target_velocity.y),
             glms_vec2_norm(target_velocity));
    boat->autopilot.course = glm_deg(heading_of(boat->before));
}

void ocean_steer(struct ocean *ocean)
{
    struct entities *entities = &ocean->entities;
    struct scene *scene = &ocean->scene;
    entities_save_previous(entities);
    for (struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        if (is_steered(scene, entity))
            entity->autopilot =
                (struct autopilot){pilot_keep_station, glm_deg(heading_of(entity->before))};
        entity_steer(scene, entity,
                     entity->autopilot.steer != pilot_keep_station ||
                         setting_word(scene->settings, OCEAN_CRUISE) == 1);
        if (role_of(entity) == ROLE_PROP)
            continue;
        vehicle_right(entities, entity);
        const vec2s current = ocean_current(ocean);
        const tarn_helm helm = boat_drive(entities, entity, tarn_ocean_water(ocean->sea),
                                          (tarn_vec3){current.x, 0, current.y}, OCEAN_TOP_SPEED);
        tarn_ocean_steer(ocean->sea, entity->id, &helm);
    }
}
