/* Detects a height map's format, and reads the formats that are bare arrays. */
#include "io/array.h"
#include "io/elevation/elevation_formats.h"
#include "io/image/image_formats.h"
#include "io/os/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool copy_array(struct elevation *map, const struct array *array, struct failure *failure)
{
    if (!elevation_create(map, array->columns, array->rows, failure))
        return false;
    float *value = map->values;
    for (int row = 0; row < array->rows; row++) {
        for (int column = 0; column < array->columns; column++) {
            const double number = array_at(array, row, column, 0);
            *value++ = map->white > 0 ? (float)number / map->white : (float)(number - map->datum);
        }
    }
    return true;
}

static bool decode_npy(struct elevation *map, struct bytes bytes, struct failure *failure)
{
    struct array array;
    if (!array_from_npy(&array, bytes, failure))
        return false;
    if (array.channels != 1)
        return fail(failure, "a height map has one number for each cell, and this has %d",
                    array.channels);
    /* Subtract a datum from doubles, or narrowing to float would lose fine steps at altitude. */
    const float middle = elevation_or_void(array_at(&array, array.rows / 2, array.columns / 2, 0));
    if (array.type.bytes == 8 && fabsf(middle) > 100)
        map->datum = roundf(middle);
    return copy_array(map, &array, failure);
}

static bool as_square_array(struct array *array, struct bytes bytes, struct number_type type)
{
    const size_t count = bytes.size / (size_t)type.bytes, side = (size_t)sqrt((double)count);
    *array = (struct array){bytes.data, type, (int)side, (int)side, 1};
    return side * side * (size_t)type.bytes == bytes.size;
}

/* A tile is a degree each way, and its name gives its south-west corner, as in N44W072. */
static bool decode_hgt(struct elevation *map, const char *name, struct bytes bytes,
                       struct failure *failure)
{
    struct array array;
    if (!as_square_array(&array, bytes, (struct number_type){'i', 2, true}))
        return fail(
            failure,
            "an .hgt tile is a square of 16-bit samples, which %zu bytes are not; is it cut "
            "short, or still zipped?",
            bytes.size);
    if (!copy_array(map, &array, failure))
        return false;
    const char *tile = path_base_name(name);
    const bool named = *tile && strchr("NSns", *tile) && strspn(tile + 1, "0123456789") == 2;
    if (named || array.rows == 1201 || array.rows == 3601) {
        const double south =
            named ? (double)strtol(tile + 1, NULL, 10) * (strchr("Ss", *tile) ? -1 : 1) : 0;
        const double west =
                         named && tile[3] && strchr("EWew", tile[3])
                             ? (double)strtol(tile + 4, NULL, 10) * (strchr("Ww", tile[3]) ? -1 : 1)
                             : 0,
                     spacing = 1.0 / (array.rows - 1);
        map->geo = (struct georeference){
            {west - spacing / 2, spacing, 0, south + 1 + spacing / 2, 0, -spacing}, true};
        georeference_add_key(&map->geo, GEOKEY_MODEL, GEOMODEL_GEOGRAPHIC);
        georeference_add_key(&map->geo, GEOKEY_GEOGRAPHIC, GEOCODE_WGS84);
    }
    return true;
}

static double total_variation(const struct array *array)
{
    double sum = 0;
    for (int row = 0; row < array->rows; row += 1 + array->rows / 64)
        for (int column = 1; column < array->columns; column++)
            sum += fabs(array_at(array, row, column, 0) - array_at(array, row, column - 1, 0));
    return sum;
}

/* Unity writes either byte order without recording which. The wrong order looks like noise. */
static bool decode_raw(struct elevation *map, struct bytes bytes, struct failure *failure)
{
    struct array array, swapped;
    if (as_square_array(&array, bytes, (struct number_type){'u', 2, false})) {
        as_square_array(&swapped, bytes, (struct number_type){'u', 2, true});
        map->white = UINT16_MAX;
        const bool is_noise =
            total_variation(&array) > 8192.0 * array.columns * fmin(array.rows, 32);
        return copy_array(
            map,
            is_noise && 4 * total_variation(&swapped) < total_variation(&array) ? &swapped : &array,
            failure);
    }
    /* 8-bit samples need an odd side: with an even side, the file is more likely floats. */
    map->white = UINT8_MAX;
    if (as_square_array(&array, bytes, (struct number_type){'u', 1, false}) && array.rows % 2)
        return copy_array(map, &array, failure);
    return fail(failure, "a raw height map is a square of 16-bit samples, which %zu bytes are not",
                bytes.size);
}

static bool starts_with(struct bytes bytes, const char *signature)
{
    return bytes.size >= strlen(signature) && memcmp(bytes.data, signature, strlen(signature)) == 0;
}

/* Raw samples may start with any bytes, so headerless formats are detected by extension. */
static bool decode_any_map(struct elevation *map, const char *name, struct bytes bytes,
                           enum elevation_encoding encoding, struct failure *failure)
{
    if (bytes.size == 0)
        return fail(failure, "the file is empty");
    if (text_ends_with(name, ".hgt"))
        return decode_hgt(map, name, bytes, failure);
    if (text_ends_with(name, ".raw") || text_ends_with(name, ".r16"))
        return decode_raw(map, bytes, failure);
    if (starts_with(bytes, "PK\3\4") || starts_with(bytes, "\x1F\x8B"))
        return fail(failure, "this is an archive; unpack the map that is in it");
    if (text_ends_with(name, ".asc") || starts_with(bytes, "ncols") || starts_with(bytes, "NCOLS"))
        return decode_ascii_grid(map, bytes, failure);
    if (array_is_npy(bytes) || text_ends_with(name, ".npy"))
        return decode_npy(map, bytes, failure);
    if (starts_with(bytes, "II") || starts_with(bytes, "MM"))
        return decode_geotiff(map, bytes, failure);
    if (image_is_recognised(bytes) || !path_exists(name))
        return decode_height_image(map, bytes, encoding, failure);
    return decode_through_gdal(map, name, failure);
}

static bool decode(struct elevation *map, const char *name, struct bytes bytes,
                   struct elevation_request request, struct failure *failure)
{
    if (decode_any_map(map, name, bytes, request.encoding, failure) &&
        elevation_convert_units(map, request, failure) && elevation_fill_voids(map, failure))
        return true;
    elevation_free(map);
    failure_prefix(failure, "%s: ", name);
    return false;
}

bool elevation_decode(struct elevation *map, const char *name, struct bytes bytes,
                      struct elevation_request request, struct failure *failure)
{
    *map = (struct elevation){0};
    return decode(map, name, bytes, request, failure);
}

bool elevation_load(struct elevation *map, const char *path, struct elevation_request request,
                    struct failure *failure)
{
    *map = (struct elevation){0};
    size_t size;
    unsigned char *data = file_read(path, IMAGE_FILE_LIMIT, &size, failure);
    const bool decoded = data && georeference_read_sidecars(&map->geo, path, failure) &&
                         decode(map, path, (struct bytes){data, size}, request, failure);
    free(data);
    return decoded;
}

void elevation_free(struct elevation *map)
{
    free(map->values);
    free(map->outside);
    *map = (struct elevation){0};
}

bool elevation_is_named(const char *path)
{
    static const char *const extensions[] = {".asc", ".hgt", ".raw", ".r16", ".npy", ".nc",
                                             ".xyz", ".dem", ".bil", ".flt", ".vrt"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with(path, extensions[i]))
            return true;
    struct elevation map;
    struct failure ignored;
    const struct elevation_request any_units = {
        .unit = UNIT_MILLIMETRES, .cell_unit = CELL_EXPLICIT, .cell = 1};
    if (!(text_ends_with(path, ".tif") || text_ends_with(path, ".tiff")) ||
        !elevation_load(&map, path, any_units, &ignored))
        return false;
    const bool is_georeferenced = map.geo.has_transform;
    elevation_free(&map);
    return is_georeferenced;
}
