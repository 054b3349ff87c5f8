/* A step: as many equal substeps as the CFL condition needs, and then the bodies.
 *
 * A substep is a list of stages. Most are passes over the active blocks: fluxes, depths, the
 * non-hydrostatic pressure if there is any, and velocities. Each pass reads only what earlier
 * passes wrote, so the blocks may run in any order. */
#include "flow.h"

#include <assert.h>
#include <string.h>
#include <tarn/elementary.h>

/* The Courant number: the fraction of a cell that the fastest signal crosses in a substep. */
static const float courant = 0.9f;
/* The rate at which foam builds up, per time that the fastest signal takes to cross a cell. */
static const float foam_growth_rate = 0.5f;
static const float max_body_step = 1.0f / 55; /* s */
enum { MAX_BODY_STEPS = 14, WORK_PER_CELL = 8, OVERRUN = 16 };

static bool reaches_east(const tarn_flow *flow, tarn_block block)
{
    return block.x + block.width == flow->def.width;
}

static void update_fluxes(tarn_flow *flow, tarn_block block)
{
    flow->kernels->flow_foam(&flow->planes, &flow->progress.substep, block);
    block.width += reaches_east(flow, block);
    block.height += block.z + block.height == flow->def.height;
    flow->kernels->flow_fluxes(&flow->planes, &flow->progress.substep, block);
}

/* How much a kernel writes past the edge depends on the instruction set. */
static void clear_overrun(const tarn_flow *flow, float *plane, tarn_block block)
{
    for (int z = block.z; reaches_east(flow, block) && z < block.z + block.height; z++)
        memset(plane + tarn_flow_cell(flow, flow->def.width, z), 0, OVERRUN * sizeof *plane);
}

static void update_depths(tarn_flow *flow, tarn_block block)
{
    const tarn_flow_planes *p = &flow->planes;
    flow->kernels->flow_depths(p, &flow->progress.substep, block);
    clear_overrun(flow, p->depth, block);
    tarn_flow_fill_ghost_cells(flow, p->depth, block);
    tarn_flow_fill_ghost_cells(flow, p->foam, block);
}

/* Leaves zero normal velocity at every edge, as at a wall. Open edges are set afterwards. */
static void update_velocities(tarn_flow *flow, tarn_block block)
{
    const tarn_flow_planes *p = &flow->planes;
    flow->kernels->flow_velocities(p, &flow->progress.substep, block);
    clear_overrun(flow, p->next_u, block);
    clear_overrun(flow, p->next_v, block);
    for (int z = block.z; block.x == 0 && z < block.z + block.height; z++)
        p->next_u[tarn_flow_cell(flow, 0, z)] = 0;
    if (block.z == 0)
        memset(p->next_v + block.x, 0, (size_t)block.width * sizeof(float));
    tarn_flow_measure_signals(flow, block, p->next_u, p->next_v);
}

static void assemble_pressure(tarn_flow *flow, tarn_block block)
{
    flow->kernels->flow_assemble(&flow->planes, &flow->progress.substep, block);
    clear_overrun(flow, flow->planes.next_breaking, block);
}

static void update_head_drops(tarn_flow *flow, tarn_block block)
{
    flow->kernels->flow_head_drops(&flow->planes, &flow->progress.substep, block);
}

static void swap(float **a, float **b)
{
    float *old_a = *a;
    *a = *b;
    *b = old_a;
}

static void set_boundary_fluxes(tarn_flow *flow)
{
    tarn_flow_set_boundary_fluxes(flow, flow->progress.seconds);
}

static void solve_pressure(tarn_flow *flow)
{
    swap(&flow->planes.breaking, &flow->planes.next_breaking);
    tarn_flow_radiate_pressure(flow, flow->progress.seconds);
    tarn_flow_solve_pressure(flow, flow->progress.seconds, flow->progress.signal_speed);
}

static void set_ghost_velocity(tarn_flow *flow)
{
    tarn_flow_set_ghost_velocity(flow, true);
}

static void finish(tarn_flow *flow)
{
    const tarn_flow_def *def = &flow->def;
    const float seconds = flow->progress.seconds;
    tarn_flow_set_ghost_velocity(flow, false);
    swap(&flow->planes.u, &flow->planes.next_u);
    swap(&flow->planes.v, &flow->planes.next_v);
    flow->account.rained +=
        flow->progress.substep.rain * tarn_flow_cell_area(flow) * def->width * def->height;
    flow->time += seconds;
    tarn_flow_run_springs(flow, seconds);
    tarn_flow_infiltrate(flow, seconds);
    tarn_flow_set_boundary_velocities(flow);
}

static const struct stage {
    void (*each_block)(tarn_flow *flow, tarn_block block); /* it has one of these two */
    void (*once)(tarn_flow *flow);
    float end; /* about what fraction of a dispersive substep's work is done by then */
    bool needs_dispersion;
} stages[] = {{update_fluxes, NULL, 0.14f},
              {NULL, set_boundary_fluxes, 0.14f},
              {update_depths, NULL, 0.2f},
              {assemble_pressure, NULL, 0.38f, true},
              {NULL, solve_pressure, 0.66f, true},
              {update_head_drops, NULL, 0.72f, true},
              {NULL, set_ghost_velocity, 0.72f},
              {update_velocities, NULL, 1},
              {NULL, finish, 1}};

enum { STAGES = sizeof stages / sizeof *stages };

static void run_block(void *context, size_t index)
{
    tarn_flow *flow = context;
    stages[flow->progress.stage].each_block(flow,
                                            flow->blocks[(size_t)flow->progress.block + index]);
}

static void run_blocks_until(tarn_flow *flow, int end)
{
    const int count = end - flow->progress.block;
    if (count > 1 && tarn_pieces_for(&flow->def.runtime, flow->active_cells * WORK_PER_CELL) > 1)
        tarn_parallel_for(&flow->def.runtime, run_block, flow, count);
    else
        for (int i = 0; i < count; i++)
            run_block(flow, (size_t)i);
    flow->progress.block = tarn_max(end, flow->progress.block);
}

void tarn_flow_begin_substep(tarn_flow *flow, float seconds, float signal_speed)
{
    assert(seconds > 0 && isfinite(signal_speed));
    const tarn_flow_def *def = &flow->def;
    const float ratio = seconds / def->cell_size, manning = flow->planes.manning ? 1 : def->manning;
    flow->progress =
        (tarn_flow_progress){{.ratio = ratio,
                              .friction = seconds * TARN_GRAVITY * manning * manning,
                              .rain = seconds * def->rainfall,
                              .foam_kept = 1 / (1 + seconds / def->foam_life),
                              .foam_gain = foam_growth_rate * signal_speed * ratio,
                              .is_dispersive = def->dispersion != 0,
                              .cell_size = def->cell_size,
                              .extrapolation = tarn_flow_pressure_extrapolation(flow, seconds)},
                             seconds,
                             signal_speed};
}

void tarn_flow_continue_substep(tarn_flow *flow, float fraction)
{
    tarn_flow_progress *progress = &flow->progress;
    for (; progress->stage < STAGES; progress->stage++, progress->block = 0) {
        const struct stage *stage = &stages[progress->stage];
        const float start = progress->stage > 0 ? stage[-1].end : 0;
        if (stage->needs_dispersion && !progress->substep.is_dispersive)
            continue;
        if (stage->once && fraction < (start + stage->end) / 2)
            return;
        if (stage->once) {
            stage->once(flow);
            continue;
        }
        const float done = fraction >= stage->end ? 1 : (fraction - start) / (stage->end - start);
        run_blocks_until(flow, (int)(done * (float)flow->block_count));
        if (done < 1)
            return;
    }
}

/* The CFL limit on dt. Dry land has no signal yet, so dt is also limited by the wave speed of the
 * water that sources will add during the substep, at `rise_rate` m/s. */
double tarn_flow_max_substep(const tarn_flow *flow, float signal_speed, float rise_rate)
{
    const double max_travel = courant * flow->def.cell_size,
                 cfl_limit = signal_speed > 0 ? max_travel / signal_speed : HUGE_VAL;
    if (rise_rate <= 0)
        return cfl_limit;
    return fmin(cfl_limit,
                tarn_pow(max_travel * max_travel / (2 * TARN_GRAVITY * rise_rate), 1.0 / 3));
}

static void move_bodies(tarn_flow *flow, float seconds)
{
    assert(seconds >= 0);
    const int steps = (int)minf(ceilf(seconds / max_body_step), MAX_BODY_STEPS);
    flow->fleet.seconds = minf(seconds / (float)steps, max_body_step);
    for (int i = 0; i < steps && flow->fleet.bodies.count > 0; i++)
        tarn_fleet_step(&flow->fleet);
    if (seconds > MAX_BODY_STEPS * max_body_step)
        tarn_flow_advect_bodies(flow, seconds - MAX_BODY_STEPS * max_body_step);
}

tarn_result tarn_flow_step(tarn_flow *flow, int steps)
{
    if (!flow || steps < 0)
        return TARN_ERROR_ARGUMENT;
    const float rise_rate = tarn_flow_max_rise_rate(flow);
    flow->fleet.bodies.event_count = 0;
    for (int i = 0; i < steps; i++) {
        double remaining = flow->def.step_seconds;
        tarn_flow_set_boundary_velocities(flow);
        for (flow->substeps = 0; remaining > 0 && flow->substeps < flow->def.most_substeps;
             flow->substeps++) {
            const float signal_speed = tarn_flow_plan(flow);
            const double count =
                ceil(remaining / tarn_flow_max_substep(flow, signal_speed, rise_rate));
            const float seconds = (float)(count > 1 ? remaining / count : remaining);
            tarn_flow_begin_substep(flow, seconds, signal_speed);
            tarn_flow_continue_substep(flow, 1);
            remaining = count > 1 ? remaining - seconds : 0;
        }
        flow->cut_short = remaining > 0;
        move_bodies(flow, (float)(flow->def.step_seconds - remaining));
    }
    return TARN_OK;
}
