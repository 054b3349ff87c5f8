/* What the realistic look's passes share: its targets, and one view's drawing. */
#ifndef TARN_RENDER_REALISTIC_CONTEXT_H
#define TARN_RENDER_REALISTIC_CONTEXT_H

#include "render/frame_block.h"
#include "render/grid_mesh.h"
#include "render/program.h"
#include "render/realistic/atmosphere.h"
#include "render/target.h"
#include "render/texture.h"

enum { BLOOM_LEVELS = 4 };

enum target_name {
    MAP_SKY,
    MAP_CLOUDS,
    MAP_WAVES,
    MAP_TILE,
    MAP_WAVE_CAUSTICS,
    MAP_TILE_CAUSTICS,
    MAP_SHADOW,
    MAP_FOAM,
    MAP_PEBBLES,
    MAP_SPECKS,
    MAP_RAIN,
    MAP_FLOW,  /* between two of its states */
    MAP_LEVEL, /* of the water round the eye */
    MAP_FFT,   /* two, for ping-ponging */
    MAP_DISPLACEMENTS = MAP_FFT + 2,
    MAP_LAST_DISPLACEMENTS,
    MAP_SLOPES, /* these three have a layer for each cascade */
    MAP_WAKES,  /* a layer for each window */
    IMAGE_REFRACTION,
    IMAGE_REFLECTION,
    IMAGE_LIGHT,
    IMAGE_UNDERWATER, /* the same from under water, when the eye sees both sides */
    IMAGE_SHAFTS,     /* two */
    IMAGE_TONE_MAPPED = IMAGE_SHAFTS + 2,
    IMAGE_MOTION,
    IMAGE_HISTORY, /* two */
    IMAGE_BLOOM = IMAGE_HISTORY + 2,
    TARGET_COUNT = IMAGE_BLOOM + BLOOM_LEVELS
};

enum { TRACKED_OBJECTS = 512 };

/* What temporal antialiasing keeps of the last frame. */
struct last_frame {
    uint64_t number;
    unsigned jitter; /* a counter */
    struct extent size;
    mat4s view_projection;
    double origin_x, origin_z;
    float seconds;
    int cascade_count;
    struct {
        const void *mesh;
        mat4s transform;
    } objects[TRACKED_OBJECTS];
};

struct realistic {
    struct frame_block block;
    GLuint block_buffer;
    uint64_t frame; /* the one whose maps these are */
    struct target targets[TARGET_COUNT];
    GLint pattern_filter; /* 0 until the patterns are painted */
    bool has_clouds;
    struct last_frame last;
    struct grid_mesh water_tile, land_tile, coarse_land_tile, wave_rays, tile_rays;

    struct atmosphere atmosphere;
    struct frame_environment atmosphere_inputs;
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

/* The render pass. shaders/light/world.glsl has the same list. */
enum layer {
    LAYER_DIRECT,
    LAYER_REFRACTED,
    LAYER_REFLECTED,
    LAYER_SHADOW,
    LAYER_LEVEL,
    LAYER_MOTION
};

/* Makes a program current, built for the frame's quality and water and for a layer, and gives it
 * whichever of the shared maps it reads. */
void context_use(struct render_context context, const char *vertex, const char *fragment,
                 enum layer layer, const char *more_defines);

/* Binds one of the state's targets. */
static inline struct target *context_target(struct render_context context, enum target_name name,
                                            struct target_def def)
{
    target_bind(context.gpu, &context.state->targets[name], def);
    return &context.state->targets[name];
}

void context_make_mipmaps(struct render_context context, enum target_name name);

static inline bool has_flow(const struct frame_water *water)
{
    return water->flow.fields.values != NULL;
}

/* Whether it has a height field, or an ocean's wakes in place of one. */
static inline bool has_heights(const struct frame_water *water)
{
    return water->heights.values || water->ocean.wakes.texels;
}

/* Whether the ripple tile is a layer of its own, rather than a copy of the finest cascade. */
static inline bool is_tiled(const struct frame_water *water)
{
    return water->tile.length > 0 && water->tile_in_heights == 0 &&
           water->ocean.cascade_count < FRAME_CASCADES;
}

/* Whether it is an open sea with a flow round its shore. */
static inline bool has_surf(const struct frame_water *water)
{
    return has_flow(water) && water->ocean.cascade_count > 0;
}

/* Whether its bed is drawn in the refracted layer. */
static inline bool is_shallow(const struct frame_water *water)
{
    return water->caustic_depth > 0 && !has_flow(water);
}

/* Whether its land is shown as a block. */
static inline bool is_cut(const struct frame_water *water)
{
    return water->bed.heights.values && water->bed.lattice.margin == 0 && !water->endless;
}

#endif
