/* The coast's autopilots, and how any vehicle's controls reach the sea. */
#include "scenes/coast/coast.h"

#include <stb_perlin.h>

enum { PLANNING_PERIOD = 6, STUCK_LIMIT = 120, REVERSE_STEPS = 200 }; /* steps */

static const float cruise_offset = 15;   /* metres from the shore at which boats like to cruise */
static const float planning_horizon = 3; /* seconds of path that are scored */
static const float max_lateral_acceleration = 7; /* m/s^2 */
static const float traffic_lookahead = 1.5f;     /* seconds by which other boats are extrapolated */
/* A sailing boat avoids arcs that leave it too near the wind after so many metres. */
static const float tack_length = 14, pinching_cost = 12;
static const float min_sailing_mach =
    1.7f;                                /* its speed over the waves', under which it motor-sails */
static const float refloat_speed = 1.2f; /* m/s */
static const float water_density = 1000; /* kg/m^3 */

float steering_cost(const struct coast *coast, vec2s at)
{
    const vec2s half = coast_half_size(coast);
    const tarn_shore shore = tarn_sea_shore(coast->sea);
    const float from_edge = fminf(half.x - fabsf(at.x), half.y - fabsf(at.y));
    const float from_land = shore.distances ? tarn_shore_distance(shore, at.x, at.y) : 1000;
    const float shoal = fmaxf(1.5f - coast_depth(coast, at), 0);
    const float intrusion = fmaxf(7 - fminf(from_land, from_edge), 0);
    const float route_error = from_land < 100 ? from_land - cruise_offset
                                              : glms_vec2_norm(at) - 0.55f * glms_vec2_min(half);
    return 12 * shoal + intrusion * intrusion + 0.25f * sqrtf(1 + route_error * route_error);
}

static float cost_of_arc(const struct coast *coast, vec2s at, float heading, float curvature,
                         float speed, const vec2s *others, size_t other_count)
{
    enum { SEGMENTS = 6 };
    const float segment_length = fmaxf(3.5f, planning_horizon * speed / SEGMENTS);
    float total = 0;
    for (int i = 0; i < SEGMENTS; i++) {
        heading += curvature * segment_length;
        at = glms_vec2_muladds(heading_vector(heading), segment_length, at);
        float here = steering_cost(coast, at);
        for (size_t j = 0; j < other_count; j++)
            here += 1.5f * fmaxf(8 - glms_vec2_distance(at, others[j]), 0);
        total += here / (float)(i + 3);
    }
    return total;
}

float steering_cost_of_heading(const struct coast *coast, vec2s at, float heading)
{
    return cost_of_arc(coast, at, heading, 0, 0, NULL, 0);
}

/* Each kind of aircraft flies its own circle, low over the water and clear of the land ahead. */
void pilot_aircraft(struct scene *scene, struct entity *craft)
{
    const struct coast *coast = coast_of(scene);
    const tarn_body_state state = craft->before;
    const vec2s at = {{state.position.x, state.position.z}};
    const float inner = craft->kind == ENTITY_HELICOPTER ? 1.0f : 0.0f,
                radius = (0.7f - 0.22f * inner) * glms_vec2_min(coast_half_size(coast));
    const float target_heading = atan2f(at.x, at.y) + GLM_PI_2f +
                                 glm_clamp((glms_vec2_norm(at) - radius) / 15 + 0.2f, -1, 1);
    float ground = 0;
    for (int i = 0; i < 5; i++)
        ground =
            fmaxf(ground, coast_ground(coast, glms_vec2_muladds(heading_vector(heading_of(state)),
                                                                5 * (float)i, at)) *
                              1.3f);
    craft->controls.rudder =
        glm_clamp(-remainderf(target_heading - heading_of(state), 2 * GLM_PIf), -1, 1);
    craft->controls.climb =
        glm_clamp((ground + 2.6f + 3.6f * inner - state.position.y) / 4, -0.4f, 1);
    craft->controls.throttle = craft->controls.climb < 0.8f ? 0.47f : 0.1f;
    craft->rotor.is_stopped = false;
}

/* Scores a fan of constant-rudder arcs, and eases the rudder toward the cheapest. A stuck boat
 * reverses for a while. */
static void plan(struct coast *coast, struct entity *boat)
{
    static const float rudders[] = {0,      0.1f,  -0.1f,  0.22f, -0.22f, 0.38f,
                                    -0.38f, 0.62f, -0.62f, 1,     -1};
    const tarn_body_state state = boat->before;
    const vec2s at = {{state.position.x, state.position.z}};
    vec2s others[8];
    size_t other_count = 0;
    for (size_t i = 0; i < coast->entities.vehicle_count && other_count < COUNT_OF(others); i++) {
        const struct entity *other = &coast->entities.items[i];
        const vec2s predicted =
            xy(other->before.position.x + traffic_lookahead * other->before.velocity.x,
               other->before.position.z + traffic_lookahead * other->before.velocity.z);
        if (other != boat && role_of(other) == ROLE_BOAT && glms_vec2_distance(predicted, at) < 30)
            others[other_count++] = predicted;
    }
    const float heading = heading_of(state),
                turning_radius = TURNING_RADIUS * length_of(&coast->entities, boat->kind);
    const float speed = hypotf(state.velocity.x, state.velocity.z);
    const tarn_water *water = tarn_sea_water(coast->sea);
    const bool is_sailing = boat_is_sailing(boat, water);
    const float tightest = fmaxf(turning_radius, speed * speed / max_lateral_acceleration);
    float best_rudder = 0, min_cost = INFINITY;
    for (size_t i = 0; i < COUNT_OF(rudders); i++) {
        const float curvature = -rudders[i] / tightest;
        const float pinching =
            is_sailing ? fmaxf(CLOSE_HAULED -
                                   fabsf(angle_to_wind(water, heading + curvature * tack_length)),
                               0)
                       : 0;
        const float cost = cost_of_arc(coast, at, heading, curvature, speed, others, other_count) +
                           0.5f * rudders[i] * rudders[i] + pinching_cost * pinching;
        best_rudder = cost < min_cost ? rudders[i] : best_rudder;
        min_cost = fminf(cost, min_cost);
    }
    const float wave_speed = setting_float(coast->scene.settings, COAST_WAVE_SPEED);
    const bool slow = speed < (is_sailing ? 0.3f : 0.3f * wave_speed);
    boat->autopilot.stuck = boat->autopilot.stuck > STUCK_LIMIT ? -REVERSE_STEPS
                            : slow || boat->autopilot.stuck < 0
                                ? boat->autopilot.stuck + PLANNING_PERIOD
                                : 0;
    const float max_turn_speed =
        sqrtf(max_lateral_acceleration * (fabsf(best_rudder) < 0.5f ? tightest : turning_radius) /
              fmaxf(fabsf(best_rudder), 0.01f));
    boat->controls.throttle =
        boat->autopilot.stuck < 0
            ? -0.3f
            : fminf(CRUISING, max_turn_speed / (pace_of(boat) * FULL_THROTTLE * wave_speed));
    boat->controls.rudder +=
        0.35f * ((boat->autopilot.stuck < 0 ? (best_rudder < 0 ? 1.0f : -1.0f) : best_rudder) -
                 boat->controls.rudder);
}

/* A propeller is useless out of the water, so a grounded boat is pulled down the slope, and a
 * capsized one is righted. */
static void refloat(struct coast *coast, const struct entity *boat)
{
    const tarn_body_state state = boat->before;
    tarn_bodies *bodies = tarn_sea_bodies(coast->sea);
    const float displaced = coast->entities.prefabs[boat->kind].density * state.volume,
                mass = water_density * displaced;
    vehicle_right(&coast->entities, boat);
    const vec2s at = {{state.position.x, state.position.z}};
    const float reach = length_of(&coast->entities, boat->kind);
    if (state.submerged_volume > 0.9f * displaced || coast_depth(coast, at) > reach / 2)
        return;
    vec2s downhill = glms_vec2_zero();
    for (int i = 0; i < 8; i++) {
        const vec2s direction = heading_vector(GLM_PI_4f * (float)i);
        downhill = glms_vec2_muladds(
            direction, coast_depth(coast, glms_vec2_muladds(direction, reach, at)), downhill);
    }
    downhill = glms_vec2_normalize(downhill);
    const float speed_error =
        refloat_speed - downhill.x * state.velocity.x - downhill.y * state.velocity.z;
    const vec2s force =
        glms_vec2_scale(downhill, mass * TARN_GRAVITY * glm_clamp(2 * speed_error, 0, 1.5f));
    tarn_body_apply_force(bodies, boat->id, (tarn_vec3){force.x, 0, force.y}, state.position);
}

void pilot_boat(struct scene *scene, struct entity *boat)
{
    struct coast *coast = coast_of(scene);
    if ((coast->scene.steps + (size_t)(boat - coast->entities.items)) % PLANNING_PERIOD == 0)
        plan(coast, boat);
    /* Slower than the waves, it would leave no wake. */
    boat->boat.motor_sails = hypotf(boat->before.velocity.x, boat->before.velocity.z) <
                             min_sailing_mach * setting_float(scene->settings, COAST_WAVE_SPEED);
    if (boat->autopilot.stuck < 0)
        refloat(coast, boat);
}

/* An aircraft's helm for this step. Perlin noise adds gusts. */
static tarn_helm fly(const struct scene *scene, struct entity *craft, size_t number)
{
    const float time = (float)fmod((double)scene->steps / 140, 256), max_climb = 4;
    vec3s gust;
    for (int axis = 0; axis < 3; axis++)
        gust.raw[axis] = 0.5f * stb_perlin_noise3(time, 3.5f * (float)axis + 0.3f,
                                                  (float)number + 0.6f, 0, 0, 0);
    craft->rotor.speed += ((craft->rotor.is_stopped ? 0 : 0.47f) - craft->rotor.speed) / 60;
    craft->rotor.angle = fmodf(craft->rotor.angle + craft->rotor.speed, 2 * GLM_PIf);
    return (tarn_helm){craft->controls.throttle * designs[craft->kind].top_speed,
                       craft->controls.rudder, !craft->rotor.is_stopped,
                       craft->controls.climb * max_climb, to_library(gust)};
}

void coast_steer(struct coast *coast)
{
    struct scene *scene = &coast->scene;
    struct entities *entities = &coast->entities;
    entities_save_previous(entities);
    for (size_t i = 0; i < entities->count; i++) {
        struct entity *vehicle = &entities->items[i];
        entity_steer(scene, vehicle, setting_word(scene->settings, COAST_CRUISE) == 1);
        if (role_of(vehicle) == ROLE_TURRET) {
            turret_traverse(vehicle);
            continue;
        }
        const tarn_helm helm =
            role_of(vehicle) == ROLE_AIRCRAFT
                ? fly(scene, vehicle, i)
                : boat_drive(entities, vehicle, tarn_sea_water(coast->sea), (tarn_vec3){0, 0, 0},
                             FULL_THROTTLE * setting_float(scene->settings, COAST_WAVE_SPEED));
        tarn_sea_steer(coast->sea, vehicle->id, &helm);
    }
}
