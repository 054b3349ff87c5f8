/* Resamples an elevation map.
 *
 * Averaging lowers a narrow dike and fills a narrow channel, so downsampled terrain is then
 * hydrologically conditioned. A coarse cell's floor is the lowest fine sample in its footprint. The
 * sill (spill elevation) between two neighbours is the level that water must reach to flow from one
 * floor to the other. First, channel cells are lowered to their sills. Then, where both of two
 * neighbours are below their sill, one is raised to it. */
#include "io/elevation/elevation_formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include TARN_STB_RESIZE_HEADER

struct footprint {
    int x, z, end_x, end_z;
};

struct resampling {
    const float *fine;
    int fine_width, fine_height;
    float *coarse;
    int width, height;
    uint32_t *lowest;
    bool *is_channel;
    float *levels; /* sill_between's scratch: two footprints */
};

static int first_sample_in(int index, int samples, int cells)
{
    return (int)(((int64_t)2 * index * samples + cells - 1) / (2 * (int64_t)cells));
}

/* The fine samples whose centres lie in a coarse cell; when upsampling, the nearest sample. */
static struct footprint footprint_of(const struct resampling *grids, int x, int z)
{
    struct footprint footprint = {first_sample_in(x, grids->fine_width, grids->width),
                                  first_sample_in(z, grids->fine_height, grids->height),
                                  first_sample_in(x + 1, grids->fine_width, grids->width),
                                  first_sample_in(z + 1, grids->fine_height, grids->height)};
    if (grids->fine_width < grids->width)
        footprint.end_x = (footprint.x = (2 * x + 1) * grids->fine_width / (2 * grids->width)) + 1;
    if (grids->fine_height < grids->height)
        footprint.end_z =
            (footprint.z = (2 * z + 1) * grids->fine_height / (2 * grids->height)) + 1;
    return footprint;
}

static void find_lowest(const struct resampling *grids)
{
    for (int i = 0; i < grids->width * grids->height; i++) {
        const struct footprint footprint = footprint_of(grids, i % grids->width, i / grids->width);
        int lowest = footprint.z * grids->fine_width + footprint.x;
        for (int z = footprint.z; z < footprint.end_z; z++)
            for (int at = z * grids->fine_width + footprint.x;
                 at < z * grids->fine_width + footprint.end_x; at++)
                lowest = grids->fine[at] < grids->fine[lowest] ? at : lowest;
        grids->lowest[i] = (uint32_t)lowest;
    }
}

static float floor_of(const struct resampling *grids, int cell)
{
    return grids->fine[grids->lowest[cell]];
}

/* A cheap upper bound on the sill: the highest sample on an L-shaped path between the floors. */
static float sill_bound(const struct resampling *grids, int first, int second)
{
    int at = (int)grids->lowest[first];
    const int goal = (int)grids->lowest[second], width = grids->fine_width;
    float highest = grids->fine[at];
    while (at != goal) {
        at += at % width != goal % width ? (at % width < goal % width ? 1 : -1)
              : at < goal                ? width
                                         : -width;
        highest = fmaxf(highest, grids->fine[at]);
    }
    return highest;
}

/* The sill: the highest sample on the minimax path between the two floors, within the two
 * footprints. Relaxes by alternating forward and backward sweeps. `second` is east or south. */
static float sill_between(const struct resampling *grids, int first, int second)
{
    const struct footprint near = footprint_of(grids, first % grids->width, first / grids->width),
                           far = footprint_of(grids, second % grids->width, second / grids->width);
    const int width = far.end_x - near.x, count = width * (far.end_z - near.z),
              corner = near.z * grids->fine_width + near.x;
    const int start = (int)grids->lowest[first] - corner,
              goal = (int)grids->lowest[second] - corner;
    const float bound = sill_bound(grids, first, second);
    float *levels = grids->levels;
    for (int i = 0; i < count; i++)
        levels[i] = bound;
    levels[start / grids->fine_width * width + start % grids->fine_width] = floor_of(grids, first);
    for (bool changed = true, backwards = false; changed; backwards = !backwards) {
        changed = false;
        for (int k = 0; k < count; k++) {
            const int i = backwards ? count - 1 - k : k, x = i % width;
            const float lowest_neighbour =
                            fminf(fminf(levels[i - (x > 0)], levels[i + (x < width - 1)]),
                                  fminf(levels[i >= width ? i - width : i],
                                        levels[i + width < count ? i + width : i])),
                        level = fmaxf(lowest_neighbour,
                                      grids->fine[corner + i / width * grids->fine_width + x]);
            changed |= level < levels[i];
            levels[i] = fminf(levels[i], level);
        }
    }
    return levels[goal / grids->fine_width * width + goal % grids->fine_width];
}

/* Valley depth (sign 1) or ridge height (sign -1): how far the floors on both sides lie above or
 * below this cell's floor, maximised over direction. A plane or a bowl gives little. */
static float relief_across(const struct resampling *grids, int cell, float sign)
{
    static const int directions[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1},
                                        {2, 0}, {0, 2}, {2, 2}, {2, -2}};
    const int x = cell % grids->width, z = cell / grids->width;
    float maximum = 0;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        const int across = directions[i][0], down = abs(directions[i][1]),
                  step = directions[i][1] * grids->width + across;
        if (x >= across && x + across < grids->width && z >= down && z + down < grids->height)
            maximum = fmaxf(maximum,
                            fminf(sign * (floor_of(grids, cell - step) - floor_of(grids, cell)),
                                  sign * (floor_of(grids, cell + step) - floor_of(grids, cell))));
    }
    return maximum;
}

/* Water must enter and leave, so it crosses a cell at the second lowest of the four sills. The
 * map's edge is open: its sill is the cell's floor. */
static float spill_level(const struct resampling *grids, int cell)
{
    const int x = cell % grids->width, z = cell / grids->width;
    const float own = floor_of(grids, cell),
                sills[] = {x > 0 ? sill_between(grids, cell - 1, cell) : own,
                           x < grids->width - 1 ? sill_between(grids, cell, cell + 1) : own,
                           z > 0 ? sill_between(grids, cell - grids->width, cell) : own,
                           z < grids->height - 1 ? sill_between(grids, cell, cell + grids->width)
                                                 : own};
    return fminf(fmaxf(fminf(sills[0], sills[1]), fminf(sills[2], sills[3])),
                 fminf(fmaxf(sills[0], sills[1]), fmaxf(sills[2], sills[3])));
}

static void preserve_channels_and_crests(const struct resampling *grids)
{
    for (int cell = 0; cell < grids->width * grids->height; cell++) {
        const float excess = grids->coarse[cell] - floor_of(grids, cell);
        if (excess < 0 && relief_across(grids, cell, -1) > -excess)
            grids->coarse[cell] = floor_of(grids, cell);
        const float bank_height = excess > 0 ? relief_across(grids, cell, 1) : 0;
        const float level =
            2 * bank_height > excess && bank_height > 0 ? spill_level(grids, cell) : INFINITY;
        grids->is_channel[cell] =
            level < grids->coarse[cell] && grids->coarse[cell] - level < 2 * bank_height;
        if (grids->is_channel[cell])
            grids->coarse[cell] = level;
    }
}

static void preserve_sill(const struct resampling *grids, int first, int second)
{
    const float coarse_level = fmaxf(grids->coarse[first], grids->coarse[second]),
                higher_floor = fmaxf(floor_of(grids, first), floor_of(grids, second));
    if (sill_bound(grids, first, second) <= fmaxf(coarse_level, higher_floor))
        return;
    const float sill = sill_between(grids, first, second);
    const bool raises_first = grids->is_channel[first] != grids->is_channel[second]
                                  ? grids->is_channel[second]
                                  : grids->coarse[first] > grids->coarse[second];
    if (sill > fmaxf(coarse_level, higher_floor))
        grids->coarse[raises_first ? first : second] = sill;
}

static float *resized(const struct elevation *map, int width, int height)
{
    float *values = calloc((size_t)width * (size_t)height, sizeof *values);
    const stbir_filter filter = width < map->width ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE;
#ifdef STBIR_INCLUDE_STB_IMAGE_RESIZE2_H
    if (values && stbir_resize(map->values, map->width, map->height, 0, values, width, height, 0,
                               STBIR_1CHANNEL, STBIR_TYPE_FLOAT, STBIR_EDGE_CLAMP, filter))
        return values;
#else
    if (values &&
        stbir_resize_float_generic(map->values, map->width, map->height, 0, values, width, height,
                                   0, 1, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, filter,
                                   STBIR_COLORSPACE_LINEAR, NULL))
        return values;
#endif
    free(values);
    return NULL;
}

/* Takes ownership of `values`, even on failure. */
static bool replace_samples(struct elevation *map, float *values, int width, int height,
                            struct failure *failure)
{
    bool *outside = map->outside ? calloc((size_t)width * (size_t)height, sizeof *outside) : NULL;
    if (!values || (map->outside && !outside)) {
        free(values);
        free(outside);
        return fail_memory(failure);
    }
    for (int i = 0; outside && i < width * height; i++)
        outside[i] = map->outside[(2 * (i / width) + 1) * map->height / (2 * height) * map->width +
                                  (2 * (i % width) + 1) * map->width / (2 * width)];
    free(map->values);
    free(map->outside);
    map->values = values;
    map->outside = outside;
    const double scale_x = (double)map->width / width, scale_z = (double)map->height / height;
    double *t = map->geo.transform;
    memcpy(t,
           (double[]){t[0], t[1] * scale_x, t[2] * scale_z, t[3], t[4] * scale_x, t[5] * scale_z},
           sizeof map->geo.transform);
    map->spacing_x *= scale_x;
    map->spacing_z *= scale_z;
    map->width = width;
    map->height = height;
    return true;
}

bool elevation_resample(struct elevation *map, int width, int height, struct failure *failure)
{
    return (width == map->width && height == map->height) ||
           replace_samples(map, resized(map, width, height), width, height, failure);
}

bool elevation_resample_land(struct elevation *map, int width, int height, uint32_t *lowest,
                             struct failure *failure)
{
    struct resampling grids = {map->values, map->width, map->height, NULL, width, height};
    grids.lowest = lowest;
    find_lowest(&grids);
    if (width == map->width && height == map->height)
        return true;
    grids.coarse = resized(map, width, height);
    grids.is_channel = calloc((size_t)width * (size_t)height, sizeof *grids.is_channel);
    grids.levels = calloc(2 * (size_t)(map->width / width + 2) * (size_t)(map->height / height + 2),
                          sizeof *grids.levels);
    const bool has_memory = grids.coarse && grids.is_channel && grids.levels;
    if (has_memory)
        preserve_channels_and_crests(&grids);
    for (int cell = 0; has_memory && cell < width * height; cell++) {
        if (cell % width < width - 1)
            preserve_sill(&grids, cell, cell + 1);
        if (cell / width < height - 1)
            preserve_sill(&grids, cell, cell + width);
    }
    free(grids.is_channel);
    free(grids.levels);
    if (!has_memory)
        free(grids.coarse);
    return replace_samples(map, has_memory ? grids.coarse : NULL, width, height, failure);
}
