/* Layers that keep their numbers: as 16-bit images on one scale, and as floats. */
#include "app/batch/product.h"

#include "io/elevation/geotiff_write.h"
#include "io/image/exr.h"
#include "io/npy.h"
#include "io/os/signals.h"
#include "io/os/stream.h"
#include "io/relief.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ATLAS_CELLS = 1 << 26 };

static bool add_height_map(struct product *product, struct floats heights, struct failure *failure)
{
    struct image_sink *sink = &product->sink;
    if (!sink->scale[0])
        text_append_number(sink->scale, sizeof sink->scale, product->height_scale);
    if (!image_sink_prepare(
            sink, (struct extent){heights.width * (heights.channels == 3 ? 2 : 1), heights.height},
            failure))
        return false;
    product->clipped += relief_draw_heights(heights, product->height_scale, &sink->next);
    return image_sink_add(sink, failure);
}

static bool spool_failed(struct failure *failure)
{
    return fail(failure,
                "cannot keep the heights in a temporary file (%s); with --scale none is needed",
                strerror(errno));
}

static bool spool_heights(struct product *product, struct floats heights, struct failure *failure)
{
    if (!product->spool && !(product->spool = stream_temporary()))
        return spool_failed(failure);
    fwrite(&(struct extent){heights.width, heights.height}, sizeof(struct extent), 1,
           product->spool);
    for (int y = 0; y < heights.height; y++) {
        const float *row = heights.values + y * heights.stride;
        const size_t count = (size_t)heights.width * (size_t)heights.channels;
        for (size_t i = 0; i < count; i++)
            product->height_scale = fmax(product->height_scale, fabsf(row[i]));
        fwrite(row, sizeof *row, count, product->spool);
    }
    return fflush(product->spool) == 0 && !ferror(product->spool) ? true : spool_failed(failure);
}

double scale_above(double height)
{
    char text[32];
    snprintf(text, sizeof text, "%.2e", height > 0 ? height * 1.006 : 1);
    return strtod(text, NULL);
}

static bool unspool_heights(struct product *product, struct failure *failure)
{
    product->height_scale = scale_above(product->height_scale);
    const int channels = product->format->deep_channels;
    rewind(product->spool);
    bool sound = true;
    for (struct extent size; sound && fread(&size, sizeof size, 1, product->spool) == 1;) {
        const size_t count = (size_t)size.width * (size_t)size.height * (size_t)channels;
        float *cells = calloc(count, sizeof *cells);
        sound = (cells || fail_memory(failure)) &&
                (fread(cells, sizeof *cells, count, product->spool) == count ||
                 spool_failed(failure)) &&
                (!signals_interrupted() || fail(failure, "interrupted")) &&
                add_height_map(product,
                               (struct floats){cells, (ptrdiff_t)size.width * channels, size.width,
                                               size.height, channels},
                               failure);
        free(cells);
    }
    return sound && (!ferror(product->spool) || spool_failed(failure));
}

bool write_deep_image(struct product *product, struct floats heights, bool last,
                      struct failure *failure)
{
    const bool scaled = product->options->scale > 0;
    if (scaled)
        product->height_scale = product->options->scale;
    if (!(scaled ? add_height_map : spool_heights)(product, heights, failure))
        return false;
    if (!last)
        return true;
    if ((!scaled && !unspool_heights(product, failure)) ||
        !image_sink_finish(&product->sink, failure))
        return false;
    fprintf(stderr, "tarn: %s - 32768) / 32767 * %s\n",
            heights.channels == 1 ? "height = (grey" : "x, y, z = (red, green, blue",
            product->sink.scale);
    if (product->clipped > 0)
        fprintf(
            stderr,
            "tarn: %zu heights were beyond that and are clipped; raise --scale, or leave it out\n",
            product->clipped);
    return true;
}

/* Frames run along each row in turn, from the top left, as in an atlas of images. */
static bool add_to_sheet(struct product *product, struct floats frame, struct failure *failure)
{
    const struct extent atlas = product->options->atlas;
    struct floats *sheet = &product->sheet;
    if (!product->sheet_values) {
        if ((double)frame.width * frame.height * atlas.width * atlas.height > MOST_ATLAS_CELLS)
            return refuse(failure, "an atlas of floats has at most %d cells in all",
                          MOST_ATLAS_CELLS);
        *sheet =
            (struct floats){NULL, (ptrdiff_t)frame.width * atlas.width * frame.channels,
                            frame.width * atlas.width, frame.height * atlas.height, frame.channels};
        sheet->values = product->sheet_values =
            calloc((size_t)(sheet->stride * sheet->height), sizeof(float));
        if (!sheet->values)
            return fail_memory(failure);
    }
    if (frame.width * atlas.width != sheet->width || frame.height * atlas.height != sheet->height)
        return refuse(failure, "an atlas's frames must all be one size, but the run changes it");
    const ptrdiff_t row_floats = (ptrdiff_t)frame.width * frame.channels,
                    left = product->sheet_frames % atlas.width * row_floats,
                    top = (ptrdiff_t)(product->sheet_frames / atlas.width) * frame.height;
    product->sheet_frames++;
    for (ptrdiff_t y = 0; y < frame.height && top < sheet->height; y++)
        memcpy(product->sheet_values + (top + y) * sheet->stride + left,
               frame.values + y * frame.stride, (size_t)row_floats * sizeof(float));
    return true;
}

static bool write_map(struct product *product, const struct scene *scene, struct floats floats,
                      struct failure *failure)
{
    struct georeference geo = {0};
    const bool *outside;
    if (!check_map_output(scene->type, failure))
        return false;
    scene->type->locate(scene, &geo, &outside);
    return geotiff_write(&product->output, floats, outside, &geo, failure);
}

bool check_map_output(const struct scene_type *type, struct failure *failure)
{
    return type->locate || refuse(failure,
                                  "a GeoTIFF is for the river, which lies on real land; the scene "
                                  "%s has .npy and .exr",
                                  type->name);
}

bool write_floats(struct product *product, const struct scene *scene, struct floats floats,
                  bool last, struct failure *failure)
{
    if (text_is(product->format->extension, ".tif"))
        return write_map(product, scene, floats, failure);
    if (text_is(product->format->extension, ".npy"))
        return npy_write_floats(&product->output, floats, failure);
    if (product->options->atlas.width == 0)
        return exr_write(&product->output, floats, failure);
    return add_to_sheet(product, floats, failure) &&
           (!last || (exr_write(&product->output, product->sheet, failure) &&
                      output_publish(&product->output, failure)));
}
