/* Finds the part of a body over each cell by clipping the hull's triangles to the cell. Unlike a
 * ray through each cell's middle, this gives the exact volume at any size, and changes smoothly as
 * the body moves.
 *
 * Points here have x and z in cells of the footprint, and y in metres from the shape's origin. */
#include "pool.h"

#include <assert.h>

typedef struct polygon {
    int count;
    tarn_vec3 points[10];
} polygon;

/* Moves the part below `limit` on an axis from `remainder` to `part`. */
static inline void split(polygon *remainder, int axis, float limit, polygon *part)
{
    polygon above;
    part->count = above.count = 0;
    for (int i = 0, j = remainder->count - 1; i < remainder->count && i < 8; j = i++) {
        const tarn_vec3 from = remainder->points[j], to = remainder->points[i];
        const float from_distance = vec_part(from, axis) - limit,
                    to_distance = vec_part(to, axis) - limit;
        if ((from_distance < 0) != (to_distance < 0) && part->count < 9 && above.count < 9)
            part->points[part->count++] = above.points[above.count++] =
                vec_mix(from, to, from_distance / (from_distance - to_distance));
        polygon *side = to_distance < 0 ? part : &above;
        if (side->count < 10)
            side->points[side->count++] = to;
    }
    remainder->count = above.count;
    for (int i = 0; i < above.count; i++)
        remainder->points[i] = above.points[i];
}

/* The integral of (x, y, z) over a polygon's projection on the xz plane, and the projected area.
 * Both are negated for a polygon that faces down. */
static inline tarn_vec3 integrate(const polygon *piece, float *area)
{
    const tarn_vec3 first = piece->points[0];
    tarn_vec3 moment = vec(0, 0, 0);
    *area = 0;
    for (int i = 2; i < piece->count; i++) {
        const tarn_vec3 b = piece->points[i - 1], c = piece->points[i];
        const float projected_area = vec_cross(vec_sub(b, first), vec_sub(c, first)).y / 2;
        *area += projected_area;
        moment = vec_add_scaled(moment, vec_add(vec_add(first, b), c), projected_area / 3);
    }
    return moment;
}

/* Over a triangle of area A, the integral of p q is A (the sum of p q + sum of p * sum of q) / 12.
 */
static inline void add_submerged_moments(tarn_slab *slab, const polygon *piece)
{
    const tarn_vec3 level = vec(0, slab->level, 0), a = vec_sub(piece->points[0], level);
    for (int i = 2; i < piece->count; i++) {
        const tarn_vec3 b = vec_sub(piece->points[i - 1], level),
                        c = vec_sub(piece->points[i], level);
        const tarn_vec3 sum = vec_add(vec_add(a, b), c);
        const float projected_area = vec_cross(vec_sub(b, a), vec_sub(c, a)).y / 2;
        slab->wet += projected_area * sum.y / 3;
        slab->wet_x += projected_area * (a.x * a.y + b.x * b.y + c.x * c.y + sum.x * sum.y) / 12;
        slab->wet_z += projected_area * (a.z * a.y + b.z * b.y + c.z * c.y + sum.z * sum.y) / 12;
    }
}

/* While they are being summed, a slab's `cover` and arms are integrals over its underside.
 */
static void add_piece(tarn_slab *slab, polygon *piece, bool underside)
{
    assert(piece->count >= 3);
    float area;
    tarn_vec3 moment = integrate(piece, &area);
    slab->volume += moment.y;
    if (underside) {
        slab->cover -= area;
        slab->arm_x -= moment.x;
        slab->arm_z -= moment.z;
    }
    int under = 0;
    for (int i = 0; i < piece->count; i++) {
        under += piece->points[i].y < slab->level;
        slab->lowest = minf(piece->points[i].y, slab->lowest);
        slab->highest = maxf(piece->points[i].y, slab->highest);
    }
    if (under == 0)
        return;
    polygon wet;
    const bool crosses_level = under < piece->count;
    if (crosses_level)
        split(piece, 1, slab->level, &wet);
    add_submerged_moments(slab, crosses_level ? &wet : piece);
}

static void add_row(tarn_slab *row, int columns, polygon *strip, bool underside)
{
    float minimum = strip->points[0].x, maximum = minimum;
    for (int i = 1; i < strip->count; i++) {
        minimum = minf(minimum, strip->points[i].x);
        maximum = maxf(maximum, strip->points[i].x);
    }
    const int last = (int)clamp(maximum, 0, (float)columns - 1);
    for (int x = (int)clamp(minimum, 0, (float)last); x < last; x++) {
        polygon piece;
        split(strip, 0, (float)x + 1, &piece);
        if (piece.count >= 3)
            add_piece(&row[x], &piece, underside);
    }
    if (strip->count >= 3)
        add_piece(&row[last], strip, underside);
}

/* Any part outside the footprint, as at a wall, counts toward the cells at its edge. */
static void add_triangle(const tarn_footprint *footprint, tarn_vec3 a, tarn_vec3 b, tarn_vec3 c)
{
    const float projected_area = vec_cross(vec_sub(b, a), vec_sub(c, a)).y;
    if (projected_area == 0)
        return;
    polygon rest; /* zeroing the unused points would cost as much as the clipping */
    rest.count = 3;
    rest.points[0] = a;
    rest.points[1] = b;
    rest.points[2] = c;
    const int last = (int)clamp(maxf(a.z, maxf(b.z, c.z)), 0, (float)footprint->rows - 1);
    for (int z = (int)clamp(minf(a.z, minf(b.z, c.z)), 0, (float)last); z <= last; z++) {
        polygon part, *strip = z < last ? &part : &rest;
        if (z < last)
            split(&rest, 2, (float)z + 1, &part);
        if (strip->count >= 3)
            add_row(footprint->slabs + z * footprint->columns, footprint->columns, strip,
                    projected_area < 0);
    }
}

static void finish_slab(tarn_slab *slab, tarn_vec3 centre, float arm_per_cell)
{
    const float cover = slab->cover;
    if (cover < 1e-6f || slab->volume <= 0) {
        *slab = (tarn_slab){0};
        return;
    }
    /* The force acts at the centroid of the submerged part. Anywhere else, a body no larger than a
     * cell would spin for ever. As the slab emerges, the point blends to the centroid of its
     * underside. */
    const float min_wet = 1e-4f * slab->volume, wet = maxf(slab->wet, 0) + min_wet;
    const float x = slab->arm_x / cover, z = slab->arm_z / cover;
    slab->arm_x =
        (clamp((slab->wet_x + min_wet * x) / wet, x - 1, x + 1) - centre.x) * arm_per_cell;
    slab->arm_z =
        (clamp((slab->wet_z + min_wet * z) / wet, z - 1, z + 1) - centre.z) * arm_per_cell;
    /* A slab only approximates a curved or slanted hull, or several layers. It is put at the height
     * where it has the right volume under the mean level, so it is exact at rest. Fitting it to the
     * cell's own level would follow the waves a substep late, and pump them up. */
    slab->cover = minf(cover, 1);
    slab->low =
        centre.y + clamp(slab->level, slab->lowest, slab->highest) - slab->wet / slab->cover;
}

void tarn_pool_cut_slabs(tarn_pool *pool, const tarn_body *body, float seconds,
                         tarn_footprint *footprint)
{
    const tarn_solid *hull = &body->shape->hull;
    const float per_metre = 1 / pool->def.cell_size;
    const bool is_sphere = body->shape->kind == TARN_SHAPE_SPHERE;
    /* A sphere's mesh is not rotated, so that its facets give it no preferred orientation. */
    const matrix rotation = is_sphere ? matrix_of((tarn_quat){0, 0, 0, 1}) : body->rotation;
    const tarn_vec3 centre_of_mass_offset = vec_sub(body->position, body->origin);
    tarn_vec3 centre = body->origin;
    tarn_vec3 low = vec(0, 0, 0), high = low;
    centre =
        vec((centre.x + pool->half_x) * per_metre, centre.y, (centre.z + pool->half_z) * per_metre);
    for (size_t i = 0; i < hull->point_count; i++) {
        pool->hull_points[i] =
            vec_mul(matrix_apply(&rotation, hull->points[i]), vec(per_metre, 1, per_metre));
        low = vec_min(low, pool->hull_points[i]);
        high = vec_max(high, pool->hull_points[i]);
    }
    const float last_x = (float)pool->def.width - 1, last_z = (float)pool->def.height - 1;
    footprint->left = (int)clamp(centre.x + low.x, 0, last_x);
    footprint->top = (int)clamp(centre.z + low.z, 0, last_z);
    footprint->columns = (int)clamp(centre.x + high.x, 0, last_x) - footprint->left + 1;
    footprint->rows = (int)clamp(centre.z + high.z, 0, last_z) - footprint->top + 1;
    centre = vec_sub(centre, vec((float)footprint->left, 0, (float)footprint->top));

    tarn_slab *const end = footprint->slabs + footprint->columns * footprint->rows;
    for (tarn_slab *slab = footprint->slabs; slab < end; slab++)
        *slab = (tarn_slab){
            .level = pool->mean_level - centre.y, .lowest = INFINITY, .highest = -INFINITY};
    const tarn_vec3 shift = vec(centre.x, 0, centre.z);
    for (const uint32_t *indices = hull->corners;
         indices < hull->corners + 3 * hull->triangle_count; indices += 3)
        add_triangle(footprint, vec_add(pool->hull_points[indices[0]], shift),
                     vec_add(pool->hull_points[indices[1]], shift),
                     vec_add(pool->hull_points[indices[2]], shift));
    for (tarn_slab *slab = footprint->slabs; slab < end; slab++) {
        /* Pressure on a sphere acts through its middle. */
        finish_slab(slab, centre, is_sphere ? 0 : pool->def.cell_size);
        slab->arm_x -= centre_of_mass_offset.x;
        slab->arm_z -= centre_of_mass_offset.z;
        const float rise =
            tarn_body_velocity_at(body, vec(slab->arm_x, 0, slab->arm_z)).y * seconds;
        slab->low = maxf(slab->low + rise, -pool->def.tuning.depth);
    }
}
