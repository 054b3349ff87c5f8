/* Two boxes, by separating axes. Across a face, the other box's nearest face is clipped to it,
 * which gives a stack its four corners however flush the boxes are. */
#include "contacts.h"

typedef struct box {
    tarn_vec3 centre;
    tarn_vec3 axes[3];
    float half[3];
} box;

static box box_of(const tarn_body *body)
{
    box made = {.centre = body->origin};
    for (int i = 0; i < 3; i++) {
        made.axes[i] = matrix_apply(&body->rotation, vec_axis(i));
        made.half[i] = vec_part(body->shape->info.high, i);
    }
    return made;
}

static float gap_along(const box boxes[2], tarn_vec3 axis)
{
    float gap = fabsf(vec_dot(vec_sub(boxes[0].centre, boxes[1].centre), axis));
    for (int i = 0; i < 6; i++)
        gap -= boxes[i / 3].half[i % 3] * fabsf(vec_dot(boxes[i / 3].axes[i % 3], axis));
    return gap;
}

static tarn_vec3 facing(tarn_vec3 axis, tarn_vec3 way)
{
    return vec_dot(axis, way) < 0 ? vec_scale(axis, -1) : axis;
}

/* Keeps the part of a polygon where normal . point <= limit. It gains a corner at most. */
static int clip(tarn_vec3 corners[8], int count, tarn_vec3 normal, float limit)
{
    tarn_vec3 kept[8];
    int made = 0;
    for (int i = 0; i < count; i++) {
        const tarn_vec3 from = corners[i], to = corners[(i + 1) % count];
        const float before = vec_dot(normal, from) - limit, after = vec_dot(normal, to) - limit;
        if (before <= 0 && made < 8)
            kept[made++] = from;
        if ((before <= 0) != (after <= 0) && made < 8)
            kept[made++] = vec_mix(from, to, before / (before - after));
    }
    for (int i = 0; i < made; i++)
        corners[i] = kept[i];
    return made;
}

/* `sign` is 1 if the incident box is the first of the pair, and otherwise -1. */
static void touch_face(const box *reference, int axis, const box *incident, float sign, float reach,
                       tarn_touches *all)
{
    const tarn_vec3 apart = vec_sub(incident->centre, reference->centre),
                    normal = facing(reference->axes[axis], apart);
    int nearest = 0;
    for (int i = 1; i < 3; i++)
        if (fabsf(vec_dot(incident->axes[i], normal)) >
            fabsf(vec_dot(incident->axes[nearest], normal)))
            nearest = i;
    const int u = (nearest + 1) % 3, v = (nearest + 2) % 3;
    const tarn_vec3 middle =
        vec_along(apart, facing(incident->axes[nearest], normal), -incident->half[nearest]);
    tarn_vec3 corners[8];
    int count = 4;
    for (int i = 0; i < 4; i++)
        corners[i] = vec_along(
            vec_along(middle, incident->axes[u], (i < 2 ? 1.0f : -1.0f) * incident->half[u]),
            incident->axes[v], (i % 3 ? 1.0f : -1.0f) * incident->half[v]);
    for (int i = 0; i < 4; i++) {
        const int side = (axis + 1 + i / 2) % 3;
        /* A little wide, so that flush corners are not cut in two by rounding. */
        count = clip(corners, count, vec_scale(reference->axes[side], i % 2 ? 1.0f : -1.0f),
                     1.002f * reference->half[side]);
    }
    for (int i = 0; i < count; i++) {
        const float gap = vec_dot(corners[i], normal) - reference->half[axis];
        if (gap < reach)
            all->found[all->count++] =
                (tarn_touch){vec_add(reference->centre, corners[i]), vec_scale(normal, sign), gap};
    }
}

/* The middle of the edge along `axis` that is furthest toward `way`. */
static tarn_vec3 edge_toward(const box *own, int axis, tarn_vec3 way)
{
    tarn_vec3 point = own->centre;
    for (int i = 0; i < 3; i++)
        if (i != axis)
            point = vec_along(point, facing(own->axes[i], way), own->half[i]);
    return point;
}

static tarn_touch touch_edges(const box boxes[2], int first, int second, float gap)
{
    const tarn_vec3 a = boxes[0].axes[first], b = boxes[1].axes[second];
    const tarn_vec3 normal =
        facing(vec_unit(vec_cross(a, b)), vec_sub(boxes[0].centre, boxes[1].centre));
    const tarn_vec3 start = edge_toward(&boxes[0], first, vec_scale(normal, -1));
    const tarn_vec3 apart = vec_sub(edge_toward(&boxes[1], second, normal), start);
    const float cosine = vec_dot(a, b), half = boxes[0].half[first];
    const float along = (vec_dot(apart, a) - cosine * vec_dot(apart, b)) / (1 - cosine * cosine);
    return (tarn_touch){vec_along(start, a, clamp(along, -half, half)), normal, gap};
}

void tarn_boxes_touch(const tarn_body *body, const tarn_body *other, float reach, tarn_touches *all)
{
    const box boxes[2] = {box_of(body), box_of(other)};
    /* A later axis must be clearly better, or rounding would flick between two. */
    const float clearly = 0.1f * minf(tarn_slop(body), tarn_slop(other));
    int face = 0, edges = -1;
    float face_gap = -INFINITY;
    for (int i = 0; i < 6; i++) {
        const float gap = gap_along(boxes, boxes[i / 3].axes[i % 3]);
        if (gap >= reach)
            return;
        if (gap > face_gap + clearly) {
            face = i;
            face_gap = gap;
        }
    }
    float edge_gap = face_gap + clearly;
    for (int i = 0; i < 9; i++) {
        const tarn_vec3 across = vec_cross(boxes[0].axes[i / 3], boxes[1].axes[i % 3]);
        const float gap =
            vec_length(across) > 0.01f ? gap_along(boxes, vec_unit(across)) : -INFINITY;
        if (gap >= reach)
            return;
        if (gap > edge_gap) {
            edges = i;
            edge_gap = gap;
        }
    }
    const box *reference = &boxes[face / 3];
    if (edges >= 0) {
        const tarn_touch crossing = touch_edges(boxes, edges / 3, edges % 3, edge_gap);
        all->found[all->count++] = crossing;
        /* Faces that are nearly parallel will soon lie on each other, and need their corners. */
        if (fabsf(vec_dot(crossing.normal, reference->axes[face % 3])) < 0.98f)
            return;
    }
    touch_face(reference, face % 3, &boxes[1 - face / 3], face < 3 ? -1.0f : 1.0f, reach, all);
    for (int i = 1; edges >= 0 && i < all->count; i++)
        all->found[i].gap = maxf(all->found[i].gap, edge_gap);
}
