/* Boundary conditions at the four edges.
 *
 * With u inward and c = sqrt(g h), the Riemann invariant u + 2c travels inward, and u - 2c outward.
 * An edge prescribes only the incoming invariant, so outgoing waves leave without reflection. */
#include "boundary.h"

#include <assert.h>
#include <string.h>
#include <tarn/elementary.h>

/* A fixed-level edge is relaxed: waves shorter than about this many cells pass out through it. */
static const float relaxation_cells = 8;
/* The minimum Froude number of the outflow at an open edge. */
static const float min_froude = 0.1f;
/* The relative error in an inflow's discharge at which its critical depth is solved again. */
static const double discharge_tolerance = 0.05;
enum { SLOPE_CELLS = 4 }; /* over which the bed slope at an edge is measured */

void tarn_flow_fill_ghost_cells(const tarn_flow *flow, float *plane, tarn_block block)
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

static bool prescribes_level(tarn_flow_edge_kind kind)
{
    return kind == TARN_FLOW_LEVEL || is_wave_maker(kind);
}

/* Records the present water at an edge as its exterior state. Where the surface slopes with the
 * bed, the water is a river, with no still water outside. */
void tarn_flow_record_exterior(tarn_flow *flow, tarn_side side)
{
    const tarn_flow_planes *p = &flow->planes;
    tarn_flow_border *border = &flow->borders[side];
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        const float depth = p->depth[at.cell], next = p->depth[at.cell + at.inward],
                    rise = p->bed[at.cell + at.inward] - p->bed[at.cell];
        const bool river = !prescribes_level(border->edge.kind) && next > 0 && rise > 0 &&
                           rise + next - depth > rise / 2 && rise > 1e-6f * depth;
        border->exterior[i] = (tarn_exterior){.rest_depth = river ? 0 : depth,
                                              .velocity = river ? 0 : inner_velocity(at)};
    }
    tarn_flow_record_signals(flow, side);
}

typedef struct cell_range {
    int first, end;
} cell_range;

/* The cells of an edge that an inflow covers. */
static cell_range inflow_range(const tarn_flow *flow, tarn_side side)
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
    const cell_range range = inflow_range(flow, side);
    boundary_cell lowest = boundary_cell_at(flow, side, range.first);
    for (int i = range.first + 1; i < range.end; i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        if (flow->planes.bed[at.cell] < flow->planes.bed[lowest.cell])
            lowest = at;
    }
    return lowest;
}

/* A cell's discharge per unit width at critical flow, with the surface `depth` above the lowest
 * bed. */
static float critical_flux(const tarn_flow *flow, boundary_cell at, boundary_cell lowest,
                           float depth)
{
    const float here = maxf(depth - (flow->planes.bed[at.cell] - flow->planes.bed[lowest.cell]), 0);
    return here * wave_speed(here);
}

static double critical_discharge(const tarn_flow *flow, tarn_side side, boundary_cell lowest,
                                 float depth)
{
    const cell_range range = inflow_range(flow, side);
    double sum = 0;
    for (int i = range.first; i < range.end; i++)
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
            /* The ghost cell still has the old bed. The water outside keeps its surface level. */
            const boundary_cell at = boundary_cell_at(flow, side, i);
            const float rise = bed[at.cell] - bed[at.cell - at.inward];
            changed |= rise != 0;
            if (border->exterior[i].rest_depth > 0)
                border->exterior[i].rest_depth = maxf(border->exterior[i].rest_depth - rise, 0);
        }
        if (changed)
            tarn_flow_record_signals(flow, side);
        if (changed && border->edge.kind == TARN_FLOW_INFLOW)
            find_critical_depth(flow, side);
    }
    tarn_flow_fill_ghost_cells(flow, bed, (tarn_block){0, 0, flow->def.width, flow->def.height});
}

typedef struct face_state {
    float velocity, depth;
} face_state;

/* Solves for the state at a face, given the incoming Riemann invariant. The boundary itself never
 * drives supercritical flow, inward or outward. */
static face_state solve_characteristic(float invariant, float depth, float inner)
{
    const float speed = wave_speed(depth), critical = invariant / 3;
    if (critical > speed)
        return (face_state){critical, critical * critical / TARN_GRAVITY};
    return (face_state){maxf(invariant - 2 * speed, minf(inner, -speed)), depth};
}

/* Outflow at the speed of uniform (normal) flow by Manning's formula, which causes neither
 * backwater nor drawdown in a river. */
static face_state normal_outflow(const tarn_flow *flow, boundary_cell at, int cells_across)
{
    const tarn_flow_planes *p = &flow->planes;
    const int cells = tarn_min(SLOPE_CELLS, cells_across - 1);
    const float depth = p->depth[at.cell], speed = wave_speed(depth), inner = inner_velocity(at),
                slope = (p->bed[at.cell + cells * at.inward] - p->bed[at.cell]) /
                        ((float)cells * flow->def.cell_size);
    if (depth <= TARN_FLOW_DRY)
        return (face_state){0, 0};
    const float manning = p->manning ? p->manning[at.cell] : flow->def.manning;
    if (inner < -speed || slope <= 0 || manning == 0)
        return (face_state){minf(inner, -speed), depth};
    const float normal_speed = (float)tarn_pow(depth, 2.0 / 3) * sqrtf(slope) / manning;
    return (face_state){-clamp(normal_speed, min_froude * speed, speed), depth};
}

/* The boundary values that all of an edge's cells share at one time. */
typedef struct forcing {
    float level;          /* for waves, relative to the rest level */
    boundary_cell lowest; /* this and the next two are only for an inflow */
    float depth, fraction;
} forcing;

static forcing forcing_of(const tarn_flow *flow, tarn_side side)
{
    const tarn_flow_border *border = &flow->borders[side];
    const tarn_flow_edge *edge = &border->edge;
    forcing now = {.level = edge->level};
    if (edge->kind == TARN_FLOW_WAVES) {
        now.level = tarn_flow_wave_level(flow, border);
    } else if (edge->series_count > 0 && prescribes_level(edge->kind)) {
        now.level = tarn_flow_series_level(flow, border);
    } else if (edge->kind == TARN_FLOW_INFLOW) {
        now.lowest = lowest_boundary_cell(flow, side);
        now.depth = maxf(border->critical_depth, flow->planes.depth[now.lowest.cell]);
        now.fraction =
            (float)(edge->discharge / critical_discharge(flow, side, now.lowest, now.depth));
    }
    return now;
}

static bool has_fixed_level(const tarn_flow_border *border, tarn_exterior exterior)
{
    return border->edge.kind == TARN_FLOW_LEVEL ||
           (border->edge.kind == TARN_FLOW_SERIES && exterior.rest_depth == 0);
}

static face_state boundary_state(const tarn_flow *flow, tarn_side side, boundary_cell at,
                                 tarn_exterior exterior, const forcing *now)
{
    const tarn_flow_edge_kind kind = flow->borders[side].edge.kind;
    const float depth = flow->planes.depth[at.cell], bed = flow->planes.bed[at.cell],
                inner = inner_velocity(at), c0 = wave_speed(exterior.rest_depth);
    if (kind == TARN_FLOW_INFLOW) {
        const float flux = now->fraction * critical_flux(flow, at, now->lowest, now->depth);
        if (flux <= 0)
            return (face_state){0, 0};
        const float critical = (float)tarn_pow(flux * flux / TARN_GRAVITY, 1.0 / 3),
                    entry_depth = maxf(maxf(depth, critical), TARN_FLOW_DRY);
        return (face_state){flux / entry_depth, entry_depth};
    }
    if (has_fixed_level(&flow->borders[side], exterior)) {
        const float c_level = wave_speed(now->level - bed);
        return solve_characteristic(2 * c_level + minf(exterior.velocity, c_level), depth, inner);
    }
    if (kind == TARN_FLOW_SERIES || (kind == TARN_FLOW_WAVES && exterior.rest_depth > 0)) {
        /* In a simple wave, u = 2 (c - c0), where c0 is the wave speed at rest. */
        const float c_wave = wave_speed(kind == TARN_FLOW_WAVES ? exterior.rest_depth + now->level
                                                                : now->level - bed);
        return solve_characteristic(2 * c_wave + minf(2 * (c_wave - c0), c_wave), depth, inner);
    }
    if (exterior.rest_depth > 0)
        return solve_characteristic(2 * c0 + exterior.velocity, depth, inner);
    return normal_outflow(flow, at, runs_along_z(side) ? flow->def.width : flow->def.height);
}

/* The critical depth only distributes the discharge along the edge, so it may lag a little. */
static void follow_hydrograph(tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    if (border->edge.kind != TARN_FLOW_INFLOW || border->edge.series_count == 0)
        return;
    const float discharge = border->edge.discharge = tarn_flow_series_level(flow, border);
    const double current =
        critical_discharge(flow, side, lowest_boundary_cell(flow, side), border->critical_depth);
    if (fabs(current - discharge) > discharge_tolerance * discharge + 1e-6)
        find_critical_depth(flow, side);
}

static void set_side_velocities(tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    follow_hydrograph(flow, side);
    const forcing now = forcing_of(flow, side);
    const cell_range range = inflow_range(flow, side);
    for (int i = range.first; i < range.end; i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        face_state state = boundary_state(flow, side, at, border->exterior[i], &now);
        state.velocity += tarn_flow_dispersive_inflow(flow, side, i);
        if (state.depth < TARN_FLOW_DRY)
            state = (face_state){0, 0};
        /* The ghost face gets the same velocity, for a zero gradient at the edge. */
        at.velocity[at.face] = at.velocity[at.face - at.inward] = at.sign * state.velocity + 0;
        border->exterior[i].flux = state.velocity * state.depth;
        if (state.velocity != 0)
            flow->signals[at.tile] =
                maxf(flow->signals[at.tile], fabsf(state.velocity) + wave_speed(2 * state.depth));
    }
}

void tarn_flow_set_boundary_velocities(tarn_flow *flow)
{
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
        if (flow->borders[side].edge.kind != TARN_FLOW_WALL)
            set_side_velocities(flow, side);
}

void tarn_flow_set_boundary_fluxes(tarn_flow *flow, float seconds)
{
    const float ratio = seconds / flow->def.cell_size;
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        const tarn_flow_border *border = &flow->borders[side];
        if (border->edge.kind == TARN_FLOW_WALL)
            continue;
        double sum = 0;
        for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
            const boundary_cell at = boundary_cell_at(flow, side, i);
            tarn_exterior *exterior = &border->exterior[i];
            const float velocity = at.sign * at.velocity[at.face];
            if (velocity >= 0)
                at.flux[at.face] = at.sign * exterior->flux;
            sum += at.sign * at.flux[at.face];
            if (has_fixed_level(border, *exterior))
                exterior->velocity += (velocity - exterior->velocity) * ratio *
                                      wave_speed(flow->planes.depth[at.cell]) / relaxation_cells;
        }
        flow->account.entered[side] += sum * ratio * tarn_flow_cell_area(flow);
    }
}

void tarn_flow_set_ghost_velocity(tarn_flow *flow, bool enabled)
{
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        float *along = runs_along_z(side) ? flow->planes.v : flow->planes.u;
        for (int i = 1; flow->borders[side].edge.kind == TARN_FLOW_OPEN &&
                        i < tarn_flow_side_length(flow, side);
             i++) {
            const boundary_cell at = boundary_cell_at(flow, side, i);
            along[at.cell - at.inward] = enabled ? along[at.cell] : 0;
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

/* Whether the exterior state survives a change of the edge's kind. Under waves the water at the
 * edge is not at rest, but the still water outside is unchanged. Water that has collected behind a
 * wall does not count as still water outside. */
static bool keeps_exterior(tarn_flow_edge_kind from, tarn_flow_edge_kind to)
{
    if (prescribes_level(to))
        return from == to || (is_wave_maker(from) && is_wave_maker(to));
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

    const bool same_exterior = keeps_exterior(border->edge.kind, edge->kind);
    border->edge = *edge;
    border->edge.series = border->series;
    border->edge.series_count = count;
    if (edge->kind != TARN_FLOW_INFLOW)
        border->edge.first_cell = border->edge.cell_count = 0;
    border->start_time = flow->time;
    if (!same_exterior)
        tarn_flow_record_exterior(flow, side);
    tarn_flow_record_signals(flow, side);
    if (edge->kind == TARN_FLOW_INFLOW)
        find_critical_depth(flow, side);
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
        const boundary_cell at = boundary_cell_at(flow, side, i);
        float *next = runs_along_z(side) ? flow->planes.next_u : flow->planes.next_v;
        at.velocity[at.face] = at.velocity[at.face - at.inward] = at.flux[at.face] = 0;
        next[at.face] = next[at.face - at.inward] = border->exterior[i].flux = 0;
    }
    tarn_flow_set_boundary_velocities(flow);
    return TARN_OK;
}
