#include "render/texture.h"

#include <stdlib.h>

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

/* One level of a texture, in bytes or in floats. */
struct level {
    const uint8_t *bytes;
    const float *floats;
    int channels;
    struct extent size;
};

static void upload(const struct level *level, GLint number)
{
    const bool single = level->channels == 1;
    glTexImage2D(GL_TEXTURE_2D, number,
                 level->bytes ? GL_RGBA8
                 : single     ? GL_R32F
                              : GL_RGBA32F,
                 level->size.width, level->size.height, 0, single ? GL_RED : GL_RGBA,
                 level->bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                 level->bytes ? (const void *)level->bytes : level->floats);
}

/* The mean of each channel, over the texels from `first` up to `end`. */
static vec4s mean_over(const struct level *level, struct extent first, struct extent end)
{
    vec4s sum = glms_vec4_zero();
    for (int row = first.height; row < end.height; row++) {
        for (int column = first.width; column < end.width; column++) {
            const size_t texel = ((size_t)row * (size_t)level->size.width + (size_t)column) *
                                 (size_t)level->channels;
            for (int i = 0; i < level->channels; i++)
                sum.raw[i] += level->bytes ? (float)level->bytes[texel + (size_t)i]
                                           : level->floats[texel + (size_t)i];
        }
    }
    return glms_vec4_divs(sum, (float)((end.width - first.width) * (end.height - first.height)));
}

/* The last texel of an odd side goes in with the two before it. */
static void shrink(const struct level *level, struct extent next, uint8_t *bytes, float *floats)
{
    for (int y = 0; y < next.height; y++) {
        for (int x = 0; x < next.width; x++) {
            const struct extent end = {x + 1 < next.width ? 2 * x + 2 : level->size.width,
                                       y + 1 < next.height ? 2 * y + 2 : level->size.height};
            const vec4s mean = mean_over(level, (struct extent){2 * x, 2 * y}, end);
            for (int i = 0; i < level->channels; i++) {
                if (bytes)
                    *bytes++ = (uint8_t)(mean.raw[i] + 0.5f);
                else
                    *floats++ = mean.raw[i];
            }
        }
    }
}

static struct extent halved(struct extent size)
{
    return (struct extent){size.width > 1 ? size.width / 2 : 1,
                           size.height > 1 ? size.height / 2 : 1};
}

/* glGenerateMipmap would do, but under a software driver its first use takes as long as opening the
 * window does. Each level after the first overwrites the one before, behind where that is read. */
static bool upload_mipmaps(struct texture *texture, struct level level, struct render_error *error)
{
    const struct extent first = halved(level.size);
    const size_t count = (size_t)first.width * (size_t)first.height * (size_t)level.channels;
    if (!level.bytes && texture->scratch_count < count) {
        free(texture->scratch);
        texture->scratch = calloc(count, sizeof *texture->scratch);
        texture->scratch_count = texture->scratch ? count : 0;
    }
    uint8_t *bytes = level.bytes ? malloc(count) : NULL;
    float *floats = level.bytes ? NULL : texture->scratch;
    if (!bytes && !floats)
        return render_fail(error, "out of memory");
    for (GLint number = 1; level.size.width > 1 || level.size.height > 1; number++) {
        const struct extent next = halved(level.size);
        shrink(&level, next, bytes, floats);
        level = (struct level){bytes, floats, level.channels, next};
        upload(&level, number);
    }
    free(bytes);
    return true;
}

/* With a filter for mipmaps, the texture repeats. */
static bool bind_level(struct texture *texture, GLuint unit, struct level level, uint64_t revision,
                       GLint filter, struct render_error *error)
{
    if (!bind(texture, unit, level.size, error))
        return false;
    if (texture->revision == revision)
        return true;
    upload(&level, 0);
    if (filter == GL_LINEAR)
        gl_filter_and_clamp();
    else if (upload_mipmaps(texture, level, error))
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    else
        return false;
    texture->revision = revision;
    return true;
}

bool texture_bind(struct texture *texture, GLuint unit, const struct frame_image *image,
                  bool mipmapped, struct render_error *error)
{
    return bind_level(texture, unit, (struct level){image->pixels, NULL, 4, image->size},
                      image->revision, mipmapped ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, error);
}

bool texture_bind_field(struct texture *texture, GLuint unit, const struct frame_field *field,
                        struct render_error *error)
{
    return bind_level(
        texture, unit, (struct level){NULL, field->values, field->channels, field->size},
        field->revision, field->repeats ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR, error);
}

void texture_destroy(struct texture *texture)
{
    glDeleteTextures(1, &texture->name);
    free(texture->scratch);
    *texture = (struct texture){0};
}
