/* A scene's spray: the library's particles, and their form in a frame. They never touch its water.
 */
#ifndef TARN_KIT_WORLD_SPLASHES_H
#define TARN_KIT_WORLD_SPLASHES_H

#include "kit/scene.h"

enum { MAX_SPRAY = 6000 };

/* Start with zeros. */
struct splashes {
    tarn_spray *spray; /* null if the scene is never drawn; the library's calls then do nothing */
    struct frame_spray_particle items[SPRAY_PLACES][MAX_SPRAY];
};

bool splashes_create(struct scene *scene, struct splashes *splashes, struct failure *failure);
void splashes_free(struct splashes *splashes);

/* For each body, after each step of the water and before the spray's own. */
void splashes_follow(struct splashes *splashes, const tarn_water *water, const tarn_shape *shape,
                     float density, tarn_body_state state, tarn_wetness *wetness);

/* That of something unseen, which falls straight in. */
void splashes_plunge(struct splashes *splashes, const tarn_water *water, vec2s place, float radius,
                     float speed);

/* `blend` is how far through the last step, and `shift` is added to each place. */
void splashes_describe(struct scene *scene, struct splashes *splashes, float blend, vec3s shift,
                       struct frame_world *world);

#endif
