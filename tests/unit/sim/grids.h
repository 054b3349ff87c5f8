/* Grids for tests to work on. */
#ifndef TARN_TESTS_UNIT_SIM_GRIDS_H
#define TARN_TESTS_UNIT_SIM_GRIDS_H

#include "check.h"

static inline tarn_grid_def def_of(int width, int height, tarn_rule rule, float damping)
{
    tarn_grid_def def = tarn_grid_default_def();
    def.width = width;
    def.height = height;
    def.rule = rule;
    def.damping = damping;
    return def;
}

static inline tarn_grid *grid_of(tarn_grid_def def)
{
    tarn_grid *grid = NULL;
    assert_ok(tarn_grid_create(&def, &grid));
    return grid;
}

static inline float cell(const tarn_grid *grid, int x, int z)
{
    const tarn_heights heights = tarn_grid_heights(grid);
    return heights.cells[z * heights.stride + x];
}

static inline void add_noise(tarn_grid *grid, uint64_t seed, float size)
{
    const tarn_heights heights = tarn_grid_heights(grid);
    tarn_random random = tarn_random_seeded(seed);
    for (int z = 0; z < heights.height; z++)
        for (int x = 0; x < heights.width; x++)
            tarn_grid_poke(grid, x, z, tarn_random_between(&random, -size, size));
}

/* FNV-1a, over each height's bits. */
static inline uint64_t hash_of(tarn_heights heights)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (int z = 0; z < heights.height; z++) {
        for (int x = 0; x < heights.width; x++) {
            uint32_t bits;
            memcpy(&bits, heights.cells + z * heights.stride + x, sizeof bits);
            hash = (hash ^ bits) * UINT64_C(1099511628211);
        }
    }
    return hash;
}

static inline bool has_simd(tarn_simd simd)
{
    return tarn_simd_choose(simd, &simd) == TARN_OK;
}

#endif
