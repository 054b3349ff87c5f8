/* The coast's picture. */
#include "scenes/coast/coast.h"

#include <stdlib.h>

static const float ripple_tile = 9;           /* metres */
static const float ripple_fetch = 1.6f;       /* km times m/s, which keeps the peak near 2 metres */
static const float shortest_ripple = 0.4f;    /* metres: shorter ones would blur the caustics */
static const double ripple_time_scale = 0.55; /* they are slowed, as the coast's other waves are */

/* Low enough for some sky, and on a canal from nearly astern, clear of its banks. */
static struct pose path(const struct scene *scene, int mode, double seconds)
{
    struct pose pose = follow_camera_path(scene, mode, seconds);
    if (mode != CAMERA_DEMO || !has_vehicle(scene))
        return pose;
    pose.distance *= 0.8f;
    pose.pitch = 14;
    pose.target.y += 0.07f * pose.distance;
    pose.yaw -= setting_word(scene->settings, COAST_TERRAIN) == SHORE_CANAL ? 22 : 0;
    return pose;
}

static struct pose underwater_pose(const struct scene *scene)
{
    const struct frame_grid grid = scene->type->placement(scene).grid;
    const vec2s position =
        glms_vec2_muladd(scene->type->open_water(scene), grid.spacing, grid.origin);
    return (struct pose){xyz(position.x, -0.6f, position.y),
                         glm_deg(atan2f(position.x, position.y)), -5, 12};
}

struct camera_rig coast_camera_rig(const struct coast *coast)
{
    return (struct camera_rig){
        .home = {.pitch = 24, .distance = 1.35f * glms_vec2_max(coast_half_size(coast))},
        .field_of_view = 50,
        .path = path,
        .mount = follow_camera_mount,
        .underwater_pose = underwater_pose};
}

/* Keeps the camera above the land, and above the waves unless the user has dived. */
static void constrain_camera(const struct coast *coast, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const float bed = tarn_terrain_height_at(land_terrain(&coast->land), camera->eye.x,
                                             camera->eye.z, NULL),
                level = tarn_sea_at(coast->sea, camera->eye.x, camera->eye.z).height;
    camera->eye.y += camera_buoyancy(&coast->scene) * fmaxf(level + 0.5f - camera->eye.y, 0);
    camera->eye.y = fmaxf(camera->eye.y, bed + 0.6f);
    frame->world.water.eye_height = camera->eye.y - level;
    frame->world.water.surface_error =
        0.12f + 0.02f * tarn_ocean_describe(tarn_sea_offshore(coast->sea)).significant_height;
    camera->nearest = fmaxf(0.25f, (camera->eye.y - fmaxf(bed, level)) / 20);
    camera->farthest =
        glms_vec3_norm(camera->eye) + fmaxf(6000, glms_vec2_norm(coast_half_size(coast)));
}

static void describe_waves(struct coast *coast, float blend, struct frame_water *water)
{
    const tarn_heights now = tarn_sea_heights(coast->sea), foam = tarn_sea_foam(coast->sea);
    const float *before = tarn_sea_previous_heights(coast->sea).cells;
    float *blended = coast->scenery.heights;
    for (int z = 0; z < now.height; z++)
        for (ptrdiff_t i = z * now.stride; i < z * now.stride + now.width; i++)
            *blended++ = before[i] + (now.cells[i] - before[i]) * blend;
    water->heights =
        (struct frame_field){coast->scenery.heights,
                             1,
                             now.width,
                             {now.width, now.height},
                             placement_centred(coast->scene.grid, coast->cell_size).grid.origin,
                             coast->cell_size,
                             scene_new_revision(&coast->scene)};
    water->foam = water->heights;
    water->foam.values = foam.cells;
    water->foam.stride = foam.stride;
}

/* Beyond the simulated field, wind waves are drawn from the offshore ocean that feeds it. */
static bool describe_wind_waves(struct coast *coast, float blend, struct frame_ocean *ocean,
                                struct failure *failure)
{
    enum { CASCADES = 2 };
    if (!cascades_describe(
            &coast->scene, &coast->scenery.cascades,
            (struct cascades_request){tarn_sea_offshore(coast->sea), CASCADES, blend}, ocean,
            failure))
        return false;
    for (int i = 0; i < CASCADES; i++)
        ocean->carried_count +=
            2 * ocean->cascades[i].length / TARN_OCEAN_MODES >= coast->cell_size / 2;
    ocean->rim = fminf(TARN_SEA_RIM, coast_half_size(coast).x / 4);
    ocean->downwind = heading_vector(glm_rad(TARN_SEA_WIND_DIRECTION));
    return true;
}

/* The shortest wind waves are purely visual. They use the ocean's spectrum with a short fetch. */
static struct frame_spectrum describe_ripples(struct coast *coast, float wind, double seconds)
{
    struct coast_scenery *scenery = &coast->scenery;
    if (scenery->ripples.spectrum.length == 0 || scenery->ripples_wind != wind) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = scenery->ripples_wind = wind;
        def.wind_direction = TARN_SEA_WIND_DIRECTION;
        def.fetch = glm_clamp(ripple_fetch / fmaxf(wind, 0.1f), 0.01f, 10);
        def.length = ripple_tile;
        tarn_ocean_plan_modes(&def, 0, scenery->ripples.modes);
        wind_ripples_finish(&coast->scene, &scenery->ripples, ripple_tile, shortest_ripple);
    }
    return wind_ripples_describe(&scenery->ripples, ripple_time_scale * seconds, 0);
}

static void describe_water(struct coast *coast, float blend, double seconds,
                           struct frame_water *water)
{
    const struct settings *settings = coast->scene.settings;
    const float wind = setting_float(settings, COAST_WIND), wind_factor = wind / (wind + 4);
    describe_waves(coast, blend, water);
    /* Wakes are gentler than real ones, so slopes are exaggerated, but less as the wind waves
     * grow. */
    water->steepness =
        1 + 0.7f / (1 + 2 * water->ocean.significant_height * water->ocean.significant_height);
    water->sharpness =
        TARN_SEA_SHARPNESS * (setting_word(settings, COAST_PARTICLE_RADIUS) == NO_WORD
                                  ? setting_float(settings, COAST_PARTICLE_RADIUS)
                                  : 4 * coast->cell_size);
    water->wakes = drawn_wakes_describe(coast);
    water->tile = describe_ripples(coast, wind, seconds);
    water->endless = true;
    water->roughness = 0.012f + 0.11f * wind_factor;
    water->caustic_depth = 3;
    water->reflection_distance = 1.6f;
    /* A gale stirs up the sand. */
    const float sediment = glm_smoothstep(12, 26, wind);
    water->absorption = glms_vec3_muladds(xyz(0.2f, 0.16f, 0.17f), sediment, water->absorption);
    water->scattering = glms_vec3_muladds(xyz(0.012f, 0.022f, 0.018f), sediment, water->scattering);
    if (setting_word(settings, COAST_TERRAIN) == SHORE_CANAL) {
        const float silt = 1 / setting_float(settings, WORLD_CLARITY);
        water->absorption = glms_vec3_muladds(xyz(0.25f, 0.4f, 0.85f), silt, water->absorption);
        water->scattering = glms_vec3_muladds(xyz(0.035f, 0.045f, 0.03f), silt, water->scattering);
    }
    water->shoreline.phase = (float)fmod(seconds * 0.6, GLM_PI);
}

static bool copy_shoreline(struct coast *coast)
{
    struct coast_scenery *scenery = &coast->scenery;
    const tarn_foam_strip strip = tarn_foam_describe(coast->foam);
    scenery->shoreline = calloc(strip.vertex_count + 1, sizeof *scenery->shoreline);
    scenery->shoreline_revision = scene_new_revision(&coast->scene);
    for (size_t i = 0; scenery->shoreline && i < strip.vertex_count; i++) {
        const tarn_foam_vertex *vertex = &strip.vertices[i];
        tarn_vec3 normal;
        tarn_terrain_height_at(land_terrain(&coast->land), vertex->position.x, vertex->position.z,
                               &normal);
        scenery->shoreline[i] = (struct frame_shoreline_vertex){
            from_library(vertex->position), glms_vec2_normalize(xy(normal.x, normal.z)),
            vertex->dry, vertex->offset};
    }
    return scenery->shoreline != NULL;
}

static bool describe_land(struct coast *coast, struct frame_world *world, struct failure *failure)
{
    struct coast_scenery *scenery = &coast->scenery;
    const struct land *land = &coast->land;
    if (land->landscape == &shores[SHORE_NONE])
        return true;
    if (!scenery->shoreline && !copy_shoreline(coast))
        return fail_memory(failure);
    const tarn_foam_strip strip = tarn_foam_describe(coast->foam);
    if (land->landscape != &shores[SHORE_CANAL])
        world->water.shoreline =
            (struct frame_shoreline){scenery->shoreline, strip.vertex_count, strip.corners,
                                     3 * strip.triangle_count, scenery->shoreline_revision};
    const struct land_state now = {land->ground, land->grid.width, .exaggeration = 1};
    return land_describe(&coast->scene, land, now, &scenery->land, world, failure);
}

static void describe_boats(struct coast *coast, float blend, struct frame_world *world)
{
    struct frame_foliage *foliage = &world->foliage;
    world->objects = coast->scenery.objects;
    for (const struct entity *boat = coast->entities.items;
         boat < coast->entities.items + coast->entities.vehicle_count; boat++) {
        struct frame_object *objects = coast->scenery.objects + world->object_count;
        world->object_count += entity_describe(&coast->entities, boat, blend, objects);
        /* In a gale, the surface may be far from the still level. */
        for (struct frame_object *object = objects;
             object < coast->scenery.objects + world->object_count; object++)
            if (role_of(boat) == ROLE_BOAT && object->passes != PASS_KEEP_DRY)
                object->passes = PASS_ABOVE | PASS_BELOW | PASS_SHADOW;
        if (role_of(boat) == ROLE_AIRCRAFT && !boat->rotor.is_stopped &&
            foliage->downwash_count < FRAME_DOWNWASHES)
            foliage->downwashes[foliage->downwash_count++] = glms_vec3(objects->transform.col[3]);
    }
}

bool coast_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure)
{
    struct coast *coast = coast_of(scene);
    struct frame_world *world = &frame->world;
    const double seconds = scene_seconds(scene, view.blend);
    if (!coast->scenery.heights)
        coast->scenery.heights =
            calloc((size_t)scene->grid.width * (size_t)scene->grid.height, sizeof(float));
    if (!coast->scenery.heights)
        return fail_memory(failure);
    frame->grid = scene->type->placement(scene).grid;
    camera_describe(scene, seconds, frame);
    constrain_camera(coast, frame);
    frame->look = LOOK_REALISTIC;
    const float wind = setting_float(scene->settings, COAST_WIND);
    environment_describe(scene, seconds, world);
    environment_rain(&world->environment, setting(scene->settings, COAST_RAINFALL),
                     glms_vec2_scale(heading_vector(glm_rad(TARN_SEA_WIND_DIRECTION)), wind));
    /* A gale brings its own sky. */
    const float gale = glm_smoothstep(13, 24, wind);
    world->environment.clouds = glm_lerp(world->environment.clouds, 1, gale);
    world->environment.gloom = fmaxf(world->environment.gloom, 0.7f * gale * gale);
    world->environment.haze = fmaxf(world->environment.haze, 0.36f * gale);
    world->environment.hills = setting_word(scene->settings, COAST_TERRAIN) == SHORE_CANAL;
    world->environment.clearing =
        world->environment.hills ? 0.9f * (1 - world->environment.haze) : 0;
    environment_focus(&frame->camera, &world->environment);

    world->lights_flash = true;
    describe_boats(coast, view.blend, world);
    if (!describe_land(coast, world, failure) ||
        !describe_wind_waves(coast, view.blend, &world->water.ocean, failure))
        return false;
    world->foliage.wind = wind;
    world->foliage.seconds = (float)fmod(seconds, 3600); /* which keeps a float precise */
    describe_water(coast, view.blend, seconds, &world->water);
    splashes_describe(scene, &coast->splashes, view.blend, GLMS_VEC3_ZERO, world);
    effects_describe(scene, &coast->effects, coast->sea, seconds, frame);
    return true;
}

void coast_scenery_invalidate_land(struct coast_scenery *scenery)
{
    land_view_invalidate(&scenery->land);
    free(scenery->shoreline);
    scenery->shoreline = NULL;
}

void coast_scenery_free(struct coast_scenery *scenery)
{
    land_view_free(&scenery->land);
    cascades_view_free(&scenery->cascades);
    free(scenery->shoreline);
    free(scenery->heights);
}
