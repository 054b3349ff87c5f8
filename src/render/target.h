/* Somewhere to draw other than the window. */
#ifndef TARN_RENDER_TARGET_H
#define TARN_RENDER_TARGET_H

#include "render/gpu.h"

/* All colours but the first kind are half floats, which the lake alone can do without. */
enum target_format {
    TARGET_DISPLAY, /* bytes, ready to be shown */
    TARGET_LIGHT,   /* linear light, and an alpha */
    TARGET_VECTOR,
    TARGET_SCALAR,
    TARGET_SUNKEN, /* linear light, and a second image of two channels for the water's depth */
    TARGET_SHADOW, /* no colours; its depth is read by comparison */
};

struct target_def {
    struct extent size;
    enum target_format format;
    bool has_depth;
    int samples; /* with any, it can only be copied, not read */
    GLint wrap;  /* 0 clamps */
    int layers;  /* optional: its colours are an array of so many */
};

/* Start with zeros. */
struct target {
    struct target_def def;
    GLuint framebuffer;
    GLuint colours, depth; /* textures, or renderbuffers if it has samples */
    GLuint second_colours;
    GLuint colours_alone; /* a framebuffer */
};

/* Binds the target and sets the viewport, first making it anew if it doesn't match. */
void target_bind(struct gpu *gpu, struct target *target, struct target_def def);

/* For the bound target, which has layers. */
void target_choose_layer(struct gpu *gpu, const struct target *target, int layer);

void target_make_mipmaps(struct gpu *gpu, const struct target *target, GLint filter);

/* Goes on drawing to a target without its depth, so that shaders may read that. */
void target_bind_colours(struct gpu *gpu, struct target *target);

/* Copies the colours, resolving samples or scaling, and leaves `framebuffer` bound. */
void target_copy(struct gpu *gpu, const struct target *target, GLuint framebuffer,
                 struct extent size);
void target_destroy(struct target *target);

#endif
