/* Gives a frame's images and fields to the current program, uploading them when they are new. */
#ifndef TARN_RENDER_TEXTURE_H
#define TARN_RENDER_TEXTURE_H

#include "render/gpu.h"

enum image_use {
    IMAGE_PIXELS,  /* read one for one */
    IMAGE_PATTERN, /* mipmapped and repeating; its bytes are taken as they are */
    IMAGE_COLOUR,  /* likewise, but decoded from sRGB */
    IMAGE_PHOTO,   /* mipmapped, and clamped at its edges */
    IMAGE_MASK,    /* filtered, from one byte a pixel */
};

/* An image with no pixels is white. */
void texture_bind_image(struct gpu *gpu, const char *sampler, const struct frame_image *image,
                        enum image_use use);

/* One channel is kept exact, for texelFetch. More are kept as half floats, which ES can filter. */
void texture_bind_field(struct gpu *gpu, const char *sampler, const struct frame_field *field);

/* The scale and the offset that take a place to texture coordinates, when the first and last
 * texels' centres are `span` apart. */
vec4s texture_mapping(struct extent size, vec2s first, vec2s span);

#endif
