/* Creating a flow, setting its water and bed, and querying it. */
#include "../definitions.h"
#include "boundary.h"

#include <string.h>

tarn_flow_def tarn_flow_default_def(void)
{
    return (tarn_flow_def){.width = 128,
                           .height = 128,
                           .cell_size = 1,
                           .step_seconds = 1.0f / 60,
                           .manning = 0.03f,
                           .foam_life = 4,
                           .most_substeps = 10000};
}

static bool all_within(const float *values, size_t count, float maximum)
{
    bool valid = true;
    for (size_t i = 0; i < count; i++)
        valid &= within(values[i], -maximum, maximum);
    return valid;
}

static size_t cell_count(tarn_flow_area area)
{
    return (size_t)area.width * (size_t)area.height;
}

static bool allocate(tarn_flow *flow)
{
    const tarn_runtime *runtime = &flow->def.runtime;
    tarn_flow_planes *p = &flow->planes;
    flow->tiles_x = (flow->def.width + TARN_FLOW_TILE - 1) / TARN_FLOW_TILE;
    flow->tiles_z = (flow->def.height + TARN_FLOW_TILE - 1) / TARN_FLOW_TILE;
    p->stride = flow->tiles_x * TARN_FLOW_TILE + ROW_PADDING;
    p->width = flow->def.width;
    p->height = flow->def.height;
    const size_t tiles = (size_t)flow->tiles_x * (size_t)flow->tiles_z;
    flow->memory =
        tarn_allocate(runtime, TARN_FLOW_PLANES * tarn_flow_plane_floats(flow), sizeof(float));
    flow->signals = tarn_allocate(runtime, tiles, sizeof(float));
    flow->wet = tarn_allocate(runtime, tiles, 2);
    flow->blocks = tarn_allocate(runtime, tiles, sizeof(tarn_block));
    bool allocated = flow->memory && flow->signals && flow->wet && flow->blocks;
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        flow->borders[side].exterior = tarn_allocate(
            runtime, (size_t)tarn_flow_side_length(flow, side), sizeof(tarn_exterior));
        allocated = allocated && flow->borders[side].exterior;
    }
    if (!allocated)
        return false;
    flow->active = flow->wet + tiles;
    float **const planes[TARN_FLOW_PLANES] = {&p->bed,    &p->depth,  &p->depth_error, &p->u,
                                              &p->v,      &p->next_u, &p->next_v,      &p->flux_x,
                                              &p->flux_z, &p->foam,   &p->peak};
    for (size_t i = 0; i < TARN_FLOW_PLANES; i++)
        *planes[i] = tarn_flow_plane(flow, flow->memory, i);
    return true;
}

tarn_result tarn_flow_create(const tarn_flow_def *def, tarn_flow **flow)
{
    if (flow)
        *flow = NULL;
    tarn_result result = flow ? tarn_flow_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result != TARN_OK)
        return result;
    tarn_runtime runtime;
    result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_flow *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->ground = tarn_flow_ground;
    made->water.kind = &tarn_flow_kind;
    made->def = *def;
    made->def.bed = NULL;
    made->def.runtime = runtime;
    made->kernels = tarn_kernels_for(runtime.simd);
    made->fleet = (tarn_fleet){
        .water = &made->water, .ground = &made->ground, .bodies.runtime = &made->def.runtime};
    if (!allocate(made) || (def->dispersion && !tarn_flow_reserve_dispersion(made)))
        result = TARN_ERROR_MEMORY;
    else if (def->bed)
        result = tarn_flow_set_bed(made, tarn_flow_whole(made), def->bed);
    if (result == TARN_OK)
        *flow = made;
    else
        tarn_flow_destroy(made);
    return result;
}

void tarn_flow_destroy(tarn_flow *flow)
{
    if (!flow)
        return;
    const tarn_runtime runtime = flow->def.runtime;
    tarn_fleet_release(&flow->fleet);
    for (int side = 0; side < TARN_SIDES; side++) {
        tarn_release(&runtime, flow->borders[side].exterior);
        tarn_release(&runtime, flow->borders[side].series);
    }
    tarn_flow_release_dispersion(flow);
    tarn_release(&runtime, flow->memory);
    tarn_release(&runtime, flow->ground_memory);
    tarn_release(&runtime, flow->signals);
    tarn_release(&runtime, flow->wet);
    tarn_release(&runtime, flow->blocks);
    tarn_release(&runtime, flow);
}

tarn_result tarn_flow_tune(tarn_flow *flow, const tarn_flow_def *def)
{
    if (!flow || !def || !tarn_flow_tuning_is_valid(def))
        return TARN_ERROR_ARGUMENT;
    if (def->dispersion && !tarn_flow_reserve_dispersion(flow))
        return TARN_ERROR_MEMORY;
    if (!def->dispersion != !flow->def.dispersion) {
        flow->def.dispersion = def->dispersion;
        tarn_flow_restart_dispersion(flow);
        for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
            tarn_flow_record_signals(flow, side);
    }
    flow->def.step_seconds = def->step_seconds;
    flow->def.manning = def->manning;
    flow->def.rainfall = def->rainfall;
    flow->def.foam_life = def->foam_life;
    flow->def.most_substeps = def->most_substeps;
    return TARN_OK;
}

void tarn_flow_clear(tarn_flow *flow)
{
    memset(flow->memory + tarn_flow_plane_floats(flow), 0,
           (TARN_FLOW_PLANES - 1) * tarn_flow_plane_floats(flow) * sizeof(float));
    tarn_flow_restart_dispersion(flow);
}

/* A face takes the mean velocity of its wet cells. */
static float face_velocity(const float *depth, ptrdiff_t back, const float *velocity,
                           ptrdiff_t before)
{
    const bool behind = depth[back] > TARN_FLOW_DRY, ahead = depth[0] > TARN_FLOW_DRY;
    if (behind && ahead)
        return (velocity[before] + velocity[0]) / 2;
    if (behind)
        return maxf(velocity[before], 0);
    return ahead ? minf(velocity[0], 0) : 0;
}

/* A `step` of 0 gives every cell the first level. */
static void set_water(tarn_flow *flow, const float *levels, ptrdiff_t step, const float *velocities)
{
    const tarn_flow_planes *p = &flow->planes;
    const ptrdiff_t width = flow->def.width;
    tarn_flow_clear(flow);
    for (int z = 0; z < flow->def.height; z++) {
        for (int x = 0; x < width; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z), input_index = z * width + x;
            p->peak[cell] = p->depth[cell] = maxf(levels[input_index * step] - p->bed[cell], 0);
            if (velocities && x > 0)
                p->u[cell] = face_velocity(p->depth + cell, -1, velocities + 2 * input_index, -2);
            if (velocities && z > 0)
                p->v[cell] = face_velocity(p->depth + cell, -p->stride,
                                           velocities + 2 * input_index + 1, -2 * width);
        }
    }
    tarn_flow_refresh_area(flow, tarn_flow_whole(flow));
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
        tarn_flow_record_exterior(flow, side);
    flow->account = (tarn_flow_account){.first = tarn_flow_get_account(flow).held};
    tarn_flow_set_boundary_velocities(flow);
}

tarn_result tarn_flow_fill(tarn_flow *flow, float level)
{
    if (!flow || !all_within(&level, 1, TARN_FLOW_MAX_HEIGHT))
        return TARN_ERROR_ARGUMENT;
    set_water(flow, &level, 0, NULL);
    return TARN_OK;
}

tarn_result tarn_flow_set_water(tarn_flow *flow, const float *levels, const float *velocities)
{
    if (!flow || !levels)
        return TARN_ERROR_ARGUMENT;
    const size_t count = cell_count(tarn_flow_whole(flow));
    if (!all_within(levels, count, TARN_FLOW_MAX_HEIGHT) ||
        (velocities && !all_within(velocities, 2 * count, TARN_FLOW_MAX_SPEED)))
        return TARN_ERROR_ARGUMENT;
    set_water(flow, levels, 1, velocities);
    return TARN_OK;
}

void tarn_flow_replace_bed(tarn_flow *flow, tarn_flow_area area, const float *heights,
                           ptrdiff_t stride)
{
    tarn_flow_displace_water(flow, area, heights, stride);
    for (int row = 0; row < area.height; row++)
        memcpy(flow->planes.bed + tarn_flow_cell(flow, area.x, area.z + row),
               heights + row * stride, (size_t)area.width * sizeof *heights);
    tarn_flow_bed_changed(flow);
}

tarn_result tarn_flow_set_bed(tarn_flow *flow, tarn_flow_area area, const float *heights)
{
    if (!flow || !heights || area.width < 1 || area.height < 1)
        return TARN_ERROR_ARGUMENT;
    if (area.x < 0 || area.z < 0 || area.width > flow->def.width - area.x ||
        area.height > flow->def.height - area.z)
        return TARN_ERROR_OUTSIDE;
    if (!all_within(heights, cell_count(area), TARN_FLOW_MAX_HEIGHT))
        return TARN_ERROR_ARGUMENT;
    tarn_flow_replace_bed(flow, area, heights, area.width);
    return TARN_OK;
}

tarn_water *tarn_flow_water(tarn_flow *flow)
{
    return flow ? &flow->water : NULL;
}

tarn_flow_view tarn_flow_describe(const tarn_flow *flow)
{
    if (!flow)
        return (tarn_flow_view){0};
    const tarn_flow_planes *p = &flow->planes;
    return (tarn_flow_view){.bed = p->bed,
                            .depths = p->depth,
                            .velocity_x = p->u,
                            .velocity_z = p->v,
                            .foam = p->foam,
                            .peak = p->peak,
                            .stride = p->stride,
                            .width = flow->def.width,
                            .height = flow->def.height,
                            .cell_size = flow->def.cell_size,
                            .time = flow->time,
                            .substeps = flow->substeps,
                            .cut_short = flow->cut_short,
                            .active_cells = flow->active_cells};
}

/* Sums the flux through the faces between every pair of cell centres that a line separates. `along`
 * and `across` are the line's endpoints in cell coordinates, parallel and normal to the faces. */
static double flux_through(const float *fluxes, ptrdiff_t along_step, ptrdiff_t across_step,
                           int rows, int faces, const double along[2], const double across[2])
{
    const int first = (int)fmin(fmax(ceil(fmin(along[0], along[1])), 0), rows),
              end = (int)fmin(fmax(ceil(fmax(along[0], along[1])), 0), rows);
    double sum = 0;
    for (int row = first; row < end; row++) {
        const double face =
            ceil(across[0] + (across[1] - across[0]) * (row - along[0]) / (along[1] - along[0]));
        sum += face >= 0 && face <= faces ? fluxes[row * along_step + (ptrdiff_t)face * across_step]
                                          : 0;
    }
    return along[1] > along[0] ? sum : -sum;
}

double tarn_flow_discharge(const tarn_flow *flow, tarn_place from, tarn_place to)
{
    if (!flow || !isfinite(from.x + from.z + to.x + to.z))
        return 0;
    const tarn_flow_planes *p = &flow->planes;
    const int width = flow->def.width, height = flow->def.height;
    const double x[] = {tarn_flow_in_cells(flow, from.x, width),
                        tarn_flow_in_cells(flow, to.x, width)},
                 z[] = {tarn_flow_in_cells(flow, from.z, height),
                        tarn_flow_in_cells(flow, to.z, height)};
    return flow->def.cell_size * (flux_through(p->flux_x, p->stride, 1, height, width, z, x) -
                                  flux_through(p->flux_z, 1, p->stride, width, height, x, z));
}

tarn_flow_account tarn_flow_get_account(const tarn_flow *flow)
{
    if (!flow)
        return (tarn_flow_account){0};
    tarn_flow_account account = flow->account;
    for (int z = 0; z < flow->def.height; z++)
        for (ptrdiff_t i = tarn_flow_cell(flow, 0, z); i < tarn_flow_cell(flow, flow->def.width, z);
             i++)
            account.held += (double)flow->planes.depth[i] + flow->planes.depth_error[i];
    account.held *= tarn_flow_cell_area(flow);
    return account;
}

tarn_result tarn_flow_add_body(tarn_flow *flow, const tarn_body_def *def, tarn_body_id *id)
{
    return flow ? tarn_fleet_add(&flow->fleet, def, id) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_flow_steer(tarn_flow *flow, tarn_body_id id, const tarn_helm *helm)
{
    return flow ? tarn_fleet_steer(&flow->fleet, id, helm) : TARN_ERROR_ARGUMENT;
}

tarn_bodies *tarn_flow_bodies(tarn_flow *flow)
{
    return flow ? &flow->fleet.bodies : NULL;
}

tarn_flow_def tarn_flow_get_def(const tarn_flow *flow)
{
    tarn_flow_def def = flow ? flow->def : (tarn_flow_def){0};
    def.bed = NULL;
    return def;
}
