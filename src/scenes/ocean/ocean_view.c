/* The ocean's picture. */
#include "scenes/ocean/ocean.h"

#include <string.h>

static const float min_clearance = 0.5f; /* of the eye over the water */
static const float sea_haze = 0.4f, haze_height = 250;

static struct pose path(const struct scene *scene, int mode, double seconds)
{
    const struct ocean *ocean = const_ocean_of(scene);
    struct pose pose = follow_camera_path(scene, mode, seconds);
    if (mode == CAMERA_WAKE && ocean->entities.vehicle_count > 0) {
        /* From ahead and to one side, where the waves behind are seen against the low sky. */
        pose = follow_camera_path(scene, CAMERA_CHASE, seconds);
        const vec2s astern =
            glms_vec2_scale(heading_vector(glm_rad(pose.yaw)), 0.62f * pose.distance);
        return (struct pose){
            glms_vec3_add(pose.target, xyz(astern.x, -0.07f * pose.distance, astern.y)),
            pose.yaw + 160, 19, 1.75f * pose.distance};
    }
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
    struct frame_object *next = ocean->scenery.objects;
    for (size_t i = 0; i < ocean->entities.count; i++) {
        const size_t count =
            entity_describe(&ocean->entities, &ocean->entities.items[i], blend, next);
        set_water_plane(ocean, shift, next, count);
        next += count;
    }
    world->objects = ocean->scenery.objects;
    world->object_count = (size_t)(next - ocean->scenery.objects);
}

static void blend_run(float *restrict out, const float *before, const float *now, int count,
                      float blend)
{
    for (int i = 0; i < count; i++)
        out[i] = before[i] + (now[i] - before[i]) * blend;
}

/* Unwraps the toroidal wake window, so that its corner comes first. */
static void describe_wakes(struct ocean *ocean, float blend, struct frame_water *water)
{
    const tarn_ripples_view view = tarn_ripples_describe(tarn_ocean_ripples(ocean->sea));
    const float *before = blend < 1 ? view.previous_heights : view.heights;
    const int first = (int)((uint64_t)view.first_x % WAKE_CELLS), rest = WAKE_CELLS - first;
    for (ptrdiff_t z = 0; z < WAKE_CELLS; z++) {
        const ptrdiff_t row = (ptrdiff_t)((uint64_t)(view.first_z + z) % WAKE_CELLS) * view.stride;
        float *heights = ocean->scenery.wakes[0] + z * WAKE_CELLS,
              *foam = ocean->scenery.wakes[1] + z * WAKE_CELLS;
        blend_run(heights, before + row + first, view.heights + row + first, rest, blend);
        blend_run(heights + rest, before + row, view.heights + row, first, blend);
        memcpy(foam, view.foam + row + first, (size_t)rest * sizeof *foam);
        memcpy(foam + rest, view.foam + row, (size_t)first * sizeof *foam);
    }
    water->heights = (struct frame_field){
        ocean->scenery.wakes[0],
        1,
        WAKE_CELLS,
        {WAKE_CELLS, WAKE_CELLS},
        {{(float)((double)view.first_x * view.cell_size - water->ocean.origin_x),
          (float)((double)view.first_z * view.cell_size - water->ocean.origin_z)}},
        view.cell_size,
        scene_new_revision(&ocean->scene)};
    water->foam = water->heights;
    water->foam.values = ocean->scenery.wakes[1];
    water->steepness = 1;
    water->endless = true;
}

static void describe_waves(struct ocean *ocean, float blend, struct frame_water *water)
{
    struct ocean_scenery *scenery = &ocean->scenery;
    const tarn_ocean_info info = tarn_ocean_describe(ocean->sea);
    cascades_describe(&ocean->scene, &scenery->cascades, &info, ocean->changes, FRAME_CASCADES,
                      &water->ocean);
    float slope_variance = 0;
    for (int i = 0; i < FRAME_CASCADES; i++)
        slope_variance += info.cascades[i].slope_variance;
    water->ocean.blend = blend;
    water->ocean.downwind = heading_vector(glm_rad(ocean->def.wind_direction));

    const int finest = TARN_OCEAN_CASCADES - 1;
    if (!scenery->ripples_are_final) {
        tarn_ocean_get_modes(ocean->sea, finest, scenery->ripples.modes);
        wind_ripples_finish(&ocean->scene, &scenery->ripples, info.cascades[finest].length, 0);
        scenery->ripples_are_final = !info.changing;
    }
    water->tile = wind_ripples_describe(
        &scenery->ripples, info.time - (1.0 - blend) / OCEAN_STEPS_PER_SECOND, info.loop);
    /* Capillary ripples, which no cascade has, grow with the rest. */
    water->roughness = sqrtf(1e-4f + 2 * slope_variance * slope_variance);
}

bool ocean_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure)
{
    (void)failure;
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
    environment_describe(scene, scene_seconds(scene, view.blend), world);
    world->environment.gloom = setting_float(scene->settings, OCEAN_GLOOM);
    environment_rain(
        &world->environment, setting(scene->settings, OCEAN_RAINFALL),
        glms_vec2_scale(heading_vector(glm_rad(ocean->def.wind_direction)), ocean->def.wind));
    /* Sea air is clear, and its haze lies low. */
    world->environment.clearing = 1 - sea_haze * haze_height / (haze_height + fabsf(camera->eye.y));
    splashes_describe(scene, &ocean->splashes, blend, shift, world);
    environment_focus(camera, &world->environment);
    describe_bodies(ocean, blend, shift, world);
    describe_waves(ocean, blend, &world->water);
    describe_wakes(ocean, blend, &world->water);
    world->water.plankton = 1;
    world->water.reflection_distance = 1.6f;
    return true;
}
