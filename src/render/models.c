#include "render/models.h"

#include <stdlib.h>

struct held_model {
    uint64_t revision;
    GLuint layout;
    GLuint buffers[2];
    bool drawn;
};

static struct held_model upload(const struct frame_model *model)
{
    struct held_model held = {.revision = model->revision};
    const GLsizei stride = sizeof(struct frame_vertex);
    glGenVertexArrays(1, &held.layout);
    glGenBuffers(2, held.buffers);
    glBindVertexArray(held.layout);
    glBindBuffer(GL_ARRAY_BUFFER, held.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)model->vertex_count * stride, model->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->index_count * sizeof(uint32_t)),
                 model->indices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride,
                          gl_offset(offsetof(struct frame_vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride,
                          gl_offset(offsetof(struct frame_vertex, normal)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          gl_offset(offsetof(struct frame_vertex, paint)));
    for (GLuint i = 0; i < 3; i++)
        glEnableVertexAttribArray(i);
    return held;
}

bool models_draw(struct models *models, const struct frame_model *model, struct render_error *error)
{
    if (model->index_count == 0)
        return true;
    size_t i = 0;
    while (i < models->count && models->held[i].revision != model->revision)
        i++;
    if (i == models->room) {
        struct held_model *grown = realloc(models->held, (2 * i + 16) * sizeof *grown);
        if (!grown)
            return render_fail(error, "out of memory");
        models->held = grown;
        models->room = 2 * i + 16;
    }
    if (i == models->count)
        models->held[models->count++] = upload(model);
    models->held[i].drawn = true;
    models->triangles += model->index_count / 3;
    glBindVertexArray(models->held[i].layout);
    glDrawElements(GL_TRIANGLES, (GLsizei)model->index_count, GL_UNSIGNED_INT, NULL);
    return true;
}

void models_sweep(struct models *models)
{
    for (size_t i = models->count; i-- > 0;) {
        struct held_model *held = &models->held[i];
        if (!held->drawn) {
            glDeleteVertexArrays(1, &held->layout);
            glDeleteBuffers(2, held->buffers);
            *held = models->held[--models->count];
        }
        held->drawn = false;
    }
    models->triangles = 0;
}

void models_destroy(struct models *models)
{
    while (models->count > 0)
        models_sweep(models);
    free(models->held);
    *models = (struct models){0};
}
