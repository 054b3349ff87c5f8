/* Dispersive ripples, against Kelvin's results and stationary phase. */
#include "sim/pools.h"

static const double g = 9.81, tension = 7.4e-5;

static tarn_ripples *make(int size, float cell_size, float step_seconds)
{
    tarn_ripples_def def = tarn_ripples_default_def();
    def.size = size;
    def.cell_size = cell_size;
    def.step_seconds = step_seconds;
    def.damping = 0;
    tarn_ripples *ripples;
    assert_ok(tarn_ripples_create(&def, &ripples));
    return ripples;
}

static double height_at(tarn_ripples *ripples, double x, double z)
{
    tarn_sample sample;
    assert_ok(tarn_water_sample(tarn_ripples_water(ripples), &(tarn_place){(float)x, (float)z}, 1,
                                &sample));
    return sample.height;
}

static double squares_within(tarn_ripples *ripples, int from_x, int to_x)
{
    const tarn_ripples_view view = tarn_ripples_describe(ripples);
    double sum = 0;
    for (int z = 0; z < view.size; z++)
        for (int x = from_x; x < to_x; x++)
            sum += pow(view.heights[z * view.stride + (x & (view.size - 1))], 2);
    return sum;
}

static double frequency(double k)
{
    return sqrt(g * k + tension * k * k * k);
}

static double group_speed(double k)
{
    return (g + 3 * tension * k * k) / (2 * frequency(k));
}

/* The waves at a radius are those whose group speed has taken them there. Among gravity waves the
 * surface then goes as cos(k r - w t). That is only the leading term, which is
 * good to a twentieth of a turn here. Returns the phase, in turns. */
static double stationary_phase(double radius, double seconds)
{
    double low = 1e-3, high = 140;
    for (int i = 0; i < 60; i++) {
        const double k = (low + high) / 2;
        if (group_speed(k) > radius / seconds)
            low = k;
        else
            high = k;
    }
    return (frequency(low) * seconds - low * radius) / (2 * PI);
}

TEST(a_drops_rings_are_where_stationary_phase_puts_them)
{
    const double seconds = 16, step = 0.01;
    tarn_ripples *ripples = make(256, 0.25f, 0.1f);
    assert_ok(tarn_ripples_drop(ripples, 0, 0, 0.01f, 0));
    assert_ok(tarn_ripples_step(ripples, 160));
    int crossings = 0;
    for (int j = 1300; j < 2000; j++) {
        const double inner = height_at(ripples, 0.8 * j * step, 0.6 * j * step),
                     outer = height_at(ripples, 0.8 * (j + 1) * step, 0.6 * (j + 1) * step);
        if (inner * outer < 0) {
            const double turns = stationary_phase((j + 0.5) * step, seconds);
            assert_near(remainder(turns - (inner < 0 ? 0.25 : 0.75), 1), 0, 0.05);
            crossings++;
        }
    }
    assert_true(crossings >= 5);
    tarn_ripples_destroy(ripples);
}

/* Cauchy and Poisson's solution, for our drop's shape. */
static double exact_rings(double drop_radius, double radius, double seconds)
{
    const double step = 0.02 / drop_radius;
    double height = 0;
    for (int i = 0; i < 400; i++) {
        const double k = (i + 0.5) * step;
        double bessel = 0;
        for (int j = 0; j < 100; j++)
            bessel += cos(k * radius * sin(PI * (j + 0.5) / 100)) / 100;
        height += step * pow(k * drop_radius, 3) * drop_radius / 8 * bessel *
                  exp(-pow(k * drop_radius, 2) / 4) * cos(frequency(k) * seconds);
    }
    return height;
}

TEST(in_a_pond_surface_tension_shapes_the_rings)
{
    tarn_ripples *ripples = make(256, 0.002f, 0.02f);
    assert_ok(tarn_ripples_drop(ripples, 0, 0, 1e-3f, 0.016f));
    assert_ok(tarn_ripples_step(ripples, 25));
    double error = 0, squares = 0;
    for (int i = 0; i < 60; i++) {
        const double radius = 0.003 * i, wanted = 1e-3 * exact_rings(0.016, radius, 0.5);
        error += pow(height_at(ripples, 0.6 * radius, -0.8 * radius) - wanted, 2);
        squares += wanted * wanted;
    }
    assert_between(sqrt(error / squares), 0, 0.08);
    tarn_ripples_destroy(ripples);
}

TEST(a_towed_hull_leaves_kelvins_wake)
{
    tarn_shape *shape;
    assert_ok(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_SPHERE, {3, 3, 3}}, &shape));
    for (int speed = 3; speed <= 5; speed += 2) {
        const double wavelength = 2 * PI * speed * speed / g, cell = wavelength / 13;
        const double seconds = fmin(cell / speed, 0.1);
        tarn_ripples *ripples = make(128, (float)cell, (float)seconds);
        tarn_floater hull = tarn_floater_default();
        hull.shape = shape;
        hull.step_seconds = (float)seconds;
        tarn_wake wake = {{0}};
        while (hull.position.z < 17 * wavelength) {
            hull.velocity.z =
                fminf(hull.velocity.z + (float)(seconds * speed * speed / (2 * wavelength)),
                      (float)speed);
            hull.position.z += hull.velocity.z * hull.step_seconds;
            assert_ok(tarn_ripples_follow(ripples, 0, hull.position.z - 3 * wavelength));
            assert_ok(tarn_ripples_step(ripples, 1));
            assert_ok(tarn_water_push(tarn_ripples_water(ripples), &hull, &wake));
        }
        double first = 0, last = 0, inside = 0, all = 0;
        int crossings = 0;
        for (int i = 100; i < 560; i++) {
            const double astern = i * wavelength / 100, z = hull.position.z - astern;
            if (height_at(ripples, 0, z) < 0 && height_at(ripples, 0, z - wavelength / 100) >= 0) {
                first = crossings++ ? first : astern;
                last = astern;
            }
            for (int x = -50; x <= 50 && i % 8 == 0; x++) {
                const double energy = pow(height_at(ripples, x * cell, z), 2);
                all += energy;
                inside += abs(x) * cell < astern * tan(19.47 * PI / 180) + wavelength ? energy : 0;
            }
        }
        assert_true(crossings >= 4);
        assert_near((last - first) / (crossings - 1) / wavelength, 1, 0.02);
        assert_between(inside / all, 0.99, 1);
        tarn_ripples_destroy(ripples);
    }
    tarn_shape_destroy(shape);
}

TEST(the_rim_absorbs_and_the_window_leaves_waves_where_they_are)
{
    tarn_ripples *still = make(128, 0.5f, 0.1f), *moving = make(128, 0.5f, 0.1f);
    assert_ok(tarn_ripples_follow(moving, 1e5, -1e5));
    assert_ok(tarn_water_set_origin(tarn_ripples_water(moving), (tarn_position){1e5, 0, -1e5}));
    assert_int_equal(tarn_ripples_drop(moving, 0, 0, 1, 2), TARN_ERROR_OUTSIDE);
    assert_ok(tarn_ripples_drop(still, 0, 0, 1, 2));
    assert_ok(tarn_ripples_drop(moving, 1e5, -1e5, 1, 2));
    for (int i = 0; i < 30; i++) {
        assert_ok(tarn_ripples_follow(moving, 1e5 + 0.2 * i, -1e5 - 0.1 * i));
        assert_ok(tarn_ripples_step(moving, 1));
        assert_ok(tarn_ripples_step(still, 1));
    }
    for (int x = -10; x <= 10; x++)
        assert_near(height_at(moving, x, 2), height_at(still, x, 2), 5e-4);
    const double early = squares_within(still, 0, 128);
    assert_ok(tarn_ripples_step(still, 450));
    assert_between(squares_within(still, 0, 128) / early, 0, 2e-3);
    assert_ok(tarn_ripples_follow(moving, 0, 0));
    assert_true(squares_within(moving, 0, 128) == 0);
    tarn_ripples_destroy(still);
    tarn_ripples_destroy(moving);
}

/* The method of images: a straight shore sends back what would have gone past it, the same way up.
 */
TEST(a_shore_at_any_angle_reflects_as_a_wall_does_and_lets_little_through)
{
    enum { SIZE = 128, SHORE = 12, THICKNESS = 12 };
    static uint8_t land[SIZE * SIZE];
    for (int degrees = 0; degrees <= 45; degrees += 15) {
        const double across = cos(degrees * PI / 180), down = sin(degrees * PI / 180);
        for (int i = 0; i < SIZE * SIZE; i++) {
            const int x = i % SIZE - SIZE / 2, z = i / SIZE - SIZE / 2;
            land[i] =
                fabs(x * across + z * down - (SHORE - 0.5 + THICKNESS / 2.0)) < THICKNESS / 2.0;
        }
        tarn_ripples *open = make(SIZE, 0.5f, 1.0f / 60), *walled = make(SIZE, 0.5f, 1.0f / 60);
        assert_ok(tarn_ripples_drop(open, 0, 0, 1, 2));
        assert_ok(tarn_ripples_drop(walled, 0, 0, 1, 2));
        assert_ok(tarn_ripples_step(walled, 20));
        assert_ok(tarn_ripples_set_land(walled,
                                        &(tarn_land_mask){land, SIZE, SIZE, -SIZE / 2, -SIZE / 2}));
        assert_ok(tarn_ripples_step(open, 560));
        assert_ok(tarn_ripples_step(walled, 540));
        double passed = 0, returned = 0, beyond = 0, leaked = 0;
        for (int j = -10; j <= 10; j++) {
            for (int i = 4; i < 36; i++) {
                const double out = (SHORE - 0.5 + i) / 2, back = (SHORE - 0.5 - i) / 2;
                const double x = -j * down / 2, z = j * across / 2;
                const double image = height_at(open, x + out * across, z + out * down),
                             echo = height_at(walled, x + back * across, z + back * down) -
                                    height_at(open, x + back * across, z + back * down);
                passed += image * image;
                returned += echo * image;
                beyond += i > THICKNESS + 1 ? image * image : 0;
                leaked += i > THICKNESS + 1
                              ? pow(height_at(walled, x + out * across, z + out * down), 2)
                              : 0;
            }
        }
        print_message("at %d degrees it returned %.3f of a wall's echo, and leaked %.3f\n", degrees,
                      returned / passed, sqrt(leaked / beyond));
        assert_between(returned / passed, degrees ? 0.7 : 0.98, 1.02);
        assert_between(sqrt(leaked / beyond), 0, 0.15);
        tarn_ripples_destroy(open);
        tarn_ripples_destroy(walled);
    }
}

TEST(waves_leave_an_island_with_a_ragged_shore)
{
    static uint8_t land[128 * 128];
    for (int i = 0; i < 128 * 128; i++) {
        const int x = i % 128 - 74, z = i / 128 - 64;
        land[i] = hypot(x, z) < 14 + 4 * sin(5 * atan2(z, x)) + 1.5 * sin(17 * atan2(z, x));
    }
    tarn_ripples *ripples = make(128, 0.5f, 1.0f / 60);
    assert_ok(tarn_ripples_set_land(ripples, &(tarn_land_mask){land, 128, 128, -64, -64}));
    assert_ok(tarn_ripples_drop(ripples, -8, 0, 1, 2));
    const double start = squares_within(ripples, 0, 128);
    assert_ok(tarn_ripples_step(ripples, 3600));
    assert_between(squares_within(ripples, 0, 128) / start, 0, 0.002);
    tarn_ripples_destroy(ripples);
}

TEST(land_is_dry_in_ripples_and_in_an_ocean)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.ripple_cells = 64;
    tarn_ocean *ocean;
    assert_ok(tarn_ocean_create(&def, &ocean));
    tarn_ripples *ripples = tarn_ocean_ripples(ocean);
    assert_ok(tarn_ripples_set_land(ripples, &(tarn_land_mask){(uint8_t[]){255}, 1, 1, 0, 0}));
    for (int i = 0; i < 2; i++) {
        tarn_sample samples[2];
        assert_ok(tarn_water_sample(i ? tarn_ocean_water(ocean) : tarn_ripples_water(ripples),
                                    (tarn_place[]){{0, 0}, {9, 0}}, 2, samples));
        assert_true(samples[0].depth == 0 && samples[1].depth > 100);
    }
    tarn_ocean_destroy(ocean);
}

static double squares_of_water(tarn_ripples *ripples)
{
    const tarn_ripples_view view = tarn_ripples_describe(ripples);
    double sum = 0;
    for (int z = -16; z < 16; z++)
        for (int x = -16; x < 16; x++)
            if (sample_at(tarn_ripples_water(ripples), (double)x * view.cell_size,
                          (double)z * view.cell_size)
                    .depth > 0)
                sum += pow(view.heights[(z & 31) * view.stride + (x & 31)], 2);
    return sum;
}

TEST(no_land_makes_waves_grow_and_a_snapshot_goes_on_alike)
{
    tarn_random random = tarn_random_seeded(4);
    for (int trial = 0; trial < 30; trial++) {
        uint8_t land[32 * 32];
        for (size_t i = 0; i < sizeof land; i++)
            land[i] = tarn_random_below(&random, 8) < trial % 6
                          ? (uint8_t)tarn_random_bits(&random) | 0xC0
                          : 0;
        const float cell = powf(10, tarn_random_between(&random, -2, 1));
        tarn_ripples *pair[] = {make(32, cell, 0.05f), make(32, cell, 0.05f)};
        assert_ok(tarn_ripples_set_land(pair[0], &(tarn_land_mask){land, 32, 32, -16, -16}));
        assert_ok(tarn_ripples_drop(pair[0], 0, 0, 1, 3 * cell));
        const double start = squares_of_water(pair[0]);
        for (int i = 0; i < 40; i++) {
            assert_ok(tarn_ripples_step(pair[0], i));
            assert_between(squares_of_water(pair[0]), 0, 1.0001 * start);
            if (i != 3)
                continue;
            static char bytes[30000];
            size_t size;
            assert_ok(tarn_ripples_save(pair[0], bytes, sizeof bytes, &size));
            assert_ok(tarn_ripples_restore(pair[1], bytes, size));
            for (int j = 0; j < 2; j++)
                assert_ok(tarn_ripples_step(pair[j], 2));
            assert_true(squares_within(pair[0], 0, 32) == squares_within(pair[1], 0, 32));
        }
        tarn_ripples_destroy(pair[0]);
        tarn_ripples_destroy(pair[1]);
    }
}

TEST(bad_definitions_are_refused)
{
    tarn_ripples *ripples;
    tarn_ripples_def def = tarn_ripples_default_def();
    def.size = 100;
    assert_int_equal(tarn_ripples_create(&def, &ripples), TARN_ERROR_GRID_SIZE);
    def = tarn_ripples_default_def();
    def.cell_size = NAN;
    assert_int_equal(tarn_ripples_create(&def, &ripples), TARN_ERROR_ARGUMENT);
    assert_null(ripples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drops_rings_are_where_stationary_phase_puts_them),
        cmocka_unit_test(in_a_pond_surface_tension_shapes_the_rings),
        cmocka_unit_test(a_towed_hull_leaves_kelvins_wake),
        cmocka_unit_test(the_rim_absorbs_and_the_window_leaves_waves_where_they_are),
        cmocka_unit_test(no_land_makes_waves_grow_and_a_snapshot_goes_on_alike),
        cmocka_unit_test(bad_definitions_are_refused),
        cmocka_unit_test(a_shore_at_any_angle_reflects_as_a_wall_does_and_lets_little_through),
        cmocka_unit_test(land_is_dry_in_ripples_and_in_an_ocean),
        cmocka_unit_test(waves_leave_an_island_with_a_ragged_shore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
