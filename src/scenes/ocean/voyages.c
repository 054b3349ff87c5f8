/* The ocean's boats: launching, piloting, towing and following them. */
#include "scenes/ocean/ocean.h"

static const double anchor_step = 1024;   /* metres: it moves by whole ones */
static const float window_astern = 0.27f; /* of the wakes' window, from its middle to the boat */
static const float first_heading = 62;

static struct sea_place anchor_near(struct sea_place place)
{
    return (struct sea_place){round(place.x / anchor_step) * anchor_step,
                              round(place.z / anchor_step) * anchor_step};
}

static void shift_state(tarn_body_state *state, vec3s by)
{
    state->position = to_library(glms_vec3_add(from_library(state->position), by));
}

void ocean_move_anchor(struct ocean *ocean, struct sea_place anchor)
{
    struct fleet *fleet = &ocean->fleet;
    if (tarn_ocean_set_anchor(ocean->sea, anchor.x, anchor.z) != TARN_OK)
        return;
    const vec2s moved = from_anchor(ocean, anchor);
    const vec3s back = xyz(-moved.x, 0, -moved.y);
    ocean->anchor = anchor;
    tarn_water_set_origin(tarn_ocean_water(ocean->sea), (tarn_position){anchor.x, 0, anchor.z});
    tarn_water_set_origin(tarn_ripples_water(tarn_ocean_ripples(ocean->sea)),
                          (tarn_position){anchor.x, 0, anchor.z});
    for (size_t i = 0; i < fleet->boat_count; i++)
        shift_state(&fleet->boats[i].before, back);
    for (size_t i = 0; i < ocean->buoys.count; i++)
        shift_state(&ocean->buoys.items[i].before, back);
    fleet->follow.place = glms_vec3_add(fleet->follow.place, back);
    fleet->followed_before.place = glms_vec3_add(fleet->followed_before.place, back);
    camera_rebase(&ocean->scene.camera, anchor.x, anchor.z);
}

void voyages_follow(struct ocean *ocean, bool at_once)
{
    struct fleet *fleet = &ocean->fleet;
    tarn_vec3 middle = {0, 0, 0};
    if (fleet->boat_count > 0) {
        const tarn_vec3 at = boat_state(fleet, &fleet->boats[fleet->helm]).position;
        if (fmaxf(fabsf(at.x), fabsf(at.z)) > anchor_step)
            ocean_move_anchor(ocean, anchor_near(on_the_sea(ocean, at)));
        fleet_follow(fleet, at_once);
        const vec2s ahead =
            glms_vec2_scale(way_of(glm_rad(fleet->follow.heading)),
                            window_astern * WAKE_CELLS * ocean->def.ripple_cell_size);
        middle = boat_state(fleet, &fleet->boats[fleet->helm]).position;
        middle = (tarn_vec3){middle.x - ahead.x, 0, middle.z - ahead.y};
    }
    ocean->scene.camera.rig.home.target =
        fleet->boat_count > 0 ? fleet->follow.place : GLMS_VEC3_ZERO;
    const struct sea_place window = on_the_sea(ocean, middle);
    tarn_ripples_follow(tarn_ocean_ripples(ocean->sea), window.x, window.z);
}

bool voyage_add(struct ocean *ocean, enum vessel_kind kind, struct sea_place place, float heading,
                float speed, struct failure *failure)
{
    struct fleet *fleet = &ocean->fleet;
    if (ocean->scene.host->loop_steps)
        return refuse(failure,
                      "a loop can have no boats, since they never come back to where they were");
    if (!fleet_admit(&ocean->scene, kind, failure))
        return false;
    const vec2s at = from_anchor(ocean, place);
    struct boat boat =
        fleet_new_boat(fleet, kind, at, ocean_sample(ocean, at.x, at.y).height, heading, speed);
    const tarn_body_def body = boat_body(fleet, &boat);
    if (!succeeded(tarn_ocean_add_body(ocean->sea, &body, &boat.id), failure))
        return false;
    boat.throttle = speed / OCEAN_TOP_SPEED;
    ocean->voyages[fleet->boat_count] = (struct voyage){place, heading};
    fleet->boats[fleet->boat_count++] = boat;
    if (fleet->boat_count == 1)
        voyages_follow(ocean, true);
    return true;
}

bool voyage_tow(struct ocean *ocean, enum vessel_kind kind, struct sea_place place, float heading,
                float speed, struct failure *failure)
{
    if (!voyage_add(ocean, kind, place, heading, speed, failure))
        return false;
    ocean->fleet.helm = ocean->fleet.boat_count - 1;
    ocean->voyages[ocean->fleet.helm] =
        (struct voyage){place, heading, true, speed, ocean->scene.steps};
    voyages_follow(ocean, true);
    return true;
}

/* Where a boat keeps station on the followed one: to port and ahead, by turns on either side. */
static vec2s station_of(const struct fleet *fleet, size_t rank, enum vessel_kind leader,
                        enum vessel_kind kind)
{
    const float length = (length_of(fleet, leader) + length_of(fleet, kind)) / 2,
                row = ceilf((float)rank / 2), side = rank % 2 ? -1.0f : 1.0f;
    return (vec2s){{2.4f * length * side * (1 + fmodf(row - 1, 3)) * (rank > 0 ? 1.0f : 0.0f),
                    length * (row > 0 ? 1.9f - 0.5f * (row - 1) - 2 * floorf((row - 1) / 3) : 0)}};
}

static vec2s turned_to(vec2s offset, float heading)
{
    const vec2s ahead = way_of(heading);
    return (vec2s){
        {offset.x * ahead.y + offset.y * ahead.x, offset.y * ahead.y - offset.x * ahead.x}};
}

void voyages_launch(struct ocean *ocean)
{
    static const enum vessel_kind order[] = {VESSEL_OWN, VESSEL_TUGBOAT, VESSEL_CATAMARAN};
    const struct settings *settings = ocean->scene.settings;
    const struct fleet *fleet = &ocean->fleet;
    const float speed =
        setting_word(settings, OCEAN_CRUISE) == 1 ? setting_float(settings, OCEAN_CRUISE_SPEED) : 0;
    for (size_t k = 0; k < COUNT_OF(order) && !ocean->scene.host->loop_steps; k++) {
        const enum vessel_kind kind = order[k];
        if (kind == VESSEL_OWN ? !fleet->vessels[kind].shape
                               : !(settings->values[OCEAN_VEHICLES].flags >> kind & 1))
            continue;
        const vec2s at = turned_to(station_of(fleet, fleet->boat_count,
                                              fleet->boat_count ? fleet->boats->kind : kind, kind),
                                   glm_rad(first_heading));
        struct failure failure;
        if (!voyage_add(ocean, kind, (struct sea_place){at.x, at.y}, first_heading, speed,
                        &failure))
            fprintf(stderr, "tarn: the %s was not launched: %s\n", vessel_names[kind],
                    failure.message);
    }
}

void voyages_save(const struct scene *scene, struct text_buffer *script)
{
    const struct ocean *ocean = const_ocean_of(scene);
    size_t helm = 0; /* as these commands leave it */
    for (size_t i = 0; i < ocean->fleet.boat_count; i++) {
        const struct boat *boat = &ocean->fleet.boats[i];
        const struct voyage *voyage = &ocean->voyages[i];
        if (!boat->added)
            continue;
        text_buffer_printf(script, "%s %s %.12g %.12g %.9g", voyage->towed ? "tow" : "boat",
                           vessel_names[boat->kind], voyage->launched.x, voyage->launched.z,
                           boat->post);
        if (voyage->towed) {
            text_buffer_printf(script, " %.9g", voyage->towing_speed);
            helm = i;
        }
        text_buffer_printf(script, "\n");
    }
    if (ocean->fleet.helm != helm)
        text_buffer_printf(script, "vessel %zu\n", ocean->fleet.helm);
}

/* As a tank's carriage does, it leaves the hull free to heave, pitch and roll. */
static void tow(struct ocean *ocean, const struct boat *boat, const struct voyage *voyage)
{
    const tarn_body_state state = boat->before;
    const double run = voyage->towing_speed *
                       (double)(ocean->scene.steps + 1 - voyage->towed_since) /
                       OCEAN_STEPS_PER_SECOND,
                 heading = boat->post * (GLM_PI / 180);
    const vec2s next =
        from_anchor(ocean, (struct sea_place){voyage->launched.x + run * sin(heading),
                                              voyage->launched.z + run * cos(heading)});
    const vec2s way = glms_vec2_scale(way_of((float)heading), voyage->towing_speed);
    const float pull = 10, step = 1.0f / OCEAN_STEPS_PER_SECOND;
    tarn_body_set_velocity(
        ocean->fleet.bodies, boat->id,
        (tarn_vec3){way.x + pull * (next.x - way.x * step - state.position.x), state.velocity.y,
                    way.y + pull * (next.y - way.y * step - state.position.z)},
        (tarn_vec3){state.spin.x,
                    pull * remainderf((float)heading - heading_of(state), 2 * GLM_PIf),
                    state.spin.z});
}

static void head_for(struct boat *boat, float heading, float speed)
{
    const float off = remainderf(heading - heading_of(boat->before), 2 * GLM_PIf);
    boat->rudder += 0.05f * (glm_clamp(-1.5f * off, -0.6f, 0.6f) - boat->rudder);
    boat->throttle += 0.05f * (glm_clamp(speed / OCEAN_TOP_SPEED, 0, 1) - boat->throttle);
}

/* The followed boat keeps its course, weaving a little in a wind, and the others keep station on
 * it. */
static void pilot(struct ocean *ocean, size_t index)
{
    struct fleet *fleet = &ocean->fleet;
    struct boat *boat = &fleet->boats[index];
    const struct boat *leader = &fleet->boats[fleet->helm];
    if (boat == leader || ocean->voyages[fleet->helm].towed) {
        const struct settings *settings = ocean->scene.settings;
        const double weave = fmin(0.015 * setting(settings, OCEAN_WIND), 0.12) *
                             sin(scene_seconds(&ocean->scene, 1) / 14);
        head_for(boat, glm_rad(ocean->voyages[index].course) + (float)weave,
                 setting_float(settings, OCEAN_CRUISE_SPEED));
        return;
    }
    const tarn_body_state led = leader->before;
    const vec2s station =
        turned_to(station_of(fleet, index + (index < fleet->helm), leader->kind, boat->kind),
                  glm_rad(fleet->follow.heading));
    const vec2s short_by = {{led.position.x + station.x - boat->before.position.x,
                             led.position.z + station.y - boat->before.position.z}};
    const vec2s wanted = glms_vec2_muladds(short_by, 0.15f,
                                           glms_vec2_scale(way_of(glm_rad(fleet->follow.heading)),
                                                           leader->throttle * OCEAN_TOP_SPEED));
    head_for(boat, atan2f(wanted.x, wanted.y), glms_vec2_norm(wanted));
    ocean->voyages[index].course = glm_deg(heading_of(boat->before));
}

void voyages_steer(struct ocean *ocean)
{
    struct fleet *fleet = &ocean->fleet;
    const struct scene *scene = &ocean->scene;
    for (size_t i = 0; i < fleet->boat_count; i++)
        fleet->boats[i].before = boat_state(fleet, &fleet->boats[i]);
    for (size_t i = 0; i < fleet->boat_count; i++) {
        struct boat *boat = &fleet->boats[i];
        struct voyage *voyage = &ocean->voyages[i];
        if (scene->steps < boat->steered_until) {
            voyage->towed = false;
            voyage->course = glm_deg(heading_of(boat->before));
        } else if (voyage->towed || setting_word(scene->settings, OCEAN_CRUISE) == 0) {
            boat->throttle = boat->rudder = 0;
        } else {
            pilot(ocean, i);
        }
        if (voyage->towed)
            tow(ocean, boat, voyage);
        fleet_right(fleet, boat);
        tarn_ocean_steer(ocean->sea, boat->id,
                         &(tarn_helm){boat->throttle * OCEAN_TOP_SPEED, boat->rudder});
    }
}
