/* The cells along a flow's edges. */
#ifndef TARN_SIM_FLOW_BOUNDARY_H
#define TARN_SIM_FLOW_BOUNDARY_H

#include "flow.h"

/* One of the cells along an edge. */
typedef struct boundary_cell {
    ptrdiff_t cell, inward; /* `inward` is the offset to the next cell in */
    ptrdiff_t face;
    float *velocity, *flux; /* the planes */
    float sign;             /* of an inward velocity */
    int tile;
} boundary_cell;

static inline bool runs_along_z(tarn_side side)
{
    return side == TARN_SIDE_WEST || side == TARN_SIDE_EAST;
}

static inline boundary_cell boundary_cell_at(const tarn_flow *flow, tarn_side side, int index)
{
    const tarn_flow_planes *p = &flow->planes;
    const bool along_z = runs_along_z(side),
               far = side == TARN_SIDE_EAST || side == TARN_SIDE_SOUTH;
    const int x = along_z ? far * (flow->def.width - 1) : index,
              z = along_z ? index : far * (flow->def.height - 1);
    const ptrdiff_t cell = tarn_flow_cell(flow, x, z), step = along_z ? 1 : p->stride;
    return (boundary_cell){.cell = cell,
                           .inward = far ? -step : step,
                           .face = far ? cell + step : cell,
                           .velocity = along_z ? p->u : p->v,
                           .flux = along_z ? p->flux_x : p->flux_z,
                           .sign = far ? -1.0f : 1.0f,
                           .tile = z / TARN_FLOW_TILE * flow->tiles_x + x / TARN_FLOW_TILE};
}

static inline float inner_velocity(boundary_cell at)
{
    return at.sign * at.velocity[at.face + at.inward];
}

static inline float wave_speed(float depth)
{
    return sqrtf(TARN_GRAVITY * maxf(depth, 0));
}

static inline bool is_wave_maker(tarn_flow_edge_kind kind)
{
    return kind == TARN_FLOW_WAVES || kind == TARN_FLOW_SERIES;
}

/* incident.c. The first two are at the flow's time. */
float tarn_flow_series_level(const tarn_flow *flow, const tarn_flow_border *border);
float tarn_flow_wave_level(const tarn_flow *flow,
                           const tarn_flow_border *border); /* over the still water */
/* What dispersion adds to a cell's inward velocity. */
float tarn_flow_dispersive_inflow(const tarn_flow *flow, tarn_side side, int index);
/* Starts an edge's Robin condition afresh, after the edge or the water has been set. */
void tarn_flow_record_signals(tarn_flow *flow, tarn_side side);

#endif
