/* The lake's frame: its perspective, its shore and its colours. */
#include "scenes/lake/lake.h"

#include <stdlib.h>
#include <string.h>

enum { SHORE_SIDE = 960 };

static struct frame_perspective perspective_of(const struct scene *scene, struct box box)
{
    const vec2s size = xy((float)box.size.width, (float)box.size.height),
                half_fov = direction_of_heading(setting(scene->settings, LAKE_FIELD_OF_VIEW) / 2),
                roll = direction_of_heading(setting(scene->settings, LAKE_TILT));
    const float focal_length = glms_vec2_max(size) / 2 * half_fov.y / half_fov.x;
    /* `half_fov`, `roll` and `pitch` each hold an angle's sine and cosine. */
    const vec2s pitch =
        glms_vec2_normalize(xy((0.5f - lake_horizon(scene)) * size.y * roll.y, focal_length));
    return (struct frame_perspective){
        glms_vec2_muladds(size, 0.5f, xy((float)box.left, (float)box.top)),
        focal_length,
        setting_float(scene->settings, LAKE_EYE_HEIGHT),
        .right = {{roll.y, -roll.x, 0}},
        .ahead = {{-roll.x * pitch.x, -roll.y * pitch.x, pitch.y}},
        .down = {{roll.x * pitch.y, roll.y * pitch.y, pitch.x}}};
}

/* A pixel is land if any of the mask under it is, so that a reed one pixel wide holds still. */
static void find_land(const struct image *mask, const struct image *shore)
{
    for (int y = 0; y < mask->height; y++) {
        const uint8_t *row = mask->pixels + (ptrdiff_t)y * mask->width;
        const int top = y * shore->height / mask->height,
                  bottom = ((y + 1) * shore->height - 1) / mask->height;
        for (int x = 0; x < mask->width; x++) {
            const int start = x;
            while (x < mask->width && row[x] < 128)
                x++;
            const int left = start * shore->width / mask->width,
                      right = (x * shore->width - 1) / mask->width;
            for (int line = top; x > start && line <= bottom; line++)
                memset(shore->pixels + (ptrdiff_t)line * shore->width + left, 0,
                       (size_t)(right - left) + 1);
        }
    }
}

/* Marks as land the grid's walls that do not come from the mask. */
static void find_walls(const struct sheet *sheet, const struct image *shore)
{
    const tarn_heights speeds = tarn_grid_speeds(sheet->grid);
    const struct image *mask = layout_mask(&sheet->layout);
    for (int y = 0; y < shore->height; y++) {
        for (int x = 0; x < shore->width; x++) {
            const int column = x * speeds.width / shore->width,
                      row = y * speeds.height / shore->height;
            const vec2s fraction = xy(((float)column + 0.5f) / (float)speeds.width,
                                      ((float)row + 0.5f) / (float)speeds.height);
            if (speeds.cells[row * speeds.stride + column] == 0 &&
                (!mask->pixels || mask_at(mask, fraction) > 0.51f))
                shore->pixels[(ptrdiff_t)y * shore->width + x] = 0;
        }
    }
}

static int compare_brightness(const void *first, const void *second)
{
    const uint8_t *a = first, *b = second;
    return a[0] + 2 * a[1] + a[2] - b[0] - 2 * b[1] - b[2];
}

/* The means of the water's lightest tenth and its darkest. */
static void find_colours(struct lake_shore *shore, const struct image *photo)
{
    enum { SIDE = 48 };
    const struct image *distances = &shore->distances;
    uint8_t colours[SIDE * SIDE][4];
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int across = 2 * (i % SIDE) + 1, down = 2 * (i / SIDE) + 1;
        if (distances->pixels[down * distances->height / (2 * SIDE) * distances->width +
                              across * distances->width / (2 * SIDE)] > 0 &&
            (shore->top >= 0 || down > SIDE))
            memcpy(colours[count++],
                   image_row(photo, down * photo->height / (2 * SIDE)) +
                       4 * (across * photo->width / (2 * SIDE)),
                   4);
    }
    qsort(colours, count, sizeof *colours, compare_brightness);
    const size_t tenth = (count + 9) / 10;
    shore->bright = shore->dark = GLMS_VEC3_ZERO;
    for (size_t i = 0; i < tenth; i++) {
        for (int channel = 0; channel < 3; channel++) {
            shore->dark.raw[channel] += (float)colours[i][channel] / 255 / (float)tenth;
            shore->bright.raw[channel] +=
                (float)colours[count - 1 - i][channel] / 255 / (float)tenth;
        }
    }
}

static bool update_shore(struct scene *scene, struct failure *failure)
{
    struct lake *lake = lake_of(scene);
    const struct layout *layout = &sheet_of(scene)->layout;
    struct lake_shore *shore = &lake->shore;
    const uint64_t revision = layout->revision + lake->marks.revision + lake->photo->revision;
    if (shore->distances.pixels && shore->revision == revision)
        return true;
    const struct extent size =
        letterbox(scene_image_describe(lake->photo).size, (struct extent){SHORE_SIDE, SHORE_SIDE})
            .size;
    struct image *distances = &shore->distances;
    image_free(distances);
    *distances =
        (struct image){size.width, size.height, malloc((size_t)size.width * (size_t)size.height)};
    if (!distances->pixels)
        return fail_memory(failure);
    memset(distances->pixels, 255, image_pixel_count(distances));
    find_land(layout_mask(layout), distances);
    const uint8_t *first = layout_mask(layout)->pixels
                               ? memchr(distances->pixels, 255, image_pixel_count(distances))
                               : NULL;
    shore->top =
        first ? floorf((float)(first - distances->pixels) / (float)size.width) / (float)size.height
              : -1;
    if (shore->top == 0 && lake->marks.starts_as_water && layout->marked)
        shore->top = -1; /* erasing gives no hint of the horizon */
    if (layout_count(layout, FAMILY_WALLS) > 0 && tarn_grid_speeds(sheet_of(scene)->grid).cells)
        find_walls(sheet_of(scene), distances);
    fade_from_land(distances->pixels, size, SHORE_LEVELS_PER_PIXEL);
    find_colours(shore, &lake->photo->image);
    shore->revision = revision;
    return true;
}

/* Unless a shader is to scale it, the photo is scaled as in look=picture. */
static bool describe_photo(struct scene *scene, struct view view, struct box box,
                           struct frame *frame, struct failure *failure)
{
    struct lake *lake = lake_of(scene);
    frame->picture = scene_image_describe(lake->photo);
    if (view.by_shader || extent_equal(box.size, frame->picture.size))
        return true;
    if (lake->scaled_from != lake->photo->revision ||
        !extent_equal(scene_image_describe(&lake->scaled).size, box.size)) {
        image_free(&lake->scaled.image);
        if (!image_scale(&lake->photo->image, box.size.width, box.size.height, &lake->scaled.image,
                         failure))
            return false;
        lake->scaled.revision = scene_new_revision(scene);
        lake->scaled_from = lake->photo->revision;
    }
    frame->picture = scene_image_describe(&lake->scaled);
    return true;
}

bool lake_describe(struct scene *scene, struct view view, struct box box, bool is_opaque,
                   struct frame *frame, struct failure *failure)
{
    const struct lake *lake = lake_of(scene);
    const struct lake_shore *shore = &lake->shore;
    if (!describe_photo(scene, view, box, frame, failure) || !update_shore(scene, failure))
        return false;
    frame->lake = (struct frame_lake){
        .shore = {shore->distances.pixels,
                  {shore->distances.width, shore->distances.height},
                  shore->revision},
        .corner = xy((float)box.left, (float)box.top),
        .size = xy((float)box.size.width, (float)box.size.height),
        .perspective = perspective_of(scene, box),
        .soft_edge =
            fmaxf(setting_float(scene->settings, LAKE_SOFT_EDGE) * frame->grid.spacing.x, 0.5f),
        .bright = shore->bright,
        .dark = shore->dark,
        .opaque = is_opaque,
        .premultiplied = view.interactive};
    if (view_shows_tools(view))
        lake_sketch_tools(scene, frame);
    return lake_describe_waves(scene, view.blend, frame, failure);
}

bool lake_write_mask(const struct scene *scene, struct output *output, struct failure *failure)
{
    const struct image *mask = layout_mask(&const_sheet_of(scene)->layout),
                       *photo = &const_lake_of(scene)->photo->image;
    if (!mask->pixels)
        return fail_usage(
            failure, "no water is marked; give a mask, or use `water` or `outline` and `fill`");
    struct image image;
    if (!image_create(&image, photo->width, photo->height, failure))
        return false;
    uint8_t *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++, pixel += 4) {
            memset(pixel,
                   mask_at(mask, xy(((float)x + 0.5f) / (float)image.width,
                                    ((float)y + 0.5f) / (float)image.height)) > 0.5f
                       ? 255
                       : 0,
                   3);
            pixel[3] = 255;
        }
    }
    const bool written = image_write_png(output, &image, failure);
    image_free(&image);
    return written;
}
