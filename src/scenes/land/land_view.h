/* Render data for the land and its plants. */
#ifndef TARN_SCENES_LAND_LAND_VIEW_H
#define TARN_SCENES_LAND_LAND_VIEW_H

#include "kit/scene_image.h"
#include "scenes/land/land.h"

/* Zero-initialise. */
struct land_view {
    struct frame_bed bed;
    float *heights, *relief, *cover; /* storage for `bed`; the last two are one allocation */
    float *fall;                     /* the margin's height offset, from the land's slope */
    vec2s *block_ranges;
    float exaggeration;
    float low, high; /* of the cells, before exaggeration */

    struct frame_plant *seeds, *plants; /* on the original ground, and on the current */
    size_t seed_count, plant_count;
    struct scene_image plant_sprites;
};

/* The land as it is now. */
struct land_state {
    const float *heights;
    ptrdiff_t stride;
    tarn_flow_area changed; /* since the last frame */
    float exaggeration;     /* it is read only after land_view_invalidate */
};

/* Fills in the world's bed and plants, except the wind. Only the changed area is recomputed. */
bool land_describe(struct scene *scene, const struct land *land, struct land_state now,
                   struct land_view *view, struct frame_world *world, struct failure *failure);

/* Call when the land is replaced. */
void land_view_invalidate(struct land_view *view);
void land_view_free(struct land_view *view);

/* A cell's clamped index into the fields, which include the margin. */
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
        glms_vec2_sub(frame_lattice_position(&straight, cell),
                      frame_lattice_position(&straight, clamp_to_grid(cell, straight.cells))),
        land->scale);
}

enum { COVER_GRAVEL, COVER_SAND, COVER_EARTH, COVER_FOREST };
enum { RELIEF_SLOPE_X, RELIEF_SLOPE_Z, RELIEF_RISE, RELIEF_SKY };

/* plants.c. plants_place puts the scattered plants on the current ground, skipping any that has
 * been dug or raised. */
bool plants_scatter(const struct land *land, struct land_view *view, struct failure *failure);
void plants_place(struct land_view *view);

#endif
