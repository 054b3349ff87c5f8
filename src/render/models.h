/* The frames' models, kept on the graphics card for as long as they are being drawn. */
#ifndef TARN_RENDER_MODELS_H
#define TARN_RENDER_MODELS_H

#include "render/gl.h"

struct models {
    struct held_model *held;
    size_t count, room;
    size_t triangles; /* drawn since the last sweep */
};

/* With the current program. */
bool models_draw(struct models *models, const struct frame_model *model,
                 struct render_error *error);

/* Frees those not drawn since the last sweep. */
void models_sweep(struct models *models);
void models_destroy(struct models *models);

#endif
