/* An image that a scene shows: the user's file, or one of ours. */
#ifndef TARN_SCENES_ARTWORK_H
#define TARN_SCENES_ARTWORK_H

#include "io/image.h"
#include "scenes/scene.h"

struct artwork {
    struct image image;
    uint64_t revision;
};

/* Loads the file at `path` or, if that is null, the embedded one. On failure the old image stays.
 */
bool artwork_load(struct scene *scene, struct artwork *artwork, const char *path,
                  const char *embedded, struct failure *failure);

/* Finds the size that artwork_load would give. */
bool artwork_measure(const char *path, const char *embedded, struct extent *size,
                     struct failure *failure);

struct box {
    int left;
    int top;
    struct extent size;
};

/* Where something of a shape lies in a frame: as large as fits, in the middle. */
struct box letterbox(struct extent shape, struct extent frame);

static inline struct frame_image artwork_describe(const struct artwork *artwork)
{
    const struct image *image = &artwork->image;
    return (struct frame_image){image->pixels, {image->width, image->height}, artwork->revision};
}

#endif
