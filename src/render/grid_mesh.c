#include "render/grid_mesh.h"

#include "render/program.h"

#include <assert.h>
#include <stdlib.h>

static int indices_per_tile(struct grid_shape shape)
{
    return shape.lines ? 10 : 6;
}

/* A band stops short of index 65535, which in ES is always the primitive restart index. */
static void make_indices(struct gpu *gpu, struct grid_mesh *mesh, struct grid_shape shape)
{
    const int down = shape.stride, columns = shape.vertices.width - 1;
    const int rows = int_min(UINT16_MAX / down - 1, shape.vertices.height - 1);
    assert(rows > 0 && columns > 0 && columns < down);
    const int triangles[] = {0, 1, down, down, 1, down + 1};
    const int edges[] = {0, 1, 0, down, 1, down, 1, down + 1, down, down + 1};
    const int *offsets = shape.lines ? edges : triangles, per_tile = indices_per_tile(shape);
    const size_t count = (size_t)rows * (size_t)columns * (size_t)per_tile;
    uint16_t *indices = malloc(count * sizeof *indices), *next = indices;
    if (!indices) {
        gpu_fail(gpu, "out of memory");
        return;
    }
    for (int z = 0; z < rows; z++)
        for (int x = 0; x < columns; x++)
            for (int i = 0; i < per_tile; i++)
                *next++ = (uint16_t)(z * down + x + offsets[i]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    free(indices);
    mesh->shape = shape;
    mesh->band_rows = rows;
}

void grid_mesh_bind(struct gpu *gpu, struct grid_mesh *mesh, struct grid_shape shape)
{
    if (!mesh->vertex_array) {
        glGenVertexArrays(1, &mesh->vertex_array);
        glGenBuffers(1, &mesh->indices);
    }
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    if (!extent_equal(shape.vertices, mesh->shape.vertices) || shape.stride != mesh->shape.stride ||
        shape.lines != mesh->shape.lines)
        make_indices(gpu, mesh, shape);
    uniform_int(gpu, "grid_stride", shape.stride);
}

void grid_mesh_draw_band(struct gpu *gpu, const struct grid_mesh *mesh, int first_row)
{
    if (!gpu_can_draw(gpu))
        return;
    const struct grid_shape shape = mesh->shape;
    const int tiles = int_min(shape.vertices.height - 1 - first_row, mesh->band_rows) *
                      (shape.vertices.width - 1);
    uniform_int(gpu, "grid_first_row", first_row);
    glDrawElements(shape.lines ? GL_LINES : GL_TRIANGLES, tiles * indices_per_tile(shape),
                   GL_UNSIGNED_SHORT, NULL);
    gpu->triangles += 2 * (size_t)tiles;
}

void grid_mesh_draw(struct gpu *gpu, struct grid_mesh *mesh, struct extent vertices, bool lines)
{
    grid_mesh_bind(gpu, mesh, (struct grid_shape){vertices, vertices.width, lines});
    for (int row = 0; row + 1 < vertices.height && !gpu->failed; row += mesh->band_rows)
        grid_mesh_draw_band(gpu, mesh, row);
}

void grid_mesh_destroy(struct grid_mesh *mesh)
{
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(1, &mesh->indices);
    *mesh = (struct grid_mesh){0};
}
