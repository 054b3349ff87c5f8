#include "scenes/basin/levels.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2 };

static const float ripple_slope = 0.062f; /* root mean square, on water that is well stirred */
static const float half_strength_slope = 0.004f; /* the mean slope that gives half of that */
/* The ripples are a breath of wind's, on a tile of this size, in slow motion. They are then scaled
 * with the pool. */
static const float ripple_tile = 5, ripple_wind = 0.95f, shortest_ripple = 0.36f;
static const double ripple_time_scale = 0.36;

static struct frame_grid grid_of(const struct levels *levels, float cell_size)
{
    return placement_centred(levels->cells, cell_size).grid;
}

static bool ensure_buffers(struct levels *levels, const struct levels_request *request,
                           tarn_shore shore, struct failure *failure)
{
    const struct extent cells = {request->heights.width + 2 * MARGIN,
                                 request->heights.height + 2 * MARGIN};
    if (extent_equal(cells, levels->cells))
        return true;
    const size_t count = (size_t)cells.width * (size_t)cells.height;
    float *memory = calloc(2 * count, sizeof(float));
    if (!memory)
        return fail_memory(failure);
    free(levels->heights);
    levels->cells = cells;
    levels->heights = memory;
    levels->shore = memory + count;
    const vec2s origin = grid_of(levels, request->cell_size).origin;
    for (int z = 0; z < cells.height; z++)
        for (int x = 0; x < cells.width; x++)
            levels->shore[z * cells.width + x] =
                tarn_shore_distance(shore, origin.x + (float)x * request->cell_size,
                                    origin.y + (float)z * request->cell_size);
    return true;
}

static int clamp_int(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

/* Extrapolates the adjacent water level into wall cells, so that the surface meets the wall
 * flat. */
static void extrapolate_into_walls(struct levels *levels, float cell_size)
{
    const int width = levels->cells.width;
    const int neighbours[] = {-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    for (int ring = 0; ring < MARGIN; ring++) {
        for (int i = width + 1; i < width * (levels->cells.height - 1) - 1; i++) {
            const float shore = levels->shore[i], inner = -(float)ring * cell_size;
            if (shore > inner + 0.25f * cell_size || shore < inner - 1.5f * cell_size)
                continue;
            int best = i;
            for (size_t j = 0; j < COUNT_OF(neighbours); j++)
                best = levels->shore[i + neighbours[j]] > levels->shore[best] + 0.01f * cell_size
                           ? i + neighbours[j]
                           : best;
            levels->heights[i] = levels->heights[best];
        }
    }
}

/* Copies the heights in, and returns the mean slope. They are clamped above the floor, and below
 * the rim within one surface triangle of the wall. */
static float copy_heights(struct levels *levels, const struct levels_request *request,
                          struct basin_bounds bounds)
{
    const tarn_heights heights = request->heights;
    const int width = levels->cells.width;
    for (int z = 0; z < levels->cells.height; z++) {
        const int row = clamp_int(z - MARGIN, 0, heights.height - 1);
        const float *cells =
            heights.cells + (request->flipped ? heights.height - 1 - row : row) * heights.stride;
        for (int x = 0; x < width; x++)
            levels->heights[z * width + x] =
                cells[clamp_int(x - MARGIN, 0, heights.width - 1)] * request->height_scale;
    }
    extrapolate_into_walls(levels, request->cell_size);
    const float triangle =
        request->cell_size * fmaxf((float)width, (float)levels->cells.height) / 30;
    double slopes = 0, count = 1;
    for (int i = 0; i < width * levels->cells.height; i++) {
        float *height = levels->heights + i;
        const float highest = 0.9f * bounds.deck + 2 * glm_max(levels->shore[i] - triangle, 0);
        *height = glm_clamp(*height, -0.9f * bounds.depth, highest);
        if (levels->shore[i] > 0 && i > width) {
            slopes += fabsf(2 * height[0] - height[-1] - height[-width]);
            count++;
        }
    }
    return (float)(slopes / count) / request->cell_size;
}

static struct frame_spectrum describe_ripples(struct scene *scene, struct levels *levels,
                                              float reach, double seconds)
{
    const double time_scale = ripple_time_scale * sqrt(ripple_tile / (double)reach),
                 loop = time_scale * scene_loop_seconds(scene);
    if (levels->ripples.spectrum.length != reach || levels->ripple_loop != loop) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = ripple_wind;
        def.wind_direction = 70;
        def.length = ripple_tile;
        def.loop = loop > 0 ? fmin(fmax(loop, 0.01), TARN_OCEAN_LONGEST_LOOP) : 0;
        tarn_ocean_plan_modes(&def, 0, levels->ripples.modes);
        wind_ripples_finish(scene, &levels->ripples, reach, shortest_ripple * reach / ripple_tile);
        levels->ripple_loop = loop;
    }
    return wind_ripples_describe(&levels->ripples, time_scale * seconds, loop);
}

bool levels_describe(struct scene *scene, struct levels *levels,
                     const struct levels_request *request, struct basin_bounds bounds,
                     struct frame *frame, struct failure *failure)
{
    if (!ensure_buffers(levels, request, bounds.shore, failure))
        return false;
    const float cell = request->cell_size, mean_slope = copy_heights(levels, request, bounds);
    const vec2s origin = grid_of(levels, cell).origin;
    struct frame_water *water = &frame->world.water;
    water->heights =
        (struct frame_field){levels->heights, 1,    levels->cells.width,      levels->cells,
                             origin,          cell, scene_new_revision(scene)};
    if (request->ripples > 0) {
        /* The least slope keeps the same shaders in use when the water comes to rest. */
        const float stirring = fmaxf(mean_slope / (mean_slope + half_strength_slope), 1e-6f);
        water->tile = describe_ripples(scene, levels, -glms_vec2_min(origin), request->seconds);
        water->tile_in_heights =
            request->ripples * ripple_slope * stirring / sqrtf(water->tile.slope_variance);
    }

    const float z_sign = request->flipped ? -1.0f : 1.0f;
    frame->grid = (struct frame_grid){
        {{origin.x + MARGIN * cell, z_sign * (origin.y + MARGIN * cell)}}, {{cell, z_sign * cell}}};
    return true;
}

void levels_free(struct levels *levels)
{
    free(levels->heights);
    memset(levels, 0, sizeof *levels);
}
