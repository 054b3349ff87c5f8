/* From particles to heights: splat each as a point, then filter along z and along x.
 *
 * The filter is not the particle's own profile, whose square would make fronts too wide. It is the
 * particle's shadow, summed across one axis. Then a straight front along either axis is exact. */
#include "waves.h"

#include <string.h>

static int padded(const tarn_waves *waves, int cells)
{
    return cells + 2 * (waves->reach + 1);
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
            waves->taps[tap] += 1 + cosf(TARN_PI * lesser(hypotf((float)tap / radius, ((float)i + 0.5f) / SAMPLES), 1));
        total += (tap ? 2.0f : 1.0f) * waves->taps[tap];
    }
    for (int tap = 0; tap <= waves->reach; tap++)
        waves->taps[tap] *= sqrtf(TARN_PARTICLE_VOLUME) * radius / total;

    const size_t width = (size_t)padded(waves, def->width);
    waves->points = tarn_allocate(&def->runtime, width * (size_t)padded(waves, def->height), sizeof(float));
    waves->row = tarn_allocate(&def->runtime, width, sizeof(float));
    waves->field = tarn_allocate(&def->runtime, (size_t)(def->width + 2) * (size_t)(def->height + 2), sizeof(float));
    return waves->points && waves->row && waves->field;
}

static void splat(tarn_waves *waves)
{
    const int width = padded(waves, waves->def.width), height = padded(waves, waves->def.height);
    const float per_metre = 1 / waves->def.cell_size, now = waves->now, last_x = (float)(width - 1), last_z = (float)(height - 1);
    float *restrict points = waves->points;
    memset(points, 0, (size_t)width * (size_t)height * sizeof *points);
    for (const tarn_record *record = waves->records, *end = record + waves->used; record < end; record++) {
        const float gone = now - record->birth;
        const float x = (record->at.x + record->at.direction_x * gone) * per_metre + last_x / 2;
        const float z = (record->at.z + record->at.direction_z * gone) * per_metre + last_z / 2;
        if (record->at.amplitude == 0 || !(x >= 0 && x < last_x && z >= 0 && z < last_z))
            continue;
        const int column = (int)x, row = (int)z;
        const float across = x - (float)column, below = record->at.amplitude * (z - (float)row), above = record->at.amplitude - below;
        float *cell = points + (ptrdiff_t)row * width + column;
        cell[0] += above - above * across;
        cell[1] += above * across;
        cell[width] += below - below * across;
        cell[width + 1] += below * across;
    }
}

static void filter(const tarn_waves *waves, const float *restrict from, ptrdiff_t step, int count, float *restrict to)
{
    for (int x = 0; x < count; x++)
        to[x] = waves->taps[0] * from[x];
    for (int tap = 1; tap <= waves->reach; tap++) {
        const float weight = waves->taps[tap];
        for (int x = 0; x < count; x++)
            to[x] += weight * (from[x - tap * step] + from[x + tap * step]);
    }
}

/* `field` is cell (0, 0) of rows that have a ring. */
void tarn_waves_fill(tarn_waves *waves, float *field)
{
    const int width = padded(waves, waves->def.width), margin = waves->reach + 1;
    if (waves->count > 0)
        splat(waves);
    for (int z = 0; z < waves->def.height; z++) {
        float *row = field + (ptrdiff_t)z * (waves->def.width + 2);
        if (waves->count == 0) {
            memset(row, 0, (size_t)waves->def.width * sizeof *row);
            continue;
        }
        filter(waves, waves->points + (ptrdiff_t)(z + margin) * width, width, width, waves->row);
        filter(waves, waves->row + margin, 1, waves->def.width, row);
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
