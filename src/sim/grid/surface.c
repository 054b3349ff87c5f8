#include "sweep.h"

#include <math.h>
#include <string.h>

struct tarn_surface {
    tarn_grid *grid;
    float *remembered;
    float *blended;
    uint32_t *normals; /* laid out like a plane, but with no ghost cells */
};

typedef struct blend_job {
    const tarn_surface *surface;
    const float *from;
    float blend;
    tarn_normals kind;
    int pieces;
} blend_job;

tarn_result tarn_surface_create(tarn_grid *grid, tarn_surface **surface)
{
    if (surface)
        *surface = NULL;
    if (!grid || !surface)
        return TARN_ERROR_ARGUMENT;
    tarn_surface *created = tarn_allocate(&grid->runtime, 1, sizeof *created);
    if (!created)
        return TARN_ERROR_MEMORY;
    created->grid = grid;
    created->remembered = tarn_plane_create(grid);
    created->blended = tarn_plane_create_staggered(grid, 3);
    created->normals =
        tarn_allocate(&grid->runtime, (size_t)(grid->stride * grid->height), sizeof(uint32_t));
    if (!created->remembered || !created->blended || !created->normals) {
        tarn_surface_destroy(created);
        return TARN_ERROR_MEMORY;
    }
    *surface = created;
    return TARN_OK;
}

void tarn_surface_destroy(tarn_surface *surface)
{
    if (!surface)
        return;
    const tarn_grid *grid = surface->grid;
    tarn_plane_destroy(grid, surface->remembered);
    tarn_plane_destroy(grid, surface->blended);
    tarn_release(&grid->runtime, surface->normals);
    tarn_release(&grid->runtime, surface);
}

tarn_result tarn_surface_remember(tarn_surface *surface)
{
    if (!surface)
        return TARN_ERROR_ARGUMENT;
    const tarn_grid *grid = surface->grid;
    const ptrdiff_t origin = tarn_plane_origin(grid);
    memcpy(surface->remembered - origin, grid->current - origin,
           tarn_plane_cells(grid) * sizeof(float));
    return TARN_OK;
}

static bool is_valid_normals(tarn_normals kind)
{
    return kind == TARN_NORMALS_NONE || kind == TARN_NORMALS_CORNER ||
           kind == TARN_NORMALS_AVERAGED;
}

static void blend_piece(void *context, size_t index)
{
    const blend_job *job = context;
    const tarn_surface *surface = job->surface;
    const tarn_grid *grid = surface->grid;
    const int lines = (int)(tarn_plane_cells(grid) / TARN_LINE_CELLS);
    const int first = tarn_piece_start(lines, job->pieces, (int)index);
    const int end = tarn_piece_start(lines, job->pieces, (int)index + 1);
    const ptrdiff_t start = (ptrdiff_t)first * TARN_LINE_CELLS - tarn_plane_origin(grid);
    grid->kernels->blend(job->from + start, grid->current + start, job->blend,
                         (size_t)(end - first) * TARN_LINE_CELLS, surface->blended + start);
}

static void blend_rows_with_normals(void *context, size_t index)
{
    const blend_job *job = context;
    const tarn_surface *surface = job->surface;
    const tarn_grid *grid = surface->grid;
    const int first = tarn_piece_start(grid->height, job->pieces, (int)index),
              end = tarn_piece_start(grid->height, job->pieces, (int)index + 1);
    const ptrdiff_t start = first * grid->stride;
    grid->kernels->blend_with_normals(
        (tarn_rows){grid->stride, grid->width, end - first}, job->from + start,
        grid->current + start, job->blend, surface->blended + start,
        (tarn_normal_rows){job->kind, true, surface->normals + start});
}

static tarn_vertices sweep_to_vertices(tarn_grid *grid, int steps, tarn_normals kind,
                                       uint32_t *normals)
{
    tarn_grid_sweep(grid, steps, kind, normals);
    return (tarn_vertices){tarn_grid_heights(grid), kind == TARN_NORMALS_NONE ? NULL : normals};
}

static tarn_result blend_from(const float *from, tarn_surface *surface, float blend,
                              tarn_normals normals, tarn_vertices *vertices)
{
    if (!vertices || !is_valid_normals(normals) || !(blend >= 0.0f && blend <= 1.0f))
        return TARN_ERROR_ARGUMENT;
    tarn_grid shown = *surface->grid;
    blend_job job = {surface, from, blend, normals,
                     tarn_pieces_for(&shown.runtime, tarn_plane_cells(&shown))};
    /* Only fixed edges have ghost cells that need no blending. */
    const bool in_one_pass = blend < 1.0f && normals != TARN_NORMALS_NONE && !shown.open &&
                             shown.edges == TARN_EDGES_FIXED &&
                             shown.width * shown.height > TARN_STREAMING_CELLS;
    if (blend < 1.0f) {
        tarn_parallel_for(&shown.runtime, in_one_pass ? blend_rows_with_normals : blend_piece, &job,
                          job.pieces);
        shown.current = surface->blended;
    }
    *vertices = in_one_pass ? (tarn_vertices){tarn_grid_heights(&shown), surface->normals}
                            : sweep_to_vertices(&shown, 0, normals, surface->normals);
    return TARN_OK;
}

tarn_result tarn_surface_update(tarn_surface *surface, float blend, tarn_normals normals,
                                tarn_vertices *vertices)
{
    return surface ? blend_from(surface->remembered, surface, blend, normals, vertices)
                   : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_surface_update_within_step(tarn_surface *surface, float blend,
                                            tarn_normals normals, tarn_vertices *vertices)
{
    return surface ? blend_from(surface->grid->previous, surface, blend, normals, vertices)
                   : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_surface_step(tarn_surface *surface, int steps, tarn_normals normals,
                              tarn_vertices *vertices)
{
    if (!surface || !vertices || !is_valid_normals(normals) || steps < 0)
        return TARN_ERROR_ARGUMENT;
    *vertices = sweep_to_vertices(surface->grid, steps, normals, surface->normals);
    return TARN_OK;
}

static float unpack_field(uint32_t bits)
{
    const int whole = (int)(bits & 0x7FFF) - (int)(bits & 0x8000);
    return (float)whole / TARN_NORMAL_UNIT;
}

tarn_vec3 tarn_normal_unpack(uint32_t normal)
{
    const float x = unpack_field(normal), z = unpack_field(normal >> 16);
    return (tarn_vec3){x, sqrtf(fmaxf(1 - x * x - z * z, 0)), z};
}
