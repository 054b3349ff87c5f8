/* Somewhere to draw other than the window. */
#ifndef TARN_RENDER_TARGET_H
#define TARN_RENDER_TARGET_H

#include "render/gl.h"

struct target {
    GLuint framebuffer;
    GLuint texture; /* its colours, unless it has samples */
    GLuint samples_buffer;
    GLuint depth;
    struct extent size;
    int samples;
};

/* Binds the target and sets the viewport, first making it anew if it doesn't match. */
bool target_bind(struct target *target, struct extent size, int samples,
                 struct render_error *error);
void target_destroy(struct target *target);

/* Copies the colours, resolving samples or scaling, and leaves `framebuffer` bound. */
void target_copy(const struct target *target, GLuint framebuffer, struct extent size);

#endif
