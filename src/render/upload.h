/* The GPU's copies of a frame's data. Each is keyed by the address of the original, is refilled
 * when the original has a new revision, and is freed once no frame has used it for a while. */
#ifndef TARN_RENDER_UPLOAD_H
#define TARN_RENDER_UPLOAD_H

#include "render/gpu.h"

struct upload {
    const void *source;
    int use; /* distinguishes copies of one source */
    uint64_t revision;
    uint64_t last_frame;
    GLuint texture, vertex_array, buffers[2]; /* whichever its user makes */
};

/* A new one has no revision. It is valid until the next call, and null once the frame has failed.
 */
struct upload *upload_find(struct gpu *gpu, const void *source, int use);

/* Call once a frame. */
void uploads_sweep(struct gpu *gpu);
void uploads_destroy(struct gpu *gpu);

#endif
