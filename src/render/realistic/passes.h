/* What the realistic look's passes share. */
#ifndef TARN_RENDER_REALISTIC_PASSES_H
#define TARN_RENDER_REALISTIC_PASSES_H

#include "render/frame_block.h"
#include "render/grid_mesh.h"
#include "render/program.h"
#include "render/realistic/atmosphere.h"
#include "render/target.h"
#include "render/texture.h"

enum { BLOOM_LEVELS = 4 };

enum target_name {
    MAP_SKY,
    MAP_WAVES,
    MAP_TILE,
    MAP_WAVE_CAUSTICS,
    MAP_TILE_CAUSTICS,
    MAP_SHADOW,
    MAP_FROTH,
    MAP_PEBBLES,
    MAP_SPECKS,
    MAP_RAIN,
    MAP_LEVEL,     /* of the water round the eye */
    MAP_TRANSFORM, /* two, written by turns */
    MAP_MOTIONS = MAP_TRANSFORM + 2,
    MAP_SLOPES = MAP_MOTIONS + FRAME_CASCADES,
    IMAGE_REFRACTION = MAP_SLOPES + FRAME_CASCADES - 1,
    IMAGE_REFLECTION,
    IMAGE_LIGHT,
    IMAGE_SUNKEN, /* the same from under water, when the eye sees both sides */
    IMAGE_SHAFTS, /* two */
    IMAGE_TONED = IMAGE_SHAFTS + 2,
    IMAGE_BLOOM,
    TARGET_COUNT = IMAGE_BLOOM + BLOOM_LEVELS
};

struct realistic {
    struct frame_block block;
    GLuint block_buffer;
    uint64_t frame; /* the one whose maps these are */
    struct target targets[TARGET_COUNT];
    bool painted[MAP_SPECKS - MAP_FROTH + 1]; /* the patterns */
    struct grid_mesh surface, wave_rays, tile_rays, far_ground;

    struct atmosphere atmosphere;
    struct frame_environment lit_for; /* what that was computed from */
    uint64_t atmosphere_revision, sky_revision;
};

/* One view's drawing. */
struct render_context {
    struct gpu *gpu;
    struct realistic *state;
    const struct frame *frame;
    const struct frame_world *world;
    bool submerged;           /* the picture is the one from under water */
    enum target_name picture; /* where that goes */
};

/* Which picture of the objects is being drawn. shaders/light/world.glsl has the same list. */
enum layer { LAYER_DIRECT, LAYER_REFRACTED, LAYER_REFLECTED, LAYER_SHADOW, LAYER_LEVEL };

/* realistic.c. Makes a program current, built for the job's quality and water and for a layer. */
void context_use(struct render_context context, const char *vertex, const char *fragment,
                 enum layer layer, const char *more_defines);

/* Any kind of water's, in the direct layer or that of its level. */
void context_draw_surface(struct render_context context, enum layer layer);

/* Binds one of the state's targets. */
static inline struct target *context_target(struct render_context context, enum target_name name,
                                            struct target_def def)
{
    target_bind(context.gpu, &context.state->targets[name], def);
    return &context.state->targets[name];
}

/* For the bound texture. */
static inline void context_make_mipmaps(struct render_context context, GLint wrap)
{
    const bool blends =
        context.world->quality == QUALITY_HIGH ||
        (context.world->quality == QUALITY_MEDIUM && context.world->water.ocean.shown);
    glGenerateMipmap(GL_TEXTURE_2D);
    gl_set_sampling(blends ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST, wrap);
}

/* Each *_prepare fills in its part of the frame's block, before anything is drawn. */

/* sky.c */
void sky_prepare(struct render_context context);
void sky_draw_map(struct render_context context);
void sky_draw_backdrop(struct render_context context);

/* patterns.c. Binds a texture that repeats, painting it the first time. */
void pattern_bind(struct render_context context, enum target_name name);

/* flow.c. In the direct layer it draws the land and its water, and in the others the land. */
void flow_draw(struct render_context context, enum layer layer);

/* water.c */
void water_prepare(struct render_context context);
void water_draw_maps(struct render_context context);
void water_draw_surface(struct render_context context, enum layer layer);
void water_draw_shoreline(struct render_context context);

/* spectrum.c. Draws MAP_TILE: the slopes along x and z, the sum of their squares, and the height.
 */
void spectrum_draw_map(struct render_context context, int side);

/* ocean.c. The maps come after the water's. */
void ocean_draw_maps(struct render_context context);
void ocean_draw_surface(struct render_context context, enum layer layer);

/* shadow.c */
void shadow_prepare(struct render_context context);
void shadow_draw_map(struct render_context context);

/* objects.c. Draws those in any of the passes. Ground that goes on under the surface is mostly
 * hidden by it, so it can wait. */
enum turn { TURN_ALL, TURN_BEFORE_WATER, TURN_AFTER_WATER };
void objects_draw(struct render_context context, enum layer layer, unsigned passes, enum turn turn);
void foliage_draw(struct render_context context, enum layer layer);

/* particles.c. They are blended, and in the direct layer they read the picture's depth. */
void particles_draw(struct render_context context);
void spray_draw(struct render_context context, enum layer layer, enum frame_spray_place place);

/* rain.c */
void rain_draw_map(struct render_context context);
void rain_draw(struct render_context context);

/* underwater.c. The first adds light shafts and motes to the picture. The second puts IMAGE_SUNKEN
 * over the part of IMAGE_LIGHT where the lens is under the surface. */
void underwater_draw_murk(struct render_context context);
void underwater_draw_waterline(struct render_context context);

/* post.c. Takes IMAGE_LIGHT to the display. */
void post_process(struct render_context context, GLuint framebuffer);

#endif
