/* The ocean's autopilots, and how a boat's controls reach the sea. */
#include "scenes/ocean/ocean.h"

/* Tuning of the course keeper. */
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

/* The followed boat keeps its course, weaving a little in a wind, and the others keep station on
 * it. */
void pilot_keep_station(struct scene *scene, struct entity *boat)
{
    const struct entities *entities = entities_of(scene);
    const struct entity *leader = &entities->items[entities->helm];
    if (boat == leader || leader->autopilot.steer == pilot_tow) {
        const double weave = fmin(0.015 * setting(scene->settings, WEATHER_WIND), 0.12) *
                             sin(scene_seconds(scene, 1) / 14);
        const float course = glm_rad(boat->autopilot.course);
        const tarn_vec3 velocity = boat->before.velocity;
        if (boat_is_sailing(boat, tarn_ocean_water(ocean_of(scene)->sea)))
            boat->autopilot.off_track +=
                (velocity.x * cosf(course) - velocity.z * sinf(course)) / OCEAN_STEPS_PER_SECOND;
        pilot_head_for(tarn_ocean_water(ocean_of(scene)->sea), boat,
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
                        leader->controls.throttle * pace_of(leader) * SEA_TOP_SPEED));
    boat->boat.motor_sails = glms_vec2_dot(position_error, heading_vector(heading)) > max_lag;
    pilot_head_for(tarn_ocean_water(ocean_of(scene)->sea), boat,
                   atan2f(target_velocity.x, target_velocity.y), glms_vec2_norm(target_velocity));
    boat->autopilot.course = glm_deg(heading_of(boat->before));
}

void ocean_steer(struct ocean *ocean)
{
    struct entities *entities = &ocean->entities;
    struct scene *scene = &ocean->scene;
    entities_save_previous(entities);
    entities->steps = scene->steps;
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
                                          (tarn_vec3){current.x, 0, current.y}, SEA_TOP_SPEED);
        tarn_ocean_steer(ocean->sea, entity->id, &helm);
    }
}
