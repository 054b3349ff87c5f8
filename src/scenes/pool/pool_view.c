/* The pool's picture. */
#include "scenes/pool/pool.h"

#include <stdlib.h>
#include <string.h>

/* A slow sway from side to side. */
static struct pose demo_path(const struct scene *scene, int mode, double seconds)
{
    (void)mode;
    struct pose pose = scene->camera.rig.home;
    pose.yaw = 14 + 16 * (float)cos(seconds / 9);
    pose.pitch -= 2 * (float)sin(seconds / 13);
    return pose;
}

static struct pose underwater_pose(const struct scene *scene)
{
    const float size = setting_float(scene->settings, POOL_SIZE),
                depth = fminf(setting_float(scene->settings, POOL_DEPTH), 0.4f * size);
    return pose_between(xyz(-0.3f * size, -0.5f * depth, -0.27f * size), xyz(0, -0.2f * depth, 0));
}

struct camera_rig pool_camera_rig(const struct pool *pool)
{
    const float size = setting_float(pool->scene.settings, POOL_SIZE);
    /* The deck doesn't shrink with the pool, so a small one is seen from higher up. */
    const float smallness = glm_pow2(fmaxf(1 - size / 10, 0));
    return (struct camera_rig){
        .home = {.target = {{0, (0.02f - 0.055f * smallness) * size, 0}},
                 .pitch = 16 + 37 * smallness,
                 .distance = (0.8f + 0.12f * smallness) * size + 1.1f * smallness},
        .field_of_view = 50,
        .path = demo_path,
        .underwater_pose = underwater_pose};
}

static size_t cell_count(tarn_heights heights)
{
    return (size_t)(heights.stride * heights.height);
}

void pool_save_previous(struct pool *pool, enum showing showing)
{
    pool->can_blend = false;
    if (showing != SHOW_BLEND)
        return;
    const tarn_heights levels = tarn_pool_heights(pool->water, TARN_POOL_LEVELS);
    if (!pool->levels)
        pool->levels = calloc(2 * cell_count(levels), sizeof(float));
    if (!pool->levels)
        return;
    memcpy(pool->levels, levels.cells, cell_count(levels) * sizeof(float));
    entities_save_previous(&pool->entities);
    pool->can_blend = true;
}

static tarn_heights blended_levels(struct pool *pool, float blend)
{
    tarn_heights levels = tarn_pool_heights(pool->water, TARN_POOL_LEVELS);
    if (blend == 1)
        return levels;
    float *blended = pool->levels + cell_count(levels);
    for (size_t i = 0; i < cell_count(levels); i++)
        blended[i] = pool->levels[i] + (levels.cells[i] - pool->levels[i]) * blend;
    levels.cells = blended;
    return levels;
}

bool pool_describe(struct scene *scene, struct view view, struct frame *frame,
                   struct failure *failure)
{
    struct pool *pool = pool_of(scene);
    const struct settings *settings = scene->settings;
    const float blend = pool->can_blend ? view.blend : 1;
    const struct basin_request request = {
        .water = {.heights = blended_levels(pool, blend),
                  .height_scale = 1,
                  .cell_size = pool->cell_size,
                  .ripples = setting_float(settings, POOL_RIPPLES),
                  .seconds = scene_seconds(scene, view.blend)},
        .steepness = 1,
        .outline = settings->values[POOL_SHAPE].path
                       ? OUTLINE_ANY
                       : (enum outline)setting_word(settings, POOL_SHAPE),
        .depth = setting_float(settings, POOL_DEPTH),
        .rainfall = setting(settings, POOL_RAIN) / 3,
        .shore = tarn_pool_shore(pool->water),
    };
    camera_describe(scene, request.water.seconds, frame);
    frame->look = LOOK_REALISTIC;
    for (size_t i = 0; i < pool->entities.count; i++)
        frame->world.object_count +=
            entity_describe(&pool->entities, &pool->entities.items[i], blend,
                            pool->objects + frame->world.object_count);
    splashes_describe(scene, &pool->splashes, blend, GLMS_VEC3_ZERO, &frame->world);
    return basin_describe(scene, &pool->basin, &request, pool->objects, frame, failure);
}
