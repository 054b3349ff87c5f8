/* Vehicles in the picture, and the cameras that go with them. */
#include "scenes/vehicles/fleet.h"

struct pose fleet_camera_path(const struct scene *scene, int mode, double seconds)
{
    const struct fleet *fleet = const_fleet_of(scene);
    struct pose pose = scene->camera.rig.home;
    if (fleet->boat_count == 0) {
        pose.yaw +=
            20 * (float)sin(loop_time(seconds, 24 * GLM_PI, scene_loop_seconds(scene)) / 12);
        return pose;
    }
    const float ago =
        glm_clamp_zo((float)((double)scene->steps - seconds * scene->type->steps_per_second));
    const float heading = glm_lerp(fleet->follow.heading, fleet->followed_before.heading, ago);
    const vec3s place = glms_vec3_lerp(fleet->follow.place, fleet->followed_before.place, ago);
    const vec3s ahead = xyz(sinf(glm_rad(heading)), 0, cosf(glm_rad(heading)));
    const struct boat *boat = &fleet->boats[fleet->helm];
    const struct vessel *vessel = &fleet->vessels[boat->kind];
    if (mode == CAMERA_ABOARD) {
        const mat4s transform = body_object(vessel->shape, &vessel->hull, PATTERN_NONE,
                                            boat->before, boat_state(fleet, boat), 1 - ago)
                                    .transform;
        const float rise = role_of(boat) == ROLE_TURRET ? 0.08f * boat->elevation - 1.5f : -1.2f;
        return pose_between(
            glms_mat4_mulv3(transform, vessel->seat, 1),
            glms_mat4_mulv3(transform, glms_vec3_add(vessel->seat, xyz(0, rise, 10)), 1));
    }
    if (mode == CAMERA_CHASE)
        return (struct pose){
            glms_vec3_muladds(ahead, 0.23f * vessel->chase,
                              glms_vec3_add(place, xyz(0, 0.07f * vessel->chase, 0))),
            heading + 180, 15, vessel->chase};
    /* From off its quarter and well up, where the whole wake shows. */
    return (struct pose){place, heading + 222 + 14 * (float)sin(seconds / 11), 21,
                         1.42f * vessel->chase};
}

enum camera_mount fleet_camera_mount(const struct scene *scene, int mode)
{
    if (const_fleet_of(scene)->boat_count == 0)
        return MOUNT_NONE;
    return mode == CAMERA_ABOARD ? MOUNT_ABOARD : MOUNT_OUTSIDE;
}

static mat4s turn_part(mat4s vehicle, const struct part *part, const struct boat *boat, float blend)
{
    const mat4s at_hub = glms_translate(vehicle, part->hub);
    const float angle = boat->rotor_angle - (1 - blend) * boat->rotor_speed;
    if (part->kind == PART_BARREL)
        return glms_rotate_x(at_hub, -glm_rad(boat->elevation));
    return part->kind == PART_TAIL_ROTOR
               ? glms_rotate_y(glms_rotate_z(at_hub, GLM_PI_2f), 2 * angle)
               : glms_rotate_y(at_hub, part->hub.x < -1 ? -angle : angle);
}

size_t boat_describe(const struct fleet *fleet, const struct boat *boat, float blend,
                     struct frame_object *objects)
{
    const struct vessel *vessel = &fleet->vessels[boat->kind];
    struct frame_object hull =
        body_object(vessel->shape, &vessel->hull,
                    designs[boat->kind].bulwark > 0 ? PATTERN_FAIRED_HULL : PATTERN_HULL,
                    boat->before, boat_state(fleet, boat), blend);
    hull.shine = role_of(boat) == ROLE_AIRCRAFT ? 0 : boat->wetness.shine;
    objects[0] = objects[1] = hull;
    if (boat->kind == VESSEL_OWN)
        return user_model_describe(&vessel->own, hull, objects);
    objects[1].mesh = model_describe(&vessel->topsides);
    objects[1].material.pattern = PATTERN_NONE;
    objects[1].shine = 0;
    objects[1].high_and_dry = role_of(boat) == ROLE_BOAT && hull.transform.m11 > 0.8f;
    size_t count = 2;
    for (int i = 0; i < MAX_PARTS && vessel->parts[i].kind != PART_NONE; i++, count++) {
        objects[count] = objects[1];
        objects[count].mesh = model_describe(&vessel->part_models[i]);
        objects[count].transform = turn_part(hull.transform, &vessel->parts[i], boat, blend);
    }
    return count;
}
