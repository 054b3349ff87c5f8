/* The river's picture. */
#include "scenes/river/river.h"

/* In metres at the textures' scale. */
static const float ripple_tile = 5, shortest_ripple = 0.16f;
static const float ripple_wind = 3.2f;   /* m/s */
static const float ripple_fetch = 0.12f; /* km */
static const double ripple_time_scale = 0.45;
/* Per metre: suspended silt, added to the water's own coefficients. */
static const vec3s silt_absorption = {{0, 0.02f, 0.09f}},
                   silt_scattering = {{0.008f, 0.022f, 0.018f}};

/* The underwater view: in the deepest water near the home view, looking upstream. */
static struct pose underwater_pose(const struct scene *scene)
{
    const struct river *river = const_river_of(scene);
    const struct land *land = &river->site.land;
    const vec3s home = scene->camera.rig.home.target;
    vec2s best = GLMS_VEC2_ZERO;
    float maximum = -1;
    for (int z = 0; z < land->grid.height; z += 2) {
        for (int x = 0; x < land->grid.width; x += 2) {
            const vec2s position = land_position(land, x, z);
            const tarn_sample there = site_sample(&river->site, position);
            const float score =
                there.depth * fmaxf(1 - 3 * there.foam, 0.1f) /
                (30 * land->scale + glms_vec2_distance(position, (vec2s){{home.x, home.z}}));
            best = score > maximum ? position : best;
            maximum = fmaxf(maximum, score);
        }
    }
    const tarn_sample here = site_sample(&river->site, best);
    const vec3s eye = xyz(best.x, here.height - 0.45f * here.depth, best.y),
                ahead = glms_normalize(xyz(-here.velocity.x - 0.05f, 0, -here.velocity.z));
    return pose_between(
        eye, glms_vec3_muladds(glms_vec3_add(ahead, xyz(0, 0.08f, 0)), 3 * land->scale, eye));
}

struct camera_rig river_camera_rig(const struct river *river)
{
    const struct land *land = &river->site.land;
    const float across = glms_vec2_norm(land_half(land)), relief = land->high - land->low;
    struct pose home = {xyz(0, land->low + 0.15f * relief, 0.24f * land_half(land).y), 12, 41,
                        1.76f * across + relief};
    if (land->landscape)
        home = site_landscape_view(land);
    return (struct camera_rig){home,
                               50,
                               (land->landscape ? 130.0f : 3.0f) * across + 2 * relief,
                               .path = site_camera_path,
                               .mount = site_camera_mount,
                               .underwater_pose = underwater_pose};
}

/* Keeps the camera above the ground, and above the water unless the user has dived. The target
 * stays the same. */
static void constrain_camera(const struct river *river, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const struct land *land = &river->site.land;
    const vec2s position = {{camera->eye.x, camera->eye.z}}, half = land_half(land),
                inside = glms_vec2_maxv(glms_vec2_minv(position, half), glms_vec2_negate(half)),
                past = glms_vec2_divs(glms_vec2_sub(position, inside), land->scale);
    const float exaggeration = river->site.land_view.exaggeration,
                lift = (exaggeration - 1) * camera->target.y,
                clearance = 0.35f * fminf(land->scale, 1);
    const tarn_sample here = site_sample(&river->site, inside);
    const float depth = site_contains(&river->site, position) ? here.depth : 0,
                sinking = (1 - camera_buoyancy(&river->site.scene)) * depth;
    float ground = here.height - sinking;
    if (land->landscape && !site_contains(&river->site, position))
        ground += land->scale * fmaxf(land->landscape->beyond(position.x / land->scale,
                                                              position.y / land->scale, past),
                                      0);
    else if (!site_contains(&river->site, position))
        ground -= glms_vec2_distance(position, inside);
    ground *= exaggeration;
    camera->target.y += lift;
    camera->eye.y = fmaxf(camera->eye.y + lift, ground + clearance);
    frame->world.water.eye_height =
        depth > river->site.dry_threshold ? camera->eye.y - exaggeration * here.height : INFINITY;
    frame->world.water.surface_error = 0.05f * land->scale;
    camera->farthest += exaggeration * (land->high - land->low);
    camera->nearest =
        fmaxf(clearance / 2,
              fminf(camera->eye.y - ground, glms_vec3_distance(camera->eye, camera->target)) / 30);
}

/* Ripples use the ocean's spectrum with a short fetch, drawn at the textures' scale. */
static struct frame_spectrum describe_ripples(struct river *river, double seconds)
{
    if (river->ripples.spectrum.length == 0) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = ripple_wind;
        def.wind_direction = 80;
        def.fetch = ripple_fetch;
        def.length = ripple_tile;
        tarn_ocean_plan_modes(&def, 0, river->ripples.modes);
        wind_ripples_finish(&river->site.scene, &river->ripples, ripple_tile, shortest_ripple);
    }
    return wind_ripples_describe(&river->ripples, ripple_time_scale * seconds, 0);
}

/* On a large map a stream would be too clear to see, and haze would hide the land. */
static void describe_water(struct river *river, double seconds, struct frame_world *world)
{
    const struct land *land = &river->site.land;
    const float turbidity = (land->scale < 1 ? 1 / land->scale : fminf(sqrtf(land->scale), 14)) /
                            river->site.land_view.exaggeration;
    const float silt = 1 / setting_float(river->site.scene.settings, WORLD_CLARITY);
    world->water.flow.cycles = (float)fmod(seconds, 64);
    world->water.absorption = glms_vec3_scale(
        glms_vec3_muladds(silt_absorption, silt, world->water.absorption), turbidity);
    world->water.scattering = glms_vec3_scale(
        glms_vec3_muladds(silt_scattering, silt, world->water.scattering), turbidity);
    world->water.tile = describe_ripples(river, seconds);
    world->water.roughness = 0.012f;
    world->water.caustic_depth = 1.1f;
    world->water.reflection_distance = 4 * world->water.bed.ground_scale;
    world->environment.clearing = glm_clamp_zo(1 - (land->landscape ? 1.0f : 0.3f) / land->scale);
}

bool river_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure)
{
    struct river *river = river_of(scene);
    if (!camera_is_used(scene)) {
        const bool is_drawn = site_chart_describe(&river->site, frame, failure);
        if (is_drawn)
            sections_sketch(river, frame);
        return is_drawn;
    }
    const struct land *land = &river->site.land;
    struct frame_world *world = &frame->world;
    const tarn_flow_view flow = tarn_flow_describe(river->flow);
    const struct land_state now = {flow.bed, flow.stride, river->site.touched,
                                   river_exaggeration(river)};
    if (!land_describe(scene, land, now, &river->site.land_view, world, failure))
        return false;
    river->site.touched = (tarn_flow_area){0};
    struct frame_environment *environment = &world->environment;
    const double seconds = scene_seconds(scene, view.blend);
    frame->grid = scene->type->placement(scene).grid;
    camera_describe(scene, seconds, frame);
    constrain_camera(river, frame);
    frame->look = LOOK_REALISTIC;

    /* The shadow region is fitted as for a map of the default size, and then scaled. */
    environment_describe(scene, seconds, world);
    /* A map of real land is kept clear to read. */
    if (land->landscape || land->cell_size <= 4)
        environment_rain(environment, fmin(river->rainfall, 30), (vec2s){{3, 1}});
    splashes_describe(scene, &river->site.splashes, view.blend, GLMS_VEC3_ZERO, world);
    struct frame_camera unscaled = frame->camera;
    unscaled.eye = glms_vec3_divs(unscaled.eye, land->scale);
    unscaled.target = glms_vec3_divs(unscaled.target, land->scale);
    environment_focus(&unscaled, environment);
    environment->focus = glms_vec2_scale(environment->focus, land->scale);
    environment->reach *= land->scale;
    environment->focus_height = frame->camera.target.y;

    if (!flow_describe(river, world, failure))
        return false;
    describe_water(river, seconds, world);
    world->foliage.wind = 3;
    world->foliage.seconds = (float)fmod(seconds, 3600);
    sections_sketch(river, frame);
    return site_describe_objects(&river->site, scene->steps > 0 ? view.blend : 1, world, failure);
}
