/* What the river does with its boats and flotsam. */
#include "scenes/river/river.h"

static const float top_speed = 6; /* m/s through the water, for a boat of 7 m */

/* On built-in rivers, a body that reaches the outflow re-enters at the inflow. */
static void wrap_to_inflow(struct river *river, struct entity *entity)
{
    const tarn_shape *shape = entity->prefab->shape;
    const float end = land_half(&river->site.land).x - 1.3f * tarn_shape_describe(shape).radius;
    if (entity->before.position.x < end || !river->site.land.landscape ||
        edge_kind(river, TARN_SIDE_EAST) != TARN_FLOW_OPEN ||
        edge_kind(river, TARN_SIDE_WEST) != TARN_FLOW_INFLOW)
        return;
    const vec2s head = {
        {-end, tarn_random_between(&river->site.scene.random, -2, 2) * river->site.land.scale}};
    entity->before.position =
        (tarn_vec3){head.x, site_resting_height(&river->site, shape, head, 0), head.y};
    tarn_body_set_pose(river->site.entities.bodies, entity->id, entity->before.position,
                       entity->before.orientation);
}

/* Nothing here has an autopilot. */
void river_steer(struct river *river)
{
    struct entities *entities = &river->site.entities;
    entities_save_previous(entities);
    for (struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        wrap_to_inflow(river, entity);
        if (role_of(entity) == ROLE_PROP)
            continue;
        entity_steer(&river->site.scene, entity, false);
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
