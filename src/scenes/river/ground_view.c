/* The river's land as a frame has it, and what grows there. Only what has been touched is redone.
 */
#include "scenes/river/river.h"

#include <stb_perlin.h>
#include <stdlib.h>

enum { MARGIN = 96, MAX_SEEDS = 9000, HOLLOW_CELLS = 3 };
enum { SPRITE_TUFT = 0, SPRITE_BUSH = 2, SPRITE_FIR = 4, SPRITE_CROWN = 6 };

/* Of the fields that cover the margin. */
static ptrdiff_t index_of(const struct frame_flow *stream, int x, int z)
{
    const struct extent size = stream->bed.size;
    return (ptrdiff_t)int_min(int_max(z + stream->margin, 0), size.height - 1) * size.width +
           int_min(int_max(x + stream->margin, 0), size.width - 1);
}

static vec2s place_of(const struct frame_flow *stream, int x, int z)
{
    return frame_flow_place(stream, (vec2s){{(float)x, (float)z}});
}

static vec2s nearest_to(const struct frame_flow *stream, int x, int z)
{
    return clamp_to_grid((vec2s){{(float)x, (float)z}}, stream->cells);
}

/* How far past the edge a cell is, in the landscape's metres, as if the margin ran straight. */
static vec2s past_edge(const struct river *river, int x, int z)
{
    struct frame_flow straight = river->scenery.stream;
    straight.bend = 0;
    return glms_vec2_divs(glms_vec2_sub(place_of(&straight, x, z),
                                        frame_flow_place(&straight, nearest_to(&straight, x, z))),
                          river->site.scale);
}

/* What covers the untouched ground. A map's is only grass and rock, which the shader finds. */
static void survey_cell(struct river *river, int x, int z)
{
    const struct site *site = &river->site;
    struct river_scenery *scenery = &river->scenery;
    const ptrdiff_t i = index_of(&scenery->stream, x, z);
    const vec2s past = past_edge(river, x, z),
                edge = frame_flow_place(&scenery->stream, nearest_to(&scenery->stream, x, z)),
                place = glms_vec2_add(glms_vec2_divs(edge, site->scale), past);
    const struct spot spot = site_spot(site, edge);
    const float out = glms_vec2_norm(past),
                rise = out > 0 ? site->landscape->beyond(place.x, place.y, past) : 0,
                wood = glm_smoothstep(-0.25f, 0.05f,
                                      stb_perlin_noise3(place.x / 47, place.y / 47, 3.3f, 0, 0, 0) +
                                          out / 900),
                shore = glm_smoothstep(2.5f, 0.8f, rise),
                inland = glm_smoothstep(1, 4, rise + spot.ground - fmaxf(spot.level, 0));
    scenery->beyond[i] = -site->landscape->fall * past.x * site->scale;
    scenery->relief[4 * i + 2] = rise * site->scale * scenery->exaggeration;
    scenery->cover[4 * i] = spot.gravel * shore;
    scenery->cover[4 * i + 1] =
        spot.sand * glm_smoothstep(3, 1.5f, out > 0 && rise > 0 ? rise + spot.ground : rise);
    scenery->cover[4 * i + 3] = glm_lerp(spot.forest, wood * inland, glm_smoothstep(0, 14, out));
}

static void raise_cell(struct river *river, const tarn_flow_view *view, int x, int z)
{
    struct river_scenery *scenery = &river->scenery;
    const ptrdiff_t i = index_of(&scenery->stream, x, z);
    const vec2s cell = nearest_to(&scenery->stream, x, z);
    const float bed = view->bed[(int)cell.y * view->stride + (int)cell.x],
                moved = fabsf(bed - river->site.ground[(int)cell.y * view->width + (int)cell.x]);
    scenery->bed[i] =
        (bed + scenery->beyond[i]) * scenery->exaggeration + scenery->relief[4 * i + 2];
    scenery->cover[4 * i + 2] = glm_smoothstep(0, 0.2f * river->site.scale, moved);
    scenery->low = glm_min(scenery->low, bed);
    scenery->high = glm_max(scenery->high, bed);
}

/* Hollows and the floor of a wood see less of the sky. */
static void shade_cell(struct river_scenery *scenery, int x, int z)
{
    const struct frame_flow *stream = &scenery->stream;
    const ptrdiff_t i = index_of(stream, x, z);
    const float *bed = scenery->bed;
    const vec2s across = glms_vec2_sub(place_of(stream, x + 1, z), place_of(stream, x - 1, z)),
                down = glms_vec2_sub(place_of(stream, x, z + 1), place_of(stream, x, z - 1));
    const float along_z =
                    (bed[index_of(stream, x, z + 1)] - bed[index_of(stream, x, z - 1)]) / down.y,
                round = (bed[index_of(stream, x + HOLLOW_CELLS, z)] +
                         bed[index_of(stream, x - HOLLOW_CELLS, z)] - 2 * bed[i]) /
                            across.x +
                        (bed[index_of(stream, x, z + HOLLOW_CELLS)] +
                         bed[index_of(stream, x, z - HOLLOW_CELLS)] - 2 * bed[i]) /
                            down.y;
    scenery->relief[4 * i] = glm_clamp(
        (bed[index_of(stream, x + 1, z)] - bed[index_of(stream, x - 1, z)] - along_z * across.y) /
            across.x,
        -9, 9);
    scenery->relief[4 * i + 1] = glm_clamp(along_z, -9, 9);
    scenery->relief[4 * i + 3] =
        glm_clamp(1 - 0.15f * round, 0.55f, 1.1f) * (1 - 0.3f * scenery->cover[4 * i + 3]);
}

/* A seed's root holds its cell. Those are spread evenly over the cells, so far woods are thinner,
 * and their trees are drawn larger. */
static void sow(struct river *river)
{
    enum { TRIES = 60000 };
    struct river_scenery *scenery = &river->scenery;
    const struct frame_flow *stream = &scenery->stream;
    tarn_random random = tarn_random_seeded(11);
    const float spread = (float)stream->bed.size.width * (float)stream->bed.size.height *
                         glm_pow2(stream->cell_size / river->site.scale) / TRIES;
    for (int n = 0; n < TRIES && scenery->seed_count < MAX_SEEDS; n++) {
        const int x = tarn_random_below(&random, stream->bed.size.width) - MARGIN,
                  z = tarn_random_below(&random, stream->bed.size.height) - MARGIN;
        const float *cover = scenery->cover + 4 * index_of(stream, x, z),
                    *relief = scenery->relief + 4 * index_of(stream, x, z);
        const float luck = tarn_random_between(&random, 0, 1) / spread,
                    size = tarn_random_between(&random, 0, 1),
                    kind = tarn_random_between(&random, 0, 1),
                    out = glms_vec2_norm(past_edge(river, x, z));
        const vec2s cell = glms_vec2_sub(place_of(stream, x + 1, z + 1), place_of(stream, x, z));
        const float room = fabsf(cell.x * cell.y) / glm_pow2(stream->cell_size);
        if (cover[0] > 0.3f || hypotf(relief[0], relief[1]) > 1.1f || out > 450)
            continue;
        const float clump =
            stb_perlin_noise3((float)x / 9, (float)z / 9, 1.5f, 0, 0, 0) + 2 * cover[0] + cover[1];
        struct frame_plant plant = {xyz((float)x, 0, (float)z), .seen_from = 1e4f};
        if (luck < glm_pow2(cover[3]) * fminf(0.05f * room, 0.14f))
            plant = (struct frame_plant){
                plant.root, (5.5f + 4.5f * size) * (1 + out / 170),
                (float)((kind < 0.75f ? SPRITE_FIR : SPRITE_CROWN) + n % 2), 0.03f, 1e4f};
        else if (luck > 1 / spread - 0.012f - 0.12f * cover[3] * (1 - cover[3]) &&
                 cover[1] < 0.3f && out < 40)
            plant = (struct frame_plant){plant.root, 1.1f + 1.8f * size * size,
                                         SPRITE_BUSH + (float)(n % 2), 0.04f, 300};
        else if (kind < 0.9f * clump && cover[3] < 0.3f && cover[1] < 0.75f && out == 0)
            plant = (struct frame_plant){plant.root, 0.55f + 0.6f * size * size,
                                         SPRITE_TUFT + (float)(cover[1] > 0.1f), 0.07f, 90};
        plant.size *= river->site.scale;
        plant.sway *= river->site.scale;
        plant.seen_from *= river->site.scale;
        if (plant.size > 0)
            scenery->seeds[scenery->seed_count++] = plant;
    }
}

static void plant(struct river_scenery *scenery)
{
    scenery->plant_count = 0;
    for (const struct frame_plant *seed = scenery->seeds;
         seed < scenery->seeds + scenery->seed_count; seed++) {
        const ptrdiff_t i = index_of(&scenery->stream, (int)seed->root.x, (int)seed->root.z);
        const vec2s place = place_of(&scenery->stream, (int)seed->root.x, (int)seed->root.z);
        scenery->plants[scenery->plant_count] = *seed;
        scenery->plants[scenery->plant_count].root = xyz(place.x, scenery->bed[i], place.y);
        scenery->plant_count += scenery->cover[4 * i + 2] < 0.5f;
    }
}

static bool allocate(struct river *river, struct failure *failure)
{
    const struct site *site = &river->site;
    struct river_scenery *scenery = &river->scenery;
    const int margin = site->landscape ? MARGIN : 0;
    const struct extent size = {site->grid.width + 2 * margin, site->grid.height + 2 * margin};
    const size_t count = (size_t)size.width * (size_t)size.height;
    *scenery = (struct river_scenery){.bed = calloc(count, sizeof(float)),
                                      .relief = calloc(count, 4 * sizeof(float)),
                                      .cover = calloc(count, 4 * sizeof(float)),
                                      .current = calloc(site_cells(site), 4 * sizeof(float)),
                                      .surface = calloc(site_cells(site), 4 * sizeof(float)),
                                      .beyond = calloc(count, sizeof(float)),
                                      .wet_blocks =
                                          calloc((size_t)site->grid.width / FRAME_WET_BLOCK + 1,
                                                 (size_t)site->grid.height / FRAME_WET_BLOCK + 1),
                                      .seeds = calloc(MAX_SEEDS, sizeof(struct frame_plant)),
                                      .plants = calloc(MAX_SEEDS, sizeof(struct frame_plant)),
                                      .exaggeration = river_exaggeration(river),
                                      .low = site->low,
                                      .high = site->high};
    if (!scenery->bed || !scenery->relief || !scenery->cover || !scenery->current ||
        !scenery->surface || !scenery->beyond || !scenery->wet_blocks || !scenery->seeds ||
        !scenery->plants) {
        river_scenery_free(scenery);
        return fail_memory(failure);
    }
    scenery->stream =
        (struct frame_flow){true,
                            site->grid,
                            site_place(site, 0, 0),
                            site->cell_size,
                            margin,
                            site->landscape ? site->landscape->bend : 0,
                            .bed = {scenery->bed, 1, size.width, size},
                            .relief = {scenery->relief, 4, size.width, size},
                            .cover = {scenery->cover, 4, size.width, size},
                            .current = {scenery->current, 4, site->grid.width, site->grid},
                            .surface = {scenery->surface, 4, site->grid.width, site->grid},
                            .wet_blocks = scenery->wet_blocks};
    for (int z = -margin; site->landscape && z < site->grid.height + margin; z++)
        for (int x = -margin; x < site->grid.width + margin; x++)
            survey_cell(river, x, z);
    river->touched = (tarn_flow_area){0, 0, site->grid.width, site->grid.height};
    return true;
}

bool ground_describe(struct river *river, struct failure *failure)
{
    struct river_scenery *scenery = &river->scenery;
    struct frame_flow *stream = &scenery->stream;
    const bool first = !stream->shown;
    if (first && !allocate(river, failure))
        return false;
    const tarn_flow_area area = river->touched;
    if (area.width == 0)
        return true;
    /* The margin follows the edge beside it. */
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    const int west = area.x <= HOLLOW_CELLS ? -stream->margin : area.x - HOLLOW_CELLS,
              north = area.z <= HOLLOW_CELLS ? -stream->margin : area.z - HOLLOW_CELLS,
              east = area.x + area.width + HOLLOW_CELLS >= view.width
                         ? view.width + stream->margin
                         : area.x + area.width + HOLLOW_CELLS,
              south = area.z + area.height + HOLLOW_CELLS >= view.height
                          ? view.height + stream->margin
                          : area.z + area.height + HOLLOW_CELLS;
    for (int z = north; z < south; z++)
        for (int x = west; x < east; x++)
            raise_cell(river, &view, x, z);
    for (int z = north; z < south; z++)
        for (int x = west; x < east; x++)
            shade_cell(scenery, x, z);
    if (first && river->site.landscape)
        sow(river);
    plant(scenery);
    stream->bed.revision = stream->relief.revision = stream->cover.revision =
        scene_new_revision(&river->scene);
    river->touched = (tarn_flow_area){0};
    return true;
}

void river_scenery_free(struct river_scenery *scenery)
{
    void *const arrays[] = {scenery->bed,        scenery->relief,  scenery->cover,
                            scenery->current,    scenery->surface, scenery->beyond,
                            scenery->wet_blocks, scenery->seeds,   scenery->plants};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    *scenery = (struct river_scenery){0};
}
