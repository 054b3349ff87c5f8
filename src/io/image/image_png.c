/* PNG, through libpng. */
#include "io/image/colour.h"
#include "io/image/image_formats.h"

#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

static void on_read_error(png_structp png, png_const_charp message)
{
    failure_set(png_get_error_ptr(png), ERROR_RUNTIME, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_write_error(png_structp png, png_const_charp message)
{
    (void)message; /* errno says more */
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep into, size_t count)
{
    struct bytes *left = png_get_io_ptr(png);
    if (count > left->size)
        png_error(png, "the file is cut short");
    memcpy(into, left->data, count);
    left->data += count;
    left->size -= count;
}

static bool read_pixels(png_structp png, png_infop info, bool deep_grey, struct image *image,
                        struct failure *failure)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have a better message */
    png_read_info(png, info);
    if (!image_create(image, png_get_image_width(png, info), png_get_image_height(png, info),
                      failure))
        return false;
    png_set_expand(png);
    if (deep_grey) {
        png_set_gamma_fixed(png, PNG_FP_1, PNG_FP_1); /* data, so no gamma correction */
        png_set_expand_16(png);
        png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    } else {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
    }
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, image_row(image, y), NULL);
    return true;
}

/* EXIF may come after the pixels. They are whole by now, so damage there loses nothing. */
static void read_rest(png_structp png, png_infop info)
{
    if (!setjmp(png_jmpbuf(png)))
        png_read_end(png, info);
}

static void apply_colour_chunks(png_structp png, png_infop info, const struct image *image)
{
#ifdef PNG_READ_iCCP_SUPPORTED
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size)) {
        colour_from_profile(image, (struct bytes){profile, size});
        return;
    }
#endif
    struct colour_space space = COLOUR_SPACE_SRGB;
    double file_gamma;
    if (png_get_valid(png, info, PNG_INFO_sRGB) || !png_get_gAMA(png, info, &file_gamma))
        return;
    space.power = 1 / file_gamma;
    if (fabs(space.power - 2.2) > 0.05) /* programs write 2.2 when they mean sRGB */
        space.curve = CURVE_POWER;
    struct chromaticity *rgb = space.primaries;
    png_get_cHRM(png, info, &space.white.x, &space.white.y, &rgb[0].x, &rgb[0].y, &rgb[1].x,
                 &rgb[1].y, &rgb[2].x, &rgb[2].y);
    colour_from_space(image, &space);
}

static bool apply_exif(png_structp png, png_infop info, struct image *image,
                       struct failure *failure)
{
    png_bytep exif = NULL;
    png_uint_32 size = 0;
    return !png_get_eXIf_1(png, info, &size, &exif) ||
           turn_upright(image, (struct bytes){exif, size}, failure);
}

static bool decode(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                   bool deep_grey, struct failure *failure)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, failure, on_read_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &bytes, read_bytes);
    bool read = info ? read_pixels(png, info, deep_grey, image, failure) : fail_memory(failure);
    if (read) {
        if (meaning == AS_COLOURS)
            apply_colour_chunks(png, info, image);
        read_rest(png, info);
        read = apply_exif(png, info, image, failure);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

bool decode_png(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                struct failure *failure)
{
    return decode(image, bytes, meaning, false, failure);
}

bool decode_png_grey(struct image *image, struct bytes bytes, struct failure *failure)
{
    return decode(image, bytes, AS_NUMBERS, true, failure);
}

/* An image with a text chunk is written at 16 bits. */
static bool write_pixels(png_structp png, png_infop info, const struct image *image, int channels,
                         const png_text *text_chunk)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    const bool opaque = text_chunk || image_is_opaque(image);
    png_set_IHDR(png, info, (png_uint_32)image->width / (text_chunk && channels == 3 ? 2 : 1),
                 (png_uint_32)image->height, text_chunk ? 16 : 8,
                 channels == 1 ? PNG_COLOR_TYPE_GRAY
                 : opaque      ? PNG_COLOR_TYPE_RGB
                               : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (text_chunk)
        png_set_text(png, info, text_chunk, 1);
    /* Several times faster than the defaults, for slightly larger files. */
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_compression_level(png, 2);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    if (opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, image_row(image, y));
    png_write_end(png, NULL);
    return true;
}

static bool encode(struct output *output, const struct image *image, int channels,
                   const png_text *text_chunk, struct failure *failure)
{
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_write_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, output->stream);
    const bool written = (info && write_pixels(png, info, image, channels, text_chunk)) ||
                         output_failed(output, failure);
    png_destroy_write_struct(&png, &info);
    return written;
}

bool image_write_png(struct output *output, const struct image *image, struct failure *failure)
{
    return encode(output, image, 3, NULL, failure);
}

bool image_write_deep_png(struct output *output, const struct image *image, int channels,
                          const char *key, const char *text, struct failure *failure)
{
    const png_text text_chunk = {
        .compression = PNG_TEXT_COMPRESSION_NONE, .key = (char *)key, .text = (char *)text};
    return encode(output, image, channels, &text_chunk, failure);
}
