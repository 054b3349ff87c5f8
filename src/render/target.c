#include "render/target.h"

static GLuint attach(GLenum attachment, GLenum format, struct extent size, int samples)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint attach_texture(struct extent size)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    gl_filter_and_clamp();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool target_bind(struct target *target, struct extent size, int samples, struct render_error *error)
{
    glViewport(0, 0, size.width, size.height);
    if (target->framebuffer && extent_equal(target->size, size) && target->samples == samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    const GLint most = gl_longest_side();
    if (size.width > most || size.height > most)
        return render_fail(error, "%dx%d is over this graphics driver's limit of %d on a side",
                           size.width, size.height, most);

    target_destroy(target);
    *target = (struct target){.size = size, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (samples)
        target->samples_buffer = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
    else
        target->texture = attach_texture(size);
    target->depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    target_destroy(target);
    return render_fail(error, "the graphics driver has no room for %dx%d; choose a smaller size",
                       size.width, size.height);
}

void target_destroy(struct target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(1, &target->samples_buffer);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (struct target){0};
}

void target_copy(const struct target *target, GLuint framebuffer, struct extent size)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, target->size.width, target->size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT,
                      extent_equal(size, target->size) ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
}
