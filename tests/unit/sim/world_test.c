/* A world's tide, rivers, land, wakes, bodies and snapshots. */
#include "sim/worlds.h"

static tarn_shape *make_box(float width, float height, float length)
{
    tarn_shape *box;
    assert_ok(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {width, height, length}}, &box));
    return box;
}

static tarn_body_id launch(tarn_world *world, const tarn_shape *shape, tarn_vec3 position)
{
    tarn_body_id id;
    assert_ok(
        tarn_world_add_body(world, &(tarn_body_def){shape, 0.4f, position, {0, 0, 0, 1}}, &id));
    return id;
}

static tarn_body_state state_of(tarn_world *world, tarn_body_id id)
{
    tarn_body_state state;
    assert_ok(tarn_body_get(tarn_world_bodies(world), id, &state));
    return state;
}

TEST(a_calm_sea_stays_calm_and_land_is_dry)
{
    tarn_world *world = make_world(calm_def(30, 70, 2), beach);
    assert_ok(tarn_world_step(world, 200));
    for (int z = -300; z < 300; z += 7) {
        const tarn_sample sample = water_at(world, 3, z);
        assert_near(sample.velocity.z, 0, 1e-4);
        if (sample.depth > 0)
            assert_near(sample.height, 0, 1e-4);
        if (abs(z) < 69)
            assert_near(sample.height - sample.depth, beach(3, z), 1e-4);
        assert_int_equal(sample.depth > 0, sample.height < 1e-3);
    }
    assert_near(water_at(world, 5000, 0).depth, 10, 1e-4);
    tarn_world_destroy(world);
}

static double crater(double x, double z)
{
    return fmax(fabs(x), fabs(z)) < 30 ? -6 : 20;
}

TEST(no_swell_gets_into_a_lake)
{
    tarn_world_def def = calm_def(40, 40, 3);
    def.weather.swell = 3;
    def.weather.swell_period = 8;
    tarn_world *world = make_world(def, crater);
    assert_ok(tarn_world_settle(world, 1));
    assert_ok(tarn_world_step(world, 100));
    for (int x = -20; x < 20; x += 3)
        assert_near(water_at(world, x, 2).height, 0, 0.005);
    tarn_world_destroy(world);
}

/* On a plane beach, a boat would drift up with the waterline and never clear the sand. */
static double tidal_flat(double x, double z)
{
    return fmin(beach(x, z), -0.5);
}

TEST(the_tide_leaves_a_boat_aground_and_floats_it_off)
{
    tarn_world_def def = calm_def(20, 50, 3);
    def.step_seconds = 0.05f;
    tarn_world *world = make_world(def, tidal_flat);
    tarn_shape *box = make_box(2, 1, 4);
    const tarn_body_id boat = launch(world, box, (tarn_vec3){0, 0.1f, 30});
    assert_ok(tarn_world_set_tide(world, -1.5f, 100));
    assert_ok(tarn_world_step(world, 3000));
    assert_near(water_at(world, 0, -20).height, -1.5, 0.1);
    assert_true(water_at(world, 0, 25).depth == 0);
    const tarn_body_state aground = state_of(world, boat);
    assert_near(aground.position.y, tidal_flat(0, aground.position.z) + 0.5, 0.03);
    assert_near(aground.position.z, 30, 12);
    assert_ok(tarn_world_set_tide(world, 0.8f, 100));
    assert_ok(tarn_world_step(world, 4000));
    assert_near(water_at(world, 0, 45).height, 0.8, 0.08);
    assert_near(state_of(world, boat).position.y, 0.9, 0.1);
    tarn_world_destroy(world);
    tarn_shape_destroy(box);
}

/* A channel 12 metres wide, which falls 1 in 100 to the sea. */
static double river_mouth(double x, double z)
{
    return z < -40 ? fmax((z + 40) / 8 - 0.5, -8) : fabs(x) < 6 && z < 76 ? z / 100 - 0.1 : 3;
}

TEST(a_river_runs_into_the_sea_which_keeps_its_level)
{
    tarn_world_def def = calm_def(30, 80, 2);
    def.manning = 0.04f;
    tarn_world *world = make_world(def, river_mouth);
    assert_ok(tarn_world_set_springs(world, &(tarn_spring){{0, 68}, 5, 6}, 1));
    assert_ok(tarn_world_step(world, 2000));
    const tarn_sample river = water_at(world, 0, 30);
    assert_near(-12 * river.velocity.z * river.depth, 6, 0.2);
    assert_near(river.depth, pow(0.5 * 0.04 / sqrt(0.01), 0.6), 0.02); /* Manning's formula */
    assert_near(water_at(world, 0, -75).height, 0, 0.02);
    assert_int_equal(tarn_world_set_springs(world, &(tarn_spring){{0, 90}, 5, 6}, 1),
                     TARN_ERROR_OUTSIDE);
    tarn_world_destroy(world);
}

static double rms_level(tarn_world *world, double x, double z, int steps)
{
    double sum = 0;
    for (int i = 0; i < steps; i += 5) {
        assert_ok(tarn_world_step(world, 5));
        sum += 5 * pow(water_at(world, x, z).height, 2);
    }
    return sqrt(sum / steps);
}

TEST(a_breakwater_that_is_built_in_a_swell_calms_the_water_behind_it)
{
    enum { LENGTH = 90 };
    tarn_world_def def = calm_def(100, 70, 2);
    def.weather.swell = 1;
    def.weather.swell_period = 7;
    tarn_world *world = make_world(def, beach);
    const double open = rms_level(world, 0, -10, 400);
    float wall[2 * LENGTH];
    for (int i = 0; i < 2 * LENGTH; i++)
        wall[i] = 3;
    assert_int_equal(tarn_world_set_land(world, (tarn_flow_area){11, 18, LENGTH, 2}, wall),
                     TARN_ERROR_OUTSIDE);
    assert_ok(tarn_world_set_land(world, (tarn_flow_area){5, 18, LENGTH, 2}, wall));
    assert_true(water_at(world, 0, -32).depth == 0);
    assert_near(water_at(world, 0, -32).height, 3, 1e-5);
    assert_ok(tarn_world_step(world, 600)); /* what it displaced runs off */
    assert_between(rms_level(world, 0, -10, 400) / open, 0, 0.5);
    tarn_world_destroy(world);
}

static double steep_beach(double x, double z)
{
    (void)z;
    return fmax((x - 25) / 8, -8);
}

TEST(a_wake_washes_the_beach)
{
    tarn_world_def def = calm_def(60, 100, 1);
    def.wake_windows = 1;
    def.step_seconds = 1.0f / 40;
    tarn_world *world = make_world(def, steep_beach);
    tarn_shape *box = make_box(4, 3, 10);
    const tarn_body_id ship = launch(world, box, (tarn_vec3){2, 0.3f, -70});
    assert_ok(tarn_body_set_kinematic(tarn_world_bodies(world), ship, true));
    assert_ok(tarn_body_set_velocity(tarn_world_bodies(world), ship, (tarn_vec3){0, 0, 5},
                                     (tarn_vec3){0}));
    double run_up = 0;
    for (int i = 0; i < 300; i++) {
        assert_ok(tarn_world_step(world, 4));
        for (int k = 0; water_at(world, 25 + k / 8.0, 0).depth > 0; k++)
            run_up = fmax(run_up, k / 64.0);
        if (i == 100)
            assert_true(run_up < 0.02); /* the ship has not passed yet */
    }
    assert_between(run_up, 0.05, 1);
    tarn_world_destroy(world);
    tarn_shape_destroy(box);
}

TEST(a_raft_surfs_toward_the_beach)
{
    tarn_world_def def = calm_def(50, 90, 2);
    def.weather.swell = 2;
    def.step_seconds = 0.04f;
    tarn_world *world = make_world(def, beach);
    tarn_shape *box = make_box(1, 0.25f, 2.5f);
    const tarn_body_id raft = launch(world, box, (tarn_vec3){0, 0, 0});
    double fastest = 0, furthest = 0;
    for (int i = 0; i < 400; i++) {
        assert_ok(tarn_world_step(world, 5));
        fastest = fmax(fastest, state_of(world, raft).velocity.z);
        furthest = fmax(furthest, state_of(world, raft).position.z);
    }
    assert_between(fastest, 2, 8);
    assert_true(furthest > 10);
    tarn_world_destroy(world);
    tarn_shape_destroy(box);
}

/* A little of everything. */
static tarn_world *make_busy_world(tarn_runtime runtime, const tarn_shape *box, tarn_body_id *boat)
{
    tarn_world_def def = calm_def(37, 61, 2);
    def.weather = (tarn_world_weather){9, 20, 100, 1, 1, 9, -30, 0.3f, 80};
    def.step_seconds = 1.0f / 60;
    def.wake_windows = 2;
    def.wake_cells = 64;
    def.runtime = runtime;
    tarn_world *world = make_world(def, beach);
    *boat = launch(world, box, (tarn_vec3){0, 0, 10});
    assert_ok(tarn_world_follow(world, 1, (tarn_place){0, 15}));
    assert_ok(tarn_world_steer(world, *boat, &(tarn_helm){3, 0.2f}));
    assert_ok(tarn_world_set_springs(world, &(tarn_spring){{0, 50}, 3, 2}, 1));
    assert_ok(tarn_world_set_tide(world, 0.5f, 3));
    assert_ok(tarn_world_splash(world, (tarn_place){3, 20}, 0.3f, 2));
    return world;
}

TEST(a_world_goes_on_from_any_step_with_the_same_bits_on_any_runtime)
{
    tarn_shape *box = make_box(2, 1, 4);
    tarn_body_id boat;
    tarn_world *unsaved = make_busy_world((tarn_runtime){0}, box, &boat),
               *world = make_busy_world((tarn_runtime){0}, box, &boat),
               *other = make_busy_world(
                   (tarn_runtime){.tasks = {backwards_for, NULL, 3}, .simd = TARN_SIMD_SCALAR}, box,
                   &boat);
    for (int i = 0; i < 8; i++) {
        const tarn_world_weather weather = {9 + (float)i, 20, 100, 1, 1, 9, -30};
        for (int k = 0; k < 2; k++) {
            if (i % 3 == 1)
                assert_ok(tarn_world_set_weather(k ? world : unsaved, &weather, 1));
            if (i % 3 == 2)
                assert_ok(tarn_world_set_land(k ? world : unsaved, (tarn_flow_area){0, 5 * i, 1, 1},
                                              (float[]){2}));
            assert_ok(tarn_world_step(k ? world : unsaved, 1 + i));
        }
        const struct snapshot saved = save_world(world);
        assert_ok(tarn_world_restore(other, saved.bytes, saved.size, NULL, 0));
        free(saved.bytes);
        assert_ok(tarn_world_step(world, 13));
        assert_ok(tarn_world_step(unsaved, 13));
        assert_ok(tarn_world_step(other, 13));
        assert_same(world, other);
    }
    assert_same(world, unsaved);
    tarn_world_destroy(unsaved);
    tarn_world_destroy(world);
    tarn_world_destroy(other);
    tarn_shape_destroy(box);
}

TEST(moving_the_origin_moves_everything_alike)
{
    tarn_shape *box = make_box(2, 1, 4);
    tarn_body_id boat;
    tarn_world *worlds[2];
    for (int i = 0; i < 2; i++)
        worlds[i] = make_busy_world((tarn_runtime){0}, box, &boat);
    assert_ok(tarn_water_set_origin(tarn_world_water(worlds[1]), (tarn_position){64, 2, -128}));
    for (int i = 0; i < 2; i++) {
        const tarn_place place = {i ? -60 : 4, i ? 140 : 12};
        assert_ok(tarn_world_pour(worlds[i], place, 6, 20));
        assert_ok(tarn_world_splash(worlds[i], place, 0.3f, 2));
        assert_ok(tarn_world_step(worlds[i], 60));
    }
    assert_near(water_at(worlds[1], -62, 139).height + 2, water_at(worlds[0], 2, 11).height, 1e-3);
    const tarn_vec3 near = state_of(worlds[0], boat).position,
                    far = state_of(worlds[1], boat).position;
    assert_near(far.x + 64, near.x, 2e-3);
    assert_near(far.y + 2, near.y, 2e-3);
    assert_near(far.z - 128, near.z, 2e-3);
    tarn_world_destroy(worlds[0]);
    tarn_world_destroy(worlds[1]);
    tarn_shape_destroy(box);
}

static uint32_t random_state;

static double random_between(double low, double high)
{
    random_state = random_state * 1664525 + 1013904223;
    return low + (high - low) * (random_state >> 8) / (1 << 24);
}

static double relief, base;

static double rough_land(double x, double z)
{
    return base + relief * (sin(x / 17) * cos(z / 11) + random_between(-0.3, 0.3));
}

TEST(any_land_in_any_weather_stays_finite_and_near_the_tide)
{
    for (int seed = 0; seed < trials(6, 60); seed++) {
        random_state = 7919 * (uint32_t)seed + 1;
        tarn_world_def def = calm_def((int)random_between(2, 40), (int)random_between(2, 40),
                                      (float)exp(random_between(-0.7, 3.5)));
        def.weather = (tarn_world_weather){(float)random_between(0, 30),
                                           (float)random_between(0, 360),
                                           100,
                                           1,
                                           (float)random_between(0, 6),
                                           (float)random_between(4, 20),
                                           (float)random_between(0, 360),
                                           (float)random_between(0, 2),
                                           (float)random_between(0, 360)};
        def.tide = (float)random_between(-3, 3);
        relief = exp(random_between(-1, 4));
        base = relief * random_between(-2, 1);
        tarn_world *world = make_world(def, rough_land);
        assert_ok(tarn_world_step(world, trials(250, 1500)));
        const tarn_world_view view = tarn_world_describe(world);
        const float height = tarn_ocean_describe(view.ocean).significant_height;
        for (int i = 0; i < view.width * view.height; i++) {
            const tarn_world_current cell = view.after.currents[i];
            assert_between(hypotf(cell.velocity_x, cell.velocity_z), 0, 30);
            if (cell.depth > 1)
                assert_near(view.bed[i] + cell.depth, def.tide, 3 * height + 1);
        }
        tarn_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_calm_sea_stays_calm_and_land_is_dry),
        cmocka_unit_test(no_swell_gets_into_a_lake),
        cmocka_unit_test(the_tide_leaves_a_boat_aground_and_floats_it_off),
        cmocka_unit_test(a_river_runs_into_the_sea_which_keeps_its_level),
        cmocka_unit_test(a_breakwater_that_is_built_in_a_swell_calms_the_water_behind_it),
        cmocka_unit_test(a_wake_washes_the_beach),
        cmocka_unit_test(a_raft_surfs_toward_the_beach),
        cmocka_unit_test(a_world_goes_on_from_any_step_with_the_same_bits_on_any_runtime),
        cmocka_unit_test(moving_the_origin_moves_everything_alike),
        cmocka_unit_test(any_land_in_any_weather_stays_finite_and_near_the_tide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
