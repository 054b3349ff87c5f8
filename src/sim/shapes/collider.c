/* A shape's collision data: probe points, and its signed distance function. */
#include "shape.h"

enum { SIDE = TARN_FIELD_SIDE };

static tarn_vec3 nearest_on_segment(tarn_vec3 point, tarn_vec3 a, tarn_vec3 b)
{
    const tarn_vec3 line = vec_sub(b, a);
    return vec_add_scaled(
        a, line, clamp(vec_dot(vec_sub(point, a), line) / maxf(vec_dot(line, line), 1e-30f), 0, 1));
}

static float distance_to_triangle(tarn_vec3 point, const tarn_vec3 vertices[3])
{
    const tarn_vec3 normal =
        vec_cross(vec_sub(vertices[1], vertices[0]), vec_sub(vertices[2], vertices[0]));
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        const tarn_vec3 a = vertices[i], b = vertices[(i + 1) % 3];
        if (vec_dot(vec_cross(vec_sub(b, a), vec_sub(point, a)), normal) <= 0)
            nearest = minf(nearest, vec_gap(point, nearest_on_segment(point, a, b)));
    }
    return isinf(nearest) ? fabsf(vec_dot(vec_sub(point, vertices[0]), vec_normalize(normal)))
                          : nearest;
}

/* 1 if a ray straight up from the point leaves through the triangle, -1 if it enters, else 0. */
static int winding_crossing(tarn_vec3 point, const tarn_vec3 vertices[3])
{
    float areas[3], total = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        areas[i] =
            vec_cross(vec_sub(vertices[(i + 1) % 3], point), vec_sub(vertices[(i + 2) % 3], point))
                .y;
        total += areas[i];
        height += areas[i] * (vertices[i].y - point.y);
    }
    const float sign = total > 0 ? 1 : -1;
    return areas[0] * sign > 0 && areas[1] * sign > 0 && areas[2] * sign > 0 && height * sign > 0
               ? (int)sign
               : 0;
}

typedef struct boxed_triangle {
    tarn_vec3 vertices[3];
    tarn_vec3 low, high;
    float row_distance_squared; /* from the box to the lattice row being filled */
    bool spans_row;             /* along z */
} boxed_triangle;

static tarn_vec3 outside_box(const boxed_triangle *triangle, tarn_vec3 point)
{
    return vec_sub(point, vec_min(vec_max(point, triangle->low), triangle->high));
}

static float distance_to_hull(const boxed_triangle *triangles, size_t count, tarn_vec3 point,
                              float nearest)
{
    int winding = 0;
    for (const boxed_triangle *triangle = triangles; triangle < triangles + count; triangle++) {
        if (!triangle->spans_row && triangle->row_distance_squared >= nearest * nearest)
            continue;
        const tarn_vec3 outside = outside_box(triangle, point);
        if (outside.x == 0 && outside.z == 0)
            winding += winding_crossing(point, triangle->vertices);
        if (vec_dot(outside, outside) < nearest * nearest)
            nearest = minf(distance_to_triangle(point, triangle->vertices), nearest);
    }
    return winding > 0 ? -nearest : nearest;
}

static void fill_row(tarn_shape *shape, boxed_triangle *triangles, int y, int z)
{
    const size_t count = shape->hull.triangle_count;
    float *row = shape->field + (z * SIDE + y) * SIDE;
    for (int x = 0; x < SIDE; x++) {
        const tarn_vec3 point = vec_add(
            shape->field_low, vec_mul(shape->field_cell, vec((float)x, (float)y, (float)z)));
        for (size_t t = 0; x == 0 && t < count; t++) {
            const tarn_vec3 outside = outside_box(&triangles[t], point);
            triangles[t].row_distance_squared = outside.y * outside.y + outside.z * outside.z;
            triangles[t].spans_row = outside.z == 0;
        }
        row[x] = distance_to_hull(triangles, count, point,
                                  x ? fabsf(row[x - 1]) + shape->field_cell.x : INFINITY);
    }
}

static bool make_distance_field(tarn_shape *shape)
{
    const tarn_solid *hull = &shape->hull;
    shape->field = tarn_allocate(&shape->runtime, (size_t)SIDE * SIDE * SIDE, sizeof(float));
    boxed_triangle *triangles =
        shape->field ? tarn_allocate(&shape->runtime, hull->triangle_count, sizeof *triangles)
                     : NULL;
    if (!triangles)
        return false;
    for (size_t t = 0; t < hull->triangle_count; t++) {
        const tarn_vec3 a = tarn_corner(hull, t, 0), b = tarn_corner(hull, t, 1),
                        c = tarn_corner(hull, t, 2);
        triangles[t] =
            (boxed_triangle){{a, b, c}, vec_min(vec_min(a, b), c), vec_max(vec_max(a, b), c)};
    }
    /* The margins are uneven, so that the rays miss the edges of a symmetrical mesh. */
    shape->field_cell = vec_scale(vec_sub(shape->info.high, shape->info.low), 1.0f / (SIDE - 4));
    shape->field_low =
        vec_sub(shape->info.low, vec_mul(shape->field_cell, vec(1.4142f, 1.5f, 1.5708f)));
    for (int i = 0; i < SIDE * SIDE; i++)
        fill_row(shape, triangles, i % SIDE, i / SIDE);
    tarn_release(&shape->runtime, triangles);
    return true;
}

/* Probe candidates: 12 for each triangle. They are its vertices, and points on its edges and
 * interior, which large faces need. */
static tarn_vec3 candidate(const tarn_solid *hull, size_t index)
{
    static const float weights[][3] = {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}, {2, 2, 0},
                                       {0, 2, 2}, {2, 0, 2}, {2, 1, 1}, {1, 2, 1},
                                       {1, 1, 2}, {3, 1, 0}, {0, 3, 1}, {1, 0, 3}};
    tarn_vec3 point = vec(0, 0, 0);
    for (size_t i = 0; i < 3; i++)
        point = vec_add_scaled(point, tarn_corner(hull, index / 12, i), weights[index % 12][i] / 4);
    return point;
}

/* Farthest-point sampling of the candidates, weighted in favour of vertices. */
static bool sample_probes(tarn_shape *shape)
{
    const size_t count = 12 * shape->hull.triangle_count;
    float *scores = tarn_allocate(&shape->runtime, count, sizeof *scores);
    if (!scores)
        return false;
    for (size_t i = 0; i < count; i++)
        scores[i] = 4 * vec_length(candidate(&shape->hull, i));
    while (shape->probe_count < TARN_MAX_PROBES) {
        size_t best = 0;
        for (size_t i = 0; i < count; i++)
            best = scores[i] > scores[best] ? i : best;
        if (scores[best] < 1e-3f * shape->info.radius)
            break;
        const tarn_vec3 probe = shape->probes[shape->probe_count++] = candidate(&shape->hull, best);
        for (size_t i = 0; i < count; i++)
            scores[i] = minf(scores[i], vec_gap(probe, candidate(&shape->hull, i)) *
                                            (i % 12 < 3 ? 3.0f : 1.0f));
    }
    tarn_release(&shape->runtime, scores);
    return true;
}

bool tarn_shape_make_collider(tarn_shape *shape)
{
    if (shape->rounding == 0)
        return sample_probes(shape) &&
               (shape->kind == TARN_SHAPE_BOX || make_distance_field(shape));
    const int segments = (int)minf(ceilf(4 * vec_length(shape->core) / shape->rounding), 32);
    for (int i = 0; i <= segments; i++)
        shape->probes[shape->probe_count++] =
            vec_scale(shape->core, segments ? 2 * (float)i / (float)segments - 1 : 0);
    return true;
}

static float distance_to_box(tarn_vec3 half, tarn_vec3 point, tarn_vec3 *outward)
{
    const tarn_vec3 beyond = vec_sub(vec(fabsf(point.x), fabsf(point.y), fabsf(point.z)), half);
    const float maximum = vec_largest(beyond);
    const tarn_vec3 away = maximum > 0 ? vec_max(beyond, vec(0, 0, 0))
                                       : vec_axis(maximum == beyond.y   ? 1
                                                  : maximum == beyond.x ? 0
                                                                        : 2);
    *outward = vec_normalize(
        vec(copysignf(away.x, point.x), copysignf(away.y, point.y), copysignf(away.z, point.z)));
    return maximum > 0 ? vec_length(away) : maximum;
}

/* Trilinear within the lattice. Outside it, extrapolates from the nearest point of the lattice. */
static float distance_in_field(const tarn_shape *shape, tarn_vec3 point, tarn_vec3 *outward)
{
    const tarn_vec3 cell = shape->field_cell, offset = vec_sub(point, shape->field_low);
    const float last = SIDE - 1.001f;
    const tarn_vec3 at = vec(clamp(offset.x / cell.x, 0, last), clamp(offset.y / cell.y, 0, last),
                             clamp(offset.z / cell.z, 0, last));
    const float *base = shape->field + ((int)at.z * SIDE + (int)at.y) * SIDE + (int)at.x;
    const tarn_vec3 fraction = vec(at.x - floorf(at.x), at.y - floorf(at.y), at.z - floorf(at.z));
    float distance = 0;
    tarn_vec3 gradient = vec(0, 0, 0);
    for (int i = 0; i < 8; i++) {
        const int x = i & 1, y = i >> 1 & 1, z = i >> 2;
        const float value = base[(z * SIDE + y) * SIDE + x];
        const tarn_vec3 weight =
            vec(x ? fraction.x : 1 - fraction.x, y ? fraction.y : 1 - fraction.y,
                z ? fraction.z : 1 - fraction.z);
        distance += value * weight.x * weight.y * weight.z;
        gradient = vec_add_scaled(gradient,
                                  vec((float)(2 * x - 1) * weight.y * weight.z / cell.x,
                                      (float)(2 * y - 1) * weight.x * weight.z / cell.y,
                                      (float)(2 * z - 1) * weight.x * weight.y / cell.z),
                                  value);
    }
    *outward = vec_normalize(gradient);
    const tarn_vec3 beyond = vec_sub(offset, vec_mul(at, cell));
    if (distance <= 0)
        return distance;
    const tarn_vec3 away = vec_add_scaled(beyond, *outward, distance);
    *outward = vec_normalize(away);
    return vec_length(away);
}

float tarn_shape_distance(const tarn_shape *shape, tarn_vec3 point, tarn_vec3 *outward)
{
    if (shape->kind == TARN_SHAPE_BOX)
        return distance_to_box(shape->info.high, point, outward);
    if (shape->kind == TARN_SHAPE_MESH)
        return distance_in_field(shape, point, outward);
    const tarn_vec3 away =
        vec_sub(point, nearest_on_segment(point, vec_scale(shape->core, -1), shape->core));
    *outward = vec_normalize(away);
    return vec_length(away) - shape->rounding;
}
