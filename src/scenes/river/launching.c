/* What the river carries: things that are tossed in, and boats. */
#include "scenes/river/river.h"

static const float top_speed = 6; /* m/s through the water, for a boat of 7 m */

/* The height at which a shape floats or, in shallow water, just clears the ground. */
static float resting_height(const struct river *river, const tarn_shape *shape, vec2s position,
                            float floating_offset)
{
    const tarn_sample here = river_sample(river, position);
    return fmaxf(here.height + floating_offset,
                 here.height - here.depth - 1.2f * tarn_shape_describe(shape).low.y);
}

/* Flotsam shrinks with a small map, but on a large one it keeps its true size. */
bool flotsam_toss(struct river *river, enum entity_kind kind, vec2s position, float height,
                  struct failure *failure)
{
    struct entities *entities = &river->entities;
    if (!entities_prepare(&river->scene, kind, glm_clamp(river->land.scale, 0.05f, 1), failure))
        return false;
    const float half_yaw = tarn_random_between(&river->scene.random, 0, GLM_PIf);
    struct entity flotsam = entity_at(entities, kind, position, 0, 0, 0);
    flotsam.before.position.y = resting_height(river, flotsam.prefab->shape, position, 0) + height;
    flotsam.before.orientation = (tarn_quat){0, sinf(half_yaw), 0, cosf(half_yaw)};
    if (height == 0)
        flotsam.before.velocity = river_sample(river, position).velocity;
    if (!entities_add(&river->scene, flotsam, failure))
        return false;
    if (prop_count(entities) > MAX_FLOTSAM)
        entities_remove(entities, entities->vehicle_count);
    river->flotsam_count++;
    return true;
}

/* Flotsam is only scenery, so a failure to add it is ignored. */
void flotsam_populate(struct river *river)
{
    const struct landscape *landscape = river->land.landscape;
    struct entities *entities = &river->entities;
    for (size_t i = entities->count; i-- > entities->vehicle_count;)
        if (!entities->items[i].launch.by_command)
            entities_remove(entities, i);
    struct failure ignored;
    for (size_t i = 0;
         landscape && i < landscape->flotsam_count && prop_count(entities) < MAX_FLOTSAM &&
         setting_word(river->scene.settings, RIVER_FLOTSAM) == 1;
         i++)
        flotsam_toss(river, i % 3 == 1 ? ENTITY_LOG : ENTITY_CRATE,
                     glms_vec2_scale(landscape->flotsam[i], river->land.scale), 0, &ignored);
}

static struct entity boat_at(struct river *river, enum entity_kind kind, vec2s position,
                             float heading)
{
    struct entity boat = entity_at(&river->entities, kind, position, 0, heading, 0);
    boat.before.position.y =
        resting_height(river, boat.prefab->shape, position, boat.before.position.y);
    return boat;
}

bool river_launch(struct river *river, enum entity_kind kind, vec2s position, float heading,
                  struct failure *failure)
{
    struct entities *entities = &river->entities;
    if (!entities_admit(&river->scene, kind, failure))
        return false;
    if (!entities_add(&river->scene, boat_at(river, kind, position, heading), failure))
        return false;
    entities->helm = entities->vehicle_count - 1;
    entities_follow(entities, true);
    return true;
}

void river_moor_own_hull(struct river *river)
{
    const struct landscape *landscape = river->land.landscape;
    struct failure failure;
    if (river->entities.prefabs[ENTITY_USER_MODEL].shape &&
        !river_launch(river, ENTITY_USER_MODEL,
                      landscape ? glms_vec2_scale(landscape->mooring, river->land.scale)
                                : GLMS_VEC2_ZERO,
                      90, &failure))
        fprintf(stderr, "tarn: your boat was not launched: %s\n", failure.message);
}

void river_swap_own_hull(struct river *river, struct prefab own)
{
    struct entities *entities = &river->entities;
    struct prefab old = entities->prefabs[ENTITY_USER_MODEL];
    entities->prefabs[ENTITY_USER_MODEL] = own;
    for (size_t i = entities->vehicle_count; i-- > 0;) {
        struct entity *boat = &entities->items[i];
        if (boat->kind != ENTITY_USER_MODEL)
            continue;
        const tarn_body_state state = entity_state(entities, boat);
        const tarn_body_id former = boat->id;
        if (own.shape)
            boat->before = boat_at(river, ENTITY_USER_MODEL, xy(state.position.x, state.position.z),
                                   glm_deg(heading_of(state)))
                               .before;
        const tarn_body_def def = entity_body(boat);
        struct failure failure;
        if (own.shape && succeeded(tarn_flow_add_body(river->flow, &def, &boat->id), &failure)) {
            tarn_body_remove(entities->bodies, former);
            continue;
        }
        if (own.shape)
            fprintf(stderr, "tarn: your boat was not launched: %s\n", failure.message);
        boat->id = former;
        entities_remove(entities, i);
    }
    if (!old.shape)
        river_moor_own_hull(river);
    prefab_free(&old);
}

/* On built-in rivers, a body that reaches the outflow re-enters at the inflow. */
static void wrap_to_inflow(struct river *river, struct entity *entity)
{
    const tarn_shape *shape = entity->prefab->shape;
    const float end = land_half(&river->land).x - 1.3f * tarn_shape_describe(shape).radius;
    if (entity->before.position.x < end || !river->land.landscape ||
        edge_kind(river, TARN_SIDE_EAST) != TARN_FLOW_OPEN ||
        edge_kind(river, TARN_SIDE_WEST) != TARN_FLOW_INFLOW)
        return;
    const vec2s head = {
        {-end, tarn_random_between(&river->scene.random, -2, 2) * river->land.scale}};
    entity->before.position = (tarn_vec3){head.x, resting_height(river, shape, head, 0), head.y};
    tarn_body_set_pose(river->entities.bodies, entity->id, entity->before.position,
                       entity->before.orientation);
}

/* Nothing here has an autopilot. */
void river_steer(struct river *river)
{
    struct entities *entities = &river->entities;
    entities_save_previous(entities);
    for (struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        wrap_to_inflow(river, entity);
        if (role_of(entity) == ROLE_PROP)
            continue;
        entity_steer(&river->scene, entity, false);
        const tarn_water *water = tarn_flow_water(river->flow);
        tarn_sample sample = {0};
        tarn_water_sample(
            water, &(tarn_place){entity->before.position.x, entity->before.position.z}, 1, &sample);
        const tarn_helm helm = boat_drive(entities, entity, water, sample.velocity,
                                          top_speed * sqrtf(length_of(entities, entity->kind) / 7));
        tarn_flow_steer(river->flow, entity->id, &helm);
        vehicle_right(entities, entity);
    }
}

/* Spray runs in real time and at true scale, so it is off when the flow is sped up or the map is
 * seen from afar. */
void river_step_spray(struct river *river)
{
    const tarn_water *water = tarn_flow_water(river->flow);
    struct splashes *splashes = &river->splashes;
    const vec2s half = land_half(&river->land);
    if (setting(river->scene.settings, RIVER_TIME_SCALE) > 3 || river->land.cell_size > 4 ||
        river_exaggeration(river) != 1) {
        tarn_spray_clear(splashes->spray);
        return;
    }
    entities_splash(&river->entities, splashes, water);
    tarn_spray_churn(splashes->spray, water, (tarn_place){0, 0}, (tarn_place){half.x, half.y},
                     0.27f * river->land.scale);
    tarn_spray_step(splashes->spray, water, 1);
}
