/* The non-hydrostatic pressure's memory and its solve. The equations are in
 * wide/dispersion_kernels.h.
 *
 * A substep takes one multigrid cycle, from a guess that extrapolates the last two pressures. So
 * its cost is bounded, and its error is second order in the substep. */
#include "flow.h"

#include <string.h>

enum { PLANES = 11, COLD_CYCLES = 5 };

static const float min_pressure = 1e-14f; /* in square cells */
static const float max_extrapolation = 1.5f;

bool tarn_flow_reserve_dispersion(tarn_flow *flow)
{
    tarn_flow_dispersion *state = &flow->dispersion;
    tarn_flow_planes *p = &flow->planes;
    if (state->memory)
        return true;
    p->pressure = (tarn_linear_system){.width = p->width, .height = p->height, .stride = p->stride};
    state->solver =
        (tarn_multigrid){{p->pressure},
                         .runtime = &flow->def.runtime,
                         .kernels = flow->kernels,
                         .min_value = min_pressure * flow->def.cell_size * flow->def.cell_size};
    if (!tarn_multigrid_allocate(&state->solver))
        return false;
    state->memory =
        tarn_allocate(&flow->def.runtime, PLANES * tarn_flow_plane_floats(flow), sizeof(float));
    if (!state->memory) {
        tarn_flow_release_dispersion(flow);
        return false;
    }
    tarn_linear_system *system = &p->pressure;
    float **const planes[PLANES] = {&system->coupling_x,   &system->coupling_z, &system->row_sum,
                                    &system->source,       &system->solution,   &system->scratch,
                                    &p->previous_pressure, &p->breaking,        &p->next_breaking,
                                    &p->head_drop_x,       &p->head_drop_z};
    for (size_t i = 0; i < PLANES; i++)
        *planes[i] = tarn_flow_plane(flow, state->memory, i);
    state->solver.levels[0] = *system;
    return true;
}

void tarn_flow_release_dispersion(tarn_flow *flow)
{
    tarn_release(&flow->def.runtime, flow->dispersion.memory);
    tarn_release(&flow->def.runtime, flow->dispersion.solver.memory);
    flow->dispersion = (tarn_flow_dispersion){0};
}

void tarn_flow_clear_dispersion(tarn_flow *flow, tarn_block block)
{
    for (size_t i = 0; flow->dispersion.memory && i < PLANES; i++)
        for (int z = block.z; z < block.z + block.height; z++)
            memset(tarn_flow_plane(flow, flow->dispersion.memory, i) +
                       tarn_flow_cell(flow, block.x, z),
                   0, (size_t)block.width * sizeof(float));
}

void tarn_flow_restart_dispersion(tarn_flow *flow)
{
    tarn_flow_clear_dispersion(flow, (tarn_block){0, 0, flow->def.width, flow->def.height});
    flow->dispersion.known_pressures = 0;
    flow->dispersion.last_seconds = 0;
}

float tarn_flow_pressure_extrapolation(const tarn_flow *flow, float seconds)
{
    return flow->dispersion.known_pressures < 2
               ? 0
               : minf(seconds / flow->dispersion.last_seconds, max_extrapolation);
}

void tarn_flow_solve_pressure(tarn_flow *flow, float seconds, float signal_speed)
{
    tarn_flow_dispersion *state = &flow->dispersion;
    /* The pressure reaches about a depth, so no coarser cell is needed. */
    const float max_depth = signal_speed * signal_speed / (2 * TARN_GRAVITY);
    tarn_multigrid_coarsen(&state->solver, 0.6f * max_depth / flow->def.cell_size);
    for (int i = 0; i < (state->known_pressures < 2 ? COLD_CYCLES : 1); i++)
        tarn_multigrid_cycle(&state->solver);
    state->known_pressures = tarn_min(state->known_pressures + 1, 2);
    state->last_seconds = seconds;
}
