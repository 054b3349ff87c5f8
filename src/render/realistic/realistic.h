/* The realistic look. docs/realistic.md describes its passes. */
#ifndef TARN_RENDER_REALISTIC_REALISTIC_H
#define TARN_RENDER_REALISTIC_REALISTIC_H

#include "render/models.h"
#include "render/target.h"
#include "render/texture.h"
#include "render/water_mesh.h"

/* The first four are in the order of object.vert's LAYER. */
enum shading {
    SHADE_OBJECT,
    SHADE_OBJECT_THROUGH,
    SHADE_OBJECT_MIRRORED,
    SHADE_OBJECT_SHADOW,
    SHADE_BLUR,
    SHADE_LINING,
    SHADE_TERRACE,
    SHADE_SURFACE,
    SHADE_SKY,
    SHADE_SMOOTH_EDGES,
    SHADE_LAND,
    SHADE_LAND_MIRRORED,
    SHADE_SEA,
    SHADE_FOAM,
    SHADE_PLANTS,
    SHADE_EFFECTS,
    SHADING_COUNT
};

enum texture_unit {
    UNIT_IMAGE,
    UNIT_SKY,
    UNIT_FACETS,
    UNIT_CAUSTICS,
    UNIT_SHORE,
    UNIT_SHADOW,
    UNIT_THROUGH,
    UNIT_MIRROR,
    UNIT_RIPPLES,
    UNIT_LACE,
    UNIT_PLANTS
};

/* Programs are built for the frame's quality, outline and time of day, and for each side of the
 * surface, so that none pays for what it doesn't show. */
struct shadings {
    GLuint programs[2][SHADING_COUNT];
    char defines[128];
};

struct realistic {
    struct shadings shadings;
    struct models models;
    struct texture sky, facets, caustics, shore, ripples, lace, plants;
    struct target shadow, shadow_blur, through, mirror, picture;
    GLuint empty_layout;
};

/* Draws into `result`, which has the frame's size, and leaves that bound. `again` is for a second
 * eye, which uses the first one's shadows. */
bool realistic_draw(struct realistic *pass, struct water_mesh *water, const struct frame *frame,
                    const struct target *result, bool again, size_t *triangles,
                    struct render_error *error);
void realistic_destroy(struct realistic *pass);

/* shadings.c. Makes a program current, with the frame's uniforms set. Returns it, or 0. */
GLuint shadings_use(struct shadings *shadings, enum shading shading, const struct frame *frame,
                    struct render_error *error);
void shadings_destroy(struct shadings *shadings);

#endif
