/* A grid's snapshot. */
#include "../definitions.h"
#include "../grid/storage.h"
#include "archive.h"

/* Planes that the snapshot has and the grid lacks. They are staged here until nothing can fail. */
typedef struct staging {
    tarn_grid *grid;
    bool *walls;
    float *speeds, *open, *potential;
} staging;

static void archive_plane(tarn_archive *archive, const tarn_grid *grid, float *plane)
{
    tarn_archive_rows(archive, plane ? plane - tarn_margin_offset(grid) : NULL, grid->stride,
                      grid->tiles.width, grid->tiles.height);
    if (tarn_is_applying(archive) && grid->edges == TARN_EDGES_WRAP)
        tarn_edges_wrap(grid, plane);
}

/* A bit for each cell, 32 to a word. */
static void archive_walls(tarn_archive *archive, bool *walls, size_t count)
{
    for (size_t first = 0; first < count; first += 32) {
        const size_t bits = count - first < 32 ? count - first : 32;
        uint32_t word = 0;
        for (size_t i = 0; i < bits && archive->pass == TARN_WRITING; i++)
            word |= (uint32_t)walls[first + i] << i;
        word = tarn_archive_u32(archive, word, UINT32_MAX);
        for (size_t i = 0; i < bits && tarn_is_applying(archive); i++)
            walls[first + i] = word >> i & 1;
    }
}

typedef struct optional_planes {
    bool walls, speeds, open, potential;
} optional_planes;

static bool reserve(staging *work, optional_planes has, size_t cells)
{
    const tarn_grid *grid = work->grid;
    return (!has.walls || grid->walls ||
            (work->walls = tarn_allocate(&grid->runtime, cells, sizeof(bool)))) &&
           (!has.speeds || grid->speeds ||
            (work->speeds = tarn_allocate(&grid->runtime, cells, sizeof(float)))) &&
           (!has.open || grid->open || (work->open = tarn_plane_create(grid))) &&
           (!has.potential || grid->potential || (work->potential = tarn_plane_create(grid)));
}

/* Leaves the grid with the planes that it needs, and `work` with those that it doesn't. */
#define EXCHANGE(work, has, name) \
    if ((has).name != ((work)->grid->name != NULL)) { \
        void *const spare = (work)->name; \
        (work)->name = (work)->grid->name; \
        (work)->grid->name = spare; \
    }

static optional_planes archive_optional_planes(tarn_archive *archive, staging *work, size_t cells)
{
    const tarn_grid *grid = work->grid;
    optional_planes has;
    has.walls = tarn_archive_u32(archive, grid->walls != NULL, 1);
    has.speeds = tarn_archive_u32(archive, grid->speeds != NULL, 1);
    /* A pool's grid has a potential too, but that is the pool's to save. */
    has.potential = tarn_archive_u32(archive, grid->water.kind != NULL, 1);
    /* A tarn_water pointer that has been handed out must stay valid. */
    tarn_archive_fail_unless(archive, has.potential || !grid->water.kind,
                             TARN_ERROR_SNAPSHOT_FOREIGN);
    has.open = has.walls || has.speeds || grid->edges == TARN_EDGES_REFLECT;
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, reserve(work, has, cells), TARN_ERROR_MEMORY);
    if (tarn_is_applying(archive)) {
        EXCHANGE(work, has, walls)
        EXCHANGE(work, has, speeds)
        EXCHANGE(work, has, open)
        EXCHANGE(work, has, potential)
    }
    return has;
}

static void contents(tarn_archive *archive, void *simulation)
{
    staging *work = simulation;
    tarn_grid *grid = work->grid;
    const size_t cells = (size_t)grid->width * (size_t)grid->height;
    tarn_archive_part(archive, 1);
    tarn_archive_match(archive, (uint64_t)grid->width);
    tarn_archive_match(archive, (uint64_t)grid->height);
    const uint64_t added_sponge = (uint64_t)tarn_max(grid->margin - TARN_MIN_SPONGE, 0);
    tarn_archive_match(archive, added_sponge << 32 | grid->edges);

    tarn_stencil stencil = grid->stencil;
    stencil.rule = (tarn_rule)tarn_archive_u32(archive, stencil.rule, TARN_RULE_SHALLOW);
    stencil.damping = tarn_archive_float(archive, stencil.damping);
    /* Other rules never look at the rate, so it may be anything. */
    stencil.rate = tarn_archive_float(archive, fabsf(stencil.rate) <= 1 ? stencil.rate : -1);
    const double pumped = tarn_archive_double(archive, grid->pumped);
    const optional_planes has = archive_optional_planes(archive, work, cells);
    tarn_grid_scale scale = grid->scale;
    tarn_archive_fields(archive, (float *[]){&scale.cell_size, &scale.height, &scale.step_seconds,
                                             &scale.depth, NULL});
    tarn_archive_require(archive,
                         tarn_stencil_is_stable(&stencil) &&
                             (!has.potential || tarn_grid_scale_check(&scale, NULL) == TARN_OK));
    tarn_archive_water(archive, &grid->water);

    if (has.walls)
        archive_walls(archive, grid->walls, cells);
    if (has.speeds)
        tarn_archive_floats(archive, grid->speeds, cells, 0, 1);
    archive_plane(archive, grid, grid->current);
    archive_plane(archive, grid, grid->previous);
    if (has.potential)
        archive_plane(archive, grid, grid->potential);
    if (!tarn_is_applying(archive))
        return;
    grid->stencil = stencil;
    grid->pumped = pumped;
    grid->scale = scale;
    grid->water.kind = has.potential ? &tarn_grid_kind : NULL;
    if (has.open)
        tarn_grid_lay_medium(grid);
    tarn_grid_disturbed(grid, tarn_full_field(grid));
}

tarn_result tarn_grid_save(const tarn_grid *grid, void *bytes, size_t capacity, size_t *size)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    tarn_grid view = *grid;
    return tarn_archive_save("GRID", contents, &(staging){&view}, bytes, capacity, size);
}

tarn_result tarn_grid_restore(tarn_grid *grid, const void *bytes, size_t size)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    staging work = {grid};
    const tarn_result result = tarn_archive_restore("GRID", contents, &work, bytes, size, NULL, 0);
    tarn_release(&grid->runtime, work.walls);
    tarn_release(&grid->runtime, work.speeds);
    tarn_plane_destroy(grid, work.open);
    tarn_plane_destroy(grid, work.potential);
    return result;
}
