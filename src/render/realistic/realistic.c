#include "render/realistic/realistic.h"

#include "render/realistic/passes.h"

#include <assert.h>
#include <stdlib.h>

static struct extent scaled(struct extent size, float scale)
{
    return (struct extent){(int)ceilf((float)size.width * scale),
                           (int)ceilf((float)size.height * scale)};
}

/* Low quality shades about half of the pixels. High supersamples 2x2, if the driver allows the
 * size. */
static struct extent working_size(struct render_context context)
{
    const struct extent size = context.frame->size;
    if (context.world->quality == QUALITY_LOW)
        return scaled(size, 0.72f);
    const bool fits = 4 * size.width <= context.gpu->max_texture_size &&
                      4 * size.height <= context.gpu->max_texture_size;
    const bool is_wanted =
        context.world->quality == QUALITY_HIGH || context.frame->antialiasing == ANTIALIAS_OFFLINE;
    return is_wanted && fits ? scaled(size, 2) : size;
}

static void start_image(struct render_context context, enum target_name name, struct extent size,
                        vec4s colour)
{
    const enum target_format format = name == IMAGE_REFRACTION ? TARGET_REFRACTION : TARGET_LIGHT;
    context_target(
        context, name,
        (struct target_def){size, format, .has_depth = true, .wrap = GL_MIRRORED_REPEAT});
    glClearColor(colour.x, colour.y, colour.z, colour.w);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
}

static enum frame_pass near_side(struct render_context context)
{
    return context.submerged ? PASS_BELOW : PASS_ABOVE;
}

static enum frame_pass far_side(struct render_context context)
{
    return context.submerged ? PASS_ABOVE : PASS_BELOW;
}

static void start_blending(void)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
}

static void stop_blending(void)
{
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

/* Draws the planar refraction and reflection, as flat water would show them. */
static void draw_layers(struct render_context context, struct extent size)
{
    const bool low = context.world->quality == QUALITY_LOW, below = context.submerged,
               sharp = below && !low && context.picture == IMAGE_LIGHT;
    const float refraction_scale = sharp                                            ? 1
                                   : low && context.world->water.bed.heights.values ? 0.5f
                                                                                    : 0.7f;
    const float reflection_scale = sharp ? 0.7f : has_flow(&context.world->water) ? 0.4f : 0.5f;
    start_image(context, IMAGE_REFRACTION, scaled(size, refraction_scale), glms_vec4_zero());
    objects_draw(context, LAYER_REFRACTED, far_side(context), STAGE_ALL);
    land_draw(context, LAYER_REFRACTED);
    if (!below) {
        start_blending();
        spray_draw(context, LAYER_REFRACTED, SPRAY_UNDER);
        stop_blending();
    }
    if (low && !below)
        return;

    start_image(context, IMAGE_REFLECTION, scaled(size, reflection_scale), glms_vec4_zero());
    objects_draw(context, LAYER_REFLECTED, near_side(context), STAGE_ALL);
    land_draw(context, LAYER_REFLECTED);
    if (context.world->quality == QUALITY_HIGH || !context.world->water.endless)
        foliage_draw(context, LAYER_REFLECTED);
}

/* What hides most is drawn first, so that the costly shaders run once for each pixel. */
static void draw_light(struct render_context context, struct extent size)
{
    start_image(context, context.picture, size, glms_vec4(context.state->block.horizon_side, 1));
    foliage_draw(context, LAYER_DIRECT);
    objects_draw(context, LAYER_DIRECT, near_side(context), STAGE_BEFORE_WATER);
    if (!context.submerged) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        objects_draw(context, LAYER_DIRECT, PASS_KEEP_DRY, STAGE_ALL);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    land_draw_depth(context);
    surface_draw(context, LAYER_DIRECT);
    land_draw_seabed(context);
    land_draw(context, LAYER_DIRECT);
    objects_draw(context, LAYER_DIRECT,
                 context.frame->wireframe ? PASS_ABOVE | PASS_BELOW : near_side(context),
                 STAGE_AFTER_WATER);
    sky_draw_backdrop(context);

    start_blending();
    /* The alpha keeps what shows through the spray, for temporal antialiasing. */
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    shoreline_draw(context);
    target_bind_colours(context.gpu, &context.state->targets[context.picture]);
    spray_draw(context, LAYER_DIRECT, SPRAY_FLOATING);
    if (context.submerged) {
        spray_draw(context, LAYER_DIRECT, SPRAY_UNDER);
        underwater_draw_scattering(context);
    } else {
        bow_sheets_draw(context);
        spray_draw(context, LAYER_DIRECT, SPRAY_IN_AIR);
        particles_draw(context);
        rain_draw(context);
    }
    stop_blending();
}

/* What is not drawn here is still. */
static void draw_motion(struct render_context context, struct extent size)
{
    context_target(context, IMAGE_MOTION, (struct target_def){size, TARGET_VECTOR});
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    surface_draw(context, LAYER_MOTION);
    objects_draw(context, LAYER_MOTION, near_side(context), STAGE_BEFORE_WATER);
}

static void draw_side(struct render_context context, bool submerged, enum target_name picture)
{
    context.submerged = submerged;
    context.picture = picture;
    draw_layers(context, working_size(context));
    draw_light(context, working_size(context));
    if (picture == IMAGE_LIGHT && temporal_is_on(context))
        draw_motion(context, working_size(context));
}

/* Where the surface may cross the near plane, the views from above and below are both drawn. */
static void draw_sides(struct render_context context)
{
    const struct frame_camera *camera = &context.frame->camera;
    const struct frame_water *water = &context.world->water;
    const float tan_half_fov = tanf(glm_rad(camera->field_of_view) / 2),
                reach =
                    camera->nearest * sqrtf(1 + glm_pow2(tan_half_fov) *
                                                    (1 + glm_pow2(frame_aspect(context.frame)))) +
                    water->surface_error;
    if (fabsf(water->eye_height) > reach) {
        draw_side(context, water->eye_height < 0, IMAGE_LIGHT);
        return;
    }
    draw_side(context, true, IMAGE_UNDERWATER);
    draw_side(context, false, IMAGE_LIGHT);
    underwater_draw_waterline(context);
}

void realistic_draw(struct gpu *gpu, struct realistic **state, const struct frame *frame,
                    GLuint framebuffer)
{
    assert(!has_flow(&frame->world.water) || frame->world.water.bed.heights.values);
    assert(frame->world.environment.reach > 0);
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
    const struct render_context context = {gpu, *state, frame, &frame->world};
    frame_block_set_view(&context.state->block, frame);
    temporal_prepare(context, working_size(context));
    sky_prepare(context);
    wave_maps_prepare(context);
    shadow_prepare(context);
    frame_block_upload(&context.state->block_buffer, &context.state->block);

    if (context.state->frame != gpu->frame) {
        context.state->frame = gpu->frame;
        glDisable(GL_DEPTH_TEST);
        sky_draw_map(context);
        patterns_draw(context);
        wave_maps_draw(context);
        cascades_draw_maps(context);
        flow_draw_map(context);
        rain_draw_map(context);
        shadow_draw_map(context);
    }
    draw_sides(context);
    post_process(context, framebuffer);
}

void realistic_destroy(struct realistic *state)
{
    if (!state)
        return;
    for (int i = 0; i < TARGET_COUNT; i++)
        target_destroy(&state->targets[i]);
    grid_mesh_destroy(&state->water_tile);
    grid_mesh_destroy(&state->land_tile);
    grid_mesh_destroy(&state->wave_rays);
    grid_mesh_destroy(&state->tile_rays);
    grid_mesh_destroy(&state->coarse_land_tile);
    glDeleteBuffers(1, &state->block_buffer);
    free(state);
}
