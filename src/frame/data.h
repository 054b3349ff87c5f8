/* A frame's bulky data: images, fields and meshes. See frame.h for lifetimes and revisions. */
#ifndef TARN_FRAME_DATA_H
#define TARN_FRAME_DATA_H

#include <cglm/struct.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct extent {
    int width;
    int height;
};

static inline bool extent_equal(struct extent a, struct extent b)
{
    return a.width == b.width && a.height == b.height;
}

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

struct frame_image {
    const uint8_t *pixels; /* RGBA, rows from the top */
    struct extent size;
    uint64_t revision;
};

/* Floats over level ground, in rows along z. Sample (x, z) lies at origin + (x, z) * spacing. */
struct frame_field {
    const float *values;
    int channels;     /* 1, 2 or 4 */
    ptrdiff_t stride; /* in samples */
    struct extent size;
    vec2s origin;
    float spacing;
    uint64_t revision;
    int layers; /* optional: the number of fields of this size, stored one after another */
};

/* From the first sample to the last. */
static inline vec2s frame_field_span(const struct frame_field *field)
{
    return glms_vec2_scale((vec2s){{(float)field->size.width - 1, (float)field->size.height - 1}},
                           field->spacing);
}

/* Layers of RGBA half floats, one after another, as a tarn_drawing makes them. */
struct frame_texture {
    const void *texels;
    struct extent size;
    int layers;
    uint64_t revision;
};

struct frame_vertex {
    vec3s position;
    vec3s normal;
    vec2s uv;
    uint8_t colour[4]; /* sRGB; the last is unused */
    uint8_t roughness, metalness;
    uint8_t wire; /* on a thin bar, its radius in millimetres; otherwise 0 */
};

struct frame_mesh {
    const struct frame_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* triangles, anticlockwise from the front */
    size_t index_count;
    uint64_t revision;
};

#endif
