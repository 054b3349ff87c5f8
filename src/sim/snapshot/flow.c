/* A flow in a snapshot. */
#include "../flow/flow.h"
#include "../definitions.h"
#include "../fingerprint.h"
#include "archive.h"

/* Limits in m and m/s: far beyond any real flow, and small enough that a step stays finite. */
static const float max_depth = 1e7f, max_speed = 1e6f;

/* Returns whether the flow is dispersive. */
static bool archive_tuning(tarn_archive *archive, uint32_t version, tarn_flow *flow)
{
    tarn_flow_def def = flow->def;
    tarn_archive_fields(
        archive, (float *[]){&def.step_seconds, &def.manning, &def.rainfall, &def.foam_life, NULL});
    def.most_substeps = (int)tarn_archive_u32(archive, (size_t)def.most_substeps, INT32_MAX);
    def.dispersion = version >= 3 && tarn_archive_u32(archive, def.dispersion != 0, 1);
    tarn_archive_require(archive, tarn_flow_tuning_is_valid(&def));
    if (tarn_is_applying(archive))
        flow->def = def;
    return def.dispersion != 0;
}

static void archive_series(tarn_archive *archive, tarn_flow *flow, tarn_flow_border *border,
                           tarn_flow_edge_kind kind, size_t count)
{
    if (archive->pass == TARN_RESERVING) {
        tarn_archive_fail_unless(
            archive,
            TARN_RESERVE(&flow->def.runtime, border->series, border->series_capacity, count),
            TARN_ERROR_MEMORY);
        border->edge.series = border->series;
    }
    float earliest = -1e12f;
    for (size_t i = 0; i < count && archive->result == TARN_OK; i++) {
        tarn_flow_moment moment =
            tarn_is_saving(archive) ? border->series[i] : (tarn_flow_moment){0};
        tarn_archive_fields(archive, (float *[]){&moment.seconds, &moment.level, NULL});
        tarn_archive_require(archive, tarn_flow_moment_is_valid(kind, moment, earliest));
        earliest = moment.seconds;
        if (tarn_is_applying(archive))
            border->series[i] = moment;
    }
}

static void archive_border(tarn_archive *archive, uint32_t version, tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    tarn_flow_edge edge = border->edge;
    edge.kind = (tarn_flow_edge_kind)tarn_archive_u32(archive, edge.kind, TARN_FLOW_SERIES);
    if (edge.kind == TARN_FLOW_LEVEL)
        edge.level = tarn_archive_float(archive, edge.level);
    if (edge.kind == TARN_FLOW_INFLOW) {
        edge.discharge = tarn_archive_float(archive, edge.discharge);
        tarn_archive_floats(archive, &border->critical_depth, 1, 1e-6f, TARN_FLOW_MAX_HEIGHT);
    }
    if (edge.kind == TARN_FLOW_WAVES)
        tarn_archive_fields(archive, (float *[]){&edge.wave_height, &edge.wave_period, NULL});
    edge.series_count = tarn_archive_u32(archive, edge.series_count, TARN_FLOW_MAX_SERIES);
    const int length = tarn_flow_side_length(flow, side);
    edge.first_cell =
        version < 2 ? 0 : (int)tarn_archive_u32(archive, (size_t)edge.first_cell, (size_t)length);
    edge.cell_count =
        version < 2 ? 0 : (int)tarn_archive_u32(archive, (size_t)edge.cell_count, (size_t)length);
    tarn_archive_require(archive, tarn_flow_edge_is_valid(&edge, length));
    archive_series(archive, flow, border, edge.kind, edge.series_count);
    const double start_time = tarn_archive_double(archive, border->start_time);
    tarn_archive_require(archive, fabs(start_time) < TARN_HUGE);
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++) {
        tarn_archive_floats(archive, &border->exterior[i].rest_depth, 1, 0, max_depth);
        tarn_archive_floats(archive, &border->exterior[i].velocity, 1, -max_speed, max_speed);
    }
    if (tarn_is_applying(archive)) {
        for (int i = 0; i < length; i++)
            border->exterior[i].flux = 0;
        border->edge = edge;
        border->start_time = start_time;
    }
}

static void archive_springs(tarn_archive *archive, tarn_flow *flow)
{
    const size_t count = tarn_archive_u32(archive, flow->spring_count, TARN_FLOW_MAX_SPRINGS);
    for (size_t i = 0; i < count; i++) {
        tarn_spring spring = flow->springs[i];
        tarn_archive_fields(archive, (float *[]){&spring.place.x, &spring.place.z, &spring.radius,
                                                 &spring.discharge, NULL});
        tarn_archive_require(archive, tarn_spring_is_valid(&spring) &&
                                          tarn_flow_contains(flow, spring.place));
        if (tarn_is_applying(archive))
            flow->springs[i] = spring;
    }
    if (tarn_is_applying(archive))
        flow->spring_count = count;
}

static void archive_totals(tarn_archive *archive, tarn_flow *flow)
{
    tarn_flow_account *account = &flow->account;
    double *const totals[] = {&flow->time,          &account->first,      &account->rained,
                              &account->poured,     &account->sprung,     &account->drained,
                              &account->entered[0], &account->entered[1], &account->entered[2],
                              &account->entered[3]};
    for (size_t i = 0; i < sizeof totals / sizeof *totals; i++) {
        const double total = tarn_archive_double(archive, *totals[i]);
        tarn_archive_require(archive, isfinite(total));
        if (tarn_is_applying(archive))
            *totals[i] = total;
    }
}

static void archive_plane(tarn_archive *archive, const tarn_flow *flow, float *plane, float low,
                          float high)
{
    for (int z = 0; z < flow->def.height; z++)
        tarn_archive_floats(archive, plane + tarn_flow_cell(flow, 0, z), (size_t)flow->def.width,
                            low, high);
}

/* Returns the plane that the flow should have, when applying. */
static float *archive_ground_plane(tarn_archive *archive, uint32_t version, tarn_flow *flow,
                                   float *plane, size_t index, float high)
{
    if (version < 2 || !tarn_archive_u32(archive, plane != NULL, 1))
        return NULL;
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, tarn_flow_reserve_ground(flow), TARN_ERROR_MEMORY);
    plane = flow->ground_memory ? tarn_flow_plane(flow, flow->ground_memory, index)
                                : flow->planes.bed; /* a placeholder, never read or written */
    archive_plane(archive, flow, plane, 0, high);
    if (tarn_is_applying(archive))
        tarn_flow_fill_ghost_cells(flow, plane,
                                   (tarn_block){0, 0, flow->def.width, flow->def.height});
    return plane;
}

static void archive_ground(tarn_archive *archive, uint32_t version, tarn_flow *flow)
{
    float *manning = archive_ground_plane(archive, version, flow, flow->planes.manning, 0, 1),
          *infiltration = archive_ground_plane(archive, version, flow, flow->planes.infiltration, 1,
                                               TARN_FLOW_MAX_INFILTRATION);
    const double infiltrated =
        version < 2 ? 0 : tarn_archive_double(archive, flow->account.infiltrated);
    tarn_archive_require(archive, isfinite(infiltrated));
    if (!tarn_is_applying(archive))
        return;
    flow->planes.manning = manning;
    flow->planes.infiltration = infiltration;
    flow->account.infiltrated = infiltrated;
}

static void archive_dispersion(tarn_archive *archive, tarn_flow *flow)
{
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, tarn_flow_reserve_dispersion(flow), TARN_ERROR_MEMORY);
    const tarn_flow_planes *p = &flow->planes;
    /* Until they are allocated, the bed is a placeholder that is never read or written. */
    const bool exists = flow->dispersion.memory != NULL;
    archive_plane(archive, flow, exists ? p->pressure.solution : p->bed, -TARN_HUGE, TARN_HUGE);
    archive_plane(archive, flow, exists ? p->previous_pressure : p->bed, -TARN_HUGE, TARN_HUGE);
    archive_plane(archive, flow, exists ? p->breaking : p->bed, 0, TARN_BREAKING);
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
        for (int i = 0; i < tarn_flow_side_length(flow, side); i++)
            tarn_archive_floats(archive, &flow->borders[side].exterior[i].signal, 1, -max_depth,
                                max_depth);
    const int known = (int)tarn_archive_u32(archive, (size_t)flow->dispersion.known_pressures, 2);
    tarn_archive_floats(archive, &flow->dispersion.last_seconds, 1, known > 0 ? 1e-30f : 0, 3600);
    if (tarn_is_applying(archive))
        flow->dispersion.known_pressures = known;
}

void tarn_archive_flow(tarn_archive *archive, void *simulation)
{
    tarn_flow *flow = simulation;
    const tarn_flow_planes *p = &flow->planes;
    const tarn_block whole = {0, 0, flow->def.width, flow->def.height};
    /* 2 added the ground and stretches, and 3 dispersion. */
    const uint32_t version = tarn_archive_part(archive, 3);
    tarn_archive_match(archive, (uint64_t)whole.width << 32 | (uint64_t)whole.height);
    tarn_archive_match(archive, tarn_bits_of(flow->def.cell_size));
    tarn_archive_water(archive, &flow->water);
    const bool is_dispersive = archive_tuning(archive, version, flow);
    archive_totals(archive, flow);
    archive_springs(archive, flow);
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
        archive_border(archive, version, flow, side);

    if (tarn_is_applying(archive))
        tarn_flow_clear(flow);
    archive_plane(archive, flow, p->bed, -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT);
    archive_plane(archive, flow, p->depth, 0, max_depth);
    archive_plane(archive, flow, p->depth_error, -1, 1);
    /* The grid is staggered: each axis has one more face than cells. */
    for (int z = 0; z <= whole.height; z++) {
        const ptrdiff_t row = tarn_flow_cell(flow, 0, z);
        if (z < whole.height)
            tarn_archive_floats(archive, p->u + row, (size_t)whole.width + 1, -max_speed,
                                max_speed);
        tarn_archive_floats(archive, p->v + row, (size_t)whole.width, -max_speed, max_speed);
    }

    archive_plane(archive, flow, p->foam, 0, 1);
    archive_plane(archive, flow, p->peak, 0, max_depth);
    tarn_archive_floats(archive, flow->signals, (size_t)flow->tiles_x * (size_t)flow->tiles_z, 0,
                        3 * max_speed);
    tarn_archive_fleet(archive, &flow->fleet);
    archive_ground(archive, version, flow);
    if (is_dispersive)
        archive_dispersion(archive, flow);
    if (tarn_is_applying(archive)) {
        tarn_flow_fill_ghost_cells(flow, p->bed, whole);
        tarn_flow_fill_ghost_cells(flow, p->depth, whole);
        tarn_flow_fill_ghost_cells(flow, p->foam, whole);
        tarn_flow_wake_all(flow);
        for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
            tarn_flow_shape_wave(flow, side);
    }
}

tarn_result tarn_flow_save(const tarn_flow *flow, void *bytes, size_t capacity, size_t *size)
{
    return tarn_archive_save("FLOW", tarn_archive_flow, flow, bytes, capacity, size);
}

tarn_result tarn_flow_restore(tarn_flow *flow, const void *bytes, size_t size,
                              const tarn_shape *const *shapes, size_t shape_count)
{
    return tarn_archive_restore("FLOW", tarn_archive_flow, flow, bytes, size, shapes, shape_count);
}
