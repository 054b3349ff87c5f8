/* The water's vertex and index buffers. Shaders read them through water_vertex.glsl. */
#ifndef TARN_RENDER_WATER_MESH_H
#define TARN_RENDER_WATER_MESH_H

#include "render/gl.h"

struct water_mesh {
    GLuint layout;
    GLuint heights;
    GLuint normals;
    GLuint speeds;
    GLuint indices;
    struct extent cells;
    ptrdiff_t stride;
    GLuint bridges; /* more indices, over the notches in walls */
    GLsizei bridge_corners;
    int band_rows; /* the indices cover this many rows of tiles, and serve for every band */
    uint64_t revision;
    uint64_t speeds_revision;
};

/* Uploads what is new and draws with the current program. Adds to the count of triangles. */
bool water_mesh_draw(struct water_mesh *mesh, const struct frame *frame, GLuint program,
                     size_t *triangles, struct render_error *error);
void water_mesh_destroy(struct water_mesh *mesh);

#endif
