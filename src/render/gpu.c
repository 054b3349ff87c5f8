#include "render/gpu.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static bool has_extension(const char *name)
{
    for (GLint i = integer(GL_NUM_EXTENSIONS); i-- > 0;)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

/* OpenGL has three separate limits, and silently clamps a viewport that is too large. */
static GLint max_texture_size(void)
{
    GLint limits[4] = {integer(GL_MAX_RENDERBUFFER_SIZE), integer(GL_MAX_TEXTURE_SIZE)};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, limits + 2);
    for (int i = 1; i < 4; i++)
        limits[0] = limits[i] < limits[0] ? limits[i] : limits[0];
    return limits[0];
}

void gpu_open(struct gpu *gpu)
{
    *gpu = (struct gpu){.is_es = strstr((const char *)glGetString(GL_VERSION), "OpenGL ES") != NULL,
                        .max_texture_size = max_texture_size()};
    gpu->draws_half_floats = !gpu->is_es || has_extension("GL_EXT_color_buffer_float") ||
                             has_extension("GL_EXT_color_buffer_half_float");
    gpu->compiles_in_parallel = has_extension("GL_KHR_parallel_shader_compile");
    glGenVertexArrays(1, &gpu->empty_vertex_array);
}

void gpu_close(struct gpu *gpu)
{
    glDeleteVertexArrays(1, &gpu->empty_vertex_array);
    free(gpu->scratch);
}

void *gpu_scratch(struct gpu *gpu, size_t size)
{
    if (size <= gpu->scratch_size)
        return gpu->scratch;
    free(gpu->scratch);
    gpu->scratch = malloc(2 * size);
    gpu->scratch_size = gpu->scratch ? 2 * size : 0;
    if (!gpu->scratch)
        gpu_fail(gpu, "out of memory");
    return gpu->scratch;
}

void gpu_fail(struct gpu *gpu, const char *format, ...)
{
    if (gpu->failed)
        return;
    gpu->failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(gpu->error.message, sizeof gpu->error.message, format, arguments);
    va_end(arguments);
}

bool gpu_check_size(struct gpu *gpu, struct extent size)
{
    if (size.width > gpu->max_texture_size || size.height > gpu->max_texture_size)
        gpu_fail(gpu, "%dx%d is over this graphics driver's limit of %d on a side", size.width,
                 size.height, gpu->max_texture_size);
    return !gpu->failed;
}

void gpu_draw_unbuffered(struct gpu *gpu, GLenum mode, GLsizei vertices)
{
    if (!gpu_can_draw(gpu))
        return;
    glBindVertexArray(gpu->empty_vertex_array);
    glDrawArrays(mode, 0, vertices);
}
