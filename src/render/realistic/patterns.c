/* Procedural textures that the GPU bakes once. */
#include "render/realistic/passes.h"

enum { SIDE = 512 };

void patterns_draw(struct render_context context)
{
    static const char *const shaders[] = {"foam_pattern.frag", "pebbles.frag", "specks.frag"};
    /* They are too noisy to show the transitions between mip levels. */
    const GLint filter =
        context.world->quality == QUALITY_HIGH ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
    struct realistic *state = context.state;
    for (enum target_name name = MAP_FOAM; name <= MAP_SPECKS && state->pattern_filter != filter;
         name++) {
        if (!state->pattern_filter) {
            context_target(context, name,
                           (struct target_def){{SIDE, SIDE}, TARGET_RGBA8, .wrap = GL_REPEAT});
            program_use(context.gpu, "screen.vert", shaders[name - MAP_FOAM], "");
            gpu_draw_fullscreen(context.gpu);
        }
        target_make_mipmaps(context.gpu, &state->targets[name], filter);
    }
    if (gpu_can_draw(context.gpu))
        state->pattern_filter = filter;
}
