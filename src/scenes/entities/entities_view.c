/* Entities in the picture, and the cameras that follow a vehicle. */
#include "scenes/entities/entities.h"

struct pose follow_camera_path(const struct scene *scene, int mode, double seconds)
{
    const struct entities *entities = const_entities_of(scene);
    struct pose pose = scene->camera.rig.home;
    if (entities->vehicle_count == 0) {
        pose.yaw +=
            20 * (float)sin(loop_time(seconds, 24 * GLM_PI, scene_loop_seconds(scene)) / 12);
        return pose;
    }
    const float steps_behind =
        glm_clamp_zo((float)((double)scene->steps - seconds * scene->type->steps_per_second));
    const float heading =
        glm_lerp(entities->follow.heading, entities->followed_before.heading, steps_behind);
    const vec3s position =
        glms_vec3_lerp(entities->follow.position, entities->followed_before.position, steps_behind);
    const vec3s ahead = xyz(sinf(glm_rad(heading)), 0, cosf(glm_rad(heading)));
    const struct entity *boat = &entities->items[entities->helm];
    const struct prefab *prefab = boat->prefab;
    if (mode == CAMERA_ABOARD) {
        const mat4s transform =
            body_object(prefab->shape, &prefab->hull, PATTERN_NONE, boat->before,
                        entity_state(entities, boat), 1 - steps_behind)
                .transform;
        const float rise =
            role_of(boat) == ROLE_TURRET ? 0.08f * boat->turret.elevation - 1.5f : -1.2f;
        return pose_between(
            glms_mat4_mulv3(transform, prefab->seat, 1),
            glms_mat4_mulv3(transform, glms_vec3_add(prefab->seat, xyz(0, rise, 10)), 1));
    }
    const struct pose chase = {
        glms_vec3_muladds(ahead, 0.23f * prefab->chase,
                          glms_vec3_add(position, xyz(0, 0.07f * prefab->chase, 0))),
        heading + 180, 15, prefab->chase};
    if (mode == CAMERA_CHASE)
        return chase;
    if (mode == CAMERA_WAKE) {
        /* From ahead and to one side, where the waves behind are seen against the low sky. */
        const vec2s astern =
            glms_vec2_scale(heading_vector(glm_rad(chase.yaw)), 0.62f * chase.distance);
        return (struct pose){
            glms_vec3_add(chase.target, xyz(astern.x, -0.07f * chase.distance, astern.y)),
            chase.yaw + 160, 19, 1.75f * chase.distance};
    }
    /* From off its quarter and well up, where the whole wake shows. */
    return (struct pose){position, heading + 222 + 14 * (float)sin(seconds / 11), 21,
                         1.42f * prefab->chase};
}

enum camera_mount follow_camera_mount(const struct scene *scene, int mode)
{
    if (const_entities_of(scene)->vehicle_count == 0)
        return MOUNT_NONE;
    return mode == CAMERA_ABOARD ? MOUNT_ABOARD : MOUNT_OUTSIDE;
}

static mat4s part_transform(mat4s vehicle, const struct part *part, const struct entity *entity,
                            float blend)
{
    const mat4s at_hub = glms_translate(vehicle, part->hub);
    if (part->kind == PART_SAIL)
        return glms_scale_uni(
            glms_rotate(at_hub, entity->boat.booms[part - entity->prefab->parts], part->luff),
            1 - entity->boat.reef);
    const float angle = entity->rotor.angle - (1 - blend) * entity->rotor.speed;
    if (part->kind == PART_BARREL)
        return glms_rotate_x(at_hub, -glm_rad(entity->turret.elevation));
    return part->kind == PART_TAIL_ROTOR
               ? glms_rotate_y(glms_rotate_z(at_hub, GLM_PI_2f), 2 * angle)
               : glms_rotate_y(at_hub, part->hub.x < -1 ? -angle : angle);
}

size_t entity_describe(const struct entities *entities, const struct entity *entity, float blend,
                       struct frame_object *objects)
{
    const struct prefab *prefab = entity->prefab;
    struct frame_object hull = body_object(prefab->shape, &prefab->hull, prefab->pattern,
                                           entity->before, entity_state(entities, entity), blend);
    hull.shine = role_of(entity) == ROLE_AIRCRAFT ? 0 : entity->wetness.shine;
    objects[0] = hull;
    if (prefab->is_own)
        return user_model_describe(&prefab->own, hull, objects);
    if (role_of(entity) == ROLE_PROP)
        return 1;
    objects[1] = hull;
    objects[1].mesh = model_describe(&prefab->topsides);
    objects[1].material.pattern = PATTERN_NONE;
    objects[1].shine = 0;
    objects[1].high_and_dry = role_of(entity) == ROLE_BOAT && hull.transform.m11 > 0.8f;
    size_t count = 2;
    for (int i = 0; i < MAX_PARTS && prefab->parts[i].kind != PART_NONE; i++, count++) {
        objects[count] = objects[1];
        const bool is_to_port = prefab->parts[i].kind == PART_SAIL && entity->boat.booms[i] < 0;
        objects[count].mesh =
            model_describe(is_to_port ? &prefab->port_sails[i] : &prefab->part_models[i]);
        objects[count].transform = part_transform(hull.transform, &prefab->parts[i], entity, blend);
    }
    return count;
}
