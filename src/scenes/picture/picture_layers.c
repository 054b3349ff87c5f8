/* The picture as layers for a shader, where the processor is too slow to refract each pixel. */
#include "scenes/picture/picture.h"

#include <stdlib.h>

enum { MAX_STRENGTHS_SIDE = 960 }; /* pixels a side; painting a wall recomputes them all */

static bool make_layers(struct picture *picture, struct failure *failure)
{
    const struct image *source = &picture->source.image;
    const struct extent grid = picture->scene.grid;
    struct picture_layers *layers = &picture->layers;
    picture_invalidate_canvas(picture);
    if (!picture->source_is_opaque) {
        if (!image_create(&layers->premultiplied, source->width, source->height, failure))
            return false;
        for (size_t i = 0; i < 4 * image_pixel_count(source); i++)
            layers->premultiplied.pixels[i] =
                (uint8_t)((source->pixels[i] * (i % 4 == 3 ? 255 : source->pixels[i | 3]) + 127) /
                          255);
    }
    layers->slopes = calloc((size_t)grid.width * (size_t)grid.height, sizeof *layers->slopes);
    if (!layers->slopes)
        return fail_memory(failure);
    layers->revision = scene_new_revision(&picture->scene);
    return true;
}

/* Forward differences, set to 0 between water and a wall. The heights and the speeds have ghost
 * cells. */
static void compute_slopes(tarn_heights heights, tarn_heights speeds, vec2s *slope)
{
    for (int z = 0; z < heights.height; z++) {
        for (int x = 0; x < heights.width; x++, slope++) {
            const float *height = heights.cells + z * heights.stride + x;
            *slope = (vec2s){{height[0] - height[1], height[0] - height[heights.stride]}};
            if (!speeds.cells)
                continue;
            const float *open = speeds.cells + z * speeds.stride + x;
            slope->x = open[0] > 0 && open[1] > 0 ? slope->x : 0;
            slope->y = open[0] > 0 && open[speeds.stride] > 0 ? slope->y : 0;
        }
    }
}

bool picture_describe_layers(struct picture *picture, struct view view, struct box box,
                             struct frame *frame, struct failure *failure)
{
    struct scene *scene = &picture->scene;
    const struct picture_layers *layers = &picture->layers;
    frame->picture = scene_image_describe(&picture->source);
    struct extent coarse = frame->picture.size;
    if (coarse.width > MAX_STRENGTHS_SIDE || coarse.height > MAX_STRENGTHS_SIDE)
        coarse = letterbox(coarse, (struct extent){MAX_STRENGTHS_SIDE, MAX_STRENGTHS_SIDE}).size;
    tarn_heights heights;
    if ((!layers->revision && !make_layers(picture, failure)) ||
        !picture_fit_strengths(picture, coarse, failure) ||
        !sheet_describe(scene, view.blend, TARN_NORMALS_NONE, &frame->sheet, failure) ||
        !picture_shown_heights(picture, &heights, failure))
        return false;
    compute_slopes(heights, tarn_grid_speeds(picture->sheet.grid), layers->slopes);

    if (layers->premultiplied.pixels)
        frame->picture.pixels = layers->premultiplied.pixels;
    frame->refraction = (struct frame_refraction){
        .slopes = {layers->slopes->raw, 2, scene->grid.width, scene->grid,
                   .revision = scene_new_revision(scene)},
        .strengths = {picture->strengths, coarse, layers->revision + picture->strengths_layout},
        .corner = {{(float)box.left, (float)box.top}},
        .size = {{(float)box.size.width, (float)box.size.height}},
        .bend = tarn_refraction_default_def(1, 1).bend,
        .light = picture_light(picture),
        .opaque = !layers->premultiplied.pixels,
        .shows_walls = view.shows_walls};
    return true;
}
