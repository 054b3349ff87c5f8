#include "render/realistic/realistic.h"

#include "render/realistic/passes.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

void context_use(struct render_context context, const char *vertex, const char *fragment,
                 enum layer layer, const char *more_defines)
{
    const struct frame_water *water = &context.world->water;
    char defines[256];
    snprintf(defines, sizeof defines,
             "#define QUALITY %d\n#define SUBMERGED %d\n#define TILED %d\n#define LAYER %d\n"
             "#define LAMPS %d\n#define FLOWING %d\n#define RAINY %d\n%s",
             (int)context.world->quality, context.submerged,
             water->tile.length > 0 && !water->ocean.shown, (int)layer,
             context.frame->light_count > 0 || context.world->lights_flash, water->flow.shown,
             context.world->environment.rain > 0, more_defines);
    program_use(context.gpu, vertex, fragment, defines);
}

static struct extent scaled(struct extent size, float scale)
{
    return (struct extent){(int)ceilf((float)size.width * scale),
                           (int)ceilf((float)size.height * scale)};
}

/* Low quality shades about half of the pixels, and high four samples of each if there is room. */
static struct extent working_size(struct render_context context)
{
    const struct extent size = context.frame->size;
    if (context.world->quality == QUALITY_LOW)
        return scaled(size, 0.75f);
    const bool fits =
        4 * size.width <= context.gpu->longest_side && 4 * size.height <= context.gpu->longest_side;
    return context.world->quality == QUALITY_HIGH && fits ? scaled(size, 2) : size;
}

static const struct target *start_image(struct render_context context, enum target_name name,
                                        struct extent size, vec4s colour)
{
    const struct target *target = context_target(
        context, name,
        (struct target_def){size, TARGET_LIGHT, .has_depth = true, .wrap = GL_MIRRORED_REPEAT});
    glClearColor(colour.x, colour.y, colour.z, colour.w);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    return target;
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
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
}

static void stop_blending(void)
{
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

/* What flat water would show through itself, and mirrored in itself. */
static void draw_layers(struct render_context context, struct extent size)
{
    const bool low = context.world->quality == QUALITY_LOW, below = context.submerged,
               sharp = below && !low && context.picture == IMAGE_LIGHT;
    const struct target *refraction =
        start_image(context, IMAGE_REFRACTION, scaled(size, sharp ? 1 : 0.7f),
                    (vec4s){{0, 0, 0, below ? 0 : 1}});
    objects_draw(context, LAYER_REFRACTED, far_side(context), TURN_ALL);
    if (!below) {
        start_blending();
        /* Its alpha is a depth, which a bubble brings nearer. */
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        spray_draw(context, LAYER_REFRACTED, SPRAY_UNDER);
        stop_blending();
    }
    gl_bind_texture(UNIT_REFRACTION, refraction->colours);
    if (low && !below)
        return;

    const struct target *reflection =
        start_image(context, IMAGE_REFLECTION,
                    scaled(size, sharp                             ? 0.7f
                                 : context.world->water.flow.shown ? 0.4f
                                                                   : 0.5f),
                    glms_vec4_zero());
    objects_draw(context, LAYER_REFLECTED, near_side(context), TURN_ALL);
    flow_draw(context, LAYER_REFLECTED);
    if (context.world->quality == QUALITY_HIGH || !context.world->water.endless)
        foliage_draw(context, LAYER_REFLECTED);
    gl_bind_texture(UNIT_REFLECTION, reflection->colours);
}

void context_draw_surface(struct render_context context, enum layer layer)
{
    if (context.world->water.ocean.shown)
        ocean_draw_surface(context, layer);
    else if (context.world->water.flow.shown)
        flow_draw(context, layer);
    else
        water_draw_surface(context, layer);
}

/* What hides most is drawn first, so that the costly shaders run once for each pixel. */
static void draw_light(struct render_context context, struct extent size)
{
    start_image(context, context.picture, size, glms_vec4(context.state->block.horizon_side, 1));
    foliage_draw(context, LAYER_DIRECT);
    objects_draw(context, LAYER_DIRECT, near_side(context), TURN_BEFORE_WATER);
    if (!context.submerged) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        objects_draw(context, LAYER_DIRECT, PASS_KEEP_DRY, TURN_ALL);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    context_draw_surface(context, LAYER_DIRECT);
    objects_draw(context, LAYER_DIRECT,
                 context.frame->wireframe ? PASS_ABOVE | PASS_BELOW : near_side(context),
                 TURN_AFTER_WATER);
    sky_draw_backdrop(context);

    start_blending();
    water_draw_shoreline(context);
    struct target *picture = &context.state->targets[context.picture];
    target_bind_colours(context.gpu, picture);
    gl_bind_texture(UNIT_DEPTH, picture->depth);
    spray_draw(context, LAYER_DIRECT, SPRAY_AFLOAT);
    if (context.submerged) {
        spray_draw(context, LAYER_DIRECT, SPRAY_UNDER);
        underwater_draw_murk(context);
    } else {
        spray_draw(context, LAYER_DIRECT, SPRAY_IN_AIR);
        particles_draw(context);
        rain_draw(context);
    }
    stop_blending();
}

static void draw_side(struct render_context context, bool submerged, enum target_name picture)
{
    context.submerged = submerged;
    context.picture = picture;
    draw_layers(context, working_size(context));
    draw_light(context, working_size(context));
}

/* The lens is the near plane. Where the surface may cross it, both sides are drawn. */
static void draw_sides(struct render_context context)
{
    const struct frame_camera *camera = &context.frame->camera;
    const struct frame_water *water = &context.world->water;
    const float spread = tanf(glm_rad(camera->field_of_view) / 2),
                reach =
                    camera->nearest *
                        sqrtf(1 + glm_pow2(spread) * (1 + glm_pow2(frame_aspect(context.frame)))) +
                    water->surface_error;
    if (fabsf(water->eye_height) > reach) {
        draw_side(context, water->eye_height < 0, IMAGE_LIGHT);
        return;
    }
    draw_side(context, true, IMAGE_SUNKEN);
    draw_side(context, false, IMAGE_LIGHT);
    underwater_draw_waterline(context);
}

void realistic_draw(struct gpu *gpu, struct realistic **state, const struct frame *frame,
                    GLuint framebuffer)
{
    assert((frame->world.water.heights.values || frame->world.water.flow.shown) &&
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
    const struct render_context context = {gpu, *state, frame, &frame->world};
    frame_block_set_view(&context.state->block, frame);
    sky_prepare(context);
    water_prepare(context);
    shadow_prepare(context);
    frame_block_upload(&context.state->block_buffer, &context.state->block);

    if (context.state->frame != gpu->frame) {
        context.state->frame = gpu->frame;
        glDisable(GL_DEPTH_TEST);
        sky_draw_map(context);
        water_draw_maps(context);
        ocean_draw_maps(context);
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
    grid_mesh_destroy(&state->surface);
    grid_mesh_destroy(&state->wave_rays);
    grid_mesh_destroy(&state->tile_rays);
    grid_mesh_destroy(&state->far_ground);
    glDeleteBuffers(1, &state->block_buffer);
    free(state);
}
