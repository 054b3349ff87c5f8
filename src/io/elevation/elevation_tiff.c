/* GeoTIFF. libtiff reads the samples; the georeferencing tags go into a struct georeference. */
#include "io/elevation/elevation_formats.h"

#include "io/array.h"
#include "io/image/tiff_source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GDAL_METADATA = 42112, GDAL_NO_DATA = 42113, PIXEL_IS_POINT = 2 };

/* The values of a tag that libtiff may not know. Null unless it has this type and at least
 * `minimum` values. */
static const void *tag_values(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t minimum,
                              uint32_t *count)
{
    const TIFFField *field = TIFFFindField(tiff, tag, type);
    void *values = NULL;
    uint16_t short_count = 0;
    *count = 0;
    if (!field)
        return NULL;
    if (!TIFFFieldPassCount(field) && type == TIFF_ASCII && TIFFGetField(tiff, tag, &values))
        *count = (uint32_t)strlen(values);
    else if (TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        TIFFGetField(tiff, tag, count, &values);
    else if (TIFFFieldPassCount(field) && TIFFGetField(tiff, tag, &short_count, &values))
        *count = short_count;
    return *count >= minimum ? values : NULL;
}

static void copy_text(TIFF *tiff, uint32_t tag, char *text, size_t size)
{
    uint32_t count;
    const char *stored = tag_values(tiff, tag, TIFF_ASCII, 1, &count);
    snprintf(text, size, "%.*s", stored ? (int)count : 0, stored ? stored : "");
}

static void read_keys(TIFF *tiff, struct georeference *geo)
{
    uint32_t count;
    const uint16_t *keys = tag_values(tiff, GEOTAG_KEYS, TIFF_SHORT, 4, &count);
    if (!keys)
        return;
    count = (uint32_t)fmin(fmin(keys[3], MAX_GEOKEYS - 2), floor(count / 4.0) - 1);
    memcpy(geo->keys, keys, (4 + 4 * count) * sizeof *keys);
    geo->keys[3] = (uint16_t)count;
    const double *doubles = tag_values(tiff, GEOTAG_DOUBLES, TIFF_DOUBLE, 1, &count);
    geo->double_count = doubles ? (uint32_t)fmin(count, MAX_GEO_DOUBLES) : 0;
    if (doubles)
        memcpy(geo->doubles, doubles, geo->double_count * sizeof *doubles);
    copy_text(tiff, GEOTAG_ASCII, geo->ascii, sizeof geo->ascii);
    /* If the keys name no coordinate system, use the .prj sidecar instead. */
    if (geo->wkt[0] && !georeference_key(geo, GEOKEY_MODEL) &&
        !georeference_key(geo, GEOKEY_PROJECTED))
        geo->keys[3] = 0;
}

/* What turns a stored number into a height. */
struct band {
    double scale, offset, no_data;
    bool has_no_data; /* its value may be NaN */
};

static void read_georeference(TIFF *tiff, struct georeference *geo, struct band *band)
{
    uint32_t count, scale_count;
    const double *scale = tag_values(tiff, GEOTAG_PIXEL_SCALE, TIFF_DOUBLE, 2, &scale_count),
                 *tie = tag_values(tiff, GEOTAG_TIE_POINTS, TIFF_DOUBLE, 6, &count),
                 *matrix = tag_values(tiff, GEOTAG_TRANSFORM, TIFF_DOUBLE, 16, &count);
    double *t = geo->transform;
    read_keys(tiff, geo);
    static const double no_tie_point[6];
    tie = tie ? tie : no_tie_point;
    if (scale)
        memcpy(t,
               (double[]){tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * scale[1], 0,
                          -scale[1]},
               sizeof geo->transform);
    else if (matrix)
        memcpy(t, (double[]){matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]},
               sizeof geo->transform);
    else
        return;
    geo->has_transform = true;
    if (georeference_key(geo, GEOKEY_RASTER) == PIXEL_IS_POINT) {
        t[0] -= (t[1] + t[2]) / 2;
        t[3] -= (t[4] + t[5]) / 2;
    }
    if (scale && scale_count > 2 && scale[2] != 0 && georeference_key(geo, GEOKEY_VERTICAL)) {
        band->scale = scale[2];
        band->offset = tie[5] - tie[2] * scale[2];
    }
}

/* Points just past GDAL's <Item ... sample="0" role="ROLE"> in the metadata, or is null. */
static const char *metadata_item(const char *metadata, const char *role)
{
    char mark[48];
    snprintf(mark, sizeof mark, "sample=\"0\" role=\"%s\">", role);
    const char *found = strstr(metadata, mark);
    return found ? found + strlen(mark) : NULL;
}

static double unit_named(const char *name)
{
    static const struct {
        const char *start;
        double metres;
    } units[] = {{"US survey f", 1200.0 / 3937},
                 {"ftUS", 1200.0 / 3937},
                 {"ft", 0.3048},
                 {"foot", 0.3048},
                 {"feet", 0.3048},
                 {"cm", 0.01},
                 {"centim", 0.01},
                 {"dm", 0.1},
                 {"decim", 0.1},
                 {"mm", 0.001},
                 {"millim", 0.001},
                 {"km", 1000},
                 {"kilom", 1000},
                 {"m<", 1},
                 {"met", 1}};
    for (size_t i = 0; name && i < COUNT_OF(units); i++) {
        char start[16];
        snprintf(start, sizeof start, "%.*s", (int)strlen(units[i].start), name);
        if (text_is(start, units[i].start))
            return units[i].metres;
    }
    return 0;
}

static void read_band(TIFF *tiff, struct elevation *map, struct band *band)
{
    char text[1 << 15];
    copy_text(tiff, GDAL_NO_DATA, text, sizeof text);
    band->has_no_data = text[0] != '\0';
    band->no_data = band->has_no_data ? strtod(text, NULL) : NAN;
    copy_text(tiff, GDAL_METADATA, text, sizeof text);
    const char *scale = metadata_item(text, "scale"), *offset = metadata_item(text, "offset");
    band->scale = scale ? strtod(scale, NULL) : band->scale;
    band->offset = offset ? strtod(offset, NULL) : band->offset;
    map->height_unit = unit_named(metadata_item(text, "unittype"));
}

/* A strip is taken as a tile that is as wide as the map. */
struct layout {
    uint32_t tile_width, tile_height;
    size_t step; /* bytes from one of the first band's samples to the next */
    struct number_type type;
};

static bool read_layout(TIFF *tiff, const struct elevation *map, struct layout *layout,
                        struct failure *failure)
{
    uint16_t bits = 0, bands = 0, format = 0, planes = 0, compression = 0, colours = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &colours);
    *layout = (struct layout){
        .tile_width = (uint32_t)map->width,
        .step = (size_t)bits / 8 * (planes == PLANARCONFIG_CONTIG ? bands : 1),
        .type = {"?uifu"[format <= SAMPLEFORMAT_VOID ? format : 0], bits % 8 ? 0 : bits / 8,
                 (TIFFIsBigEndian(tiff) != 0) != (TIFFIsByteSwapped(tiff) != 0)}};
    if ((bands > 2 && bits <= 8) || (colours == PHOTOMETRIC_RGB && !map->geo.has_transform) ||
        colours == PHOTOMETRIC_PALETTE)
        return fail(failure, "this TIFF is a colour picture, not one band of elevations; save an "
                             "RGB tile as PNG, and set terrain_encoding");
    if (!number_type_is_known(layout->type))
        return fail(failure, "the TIFF's samples of %d bits are not plain numbers", bits);
    if (!TIFFIsCODECConfigured(compression))
        return fail(failure,
                    "libtiff lacks the TIFF's compression, number %d; save it with Deflate",
                    compression);
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout->tile_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &layout->tile_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &layout->tile_height);
        layout->tile_height = (uint32_t)fmin(layout->tile_height, map->height);
    }
    const double samples = (double)layout->tile_width * layout->tile_height;
    return (samples > 0 && samples <= fmax(4.0 * map->width * map->height, 1 << 22)) ||
           fail(failure, "the TIFF is damaged: its tiles are %ux%u", layout->tile_width,
                layout->tile_height);
}

static bool read_samples(TIFF *tiff, struct elevation *map, const struct layout *layout,
                         struct band band, struct failure *failure)
{
    const size_t row_bytes = layout->tile_width * layout->step,
                 capacity = row_bytes * layout->tile_height;
    const uint32_t width = (uint32_t)map->width, height = (uint32_t)map->height,
                   across = (width - 1) / layout->tile_width + 1,
                   tiles = across * ((height - 1) / layout->tile_height + 1);
    unsigned char *tile = malloc(capacity);
    bool valid = tile || fail_memory(failure);
    for (uint32_t i = 0; valid && i < tiles; i++) {
        const uint32_t left = i % across * layout->tile_width,
                       top = i / across * layout->tile_height,
                       columns = (uint32_t)fmin(layout->tile_width, width - left),
                       rows = (uint32_t)fmin(layout->tile_height, height - top);
        /* GDAL leaves out a tile that is all no-data, or all 0 if it has no such value. */
        const bool absent =
            TIFFGetStrileOffset(tiff, i) == 0 && TIFFGetStrileByteCount(tiff, i) == 0;
        valid = absent ||
                (TIFFIsTiled(tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                    tiff, i, tile, (tmsize_t)capacity) >= (tmsize_t)(rows * row_bytes) ||
                fail(failure, "the TIFF is damaged or cut short");
        for (uint32_t k = 0; valid && k < rows * columns; k++) {
            const size_t x = k % columns, z = k / columns;
            const double number =
                !absent ? number_at(tile + z * row_bytes + x * layout->step, layout->type)
                : band.has_no_data ? NAN
                                   : 0;
            map->values[(top + z) * width + left + x] =
                map->white > 0 ? (float)number / map->white
                : !(fabs(number) < 1e20) || fabs(number - band.no_data) <= 1e-7 * fabs(number)
                    ? NAN
                    : (float)(number * band.scale + band.offset);
        }
    }
    free(tile);
    return valid;
}

static bool read_tiff(TIFF *tiff, struct elevation *map, struct failure *failure)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    struct layout layout;
    struct band band = {.scale = 1};
    read_georeference(tiff, &map->geo, &band);
    read_band(tiff, map, &band);
    if (!elevation_create(map, width, height, failure) || !read_layout(tiff, map, &layout, failure))
        return false;
    /* A small unsigned TIFF with no georeferencing is from a paint program: read it as greys. */
    if (!map->geo.has_transform && band.scale == 1 && band.offset == 0 && map->height_unit == 0 &&
        layout.type.kind == 'u' && layout.type.bytes <= 2)
        map->white = layout.type.bytes == 1 ? UINT8_MAX : UINT16_MAX;
    return read_samples(tiff, map, &layout, band, failure);
}

bool decode_geotiff(struct elevation *map, struct bytes bytes, struct failure *failure)
{
    struct tiff_source source = {bytes};
    TIFF *tiff = tiff_open(&source, failure);
    if (!tiff)
        return false;
    const bool read = read_tiff(tiff, map, failure);
    TIFFClose(tiff);
    return read;
}
