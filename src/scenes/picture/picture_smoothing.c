/* Takes the grid's own pattern out of the heights that are drawn.
 *
 * Rain sets a single cell, which is as much checkerboard mode as wave, and the rule spreads that
 * mode into a square of speckles. The blur G = [1 2 1] / 4, along each axis, has no response at the
 * Nyquist frequency, but it also dims the rings. So what is drawn is
 *
 *     G^3 (1 + sharpening * (1 - G)) heights,
 *
 * which leaves long waves alone, keeps rings of 5 to 12 cells, and is all but zero under 3. */
#include "scenes/picture/picture.h"

#include <stdlib.h>
#include <string.h>

enum { PLANES = 3 };

static const float sharpening = 9;

/* One axis of the blur. Both planes have the layout of `shape`. Walls have a zero-gradient boundary
 * condition. */
static void blur_axis(tarn_heights shape, const float *speeds, ptrdiff_t step,
                      const float *restrict from, float *restrict to)
{
    for (int z = 0; z < shape.height; z++) {
        const ptrdiff_t start = z * shape.stride, end = start + shape.width;
        for (ptrdiff_t i = start; !speeds && i < end; i++)
            to[i] = (from[i - step] + from[i + step]) * 0.25f + from[i] * 0.5f;
        for (ptrdiff_t i = start; speeds && i < end; i++) {
            const float before = speeds[i - step] > 0 ? from[i - step] : from[i],
                        after = speeds[i + step] > 0 ? from[i + step] : from[i];
            to[i] = speeds[i] > 0 ? (before + after) * 0.25f + from[i] * 0.5f : 0;
        }
    }
}

/* Ghost cells copy the far side if the water wraps, and otherwise repeat the edge. */
static void fill_ghost_cells(tarn_heights shape, bool wraps, float *plane)
{
    const int width = shape.width, height = shape.height;
    for (float *row = plane; row < plane + height * shape.stride; row += shape.stride) {
        row[-1] = row[wraps ? width - 1 : 0];
        row[width] = row[wraps ? 0 : width - 1];
    }
    const size_t bytes = (size_t)width * sizeof *plane;
    memcpy(plane - shape.stride, plane + (wraps ? height - 1 : 0) * shape.stride, bytes);
    memcpy(plane + height * shape.stride, plane + (wraps ? 0 : height - 1) * shape.stride, bytes);
}

static bool is_periodic(const struct picture *picture)
{
    return sheet_setting(&picture->scene, SHEET_EDGES)->word == TARN_EDGES_WRAP;
}

static void blur(const struct picture *picture, tarn_heights shape, const float *from,
                 float *scratch, float *to)
{
    const float *speeds = tarn_grid_speeds(picture->sheet.grid).cells;
    blur_axis(shape, speeds, 1, from, scratch);
    fill_ghost_cells(shape, is_periodic(picture), scratch);
    blur_axis(shape, speeds, shape.stride, scratch, to);
    fill_ghost_cells(shape, is_periodic(picture), to);
}

bool picture_smooth_heights(struct picture *picture, tarn_heights *heights, struct failure *failure)
{
    const size_t cells = (size_t)heights->stride * (size_t)(heights->height + 2);
    if (picture->smoothed_cells != cells) {
        free(picture->smoothed);
        picture->smoothed = calloc(PLANES * cells, sizeof *picture->smoothed);
        picture->smoothed_cells = picture->smoothed ? cells : 0;
    }
    if (!picture->smoothed)
        return fail_memory(failure);
    float *scratch = picture->smoothed + heights->stride + 1, *blurred = scratch + cells,
          *result = blurred + cells;
    for (int pass = 0; pass < 3; pass++)
        blur(picture, *heights, pass ? blurred : heights->cells, scratch, blurred);
    blur(picture, *heights, blurred, scratch, result);
    for (size_t i = 0; i < cells - (size_t)heights->stride - 1; i++)
        result[i] = blurred[i] + sharpening * (blurred[i] - result[i]);
    fill_ghost_cells(*heights, is_periodic(picture), result);
    heights->cells = result;
    return true;
}
