#include "render/sheet.h"

#include "render/program.h"
#include "render/texture.h"
#include "render/wall_outline.h"

#include <assert.h>
#include <stdlib.h>

enum { BYTES_PER_CELL = 4 }; /* in each of the buffers */
enum { MAX_FILTERED_SIDE = 512 };

static void use_look(struct gpu *gpu, const struct frame *frame)
{
    const struct frame_sheet *sheet = &frame->sheet;
    const bool classic = frame->look == LOOK_CLASSIC;
    /* Where cells are large enough to show, the smooth look is a spline through the heights. */
    const bool is_filtered = !classic && !sheet->speeds &&
                             sheet->cells.width <= MAX_FILTERED_SIDE &&
                             sheet->cells.height <= MAX_FILTERED_SIDE;
    program_use(gpu, classic ? "classic.vert" : "smooth.vert",
                classic ? "classic.frag" : "smooth.frag",
                sheet->speeds ? "#define SHAPED\n#define FILTERED 0\n"
                : is_filtered ? "#define FILTERED 1\n"
                              : "#define FILTERED 0\n");
    if (is_filtered)
        texture_bind_field(gpu, "heights",
                           &(struct frame_field){sheet->heights, 1, sheet->stride, sheet->cells,
                                                 .revision = sheet->revision});
    texture_bind_image(gpu, "image", &frame->texture, IMAGE_PATTERN);
    uniform_vec2(gpu, "cells", (vec2s){{(float)sheet->cells.width, (float)sheet->cells.height}});
    uniform_float(gpu, "ambient",
                  frame->wireframe ? 0.7f : frame->ambient); /* thin lines need more */
    uniform_float(gpu, "texture_per_cell", frame->texture_per_cell);
    uniform_float(gpu, "wall_height",
                  fabsf(sheet->spacing.x) *
                      fmaxf((float)(sheet->cells.width + sheet->cells.height) / 150, 1));
    uniform_vec3(gpu, "sheet_origin", sheet->origin);
    uniform_vec2(gpu, "cell_spacing", sheet->spacing);
}

/* Respecifying the whole buffer orphans the old one, which the driver can go on drawing from. */
static void upload(const struct sheet_pass *pass, const struct frame_sheet *sheet, GLuint attribute,
                   const void *cells)
{
    if (!cells) {
        glDisableVertexAttribArray(attribute);
        return;
    }
    glEnableVertexAttribArray(attribute);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffers[attribute]);
    glBufferData(GL_ARRAY_BUFFER, sheet->stride * sheet->cells.height * BYTES_PER_CELL, cells,
                 GL_STREAM_DRAW);
}

static void upload_walls(struct gpu *gpu, struct sheet_pass *pass, const struct frame_sheet *sheet)
{
    /* On Direct3D, ANGLE adds a streamed list's least index to gl_VertexID. So the list starts with
     * an empty triangle at vertex 0. */
    enum { ANCHOR_INDICES = 3 };
    const size_t bridged = wall_bridges(sheet, NULL), count = ANCHOR_INDICES + bridged;
    struct wall_vertex *walls = sheet->speeds ? wall_outline(sheet) : NULL;
    uint32_t *indices = calloc(count, sizeof *indices);
    if (indices && (walls || !sheet->speeds)) {
        upload(pass, sheet, SHEET_WALLS, walls);
        wall_bridges(sheet, indices + ANCHOR_INDICES);
        pass->bridge_index_count = bridged > 0 ? (GLsizei)count : 0;
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->bridges);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                     GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->grid.indices);
        pass->speeds_revision = sheet->speeds_revision;
    } else {
        gpu_fail(gpu, "out of memory");
    }
    free(walls);
    free(indices);
}

static void point_at_row(const struct sheet_pass *pass, const struct frame_sheet *sheet, int row)
{
    static const GLint components[SHEET_ATTRIBUTES] = {1, 2, 4};
    static const GLenum types[SHEET_ATTRIBUTES] = {GL_FLOAT, GL_SHORT, GL_BYTE};
    for (GLuint i = 0; i < SHEET_ATTRIBUTES; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, pass->buffers[i]);
        glVertexAttribPointer(i, components[i], types[i], GL_FALSE, 0,
                              gl_offset((size_t)(row * sheet->stride) * BYTES_PER_CELL));
    }
}

void sheet_pass_draw(struct gpu *gpu, struct sheet_pass *pass, const struct frame *frame)
{
    const struct frame_sheet *sheet = &frame->sheet;
    assert(sheet->heights && sheet->normals && frame->light_count == FRAME_LIGHTS);
    glClearColor(frame->backdrop.x, frame->backdrop.y, frame->backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (frame->look == LOOK_SMOOTH) {
        glDisable(GL_DEPTH_TEST);
        program_use(gpu, "screen.vert", "studio.frag", "");
        gpu_draw_fullscreen(gpu);
    }
    glEnable(GL_DEPTH_TEST);
    use_look(gpu, frame);

    if (!pass->bridges) {
        glGenBuffers(SHEET_ATTRIBUTES, pass->buffers);
        glGenBuffers(1, &pass->bridges);
    }
    grid_mesh_bind(gpu, &pass->grid,
                   (struct grid_shape){sheet->cells, (int)sheet->stride, frame->wireframe});
    if (pass->revision != sheet->revision) {
        upload(pass, sheet, SHEET_HEIGHTS, sheet->heights);
        upload(pass, sheet, SHEET_NORMALS, sheet->normals);
        pass->revision = sheet->revision;
    }
    if (pass->speeds_revision != sheet->speeds_revision)
        upload_walls(gpu, pass, sheet);

    for (int row = 0; row + 1 < sheet->cells.height && !gpu->failed; row += pass->grid.band_rows) {
        point_at_row(pass, sheet, row);
        grid_mesh_draw_band(gpu, &pass->grid, row);
    }
    if (pass->bridge_index_count > 0 && !frame->wireframe && !gpu->failed) {
        point_at_row(pass, sheet, 0);
        uniform_int(gpu, "grid_first_row", 0);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->bridges);
        glDrawElements(GL_TRIANGLES, pass->bridge_index_count, GL_UNSIGNED_INT, NULL);
    }
}

void sheet_pass_destroy(struct sheet_pass *pass)
{
    grid_mesh_destroy(&pass->grid);
    glDeleteBuffers(SHEET_ATTRIBUTES, pass->buffers);
    glDeleteBuffers(1, &pass->bridges);
    *pass = (struct sheet_pass){0};
}
