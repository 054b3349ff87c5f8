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

bool target_bind(struct target *target, struct extent size, int samples, struct render_error *error)
{
    if (target->framebuffer && extent_equal(target->size, size) && target->samples == samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    const GLint most = gl_integer(GL_MAX_RENDERBUFFER_SIZE);
    if (size.width > most || size.height > most)
        return render_fail(error, "%dx%d is over this graphics driver's limit of %d on a side",
                           size.width, size.height, most);

    target_destroy(target);
    *target = (struct target){.size = size, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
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
    glDeleteRenderbuffers(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (struct target){0};
}

void target_copy(const struct target *target, GLuint framebuffer)
{
    const struct extent size = target->size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}
