/* A flow's interface to bodies: sampling the surface, colliding with the bed, and displacing
 * water. */
#include "../water/displacement.h"
#include "flow.h"

enum { BED = 4 }; /* the ground's faces are the four edges, then the bed */

/* The four cells and weights for bilinear interpolation. A position past an edge is clamped. */
typedef struct bilinear_stencil {
    ptrdiff_t cells[4];
    float weights[4];
    float across, down;
} bilinear_stencil;

static bilinear_stencil stencil_at(const tarn_flow *flow, double x, double z)
{
    const int width = flow->def.width, height = flow->def.height;
    const double u = fmin(fmax(tarn_flow_in_cells(flow, x, width), 0), width - 1),
                 v = fmin(fmax(tarn_flow_in_cells(flow, z, height), 0), height - 1);
    const int column = tarn_min((int)u, width - 2), row = tarn_min((int)v, height - 2);
    bilinear_stencil stencil = {.across = (float)(u - column), .down = (float)(v - row)};
    for (int i = 0; i < 4; i++) {
        stencil.cells[i] = tarn_flow_cell(flow, column + i % 2, row + i / 2);
        stencil.weights[i] = (i % 2 ? stencil.across : 1 - stencil.across) *
                             (i / 2 ? stencil.down : 1 - stencil.down);
    }
    return stencil;
}

static float interpolate_surface(const bilinear_stencil *stencil, const float at[4],
                                 float cell_size, tarn_vec3 *normal)
{
    const float north = at[1] - at[0], south = at[3] - at[2], west = at[2] - at[0],
                east = at[3] - at[1];
    const float along_x = north + stencil->down * (south - north),
                along_z = west + stencil->across * (east - west);
    *normal = vec_normalize(vec(-along_x, cell_size, -along_z));
    return at[0] + stencil->across * north + stencil->down * along_z;
}

static float bed_at(const tarn_flow *flow, const bilinear_stencil *stencil, tarn_vec3 *normal)
{
    float beds[4];
    for (int i = 0; i < 4; i++)
        beds[i] = flow->planes.bed[stencil->cells[i]];
    return interpolate_surface(stencil, beds, flow->def.cell_size, normal);
}

static float ground_distance(const tarn_ground *ground, int face, tarn_vec3 point,
                             tarn_vec3 *outward)
{
    const tarn_flow *flow = (const tarn_flow *)ground;
    if (face == BED) {
        const bilinear_stencil stencil = stencil_at(flow, point.x, point.z);
        const float above = point.y - bed_at(flow, &stencil, outward);
        return above * outward->y;
    }
    *outward = vec_scale(vec_axis(face < 2 ? 0 : 2), face % 2 ? -1.0f : 1.0f);
    return vec_dot(point, *outward) +
           flow->def.cell_size * (float)(face < 2 ? flow->def.width : flow->def.height) / 2;
}

const tarn_ground tarn_flow_ground = {BED + 1, BED, ground_distance};

/* A dry cell takes the mean level of the wet cells, if that is below its bed, so that a bank does
 * not lift the water beside it. */
static tarn_sample sample(const tarn_water *water, double x, double z)
{
    const tarn_flow *flow = TARN_OWNER(const tarn_flow, water);
    const tarn_flow_planes *p = &flow->planes;
    const bilinear_stencil stencil = stencil_at(flow, x, z);
    tarn_sample dry = {0}, found = {0};
    dry.height = bed_at(flow, &stencil, &dry.normal);

    const float datum = p->bed[stencil.cells[0]];
    float levels[4], wet_weight = 0, level = 0, bed = 0;
    for (int i = 0; i < 4; i++) {
        const ptrdiff_t cell = stencil.cells[i];
        levels[i] = p->bed[cell] - datum + p->depth[cell];
        bed += stencil.weights[i] * (p->bed[cell] - datum);
        if (p->depth[cell] <= TARN_FLOW_DRY)
            continue;
        const float west = p->u[cell], east = p->u[cell + 1], north = p->v[cell],
                    south = p->v[cell + p->stride];
        const float rise = p->depth[cell] * (west - east + north - south) / flow->def.cell_size;
        wet_weight += stencil.weights[i];
        level += stencil.weights[i] * levels[i];
        found.velocity = vec_add_scaled(
            found.velocity, vec((west + east) / 2, rise, (north + south) / 2), stencil.weights[i]);
        found.foam += stencil.weights[i] * p->foam[cell];
    }
    if (wet_weight <= 0 || !tarn_flow_contains(flow, (tarn_place){(float)x, (float)z}))
        return dry;
    for (int i = 0; i < 4; i++)
        if (p->depth[stencil.cells[i]] <= TARN_FLOW_DRY)
            levels[i] = minf(levels[i], level / wet_weight);
    level = interpolate_surface(&stencil, levels, flow->def.cell_size, &found.normal);
    found.height = datum + level;
    found.depth = level - bed;
    found.velocity = vec_scale(found.velocity, 1 / wet_weight);
    found.foam = minf(found.foam / wet_weight, 1);
    return found.depth > TARN_FLOW_DRY ? found : dry;
}

/* The largest fraction of its depth by which one push may change a cell. */
static const float max_fraction = 0.1f;
/* Vertical speeds in m/s at which displaced water starts to foam, and is all foam. */
static const float foam_onset_speed = 0.3f, full_foam_speed = 2.5f;

/* The cells still hold the water that a body displaces. To conserve volume, the net rise is taken
 * back from the wet cells nearby, in proportion to their depth. */
static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    if (tarn_wetting_is_dry(wetting))
        return;
    tarn_flow *flow = TARN_OWNER(tarn_flow, water);
    tarn_wetting relative = *wetting;
    relative.velocity = vec_sub(wetting->velocity, wetting->flow);
    tarn_swept nodes;
    tarn_swept_gather(&nodes, &relative, flow->def.cell_size);

    const double spacing = nodes.spacing / flow->def.cell_size,
                 centre_x = tarn_flow_in_cells(flow, wetting->position.x, flow->def.width),
                 centre_z = tarn_flow_in_cells(flow, wetting->position.z, flow->def.height);
    const tarn_flow_area area =
        tarn_flow_area_around(flow, centre_x, centre_z, nodes.reach * spacing);
    const float *depth = flow->planes.depth;
    double added = 0, total_depth = 0;
    for (int z = area.z; z < area.z + area.height; z++) {
        float line[TARN_SWEPT_NODES];
        tarn_swept_line(&nodes, (z - centre_z) / spacing,
                        wetting->displacing_fraction / (nodes.spacing * nodes.spacing), line);
        for (int x = area.x; x < area.x + area.width; x++) {
            const ptrdiff_t cell = tarn_flow_cell(flow, x, z);
            const float maximum = max_fraction * depth[cell],
                        rise = clamp(tarn_swept_rise(line, (x - centre_x) / spacing), -maximum,
                                     maximum);
            added += tarn_flow_add_depth(flow, cell, rise);
            total_depth += depth[cell];
            tarn_flow_raise_foam(flow, cell,
                                 (fabsf(rise) / wetting->seconds - foam_onset_speed) /
                                     (full_foam_speed - foam_onset_speed));
        }
    }
    if (total_depth <= 0)
        return;
    for (int z = area.z; z < area.z + area.height; z++)
        for (ptrdiff_t cell = tarn_flow_cell(flow, area.x, z);
             cell < tarn_flow_cell(flow, area.x + area.width, z); cell++)
            tarn_flow_add_depth(flow, cell, -added * depth[cell] / total_depth);
    tarn_flow_refresh_area(flow, area);
}

static float bed_height(const tarn_water *water, double x, double z, tarn_vec3 *normal)
{
    const tarn_flow *flow = TARN_OWNER(const tarn_flow, water);
    const bilinear_stencil stencil = stencil_at(flow, x, z);
    return bed_at(flow, &stencil, normal);
}

const tarn_water_kind tarn_flow_kind = {
    .sample = sample, .bed = bed_height, .push = push, .is_two_way = true, .streams = true};
