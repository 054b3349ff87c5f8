/* The pool's outline, for its waves and for its bodies. */
#include "../grid/blocks.h"
#include "pool.h"

#include "../fingerprint.h"

enum { SHORE_SAMPLES = 400, SHORE_MARGIN = 24 }; /* along the longer side, and beyond each wall */
enum { FLOOR, LEFT, RIGHT, BACK, FRONT, OUTLINE };

static float ground_distance(const tarn_ground *ground, int face, tarn_vec3 point,
                             tarn_vec3 *outward)
{
    const tarn_pool *pool = (const tarn_pool *)ground;
    if (face == OUTLINE)
        return tarn_shore_slope(pool->shore, point.x, point.z, outward);
    static const tarn_vec3 normals[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    *outward = normals[face];
    return vec_dot(point, *outward) + (face == FLOOR   ? pool->def.tuning.depth
                                       : face <= RIGHT ? pool->half_x
                                                       : pool->half_z);
}

/* Signed distance to the outline, positive in the water. For a mask, only the sign is
 * meaningful. */
static float outline_at(const tarn_pool *pool, const tarn_pool_def *def, float x, float z)
{
    const float beyond_x = fabsf(x) - pool->half_x, beyond_z = fabsf(z) - pool->half_z;
    const float in_box = -maxf(beyond_x, beyond_z);
    if (def->outline == TARN_POOL_ROUND)
        return minf(pool->half_x, pool->half_z) - vec_length(vec(x, 0, z));
    if (def->outline == TARN_POOL_BOX || in_box <= 0)
        return in_box;
    return tarn_mask_at(def->mask, (x / pool->half_x + 1) / 2, (z / pool->half_z + 1) / 2) - 0.5f;
}

static tarn_result close_cells(tarn_pool *pool, const tarn_pool_def *def)
{
    tarn_grid *grid = pool->grid;
    for (int z = 0; z < grid->height; z++) {
        for (int x = 0; x < grid->width; x++) {
            const bool water =
                outline_at(pool, def, ((float)x + 0.5f) * def->cell_size - pool->half_x,
                           ((float)z + 0.5f) * def->cell_size - pool->half_z) > 0;
            grid->open[z * grid->stride + x] = water;
            pool->water_cells += water;
            pool->walls_fingerprint = tarn_fingerprint(pool->walls_fingerprint, water);
        }
    }
    tarn_blocks_classify(grid, tarn_whole_grid(grid));
    return pool->water_cells > 0 ? TARN_OK : TARN_ERROR_NO_WATER;
}

tarn_result tarn_pool_make_walls(tarn_pool *pool, const tarn_pool_def *def)
{
    const float spacing = 2 * maxf(pool->half_x, pool->half_z) / SHORE_SAMPLES;
    const int width = 2 * ((int)ceilf(pool->half_x / spacing) + SHORE_MARGIN),
              height = 2 * ((int)ceilf(pool->half_z / spacing) + SHORE_MARGIN);
    pool->walls =
        tarn_allocate(&pool->grid->runtime, (size_t)width * (size_t)height, sizeof(float));
    if (!pool->walls)
        return TARN_ERROR_MEMORY;
    for (int j = 0; j < height; j++)
        for (int i = 0; i < width; i++)
            pool->walls[j * width + i] =
                outline_at(pool, def, ((float)i - (float)(width - 1) / 2) * spacing,
                           ((float)j - (float)(height - 1) / 2) * spacing);
    if (def->outline == TARN_POOL_MASK &&
        !tarn_shore_measure(&pool->grid->runtime, pool->walls, width, height, spacing))
        return TARN_ERROR_MEMORY;
    pool->shore = (tarn_shore){pool->walls, width, height, spacing};
    /* The walls are infinitely high, so that nothing can be thrown out. */
    pool->ground = (tarn_ground){def->outline == TARN_POOL_BOX ? OUTLINE : OUTLINE + 1, OUTLINE,
                                 ground_distance};
    return close_cells(pool, def);
}

/* Projects a body back inside the walls: a last resort for when the contact solver fails under a
 * crushing load. */
void tarn_pool_keep_inside(const tarn_pool *pool, tarn_body *body)
{
    const tarn_shape_info *info = &body->shape->info;
    const float min_clearance =
        0.9f * maxf(minf(vec_smallest(info->high), -vec_largest(info->low)), 0);
    for (int face = pool->ground.faces - 1; face >= 0; face--) {
        tarn_vec3 outward;
        const float penetration =
            min_clearance - ground_distance(&pool->ground, face, body->origin, &outward);
        if (penetration > 0) {
            body->position = vec_add_scaled(body->position, outward, penetration);
            tarn_body_moved(body);
            body->velocity =
                vec_add_scaled(body->velocity, outward, maxf(-vec_dot(body->velocity, outward), 0));
        }
    }
}
