/* Changes a map's number of samples.
 *
 * A mean lowers a narrow dike and fills a narrow channel. So land is then conditioned: each new
 * cell stands for the lowest old sample in it, and the sill between two neighbours is the height
 * that water must reach to get from one's lowest sample to the other's. A channel's cells are
 * lowered to their sills, and then one of any two neighbours is raised to theirs. */
#include "io/elevation/elevation_formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include TARN_STB_RESIZE_HEADER

struct footprint {
    int x, z, end_x, end_z;
};

struct thinning {
    const float *fine;
    int fine_width, fine_height;
    float *coarse;
    int width, height;
    uint32_t *lowest;
    bool *is_channel;
    float *levels; /* room for two footprints */
};

static int first_in(int index, int samples, int cells)
{
    return (int)(((int64_t)2 * index * samples + cells - 1) / (2 * (int64_t)cells));
}

/* The old samples whose middles are in a cell, or else the nearest. */
static struct footprint footprint_of(const struct thinning *job, int x, int z)
{
    struct footprint part = {first_in(x, job->fine_width, job->width),
                             first_in(z, job->fine_height, job->height),
                             first_in(x + 1, job->fine_width, job->width),
                             first_in(z + 1, job->fine_height, job->height)};
    if (job->fine_width < job->width)
        part.end_x = (part.x = (2 * x + 1) * job->fine_width / (2 * job->width)) + 1;
    if (job->fine_height < job->height)
        part.end_z = (part.z = (2 * z + 1) * job->fine_height / (2 * job->height)) + 1;
    return part;
}

static void find_lowest(const struct thinning *job)
{
    for (int i = 0; i < job->width * job->height; i++) {
        const struct footprint part = footprint_of(job, i % job->width, i / job->width);
        int lowest = part.z * job->fine_width + part.x;
        for (int z = part.z; z < part.end_z; z++)
            for (int at = z * job->fine_width + part.x; at < z * job->fine_width + part.end_x; at++)
                lowest = job->fine[at] < job->fine[lowest] ? at : lowest;
        job->lowest[i] = (uint32_t)lowest;
    }
}

static float floor_of(const struct thinning *job, int cell)
{
    return job->fine[job->lowest[cell]];
}

/* The highest sample on one way from the first's lowest to the second's, which no sill exceeds. */
static float sill_bound(const struct thinning *job, int first, int second)
{
    int at = (int)job->lowest[first];
    const int goal = (int)job->lowest[second], width = job->fine_width;
    float highest = job->fine[at];
    while (at != goal) {
        at += at % width != goal % width ? (at % width < goal % width ? 1 : -1)
              : at < goal                ? width
                                         : -width;
        highest = fmaxf(highest, job->fine[at]);
    }
    return highest;
}

/* The minimax path within the two footprints, by sweeping to and fro. `second` is east or south. */
static float sill_between(const struct thinning *job, int first, int second)
{
    const struct footprint near = footprint_of(job, first % job->width, first / job->width),
                           far = footprint_of(job, second % job->width, second / job->width);
    const int width = far.end_x - near.x, count = width * (far.end_z - near.z),
              corner = near.z * job->fine_width + near.x;
    const int start = (int)job->lowest[first] - corner, goal = (int)job->lowest[second] - corner;
    const float bound = sill_bound(job, first, second);
    float *levels = job->levels;
    for (int i = 0; i < count; i++)
        levels[i] = bound;
    levels[start / job->fine_width * width + start % job->fine_width] = floor_of(job, first);
    for (bool fell = true, backwards = false; fell; backwards = !backwards) {
        fell = false;
        for (int k = 0; k < count; k++) {
            const int i = backwards ? count - 1 - k : k, x = i % width;
            const float beside = fminf(fminf(levels[i - (x > 0)], levels[i + (x < width - 1)]),
                                       fminf(levels[i >= width ? i - width : i],
                                             levels[i + width < count ? i + width : i])),
                        level = fmaxf(beside, job->fine[corner + i / width * job->fine_width + x]);
            fell |= level < levels[i];
            levels[i] = fminf(levels[i], level);
        }
    }
    return levels[goal / job->fine_width * width + goal % job->fine_width];
}

/* How far the cells on both sides stand above its floor, or for a negative sign below it, in the
 * direction where that is most. A plane or a bowl gives little. */
static float relief_across(const struct thinning *job, int cell, float sign)
{
    static const int ways[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0}, {0, 2}, {2, 2}, {2, -2}};
    const int x = cell % job->width, z = cell / job->width;
    float maximum = 0;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const int across = ways[i][0], down = abs(ways[i][1]),
                  step = ways[i][1] * job->width + across;
        if (x >= across && x + across < job->width && z >= down && z + down < job->height)
            maximum =
                fmaxf(maximum, fminf(sign * (floor_of(job, cell - step) - floor_of(job, cell)),
                                     sign * (floor_of(job, cell + step) - floor_of(job, cell))));
    }
    return maximum;
}

/* Water passes through a cell at the second lowest of its sills. The map's edge has none. */
static float passing_level(const struct thinning *job, int cell)
{
    const int x = cell % job->width, z = cell / job->width;
    const float own = floor_of(job, cell),
                sills[] = {x > 0 ? sill_between(job, cell - 1, cell) : own,
                           x < job->width - 1 ? sill_between(job, cell, cell + 1) : own,
                           z > 0 ? sill_between(job, cell - job->width, cell) : own,
                           z < job->height - 1 ? sill_between(job, cell, cell + job->width) : own};
    return fminf(fmaxf(fminf(sills[0], sills[1]), fminf(sills[2], sills[3])),
                 fminf(fmaxf(sills[0], sills[1]), fmaxf(sills[2], sills[3])));
}

static void keep_channels_and_crests(const struct thinning *job)
{
    for (int cell = 0; cell < job->width * job->height; cell++) {
        const float excess = job->coarse[cell] - floor_of(job, cell);
        if (excess < 0 && relief_across(job, cell, -1) > -excess)
            job->coarse[cell] = floor_of(job, cell);
        const float banks = excess > 0 ? relief_across(job, cell, 1) : 0;
        const float level = 2 * banks > excess && banks > 0 ? passing_level(job, cell) : INFINITY;
        job->is_channel[cell] = level < job->coarse[cell] && job->coarse[cell] - level < 2 * banks;
        if (job->is_channel[cell])
            job->coarse[cell] = level;
    }
}

static void keep_sill(const struct thinning *job, int first, int second)
{
    const float held = fmaxf(job->coarse[first], job->coarse[second]),
                floors = fmaxf(floor_of(job, first), floor_of(job, second));
    if (sill_bound(job, first, second) <= fmaxf(held, floors))
        return;
    const float sill = sill_between(job, first, second);
    const bool raises_first = job->is_channel[first] != job->is_channel[second]
                                  ? job->is_channel[second]
                                  : job->coarse[first] > job->coarse[second];
    if (sill > fmaxf(held, floors))
        job->coarse[raises_first ? first : second] = sill;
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

/* Takes the values over, even if it fails. */
static bool adopt(struct elevation *map, float *values, int width, int height,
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
    const double wider = (double)map->width / width, deeper = (double)map->height / height;
    double *t = map->geo.transform;
    memcpy(t, (double[]){t[0], t[1] * wider, t[2] * deeper, t[3], t[4] * wider, t[5] * deeper},
           sizeof map->geo.transform);
    map->spacing_x *= wider;
    map->spacing_z *= deeper;
    map->width = width;
    map->height = height;
    return true;
}

bool elevation_resample(struct elevation *map, int width, int height, struct failure *failure)
{
    return (width == map->width && height == map->height) ||
           adopt(map, resized(map, width, height), width, height, failure);
}

bool elevation_resample_land(struct elevation *map, int width, int height, uint32_t *lowest,
                             struct failure *failure)
{
    struct thinning job = {map->values, map->width, map->height, NULL, width, height};
    job.lowest = lowest;
    find_lowest(&job);
    if (width == map->width && height == map->height)
        return true;
    job.coarse = resized(map, width, height);
    job.is_channel = calloc((size_t)width * (size_t)height, sizeof *job.is_channel);
    job.levels = calloc(2 * (size_t)(map->width / width + 2) * (size_t)(map->height / height + 2),
                        sizeof *job.levels);
    const bool has_memory = job.coarse && job.is_channel && job.levels;
    if (has_memory)
        keep_channels_and_crests(&job);
    for (int cell = 0; has_memory && cell < width * height; cell++) {
        if (cell % width < width - 1)
            keep_sill(&job, cell, cell + 1);
        if (cell / width < height - 1)
            keep_sill(&job, cell, cell + width);
    }
    free(job.is_channel);
    free(job.levels);
    if (!has_memory)
        free(job.coarse);
    return adopt(map, has_memory ? job.coarse : NULL, width, height, failure);
}
