/* Procedural textures that are made once: the library's foam, and two that the GPU bakes. */
#include "render/realistic/passes.h"

#include <stdlib.h>
#include <tarn/draw.h>

enum { SIDE = TARN_FOAM_PATTERN_SIDE };

static void upload_foam(struct gpu *gpu, const struct target *target)
{
    if (!gpu_can_draw(gpu))
        return;
    uint8_t *texels = malloc((size_t)4 * SIDE * SIDE);
    if (tarn_foam_pattern(texels, NULL) == TARN_OK) {
        gl_edit_texture(GL_TEXTURE_2D, target->colours);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    } else {
        gpu_fail(gpu, "out of memory");
    }
    free(texels);
}

void patterns_draw(struct render_context context)
{
    static const char *const shaders[] = {"pebbles.frag", "specks.frag"};
    /* They are too noisy to show the transitions between mip levels. */
    const GLint filter =
        context.world->quality == QUALITY_HIGH ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
    struct realistic *state = context.state;
    for (enum target_name name = MAP_FOAM; name <= MAP_SPECKS && state->pattern_filter != filter;
         name++) {
        const struct target *target = context_target(
            context, name, (struct target_def){{SIDE, SIDE}, TARGET_RGBA8, .wrap = GL_REPEAT});
        if (!state->pattern_filter && name == MAP_FOAM) {
            upload_foam(context.gpu, target);
        } else if (!state->pattern_filter) {
            program_use(context.gpu, "screen.vert", shaders[name - MAP_PEBBLES], "");
            gpu_draw_fullscreen(context.gpu);
        }
        target_make_mipmaps(context.gpu, &state->targets[name], filter);
    }
    if (gpu_can_draw(context.gpu))
        state->pattern_filter = filter;
}
