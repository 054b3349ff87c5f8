#include "render/texture.h"

static bool bind(struct texture *texture, GLuint unit, struct extent size,
                 struct render_error *error)
{
    if (!texture->name)
        glGenTextures(1, &texture->name);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    const GLint most = gl_integer(GL_MAX_TEXTURE_SIZE);
    return (size.width <= most && size.height <= most) ||
           render_fail(error, "a %dx%d image is over this graphics driver's limit of %d on a side",
                       size.width, size.height, most);
}

bool texture_bind(struct texture *texture, GLuint unit, const struct frame_image *image,
                  bool mipmapped, struct render_error *error)
{
    if (!bind(texture, unit, image->size, error))
        return false;
    if (texture->revision == image->revision)
        return true;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->size.width, image->size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    if (mipmapped) {
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    } else {
        gl_filter_and_clamp();
    }
    texture->revision = image->revision;
    return true;
}

bool texture_bind_field(struct texture *texture, GLuint unit, const struct frame_field *field,
                        struct render_error *error)
{
    if (!bind(texture, unit, field->size, error))
        return false;
    if (texture->revision == field->revision)
        return true;
    const bool single = field->channels == 1;
    glTexImage2D(GL_TEXTURE_2D, 0, single ? GL_R32F : GL_RGBA32F, field->size.width,
                 field->size.height, 0, single ? GL_RED : GL_RGBA, GL_FLOAT, field->values);
    gl_filter_and_clamp();
    if (field->repeats) {
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    }
    texture->revision = field->revision;
    return true;
}

void texture_destroy(struct texture *texture)
{
    glDeleteTextures(1, &texture->name);
    *texture = (struct texture){0};
}
