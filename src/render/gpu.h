/* What the renderer's parts share: the part of OpenGL that 3.3 core and ES 3.0 have in common, what
 * has been uploaded to the GPU, and the frame's first failure.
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

/* A program's samplers take the first texture units: 16 for its fragments, which is all that ES
 * promises, and a few more for its vertices. The next unit is for editing textures. */
enum { MAX_SAMPLERS = 20, EDITING_UNIT = MAX_SAMPLERS };

struct gpu {
    bool is_es;
    bool draws_half_floats;
    bool compiles_in_parallel;
    GLint max_texture_size; /* of a texture or a target */

    uint64_t frame; /* a counter */
    size_t triangles;
    bool may_postpone; /* set while compiling a program must not block the caller */
    bool postponed;
    bool failed;
    struct render_error error;

    struct program *programs;
    size_t program_count;
    struct program_request *requests;
    size_t request_count;
    const struct program *program; /* the current one, or null if nothing is being drawn */
    struct upload *uploads;
    size_t upload_count;
    GLuint empty_vertex_array;
    void *scratch; /* for staging uploads */
    size_t scratch_size;
};

static inline bool gpu_can_draw(const struct gpu *gpu)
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

/* For a shader that makes its vertices from gl_VertexID. */
void gpu_draw_unbuffered(struct gpu *gpu, GLenum mode, GLsizei vertices);

/* Runs the current program, which has screen.vert, over the whole target. */
static inline void gpu_draw_fullscreen(struct gpu *gpu)
{
    gpu_draw_unbuffered(gpu, GL_TRIANGLES, 3);
}

/* `kind` is GL_TEXTURE_2D or GL_TEXTURE_2D_ARRAY. */
static inline void gl_edit_texture(GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + EDITING_UNIT);
    glBindTexture(kind, texture);
}

/* For the texture that is being edited. */
static inline void gl_set_sampling(GLenum kind, GLint minified, GLint wrap)
{
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, minified);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, minified == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
}

/* OpenGL takes offsets into buffers as pointers. */
static inline const void *gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
