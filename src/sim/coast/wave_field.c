/* From particles to heights: splat each as a point, then filter along z and along x.
 *
 * The filter is not the particle's own profile, whose square would make fronts too wide. It is the
 * particle's shadow, summed across one axis. Then a straight front along either axis is exact. */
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

/* Many particles are splatted in shares, each on a plane of its own. How many doesn't depend on the
 * threads, so neither do the sums. */
static int fractions_for(const tarn_waves *waves, size_t particles)
{
    const size_t per_fraction = plane_size(waves) / 8 + 16384;
    return particles > 8 * per_fraction ? 4 : particles > per_fraction ? 2 : 1;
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
    waves->points =
        tarn_allocate(&def->runtime, plane_size(waves) * (size_t)fractions_for(waves, def->budget),
                      sizeof(float));
    waves->row = tarn_allocate(&def->runtime, width, sizeof(float));
    waves->field = tarn_allocate(
        &def->runtime, (size_t)(def->width + 2) * (size_t)(def->height + 2), sizeof(float));
    return waves->points && waves->row && waves->field;
}

/* Places come first, in a loop with no branches. The scattered additions then follow each other
 * closely enough for many of their cache misses to overlap. */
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
        const float gone = now - records[i].birth;
        xs[i] = records[i].at.x + records[i].at.direction_x * gone;
        zs[i] = records[i].at.z + records[i].at.direction_z * gone;
        amplitudes[i] = records[i].at.amplitude;
    }
    /* What is outside lands on the margin's outermost cells, which the filter doesn't reach. */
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
        /* In this order they can't be paired, where a load would wait on a neighbour's store. */
        float *cell = points + cells[i];
        cell[0] += above - above * xs[i];
        cell[width] += below - below * xs[i];
        cell[1] += above * xs[i];
        cell[width + 1] += below * xs[i];
    }
}

static void splat_fraction(void *context, size_t fraction)
{
    const tarn_waves *waves = context;
    const size_t fractions = (size_t)fractions_for(waves, waves->used),
                 end = waves->used * (fraction + 1) / fractions;
    float *points =
        memset(waves->points + fraction * plane_size(waves), 0, plane_size(waves) * sizeof(float));
    for (size_t first = waves->used * fraction / fractions; first < end; first += BATCH)
        splat_batch(waves, waves->records + first, end - first < BATCH ? (int)(end - first) : BATCH,
                    points);
}

static void splat(tarn_waves *waves)
{
    const int fractions = fractions_for(waves, waves->used);
    const size_t size = plane_size(waves);
    tarn_parallel_for(&waves->def.runtime, splat_fraction, waves, fractions);
    float *restrict total = waves->points;
    for (int fraction = 1; fraction < fractions; fraction++) {
        const float *restrict part = waves->points + (size_t)fraction * size;
        for (size_t i = 0; i < size; i++)
            total[i] += part[i];
    }
}

/* `field` is cell (0, 0) of rows that have a ring. */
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
