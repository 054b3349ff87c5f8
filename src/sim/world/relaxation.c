/* How the ocean drives the flow. In a zone along each side, the level and the velocity are drawn
 * toward those of the ocean's long waves, ever faster toward the edge. The difference, which is
 * whatever the land has sent back, so dies away there.
 *
 * The zone is a perfectly matched layer (Berenger 1994; Navon, Neta and Hussaini 2004), so that a
 * slanting wave is not reflected either. The difference in level is split into what flowed across
 * the zone, which is damped, and what flowed along it, which is not. */
#include "world.h"

#include <string.h>

enum { ZONE = TARN_RELAXATION_CELLS };

static const float attenuation = 4; /* nepers, for a long wave that crosses the zone */
/* These two keep eddies and a lasting difference from building up. */
static const float tangential_fraction =
    0.05f;                                   /* of the damping, for the velocity along the zone */
static const float leak_fraction = 0.015f;   /* of the edge's damping, for what flowed along it */
static const float min_forced_depth = 0.5f;  /* metres */
static const float max_first_height = 0.35f; /* of the first waves, over the depth */

static float zone_depth(const tarn_world *world, float level)
{
    return maxf(world->floor + level, min_forced_depth);
}

/* Velocities are staggered in time too: they carry the water through the next substep. */
void tarn_world_find_forcing(tarn_world *world, double time, float seconds)
{
    const tarn_ocean *ocean = world->ocean;
    tarn_forcing *forcing = &world->forcing;
    const tarn_position drift = tarn_ocean_drift_now(ocean);
    forcing->current = ocean->fleet.current;
    forcing->drift = (tarn_position){drift.x + forcing->current.x * (time - ocean->time), 0,
                                     drift.z + forcing->current.z * (time - ocean->time)};
    forcing->level = tarn_tide_at(&world->tide, time);
    if (world->carried_cascades > 0)
        tarn_ocean_long_waves(ocean, time, time + seconds / 2, zone_depth(world, forcing->level),
                              &forcing->waves);
}

/* `cell` is the flow's coordinate along an axis of `cells`. */
static tarn_spline_taps taps_at(const tarn_world *world, float cell, int cells, double drift)
{
    const double metres = (cell - (cells - 1) / 2.0) * world->def.land.spacing - drift,
                 tiles = metres / world->ocean->cascades[0].length;
    return tarn_spline_taps_at((float)((tiles - floor(tiles)) * TARN_CELLS));
}

static void find_column_taps(tarn_world *world)
{
    for (int x = 0; x < world->width; x++) {
        world->taps[x] = taps_at(world, (float)x, world->width, world->forcing.drift.x);
        world->taps[world->width + x] =
            taps_at(world, (float)x - 0.5f, world->width, world->forcing.drift.x);
    }
}

/* One row of a cascade's B-spline, with room for taps that pass either end. */
typedef struct cascade_row {
    float values[1 + TARN_CELLS + 3];
} cascade_row;

static void read_row(const tarn_world *world, const float *plane, float z,
                     cascade_row *restrict row)
{
    const tarn_spline_taps taps = taps_at(world, z, world->height, world->forcing.drift.z);
    const float *restrict from[4];
    for (int i = 0; i < 4; i++)
        from[i] = plane + (ptrdiff_t)((unsigned)(taps.first + i) % TARN_CELLS) *
                              world->ocean->fft.plan.stride;
    for (int x = 0; x < TARN_CELLS; x++)
        row->values[1 + x] = (from[0][x] * taps.weights[0] + from[1][x] * taps.weights[1]) +
                             (from[2][x] * taps.weights[2] + from[3][x] * taps.weights[3]);
    row->values[0] = row->values[TARN_CELLS];
    for (int i = 1; i <= 3; i++)
        row->values[TARN_CELLS + i] = row->values[i];
}

static inline float value_at(const cascade_row *row, const tarn_spline_taps *taps)
{
    const float *near = row->values + 1 + taps->first;
    return (near[0] * taps->weights[0] + near[1] * taps->weights[1]) +
           (near[2] * taps->weights[2] + near[3] * taps->weights[3]);
}

/* The long waves along a row of the flow: at its cells' middles, west faces and north faces. */
typedef struct wave_row {
    cascade_row level, u, v;
} wave_row;

static void read_waves(const tarn_world *world, int z, wave_row *row)
{
    const tarn_long_waves *waves = &world->forcing.waves;
    read_row(world, waves->height.re, (float)z, &row->level);
    read_row(world, waves->velocity.re, (float)z, &row->u);
    read_row(world, waves->velocity.im, (float)z - 0.5f, &row->v);
}

/* From 0 inside the zone to 1 at the edge. */
static inline float strength_at(float cell, int cells)
{
    const float penetration =
        maxf(1 - minf(cell + 0.5f, (float)cells - 0.5f - cell) * (1.0f / ZONE), 0);
    return penetration * penetration;
}

/* 1 - exp(-rate), nearly, and never over 1. */
static inline float fraction_for(float rate)
{
    return 1 - 1 / (1 + rate * (1 + rate / 2));
}

/* Whether the zone runs along z at a cell. In a corner it runs along the nearer side. */
static inline bool runs_along_z(const tarn_world *world, int x, int z)
{
    return tarn_min(x, world->width - 1 - x) < tarn_min(z, world->height - 1 - z);
}

typedef struct relaxing {
    float max_rate;      /* for one substep */
    float flux_to_level; /* the zone's depth times the substep, over a cell's size */
} relaxing;

static void relax_run(tarn_world *world, const wave_row *waves, int z, int first, int end,
                      relaxing by)
{
    const tarn_flow_planes *p = &world->flow->planes;
    const tarn_forcing *forcing = &world->forcing;
    const float row_rate = by.max_rate * strength_at((float)z, world->height),
                north_rate = by.max_rate * strength_at((float)z - 0.5f, world->height),
                row_fraction = fraction_for(row_rate),
                kept = 1 - fraction_for(leak_fraction * by.max_rate);
    float *along = world->split_level + tarn_world_cell(world, 0, z);
    for (int x = first; x < end; x++) {
        const ptrdiff_t cell = tarn_flow_cell(world->flow, x, z);
        const float column_rate = by.max_rate * strength_at((float)x, world->width),
                    west_rate = by.max_rate * strength_at((float)x - 0.5f, world->width),
                    column_fraction = fraction_for(column_rate),
                    across_fraction = maxf(row_fraction, column_fraction),
                    along_fraction = minf(row_fraction, column_fraction);
        const float depth = maxf(forcing->level + value_at(&waves->level, &world->taps[x]) -
                                     p->bed[cell],
                                 0),
                    is_wet = depth > 0 ? 1.0f : 0.0f,
                    u = is_wet *
                        (forcing->current.x + value_at(&waves->u, &world->taps[world->width + x])),
                    v = is_wet * (forcing->current.z + value_at(&waves->v, &world->taps[x]));
        p->depth[cell] =
            maxf(p->depth[cell] - across_fraction * (p->depth[cell] - depth - along[x]) -
                     along_fraction * along[x],
                 0);
        along[x] *= is_wet * kept * (1 - along_fraction);
        if (x > 0)
            p->u[cell] +=
                (u - p->u[cell]) * fraction_for(west_rate + tangential_fraction * row_rate);
        if (z > 0)
            p->v[cell] +=
                (v - p->v[cell]) * fraction_for(north_rate + tangential_fraction * column_rate);

        /* What the difference in velocity will carry along the zone in the next substep. */
        const float eastward = by.flux_to_level * (p->u[cell] - u),
                    southward = by.flux_to_level * (p->v[cell] - v);
        along[x] += runs_along_z(world, x, z) ? southward : eastward;
        if (x > first && !runs_along_z(world, x - 1, z))
            along[x - 1] -= eastward;
        if (z > 0 && runs_along_z(world, x, z - 1))
            along[x - world->width] -= southward;
    }
}

void tarn_world_relax(tarn_world *world, float seconds)
{
    const int width = world->width, height = world->height;
    const float depth = zone_depth(world, world->forcing.level),
                ratio = seconds / world->def.land.spacing;
    const relaxing by = {3 * attenuation * sqrtf(TARN_GRAVITY * depth) * ratio / ZONE,
                         depth * ratio};
    find_column_taps(world);
    for (int z = 0; z < height; z++) {
        wave_row waves;
        read_waves(world, z, &waves);
        const bool is_whole = z < ZONE || z >= height - ZONE;
        relax_run(world, &waves, z, 0, is_whole ? width : ZONE, by);
        relax_run(world, &waves, z, is_whole ? width : width - ZONE, width, by);
    }
    const tarn_flow_area sides[] = {{0, 0, width, ZONE},
                                    {0, height - ZONE, width, ZONE},
                                    {0, 0, ZONE, height},
                                    {width - ZONE, 0, ZONE, height}};
    for (int i = 0; i < 4; i++)
        tarn_flow_refresh_area(world->flow, sides[i]);
}

/* The ocean's waves, as far as the depth and the shelter allow. They are not yet bent or shoaled.
 */
void tarn_world_fill(tarn_world *world, double time)
{
    tarn_flow *flow = world->flow;
    const tarn_flow_planes *p = &flow->planes;
    const float variance = tarn_world_variance(world, 0, world->carried_cascades),
                height = 4 * sqrtf(variance) + 1e-6f, tide = tarn_tide_at(&world->tide, time);
    tarn_flow_fill(flow, tide);
    float *const running_sums[] = {world->split_level, world->mean_level, world->level_variance};
    for (size_t i = 0; i < sizeof running_sums / sizeof *running_sums; i++)
        memset(running_sums[i], 0, tarn_world_cells(world) * sizeof(float));
    world->averaged_seconds = 0;
    tarn_world_find_shelter(world);
    tarn_world_find_forcing(world, time, world->def.step_seconds);
    find_column_taps(world);
    for (int z = 0; z < world->height; z++) {
        wave_row waves;
        read_waves(world, z, &waves);
        for (int x = 0; x < world->width; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            const float depth = minf(tide - p->bed[cell], minf(tide - p->bed[cell - 1],
                                                               tide - p->bed[cell - p->stride]));
            if (depth <= TARN_FLOW_DRY)
                continue;
            const float fraction = world->shelter[z / 2 * tarn_halved(world->width) + x / 2] *
                                   minf(max_first_height * depth / height, 1),
                        shoaling = fraction * sqrtf(zone_depth(world, tide) / depth);
            p->depth[cell] =
                maxf(p->depth[cell] + fraction * value_at(&waves.level, &world->taps[x]), 0);
            p->u[cell] = x > 0 ? shoaling * value_at(&waves.u, &world->taps[world->width + x]) +
                                     fraction * world->forcing.current.x
                               : 0;
            p->v[cell] = z > 0 ? shoaling * value_at(&waves.v, &world->taps[x]) +
                                     fraction * world->forcing.current.z
                               : 0;
            world->level_variance[tarn_world_cell(world, x, z)] = fraction * fraction * variance;
        }
    }
    tarn_flow_refresh_area(flow, tarn_flow_whole(flow));
}
