/* An image that a scene shows: the user's file, or one of ours. */
#ifndef TARN_KIT_SCENE_IMAGE_H
#define TARN_KIT_SCENE_IMAGE_H

#include "io/image/image.h"
#include "kit/scene.h"

struct scene_image {
    struct image image;
    uint64_t revision;
    const char *stands_in_for; /* the name of art that has yet to turn up, or null */
};

/* Loads the file at `path` or, if that is null, the embedded one. On failure the old image stays.
 */
bool scene_image_load(struct scene *scene, struct scene_image *held, const char *path,
                      const char *embedded, struct failure *failure);

/* Swaps a stand-in for the real art if that has turned up, and otherwise asks for it. Returns
 * whether it did. */
bool scene_image_refresh(struct scene *scene, struct scene_image *held);

/* Finds the size that scene_image_load would give. */
bool scene_image_measure(const char *path, const char *embedded, struct extent *size,
                         struct failure *failure);

struct box {
    int left;
    int top;
    struct extent size;
};

/* Where something of a shape lies in a frame: as large as fits, in the middle. */
struct box letterbox(struct extent shape, struct extent frame);

static inline struct frame_image scene_image_describe(const struct scene_image *held)
{
    const struct image *image = &held->image;
    return (struct frame_image){image->pixels, {image->width, image->height}, held->revision};
}

#endif
