/* Sources and sinks: poured water, springs, drains, and water displaced by a rising bed. */
#include "flow.h"

#include <string.h>

/* The support of a smooth radial kernel, in cell coordinates. */
typedef struct disc {
    double x, z, radius;
    tarn_flow_area area;
} disc;

bool tarn_flow_contains(const tarn_flow *flow, tarn_place position)
{
    return fabsf(position.x) <= flow->def.cell_size * (float)flow->def.width / 2 &&
           fabsf(position.z) <= flow->def.cell_size * (float)flow->def.height / 2;
}

tarn_flow_area tarn_flow_area_around(const tarn_flow *flow, double x, double z, double radius)
{
    const double width = flow->def.width, height = flow->def.height;
    const int west = (int)fmin(fmax(ceil(x - radius), 0), width),
              north = (int)fmin(fmax(ceil(z - radius), 0), height),
              east = (int)fmin(fmax(floor(x + radius) + 1, west), width),
              south = (int)fmin(fmax(floor(z + radius) + 1, north), height);
    return (tarn_flow_area){west, north, east - west, south - north};
}

static disc disc_at(const tarn_flow *flow, tarn_place position, float radius)
{
    disc made = {.x = tarn_flow_in_cells(flow, position.x, flow->def.width),
                 .z = tarn_flow_in_cells(flow, position.z, flow->def.height),
                 .radius = fmax(radius / flow->def.cell_size, 1)};
    made.area = tarn_flow_area_around(flow, made.x, made.z, made.radius);
    return made;
}

static double kernel_weight(const disc *support, int x, int z)
{
    const double across = x - support->x, down = z - support->z,
                 inside = fmax(
                     1 - (across * across + down * down) / (support->radius * support->radius), 0);
    return inside * inside;
}

/* The sum of the kernel's weights: its effective area, in cells. */
static double kernel_area(const disc *support)
{
    double sum = 0;
    for (int z = support->area.z; z < support->area.z + support->area.height; z++)
        for (int x = support->area.x; x < support->area.x + support->area.width; x++)
            sum += kernel_weight(support, x, z);
    return sum;
}

double tarn_flow_add_depth(tarn_flow *flow, ptrdiff_t cell, double depth)
{
    const tarn_flow_planes *p = &flow->planes;
    const double old = (double)p->depth[cell] + p->depth_error[cell],
                 new_depth = fmin(fmax(old + depth, 0), fmax(old, TARN_FLOW_MAX_HEIGHT));
    p->depth[cell] = (float)new_depth;
    p->depth_error[cell] = (float)(new_depth - p->depth[cell]);
    p->peak[cell] = maxf(p->peak[cell], p->depth[cell]);
    return new_depth - old;
}

/* Returns the volume actually added. */
static double add_volume(tarn_flow *flow, tarn_place position, float radius, double volume)
{
    const disc support = disc_at(flow, position, radius);
    const double depth = volume / (kernel_area(&support) * tarn_flow_cell_area(flow));
    double added = 0;
    for (int z = support.area.z; z < support.area.z + support.area.height; z++)
        for (int x = support.area.x; x < support.area.x + support.area.width; x++)
            added += tarn_flow_add_depth(flow, tarn_flow_cell(flow, x, z),
                                         depth * kernel_weight(&support, x, z));
    tarn_flow_refresh_area(flow, support.area);
    return added * tarn_flow_cell_area(flow);
}

static bool disc_is_valid(tarn_place position, float radius)
{
    return isfinite(position.x) && isfinite(position.z) && within(radius, 0, 1e9f);
}

tarn_result tarn_flow_pour(tarn_flow *flow, tarn_place position, float radius, float volume)
{
    if (!flow || !disc_is_valid(position, radius) || !isfinite(volume))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_flow_contains(flow, position))
        return TARN_ERROR_OUTSIDE;
    flow->account.poured += add_volume(flow, position, radius, volume);
    return TARN_OK;
}

tarn_result tarn_flow_add_foam(tarn_flow *flow, tarn_place position, float radius, float amount)
{
    if (!flow || !disc_is_valid(position, radius) || !within(amount, 0, 1))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_flow_contains(flow, position))
        return TARN_ERROR_OUTSIDE;
    const disc support = disc_at(flow, position, radius);
    for (int z = support.area.z; z < support.area.z + support.area.height; z++)
        for (int x = support.area.x; x < support.area.x + support.area.width; x++)
            tarn_flow_raise_foam(flow, tarn_flow_cell(flow, x, z),
                                 amount * (float)kernel_weight(&support, x, z));
    tarn_flow_refresh_area(flow, support.area);
    return TARN_OK;
}

/* The depth of water that a cell's new bed displaces. */
static float displaced_at(const tarn_flow *flow, tarn_flow_area area, const float *new_bed,
                          ptrdiff_t stride, int x, int z)
{
    if (x < area.x || x >= area.x + area.width || z < area.z || z >= area.z + area.height)
        return 0;
    const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
    return clamp(new_bed[(z - area.z) * stride + x - area.x] - flow->planes.bed[cell], 0,
                 flow->planes.depth[cell]);
}

/* Water lifted with the bed would come down as a flood. The displaced water goes to nearby cells
 * instead, in proportion to their remaining depth, and at most doubles that depth. */
void tarn_flow_displace_water(tarn_flow *flow, tarn_flow_area area, const float *new_bed,
                              ptrdiff_t stride)
{
    enum { MARGIN = 12 }; /* cells */
    const int west = tarn_max(area.x - MARGIN, 0),
              east = tarn_min(area.x + area.width + MARGIN, flow->def.width),
              north = tarn_max(area.z - MARGIN, 0),
              south = tarn_min(area.z + area.height + MARGIN, flow->def.height);
    double displaced = 0, remaining = 0;
    for (int z = north; z < south; z++) {
        for (int x = west; x < east; x++) {
            const float lost = displaced_at(flow, area, new_bed, stride, x, z);
            displaced += lost;
            remaining += flow->planes.depth[tarn_flow_cell(flow, x, z)] - lost;
        }
    }
    const double moved = fmin(displaced, remaining);
    if (moved <= 0)
        return;
    for (int z = north; z < south; z++) {
        for (int x = west; x < east; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            const float lost = displaced_at(flow, area, new_bed, stride, x, z);
            tarn_flow_add_depth(
                flow, cell,
                moved * ((flow->planes.depth[cell] - lost) / remaining - lost / displaced));
        }
    }
    tarn_flow_refresh_area(flow, (tarn_flow_area){west, north, east - west, south - north});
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
        if (!tarn_flow_contains(flow, springs[i].place))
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
            add_volume(flow, spring->place, spring->radius, (double)spring->discharge * seconds);
        if (spring->discharge > 0)
            flow->account.sprung += added;
        else
            flow->account.drained += added;
    }
}

float tarn_flow_max_rise_rate(const tarn_flow *flow)
{
    double fastest = 0;
    for (size_t i = 0; i < flow->spring_count; i++) {
        const tarn_spring *spring = &flow->springs[i];
        const disc support = disc_at(flow, spring->place, spring->radius);
        fastest =
            fmax(fastest, spring->discharge / (kernel_area(&support) * tarn_flow_cell_area(flow)));
    }
    return (float)fastest + flow->def.rainfall;
}
