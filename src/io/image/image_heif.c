/* HEIC and AVIF, through libheif, which also turns and crops them as the file says. */
#include "io/image/colour.h"
#include "io/image/image_formats.h"

#if TARN_WITH_HEIF
#include <libheif/heif.h>
#include <stdlib.h>
#include <string.h>

static bool check_error(struct heif_error error, struct failure *failure)
{
    /* Since iOS 18 a photo has a tone-mapped item too, whose references older readers refuse. */
    if (error.code != heif_error_Ok && heif_get_version_number() < 0x01120000 &&
        (strstr(error.message, "auxiliary images") || strstr(error.message, "Non-existing item") ||
         strstr(error.message, "Metadata not correctly assigned")))
        return fail(failure,
                    "HEICs from recent iPhones need libheif 1.18, and this system has %s; export "
                    "the photo as JPEG",
                    heif_get_version());
    return error.code == heif_error_Ok ||
           fail(failure, "the HEIC or AVIF is damaged, cut short or of an unsupported kind: %s",
                error.message);
}

static struct colour_space space_of(const struct heif_color_profile_nclx *codes)
{
    struct colour_space space = COLOUR_SPACE_SRGB;
    if (codes->color_primary_white_y > 0) /* zero for primaries that are unspecified */
        space = (struct colour_space){{codes->color_primary_white_x, codes->color_primary_white_y},
                                      {{codes->color_primary_red_x, codes->color_primary_red_y},
                                       {codes->color_primary_green_x, codes->color_primary_green_y},
                                       {codes->color_primary_blue_x, codes->color_primary_blue_y}}};
    /* Browsers show the curves of ordinary video as sRGB's. */
    const enum heif_transfer_characteristics transfer = codes->transfer_characteristics;
    space.curve = transfer == heif_transfer_characteristic_linear                ? CURVE_POWER
                  : transfer == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ  ? CURVE_PQ
                  : transfer == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG ? CURVE_HLG
                                                                                 : CURVE_SRGB;
    space.power = 1;
    return space;
}

static bool apply_profile(const struct heif_image_handle *handle, const struct image *image,
                          struct failure *failure)
{
    const size_t size = heif_image_handle_get_raw_color_profile_size(handle);
    if (size > 0) {
        unsigned char *profile = malloc(size);
        const bool read =
            profile ? check_error(heif_image_handle_get_raw_color_profile(handle, profile), failure)
                    : fail_memory(failure);
        if (read)
            colour_from_profile(image, (struct bytes){profile, size});
        free(profile);
        return read;
    }
    struct heif_color_profile_nclx *codes = NULL;
    if (heif_image_handle_get_nclx_color_profile(handle, &codes).code == heif_error_Ok) {
        const struct colour_space space = space_of(codes);
        colour_from_space(image, &space);
        heif_nclx_color_profile_free(codes);
    }
    return true;
}

static bool copy_pixels(const struct heif_image *decoded, struct image *image,
                        struct failure *failure)
{
    const enum heif_channel all = heif_channel_interleaved;
    int stride;
    const uint8_t *rows = heif_image_get_plane_readonly(decoded, all, &stride);
    image_free(image);
    if (!image_create(image, heif_image_get_width(decoded, all),
                      heif_image_get_height(decoded, all), failure))
        return false;
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(image, y), rows + (ptrdiff_t)y * stride, 4 * (size_t)image->width);
    return true;
}

static bool read_primary(const struct heif_image_handle *handle, struct image *image,
                         enum pixel_meaning meaning, struct failure *failure)
{
    struct heif_decoding_options *options = heif_decoding_options_alloc();
    struct heif_image *decoded = NULL;
    options->convert_hdr_to_8bit = 1;
    /* This image_create only checks the header's size against our limits. */
    const bool read = image_create(image, heif_image_handle_get_width(handle),
                                   heif_image_handle_get_height(handle), failure) &&
                      check_error(heif_decode_image(handle, &decoded, heif_colorspace_RGB,
                                                    heif_chroma_interleaved_RGBA, options),
                                  failure) &&
                      copy_pixels(decoded, image, failure);
    heif_image_release(decoded);
    heif_decoding_options_free(options);
    if (read && heif_image_handle_is_premultiplied_alpha(handle))
        image_unpremultiply(image);
    return read && (meaning != AS_COLOURS || apply_profile(handle, image, failure));
}

bool decode_heif(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    struct heif_context *context = heif_context_alloc();
    struct heif_image_handle *handle = NULL;
    const bool read =
        check_error(
            heif_context_read_from_memory_without_copy(context, bytes.data, bytes.size, NULL),
            failure) &&
        check_error(heif_context_get_primary_image_handle(context, &handle), failure) &&
        read_primary(handle, image, meaning, failure);
    heif_image_handle_release(handle);
    heif_context_free(context);
    return read;
}
#else
bool decode_heif(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    (void)image;
    (void)bytes;
    (void)meaning;
    return fail(failure,
                "this build lacks libheif, for HEIC and AVIF; convert the image to PNG or JPEG");
}
#endif
