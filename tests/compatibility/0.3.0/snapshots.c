/* Snapshots in format 2, which lie beside this. Each gives the height that it gave, 30 steps on. */
#include <math.h>
#include <stdio.h>
#include <tarn/tarn.h>

enum { SIDE = 12 };

static unsigned char bytes[1 << 21];
static int failures;

static size_t read_snapshot(const char *name)
{
    FILE *stream = fopen(name, "rb");
    if (!stream)
        return 0;
    const size_t size = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    return size;
}

static void must(tarn_result result)
{
    failures += result != TARN_OK;
}

static void check_height(const tarn_water *water, float wanted)
{
    tarn_sample sample = {0};
    must(tarn_water_sample(water, &(tarn_place){1.5f, 0.5f}, 1, &sample));
    failures += !(fabsf(sample.height / wanted - 1) < 1e-3f);
}

int main(void)
{
    float land[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        land[i] = 0.04f * (float)i - 5;
    tarn_shape *box = NULL;
    must(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {1, 0.5f, 2}}, &box));
    const tarn_shape *shapes[] = {box};

    tarn_pool *pool = NULL;
    tarn_pool_def pool_def = tarn_pool_default_def();
    pool_def.width = pool_def.height = SIDE;
    pool_def.cell_size = 0.5f;
    must(tarn_pool_create(&pool_def, &pool));
    must(tarn_pool_restore(pool, bytes, read_snapshot("pool.snapshot"), shapes, 1));
    must(tarn_pool_step(pool, 30));
    check_height(tarn_pool_water(pool), 0.003260223f);

    tarn_flow *flow = NULL;
    tarn_flow_def flow_def = tarn_flow_default_def();
    flow_def.width = flow_def.height = SIDE;
    flow_def.bed = land;
    flow_def.dispersion = 1;
    must(tarn_flow_create(&flow_def, &flow));
    must(tarn_flow_restore(flow, bytes, read_snapshot("flow.snapshot"), shapes, 1));
    must(tarn_flow_step(flow, 30));
    check_height(tarn_flow_water(flow), -0.1406051f);

    tarn_world *world = NULL;
    tarn_world_def world_def = tarn_world_default_def();
    world_def.land = (tarn_terrain){land, SIDE, SIDE, 4};
    world_def.wake_cells = 32;
    must(tarn_world_create(&world_def, &world));
    must(tarn_world_restore(world, bytes, read_snapshot("world.snapshot"), shapes, 1));
    must(tarn_world_step(world, 30));
    check_height(tarn_world_water(world), -0.1231553f);

    tarn_pool_destroy(pool);
    tarn_flow_destroy(flow);
    tarn_world_destroy(world);
    tarn_shape_destroy(box);
    return failures;
}
