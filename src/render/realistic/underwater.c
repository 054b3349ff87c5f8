/* What only an eye under water sees, and one that is half under. */
#include "render/realistic/passes.h"

enum { MOTES = 1400, LEVEL_TEXELS = 128 };

static const int shaft_divisors[] = {4, 3, 4}; /* by quality */
static const float level_reach = 2.5f;         /* times the near plane's distance */

void underwater_draw_scattering(struct render_context context)
{
    struct target *picture = &context.state->targets[context.picture];
    const struct extent size = picture->def.size;
    const int divisor = shaft_divisors[context.world->quality];
    context_use(context, "mote.vert", "mote.frag", LAYER_DIRECT, "");
    gpu_draw_unbuffered(context.gpu, GL_TRIANGLES, 6 * MOTES);

    glDisable(GL_BLEND);
    const struct extent small = {size.width / (2 * divisor) + 1, size.height / (2 * divisor) + 1};
    const struct target *shafts =
        context_target(context, IMAGE_SHAFTS,
                       (struct target_def){{2 * small.width, 2 * small.height}, TARGET_LIGHT});
    context_use(context, "screen.vert", "shafts.frag", LAYER_DIRECT, "");
    gpu_draw_fullscreen(context.gpu);

    /* This averages 4x4 blocks of texels, which is the period of the ray march's jitter. */
    const struct target *blurred =
        context_target(context, IMAGE_SHAFTS + 1, (struct target_def){small, TARGET_LIGHT});
    program_use(context.gpu, "screen.vert", "bloom.frag", "");
    uniform_float(context.gpu, "threshold", 0);
    program_bind(context.gpu, "image", shafts->colours);
    gpu_draw_fullscreen(context.gpu);

    target_bind_colours(context.gpu, picture);
    glViewport(0, 0, size.width, size.height);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    program_bind(context.gpu, "image", blurred->colours);
    gpu_draw_fullscreen(context.gpu);
}

/* Draws the surface's own triangles from overhead, so that the views from above and below meet
 * exactly where the near plane cuts those triangles. */
static void draw_level(struct render_context context)
{
    struct frame_block *block = &context.state->block;
    const struct frame_camera *camera = &context.frame->camera;
    const float reach = level_reach * camera->nearest, height = 1000 * reach;
    const mat4s saved_view_projection = block->view_projection;
    block->view_projection = glms_mat4_mul(
        glms_ortho(-reach, reach, -reach, reach, -height, height),
        glms_look(camera->eye, glms_vec3_negate(GLMS_YUP), glms_vec3_negate(GLMS_ZUP)));
    frame_block_upload(&context.state->block_buffer, block);
    context_target(context, MAP_LEVEL,
                   (struct target_def){{LEVEL_TEXELS, LEVEL_TEXELS}, TARGET_SCALAR});
    if (!context.gpu->failed)
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){-level_reach});
    surface_draw(context, LAYER_LEVEL);
    block->view_projection = saved_view_projection;
    frame_block_upload(&context.state->block_buffer, block);
}

void underwater_draw_waterline(struct render_context context)
{
    struct target *targets = context.state->targets;
    glDisable(GL_DEPTH_TEST);
    draw_level(context);
    target_bind(context.gpu, &targets[IMAGE_LIGHT], targets[IMAGE_LIGHT].def);
    context_use(context, "screen.vert", "waterline.frag", LAYER_DIRECT, "");
    program_bind(context.gpu, "sunken_image", targets[IMAGE_UNDERWATER].colours);
    program_bind(context.gpu, "level_map", targets[MAP_LEVEL].colours);
    uniform_float(context.gpu, "level_reach", level_reach);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gpu_draw_fullscreen(context.gpu);
    glDisable(GL_BLEND);
}
