/* The little geometry that the library needs, so that it can do without a dependency. */
#ifndef TARN_SIM_VECTOR_H
#define TARN_SIM_VECTOR_H

#include <math.h>
#include <tarn/body.h>
#include <tarn/elementary.h>

#define TARN_PI 3.14159265358979323846f

typedef struct matrix {
    tarn_vec3 rows[3];
} matrix;

// clang-format off
/* Unlike fminf and fmaxf, these compile to one instruction. They give b when a is not a number. */
static inline float minf(float a, float b) { return a < b ? a : b; }
static inline float maxf(float a, float b) { return a > b ? a : b; }
static inline float clamp(float a, float low, float high) { return minf(maxf(a, low), high); }
static inline bool within(float a, float low, float high) { return a >= low && a <= high; }

static inline tarn_vec3 vec(float x, float y, float z) { return (tarn_vec3){x, y, z}; }
static inline tarn_vec3 vec_axis(int axis) { return vec(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0); }
static inline float vec_part(tarn_vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static inline tarn_vec3 vec_add(tarn_vec3 a, tarn_vec3 b) { return vec(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline tarn_vec3 vec_sub(tarn_vec3 a, tarn_vec3 b) { return vec(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline tarn_vec3 vec_mul(tarn_vec3 a, tarn_vec3 b) { return vec(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline tarn_vec3 vec_scale(tarn_vec3 a, float s) { return vec(a.x * s, a.y * s, a.z * s); }
static inline tarn_vec3 vec_add_scaled(tarn_vec3 a, tarn_vec3 b, float s) { return vec_add(a, vec_scale(b, s)); }
static inline tarn_vec3 vec_mix(tarn_vec3 a, tarn_vec3 b, float s) { return vec_add_scaled(a, vec_sub(b, a), s); }
static inline tarn_vec3 vec_min(tarn_vec3 a, tarn_vec3 b) { return vec(minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z)); }
static inline tarn_vec3 vec_max(tarn_vec3 a, tarn_vec3 b) { return vec(maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z)); }
static inline float vec_largest(tarn_vec3 a) { return maxf(a.x, maxf(a.y, a.z)); }
static inline float vec_smallest(tarn_vec3 a) { return minf(a.x, minf(a.y, a.z)); }
static inline float vec_dot(tarn_vec3 a, tarn_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec_length(tarn_vec3 a) { return sqrtf(vec_dot(a, a)); }
static inline float vec_gap(tarn_vec3 a, tarn_vec3 b) { return vec_length(vec_sub(a, b)); }
static inline tarn_vec3 vec_cross(tarn_vec3 a, tarn_vec3 b) { return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x); }
static inline tarn_vec3 matrix_apply(const matrix *m, tarn_vec3 a) { return vec(vec_dot(m->rows[0], a), vec_dot(m->rows[1], a), vec_dot(m->rows[2], a)); }
// clang-format on

/* 0 up to `from` and 1 from `to` on, with a cubic between. */
/* Without the call that floorf is on older processors. */
static inline int floor_of(float value)
{
    return (int)value - (value < (float)(int)value);
}

static inline float smoothstep(float from, float to, float at)
{
    const float t = clamp((at - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The part of `a` that is at right angles to a unit vector. */
static inline tarn_vec3 vec_reject(tarn_vec3 a, tarn_vec3 unit)
{
    return vec_add_scaled(a, unit, -vec_dot(a, unit));
}

/* Finite, and small enough to square. */
static inline bool vec_is_valid(tarn_vec3 a)
{
    return fabsf(a.x) <= 1e9f && fabsf(a.y) <= 1e9f && fabsf(a.z) <= 1e9f;
}

/* Normalises `a`, or returns +y if it is too short. */
static inline tarn_vec3 vec_normalize(tarn_vec3 a)
{
    const float length = vec_length(a);
    return length > 1e-18f ? vec_scale(a, 1 / length) : vec(0, 1, 0);
}

static inline tarn_vec3 vec_limit(tarn_vec3 a, float maximum)
{
    const float length = vec_length(a);
    return length > maximum ? vec_scale(a, maximum / length) : a;
}

/* Applies the transpose, which undoes a rotation. */
static inline tarn_vec3 matrix_apply_transpose(const matrix *m, tarn_vec3 a)
{
    return vec_add_scaled(vec_add_scaled(vec_scale(m->rows[0], a.x), m->rows[1], a.y), m->rows[2],
                          a.z);
}

static inline matrix matrix_of(tarn_quat q)
{
    const float x = q.x, y = q.y, z = q.z, w = q.w;
    return (matrix){{{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                     {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                     {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}}};
}

/* Long enough to have a direction. */
static inline bool quat_is_valid(tarn_quat q)
{
    return within(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-6f, 1e6f);
}

static inline tarn_quat quat_unit(tarn_quat q)
{
    const float scale = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (tarn_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

/* Rotates by a small rotation vector, to first order. */
static inline tarn_quat quat_turn(tarn_quat q, tarn_vec3 angle)
{
    const tarn_vec3 half = vec_scale(angle, 0.5f), axis = vec(q.x, q.y, q.z);
    const tarn_vec3 turned = vec_add(vec_add_scaled(axis, half, q.w), vec_cross(half, axis));
    return quat_unit((tarn_quat){turned.x, turned.y, turned.z, q.w - vec_dot(half, axis)});
}

#endif
