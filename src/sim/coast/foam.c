/* Shoreline foam, after Bouga (2004).
 *
 * A triangle on the shore has two edges that join a dry vertex to a wet one: its crossing edges.
 * Walking from one to the next gives each shore as an ordered triangle strip, which the U texture
 * coordinate needs. A terrain vertex that two stretches of shore share becomes a node in each, so
 * that they relax independently. */
#include "../definitions.h"
#include "terrain.h"

enum { WET, DRY, LIFT_STEPS = 16, EDGE_SAMPLES = 8 };

typedef struct crossing_edge {
    int ends[2]; /* terrain vertices, wet then dry */
    int nodes[2];
    int laps[2]; /* 1 where a closed shore has come round to its first node again */
    float arc_length;
} crossing_edge;

typedef struct node {
    tarn_vec3 position;
    tarn_vec3 sum; /* of its neighbours' positions, in one pass */
    float neighbours, arc_length, lift;
    int side;
    bool intersects;
    uint32_t vertices[2]; /* output vertex for each lap; 1-based, or 0 for none yet */
} node;

struct tarn_foam {
    tarn_runtime runtime;
    tarn_foam_vertex *vertices;
    uint32_t *indices;
    tarn_foam_strip strip;
};

typedef struct strip_builder {
    const tarn_foam_def *def;
    tarn_foam *foam;
    bool *visited;        /* by triangle */
    crossing_edge *edges; /* a closed shore repeats its first at the end */
    node *nodes;
    int edge_count, node_count;
    bool closed;
} strip_builder;

static bool is_dry(const strip_builder *work, int vertex)
{
    return work->def->terrain.heights[vertex] > 0;
}

/* The triangle to the left of the edge from a to b, seen from above: its number, or -1 off the map,
 * and its third vertex. */
static int triangle_beside(tarn_terrain terrain, int a, int b, int *third)
{
    const int ax = a % terrain.width, az = a / terrain.width, dx = b % terrain.width - ax,
              dz = b / terrain.width - az;
    const int x = ax + dx + dz,
              z = az - dx; /* the edge, turned a sixth of a turn on this lattice */
    if (x < 0 || x >= terrain.width || z < 0 || z >= terrain.height)
        return -1;
    *third = z * terrain.width + x;
    const int sum_x = 2 * ax + dx + x, sum_z = 2 * az + dz + z;
    return 2 * (sum_z / 3 * terrain.width + sum_x / 3) + (sum_x % 3 == 2);
}

static void walk(strip_builder *work, int wet, int dry)
{
    int third = 0, triangle;
    work->edge_count = 0;
    work->edges[work->edge_count++] = (crossing_edge){{wet, dry}};
    while ((triangle = triangle_beside(work->def->terrain, wet, dry, &third)) >= 0 &&
           !work->visited[triangle]) {
        work->visited[triangle] = true;
        *(is_dry(work, third) ? &dry : &wet) = third;
        work->edges[work->edge_count++] = (crossing_edge){{wet, dry}};
    }
    work->closed = triangle >= 0;
}

static void make_nodes(strip_builder *work, int side)
{
    const tarn_terrain terrain = work->def->terrain;
    crossing_edge *edges = work->edges;
    int last_run = work->edge_count - 1;
    while (last_run > 0 && edges[last_run - 1].ends[side] == edges[last_run].ends[side])
        last_run--;
    for (int i = 0; i < work->edge_count; i++) {
        const int vertex = edges[i].ends[side], column = vertex % terrain.width,
                  row = vertex / terrain.width;
        edges[i].laps[side] = work->closed && last_run > 0 && i >= last_run;
        if (edges[i].laps[side] || (i > 0 && vertex == edges[i - 1].ends[side])) {
            edges[i].nodes[side] = edges[edges[i].laps[side] ? 0 : i - 1].nodes[side];
            continue;
        }
        edges[i].nodes[side] = work->node_count;
        work->nodes[work->node_count++] =
            (node){.side = side,
                   .position = vec_scale(vec((float)column - (float)(terrain.width - 1) / 2, 0,
                                             (float)row - (float)(terrain.height - 1) / 2),
                                         terrain.spacing)};
    }
}

static node *node_of(const strip_builder *work, int index, int side)
{
    return &work->nodes[work->edges[index].nodes[side]];
}

static void count_neighbour(node *self, const node *neighbour)
{
    self->sum = vec_add(self->sum, neighbour->position);
    self->neighbours++;
}

/* Laplacian smoothing. Moves one side's nodes to m = (w k p + the sum of k neighbours) / (w k + k),
 * or with `away` equally far in the opposite direction. */
static void relax(strip_builder *work, int side, int neighbours, float weight, bool away)
{
    for (int i = 0; i < work->edge_count; i++) {
        node *here = node_of(work, i, side), *before = node_of(work, i ? i - 1 : 0, side);
        if (neighbours != side && (i > 0 || !work->closed)) {
            count_neighbour(here, node_of(work, i, neighbours));
        } else if (neighbours == side && here != before) {
            count_neighbour(here, before);
            count_neighbour(before, here);
        }
    }
    for (node *self = work->nodes; self < work->nodes + work->node_count; self++) {
        if (self->neighbours > 0) {
            const tarn_vec3 m =
                vec_scale(vec_add_scaled(self->sum, self->position, weight * self->neighbours),
                          1 / ((weight + 1) * self->neighbours));
            self->position = away ? vec_sub(vec_scale(self->position, 2), m) : m;
        }
        self->sum = vec(0, 0, 0);
        self->neighbours = 0;
    }
}

static bool edge_intersects_terrain(tarn_terrain terrain, const node *a, const node *b)
{
    for (int i = 0; i <= EDGE_SAMPLES; i++) {
        const float fraction = (float)i / EDGE_SAMPLES;
        const tarn_vec3 at = vec_mix(a->position, b->position, fraction);
        if (tarn_terrain_height_at(terrain, at.x, at.z, NULL) >
            at.y + a->lift + (b->lift - a->lift) * fraction + 1e-3f * terrain.spacing)
            return true;
    }
    return false;
}

static void lift_above_terrain(strip_builder *work)
{
    const tarn_terrain terrain = work->def->terrain;
    node *const end = work->nodes + work->node_count;
    for (node *self = work->nodes; self < end; self++)
        if (self->side == DRY)
            self->position.y =
                maxf(tarn_terrain_height_at(terrain, self->position.x, self->position.z, NULL), 0);
    for (int step = 0; step < LIFT_STEPS; step++) {
        for (int i = 1; i < work->edge_count; i++) {
            const int advanced_side = work->edges[i].ends[DRY] != work->edges[i - 1].ends[DRY];
            node *a = node_of(work, i - 1, WET), *b = node_of(work, i - 1, DRY),
                 *c = node_of(work, i, advanced_side);
            if (edge_intersects_terrain(terrain, a, b) || edge_intersects_terrain(terrain, b, c) ||
                edge_intersects_terrain(terrain, c, a))
                a->intersects = b->intersects = c->intersects = true;
        }
        for (node *self = work->nodes; self < end; self++) {
            self->lift +=
                self->intersects ? work->def->most_lift * terrain.spacing / LIFT_STEPS : 0;
            self->intersects = false;
        }
    }
}

static tarn_vec3 edge_midpoint(const strip_builder *work, int index)
{
    return vec_mul(
        vec_add(node_of(work, index, WET)->position, node_of(work, index, DRY)->position),
        vec(0.5f, 0, 0.5f));
}

/* Measures arc length along the strip's centre line, for both sides, so that their U stays
 * aligned. */
static float measure_arc_length(strip_builder *work)
{
    crossing_edge *edges = work->edges;
    for (int i = 1; i < work->edge_count; i++)
        edges[i].arc_length =
            edges[i - 1].arc_length + vec_gap(edge_midpoint(work, i - 1), edge_midpoint(work, i));
    const float length = maxf(edges[work->edge_count - 1].arc_length, 1e-6f);
    for (int i = work->closed; i < work->edge_count; i++) {
        for (int side = WET; side <= DRY; side++) {
            node *self = node_of(work, i, side);
            self->arc_length +=
                (edges[i].arc_length - (float)edges[i].laps[side] * length - self->arc_length) /
                ++self->neighbours;
        }
    }
    return length;
}

static uint32_t vertex_of(strip_builder *work, int index, int side, float length)
{
    tarn_foam *foam = work->foam;
    node *self = node_of(work, index, side);
    const int lap = work->edges[index].laps[side];
    if (!self->vertices[lap]) {
        const float fraction = self->arc_length / length, tiles = length / work->def->tile_length;
        const float angle = 2 * TARN_PI * fraction, phase = (float)foam->strip.shore_count;
        const float offset = 1.3f * tarn_sinf(angle * roundf(tiles / 9) + phase) +
                             0.5f * tarn_sinf(angle * roundf(tiles / 3.7f) + 2 * phase);
        foam->vertices[foam->strip.vertex_count++] = (tarn_foam_vertex){
            vec_add(self->position, vec(0, self->lift, 0)),
            (fraction + (float)lap) * (work->closed ? maxf(roundf(tiles), 1) : tiles), (float)side,
            offset};
        self->vertices[lap] = (uint32_t)foam->strip.vertex_count;
    }
    return self->vertices[lap] - 1;
}

static void add_shore(strip_builder *work, int wet, int dry)
{
    walk(work, wet, dry);
    work->node_count = 0;
    make_nodes(work, WET);
    make_nodes(work, DRY);
    relax(work, DRY, WET, 0.25f, true);
    relax(work, WET, DRY, 0.25f, true);
    for (int i = 0; i < 2; i++) {
        relax(work, WET, WET, 1, false);
        relax(work, DRY, DRY, 1, false);
    }
    lift_above_terrain(work);
    const float length = measure_arc_length(work);
    tarn_foam *foam = work->foam;
    for (int i = 1; i < work->edge_count; i++) {
        uint32_t *indices = foam->indices + 3 * foam->strip.triangle_count++;
        indices[0] = vertex_of(work, i - 1, WET, length);
        indices[1] = vertex_of(work, i - 1, DRY, length);
        indices[2] =
            vertex_of(work, i, work->edges[i].ends[DRY] != work->edges[i - 1].ends[DRY], length);
    }
    foam->strip.shore_count++;
}

/* Visits each crossing edge that has a triangle ahead. Pass 0 counts them; pass 1 walks the shores
 * that start at the map's edge, and pass 2 the closed ones. */
static size_t scan(strip_builder *work, int pass)
{
    static const int steps[6][2] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    const tarn_terrain terrain = work->def->terrain;
    size_t count = 0;
    for (int wet = 0; wet < terrain.width * terrain.height; wet++) {
        for (int i = 0; i < 6 && !is_dry(work, wet); i++) {
            const int x = wet % terrain.width + steps[i][0], z = wet / terrain.width + steps[i][1],
                      dry = z * terrain.width + x;
            int third;
            const int ahead =
                x >= 0 && x < terrain.width && z >= 0 && z < terrain.height && is_dry(work, dry)
                    ? triangle_beside(terrain, wet, dry, &third)
                    : -1;
            count += ahead >= 0;
            if (pass > 0 && ahead >= 0 && !work->visited[ahead] &&
                (pass == 2 || triangle_beside(terrain, dry, wet, &third) < 0))
                add_shore(work, wet, dry);
        }
    }
    return count;
}

tarn_foam_def tarn_foam_default_def(void)
{
    return (tarn_foam_def){.tile_length = 6, .most_lift = 0.25f};
}

tarn_result tarn_foam_create(const tarn_foam_def *def, tarn_foam **foam)
{
    if (foam)
        *foam = NULL;
    if (!foam || tarn_foam_check_def(def, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    tarn_runtime runtime;
    const tarn_result result = tarn_runtime_adopt(&def->runtime, &runtime);
    strip_builder work = {def,
                          result == TARN_OK ? tarn_allocate(&runtime, 1, sizeof(tarn_foam)) : NULL};
    if (!work.foam)
        return result == TARN_OK ? TARN_ERROR_MEMORY : result;
    const size_t triangles = scan(&work, 0);
    work.foam->runtime = runtime;
    work.foam->strip.vertices = work.foam->vertices =
        tarn_allocate(&runtime, 3 * triangles, sizeof(tarn_foam_vertex));
    work.foam->strip.corners = work.foam->indices =
        tarn_allocate(&runtime, 3 * triangles, sizeof(uint32_t));
    work.visited = tarn_allocate(
        &runtime, 2 * (size_t)def->terrain.width * (size_t)def->terrain.height, sizeof(bool));
    work.edges = tarn_allocate(&runtime, triangles + 1, sizeof(crossing_edge));
    work.nodes = tarn_allocate(&runtime, triangles + 2, sizeof(node));
    if (work.foam->vertices && work.foam->indices && work.visited && work.edges && work.nodes) {
        scan(&work, 1);
        scan(&work, 2);
        *foam = work.foam;
    } else {
        tarn_foam_destroy(work.foam);
    }
    tarn_release(&runtime, work.visited);
    tarn_release(&runtime, work.edges);
    tarn_release(&runtime, work.nodes);
    return *foam ? TARN_OK : TARN_ERROR_MEMORY;
}

void tarn_foam_destroy(tarn_foam *foam)
{
    if (!foam)
        return;
    tarn_release(&foam->runtime, foam->vertices);
    tarn_release(&foam->runtime, foam->indices);
    tarn_release(&foam->runtime, foam);
}

tarn_foam_strip tarn_foam_describe(const tarn_foam *foam)
{
    return foam ? foam->strip : (tarn_foam_strip){0};
}
