#include "render/texture.h"

bool texture_bind(struct texture *texture, GLuint unit, const struct frame_image *image,
                  bool mipmapped, struct render_error *error)
{
    if (!texture->name)
        glGenTextures(1, &texture->name);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    if (texture->revision == image->revision)
        return true;

    const GLint most = gl_integer(GL_MAX_TEXTURE_SIZE);
    if (image->size.width > most || image->size.height > most)
        return render_fail(error,
                           "a %dx%d image is over this graphics driver's limit of %d on a side",
                           image->size.width, image->size.height, most);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->size.width, image->size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    if (mipmapped)
        glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    mipmapped ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    texture->revision = image->revision;
    return true;
}

void texture_destroy(struct texture *texture)
{
    glDeleteTextures(1, &texture->name);
    *texture = (struct texture){0};
}
