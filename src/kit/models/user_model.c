#include "kit/models/user_model.h"

#include <stdlib.h>

static bool make_shape(const struct mesh_file *file, const char *path, tarn_vec3 size,
                       tarn_mesh_fit fit, tarn_shape **shape, struct failure *failure)
{
    tarn_shape_def def = tarn_shape_default_def();
    def.kind = TARN_SHAPE_MESH;
    def.size = size;
    def.mesh = (tarn_mesh){file->points, file->point_count, file->indices, file->triangle_count};
    def.fit = fit;
    const tarn_result result = tarn_shape_create(&def, shape);
    return result == TARN_OK || fail(failure, "%s: %s", path,
                                     result == TARN_ERROR_ARGUMENT
                                         ? "it has points that are not finite, or are too far out"
                                         : tarn_result_message(result));
}

static tarn_vec3 to_boat_axes(tarn_vec3 point, vec3s up, vec3s bow)
{
    const vec3s at = from_library(point);
    return (tarn_vec3){glms_dot(at, glms_cross(up, bow)), glms_dot(at, up), glms_dot(at, bow)};
}

static void find_bounds(const struct mesh_file *file, vec3s bounds[2])
{
    bounds[0] = bounds[1] = from_library(file->points[file->indices[0]]);
    for (size_t i = 0; i < 3 * file->triangle_count; i++) {
        bounds[0] = glms_vec3_minv(bounds[0], from_library(file->points[file->indices[i]]));
        bounds[1] = glms_vec3_maxv(bounds[1], from_library(file->points[file->indices[i]]));
    }
}

static bool turn_upright(struct mesh_file *file, const struct user_model_request *request,
                         struct hull_axes *axes, struct failure *failure)
{
    *axes = request->axes;
    if (!axes->up || !axes->bow) {
        tarn_shape *trial_shape;
        if (!make_shape(file, request->path, (tarn_vec3){1}, TARN_FIT_WRAP, &trial_shape, failure))
            return false;
        vec3s bounds[2];
        find_bounds(file, bounds);
        const float longest = glms_vec3_max(glms_vec3_sub(bounds[1], bounds[0]));
        for (int i = 0; i < 2; i++)
            bounds[i] = glms_vec3_sub(glms_vec3_divs(bounds[i], longest),
                                      from_library(tarn_shape_describe(trial_shape).centre));
        *axes = hull_guess_axes(trial_shape, bounds, file->up, *axes);
        tarn_shape_destroy(trial_shape);
    }
    const vec3s up = from_library(direction_vector(axes->up)),
                bow = from_library(direction_vector(axes->bow));
    for (size_t i = 0; i < file->point_count; i++) {
        file->points[i] = to_boat_axes(file->points[i], up, bow);
        file->attributes[i].normal = to_boat_axes(file->attributes[i].normal, up, bow);
    }
    return true;
}

/* Scales and moves the file's points as the library did in making the shape. */
static void fit_to_shape(struct mesh_file *file, tarn_vec3 size, const tarn_shape *shape)
{
    vec3s bounds[2];
    find_bounds(file, bounds);
    const vec3s extent = glms_vec3_sub(bounds[1], bounds[0]),
                centre = from_library(tarn_shape_describe(shape).centre);
    const vec3s scale = size.y > 0 ? glms_vec3_div(from_library(size), extent)
                                   : glms_vec3_fill(size.x / glms_vec3_max(extent));
    for (size_t i = 0; i < file->point_count; i++) {
        tarn_vec3 *normal = &file->attributes[i].normal;
        file->points[i] =
            to_library(glms_vec3_sub(glms_vec3_mul(from_library(file->points[i]), scale), centre));
        *normal = to_library(glms_vec3_div(from_library(*normal), scale));
    }
}

/* Adds the hull's upward faces, up to about deck height: the lid that keeps water from being drawn
 * inside it. `shift` goes from the hull's coordinates to the model's. */
static void add_lid(struct model *lid, const tarn_shape *hull, vec3s shift)
{
    const tarn_shape_info info = tarn_shape_describe(hull);
    const float max_height = glm_lerp(info.low.y, hull_guess_deck(hull), 1.3f);
    const tarn_mesh mesh = info.surface;
    for (size_t t = 0; t < mesh.triangle_count; t++) {
        vec3s corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = from_library(mesh.points[mesh.corners[3 * t + i]]);
        const vec3s face = glms_cross(glms_vec3_sub(corners[1], corners[0]),
                                      glms_vec3_sub(corners[2], corners[0]));
        if (face.y > 0.3f * glms_vec3_norm(face) &&
            fminf(corners[0].y, fminf(corners[1].y, corners[2].y)) < max_height)
            model_polygon(lid, corners, 3);
    }
    model_move(lid, 0, glms_translate_make(shift));
}

/* A model that is not a boat gets buoyancy only from its material, but its hollows are still drawn
 * dry. */
static void make_lid(struct model *lid, const struct mesh_file *file, const tarn_shape *shape,
                     bool is_boat)
{
    tarn_shape *hull = NULL;
    struct failure ignored;
    if (is_boat)
        add_lid(lid, shape, GLMS_VEC3_ZERO);
    else if (make_shape(file, "", (tarn_vec3){0}, TARN_FIT_HULL, &hull, &ignored))
        add_lid(lid, hull, from_library(tarn_shape_describe(hull).centre));
    tarn_shape_destroy(hull);
}

bool user_model_load(struct scene *scene, struct user_model *model, tarn_shape **shape,
                     const struct user_model_request *request, struct failure *failure)
{
    struct mesh_file file;
    *model = (struct user_model){0};
    if (!mesh_file_load(&file, request->path, scene != NULL, failure))
        return false;
    bool made = (!request->is_boat || turn_upright(&file, request, &model->axes, failure)) &&
                make_shape(&file, request->path, request->size,
                           request->is_boat ? TARN_FIT_HULL : TARN_FIT_ANY, shape, failure);
    if (made && scene) {
        fit_to_shape(&file, request->size, *shape);
        make_lid(&model->lid, &file, *shape, request->is_boat);
        made = model_finish(scene, &model->lid, failure) &&
               user_model_build_submeshes(scene, model, &file, request, failure);
    }
    mesh_file_free(&file);
    return made;
}

void user_model_free(struct user_model *model)
{
    for (size_t i = 0; i < model->submesh_count; i++) {
        model_free(&model->submeshes[i].model);
        image_free(&model->submeshes[i].texture.image);
    }
    free(model->submeshes);
    model_free(&model->lid);
    *model = (struct user_model){0};
}

size_t user_model_describe(const struct user_model *model, struct frame_object body,
                           struct frame_object *objects)
{
    size_t count = 0;
    body.material.pattern = model->has_colours ? PATTERN_NONE : body.material.pattern;
    body.material.two_sided = true;
    for (const struct submesh *submesh = model->submeshes;
         submesh < model->submeshes + model->submesh_count; submesh++) {
        objects[count] = body;
        objects[count].mesh = model_describe(&submesh->model);
        objects[count].material.texture = scene_image_describe(&submesh->texture);
        count += submesh->model.index_count > 0;
    }
    objects[count] = body;
    objects[count].mesh = model_describe(&model->lid);
    objects[count].passes = PASS_KEEP_DRY;
    return count + (model->lid.index_count > 0);
}
