/* Builds models for frames out of simple parts. */
#ifndef TARN_KIT_MODELS_MODEL_H
#define TARN_KIT_MODELS_MODEL_H

#include "kit/scene.h"

/* A colour as 0xRRGGBB. The others run from 0 to 1. */
struct paint {
    uint32_t colour;
    float roughness;
    float metalness;
};

/* Start with zeros. Running out of memory is remembered, and reported by model_finish. */
struct model {
    struct frame_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
    struct paint paint; /* for what is added next */
    bool failed;
    uint64_t revision;
};

uint32_t model_vertex(struct model *model, vec3s position, vec3s normal);
/* A vertex with texture coordinates. Other vertices have UVs of 0. */
uint32_t model_mapped_vertex(struct model *model, vec3s position, vec3s normal, vec2s uv);
void model_triangle(struct model *model, uint32_t a, uint32_t b, uint32_t c);

/* A flat convex polygon, anticlockwise from its front. */
void model_polygon(struct model *model, const vec3s *corners, int count);

/* Triangulates the last rows * columns vertices as a grid. Seen from the front, with rows running
 * to the right, each row is above the one before. */
void model_stitch(struct model *model, int rows, int columns);

/* Each face is a grid of `subdivisions` squared, so that per-vertex refraction can bend the box. */
void model_box(struct model *model, vec3s centre, vec3s size, int subdivisions);

/* A surface of revolution about a vertical axis. The profile is (radius, height) points, from the
 * bottom up. */
void model_lathe(struct model *model, vec3s base, const vec2s *profile, int count, int sides);
void model_ellipsoid(struct model *model, vec3s centre, vec3s size, int rings);

/* A tube along a polyline, with open ends. */
void model_tube(struct model *model, const vec3s *points, int count, float radius, int sides);

/* As model_stitch, but first computes the vertices' normals by central differences. */
void model_stitch_smoothly(struct model *model, int rows, int columns);

/* Smooth where neighbouring faces nearly agree, and creased where they don't. */
void model_mesh(struct model *model, tarn_mesh mesh);

/* Transforms the vertices from index `first` on. */
void model_move(struct model *model, size_t first, mat4s transform);

bool model_finish(struct scene *scene, struct model *model, struct failure *failure);
void model_free(struct model *model);

static inline struct frame_mesh model_describe(const struct model *model)
{
    return (struct frame_mesh){model->vertices, model->vertex_count, model->indices,
                               model->index_count, model->revision};
}

static inline vec3s xyz(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s from_library(tarn_vec3 v)
{
    return xyz(v.x, v.y, v.z);
}

static inline tarn_vec3 to_library(vec3s v)
{
    return (tarn_vec3){v.x, v.y, v.z};
}

static inline versors orientation_of(tarn_body_state state)
{
    return glms_quat_init(state.orientation.x, state.orientation.y, state.orientation.z,
                          state.orientation.w);
}

/* Describes one of our bodies as a tarn_floater, as an external physics engine would. */
tarn_floater floater_of(const tarn_shape *shape, float density, tarn_body_state state);

/* A model that is already in the world's coordinates, and meets the water at the still level. */
struct frame_object ground_object(struct frame_mesh mesh, struct frame_material material,
                                  unsigned passes);

/* A body's model, `blend` of the way between two of its states. */
struct frame_object body_object(const tarn_shape *shape, const struct model *model,
                                enum frame_pattern pattern, tarn_body_state before,
                                tarn_body_state now, float blend);

#endif
