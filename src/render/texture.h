/* A frame's image, kept on the graphics card. */
#ifndef TARN_RENDER_TEXTURE_H
#define TARN_RENDER_TEXTURE_H

#include "render/gl.h"

struct texture {
    GLuint name;
    uint64_t revision;
    float *scratch; /* for making mipmaps; a field that changes in every frame uses it again */
    size_t scratch_count;
};

/* Binds the image to a texture unit, repeating if it is mipmapped. It is uploaded only when new. */
bool texture_bind(struct texture *texture, GLuint unit, const struct frame_image *image,
                  bool mipmapped, struct render_error *error);

/* The same for a field. */
bool texture_bind_field(struct texture *texture, GLuint unit, const struct frame_field *field,
                        struct render_error *error);
void texture_destroy(struct texture *texture);

#endif
