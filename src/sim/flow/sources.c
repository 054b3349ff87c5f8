/* Water that is poured in, wells up or drains away. */
#include "flow.h"

#include <string.h>

/* A bell, in cells. */
typedef struct disc {
    double x, z, radius;
    tarn_flow_area area;
} disc;

bool tarn_flow_holds(const tarn_flow *flow, tarn_place place)
{
    return fabsf(place.x) <= flow->def.cell_size * (float)flow->def.width / 2 &&
           fabsf(place.z) <= flow->def.cell_size * (float)flow->def.height / 2;
}

tarn_flow_area tarn_flow_around(const tarn_flow *flow, double x, double z, double reach)
{
    const double width = flow->def.width, height = flow->def.height;
    const int west = (int)fmin(fmax(ceil(x - reach), 0), width),
              north = (int)fmin(fmax(ceil(z - reach), 0), height),
              east = (int)fmin(fmax(floor(x + reach) + 1, west), width),
              south = (int)fmin(fmax(floor(z + reach) + 1, north), height);
    return (tarn_flow_area){west, north, east - west, south - north};
}

static disc disc_at(const tarn_flow *flow, tarn_place place, float radius)
{
    disc made = {.x = tarn_flow_in_cells(flow, place.x, flow->def.width),
                 .z = tarn_flow_in_cells(flow, place.z, flow->def.height),
                 .radius = fmax(radius / flow->def.cell_size, 1)};
    made.area = tarn_flow_around(flow, made.x, made.z, made.radius);
    return made;
}

static double bell(const disc *over, int x, int z)
{
    const double across = x - over->x, down = z - over->z,
                 inside =
                     fmax(1 - (across * across + down * down) / (over->radius * over->radius), 0);
    return inside * inside;
}

/* In cells. */
static double bell_area(const disc *over)
{
    double sum = 0;
    for (int z = over->area.z; z < over->area.z + over->area.height; z++)
        for (int x = over->area.x; x < over->area.x + over->area.width; x++)
            sum += bell(over, x, z);
    return sum;
}

double tarn_flow_deepen(tarn_flow *flow, ptrdiff_t cell, double depth)
{
    const tarn_flow_planes *p = &flow->planes;
    const double old = (double)p->depth[cell] + p->carry[cell],
                 wanted = fmin(fmax(old + depth, 0), fmax(old, TARN_FLOW_MAX_HEIGHT));
    p->depth[cell] = (float)wanted;
    p->carry[cell] = (float)(wanted - p->depth[cell]);
    p->peak[cell] = maxf(p->peak[cell], p->depth[cell]);
    return wanted - old;
}

/* Returns the volume that it did add. */
static double spread(tarn_flow *flow, tarn_place place, float radius, double volume)
{
    const disc over = disc_at(flow, place, radius);
    const double depth = volume / (bell_area(&over) * tarn_flow_cell_area(flow));
    double added = 0;
    for (int z = over.area.z; z < over.area.z + over.area.height; z++)
        for (int x = over.area.x; x < over.area.x + over.area.width; x++)
            added += tarn_flow_deepen(flow, tarn_flow_cell(flow, x, z), depth * bell(&over, x, z));
    tarn_flow_disturbed(flow, over.area);
    return added * tarn_flow_cell_area(flow);
}

static bool disc_is_valid(tarn_place place, float radius)
{
    return isfinite(place.x) && isfinite(place.z) && within(radius, 0, 1e9f);
}

tarn_result tarn_flow_pour(tarn_flow *flow, tarn_place place, float radius, float volume)
{
    if (!flow || !disc_is_valid(place, radius) || !isfinite(volume))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_flow_holds(flow, place))
        return TARN_ERROR_OUTSIDE;
    flow->account.poured += spread(flow, place, radius, volume);
    return TARN_OK;
}

tarn_result tarn_flow_add_foam(tarn_flow *flow, tarn_place place, float radius, float amount)
{
    if (!flow || !disc_is_valid(place, radius) || !within(amount, 0, 1))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_flow_holds(flow, place))
        return TARN_ERROR_OUTSIDE;
    const disc over = disc_at(flow, place, radius);
    for (int z = over.area.z; z < over.area.z + over.area.height; z++)
        for (int x = over.area.x; x < over.area.x + over.area.width; x++)
            tarn_flow_whiten(flow, tarn_flow_cell(flow, x, z), amount * (float)bell(&over, x, z));
    tarn_flow_disturbed(flow, over.area);
    return TARN_OK;
}

/* The depth that a cell's new bed takes the place of. */
static float displaced_at(const tarn_flow *flow, tarn_flow_area area, const float *new_bed, int x,
                          int z)
{
    if (x < area.x || x >= area.x + area.width || z < area.z || z >= area.z + area.height)
        return 0;
    const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
    return clamp(new_bed[(ptrdiff_t)(z - area.z) * area.width + x - area.x] -
                     flow->planes.bed[cell],
                 0, flow->planes.depth[cell]);
}

/* Water that was lifted with the bed would come down as a flood. It goes to the cells about, in
 * proportion to what they have left, so long as that no more than doubles them. */
void tarn_flow_make_way(tarn_flow *flow, tarn_flow_area area, const float *new_bed)
{
    enum { REACH = 12 };
    const int west = tarn_max(area.x - REACH, 0),
              east = tarn_min(area.x + area.width + REACH, flow->def.width),
              north = tarn_max(area.z - REACH, 0),
              south = tarn_min(area.z + area.height + REACH, flow->def.height);
    double displaced = 0, left = 0;
    for (int z = north; z < south; z++) {
        for (int x = west; x < east; x++) {
            const float lost = displaced_at(flow, area, new_bed, x, z);
            displaced += lost;
            left += flow->planes.depth[tarn_flow_cell(flow, x, z)] - lost;
        }
    }
    const double moved = fmin(displaced, left);
    if (moved <= 0)
        return;
    for (int z = north; z < south; z++) {
        for (int x = west; x < east; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            const float lost = displaced_at(flow, area, new_bed, x, z);
            tarn_flow_deepen(flow, cell,
                             moved * ((flow->planes.depth[cell] - lost) / left - lost / displaced));
        }
    }
    tarn_flow_disturbed(flow, (tarn_flow_area){west, north, east - west, south - north});
}

bool tarn_spring_is_valid(const tarn_spring *spring)
{
    return disc_is_valid(spring->place, spring->radius) && within(spring->discharge, -1e9f, 1e9f);
}

tarn_result tarn_flow_set_springs(tarn_flow *flow, const tarn_spring *springs, size_t count)
{
    if (!flow || (count > 0 && !springs))
        return TARN_ERROR_ARGUMENT;
    if (count > TARN_FLOW_MAX_SPRINGS)
        return TARN_ERROR_FULL;
    for (size_t i = 0; i < count; i++) {
        if (!tarn_spring_is_valid(&springs[i]))
            return TARN_ERROR_ARGUMENT;
        if (!tarn_flow_holds(flow, springs[i].place))
            return TARN_ERROR_OUTSIDE;
    }
    if (count > 0)
        memcpy(flow->springs, springs, count * sizeof *springs);
    flow->spring_count = count;
    return TARN_OK;
}

void tarn_flow_run_springs(tarn_flow *flow, float seconds)
{
    for (size_t i = 0; i < flow->spring_count; i++) {
        const tarn_spring *spring = &flow->springs[i];
        const double added =
            spread(flow, spring->place, spring->radius, (double)spring->discharge * seconds);
        if (spring->discharge > 0)
            flow->account.sprung += added;
        else
            flow->account.drained += added;
    }
}

float tarn_flow_fastest_rise(const tarn_flow *flow)
{
    double fastest = 0;
    for (size_t i = 0; i < flow->spring_count; i++) {
        const tarn_spring *spring = &flow->springs[i];
        const disc over = disc_at(flow, spring->place, spring->radius);
        fastest = fmax(fastest, spring->discharge / (bell_area(&over) * tarn_flow_cell_area(flow)));
    }
    return (float)fastest + flow->def.rainfall;
}
