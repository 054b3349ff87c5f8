#include "io/image/tiff_source.h"

#include <string.h>

static tmsize_t read_source(thandle_t handle, void *into, tmsize_t wanted)
{
    struct tiff_source *source = handle;
    if (wanted <= 0 || source->at >= source->bytes.size)
        return 0;
    const size_t left = source->bytes.size - (size_t)source->at,
                 count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(into, source->bytes.data + source->at, count);
    source->at += count;
    return (tmsize_t)count;
}

static toff_t size_of_source(thandle_t handle)
{
    return ((struct tiff_source *)handle)->bytes.size;
}

static toff_t seek_source(thandle_t handle, toff_t offset, int whence)
{
    struct tiff_source *source = handle;
    source->at = offset + (whence == SEEK_CUR   ? source->at
                           : whence == SEEK_END ? source->bytes.size
                                                : 0);
    return source->at;
}

static int close_source(thandle_t handle)
{
    (void)handle;
    return 0;
}

TIFF *tiff_open(struct tiff_source *source, struct failure *failure)
{
    TIFFSetWarningHandler(NULL);
    TIFFSetErrorHandler(NULL);
    TIFF *tiff = TIFFClientOpen("", "rm", source, read_source, read_source, seek_source,
                                close_source, size_of_source, NULL, NULL);
    if (!tiff)
        (void)fail(failure, "the TIFF is damaged or cut short");
    return tiff;
}
