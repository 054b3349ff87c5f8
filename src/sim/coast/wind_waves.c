/* The wind's waves: an ocean's two longest cascades, resampled onto the field.
 *
 * They neither shoal nor refract. Their height is limited by the depth, as breaking would limit it,
 * and falls to 0 at the field's edge. */
#include "../ocean/ocean.h"
#include "surface.h"

#include <assert.h>

enum { CASCADES = 2, TAPS = 4 };

static const float breaker_index = 0.6f;   /* the largest significant height per metre of depth */
static const float swash_fraction = 0.12f; /* of the offshore height, left at the shore */
static const float min_depth = 0.1f;       /* m: the smallest depth that an ocean accepts */

static int wrapped(int cell)
{
    return (int)((unsigned)cell % TARN_CELLS);
}

static float cell_centre(int cell, float cell_size, float half)
{
    return ((float)cell + 0.5f) * cell_size - half;
}

/* In enclosed water, the fetch is limited to the field's width. */
static tarn_ocean_def offshore_def(const tarn_sea_surface *sea)
{
    const tarn_terrain land = sea->terrain;
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = sea->wind;
    def.wind_direction = TARN_SEA_WIND_DIRECTION;
    def.step_seconds = sea->waves->def.step_seconds;
    def.runtime = sea->runtime;
    if (!land.heights)
        return def;
    bool is_open = false;
    float depth = min_depth;
    for (int z = 0; z < land.height; z++) {
        for (int x = 0; x < land.width; x++) {
            const float bed = land.heights[z * land.width + x];
            depth = maxf(depth, -bed);
            is_open |= bed < 0 && (x == 0 || z == 0 || x == land.width - 1 || z == land.height - 1);
        }
    }
    def.depth = minf(depth, TARN_WATER_DEEP);
    if (!is_open)
        def.fetch =
            clamp(2 * maxf(sea->waves->half_x, sea->waves->half_z) / 1000, 0.01f, def.fetch);
    return def;
}

static void measure_depths(tarn_sea_surface *sea)
{
    const tarn_waves *waves = sea->waves;
    for (int row = 0; row < waves->def.height; row++) {
        for (int column = 0; column < waves->def.width; column++) {
            const float x = cell_centre(column, waves->def.cell_size, waves->half_x),
                        z = cell_centre(row, waves->def.cell_size, waves->half_z);
            sea->depths[row * sea->stride + column] =
                sea->land ? -tarn_terrain_height_at(sea->terrain, x, z, NULL) : TARN_WATER_DEEP;
        }
    }
}

static void update_exposure(tarn_sea_surface *sea)
{
    const tarn_waves *waves = sea->waves;
    const float cell_size = waves->def.cell_size, half_x = waves->half_x,
                rim = minf(TARN_SEA_RIM, half_x / 4),
                height = tarn_ocean_describe(sea->offshore).significant_height + 1e-6f;
    if (sea->exposed_height == height)
        return;
    sea->exposed_height = height;
    for (int row = 0, width = waves->def.width; row < waves->def.height; row++) {
        const float from_end = waves->half_z - fabsf(cell_centre(row, cell_size, waves->half_z));
        const float *restrict depths = sea->depths + row * sea->stride;
        float *restrict exposure = sea->exposure + row * sea->stride;
        for (int x = 0; x < width; x++) {
            const float from_edge =
                minf(half_x - fabsf(cell_centre(x, cell_size, half_x)), from_end);
            exposure[x] = minf(from_edge / rim, 1) *
                          clamp(swash_fraction + breaker_index * depths[x] / height, 0, 1);
        }
    }
}

bool tarn_wind_waves_create(tarn_sea_surface *sea)
{
    const tarn_waves *waves = sea->waves;
    const size_t width = (size_t)waves->def.width;
    const tarn_ocean_def def = offshore_def(sea);
    sea->column_taps = tarn_allocate(&sea->runtime, CASCADES * width, sizeof *sea->column_taps);
    sea->resampled_rows = tarn_allocate(&sea->runtime, TAPS * width, sizeof(float));
    if (!sea->column_taps || !sea->resampled_rows ||
        tarn_ocean_create_longest(&def, CASCADES, &sea->offshore) != TARN_OK)
        return false;
    for (size_t i = 0; i < CASCADES * width; i++) {
        const float x = cell_centre((int)(i % width), waves->def.cell_size, waves->half_x),
                    cell = x * sea->offshore->cascades[i / width].per_metre;
        sea->column_taps[i] = tarn_spline_taps_at(fmodf(cell, TARN_CELLS));
        sea->column_taps[i].first = wrapped(sea->column_taps[i].first);
    }
    measure_depths(sea);
    sea->wind_change = (tarn_wind_change){sea->wind, sea->wind};
    return true;
}

void tarn_wind_waves_release(tarn_sea_surface *sea)
{
    tarn_ocean_destroy(sea->offshore);
    tarn_release(&sea->runtime, sea->column_taps);
    tarn_release(&sea->runtime, sea->resampled_rows);
}

static void change_offshore_wind(tarn_sea_surface *sea, float wind, float seconds)
{
    tarn_ocean_def weather = sea->offshore->def;
    weather.wind = wind;
    const tarn_result result = tarn_ocean_set_weather(sea->offshore, &weather, seconds);
    assert(result == TARN_OK);
    (void)result;
}

void tarn_wind_waves_set_wind(tarn_sea_surface *sea, float wind)
{
    sea->wind = wind;
    if (sea->steps > 0)
        return;
    /* Swap the wind waves in the current heights now, or the next step would read the change as a
     * velocity. */
    tarn_wind_waves_add(sea, -1);
    change_offshore_wind(sea, wind, 0);
    sea->wind_change = (tarn_wind_change){wind, wind};
    tarn_wind_waves_add(sea, 1);
}

void tarn_wind_waves_step(tarn_sea_surface *sea)
{
    tarn_wind_change *change = &sea->wind_change;
    if (!tarn_ocean_describe(sea->offshore).changing) {
        *change = (tarn_wind_change){change->to, sea->wind, sea->offshore->steps};
        if (change->from != change->to)
            change_offshore_wind(sea, change->to, TARN_SEA_WIND_SECONDS);
    }
    tarn_ocean_step(sea->offshore, 1);
}

static void set_offshore_steps(tarn_ocean *ocean, uint64_t steps)
{
    ocean->steps = steps;
    ocean->time = (double)steps * ocean->step_seconds;
}

/* A rollback must be fast, so it leaves the whitecaps, which are only drawn, and keeps a blend that
 * is the one it wants. */
void tarn_wind_waves_restore(tarn_sea_surface *sea, tarn_wind_change change)
{
    tarn_ocean *ocean = sea->offshore;
    const tarn_wind_change present = sea->wind_change;
    const uint64_t elapsed = sea->steps - change.first_step;
    if (change.from != present.from || change.to != present.to ||
        change.first_step != present.first_step || ocean->pending.is_pending ||
        elapsed <= TARN_WEATHER_STAGES) {
        set_offshore_steps(ocean, change.first_step);
        ocean->def.wind = change.from;
        tarn_ocean_adopt_weather(ocean, tarn_weather_of(&ocean->def));
        change_offshore_wind(sea, change.to, TARN_SEA_WIND_SECONDS);
        for (uint64_t step = 0; step < elapsed && ocean->pending.is_pending; step++) {
            set_offshore_steps(ocean, change.first_step + step);
            tarn_ocean_prepare_weather(ocean);
        }
    }
    sea->wind_change = change;
    set_offshore_steps(ocean, sea->steps);
    tarn_ocean_refresh(ocean);
    update_exposure(sea);
}

static void resample_row(const tarn_ocean_cell *cells, const tarn_spline_taps *taps, int count,
                         float *restrict row)
{
    for (int x = 0; x < count; x++) {
        const tarn_ocean_cell *near = cells + taps[x].first;
        const float *weights = taps[x].weights;
        row[x] = (near[0].y * weights[0] + near[1].y * weights[1]) +
                 (near[2].y * weights[2] + near[3].y * weights[3]);
    }
}

/* The B-spline is separable. Each row of the cascade is resampled along x once, and the last four
 * are cached, indexed by row modulo 4. */
static void add_cascade(tarn_sea_surface *sea, int index, float scale)
{
    const tarn_cascade_state *cascade = &sea->offshore->cascades[index];
    const tarn_waves *waves = sea->waves;
    const ptrdiff_t width = waves->def.width;
    int cached_row[TAPS] = {-1, -1, -1, -1};
    for (int z = 0; z < waves->def.height; z++) {
        tarn_spline_taps taps = tarn_spline_taps_at(
            cell_centre(z, waves->def.cell_size, waves->half_z) * cascade->per_metre);
        const float *rows[TAPS];
        for (int i = 0; i < TAPS; i++) {
            const int source = wrapped(taps.first + i);
            float *row = sea->resampled_rows + source % TAPS * width;
            if (cached_row[source % TAPS] != source)
                resample_row(cascade->cells + (ptrdiff_t)source * TARN_CELL_STRIDE,
                             sea->column_taps + index * width, (int)width, row);
            cached_row[source % TAPS] = source;
            rows[i] = row;
            taps.weights[i] *= scale;
        }
        sea->offshore->fft.kernels->add_rows(rows, taps.weights, sea->exposure + z * sea->stride,
                                             (int)width, sea->current + z * sea->stride);
    }
}

void tarn_wind_waves_add(tarn_sea_surface *sea, float scale)
{
    update_exposure(sea);
    for (int i = 0; i < CASCADES; i++) {
        const tarn_cascade_state *cascade = &sea->offshore->cascades[i];
        const float shortest_wave = cascade->length / TARN_BAND;
        if (cascade->weight > 0 && shortest_wave >= sea->waves->def.cell_size / 2)
            add_cascade(sea, i, scale);
    }
}
