/* A user's model's colours and textures. */
#include "io/host_files.h"
#include "kit/models/user_model.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTURE_SIZE = 2048 }; /* pixels a side; every GPU supports this */

static const float roughness = 0.6f;
static const float min_smooth_cosine = 0.8f; /* between a face's normal and a vertex's */

static bool load_named(struct image *image, const char *model_path, const char *name,
                       struct failure *failure)
{
    char given[PATH_LIMIT], path[PATH_LIMIT];
    mesh_file_find_texture(model_path, name, path);
    return image_load(image, host_find_file(path, NAMED_BY_MODEL, given), failure);
}

static bool load_texture(struct image *image, const struct mesh_file *file,
                         const struct mesh_part *part, const char *path, struct failure *failure)
{
    const unsigned char *bytes = file->bytes + part->texture_start;
    struct image full_size;
    if (part->texture == TEXTURE_NAMED
            ? !load_named(&full_size, path, (const char *)bytes, failure)
            : !image_decode(&full_size, "its own image", (struct bytes){bytes, part->texture_size},
                            failure))
        return false;
    if (full_size.width <= MAX_TEXTURE_SIZE && full_size.height <= MAX_TEXTURE_SIZE) {
        *image = full_size;
        return true;
    }
    const bool scaled = image_scale(&full_size, (int)fmin(full_size.width, MAX_TEXTURE_SIZE),
                                    (int)fmin(full_size.height, MAX_TEXTURE_SIZE), image, failure);
    image_free(&full_size);
    return scaled;
}

/* Finds or adds the submesh for a part's texture. A texture that can't be loaded is reported, and
 * the model is drawn without it. */
static struct submesh *submesh_for(struct scene *scene, struct user_model *model,
                                   const struct mesh_file *file, const struct mesh_part *part,
                                   const char *path)
{
    if (part->texture == TEXTURE_NONE)
        return model->submeshes;
    for (size_t i = 1; i < model->submesh_count; i++)
        if (model->submeshes[i].texture_start == part->texture_start)
            return &model->submeshes[i];
    if (model->submesh_count == MAX_SUBMESHES) {
        fprintf(stderr,
                "tarn: %s: a part is drawn without its texture, since a model may have %d\n", path,
                MAX_SUBMESHES - 1);
        return model->submeshes;
    }
    struct submesh *submesh = &model->submeshes[model->submesh_count++];
    struct failure reason;
    submesh->texture_start = part->texture_start;
    submesh->texture.revision = scene_new_revision(scene);
    if (!load_texture(&submesh->texture.image, file, part, path, &reason))
        fprintf(stderr, "tarn: %s is drawn without a texture: %s\n", path, reason.message);
    return submesh;
}

/* Returns the face normal if a vertex normal is missing or far from it, as where a box's faces
 * share their points. Otherwise returns zero. */
static vec3s flat_normal(const struct mesh_file *file, const uint32_t *indices)
{
    const vec3s first = from_library(file->points[indices[0]]);
    const vec3s face = glms_cross(glms_vec3_sub(from_library(file->points[indices[1]]), first),
                                  glms_vec3_sub(from_library(file->points[indices[2]]), first));
    const vec3s unit =
        isnormal(glms_vec3_norm(face)) ? glms_vec3_divs(face, glms_vec3_norm(face)) : GLMS_YUP;
    for (int i = 0; i < 3; i++) {
        const vec3s normal = from_library(file->attributes[indices[i]].normal);
        if (!(fabsf(glms_dot(normal, unit)) > min_smooth_cosine * glms_vec3_norm(normal)))
            return unit;
    }
    return GLMS_VEC3_ZERO;
}

/* `remap` holds, for each of the file's points, its vertex index in the submesh plus 1, or 0 if it
 * has not been added. No two parts share a point. */
static void add_triangle(struct model *submesh, const struct mesh_file *file,
                         const uint32_t *indices, struct paint default_paint, uint32_t *remap)
{
    const vec3s flat = flat_normal(file, indices);
    const bool is_flat = glms_vec3_norm2(flat) > 0;
    uint32_t vertices[3];
    for (int i = 0; i < 3; i++) {
        const struct mesh_attributes *look = &file->attributes[indices[i]];
        const vec3s normal = is_flat ? flat : from_library(look->normal);
        submesh->paint = look->colour == MESH_NO_COLOUR ? default_paint
                                                        : (struct paint){look->colour, roughness};
        if (!is_flat && remap[indices[i]])
            vertices[i] = remap[indices[i]] - 1;
        else
            vertices[i] = model_mapped_vertex(submesh, from_library(file->points[indices[i]]),
                                              glms_vec3_divs(normal, glms_vec3_norm(normal)),
                                              (vec2s){{look->u, look->v}});
        if (!is_flat)
            remap[indices[i]] = vertices[i] + 1;
    }
    model_triangle(submesh, vertices[0], vertices[1], vertices[2]);
}

bool user_model_build_submeshes(struct scene *scene, struct user_model *model,
                                const struct mesh_file *file,
                                const struct user_model_request *request, struct failure *failure)
{
    uint32_t *remap = calloc(file->point_count, sizeof *remap);
    model->submeshes = calloc(MAX_SUBMESHES, sizeof *model->submeshes);
    bool made = (remap && model->submeshes) || fail_memory(failure);
    model->submesh_count = made;
    const uint32_t *indices = file->indices;
    for (const struct mesh_part *part = file->parts; made && part < file->parts + file->part_count;
         part++) {
        struct submesh *submesh = submesh_for(scene, model, file, part, request->path);
        for (uint32_t t = 0; t < part->triangle_count; t++, indices += 3) {
            model->has_colours |= file->attributes[indices[0]].colour != MESH_NO_COLOUR;
            add_triangle(&submesh->model, file, indices, request->paint, remap);
        }
    }
    for (size_t i = 0; made && i < model->submesh_count; i++)
        made = model_finish(scene, &model->submeshes[i].model, failure);
    free(remap);
    return made;
}
