/* Water that runs over land, and that land: one surface over a lattice of cells.
 *
 * The land may go on past the cells, over a margin whose cells grow ever wider. The water there is
 * that of the nearest edge. With no margin, the land is shown as a block that has been cut out. */
#ifndef TARN_FRAME_FLOW_H
#define TARN_FRAME_FLOW_H

#include "frame/data.h"

enum { FRAME_WET_BLOCK = 8 };

struct frame_flow {
    bool shown;
    struct extent cells;
    vec2s origin; /* of cell (0, 0) */
    float cell_size;
    int margin;      /* cells, on each side */
    float bend;      /* how far the margins to the west and east curve aside */
    float low, high; /* of the surface over the cells */

    /* These cover the margin too. Their origins and spacings are not used. */
    struct frame_field bed;
    struct frame_field relief; /* slopes along x and z, the rise over the edge's bed, and the share
                                  of the sky in view */
    struct frame_field cover;  /* the shares of gravel, sand, bare earth and forest */

    /* These cover only the cells. A depth is negative on a bank, by the bank's height. */
    struct frame_field current; /* the velocity as it is drawn, foam, and depth */
    struct frame_field
        surface; /* slopes along x and z, how damp the ground is, and how rough the water */
    const uint8_t
        *wet_blocks; /* for each square of FRAME_WET_BLOCK cells, whether water may show */

    float sea_depth;   /* optional: what the depth settles to, west of the cells */
    vec3s mirror;      /* reflections are drawn in the plane y = x * place.x + y + z * place.z */
    float grain;       /* metres to each of the textures' own */
    float depth_grain; /* likewise, for what counts as shallow */
    float top;         /* of the land */
    float cycles;      /* of the textures' drift, each a second long; it may wrap at 64 */
};

/* Where a cell lies, on the cells or in the margin. shaders/water/flow.vert has the same. */
static inline vec2s frame_flow_place(const struct frame_flow *flow, vec2s cell)
{
    const int sides[] = {flow->cells.width, flow->cells.height};
    vec2s inside, beyond;
    for (int i = 0; i < 2; i++) {
        inside.raw[i] = glm_clamp(cell.raw[i], 0, (float)sides[i] - 1);
        const float past = glm_clamp(cell.raw[i] - inside.raw[i], (float)-flow->margin,
                                     (float)flow->margin),
                    square = past * past / 1024;
        beyond.raw[i] = past * (1 + square + 0.01f * square * square * square * square);
    }
    beyond.y += flow->bend * beyond.x * fabsf(beyond.x) /
                (120 + fabsf(beyond.x) * (1 + fabsf(beyond.x) / 600));
    return glms_vec2_muladds(glms_vec2_add(inside, beyond), flow->cell_size, flow->origin);
}

#endif
