/* The layers that only some scenes have. */
#include "app/batch/export_job.h"

#include "io/relief.h"

#include <stdlib.h>

static const float caustics_white_level = 4; /* the intensity that maps to 255 */

/* The first frame sets the scale for all, unless one is given. */
static void choose_speed_scale(struct export_job *export_job, struct floats current)
{
    if (export_job->speed_scale > 0)
        return;
    float maximum = 0;
    for (int row = 0; row < current.height; row++)
        for (int i = 0; i < 2 * current.width; i++)
            maximum = fmaxf(maximum, fabsf(current.values[row * current.stride + i]));
    export_job->speed_scale =
        export_job->options->scale > 0 ? export_job->options->scale : scale_above(maximum);
    fprintf(stderr, "tarn: velocity along x, %sz = (red, green - 128) / 127 * %g m/s\n",
            export_job->options->green_down ? "" : "-", export_job->speed_scale);
}

/* The usual flow-map encoding: velocity in red and green, biased by 128. Blue is the speed. */
static void encode_flow_pixel(const struct export_job *export_job, const float *velocity,
                              uint8_t *pixel)
{
    const float scale = (float)export_job->speed_scale, speed = hypotf(velocity[0], velocity[1]),
                maximum = fmaxf(fmaxf(fabsf(velocity[0]), fabsf(velocity[1])), scale);
    pixel[0] = (uint8_t)(128.5f + 127 * velocity[0] / maximum);
    pixel[1] = (uint8_t)(128.5f + (export_job->options->green_down ? 127.0f : -127.0f) *
                                      velocity[1] / maximum);
    pixel[2] = (uint8_t)(0.5f + 255 * fminf(speed / scale, 1));
    pixel[3] = 255;
}

static bool write_8_bit_image(struct export_job *export_job, enum layer_values kind,
                              struct floats floats, bool last, struct failure *failure)
{
    struct image_sink *sink = &export_job->sink;
    if (!image_sink_prepare(sink, (struct extent){floats.width, floats.height}, failure))
        return false;
    if (kind == VALUES_CURRENT)
        choose_speed_scale(export_job, floats);
    uint8_t *pixel = sink->next.pixels;
    for (int i = 0; i < floats.width * floats.height; i++, pixel += 4) {
        const float *value = floats.values + i / floats.width * floats.stride +
                             (ptrdiff_t)(i % floats.width) * floats.channels;
        if (kind == VALUES_CURRENT) {
            encode_flow_pixel(export_job, value, pixel);
            continue;
        }
        if (kind == VALUES_NORMALS) {
            relief_draw_normal((tarn_vec3){value[0], value[1], value[2]},
                               export_job->options->green_down, pixel);
            continue;
        }
        const float fraction =
            glm_clamp_zo(*value / (kind == VALUES_LIGHT ? caustics_white_level : 1));
        pixel[0] = pixel[1] = pixel[2] = (uint8_t)(255 * fraction + 0.5f);
        pixel[3] = 255;
    }
    return image_sink_add(sink, failure) && (!last || image_sink_finish(sink, failure));
}

static bool write_layer(struct export_job *export_job, struct session *session, bool last,
                        struct failure *failure)
{
    const struct scene *scene = session->scene;
    const struct layer *layer = scene_layer(scene->type, export_job->options->layer);
    if (!layer || layer->values != export_job->values)
        return fail_usage(failure, "the scene %s has no layer '%.80s'%s", scene->type->name,
                          export_job->options->layer, layer ? " of this kind" : "");
    if (layer->values == VALUES_FILE)
        return layer->write(scene, &export_job->output, failure);
    const struct extent grid = scene->grid;
    const int channels = layer->values == VALUES_METRES || layer->values == VALUES_NORMALS ? 3
                         : layer->values == VALUES_CURRENT                                 ? 2
                                                                                           : 1;
    float *values =
        calloc((size_t)grid.width * (size_t)grid.height, (size_t)channels * sizeof *values);
    struct floats floats = {values, (ptrdiff_t)grid.width * channels, grid.width, grid.height,
                            channels};
    if (values && scene->type->placement(scene).grid.spacing.y < 0 &&
        !text_ends_with(export_job->options->output, ".npy")) {
        floats.values += (grid.height - 1) * floats.stride;
        floats.stride = -floats.stride;
    }
    bool valid = (values || fail_memory(failure)) && layer->fill(scene, values, failure);
    if (export_job->format->medium == MEDIUM_FILE)
        valid = valid && write_floats(export_job, scene, floats, last, failure);
    else if (export_job->format->deep_channels)
        valid = valid && write_deep_image(export_job, floats, last, failure);
    else
        valid = valid && write_8_bit_image(export_job, layer->values, floats, last, failure);
    free(values);
    return valid;
}

const struct format *scene_layer_format(const struct layer *layer, const char *name)
{
    enum { ATLAS = 1U << OPTION_ATLAS };
    static const struct format own = {"", "", MEDIUM_FILE, write_layer},
                               array = {"", ".npy", MEDIUM_FILE, write_layer},
                               map = {"", ".tif", MEDIUM_FILE, write_layer},
                               floats = {"", ".exr", MEDIUM_FILE, write_layer, ATLAS};
    static const struct format grey = {"",          ".png", MEDIUM_IMAGES,
                                       write_layer, ATLAS,  .blank = {0, 0, 0, 255}},
                               metres = {"",
                                         ".png",
                                         MEDIUM_IMAGES,
                                         write_layer,
                                         ATLAS | 1U << OPTION_SCALE,
                                         .blank = {128, 0, 128, 0},
                                         .deep_channels = 3},
                               normals = {"",
                                          ".png",
                                          MEDIUM_IMAGES,
                                          write_layer,
                                          ATLAS | 1U << OPTION_GREEN,
                                          .blank = {128, 128, 255, 255}};
    static const struct format lengths = {"",
                                          ".png",
                                          MEDIUM_IMAGES,
                                          write_layer,
                                          ATLAS | 1U << OPTION_SCALE,
                                          .blank = {128},
                                          .deep_channels = 1},
                               current = {"",
                                          ".png",
                                          MEDIUM_IMAGES,
                                          write_layer,
                                          ATLAS | 1U << OPTION_SCALE | 1U << OPTION_GREEN,
                                          .blank = {128, 128, 0, 255}};
    if (layer->values != VALUES_FILE && text_ends_with(name, ".tif"))
        return &map;
    if (layer->values == VALUES_CURRENT)
        return text_ends_with(name, ".png")   ? &current
               : text_ends_with(name, ".npy") ? &array
                                              : NULL;
    if (layer->values == VALUES_FILE)
        return text_ends_with(name, layer->extension) ? &own : NULL;
    if (text_ends_with(name, ".png"))
        return layer->values == VALUES_METRES    ? &metres
               : layer->values == VALUES_NORMALS ? &normals
               : layer->values == VALUES_LENGTHS ? &lengths
                                                 : &grey;
    return text_ends_with(name, ".npy") ? &array : text_ends_with(name, ".exr") ? &floats : NULL;
}
