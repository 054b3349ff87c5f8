/* Land as a frame has it, and what grows there. */
#ifndef TARN_SCENES_LAND_LAND_VIEW_H
#define TARN_SCENES_LAND_LAND_VIEW_H

#include "kit/scene_image.h"
#include "scenes/land/land.h"

/* Start with zeros. */
struct land_view {
    struct frame_bed bed;
    float *heights, *relief, *cover; /* behind its fields; the last two are one block */
    float *fall;                     /* of the margin, along the land's own slope */
    vec2s *block_ranges;
    float exaggeration;
    float low, high; /* of the cells, before that */

    struct frame_plant *seeds, *plants; /* where they would stand on untouched ground, and do */
    size_t seed_count, plant_count;
    struct scene_image plant_sprites;
};

/* The land as it is now. */
struct land_state {
    const float *heights;
    ptrdiff_t stride;
    tarn_flow_area changed; /* since the last frame */
    float exaggeration;     /* it is read only after land_view_forget */
};

/* Fills in the world's bed and its plants, but for their wind. Only what has changed is redone. */
bool land_describe(struct scene *scene, const struct land *land, struct land_state now,
                   struct land_view *view, struct frame_world *world, struct failure *failure);

/* For when the land is new. */
void land_view_forget(struct land_view *view);
void land_view_free(struct land_view *view);

/* Into the fields, which cover the margin too. */
static inline ptrdiff_t land_view_index(const struct land_view *view, int x, int z)
{
    const struct extent size = view->bed.heights.size;
    const int margin = view->bed.lattice.margin;
    return (ptrdiff_t)int_min(int_max(z + margin, 0), size.height - 1) * size.width +
           int_min(int_max(x + margin, 0), size.width - 1);
}

/* How far past the edge a cell is, in the landscape's metres, as if the margin ran straight. */
static inline vec2s land_view_past_edge(const struct land *land, const struct land_view *view,
                                        vec2s cell)
{
    struct frame_lattice straight = view->bed.lattice;
    straight.bend = 0;
    return glms_vec2_divs(
        glms_vec2_sub(frame_lattice_place(&straight, cell),
                      frame_lattice_place(&straight, clamp_to_grid(cell, straight.cells))),
        land->scale);
}

enum { COVER_GRAVEL, COVER_SAND, COVER_EARTH, COVER_FOREST };
enum { RELIEF_SLOPE_X, RELIEF_SLOPE_Z, RELIEF_RISE, RELIEF_SKY };

/* plants.c. The second puts the seeds on the ground as it is now, but for where that has been dug.
 */
bool plants_sow(const struct land *land, struct land_view *view, struct failure *failure);
void plants_settle(struct land_view *view);

#endif
