/* A photo's orientation, through libexif. */
#include "io/image/image_formats.h"

#include <string.h>

#include <libexif/exif-data.h>

static int read_orientation(struct bytes exif)
{
    /* libexif wants JPEG's prefix, which PNG and WebP leave out. It reads at most 64 KiB. */
    enum { PREFIX = 6, LIMIT = 65535 };
    const size_t skip = exif.size >= PREFIX && memcmp(exif.data, "Exif", 4) == 0 ? PREFIX : 0;
    const size_t size = exif.size - skip < LIMIT - PREFIX ? exif.size - skip : LIMIT - PREFIX;
    unsigned char block[LIMIT] = "Exif";
    memcpy(block + PREFIX, exif.data + skip, size);

    ExifData *data = exif_data_new_from_data(block, (unsigned)(PREFIX + size));
    if (!data)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(data);
    int orientation = 1;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        orientation = exif_get_short(entry->data, order);
    else if (entry && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
        orientation = (int)(exif_get_long(entry->data, order) & 0xFFFF);
    exif_data_unref(data);
    return orientation;
}

bool turn_upright(struct image *image, struct bytes exif, struct failure *failure)
{
    return turn_by_orientation(image, read_orientation(exif), failure);
}
