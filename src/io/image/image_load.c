/* Detects an image's format from its first bytes. */
#include "io/host_files.h"
#include "io/image/image_formats.h"

#include <stdlib.h>
#include <string.h>

static const struct format {
    const char *name;
    size_t offset;
    const char *signature;
    image_decoder *decode;
} formats[] = {
    {"PNG", 0, "\x89PNG", decode_png},
    {"JPEG", 0, "\xFF\xD8\xFF", decode_jpeg},
    {"WebP", 8, "WEBP", decode_webp},
    {"BMP", 0, "BM", decode_bmp},
    {"GIF", 0, "GIF8", decode_gif},
    {"AVIF", 4, "ftypavi", decode_heif},
    {"HEIC", 4, "ftyphe", decode_heif},
    {"HEIC", 4, "ftypmif", decode_heif},
    {"HEIC", 4, "ftypmsf", decode_heif},
    {"TIFF", 0, "II*", decode_tiff},
    {"TIFF", 0, "II+", decode_tiff},
    {"TIFF", 0, "MM", decode_tiff},
    /* These are only recognised, for a better message. */
    {"video", 4, "ftyp"},
    {"JPEG XL", 0, "\xFF\x0A"},
    {"Photoshop", 0, "8BPS"},
    {"PDF", 0, "%PDF"},
};

static const struct format *format_of(struct bytes bytes)
{
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        const size_t length = strlen(format->signature);
        if (bytes.size >= format->offset + length &&
            memcmp(bytes.data + format->offset, format->signature, length) == 0)
            return format;
    }
    return NULL;
}

bool decode_any(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                struct failure *failure)
{
    if (bytes.size == 0)
        return fail(failure, "the file is empty");
    const struct format *format = format_of(bytes);
    if (format)
        return format->decode
                   ? format->decode(image, bytes, meaning, failure)
                   : fail(failure, "%s files are not supported; convert it to PNG or JPEG",
                          format->name);
    if (looks_like_tga(bytes))
        return decode_tga(image, bytes, meaning, failure);
    return fail(failure, "this is not an image in a supported format (PNG, JPEG, WebP, HEIC, AVIF, "
                         "TIFF, BMP, GIF, TGA)");
}

bool image_is_recognised(struct bytes bytes)
{
    return format_of(bytes) || looks_like_tga(bytes);
}

static bool decode_named(struct image *image, const char *name, struct bytes bytes,
                         enum pixel_meaning meaning, struct failure *failure)
{
    *image = (struct image){0};
    if (decode_any(image, bytes, meaning, failure))
        return true;
    image_free(image);
    failure_prefix(failure, "%s: ", name);
    return false;
}

bool image_decode(struct image *image, const char *name, struct bytes bytes,
                  struct failure *failure)
{
    return decode_named(image, name, bytes, AS_COLOURS, failure);
}

bool image_load_as(struct image *image, const char *path, enum pixel_meaning meaning,
                   struct failure *failure)
{
    *image = (struct image){0};
    size_t size;
    char spare[PATH_LIMIT] = "";
    const enum file_use use = meaning == AS_COLOURS ? READ_AS_COLOURS : READ_AS_NUMBERS;
    unsigned char *data =
        file_read(host_find_file(path, use, spare), IMAGE_FILE_LIMIT, &size, failure);
    const bool decoded =
        data && decode_named(image, path, (struct bytes){data, size}, meaning, failure);
    free(data);
    return decoded;
}

bool image_load(struct image *image, const char *path, struct failure *failure)
{
    return image_load_as(image, path, AS_COLOURS, failure);
}

bool image_decode_greys(struct grey_map *map, struct bytes bytes, struct failure *failure)
{
    struct image image = {0};
    const bool is_png = bytes.size > 4 && memcmp(bytes.data, formats[0].signature, 4) == 0;
    const bool decoded = is_png ? decode_png_grey(&image, bytes, failure)
                                : decode_any(&image, bytes, AS_NUMBERS, failure);
    *map = (struct grey_map){image.width, image.height,
                             decoded ? calloc(image_pixel_count(&image), sizeof(float)) : NULL};
    for (size_t i = 0; map->greys && i < image_pixel_count(&image); i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        map->greys[i] = is_png ? (float)(pixel[0] << 8 | pixel[1]) / 65535
                               : (float)(pixel[0] + 2 * pixel[1] + pixel[2]) / (4 * 255);
    }
    image_free(&image);
    return decoded && (map->greys || fail_memory(failure));
}

bool image_load_greys(struct grey_map *map, const char *path, struct failure *failure)
{
    size_t size;
    unsigned char *data = file_read(path, IMAGE_FILE_LIMIT, &size, failure);
    const bool decoded = data && image_decode_greys(map, (struct bytes){data, size}, failure);
    if (data && !decoded)
        failure_prefix(failure, "%s: ", path);
    free(data);
    return decoded;
}
