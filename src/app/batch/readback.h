/* Reads frames back through a pixel buffer, so that the next can be drawn meanwhile. */
#ifndef TARN_APP_BATCH_READBACK_H
#define TARN_APP_BATCH_READBACK_H

#include "io/failure.h"
#include "render/renderer.h"

struct readback {
    unsigned buffer;
    struct extent size;
};

/* Starts an asynchronous read of the frame that was last drawn to memory. */
void readback_start(struct readback *readback, const struct renderer *renderer, struct extent size);

/* Waits for the read, and copies the frame out as opaque RGBA with rows from the top. */
bool readback_collect(const struct readback *readback, uint8_t *pixels, struct failure *failure);
void readback_destroy(struct readback *readback);

#endif
