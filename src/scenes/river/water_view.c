/* Packs the flow into the frame's fields; see struct frame_flow for the channels. */
#include "scenes/river/river.h"

#include <stdlib.h>

/* The fastest advection of textures, in texture metres a second. Any faster, they would tear. */
static const float max_texture_speed = 3.4f;
static const float wet_bank_height = 22; /* how far wetness climbs a bank, in film depths */

struct packing {
    tarn_flow_view view;
    float exaggeration, film, time_scale, max_advection_speed, froude_depth_offset;
};

/* The surface level at `to` minus that at `from`, or 0 if `to` is dry. */
static float level_difference(const struct packing *p, ptrdiff_t from, ptrdiff_t to)
{
    const tarn_flow_view *view = &p->view;
    return view->depths[to] > p->film
               ? view->bed[to] - view->bed[from] + view->depths[to] - view->depths[from]
               : 0;
}

static void pack_wet(const struct packing *p, ptrdiff_t cell, float *current, float *surface)
{
    const tarn_flow_view *view = &p->view;
    const float depth = view->depths[cell];
    const vec2s velocity = velocity_at(view, cell);
    const float speed = sqrtf(velocity.x * velocity.x + velocity.y * velocity.y),
                advection_scale =
                    p->time_scale * p->max_advection_speed /
                    sqrtf(glm_pow2(p->max_advection_speed) + glm_pow2(p->time_scale * speed)),
                froude = speed / sqrtf(TARN_GRAVITY * (depth + p->froude_depth_offset));
    current[0] = velocity.x * advection_scale;
    current[1] = velocity.y * advection_scale;
    current[2] = view->foam[cell];
    current[3] = (depth - p->film) * p->exaggeration;
    surface[0] =
        glm_clamp((level_difference(p, cell, cell + 1) - level_difference(p, cell, cell - 1)) *
                      p->exaggeration / (2 * view->cell_size),
                  -2, 2);
    surface[1] = glm_clamp((level_difference(p, cell, cell + view->stride) -
                            level_difference(p, cell, cell - view->stride)) *
                               p->exaggeration / (2 * view->cell_size),
                           -2, 2);
    surface[3] = glm_min(1.1f * froude + 0.6f * view->foam[cell], 1.3f);
}

/* A dry cell extrapolates its deepest neighbour's water at that neighbour's level. The depth then
 * crosses 0 where the surface meets the ground, not at the cell's border. */
static void pack_dry(const struct packing *p, ptrdiff_t cell, int x, int z, float *current,
                     float *surface)
{
    const tarn_flow_view *view = &p->view;
    ptrdiff_t deepest = cell;
    for (int row = z > 0 ? -1 : 0; row <= (z + 1 < view->height); row++)
        for (int column = x > 0 ? -1 : 0; column <= (x + 1 < view->width); column++)
            if (view->depths[cell + row * view->stride + column] > view->depths[deepest])
                deepest = cell + row * view->stride + column;
    const float depth_over_film = view->depths[cell] - p->film;
    if (view->depths[deepest] > p->film)
        pack_wet(p, deepest, current, surface);
    else
        current[0] = current[1] = current[2] = surface[0] = surface[1] = surface[3] = 0;
    current[3] =
        p->exaggeration *
        (view->depths[deepest] > p->film
             ? glm_min(depth_over_film, depth_over_film + level_difference(p, cell, deepest))
             : depth_over_film);
}

static bool is_near_water(const struct river *river, const struct packing *p, int first_x,
                          int first_z)
{
    const tarn_flow_view *view = &p->view;
    const int end_x = int_min(first_x + FRAME_BLOCK_CELLS + 1, view->width);
    int found = 0;
    for (int z = int_max(first_z - 1, 0);
         z < int_min(first_z + FRAME_BLOCK_CELLS + 1, view->height) && !found; z++)
        for (int x = int_max(first_x - 1, 0); x < end_x; x++)
            found |= (view->depths[z * view->stride + x] > p->film) |
                     (river->damp[z * view->width + x] > 0.8f);
    return found;
}

/* How far a cell stands over its lowest neighbour, from 0 on the flat to 1 on a steep bank. */
static float steepness_at(const tarn_flow_view *view, ptrdiff_t cell)
{
    const float *bed = view->bed + cell;
    return glm_clamp_zo(
        2 *
        (*bed - glm_min(glm_min(bed[-1], bed[1]), glm_min(bed[-view->stride], bed[view->stride]))) /
        view->cell_size);
}

/* Returns the greatest depth. */
static float pack_block(struct river *river, const struct packing *p, int first_x, int first_z,
                        bool wet)
{
    const tarn_flow_view *view = &p->view;
    float deepest = 0;
    for (int z = first_z; z < int_min(first_z + FRAME_BLOCK_CELLS, view->height); z++) {
        for (int x = first_x; x < int_min(first_x + FRAME_BLOCK_CELLS, view->width); x++) {
            const ptrdiff_t cell = z * view->stride + x, i = (ptrdiff_t)z * view->width + x;
            float *current = river->flow_view.current + 4 * i,
                  *surface = river->flow_view.surface + 4 * i;
            if (!wet)
                current[3] = -p->film * p->exaggeration;
            else if (view->depths[cell] > p->film)
                pack_wet(p, cell, current, surface);
            else
                pack_dry(p, cell, x, z, current, surface);
            /* Near the water, wetness depends on height, so that its edge does not show the cells
             * either. */
            const float bank_wetness =
                glm_clamp(1 + current[3] / (wet_bank_height * p->film * p->exaggeration), -2, 3);
            surface[2] = current[3] > 0 || (current[3] < -1.01f * p->film * p->exaggeration &&
                                            river->damp[i] == 0)
                             ? bank_wetness
                         : river->damp[i] > 0 ? river->damp[i]
                                              : -2 * steepness_at(view, cell);
            deepest = glm_max(deepest, view->depths[cell]);
        }
    }
    return deepest;
}

/* The height of the reflection plane: the mean water level, weighted toward deep cells near the
 * focus. */
static float reflection_height(const struct river *river, const struct packing *p, vec2s focus)
{
    const tarn_flow_view *view = &p->view;
    const vec2s focus_cell = land_cell(&river->site.land, focus);
    const int sample_step = 1 + int_max(view->width, view->height) / 100;
    const float falloff_squared = glm_pow2(25 * river->site.land.scale / view->cell_size);
    double sum = 0, weights = 0;
    for (int z = 0; z < view->height; z += sample_step) {
        for (int x = 0; x < view->width; x += sample_step) {
            const float depth = view->depths[z * view->stride + x];
            const float distance_squared =
                glms_vec2_distance2(focus_cell, (vec2s){{(float)x, (float)z}});
            const float weight = glm_pow2(depth / (1 + distance_squared / falloff_squared));
            sum += (double)weight * (view->bed[z * view->stride + x] + depth);
            weights += weight;
        }
    }
    return weights > 0 ? (float)(sum / weights) : river->site.land.low;
}

/* A landscape whose waves come in from the west has open sea there. */
static float sea_depth(const struct river *river)
{
    const struct land *land = &river->site.land;
    if (!land->landscape || edge_kind(river, TARN_SIDE_WEST) != TARN_FLOW_WAVES)
        return 0;
    const size_t middle_row = (size_t)land->grid.height / 2 * (size_t)land->grid.width;
    return fmaxf(river->initial_water.levels[land_cells(land) / 2] - land->ground[middle_row], 0);
}

bool flow_describe(struct river *river, struct frame_world *world, struct failure *failure)
{
    const struct land *land = &river->site.land;
    struct flow_view *view = &river->flow_view;
    if (!view->current) {
        view->current = calloc(2 * land_cells(land), 4 * sizeof(float));
        view->wet_blocks = calloc((size_t)frame_blocks_along(land->grid.width),
                                  (size_t)frame_blocks_along(land->grid.height));
        if (!view->current || !view->wet_blocks) {
            flow_view_free(view);
            return fail_memory(failure);
        }
        view->surface = view->current + 4 * land_cells(land);
    }
    const struct packing p = {tarn_flow_describe(river->flow),
                              river->site.land_view.exaggeration,
                              river->site.dry_threshold,
                              setting_float(river->site.scene.settings, RIVER_TIME_SCALE),
                              max_texture_speed * world->water.bed.ground_scale,
                              0.15f * fminf(land->scale, 1)};
    uint8_t *wet = view->wet_blocks;
    float max_depth = sea_depth(river);
    for (int z = 0; z < p.view.height; z += FRAME_BLOCK_CELLS) {
        for (int x = 0; x < p.view.width; x += FRAME_BLOCK_CELLS, wet++) {
            *wet = is_near_water(river, &p, x, z);
            max_depth = glm_max(max_depth, pack_block(river, &p, x, z, *wet));
        }
    }
    /* Under the sea in a margin, the bed falls away. */
    if (sea_depth(river) > 0)
        max_depth = fmaxf(max_depth, (land->high - world->water.bed.range.x / p.exaggeration));
    world->water.flow = (struct frame_flow){
        {view->current, 4, land->grid.width, land->grid,
         .revision = scene_new_revision(&river->site.scene), .layers = 2},
        view->wet_blocks,
        .max_depth = p.exaggeration * max_depth,
        .sea_depth = p.exaggeration * sea_depth(river),
        .reflection_height =
            p.exaggeration * reflection_height(river, &p, world->environment.focus),
        .depth_scale = p.film / 0.006f * p.exaggeration};
    return true;
}

void flow_view_free(struct flow_view *view)
{
    free(view->current);
    free(view->wet_blocks);
    *view = (struct flow_view){0};
}
