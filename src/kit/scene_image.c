#include "kit/scene_image.h"

#include "embed/embedded.h"
#include "io/os/path.h"

static bool load(struct image *image, const char *path, const char *embedded,
                 struct failure *failure)
{
    if (path)
        return image_load(image, path, failure);
    const struct embedded_file *file = embedded_find(embedded_art, embedded);
    if (!file)
        return fail(failure, "this build lacks %s", embedded);
    return image_decode(image, embedded, (struct bytes){file->data, file->size}, failure);
}

bool scene_image_load(struct scene *scene, struct scene_image *slot, const char *path,
                      const char *embedded, struct failure *failure)
{
    struct image image;
    if (!load(&image, path, embedded, failure))
        return false;
    image_free(&slot->image);
    *slot = (struct scene_image){image, scene_new_revision(scene),
                                 !path && scene->host->art_folder ? embedded : NULL};
    return true;
}

bool scene_image_refresh(struct scene *scene, struct scene_image *slot)
{
    char path[PATH_LIMIT];
    if (!slot->placeholder_for ||
        !path_absolute(scene->host->art_folder, slot->placeholder_for, path))
        return false;
    if (!path_exists(path)) {
        scene->host->missing_art = slot->placeholder_for;
        return false;
    }
    slot->placeholder_for = NULL;
    struct failure ignored; /* the placeholder stays */
    return scene_image_load(scene, slot, path, NULL, &ignored);
}

bool scene_image_measure(const char *path, const char *embedded, struct extent *size,
                         struct failure *failure)
{
    struct image image;
    if (!load(&image, path, embedded, failure))
        return false;
    *size = (struct extent){image.width, image.height};
    image_free(&image);
    return true;
}

struct box letterbox(struct extent shape, struct extent frame)
{
    const double scale =
        fmin((double)frame.width / shape.width, (double)frame.height / shape.height);
    struct extent size = {(int)fmax(round(shape.width * scale), 1),
                          (int)fmax(round(shape.height * scale), 1)};
    /* A bar of one pixel only comes from a size that was rounded. */
    size.width += frame.width - size.width == 1;
    size.height += frame.height - size.height == 1;
    return (struct box){(frame.width - size.width) / 2, (frame.height - size.height) / 2, size};
}
