/* The land, and the margin round it, in which the bed eases to the open sea's depth. */
#include "world.h"

enum { MAX_EASING_CELLS = 40 };

static const float easing_slope = 0.17f;
/* In cells. The shortest carried wave is 16 long, so it has kh = 3.9 at the floor and is 2% too
 * fast. */
static const float floor_cells = 10, min_depth_cells = 5;
static const float min_floor = 10, min_depth = 10; /* metres */

void tarn_world_lay_out(tarn_world *world, tarn_terrain land)
{
    float low = TARN_FLOW_MAX_HEIGHT, high = -TARN_FLOW_MAX_HEIGHT;
    for (int z = 0; z < land.height; z++) {
        for (int x = 0; x < land.width; x += z == 0 || z == land.height - 1 ? 1 : land.width - 1) {
            low = minf(low, land.heights[(ptrdiff_t)z * land.width + x]);
            high = maxf(high, land.heights[(ptrdiff_t)z * land.width + x]);
        }
    }
    if (world->def.depth == 0)
        world->def.depth =
            clamp(-low, clamp(min_depth_cells * land.spacing, 1, min_depth), TARN_WATER_DEEP);
    world->floor = minf(world->def.depth, maxf(floor_cells * land.spacing, min_floor));
    const float change = maxf(high + world->floor, -world->floor - maxf(low, -world->def.depth));
    world->margin = TARN_RELAXATION_CELLS +
                    (int)clamp(ceilf(change / (easing_slope * land.spacing)), 0, MAX_EASING_CELLS);
    world->width = land.width + 2 * world->margin;
    world->height = land.height + 2 * world->margin;
    world->carried_cascades = land.spacing <= TARN_WORLD_MAX_SURF_CELL;
}

tarn_flow_area tarn_world_write_land(tarn_world *world, tarn_flow_area area, const float *heights)
{
    const int margin = world->margin, last_x = world->width - margin - 1,
              last_z = world->height - margin - 1;
    area.x += margin;
    area.z += margin;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)area.width * area.height; i++)
        world->ground[tarn_world_cell(world, area.x + (int)(i % area.width),
                                      area.z + (int)(i / area.width))] = heights[i];
    const int west = area.x == margin ? 0 : area.x,
              east = area.x + area.width > last_x ? world->width : area.x + area.width,
              north = area.z == margin ? 0 : area.z,
              south = area.z + area.height > last_z ? world->height : area.z + area.height;
    const float easing_cells = (float)tarn_max(margin - TARN_RELAXATION_CELLS, 1);
    for (int z = north; z < south; z++) {
        for (int x = west; x < east; x++) {
            const int near_x = tarn_min(tarn_max(x, margin), last_x),
                      near_z = tarn_min(tarn_max(z, margin), last_z);
            const float edge = world->ground[tarn_world_cell(world, near_x, near_z)],
                        eased = smoothstep(0, easing_cells,
                                           sqrtf((float)((x - near_x) * (x - near_x) +
                                                         (z - near_z) * (z - near_z)))),
                        ground =
                            tarn_blend(edge, clamp(edge, -world->def.depth, -world->floor), eased);
            world->ground[tarn_world_cell(world, x, z)] = ground;
            world->bed[tarn_world_cell(world, x, z)] = maxf(ground, -world->floor);
        }
    }
    world->land_revision = ++world->revision;
    return (tarn_flow_area){west, north, east - west, south - north};
}

float tarn_world_ground_at(const tarn_world *world, double x, double z, tarn_vec3 *normal)
{
    const float cell = world->def.land.spacing;
    const double u = x / cell + (world->width - 1) / 2.0, v = z / cell + (world->height - 1) / 2.0,
                 near_u = fmin(fmax(u, 0), world->width - 1),
                 near_v = fmin(fmax(v, 0), world->height - 1);
    const int column = tarn_min((int)near_u, world->width - 2),
              row = tarn_min((int)near_v, world->height - 2);
    const float *north = world->ground + tarn_world_cell(world, column, row),
                *south = north + world->width, across = (float)(near_u - column),
                down = (float)(near_v - row);
    const float along_z = tarn_blend(south[0] - north[0], south[1] - north[1], across),
                height = tarn_blend(north[0], north[1], across) + down * along_z;
    *normal = vec_normalize(
        vec(-tarn_blend(north[1] - north[0], south[1] - south[0], down), cell, -along_z));
    if (u == near_u && v == near_v)
        return height;
    const tarn_vec3 outward = vec((float)(u - near_u), 0, (float)(v - near_v));
    const float shelf = height - TARN_SHELF_SLOPE * cell * vec_length(outward);
    *normal = vec_normalize(vec_add_scaled(vec(0, 1, 0), vec_normalize(outward),
                                           shelf > -world->def.depth ? TARN_SHELF_SLOPE : 0));
    return maxf(shelf, -world->def.depth);
}

static float ground_distance(const tarn_ground *ground, int face, tarn_vec3 point,
                             tarn_vec3 *outward)
{
    (void)face;
    const tarn_world *world = (const tarn_world *)ground;
    const tarn_position shift = world->fleet.shift;
    const float height = tarn_world_ground_at(world, point.x + shift.x, point.z + shift.z, outward);
    return (float)(point.y + shift.y - height) * outward->y;
}

const tarn_ground tarn_world_ground = {1, 0, ground_distance};
