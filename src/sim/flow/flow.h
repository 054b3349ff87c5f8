/* The shallow-water solver's internal state. The numerical scheme is in wide/flow_kernels.h. */
#ifndef TARN_SIM_FLOW_FLOW_H
#define TARN_SIM_FLOW_FLOW_H

#include "../craft/fleet.h"
#include "multigrid.h"

#include <tarn/flow.h>

enum { TARN_SIDES = 4, TARN_FLOW_PLANES = 11 };

/* The exterior state at one boundary cell. */
typedef struct tarn_exterior {
    float rest_depth; /* of the undisturbed water outside, or 0 if there is none */
    float velocity;   /* of that water, inward */
    float flux;       /* inward; used only in a substep whose velocity is inward */
    float signal; /* with dispersion: the known part of the Robin condition, at the last substep */
} tarn_exterior;

enum { TARN_WAVE_HARMONICS = 8 };

/* A periodic wave of height 1. */
typedef struct tarn_wave_form {
    float harmonics[TARN_WAVE_HARMONICS];
    int count;
    float stokes_flux; /* in square metres a second, at its true height */
} tarn_wave_form;

typedef struct tarn_flow_border {
    tarn_flow_edge edge;
    tarn_flow_moment *series; /* an owned copy of the edge's series */
    size_t series_capacity;
    double start_time;    /* the time at which the edge was set */
    float critical_depth; /* of an inflow's discharge, at the edge's lowest cell */
    tarn_exterior *exterior;
    tarn_wave_form wave; /* of TARN_FLOW_WAVES */
} tarn_flow_border;

typedef struct tarn_flow_dispersion {
    float *memory; /* null until it is first turned on */
    tarn_multigrid solver;
    int known_pressures; /* of the last two substeps: 0 after the water is set */
    float last_seconds;
} tarn_flow_dispersion;

/* A substep that is under way. */
typedef struct tarn_flow_progress {
    tarn_flow_substep substep;
    float seconds, signal_speed;
    int stage, block; /* what comes next */
} tarn_flow_progress;

struct tarn_flow {
    tarn_ground ground;
    tarn_water water;
    tarn_flow_def def;
    const tarn_kernels *kernels;
    float *memory, *ground_memory; /* the second: per-cell Manning's n and infiltration */
    tarn_flow_planes planes;
    tarn_flow_dispersion dispersion;
    tarn_flow_progress progress;

    /* Only wet tiles and their neighbours are active. In the others nothing moves. */
    int tiles_x, tiles_z;
    float *signals;        /* the fastest signal speed in each tile: 0 if it is dry */
    uint8_t *wet, *active; /* per tile, when the blocks were last planned */
    tarn_block *blocks;
    int block_count;
    size_t active_cells;

    tarn_flow_border borders[TARN_SIDES];
    tarn_spring springs[TARN_FLOW_MAX_SPRINGS];
    size_t spring_count;
    tarn_flow_account account; /* `held` is not kept up to date */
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

static inline int tarn_flow_side_length(const tarn_flow *flow, tarn_side side)
{
    return side == TARN_SIDE_WEST || side == TARN_SIDE_EAST ? flow->def.height : flow->def.width;
}

static inline double tarn_flow_cell_area(const tarn_flow *flow)
{
    return (double)flow->def.cell_size * flow->def.cell_size;
}

/* Converts metres to cell coordinates, along an axis that is `cells` long. */
static inline double tarn_flow_in_cells(const tarn_flow *flow, double metres, int cells)
{
    return metres / flow->def.cell_size + (cells - 1) / 2.0;
}

static inline void tarn_flow_raise_foam(tarn_flow *flow, ptrdiff_t cell, float foam)
{
    if (flow->planes.depth[cell] > TARN_FLOW_DRY)
        flow->planes.foam[cell] = maxf(flow->planes.foam[cell], minf(foam, 1));
}

/* flow.c */
void tarn_flow_clear(tarn_flow *flow); /* all planes but the bed */
void tarn_flow_replace_bed(tarn_flow *flow, tarn_flow_area area, const float *heights,
                           ptrdiff_t stride);

/* Stencils and whole vectors reach past a plane's edges, into these. */
enum { ROW_PADDING = 32, ROWS_BEFORE = 2, ROWS_AFTER = 3 };

static inline size_t tarn_flow_plane_floats(const tarn_flow *flow)
{
    return ROW_PADDING +
           (size_t)flow->planes.stride * (size_t)(ROWS_BEFORE + flow->def.height + ROWS_AFTER);
}

static inline float *tarn_flow_plane(const tarn_flow *flow, float *memory, size_t index)
{
    return memory + index * tarn_flow_plane_floats(flow) + ROW_PADDING +
           ROWS_BEFORE * flow->planes.stride;
}

/* ground.c */
#define TARN_FLOW_MAX_INFILTRATION 1000.0f
bool tarn_flow_reserve_ground(tarn_flow *flow);
void tarn_flow_infiltrate(tarn_flow *flow, float seconds);

/* step.c. A substep may be done in parts. tarn_flow_continue_substep goes on until about `fraction`
 * of its work is done; at 1 it is finished. */
double tarn_flow_max_substep(const tarn_flow *flow, float signal_speed, float rise_rate);
void tarn_flow_begin_substep(tarn_flow *flow, float seconds, float signal_speed);
void tarn_flow_continue_substep(tarn_flow *flow, float fraction);

/* dispersion.c */
bool tarn_flow_reserve_dispersion(tarn_flow *flow);
void tarn_flow_release_dispersion(tarn_flow *flow);
void tarn_flow_clear_dispersion(tarn_flow *flow, tarn_block block);
void tarn_flow_restart_dispersion(tarn_flow *flow); /* forgets the pressure and the breaking */
float tarn_flow_pressure_extrapolation(const tarn_flow *flow, float seconds);
void tarn_flow_solve_pressure(tarn_flow *flow, float seconds, float signal_speed);

/* wave_form.c. For the deepest still water at an edge. */
void tarn_flow_shape_wave(tarn_flow *flow, tarn_side side);

/* incident.c. Adds the edges' conditions to the pressure's system. */
void tarn_flow_radiate_pressure(tarn_flow *flow, float seconds);

/* drift.c */
void tarn_flow_advect_bodies(tarn_flow *flow, float seconds);

/* tiles.c. Call tarn_flow_refresh_area after changing depths or velocities. */
void tarn_flow_refresh_area(tarn_flow *flow, tarn_flow_area area);
void tarn_flow_measure_signals(tarn_flow *flow, tarn_block block, const float *u, const float *v);
void tarn_flow_wake_all(tarn_flow *flow); /* so that the next plan deactivates all dry tiles */
float tarn_flow_plan(tarn_flow *flow);    /* lists active blocks; returns the top signal speed */

/* edges.c. Ghost cells are filled with copies of the outermost cells. */
void tarn_flow_fill_ghost_cells(const tarn_flow *flow, float *plane, tarn_block block);
bool tarn_flow_edge_is_valid(const tarn_flow_edge *edge, int side_length);
bool tarn_flow_moment_is_valid(tarn_flow_edge_kind kind, tarn_flow_moment moment, float earliest);
void tarn_flow_record_exterior(tarn_flow *flow, tarn_side side);
void tarn_flow_bed_changed(tarn_flow *flow);
void tarn_flow_set_boundary_velocities(tarn_flow *flow);
void tarn_flow_set_boundary_fluxes(tarn_flow *flow, float seconds); /* also updates the account */
/* While enabled, the ghost cells of open edges copy the tangential velocity from inside, so that
 * incoming water carries it. Otherwise they hold zero. */
void tarn_flow_set_ghost_velocity(tarn_flow *flow, bool enabled);

/* sources.c */
bool tarn_spring_is_valid(const tarn_spring *spring);
bool tarn_flow_contains(const tarn_flow *flow, tarn_place position);
tarn_flow_area tarn_flow_area_around(const tarn_flow *flow, double x, double z,
                                     double radius); /* in cells */
double tarn_flow_add_depth(tarn_flow *flow, ptrdiff_t cell,
                           double depth); /* returns the actual change */
void tarn_flow_displace_water(tarn_flow *flow, tarn_flow_area area, const float *new_bed,
                              ptrdiff_t stride);
void tarn_flow_run_springs(tarn_flow *flow, float seconds);
float tarn_flow_max_rise_rate(const tarn_flow *flow);

/* surface.c */
extern const tarn_water_kind tarn_flow_kind;
extern const tarn_ground tarn_flow_ground;

#endif
