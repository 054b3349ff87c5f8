/* A wake knows nothing of the bed. So in the shallows it is handed over to the flow, a little in
 * each interval: what one loses the other gains, and their sum goes on as one wave. What is too
 * short for the flow's cells is lost, as it would be by breaking. */
#include "world.h"

static const float deep = 1.4f, shallow = 0.2f; /* metres of depth, between which it begins */
static const float max_rate = 1.5f;             /* 1/s */

/* The ripples' cells that lie in one of the flow's, along an axis. */
typedef struct span {
    int64_t first, end;
} span;

static span span_of(const tarn_world *world, const tarn_ripples *window, int cell, int cells,
                    double drift, int64_t window_first)
{
    const double edge = (cell - cells / 2.0) * world->def.land.spacing - drift,
                 size = window->def.cell_size;
    const int64_t first = (int64_t)ceil(edge / size),
                  end = (int64_t)ceil((edge + world->def.land.spacing) / size);
    return (span){first > window_first ? first : window_first,
                  end < window_first + window->def.size ? end : window_first + window->def.size};
}

/* Takes a fraction of the waves away, and returns the sum of the heights taken. */
static float take(tarn_ripples *window, span columns, span rows, float fraction)
{
    float sum = 0;
    for (int64_t z = rows.first; z < rows.end; z++) {
        for (int64_t x = columns.first; x < columns.end; x++) {
            const ptrdiff_t cell = tarn_ripples_cell(window, x, z);
            const float taken = fraction * window->height[cell];
            sum += taken;
            window->height[cell] -= taken;
            window->previous[cell] -= taken;
            window->potential[cell] -= fraction * window->potential[cell];
        }
    }
    return sum;
}

static void hand_over(tarn_world *world, tarn_ripples *window, float seconds)
{
    tarn_flow *flow = world->flow;
    const tarn_flow_planes *p = &flow->planes;
    const tarn_position drift = tarn_ocean_drift_now(world->ocean);
    const float cell_size = world->def.land.spacing, size = window->def.cell_size,
                area_ratio = size * size / (cell_size * cell_size);
    const double half = window->def.size / 2.0;
    const tarn_flow_area area = tarn_flow_area_around(
        flow,
        tarn_flow_in_cells(flow, ((double)window->first_x + half) * size + drift.x, world->width),
        tarn_flow_in_cells(flow, ((double)window->first_z + half) * size + drift.z, world->height),
        half * size / cell_size + 1);
    for (int z = area.z; z < area.z + area.height; z++) {
        const span rows = span_of(world, window, z, world->height, drift.z, window->first_z);
        for (int x = area.x; x < area.x + area.width; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            const float depth = p->depth[cell];
            if (depth >= deep)
                continue;
            const float fraction = depth > shallow / 4 ? minf(max_rate * seconds, 1) *
                                                             (1 - smoothstep(shallow, deep, depth))
                                                       : 1;
            const span columns = span_of(world, window, x, world->width, drift.x, window->first_x);
            /* The velocity is the potential's gradient. */
            const float per_metre =
                            depth > shallow ? fraction / (cell_size * window->potential_scale) : 0,
                        *potential = window->potential;
            const int64_t middle_x = (columns.first + columns.end) / 2,
                          middle_z = (rows.first + rows.end) / 2,
                          step = (int64_t)(cell_size / size);
            const float here = potential[tarn_ripples_cell(window, middle_x, middle_z)];
            if (x > 0 && columns.first < columns.end && rows.first < rows.end && z > 0) {
                p->u[cell] +=
                    per_metre *
                    (here - potential[tarn_ripples_cell(window, middle_x - step, middle_z)]);
                p->v[cell] +=
                    per_metre *
                    (here - potential[tarn_ripples_cell(window, middle_x, middle_z - step)]);
            }
            p->depth[cell] +=
                clamp(area_ratio * take(window, columns, rows, fraction), -depth / 2, depth / 2);
        }
    }
    if (area.width > 0 && area.height > 0)
        tarn_flow_refresh_area(flow, area);
}

void tarn_world_hand_over_wakes(tarn_world *world, float seconds)
{
    for (int i = 0; i < world->ocean->window_count; i++)
        if (world->ocean->windows[i]->has_waves)
            hand_over(world, world->ocean->windows[i], seconds);
}
