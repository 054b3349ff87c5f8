/* JPEG, through libjpeg-turbo. */
#include "io/image/colour.h"
#include "io/image/image_formats.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

struct reader {
    struct jpeg_decompress_struct jpeg; /* first, so that the callbacks can find the rest */
    struct jpeg_error_mgr errors;
    jmp_buf error_jump;
    struct failure *failure;
    JOCTET *profile;
    unsigned profile_size;
};

static void on_error(j_common_ptr jpeg)
{
    struct reader *reader = (struct reader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    const int code = jpeg->err->msg_code;
    const bool truncated = code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER;
    failure_set(reader->failure, ERROR_RUNTIME, "the JPEG is damaged or of an unsupported kind: %s",
                truncated ? "the file is cut short" : message);
    longjmp(reader->error_jump, 1);
}

/* libjpeg only warns when the data runs out, and would fill the rest with grey. */
static void check_warning(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER))
        on_error(jpeg);
}

static bool read_pixels(struct reader *reader, struct bytes bytes, enum pixel_meaning meaning,
                        struct image *image)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    if (setjmp(reader->error_jump))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes.data, (unsigned long)bytes.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    if (meaning == AS_COLOURS)
        jpeg_read_icc_profile(jpeg, &reader->profile, &reader->profile_size);
    if (!image_create(image, jpeg->image_width, jpeg->image_height, reader->failure))
        return false;

    const bool is_cmyk = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    jpeg->out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = image_row(image, (int)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    const struct bytes profile = {reader->profile, reader->profile_size};
    if (is_cmyk) /* Adobe's programs, and their imitators, store CMYK inverted */
        colour_from_inks(image, profile, jpeg->saw_Adobe_marker);
    else
        colour_from_profile(image, profile);
    return true;
}

static bool apply_exif(jpeg_saved_marker_ptr marker, struct image *image, struct failure *failure)
{
    for (; marker; marker = marker->next)
        if (marker->marker == JPEG_APP0 + 1 && marker->data_length > 6 &&
            memcmp(marker->data, "Exif", 4) == 0)
            return turn_upright(image, (struct bytes){marker->data, marker->data_length}, failure);
    return true;
}

bool decode_jpeg(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    struct reader reader = {.failure = failure};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = check_warning;
    const bool read = read_pixels(&reader, bytes, meaning, image) &&
                      apply_exif(reader.jpeg.marker_list, image, failure);
    jpeg_destroy_decompress(&reader.jpeg);
    free(reader.profile);
    return read;
}
