/* What the renderer's parts share: the part of OpenGL that 3.3 core and ES 3.0 have in common, what
 * has been given to the card, and the frame's first failure.
 *
 * A failure is remembered, and later drawing in that frame does nothing, so passes read straight
 * down with no checks between their steps. A frame that is postponed draws nothing either, but its
 * passes go on, so that all its programs reach the compiler together. */
#ifndef TARN_RENDER_GPU_H
#define TARN_RENDER_GPU_H

#include "render/renderer.h"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

/* Each sampler in the shaders has a unit of its own. program.c has their names. */
enum texture_unit {
    UNIT_IMAGE, /* also where textures are bound while they are made */
    UNIT_SECOND_IMAGE,
    UNIT_SKY,
    UNIT_WAVES,
    UNIT_TILE,
    UNIT_WAVE_CAUSTICS,
    UNIT_TILE_CAUSTICS,
    UNIT_SHADOW,
    UNIT_REFRACTION,
    UNIT_REFLECTION,
    UNIT_DEPTH,
    UNIT_EDGES,
    UNIT_FOAM,
    UNIT_BED,
    UNIT_RELIEF,
    UNIT_COVER,
    UNIT_CURRENT,
    UNIT_SURFACE,
    UNIT_PEBBLES,
    UNIT_SPECKS,
    UNIT_RAIN,
    UNIT_WAKES,
    UNIT_MOTIONS,                                /* one for each cascade */
    UNIT_SLOPES = UNIT_MOTIONS + FRAME_CASCADES, /* likewise, but the last's are UNIT_TILE */
    UNIT_COUNT = UNIT_SLOPES + FRAME_CASCADES - 1
};

struct gpu {
    bool is_es;
    bool draws_half_floats;
    bool compiles_in_parallel;
    GLint longest_side; /* of a texture or a target */

    uint64_t frame; /* counts them */
    size_t triangles;
    bool may_postpone; /* while a program that has to be compiled should not hold the caller up */
    bool postponed;
    bool failed;
    struct render_error error;

    struct program *programs;
    size_t program_count;
    struct program_request *requests;
    size_t request_count;
    GLuint program; /* the current one */
    struct upload *uploads;
    size_t upload_count;
    GLuint empty_layout;
    void *scratch; /* for data on its way to the card */
    size_t scratch_size;
};

static inline bool gpu_draws(const struct gpu *gpu)
{
    return !gpu->failed && !gpu->postponed;
}

void gpu_open(struct gpu *gpu);
void gpu_close(struct gpu *gpu);

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void gpu_fail(struct gpu *gpu, const char *format, ...);

/* Fails if a picture of this size is too large for the driver. */
bool gpu_check_size(struct gpu *gpu, struct extent size);

/* Memory that is good until the next call, or null after a failure. It only ever grows. */
void *gpu_scratch(struct gpu *gpu, size_t size);

/* For a shader that makes its vertices from their numbers. */
void gpu_draw_unbuffered(struct gpu *gpu, GLenum mode, GLsizei vertices);

/* Runs the current program, which has screen.vert, over the whole target. */
static inline void gpu_draw_screen(struct gpu *gpu)
{
    gpu_draw_unbuffered(gpu, GL_TRIANGLES, 3);
}

static inline void gl_bind_texture(enum texture_unit unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

/* For the bound texture. */
static inline void gl_set_sampling(GLint minified, GLint wrap)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minified);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    minified == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

/* OpenGL takes offsets into buffers as pointers. */
static inline const void *gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
