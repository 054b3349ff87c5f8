/* A model loaded from a user's file: a shape to simulate and meshes to draw, both about the shape's
 * origin. */
#ifndef TARN_KIT_MODELS_USER_MODEL_H
#define TARN_KIT_MODELS_USER_MODEL_H

#include "kit/models/hull_guess.h"
#include "kit/models/model.h"
#include "kit/scene_image.h"

enum { MAX_SUBMESHES = 16, USER_MODEL_OBJECTS = MAX_SUBMESHES + 1 };

struct user_model_request {
    const char *path;
    tarn_vec3 size; /* as in tarn_shape_def, after the rotation below */
    /* A boat is turned to have y up and its bow to +z, and keeps water out of its hollows. */
    bool is_boat;
    struct hull_axes axes;
    struct paint paint; /* for what has no colour of its own */
};

/* The triangles that have one texture, or none. */
struct submesh {
    struct model model;
    struct scene_image texture;
    uint32_t texture_start; /* in the file */
};

struct user_model {
    struct hull_axes axes; /* a boat's */
    bool has_colours;
    struct submesh *submeshes; /* the first has no texture */
    size_t submesh_count;
    struct model lid; /* masks the water out of its hollows */
};

/* With a null scene, makes only the shape and the axes. The caller owns the shape, and must
 * free both the shape and the model even on failure. */
bool user_model_load(struct scene *scene, struct user_model *model, tarn_shape **shape,
                     const struct user_model_request *request, struct failure *failure);
void user_model_free(struct user_model *model);

/* Writes up to USER_MODEL_OBJECTS, each placed as `body` is, and returns how many. */
size_t user_model_describe(const struct user_model *model, struct frame_object body,
                           struct frame_object *objects);

/* user_skins.c. Builds one submesh for each texture. The file's points must already be in their
 * final positions. */
bool user_model_build_submeshes(struct scene *scene, struct user_model *model,
                                const struct mesh_file *file,
                                const struct user_model_request *request, struct failure *failure);

#endif
