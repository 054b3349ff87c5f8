/* A world's flow and bed, as textures. A state of the flow takes two layers: its currents; and its
 * slopes, level and exposure. */
#include "drawing.h"

#include <string.h>

static const float max_visible_depth = 15;

static void take_if_nearer(float *levels, uint16_t *distances, ptrdiff_t cell, ptrdiff_t from)
{
    if (distances[from] + 1 < distances[cell]) {
        distances[cell] = (uint16_t)(distances[from] + 1);
        levels[4 * cell] = levels[4 * from];
    }
}

/* Dry land takes the level of the nearest water, by a two-pass distance transform. A coarse tile
 * would otherwise carry the water up the hillside. */
static void extend_levels(tarn_drawing *drawing, int width, int height)
{
    float *levels = drawing->scratch + 2;
    const ptrdiff_t cells = (ptrdiff_t)width * height;
    for (ptrdiff_t i = width; i < cells - width; i++) {
        if (drawing->distances[i] > 0) {
            take_if_nearer(levels, drawing->distances, i, i - 1);
            take_if_nearer(levels, drawing->distances, i, i - width);
        }
    }
    for (ptrdiff_t i = cells - width - 1; i >= width; i--) {
        if (drawing->distances[i] > 0) {
            take_if_nearer(levels, drawing->distances, i, i + 1);
            take_if_nearer(levels, drawing->distances, i, i + width);
        }
    }
}

static void write_state(tarn_drawing *drawing, const tarn_state_buffer *state, int slot)
{
    if (!tarn_drawing_has(drawing, TARN_TEXTURE_FLOW))
        return;
    const tarn_world *world = drawing->def.world;
    const size_t cells = tarn_world_cells(world);
    memcpy(drawing->scratch, state->currents, cells * sizeof *state->currents);
    tarn_drawing_store(drawing, TARN_TEXTURE_FLOW, 2 * slot, drawing->scratch);
    memcpy(drawing->scratch, state->surfaces, cells * sizeof *state->surfaces);
    for (size_t i = 0; i < cells; i++) {
        const float depth = state->currents[i].depth;
        drawing->scratch[4 * i + 2] = world->bed[i] + depth + TARN_FILM_DEPTH;
        drawing->distances[i] = depth > 0 ? 0 : UINT16_MAX;
    }
    extend_levels(drawing, world->width, world->height);
    tarn_drawing_store(drawing, TARN_TEXTURE_FLOW, 2 * slot + 1, drawing->scratch);
    drawing->state_revisions[slot] = state->revision;
}

static void write_bed(tarn_drawing *drawing)
{
    const tarn_world *world = drawing->def.world;
    const float per_span = 0.5f / world->def.land.spacing;
    float *texel = drawing->scratch;
    drawing->highest_land = -TARN_FLOW_MAX_HEIGHT;
    for (int z = 0; z < world->height; z++) {
        for (int x = 0; x < world->width; x++, texel += 4) {
            const float *ground = world->ground + tarn_world_cell(world, x, z);
            texel[0] = *ground;
            texel[1] = (ground[x + 1 < world->width] - ground[-(x > 0)]) * per_span;
            texel[2] = (ground[z + 1 < world->height ? world->width : 0] -
                        ground[z > 0 ? -world->width : 0]) *
                       per_span;
            texel[3] = 0;
            drawing->highest_land = maxf(drawing->highest_land, *ground);
        }
    }
    tarn_drawing_store(drawing, TARN_TEXTURE_BED, 0, drawing->scratch);
    drawing->land_revision = world->land_revision;
}

void tarn_draw_shore(tarn_drawing *drawing, float blend)
{
    const tarn_world *world = drawing->def.world;
    if (drawing->land_revision != world->land_revision)
        write_bed(drawing);
    /* The state that was the later one stays where it is. */
    const int before = drawing->state_revisions[1] == world->before.revision, after = 1 - before;
    if (drawing->state_revisions[before] != world->before.revision || drawing->is_new)
        write_state(drawing, &world->before, before);
    if (drawing->state_revisions[after] != world->after.revision)
        write_state(drawing, &world->after, after);

    const tarn_position shift = tarn_water_shift(drawing->water);
    const float progress = maxf(tarn_world_blend(world) - (1 - blend) / (float)world->interval, 0),
                tide = tarn_world_tide(world);
    const double per_x = 1 / ((double)world->width * world->def.land.spacing),
                 per_z = 1 / ((double)world->height * world->def.land.spacing);
    tarn_set_row(drawing, TARN_ROW_CELLS, (float)per_x, (float)per_z,
                 (float)(0.5 + shift.x * per_x), (float)(0.5 + shift.z * per_z));
    tarn_set_row(drawing, TARN_ROW_FLOW, (float)world->width / TARN_RELAXATION_CELLS,
                 (float)world->height / TARN_RELAXATION_CELLS, after == 1 ? progress : 1 - progress,
                 (float)world->carried_cascades);
    drawing->frame.parameters[TARN_ROW_LEVELS][0] += tide;
    drawing->frame.parameters[TARN_ROW_LEVELS][2] = minf(max_visible_depth, 0.95f * world->floor);
    drawing->lowest += minf(tide, 0);
    drawing->highest += maxf(tide, drawing->highest_land);
}
