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

static struct pose path(const struct scene *scene, int mode, double seconds)
{
    if (mode != CAMERA_DEMO && has_vehicle(scene))
        return follow_camera_path(scene, mode, seconds);
    /* The camera stays still, since the tools pick through it. */
    return scene->camera.rig.home;
}

static enum camera_mount mount(const struct scene *scene, int mode)
{
    return mode == CAMERA_DEMO ? MOUNT_NONE : follow_camera_mount(scene, mode);
}

/* The underwater view: in the deepest water near the home view, looking upstream. */
static struct pose underwater_pose(const struct scene *scene)
{
    const struct river *river = const_river_of(scene);
    const struct land *land = &river->land;
    const vec3s home = scene->camera.rig.home.target;
    vec2s best = GLMS_VEC2_ZERO;
    float maximum = -1;
    for (int z = 0; z < land->grid.height; z += 2) {
        for (int x = 0; x < land->grid.width; x += 2) {
            const vec2s position = land_position(land, x, z);
            const tarn_sample there = river_sample(river, position);
            const float score =
                there.depth * fmaxf(1 - 3 * there.foam, 0.1f) /
                (30 * land->scale + glms_vec2_distance(position, (vec2s){{home.x, home.z}}));
            best = score > maximum ? position : best;
            maximum = fmaxf(maximum, score);
        }
    }
    const tarn_sample here = river_sample(river, best);
    const vec3s eye = xyz(best.x, here.height - 0.45f * here.depth, best.y),
                ahead = glms_normalize(xyz(-here.velocity.x - 0.05f, 0, -here.velocity.z));
    return pose_between(
        eye, glms_vec3_muladds(glms_vec3_add(ahead, xyz(0, 0.08f, 0)), 3 * land->scale, eye));
}

struct camera_rig river_camera_rig(const struct river *river)
{
    const struct land *land = &river->land;
    const float across = glms_vec2_norm(land_half(land)), relief = land->high - land->low;
    struct pose home = {xyz(0, land->low + 0.15f * relief, 0.24f * land_half(land).y), 12, 41,
                        1.76f * across + relief};
    if (land->landscape) {
        home = land->landscape->view;
        home.target = glms_vec3_scale(home.target, land->scale);
        home.distance *= land->scale;
    }
    return (struct camera_rig){home,
                               50,
                               (land->landscape ? 130.0f : 3.0f) * across + 2 * relief,
                               .path = path,
                               .mount = mount,
                               .underwater_pose = underwater_pose};
}

/* Keeps the camera above the ground, and above the water unless the user has dived. The target
 * stays the same. */
static void constrain_camera(const struct river *river, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const struct land *land = &river->land;
    const vec2s position = {{camera->eye.x, camera->eye.z}}, half = land_half(land),
                inside = glms_vec2_maxv(glms_vec2_minv(position, half), glms_vec2_negate(half)),
                past = glms_vec2_divs(glms_vec2_sub(position, inside), land->scale);
    const float exaggeration = river->land_view.exaggeration,
                lift = (exaggeration - 1) * camera->target.y,
                clearance = 0.35f * fminf(land->scale, 1);
    const tarn_sample here = river_sample(river, inside);
    const float depth = river_contains(river, position) ? here.depth : 0,
                sinking = (1 - camera_buoyancy(&river->scene)) * depth;
    float ground = here.height - sinking;
    if (land->landscape && !river_contains(river, position))
        ground += land->scale * fmaxf(land->landscape->beyond(position.x / land->scale,
                                                              position.y / land->scale, past),
                                      0);
    else if (!river_contains(river, position))
        ground -= glms_vec2_distance(position, inside);
    ground *= exaggeration;
    camera->target.y += lift;
    camera->eye.y = fmaxf(camera->eye.y + lift, ground + clearance);
    frame->world.water.eye_height =
        depth > river_dry_threshold(river) ? camera->eye.y - exaggeration * here.height : INFINITY;
    frame->world.water.surface_error = 0.05f * land->scale;
    camera->farthest += exaggeration * (land->high - land->low);
    camera->nearest =
        fmaxf(clearance / 2,
              fminf(camera->eye.y - ground, glms_vec3_distance(camera->eye, camera->target)) / 30);
}

/* A latitude-longitude sphere, displaced to boulder_surface_distance, with normals by finite
 * differences. */
static void build_boulder_mesh(struct boulder *boulder)
{
    enum { RINGS = 13, SIDES = 22 };
    struct model *model = &boulder->model;
    model->paint = (struct paint){0x8A857C, 0.8f};
    for (int ring = 0; ring < RINGS; ring++) {
        for (int side = 0; side <= SIDES; side++) {
            vec3s points[3];
            for (int i = 0; i < 3; i++) {
                const float latitude = 1.49f - 2.6f * (float)(RINGS - 1 - ring) / (RINGS - 1) +
                                       (i == 1 ? 0.08f : 0) + (ring == RINGS - 1 ? 0.07f : 0),
                            longitude = 2 * GLM_PIf * (float)side / SIDES + (i == 2 ? 0.1f : 0);
                const vec3s direction = xyz(cosf(latitude) * sinf(longitude), sinf(latitude),
                                            cosf(latitude) * cosf(longitude));
                points[i] = glms_vec3_scale(
                    direction, boulder->radius * boulder_surface_distance(boulder, direction));
            }
            const vec3s normal = glms_normalize(glms_cross(glms_vec3_sub(points[2], points[0]),
                                                           glms_vec3_sub(points[1], points[0])));
            model_vertex(model, points[0], ring == RINGS - 1 ? GLMS_YUP : normal);
        }
    }
    model_stitch(model, RINGS, SIDES + 1);
}

/* A ring of stones, pale for a spring and dark for a drain. */
static void build_well_mesh(struct model *model, bool drains, float radius)
{
    enum { STONES = 9 };
    model->paint = (struct paint){drains ? 0x2A2A2E : 0xC9C4B8, 0.7f};
    for (int i = 0; i < STONES; i++) {
        const vec2s direction =
            glms_vec2_scale(heading_vector(2 * GLM_PIf * (float)i / STONES), radius);
        model_ellipsoid(model, xyz(direction.x, 0, direction.y),
                        xyz(0.4f * radius, radius, 0.4f * radius), 5);
    }
}

/* Sets each object's water plane to the mean level of the wet samples around it. */
static void set_water_plane(const struct river *river, struct frame_object *objects, size_t count,
                            float reach)
{
    const vec3s middle = glms_vec3(objects->transform.col[3]);
    float level = 0, wet = 0;
    for (int i = 0; i < 6; i++) {
        const tarn_sample near =
            river_sample(river, glms_vec2_muladds(heading_vector(GLM_PIf * (float)i / 3), reach,
                                                  (vec2s){{middle.x, middle.z}}));
        level += near.depth > river_dry_threshold(river) ? near.height : 0;
        wet += (float)(near.depth > river_dry_threshold(river));
    }
    const float lift = (river->land_view.exaggeration - 1) * (wet > 0 ? level / wet : middle.y);
    for (struct frame_object *object = objects; object < objects + count; object++) {
        object->transform.m31 += lift;
        object->sea_plane = xyz(0, lift + (wet > 0 ? level / wet : middle.y - 3 * reach), 0);
        if (object->passes != PASS_KEEP_DRY)
            object->passes = PASS_ABOVE | PASS_SHADOW | (wet > 0 ? PASS_BELOW : 0);
    }
}

static struct frame_object fixed_object(const struct model *model, vec3s position, float size)
{
    return (struct frame_object){glms_translate_make(position), model_describe(model),
                                 frame_plain_material(PATTERN_ROCK, glms_vec3_fill(size))};
}

static bool describe_objects(struct river *river, float blend, struct frame_world *world,
                             struct failure *failure)
{
    const struct entities *entities = &river->entities;
    struct frame_object *next = river->objects;
    for (const struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        const size_t count = entity_describe(entities, entity, blend, next);
        set_water_plane(river, next, count,
                        role_of(entity) == ROLE_PROP ? next->material.half_size.y
                                                     : 0.3f * length_of(entities, entity->kind));
        next += count;
    }
    for (struct boulder *one = river->boulders; one < river->boulders + river->boulder_count;
         one++, next++) {
        if (!one->model.revision) {
            build_boulder_mesh(one);
            if (!model_finish(&river->scene, &one->model, failure))
                return false;
        }
        *next = fixed_object(&one->model, one->foot, river->land_view.bed.ground_scale);
        set_water_plane(river, next, 1, 1.1f * one->radius);
    }
    for (const tarn_spring *spring = river->springs.items;
         spring < river->springs.items + river->springs.count; spring++, next++) {
        struct model *model = &river->spring_models[spring->discharge < 0];
        if (!model->revision) {
            build_well_mesh(model, spring->discharge < 0, river->land.scale);
            if (!model_finish(&river->scene, model, failure))
                return false;
        }
        const tarn_sample here = river_sample(river, (vec2s){{spring->place.x, spring->place.z}});
        *next = fixed_object(model, xyz(spring->place.x, here.height - here.depth, spring->place.z),
                             river->land_view.bed.ground_scale);
        set_water_plane(river, next, 1, river->land.scale);
    }
    world->objects = river->objects;
    world->object_count = (size_t)(next - river->objects);
    return true;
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
        wind_ripples_finish(&river->scene, &river->ripples, ripple_tile, shortest_ripple);
    }
    return wind_ripples_describe(&river->ripples, ripple_time_scale * seconds, 0);
}

/* On a large map a stream would be too clear to see, and haze would hide the land. */
static void describe_water(struct river *river, double seconds, struct frame_world *world)
{
    const struct land *land = &river->land;
    const float turbidity = (land->scale < 1 ? 1 / land->scale : fminf(sqrtf(land->scale), 14)) /
                            river->land_view.exaggeration;
    const float silt = 1 / setting_float(river->scene.settings, WORLD_CLARITY);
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
    if (!camera_is_used(scene))
        return river_chart_describe(river, frame, failure);
    const struct land *land = &river->land;
    struct frame_world *world = &frame->world;
    const tarn_flow_view flow = tarn_flow_describe(river->flow);
    const struct land_state now = {flow.bed, flow.stride, river->touched,
                                   river_exaggeration(river)};
    if (!land_describe(scene, land, now, &river->land_view, world, failure))
        return false;
    river->touched = (tarn_flow_area){0};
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
    splashes_describe(scene, &river->splashes, view.blend, GLMS_VEC3_ZERO, world);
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
    return describe_objects(river, scene->steps > 0 ? view.blend : 1, world, failure);
}
