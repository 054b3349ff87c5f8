/* A scene's spray: the library's particles, and their copies for the renderer. Spray never affects
 * the water. */
#ifndef TARN_KIT_WORLD_SPLASHES_H
#define TARN_KIT_WORLD_SPLASHES_H

#include "kit/scene.h"

enum {
    MAX_SPRAY = 6000,
    SHEET_ROWS = 7,
    MAX_SHEET_VERTICES = TARN_MAX_BOW_SHEETS * TARN_BOW_SHEET_RAYS * SHEET_ROWS
};

/* Start with zeros. */
struct splashes {
    tarn_spray *spray; /* null if the scene is never drawn; the library's calls then do nothing */
    struct frame_spray_particle items[SPRAY_GROUPS][MAX_SPRAY];
    struct frame_sheet_vertex sheet_vertices[MAX_SHEET_VERTICES];
    uint32_t sheet_indices[6 * MAX_SHEET_VERTICES];
};

bool splashes_create(struct scene *scene, struct splashes *splashes, float wall_height,
                     struct failure *failure);
void splashes_free(struct splashes *splashes);

/* Emits a body's spray. Call for each body, after the water's step and before the spray's. */
void splashes_follow(struct splashes *splashes, const tarn_water *water, const tarn_shape *shape,
                     float density, tarn_body_state state, tarn_wetness *wetness);

/* Emits the splash of an invisible object that falls straight down. */
void splashes_plunge(struct splashes *splashes, const tarn_water *water, vec2s position,
                     float radius, float speed);

/* `blend` is the fraction of the last step to show, and `shift` is added to each position. */
void splashes_describe(struct scene *scene, struct splashes *splashes, float blend, vec3s shift,
                       struct frame_world *world);

#endif
