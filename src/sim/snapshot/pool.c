/* A pool's snapshot. */
#include "../pool/pool.h"
#include "../fingerprint.h"
#include "archive.h"

/* The next substep is warm started from a body's last pushes, even if the body has since been
 * removed. */
static void archive_footprint(tarn_archive *archive, void *simulation, size_t slot,
                              const tarn_body *body)
{
    tarn_pool *pool = simulation;
    const size_t width = (size_t)pool->def.width, height = (size_t)pool->def.height;
    tarn_footprint now = tarn_is_saving(archive) || tarn_is_applying(archive)
                             ? pool->floats[slot].now
                             : (tarn_footprint){0};
    now.left = (int)tarn_archive_u32(archive, (size_t)now.left, width - 1);
    now.top = (int)tarn_archive_u32(archive, (size_t)now.top, height - 1);
    now.columns = (int)tarn_archive_u32(archive, (size_t)now.columns, width - (size_t)now.left);
    now.rows = (int)tarn_archive_u32(archive, (size_t)now.rows, height - (size_t)now.top);
    const size_t count = (size_t)now.columns * (size_t)now.rows;
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, tarn_pool_reserve(pool, slot, body->shape, count),
                                 TARN_ERROR_MEMORY);
    for (size_t i = 0; i < count && archive->result == TARN_OK; i++) {
        tarn_slab slab = now.slabs && tarn_is_saving(archive) ? now.slabs[i] : (tarn_slab){0};
        slab.push = maxf(tarn_archive_float(archive, slab.push), 0); /* water never pulls */
        slab.volume = tarn_archive_float(archive, slab.volume);
        if (now.slabs && tarn_is_applying(archive))
            now.slabs[i] = slab;
    }
    if (tarn_is_applying(archive))
        pool->floats[slot].now = now;
}

static void contents(tarn_archive *archive, void *simulation)
{
    tarn_pool *pool = simulation;
    tarn_grid *grid = pool->grid;
    tarn_pool_def def = pool->def;
    tarn_archive_part(archive, 1);
    tarn_archive_match(archive, (uint64_t)def.width);
    tarn_archive_match(archive, (uint64_t)def.height);
    tarn_archive_match(archive, tarn_bits_of(def.cell_size));
    tarn_archive_match(archive, tarn_bits_of(def.step_seconds));
    tarn_archive_match(archive, pool->walls_fingerprint);

    tarn_archive_fields(
        archive, (float *[]){&def.tuning.depth, &def.tuning.damping, &def.tuning.rate, NULL});
    int substeps = 0;
    tarn_stencil stencil = grid->stencil;
    tarn_archive_require(archive, tarn_pool_plan(&def, &substeps, &stencil) == TARN_OK);
    const uint32_t steps = tarn_archive_u32(archive, pool->steps, UINT32_MAX);
    const double sum = tarn_archive_double(archive, pool->sum);
    const double added_height = tarn_archive_double(archive, pool->added_height);
    const float mean_level = tarn_archive_float(archive, pool->mean_level);
    tarn_archive_require(archive, fabs(sum) <= TARN_HUGE);
    tarn_archive_water(archive, &pool->water);
    const size_t slots = tarn_archive_bodies(archive, &pool->bodies, archive_footprint, pool);
    float *const planes[] = {grid->current, grid->previous, grid->potential, pool->pushes,
                             pool->pushes_before};
    /* The last two are all zeros until there has been a body. */
    for (size_t i = 0; i < sizeof planes / sizeof *planes; i++) {
        if (i < 3 || slots > 0)
            tarn_archive_rows(archive, planes[i], grid->stride, grid->width, grid->height);
        else if (tarn_is_applying(archive))
            memset(planes[i], 0, (size_t)(grid->stride * grid->height) * sizeof(float));
    }
    if (!tarn_is_applying(archive))
        return;
    for (size_t slot = 0; slot < pool->float_count; slot++) {
        tarn_float *afloat = &pool->floats[slot];
        afloat->before = (tarn_footprint){.slabs = afloat->before.slabs};
        if (slot >= pool->bodies.count)
            afloat->now = (tarn_footprint){.slabs = afloat->now.slabs};
    }
    pool->def = def;
    pool->substeps = substeps;
    pool->steps = steps;
    pool->sum = sum;
    pool->added_height = added_height;
    pool->mean_level = mean_level;
    grid->stencil = stencil;
}

tarn_result tarn_pool_save(const tarn_pool *pool, void *bytes, size_t capacity, size_t *size)
{
    return tarn_archive_save("POOL", contents, pool, bytes, capacity, size);
}

tarn_result tarn_pool_restore(tarn_pool *pool, const void *bytes, size_t size,
                              const tarn_shape *const *shapes, size_t shape_count)
{
    return tarn_archive_restore("POOL", contents, pool, bytes, size, shapes, shape_count);
}
