/* Shows a frame that is already a picture. */
#ifndef TARN_RENDER_PICTURE_H
#define TARN_RENDER_PICTURE_H

#include "render/texture.h"

struct picture_pass {
    GLuint program;
    GLuint layout;
    struct texture texture;
};

bool picture_pass_draw(struct picture_pass *pass, const struct frame *frame,
                       struct render_error *error);
void picture_pass_destroy(struct picture_pass *pass);

#endif
