/* One small simulation of each kind behind one interface, for snapshots' tests and their fuzzer.
 * The frozen snapshots were saved from these, so their definitions must not change. */
#ifndef TARN_TESTS_UNIT_SNAPSHOTS_H
#define TARN_TESTS_UNIT_SNAPSHOTS_H

#include <stdlib.h>
#include <tarn/tarn.h>

#define MUST(result) ((result) == TARN_OK ? (void)0 : abort())

enum kind { GRID, POOL, WAVES, SEA, FLOW, KINDS };
enum { SHAPES = 3 };

struct simulation {
    tarn_grid *grid;
    tarn_pool *pool;
    tarn_waves *waves;
    tarn_sea *sea;
    tarn_flow *flow;
    tarn_shape *shapes[SHAPES];
};

/* A `side` of 16 is the usual. */
static inline struct simulation simulation_of(enum kind kind, int side, tarn_runtime runtime)
{
    struct simulation made = {0};
    tarn_sea_def sea = tarn_sea_default_def();
    sea.waves =
        (tarn_waves_def){side, 12, 1, 1.0f / 60, 2.2f, 2, 1e-3f, 3, 128, .runtime = runtime};
    sea.terrain = (tarn_terrain){(const float[]){-3, -3, -3, 1}, 2, 2, 16};
    if (kind == GRID)
        MUST(tarn_grid_create(&(tarn_grid_def){side, 12, TARN_RULE_WAVE, 0.99f, 0.2f,
                                               TARN_EDGES_WRAP, .runtime = runtime},
                              &made.grid));
    else if (kind == POOL)
        MUST(tarn_pool_create(
            &(tarn_pool_def){side, 12, 0.4f, 1.0f / 60, {1, 0.99f}, .runtime = runtime},
            &made.pool));
    else if (kind == WAVES)
        MUST(tarn_waves_create(&sea.waves, &made.waves));
    else if (kind == SEA)
        MUST(tarn_sea_create(&sea, &made.sea));
    else
        MUST(tarn_flow_create(
            &(tarn_flow_def){side, 12, 0.5f, NULL, 1.0f / 60, 0.03f, 0, 4, 100, runtime},
            &made.flow));
    tarn_flow_fill(made.flow, 0.4f);
    static const tarn_vec3 sizes[SHAPES] = {
        {1, 0.5f, 1.2f}, {0.7f, 0.7f, 0.7f}, {0.5f, 0.5f, 1.5f}};
    for (int i = 0; i < SHAPES; i++)
        MUST(tarn_shape_create(&(tarn_shape_def){(tarn_shape_kind)i, sizes[i]}, &made.shapes[i]));
    return made;
}

static inline void simulation_drop(struct simulation *it)
{
    tarn_grid_destroy(it->grid);
    tarn_pool_destroy(it->pool);
    tarn_waves_destroy(it->waves);
    tarn_sea_destroy(it->sea);
    tarn_flow_destroy(it->flow);
    for (int i = 0; i < SHAPES; i++)
        tarn_shape_destroy(it->shapes[i]);
}

static inline void simulation_step(const struct simulation *it, int steps)
{
    MUST(it->grid    ? tarn_grid_step(it->grid, steps)
         : it->pool  ? tarn_pool_step(it->pool, steps)
         : it->waves ? tarn_waves_step(it->waves, steps)
         : it->flow  ? tarn_flow_step(it->flow, steps)
                     : tarn_sea_step(it->sea, steps));
}

static inline tarn_heights simulation_heights(const struct simulation *it)
{
    const tarn_flow_view flow = tarn_flow_describe(it->flow);
    return it->flow    ? (tarn_heights){flow.depths, flow.stride, flow.width, flow.height}
           : it->grid  ? tarn_grid_heights(it->grid)
           : it->pool  ? tarn_pool_heights(it->pool, TARN_POOL_HEIGHTS)
           : it->waves ? tarn_waves_heights(it->waves)
                       : tarn_sea_heights(it->sea);
}

static inline tarn_result simulation_save(const struct simulation *it, void *bytes, size_t capacity,
                                          size_t *size)
{
    return it->grid    ? tarn_grid_save(it->grid, bytes, capacity, size)
           : it->pool  ? tarn_pool_save(it->pool, bytes, capacity, size)
           : it->waves ? tarn_waves_save(it->waves, bytes, capacity, size)
           : it->flow  ? tarn_flow_save(it->flow, bytes, capacity, size)
                       : tarn_sea_save(it->sea, bytes, capacity, size);
}

static inline tarn_result simulation_restore(const struct simulation *it, const void *bytes,
                                             size_t size, size_t shape_count)
{
    const tarn_shape *const shapes[SHAPES] = {it->shapes[0], it->shapes[1], it->shapes[2]};
    return it->grid    ? tarn_grid_restore(it->grid, bytes, size)
           : it->pool  ? tarn_pool_restore(it->pool, bytes, size, shapes, shape_count)
           : it->waves ? tarn_waves_restore(it->waves, bytes, size)
           : it->flow  ? tarn_flow_restore(it->flow, bytes, size, shapes, shape_count)
                       : tarn_sea_restore(it->sea, bytes, size, shapes, shape_count);
}

static inline uint64_t mixed(uint64_t hash, uint64_t word)
{
    hash = (hash + word + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static inline uint64_t word_of(const unsigned char *bytes)
{
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24;
}

/* Gives the bytes the checksum that a saved snapshot would have. */
static inline void reseal(unsigned char *bytes, size_t size)
{
    const size_t end = size - 8, blocks = end / 32;
    uint64_t hash = end;
    for (size_t lane = 0; lane < 8; lane++) {
        uint64_t sum = 0, weighted = 0;
        for (size_t block = 0; block < blocks; block++) {
            sum += word_of(bytes + 32 * block + 4 * lane);
            weighted += (blocks - block) * word_of(bytes + 32 * block + 4 * lane);
        }
        hash = mixed(mixed(hash, sum), weighted);
    }
    for (size_t at = 32 * blocks; at < end; at += 4)
        hash = mixed(hash, word_of(bytes + at));
    for (size_t i = 0; i < 8; i++)
        bytes[end + i] = (unsigned char)(hash >> 8 * i);
}

#endif
