/* What happens at the four edges.
 *
 * With u inward and c = sqrt(g h), the Riemann invariant u + 2c travels inward, and u - 2c
 * outward. An edge gives only the first, so what comes from inside leaves without an echo. */
#include "flow.h"

#include <assert.h>
#include <string.h>
#include <tarn/elementary.h>

/* A held level gives way to waves shorter than about this many cells, and lets them out. */
static const float yielding_cells = 8;
/* Water leaves an open edge at no less than this share of its waves' speed. */
static const float min_froude = 0.1f;
enum { SLOPE_CELLS = 4 };

/* One of the cells along an edge. */
typedef struct boundary_cell {
    ptrdiff_t cell, inward; /* the step to the next cell in */
    ptrdiff_t face;
    float *velocity, *flux; /* the planes */
    float sign;             /* of an inward velocity */
    int tile;
} boundary_cell;

static bool runs_along_z(tarn_side side)
{
    return side == TARN_SIDE_WEST || side == TARN_SIDE_EAST;
}

int tarn_flow_side_length(const tarn_flow *flow, tarn_side side)
{
    return runs_along_z(side) ? flow->def.height : flow->def.width;
}

static boundary_cell boundary_cell_at(const tarn_flow *flow, tarn_side side, int index)
{
    const tarn_flow_planes *p = &flow->planes;
    const bool upright = runs_along_z(side),
               far = side == TARN_SIDE_EAST || side == TARN_SIDE_SOUTH;
    const int x = upright ? far * (flow->def.width - 1) : index,
              z = upright ? index : far * (flow->def.height - 1);
    const ptrdiff_t cell = tarn_flow_cell(flow, x, z), step = upright ? 1 : p->stride;
    return (boundary_cell){.cell = cell,
                           .inward = far ? -step : step,
                           .face = far ? cell + step : cell,
                           .velocity = upright ? p->u : p->v,
                           .flux = upright ? p->flux_x : p->flux_z,
                           .sign = far ? -1.0f : 1.0f,
                           .tile = z / TARN_FLOW_TILE * flow->tiles_x + x / TARN_FLOW_TILE};
}

static float inner_velocity(boundary_cell at)
{
    return at.sign * at.velocity[at.face + at.inward];
}

static float wave_speed(float depth)
{
    return sqrtf(TARN_GRAVITY * maxf(depth, 0));
}

void tarn_flow_mirror(const tarn_flow *flow, float *plane, tarn_block block)
{
    const int width = flow->def.width, height = flow->def.height;
    const bool west = block.x == 0, east = block.x + block.width == width;
    for (int z = block.z; (west || east) && z < block.z + block.height; z++) {
        float *row = plane + tarn_flow_cell(flow, 0, z);
        if (west)
            row[-1] = row[0];
        if (east)
            row[width] = row[width - 1];
    }
    const int first = block.x - west;
    const size_t bytes = (size_t)(block.width + west + east) * sizeof *plane;
    if (block.z == 0)
        memcpy(plane + tarn_flow_cell(flow, first, -1), plane + first, bytes);
    if (block.z + block.height == height)
        memcpy(plane + tarn_flow_cell(flow, first, height),
               plane + tarn_flow_cell(flow, first, height - 1), bytes);
}

static bool brings_waves(tarn_flow_edge_kind kind)
{
    return kind == TARN_FLOW_WAVES || kind == TARN_FLOW_SERIES;
}

static bool gives_level(tarn_flow_edge_kind kind)
{
    return kind == TARN_FLOW_LEVEL || brings_waves(kind);
}

/* Water whose surface follows its bed is a river, with no sea behind it. */
void tarn_flow_remember_outside(tarn_flow *flow, tarn_side side)
{
    const tarn_flow_planes *p = &flow->planes;
    tarn_flow_border *border = &flow->borders[side];
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        const float depth = p->depth[at.cell], next = p->depth[at.cell + at.inward],
                    rise = p->bed[at.cell + at.inward] - p->bed[at.cell];
        const bool river = !gives_level(border->edge.kind) && next > 0 && rise > 0 &&
                           rise + next - depth > rise / 2 && rise > 1e-6f * depth;
        border->outside[i] =
            (tarn_outside){.rest = river ? 0 : depth, .drift = river ? 0 : inner_velocity(at)};
    }
}

typedef struct cell_range {
    int first, end;
} cell_range;

/* An inflow's cells. */
static cell_range stretch_of(const tarn_flow *flow, tarn_side side)
{
    assert(flow->borders[side].edge.first_cell + flow->borders[side].edge.cell_count <=
           tarn_flow_side_length(flow, side));
    const tarn_flow_edge *edge = &flow->borders[side].edge;
    return edge->cell_count > 0
               ? (cell_range){edge->first_cell, edge->first_cell + edge->cell_count}
               : (cell_range){0, tarn_flow_side_length(flow, side)};
}

static boundary_cell lowest_boundary_cell(const tarn_flow *flow, tarn_side side)
{
    const cell_range stretch = stretch_of(flow, side);
    boundary_cell lowest = boundary_cell_at(flow, side, stretch.first);
    for (int i = stretch.first + 1; i < stretch.end; i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        if (flow->planes.bed[at.cell] < flow->planes.bed[lowest.cell])
            lowest = at;
    }
    return lowest;
}

/* What a cell passes at the critical speed, under water that is `depth` above the lowest bed. */
static float critical_flux(const tarn_flow *flow, boundary_cell at, boundary_cell lowest,
                           float depth)
{
    const float here = maxf(depth - (flow->planes.bed[at.cell] - flow->planes.bed[lowest.cell]), 0);
    return here * wave_speed(here);
}

static double critical_discharge(const tarn_flow *flow, tarn_side side, boundary_cell lowest,
                                 float depth)
{
    const cell_range stretch = stretch_of(flow, side);
    double sum = 0;
    for (int i = stretch.first; i < stretch.end; i++)
        sum += critical_flux(flow, boundary_cell_at(flow, side, i), lowest, depth);
    return sum * flow->def.cell_size;
}

static void find_critical_depth(tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    const boundary_cell lowest = lowest_boundary_cell(flow, side);
    float low = 0;
    border->critical_depth = TARN_FLOW_MAX_HEIGHT;
    for (int i = 0; i < 32; i++) {
        const float middle = (low + border->critical_depth) / 2;
        if (critical_discharge(flow, side, lowest, middle) < border->edge.discharge)
            low = middle;
        else
            border->critical_depth = middle;
    }
}

void tarn_flow_bed_changed(tarn_flow *flow)
{
    float *bed = flow->planes.bed;
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        tarn_flow_border *border = &flow->borders[side];
        bool changed = false;
        for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
            /* The cell beyond still has the old bed. A sea keeps its level. */
            const boundary_cell at = boundary_cell_at(flow, side, i);
            const float rise = bed[at.cell] - bed[at.cell - at.inward];
            changed |= rise != 0;
            if (border->outside[i].rest > 0)
                border->outside[i].rest = maxf(border->outside[i].rest - rise, 0);
        }
        if (changed && border->edge.kind == TARN_FLOW_INFLOW)
            find_critical_depth(flow, side);
    }
    tarn_flow_mirror(flow, bed, (tarn_block){0, 0, flow->def.width, flow->def.height});
}

static float series_level(const tarn_flow_edge *edge, double seconds)
{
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

typedef struct crossing {
    float velocity, depth;
} crossing;

/* Neither way does the edge itself drive water past the critical speed. */
static crossing meet(float invariant, float depth, float inner)
{
    const float speed = wave_speed(depth), critical = invariant / 3;
    if (critical > speed)
        return (crossing){critical, critical * critical / TARN_GRAVITY};
    return (crossing){maxf(invariant - 2 * speed, minf(inner, -speed)), depth};
}

/* At Manning's normal speed, which neither backs a river up nor draws it down. */
static crossing run_off(const tarn_flow *flow, boundary_cell at, int cells_across)
{
    const tarn_flow_planes *p = &flow->planes;
    const int cells = tarn_min(SLOPE_CELLS, cells_across - 1);
    const float depth = p->depth[at.cell], speed = wave_speed(depth), inner = inner_velocity(at),
                slope = (p->bed[at.cell + cells * at.inward] - p->bed[at.cell]) /
                        ((float)cells * flow->def.cell_size);
    if (depth <= TARN_FLOW_DRY)
        return (crossing){0, 0};
    const float manning = p->manning ? p->manning[at.cell] : flow->def.manning;
    if (inner < -speed || slope <= 0 || manning == 0)
        return (crossing){minf(inner, -speed), depth};
    const float normal = (float)tarn_pow(depth, 2.0 / 3) * sqrtf(slope) / manning;
    return (crossing){-clamp(normal, min_froude * speed, speed), depth};
}

/* What all of an edge's cells share at one moment. */
typedef struct forcing {
    float level;          /* for waves, above the rest */
    boundary_cell lowest; /* these three are an inflow's */
    float depth, fraction;
} forcing;

static forcing forcing_of(const tarn_flow *flow, tarn_side side)
{
    const tarn_flow_border *border = &flow->borders[side];
    const tarn_flow_edge *edge = &border->edge;
    const double seconds = flow->time - border->since, turn = 6.283185307179586;
    forcing now = {.level = edge->level};
    if (edge->kind == TARN_FLOW_WAVES) {
        const double phase = fmod(seconds / edge->wave_period, 1);
        now.level = edge->wave_height / 2 * (float)tarn_sin(turn * phase);
    } else if (edge->series_count > 0 && gives_level(edge->kind)) {
        now.level = series_level(edge, seconds);
    } else if (edge->kind == TARN_FLOW_INFLOW) {
        now.lowest = lowest_boundary_cell(flow, side);
        now.depth = maxf(border->critical_depth, flow->planes.depth[now.lowest.cell]);
        now.fraction =
            (float)(edge->discharge / critical_discharge(flow, side, now.lowest, now.depth));
    }
    return now;
}

static bool holds_level(const tarn_flow_border *border, tarn_outside outside)
{
    return border->edge.kind == TARN_FLOW_LEVEL ||
           (border->edge.kind == TARN_FLOW_SERIES && outside.rest == 0);
}

static crossing cross(const tarn_flow *flow, tarn_side side, boundary_cell at, tarn_outside outside,
                      const forcing *now)
{
    const tarn_flow_edge_kind kind = flow->borders[side].edge.kind;
    const float depth = flow->planes.depth[at.cell], bed = flow->planes.bed[at.cell],
                inner = inner_velocity(at), rest = wave_speed(outside.rest);
    if (kind == TARN_FLOW_INFLOW) {
        const float flux = now->fraction * critical_flux(flow, at, now->lowest, now->depth);
        if (flux <= 0)
            return (crossing){0, 0};
        const float critical = (float)tarn_pow(flux * flux / TARN_GRAVITY, 1.0 / 3),
                    entry = maxf(maxf(depth, critical), TARN_FLOW_DRY);
        return (crossing){flux / entry, entry};
    }
    if (holds_level(&flow->borders[side], outside)) {
        const float held = wave_speed(now->level - bed);
        return meet(2 * held + minf(outside.drift, held), depth, inner);
    }
    if (kind == TARN_FLOW_SERIES || (kind == TARN_FLOW_WAVES && outside.rest > 0)) {
        /* A simple wave's water moves at twice the speed that its height adds to c. */
        const float wave =
            wave_speed(kind == TARN_FLOW_WAVES ? outside.rest + now->level : now->level - bed);
        return meet(2 * wave + minf(2 * (wave - rest), wave), depth, inner);
    }
    if (outside.rest > 0)
        return meet(2 * rest + outside.drift, depth, inner);
    return run_off(flow, at, runs_along_z(side) ? flow->def.width : flow->def.height);
}

/* The critical depth only spreads the discharge along the edge, so it may lag a little. */
static void follow_hydrograph(tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    if (border->edge.kind != TARN_FLOW_INFLOW || border->edge.series_count == 0)
        return;
    const float discharge = border->edge.discharge =
        series_level(&border->edge, flow->time - border->since);
    if (fabs(critical_discharge(flow, side, lowest_boundary_cell(flow, side),
                                border->critical_depth) -
             discharge) > 0.05 * discharge + 1e-6)
        find_critical_depth(flow, side);
}

static void open_edge(tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    follow_hydrograph(flow, side);
    const forcing now = forcing_of(flow, side);
    const cell_range stretch = stretch_of(flow, side);
    for (int i = stretch.first; i < stretch.end; i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        crossing through = cross(flow, side, at, border->outside[i], &now);
        if (through.depth < TARN_FLOW_DRY)
            through = (crossing){0, 0};
        /* The face beyond gets it too, so that the velocity has no slope at the edge. */
        at.velocity[at.face] = at.velocity[at.face - at.inward] = at.sign * through.velocity + 0;
        border->outside[i].flux = through.velocity * through.depth;
        if (through.velocity != 0)
            flow->signals[at.tile] = maxf(flow->signals[at.tile],
                                          fabsf(through.velocity) + wave_speed(2 * through.depth));
    }
}

void tarn_flow_open_edges(tarn_flow *flow)
{
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
        if (flow->borders[side].edge.kind != TARN_FLOW_WALL)
            open_edge(flow, side);
}

void tarn_flow_cross_edges(tarn_flow *flow, float seconds)
{
    const float ratio = seconds / flow->def.cell_size;
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        const tarn_flow_border *border = &flow->borders[side];
        if (border->edge.kind == TARN_FLOW_WALL)
            continue;
        double sum = 0;
        for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
            const boundary_cell at = boundary_cell_at(flow, side, i);
            tarn_outside *outside = &border->outside[i];
            const float velocity = at.sign * at.velocity[at.face];
            if (velocity >= 0)
                at.flux[at.face] = at.sign * outside->flux;
            sum += at.sign * at.flux[at.face];
            if (holds_level(border, *outside))
                outside->drift += (velocity - outside->drift) * ratio *
                                  wave_speed(flow->planes.depth[at.cell]) / yielding_cells;
        }
        flow->account.entered[side] += sum * ratio * tarn_flow_cell_area(flow);
    }
}

void tarn_flow_set_ghost_velocity(tarn_flow *flow, bool lent)
{
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        float *along = runs_along_z(side) ? flow->planes.v : flow->planes.u;
        for (int i = 1; flow->borders[side].edge.kind == TARN_FLOW_OPEN &&
                        i < tarn_flow_side_length(flow, side);
             i++) {
            const boundary_cell at = boundary_cell_at(flow, side, i);
            along[at.cell - at.inward] = lent ? along[at.cell] : 0;
        }
    }
}

bool tarn_flow_edge_is_valid(const tarn_flow_edge *edge, int side_length)
{
    const float high = TARN_FLOW_MAX_HEIGHT;
    if (edge->series_count > TARN_FLOW_MAX_SERIES || edge->first_cell < 0 || edge->cell_count < 0 ||
        edge->cell_count > side_length - edge->first_cell)
        return false;
    switch (edge->kind) {
    case TARN_FLOW_WALL:
    case TARN_FLOW_OPEN: return true;
    case TARN_FLOW_LEVEL: return within(edge->level, -high, high);
    case TARN_FLOW_INFLOW: return within(edge->discharge, 0, 1e9f);
    case TARN_FLOW_WAVES:
        return within(edge->wave_height, 0, 1000) && within(edge->wave_period, 1e-3f, 1e6f);
    case TARN_FLOW_SERIES: return edge->series_count >= 1;
    }
    return false;
}

bool tarn_flow_moment_is_valid(tarn_flow_edge_kind kind, tarn_flow_moment moment, float earliest)
{
    return within(moment.seconds, earliest, 1e12f) &&
           (kind == TARN_FLOW_INFLOW
                ? within(moment.level, 0, 1e9f)
                : within(moment.level, -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT));
}

/* Under waves the water at the edge is not at rest, but the sea behind it is the same. And what has
 * gathered behind a wall is no sea. */
static bool keeps_outside(tarn_flow_edge_kind from, tarn_flow_edge_kind to)
{
    if (gives_level(to))
        return from == to || (brings_waves(from) && brings_waves(to));
    return from != TARN_FLOW_LEVEL;
}

tarn_result tarn_flow_set_edge(tarn_flow *flow, tarn_side side, const tarn_flow_edge *edge)
{
    if (!flow || !edge || (unsigned)side > TARN_SIDE_SOUTH ||
        !tarn_flow_edge_is_valid(edge, tarn_flow_side_length(flow, side)))
        return TARN_ERROR_ARGUMENT;
    const bool takes_series = edge->kind == TARN_FLOW_SERIES || edge->kind == TARN_FLOW_LEVEL ||
                              edge->kind == TARN_FLOW_INFLOW;
    const size_t count = takes_series ? edge->series_count : 0;
    for (size_t i = 0; i < count; i++)
        if (!edge->series || !tarn_flow_moment_is_valid(edge->kind, edge->series[i],
                                                        i ? edge->series[i - 1].seconds : -1e12f))
            return TARN_ERROR_ARGUMENT;
    tarn_flow_border *border = &flow->borders[side];
    if (!TARN_RESERVE(&flow->def.runtime, border->series, border->series_capacity, count))
        return TARN_ERROR_MEMORY;
    if (count > 0)
        memcpy(border->series, edge->series, count * sizeof *edge->series);

    const bool same_sea = keeps_outside(border->edge.kind, edge->kind);
    border->edge = *edge;
    border->edge.series = border->series;
    border->edge.series_count = count;
    if (edge->kind != TARN_FLOW_INFLOW)
        border->edge.first_cell = border->edge.cell_count = 0;
    border->since = flow->time;
    if (!same_sea)
        tarn_flow_remember_outside(flow, side);
    if (edge->kind == TARN_FLOW_INFLOW)
        find_critical_depth(flow, side);
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        float *next = runs_along_z(side) ? flow->planes.next_u : flow->planes.next_v;
        at.velocity[at.face] = at.velocity[at.face - at.inward] = at.flux[at.face] = 0;
        next[at.face] = next[at.face - at.inward] = border->outside[i].flux = 0;
    }
    tarn_flow_open_edges(flow);
    return TARN_OK;
}
