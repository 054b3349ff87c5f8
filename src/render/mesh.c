#include "render/mesh.h"

#include "render/upload.h"

#include <assert.h>
#include <string.h>

enum { MESH_USE = -1, SPRITES_USE = -2 };

static void fill(struct upload *upload, const struct geometry *geometry)
{
    assert(geometry->revision != 0 && geometry->index_count % 3 == 0);
    if (!upload->vertex_array) {
        glGenVertexArrays(1, &upload->vertex_array);
        glGenBuffers(2, upload->buffers);
    }
    const struct vertex_format *format = geometry->format;
    glBindVertexArray(upload->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, upload->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(geometry->vertex_count * format->size),
                 geometry->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(geometry->index_count * sizeof(uint32_t)),
                 geometry->indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < sizeof format->attributes / sizeof *format->attributes; i++) {
        if (format->attributes[i].components == 0) {
            glDisableVertexAttribArray(i);
            continue;
        }
        glVertexAttribPointer(i, format->attributes[i].components, format->attributes[i].type,
                              format->attributes[i].normalised, (GLsizei)format->size,
                              gl_offset(format->attributes[i].offset));
        glEnableVertexAttribArray(i);
    }
    upload->revision = geometry->revision;
}

static void draw(struct gpu *gpu, const struct upload *upload, size_t index_count)
{
    if (!gpu_can_draw(gpu))
        return;
    glBindVertexArray(upload->vertex_array);
    glDrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT, NULL);
    gpu->triangles += index_count / 3;
}

/* Meshes may share vertices, so their uploads are keyed by their index arrays. */
void geometry_draw(struct gpu *gpu, const struct geometry *geometry)
{
    struct upload *upload =
        geometry->index_count ? upload_find(gpu, geometry->indices, MESH_USE) : NULL;
    if (!upload)
        return;
    if (upload->revision != geometry->revision)
        fill(upload, geometry);
    draw(gpu, upload, geometry->index_count);
}

void mesh_draw(struct gpu *gpu, const struct frame_mesh *mesh)
{
    static const struct vertex_format format = {
        sizeof(struct frame_vertex),
        {{3, GL_FLOAT, offsetof(struct frame_vertex, position)},
         {3, GL_FLOAT, offsetof(struct frame_vertex, normal)},
         {2, GL_FLOAT, offsetof(struct frame_vertex, uv)},
         {4, GL_UNSIGNED_BYTE, offsetof(struct frame_vertex, colour), true},
         {3, GL_UNSIGNED_BYTE, offsetof(struct frame_vertex, roughness), true}}};
    geometry_draw(gpu, &(struct geometry){&format, mesh->vertices, mesh->vertex_count,
                                          mesh->indices, mesh->index_count, mesh->revision});
}

/* Instancing would save the copies, but software renderers pay for each instance as for a draw. */
void sprites_draw(struct gpu *gpu, const struct vertex_format *format, const void *items,
                  size_t count, uint64_t revision)
{
    static const uint32_t quad_indices[] = {0, 1, 2, 2, 1, 3};
    struct upload *upload = count ? upload_find(gpu, items, SPRITES_USE) : NULL;
    if (!upload)
        return;
    if (upload->revision != revision) {
        uint32_t *indices = gpu_scratch(gpu, count * (6 * sizeof *indices + 4 * format->size));
        if (!indices)
            return;
        char *vertices = (char *)(indices + 6 * count);
        for (size_t i = 0; i < 4 * count; i++)
            memcpy(vertices + i * format->size, (const char *)items + i / 4 * format->size,
                   format->size);
        for (size_t i = 0; i < 6 * count; i++)
            indices[i] = (uint32_t)(i / 6 * 4) + quad_indices[i % 6];
        fill(upload, &(struct geometry){format, vertices, 4 * count, indices, 6 * count, revision});
    }
    draw(gpu, upload, 6 * count);
}
