/* The shore's picture. */
#include "scenes/shore/shore.h"

#include <stdlib.h>
#include <string.h>

static const float min_clearance = 0.6f; /* of the eye over the water and the ground */
static const float max_visible_depth = 15;
static const float max_texture_speed = 3.4f; /* in texture metres a second */
static const float max_run_up_depth = 4;

/* Just outside the surf, looking at it. */
static struct pose underwater_pose(const struct scene *scene)
{
    const struct site *site = const_site_of(scene);
    const float wanted_depth = 4.5f, tide = tarn_world_describe(const_shore_of(scene)->world).tide;
    const vec3s home = scene->camera.rig.home.target;
    const tarn_heights bed = site->type->bed(site);
    vec2s best = xy(-land_half(&site->land).x - 60 * site->land.cell_size, 0);
    float nearest = INFINITY;
    for (int z = 0; z < bed.height; z += 2) {
        for (int x = 0; x < bed.width; x += 2) {
            const vec2s position = land_position(&site->land, x, z);
            const float distance = tide - bed.cells[z * bed.stride + x] > wanted_depth
                                       ? glms_vec2_distance(position, xy(home.x, home.z))
                                       : INFINITY;
            best = distance < nearest ? position : best;
            nearest = fminf(nearest, distance);
        }
    }
    const vec2s toward = glms_vec2_normalize(xy(home.x - best.x + 1e-3f, home.z - best.y));
    const vec3s eye = xyz(best.x, tide - 0.6f * wanted_depth, best.y);
    return pose_between(eye, glms_vec3_add(eye, xyz(6 * toward.x, 0.8f, 6 * toward.y)));
}

struct camera_rig shore_camera_rig(const struct shore *shore)
{
    const struct land *land = &shore->site.land;
    const float across = glms_vec2_norm(land_half(land));
    struct pose home = {xyz(0, 0, 0.1f * land_half(land).y), -30, 27,
                        1.35f * across + fmaxf(land->high, 0) + 30};
    if (land->landscape->at)
        home = site_landscape_view(land);
    return (struct camera_rig){home,
                               50,
                               .max_distance = 4000 + 6 * across,
                               .path = site_camera_path,
                               .mount = site_camera_mount,
                               .underwater_pose = underwater_pose};
}

/* Keeps the camera above the ground, and above the water unless the user has dived. */
static void constrain_camera(const struct site *site, float wave_height, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const tarn_sample here = site_sample(site, xy(camera->eye.x, camera->eye.z));
    const float clearance = camera->eye.y - here.height,
                lift = fmaxf(camera_buoyancy(&site->scene) *
                                 fmaxf(min_clearance + 0.04f * wave_height - clearance, 0),
                             min_clearance - here.depth - clearance);
    camera->eye.y += lift;
    camera->target.y += lift;
    frame->world.water.eye_height = here.depth > 0 ? clearance + lift : INFINITY;
    frame->world.water.surface_error = 0.1f + 0.04f * wave_height;
    camera->nearest = glm_clamp((clearance + lift) / 12, 0.25f, 20 * site->land.scale);
    camera->farthest = 4e5f;
}

bool drawn_cells_create(struct drawn_cells *view, const struct land *land, const tarn_world *world,
                        struct failure *failure)
{
    const tarn_world_view cells = tarn_world_describe(world);
    view->land =
        (struct land){land->landscape, {cells.width, cells.height}, land->cell_size, land->scale};
    view->land.ground = calloc(land_cells(&view->land), sizeof(float));
    view->wet_blocks =
        calloc((size_t)frame_blocks_along(cells.width), (size_t)frame_blocks_along(cells.height));
    if (!view->land.ground || !view->wet_blocks) {
        drawn_cells_free(view);
        return fail_memory(failure);
    }
    memcpy(view->land.ground, cells.ground, land_cells(&view->land) * sizeof(float));
    land_measure(&view->land);
    return true;
}

void drawn_cells_free(struct drawn_cells *view)
{
    land_free(&view->land);
    free(view->wet_blocks);
    view->wet_blocks = NULL;
}

static bool is_near_water(const tarn_world_view *view, int first_x, int first_z)
{
    const float shining = 0.8f; /* the dampness over which ground has a film of water */
    for (int z = int_max(first_z - 1, 0);
         z < int_min(first_z + FRAME_BLOCK_CELLS + 1, view->height); z++)
        for (int x = int_max(first_x - 1, 0);
             x < int_min(first_x + FRAME_BLOCK_CELLS + 1, view->width); x++)
            if (view->after.surfaces[z * view->width + x].dampness > shining ||
                view->before.surfaces[z * view->width + x].dampness > shining)
                return true;
    return false;
}

/* A state that was the later one keeps its revision, so it is not uploaded again. */
static void track_states(struct shore *shore, const tarn_world_view *world)
{
    struct drawn_cells *view = &shore->drawn;
    if (view->world_revisions[0] == world->before.revision &&
        view->world_revisions[1] == world->after.revision)
        return;
    view->revisions[0] = view->world_revisions[1] == world->before.revision
                             ? view->revisions[1]
                             : scene_new_revision(&shore->site.scene);
    view->revisions[1] = scene_new_revision(&shore->site.scene);
    view->world_revisions[0] = world->before.revision;
    view->world_revisions[1] = world->after.revision;
    uint8_t *wet = view->wet_blocks;
    for (int z = 0; z < world->height; z += FRAME_BLOCK_CELLS)
        for (int x = 0; x < world->width; x += FRAME_BLOCK_CELLS)
            *wet++ = is_near_water(world, x, z);
}

static struct frame_field field_of(const tarn_world_view *world, tarn_world_state state,
                                   uint64_t revision)
{
    return (struct frame_field){
        (const float *)state.currents, 4,          world->width, {world->width, world->height},
        .revision = revision,          .layers = 2};
}

static bool describe_water(struct shore *shore, const tarn_world_view *world, float blend,
                           struct frame *frame, struct failure *failure)
{
    struct frame_water *water = &frame->world.water;
    const struct drawn_cells *view = &shore->drawn;
    const double seconds = world->time - (1.0 - blend) / SITE_STEPS_PER_SECOND;
    track_states(shore, world);
    water->flow =
        (struct frame_flow){field_of(world, world->after, view->revisions[1]),
                            view->wet_blocks,
                            .max_depth = max_run_up_depth + fmaxf(world->tide, 0),
                            .reflection_height = world->tide,
                            .depth_scale = shore->site.dry_threshold / 0.006f,
                            .cycles = (float)fmod(seconds + 64, 64),
                            .previous_fields = field_of(world, world->before, view->revisions[0]),
                            .blend = fmaxf(world->blend - (1 - blend) * world->blend_per_step, 0),
                            .max_drift = max_texture_speed * water->bed.ground_scale,
                            .floor = world->floor,
                            .visible_depth = fminf(max_visible_depth, 0.95f * world->floor)};
    const tarn_position drift = tarn_ocean_drift(world->ocean);
    const struct settings *settings = shore->site.scene.settings;
    const vec2s not_yet = glms_vec2_scale(
        heading_vector(glm_rad(setting_float(settings, WEATHER_CURRENT_DIRECTION))),
        setting_float(settings, WEATHER_CURRENT) * (1 - blend) / SITE_STEPS_PER_SECOND);
    water->ocean.origin_x = not_yet.x - drift.x;
    water->ocean.origin_z = not_yet.y - drift.z;
    water->ocean.carried_count = world->carried_cascades;
    water->ocean.rim = world->rim;
    water->caustic_depth = 1.1f;
    return open_sea_describe(
        &shore->site.scene, &shore->open_sea,
        (struct cascades_request){world->ocean, FRAME_CASCADES, blend, .seen_in = frame}, water,
        failure);
}

/* A change at the land's edge changes the margin beside it too. */
static tarn_flow_area changed_cells(const struct site *site, const tarn_world_view *world)
{
    const tarn_flow_area area = site->touched;
    if (area.width > 0 &&
        (area.x == 0 || area.z == 0 || area.x + area.width == site->land.grid.width ||
         area.z + area.height == site->land.grid.height))
        return (tarn_flow_area){0, 0, world->width, world->height};
    return (tarn_flow_area){area.x + world->margin, area.z + world->margin, area.width,
                            area.height};
}

/* How far through the world's last step a frame is. */
static float world_blend(const struct shore *shore, float blend)
{
    const double due =
        shore->due_steps - (1 - blend) * setting(shore->site.scene.settings, SHORE_TIME_SCALE);
    return shore->site.entities.steps > 0
               ? glm_clamp_zo((float)(due + 1 - (double)shore->site.entities.steps))
               : 1;
}

bool shore_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure)
{
    struct shore *shore = shore_of(scene);
    struct site *site = &shore->site;
    if (!camera_is_used(scene))
        return site_chart_describe(site, frame, failure);
    struct frame_world *drawn = &frame->world;
    const tarn_world_view world = tarn_world_describe(shore_world(shore));
    const struct land_state now = {world.ground, world.width, changed_cells(site, &world), 1};
    if (!land_describe(scene, &shore->drawn.land, now, &site->land_view, drawn, failure))
        return false;
    site->touched = (tarn_flow_area){0};
    const float blend = world_blend(shore, view.blend);
    const double seconds = scene_seconds(scene, view.blend);
    frame->grid = site_placement(scene).grid;
    /* Cameras that follow a boat go by the world's steps, as the boat does. */
    camera_describe(scene,
                    site_camera_mount(scene, scene->camera.mode) == MOUNT_NONE
                        ? seconds
                        : scene_seconds(scene, blend),
                    frame);
    constrain_camera(site, tarn_ocean_describe(world.ocean).significant_height, frame);
    frame->look = LOOK_REALISTIC;
    weather_describe(scene, seconds, frame);
    drawn->environment.focus_height = frame->camera.target.y;
    splashes_describe(scene, &site->splashes, blend, GLMS_VEC3_ZERO, drawn);
    drawn->foliage.wind = fminf(setting_float(scene->settings, WEATHER_WIND), 12);
    drawn->foliage.seconds = (float)fmod(seconds, 3600);
    return describe_water(shore, &world, blend, frame, failure) &&
           site_describe_objects(site, blend, drawn, failure);
}
