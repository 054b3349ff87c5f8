/* The flow as it is sampled and drawn, and the statistics of its waves. */
#include "world.h"

static const float wet_bank_height = 0.26f;
static const float drying_seconds = 25, min_dampness = -0.2f, max_dampness = 3;
static const float breaker_index =
    0.35f; /* the short waves' greatest significant height, over the depth */
static const float exposure_seconds = 1.5f; /* over which it follows the depth and the shelter */
static const float max_slope = 2;
static const float averaging_seconds = 180, min_averaging_seconds = 15;

typedef struct writing {
    tarn_world *world;
    tarn_state_buffer *state;
    const tarn_state_buffer *last;
    float drying, easing, exposure_per_depth;
} writing;

/* From a cell's level to a neighbour's, or 0 if that is dry. */
static inline float rise_to(const float *depth, const float *bed, ptrdiff_t step)
{
    const float rise = (bed[step] - bed[0]) + (depth[step] - depth[0]);
    return depth[step] > TARN_FILM_DEPTH ? rise : 0;
}

/* As if every cell were wet. */
static void write_row(const writing *job, int z, int first, int count)
{
    const tarn_world *world = job->world;
    const tarn_flow_planes *p = &world->flow->planes;
    const ptrdiff_t from = tarn_flow_cell(world->flow, first, z),
                    to = tarn_world_cell(world, first, z), stride = p->stride;
    const float *depth = p->depth + from, *bed = p->bed + from, *u = p->u + from, *v = p->v + from,
                *foam = p->foam + from,
                *shelter = world->shelter + (ptrdiff_t)(z / 2) * tarn_halved(world->width),
                per_span = 0.5f / world->def.land.spacing;
    tarn_world_current *restrict currents = job->state->currents + to;
    for (int i = 0; i < count; i++)
        currents[i] = (tarn_world_current){(u[i] + u[i + 1]) / 2, (v[i] + v[i + stride]) / 2,
                                           foam[i], depth[i] - TARN_FILM_DEPTH};
    float *restrict slope_x = world->lines, *restrict slope_z = slope_x + count,
                    *restrict exposure = slope_z + count;
    for (int i = 0; i < count; i++)
        slope_x[i] =
            clamp((rise_to(depth + i, bed + i, 1) - rise_to(depth + i, bed + i, -1)) * per_span,
                  -max_slope, max_slope);
    for (int i = 0; i < count; i++)
        slope_z[i] = clamp(
            (rise_to(depth + i, bed + i, stride) - rise_to(depth + i, bed + i, -stride)) * per_span,
            -max_slope, max_slope);
    for (int i = 0; i < count; i++)
        exposure[i] = minf(shelter[(first + i) / 2], depth[i] * job->exposure_per_depth);
    tarn_world_surface *surfaces = job->state->surfaces + to;
    const tarn_world_surface *last = job->last->surfaces + to;
    for (int i = 0; i < count; i++) {
        const float wet = minf(1 + (depth[i] - TARN_FILM_DEPTH) * (1 / wet_bank_height),
                               max_dampness),
                    dry = maxf(minf(last[i].dampness, 1) - job->drying, min_dampness),
                    eased = last[i].exposure + (exposure[i] - last[i].exposure) * job->easing;
        /* However quickly the water drains, the short waves' troughs stay over the bed. */
        surfaces[i] =
            (tarn_world_surface){slope_x[i], slope_z[i], depth[i] > TARN_FILM_DEPTH ? wet : dry,
                                 minf(eased, 2 * depth[i] * job->exposure_per_depth)};
    }
}

/* A dry cell takes its deepest neighbour's level. The depth then crosses 0 where the surface meets
 * the ground, not at the cell's border. */
static void write_dry_cell(const writing *job, int x, int z)
{
    const tarn_flow_planes *p = &job->world->flow->planes;
    const ptrdiff_t cell = tarn_flow_cell(job->world->flow, x, z),
                    at = tarn_world_cell(job->world, x, z);
    ptrdiff_t deepest = 0;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            deepest = p->depth[cell + row * p->stride + column] > p->depth[cell + deepest]
                          ? row * p->stride + column
                          : deepest;
    job->state->currents[at].depth += minf(rise_to(p->depth + cell, p->bed + cell, deepest), 0);
    job->state->currents[at].foam = p->foam[cell + deepest];
    job->state->surfaces[at].slope_x = job->state->surfaces[at].slope_z = 0;
}

void tarn_world_write_state(tarn_world *world, tarn_state_buffer *state,
                            const tarn_state_buffer *last, tarn_flow_area area, float seconds)
{
    const float short_height =
        4 * sqrtf(tarn_world_variance(world, world->carried_cascades, TARN_OCEAN_CASCADES));
    const writing job = {world,
                         state,
                         last,
                         seconds / drying_seconds,
                         minf(seconds / exposure_seconds, 1),
                         breaker_index / (short_height + 1e-3f)};
    const ptrdiff_t stride = world->flow->planes.stride;
    for (int z = area.z; z < area.z + area.height; z++) {
        write_row(&job, z, area.x, area.width);
        const float *depth = world->flow->planes.depth + tarn_flow_cell(world->flow, 0, z);
        float *restrict nearby = world->lines + 1; /* the deepest of three rows */
        for (int x = area.x - 1; x <= area.x + area.width; x++)
            nearby[x] = maxf(maxf(depth[x - stride], depth[x + stride]), depth[x]);
        for (int x = area.x; x < area.x + area.width; x++)
            if (depth[x] <= TARN_FILM_DEPTH &&
                maxf(maxf(nearby[x - 1], nearby[x + 1]), nearby[x]) > TARN_FILM_DEPTH)
                write_dry_cell(&job, x, z);
    }
    state->revision = ++world->revision;
}

/* Running means: of the level over the tide, or on land of the depth; and of its variance. */
void tarn_world_gather_statistics(tarn_world *world, float seconds)
{
    world->averaged_seconds = minf(world->averaged_seconds + seconds, averaging_seconds);
    const float weight = seconds / (min_averaging_seconds + world->averaged_seconds + seconds),
                tide = world->forcing.level;
    for (int z = 0; z < world->height; z++) {
        const float *restrict depth = world->flow->planes.depth + tarn_flow_cell(world->flow, 0, z),
                              *restrict bed = world->bed + tarn_world_cell(world, 0, z);
        float *restrict mean = world->mean_level + tarn_world_cell(world, 0, z),
                        *restrict variance = world->level_variance + tarn_world_cell(world, 0, z);
        for (int x = 0; x < world->width; x++) {
            const float change = depth[x] + minf(bed[x] - tide, 0) - mean[x],
                        next = variance[x] + weight * (change * change - variance[x]);
            mean[x] += fabsf(change) > 1e-9f ? weight * change : 0;
            variance[x] = next > 1e-12f ? next : 0;
        }
    }
}

tarn_world_statistics tarn_world_statistics_at(const tarn_world *world, int x, int z)
{
    if (!world || x < 0 || z < 0 || x >= world->def.land.width || z >= world->def.land.height)
        return (tarn_world_statistics){0};
    x += world->margin;
    z += world->margin;
    const ptrdiff_t cell = tarn_world_cell(world, x, z);
    const float exposure = world->after.surfaces[cell].exposure,
                variance =
                    world->level_variance[cell] +
                    exposure * exposure *
                        tarn_world_variance(world, world->carried_cascades, TARN_OCEAN_CASCADES);
    return (tarn_world_statistics){4 * sqrtf(variance),
                                   world->flow->planes.peak[tarn_flow_cell(world->flow, x, z)] +
                                       (world->bed[cell] - world->ground[cell])};
}
