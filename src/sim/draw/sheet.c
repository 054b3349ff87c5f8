/* Any other water, sampled on a rectangle. It is drawn as one window of wakes, over a bed. */
#include "drawing.h"

enum { BATCH = 32 };

/* Fills in the surface's texels, and the bed's but for their slopes. */
static void sample_sheet(tarn_drawing *drawing, tarn_position shift, float *surface, float *bed)
{
    const tarn_drawing_def *def = &drawing->def;
    for (int z = 0; z < def->rows; z++) {
        for (int first = 0; first < def->columns; first += BATCH) {
            const int count = tarn_min(def->columns - first, BATCH);
            tarn_place places[BATCH];
            tarn_sample samples[BATCH] = {{0}};
            for (int i = 0; i < count; i++)
                places[i] = (tarn_place){
                    (float)((first + i - (def->columns - 1) / 2.0) * def->spacing - shift.x),
                    (float)((z - (def->rows - 1) / 2.0) * def->spacing - shift.z)};
            tarn_water_sample(drawing->water, places, (size_t)count, samples);
            for (const tarn_sample *sample = samples; sample < samples + count;
                 sample++, surface += 4, bed += 4) {
                const float to_slope = -1 / maxf(sample->normal.y, 0.1f);
                surface[0] = sample->normal.x * to_slope;
                surface[1] = sample->normal.z * to_slope;
                surface[2] = (float)(sample->height + shift.y);
                surface[3] = sample->foam;
                bed[0] = surface[2] - sample->depth;
                bed[3] = sample->depth;
                drawing->lowest = minf(drawing->lowest, sample->height);
                drawing->highest = maxf(drawing->highest, sample->height);
            }
        }
    }
}

static void find_bed_slopes(const tarn_drawing *drawing, float *bed)
{
    const ptrdiff_t columns = drawing->def.columns, rows = drawing->def.rows;
    for (ptrdiff_t i = 0; i < columns * rows; i++) {
        float *texel = bed + 4 * i;
        texel[1] = (texel[i % columns + 1 < columns ? 4 : 0] - texel[i % columns > 0 ? -4 : 0]) /
                   (2 * drawing->def.spacing);
        texel[2] = (texel[i / columns + 1 < rows ? 4 * columns : 0] -
                    texel[i >= columns ? -4 * columns : 0]) /
                   (2 * drawing->def.spacing);
    }
}

void tarn_draw_sheet(tarn_drawing *drawing)
{
    const tarn_drawing_def *def = &drawing->def;
    const tarn_position shift = tarn_water_shift(drawing->water);
    drawing->lowest = INFINITY;
    drawing->highest = -INFINITY;
    float *surface = drawing->scratch, *bed = surface + 4 * (ptrdiff_t)def->columns * def->rows;
    sample_sheet(drawing, shift, surface, bed);
    find_bed_slopes(drawing, bed);
    tarn_drawing_store(drawing, TARN_TEXTURE_WAKES, 0, surface);
    tarn_drawing_store(drawing, TARN_TEXTURE_BED, 0, bed);
    drawing->frame.window_count = 1;
    const double per_x = 1 / ((double)def->columns * def->spacing),
                 per_z = 1 / ((double)def->rows * def->spacing);
    const int rows[] = {TARN_ROW_WINDOWS, TARN_ROW_CELLS};
    for (int i = 0; i < 2; i++)
        tarn_set_row(drawing, rows[i], (float)per_x, (float)per_z, (float)(0.5 + shift.x * per_x),
                     (float)(0.5 + shift.z * per_z));
    tarn_set_row(drawing, TARN_ROW_SEA, 0, 0, 2e-4f, 0);
    tarn_set_row(drawing, TARN_ROW_PATTERNS, 0, 0, 0, 1);
    tarn_set_row(drawing, TARN_ROW_LEVELS, (float)-shift.y, (float)-shift.y, 0, 0);
    tarn_set_row(drawing, TARN_ROW_LAYERS, 1, 0, 0, 0);
}
