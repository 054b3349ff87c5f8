/* What `tarn export` writes. */
#include "app/batch/product.h"

#include "io/glb.h"
#include "io/npy.h"
#include "io/obj.h"
#include "io/os/signals.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static tarn_heights upside_down(tarn_heights plane)
{
    if (plane.cells)
        plane.cells += (plane.height - 1) * plane.stride;
    plane.stride = -plane.stride;
    return plane;
}

static struct relief relief_of(const struct product *product, const struct scene *scene)
{
    const struct placement placement = scene->type->placement(scene);
    const struct frame_grid grid = placement.grid;
    struct relief relief = {scene->type->heights(scene),
                            placement.speeds,
                            {grid.origin.x, grid.origin.y},
                            grid.spacing.x,
                            placement.height_scale * (float)product->options->relief,
                            placement.wraps};
    if (grid.spacing.y < 0) {
        relief.heights = upside_down(relief.heights);
        relief.speeds = upside_down(relief.speeds);
        relief.corner.z += (float)(relief.heights.height - 1) * grid.spacing.y;
    }
    return relief;
}

static bool write_array(struct product *product, struct session *session, bool last,
                        struct failure *failure)
{
    (void)last;
    return npy_write(&product->output, session->scene->type->heights(session->scene), failure);
}

static bool write_surface(struct product *product, struct session *session, bool last,
                          struct failure *failure)
{
    (void)last;
    const struct relief relief = relief_of(product, session->scene);
    return (text_is(product->format->extension, ".obj") ? obj_write_relief : glb_write_relief)(
        &product->output, &relief, failure);
}

static bool write_normals(struct product *product, struct session *session, bool last,
                          struct failure *failure)
{
    const struct relief relief = relief_of(product, session->scene);
    if (!image_sink_prepare(&product->sink, session->scene->grid, failure))
        return false;
    relief_draw_normals(&relief, product->options->green_down, &product->sink.next);
    return image_sink_add(&product->sink, failure) &&
           (!last || image_sink_finish(&product->sink, failure));
}

static bool add_height_map(struct product *product, tarn_heights heights, struct failure *failure)
{
    struct image_sink *sink = &product->sink;
    if (!sink->scale[0])
        text_append_number(sink->scale, sizeof sink->scale, product->height_scale);
    if (!image_sink_prepare(sink, (struct extent){heights.width, heights.height}, failure))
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

static bool spool_heights(struct product *product, tarn_heights heights, struct failure *failure)
{
    if (!product->spool && !(product->spool = tmpfile()))
        return spool_failed(failure);
    struct report report = {0};
    report_heights(&report, heights, 1);
    product->height_scale = fmax(product->height_scale, report.max_height);
    fwrite(&(struct extent){heights.width, heights.height}, sizeof(struct extent), 1,
           product->spool);
    for (int y = 0; y < heights.height; y++)
        fwrite(heights.cells + y * heights.stride, sizeof(float), (size_t)heights.width,
               product->spool);
    return fflush(product->spool) == 0 && !ferror(product->spool) ? true : spool_failed(failure);
}

/* Up to three figures, so that it is easy to type into another program. */
static double round_up(double height)
{
    char text[32];
    snprintf(text, sizeof text, "%.2e", height > 0 ? height * 1.006 : 1);
    return strtod(text, NULL);
}

static bool unspool_heights(struct product *product, struct failure *failure)
{
    product->height_scale = round_up(product->height_scale);
    rewind(product->spool);
    bool sound = true;
    for (struct extent size; sound && fread(&size, sizeof size, 1, product->spool) == 1;) {
        const size_t count = (size_t)size.width * (size_t)size.height;
        float *cells = calloc(count, sizeof *cells);
        sound = (cells || fail_memory(failure)) &&
                (fread(cells, sizeof *cells, count, product->spool) == count ||
                 spool_failed(failure)) &&
                (!signals_interrupted() || fail(failure, "interrupted")) &&
                add_height_map(product, (tarn_heights){cells, size.width, size.width, size.height},
                               failure);
        free(cells);
    }
    return sound && (!ferror(product->spool) || spool_failed(failure));
}

static bool write_height_map(struct product *product, struct session *session, bool last,
                             struct failure *failure)
{
    const tarn_heights heights = relief_of(product, session->scene).heights;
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
    fprintf(stderr, "tarn: height = (grey - 32768) / 32767 * %s\n", product->sink.scale);
    if (product->clipped > 0)
        fprintf(
            stderr,
            "tarn: %zu heights were beyond that and are clipped; raise --scale, or leave it out\n",
            product->clipped);
    return true;
}

bool check_probes(const struct options *options, struct extent grid, struct failure *failure)
{
    for (const tarn_place *probe = options->probes; probe < options->probes + options->probe_count;
         probe++)
        if (probe->x < 0 || probe->x > (float)grid.width - 1 || probe->z < 0 ||
            probe->z > (float)grid.height - 1)
            return refuse(
                failure,
                "--probe %g,%g is outside the grid; X goes from 0 to %d and Z from 0 to %d",
                probe->x, probe->z, grid.width - 1, grid.height - 1);
    return true;
}

static bool write_probes(struct product *product, struct session *session, bool last,
                         struct failure *failure)
{
    FILE *stream = product->output.stream;
    const struct options *options = product->options;
    const struct extent grid = session->scene->grid;
    const tarn_place middle = {floorf((float)grid.width / 2), floorf((float)grid.height / 2)};
    const tarn_place *probes = options->probe_count ? options->probes : &middle;
    const size_t count = options->probe_count ? options->probe_count : 1;
    if (!check_probes(options, grid, failure))
        return false;
    if (session->steps == 1) {
        fputs("step,seconds", stream);
        for (size_t i = 0; i < count; i++)
            fprintf(stream, ",height_%g_%g", probes[i].x, probes[i].z);
        fputc('\n', stream);
    }
    fprintf(stream, "%" PRIu64 ",%.12g", session->steps, session_seconds(session));
    for (size_t i = 0; i < count; i++)
        fprintf(stream, ",%.9g", scene_height_at(session->scene, probes[i].x, probes[i].z));
    fputc('\n', stream);
    return ferror(stream) ? output_failed(&product->output, failure)
                          : !last || output_publish(&product->output, failure);
}

const struct layer *scene_layer(const struct scene_type *type, const char *name)
{
    for (const struct layer *layer = type->layers; layer && layer->name; layer++)
        if (text_is(name, layer->name))
            return layer;
    return NULL;
}

bool write_scene_layer(struct product *product, struct session *session, bool last,
                       struct failure *failure)
{
    (void)last;
    const struct scene *scene = session->scene;
    const struct layer *layer = scene_layer(scene->type, product->options->layer);
    return layer ? layer->write(scene, &product->output, failure)
                 : refuse(failure, "the scene %s has no layer '%.80s'", scene->type->name,
                          product->options->layer);
}

/* Without --layer, the first that has the extension is taken. */
const struct format layer_formats[] = {
    {"heights", ".npy", MEDIUM_FILE, write_array},
    {"heights", ".png", MEDIUM_IMAGES, write_height_map, 1U << OPTION_ATLAS | 1U << OPTION_SCALE,
     .blank = {128}, .deep_grey = true},
    {"normals", ".png", MEDIUM_IMAGES, write_normals,
     1U << OPTION_ATLAS | 1U << OPTION_RELIEF | 1U << OPTION_GREEN, .blank = {128, 128, 255, 255}},
    {"surface", ".obj", MEDIUM_FILE, write_surface, 1U << OPTION_RELIEF},
    {"surface", ".glb", MEDIUM_FILE, write_surface, 1U << OPTION_RELIEF},
    {"probes", ".csv", MEDIUM_TABLE, write_probes, 1U << OPTION_PROBE},
    {0},
};
