/* The pool's water, and grids with walls. */
#include "sim/grids.h"
#include "sim/pools.h"

TEST(waves_travel_at_the_root_of_gravity_times_depth)
{
    const float depths[] = {0.1f, 0.5f, 2, 9};
    for (int i = 0; i < 4; i++) {
        tarn_pool_def def = tarn_pool_default_def();
        def.width = 400;
        def.height = 8;
        def.tuning.depth = depths[i];
        def.tuning.damping = 1;
        struct scene_of_test test = pool_of(def);
        assert_ok(tarn_pool_drop(test.pool, 0, 3.5f, 15, 0.1f));
        const double speed = sqrt(9.81 * depths[i]);
        const int steps = (int)(30 / speed * 60);
        assert_ok(tarn_pool_step(test.pool, steps));
        int crest = 0;
        for (int x = 0; x < 400; x++)
            crest =
                cell(tarn_pool_grid(test.pool), x, 4) > cell(tarn_pool_grid(test.pool), crest, 4)
                    ? x
                    : crest;
        assert_near((crest + 0.5) * 0.1 / (steps / 60.0) / speed, 1, 0.01);
        pool_drop(&test);
    }
}

TEST(a_drop_takes_evenly_from_the_neighbours_that_exist)
{
    struct scene_of_test test = pool_of(tarn_pool_default_def());
    const tarn_grid *grid = tarn_pool_grid(test.pool);
    assert_ok(tarn_pool_drop(test.pool, 50, 50, 0, 8));
    assert_ok(tarn_pool_drop(test.pool, 0, 20, 0, 5));
    assert_ok(tarn_pool_drop(test.pool, 99, 99, 0, 3));
    assert_near(cell(grid, 50, 50), 8, 0);
    assert_near(cell(grid, 49, 51) + cell(grid, 1, 19) + cell(grid, 98, 99), -3, 0);
    assert_near(tarn_grid_sum(grid), 0, 0);
    assert_ok(tarn_pool_drop(test.pool, 2.5f, 70, 9, 1));
    assert_ok(tarn_pool_drop(test.pool, 50, 70, 500, 1));
    assert_near(tarn_grid_sum(grid), 0, 1e-3);
    assert_int_equal(tarn_pool_drop(test.pool, 100, 0, 0, 1), TARN_ERROR_OUTSIDE);
    assert_ok(tarn_pool_pour(test.pool, 5, 5, 2));
    assert_ok(tarn_pool_step(test.pool, 500));
    assert_near(tarn_pool_volume(test.pool), 0.02, 1e-4);
    pool_drop(&test);
}

TEST(the_volume_holds_through_100000_steps_of_rain_and_dragging)
{
    tarn_pool_def def = tarn_pool_default_def();
    def.width = def.height = 40;
    def.cell_size = 0.25f;
    def.outline = TARN_POOL_ROUND;
    def.tuning.damping = 0.999f;
    struct scene_of_test test = pool_of(def);
    tarn_bodies *bodies = tarn_pool_bodies(test.pool);
    add(&test, TARN_SHAPE_BOX, V(1, 0.6, 1), 0.5f, V(0, 0, 0), 0);
    assert_ok(tarn_body_grab(bodies, test.ids[0], V(0.3, 0, 0)));
    tarn_random random = tarn_random_seeded(1);
    for (int step = 0; step < 100000; step += 5) {
        const float x = tarn_random_between(&random, 8, 32);
        assert_ok(tarn_pool_drop(test.pool, x, tarn_random_between(&random, 8, 32),
                                 step % 2 ? 0 : 2, 0.02f));
        assert_ok(tarn_bodies_drag(
            bodies, V(4 * sin(step / 90.0), sin(step / 170.0) - 0.5, 4 * cos(step / 130.0))));
        assert_ok(tarn_pool_step(test.pool, 5));
        assert_near(tarn_pool_volume(test.pool), 0, 1e-6 * PI * 25 * 2);
    }
    assert_between(tarn_grid_max_height(tarn_pool_grid(test.pool)), 0.01, 2);
    pool_drop(&test);
}

TEST(nothing_crosses_a_diagonal_wall_under_any_rule)
{
    uint8_t values[33 * 33];
    for (int i = 0; i < 33 * 33; i++)
        values[i] = i % 33 == i / 33 ? 0 : 255;
    for (tarn_rule rule = TARN_RULE_WAVE; rule <= TARN_RULE_SHALLOW; rule++) {
        tarn_grid *grids[2];
        for (int i = 0; i < 2; i++) {
            tarn_grid_def def = def_of(33, 33, rule, 0.99f);
            def.edges = TARN_EDGES_REFLECT;
            def.runtime.simd = i ? TARN_SIMD_SCALAR : TARN_SIMD_AUTO;
            grids[i] = grid_of(def);
            assert_ok(tarn_grid_set_mask(grids[i], (tarn_mask){values, 33, 33}));
            assert_ok(tarn_grid_drop(grids[i], 24, 6, 4, 10));
            assert_ok(tarn_grid_step(grids[i], 150));
        }
        assert_between(tarn_grid_max_height(grids[0]), 0.01, 10);
        for (int i = 0; i < 33 * 33; i++)
            assert_near(cell(grids[0], i % 33, i / 33),
                        i % 33 > i / 33 ? cell(grids[1], i % 33, i / 33) : 0, 0);
        assert_int_equal(tarn_grid_poke(grids[0], 5, 5, 1), TARN_ERROR_OUTSIDE);
        tarn_grid_destroy(grids[0]);
        tarn_grid_destroy(grids[1]);
    }
}

TEST(a_masks_shore_is_the_distance_to_its_edge)
{
    static uint8_t values[500][500];
    for (int z = 0; z < 500; z++)
        for (int x = 0; x < 500; x++)
            values[z][x] = hypot(x - 299.5, z - 199.5) < 150 ? 255 : 0;
    tarn_pool_def def = tarn_pool_default_def();
    def.outline = TARN_POOL_MASK;
    def.mask = (tarn_mask){&values[0][0], 500, 500};
    struct scene_of_test test = pool_of(def);
    for (int i = 0; i < 200; i++) {
        const double out = 0.5 + i * 0.017;
        assert_near(tarn_shore_distance(tarn_pool_shore(test.pool), (float)(1 + out * cos(i)),
                                        (float)(-1 + out * sin(i))),
                    3 - out, 0.025);
    }
    pool_drop(&test);
    memset(values, 0, sizeof values);
    assert_int_equal(tarn_pool_create(&def, &test.pool), TARN_ERROR_NO_WATER);
    def.tuning.rate = 0.498f;
    assert_int_equal(tarn_pool_check_tuning(&def), TARN_ERROR_UNSTABLE);
}

/* A gentle wave a sin(k x) is a row of lenses. Under a trough the light is 1 / (1 + depth (1 - 1/n)
 * a k^2). */
TEST(caustics_focus_as_a_lens_does_and_keep_the_light)
{
    enum { WIDTH = 257, HEIGHT = 16 };
    static tarn_facet surface[HEIGHT][WIDTH];
    static float light[HEIGHT][WIDTH];
    tarn_caustics_def def = tarn_caustics_default_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.rays = 8;
    const double k = 2 * PI / (128 * def.spacing), a = 0.04,
                 power = 20 * (1 - 1 / 1.333) * a * k * k;
    def.depth = 20;
    for (int z = 0; z < HEIGHT; z++)
        for (int x = 0; x < WIDTH; x++)
            surface[z][x] =
                (tarn_facet){.slope_x = (float)(a * k * sin(k * x * def.spacing)), .light = 1};
    assert_ok(tarn_cast_caustics(&def, &surface[0][0], &light[0][0]));
    assert_near(light[8][64], 1 / (1 - power), 0.02);
    assert_near(light[8][128], 1 / (1 + power), 0.02);
    double total = 0;
    for (int x = 0; x < WIDTH; x++)
        total += light[8][x];
    assert_near(total, WIDTH - 1, 0.2);
}

TEST(each_failed_allocation_in_a_pool_is_an_error_and_leaks_nothing)
{
    static const uint8_t values[] = {255, 255, 255, 0};
    static const tarn_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t open_corner[] = {0, 1, 2, 1, 3, 2, 0, 2, 3};
    tarn_result result = TARN_ERROR_MEMORY;
    for (int fail_at = 1; result != TARN_OK; fail_at++) {
        struct ledger ledger = {.fail_at = fail_at};
        tarn_pool_def def = tarn_pool_default_def();
        def.height = 8;
        def.outline = TARN_POOL_MASK;
        def.mask = (tarn_mask){values, 2, 2};
        def.runtime = ledger_runtime(&ledger);
        const tarn_shape_def shape_def = {
            TARN_SHAPE_MESH, V(0.3, 0, 0), {points, 4, open_corner, 3}, .runtime = def.runtime};
        tarn_pool *pool = NULL;
        tarn_shape *shape = NULL;
        result = tarn_pool_create(&def, &pool);
        result = result == TARN_OK ? tarn_shape_create(&shape_def, &shape) : result;
        for (int i = 0; i < 6 && result == TARN_OK; i++) {
            const tarn_body_def body = {shape, 0.5f, V(-0.5 - 0.5 * i, 0, 0), {0, 0, 0, 1}};
            tarn_body_id id;
            result = tarn_pool_add_body(pool, &body, &id);
            const int calls = ledger.calls;
            assert_ok(tarn_pool_step(pool, 2));
            assert_int_equal(ledger.calls, calls);
        }
        tarn_pool_destroy(pool);
        tarn_shape_destroy(shape);
        assert_int_equal(ledger.held, 0);
        assert_int_equal(result, ledger.calls < fail_at ? TARN_OK : TARN_ERROR_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_travel_at_the_root_of_gravity_times_depth),
        cmocka_unit_test(a_drop_takes_evenly_from_the_neighbours_that_exist),
        cmocka_unit_test(the_volume_holds_through_100000_steps_of_rain_and_dragging),
        cmocka_unit_test(nothing_crosses_a_diagonal_wall_under_any_rule),
        cmocka_unit_test(a_masks_shore_is_the_distance_to_its_edge),
        cmocka_unit_test(caustics_focus_as_a_lens_does_and_keep_the_light),
        cmocka_unit_test(each_failed_allocation_in_a_pool_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
