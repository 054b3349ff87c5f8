/* Reading a grid between its cells. */
#include "sim/grids.h"

TEST(a_slope_has_its_normal_and_healing_foam_its_speed)
{
    tarn_grid *grid = grid_of(def_of(20, 30, TARN_RULE_FOAM, 0.75f));
    for (int z = 0; z < 30; z++)
        for (int x = 0; x < 20; x++)
            assert_ok(tarn_grid_poke(grid, x, z, (float)(4 * x - 8 * z)));
    assert_ok(tarn_grid_step(grid, 1));
    const tarn_place places[] = {{3.25f, 7.5f}, {17.9f, 1.1f}};
    float heights[2], rises[2];
    tarn_vec3 normals[2];
    assert_ok(tarn_grid_sample(grid, places, 2, heights, normals, rises));
    for (int i = 0; i < 2; i++) {
        const float x = places[i].x, z = places[i].z;
        assert_near(heights[i], 3 * x - 6 * z, 1e-4);
        assert_near(rises[i], 2 * z - x, 1e-4);
        assert_near(normals[i].x, -3 / sqrt(46), 1e-6);
        assert_near(normals[i].z, 6 / sqrt(46), 1e-6);
        assert_near(tarn_grid_rise_at(grid, x, z), rises[i], 0);
        assert_near(tarn_grid_normal_at(grid, x, z).y, 1 / sqrt(46), 1e-6);
    }
    assert_ok(tarn_grid_sample(grid, places, 2, NULL, NULL, rises));
    assert_int_equal(tarn_grid_sample(grid, &(tarn_place){NAN, 0}, 1, heights, NULL, NULL),
                     TARN_ERROR_ARGUMENT);
    tarn_grid_destroy(grid);
}

/* The first change of side in small paces, or -1. */
static double march(const tarn_grid *grid, tarn_vec3 from, tarn_vec3 way)
{
    double side = 0;
    for (int pace = 0; pace < 20000; pace++) {
        const float t = (float)pace / 200, x = from.x + way.x * t, z = from.z + way.z * t;
        if (x < 0 || x > 23 || z < 0 || z > 16)
            continue;
        const double above = from.y + way.y * t - tarn_grid_height_at(grid, x, z);
        if (above * side < 0)
            return t;
        side = above;
    }
    return -1;
}

TEST(a_ray_stops_where_marching_along_it_does)
{
    tarn_grid *grid = grid_of(def_of(24, 17, TARN_RULE_WAVE, 0.9f));
    add_noise(grid, 1, 1);
    tarn_random random = tarn_random_seeded(2);
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        tarn_vec3 from, way;
        from.x = tarn_random_between(&random, -9, 33);
        from.y = tarn_random_between(&random, -4, 4);
        from.z = tarn_random_between(&random, -5, 22);
        way.x = i % 5 ? (12 - from.x) / 20 : 0;
        way.z = i % 3 ? tarn_random_between(&random, -1, 1) : 0;
        way.y = -from.y * tarn_random_between(&random, 0.05f, 0.3f);
        float distance = -1;
        const tarn_result result = tarn_grid_cast_ray(grid, from, way, &distance);
        const double wanted = march(grid, from, way);
        assert_int_equal(result, wanted < 0 ? TARN_ERROR_MISS : TARN_OK);
        assert_near(distance, wanted, 0.006);
        hits += result == TARN_OK;
    }
    assert_in_range(hits, 60, 240);
    float distance;
    assert_int_equal(
        tarn_grid_cast_ray(grid, (tarn_vec3){1, 5, 1}, (tarn_vec3){0, 1, 0}, &distance),
        TARN_ERROR_MISS);
    assert_int_equal(
        tarn_grid_cast_ray(grid, (tarn_vec3){1, 5, 1}, (tarn_vec3){0, 0, 0}, &distance),
        TARN_ERROR_ARGUMENT);
    tarn_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slope_has_its_normal_and_healing_foam_its_speed),
        cmocka_unit_test(a_ray_stops_where_marching_along_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
