/* Tells a height map's format, reads those that are only arrays, and fills voids. */
#include "io/array.h"
#include "io/elevation_formats.h"
#include "io/image.h"
#include "io/os/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/elementary.h>
#include TARN_STB_RESIZE_HEADER

static const double deepest = -12000, highest = 25000, metres_per_degree = 111195;

bool elevation_create(struct elevation *map, double width, double height, struct failure *failure)
{
    if (width < 2 || height < 2)
        return fail(failure, "a height map needs at least 2x2 pixels");
    if (fmax(width, height) > IMAGE_SIDE_LIMIT || width * height > IMAGE_MEGAPIXEL_LIMIT * 1e6)
        return fail(
            failure,
            "it has %.0fx%.0f samples, and the limits are %d on a side and %d million in all",
            width, height, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
    map->width = (int)width;
    map->height = (int)height;
    map->values = calloc((size_t)map->width * (size_t)map->height, sizeof *map->values);
    return map->values || fail_memory(failure);
}

void elevation_from_degrees(struct elevation *map, double latitude)
{
    map->spacing_x *= metres_per_degree * tarn_cos(fmin(fabs(latitude), 89) * 0.017453292519943295);
    map->spacing_z *= metres_per_degree;
}

float elevation_or_void(double metres)
{
    return metres >= deepest && metres <= highest && metres != -9999 ? (float)metres : NAN;
}

void elevation_find_range(struct elevation *map)
{
    map->low = INFINITY;
    map->high = -INFINITY;
    map->voids = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++) {
        map->low = map->values[i] < map->low ? map->values[i] : map->low;
        map->high = map->values[i] > map->high ? map->values[i] : map->high;
        map->voids += isnan(map->values[i]) != 0;
    }
}

static bool take_array(struct elevation *map, const struct array *array, struct failure *failure)
{
    if (!elevation_create(map, array->columns, array->rows, failure))
        return false;
    float *value = map->values;
    for (int row = 0; row < array->rows; row++) {
        for (int column = 0; column < array->columns; column++) {
            const double number = array_at(array, row, column, 0);
            if (map->white > 0)
                *value++ = (float)number / map->white;
            else
                *value++ = isnan(elevation_or_void(number)) ? NAN : (float)(number - map->datum);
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
    /* Doubles may hold finer steps on a mountain than floats can from the sea. */
    const float middle = elevation_or_void(array_at(&array, array.rows / 2, array.columns / 2, 0));
    if (array.type.bytes == 8 && fabsf(middle) > 100)
        map->datum = roundf(middle);
    return take_array(map, &array, failure);
}

static bool square_of(struct array *array, struct bytes bytes, struct number_type type)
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
    if (!square_of(&array, bytes, (struct number_type){'i', 2, true}))
        return fail(
            failure,
            "an .hgt tile is a square of 16-bit samples, which %zu bytes are not; is it cut "
            "short, or still zipped?",
            bytes.size);
    if (!take_array(map, &array, failure))
        return false;
    const char *tile = path_base_name(name);
    const bool named = *tile && strchr("NSns", *tile) && strspn(tile + 1, "0123456789") == 2;
    if (named || array.rows == 1201 || array.rows == 3601) {
        const double south =
            named ? (double)strtol(tile + 1, NULL, 10) * (strchr("Ss", *tile) ? -1 : 1) : 0;
        map->spacing_x = map->spacing_z = 1.0 / (array.rows - 1);
        elevation_from_degrees(map, south + 0.5);
    }
    return true;
}

static double roughness(const struct array *array)
{
    double sum = 0;
    for (int row = 0; row < array->rows; row += 1 + array->rows / 64)
        for (int column = 1; column < array->columns; column++)
            sum += fabs(array_at(array, row, column, 0) - array_at(array, row, column - 1, 0));
    return sum;
}

/* Unity writes either byte order without a word of which, and the wrong one is noise. */
static bool decode_raw(struct elevation *map, struct bytes bytes, struct failure *failure)
{
    struct array array, swapped;
    if (square_of(&array, bytes, (struct number_type){'u', 2, false})) {
        square_of(&swapped, bytes, (struct number_type){'u', 2, true});
        map->white = UINT16_MAX;
        const bool is_noise = roughness(&array) > 8192.0 * array.columns * fmin(array.rows, 32);
        return take_array(
            map, is_noise && 4 * roughness(&swapped) < roughness(&array) ? &swapped : &array,
            failure);
    }
    /* With an even side, it would more likely be floats. */
    map->white = UINT8_MAX;
    if (square_of(&array, bytes, (struct number_type){'u', 1, false}) && array.rows % 2)
        return take_array(map, &array, failure);
    return fail(failure, "a raw height map is a square of 16-bit samples, which %zu bytes are not",
                bytes.size);
}

/* Each void takes its value from a map of half the size, which is filled in the same way. */
static bool fill_voids(float *values, int width, int height) /* NOLINT(misc-no-recursion) */
{
    if (width * height == 1)
        return true;
    const int half_width = (width + 1) / 2, half_height = (height + 1) / 2;
    float *half = calloc((size_t)half_width * (size_t)half_height, sizeof *half);
    for (int i = 0; half && i < half_width * half_height; i++) {
        float sum = 0, count = 0;
        for (int corner = 0; corner < 4; corner++) {
            const int x = i % half_width * 2 + corner % 2, z = i / half_width * 2 + corner / 2;
            if (x < width && z < height && !isnan(values[z * width + x])) {
                sum += values[z * width + x];
                count++;
            }
        }
        half[i] = count > 0 ? sum / count : NAN;
    }
    const bool filled = half && fill_voids(half, half_width, half_height);
    for (int i = 0; filled && i < width * height; i++) {
        if (!isnan(values[i]))
            continue;
        const int x = i % width, z = i / width;
        const int beside = x % 2 ? x / 2 + (x / 2 + 1 < half_width) : x / 2 - (x > 0),
                  beyond = z % 2 ? z / 2 + (z / 2 + 1 < half_height) : z / 2 - (z > 0);
        const float *near = half + (ptrdiff_t)(z / 2) * half_width,
                    *far = half + (ptrdiff_t)beyond * half_width;
        values[i] = (9 * near[x / 2] + 3 * (near[beside] + far[x / 2]) + far[beside]) / 16;
    }
    free(half);
    return filled;
}

static bool starts_with(struct bytes bytes, const char *signature)
{
    return bytes.size >= strlen(signature) && memcmp(bytes.data, signature, strlen(signature)) == 0;
}

/* Raw samples may start with any bytes, so those formats go by name. */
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
    return decode_height_image(map, bytes, encoding, failure);
}

static bool finish(struct elevation *map, enum elevation_encoding encoding, struct failure *failure)
{
    if (encoding == ENCODING_METRES && map->white > 0) {
        for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++)
            map->values[i] = elevation_or_void(round(map->values[i] * (double)map->white));
        map->white = 0;
    }
    if (!(map->spacing_x > 1e-4 && map->spacing_x < 1e5 && map->spacing_z > 1e-4 &&
          map->spacing_z < 1e5))
        map->spacing_x = map->spacing_z = 0;
    elevation_find_range(map);
    if (map->low > map->high)
        return fail(failure, "it has no data: no sample is from %g to %g m", deepest, highest);
    return map->voids == 0 || fill_voids(map->values, map->width, map->height) ||
           fail_memory(failure);
}

bool elevation_decode(struct elevation *map, const char *name, struct bytes bytes,
                      enum elevation_encoding encoding, struct failure *failure)
{
    *map = (struct elevation){0};
    if (decode_any_map(map, name, bytes, encoding, failure) && finish(map, encoding, failure))
        return true;
    free(map->values);
    *map = (struct elevation){0};
    failure_prefix(failure, "%s: ", name);
    return false;
}

bool elevation_load(struct elevation *map, const char *path, enum elevation_encoding encoding,
                    struct failure *failure)
{
    *map = (struct elevation){0};
    size_t size;
    unsigned char *data = file_read(path, IMAGE_FILE_LIMIT, &size, failure);
    const bool decoded =
        data && elevation_decode(map, path, (struct bytes){data, size}, encoding, failure);
    free(data);
    return decoded;
}

bool elevation_is_named(const char *path)
{
    static const char *const endings[] = {".asc", ".hgt", ".raw", ".r16", ".npy"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(path, endings[i]))
            return true;
    struct elevation map;
    struct failure it_is_a_picture;
    if (!(text_ends_with(path, ".tif") || text_ends_with(path, ".tiff")) ||
        !elevation_load(&map, path, ENCODING_AUTO, &it_is_a_picture))
        return false;
    free(map.values);
    return map.spacing_x > 0;
}

bool elevation_resample(struct elevation *map, int width, int height, struct failure *failure)
{
    if (width == map->width && height == map->height)
        return true;
    float *values = calloc((size_t)width * (size_t)height, sizeof *values);
    const stbir_filter filter = width < map->width ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE;
#ifdef STBIR_INCLUDE_STB_IMAGE_RESIZE2_H
    const bool resized =
        values && stbir_resize(map->values, map->width, map->height, 0, values, width, height, 0,
                               STBIR_1CHANNEL, STBIR_TYPE_FLOAT, STBIR_EDGE_CLAMP, filter);
#else
    const bool resized = values && stbir_resize_float_generic(
                                       map->values, map->width, map->height, 0, values, width,
                                       height, 0, 1, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                                       filter, STBIR_COLORSPACE_LINEAR, NULL);
#endif
    if (!resized) {
        free(values);
        return fail_memory(failure);
    }
    free(map->values);
    map->values = values;
    map->spacing_x *= (double)map->width / width;
    map->spacing_z *= (double)map->height / height;
    map->width = width;
    map->height = height;
    return true;
}
