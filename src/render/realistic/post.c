/* From linear light to the display: bloom, exposure, tone mapping and antialiasing. */
#include "render/realistic/passes.h"

static const float bloom_threshold = 1.6f; /* only what is brighter than white glows */
static const float bloom_strength = 0.055f;

static struct extent downscaled(struct extent size, int divisor)
{
    return (struct extent){(size.width + divisor - 1) / divisor,
                           (size.height + divisor - 1) / divisor};
}

static void blur_from(struct render_context context, const struct target *source, float threshold)
{
    program_bind(context.gpu, "image", source->colours);
    uniform_float(context.gpu, "threshold", threshold);
    gpu_draw_fullscreen(context.gpu);
}

/* Down a chain of ever smaller images and back up it, adding them together (Jimenez, 2014). */
static void draw_bloom(struct render_context context, float exposure)
{
    struct target *levels = &context.state->targets[IMAGE_BLOOM];
    const struct target *source = &context.state->targets[IMAGE_LIGHT];
    program_use(context.gpu, "screen.vert", "bloom.frag", "");
    for (int i = 0; i < BLOOM_LEVELS && !context.gpu->failed; source = &levels[i++]) {
        target_bind(
            context.gpu, &levels[i],
            (struct target_def){downscaled(source->def.size, i == 0 ? 4 : 2), TARGET_LIGHT});
        blur_from(context, source, i == 0 ? bloom_threshold / exposure : 0);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = BLOOM_LEVELS - 1; i > 0 && !context.gpu->failed; i--) {
        target_bind(context.gpu, &levels[i - 1], levels[i - 1].def);
        blur_from(context, &levels[i], 0);
    }
    glDisable(GL_BLEND);
}

void post_process(struct render_context context, GLuint framebuffer)
{
    struct gpu *gpu = context.gpu;
    if (gpu->failed)
        return;
    const struct target *light = &context.state->targets[IMAGE_LIGHT];
    const struct target *tone_mapped = &context.state->targets[IMAGE_TONE_MAPPED];
    const struct extent size = context.frame->size;
    const float exposure = exp2f(context.world->environment.exposure);
    const bool low = context.world->quality == QUALITY_LOW;
    glDisable(GL_DEPTH_TEST);
    if (low) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, size.width, size.height);
    } else {
        draw_bloom(context, exposure);
        context_target(context, IMAGE_TONE_MAPPED,
                       (struct target_def){light->def.size, TARGET_RGBA8});
    }
    context_use(context, "screen.vert", "tone_map.frag", LAYER_DIRECT,
                temporal_is_on(context) ? "#define TEMPORAL 1\n" : "#define TEMPORAL 0\n");
    program_bind(context.gpu, "image", light->colours);
    program_bind(gpu, "bloom_image", context.state->targets[IMAGE_BLOOM].colours);
    uniform_float(gpu, "exposure", exposure);
    uniform_float(gpu, "bloom_strength", bloom_strength);
    gpu_draw_fullscreen(gpu);
    if (low)
        return;

    if (temporal_is_on(context)) {
        temporal_resolve(context, framebuffer);
        return;
    }
    if (!extent_equal(tone_mapped->def.size, size)) {
        target_copy(gpu, tone_mapped, framebuffer, size);
        return;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    program_use(gpu, "screen.vert", "fxaa.frag", "");
    program_bind(context.gpu, "image", tone_mapped->colours);
    gpu_draw_fullscreen(gpu);
}
