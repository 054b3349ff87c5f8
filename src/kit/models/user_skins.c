/* A user's model's colours and textures. */
#include "io/host_files.h"
#include "kit/models/user_model.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXTURE = 2048 }; /* what every card can take */

static const float roughness = 0.6f;
static const float min_agreement = 0.8f; /* the cosine between a face and a smooth normal on it */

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
    struct image whole;
    if (part->texture == TEXTURE_NAMED
            ? !load_named(&whole, path, (const char *)bytes, failure)
            : !image_decode(&whole, "its own image", (struct bytes){bytes, part->texture_size},
                            failure))
        return false;
    if (whole.width <= LONGEST_TEXTURE && whole.height <= LONGEST_TEXTURE) {
        *image = whole;
        return true;
    }
    const bool scaled = image_scale(&whole, (int)fmin(whole.width, LONGEST_TEXTURE),
                                    (int)fmin(whole.height, LONGEST_TEXTURE), image, failure);
    image_free(&whole);
    return scaled;
}

/* A texture that can't be had is reported, and the model goes without it. */
static struct skin *skin_for(struct scene *scene, struct user_model *model,
                             const struct mesh_file *file, const struct mesh_part *part,
                             const char *path)
{
    if (part->texture == TEXTURE_NONE)
        return model->skins;
    for (size_t i = 1; i < model->skin_count; i++)
        if (model->skins[i].texture_start == part->texture_start)
            return &model->skins[i];
    if (model->skin_count == MAX_SKINS) {
        fprintf(stderr,
                "tarn: %s: a part is drawn without its texture, since a model may have %d\n", path,
                MAX_SKINS - 1);
        return model->skins;
    }
    struct skin *skin = &model->skins[model->skin_count++];
    struct failure lack;
    skin->texture_start = part->texture_start;
    skin->texture.revision = scene_new_revision(scene);
    if (!load_texture(&skin->texture.image, file, part, path, &lack))
        fprintf(stderr, "tarn: %s is drawn without a texture: %s\n", path, lack.message);
    return skin;
}

/* The face's normal, if its corners' are missing or far from it, as where a box's faces share
 * their points. Otherwise zero. */
static vec3s flat_normal(const struct mesh_file *file, const uint32_t *corners)
{
    const vec3s first = from_library(file->points[corners[0]]);
    const vec3s face = glms_cross(glms_vec3_sub(from_library(file->points[corners[1]]), first),
                                  glms_vec3_sub(from_library(file->points[corners[2]]), first));
    const vec3s unit =
        isnormal(glms_vec3_norm(face)) ? glms_vec3_divs(face, glms_vec3_norm(face)) : GLMS_YUP;
    for (int i = 0; i < 3; i++) {
        const vec3s normal = from_library(file->looks[corners[i]].normal);
        if (!(fabsf(glms_dot(normal, unit)) > min_agreement * glms_vec3_norm(normal)))
            return unit;
    }
    return GLMS_VEC3_ZERO;
}

/* `numbers` has each of the file's points in its skin, from 1. No two parts share a point. */
static void add_triangle(struct model *skin, const struct mesh_file *file, const uint32_t *corners,
                         struct paint plain, uint32_t *numbers)
{
    const vec3s flat = flat_normal(file, corners);
    const bool is_flat = glms_vec3_norm2(flat) > 0;
    uint32_t made[3];
    for (int i = 0; i < 3; i++) {
        const struct mesh_look *look = &file->looks[corners[i]];
        const vec3s normal = is_flat ? flat : from_library(look->normal);
        skin->paint =
            look->colour == MESH_NO_COLOUR ? plain : (struct paint){look->colour, roughness};
        if (!is_flat && numbers[corners[i]])
            made[i] = numbers[corners[i]] - 1;
        else
            made[i] = model_mapped_vertex(skin, from_library(file->points[corners[i]]),
                                          glms_vec3_divs(normal, glms_vec3_norm(normal)),
                                          (vec2s){{look->u, look->v}});
        if (!is_flat)
            numbers[corners[i]] = made[i] + 1;
    }
    model_triangle(skin, made[0], made[1], made[2]);
}

bool user_model_dress(struct scene *scene, struct user_model *model, const struct mesh_file *file,
                      const struct user_model_request *request, struct failure *failure)
{
    uint32_t *numbers = calloc(file->point_count, sizeof *numbers);
    model->skins = calloc(MAX_SKINS, sizeof *model->skins);
    bool made = (numbers && model->skins) || fail_memory(failure);
    model->skin_count = made;
    const uint32_t *corners = file->corners;
    for (const struct mesh_part *part = file->parts; made && part < file->parts + file->part_count;
         part++) {
        struct skin *skin = skin_for(scene, model, file, part, request->path);
        for (uint32_t t = 0; t < part->triangle_count; t++, corners += 3) {
            model->has_colours |= file->looks[corners[0]].colour != MESH_NO_COLOUR;
            add_triangle(&skin->model, file, corners, request->paint, numbers);
        }
    }
    for (size_t i = 0; made && i < model->skin_count; i++)
        made = model_finish(scene, &model->skins[i].model, failure);
    free(numbers);
    return made;
}
