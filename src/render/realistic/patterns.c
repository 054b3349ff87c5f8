/* Textures that the card paints once. */
#include "render/realistic/passes.h"

#include <assert.h>

enum { SIDE = 512 };

void pattern_bind(struct render_context context, enum target_name name)
{
    static const struct {
        const char *shader;
        enum texture_unit unit;
    } patterns[] = {
        {"froth.frag", UNIT_FOAM}, {"pebbles.frag", UNIT_PEBBLES}, {"specks.frag", UNIT_SPECKS}};
    assert(name >= MAP_FROTH && name <= MAP_SPECKS);
    const struct target *map = &context.state->targets[name];
    const bool painted = context.state->painted[name - MAP_FROTH];
    if (!painted) {
        context_target(context, name,
                       (struct target_def){{SIDE, SIDE}, TARGET_DISPLAY, .wrap = GL_REPEAT});
        program_use(context.gpu, "screen.vert", patterns[name - MAP_FROTH].shader, "");
        gpu_draw_screen(context.gpu);
        context.state->painted[name - MAP_FROTH] = gpu_draws(context.gpu);
    }
    gl_bind_texture(patterns[name - MAP_FROTH].unit, map->colours);
    if (!painted)
        glGenerateMipmap(GL_TEXTURE_2D);
    /* They are too ragged to show where one mipmap gives way to the next. */
    gl_set_sampling(context.world->quality == QUALITY_HIGH ? GL_LINEAR_MIPMAP_LINEAR
                                                           : GL_LINEAR_MIPMAP_NEAREST,
                    GL_REPEAT);
}
