/* Interpolates a grid's slopes to a picture's pixels, a strip at a time, for the refraction
 * kernel. */
#include "definitions.h"
#include "kernels.h"
#include "runtime.h"

#include <math.h>

enum { PIECES_PER_WORKER = 4, WORK_PER_PIXEL = 8 };

typedef struct refraction {
    const tarn_refraction_def *def;
    const tarn_kernels *kernels;
    tarn_heights heights;
    const uint8_t *source;
    uint8_t *target;
    int pieces;
} refraction;

/* A pixel's middle lies `fraction` of the way from `cell` to the next. */
typedef struct cell_position {
    int cell;
    float fraction;
} cell_position;

static cell_position locate(int pixel, int pixels, int cells)
{
    const double position = (pixel + 0.5) * cells / pixels - 0.5;
    if (position <= 0)
        return (cell_position){0, 0.0f};
    return position < cells - 1 ? (cell_position){(int)position, (float)(position - (int)position)}
                                : (cell_position){cells - 2, 1.0f};
}

/* The height's drop from a cell to the one `step` further on. */
static float height_drop(const float *height, ptrdiff_t step)
{
    return height[0] - height[step];
}

static void interpolate_slopes(const refraction *job, int z, const cell_position *columns,
                               tarn_slopes *slopes)
{
    const ptrdiff_t stride = job->heights.stride;
    const tarn_heights speeds = tarn_grid_speeds(job->def->walls);
    for (int i = 0; i < TARN_STRIP; i++) {
        const float *h = job->heights.cells + z * stride + columns[i].cell;
        float across[] = {height_drop(h, 1), height_drop(h + 1, 1)},
              down[] = {height_drop(h, stride), height_drop(h + 1, stride)};
        for (int side = 0; speeds.cells && side < 2; side++) {
            const float *open = speeds.cells + z * speeds.stride + columns[i].cell + side;
            across[side] = open[0] > 0 && open[1] > 0 ? across[side] : 0;
            down[side] = open[0] > 0 && open[speeds.stride] > 0 ? down[side] : 0;
        }
        slopes->across[i] = across[0] + (across[1] - across[0]) * columns[i].fraction;
        slopes->down[i] = down[0] + (down[1] - down[0]) * columns[i].fraction;
    }
}

/* Interpolates the strip's slopes to its row of pixels, and scales each by the pixel's strength. */
static void apply_strengths(tarn_strip *strip, tarn_slopes *scaled)
{
    const uint8_t *strengths =
        strip->def->strengths + (size_t)strip->y * (size_t)strip->def->width + strip->x;
    const tarn_slopes *upper = strip->upper, *lower = strip->lower;
    for (int i = 0; i < strip->count; i++) {
        const float strength = (float)strengths[i] / 255;
        scaled->across[i] =
            (upper->across[i] + (lower->across[i] - upper->across[i]) * strip->fraction) * strength;
        scaled->down[i] =
            (upper->down[i] + (lower->down[i] - upper->down[i]) * strip->fraction) * strength;
    }
    strip->upper = strip->lower = scaled;
}

static void draw_strip(const refraction *job, int left, int top, int bottom)
{
    const tarn_refraction_def *def = job->def;
    cell_position columns[TARN_STRIP];
    for (int i = 0; i < TARN_STRIP; i++)
        columns[i] = locate(left + i, def->width, job->heights.width);

    tarn_strip strip = {
        .def = def,
        .source = job->source,
        .x = left,
        .count = tarn_min(TARN_STRIP, def->width - left),
        .reach_x = def->bend * (float)def->width / (float)job->heights.width,
        .reach_y = def->bend * (float)def->height / (float)job->heights.height,
    };
    /* The two rows of cells that are in use, by parity. Most serve several rows of pixels. */
    tarn_slopes slopes[2], scaled = {0};
    int cached_row[2] = {-1, -1};
    for (strip.y = top; strip.y < bottom; strip.y++) {
        const cell_position row = locate(strip.y, def->height, job->heights.height);
        for (int z = row.cell; z <= row.cell + 1; z++) {
            if (cached_row[z % 2] != z)
                interpolate_slopes(job, z, columns, &slopes[z % 2]);
            cached_row[z % 2] = z;
        }
        strip.upper = &slopes[row.cell % 2];
        strip.lower = &slopes[(row.cell + 1) % 2];
        strip.fraction = row.fraction;
        if (def->strengths)
            apply_strengths(&strip, &scaled);
        job->kernels->refract(&strip, job->target + (size_t)strip.y * def->target_stride +
                                          (size_t)left * 4);
    }
}

static void draw_piece(void *context, size_t index)
{
    const refraction *job = context;
    const int top = tarn_piece_start(job->def->height, job->pieces, (int)index);
    const int bottom = tarn_piece_start(job->def->height, job->pieces, (int)index + 1);
    for (int left = 0; left < job->def->width; left += TARN_STRIP)
        draw_strip(job, left, top, bottom);
}

tarn_refraction_def tarn_refraction_default_def(int width, int height)
{
    const size_t stride = 4 * (size_t)tarn_max(width, 0);
    return (tarn_refraction_def){.width = width,
                                 .height = height,
                                 .source_stride = stride,
                                 .target_stride = stride,
                                 .bend = 0.125f,
                                 .light = 1.0f};
}

tarn_result tarn_refract(const tarn_refraction_def *def, tarn_heights heights,
                         const uint8_t *source, uint8_t *target)
{
    if (tarn_refraction_check_def(def, NULL) != TARN_OK || !source || !target || source == target ||
        !heights.cells || heights.width < 2 || heights.height < 2)
        return TARN_ERROR_ARGUMENT;
    const tarn_heights walls = tarn_grid_speeds(def->walls);
    if (def->walls && (walls.width != heights.width || walls.height != heights.height))
        return TARN_ERROR_ARGUMENT;
    tarn_runtime runtime;
    const tarn_result result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    const int workers =
        tarn_pieces_for(&runtime, (size_t)def->width * (size_t)def->height * WORK_PER_PIXEL);
    refraction job = {def, tarn_kernels_for(runtime.simd), heights, source,
                      .pieces = workers > 1 ? workers * PIECES_PER_WORKER : 1};
    job.target = target;
    tarn_parallel_for(&runtime, draw_piece, &job, job.pieces);
    return TARN_OK;
}
