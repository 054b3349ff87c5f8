/* The ocean's picture. */
#include "scenes/ocean/ocean.h"

static const float min_clearance = 0.5f; /* of the eye over the water */

static struct pose path(const struct scene *scene, int mode, double seconds)
{
    const struct ocean *ocean = const_ocean_of(scene);
    struct pose pose = follow_camera_path(scene, mode, seconds);
    if (mode != CAMERA_DEMO)
        return pose;
    /* Low enough to have the horizon and some sky, and lower as the sea rises, to show its height.
     */
    const float wave_height = tarn_ocean_describe(ocean->sea).significant_height;
    pose.pitch = 11.5f - fminf(1.15f * wave_height, 7.5f);
    pose.distance = 0.9f * pose.distance + 2 * fmaxf(wave_height - 8, 0);
    pose.target.y += 0.07f * pose.distance;
    if (ocean->entities.vehicle_count > 0)
        pose.yaw -= 78;
    return pose;
}

static struct pose underwater_pose(const struct scene *scene)
{
    const float wave_height = tarn_ocean_describe(const_ocean_of(scene)->sea).significant_height;
    return (struct pose){scene->camera.rig.home.target, 200, -24, 8 + 2 * wave_height};
}

struct camera_rig ocean_camera_rig(void)
{
    return (struct camera_rig){.home = {.yaw = 200, .pitch = 14, .distance = 36},
                               .field_of_view = 50,
                               .max_distance = 4000,
                               .path = path,
                               .mount = follow_camera_mount,
                               .underwater_pose = underwater_pose};
}

/* The water's height at `blend` within the last step, extrapolated back from its vertical
 * velocity. */
static float height_at(const struct ocean *ocean, float x, float z, float blend)
{
    const tarn_sample sample = ocean_sample(ocean, x, z);
    const float vertical_velocity =
        glms_dot(from_library(sample.velocity), from_library(sample.normal)) / sample.normal.y;
    return sample.height - vertical_velocity * (1 - blend) / OCEAN_STEPS_PER_SECOND;
}

/* Unless the user has dived, lifts the camera over any wave that would cover it, keeping its view
 * direction. */
static void constrain_camera(const struct ocean *ocean, float blend, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const float wave_height = tarn_ocean_describe(ocean->sea).significant_height;
    const float clearance = camera->eye.y - height_at(ocean, camera->eye.x, camera->eye.z, blend);
    const float lift =
        camera_buoyancy(&ocean->scene) * fmaxf(min_clearance + 0.04f * wave_height - clearance, 0);
    camera->eye.y += lift;
    camera->target.y += lift;
    frame->world.water.eye_height = clearance + lift;
    frame->world.water.surface_error = 0.06f + 0.02f * wave_height;
    camera->nearest = glm_clamp((clearance + lift) / 12, 0.25f, 20);
    camera->farthest = 4e5f;
}

/* Fits a plane to the sea under a body. Its reflection and its submerged part are found from that
 * plane. */
static void set_water_plane(const struct ocean *ocean, vec3s shift, struct frame_object *objects,
                            size_t count)
{
    const struct sea_position at =
        to_world(ocean, to_library(glms_vec3(objects->transform.col[3])));
    const tarn_ocean_cell displacement = tarn_ocean_displacement(ocean->sea, at.x, at.z);
    const float reach = 0.7f * glms_vec3_max(objects->material.half_size);
    float heights[4];
    for (int i = 0; i < 4; i++)
        heights[i] =
            tarn_ocean_displacement(ocean->sea, at.x - displacement.x + (i % 2 ? reach : -reach),
                                    at.z - displacement.z + (i / 2 ? reach : -reach))
                .y;
    const vec3s position = glms_vec3_add(glms_vec3(objects->transform.col[3]), shift);
    vec3s plane = xyz((heights[1] + heights[3] - heights[0] - heights[2]) / (4 * reach),
                      (heights[0] + heights[1] + heights[2] + heights[3]) / 4,
                      (heights[2] + heights[3] - heights[0] - heights[1]) / (4 * reach));
    plane.y -= plane.x * position.x + plane.z * position.z;
    for (struct frame_object *object = objects; object < objects + count; object++) {
        object->transform.col[3] = glms_vec4_add(object->transform.col[3], glms_vec4(shift, 0));
        object->sea_plane = plane;
        if (object->passes != PASS_KEEP_DRY)
            object->passes = PASS_ABOVE | PASS_BELOW | PASS_SHADOW;
    }
}

static void describe_bodies(struct ocean *ocean, float blend, vec3s shift,
                            struct frame_world *world)
{
    struct frame_object *next = ocean->objects;
    for (size_t i = 0; i < ocean->entities.count; i++) {
        const size_t count =
            entity_describe(&ocean->entities, &ocean->entities.items[i], blend, next);
        set_water_plane(ocean, shift, next, count);
        next += count;
    }
    world->objects = ocean->objects;
    world->object_count = (size_t)(next - ocean->objects);
}

bool ocean_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure)
{
    struct ocean *ocean = ocean_of(scene);
    struct frame_world *world = &frame->world;
    struct frame_camera *camera = &frame->camera;
    const struct entities *entities = &ocean->entities;
    const float blend = scene->steps > 0 ? view.blend : 1;
    vec3s *home = &scene->camera.rig.home.target;
    const vec3s stepped_home = *home;
    if (entities->vehicle_count > 0)
        *home = glms_vec3_lerp(entities->follow.position, entities->followed_before.position,
                               1 - blend);
    camera_describe(scene, scene_seconds(scene, view.blend), frame);
    *home = stepped_home;
    constrain_camera(ocean, blend, frame);

    /* The frame's origin is moved near the camera, wherever that is. */
    const vec3s shift =
        xyz(-1024 * roundf(camera->eye.x / 1024), 0, -1024 * roundf(camera->eye.z / 1024));
    camera->eye = glms_vec3_add(camera->eye, shift);
    camera->target = glms_vec3_add(camera->target, shift);
    const struct sea_position origin = in_drifting_frame(ocean, ocean->anchor);
    const vec2s not_yet =
        glms_vec2_scale(ocean_current(ocean), (1 - blend) / OCEAN_STEPS_PER_SECOND);
    world->water.ocean.origin_x = origin.x + not_yet.x - shift.x;
    world->water.ocean.origin_z = origin.z + not_yet.y - shift.z;
    frame->grid = ocean_placement(scene).grid;
    frame->grid.origin =
        glms_vec2_add(glms_vec2_add(frame->grid.origin, (vec2s){{shift.x, shift.z}}),
                      from_anchor(ocean, patch_centre(ocean)));

    frame->look = LOOK_REALISTIC;
    weather_describe(scene, scene_seconds(scene, view.blend), frame);
    splashes_describe(scene, &ocean->splashes, blend, shift, world);
    describe_bodies(ocean, blend, shift, world);
    const struct cascades_request request = {ocean->sea, FRAME_CASCADES, blend,
                                             xy(shift.x, shift.z), frame};
    return open_sea_describe(scene, &ocean->open_sea, request, &world->water, failure);
}
