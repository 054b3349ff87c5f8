/* The land under and round a water, and water that flows over it. Both lie on a lattice of cells.
 *
 * The land may go on past the cells, over a margin whose cells grow ever wider. A flow there is
 * that of the nearest edge. With no margin, the land falls away under endless water, or else is
 * shown as a block that has been cut out. */
#ifndef TARN_FRAME_BED_H
#define TARN_FRAME_BED_H

#include "frame/data.h"

enum { FRAME_BLOCK_CELLS = 8 }; /* along the side of a block, by which tiles are culled */

struct frame_lattice {
    struct extent cells;
    vec2s origin; /* of cell (0, 0) */
    float cell_size;
    int margin; /* cells, on each side */
    float bend; /* how far the margins to the west and east curve aside */
};

/* Its fields cover the margin too. Their origins and spacings are not used. */
struct frame_bed {
    struct frame_lattice lattice;
    struct frame_field heights;
    /* Two layers. Relief: slopes along x and z, the rise over the edge's height, and the fraction
     * of the sky in view. Cover: the fractions of gravel, sand, bare earth and forest. */
    struct frame_field ground;
    const vec2s *block_ranges; /* the minimum and maximum height in each block of cells */
    vec2s range;               /* and over all blocks */
    float base, top;           /* of cut-out land, which is tinted by height between them */
    float ground_scale;        /* the ground textures' scale: world metres per texture metre */
    float farmland;            /* optional: metres from the middle at which fields begin */
};

/* It covers only the bed's cells. */
struct frame_flow {
    /* Two layers. Current: the velocity as it is drawn, foam, and depth, which on a bank is minus
     * the bank's height. Surface: slopes along x and z, the ground's dampness, and turbulence; or,
     * under cascades, the fraction of their height that is left. */
    struct frame_field fields;
    const uint8_t *wet_blocks; /* for each block, whether water may show */
    float max_depth;
    float sea_depth;         /* optional: what the depth settles to, west of the cells */
    float reflection_height; /* of the plane in which reflections are drawn, and of any open sea */
    float depth_scale; /* multiplies the depths, in metres, over which the water's edge fades in */
    float cycles;      /* of the textures' drift, each a second long; it may wrap at 64 */

    /* The rest are for a flow under cascades. Its velocity is the true one. */
    struct frame_field previous_fields;
    float blend;         /* from those */
    float max_drift;     /* the textures' greatest speed */
    float floor;         /* where the bed is deeper than this, depths are measured from here */
    float visible_depth; /* under the open sea's mean level, by which the bed has faded out */
};

static inline int frame_blocks_along(int cells)
{
    return (cells + FRAME_BLOCK_CELLS - 1) / FRAME_BLOCK_CELLS;
}

/* Where a cell lies. With no margin, cells go on evenly. shaders/maths/lattice.glsl has the same.
 */
static inline vec2s frame_lattice_position(const struct frame_lattice *lattice, vec2s cell)
{
    const float doubling_cells = 32, horizon_term = 0.01f, bend_start = 120, bend_end = 600;
    if (lattice->margin == 0)
        return glms_vec2_muladds(cell, lattice->cell_size, lattice->origin);
    const int sides[] = {lattice->cells.width, lattice->cells.height};
    const float margin = (float)lattice->margin;
    vec2s inside, beyond;
    for (int i = 0; i < 2; i++) {
        inside.raw[i] = glm_clamp(cell.raw[i], 0, (float)sides[i] - 1);
        const float past = glm_clamp(cell.raw[i] - inside.raw[i], -margin, margin),
                    square = glm_pow2(past / doubling_cells);
        beyond.raw[i] = past * (1 + square + horizon_term * square * square * square * square);
    }
    const float along = fabsf(beyond.x);
    beyond.y += lattice->bend * beyond.x * along / (bend_start + along * (1 + along / bend_end));
    return glms_vec2_muladds(glms_vec2_add(inside, beyond), lattice->cell_size, lattice->origin);
}

#endif
