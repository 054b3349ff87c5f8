/* The coast's vehicles: launching and driving them. */
#include "scenes/coast/coast.h"

#include <stb_perlin.h>

static tarn_result put_afloat(struct coast *coast, struct boat boat)
{
    const struct vessel *vessel = &coast->fleet.vessels[boat.kind];
    const tarn_body_def def = boat_body(&coast->fleet, &boat);
    tarn_result result = TARN_OK;
    if (role_of(&boat) == ROLE_TURRET) {
        boat.stand = boat.before;
        boat.stand.position.y = coast_ground(coast, (vec2s){{def.position.x, def.position.z}});
    } else {
        tarn_rotor rotors[MAX_PARTS];
        int count = 0;
        for (const struct part *part = vessel->parts; part < vessel->parts + MAX_PARTS; part++)
            if (part->kind == PART_LIFT_ROTOR)
                rotors[count++] = (tarn_rotor){to_library(part->hub), part->reach};
        result = tarn_sea_add_body(coast->sea, &def, &boat.id);
        result =
            result == TARN_OK ? tarn_sea_fit_rotors(coast->sea, boat.id, rotors, count) : result;
    }
    if (result == TARN_OK)
        coast->fleet.boats[coast->fleet.boat_count++] = boat;
    return result;
}

bool traffic_relaunch(struct coast *coast, struct boat boat)
{
    const vec2s at = boat.launched = (vec2s){{boat.before.position.x, boat.before.position.z}};
    return (role_of(&boat) != ROLE_BOAT || coast_ground(coast, at) == 0) &&
           put_afloat(coast, boat) == TARN_OK;
}

bool traffic_add(struct coast *coast, enum vessel_kind kind, vec2s place, float altitude,
                 float heading, float speed, struct failure *failure)
{
    if (!fleet_admit(&coast->scene, kind, failure))
        return false;
    const float floor = designs[kind].role == ROLE_BOAT ? 0 : coast_ground(coast, place);
    struct boat boat = fleet_new_boat(&coast->fleet, kind, place, floor + altitude, heading, speed);
    boat.altitude = altitude;
    if (!succeeded(put_afloat(coast, boat), failure))
        return false;
    if (coast->fleet.boat_count == 1)
        fleet_follow(&coast->fleet, true);
    return true;
}

static bool is_taken(const struct coast *coast, enum vessel_kind kind, vec2s place)
{
    for (const struct boat *other = coast->fleet.boats;
         other < coast->fleet.boats + coast->fleet.boat_count; other++) {
        const vec2s there = {{other->before.position.x, other->before.position.z}};
        if (glms_vec2_distance(place, there) <
            (length_of(&coast->fleet, kind) + length_of(&coast->fleet, other->kind)) / 2)
            return true;
    }
    return false;
}

/* At the best free place near `wanted`, facing as near to `onward` as the water allows. */
static bool launch_boat(struct coast *coast, enum vessel_kind kind, vec2s wanted, float onward,
                        float speed, struct failure *failure)
{
    enum { STEPS = 30, HEADINGS = 24 };
    const vec2s half = coast_half_size(coast);
    vec2s best = wanted;
    float best_cost = is_taken(coast, kind, wanted) ? INFINITY : steering_cost(coast, wanted);
    for (int j = -STEPS; j <= STEPS; j++) {
        for (int i = -STEPS; i <= STEPS; i++) {
            const vec2s place = {{half.x * (float)i / STEPS, half.y * (float)j / STEPS}};
            const float cost =
                steering_cost(coast, place) + 0.1f * glms_vec2_distance(place, wanted);
            if (cost < best_cost && !is_taken(coast, kind, place)) {
                best = place;
                best_cost = cost;
            }
        }
    }
    float heading = 0, minimum = INFINITY;
    for (int i = -HEADINGS / 4; i <= HEADINGS / 4; i++) {
        const float tried = onward + 2 * GLM_PIf * (float)i / HEADINGS,
                    cost = steering_cost_of_heading(coast, best, tried);
        heading = cost < minimum ? tried : heading;
        minimum = fminf(cost, minimum);
    }
    if (best_cost == INFINITY || coast_ground(coast, best) > 0)
        return fail(failure, "the map has no free water");
    return traffic_add(coast, kind, best, 0, glm_deg(heading), speed, failure);
}

void traffic_save(const struct scene *scene, struct text_buffer *script)
{
    const struct coast *coast = const_coast_of(scene);
    for (const struct boat *boat = coast->fleet.boats;
         boat < coast->fleet.boats + coast->fleet.boat_count; boat++)
        if (boat->added)
            text_buffer_printf(script, "launch %s %.9g %.9g %g %g\n", vessel_names[boat->kind],
                               boat->launched.x, boat->launched.y, boat->post, boat->altitude);
    if (coast->fleet.helm > 0)
        text_buffer_printf(script, "vessel %zu\n", coast->fleet.helm);
}

/* One after another round the middle. The scene can do without one that has no room. */
void traffic_launch(struct coast *coast)
{
    static const enum vessel_kind order[] = {VESSEL_OWN,        VESSEL_TUGBOAT, VESSEL_CATAMARAN,
                                             VESSEL_HELICOPTER, VESSEL_TWINFAN, VESSEL_TURRET,
                                             VESSEL_TURRET};
    static const float rounds[] = {-1.25f, -0.7f, -0.15f, -0.55f, -0.3f, 0.9f, -2.4f};
    const struct settings *settings = coast->scene.settings;
    const float speed =
        setting_word(settings, COAST_CRUISE) == 1
            ? fminf(CRUISING * FULL_THROTTLE * setting_float(settings, COAST_WAVE_SPEED),
                    TARN_BODY_MAX_SPEED)
            : 0;
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        const enum vessel_kind kind = order[k];
        if (kind == VESSEL_OWN ? !coast->fleet.vessels[kind].shape
                               : !(settings->values[COAST_VEHICLES].flags >> kind & 1))
            continue;
        vec2s place =
            glms_vec2_scale(way_of(rounds[k]), 0.58f * glms_vec2_min(coast_half_size(coast)));
        float heading = glm_deg(rounds[k]) + 90;
        const enum role role = designs[kind].role;
        struct failure failure;
        bool launched;
        if (role == ROLE_BOAT)
            launched = launch_boat(coast, kind, place, glm_rad(heading), speed, &failure);
        else if (role == ROLE_TURRET && !turret_find_post(coast, place, &place, &heading))
            launched = fail(&failure, "the map has no shore");
        else
            launched = traffic_add(coast, kind, place, 6, heading,
                                   role == ROLE_AIRCRAFT ? speed : 0, &failure);
        if (!launched)
            fprintf(stderr, "tarn: the %s was not launched: %s\n",
                    kind == VESSEL_OWN ? "hull" : vessel_names[kind], failure.message);
    }
}

/* Perlin noise makes it drift a little. */
static tarn_helm fly(const struct scene *scene, struct boat *craft, size_t number)
{
    const float time = (float)fmod((double)scene->steps / 140, 256), max_climb = 4;
    vec3s gust;
    for (int axis = 0; axis < 3; axis++)
        gust.raw[axis] = 0.5f * stb_perlin_noise3(time, 3.5f * (float)axis + 0.3f,
                                                  (float)number + 0.6f, 0, 0, 0);
    craft->rotor_speed += ((craft->stopped ? 0 : 0.47f) - craft->rotor_speed) / 60;
    craft->rotor_angle = fmodf(craft->rotor_angle + craft->rotor_speed, 2 * GLM_PIf);
    return (tarn_helm){craft->throttle * designs[craft->kind].top_speed, craft->rudder,
                       !craft->stopped, craft->climb * max_climb, to_library(gust)};
}

void traffic_steer(struct coast *coast)
{
    const struct scene *scene = &coast->scene;
    vec2s places[MAX_BOATS]; /* a moment from now */
    for (size_t i = 0; i < coast->fleet.boat_count; i++) {
        const tarn_body_state state = coast->fleet.boats[i].before =
            boat_state(&coast->fleet, &coast->fleet.boats[i]);
        places[i] = (vec2s){{state.position.x + 1.5f * state.velocity.x,
                             state.position.z + 1.5f * state.velocity.z}};
    }
    for (size_t i = 0; i < coast->fleet.boat_count; i++) {
        struct boat *boat = &coast->fleet.boats[i];
        const bool steered = scene->steps < boat->steered_until,
                   flies = role_of(boat) == ROLE_AIRCRAFT;
        if (!steered && setting_word(scene->settings, COAST_CRUISE) == 0)
            boat->throttle = boat->rudder = boat->climb = 0;
        else if (!steered && flies)
            pilot_aircraft(coast, boat);
        else if (!steered && role_of(boat) == ROLE_BOAT)
            pilot_boat(coast, boat, places);
        const float speed =
            boat->throttle * FULL_THROTTLE * setting_float(scene->settings, COAST_WAVE_SPEED);
        const tarn_helm helm =
            flies ? fly(scene, boat, i)
                  : (tarn_helm){glm_clamp(speed, -TARN_BODY_MAX_SPEED, TARN_BODY_MAX_SPEED),
                                boat->rudder};
        if (role_of(boat) == ROLE_TURRET)
            turret_work(coast, boat, steered, i);
        else
            tarn_sea_steer(coast->sea, boat->id, &helm);
    }
}
