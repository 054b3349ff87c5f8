#include "app/batch/readback.h"

#include <glad/gl.h>
#include <string.h>

void readback_start(struct readback *readback, const struct renderer *renderer, struct extent size)
{
    if (!readback->buffer)
        glGenBuffers(1, &readback->buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    if (!extent_equal(size, readback->size))
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size.width * size.height * 4, NULL,
                     GL_STREAM_READ);
    readback->size = size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer_memory(renderer));
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

bool readback_collect(const struct readback *readback, uint8_t *pixels, struct failure *failure)
{
    const size_t row_bytes = (size_t)readback->size.width * 4, rows = (size_t)readback->size.height;
    glFlush(); /* so that the next frame is drawn meanwhile */
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    const uint8_t *mapped =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)(rows * row_bytes), GL_MAP_READ_BIT);
    for (size_t y = 0; mapped && y < rows; y++) /* OpenGL's rows run from the bottom */
        memcpy(pixels + y * row_bytes, mapped + (rows - 1 - y) * row_bytes, row_bytes);
    const bool intact = mapped && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    struct render_error error;
    if (!renderer_check_driver(&error))
        return fail(failure, "%s", error.message);
    return intact || fail(failure, "the graphics driver lost a frame");
}

void readback_destroy(struct readback *readback)
{
    if (readback->buffer)
        glDeleteBuffers(1, &readback->buffer);
    *readback = (struct readback){0};
}
