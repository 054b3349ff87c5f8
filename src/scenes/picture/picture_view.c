/* Draws the picture's frame, which needs no OpenGL. */
#include "scenes/picture/picture.h"

#include <stdlib.h>

/* The image is scaled once and rippled at the size shown, so a large photo costs no more than a
 * small one and doesn't alias. The bars are black, or clear round an image that has alpha. */
static bool make_canvas(struct picture *picture, struct extent size, struct box box,
                        struct failure *failure)
{
    const struct image *source = &picture->source.image;
    struct image *canvas = &picture->canvas.image;
    picture_invalidate_canvas(picture);
    if (!extent_equal(box.size, scene_image_describe(&picture->source).size) &&
        !image_scale(source, box.size.width, box.size.height, &picture->scaled, failure))
        return false;
    if (!image_create(canvas, size.width, size.height, failure))
        return false;
    image_fill(canvas, (const uint8_t[]){0, 0, 0, picture->source_is_opaque ? 255 : 0});
    return true;
}

static bool draw(struct picture *picture, struct box box, struct failure *failure)
{
    const struct image *canvas = &picture->canvas.image;
    tarn_refraction_def def = tarn_refraction_default_def(box.size.width, box.size.height);
    def.target_stride = (size_t)canvas->width * 4;
    def.light = picture_light(picture);
    def.walls = picture->sheet.grid;
    def.strengths = picture->strengths;
    def.runtime = picture->scene.host->runtime;
    const uint8_t *source =
        picture->scaled.pixels ? picture->scaled.pixels : picture->source.image.pixels;
    tarn_heights heights;
    if (!picture_shown_heights(picture, &heights, failure))
        return false;
    picture->drawn_heights = picture->sheet.revision;
    picture->canvas.revision = scene_new_revision(&picture->scene);
    return succeeded(tarn_refract(&def, heights, source, image_row(canvas, box.top) + 4 * box.left),
                     failure);
}

bool picture_describe(struct scene *scene, struct view view, struct frame *frame,
                      struct failure *failure)
{
    struct picture *picture = picture_of(scene);
    if (view.size.width == 0)
        frame->size = scene_image_describe(&picture->source).size;
    if (sheet_is_chart(scene))
        return chart_describe(scene, view, frame, failure);
    if (scene_image_refresh(scene, &picture->source))
        picture_invalidate_canvas(picture);
    const struct box box = letterbox(scene_image_describe(&picture->source).size, frame->size);
    frame->grid = sheet_over_box(scene, box);
    if (lake_is_shown(scene))
        return lake_describe(scene, view, box, picture->source_is_opaque, frame, failure);
    if (view.by_shader)
        return picture_describe_layers(picture, view, box, frame, failure);
    if (!extent_equal(frame->size, scene_image_describe(&picture->canvas).size) &&
        !make_canvas(picture, frame->size, box, failure))
        return false;
    if (!picture_fit_strengths(picture, box.size, failure) ||
        !sheet_describe(scene, view.blend, TARN_NORMALS_NONE, &frame->sheet, failure))
        return false;
    if (picture->drawn_heights != picture->sheet.revision && !draw(picture, box, failure))
        return false;
    if (view.shows_walls) {
        picture_shade_walls(picture, box);
        picture->drawn_heights = 0;
        picture->canvas.revision = scene_new_revision(scene);
    }
    frame->picture = scene_image_describe(&picture->canvas);
    return true;
}
