/* A step: as many equal substeps as stability asks for, and then the bodies.
 *
 * A substep is three passes over the active blocks. Each reads only what the earlier ones wrote, so
 * the blocks may be taken in any order. */
#include "flow.h"

#include <assert.h>
#include <string.h>
#include <tarn/elementary.h>

/* The share of a cell that the fastest signal crosses in a substep. */
static const float courant = 0.9f;
/* How fast white water whitens, in its waves' crossings of a cell. */
static const float whitening = 0.5f;
static const float longest_body_step = 1.0f / 55;
enum { MAX_BODY_STEPS = 14, WORK_PER_CELL = 8, OVERRUN = 16 };

typedef struct job {
    tarn_flow *flow;
    tarn_flow_substep substep;
} job;

static bool reaches_east(const tarn_flow *flow, tarn_block block)
{
    return block.x + block.width == flow->def.width;
}

static void find_fluxes(void *context, size_t index)
{
    const job *work = context;
    const tarn_flow *flow = work->flow;
    tarn_block block = flow->blocks[index];
    block.width += reaches_east(flow, block);
    block.height += block.z + block.height == flow->def.height;
    flow->kernels->flow_fluxes(&flow->planes, &work->substep, block);
    flow->kernels->flow_foam(&flow->planes, &work->substep, flow->blocks[index]);
}

/* How much a kernel writes past the edge depends on the instruction set. */
static void clear_overrun(const tarn_flow *flow, float *plane, tarn_block block)
{
    for (int z = block.z; reaches_east(flow, block) && z < block.z + block.height; z++)
        memset(plane + tarn_flow_cell(flow, flow->def.width, z), 0, OVERRUN * sizeof *plane);
}

static void move_water(void *context, size_t index)
{
    const job *work = context;
    const tarn_flow *flow = work->flow;
    const tarn_flow_planes *p = &flow->planes;
    const tarn_block block = flow->blocks[index];
    flow->kernels->flow_depths(p, &work->substep, block);
    clear_overrun(flow, p->depth, block);
    tarn_flow_mirror(flow, p->depth, block);
    tarn_flow_mirror(flow, p->foam, block);
}

/* It leaves every edge a wall. */
static void accelerate(void *context, size_t index)
{
    const job *work = context;
    tarn_flow *flow = work->flow;
    const tarn_flow_planes *p = &flow->planes;
    const tarn_block block = flow->blocks[index];
    flow->kernels->flow_velocities(p, &work->substep, block);
    clear_overrun(flow, p->next_u, block);
    clear_overrun(flow, p->next_v, block);
    for (int z = block.z; block.x == 0 && z < block.z + block.height; z++)
        p->next_u[tarn_flow_cell(flow, 0, z)] = 0;
    if (block.z == 0)
        memset(p->next_v + block.x, 0, (size_t)block.width * sizeof(float));
    tarn_flow_measure_signals(flow, block, p->next_u, p->next_v);
}

static void run_pass(job *work, tarn_task *task)
{
    const tarn_flow *flow = work->flow;
    if (tarn_pieces_for(&flow->def.runtime, flow->active_cells * WORK_PER_CELL) > 1)
        tarn_parallel_for(&flow->def.runtime, task, work, flow->block_count);
    else
        for (int i = 0; i < flow->block_count; i++)
            task(work, (size_t)i);
}

static void swap(float **a, float **b)
{
    float *kept = *a;
    *a = *b;
    *b = kept;
}

static void substep(tarn_flow *flow, float seconds, float fastest)
{
    assert(seconds > 0 && isfinite(fastest));
    const tarn_flow_def *def = &flow->def;
    const float ratio = seconds / def->cell_size, manning = flow->planes.manning ? 1 : def->manning;
    job work = {flow,
                {.ratio = ratio,
                 .friction = seconds * TARN_GRAVITY * manning * manning,
                 .rain = seconds * def->rainfall,
                 .foam_kept = 1 / (1 + seconds / def->foam_life),
                 .foam_gain = whitening * fastest * ratio}};
    run_pass(&work, find_fluxes);
    tarn_flow_cross_edges(flow, seconds);
    run_pass(&work, move_water);
    tarn_flow_set_ghost_velocity(flow, true);
    run_pass(&work, accelerate);
    tarn_flow_set_ghost_velocity(flow, false);
    swap(&flow->planes.u, &flow->planes.next_u);
    swap(&flow->planes.v, &flow->planes.next_v);
    flow->account.rained +=
        work.substep.rain * tarn_flow_cell_area(flow) * def->width * def->height;
    flow->time += seconds;
    tarn_flow_run_springs(flow, seconds);
    tarn_flow_infiltrate(flow, seconds);
    tarn_flow_open_edges(flow);
}

/* On dry land there is no signal yet, so it is that of the water which the substep will add. */
static double longest_substep(const tarn_flow *flow, float fastest, float rise)
{
    const double reach = courant * flow->def.cell_size,
                 by_signal = fastest > 0 ? reach / fastest : HUGE_VAL;
    if (rise <= 0)
        return by_signal;
    return fmin(by_signal, tarn_pow(reach * reach / (2 * TARN_GRAVITY * rise), 1.0 / 3));
}

static void move_bodies(tarn_flow *flow, float seconds)
{
    assert(seconds >= 0);
    const int steps = (int)minf(ceilf(seconds / longest_body_step), MAX_BODY_STEPS);
    flow->fleet.seconds = minf(seconds / (float)steps, longest_body_step);
    for (int i = 0; i < steps && flow->fleet.bodies.count > 0; i++)
        tarn_fleet_step(&flow->fleet);
    if (seconds > MAX_BODY_STEPS * longest_body_step)
        tarn_flow_carry_bodies(flow, seconds - MAX_BODY_STEPS * longest_body_step);
}

tarn_result tarn_flow_step(tarn_flow *flow, int steps)
{
    if (!flow || steps < 0)
        return TARN_ERROR_ARGUMENT;
    const float rise = tarn_flow_fastest_rise(flow);
    for (int i = 0; i < steps; i++) {
        double left = flow->def.step_seconds;
        tarn_flow_open_edges(flow);
        for (flow->substeps = 0; left > 0 && flow->substeps < flow->def.most_substeps;
             flow->substeps++) {
            const float fastest = tarn_flow_plan(flow);
            const double count = ceil(left / longest_substep(flow, fastest, rise));
            const float seconds = (float)(count > 1 ? left / count : left);
            substep(flow, seconds, fastest);
            left = count > 1 ? left - seconds : 0;
        }
        flow->cut_short = left > 0;
        move_bodies(flow, (float)(flow->def.step_seconds - left));
    }
    return TARN_OK;
}
