/* From particles to heights: splat each as a point, then apply a separable filter along z and x.
 *
 * The 1D filter is not the particle's own profile, whose outer product would make fronts too wide.
 * It is the particle's projection onto one axis, which makes a straight front along either axis
 * exact. */
#include "../kernels.h"
#include "waves.h"

#include <string.h>

enum { BATCH = 256 };

static int padded(const tarn_waves *waves, int cells)
{
    return cells + 2 * (waves->reach + 1);
}

static size_t plane_size(const tarn_waves *waves)
{
    return (size_t)padded(waves, waves->def.width) * (size_t)padded(waves, waves->def.height);
}

/* Large numbers of particles are splatted in chunks, each onto its own plane. The chunk count
 * doesn't depend on the thread count, so neither do the sums. */
static int chunk_count(const tarn_waves *waves, size_t particles)
{
    const size_t chunk_size = plane_size(waves) / 8 + 16384;
    return particles > 8 * chunk_size ? 4 : particles > chunk_size ? 2 : 1;
}

bool tarn_waves_make_field(tarn_waves *waves)
{
    enum { SAMPLES = 256 };
    const tarn_waves_def *def = &waves->def;
    const float radius = def->radius / def->cell_size;
    waves->reach = (int)radius;
    float total = 0;
    for (int tap = 0; tap <= waves->reach; tap++) {
        for (int i = 0; i < SAMPLES; i++)
            waves->taps[tap] +=
                1 +
                tarn_cosf(TARN_PI *
                          minf(tarn_hypotf((float)tap / radius, ((float)i + 0.5f) / SAMPLES), 1));
        total += (tap ? 2.0f : 1.0f) * waves->taps[tap];
    }
    for (int tap = 0; tap <= waves->reach; tap++)
        waves->taps[tap] *= sqrtf(TARN_PARTICLE_VOLUME) * radius / total;

    const size_t width = (size_t)padded(waves, def->width);
    waves->points = tarn_allocate(
        &def->runtime, plane_size(waves) * (size_t)chunk_count(waves, def->budget), sizeof(float));
    waves->row = tarn_allocate(&def->runtime, width, sizeof(float));
    waves->field = tarn_allocate(
        &def->runtime, (size_t)(def->width + 2) * (size_t)(def->height + 2), sizeof(float));
    return waves->points && waves->row && waves->field;
}

/* Positions are computed first, in branch-free loops. The scattered additions then follow each
 * other closely enough for many of their cache misses to overlap. */
static void splat_batch(const tarn_waves *waves, const tarn_record *records, int count,
                        float *restrict points)
{
    const int width = padded(waves, waves->def.width), height = padded(waves, waves->def.height);
    const float per_metre = 1 / waves->def.cell_size, now = waves->now,
                middle_x = (float)(width - 1) / 2, middle_z = (float)(height - 1) / 2;
    float xs[BATCH], zs[BATCH], amplitudes[BATCH];
    int cells[BATCH];
    for (int i = 0; i < count; i++) {
        tarn_fetch_ahead(records + i, BATCH * sizeof *records);
        const float travelled = now - records[i].birth;
        xs[i] = records[i].at.x + records[i].at.direction_x * travelled;
        zs[i] = records[i].at.z + records[i].at.direction_z * travelled;
        amplitudes[i] = records[i].at.amplitude;
    }
    /* Particles outside the field land on the margin's outermost cells, beyond the filter's
     * reach. */
    for (int i = 0; i < count; i++) {
        const float x = clamp(xs[i] * per_metre + middle_x, 0, 2 * middle_x - 0.002f),
                    z = clamp(zs[i] * per_metre + middle_z, 0, 2 * middle_z - 0.002f);
        const int column = (int)x, row = (int)z;
        xs[i] = x - (float)column;
        zs[i] = (z - (float)row) * amplitudes[i];
        cells[i] = row * width + column;
    }
    for (int i = 0; i < count; i++) {
        const float below = zs[i], above = amplitudes[i] - below;
        /* This order stops the compiler pairing adjacent cells, which would make a load wait on a
         * neighbouring store. */
        float *cell = points + cells[i];
        cell[0] += above - above * xs[i];
        cell[width] += below - below * xs[i];
        cell[1] += above * xs[i];
        cell[width + 1] += below * xs[i];
    }
}

static void splat_chunk(void *context, size_t chunk)
{
    const tarn_waves *waves = context;
    const size_t chunks = (size_t)chunk_count(waves, waves->used),
                 end = waves->used * (chunk + 1) / chunks;
    float *points =
        memset(waves->points + chunk * plane_size(waves), 0, plane_size(waves) * sizeof(float));
    for (size_t first = waves->used * chunk / chunks; first < end; first += BATCH)
        splat_batch(waves, waves->records + first, end - first < BATCH ? (int)(end - first) : BATCH,
                    points);
}

static void splat(tarn_waves *waves)
{
    const int chunks = chunk_count(waves, waves->used);
    const size_t size = plane_size(waves);
    tarn_parallel_for(&waves->def.runtime, splat_chunk, waves, chunks);
    float *restrict total = waves->points;
    for (int chunk = 1; chunk < chunks; chunk++) {
        const float *restrict part = waves->points + (size_t)chunk * size;
        for (size_t i = 0; i < size; i++)
            total[i] += part[i];
    }
}

/* `field` points at cell (0, 0) of a plane with one ghost cell all round. */
void tarn_waves_fill(tarn_waves *waves, float *field)
{
    const int width = padded(waves, waves->def.width), margin = waves->reach + 1;
    const tarn_kernels *kernels = tarn_kernels_for(waves->def.runtime.simd);
    if (waves->count > 0)
        splat(waves);
    for (int z = 0; z < waves->def.height; z++) {
        float *row = field + (ptrdiff_t)z * (waves->def.width + 2);
        if (waves->count == 0) {
            memset(row, 0, (size_t)waves->def.width * sizeof *row);
            continue;
        }
        kernels->filter(waves->taps, waves->reach, waves->points + (ptrdiff_t)(z + margin) * width,
                        width, width, waves->row);
        kernels->filter(waves->taps, waves->reach, waves->row + margin, 1, waves->def.width, row);
    }
}

tarn_heights tarn_waves_heights(tarn_waves *waves)
{
    if (!waves)
        return (tarn_heights){0};
    float *field = waves->field + waves->def.width + 3;
    tarn_waves_fill(waves, field);
    return (tarn_heights){field, waves->def.width + 2, waves->def.width, waves->def.height};
}
