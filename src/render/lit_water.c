#include "render/lit_water.h"

#include "render/program.h"

void uniform_lights(GLuint program, const struct frame *frame)
{
    vec4s places[FRAME_LIGHTS], colours[FRAME_LIGHTS];
    for (int i = 0; i < FRAME_LIGHTS; i++) {
        places[i] = glms_vec4(frame->lights[i].position, frame->lights[i].range);
        colours[i] = glms_vec4(frame->lights[i].colour, frame->lights[i].falloff);
    }
    uniform_vec4s(program, "light_place_and_range", places, FRAME_LIGHTS);
    uniform_vec4s(program, "light_colour_and_falloff", colours, FRAME_LIGHTS);
}

GLuint lit_water_use(struct lit_water *pass, const struct frame *frame, struct render_error *error)
{
    const bool classic = frame->look == LOOK_CLASSIC;
    const bool shaped = frame->water.speeds != NULL;
    GLuint *slot = classic ? &pass->classic[shaped] : &pass->smooth[shaped];
    if (!program_use(slot, classic ? "classic.vert" : "smooth.vert",
                     classic ? "classic.frag" : "smooth.frag", shaped ? "#define SHAPED\n" : "",
                     error) ||
        !texture_bind(&pass->texture, 0, &frame->texture, true, error))
        return 0;
    const GLuint program = *slot;
    uniform_mat4(program, "view_projection", frame_view_projection(frame));
    uniform_vec3(program, "eye", frame->camera.eye);
    uniform_vec3(program, "backdrop", frame->backdrop);
    uniform_float(program, "ambient",
                  frame->wireframe ? 0.7f : frame->ambient); /* thin lines need more */
    uniform_float(program, "texture_per_cell", frame->texture_per_cell);
    const struct extent cells = frame->water.cells;
    uniform_float(program, "wall_height",
                  fabsf(frame->water.spacing.x) *
                      fmaxf((float)(cells.width + cells.height) / 150, 1));
    uniform_lights(program, frame);
    return program;
}

void lit_water_destroy(struct lit_water *pass)
{
    for (int shaped = 0; shaped < 2; shaped++) {
        glDeleteProgram(pass->classic[shaped]);
        glDeleteProgram(pass->smooth[shaped]);
    }
    texture_destroy(&pass->texture);
}
