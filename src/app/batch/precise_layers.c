/* High-precision layers: 16-bit images that share one scale, and floats. */
#include "app/batch/export_job.h"

#include "io/elevation/geotiff_write.h"
#include "io/image/exr.h"
#include "io/npy.h"
#include "io/os/signals.h"
#include "io/os/stream.h"
#include "io/relief.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ATLAS_CELLS = 1 << 26 };

static bool add_height_map(struct export_job *export_job, struct floats heights,
                           struct failure *failure)
{
    struct image_sink *sink = &export_job->sink;
    if (!sink->scale[0])
        text_append_number(sink->scale, sizeof sink->scale, export_job->height_scale);
    if (!image_sink_prepare(
            sink, (struct extent){heights.width * (heights.channels == 3 ? 2 : 1), heights.height},
            failure))
        return false;
    export_job->clipped += relief_draw_heights(heights, export_job->height_scale, &sink->next);
    return image_sink_add(sink, failure);
}

static bool spool_failed(struct failure *failure)
{
    return fail(failure,
                "cannot keep the heights in a temporary file (%s); with --scale none is needed",
                strerror(errno));
}

static bool spool_heights(struct export_job *export_job, struct floats heights,
                          struct failure *failure)
{
    if (!export_job->spool && !(export_job->spool = stream_temporary()))
        return spool_failed(failure);
    fwrite(&(struct extent){heights.width, heights.height}, sizeof(struct extent), 1,
           export_job->spool);
    for (int y = 0; y < heights.height; y++) {
        const float *row = heights.values + y * heights.stride;
        const size_t count = (size_t)heights.width * (size_t)heights.channels;
        for (size_t i = 0; i < count; i++)
            export_job->height_scale = fmax(export_job->height_scale, fabsf(row[i]));
        fwrite(row, sizeof *row, count, export_job->spool);
    }
    return fflush(export_job->spool) == 0 && !ferror(export_job->spool) ? true
                                                                        : spool_failed(failure);
}

double scale_above(double height)
{
    char text[32];
    snprintf(text, sizeof text, "%.2e", height > 0 ? height * 1.006 : 1);
    return strtod(text, NULL);
}

static bool unspool_heights(struct export_job *export_job, struct failure *failure)
{
    export_job->height_scale = scale_above(export_job->height_scale);
    const int channels = export_job->format->deep_channels;
    rewind(export_job->spool);
    bool valid = true;
    for (struct extent size; valid && fread(&size, sizeof size, 1, export_job->spool) == 1;) {
        const size_t count = (size_t)size.width * (size_t)size.height * (size_t)channels;
        float *cells = calloc(count, sizeof *cells);
        valid = (cells || fail_memory(failure)) &&
                (fread(cells, sizeof *cells, count, export_job->spool) == count ||
                 spool_failed(failure)) &&
                (!signals_interrupted() || fail(failure, "interrupted")) &&
                add_height_map(export_job,
                               (struct floats){cells, (ptrdiff_t)size.width * channels, size.width,
                                               size.height, channels},
                               failure);
        free(cells);
    }
    return valid && (!ferror(export_job->spool) || spool_failed(failure));
}

bool write_deep_image(struct export_job *export_job, struct floats heights, bool last,
                      struct failure *failure)
{
    const bool scaled = export_job->options->scale > 0;
    if (scaled)
        export_job->height_scale = export_job->options->scale;
    if (!(scaled ? add_height_map : spool_heights)(export_job, heights, failure))
        return false;
    if (!last)
        return true;
    if ((!scaled && !unspool_heights(export_job, failure)) ||
        !image_sink_finish(&export_job->sink, failure))
        return false;
    fprintf(stderr, "tarn: %s - 32768) / 32767 * %s\n",
            heights.channels == 1 ? "height = (grey" : "x, y, z = (red, green, blue",
            export_job->sink.scale);
    if (export_job->clipped > 0)
        fprintf(
            stderr,
            "tarn: %zu heights were beyond that and are clipped; raise --scale, or leave it out\n",
            export_job->clipped);
    return true;
}

/* Frames run along each row in turn, from the top left, as in an atlas of images. */
static bool add_to_atlas(struct export_job *export_job, struct floats frame,
                         struct failure *failure)
{
    const struct extent atlas = export_job->options->atlas;
    struct floats *sheet = &export_job->sheet;
    if (!export_job->atlas_values) {
        if ((double)frame.width * frame.height * atlas.width * atlas.height > MAX_ATLAS_CELLS)
            return fail_usage(failure, "an atlas of floats has at most %d cells in all",
                              MAX_ATLAS_CELLS);
        *sheet =
            (struct floats){NULL, (ptrdiff_t)frame.width * atlas.width * frame.channels,
                            frame.width * atlas.width, frame.height * atlas.height, frame.channels};
        sheet->values = export_job->atlas_values =
            calloc((size_t)(sheet->stride * sheet->height), sizeof(float));
        if (!sheet->values)
            return fail_memory(failure);
    }
    if (frame.width * atlas.width != sheet->width || frame.height * atlas.height != sheet->height)
        return fail_usage(failure,
                          "an atlas's frames must all be one size, but the run changes it");
    const ptrdiff_t row_floats = (ptrdiff_t)frame.width * frame.channels,
                    left = export_job->atlas_frames % atlas.width * row_floats,
                    top = (ptrdiff_t)(export_job->atlas_frames / atlas.width) * frame.height;
    export_job->atlas_frames++;
    for (ptrdiff_t y = 0; y < frame.height && top < sheet->height; y++)
        memcpy(export_job->atlas_values + (top + y) * sheet->stride + left,
               frame.values + y * frame.stride, (size_t)row_floats * sizeof(float));
    return true;
}

static bool write_geotiff(struct export_job *export_job, const struct scene *scene,
                          struct floats floats, struct failure *failure)
{
    struct georeference geo = {0};
    const bool *outside;
    if (!check_map_output(scene->type, failure))
        return false;
    scene->type->locate(scene, &geo, &outside);
    return geotiff_write(&export_job->output, floats, outside, &geo, failure);
}

bool check_map_output(const struct scene_type *type, struct failure *failure)
{
    return type->locate ||
           fail_usage(failure,
                      "a GeoTIFF is for the river and the shore, which lie on real land; the scene "
                      "%s has .npy and .exr",
                      type->name);
}

bool write_floats(struct export_job *export_job, const struct scene *scene, struct floats floats,
                  bool last, struct failure *failure)
{
    if (text_is(export_job->format->extension, ".tif"))
        return write_geotiff(export_job, scene, floats, failure);
    if (text_is(export_job->format->extension, ".npy"))
        return npy_write_floats(&export_job->output, floats, failure);
    if (export_job->options->atlas.width == 0)
        return exr_write(&export_job->output, floats, failure);
    return add_to_atlas(export_job, floats, failure) &&
           (!last || (exr_write(&export_job->output, export_job->sheet, failure) &&
                      output_commit(&export_job->output, failure)));
}
