/* The ocean's waves in a world, against the theory of waves. */
#include "sim/worlds.h"

static const double g = 9.81;

TEST(over_a_level_bed_waves_keep_their_height_from_any_direction)
{
    for (int trial = 0; trial < trials(4, 16); trial++) {
        tarn_world_def def = calm_def(80, 80, 2);
        def.weather.wind = trial % 2 ? 11.0f : 0;
        def.weather.swell = trial % 2 ? 0 : 1.5f;
        def.weather.swell_period = trial % 4 ? 12 : 7;
        def.weather.wind_direction = def.weather.swell_direction = 112.5f * (float)trial;
        tarn_world *world = make_world(def, level_bed);
        tarn_water *ocean = tarn_ocean_water(tarn_world_describe(world).ocean);
        double inside = 0, outside = 0, product = 0;
        assert_ok(tarn_world_step(world, 250));
        for (int second = 0; second < 40; second++) {
            assert_ok(tarn_world_step(world, 10));
            for (int i = 0; i < 81; i++) {
                const int x = i % 9 * 18 - 72, z = i / 9 * 18 - 72;
                const double ours = water_at(world, x, z).height,
                             oceans = sample_at(ocean, x, z).height;
                inside += ours * ours;
                outside += oceans * oceans;
                product += ours * oceans;
            }
        }
        assert_near(sqrt(inside / outside), 1, 0.1);
        assert_true(product / sqrt(inside * outside) > 0.9); /* they are the same waves */
        tarn_world_destroy(world);
    }
}

/* The larger world's rim is too far away to answer. */
TEST(little_comes_back_from_the_rim)
{
    for (int trial = 0; trial < 2; trial++) {
        tarn_world *worlds[2];
        for (int i = 0; i < 2; i++) {
            worlds[i] = make_world(calm_def(i ? 280 : 60, i ? 280 : 60, 2), level_bed);
            assert_ok(tarn_world_pour(worlds[i], (tarn_place){10, 0}, trial ? 45 : 20,
                                      trial ? 1000 : 200));
        }
        double outgoing = 0, echo = 0;
        for (int step = 0; step < 90; step++) {
            for (int i = 0; i < 2; i++)
                assert_ok(tarn_world_step(worlds[i], 4));
            for (int z = -56; z <= 56; z += 14) {
                const double truth = water_at(worlds[1], 58, z).height;
                outgoing = fmax(outgoing, fabs(truth));
                echo = fmax(echo, fabs(water_at(worlds[0], 58, z).height - truth));
            }
        }
        assert_between(echo / outgoing, 0, 0.05);
        tarn_world_destroy(worlds[0]);
        tarn_world_destroy(worlds[1]);
    }
}

static double phase_speed(double period, double depth)
{
    double speed = sqrt(g * depth);
    for (int i = 0; i < 100; i++)
        speed = (speed + g * period / (2 * PI) * tanh(2 * PI * depth / (speed * period))) / 2;
    return speed;
}

/* From 14 metres deep to a shelf of 3, and then a beach that takes the waves' energy. */
static double shelf(double x, double z)
{
    (void)x;
    return fmin(fmax(-14 + (z + 130) / 10, -14), -3) + fmax(z - 50, 0) / 30;
}

/* The principal axis of the water's motion along a line, as a heading in radians. */
struct axis {
    double xx, zz, xz;
};

static void add_motion(struct axis *axis, tarn_water *water, double z)
{
    for (int x = 0; x <= 200; x += 20) {
        const tarn_vec3 velocity = sample_at(water, x, z).velocity;
        axis->xx += velocity.x * velocity.x;
        axis->zz += velocity.z * velocity.z;
        axis->xz += velocity.x * velocity.z;
    }
}

static double heading_of(struct axis axis)
{
    return atan2(2 * axis.xz, axis.zz - axis.xx) / 2;
}

TEST(refraction_follows_snells_law)
{
    for (int trial = 0; trial < trials(1, 3); trial++) {
        tarn_world_def def = calm_def(240, 100, 3);
        def.weather.swell = 0.15f;
        def.weather.swell_period = 11;
        def.weather.swell_direction = (float[]){35, 20, 45}[trial];
        tarn_world *world = make_world(def, shelf);
        struct axis offshore = {0}, deep = {0}, shallow = {0};
        assert_ok(tarn_world_step(world, 400));
        for (int i = 0; i < 200; i++) {
            assert_ok(tarn_world_step(world, 7));
            add_motion(&offshore, tarn_ocean_water(tarn_world_describe(world).ocean), -140);
            add_motion(&deep, tarn_world_water(world), -140);
            add_motion(&shallow, tarn_world_water(world), 10);
        }
        const double wanted =
            asin(sin(heading_of(deep)) * phase_speed(11, 3) / phase_speed(11, 14));
        /* A swell is a few modes of random height, so its heading is only near the one asked for.
         */
        assert_near(heading_of(offshore) * 180 / PI, def.weather.swell_direction, 7);
        assert_near(heading_of(deep), heading_of(offshore), 1.5 * PI / 180);
        assert_near(heading_of(shallow), wanted, 2 * PI / 180);
        tarn_world_destroy(world);
    }
}

/* A crescent, whose bay opens toward +z. */
static double crescent(double x, double z)
{
    const double angle = fmin(fmax(atan2(x, -z), -1.9), 1.9);
    return fmax(3 - hypot(x - 80 * sin(angle), z + 80 * cos(angle)) / 4, -12);
}

TEST(an_islands_lee_is_calm)
{
    tarn_world_def def = calm_def(150, 150, 2);
    def.weather.wind = 10;
    tarn_world *world = make_world(def, crescent);
    double lee = 0, windward = 0;
    assert_ok(tarn_world_step(world, 400));
    for (int i = 0; i < 150; i++) {
        assert_ok(tarn_world_step(world, 4));
        for (int x = -20; x <= 20; x += 10) {
            lee += pow(water_at(world, x, -30).height, 2) / 750;
            windward += pow(water_at(world, x, -140).height, 2) / 750;
        }
    }
    const float open_sea = tarn_ocean_describe(tarn_world_describe(world).ocean).significant_height;
    assert_near(4 * sqrt(windward) / open_sea, 1, 0.25);
    assert_between(4 * sqrt(lee) / open_sea, 0, 0.3);
    assert_near(tarn_world_statistics_at(world, 75, 5).significant_height / (4 * sqrt(windward)), 1,
                0.2);
    assert_between(tarn_world_statistics_at(world, 75, 60).significant_height / open_sea, 0.05,
                   0.3);
    tarn_world_destroy(world);
}

static double skerry(double x, double z)
{
    return fabs(x) < 20 && fabs(z + 40) < 4 ? 2 : -10;
}

TEST(a_lee_has_soft_edges_in_any_wind)
{
    for (int degrees = 0; degrees <= 45; degrees += 15) {
        tarn_world_def def = calm_def(100, 60, 2);
        def.weather.wind = 5;
        def.weather.wind_direction = (float)degrees;
        tarn_world *world = make_world(def, skerry);
        const float open_sea = tarn_world_statistics_at(world, 0, 0).significant_height;
        float lowest = open_sea;
        for (int x = 1; x < 100; x++) {
            const float height = tarn_world_statistics_at(world, x, 50).significant_height;
            assert_near(height, tarn_world_statistics_at(world, x - 1, 50).significant_height,
                        0.06 * open_sea);
            lowest = fminf(lowest, height);
        }
        assert_between(lowest / open_sea, 0.3, 0.9);
        tarn_world_destroy(world);
    }
}

/* No step along a line through the rim is larger than the open sea's own. */
TEST(nothing_jumps_at_the_seam)
{
    tarn_world_def def = calm_def(60, 60, 2);
    def.weather = (tarn_world_weather){6, 50, 100, 1, 2, 10, 70, 0.5f, 20};
    def.tide = 1;
    tarn_world *world = make_world(def, level_bed);
    const tarn_world_view view = tarn_world_describe(world);
    const double edge = view.width / 2.0 * view.cell_size;
    double jumps[2][3] = {{0}};
    for (int i = 0; i < 20; i++) {
        assert_ok(tarn_world_step(world, 13));
        for (int is_open = 0; is_open < 2; is_open++) {
            const double start = i % 2 ? -edge - 5 : edge - view.rim - 5,
                         z = is_open ? 900 : 7 * i - 70;
            tarn_sample last = water_at(world, start, z);
            for (int k = 1; k < 3000; k++) {
                const tarn_sample next = water_at(world, start + k * 0.02, z);
                const double changes[] = {next.height - last.height, next.normal.x - last.normal.x,
                                          next.velocity.x - last.velocity.x};
                for (int part = 0; part < 3; part++)
                    jumps[is_open][part] = fmax(jumps[is_open][part], fabs(changes[part]));
                last = next;
            }
        }
    }
    for (int part = 0; part < 3; part++)
        assert_between(jumps[0][part] / jumps[1][part], 0.5, 1.5);
    tarn_world_destroy(world);
}

/* In the surf zone the depth limits the height (Thornton and Guza 1982: Hrms is about 0.42 of it),
 * and the mean level rises toward the beach. */
TEST(waves_break_and_run_up_a_beach)
{
    tarn_world_def def = calm_def(100, 160, 2);
    def.weather.swell = 1.5f;
    tarn_world *world = make_world(def, beach);
    double sum = 0, squares = 0, surf_foam = 0, offshore_foam = 0, run_up = 0;
    assert_ok(tarn_world_step(world, 500));
    for (int i = 0; i < 200; i++) {
        assert_ok(tarn_world_step(world, 5));
        for (int x = -40; x <= 40; x += 20) {
            const tarn_sample surf = water_at(world, x, 20);
            sum += surf.height / 1000;
            squares += surf.height * surf.height / 1000;
            surf_foam += surf.foam / 1000;
            offshore_foam += water_at(world, x, -100).foam / 1000;
            for (int z = 40; water_at(world, x, z).depth > 0; z++)
                run_up = fmax(run_up, beach(x, z));
        }
    }
    const double rms_height = sqrt(8 * (squares - sum * sum));
    assert_between(rms_height / (1 + sum), 0.35, 0.8);
    assert_between(sum, 0.01, 0.3);
    assert_true(surf_foam > 0.1 && offshore_foam < 0.01);
    assert_between(run_up, 0.5, 1.5); /* Stockdon and others (2006) give 0.8 */
    tarn_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_level_bed_waves_keep_their_height_from_any_direction),
        cmocka_unit_test(little_comes_back_from_the_rim),
        cmocka_unit_test(refraction_follows_snells_law),
        cmocka_unit_test(an_islands_lee_is_calm),
        cmocka_unit_test(a_lee_has_soft_edges_in_any_wind),
        cmocka_unit_test(nothing_jumps_at_the_seam),
        cmocka_unit_test(waves_break_and_run_up_a_beach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
