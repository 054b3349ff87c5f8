/* What the tests of flowing water share. */
#ifndef TARN_TESTS_UNIT_FLOWS_H
#define TARN_TESTS_UNIT_FLOWS_H

#include "check.h"

static const double g = 9.81;

/* The bed, level and velocity at a place. */
struct state {
    double bed, level, u, v;
};
typedef struct state state_function(double x, double z, const double *knobs);

static inline double position_of(int cell, int cells, double cell_size)
{
    return (cell - (cells - 1) / 2.0) * cell_size;
}

static inline tarn_flow_def flow_def(int width, int height, double cell_size, double manning,
                                     double step_seconds)
{
    tarn_flow_def def = tarn_flow_default_def();
    def.width = width;
    def.height = height;
    def.cell_size = (float)cell_size;
    def.manning = (float)manning;
    def.step_seconds = (float)step_seconds;
    return def;
}

static inline tarn_flow *make_flow(tarn_flow_def def, state_function *at, const double *knobs)
{
    const size_t count = (size_t)def.width * (size_t)def.height;
    float *beds = must_allocate(4 * count, sizeof(float)), *levels = beds + count,
          *velocities = levels + count;
    for (size_t i = 0; i < count; i++) {
        const struct state here =
            at(position_of((int)i % def.width, def.width, def.cell_size),
               position_of((int)i / def.width, def.height, def.cell_size), knobs);
        beds[i] = (float)here.bed;
        levels[i] = (float)here.level;
        velocities[2 * i] = (float)here.u;
        velocities[2 * i + 1] = (float)here.v;
    }
    def.bed = beds;
    tarn_flow *flow;
    assert_ok(tarn_flow_create(&def, &flow));
    assert_ok(tarn_flow_set_water(flow, levels, velocities));
    free(beds);
    return flow;
}

static inline double depth_of(const tarn_flow *flow, int x, int z)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    return view.depths[z * view.stride + x];
}

static inline double speed_of(const tarn_flow *flow, int x, int z)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    const float *u = view.velocity_x + z * view.stride + x,
                *v = view.velocity_z + z * view.stride + x;
    return hypotf(u[0] + u[1], v[0] + v[view.stride]) / 2;
}

static inline void set_edge(tarn_flow *flow, tarn_side side, tarn_flow_edge edge)
{
    assert_ok(tarn_flow_set_edge(flow, side, &edge));
}

/* What is held but not accounted for, as a share of all that was. */
static inline double imbalance(const tarn_flow *flow)
{
    const tarn_flow_account a = tarn_flow_get_account(flow);
    const double parts[] = {a.first,      a.rained,     a.poured,     a.sprung,     a.drained,
                            a.entered[0], a.entered[1], a.entered[2], a.entered[3], a.infiltrated};
    double sum = 0, size = 1e-30;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        sum += parts[i];
        size += fmax(parts[i], 0);
    }
    return (a.held - sum) / size;
}

#endif
