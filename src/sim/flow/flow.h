/* A flow from the inside. The arithmetic of a substep is in wide/flow_kernels.h. */
#ifndef TARN_SIM_FLOW_FLOW_H
#define TARN_SIM_FLOW_FLOW_H

#include "../craft/fleet.h"
#include "../kernels.h"

#include <tarn/flow.h>

enum { TARN_SIDES = 4, TARN_FLOW_PLANES = 11 };

/* What lies beyond one of an edge's cells. */
typedef struct tarn_outside {
    float rest;  /* the depth of the level water that lay there, or 0 */
    float drift; /* its inward velocity */
    float flux;  /* inward, if this substep's velocity is */
} tarn_outside;

typedef struct tarn_flow_border {
    tarn_flow_edge edge;
    tarn_flow_moment *series; /* the edge's, which is owned */
    size_t series_capacity;
    double since;         /* the time at which it was set */
    float critical_depth; /* for an inflow: the least depth that lets it in, at the lowest cell */
    tarn_outside *outside;
} tarn_flow_border;

struct tarn_flow {
    tarn_ground ground;
    tarn_water water;
    tarn_flow_def def;
    const tarn_kernels *kernels;
    float *memory, *ground_memory; /* the second has the two planes of a ground that varies */
    tarn_flow_planes planes;

    /* Only wet tiles and their neighbours are active. In the others nothing moves. */
    int tiles_x, tiles_z;
    float *signals;        /* the fastest in each tile: 0 if it is dry */
    uint8_t *wet, *active; /* as the blocks were last planned */
    tarn_block *blocks;
    int block_count;
    size_t active_cells;

    tarn_flow_border borders[TARN_SIDES];
    tarn_spring springs[TARN_FLOW_MAX_SPRINGS];
    size_t spring_count;
    tarn_flow_account account; /* but for `held` */
    double time;
    int substeps;
    bool cut_short;
    tarn_fleet fleet;
};

static inline ptrdiff_t tarn_flow_cell(const tarn_flow *flow, int x, int z)
{
    return z * flow->planes.stride + x;
}

static inline tarn_flow_area tarn_flow_whole(const tarn_flow *flow)
{
    return (tarn_flow_area){0, 0, flow->def.width, flow->def.height};
}

static inline double tarn_flow_cell_area(const tarn_flow *flow)
{
    return (double)flow->def.cell_size * flow->def.cell_size;
}

/* A coordinate in cells, along a side that has `cells` of them. */
static inline double tarn_flow_in_cells(const tarn_flow *flow, double metres, int cells)
{
    return metres / flow->def.cell_size + (cells - 1) / 2.0;
}

static inline void tarn_flow_whiten(tarn_flow *flow, ptrdiff_t cell, float foam)
{
    if (flow->planes.depth[cell] > TARN_FLOW_DRY)
        flow->planes.foam[cell] = maxf(flow->planes.foam[cell], minf(foam, 1));
}

/* flow.c */
void tarn_flow_clear(tarn_flow *flow); /* all planes but the bed */

size_t tarn_flow_plane_floats(const tarn_flow *flow);
float *tarn_flow_plane(const tarn_flow *flow, float *memory, size_t index);

/* ground.c */
#define TARN_FLOW_MAX_INFILTRATION 1000.0f
bool tarn_flow_reserve_ground(tarn_flow *flow);
void tarn_flow_infiltrate(tarn_flow *flow, float seconds);

/* drift.c */
void tarn_flow_carry_bodies(tarn_flow *flow, float seconds);

/* tiles.c. Call the first after changing depths or velocities. */
void tarn_flow_disturbed(tarn_flow *flow, tarn_flow_area area);
void tarn_flow_measure_signals(tarn_flow *flow, tarn_block block, const float *u, const float *v);
void tarn_flow_wake_all(tarn_flow *flow); /* so that the next plan puts all dry tiles to rest */
float tarn_flow_plan(tarn_flow *flow);    /* the blocks; returns the fastest signal */

/* edges.c. A plane is mirrored by copying its outermost cells to those beyond. */
void tarn_flow_mirror(const tarn_flow *flow, float *plane, tarn_block block);
bool tarn_flow_edge_is_valid(const tarn_flow_edge *edge, int side_length);
bool tarn_flow_moment_is_valid(tarn_flow_edge_kind kind, tarn_flow_moment moment, float earliest);
int tarn_flow_side_length(const tarn_flow *flow, tarn_side side);
void tarn_flow_remember_outside(tarn_flow *flow, tarn_side side);
void tarn_flow_bed_changed(tarn_flow *flow);
void tarn_flow_open_edges(tarn_flow *flow);                 /* sets their velocities */
void tarn_flow_cross_edges(tarn_flow *flow, float seconds); /* and their fluxes, and counts those */
/* While it is lent, water that enters an open edge has the current along it of the water inside. */
void tarn_flow_set_ghost_velocity(tarn_flow *flow, bool lent);

/* sources.c */
bool tarn_spring_is_valid(const tarn_spring *spring);
bool tarn_flow_holds(const tarn_flow *flow, tarn_place place);
tarn_flow_area tarn_flow_around(const tarn_flow *flow, double x, double z,
                                double reach);                          /* cells */
double tarn_flow_deepen(tarn_flow *flow, ptrdiff_t cell, double depth); /* returns what it added */
void tarn_flow_make_way(tarn_flow *flow, tarn_flow_area area, const float *new_bed);
void tarn_flow_run_springs(tarn_flow *flow, float seconds);
float tarn_flow_fastest_rise(const tarn_flow *flow);

/* surface.c */
extern const tarn_water_kind tarn_flow_kind;
extern const tarn_ground tarn_flow_ground;

#endif
