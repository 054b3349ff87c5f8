/* Where the coast's vehicles start. */
#include "scenes/coast/coast.h"

static bool add(struct coast *coast, struct entity vehicle, struct failure *failure)
{
    static autopilot_function *const autopilots[] = {[ROLE_BOAT] = pilot_boat,
                                                     [ROLE_AIRCRAFT] = pilot_aircraft,
                                                     [ROLE_TURRET] = turret_sweep,
                                                     [ROLE_PROP] = NULL};
    vehicle.autopilot.steer = autopilots[role_of(&vehicle)];
    if (role_of(&vehicle) == ROLE_TURRET)
        vehicle.before.position.y =
            coast_ground(coast, xy(vehicle.before.position.x, vehicle.before.position.z));
    const struct entity *added = entities_add(&coast->scene, vehicle, failure);
    tarn_rotor rotors[MAX_PARTS];
    int count = 0;
    for (const struct part *part = vehicle.prefab->parts; part < vehicle.prefab->parts + MAX_PARTS;
         part++)
        if (part->kind == PART_LIFT_ROTOR)
            rotors[count++] = (tarn_rotor){to_library(part->hub), part->reach};
    if (added && count > 0)
        tarn_sea_fit_rotors(coast->sea, added->id, rotors, count);
    return added != NULL;
}

bool coast_relaunch(struct coast *coast, struct entity vehicle)
{
    const vec2s at = xy(vehicle.before.position.x, vehicle.before.position.z);
    vehicle.launch.x = at.x;
    vehicle.launch.z = at.y;
    struct failure ignored;
    return (role_of(&vehicle) != ROLE_BOAT || coast_ground(coast, at) == 0) &&
           add(coast, vehicle, &ignored);
}

bool coast_launch(struct coast *coast, enum entity_kind kind, vec2s position, float altitude,
                  float heading, float speed, struct failure *failure)
{
    if (!entities_admit(&coast->scene, kind, failure))
        return false;
    const float floor = designs[kind].role == ROLE_BOAT ? 0 : coast_ground(coast, position);
    struct entity vehicle =
        entity_at(&coast->entities, kind, position, floor + altitude, heading, speed);
    vehicle.launch.altitude = altitude;
    if (role_of(&vehicle) == ROLE_TURRET) {
        vehicle.turret.heading = heading;
        vehicle.turret.elevation = 15;
    }
    if (!add(coast, vehicle, failure))
        return false;
    if (coast->entities.vehicle_count == 1)
        entities_follow(&coast->entities, true);
    return true;
}

static bool is_occupied(const struct coast *coast, enum entity_kind kind, vec2s position)
{
    for (const struct entity *other = coast->entities.items;
         other < coast->entities.items + coast->entities.vehicle_count; other++) {
        const vec2s there = {{other->before.position.x, other->before.position.z}};
        if (glms_vec2_distance(position, there) <
            (length_of(&coast->entities, kind) + length_of(&coast->entities, other->kind)) / 2)
            return true;
    }
    return false;
}

/* Launches at the best free position near `wanted`, facing as close to `preferred_heading` as the
 * water allows. */
static bool launch_boat(struct coast *coast, enum entity_kind kind, vec2s wanted,
                        float preferred_heading, float speed, struct failure *failure)
{
    enum { STEPS = 30, HEADINGS = 24 };
    const vec2s half = coast_half_size(coast);
    vec2s best = wanted;
    float best_cost = is_occupied(coast, kind, wanted) ? INFINITY : steering_cost(coast, wanted);
    for (int j = -STEPS; j <= STEPS; j++) {
        for (int i = -STEPS; i <= STEPS; i++) {
            const vec2s position = {{half.x * (float)i / STEPS, half.y * (float)j / STEPS}};
            const float cost =
                steering_cost(coast, position) + 0.1f * glms_vec2_distance(position, wanted);
            if (cost < best_cost && !is_occupied(coast, kind, position)) {
                best = position;
                best_cost = cost;
            }
        }
    }
    float heading = 0, minimum = INFINITY;
    for (int i = -HEADINGS / 4; i <= HEADINGS / 4; i++) {
        const float tried = preferred_heading + 2 * GLM_PIf * (float)i / HEADINGS,
                    cost = steering_cost_of_heading(coast, best, tried);
        heading = cost < minimum ? tried : heading;
        minimum = fminf(cost, minimum);
    }
    if (best_cost == INFINITY || coast_ground(coast, best) > 0)
        return fail(failure, "the map has no free water");
    return coast_launch(coast, kind, best, 0, glm_deg(heading), speed, failure);
}

void coast_save(const struct scene *scene, struct text_buffer *script)
{
    const struct coast *coast = const_coast_of(scene);
    for (const struct entity *boat = coast->entities.items;
         boat < coast->entities.items + coast->entities.vehicle_count; boat++)
        if (boat->launch.by_command)
            text_buffer_printf(script, "launch %s %.9g %.9g %g %g\n", entity_names[boat->kind],
                               boat->launch.x, boat->launch.z, boat->launch.heading,
                               boat->launch.altitude);
    if (coast->entities.helm > 0)
        text_buffer_printf(script, "vessel %zu\n", coast->entities.helm);
}

/* Spaces the vehicles around the map's centre. One that does not fit is skipped with a warning. */
void coast_populate(struct coast *coast)
{
    static const enum entity_kind order[] = {ENTITY_USER_MODEL, ENTITY_TUGBOAT,    ENTITY_CATAMARAN,
                                             ENTITY_SPEEDBOAT,  ENTITY_HELICOPTER, ENTITY_TWINFAN,
                                             ENTITY_TURRET,     ENTITY_TURRET};
    static const float bearings[] = {-1.25f, -0.7f, -0.15f, 0.4f, -0.55f, -0.3f, 0.9f, -2.4f};
    const struct settings *settings = coast->scene.settings;
    const float speed =
        setting_word(settings, COAST_CRUISE) == 1
            ? fminf(CRUISING * FULL_THROTTLE * setting_float(settings, COAST_WAVE_SPEED),
                    TARN_BODY_MAX_SPEED)
            : 0;
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        const enum entity_kind kind = order[k];
        if (!entities_wants(&coast->entities, settings->values[COAST_VEHICLES].flags, kind))
            continue;
        vec2s position = glms_vec2_scale(heading_vector(bearings[k]),
                                         0.58f * glms_vec2_min(coast_half_size(coast)));
        float heading = glm_deg(bearings[k]) + 90;
        const enum role role = designs[kind].role;
        struct failure failure;
        bool launched;
        if (role == ROLE_BOAT)
            launched = launch_boat(coast, kind, position, glm_rad(heading), speed, &failure);
        else if (role == ROLE_TURRET && !turret_find_post(coast, position, &position, &heading))
            launched = fail(&failure, "the map has no shore");
        else
            launched = coast_launch(coast, kind, position, 6, heading,
                                    role == ROLE_AIRCRAFT ? speed : 0, &failure);
        if (!launched)
            fprintf(stderr, "tarn: the %s was not launched: %s\n",
                    kind == ENTITY_USER_MODEL ? "hull" : entity_names[kind], failure.message);
    }
}
