/* What the bindings are compared with. `reference FOLDER` writes a snapshot of each kind of water
 * and an ocean's textures. `reference` alone prints the best microseconds for an ocean's step and
 * for 1,000 samples. */
#include <tarn/tarn.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 32, STEPS = 30, PLACES = 1000, CAPACITY = 1 << 24 };

static unsigned char bytes[CAPACITY];

static void must(tarn_result result)
{
    if (result == TARN_OK)
        return;
    fprintf(stderr, "%s\n", tarn_result_message(result));
    exit(1);
}

static void write_file(const char *folder, const char *name, size_t size)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        exit(1);
}

#define STEP_AND_SAVE(kind, name) \
    must(tarn_##kind##_step(kind, STEPS)); \
    must(tarn_##kind##_save(kind, bytes, sizeof bytes, &size)); \
    write_file(folder, name ".snapshot", size)

static void write_textures(const char *folder, tarn_ocean *ocean)
{
    tarn_drawing *drawing;
    tarn_drawing_def def = tarn_drawing_default_def();
    const tarn_draw_view view = tarn_draw_default_view();
    def.ocean = ocean;
    must(tarn_drawing_create(&def, &drawing));
    must(tarn_drawing_update(drawing, &view));
    size_t size = 0;
    for (int kind = TARN_TEXTURE_DISPLACEMENTS; kind <= TARN_TEXTURE_WAKES; kind++) {
        const tarn_texture *texture = &tarn_drawing_frame(drawing)->textures[kind];
        memcpy(bytes + size, texture->texels, texture->layer_bytes * (size_t)texture->layers);
        size += texture->layer_bytes * (size_t)texture->layers;
    }
    write_file(folder, "ocean.textures", size);
    tarn_drawing_destroy(drawing);
}

static void write_snapshots(const char *folder)
{
    size_t size;
    tarn_grid *grid;
    tarn_grid_def grid_def = tarn_grid_default_def();
    tarn_grid_scale scale = tarn_grid_default_scale();
    grid_def.width = grid_def.height = 65;
    grid_def.damping = 0.99f;
    scale.cell_size = 0.25f;
    must(tarn_grid_create(&grid_def, &grid));
    must(tarn_grid_set_scale(grid, &scale));
    must(tarn_grid_drop(grid, 36, 40, 4, 0.5f));
    STEP_AND_SAVE(grid, "grid");

    tarn_pool *pool;
    tarn_pool_def pool_def = tarn_pool_default_def();
    pool_def.width = pool_def.height = 65;
    pool_def.cell_size = 0.25f;
    must(tarn_pool_create(&pool_def, &pool));
    must(tarn_pool_drop(pool, 36, 40, 4, 0.5f));
    STEP_AND_SAVE(pool, "pool");

    float land[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            land[z][x] = 3 - (float)((x - 12) * (x - 12) + (z - 16) * (z - 16)) / 32;
    tarn_flow *flow;
    tarn_flow_def flow_def = tarn_flow_default_def();
    flow_def.width = flow_def.height = SIDE;
    flow_def.cell_size = 4;
    flow_def.bed = land[0];
    must(tarn_flow_create(&flow_def, &flow));
    must(tarn_flow_fill(flow, 0));
    must(tarn_flow_pour(flow, (tarn_place){1, 2}, 8, 32));
    STEP_AND_SAVE(flow, "flow");

    tarn_world *world;
    tarn_world_def world_def = tarn_world_default_def();
    world_def.land = (tarn_terrain){land[0], SIDE, SIDE, 4};
    world_def.weather.wind = 10;
    must(tarn_world_create(&world_def, &world));
    STEP_AND_SAVE(world, "world");

    tarn_ocean *ocean;
    tarn_ocean_def ocean_def = tarn_ocean_default_def();
    ocean_def.wind = 12;
    ocean_def.ripple_cells = 256;
    must(tarn_ocean_create(&ocean_def, &ocean));
    must(tarn_ocean_splash(ocean, (tarn_place){1, 2}, 0.5f, 1));
    STEP_AND_SAVE(ocean, "ocean");
    write_textures(folder, ocean);

    tarn_shape *box;
    tarn_body_id id;
    tarn_body_def body = tarn_body_default_def();
    must(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {2, 1, 5}}, &box));
    body.shape = box;
    body.density = 0.25f;
    must(tarn_ocean_add_body(ocean, &body, &id));
    must(tarn_ocean_steer(ocean, id, &(tarn_helm){4, 0.5f}));
    STEP_AND_SAVE(ocean, "boat");

    tarn_grid_destroy(grid);
    tarn_pool_destroy(pool);
    tarn_flow_destroy(flow);
    tarn_world_destroy(world);
    tarn_ocean_destroy(ocean);
    tarn_shape_destroy(box);
}

static double microseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 100000) * 1e6 + (double)now.tv_nsec / 1e3;
}

static void print_costs(void)
{
    static tarn_place places[PLACES];
    static tarn_sample samples[PLACES];
    for (int i = 0; i < PLACES; i++)
        places[i] = (tarn_place){(float)(i * 37 % 200), (float)(i * 91 % 203)};
    tarn_ocean *ocean;
    const tarn_ocean_def def = tarn_ocean_default_def();
    must(tarn_ocean_create(&def, &ocean));
    for (int samples_now = 0; samples_now < 2; samples_now++) {
        double best = 1e30;
        for (int i = 0; i < 500; i++) {
            const double start = microseconds();
            must(samples_now ? tarn_water_sample(tarn_ocean_water(ocean), places, PLACES, samples)
                             : tarn_ocean_step(ocean, 1));
            const double taken = microseconds() - start;
            best = taken < best ? taken : best;
        }
        printf("%.1f\n", best);
    }
    tarn_ocean_destroy(ocean);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        write_snapshots(argv[1]);
    else
        print_costs();
    return 0;
}
