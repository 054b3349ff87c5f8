/* Drawing a water with any renderer. Nothing here calls a graphics API.
 *
 * Each frame, tarn_drawing_update gives a few textures and one array of uniforms. tarn_water.glsl
 * reads those, and has the functions for your vertex and fragment shaders. Draw a flat grid of
 * `quads` by `quads` squares, `tile_count` times, as instances. docs/drawing.md is a guide.
 *
 * Places are measured from the water's origin. The rules in base.h about errors, pointers and
 * threads apply. An update needs the water to itself, but changes none of its results.
 */
#ifndef TARN_DRAW_H
#define TARN_DRAW_H

#include "spray.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_DRAW_PARAMETERS 20  /* vec4s in the uniform `tarn_parameters` */
#define TARN_DRAW_WINDOW_ROW 4   /* the first of those with a window's uv scale and offset */
#define TARN_DRAW_INSTANCES 2048 /* the most tiles, and the most sprites */
#define TARN_DRAW_WINDOWS 4      /* the most wake windows that are drawn */
#define TARN_DRAW_MAX_SIDE 2048
#define TARN_FOAM_PATTERN_SIDE 512

typedef struct tarn_drawing tarn_drawing;

/* Give one of `world`, `ocean` and `sheet`. It is kept, as is `spray`, and must outlive the
 * drawing. */
typedef struct tarn_drawing_def {
    tarn_world *world;
    tarn_ocean *ocean;
    /* Any other water, which is sampled on a rectangle about its middle. */
    tarn_water *sheet;
    int columns, rows; /* of those samples: 2 to TARN_DRAW_MAX_SIDE */
    float spacing;     /* between them: 0.0001 to 100000 */

    const tarn_spray *spray; /* optional */
    int quads;               /* along a tile's side: an even number from 4 to 64 */
    bool mipmaps;            /* include them in the textures that want them */
    tarn_runtime runtime;
    /* A bit for each tarn_texture_kind that your renderer makes in its own way, or does without. It
     * is left as a single texel, and takes no work. */
    uint32_t without_textures;
    uint32_t reserved[15];
} tarn_drawing_def;

/* The camera, and the water's colour, for one frame. Colours are linear red, green and blue. */
typedef struct tarn_draw_view {
    tarn_vec3 eye;
    float view_projection[16]; /* in columns, as OpenGL has it; with zeros, nothing is culled */
    float reach;               /* how far from the eye to draw: 1 to 200000 */
    float blend;               /* from 0, the step before the last, to 1, the last */
    tarn_vec3 absorption;      /* per metre, 0.001 to 100 */
    tarn_vec3 scattering;      /* per metre, 0 to 100 */
    tarn_vec3 bed_colour;      /* 0 to 1: what shows through a world's or a sheet's shallows */
    uint32_t reserved[16];
} tarn_draw_view;

typedef enum tarn_texture_kind {
    TARN_TEXTURE_INSTANCES = 0,     /* tiles, and then two layers of sprites */
    TARN_TEXTURE_DISPLACEMENTS = 1, /* of each cascade */
    TARN_TEXTURE_SLOPES = 2,        /* of each cascade, their second moment, and whitecaps */
    TARN_TEXTURE_WAKES = 3,         /* slopes, height and foam: of each window, or of a sheet */
    TARN_TEXTURE_FLOW = 4,          /* a world's, at two moments */
    TARN_TEXTURE_BED = 5,           /* its height and slopes, on a world's cells or a sheet's */
    TARN_TEXTURE_FOAM = 6,          /* patterns that never change */
    TARN_TEXTURE_KINDS = 7
} tarn_texture_kind;

/* An array texture of RGBA. Its size and its address never change. */
typedef struct tarn_texture {
    char name[24]; /* of its sampler in tarn_water.glsl */
    const void *texels;
    int width, height, layers;
    size_t layer_bytes; /* with its mipmaps, if it has any, which follow it down to 1 by 1 */
    bool is_float;      /* 32 bits, with the nearest filter; the rest are half floats, and linear */
    bool repeats;       /* the rest are clamped */
    bool wants_mipmaps;
    uint32_t changed_layers; /* a bit for each that the last update changed; at first, all */
    uint32_t reserved[8];
} tarn_texture;

/* It is part of the drawing, and each update rewrites it. */
typedef struct tarn_draw_frame {
    tarn_texture textures[TARN_TEXTURE_KINDS];
    float parameters[TARN_DRAW_PARAMETERS][4];
    int quads, tile_count, sprite_count;
    int window_count; /* the layers of wakes that are read; the rest are still, or out of view */
    uint32_t reserved[15];
} tarn_draw_frame;

/* No water, which must be given. Tiles of 16 quads, and no mipmaps. */
TARN_API tarn_drawing_def tarn_drawing_default_def(void);

/* No culling, a reach of 30 km, the last step, and a clear sea over sand. */
TARN_API tarn_draw_view tarn_draw_default_view(void);

/* On failure *drawing is null. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_drawing_create(const tarn_drawing_def *def, tarn_drawing **drawing);

/* Null is allowed. */
TARN_API void tarn_drawing_destroy(tarn_drawing *drawing);

/* Brings the frame up to date. For a second camera, call it again: only the tiles change, and wakes
 * that the first could not see. Allocates
 * nothing. */
TARN_API tarn_result tarn_drawing_update(tarn_drawing *drawing, const tarn_draw_view *view);

/* Good for as long as the drawing is. Its texels are zeros until the first update. */
TARN_API const tarn_draw_frame *tarn_drawing_frame(const tarn_drawing *drawing);

/* The rest are what a drawing is made from, for a renderer that wants only a part. */

/* A square that starts at (x, z), with `step` between its vertices. */
typedef struct tarn_tile {
    float x, z, step, side;
} tarn_tile;

/* A quadtree over the plane y = 0, whose tiles are split as they near the eye. */
typedef struct tarn_tiling {
    tarn_vec3 eye;
    float reach;        /* it covers at least this far from (0, 0), up to 1e9 */
    int quads;          /* along a tile's side */
    float min_step;     /* from 1e-6; steps are powers of two */
    float max_distance; /* beyond this from the eye, tiles grow no larger */
    uint32_t reserved[8];
} tarn_tiling;

/* Is called for each tile before it is split, when false skips it; and again if it is a leaf. */
typedef bool tarn_tile_visitor(tarn_tile tile, bool is_leaf, void *context);

/* Visits the nearest tiles first (Strugar, "Continuous Distance-Dependent Level of Detail", 2009).
 */
TARN_API tarn_result tarn_walk_tiles(const tarn_tiling *tiling, tarn_tile_visitor *visit,
                                     void *context);

/* Fills in TARN_FOAM_PATTERN_SIDE squared RGBA bytes, which tile. Red is the order in which foam
 * dissolves, green is that for streaks, and the rest are smooth noise. Errors: TARN_ERROR_MEMORY.
 */
TARN_API tarn_result tarn_foam_pattern(uint8_t *texels, const tarn_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
