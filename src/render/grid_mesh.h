/* A regular grid of vertices, as triangles or as their edges. Shaders find a vertex's place with
 * grid.glsl. One small index buffer serves every band of rows, however large the grid. */
#ifndef TARN_RENDER_GRID_MESH_H
#define TARN_RENDER_GRID_MESH_H

#include "render/gpu.h"

struct grid_shape {
    struct extent vertices;
    int stride; /* vertex indices from one row to the next */
    bool lines;
};

/* Start with zeros. */
struct grid_mesh {
    GLuint vertex_array;
    GLuint indices;
    struct grid_shape shape;
    int band_rows; /* of tiles */
};

/* Binds the vertex array, for which the caller may then set attributes. */
void grid_mesh_bind(struct gpu *gpu, struct grid_mesh *mesh, struct grid_shape shape);

/* Attributes must start at the band's first row. */
void grid_mesh_draw_band(struct gpu *gpu, const struct grid_mesh *mesh, int first_row);

/* For a grid with no attributes. */
void grid_mesh_draw(struct gpu *gpu, struct grid_mesh *mesh, struct extent vertices, bool lines);
void grid_mesh_destroy(struct grid_mesh *mesh);

#endif
