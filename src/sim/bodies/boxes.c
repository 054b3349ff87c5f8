/* Box-box collision by the separating axis test. For a face contact, the incident face is clipped
 * to the reference face, which gives a stack four contact points even when the boxes are flush. */
#include "contacts.h"

static const float side_plane_scale = 1.002f;
static const float min_edge_sine = 0.01f; /* edges more parallel than this give no axis */
static const float parallel_cosine = 0.98f;

typedef struct box {
    tarn_vec3 centre;
    tarn_vec3 axes[3];
    float half[3];
} box;

static box box_of(const tarn_body *body)
{
    box result = {.centre = body->origin};
    for (int i = 0; i < 3; i++) {
        result.axes[i] = matrix_apply(&body->rotation, vec_axis(i));
        result.half[i] = vec_part(body->shape->info.high, i);
    }
    return result;
}

static float separation_along(const box boxes[2], tarn_vec3 axis)
{
    float gap = fabsf(vec_dot(vec_sub(boxes[0].centre, boxes[1].centre), axis));
    for (int i = 0; i < 6; i++)
        gap -= boxes[i / 3].half[i % 3] * fabsf(vec_dot(boxes[i / 3].axes[i % 3], axis));
    return gap;
}

static tarn_vec3 orient_toward(tarn_vec3 axis, tarn_vec3 direction)
{
    return vec_dot(axis, direction) < 0 ? vec_scale(axis, -1) : axis;
}

/* Sutherland-Hodgman clipping: keeps the part of a polygon where normal . point <= limit. Adds at
 * most one vertex. */
static int clip(tarn_vec3 vertices[8], int count, tarn_vec3 normal, float limit)
{
    tarn_vec3 clipped[8];
    int clipped_count = 0;
    for (int i = 0; i < count; i++) {
        const tarn_vec3 from = vertices[i], to = vertices[(i + 1) % count];
        const float from_distance = vec_dot(normal, from) - limit,
                    to_distance = vec_dot(normal, to) - limit;
        if (from_distance <= 0 && clipped_count < 8)
            clipped[clipped_count++] = from;
        if ((from_distance <= 0) != (to_distance <= 0) && clipped_count < 8)
            clipped[clipped_count++] =
                vec_mix(from, to, from_distance / (from_distance - to_distance));
    }
    for (int i = 0; i < clipped_count; i++)
        vertices[i] = clipped[i];
    return clipped_count;
}

/* `sign` is 1 if the incident box is the first of the pair, and otherwise -1. */
static void add_face_contacts(const box *reference, int axis, const box *incident, float sign,
                              float margin, tarn_contact_points *points)
{
    const tarn_vec3 offset = vec_sub(incident->centre, reference->centre),
                    normal = orient_toward(reference->axes[axis], offset);
    int nearest = 0;
    for (int i = 1; i < 3; i++)
        if (fabsf(vec_dot(incident->axes[i], normal)) >
            fabsf(vec_dot(incident->axes[nearest], normal)))
            nearest = i;
    const int u = (nearest + 1) % 3, v = (nearest + 2) % 3;
    const tarn_vec3 middle = vec_add_scaled(offset, orient_toward(incident->axes[nearest], normal),
                                            -incident->half[nearest]);
    tarn_vec3 vertices[8];
    int count = 4;
    for (int i = 0; i < 4; i++)
        vertices[i] = vec_add_scaled(
            vec_add_scaled(middle, incident->axes[u], (i < 2 ? 1.0f : -1.0f) * incident->half[u]),
            incident->axes[v], (i % 3 ? 1.0f : -1.0f) * incident->half[v]);
    for (int i = 0; i < 4; i++) {
        const int side = (axis + 1 + i / 2) % 3;
        /* The side planes are slightly wide, so that rounding does not split a flush vertex in
         * two. */
        count = clip(vertices, count, vec_scale(reference->axes[side], i % 2 ? 1.0f : -1.0f),
                     side_plane_scale * reference->half[side]);
    }
    for (int i = 0; i < count; i++) {
        const float gap = vec_dot(vertices[i], normal) - reference->half[axis];
        if (gap < margin)
            points->found[points->count++] = (tarn_contact_point){
                vec_add(reference->centre, vertices[i]), vec_scale(normal, sign), gap};
    }
}

/* The midpoint of the edge along `axis` that is furthest in `direction`. */
static tarn_vec3 support_edge(const box *own, int axis, tarn_vec3 direction)
{
    tarn_vec3 point = own->centre;
    for (int i = 0; i < 3; i++)
        if (i != axis)
            point = vec_add_scaled(point, orient_toward(own->axes[i], direction), own->half[i]);
    return point;
}

static tarn_contact_point edge_contact(const box boxes[2], int first, int second, float gap)
{
    const tarn_vec3 a = boxes[0].axes[first], b = boxes[1].axes[second];
    const tarn_vec3 normal =
        orient_toward(vec_normalize(vec_cross(a, b)), vec_sub(boxes[0].centre, boxes[1].centre));
    const tarn_vec3 start = support_edge(&boxes[0], first, vec_scale(normal, -1));
    const tarn_vec3 offset = vec_sub(support_edge(&boxes[1], second, normal), start);
    const float cosine = vec_dot(a, b), half = boxes[0].half[first];
    const float along = (vec_dot(offset, a) - cosine * vec_dot(offset, b)) / (1 - cosine * cosine);
    return (tarn_contact_point){vec_add_scaled(start, a, clamp(along, -half, half)), normal, gap};
}

void tarn_collide_boxes(const tarn_body *body, const tarn_body *other, float margin,
                        tarn_contact_points *points)
{
    const box boxes[2] = {box_of(body), box_of(other)};
    /* A later axis must win by this bias, or rounding would make the choice flicker. */
    const float bias = 0.1f * minf(tarn_slop(body), tarn_slop(other));
    int face = 0, edges = -1;
    float face_gap = -INFINITY;
    for (int i = 0; i < 6; i++) {
        const float gap = separation_along(boxes, boxes[i / 3].axes[i % 3]);
        if (gap >= margin)
            return;
        if (gap > face_gap + bias) {
            face = i;
            face_gap = gap;
        }
    }
    float edge_gap = face_gap + bias;
    for (int i = 0; i < 9; i++) {
        const tarn_vec3 across = vec_cross(boxes[0].axes[i / 3], boxes[1].axes[i % 3]);
        const float gap = vec_length(across) > min_edge_sine
                              ? separation_along(boxes, vec_normalize(across))
                              : -INFINITY;
        if (gap >= margin)
            return;
        if (gap > edge_gap) {
            edges = i;
            edge_gap = gap;
        }
    }
    const box *reference = &boxes[face / 3];
    if (edges >= 0) {
        const tarn_contact_point crossing = edge_contact(boxes, edges / 3, edges % 3, edge_gap);
        points->found[points->count++] = crossing;
        /* Nearly parallel faces will soon rest on each other, so they need face contacts too. */
        if (fabsf(vec_dot(crossing.normal, reference->axes[face % 3])) < parallel_cosine)
            return;
    }
    add_face_contacts(reference, face % 3, &boxes[1 - face / 3], face < 3 ? -1.0f : 1.0f, margin,
                      points);
    for (int i = 1; edges >= 0 && i < points->count; i++)
        points->found[i].gap = maxf(points->found[i].gap, edge_gap);
}
