/* What a restored simulation answers before its next step, and what it reports in that step. */
#include "sim/worlds.h"
#include "snapshots.h"

static unsigned char bytes[1 << 22];

static void copy(const struct simulation *from, const struct simulation *to)
{
    size_t size;
    assert_ok(simulation_save(from, bytes, sizeof bytes, &size));
    assert_ok(simulation_restore(to, bytes, size, SHAPES));
}

TEST(a_sea_moves_alike_under_its_surface)
{
    struct simulation both[2];
    const tarn_vec3 in_the_shallows = {4, -0.5f, 3};
    tarn_depth_sample samples[2];
    for (int i = 0; i < 2; i++)
        both[i] = simulation_of(SEA, 16, (tarn_runtime){0});
    assert_ok(tarn_sea_set_wind(both[0].sea, 25));
    simulation_step(&both[0], 3);
    copy(&both[0], &both[1]);
    for (int i = 0; i < 2; i++) {
        assert_ok(
            tarn_water_sample_below(tarn_sea_water(both[i].sea), &in_the_shallows, 1, &samples[i]));
        simulation_drop(&both[i]);
    }
    assert_true(samples[0].submergence > 0);
    assert_memory_equal(&samples[0], &samples[1], sizeof *samples);
}

TEST(a_pool_has_the_same_splashes)
{
    struct simulation pool = simulation_of(POOL, 16, (tarn_runtime){0}),
                      twin = simulation_of(POOL, 16, (tarn_runtime){0});
    size_t total = 0;
    for (int fall = 0; fall < 20; fall++) {
        tarn_body_id id;
        const tarn_vec3 start = {0, 0.6f + 0.013f * (float)fall, 0};
        assert_ok(tarn_pool_add_body(
            pool.pool, &(tarn_body_def){pool.shapes[1], 0.2f, start, {0, 0, 0, 1}}, &id));
        for (int step = 0; step < 30; step++) {
            tarn_event events[TARN_MAX_EVENTS];
            copy(&pool, &twin);
            simulation_step(&pool, 1);
            simulation_step(&twin, 1);
            const size_t count = tarn_bodies_events(tarn_pool_bodies(pool.pool), events);
            assert_int_equal(tarn_bodies_events(tarn_pool_bodies(twin.pool), events), count);
            total += count;
        }
        assert_ok(tarn_body_remove(tarn_pool_bodies(pool.pool), id));
    }
    assert_true(total >= 10);
    simulation_drop(&pool);
    simulation_drop(&twin);
}

TEST(a_pools_grid_is_taken_for_another_grid_and_not_for_damage)
{
    struct simulation pool = simulation_of(POOL, 16, (tarn_runtime){0});
    tarn_grid_def def = tarn_grid_default_def();
    def.width = 16;
    def.height = 12;
    def.edges = TARN_EDGES_REFLECT;
    tarn_grid *grid;
    size_t size;
    assert_ok(tarn_grid_create(&def, &grid));
    assert_ok(tarn_grid_save(tarn_pool_grid(pool.pool), bytes, sizeof bytes, &size));
    assert_ok(tarn_grid_restore(grid, bytes, size));
    tarn_grid_destroy(grid);
    simulation_drop(&pool);
}

TEST(an_ocean_has_the_same_velocities_as_its_depth_starts_to_change)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    tarn_ocean *ocean, *twin;
    assert_ok(tarn_ocean_create(&def, &ocean));
    assert_ok(tarn_ocean_create(&def, &twin));
    def.depth = 6;
    assert_ok(tarn_ocean_set_weather(ocean, &def, 1));
    for (int step = 0; step < 20; step++) {
        size_t size;
        assert_ok(tarn_ocean_step(ocean, 1));
        assert_ok(tarn_ocean_save(ocean, bytes, sizeof bytes, &size));
        assert_ok(tarn_ocean_restore(twin, bytes, size, NULL, 0));
        for (int x = 0; x < 90; x += 7) {
            const tarn_sample own = sample_at(tarn_ocean_water(ocean), x, 3),
                              restored = sample_at(tarn_ocean_water(twin), x, 3);
            assert_memory_equal(&own, &restored, sizeof own);
        }
    }
    tarn_ocean_destroy(ocean);
    tarn_ocean_destroy(twin);
}

TEST(a_world_settles_alike_after_a_change_of_weather)
{
    tarn_world_def def = calm_def(20, 50, 3);
    tarn_world *world = make_world(def, beach), *twin = make_world(def, beach);
    def.weather.swell = 1;
    assert_ok(tarn_world_set_weather(world, &def.weather, 2));
    assert_ok(tarn_world_step(world, 30));
    const struct snapshot saved = save_world(world);
    assert_ok(tarn_world_restore(twin, saved.bytes, saved.size, NULL, 0));
    free(saved.bytes);
    assert_ok(tarn_world_settle(world, 3));
    assert_ok(tarn_world_settle(twin, 3));
    assert_same(world, twin);
    tarn_world_destroy(world);
    tarn_world_destroy(twin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sea_moves_alike_under_its_surface),
        cmocka_unit_test(a_pool_has_the_same_splashes),
        cmocka_unit_test(a_pools_grid_is_taken_for_another_grid_and_not_for_damage),
        cmocka_unit_test(an_ocean_has_the_same_velocities_as_its_depth_starts_to_change),
        cmocka_unit_test(a_world_settles_alike_after_a_change_of_weather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
