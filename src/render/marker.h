/* Draws a frame's marker over everything else. */
#ifndef TARN_RENDER_MARKER_H
#define TARN_RENDER_MARKER_H

#include "render/gl.h"

struct marker {
    GLuint program;
    GLuint layout;
};

bool marker_draw(struct marker *marker, const struct frame *frame, struct render_error *error);
void marker_destroy(struct marker *marker);

#endif
