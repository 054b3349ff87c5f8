/* Draws the picture's frame, which needs no OpenGL. */
#include "scenes/picture/picture.h"

struct box picture_letterbox(const struct picture *picture, struct extent frame)
{
    const struct image *image = &picture->source.image;
    const double scale =
        fmin((double)frame.width / image->width, (double)frame.height / image->height);
    struct extent size = {(int)fmax(round(image->width * scale), 1),
                          (int)fmax(round(image->height * scale), 1)};
    /* A bar of one pixel only comes from a size that was rounded. */
    size.width += frame.width - size.width == 1;
    size.height += frame.height - size.height == 1;
    return (struct box){(frame.width - size.width) / 2, (frame.height - size.height) / 2, size};
}

void picture_forget_canvas(struct picture *picture)
{
    image_free(&picture->scaled);
    image_free(&picture->canvas.image);
    picture->drawn_heights = 0;
}

/* The image is scaled once and rippled at the size shown, so a large photo costs no more than a
 * small one and doesn't alias. The bars are black, or clear round an image that has alpha. */
static bool make_canvas(struct picture *picture, struct extent size, struct box box,
                        struct failure *failure)
{
    const struct image *source = &picture->source.image;
    struct image *canvas = &picture->canvas.image;
    picture_forget_canvas(picture);
    if (!extent_equal(box.size, artwork_describe(&picture->source).size) &&
        !image_scale(source, box.size.width, box.size.height, &picture->scaled, failure))
        return false;
    if (!image_create(canvas, size.width, size.height, failure))
        return false;
    const uint8_t alpha = image_is_opaque(source) ? 255 : 0;
    for (size_t i = 0; i < image_pixel_count(canvas); i++)
        canvas->pixels[4 * i + 3] = alpha;
    return true;
}

static bool draw(struct picture *picture, struct box box, struct failure *failure)
{
    static const float lights[] = {0, 1, 0.5f, 0.25f};
    const struct image *canvas = &picture->canvas.image;
    tarn_refraction_def def = tarn_refraction_default_def(box.size.width, box.size.height);
    def.target_stride = (size_t)canvas->width * 4;
    def.light = lights[setting_word(picture->scene.settings, PICTURE_LIGHT)];
    def.runtime = picture->scene.host->runtime;
    const uint8_t *source =
        picture->scaled.pixels ? picture->scaled.pixels : picture->source.image.pixels;
    picture->drawn_heights = picture->sheet.revision;
    picture->canvas.revision = scene_new_revision(&picture->scene);
    return succeeded(tarn_refract(&def, picture->sheet.vertices.heights, source,
                                  image_row(canvas, box.top) + 4 * box.left),
                     failure);
}

bool picture_describe(struct scene *scene, struct view view, struct frame *frame,
                      struct failure *failure)
{
    struct picture *picture = picture_of(scene);
    if (view.size.width == 0)
        frame->size = artwork_describe(&picture->source).size;
    const struct box box = picture_letterbox(picture, frame->size);
    if (!extent_equal(frame->size, artwork_describe(&picture->canvas).size) &&
        !make_canvas(picture, frame->size, box, failure))
        return false;
    if (!sheet_describe(scene, &picture->sheet, view.blend, TARN_NORMALS_NONE, &frame->water,
                        failure))
        return false;
    if (picture->drawn_heights != picture->sheet.revision && !draw(picture, box, failure))
        return false;
    frame->picture = artwork_describe(&picture->canvas);
    return true;
}
