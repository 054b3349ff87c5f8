/* An ocean's cascades and wakes, as textures. */
#include "drawing.h"

static const double pattern_period = 9000; /* metres: the foam's patterns tile over this */
static const float window_border = 0.025f; /* of its side, over which a wake fades out */

static void blend_run(float *restrict out, const float *before, const float *now, int count,
                      float blend)
{
    for (int i = 0; i < count; i++)
        out[i] = before[i] + (now[i] - before[i]) * blend;
}

/* A row of a cascade, or of `heights` if there are any. It has one more cell at each end. */
static void read_row(const tarn_drawing *drawing, const tarn_cascade_state *cascade,
                     const float *heights, int z, tarn_ocean_cell *row)
{
    z = (z + TARN_CELLS) % TARN_CELLS;
    if (heights)
        for (int x = 0; x < TARN_CELLS; x++)
            row[x] = (tarn_ocean_cell){0, heights[z * drawing->ocean->fft.plan.stride + x], 0, 1};
    else
        blend_run(&row->x, &cascade->previous[(ptrdiff_t)z * TARN_CELL_STRIDE].x,
                  &cascade->cells[(ptrdiff_t)z * TARN_CELL_STRIDE].x, 4 * TARN_CELLS,
                  drawing->blend);
    row[-1] = row[TARN_CELLS - 1];
    row[TARN_CELLS] = row[0];
}

/* Writes the displacements, unless it is given `heights` to use instead. */
static void write_rows(tarn_drawing *drawing, int index, const float *heights, bool with_slopes)
{
    const tarn_cascade_state *cascade = &drawing->ocean->cascades[index];
    tarn_ocean_cell rows[3][TARN_CELLS + 2];
    for (int z = -2; z < TARN_CELLS; z++) {
        read_row(drawing, cascade, heights, z + 1, rows[(z + 2) % 3] + 1);
        if (z < 0)
            continue;
        const float *const near[] = {&rows[z % 3][1].x, &rows[(z + 1) % 3][1].x,
                                     &rows[(z + 2) % 3][1].x};
        if (!heights)
            tarn_drawing_store_row(drawing, TARN_TEXTURE_DISPLACEMENTS, index, z, near[1]);
        if (!with_slopes)
            continue;
        float *texels = tarn_drawing_row(drawing, TARN_TEXTURE_SLOPES, z);
        drawing->kernels->cascade_slopes(near, cascade->per_metre / 2, TARN_CELLS, texels);
        tarn_drawing_store_row(drawing, TARN_TEXTURE_SLOPES, index, z, texels);
    }
}

/* The finest waves may be too low to be worth sampling, but they still glitter. */
static void write_cascade(tarn_drawing *drawing, int index, double time)
{
    const float weight = drawing->ocean->cascades[index].weight;
    const bool has_slopes = tarn_drawing_has(drawing, TARN_TEXTURE_SLOPES),
               is_whole = index < TARN_OCEAN_CASCADES - 1 ? weight > 0 : weight == 1;
    if (weight > 0)
        write_rows(drawing, index, NULL, has_slopes && is_whole);
    if (has_slopes && !is_whole)
        write_rows(drawing, index, tarn_ocean_synthesise_heights(drawing->ocean, index, time),
                   true);
}

static float fade_at(int cell, int size)
{
    return clamp(((float)tarn_min(cell, size - 1 - cell) - 1) / (window_border * (float)size), 0,
                 1);
}

/* Blends a row of the window, from its first cell. It has one more cell at each end. */
static void unwrap_row(const tarn_ripples *window, const float *before, const float *now, int z,
                       float blend, float *row)
{
    const int size = window->def.size, first = (int)tarn_ripples_cell(window, window->first_x, 0);
    const ptrdiff_t start = tarn_ripples_cell(window, 0, window->first_z + z);
    blend_run(row, before + start + first, now + start + first, size - first, blend);
    blend_run(row + size - first, before + start, now + start, first, blend);
    row[-1] = row[size - 1];
    row[size] = row[0];
}

static void write_window(tarn_drawing *drawing, int index)
{
    const tarn_ripples *window = drawing->ocean->windows[index];
    const int size = window->def.size;
    float heights[3][TARN_FFT_MAX + 2], foam[TARN_FFT_MAX + 2], fades[TARN_FFT_MAX];
    for (int x = 0; x < size; x++)
        fades[x] = fade_at(x, size);
    for (int z = -2; z < size; z++) {
        unwrap_row(window, window->previous, window->height, z + 1, drawing->blend,
                   heights[(z + 2) % 3] + 1);
        if (z < 0)
            continue;
        unwrap_row(window, window->foam, window->foam, z, 1, foam + 1);
        const tarn_wake_rows rows = {
            {heights[z % 3] + 1, heights[(z + 1) % 3] + 1, heights[(z + 2) % 3] + 1},
            foam + 1,
            fades,
            fades[z],
            0.5f / window->def.cell_size};
        float *texels = tarn_drawing_row(drawing, TARN_TEXTURE_WAKES, z);
        drawing->kernels->wake_texels(&rows, size, texels);
        tarn_drawing_store_row(drawing, TARN_TEXTURE_WAKES, index, z, texels);
    }
    drawing->window_revisions[index] = window->revision;
}

/* `origin` is the caller's, in the sea's drifting coordinates. */
static bool is_seen(const tarn_drawing *drawing, const tarn_ripples *window, tarn_position origin,
                    const tarn_draw_view *view)
{
    const float cell = window->def.cell_size, side = (float)window->def.size * cell,
                reach = drawing->highest - drawing->lowest +
                        (drawing->def.world ? TARN_WORLD_MAX_TIDE : 0);
    const tarn_vec3 corner =
        vec((float)((double)window->first_x * cell - origin.x), drawing->lowest,
            (float)((double)window->first_z * cell - origin.z));
    return (window->has_waves || window->has_foam) &&
           tarn_drawing_has(drawing, TARN_TEXTURE_WAKES) &&
           tarn_is_in_frustum(view->view_projection, vec_sub(corner, vec(0, reach, 0)),
                              vec_add(corner, vec(side, 2 * reach, side)));
}

static void write_windows(tarn_drawing *drawing, tarn_position origin, const tarn_draw_view *view)
{
    int count = 0;
    for (int i = 0; i < tarn_min(drawing->ocean->window_count, TARN_DRAW_WINDOWS); i++) {
        const tarn_ripples *window = drawing->ocean->windows[i];
        const double size = window->def.size, per_metre = 1 / (size * window->def.cell_size);
        if (!is_seen(drawing, window, origin, view)) {
            tarn_set_row(drawing, TARN_ROW_WINDOWS + i, 1e-9f, 1e-9f, -1, -1);
            continue;
        }
        count = i + 1;
        if (drawing->window_revisions[i] != window->revision)
            write_window(drawing, i);
        tarn_set_row(drawing, TARN_ROW_WINDOWS + i, (float)per_metre, (float)per_metre,
                     (float)(origin.x * per_metre + (0.5 - (double)window->first_x) / size),
                     (float)(origin.z * per_metre + (0.5 - (double)window->first_z) / size));
    }
    drawing->frame.window_count = count;
    tarn_set_row(drawing, TARN_ROW_LAYERS, (float)count, 1, 0, 0);
}

static float fraction_of(double value)
{
    return (float)(value - floor(value));
}

void tarn_draw_sea(tarn_drawing *drawing, const tarn_draw_view *view)
{
    const float blend = view->blend;
    const tarn_ocean *ocean = drawing->ocean;
    const double lag = (1 - blend) * ocean->step_seconds, time = ocean->time - lag;
    const tarn_position shift = tarn_water_shift(drawing->water),
                        drift = tarn_ocean_drift_now(ocean),
                        origin = {shift.x - drift.x + lag * ocean->fleet.current.x, 0,
                                  shift.z - drift.z + lag * ocean->fleet.current.z};
    const bool has_new_blend = drawing->is_new || drawing->blend != blend,
               has_changed = has_new_blend || drawing->ocean_revision != ocean->revision;
    for (int i = 0; i < TARN_DRAW_WINDOWS && has_new_blend; i++)
        drawing->window_revisions[i] = 0;
    drawing->blend = blend;
    drawing->ocean_revision = ocean->revision;
    float slope_variance = 0;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        const tarn_cascade_state *cascade = &ocean->cascades[i];
        if (has_changed && i < ocean->cascade_count)
            write_cascade(drawing, i, time);
        tarn_set_row(drawing, TARN_ROW_CASCADES + i,
                     fraction_of(origin.x / cascade->length + 0.5 / TARN_CELLS),
                     fraction_of(origin.z / cascade->length + 0.5 / TARN_CELLS),
                     1 / cascade->length, cascade->weight > 0 ? 1.0f : 0.0f);
        slope_variance += tarn_cascade_sums(cascade, tarn_ocean_blend(ocean, time)).slope_variance;
    }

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
    write_windows(drawing, origin, view);
}
