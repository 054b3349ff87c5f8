#include "render/upload.h"

#include <assert.h>
#include <stdlib.h>

enum { FRAMES_KEPT = 8 };

struct upload *upload_find(struct gpu *gpu, const void *source, int use)
{
    assert(source);
    if (gpu->failed)
        return NULL;
    size_t i = 0;
    while (i < gpu->upload_count &&
           (gpu->uploads[i].source != source || gpu->uploads[i].use != use))
        i++;
    if (i == gpu->upload_count) {
        struct upload *grown = realloc(gpu->uploads, (i + 1) * sizeof *grown);
        if (!grown) {
            gpu_fail(gpu, "out of memory");
            return NULL;
        }
        gpu->uploads = grown;
        gpu->uploads[gpu->upload_count++] = (struct upload){source, use};
    }
    gpu->uploads[i].last_frame = gpu->frame;
    return &gpu->uploads[i];
}

static void drop(struct gpu *gpu, size_t index)
{
    struct upload *upload = &gpu->uploads[index];
    glDeleteTextures(1, &upload->texture);
    glDeleteVertexArrays(1, &upload->vertex_array);
    glDeleteBuffers(2, upload->buffers);
    *upload = gpu->uploads[--gpu->upload_count];
}

void uploads_sweep(struct gpu *gpu)
{
    for (size_t i = gpu->upload_count; i-- > 0;)
        if (gpu->frame - gpu->uploads[i].last_frame > FRAMES_KEPT)
            drop(gpu, i);
}

void uploads_destroy(struct gpu *gpu)
{
    while (gpu->upload_count > 0)
        drop(gpu, 0);
    free(gpu->uploads);
    gpu->uploads = NULL;
}
