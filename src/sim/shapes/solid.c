#include "solid.h"

#include <stdlib.h>

bool tarn_solid_reserve(const tarn_runtime *runtime, tarn_solid *solid, size_t points,
                        size_t triangles)
{
    *solid = (tarn_solid){.points = tarn_allocate(runtime, points, sizeof(tarn_vec3))};
    solid->corners = tarn_allocate(runtime, 3 * triangles, sizeof(uint32_t));
    return solid->points && solid->corners;
}

void tarn_solid_release(const tarn_runtime *runtime, tarn_solid *solid)
{
    tarn_release(runtime, solid->points);
    tarn_release(runtime, solid->corners);
    *solid = (tarn_solid){0};
}

void tarn_solid_add(tarn_solid *solid, uint32_t a, uint32_t b, uint32_t c)
{
    if (a == b || b == c || c == a)
        return;
    uint32_t *indices = solid->corners + 3 * solid->triangle_count++;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

void tarn_mesh_bounds(tarn_mesh mesh, tarn_vec3 *low, tarn_vec3 *high)
{
    *low = *high = mesh.triangle_count ? mesh.points[mesh.corners[0]] : vec(0, 0, 0);
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        *low = vec_min(*low, mesh.points[mesh.corners[i]]);
        *high = vec_max(*high, mesh.points[mesh.corners[i]]);
    }
}

/* Sums over the signed tetrahedra from a point to each triangle. For one with volume V, corners p
 * and s = the sum of those, the integral of x_i x_j is V (sum of p_i p_j + s_i s_j) / 20. */
tarn_moments tarn_solid_moments(const tarn_solid *solid)
{
    tarn_moments moments = {0};
    if (solid->triangle_count == 0)
        return moments;
    const tarn_vec3 origin = tarn_corner(solid, 0, 0);
    double first[3] = {0}, second[3][3] = {{0}};
    for (size_t t = 0; t < solid->triangle_count; t++) {
        tarn_vec3 p[4];
        for (size_t i = 0; i < 3; i++)
            p[i] = vec_sub(tarn_corner(solid, t, i), origin);
        p[3] = vec_add(vec_add(p[0], p[1]), p[2]);
        const tarn_vec3 face = vec_cross(vec_sub(p[1], p[0]), vec_sub(p[2], p[0]));
        const double volume = vec_dot(p[0], face) / 6.0;
        moments.volume += volume;
        moments.area += vec_length(face) / 2.0;
        for (int i = 0; i < 3; i++) {
            first[i] += volume * vec_part(p[3], i) / 4;
            for (int j = 0; j < 3; j++)
                for (int k = 0; k < 4; k++)
                    second[i][j] += volume * vec_part(p[k], i) * vec_part(p[k], j) / 20;
        }
    }
    const double per_volume = moments.volume != 0 ? 1 / moments.volume : 0;
    moments.centre =
        vec_add(origin, vec((float)(first[0] * per_volume), (float)(first[1] * per_volume),
                            (float)(first[2] * per_volume)));
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            moments.inertia[i][j] -= second[i][j] - first[i] * first[j] * per_volume;
            moments.inertia[i][i] += second[j][j] - first[j] * first[j] * per_volume;
        }
    }
    return moments;
}

void tarn_solid_move(tarn_solid *solid, tarn_vec3 shift, tarn_vec3 scale)
{
    for (size_t i = 0; i < solid->point_count; i++)
        solid->points[i] = vec_mul(vec_add(solid->points[i], shift), scale);
}

typedef struct keyed_vertex {
    uint64_t key;
    uint32_t corner;
} keyed_vertex;

static int compare_keys(const void *first, const void *second)
{
    const keyed_vertex *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->corner > b->corner) - (a->corner < b->corner);
}

static uint64_t lattice_key(tarn_vec3 point, tarn_vec3 low, tarn_vec3 high, int cells)
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double extent = (double)vec_part(high, axis) - vec_part(low, axis);
        const double fraction =
            extent > 0 ? ((double)vec_part(point, axis) - vec_part(low, axis)) / extent : 0;
        key = key << 21 | (uint64_t)(fraction * cells + 0.5);
    }
    return key;
}

bool tarn_solid_weld(const tarn_runtime *runtime, tarn_mesh mesh, int cells, tarn_solid *solid)
{
    const size_t count = 3 * mesh.triangle_count;
    keyed_vertex *order = tarn_allocate(runtime, count, sizeof *order);
    if (!tarn_solid_reserve(runtime, solid, count < mesh.point_count ? count : mesh.point_count,
                            mesh.triangle_count) ||
        !order) {
        tarn_release(runtime, order);
        return false;
    }
    tarn_vec3 low, high;
    tarn_mesh_bounds(mesh, &low, &high);
    for (size_t i = 0; i < count; i++)
        order[i] = (keyed_vertex){lattice_key(mesh.points[mesh.corners[i]], low, high, cells),
                                  (uint32_t)i};
    qsort(order, count, sizeof *order, compare_keys);

    for (size_t i = 0, cluster_size = 0; i < count; i++) {
        if (i == 0 || order[i].key != order[i - 1].key) {
            solid->point_count++;
            cluster_size = 0;
        }
        tarn_vec3 *mean = &solid->points[solid->point_count - 1];
        *mean =
            vec_mix(*mean, mesh.points[mesh.corners[order[i].corner]], 1 / (float)++cluster_size);
        solid->corners[order[i].corner] = (uint32_t)solid->point_count - 1;
    }
    for (size_t i = 0; i < count; i += 3)
        tarn_solid_add(solid, solid->corners[i], solid->corners[i + 1], solid->corners[i + 2]);
    tarn_release(runtime, order);
    return true;
}
