/* What the tests of worlds share. */
#ifndef TARN_TESTS_UNIT_SIM_WORLDS_H
#define TARN_TESTS_UNIT_SIM_WORLDS_H

#include "check.h"

typedef double land_function(double x, double z);

/* No wind and no wakes, in ten steps a second. */
static inline tarn_world_def calm_def(int width, int height, float cell_size)
{
    tarn_world_def def = tarn_world_default_def();
    def.land = (tarn_terrain){NULL, width, height, cell_size};
    def.weather.wind = 0;
    def.wake_windows = 0;
    def.step_seconds = 0.1f;
    return def;
}

static inline tarn_world *make_world(tarn_world_def def, land_function *land)
{
    const int width = def.land.width, height = def.land.height;
    float *heights = must_allocate((size_t)width * (size_t)height, sizeof *heights);
    for (int z = 0; z < height; z++)
        for (int x = 0; x < width; x++)
            heights[z * width + x] = (float)land((x - (width - 1) / 2.0) * def.land.spacing,
                                                 (z - (height - 1) / 2.0) * def.land.spacing);
    def.land.heights = heights;
    tarn_world *world;
    assert_ok(tarn_world_create(&def, &world));
    free(heights);
    return world;
}

static inline tarn_sample sample_at(tarn_water *water, double x, double z)
{
    tarn_sample sample;
    assert_ok(tarn_water_sample(water, &(tarn_place){(float)x, (float)z}, 1, &sample));
    return sample;
}

static inline tarn_sample water_at(tarn_world *world, double x, double z)
{
    return sample_at(tarn_world_water(world), x, z);
}

struct snapshot {
    unsigned char *bytes;
    size_t size;
};

static inline struct snapshot save_world(tarn_world *world)
{
    struct snapshot saved;
    assert_ok(tarn_world_save(world, NULL, 0, &saved.size));
    saved.bytes = must_allocate(saved.size, 1);
    assert_ok(tarn_world_save(world, saved.bytes, saved.size, &saved.size));
    return saved;
}

static inline void assert_same(tarn_world *a, tarn_world *b)
{
    const struct snapshot first = save_world(a), second = save_world(b);
    assert_int_equal(first.size, second.size);
    assert_int_equal(memcmp(first.bytes, second.bytes, first.size), 0);
    free(first.bytes);
    free(second.bytes);
}

static inline double level_bed(double x, double z)
{
    (void)x, (void)z;
    return -15;
}

/* A 1 in 20 beach, which faces -z and whose waterline is at z = 40. */
static inline double beach(double x, double z)
{
    (void)x;
    return fmax((z - 40) / 20, -10);
}

#endif
