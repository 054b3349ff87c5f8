#include "kit/models/model.h"

#include <stdlib.h>

static const float min_smooth_cosine = 0.88f;
static const float max_wave_height = 0.6f, max_wire_radius = 0.024f; /* metres */

/* Grows an array, if need be, to take three more items. */
static void *reserve(struct model *model, void *items, size_t size, size_t count, size_t *capacity)
{
    if (count + 3 <= *capacity || model->failed)
        return items;
    void *grown = realloc(items, (2 * count + 64) * size);
    model->failed = !grown;
    *capacity = 2 * count + 64;
    return grown ? grown : items;
}

uint32_t model_vertex(struct model *model, vec3s position, vec3s normal)
{
    return model_mapped_vertex(model, position, normal, GLMS_VEC2_ZERO);
}

uint32_t model_mapped_vertex(struct model *model, vec3s position, vec3s normal, vec2s uv)
{
    model->vertices = reserve(model, model->vertices, sizeof *model->vertices, model->vertex_count,
                              &model->vertex_capacity);
    if (model->failed)
        return 0;
    const uint32_t colour = model->paint.colour;
    model->vertices[model->vertex_count] = (struct frame_vertex){
        position,
        normal,
        uv,
        {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255},
        (uint8_t)(model->paint.roughness * 255),
        (uint8_t)(model->paint.metalness * 255)};
    return (uint32_t)model->vertex_count++;
}

void model_triangle(struct model *model, uint32_t a, uint32_t b, uint32_t c)
{
    model->indices = reserve(model, model->indices, sizeof *model->indices, model->index_count,
                             &model->index_capacity);
    if (model->failed)
        return;
    model->indices[model->index_count++] = a;
    model->indices[model->index_count++] = b;
    model->indices[model->index_count++] = c;
}

/* cglm's normalize returns zero for vectors as short as the face normals of a fine mesh. */
static vec3s normalize_or_up(vec3s v)
{
    const float length = glms_vec3_norm(v);
    return length > 0 ? glms_vec3_divs(v, length) : GLMS_YUP;
}

/* Not normalised: its length is twice the triangle's area. */
static vec3s face_normal(vec3s a, vec3s b, vec3s c)
{
    return glms_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

void model_polygon(struct model *model, const vec3s *corners, int count)
{
    vec3s normal = GLMS_VEC3_ZERO;
    for (int i = 2; i < count; i++)
        normal = glms_vec3_add(normal, face_normal(corners[0], corners[i - 1], corners[i]));
    const uint32_t first = (uint32_t)model->vertex_count;
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        model_vertex(model, corners[i], normalize_or_up(normal));
        if (i >= 2)
            model_triangle(model, first, first + i - 1, first + i);
    }
}

void model_stitch(struct model *model, int rows, int columns)
{
    const uint32_t width = (uint32_t)columns,
                   first = (uint32_t)model->vertex_count - (uint32_t)rows * width;
    for (uint32_t row = 0; row + 1 < (uint32_t)rows; row++) {
        for (uint32_t at = first + row * width; at + 1 < first + (row + 1) * width; at++) {
            model_triangle(model, at, at + 1, at + width + 1);
            model_triangle(model, at, at + width + 1, at + width);
        }
    }
}

void model_stitch_smoothly(struct model *model, int rows, int columns)
{
    if (model->failed)
        return;
    struct frame_vertex *first =
        model->vertices + model->vertex_count - (size_t)rows * (size_t)columns;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            struct frame_vertex *at = first + row * columns + column;
            at->normal = normalize_or_up(glms_cross(
                glms_vec3_sub(at[column + 1 < columns].position, at[-(column > 0)].position),
                glms_vec3_sub(at[row + 1 < rows ? columns : 0].position,
                              at[row > 0 ? -columns : 0].position)));
        }
    }
    model_stitch(model, rows, columns);
}

void model_tube(struct model *model, const vec3s *points, int count, float radius, int sides)
{
    for (int i = 0; i < count; i++) {
        const vec3s tangent = normalize_or_up(
                        glms_vec3_sub(points[i + (i + 1 < count)], points[i - (i > 0)])),
                    normal = normalize_or_up(glms_cross(tangent, xyz(0.013f, 1, 0.021f))),
                    binormal = glms_cross(tangent, normal);
        for (int side = 0; side <= sides; side++) {
            const float angle = 2 * GLM_PIf * (float)(side % sides) / (float)sides;
            const vec3s radial =
                glms_vec3_muladds(binormal, sinf(angle), glms_vec3_scale(normal, cosf(angle)));
            model_vertex(model, glms_vec3_muladds(radial, radius, points[i]), radial);
            if (radius < max_wire_radius && !model->failed)
                model->vertices[model->vertex_count - 1].wire = (uint8_t)(1000 * radius);
        }
    }
    model_stitch(model, count, sides + 1);
}

void model_box(struct model *model, vec3s centre, vec3s size, int subdivisions)
{
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const float sign = face % 2 ? -1.0f : 1.0f;
        for (int row = 0; row <= subdivisions; row++) {
            for (int column = 0; column <= subdivisions; column++) {
                vec3s normal = GLMS_VEC3_ZERO, position;
                normal.raw[axis] = sign;
                position.raw[axis] = sign / 2;
                position.raw[(axis + 1) % 3] = sign * ((float)column / (float)subdivisions - 0.5f);
                position.raw[(axis + 2) % 3] = (float)row / (float)subdivisions - 0.5f;
                model_vertex(model, glms_vec3_muladd(position, size, centre), normal);
            }
        }
        model_stitch(model, subdivisions + 1, subdivisions + 1);
    }
}

void model_lathe(struct model *model, vec3s base, const vec2s *profile, int count, int sides)
{
    for (int row = 0; row < count; row++) {
        const vec2s tangent = glms_vec2_sub(profile[row + 1 < count ? row + 1 : row],
                                            profile[row > 0 ? row - 1 : row]);
        for (int side = 0; side <= sides; side++) {
            const float angle = -2 * GLM_PIf * (float)(side % sides) / (float)sides,
                        x = cosf(angle), z = sinf(angle);
            model_vertex(
                model,
                glms_vec3_add(base, xyz(x * profile[row].x, profile[row].y, z * profile[row].x)),
                normalize_or_up(xyz(x * tangent.y, -tangent.x, z * tangent.y)));
        }
    }
    model_stitch(model, count, sides + 1);
}

void model_ellipsoid(struct model *model, vec3s centre, vec3s size, int rings)
{
    for (int ring = 0; ring <= rings; ring++) {
        const float polar = GLM_PIf * (float)ring / (float)rings;
        for (int side = 0; side <= 2 * rings; side++) {
            const float azimuth = -GLM_PIf * (float)(side % (2 * rings)) / (float)rings;
            const vec3s direction =
                xyz(sinf(polar) * cosf(azimuth), -cosf(polar), sinf(polar) * sinf(azimuth));
            model_vertex(model, glms_vec3_muladd(direction, glms_vec3_scale(size, 0.5f), centre),
                         normalize_or_up(glms_vec3_div(direction, size)));
        }
    }
    model_stitch(model, rings + 1, 2 * rings + 1);
}

static vec3s mesh_face_normal(tarn_mesh mesh, size_t index)
{
    const uint32_t *indices = mesh.corners + index - index % 3;
    return face_normal(from_library(mesh.points[indices[0]]), from_library(mesh.points[indices[1]]),
                       from_library(mesh.points[indices[2]]));
}

void model_mesh(struct model *model, tarn_mesh mesh)
{
    vec3s *normals = calloc(mesh.point_count, sizeof *normals);
    model->failed |= !normals;
    for (size_t i = 0; normals && i < 3 * mesh.triangle_count; i++)
        normals[mesh.corners[i]] =
            glms_vec3_add(normals[mesh.corners[i]], mesh_face_normal(mesh, i));
    const uint32_t first = (uint32_t)model->vertex_count;
    for (size_t i = 0; normals && i < mesh.point_count; i++)
        model_vertex(model, from_library(mesh.points[i]), normals[i] = normalize_or_up(normals[i]));
    for (size_t i = 0; normals && i < 3 * mesh.triangle_count; i += 3) {
        const vec3s face = normalize_or_up(mesh_face_normal(mesh, i));
        uint32_t indices[3];
        for (size_t j = 0; j < 3; j++) {
            const uint32_t point = mesh.corners[i + j];
            indices[j] = glms_dot(face, normals[point]) > min_smooth_cosine
                             ? first + point
                             : model_vertex(model, from_library(mesh.points[point]), face);
        }
        model_triangle(model, indices[0], indices[1], indices[2]);
    }
    free(normals);
}

void model_move(struct model *model, size_t first, mat4s transform)
{
    for (size_t i = first; i < model->vertex_count; i++) {
        model->vertices[i].position = glms_mat4_mulv3(transform, model->vertices[i].position, 1);
        model->vertices[i].normal = glms_mat4_mulv3(transform, model->vertices[i].normal, 0);
    }
}

bool model_finish(struct scene *scene, struct model *model, struct failure *failure)
{
    model->revision = scene_new_revision(scene);
    return !model->failed || fail_memory(failure);
}

void model_free(struct model *model)
{
    free(model->vertices);
    free(model->indices);
    *model = (struct model){0};
}

tarn_floater floater_of(const tarn_shape *shape, float density, tarn_body_state state)
{
    tarn_floater floater = tarn_floater_default();
    floater.shape = shape;
    floater.position = state.position;
    floater.orientation = state.orientation;
    floater.velocity = state.velocity;
    floater.spin = state.spin;
    floater.mass = density * floater.water_density * state.volume;
    return floater;
}

struct frame_object ground_object(struct frame_mesh mesh, struct frame_material material,
                                  unsigned passes)
{
    return (struct frame_object){GLMS_MAT4_IDENTITY, mesh, material, passes, .ground = true};
}

struct frame_object body_object(const tarn_shape *shape, const struct model *model,
                                enum frame_pattern pattern, tarn_body_state before,
                                tarn_body_state now, float blend)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    mat4s transform = glms_quat_mat4(
        blend == 1 ? orientation_of(now)
                   : glms_quat_nlerp(orientation_of(before), orientation_of(now), blend));
    transform.col[3] = glms_vec4(
        glms_vec3_lerp(from_library(now.position), from_library(before.position), 1 - blend), 1);
    const vec3s half_size =
        glms_vec3_maxv(from_library(info.high), glms_vec3_negate(from_library(info.low)));
    float vertical_extent = max_wave_height;
    for (int axis = 0; axis < 3; axis++)
        vertical_extent += fabsf(transform.raw[axis][1]) * half_size.raw[axis];
    return (struct frame_object){transform, model_describe(model),
                                 frame_plain_material(pattern, half_size),
                                 PASS_SHADOW | (transform.m31 > -vertical_extent ? PASS_ABOVE : 0) |
                                     (transform.m31 < vertical_extent ? PASS_BELOW : 0)};
}
