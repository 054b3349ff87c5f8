/* The tessellation of all water and land: a quadtree of square tiles over a lattice, which are
 * split as they near the eye. */
#ifndef TARN_RENDER_REALISTIC_TILES_H
#define TARN_RENDER_REALISTIC_TILES_H

#include "render/realistic/context.h"

/* A square of the lattice, from one cell to another. */
struct tile {
    vec2s first, last;
};

/* Narrows a tile's minimum and maximum height, or returns false to cull it. */
typedef bool tile_filter(struct render_context context, enum layer layer, struct tile tile,
                         vec2s *heights);

struct tiling {
    struct frame_lattice lattice;
    bool is_endless; /* with no margin, its cells go on evenly to the horizon */
    bool has_skirt;  /* round its edge; see shaders/maths/tiles.glsl */
    struct grid_mesh *mesh;
    int quads;                /* along a tile's side */
    float min_step, max_step; /* cells between vertices; a max_step of 0 is unlimited */
    float eye_height;         /* over what is drawn, in metres */
    vec2s heights;            /* the minimum and maximum, over all tiles */
    float max_sideways_shift; /* of a vertex, in metres */
    tile_filter *filter;      /* optional */
};

/* Draws the tiles that are in view, nearest first, with the current program. */
void tiles_draw(struct render_context context, enum layer layer, const struct tiling *tiling);

/* For the bed's lattice. A flow's surface and the land beside it share it, and so meet exactly. */
struct tiling tiling_of_bed(struct render_context context, enum layer layer, tile_filter *filter);

/* The minimum and maximum height of the bed under a tile of its lattice. */
vec2s tile_bed_range(const struct frame_water *water, struct tile tile);

/* Whether the flow, or the sea round the flow, may show on this tile. */
bool tile_is_on_lattice(const struct frame_lattice *lattice, struct tile tile);
bool tile_is_wet(const struct frame_water *water, struct tile tile);

#endif
