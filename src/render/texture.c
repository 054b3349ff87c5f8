#include "render/texture.h"

#include "render/program.h"
#include "render/upload.h"

#include <assert.h>

enum { FIELD_USE = IMAGE_MASK + 1, LAYERED_FIELD_USE };

/* Returns whether the texture must be filled, and then it is being edited. */
static bool bind(struct gpu *gpu, const char *sampler, GLenum kind, const void *source, int use,
                 struct extent size, uint64_t revision)
{
    assert(revision != 0);
    struct upload *upload = gpu_check_size(gpu, size) ? upload_find(gpu, source, use) : NULL;
    if (!upload)
        return false;
    if (!upload->texture)
        glGenTextures(1, &upload->texture);
    program_bind(gpu, sampler, upload->texture);
    const bool stale = upload->revision != revision;
    if (stale)
        gl_edit_texture(kind, upload->texture);
    upload->revision = revision;
    return stale;
}

void texture_bind_image(struct gpu *gpu, const char *sampler, const struct frame_image *image,
                        enum image_use use)
{
    static const uint8_t white_pixel[] = {255, 255, 255, 255};
    static const struct frame_image white = {white_pixel, {1, 1}, 1};
    if (!image->pixels)
        image = &white;
    if (!bind(gpu, sampler, GL_TEXTURE_2D, image->pixels, (int)use, image->size, image->revision))
        return;
    static const struct {
        GLint internal;
        GLenum format;
        GLint filter, wrap;
    } uses[] = {
        [IMAGE_PIXELS] = {GL_RGBA8, GL_RGBA, GL_NEAREST, GL_CLAMP_TO_EDGE},
        [IMAGE_PATTERN] = {GL_RGBA8, GL_RGBA, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT},
        [IMAGE_COLOUR] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT},
        [IMAGE_PHOTO] = {GL_RGBA8, GL_RGBA, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE},
        [IMAGE_MASK] = {GL_R8, GL_RED, GL_LINEAR, GL_CLAMP_TO_EDGE},
    };
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, uses[use].internal, image->size.width, image->size.height, 0,
                 uses[use].format, GL_UNSIGNED_BYTE, image->pixels);
    gl_set_sampling(GL_TEXTURE_2D, uses[use].filter, uses[use].wrap);
    if (uses[use].filter == GL_LINEAR_MIPMAP_LINEAR)
        glGenerateMipmap(GL_TEXTURE_2D);
}

void texture_bind_field(struct gpu *gpu, const char *sampler, const struct frame_field *field)
{
    assert(field->channels >= 1 && field->channels <= 4 && field->stride >= field->size.width);
    const GLenum kind = field->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    if (!bind(gpu, sampler, kind, field->values, field->layers ? LAYERED_FIELD_USE : FIELD_USE,
              field->size, field->revision))
        return;
    const bool single = field->channels == 1, pair = field->channels == 2;
    const GLint internal = single ? GL_R32F : pair ? GL_RG16F : GL_RGBA16F;
    const GLenum format = single ? GL_RED : pair ? GL_RG : GL_RGBA;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)field->stride);
    if (field->layers)
        glTexImage3D(kind, 0, internal, field->size.width, field->size.height, field->layers, 0,
                     format, GL_FLOAT, field->values);
    else
        glTexImage2D(kind, 0, internal, field->size.width, field->size.height, 0, format, GL_FLOAT,
                     field->values);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    gl_set_sampling(kind, single ? GL_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);
}

vec4s texture_mapping(struct extent size, vec2s first, vec2s span)
{
    const vec2s texel = {{1 / (float)size.width, 1 / (float)size.height}};
    const vec2s scale = {{(1 - texel.x) / span.x, (1 - texel.y) / span.y}};
    return (vec4s){
        {scale.x, scale.y, texel.x / 2 - first.x * scale.x, texel.y / 2 - first.y * scale.y}};
}
