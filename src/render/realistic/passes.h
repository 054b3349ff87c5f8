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
struct job {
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
void job_use(struct job job, const char *vertex, const char *fragment, enum layer layer,
             const char *more_defines);

/* Any kind of water's, in the direct layer or that of its level. */
void job_draw_surface(struct job job, enum layer layer);

/* Binds one of the state's targets. */
static inline struct target *job_target(struct job job, enum target_name name,
                                        struct target_def def)
{
    target_bind(job.gpu, &job.state->targets[name], def);
    return &job.state->targets[name];
}

/* For the bound texture. */
static inline void job_make_mipmaps(struct job job, GLint wrap)
{
    const bool blends = job.world->quality == QUALITY_HIGH ||
                        (job.world->quality == QUALITY_MEDIUM && job.world->water.sea.shown);
    glGenerateMipmap(GL_TEXTURE_2D);
    gl_set_sampling(blends ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST, wrap);
}

/* Each *_prepare fills in its part of the frame's block, before anything is drawn. */

/* sky.c */
void sky_prepare(struct job job);
void sky_draw_map(struct job job);
void sky_draw_backdrop(struct job job);

/* patterns.c. Binds a texture that repeats, painting it the first time. */
void pattern_bind(struct job job, enum target_name name);

/* stream.c. In the direct layer it draws the land and its water, and in the others the land. */
void stream_draw(struct job job, enum layer layer);

/* water.c */
void water_prepare(struct job job);
void water_draw_maps(struct job job);
void water_draw_surface(struct job job, enum layer layer);
void water_draw_shoreline(struct job job);

/* spectrum.c. Draws MAP_TILE: the slopes along x and z, the sum of their squares, and the height.
 */
void spectrum_draw_map(struct job job, int side);

/* sea.c. The maps come after the water's. */
void sea_draw_maps(struct job job);
void sea_draw_surface(struct job job, enum layer layer);

/* shadow.c */
void shadow_prepare(struct job job);
void shadow_draw_map(struct job job);

/* objects.c. Draws those in any of the passes. Ground that goes on under the surface is mostly
 * hidden by it, so it can wait. */
enum turn { TURN_ALL, TURN_BEFORE_WATER, TURN_AFTER_WATER };
void objects_draw(struct job job, enum layer layer, unsigned passes, enum turn turn);
void foliage_draw(struct job job, enum layer layer);

/* particles.c. They are blended, and in the direct layer they read the picture's depth. */
void particles_draw(struct job job);
void spray_draw(struct job job, enum layer layer, enum frame_spray_place place);

/* rain.c */
void rain_draw_map(struct job job);
void rain_draw(struct job job);

/* underwater.c. The first adds light shafts and motes to the picture. The second puts IMAGE_SUNKEN
 * over the part of IMAGE_LIGHT where the lens is under the surface. */
void underwater_draw_murk(struct job job);
void underwater_draw_waterline(struct job job);

/* post.c. Takes IMAGE_LIGHT to the display. */
void post_process(struct job job, GLuint framebuffer);

#endif
