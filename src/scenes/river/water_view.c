/* The river's water as a frame has it. */
#include "scenes/river/river.h"

/* Textures that drifted more of their own metres in a second would tear. */
static const float fastest_drift = 3.4f;
static const float wetted_films = 22; /* how far up a bank the damp reaches */

struct packing {
    tarn_flow_view view;
    float exaggeration, film, pace, max_drift, calm;
};

/* The level that a cell shows to a neighbour, from that one's level. A bank shows none. */
static float rise_to(const struct packing *p, ptrdiff_t from, ptrdiff_t to)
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
                drift = p->pace * p->max_drift /
                        sqrtf(glm_pow2(p->max_drift) + glm_pow2(p->pace * speed)),
                froude = speed / sqrtf(TARN_GRAVITY * (depth + p->calm));
    current[0] = velocity.x * drift;
    current[1] = velocity.y * drift;
    current[2] = view->foam[cell];
    current[3] = (depth - p->film) * p->exaggeration;
    surface[0] = glm_clamp((rise_to(p, cell, cell + 1) - rise_to(p, cell, cell - 1)) *
                               p->exaggeration / (2 * view->cell_size),
                           -2, 2);
    surface[1] =
        glm_clamp((rise_to(p, cell, cell + view->stride) - rise_to(p, cell, cell - view->stride)) *
                      p->exaggeration / (2 * view->cell_size),
                  -2, 2);
    surface[3] = glm_min(1.1f * froude + 0.6f * view->foam[cell], 1.3f);
}

/* A bank takes its deepest neighbour's water, at that one's level. So the depth passes through 0
 * where the level meets the ground, not at the cell's border. */
static void pack_dry(const struct packing *p, ptrdiff_t cell, int x, int z, float *current,
                     float *surface)
{
    const tarn_flow_view *view = &p->view;
    ptrdiff_t deepest = cell;
    for (int row = z > 0 ? -1 : 0; row <= (z + 1 < view->height); row++)
        for (int column = x > 0 ? -1 : 0; column <= (x + 1 < view->width); column++)
            if (view->depths[cell + row * view->stride + column] > view->depths[deepest])
                deepest = cell + row * view->stride + column;
    const float own = view->depths[cell] - p->film;
    if (view->depths[deepest] > p->film)
        pack_wet(p, deepest, current, surface);
    else
        current[0] = current[1] = current[2] = surface[0] = surface[1] = surface[3] = 0;
    current[3] =
        p->exaggeration *
        (view->depths[deepest] > p->film ? glm_min(own, own + rise_to(p, cell, deepest)) : own);
}

static bool is_near_water(const struct river *river, const struct packing *p, int first_x,
                          int first_z)
{
    const tarn_flow_view *view = &p->view;
    const int end_x = int_min(first_x + FRAME_WET_BLOCK + 1, view->width);
    int found = 0;
    for (int z = int_max(first_z - 1, 0);
         z < int_min(first_z + FRAME_WET_BLOCK + 1, view->height) && !found; z++)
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

/* Returns the highest level. */
static float pack_block(struct river *river, const struct packing *p, int first_x, int first_z,
                        bool wet)
{
    const tarn_flow_view *view = &p->view;
    float highest = -INFINITY;
    for (int z = first_z; z < int_min(first_z + FRAME_WET_BLOCK, view->height); z++) {
        for (int x = first_x; x < int_min(first_x + FRAME_WET_BLOCK, view->width); x++) {
            const ptrdiff_t cell = z * view->stride + x, i = (ptrdiff_t)z * view->width + x;
            float *current = river->scenery.current + 4 * i,
                  *surface = river->scenery.surface + 4 * i;
            if (!wet)
                current[3] = -p->film * p->exaggeration;
            else if (view->depths[cell] > p->film)
                pack_wet(p, cell, current, surface);
            else
                pack_dry(p, cell, x, z, current, surface);
            /* By the water, dampness goes with height, so that its edge shows no cells either. */
            const float splashed =
                glm_clamp(1 + current[3] / (wetted_films * p->film * p->exaggeration), -2, 3);
            surface[2] = current[3] > 0 || (current[3] < -1.01f * p->film * p->exaggeration &&
                                            river->damp[i] == 0)
                             ? splashed
                         : river->damp[i] > 0 ? river->damp[i]
                                              : -2 * steepness_at(view, cell);
            highest = glm_max(highest, view->bed[cell] + view->depths[cell]);
        }
    }
    return highest;
}

/* The level of the water about the focus, where calm and deep water counts most. */
static float mirror_level(const struct river *river, const struct packing *p, vec2s focus)
{
    const tarn_flow_view *view = &p->view;
    const vec2s middle = site_cell(&river->site, focus);
    const int every = 1 + int_max(view->width, view->height) / 100;
    const float near = glm_pow2(25 * river->site.scale / view->cell_size);
    double sum = 0, weights = 0;
    for (int z = 0; z < view->height; z += every) {
        for (int x = 0; x < view->width; x += every) {
            const float depth = view->depths[z * view->stride + x],
                        weight = glm_pow2(depth / (1 + glms_vec2_distance2(
                                                           middle, (vec2s){{(float)x, (float)z}}) /
                                                           near));
            sum += (double)weight * (view->bed[z * view->stride + x] + depth);
            weights += weight;
        }
    }
    return weights > 0 ? (float)(sum / weights) : river->site.low;
}

void water_describe(struct river *river, vec2s focus)
{
    struct river_scenery *scenery = &river->scenery;
    struct frame_flow *stream = &scenery->stream;
    const struct packing p = {tarn_flow_describe(river->flow),
                              scenery->exaggeration,
                              river_film(river),
                              setting_float(river->scene.settings, RIVER_TIME_SCALE),
                              fastest_drift * stream->grain,
                              0.15f * fminf(river->site.scale, 1)};
    uint8_t *wet = scenery->wet_blocks;
    stream->high = scenery->high;
    for (int z = 0; z < p.view.height; z += FRAME_WET_BLOCK) {
        for (int x = 0; x < p.view.width; x += FRAME_WET_BLOCK, wet++) {
            *wet = is_near_water(river, &p, x, z);
            stream->high = glm_max(stream->high, pack_block(river, &p, x, z, *wet));
        }
    }
    stream->high *= p.exaggeration;
    stream->low = scenery->low * p.exaggeration - 3 * river->site.scale;
    stream->top = fmaxf(river->site.high * p.exaggeration, stream->low + 9 * river->site.scale);
    stream->depth_grain = p.film / 0.006f * p.exaggeration;
    stream->mirror = xyz(0, p.exaggeration * mirror_level(river, &p, focus), 0);
    stream->current.revision = stream->surface.revision = scene_new_revision(&river->scene);
}
