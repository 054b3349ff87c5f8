/* An image that a scene shows: the user's file, or one of ours. */
#ifndef TARN_KIT_SCENE_IMAGE_H
#define TARN_KIT_SCENE_IMAGE_H

#include "io/image/image.h"
#include "kit/scene.h"

struct scene_image {
    struct image image;
    uint64_t revision;
    const char *placeholder_for; /* while this is a placeholder, the real file's name; else null */
};

/* Loads the file at `path` or, if that is null, the embedded one. On failure the old image stays.
 */
bool scene_image_load(struct scene *scene, struct scene_image *slot, const char *path,
                      const char *embedded, struct failure *failure);

/* Replaces a placeholder with the real image if that has arrived, and otherwise asks the host for
 * it. Returns whether the image changed. */
bool scene_image_refresh(struct scene *scene, struct scene_image *slot);

/* Finds the size that scene_image_load would give. */
bool scene_image_measure(const char *path, const char *embedded, struct extent *size,
                         struct failure *failure);

struct box {
    int left;
    int top;
    struct extent size;
};

/* The largest centred box in `frame` that has the aspect ratio of `shape`. */
struct box letterbox(struct extent shape, struct extent frame);

static inline struct frame_image scene_image_describe(const struct scene_image *slot)
{
    const struct image *image = &slot->image;
    return (struct frame_image){image->pixels, {image->width, image->height}, slot->revision};
}

#endif
