/* Real threads, for ThreadSanitizer to watch: two simulations at once, each with workers of its
 * own. */
#include "sim/grids.h"

#include <pthread.h>

enum { WORKERS = 3 };

struct fraction {
    tarn_task *task;
    void *job;
    size_t first, count;
};

static void *run_fraction(void *context)
{
    const struct fraction *fraction = context;
    for (size_t i = fraction->first; i < fraction->count; i += WORKERS)
        fraction->task(fraction->job, i);
    return NULL;
}

static void threaded_for(tarn_task *task, void *job, size_t count, void *calls)
{
    ++*(int *)calls;
    pthread_t threads[WORKERS];
    struct fraction fractions[WORKERS];
    for (size_t i = 0; i < WORKERS; i++) {
        fractions[i] = (struct fraction){task, job, i, count};
        if (pthread_create(&threads[i], NULL, run_fraction, &fractions[i]) != 0)
            abort();
    }
    for (size_t i = 0; i < WORKERS; i++)
        pthread_join(threads[i], NULL);
}

/* cmocka's assertions are for the main thread alone. */
static void must(tarn_result result)
{
    if (result != TARN_OK)
        abort();
}

struct trial {
    tarn_runtime runtime;
    const tarn_shape *box; /* shared by all */
    int calls;
    uint64_t hashes[7];
};

static uint64_t run_grid(const tarn_runtime *runtime)
{
    enum { SIDE = 768 };
    tarn_grid_def def = def_of(SIDE, SIDE, TARN_RULE_WAVE, 0.99f);
    def.runtime = *runtime;
    tarn_grid *grid;
    tarn_surface *surface;
    tarn_vertices vertices;
    must(tarn_grid_create(&def, &grid));
    must(tarn_surface_create(grid, &surface));
    must(tarn_grid_poke_line(grid, (tarn_place){0, 0}, (tarn_place){200, SIDE}, 9));
    must(tarn_grid_step(grid, 9));
    add_noise(grid, 1, 9);
    must(tarn_surface_step(surface, 5, TARN_NORMALS_AVERAGED, &vertices));
    must(tarn_surface_update(surface, 0.5f, TARN_NORMALS_CORNER, &vertices));

    tarn_refraction_def picture = tarn_refraction_default_def(SIDE / 2, SIDE / 2);
    picture.runtime = *runtime;
    uint8_t *pixels = must_allocate((size_t)SIDE * SIDE, 2);
    must(tarn_refract(&picture, vertices.heights, pixels, pixels + SIDE * SIDE));
    free(pixels);
    const uint64_t hash = hash_of(vertices.heights);
    tarn_surface_destroy(surface);
    tarn_grid_destroy(grid);
    return hash;
}

static uint64_t run_wrapping_grid(const tarn_runtime *runtime)
{
    tarn_grid_def def = def_of(600, 600, TARN_RULE_WAVE, 0.99f);
    def.edges = TARN_EDGES_WRAP;
    def.runtime = *runtime;
    tarn_grid *grid;
    must(tarn_grid_create(&def, &grid));
    add_noise(grid, 1, 9);
    const tarn_stroke line = {{50, 0}, {400, 599}};
    must(tarn_grid_paint_walls(grid, (tarn_stroke){{0, 100}, {599, 500}}, true));
    must(tarn_grid_step_pushed(grid, 12, (tarn_grid_push[]){{line, 1, 2}, {line, -1, 7}}, 2));
    const uint64_t hash = hash_of(tarn_grid_heights(grid));
    tarn_grid_destroy(grid);
    return hash;
}

static uint64_t run_ocean(const tarn_runtime *runtime)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.ripple_cells = 512;
    def.runtime = *runtime;
    tarn_ocean *ocean;
    must(tarn_ocean_create(&def, &ocean));
    must(tarn_ripples_drop(tarn_ocean_ripples(ocean), 0, 0, 0.5f, 2));
    must(tarn_ocean_step(ocean, 2));
    const tarn_ripples_view view = tarn_ripples_describe(tarn_ocean_ripples(ocean));
    const tarn_ocean_cell moved = tarn_ocean_displacement(ocean, 3, 4);
    const uint64_t hash = hash_of((tarn_heights){view.heights, view.stride, view.size, view.size}) ^
                          hash_of((tarn_heights){&moved.y, 1, 1, 1});
    tarn_ocean_destroy(ocean);
    return hash;
}

static uint64_t run_flow(const tarn_runtime *runtime)
{
    tarn_flow *flow;
    must(tarn_flow_create(
        &(tarn_flow_def){300, 300, 0.5f, NULL, 1.0f / 60, 0.03f, 0, 4, 100, *runtime, 1}, &flow));
    must(tarn_flow_fill(flow, 0.4f));
    must(tarn_flow_pour(flow, (tarn_place){0, 0}, 20, 100));
    must(tarn_flow_step(flow, 3));
    const tarn_flow_view view = tarn_flow_describe(flow);
    const uint64_t hash =
        hash_of((tarn_heights){view.depths, view.stride, view.width, view.height});
    tarn_flow_destroy(flow);
    return hash;
}

/* Land, surf, wake windows and a boat, and all that is drawn of them. */
static uint64_t run_shore(const tarn_runtime *runtime, const tarn_body_def *boat)
{
    enum { SIDE = 160 };
    float *land = must_allocate((size_t)SIDE * SIDE, sizeof *land);
    for (int i = 0; i < SIDE * SIDE; i++)
        land[i] = 12 * (float)i / (SIDE * SIDE) - 10;
    tarn_world_def def = tarn_world_default_def();
    def.land = (tarn_terrain){land, SIDE, SIDE, 2};
    def.wake_windows = 2;
    def.runtime = *runtime;
    tarn_drawing_def drawing_def = tarn_drawing_default_def();
    drawing_def.mipmaps = true;
    drawing_def.runtime = *runtime;
    tarn_drawing *drawing;
    tarn_body_id id;
    must(tarn_world_create(&def, &drawing_def.world));
    tarn_world *world = drawing_def.world;
    must(tarn_drawing_create(&drawing_def, &drawing));
    must(tarn_world_add_body(world, boat, &id));
    must(tarn_world_follow(world, 1, (tarn_place){30, 70}));
    must(tarn_world_splash(world, (tarn_place){30, 90}, 0.5f, 2));
    def.weather.wind = 14;
    must(tarn_world_set_weather(world, &def.weather, 1));
    must(tarn_world_step(world, 20));
    const tarn_draw_view view = tarn_draw_default_view();
    must(tarn_drawing_update(drawing, &view));

    uint64_t hash = 0;
    for (int kind = 0; kind < TARN_TEXTURE_KINDS; kind++) {
        const tarn_texture *texture = &tarn_drawing_frame(drawing)->textures[kind];
        const uint32_t *words = texture->texels;
        for (size_t i = 0; i < (size_t)texture->layers * texture->layer_bytes / sizeof *words; i++)
            hash = 31 * hash + words[i];
    }
    tarn_drawing_destroy(drawing);
    tarn_world_destroy(world);
    free(land);
    return hash;
}

static void *run_all(void *context)
{
    struct trial *trial = context;
    const tarn_body_def body = {trial->box, 0.5f, {0, 0.1f, 0}, {0, 0, 0, 1}};
    tarn_body_id id;
    trial->hashes[0] = run_grid(&trial->runtime);
    trial->hashes[3] = run_wrapping_grid(&trial->runtime);
    trial->hashes[4] = run_ocean(&trial->runtime);
    trial->hashes[5] = run_flow(&trial->runtime);
    trial->hashes[6] = run_shore(&trial->runtime, &body);

    tarn_pool_def pool_def = tarn_pool_default_def();
    pool_def.runtime = trial->runtime;
    tarn_pool *pool;
    must(tarn_pool_create(&pool_def, &pool));
    must(tarn_pool_add_body(pool, &body, &id));
    must(tarn_pool_step(pool, 20));
    trial->hashes[1] = hash_of(tarn_pool_heights(pool, TARN_POOL_HEIGHTS));
    tarn_pool_destroy(pool);

    tarn_sea_def sea_def = tarn_sea_default_def();
    sea_def.waves.width = sea_def.waves.height = 64;
    sea_def.waves.runtime = trial->runtime;
    tarn_sea *sea;
    must(tarn_sea_create(&sea_def, &sea));
    must(tarn_sea_add_body(sea, &body, &id));
    for (int i = 0; i < 20000; i++)
        must(tarn_waves_emit(tarn_sea_waves(sea),
                             &(tarn_particle){(float)i / 4000, 3, 1, 0, 0.001f, 0, 0.3f}));
    must(tarn_sea_step(sea, 5));
    trial->hashes[2] = hash_of(tarn_sea_heights(sea));
    tarn_sea_destroy(sea);
    return NULL;
}

TEST(two_simulations_on_two_threads_match_one_alone)
{
    const tarn_shape_def def = tarn_shape_default_def();
    tarn_shape *box = NULL;
    assert_ok(tarn_shape_create(&def, &box));
    struct trial alone = {.box = box}, both[2];
    run_all(&alone);
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        both[i] = (struct trial){{.tasks = {threaded_for, &both[i].calls, WORKERS}}, box};
        assert_int_equal(pthread_create(&threads[i], NULL, run_all, &both[i]), 0);
    }
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(both[i].calls >= 9);
        assert_memory_equal(both[i].hashes, alone.hashes, sizeof alone.hashes);
    }
    tarn_shape_destroy(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_simulations_on_two_threads_match_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
