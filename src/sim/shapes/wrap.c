/* Dual contouring (Ju, Losasso, Schaefer and Warren, 2002). Each lattice edge with a sign change
 * gets a quad, whose vertices are in the four cells around the edge. A cell's vertex minimises the
 * quadratic error function (QEF) of the mesh's tangent planes at those edges, so creases stay
 * sharp. */
#include "lattice.h"

enum { QEF_ITERATIONS = 32 };

static tarn_vec3 position_of(const tarn_lattice *lattice, const int at[3])
{
    return vec(lattice->planes[0][at[0]], lattice->planes[1][at[1]], lattice->planes[2][at[2]]);
}

static const tarn_lattice_point *point_at(const tarn_lattice *lattice, const int at[3], int along)
{
    const int step[] = {1, lattice->side, lattice->side * lattice->side, 0};
    return &lattice->points[tarn_lattice_index(lattice, at) + step[along]];
}

enum { HERE = 3 };

static bool has_sign_change(const tarn_lattice *lattice, const int at[3], int axis)
{
    return point_at(lattice, at, HERE)->inside != point_at(lattice, at, axis)->inside;
}

/* Where the edge last leaves the mesh. An edge that never hits the mesh crosses an opening, and is
 * cut near its inside end, so that the wrap of an open boat stays below the gunwale. */
static tarn_vec3 edge_intersection(const tarn_lattice *lattice, const int at[3], int axis,
                                   tarn_vec3 *normal)
{
    const tarn_lattice_point *point = point_at(lattice, at, HERE);
    const tarn_hits *hits = &point->edges[axis];
    const float *planes = lattice->planes[axis] + at[axis];
    *normal = hits->any ? hits->normals[point->inside] : vec_axis(axis);
    const float opening = (planes[1] - planes[0]) * (point->inside ? 0.1f : 0.9f);
    return vec_add_scaled(position_of(lattice, at), vec_axis(axis),
                          hits->any ? hits->at[point->inside] - planes[0] : opening);
}

/* Minimises a cell's QEF by gradient descent, clamped to the cell. Returns false if the surface
 * doesn't pass through the cell. */
static bool find_vertex(const tarn_lattice *lattice, const int cell[3], tarn_vec3 *vertex)
{
    tarn_vec3 intersections[12], normals[12], mean = vec(0, 0, 0);
    int count = 0;
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        int at[3] = {cell[0], cell[1], cell[2]};
        at[(axis + 1) % 3] += edge & 1;
        at[(axis + 2) % 3] += edge >> 1 & 1;
        if (has_sign_change(lattice, at, axis)) {
            intersections[count] = edge_intersection(lattice, at, axis, &normals[count]);
            mean = vec_add(mean, intersections[count++]);
        }
    }
    if (count == 0)
        return false;
    const tarn_vec3 low = position_of(lattice, cell),
                    high =
                        position_of(lattice, (const int[]){cell[0] + 1, cell[1] + 1, cell[2] + 1});
    *vertex = vec_scale(mean, 1 / (float)count);
    for (int iteration = 0; iteration < QEF_ITERATIONS; iteration++) {
        tarn_vec3 descent = vec(0, 0, 0);
        for (int i = 0; i < count; i++)
            descent = vec_add_scaled(descent, normals[i],
                                     vec_dot(normals[i], vec_sub(intersections[i], *vertex)));
        *vertex = vec_min(vec_max(vec_add_scaled(*vertex, descent, 1 / (float)count), low), high);
    }
    return true;
}

static void add_quad(const tarn_lattice *lattice, const uint32_t *vertex_indices, const int at[3],
                     int axis, tarn_solid *wrap)
{
    const bool outward = point_at(lattice, at, HERE)->inside;
    uint32_t quad[4];
    for (int i = 0; i < 4; i++) {
        int cell[3] = {at[0], at[1], at[2]};
        cell[(axis + 1) % 3] -= i == 1 || i == 2;
        cell[(axis + 2) % 3] -= i >= 2;
        quad[outward ? i : 3 - i] = vertex_indices[tarn_lattice_index(lattice, cell)];
    }
    const int start = vec_gap(wrap->points[quad[0]], wrap->points[quad[2]]) >
                      vec_gap(wrap->points[quad[1]], wrap->points[quad[3]]);
    tarn_solid_add(wrap, quad[start], quad[start + 1], quad[start + 2]);
    tarn_solid_add(wrap, quad[start], quad[start + 2], quad[(start + 3) % 4]);
}

bool tarn_lattice_wrap(const tarn_runtime *runtime, const tarn_lattice *lattice, tarn_solid *wrap)
{
    const int cells = lattice->side - 1, count = cells * cells * cells;
    size_t quads = 0;
    for (int i = 0; i < 3 * count; i++)
        quads += has_sign_change(
            lattice, (const int[]){i % cells, i / cells % cells, i / cells / cells % cells},
            i / count);
    uint32_t *vertex_indices = tarn_allocate(
        runtime, sizeof lattice->points / sizeof *lattice->points, sizeof *vertex_indices);
    /* Each vertex belongs to at least three quads. */
    const bool allocated =
        tarn_solid_reserve(runtime, wrap, 2 * quads, 2 * quads) && vertex_indices;
    for (int i = 0; allocated && i < count; i++) {
        const int at[3] = {i % cells, i / cells % cells, i / cells / cells};
        tarn_vec3 vertex;
        if (!find_vertex(lattice, at, &vertex))
            continue;
        vertex_indices[tarn_lattice_index(lattice, at)] = (uint32_t)wrap->point_count;
        wrap->points[wrap->point_count++] = vertex;
        /* The other cells around these edges already have their vertices. */
        for (int axis = 0; axis < 3; axis++)
            if (has_sign_change(lattice, at, axis))
                add_quad(lattice, vertex_indices, at, axis, wrap);
    }
    tarn_release(runtime, vertex_indices);
    return allocated;
}
