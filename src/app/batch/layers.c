/* What `tarn export` writes. */
#include "app/batch/export_job.h"

#include "io/model/glb.h"
#include "io/model/obj.h"
#include "io/npy.h"

#include <inttypes.h>
#include <stdlib.h>

static tarn_heights flip_vertically(tarn_heights plane)
{
    if (plane.cells)
        plane.cells += (plane.height - 1) * plane.stride;
    plane.stride = -plane.stride;
    return plane;
}

static struct relief relief_of(const struct export_job *export_job, const struct scene *scene)
{
    const struct placement placement = scene->type->placement(scene);
    const struct frame_grid grid = placement.grid;
    struct relief relief = {scene->type->heights(scene),
                            placement.speeds,
                            {grid.origin.x, grid.origin.y},
                            grid.spacing.x,
                            placement.height_scale * (float)export_job->options->relief,
                            placement.wraps};
    if (grid.spacing.y < 0) {
        relief.heights = flip_vertically(relief.heights);
        relief.speeds = flip_vertically(relief.speeds);
        relief.corner.z += (float)(relief.heights.height - 1) * grid.spacing.y;
    }
    return relief;
}

static bool write_array(struct export_job *export_job, struct session *session, bool last,
                        struct failure *failure)
{
    (void)last;
    return npy_write(&export_job->output, session->scene->type->heights(session->scene), failure);
}

static bool write_surface(struct export_job *export_job, struct session *session, bool last,
                          struct failure *failure)
{
    (void)last;
    const struct relief relief = relief_of(export_job, session->scene);
    return (text_is(export_job->format->extension, ".obj") ? obj_write_relief : glb_write_relief)(
        &export_job->output, &relief, failure);
}

static bool write_normals(struct export_job *export_job, struct session *session, bool last,
                          struct failure *failure)
{
    const struct relief relief = relief_of(export_job, session->scene);
    if (!image_sink_prepare(&export_job->sink, session->scene->grid, failure))
        return false;
    relief_draw_normals(&relief, export_job->options->green_down, &export_job->sink.next);
    return image_sink_add(&export_job->sink, failure) &&
           (!last || image_sink_finish(&export_job->sink, failure));
}

static bool write_height_map(struct export_job *export_job, struct session *session, bool last,
                             struct failure *failure)
{
    return write_deep_image(export_job, floats_of(relief_of(export_job, session->scene).heights),
                            last, failure);
}

static bool write_float_heights(struct export_job *export_job, struct session *session, bool last,
                                struct failure *failure)
{
    return write_floats(export_job, session->scene,
                        floats_of(relief_of(export_job, session->scene).heights), last, failure);
}

static bool write_float_normals(struct export_job *export_job, struct session *session, bool last,
                                struct failure *failure)
{
    const struct relief relief = relief_of(export_job, session->scene);
    const struct extent grid = session->scene->grid;
    tarn_vec3 *normals = calloc((size_t)grid.width * (size_t)grid.height, sizeof *normals);
    for (int i = 0; normals && i < grid.width * grid.height; i++)
        normals[i] = relief_normal(&relief, i % grid.width, i / grid.width);
    const bool written =
        normals ? write_floats(export_job, session->scene,
                               (struct floats){(float *)normals, 3 * (ptrdiff_t)grid.width,
                                               grid.width, grid.height, 3},
                               last, failure)
                : fail_memory(failure);
    free(normals);
    return written;
}

bool check_probes(const struct options *options, struct extent grid, struct failure *failure)
{
    for (const tarn_place *probe = options->probes; probe < options->probes + options->probe_count;
         probe++)
        if (probe->x < 0 || probe->x > (float)grid.width - 1 || probe->z < 0 ||
            probe->z > (float)grid.height - 1)
            return fail_usage(
                failure,
                "--probe %g,%g is outside the grid; X goes from 0 to %d and Z from 0 to %d",
                probe->x, probe->z, grid.width - 1, grid.height - 1);
    return true;
}

static bool write_probes(struct export_job *export_job, struct session *session, bool last,
                         struct failure *failure)
{
    FILE *stream = export_job->output.stream;
    const struct options *options = export_job->options;
    const struct extent grid = session->scene->grid;
    const tarn_place middle = {floorf((float)grid.width / 2), floorf((float)grid.height / 2)};
    const tarn_place *probes = options->probe_count ? options->probes : &middle;
    const size_t count = options->probe_count ? options->probe_count : 1;
    if (!check_probes(options, grid, failure))
        return false;
    if (session->steps == 1) {
        export_job->has_water_clock = session->scene->type->locate != NULL;
        fputs("step,seconds", stream);
        for (size_t i = 0; i < count; i++)
            fprintf(stream, ",height_%g_%g", probes[i].x, probes[i].z);
        fputs(export_job->has_water_clock ? ",water_seconds\n" : "\n", stream);
    }
    fprintf(stream, "%" PRIu64 ",%.12g", session->steps, session_seconds(session));
    for (size_t i = 0; i < count; i++)
        fprintf(stream, ",%.9g", scene_height_at(session->scene, probes[i].x, probes[i].z));
    if (export_job->has_water_clock)
        fprintf(stream, ",%.12g", scene_water_seconds(session->scene));
    fputc('\n', stream);
    return ferror(stream) ? output_failed(&export_job->output, failure)
                          : !last || output_commit(&export_job->output, failure);
}

/* Without --layer, the first that has the extension is taken. */
const struct format layer_formats[] = {
    {"heights", ".npy", MEDIUM_FILE, write_array},
    {"heights", ".png", MEDIUM_IMAGES, write_height_map, 1U << OPTION_ATLAS | 1U << OPTION_SCALE,
     .blank = {128}, .deep_channels = 1},
    {"heights", ".exr", MEDIUM_FILE, write_float_heights, 1U << OPTION_ATLAS},
    {"heights", ".tif", MEDIUM_FILE, write_float_heights},
    {"normals", ".png", MEDIUM_IMAGES, write_normals,
     1U << OPTION_ATLAS | 1U << OPTION_RELIEF | 1U << OPTION_GREEN, .blank = {128, 128, 255, 255}},
    {"normals", ".npy", MEDIUM_FILE, write_float_normals, 1U << OPTION_RELIEF},
    {"normals", ".exr", MEDIUM_FILE, write_float_normals, 1U << OPTION_ATLAS | 1U << OPTION_RELIEF},
    {"normals", ".tif", MEDIUM_FILE, write_float_normals, 1U << OPTION_RELIEF},
    {"surface", ".obj", MEDIUM_FILE, write_surface, 1U << OPTION_RELIEF},
    {"surface", ".glb", MEDIUM_FILE, write_surface, 1U << OPTION_RELIEF},
    {"probes", ".csv", MEDIUM_TABLE, write_probes, 1U << OPTION_PROBE},
    {0},
};
