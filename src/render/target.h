/* Offscreen render targets. */
#ifndef TARN_RENDER_TARGET_H
#define TARN_RENDER_TARGET_H

#include "render/gpu.h"

/* All colours but TARGET_RGBA8's are half floats. Only the lake can fall back to bytes. */
enum target_format {
    TARGET_RGBA8, /* bytes, ready to be shown */
    TARGET_LIGHT, /* linear light, and an alpha */
    TARGET_VECTOR,
    TARGET_SCALAR,
    TARGET_REFRACTION, /* linear light, and a second image of two channels for the water's depth */
    TARGET_SHADOW,     /* no colours; its depth is read by comparison */
};

struct target_def {
    struct extent size;
    enum target_format format;
    bool has_depth;
    int samples; /* a multisampled target can only be copied, not sampled */
    GLint wrap;  /* 0 clamps */
    int layers;  /* optional: makes the colours a texture array of this many layers */
};

/* Start with zeros. */
struct target {
    struct target_def def;
    GLuint framebuffer;
    GLuint colours, depth; /* textures, or renderbuffers if it has samples */
    GLuint second_colours;
    GLuint colour_only_framebuffer;
    uint64_t revision; /* of what target_upload put in it */
};

/* Binds the target and sets the viewport, first making it anew if it doesn't match. */
void target_bind(struct gpu *gpu, struct target *target, struct target_def def);

/* For the bound target, which has layers. */
void target_choose_layer(struct gpu *gpu, const struct target *target, int layer);

/* Makes the target a copy of a frame's texture. Returns false if it already was one. */
bool target_upload(struct gpu *gpu, struct target *target, const struct frame_texture *texture,
                   GLint wrap);

void target_make_mipmaps(struct gpu *gpu, const struct target *target, GLint filter);

/* Goes on drawing to a target without its depth, so that shaders may read that. */
void target_bind_colours(struct gpu *gpu, struct target *target);

/* Copies the colours, resolving samples or scaling, and leaves `framebuffer` bound. */
void target_copy(struct gpu *gpu, const struct target *target, GLuint framebuffer,
                 struct extent size);
void target_destroy(struct target *target);

#endif
