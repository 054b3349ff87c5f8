#include "io/elevation/geotiff_write.h"

#include "io/os/stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

enum { GDAL_NO_DATA = 42113, PIXEL_IS_AREA = 1 };

/* libtiff seeks, and the output may be a pipe. So the file is made in a temporary one. */
static tmsize_t write_to(thandle_t stream, void *bytes, tmsize_t size)
{
    return (tmsize_t)fwrite(bytes, 1, (size_t)size, stream);
}

static tmsize_t read_from(thandle_t stream, void *bytes, tmsize_t size)
{
    return (tmsize_t)fread(bytes, 1, (size_t)size, stream);
}

static toff_t seek_in(thandle_t stream, toff_t offset, int whence)
{
    return (toff_t)(fseek(stream, (long)offset, whence) == 0 ? ftell(stream) : -1);
}

static toff_t size_of(thandle_t stream)
{
    return seek_in(stream, 0, SEEK_END);
}

static int leave_open(thandle_t stream)
{
    (void)stream;
    return 0;
}

/* The input's horizontal CRS. Its vertical keys are dropped, since output is always in metres. */
static struct georeference keys_for(const struct georeference *input)
{
    struct georeference geo = *input;
    geo.keys[3] = 0;
    if (georeference_key_count(input) == 0 && input->wkt[0]) {
        /* As ArcGIS and GDAL store a system that has no code. */
        snprintf(geo.ascii, sizeof geo.ascii, "ESRI PE String = %.*s|",
                 (int)strcspn(input->wkt, "|") % (MAX_GEO_TEXT - 20), input->wkt);
        georeference_add_key(&geo, GEOKEY_MODEL, GEOCODE_USER_DEFINED);
        georeference_add_key(&geo, GEOKEY_CITATION, 0);
        memcpy(geo.keys + 9, (uint16_t[]){GEOTAG_ASCII, (uint16_t)strlen(geo.ascii)},
               2 * sizeof *geo.keys);
    }
    for (const uint16_t *key = input->keys + 4;
         key <= input->keys + 4 * georeference_key_count(input); key += 4) {
        if (key[0] == GEOKEY_RASTER)
            georeference_add_key(&geo, GEOKEY_RASTER, PIXEL_IS_AREA);
        else if (key[0] < GEOKEY_VERTICAL)
            memcpy(geo.keys + 4 * (ptrdiff_t)++geo.keys[3], key, 4 * sizeof *key);
    }
    return geo;
}

static void write_georeference(TIFF *tiff, const struct georeference *input)
{
    static char name[] = "";
    static const TIFFFieldInfo fields[] = {
        {GEOTAG_PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, name},
        {GEOTAG_TIE_POINTS, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, name},
        {GEOTAG_TRANSFORM, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, name},
        {GEOTAG_KEYS, -1, -1, TIFF_SHORT, FIELD_CUSTOM, true, true, name},
        {GEOTAG_DOUBLES, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, name},
        {GEOTAG_ASCII, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, name},
        {GDAL_NO_DATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, name}};
    TIFFMergeFieldInfo(tiff, fields, COUNT_OF(fields));
    TIFFSetField(tiff, GDAL_NO_DATA, "nan");
    const struct georeference geo = keys_for(input);
    const double *t = geo.transform;
    if (t[2] == 0 && t[4] == 0 && t[1] > 0) {
        TIFFSetField(tiff, GEOTAG_PIXEL_SCALE, 3, (double[]){t[1], -t[5], 0});
        TIFFSetField(tiff, GEOTAG_TIE_POINTS, 6, (double[]){0, 0, 0, t[0], t[3], 0});
    } else {
        TIFFSetField(tiff, GEOTAG_TRANSFORM, 16,
                     (double[16]){t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], [15] = 1});
    }
    if (georeference_key_count(&geo) > 0)
        TIFFSetField(tiff, GEOTAG_KEYS, 4 + 4 * (int)georeference_key_count(&geo), geo.keys);
    if (geo.double_count > 0)
        TIFFSetField(tiff, GEOTAG_DOUBLES, (int)geo.double_count, geo.doubles);
    if (geo.ascii[0])
        TIFFSetField(tiff, GEOTAG_ASCII, geo.ascii);
}

static bool write_bands(TIFF *tiff, struct floats floats, const bool *outside)
{
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, floats.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, floats.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, floats.channels);
    if (floats.channels > 1)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, floats.channels - 1,
                     (uint16_t[2]){EXTRASAMPLE_UNSPECIFIED});
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 64);
    const int count = floats.width * floats.channels;
    float *row = calloc((size_t)count, sizeof *row);
    bool written = row != NULL;
    for (int z = 0; written && z < floats.height; z++) {
        for (int i = 0; i < count; i++)
            row[i] = outside && outside[z * floats.width + i / floats.channels]
                         ? NAN
                         : floats.values[z * floats.stride + i];
        written = TIFFWriteScanline(tiff, row, (uint32_t)z, 0) == 1;
    }
    free(row);
    return written && TIFFFlush(tiff);
}

bool geotiff_write(struct output *output, struct floats floats, const bool *outside,
                   const struct georeference *geo, struct failure *failure)
{
    TIFFSetWarningHandler(NULL);
    TIFFSetErrorHandler(NULL);
    FILE *stream = stream_temporary();
    TIFF *tiff = stream ? TIFFClientOpen("", "w", stream, read_from, write_to, seek_in, leave_open,
                                         size_of, NULL, NULL)
                        : NULL;
    if (tiff)
        write_georeference(tiff, geo);
    bool written = tiff && write_bands(tiff, floats, outside);
    if (tiff)
        TIFFClose(tiff);
    written = written && fseek(stream, 0, SEEK_SET) == 0;
    char chunk[1 << 14];
    for (size_t size; written && (size = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        written = fwrite(chunk, 1, size, output->stream) == size;
    written = written || output_failed(output, failure);
    if (stream)
        fclose(stream);
    return written;
}
