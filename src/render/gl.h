/* What the renderer's parts share: OpenGL itself, and a way to report its failures. */
#ifndef TARN_RENDER_GL_H
#define TARN_RENDER_GL_H

#include "render/renderer.h"

#include <glad/gl.h>
#include <stdio.h>

#define render_fail(error, ...) \
    (snprintf((error)->message, sizeof((error)->message), __VA_ARGS__), false)

static inline GLint gl_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/* The longest side of a picture that can be drawn to memory. OpenGL limits three things apart, and
 * clamps a viewport that is too large without saying so. */
static inline GLint gl_longest_side(void)
{
    GLint limits[4] = {gl_integer(GL_MAX_RENDERBUFFER_SIZE), gl_integer(GL_MAX_TEXTURE_SIZE)};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, limits + 2);
    for (int i = 1; i < 4; i++)
        limits[0] = limits[i] < limits[0] ? limits[i] : limits[0];
    return limits[0];
}

/* For the bound texture, which has no mipmaps. */
static inline void gl_filter_and_clamp(void)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/* For a shader that makes its vertices from their numbers. OpenGL still wants a layout bound. */
static inline void draw_without_buffers(GLuint *layout, GLenum mode, GLsizei vertices)
{
    if (!*layout)
        glGenVertexArrays(1, layout);
    glBindVertexArray(*layout);
    glDrawArrays(mode, 0, vertices);
}

/* OpenGL takes offsets into buffers as pointers. */
static inline const void *gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
