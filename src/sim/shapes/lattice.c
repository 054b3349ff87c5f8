#include "lattice.h"

#include <string.h>

/* Offsets in fractions of a cell, so that rays miss the edges of a regular mesh. There is none in
 * x, so a boat stays symmetrical. */
static const float offsets[3] = {0, 0.01414f, 0.03142f};

/* The index of the first plane at or past `position`, or `side` if there is none. */
static int lower_bound_plane(const tarn_lattice *lattice, int axis, float position)
{
    int low = 0, high = lattice->side;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (lattice->planes[axis][middle] < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void record_hit(tarn_hits *hits, float at, tarn_vec3 normal)
{
    for (int end = 0; end < 2; end++) {
        if (!hits->any || (end ? at > hits->at[1] : at < hits->at[0])) {
            hits->at[end] = at;
            hits->normals[end] = normal;
        }
    }
    hits->any = true;
}

static tarn_hits *line_through(tarn_lattice *lattice, int axis, const int at[3])
{
    return &lattice->lines[axis][at[(axis + 2) % 3] * lattice->side + at[(axis + 1) % 3]];
}

static void trace_line(tarn_lattice *lattice, const tarn_vec3 vertices[3], int axis, int at[3])
{
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const double line_u = lattice->planes[u][at[u]], line_v = lattice->planes[v][at[v]];
    double total = 0, depth = 0;
    int positive = 0, negative = 0;
    for (int i = 0; i < 3; i++) {
        const tarn_vec3 a = vertices[(i + 1) % 3], b = vertices[(i + 2) % 3];
        const double area = (vec_part(a, u) - line_u) * (vec_part(b, v) - line_v) -
                            (vec_part(a, v) - line_v) * (vec_part(b, u) - line_u);
        positive += area > 0;
        negative += area < 0;
        total += area;
        depth += area * vec_part(vertices[i], axis);
    }
    if (positive < 3 && negative < 3)
        return;
    const float hit = (float)(depth / total);
    const tarn_vec3 normal = vec_normalize(
        vec_cross(vec_sub(vertices[1], vertices[0]), vec_sub(vertices[2], vertices[0])));
    record_hit(line_through(lattice, axis, at), hit, normal);
    const int beyond = lower_bound_plane(lattice, axis, hit);
    for (at[axis] = beyond; axis == 1 && at[axis] < lattice->side; at[axis]++)
        lattice->points[tarn_lattice_index(lattice, at)].winding += total < 0 ? 1 : -1;
    at[axis] = beyond - 1;
    if (beyond > 0)
        record_hit(&lattice->points[tarn_lattice_index(lattice, at)].edges[axis], hit, normal);
}

static void trace(tarn_lattice *lattice, tarn_mesh mesh)
{
    const size_t side = (size_t)lattice->side;
    memset(lattice->lines, 0, sizeof lattice->lines);
    memset(lattice->points, 0, side * side * side * sizeof *lattice->points);
    for (const uint32_t *indices = mesh.corners; indices < mesh.corners + 3 * mesh.triangle_count;
         indices += 3) {
        const tarn_vec3 vertices[3] = {mesh.points[indices[0]], mesh.points[indices[1]],
                                       mesh.points[indices[2]]};
        const tarn_vec3 low = vec_min(vec_min(vertices[0], vertices[1]), vertices[2]),
                        high = vec_max(vec_max(vertices[0], vertices[1]), vertices[2]);
        int first[3], end[3], at[3] = {0};
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = lower_bound_plane(lattice, axis, vec_part(low, axis));
            end[axis] = lower_bound_plane(lattice, axis, vec_part(high, axis));
        }
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            for (at[u] = first[u]; at[u] < end[u]; at[u]++)
                for (at[v] = first[v]; at[v] < end[v]; at[v]++)
                    trace_line(lattice, vertices, axis, at);
        }
    }
}

void tarn_lattice_trace_uniform(tarn_lattice *lattice, tarn_mesh mesh)
{
    tarn_vec3 low, high;
    tarn_mesh_bounds(mesh, &low, &high);
    lattice->side = TARN_LATTICE_SIDE;
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < TARN_LATTICE_SIDE; i++)
            lattice->planes[axis][i] = vec_part(
                vec_mix(low, high, ((float)i - 0.5f + offsets[axis]) / (TARN_LATTICE_SIDE - 2)),
                axis);
    trace(lattice, mesh);
}

/* Plane i of the old lattice stands for the slice from half a cell below it to half a cell above.
 */
static void space_planes(float *planes, int old_side, const int *counts, int side, float offset)
{
    const float start = planes[0], cell = planes[1] - planes[0];
    float total = 0;
    int first = old_side, last = 0;
    for (int i = 0; i < old_side; i++) {
        total += sqrtf((float)counts[i]);
        first = counts[i] > 0 ? tarn_min(first, i) : first;
        last = counts[i] > 0 ? i : last;
    }
    planes[0] = start + (float)(first - 1) * cell;
    planes[side - 1] = start + (float)(last + 1) * cell;
    float cumulative = 0;
    for (int next = 1, i = first; next < side - 1; next++) {
        const float target = total * ((float)next - 0.5f + offset) / (float)(side - 2);
        for (; i < last && cumulative + sqrtf((float)counts[i]) <= target; i++)
            cumulative += sqrtf((float)counts[i]);
        planes[next] =
            start + ((float)i - 0.5f + (target - cumulative) / sqrtf((float)counts[i])) * cell;
    }
}

void tarn_lattice_trace_adaptive(tarn_lattice *lattice, tarn_mesh mesh, int side)
{
    const int old = lattice->side;
    int counts[3][TARN_LATTICE_SIDE] = {{0}};
    for (int i = 0; i < old * old * old; i++) {
        counts[0][i % old] += lattice->points[i].inside;
        counts[1][i / old % old] += lattice->points[i].inside;
        counts[2][i / old / old] += lattice->points[i].inside;
    }
    for (int axis = 0; axis < 3; axis++)
        space_planes(lattice->planes[axis], old, counts[axis], side, offsets[axis]);
    lattice->side = side;
    trace(lattice, mesh);
}

static bool is_inside(tarn_lattice *lattice, const int at[3], tarn_inside_rule rule)
{
    int sides[3]; /* of each axis's two directions, how many hit the mesh */
    bool below = false;
    for (int axis = 0; axis < 3; axis++) {
        if (at[axis] == 0 || at[axis] == lattice->side - 1)
            return false;
        const tarn_hits *line = line_through(lattice, axis, at);
        const float here = lattice->planes[axis][at[axis]];
        sides[axis] = line->any ? (line->at[0] <= here) + (line->at[1] > here) : 0;
        below |= axis == 1 && line->any && line->at[0] <= here;
    }
    if (rule == TARN_INSIDE_WINDING)
        return lattice->points[tarn_lattice_index(lattice, at)].winding > 0;
    return sides[0] + sides[1] + sides[2] >= 5 ||
           (rule == TARN_INSIDE_HULL && below && sides[0] == 2 && sides[2] > 0) ||
           (rule == TARN_INSIDE_BETWEEN && (sides[0] == 2 || sides[1] == 2 || sides[2] == 2));
}

int tarn_lattice_fill(tarn_lattice *lattice, tarn_inside_rule rule)
{
    const int side = lattice->side;
    int count = 0;
    for (int i = 0; i < side * side * side; i++) {
        lattice->points[i].inside =
            is_inside(lattice, (const int[]){i % side, i / side % side, i / side / side}, rule);
        count += lattice->points[i].inside;
    }
    return count;
}
