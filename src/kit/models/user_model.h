/* A user's model, made ready to float and to draw, about its shape's origin. */
#ifndef TARN_KIT_MODELS_USER_MODEL_H
#define TARN_KIT_MODELS_USER_MODEL_H

#include "kit/models/hull_guess.h"
#include "kit/models/model.h"
#include "kit/scene_image.h"

enum { MAX_SKINS = 16, USER_MODEL_OBJECTS = MAX_SKINS + 1 };

struct user_model_request {
    const char *path;
    tarn_vec3 size; /* as in tarn_shape_def, once it has been turned */
    /* A boat is turned to have y up and its bow to +z, and keeps water out of its hollows. */
    bool is_boat;
    struct bearings bearings;
    struct paint paint; /* for what has no colour of its own */
};

/* The triangles that have one texture, or none. */
struct skin {
    struct model model;
    struct scene_image texture;
    uint32_t texture_start; /* in the file */
};

struct user_model {
    struct bearings bearings; /* a boat's */
    bool has_colours;
    struct skin *skins; /* the first has no texture */
    size_t skin_count;
    struct model lid; /* over its hollows */
};

/* With no scene it makes only the shape and the bearings. The shape is the caller's. Free both even
 * if this fails. */
bool user_model_load(struct scene *scene, struct user_model *model, tarn_shape **shape,
                     const struct user_model_request *request, struct failure *failure);
void user_model_free(struct user_model *model);

/* Writes up to USER_MODEL_OBJECTS, each placed as `body` is, and returns how many. */
size_t user_model_describe(const struct user_model *model, struct frame_object body,
                           struct frame_object *objects);

/* user_skins.c. The file's points must be where they are to be drawn. */
bool user_model_dress(struct scene *scene, struct user_model *model, const struct mesh_file *file,
                      const struct user_model_request *request, struct failure *failure);

#endif
