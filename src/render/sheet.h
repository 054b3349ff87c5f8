/* The classic and smooth looks: a textured sheet under point lights, from vertex buffers that hold
 * the heights and normals which the processor has computed. */
#ifndef TARN_RENDER_SHEET_H
#define TARN_RENDER_SHEET_H

#include "render/grid_mesh.h"

enum { SHEET_HEIGHTS, SHEET_NORMALS, SHEET_WALLS, SHEET_ATTRIBUTES };

/* Start with zeros. */
struct sheet_pass {
    struct grid_mesh grid;
    GLuint buffers[SHEET_ATTRIBUTES];
    GLuint bridges; /* more indices, over the notches in walls */
    GLsizei bridge_index_count;
    uint64_t revision;
    uint64_t speeds_revision;
};

/* Clears the bound target and draws. The frame's block must have been uploaded. */
void sheet_pass_draw(struct gpu *gpu, struct sheet_pass *pass, const struct frame *frame);
void sheet_pass_destroy(struct sheet_pass *pass);

#endif
