/* The shore's boats: where they start, and the pilot that takes them round the land. */
#include "scenes/shore/shore.h"

/* The pilot's tuning. */
enum { HEADINGS = 24, PROBES = 5, PLANNING_STEPS = 20 };
static const float min_depth = 3.5f,
                   breaker_depths = 2.5f; /* metres, and times the waves' height */
static const float min_probe_spacing = 9, probe_seconds = 1.6f;
static const float inward_bias = 0.35f; /* radians, which keeps it near the land */
static const float turning_cost = 0.5f, shoal_cost = 14, traffic_cost = 4, traffic_distance = 22;

static float depth_at(const struct site *site, vec2s position)
{
    const tarn_world_view view = tarn_world_describe(const_shore_of(&site->scene)->world);
    const vec2s cell =
        nearest_cell(glms_vec2_adds(land_cell(&site->land, position), (float)view.margin),
                     (struct extent){view.width, view.height});
    return view.tide - view.ground[(int)cell.y * view.width + (int)cell.x];
}

static float steering_cost(const struct site *site, const struct entity *boat, float heading,
                           float wanted, float safe_depth)
{
    const vec2s position = xy(boat->before.position.x, boat->before.position.z);
    const float spacing =
        fmaxf(probe_seconds * hypotf(boat->before.velocity.x, boat->before.velocity.z),
              min_probe_spacing);
    float cost = fabsf(remainderf(heading - wanted, 2 * GLM_PIf)) +
                 turning_cost * fabsf(remainderf(heading - heading_of(boat->before), 2 * GLM_PIf));
    for (int i = 1; i <= PROBES; i++) {
        const vec2s probe =
            glms_vec2_muladds(heading_vector(heading), spacing * (float)i, position);
        cost += shoal_cost * fmaxf(1 - depth_at(site, probe) / safe_depth, 0) / sqrtf((float)i);
        for (const struct entity *other = site->entities.items;
             i <= 2 && other < site->entities.items + site->entities.vehicle_count; other++)
            if (other != boat)
                cost += traffic_cost *
                        fmaxf(1 - glms_vec2_distance(probe, xy(other->before.position.x,
                                                               other->before.position.z)) /
                                      traffic_distance,
                              0);
    }
    return cost;
}

/* Goes round the map's middle, as close in as the breakers allow. */
static void pilot_round_the_land(struct scene *scene, struct entity *boat)
{
    const struct site *site = site_of(scene);
    tarn_world *world = shore_of(scene)->world;
    if (setting_word(scene->settings, SHORE_CRUISE) == 0) {
        boat->controls.throttle = boat->controls.rudder = 0;
        pilot_moor(scene, boat);
        return;
    }
    if (site->entities.steps % PLANNING_STEPS == 0) {
        const float wanted = atan2f(boat->before.position.x, boat->before.position.z) - GLM_PI_2f -
                             inward_bias,
                    safe_depth = min_depth + breaker_depths * tarn_ocean_describe(
                                                                  tarn_world_describe(world).ocean)
                                                                  .significant_height;
        float lowest = INFINITY;
        for (int i = 0; i < HEADINGS; i++) {
            const float heading = wanted + 2 * GLM_PIf * (float)i / HEADINGS,
                        cost = steering_cost(site, boat, heading, wanted, safe_depth);
            boat->autopilot.course = cost < lowest ? glm_deg(heading) : boat->autopilot.course;
            lowest = fminf(lowest, cost);
        }
    }
    boat->boat.motor_sails = true;
    boat->launch.x = boat->before.position.x; /* where it would moor */
    boat->launch.z = boat->before.position.z;
    pilot_head_for(tarn_world_water(world), boat, glm_rad(boat->autopilot.course),
                   sqrtf(pace_of(boat)) * setting_float(scene->settings, SHORE_CRUISE_SPEED));
}

/* On a map, the deepest place that is near both the middle and the land. */
static vec2s find_anchorage(const struct site *site)
{
    const struct land *land = &site->land;
    if (land->landscape->at)
        return glms_vec2_scale(land->landscape->mooring, land->scale);
    const float wanted_depth = 8, reach = glms_vec2_norm(land_half(land));
    vec2s best = xy(-land_half(land).x - 60 * land->cell_size, 0);
    float lowest = INFINITY;
    for (int z = 0; z < land->grid.height; z += 2) {
        for (int x = 0; x < land->grid.width; x += 2) {
            const vec2s position = land_position(land, x, z);
            const float depth = depth_at(site, position),
                        cost = fmaxf(wanted_depth - depth, 0) + glms_vec2_norm(position) / reach;
            best = depth > min_depth && cost < lowest ? position : best;
            lowest = depth > min_depth ? fminf(lowest, cost) : lowest;
        }
    }
    return best;
}

void shore_populate(struct shore *shore)
{
    static const enum entity_kind order[] = {ENTITY_USER_MODEL, ENTITY_SPEEDBOAT, ENTITY_CATAMARAN,
                                             ENTITY_TUGBOAT};
    struct site *site = &shore->site;
    struct entities *entities = &site->entities;
    const struct settings *settings = site->scene.settings;
    vec2s position = find_anchorage(site);
    const float speed = setting_word(settings, SHORE_CRUISE) == 1
                            ? setting_float(settings, SHORE_CRUISE_SPEED) / 2
                            : 0,
                heading = atan2f(position.x, position.y) - GLM_PI_2f;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const enum entity_kind kind = order[i];
        if (!entities_wants(entities, settings->values[SHORE_VEHICLES].flags, kind))
            continue;
        struct entity boat =
            entity_at(entities, kind, position, fmaxf(-depth_at(site, position), 0) + shore->tide,
                      glm_deg(heading), speed);
        boat.autopilot.steer = pilot_round_the_land;
        struct failure failure;
        if (!entities_add(&site->scene, boat, &failure))
            fprintf(stderr, "tarn: the %s was not launched: %s\n", entity_names[kind],
                    failure.message);
        position =
            glms_vec2_muladds(heading_vector(heading), -14 - length_of(entities, kind), position);
    }
}

/* A boat that has been steered stays in the user's hands, since no pilot could follow where it
 * went.
 */
void shore_steer(struct shore *shore)
{
    struct scene *scene = &shore->site.scene;
    struct entities *entities = &shore->site.entities;
    entities_save_previous(entities);
    for (struct entity *boat = entities->items; boat < entities->items + entities->vehicle_count;
         boat++) {
        if (is_steered(scene, boat))
            boat->autopilot.steer = NULL;
        entity_steer(scene, boat, true);
        vehicle_right(entities, boat);
        /* The speed is kept over the ground, or the throttle would hunt with every wave. */
        const tarn_helm helm = boat_drive(entities, boat, tarn_world_water(shore->world),
                                          (tarn_vec3){0}, SEA_TOP_SPEED);
        tarn_world_steer(shore->world, boat->id, &helm);
    }
}

void shore_follow(struct shore *shore, bool at_once)
{
    struct entities *entities = &shore->site.entities;
    const vec3s home = shore->site.scene.camera.rig.home.target;
    if (entities->vehicle_count > 0)
        entities_follow(entities, at_once);
    wake_windows_follow(entities, tarn_world_describe(shore->world).ocean, xy(home.x, home.z));
}

static const char *const boat_names[] = {BOAT_NAMES, "own", NULL};

static bool tow(struct scene *scene, const struct command *command, struct failure *failure)
{
    static const enum entity_kind kinds[] = {ENTITY_CATAMARAN, ENTITY_TUGBOAT, ENTITY_SPEEDBOAT,
                                             ENTITY_USER_MODEL};
    struct entities *entities = entities_of(scene);
    if (!site_launch(site_of(scene), kinds[command->arguments[0].word],
                     xy(argument(command, 1), argument(command, 2)), argument(command, 3), failure))
        return false;
    struct entity *boat = &entities->items[entities->helm];
    boat->launch.by_command = true;
    boat->autopilot =
        (struct autopilot){pilot_tow, argument(command, 3), argument(command, 4), entities->steps};
    return true;
}

const struct command_spec shore_tow_command = {
    "tow", "add a boat and follow it, held to a course and m/s until it is steered",
    ARGUMENTS({"KIND", PARAM_CHOICE, .words = boat_names}, SITE_PLACE("X", "Z"),
              NUMBER("HEADING", -3600, 3600), NUMBER("SPEED", 0, 30)),
    .apply = tow, .undo = entities_undo_add_vehicle};
