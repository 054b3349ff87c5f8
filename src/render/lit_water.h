/* The classic and smooth looks: a textured sheet under point lights. */
#ifndef TARN_RENDER_LIT_WATER_H
#define TARN_RENDER_LIT_WATER_H

#include "render/texture.h"

struct lit_water {
    GLuint classic[2]; /* without walls and shallows, and with them */
    GLuint smooth[2];
    struct texture texture;
};

/* Makes the frame's look the current program, ready for the water's mesh. Returns it, or 0. */
GLuint lit_water_use(struct lit_water *pass, const struct frame *frame, struct render_error *error);
void lit_water_destroy(struct lit_water *pass);

/* Sets the uniforms of point_lights.glsl. */
void uniform_lights(GLuint program, const struct frame *frame);

#endif
