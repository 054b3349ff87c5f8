/* Tracks the active tiles, so that dry land costs nothing. Water moves less than a cell in a
 * substep, so it can only reach a dry tile from one of that tile's neighbours. */
#include "flow.h"

#include <string.h>

enum { TILE = TARN_FLOW_TILE, MAX_BLOCK_ROWS = 2 * TILE };

void tarn_flow_measure_signals(tarn_flow *flow, tarn_block block, const float *u, const float *v)
{
    for (int z = block.z / TILE * TILE; z < block.z + block.height; z += TILE) {
        for (int x = block.x / TILE * TILE; x < block.x + block.width; x += TILE) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            flow->signals[z / TILE * flow->tiles_x + x / TILE] = flow->kernels->flow_signal(
                flow->planes.depth + cell, u + cell, v + cell, flow->planes.stride,
                tarn_min(TILE, flow->def.height - z));
        }
    }
}

void tarn_flow_refresh_area(tarn_flow *flow, tarn_flow_area area)
{
    const tarn_block block = {area.x, area.z, area.width, area.height};
    tarn_flow_fill_ghost_cells(flow, flow->planes.depth, block);
    tarn_flow_fill_ghost_cells(flow, flow->planes.foam, block);
    tarn_flow_measure_signals(flow, block, flow->planes.u, flow->planes.v);
}

static tarn_block cells_of(const tarn_flow *flow, int first, int end, int row)
{
    return (tarn_block){first * TILE, row * TILE,
                        tarn_min(end * TILE, flow->def.width) - first * TILE,
                        tarn_min(TILE, flow->def.height - row * TILE)};
}

static bool is_near_water(const tarn_flow *flow, int x, int z)
{
    for (int row = tarn_max(z - 1, 0); row < tarn_min(z + 2, flow->tiles_z); row++)
        for (int column = tarn_max(x - 1, 0); column < tarn_min(x + 2, flow->tiles_x); column++)
            if (flow->wet[row * flow->tiles_x + column])
                return true;
    return false;
}

/* Zeroes the planes that are still read while a tile is inactive: by its neighbours, and by the
 * boundary conditions at the faces past its last cells. */
static void deactivate_tile(tarn_flow *flow, tarn_block tile)
{
    const tarn_flow_planes *p = &flow->planes;
    float *const planes[] = {p->next_u, p->next_v, p->flux_x, p->flux_z, p->foam};
    const int width = tile.width + (tile.x + tile.width == flow->def.width),
              height = tile.height + (tile.z + tile.height == flow->def.height);
    for (size_t i = 0; i < sizeof planes / sizeof *planes; i++)
        for (int z = tile.z; z < tile.z + height; z++)
            memset(planes[i] + tarn_flow_cell(flow, tile.x, z), 0, (size_t)width * sizeof(float));
    tarn_flow_fill_ghost_cells(flow, p->foam, tile);
    tarn_flow_clear_dispersion(flow, tile);
}

/* A block repeats some work along its borders, so a run of tiles joins the one above if it can. */
static void add_block(tarn_flow *flow, tarn_block run)
{
    flow->active_cells += (size_t)run.width * (size_t)run.height;
    for (int i = flow->block_count - 1; i >= 0 && flow->blocks[i].z >= run.z - TILE; i--) {
        tarn_block *above = &flow->blocks[i];
        if (above->x == run.x && above->width == run.width && above->z + above->height == run.z &&
            above->height < MAX_BLOCK_ROWS) {
            above->height += run.height;
            return;
        }
    }
    flow->blocks[flow->block_count++] = run;
}

static void plan_blocks(tarn_flow *flow)
{
    flow->block_count = 0;
    flow->active_cells = 0;
    for (int z = 0; z < flow->tiles_z; z++) {
        uint8_t *active = flow->active + (ptrdiff_t)z * flow->tiles_x;
        for (int x = 0; x < flow->tiles_x; x++) {
            const bool near = is_near_water(flow, x, z);
            if (active[x] && !near)
                deactivate_tile(flow, cells_of(flow, x, x + 1, z));
            active[x] = near;
        }
        for (int first = 0; first < flow->tiles_x;) {
            int end = first;
            while (end < flow->tiles_x && active[end] && (end - first) * TILE < TARN_FLOW_BLOCK)
                end++;
            if (end > first)
                add_block(flow, cells_of(flow, first, end, z));
            first = tarn_max(end, first + 1);
        }
    }
}

void tarn_flow_wake_all(tarn_flow *flow)
{
    const size_t tiles = (size_t)flow->tiles_x * (size_t)flow->tiles_z;
    memset(flow->wet, true, tiles);
    memset(flow->active, true, tiles);
    plan_blocks(flow);
}

float tarn_flow_plan(tarn_flow *flow)
{
    const bool raining = flow->def.rainfall > 0;
    float max_signal_speed = 0;
    bool changed = false;
    for (int i = 0; i < flow->tiles_x * flow->tiles_z; i++) {
        const bool wet = raining || flow->signals[i] > 0;
        changed |= wet != flow->wet[i];
        flow->wet[i] = wet;
        max_signal_speed = maxf(max_signal_speed, flow->signals[i]);
    }
    if (changed)
        plan_blocks(flow);
    return max_signal_speed;
}
