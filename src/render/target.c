#include "render/target.h"

#include <assert.h>

struct storage {
    GLint internal;
    GLenum format, type;
};

static struct storage colour_storage(const struct gpu *gpu, enum target_format format)
{
    const GLenum channels = format == TARGET_SCALAR ? GL_RED : GL_RGBA;
    if (format != TARGET_RGBA8 && gpu->draws_half_floats)
        return (struct storage){format == TARGET_SCALAR ? GL_R16F : GL_RGBA16F, channels,
                                GL_HALF_FLOAT};
    return (struct storage){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

static GLenum kind_of(const struct target_def *def)
{
    return def->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

static GLint wrap_of(const struct target_def *def)
{
    return def->wrap ? def->wrap : GL_CLAMP_TO_EDGE;
}

static GLuint attach(const struct target_def *def, GLsizei samples, GLenum attachment,
                     struct storage storage, GLint filter)
{
    GLuint name;
    if (def->samples) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, (GLenum)storage.internal,
                                         def->size.width, def->size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
        return name;
    }
    glGenTextures(1, &name);
    const GLenum kind = kind_of(def);
    gl_edit_texture(kind, name);
    gl_set_sampling(kind, filter, wrap_of(def));
    if (def->layers) {
        glTexImage3D(kind, 0, storage.internal, def->size.width, def->size.height, def->layers, 0,
                     storage.format, storage.type, NULL);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, name, 0, 0);
        return name;
    }
    glTexImage2D(kind, 0, storage.internal, def->size.width, def->size.height, 0, storage.format,
                 storage.type, NULL);
    if (def->format == TARGET_SHADOW)
        glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, name, 0);
    return name;
}

static bool try_to_create(struct gpu *gpu, struct target *target, struct target_def def,
                          GLsizei samples)
{
    static const struct storage depth = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    *target = (struct target){def};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (def.format == TARGET_SHADOW) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
    } else {
        target->colours =
            attach(&def, samples, GL_COLOR_ATTACHMENT0, colour_storage(gpu, def.format), GL_LINEAR);
    }
    if (def.format == TARGET_REFRACTION) {
        target->second_colours =
            attach(&def, samples, GL_COLOR_ATTACHMENT1,
                   (struct storage){GL_RG16F, GL_RG, GL_HALF_FLOAT}, GL_LINEAR);
        glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    }
    /* ES filters a depth only when it compares it. */
    if (def.has_depth)
        target->depth = attach(&def, samples, GL_DEPTH_ATTACHMENT, depth,
                               def.format == TARGET_SHADOW ? GL_LINEAR : GL_NEAREST);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    target_destroy(target);
    return false;
}

/* Some Direct3D drivers have no multisampling, though OpenGL ES promises it. */
static void create(struct gpu *gpu, struct target *target, struct target_def def)
{
    if (try_to_create(gpu, target, def, def.samples))
        return;
    (void)glGetError();
    if (!def.samples || !try_to_create(gpu, target, def, 0))
        gpu_fail(gpu, "the graphics driver has no room for %dx%d; choose a smaller size",
                 def.size.width, def.size.height);
}

void target_bind(struct gpu *gpu, struct target *target, struct target_def def)
{
    assert(def.size.width > 0 && def.size.height > 0);
    if (!gpu_check_size(gpu, def.size))
        return;
    const struct target_def *old = &target->def;
    if (!extent_equal(old->size, def.size) || old->format != def.format ||
        old->has_depth != def.has_depth || old->samples != def.samples || old->wrap != def.wrap ||
        old->layers != def.layers) {
        target_destroy(target);
        create(gpu, target, def);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, def.size.width, def.size.height);
}

void target_choose_layer(struct gpu *gpu, const struct target *target, int layer)
{
    if (!gpu->failed)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->colours, 0, layer);
}

bool target_upload(struct gpu *gpu, struct target *target, const struct frame_texture *texture,
                   GLint wrap)
{
    target_bind(
        gpu, target,
        (struct target_def){texture->size, TARGET_VECTOR, .wrap = wrap, .layers = texture->layers});
    if (gpu->failed || target->revision == texture->revision)
        return false;
    target->revision = texture->revision;
    gl_edit_texture(GL_TEXTURE_2D_ARRAY, target->colours);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, texture->size.width, texture->size.height,
                    texture->layers, GL_RGBA, GL_HALF_FLOAT, texture->texels);
    return true;
}

void target_make_mipmaps(struct gpu *gpu, const struct target *target, GLint filter)
{
    if (gpu->failed)
        return;
    gl_edit_texture(kind_of(&target->def), target->colours);
    glGenerateMipmap(kind_of(&target->def));
    gl_set_sampling(kind_of(&target->def), filter, wrap_of(&target->def));
}

void target_bind_colours(struct gpu *gpu, struct target *target)
{
    if (gpu->failed)
        return;
    assert(target->colours && !target->def.samples);
    const bool made = target->colour_only_framebuffer != 0;
    if (!made)
        glGenFramebuffers(1, &target->colour_only_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->colour_only_framebuffer);
    if (!made)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->colours,
                               0);
}

void target_copy(struct gpu *gpu, const struct target *target, GLuint framebuffer,
                 struct extent size)
{
    if (!gpu_can_draw(gpu))
        return;
    const struct extent own = target->def.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, own.width, own.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, extent_equal(size, own) ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
}

void target_destroy(struct target *target)
{
    const GLuint framebuffers[] = {target->framebuffer, target->colour_only_framebuffer};
    const GLuint stores[] = {target->colours, target->depth, target->second_colours};
    glDeleteFramebuffers(2, framebuffers);
    if (target->def.samples)
        glDeleteRenderbuffers(2, stores);
    else
        glDeleteTextures(3, stores);
    *target = (struct target){0};
}
