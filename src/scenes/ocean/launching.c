/* Where the ocean's boats and buoys start. */
#include "scenes/ocean/ocean.h"

static const float initial_heading = 125;       /* across the default wind, for the catamaran */
static const float buoy_recycle_distance = 520; /* metres from the followed boat */

bool ocean_launch(struct ocean *ocean, enum entity_kind kind, struct sea_position position,
                  float heading, float speed, struct failure *failure)
{
    if (ocean->scene.host->loop_steps)
        return fail_usage(
            failure, "a loop can have no boats, since they never come back to where they were");
    if (!entities_admit(&ocean->scene, kind, failure))
        return false;
    const vec2s at = from_anchor(ocean, position);
    struct entity boat = entity_at(&ocean->entities, kind, at,
                                   ocean_sample(ocean, at.x, at.y).height, heading, speed);
    boat.before.velocity.x += ocean_current(ocean).x;
    boat.before.velocity.z += ocean_current(ocean).y;
    boat.launch = (struct launch){position.x, position.z, heading};
    boat.controls.throttle = speed / (pace_of(&boat) * SEA_TOP_SPEED);
    boat.boat.power = 0.8f * boat.controls.throttle;
    boat.autopilot.steer = pilot_keep_station;
    if (!entities_add(&ocean->scene, boat, failure))
        return false;
    if (ocean->entities.vehicle_count == 1)
        ocean_follow(ocean, true);
    return true;
}

bool ocean_launch_towed(struct ocean *ocean, enum entity_kind kind, struct sea_position position,
                        float heading, float speed, struct failure *failure)
{
    struct entities *entities = &ocean->entities;
    if (!ocean_launch(ocean, kind, position, heading, speed, failure))
        return false;
    entities->helm = entities->vehicle_count - 1;
    entities->items[entities->helm].autopilot =
        (struct autopilot){pilot_tow, heading, speed, ocean->scene.steps};
    ocean_follow(ocean, true);
    return true;
}

void ocean_populate(struct ocean *ocean)
{
    static const enum entity_kind order[] = {ENTITY_USER_MODEL, ENTITY_TUGBOAT, ENTITY_CATAMARAN,
                                             ENTITY_SPEEDBOAT};
    const struct settings *settings = ocean->scene.settings;
    const struct entities *entities = &ocean->entities;
    const float speed =
        setting_word(settings, OCEAN_CRUISE) == 1 ? setting_float(settings, OCEAN_CRUISE_SPEED) : 0;
    for (size_t k = 0; k < COUNT_OF(order) && !ocean->scene.host->loop_steps; k++) {
        const enum entity_kind kind = order[k];
        if (!entities_wants(entities, settings->values[OCEAN_VEHICLES].flags, kind))
            continue;
        const vec2s at = ocean_station(entities, entities->vehicle_count,
                                       entities->vehicle_count ? entities->items->kind : kind, kind,
                                       glm_rad(initial_heading));
        struct failure failure;
        if (!ocean_launch(ocean, kind, (struct sea_position){at.x, at.y}, initial_heading, speed,
                          &failure))
            fprintf(stderr, "tarn: the %s was not launched: %s\n", entity_names[kind],
                    failure.message);
    }
}

/* Places a buoy beside the followed boat's course, clear of the formation; with no boats, near the
 * origin. */
static struct entity buoy_at(struct ocean *ocean, size_t number, float distance_ahead)
{
    static const vec2s offsets[MAX_BUOYS] = {{{13, 46}}, {{-34, 128}}, {{41, 230}}, {{-30, 330}}};
    static const vec2s alone[MAX_BUOYS] = {{{-7, 3}}, {{23, 52}}, {{-61, 88}}, {{37, -19}}};
    struct entities *entities = &ocean->entities;
    vec2s at = alone[number];
    if (entities->vehicle_count > 0) {
        const vec2s ahead = heading_vector(glm_rad(entities->follow.heading));
        const float scale = fmaxf(length_of(entities, entities->items[entities->helm].kind) / 8, 1),
                    lateral = scale * offsets[number].x,
                    forward = distance_ahead > 0 ? distance_ahead : scale * offsets[number].y;
        at = xy(entities->follow.position.x + lateral * ahead.y + forward * ahead.x,
                entities->follow.position.z + forward * ahead.y - lateral * ahead.x);
    }
    struct entity buoy = entity_at(entities, number % 2 ? ENTITY_GREEN_BUOY : ENTITY_RED_BUOY, at,
                                   ocean_sample(ocean, at.x, at.y).height, 0, 0);
    const struct sea_position mooring = to_world(ocean, buoy.before.position);
    buoy.launch = (struct launch){mooring.x, mooring.z};
    buoy.autopilot.steer = pilot_moor;
    return buoy;
}

void ocean_lay_buoys(struct ocean *ocean)
{
    struct entities *entities = &ocean->entities;
    const size_t wanted =
        ocean->scene.host->loop_steps ? 0 : (size_t)setting(ocean->scene.settings, OCEAN_BUOYS);
    struct failure ignored;
    while (prop_count(entities) > wanted)
        entities_remove(entities, entities->count - 1);
    while (prop_count(entities) < wanted &&
           entities_add(&ocean->scene, buoy_at(ocean, prop_count(entities), 0), &ignored))
        continue;
    const float far = buoy_recycle_distance * fmaxf(ocean->def.ripple_cell_size / 0.36f, 1);
    for (size_t i = 0; i < prop_count(entities) && entities->vehicle_count > 0; i++) {
        struct entity *buoy = &entities->items[entities->vehicle_count + i];
        if (glms_vec3_distance(from_library(entity_state(entities, buoy).position),
                               entities->follow.position) <= far)
            continue;
        tarn_body_remove(entities->bodies, buoy->id);
        *buoy = buoy_at(ocean, i, 0.85f * far);
        const tarn_body_def def = entity_body(buoy);
        tarn_ocean_add_body(ocean->sea, &def, &buoy->id);
    }
}

void ocean_save(const struct scene *scene, struct text_buffer *script)
{
    const struct entities *entities = const_entities_of(scene);
    size_t helm = 0; /* as these commands leave it */
    for (size_t i = 0; i < entities->vehicle_count; i++) {
        const struct entity *boat = &entities->items[i];
        const bool is_towed = boat->autopilot.steer == pilot_tow;
        if (!boat->launch.by_command)
            continue;
        text_buffer_printf(script, "%s %s %.12g %.12g %.9g", is_towed ? "tow" : "boat",
                           entity_names[boat->kind], boat->launch.x, boat->launch.z,
                           boat->launch.heading);
        if (is_towed) {
            text_buffer_printf(script, " %.9g", boat->autopilot.speed);
            helm = i;
        }
        text_buffer_printf(script, "\n");
    }
    if (entities->helm != helm)
        text_buffer_printf(script, "vessel %zu\n", entities->helm);
}
