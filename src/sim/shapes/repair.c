/* Repairs a mesh in three passes: make the winding consistent, fill the holes, and flip the
 * connected components that are inside out. Half-edge 3t + i starts at vertex i of triangle t. */
#include "solid.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

typedef struct edge {
    uint32_t low, high; /* its vertex indices */
    uint32_t half_edge;
} edge;

typedef struct component {
    double volume;
    tarn_vec3 low, high;
    bool found;
} component;

typedef struct repair_state {
    const tarn_runtime *runtime;
    tarn_solid *solid;
    tarn_shape_info *info;
    edge *edges;     /* sorted, so that an edge's half-edges are adjacent */
    uint32_t *twins; /* each half-edge's twin, or NONE unless it has exactly one */
    uint32_t *queue;
    bool *visited;
    bool *flipped;
    uint32_t *parents; /* union-find over the points */
} repair_state;

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

static uint32_t find_root(uint32_t *parents, uint32_t point)
{
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

static void union_sets(uint32_t *parents, uint32_t a, uint32_t b)
{
    const uint32_t first = find_root(parents, a), second = find_root(parents, b);
    parents[first > second ? first : second] = first > second ? second : first;
}

static void flip_triangle(tarn_solid *solid, size_t triangle)
{
    uint32_t *indices = solid->corners + 3 * triangle;
    const uint32_t saved = indices[1];
    indices[1] = indices[2];
    indices[2] = saved;
}

static size_t run_length(const repair_state *work, size_t start, size_t half_edge_count)
{
    size_t end = start + 1;
    while (end < half_edge_count && compare_edges(&work->edges[start], &work->edges[end]) == 0)
        end++;
    return end - start;
}

/* qsort may leave equals in any order, and differs between C libraries. */
static int compare_half_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    const int order = compare_edges(a, b);
    return order ? order : (a->half_edge > b->half_edge) - (a->half_edge < b->half_edge);
}

static void sort_edges(repair_state *work)
{
    const size_t half_edge_count = 3 * work->solid->triangle_count;
    for (size_t half_edge = 0; half_edge < half_edge_count; half_edge++) {
        const uint32_t a = work->solid->corners[half_edge],
                       b = work->solid->corners[half_edge - half_edge % 3 + (half_edge + 1) % 3];
        work->edges[half_edge] = (edge){a < b ? a : b, a < b ? b : a, (uint32_t)half_edge};
        work->twins[half_edge] = NONE;
    }
    qsort(work->edges, half_edge_count, sizeof *work->edges, compare_half_edges);
    for (size_t i = 0, length; i < half_edge_count; i += length) {
        length = run_length(work, i, half_edge_count);
        if (length == 2) {
            work->twins[work->edges[i].half_edge] = work->edges[i + 1].half_edge;
            work->twins[work->edges[i + 1].half_edge] = work->edges[i].half_edge;
        }
    }
}

/* Flood-fills a consistent winding from `seed`: neighbours agree if they traverse their shared edge
 * in opposite directions. The majority keeps its winding. */
static void orient_component(repair_state *work, uint32_t seed)
{
    const uint32_t *indices = work->solid->corners;
    size_t count = 0, flipped = 0;
    work->queue[count++] = seed;
    work->visited[seed] = true;
    for (size_t next = 0; next < count; next++) {
        const uint32_t triangle = work->queue[next];
        flipped += work->flipped[triangle];
        for (uint32_t half_edge = 3 * triangle; half_edge < 3 * triangle + 3; half_edge++) {
            const uint32_t other = work->twins[half_edge];
            if (other == NONE || work->visited[other / 3])
                continue;
            work->visited[other / 3] = true;
            work->flipped[other / 3] =
                work->flipped[triangle] != (indices[half_edge] == indices[other]);
            work->queue[count++] = other / 3;
        }
    }
    for (size_t i = 0; i < count && 2 * flipped > count; i++)
        work->flipped[work->queue[i]] = !work->flipped[work->queue[i]];
}

/* Compacts the boundary edges (unmatched half-edges) to the front of `edges`, each directed from
 * `low` to `high`. Returns their count. */
static size_t find_boundary_edges(repair_state *work)
{
    const size_t half_edge_count = 3 * work->solid->triangle_count;
    size_t boundary_count = 0;
    for (size_t i = 0, length; i < half_edge_count; i += length) {
        length = run_length(work, i, half_edge_count);
        const edge here = work->edges[i];
        int balance = 0;
        for (size_t j = i; j < i + length; j++) {
            const uint32_t half_edge = work->edges[j].half_edge;
            balance += (work->solid->corners[half_edge] == here.low) != work->flipped[half_edge / 3]
                           ? 1
                           : -1;
        }
        for (int j = 0; j < abs(balance); j++)
            work->edges[boundary_count++] = balance > 0 ? here : (edge){here.high, here.low, 0};
    }
    return boundary_count;
}

/* Each hole gets a triangle fan around the mean of its boundary vertices. */
static bool fill_holes(repair_state *work, size_t boundary_count)
{
    tarn_solid *solid = work->solid, filled;
    const size_t points = solid->point_count;
    uint32_t *fan_centres = tarn_allocate(work->runtime, 2 * points, sizeof *fan_centres);
    const bool allocated = tarn_solid_reserve(work->runtime, &filled, points + boundary_count,
                                              solid->triangle_count + boundary_count) &&
                           fan_centres;
    if (allocated) {
        memcpy(filled.points, solid->points, points * sizeof *filled.points);
        memcpy(filled.corners, solid->corners, 3 * solid->triangle_count * sizeof *filled.corners);
        filled.point_count = points;
        filled.triangle_count = solid->triangle_count;
        for (size_t i = 0; i < boundary_count; i++)
            union_sets(work->parents, work->edges[i].low, work->edges[i].high);
        for (size_t i = 0; i < boundary_count; i++) {
            const edge boundary = work->edges[i];
            const uint32_t hole = find_root(work->parents, boundary.low);
            uint32_t *vertex_count = &fan_centres[points + hole];
            if (*vertex_count == 0)
                fan_centres[hole] = (uint32_t)filled.point_count++;
            filled.points[fan_centres[hole]] =
                vec_mix(filled.points[fan_centres[hole]], filled.points[boundary.low],
                        1 / (float)++*vertex_count);
            tarn_solid_add(&filled, boundary.high, boundary.low, fan_centres[hole]);
        }
        work->info->holes_filled = (uint32_t)(filled.point_count - points);
        const tarn_solid before = *solid;
        *solid = filled;
        filled = before;
    }
    tarn_solid_release(work->runtime, &filled);
    tarn_release(work->runtime, fan_centres);
    return allocated;
}

static bool encloses(const component *outer, const component *inner)
{
    return vec_smallest(vec_sub(inner->low, outer->low)) > 0 &&
           vec_smallest(vec_sub(outer->high, inner->high)) > 0;
}

/* A component inside the largest one, and wound the opposite way, is a cavity and stays one. */
static bool orient_outward(repair_state *work, size_t input_count)
{
    tarn_solid *solid = work->solid;
    component *components = tarn_allocate(work->runtime, solid->point_count, sizeof *components);
    if (!components)
        return false;
    for (size_t i = 0; i < 3 * solid->triangle_count; i++)
        union_sets(work->parents, solid->corners[i], solid->corners[i - i % 3]);
    for (size_t t = 0; t < solid->triangle_count; t++) {
        const uint32_t root = find_root(work->parents, solid->corners[3 * t]);
        const tarn_vec3 a = tarn_corner(solid, t, 0), b = tarn_corner(solid, t, 1),
                        c = tarn_corner(solid, t, 2);
        component *own = &components[root];
        own->volume +=
            vec_dot(vec_sub(a, solid->points[root]), vec_cross(vec_sub(b, a), vec_sub(c, a)));
        own->low = vec_min(vec_min(own->found ? own->low : a, a), vec_min(b, c));
        own->high = vec_max(vec_max(own->found ? own->high : a, a), vec_max(b, c));
        own->found = true;
    }
    const component *largest = components;
    for (size_t i = 0; i < solid->point_count; i++)
        if (fabs(components[i].volume) > fabs(largest->volume))
            largest = &components[i];
    for (size_t t = 0; t < solid->triangle_count; t++) {
        const component *own = &components[find_root(work->parents, solid->corners[3 * t])];
        const bool cavity = encloses(largest, own) && own->volume * largest->volume < 0;
        const bool inverted = (own->volume < 0) != cavity;
        if (inverted)
            flip_triangle(solid, t);
        work->info->triangles_turned += t < input_count && inverted != work->flipped[t];
    }
    tarn_release(work->runtime, components);
    return true;
}

static tarn_result repair(repair_state *work)
{
    tarn_solid *solid = work->solid;
    const size_t input_count = solid->triangle_count;
    const double area = tarn_solid_moments(solid).area;
    sort_edges(work);
    for (uint32_t t = 0; t < input_count; t++)
        if (!work->visited[t])
            orient_component(work, t);
    const size_t boundary_count = find_boundary_edges(work);
    for (size_t t = 0; t < input_count; t++)
        if (work->flipped[t])
            flip_triangle(solid, t);

    work->parents =
        tarn_allocate(work->runtime, solid->point_count + boundary_count, sizeof *work->parents);
    if (!work->parents)
        return TARN_ERROR_MEMORY;
    for (size_t i = 0; i < solid->point_count + boundary_count; i++)
        work->parents[i] = (uint32_t)i;
    if (boundary_count > 0 && !fill_holes(work, boundary_count))
        return TARN_ERROR_MEMORY;
    if (tarn_solid_moments(solid).area > 1.5 * area)
        return TARN_ERROR_MESH_OPEN;
    return orient_outward(work, input_count) ? TARN_OK : TARN_ERROR_MEMORY;
}

tarn_result tarn_solid_repair(const tarn_runtime *runtime, tarn_solid *solid, tarn_shape_info *info)
{
    const size_t triangles = solid->triangle_count;
    repair_state work = {runtime, solid, info};
    work.edges = tarn_allocate(runtime, 3 * triangles, sizeof(edge));
    work.twins = tarn_allocate(runtime, 4 * triangles, sizeof(uint32_t));
    work.visited = tarn_allocate(runtime, 2 * triangles, sizeof(bool));
    tarn_result result = TARN_ERROR_MEMORY;
    if (work.edges && work.twins && work.visited) {
        work.queue = work.twins + 3 * triangles;
        work.flipped = work.visited + triangles;
        result = repair(&work);
    }
    tarn_release(runtime, work.edges);
    tarn_release(runtime, work.twins);
    tarn_release(runtime, work.visited);
    tarn_release(runtime, work.parents);
    return result;
}
