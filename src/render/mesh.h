/* Draws a frame's triangles and sprites with the current program, uploading them when they are new.
 */
#ifndef TARN_RENDER_MESH_H
#define TARN_RENDER_MESH_H

#include "render/gpu.h"

/* A shader's inputs, by their locations. Bytes are read as 0 to 1 if they are `normalised`. */
struct vertex_format {
    size_t size;
    struct {
        GLint components; /* 0 ends the list */
        GLenum type;
        size_t offset;
        bool normalised;
    } attributes[7];
};

struct geometry {
    const struct vertex_format *format;
    const void *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t index_count;
    uint64_t revision;
};

void geometry_draw(struct gpu *gpu, const struct geometry *geometry);
void mesh_draw(struct gpu *gpu, const struct frame_mesh *mesh);

/* Each item becomes the four vertices of a quad, which sprite.glsl tells apart. */
void sprites_draw(struct gpu *gpu, const struct vertex_format *format, const void *items,
                  size_t count, uint64_t revision);

#endif
