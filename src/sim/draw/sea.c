/* An ocean's cascades and wakes, as textures. */
#include "drawing.h"

#include <string.h>

static const float min_normal_y = 0.35f;   /* where a crest folds over */
static const double pattern_period = 9000; /* metres: the foam's patterns tile over this */
static const float window_border = 0.025f; /* of its side, over which a wake fades out */

/* Cell (x, z) of a cascade goes to [(z + 1) * TARN_CELL_STRIDE + x + 1]. */
static void blend_cells(tarn_drawing *drawing, const tarn_cascade_state *cascade, float blend)
{
    for (int z = -1; z <= TARN_CELLS; z++) {
        const ptrdiff_t row = (ptrdiff_t)((z + TARN_CELLS) % TARN_CELLS) * TARN_CELL_STRIDE;
        tarn_ocean_cell *cells = drawing->cells + (ptrdiff_t)(z + 1) * TARN_CELL_STRIDE;
        const float *restrict before = (const float *)(cascade->previous + row),
                              *restrict now = (const float *)(cascade->cells + row);
        float *restrict to = (float *)(cells + 1);
        for (int i = 0; i < 4 * (TARN_CELLS + 1); i++)
            to[i] = before[i] + (now[i] - before[i]) * blend;
        cells[0] = cells[TARN_CELLS];
    }
}

static void write_slopes(tarn_drawing *drawing, float cells_per_metre)
{
    const float scale = cells_per_metre / 2;
    for (ptrdiff_t z = 0; z < TARN_CELLS; z++) {
        const tarn_ocean_cell *restrict row = drawing->cells + (z + 1) * TARN_CELL_STRIDE + 1;
        float *restrict texels = drawing->scratch + 4 * z * TARN_CELLS;
        for (ptrdiff_t x = 0; x < TARN_CELLS; x++) {
            const tarn_ocean_cell west = row[x - 1], east = row[x + 1],
                                  north = row[x - TARN_CELL_STRIDE],
                                  south = row[x + TARN_CELL_STRIDE];
            const tarn_vec3 normal =
                vec_cross(vec((south.x - north.x) * scale, (south.y - north.y) * scale,
                              (south.z - north.z) * scale + 1),
                          vec((east.x - west.x) * scale + 1, (east.y - west.y) * scale,
                              (east.z - west.z) * scale));
            const float to_slope = -1 / maxf(normal.y, min_normal_y), slope_x = normal.x * to_slope,
                        slope_z = normal.z * to_slope;
            texels[4 * x] = slope_x;
            texels[4 * x + 1] = slope_z;
            texels[4 * x + 2] = slope_x * slope_x + slope_z * slope_z;
            texels[4 * x + 3] = row[x].foam;
        }
    }
}

/* The finest waves are too low to be worth sampling, but they still glitter. */
static void synthesise_cells(tarn_drawing *drawing, int index, double time)
{
    const tarn_ocean *ocean = drawing->ocean;
    const float *heights = tarn_ocean_synthesise_heights(drawing->ocean, index, time);
    for (int z = -1; z <= TARN_CELLS; z++) {
        const float *row = heights + (z + TARN_CELLS) % TARN_CELLS * ocean->fft.plan.stride;
        tarn_ocean_cell *cells = drawing->cells + (ptrdiff_t)(z + 1) * TARN_CELL_STRIDE + 1;
        for (int x = 0; x < TARN_CELLS; x++)
            cells[x] = (tarn_ocean_cell){0, row[x], 0, 1};
        cells[-1] = cells[TARN_CELLS - 1];
        cells[TARN_CELLS] = cells[0];
    }
}

static void write_cascade(tarn_drawing *drawing, int index, float blend, double time)
{
    const tarn_cascade_state *cascade = &drawing->ocean->cascades[index];
    if (cascade->weight > 0) {
        blend_cells(drawing, cascade, blend);
        for (ptrdiff_t z = 0; z < TARN_CELLS; z++)
            memcpy(drawing->scratch + 4 * z * TARN_CELLS,
                   drawing->cells + (z + 1) * TARN_CELL_STRIDE + 1,
                   TARN_CELLS * sizeof *drawing->cells);
        tarn_drawing_store(drawing, TARN_TEXTURE_DISPLACEMENTS, index);
    }
    if (cascade->weight == 0 || (cascade->weight < 1 && index == TARN_OCEAN_CASCADES - 1))
        synthesise_cells(drawing, index, time);
    write_slopes(drawing, cascade->per_metre);
    tarn_drawing_store(drawing, TARN_TEXTURE_SLOPES, index);
}

static float fade_at(int cell, int size)
{
    return clamp(((float)tarn_min(cell, size - 1 - cell) - 1) / (window_border * (float)size), 0,
                 1);
}

/* A row of the window from its first cell, with one more at each end. */
static void unwrap_row(const tarn_ripples *window, int z, float blend, float *restrict heights)
{
    const int size = window->def.size, first = (int)((uint64_t)window->first_x % (uint64_t)size);
    const ptrdiff_t row = tarn_ripples_cell(window, 0, window->first_z + z);
    for (int i = 0; i < size + 2; i++) {
        const ptrdiff_t cell = row + ((first + i - 1) & (size - 1));
        heights[i] =
            window->previous[cell] + (window->height[cell] - window->previous[cell]) * blend;
    }
}

/* The surface is the B-spline through the heights, whose value at a cell is a mean of nine. */
static void write_window(tarn_drawing *drawing, int index, float blend)
{
    const tarn_ripples *window = drawing->ocean->windows[index];
    const int size = window->def.size;
    const float per_span = 0.5f / window->def.cell_size;
    float rows[3][TARN_FFT_MAX + 2];
    for (int z = -1; z < 1; z++)
        unwrap_row(window, z, blend, rows[z + 1]);
    for (int z = 0; z < size; z++) {
        unwrap_row(window, z + 1, blend, rows[(z + 2) % 3]);
        const float *north = rows[z % 3] + 1, *middle = rows[(z + 1) % 3] + 1,
                    *south = rows[(z + 2) % 3] + 1, row_fade = fade_at(z, size);
        float *restrict texels = drawing->scratch + 4 * (ptrdiff_t)z * size;
        for (ptrdiff_t x = 0; x < size; x++) {
            const float fade = minf(row_fade, fade_at((int)x, size)),
                        west = north[x - 1] + 4 * middle[x - 1] + south[x - 1],
                        here = north[x] + 4 * middle[x] + south[x],
                        east = north[x + 1] + 4 * middle[x + 1] + south[x + 1];
            texels[4 * x] = fade * per_span * (middle[x + 1] - middle[x - 1]);
            texels[4 * x + 1] = fade * per_span * (south[x] - north[x]);
            texels[4 * x + 2] = fade * (west + 4 * here + east) * (1.0f / 36);
            texels[4 * x + 3] =
                fade *
                window->foam[tarn_ripples_cell(window, window->first_x + x, window->first_z + z)];
        }
    }
    tarn_drawing_store(drawing, TARN_TEXTURE_WAKES, index);
}

/* `origin` is the caller's, in the sea's drifting coordinates. */
static void write_windows(tarn_drawing *drawing, tarn_position origin, float blend)
{
    int count = 0;
    for (int i = 0; i < tarn_min(drawing->ocean->window_count, TARN_DRAW_WINDOWS); i++) {
        const tarn_ripples *window = drawing->ocean->windows[i];
        const double size = window->def.size, per_metre = 1 / (size * window->def.cell_size);
        const bool is_still = !window->has_waves && !window->has_foam;
        if (is_still) {
            tarn_set_row(drawing, TARN_ROW_WINDOWS + i, 1e-9f, 1e-9f, -1, -1);
            continue;
        }
        count = i + 1;
        write_window(drawing, i, blend);
        tarn_set_row(drawing, TARN_ROW_WINDOWS + i, (float)per_metre, (float)per_metre,
                     (float)(origin.x * per_metre + (0.5 - (double)window->first_x) / size),
                     (float)(origin.z * per_metre + (0.5 - (double)window->first_z) / size));
    }
    tarn_set_row(drawing, TARN_ROW_LAYERS, (float)count, 1, 0, 0);
}

static float fraction_of(double value)
{
    return (float)(value - floor(value));
}

void tarn_draw_sea(tarn_drawing *drawing, float blend)
{
    const tarn_ocean *ocean = drawing->ocean;
    const double lag = (1 - blend) * ocean->step_seconds, time = ocean->time - lag;
    const tarn_position shift = tarn_water_shift(drawing->water),
                        drift = tarn_ocean_drift_now(ocean),
                        origin = {shift.x - drift.x + lag * ocean->fleet.current.x, 0,
                                  shift.z - drift.z + lag * ocean->fleet.current.z};
    const bool has_changed = drawing->is_new || drawing->time != ocean->time ||
                             drawing->blend != blend ||
                             drawing->significant_height != ocean->significant_height ||
                             drawing->first_height != ocean->cascades[1].cells->y;
    drawing->time = ocean->time;
    drawing->blend = blend;
    drawing->significant_height = ocean->significant_height;
    drawing->first_height = ocean->cascades[1].cells->y;
    float slope_variance = 0;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        const tarn_cascade_state *cascade = &ocean->cascades[i];
        if (has_changed)
            write_cascade(drawing, i, blend, time);
        tarn_set_row(drawing, TARN_ROW_CASCADES + i,
                     fraction_of(origin.x / cascade->length + 0.5 / TARN_CELLS),
                     fraction_of(origin.z / cascade->length + 0.5 / TARN_CELLS),
                     1 / cascade->length, cascade->weight > 0 ? 1.0f : 0.0f);
        slope_variance += tarn_cascade_sums(cascade, tarn_ocean_blend(ocean, time)).slope_variance;
    }
    write_windows(drawing, origin, blend);

    /* Capillary ripples, which no cascade has, grow with the rest. */
    const float heading = ocean->def.wind_direction * (TARN_PI / 180),
                reach = 2.5f * ocean->significant_height + 1.5f;
    tarn_set_row(drawing, TARN_ROW_SEA, ocean->significant_height,
                 tarn_whitecap_cover(ocean->now.wind), 1e-4f + 2 * slope_variance * slope_variance,
                 0);
    tarn_set_row(drawing, TARN_ROW_PATTERNS, (float)remainder(origin.x, pattern_period),
                 (float)remainder(origin.z, pattern_period), tarn_sinf(heading),
                 tarn_cosf(heading));
    tarn_set_row(drawing, TARN_ROW_LEVELS, (float)-shift.y, (float)-shift.y, 0,
                 (float)fmod(time + 64, 64));
    drawing->lowest = (float)-shift.y - reach;
    drawing->highest = (float)-shift.y + reach;
}
