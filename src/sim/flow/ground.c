/* Per-cell roughness (Manning's n) and infiltration. */
#include "flow.h"

#include <assert.h>
#include <string.h>

bool tarn_flow_reserve_ground(tarn_flow *flow)
{
    if (!flow->ground_memory)
        flow->ground_memory =
            tarn_allocate(&flow->def.runtime, 2 * tarn_flow_plane_floats(flow), sizeof(float));
    return flow->ground_memory != NULL;
}

static bool all_in_range(const tarn_flow *flow, const float *values, float high)
{
    bool valid = true;
    for (ptrdiff_t i = 0; values && i < (ptrdiff_t)flow->def.width * flow->def.height; i++)
        valid &= within(values[i], 0, high);
    return valid;
}

static float *copy_plane(tarn_flow *flow, const float *values, size_t index)
{
    assert(!values || flow->ground_memory);
    if (!values)
        return NULL;
    float *plane = tarn_flow_plane(flow, flow->ground_memory, index);
    for (int z = 0; z < flow->def.height; z++)
        memcpy(plane + tarn_flow_cell(flow, 0, z), values + (ptrdiff_t)z * flow->def.width,
               (size_t)flow->def.width * sizeof *plane);
    tarn_flow_fill_ghost_cells(flow, plane, (tarn_block){0, 0, flow->def.width, flow->def.height});
    return plane;
}

tarn_result tarn_flow_set_ground(tarn_flow *flow, const float *manning, const float *infiltration)
{
    if (!flow || !all_in_range(flow, manning, 1) ||
        !all_in_range(flow, infiltration, TARN_FLOW_MAX_INFILTRATION))
        return TARN_ERROR_ARGUMENT;
    if ((manning || infiltration) && !tarn_flow_reserve_ground(flow))
        return TARN_ERROR_MEMORY;
    flow->planes.manning = copy_plane(flow, manning, 0);
    flow->planes.infiltration = copy_plane(flow, infiltration, 1);
    return TARN_OK;
}

/* The rate is constant: the soil is taken to be saturated already. */
void tarn_flow_infiltrate(tarn_flow *flow, float seconds)
{
    const tarn_flow_planes *p = &flow->planes;
    double depth_change = 0;
    for (int i = 0; p->infiltration && i < flow->block_count; i++) {
        const tarn_block block = flow->blocks[i];
        for (int z = block.z; z < block.z + block.height; z++)
            for (ptrdiff_t cell = tarn_flow_cell(flow, block.x, z), end = cell + block.width;
                 cell < end; cell++)
                if (p->depth[cell] > 0 && p->infiltration[cell] > 0)
                    depth_change +=
                        tarn_flow_add_depth(flow, cell, -(double)p->infiltration[cell] * seconds);
        tarn_flow_fill_ghost_cells(flow, p->depth, block);
    }
    flow->account.infiltrated += depth_change * tarn_flow_cell_area(flow);
}
