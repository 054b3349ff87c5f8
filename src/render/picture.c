#include "render/picture.h"

#include "render/program.h"

bool picture_pass_draw(struct picture_pass *pass, const struct frame *frame,
                       struct render_error *error)
{
    if (!program_use(&pass->program, "screen.vert", "picture.frag", "", error) ||
        !texture_bind(&pass->texture, 0, &frame->picture, false, error))
        return false;
    glDisable(GL_DEPTH_TEST);
    draw_without_buffers(&pass->layout, GL_TRIANGLES, 3);
    return true;
}

void picture_pass_destroy(struct picture_pass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->layout);
    texture_destroy(&pass->texture);
}
