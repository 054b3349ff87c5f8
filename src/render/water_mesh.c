#include "render/water_mesh.h"

#include "render/program.h"
#include "render/wall_outline.h"

#include <stdlib.h>

enum { INDICES_PER_TILE = 6, BYTES_PER_CELL = 4 };

/* A band spans as many rows as 16-bit indices can reach. */
static bool make_indices(struct water_mesh *mesh, const struct frame_water *water)
{
    const int stride = (int)water->stride, columns = water->cells.width - 1;
    mesh->band_rows = UINT16_MAX / stride - 1;
    const size_t count = (size_t)mesh->band_rows * (size_t)columns * INDICES_PER_TILE;
    uint16_t *indices = malloc(count * sizeof *indices);
    if (!indices)
        return false;
    const int corners[INDICES_PER_TILE] = {0, 1, stride, stride, 1, stride + 1};
    uint16_t *next = indices;
    for (int z = 0; z < mesh->band_rows; z++)
        for (int x = 0; x < columns; x++)
            for (int i = 0; i < INDICES_PER_TILE; i++)
                *next++ = (uint16_t)(z * stride + x + corners[i]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    free(indices);
    mesh->cells = water->cells;
    mesh->stride = water->stride;
    return true;
}

static void make_layout(struct water_mesh *mesh)
{
    glGenVertexArrays(1, &mesh->layout);
    glGenBuffers(1, &mesh->heights);
    glGenBuffers(1, &mesh->normals);
    glGenBuffers(1, &mesh->speeds);
    glGenBuffers(1, &mesh->indices);
    glGenBuffers(1, &mesh->bridges);
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->heights);
    glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->normals);
    glVertexAttribPointer(1, 2, GL_SHORT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->speeds);
    glVertexAttribPointer(2, 4, GL_BYTE, GL_FALSE, 0, NULL);
}

/* Giving the whole buffer anew lets the driver carry on drawing from the old one. */
static void upload(const struct frame_water *water, GLuint attribute, GLuint buffer,
                   const void *cells)
{
    if (!cells) {
        glDisableVertexAttribArray(attribute);
        return;
    }
    glEnableVertexAttribArray(attribute);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, water->stride * water->cells.height * BYTES_PER_CELL, cells,
                 GL_STREAM_DRAW);
}

static bool upload_walls(struct water_mesh *mesh, const struct frame_water *water)
{
    const size_t count = wall_bridges(water, NULL);
    struct wall_vertex *walls = water->speeds ? wall_outline(water) : NULL;
    uint32_t *corners = calloc(count + 1, sizeof *corners);
    const bool made = corners && (walls || !water->speeds);
    if (made) {
        upload(water, 2, mesh->speeds, walls);
        mesh->bridge_corners = (GLsizei)wall_bridges(water, corners);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->bridges);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *corners), corners,
                     GL_STATIC_DRAW);
        mesh->speeds_revision = water->speeds_revision;
    }
    free(walls);
    free(corners);
    return made;
}

static bool upload_what_is_new(struct water_mesh *mesh, const struct frame_water *water)
{
    if (mesh->revision != water->revision) {
        upload(water, 0, mesh->heights, water->heights);
        upload(water, 1, mesh->normals, water->normals);
        mesh->revision = water->revision;
    }
    return mesh->speeds_revision == water->speeds_revision || upload_walls(mesh, water);
}

bool water_mesh_draw(struct water_mesh *mesh, const struct frame *frame, GLuint program,
                     size_t *triangles, struct render_error *error)
{
    const struct frame_water *water = &frame->water;
    if (!mesh->layout)
        make_layout(mesh);
    glBindVertexArray(mesh->layout);
    if ((!extent_equal(mesh->cells, water->cells) || mesh->stride != water->stride) &&
        !make_indices(mesh, water))
        return render_fail(error, "out of memory");
    if (!upload_what_is_new(mesh, water))
        return render_fail(error, "out of memory");

    uniform_int(program, "water_stride", (int)water->stride);
    uniform_vec3(program, "water_origin", water->origin);
    uniform_vec2(program, "water_spacing", water->spacing);
    glPolygonMode(GL_FRONT_AND_BACK, frame->wireframe ? GL_LINE : GL_FILL);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    const int rows = water->cells.height - 1, columns = water->cells.width - 1;
    for (int z = 0; z < rows; z += mesh->band_rows) {
        const int count = rows - z < mesh->band_rows ? rows - z : mesh->band_rows;
        glDrawElementsBaseVertex(GL_TRIANGLES, count * columns * INDICES_PER_TILE,
                                 GL_UNSIGNED_SHORT, NULL, z * (int)water->stride);
    }
    if (mesh->bridge_corners > 0) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->bridges);
        glDrawElements(GL_TRIANGLES, mesh->bridge_corners, GL_UNSIGNED_INT, NULL);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    *triangles += 2 * (size_t)rows * (size_t)columns;
    return true;
}

void water_mesh_destroy(struct water_mesh *mesh)
{
    const GLuint buffers[] = {mesh->heights, mesh->normals, mesh->speeds, mesh->indices,
                              mesh->bridges};
    glDeleteBuffers(5, buffers);
    glDeleteVertexArrays(1, &mesh->layout);
    *mesh = (struct water_mesh){0};
}
