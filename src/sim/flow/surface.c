/* A flow as bodies know it: a surface to sample, a bed to rest on, and water to push aside. */
#include "../water/displacement.h"
#include "flow.h"

enum { BED = 4 }; /* the ground's faces are the four edges, then the bed */

/* The four cells about a place. Those past an edge mirror the last. */
typedef struct corners {
    ptrdiff_t cells[4];
    float weights[4];
    float across, down;
} corners;

static corners corners_at(const tarn_flow *flow, double x, double z)
{
    const int width = flow->def.width, height = flow->def.height;
    const double u = fmin(fmax(tarn_flow_in_cells(flow, x, width), 0), width - 1),
                 v = fmin(fmax(tarn_flow_in_cells(flow, z, height), 0), height - 1);
    const int column = tarn_min((int)u, width - 2), row = tarn_min((int)v, height - 2);
    corners about = {.across = (float)(u - column), .down = (float)(v - row)};
    for (int i = 0; i < 4; i++) {
        about.cells[i] = tarn_flow_cell(flow, column + i % 2, row + i / 2);
        about.weights[i] =
            (i % 2 ? about.across : 1 - about.across) * (i / 2 ? about.down : 1 - about.down);
    }
    return about;
}

static float surface_through(const corners *about, const float at[4], float cell_size,
                             tarn_vec3 *normal)
{
    const float north = at[1] - at[0], south = at[3] - at[2], west = at[2] - at[0],
                east = at[3] - at[1];
    const float along_x = north + about->down * (south - north),
                along_z = west + about->across * (east - west);
    *normal = vec_unit(vec(-along_x, cell_size, -along_z));
    return at[0] + about->across * north + about->down * along_z;
}

static float bed_at(const tarn_flow *flow, const corners *about, tarn_vec3 *normal)
{
    float beds[4];
    for (int i = 0; i < 4; i++)
        beds[i] = flow->planes.bed[about->cells[i]];
    return surface_through(about, beds, flow->def.cell_size, normal);
}

static float ground_distance(const tarn_ground *ground, int face, tarn_vec3 point,
                             tarn_vec3 *outward)
{
    const tarn_flow *flow = (const tarn_flow *)ground;
    if (face == BED) {
        const corners about = corners_at(flow, point.x, point.z);
        const float above = point.y - bed_at(flow, &about, outward);
        return above * outward->y;
    }
    *outward = vec_scale(vec_axis(face < 2 ? 0 : 2), face % 2 ? -1.0f : 1.0f);
    return vec_dot(point, *outward) +
           flow->def.cell_size * (float)(face < 2 ? flow->def.width : flow->def.height) / 2;
}

const tarn_ground tarn_flow_ground = {BED + 1, BED, ground_distance};

/* A bank does not lift the water beside it: a dry cell takes the level of the wet ones, if that is
 * below its bed. */
static tarn_sample sample(const tarn_water *water, double x, double z)
{
    const tarn_flow *flow = TARN_OWNER(const tarn_flow, water);
    const tarn_flow_planes *p = &flow->planes;
    const corners about = corners_at(flow, x, z);
    tarn_sample dry = {0}, found = {0};
    dry.height = bed_at(flow, &about, &dry.normal);

    const float datum = p->bed[about.cells[0]];
    float levels[4], wet = 0, level = 0, bed = 0;
    for (int i = 0; i < 4; i++) {
        const ptrdiff_t cell = about.cells[i];
        levels[i] = p->bed[cell] - datum + p->depth[cell];
        bed += about.weights[i] * (p->bed[cell] - datum);
        if (p->depth[cell] <= TARN_FLOW_DRY)
            continue;
        const float west = p->u[cell], east = p->u[cell + 1], north = p->v[cell],
                    south = p->v[cell + p->stride];
        const float rise = p->depth[cell] * (west - east + north - south) / flow->def.cell_size;
        wet += about.weights[i];
        level += about.weights[i] * levels[i];
        found.velocity = vec_along(
            found.velocity, vec((west + east) / 2, rise, (north + south) / 2), about.weights[i]);
        found.foam += about.weights[i] * p->foam[cell];
    }
    if (wet <= 0 || !tarn_flow_holds(flow, (tarn_place){(float)x, (float)z}))
        return dry;
    for (int i = 0; i < 4; i++)
        if (p->depth[about.cells[i]] <= TARN_FLOW_DRY)
            levels[i] = minf(levels[i], level / wet);
    level = surface_through(&about, levels, flow->def.cell_size, &found.normal);
    found.height = datum + level;
    found.depth = level - bed;
    found.velocity = vec_scale(found.velocity, 1 / wet);
    found.foam = minf(found.foam / wet, 1);
    return found.depth > TARN_FLOW_DRY ? found : dry;
}

/* No cell changes by more than this share of its depth at once. */
static const float max_fraction = 0.1f;
/* Water that is lifted faster than the first turns white, and wholly so at the second. */
static const float white_rise = 0.3f, whitest_rise = 2.5f;

/* What a shape has taken the place of is still in the cells, so the wet ones about it give that
 * back, in proportion to their depth. */
static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    if (tarn_wetting_is_dry(wetting))
        return;
    tarn_flow *flow = TARN_OWNER(tarn_flow, water);
    tarn_wetting through = *wetting;
    through.velocity = vec_sub(wetting->velocity, wetting->flow);
    tarn_swept nodes;
    tarn_swept_gather(&nodes, &through, flow->def.cell_size);

    const double spacing = nodes.spacing / flow->def.cell_size,
                 middle_x = tarn_flow_in_cells(flow, wetting->position.x, flow->def.width),
                 middle_z = tarn_flow_in_cells(flow, wetting->position.z, flow->def.height);
    const tarn_flow_area area = tarn_flow_around(flow, middle_x, middle_z, nodes.reach * spacing);
    const float *depth = flow->planes.depth;
    double added = 0, all = 0;
    for (int z = area.z; z < area.z + area.height; z++) {
        float line[TARN_SWEPT_NODES];
        tarn_swept_line(&nodes, (z - middle_z) / spacing,
                        wetting->firmness / (nodes.spacing * nodes.spacing), line);
        for (int x = area.x; x < area.x + area.width; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            const float maximum = max_fraction * depth[cell],
                        rise = clamp(tarn_swept_rise(line, (x - middle_x) / spacing), -maximum,
                                     maximum);
            added += tarn_flow_deepen(flow, cell, rise);
            all += depth[cell];
            tarn_flow_whiten(flow, cell,
                             (fabsf(rise) / wetting->seconds - white_rise) /
                                 (whitest_rise - white_rise));
        }
    }
    if (all <= 0)
        return;
    for (int z = area.z; z < area.z + area.height; z++)
        for (ptrdiff_t cell = tarn_flow_cell(flow, area.x, z);
             cell < tarn_flow_cell(flow, area.x + area.width, z); cell++)
            tarn_flow_deepen(flow, cell, -added * depth[cell] / all);
    tarn_flow_disturbed(flow, area);
}

const tarn_water_kind tarn_flow_kind = {
    .sample = sample, .push = push, .echoes = true, .streams = true};
