/* The view that every kind of water gives, against the theory of long waves; and scrolling. */
#include "sim/grids.h"
#include "sim/pools.h"

static tarn_grid *scaled_grid(int side, tarn_edges edges, float damping)
{
    tarn_grid_def def = def_of(side, side, TARN_RULE_WAVE, damping);
    def.edges = edges;
    tarn_grid *grid = grid_of(def);
    assert_null(tarn_grid_water(grid));
    tarn_grid_scale scale = tarn_grid_default_scale();
    scale.cell_size = 0.25f;
    scale.height = 0.5f;
    assert_ok(tarn_grid_set_scale(grid, &scale));
    return grid;
}

/* A hump that is let go splits in two. In each, u = c h / depth, toward where it is going, and the
 * surface rises at -c dh/dx. */
static void check_long_wave(const tarn_water *water, double speed, double depth, double from,
                            double to)
{
    double highest = 0;
    for (int i = 0; i <= 100; i++)
        highest = fmax(highest, sample_at(water, from + (to - from) * i / 100, 0).height);
    assert_between(highest, 0.001, 1);
    double steepest = 0, worst = 0;
    for (int i = 0; i <= 100; i++) {
        for (int side = -1; side <= 1; side += 2) {
            const tarn_sample at = sample_at(water, side * (from + (to - from) * i / 100), 0);
            assert_near(at.velocity.x, side * speed * at.height / depth,
                        0.03 * speed * highest / depth);
            assert_near(at.velocity.z, 0, 1e-4);
            assert_near(at.depth, depth + at.height, 1e-4 * depth);
            assert_near(length_of(at.normal), 1, 1e-5);
            steepest = fmax(steepest, fabsf(at.velocity.y));
            worst = fmax(worst, fabs(at.velocity.y - side * speed * at.normal.x / at.normal.y));
        }
    }
    assert_between(worst, 0, 0.12 * steepest);
}

TEST(a_grids_water_moves_as_a_long_wave_does)
{
    /* A short run, since the rule's damping also pulls the surface toward 0. */
    tarn_grid *grid = scaled_grid(256, TARN_EDGES_WRAP, 0.9999f);
    for (int i = 0; i < 256 * 256; i++) {
        const double off = (i % 256 - 127.5) / 8;
        const int row = i / 256;
        assert_ok(
            tarn_grid_drop(grid, (float)(i % 256), (float)row, 0, (float)(0.1 * exp(-off * off))));
    }
    assert_ok(tarn_grid_step(grid, 40));
    const double speed = sqrt(0.5) * 0.25 * 60;
    check_long_wave(tarn_grid_water(grid), speed, speed * speed / 9.81, 4, 11);
    const tarn_water *water = tarn_grid_water(grid);
    assert_near(sample_at(water, 7.125, 0).height, 0.5 * cell(grid, 156, 5), 1e-7);
    assert_near(sample_at(water, 7.125 - 640, 3).height, 0.5 * cell(grid, 156, 5), 1e-7);
    tarn_grid_destroy(grid);
}

TEST(a_pools_water_moves_as_a_long_wave_does)
{
    tarn_pool_def def = tarn_pool_default_def();
    def.width = 400;
    def.height = 8;
    def.tuning.damping = 1;
    struct scene_of_test test = pool_of(def);
    /* Drops keep the volume, so the hump has a trough on each side. */
    assert_ok(tarn_pool_drop(test.pool, 199.5f, 3.5f, 30, 0.05f));
    assert_ok(tarn_pool_step(test.pool, 150));
    check_long_wave(tarn_pool_water(test.pool), sqrt(9.81 * 2), 2, 7, 16);
    assert_true(sample_at(tarn_pool_water(test.pool), 20.1, 0).depth == 0);
    assert_true(sample_at(tarn_pool_water(test.pool), 19.99, 0).depth > 1.9f);
    pool_drop(&test);
}

TEST(the_seas_water_has_its_bed_foam_and_orbits)
{
    tarn_sea_def def = tarn_sea_default_def();
    def.waves.width = def.waves.height = 192;
    def.wind = 3.5f;
    def.terrain = (tarn_terrain){(const float[]){-9, -9, 3, -9, -9, 3, -9, -9, 3}, 3, 3, 30};
    tarn_sea *sea = NULL;
    assert_ok(tarn_sea_create(&def, &sea));
    const tarn_water *water = tarn_sea_water(sea);
    assert_ok(tarn_sea_step(sea, 600));
    /* In deep water the surface goes round in circles, forward at the crests. */
    double level = 0, upward = 0, with_crests = 0;
    for (int step = 0; step < 1200; step++) {
        assert_ok(tarn_sea_step(sea, 1));
        for (int i = 0; i < 25; i++) {
            const float x = (float)(-5 - 3 * (i % 5)), z = 4 * floorf((float)i / 5) - 8;
            const tarn_sample at = sample_at(water, x, z);
            assert_true(at.height == tarn_sea_at(sea, x, z).height);
            assert_near(at.depth, 9 + at.height, 1e-5);
            level += at.velocity.x * at.velocity.x + at.velocity.z * at.velocity.z;
            upward += at.velocity.y * at.velocity.y;
            with_crests += at.velocity.x * at.height;
        }
    }
    assert_near(sqrt(level / upward), 1, 0.06);
    assert_true(with_crests > 0);
    assert_true(sample_at(water, 28, 0).depth == 0 && sample_at(water, -5, 0).foam == 0);
    assert_near(sample_at(water, -500, 0).depth, 9, 1e-5);
    assert_ok(tarn_sea_fire(sea, V(-5, 0.1, 0), V(0, -9, 0), 0.1f));
    assert_ok(tarn_sea_step(sea, 2));
    assert_near(sample_at(water, -5, 0).foam, 1, 0.01);
    tarn_sea_destroy(sea);
}

/* Four deviations of the height at a place, over two minutes. */
static double significant_height_at(tarn_sea *sea, float x)
{
    enum { STEPS = 1200 };
    double squares = 0;
    for (int step = 0; step < STEPS; step++) {
        assert_ok(tarn_sea_step(sea, 1));
        for (int z = -40; z <= 40; z += 10)
            squares += pow(tarn_sea_at(sea, x, (float)z).height, 2) / (9 * STEPS);
    }
    return 4 * sqrt(squares);
}

TEST(the_seas_wind_raises_jonswaps_waves_as_far_as_the_depth_allows)
{
    tarn_sea_def def = tarn_sea_default_def();
    def.waves.width = def.waves.height = 96;
    def.waves.cell_size = 2;
    def.waves.radius = 4;
    def.waves.step_seconds = 0.1f;
    def.terrain = (tarn_terrain){(const float[]){-500, -500, -1, -1, -500, -500, -1, -1}, 4, 2, 50};
    tarn_sea *sea = NULL;
    assert_ok(tarn_sea_create(&def, &sea));
    assert_ok(tarn_sea_step(sea, 1));
    assert_ok(tarn_sea_set_wind(sea, 20));
    /* The change is no velocity: no orbit in this sea is near 8 m/s. */
    for (int step = 0; step < 30; step++) {
        assert_ok(tarn_sea_step(sea, 1));
        for (int x = -70; x <= 0; x += 5)
            assert_near(tarn_sea_at(sea, (float)x, 0).rise, 0, 8);
    }
    /* Hasselmann and others, 1973: Hs = 0.0016 U sqrt(F / g). Their spectrum holds a quarter more.
     */
    assert_near(significant_height_at(sea, -50) / (0.0016 * 20 * sqrt(1e5 / 9.81)), 1.2, 0.2);
    assert_between(significant_height_at(sea, 50), 0.6, 1.3);
    tarn_sea_destroy(sea);
}

TEST(a_sea_is_restored_from_any_part_of_a_change_of_wind)
{
    enum { SAVES = 5, END = 48 };
    static const int moments[SAVES] = {1, 9, 19, 23, 33};
    static unsigned char saved[SAVES][1 << 16];
    tarn_sea_def def = tarn_sea_default_def();
    def.waves.width = def.waves.height = 24;
    def.waves.step_seconds = 0.1f;
    def.wind = 4;
    tarn_sea *sea = NULL;
    assert_ok(tarn_sea_create(&def, &sea));
    size_t sizes[SAVES];
    for (int step = 0, i = 0; step < END; step++) {
        if (step == 1 || step == 5)
            assert_ok(tarn_sea_set_wind(sea, step == 1 ? 12 : 7));
        for (; i < SAVES && moments[i] == step; i++)
            assert_ok(tarn_sea_save(sea, saved[i], sizeof saved[i], &sizes[i]));
        assert_ok(tarn_sea_step(sea, 1));
    }
    const float height = tarn_sea_at(sea, 0, 0).height;
    for (int i = 1; i < SAVES; i++) {
        assert_int_equal(sizes[i], sizes[0]);
        /* The second time, it is already in that change. */
        for (int turn = 0; turn < 2; turn++) {
            assert_ok(tarn_sea_restore(sea, saved[i], sizes[i], NULL, 0));
            assert_ok(tarn_sea_step(sea, turn == 0 ? 2 : END - moments[i]));
        }
        assert_true(tarn_sea_at(sea, 0, 0).height == height);
    }
    tarn_sea_destroy(sea);
}

TEST(a_far_origin_loses_no_precision)
{
    tarn_grid *grid = scaled_grid(64, TARN_EDGES_FIXED, 0.99f);
    tarn_water *water = tarn_grid_water(grid);
    assert_ok(tarn_grid_drop(grid, 30, 35, 6, 1));
    assert_ok(tarn_grid_step(grid, 9));
    const tarn_sample near = sample_at(water, 0.7, 1.3);
    assert_ok(tarn_water_set_position(water, (tarn_position){4e9 + 0.5, 3000, -7e8}));
    assert_true(sample_at(water, 0.7, 1.3).height == 3000);
    assert_ok(tarn_water_set_origin(water, (tarn_position){4e9, 3001, -7e8 + 2}));
    const tarn_sample far = sample_at(water, 1.2, -0.7);
    assert_true(fabsf(near.height) > 0.01f);
    assert_near(far.height, near.height - 1, 1e-6);
    assert_near(far.velocity.x, near.velocity.x, 1e-5);
    tarn_sample untouched = {.height = 7};
    assert_int_equal(tarn_water_sample(water, (tarn_place[]){{0, 0}, {NAN, 0}}, 2, &untouched),
                     TARN_ERROR_ARGUMENT);
    assert_true(untouched.height == 7);
    assert_int_equal(tarn_water_set_origin(water, (tarn_position){NAN, 0, 0}), TARN_ERROR_ARGUMENT);
    tarn_grid_destroy(grid);
}

TEST(a_scale_leaves_the_heights_alone)
{
    for (tarn_edges edges = TARN_EDGES_FIXED; edges <= TARN_EDGES_ABSORB; edges++) {
        tarn_grid_def def = def_of(40, 40, TARN_RULE_WAVE, 0.99f);
        def.edges = edges;
        tarn_grid *grids[] = {grid_of(def), scaled_grid(40, edges, 0.99f)};
        for (int i = 0; i < 2; i++) {
            add_noise(grids[i], 3, 1);
            assert_ok(tarn_grid_step(grids[i], 50));
        }
        assert_true(hash_of(tarn_grid_heights(grids[0])) == hash_of(tarn_grid_heights(grids[1])));
        tarn_grid_destroy(grids[0]);
        tarn_grid_destroy(grids[1]);
    }
}

/* Until its waves reach an edge, a grid that wanders has the water of one that stays. */
TEST(waves_and_walls_stay_put_while_a_grid_scrolls)
{
    for (int trial = 0; trial < 8; trial++) {
        const tarn_edges edges = (tarn_edges)(trial % 4);
        const int side = trial < 4 ? 128 : 400; /* the larger has tiles that sleep */
        const float middle = (float)side / 2;
        tarn_grid *grids[2];
        for (int i = 0; i < 2; i++) {
            grids[i] = scaled_grid(side, edges, 0.99f);
            const tarn_stroke wall = {{middle + 6, middle - 9}, {middle + 8, middle + 2}, 1},
                              shoal = {{middle - 9, middle}, {middle - 9, middle + 4}, 3};
            assert_ok(tarn_grid_paint_walls(grids[i], wall, true));
            assert_ok(tarn_grid_paint_speed(grids[i], shoal, 0.5f));
            assert_ok(tarn_grid_drop(grids[i], middle, middle, 4, 1));
        }
        tarn_random random = tarn_random_seeded((uint64_t)trial);
        int x = 0, z = 0;
        for (int step = 0; step < 30; step++) {
            const int reach = edges == TARN_EDGES_WRAP ? 1000 : 20;
            const int to_x = tarn_random_below(&random, 2 * reach) - reach,
                      to_z = tarn_random_below(&random, 2 * reach) - reach;
            assert_ok(tarn_grid_scroll(grids[1], to_x - x, to_z - z));
            x = to_x;
            z = to_z;
            assert_ok(tarn_grid_step(grids[0], 1));
            assert_ok(tarn_grid_step(grids[1], 1));
        }
        assert_near(tarn_water_position(tarn_grid_water(grids[1])).x, 0.25 * x, 0);
        for (int i = 0; i < 400; i++) {
            const float at_x = tarn_random_between(&random, -8, 8),
                        at_z = tarn_random_between(&random, -8, 8);
            const tarn_sample still = sample_at(tarn_grid_water(grids[0]), at_x, at_z),
                              moved = sample_at(tarn_grid_water(grids[1]), at_x, at_z);
            assert_near(moved.height, still.height, 1e-7);
            assert_near(moved.velocity.z, still.velocity.z, 1e-6);
            assert_near(moved.depth, still.depth, 1e-5);
        }
        assert_true(tarn_grid_max_height(grids[1]) > 0.05f);
        assert_ok(tarn_grid_scroll(grids[1], 1 << 30, -(1 << 30)));
        assert_int_equal(tarn_grid_max_height(grids[1]) > 0, edges == TARN_EDGES_WRAP);
        tarn_grid_destroy(grids[0]);
        tarn_grid_destroy(grids[1]);
    }
}

TEST(scrolling_to_and_fro_pumps_nothing_up)
{
    for (tarn_edges edges = TARN_EDGES_FIXED; edges <= TARN_EDGES_ABSORB; edges++) {
        tarn_grid *grid = scaled_grid(24, edges, 0.999f);
        tarn_random random = tarn_random_seeded(edges);
        assert_ok(tarn_grid_drop(grid, 9, 12, 4, 1));
        for (int step = 0; step < 1500; step++) {
            assert_ok(tarn_grid_scroll(grid, step % 2 ? 1 : -1, tarn_random_below(&random, 3) - 1));
            assert_ok(tarn_grid_step(grid, 1));
            assert_between(tarn_grid_max_height(grid), 0, 1.5);
        }
        tarn_grid_destroy(grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grids_water_moves_as_a_long_wave_does),
        cmocka_unit_test(a_pools_water_moves_as_a_long_wave_does),
        cmocka_unit_test(the_seas_water_has_its_bed_foam_and_orbits),
        cmocka_unit_test(a_sea_is_restored_from_any_part_of_a_change_of_wind),
        cmocka_unit_test(a_far_origin_loses_no_precision),
        cmocka_unit_test(a_scale_leaves_the_heights_alone),
        cmocka_unit_test(waves_and_walls_stay_put_while_a_grid_scrolls),
        cmocka_unit_test(scrolling_to_and_fro_pumps_nothing_up),
        cmocka_unit_test(the_seas_wind_raises_jonswaps_waves_as_far_as_the_depth_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
