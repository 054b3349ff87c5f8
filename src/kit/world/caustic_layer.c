#include "kit/world/caustic_layer.h"

#include "kit/world/environment.h"

#include <stdlib.h>
#include <string.h>

/* Light comes in from beyond the edges too, so each block is cast with a margin. */
enum { BLOCK = 512, MIN_MARGIN = 4, MAX_MARGIN = 256 };

static const float min_sun_sine = 0.05f; /* the sine of the sun's elevation */

struct surface {
    tarn_heights heights;
    struct placement placement;
};

static int wrap_or_mirror(int index, int size, bool wraps)
{
    const int period = wraps ? size : 2 * size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

static float height_of(const struct surface *surface, int x, int z)
{
    const tarn_heights heights = surface->heights;
    const bool wraps = surface->placement.wraps;
    return heights.cells[wrap_or_mirror(z, heights.height, wraps) * heights.stride +
                         wrap_or_mirror(x, heights.width, wraps)];
}

static tarn_facet facet_of(const struct surface *surface, int x, int z)
{
    const float scale = surface->placement.height_scale / (2 * surface->placement.grid.spacing.x);
    return (tarn_facet){(height_of(surface, x + 1, z) - height_of(surface, x - 1, z)) * scale,
                        (height_of(surface, x, z + 1) - height_of(surface, x, z - 1)) * scale, 0,
                        1};
}

bool caustic_layer_fill(const struct scene *scene, float depth, float *light,
                        struct failure *failure)
{
    const struct surface surface = {scene->type->heights(scene), scene->type->placement(scene)};
    const struct extent grid = scene->grid;
    struct frame_world world = {0};
    environment_describe(scene, 0, &world);
    const vec3s sun = world.environment.sun;
    tarn_caustics_def def = tarn_caustics_default_def();
    def.spacing = surface.placement.grid.spacing.x;
    def.depth = depth;
    def.sun = (tarn_vec3){sun.x, fmaxf(sun.y, min_sun_sine), sun.z};
    def.rays = 4;
    const int margin = MIN_MARGIN + (int)fminf(0.5f * depth / def.spacing, MAX_MARGIN);
    const size_t side = (size_t)BLOCK + 2 * (size_t)margin;
    tarn_facet *facets = calloc(side * side, sizeof *facets);
    float *block_light = calloc(side * side, sizeof *block_light);
    bool valid = (facets && block_light) || fail_memory(failure);
    for (int top = 0; top < grid.height && valid; top += BLOCK) {
        for (int left = 0; left < grid.width && valid; left += BLOCK) {
            const int width = int_min(grid.width - left, BLOCK),
                      height = int_min(grid.height - top, BLOCK);
            def.width = width + 2 * margin;
            def.height = height + 2 * margin;
            for (int i = 0; i < def.width * def.height; i++)
                facets[i] =
                    facet_of(&surface, left - margin + i % def.width, top - margin + i / def.width);
            valid = succeeded(tarn_cast_caustics(&def, facets, block_light), failure);
            for (ptrdiff_t z = 0; z < height; z++)
                memcpy(light + (top + z) * grid.width + left,
                       block_light + (z + margin) * def.width + margin,
                       (size_t)width * sizeof *light);
        }
    }
    free(facets);
    free(block_light);
    return valid;
}
