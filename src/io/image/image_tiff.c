/* TIFF pictures, through libtiff. A file of several pages gives its first. */
#include "io/image/colour.h"
#include "io/image/image_formats.h"
#include "io/image/tiff_source.h"

static uint16_t short_field(TIFF *tiff, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/* A camera's raw file is a TIFF whose first page is a thumbnail. */
static bool is_raw(TIFF *tiff)
{
    uint8_t *version;
    uint32_t kind = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    return TIFFGetField(tiff, TIFFTAG_DNGVERSION, &version) || kind & FILETYPE_REDUCEDIMAGE;
}

static bool is_cmyk(TIFF *tiff)
{
    return short_field(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_SEPARATED &&
           short_field(tiff, TIFFTAG_SAMPLESPERPIXEL) == 4 &&
           short_field(tiff, TIFFTAG_COMPRESSION) != COMPRESSION_JPEG;
}

static bool read_pixels(TIFF *tiff, struct image *image, enum pixel_meaning meaning,
                        struct failure *failure)
{
    uint32_t width = 0, height = 0, profile_size = 0;
    uint16_t extra_count = 0, *extras = NULL;
    void *profile = NULL;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    if (meaning == AS_COLOURS)
        TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_size, &profile);
    if (is_raw(tiff))
        return fail(failure, "this is a camera's raw file; export it as JPEG");
    if (!image_create(image, width, height, failure))
        return false;

    /* libtiff passes four samples through untouched only if it takes them for premultiplied RGBA.
     * With more, it premultiplies them. It takes any fourth band for alpha, even infrared. */
    const int extra = extra_count > 0 ? extras[0] : -1;
    const bool cmyk = is_cmyk(tiff), opaque = extra == EXTRASAMPLE_UNSPECIFIED && !cmyk,
               premultiplied = extra == EXTRASAMPLE_ASSOCALPHA ||
                               (extra == EXTRASAMPLE_UNASSALPHA && extra_count > 1);
    if (cmyk)
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    if (cmyk || (extra_count == 1 && extra == EXTRASAMPLE_UNASSALPHA))
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_ASSOCALPHA});
    char why[1024] = "";
    if (!TIFFRGBAImageOK(tiff, why))
        return fail(failure,
                    "the TIFF is of an unsupported kind (%s); save it with 8 or 16 bits a channel",
                    why);

    /* libtiff can mirror but not rotate, and takes only orientations 1 to 4. So ask for the rows as
     * stored, and orient them afterwards. */
    const int orientation = short_field(tiff, TIFFTAG_ORIENTATION);
    uint32_t *packed = (void *)image->pixels;
    if (!TIFFReadRGBAImageOriented(tiff, width, height, packed, (orientation + 3) % 4 + 1, true))
        return fail(failure, "the TIFF is damaged or cut short");
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        const uint32_t colour = packed[i] | (opaque ? 0xFF000000 : 0);
        for (size_t channel = 0; channel < 4; channel++)
            image->pixels[4 * i + channel] = (uint8_t)(colour >> 8 * channel);
    }
    if (premultiplied)
        image_unpremultiply(image);
    if (cmyk)
        colour_from_inks(image, (struct bytes){profile, profile_size}, false);
    else
        colour_from_profile(image, (struct bytes){profile, profile_size});
    return turn_by_orientation(image, orientation, failure);
}

bool decode_tiff(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    struct tiff_source source = {bytes};
    TIFF *tiff = tiff_open(&source, failure);
    if (!tiff)
        return false;
    const bool read = read_pixels(tiff, image, meaning, failure);
    TIFFClose(tiff);
    return read;
}
