#include "render/realistic/realistic.h"

#include "render/realistic/passes.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

void job_use(struct job job, const char *vertex, const char *fragment, enum layer layer,
             const char *more_defines)
{
    const struct frame_water *water = &job.world->water;
    char defines[256];
    snprintf(defines, sizeof defines,
             "#define QUALITY %d\n#define SUBMERGED %d\n#define TILED %d\n#define LAYER %d\n"
             "#define LAMPS %d\n#define FLOWING %d\n#define RAINY %d\n%s",
             (int)job.world->quality, job.submerged, water->tile.length > 0 && !water->sea.shown,
             (int)layer, job.frame->light_count > 0 || job.world->lights_flash, water->stream.shown,
             job.world->environment.rain > 0, more_defines);
    program_use(job.gpu, vertex, fragment, defines);
}

static struct extent scaled(struct extent size, float scale)
{
    return (struct extent){(int)ceilf((float)size.width * scale),
                           (int)ceilf((float)size.height * scale)};
}

/* Low quality shades about half of the pixels, and high four samples of each if there is room. */
static struct extent working_size(struct job job)
{
    const struct extent size = job.frame->size;
    if (job.world->quality == QUALITY_LOW)
        return scaled(size, 0.75f);
    const bool fits =
        4 * size.width <= job.gpu->longest_side && 4 * size.height <= job.gpu->longest_side;
    return job.world->quality == QUALITY_HIGH && fits ? scaled(size, 2) : size;
}

static const struct target *start_image(struct job job, enum target_name name, struct extent size,
                                        vec4s colour)
{
    const struct target *target = job_target(
        job, name,
        (struct target_def){size, TARGET_LIGHT, .has_depth = true, .wrap = GL_MIRRORED_REPEAT});
    glClearColor(colour.x, colour.y, colour.z, colour.w);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    return target;
}

static enum frame_pass near_side(struct job job)
{
    return job.submerged ? PASS_BELOW : PASS_ABOVE;
}

static enum frame_pass far_side(struct job job)
{
    return job.submerged ? PASS_ABOVE : PASS_BELOW;
}

static void start_blending(void)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
}

static void stop_blending(void)
{
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

/* What flat water would show through itself, and mirrored in itself. */
static void draw_layers(struct job job, struct extent size)
{
    const bool low = job.world->quality == QUALITY_LOW, below = job.submerged,
               sharp = below && !low && job.picture == IMAGE_LIGHT;
    const struct target *refraction = start_image(
        job, IMAGE_REFRACTION, scaled(size, sharp ? 1 : 0.7f), (vec4s){{0, 0, 0, below ? 0 : 1}});
    objects_draw(job, LAYER_REFRACTED, far_side(job), TURN_ALL);
    if (!below) {
        start_blending();
        /* Its alpha is a depth, which a bubble brings nearer. */
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        spray_draw(job, LAYER_REFRACTED, SPRAY_UNDER);
        stop_blending();
    }
    gl_bind_texture(UNIT_REFRACTION, refraction->colours);
    if (low && !below)
        return;

    const struct target *reflection =
        start_image(job, IMAGE_REFLECTION,
                    scaled(size, sharp                           ? 0.7f
                                 : job.world->water.stream.shown ? 0.4f
                                                                 : 0.5f),
                    glms_vec4_zero());
    objects_draw(job, LAYER_REFLECTED, near_side(job), TURN_ALL);
    stream_draw(job, LAYER_REFLECTED);
    if (job.world->quality == QUALITY_HIGH || !job.world->water.endless)
        foliage_draw(job, LAYER_REFLECTED);
    gl_bind_texture(UNIT_REFLECTION, reflection->colours);
}

void job_draw_surface(struct job job, enum layer layer)
{
    if (job.world->water.sea.shown)
        sea_draw_surface(job, layer);
    else if (job.world->water.stream.shown)
        stream_draw(job, layer);
    else
        water_draw_surface(job, layer);
}

/* What hides most is drawn first, so that the costly shaders run once for each pixel. */
static void draw_light(struct job job, struct extent size)
{
    start_image(job, job.picture, size, glms_vec4(job.state->block.horizon_side, 1));
    foliage_draw(job, LAYER_DIRECT);
    objects_draw(job, LAYER_DIRECT, near_side(job), TURN_BEFORE_WATER);
    if (!job.submerged) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        objects_draw(job, LAYER_DIRECT, PASS_KEEP_DRY, TURN_ALL);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    job_draw_surface(job, LAYER_DIRECT);
    objects_draw(job, LAYER_DIRECT, job.frame->wireframe ? PASS_ABOVE | PASS_BELOW : near_side(job),
                 TURN_AFTER_WATER);
    sky_draw_backdrop(job);

    start_blending();
    water_draw_shoreline(job);
    struct target *picture = &job.state->targets[job.picture];
    target_bind_colours(job.gpu, picture);
    gl_bind_texture(UNIT_DEPTH, picture->depth);
    spray_draw(job, LAYER_DIRECT, SPRAY_AFLOAT);
    if (job.submerged) {
        spray_draw(job, LAYER_DIRECT, SPRAY_UNDER);
        underwater_draw_murk(job);
    } else {
        spray_draw(job, LAYER_DIRECT, SPRAY_IN_AIR);
        particles_draw(job);
        rain_draw(job);
    }
    stop_blending();
}

static void draw_side(struct job job, bool submerged, enum target_name picture)
{
    job.submerged = submerged;
    job.picture = picture;
    draw_layers(job, working_size(job));
    draw_light(job, working_size(job));
}

/* The lens is the near plane. Where the surface may cross it, both sides are drawn. */
static void draw_sides(struct job job)
{
    const struct frame_camera *camera = &job.frame->camera;
    const struct frame_water *water = &job.world->water;
    const float spread = tanf(glm_rad(camera->field_of_view) / 2),
                reach = camera->nearest *
                            sqrtf(1 + glm_pow2(spread) * (1 + glm_pow2(frame_aspect(job.frame)))) +
                        water->eye_doubt;
    if (fabsf(water->eye_height) > reach) {
        draw_side(job, water->eye_height < 0, IMAGE_LIGHT);
        return;
    }
    draw_side(job, true, IMAGE_SUNKEN);
    draw_side(job, false, IMAGE_LIGHT);
    underwater_draw_waterline(job);
}

void realistic_draw(struct gpu *gpu, struct realistic **state, const struct frame *frame,
                    GLuint framebuffer)
{
    assert((frame->world.water.heights.values || frame->world.water.stream.shown) &&
           frame->world.environment.reach > 0);
    if (!gpu->draws_half_floats) {
        gpu_fail(gpu, "this device can't draw to half floats, which the realistic look needs; the "
                      "mesh, the picture and the tank work without");
        return;
    }
    if (!*state)
        *state = calloc(1, sizeof **state);
    if (!*state) {
        gpu_fail(gpu, "out of memory");
        return;
    }
    const struct job job = {gpu, *state, frame, &frame->world};
    frame_block_set_view(&job.state->block, frame);
    sky_prepare(job);
    water_prepare(job);
    shadow_prepare(job);
    frame_block_upload(&job.state->block_buffer, &job.state->block);

    if (job.state->frame != gpu->frame) {
        job.state->frame = gpu->frame;
        glDisable(GL_DEPTH_TEST);
        sky_draw_map(job);
        water_draw_maps(job);
        sea_draw_maps(job);
        rain_draw_map(job);
        shadow_draw_map(job);
    }
    draw_sides(job);
    post_process(job, framebuffer);
}

void realistic_destroy(struct realistic *state)
{
    if (!state)
        return;
    for (int i = 0; i < TARGET_COUNT; i++)
        target_destroy(&state->targets[i]);
    grid_mesh_destroy(&state->surface);
    grid_mesh_destroy(&state->wave_rays);
    grid_mesh_destroy(&state->tile_rays);
    grid_mesh_destroy(&state->far_ground);
    glDeleteBuffers(1, &state->block_buffer);
    free(state);
}
