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

/* OpenGL takes offsets into buffers as pointers. */
static inline const void *gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
