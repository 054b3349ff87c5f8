/* What an edge prescribes, and what dispersion changes there.
 *
 * A short wave is slower than a long one, and carries a non-hydrostatic head p = -(1 - F) times its
 * level e, where F = c^2 / (g h). So p tells how short a wave is, whatever the mixture. For one
 * that leaves, with n the outward normal and c0 = sqrt(g h),
 *
 *     u_n = (g / c0) sqrt(F) e                          = (g / c0) (e + 0.615 p)
 *     d/dn (e + alpha p) = -(1 / c0) G(F) de/dt         = -(1 / c0) d/dt (e + 0.88 p)
 *
 * where the right-hand sides are fits, good to a few percent up to kh = 3. The first corrects the
 * edge's velocity, and the second is a Robin condition on the pressure. An incident wave enters by
 * taking twice its own e and p from these. */
#include "boundary.h"

#include <assert.h>
#include <tarn/elementary.h>

static const float velocity_fit = 0.615f, gradient_fit = 0.88f;
/* Cells from the last cell's middle to the wave that will cross the edge in the middle of a
 * substep, times sqrt(F). */
static const float face_extrapolation = 0.2f;
/* A paddle adds no water. The Riemann invariant would bring in this much of a wave's Stokes flux.
 */
static const float returned_flux = 0.75f;
/* An incident wave's p is this times its second difference over this many sqrt(h / g): a fit to
 * Airy's theory. */
static const float head_gain = 0.4335f / 2, head_interval = 1.24f;

static float series_level(const tarn_flow_border *border, double seconds)
{
    const tarn_flow_edge *edge = &border->edge;
    assert(edge->series && edge->series_count > 0);
    const tarn_flow_moment *series = edge->series;
    size_t before = 0, after = edge->series_count - 1;
    if (seconds <= series[before].seconds)
        return series[before].level;
    if (seconds >= series[after].seconds)
        return series[after].level;
    while (after - before > 1) {
        const size_t middle = (before + after) / 2;
        if (series[middle].seconds <= seconds)
            before = middle;
        else
            after = middle;
    }
    const double fraction =
        (seconds - series[before].seconds) / (series[after].seconds - series[before].seconds);
    return (float)(series[before].level + fraction * (series[after].level - series[before].level));
}

/* It rises from the still level, and its higher harmonics grow in over the first period. */
static float wave_level(const tarn_flow_border *border, double seconds)
{
    const double two_pi = 6.283185307179586, periods = seconds / border->edge.wave_period;
    const float cosine = (float)tarn_sin(two_pi * fmod(periods, 1)),
                growth = (float)fmin(fmax(periods, 0), 1);
    float level = border->wave.harmonics[0] * cosine, before = 1, last = cosine;
    for (int n = 1; n < border->wave.count; n++) { /* Chebyshev's recurrence */
        const float next = 2 * cosine * last - before;
        level += growth * border->wave.harmonics[n] * next;
        before = last;
        last = next;
    }
    return border->edge.wave_height * level;
}

float tarn_flow_series_level(const tarn_flow *flow, const tarn_flow_border *border)
{
    return series_level(border, flow->time - border->start_time);
}

float tarn_flow_wave_level(const tarn_flow *flow, const tarn_flow_border *border)
{
    return wave_level(border, flow->time - border->start_time);
}

/* Whether a cell has still water outside it, for waves to cross. */
static bool radiates(const tarn_flow *flow, tarn_side side, int index)
{
    const tarn_flow_border *border = &flow->borders[side];
    return flow->def.dispersion &&
           (border->edge.kind == TARN_FLOW_OPEN || is_wave_maker(border->edge.kind)) &&
           border->exterior[index].rest_depth > TARN_FLOW_DRY;
}

typedef struct incident_wave {
    float level, head; /* e and p */
} incident_wave;

static incident_wave incident_at(const tarn_flow *flow, tarn_side side, int index, double time)
{
    const tarn_flow_border *border = &flow->borders[side];
    if (!is_wave_maker(border->edge.kind))
        return (incident_wave){0, 0};
    const float depth = border->exterior[index].rest_depth;
    const double seconds = time - border->start_time,
                 interval = head_interval * sqrtf(depth / TARN_GRAVITY);
    const bool is_series = border->edge.kind == TARN_FLOW_SERIES;
    float levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] = (is_series ? series_level : wave_level)(border, seconds + (i - 1) * interval);
    const float still =
        is_series ? flow->planes.bed[boundary_cell_at(flow, side, index).cell] + depth : 0;
    return (incident_wave){levels[1] - still,
                           head_gain * ((levels[0] - levels[1]) + (levels[2] - levels[1]))};
}

float tarn_flow_dispersive_inflow(const tarn_flow *flow, tarn_side side, int index)
{
    if (!radiates(flow, side, index))
        return 0;
    const boundary_cell at = boundary_cell_at(flow, side, index);
    const float rest_depth = flow->borders[side].exterior[index].rest_depth,
                head = flow->planes.pressure.solution[at.cell] /
                       (TARN_DISPERSION_ALPHA * maxf(flow->planes.depth[at.cell], rest_depth / 2));
    const float *depth = flow->planes.depth + at.cell, *bed = flow->planes.bed + at.cell;
    const float to_face = depth[at.inward] > rest_depth / 2
                              ? face_extrapolation *
                                    ((depth[0] - depth[at.inward]) + (bed[0] - bed[at.inward]))
                              : 0,
                scattered =
                    velocity_fit * (head - 2 * incident_at(flow, side, index, flow->time).head) +
                    to_face;
    const float return_flow = returned_flux * flow->borders[side].wave.stokes_flux / rest_depth;
    return -clamp(TARN_GRAVITY / wave_speed(rest_depth) * scattered + return_flow,
                  -wave_speed(rest_depth) / 2, wave_speed(rest_depth) / 2);
}

/* All of e + 0.88 p but the cell's own p. */
static float signal_at(const tarn_flow *flow, tarn_side side, int index, double time)
{
    const incident_wave incident = incident_at(flow, side, index, time);
    const float level = flow->planes.depth[boundary_cell_at(flow, side, index).cell] -
                        flow->borders[side].exterior[index].rest_depth;
    return level - 2 * (incident.level + gradient_fit * incident.head);
}

void tarn_flow_record_signals(tarn_flow *flow, tarn_side side)
{
    tarn_flow_shape_wave(flow, side);
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++)
        flow->borders[side].exterior[i].signal =
            radiates(flow, side, i) ? signal_at(flow, side, i, flow->time) : 0;
}

void tarn_flow_radiate_pressure(tarn_flow *flow, float seconds)
{
    const tarn_flow_planes *p = &flow->planes;
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
            if (!radiates(flow, side, i))
                continue;
            tarn_exterior *exterior = &flow->borders[side].exterior[i];
            const ptrdiff_t cell = boundary_cell_at(flow, side, i).cell;
            const float signal = signal_at(flow, side, i, flow->time + seconds),
                        change = signal - exterior->signal;
            exterior->signal = signal;
            if (p->pressure.row_sum[cell] == 0) /* it is hydrostatic */
                continue;
            const float rate = flow->def.cell_size / (wave_speed(exterior->rest_depth) * seconds),
                        stiffness = rate * gradient_fit / (TARN_DISPERSION_ALPHA * p->depth[cell]);
            p->pressure.row_sum[cell] += stiffness;
            p->pressure.source[cell] += stiffness * p->previous_pressure[cell] - rate * change;
        }
    }
}
