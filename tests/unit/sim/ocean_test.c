/* The wind's sea, against its spectrum and linear theory. */
#include "check.h"

static const double g = 9.81;

static tarn_ocean *make(tarn_ocean_def def)
{
    tarn_ocean *ocean;
    assert_ok(tarn_ocean_create(&def, &ocean));
    return ocean;
}

static tarn_sample sample_at(tarn_ocean *ocean, float x, float z)
{
    tarn_sample sample;
    assert_ok(tarn_water_sample(tarn_ocean_water(ocean), &(tarn_place){x, z}, 1, &sample));
    return sample;
}

static tarn_place anywhere(tarn_random *random, float reach)
{
    const float x = tarn_random_between(random, -reach, reach);
    return (tarn_place){x, tarn_random_between(random, -reach, reach)};
}

static double peak_of(tarn_ocean_def def, double *alpha)
{
    const double wind = def.wind, fetch = fmin(1000.0 * def.fetch, 17000 * wind * wind / g);
    *alpha = 0.076 * pow(wind * wind / (fetch * g), 0.22);
    return 22 * cbrt(g * g / (wind * fetch));
}

/* JONSWAP's integral, with Thompson and Vincent's fit of TMA's factor. */
static double significant_height(tarn_ocean_def def)
{
    double alpha, variance = 0;
    const double peak = peak_of(def, &alpha), step = peak / 200;
    for (int i = 50; i < 4000; i++) {
        const double w = i * step, sigma = w < peak ? 0.07 : 0.09,
                     shallow = w * sqrt(def.depth / g);
        const double tma = shallow < 1   ? shallow * shallow / 2
                           : shallow < 2 ? 1 - pow(2 - shallow, 2) / 2
                                         : 1;
        variance += step * tma * alpha * g * g * pow(w, -5) * exp(-1.25 * pow(peak / w, 4)) *
                    pow(3.3, exp(-pow(w - peak, 2) / (2 * pow(sigma * peak, 2))));
    }
    return 4 * sqrt(variance);
}

static double measured_height(tarn_ocean *ocean, float reach)
{
    enum { COUNT = 12000 };
    tarn_random random = tarn_random_seeded(5);
    double sum = 0, squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const tarn_place at = anywhere(&random, reach);
        const double height = sample_at(ocean, at.x, at.z).height;
        sum += height / COUNT;
        squares += height * height / COUNT;
    }
    return 4 * sqrt(squares - sum * sum);
}

TEST(heights_hold_the_spectrums_variance)
{
    /* Wind, fetch and depth. The first has its peak in the last cascade. */
    static const float seas[][3] = {{4, 0.1f, 1000}, {5, 5000, 1000}, {10, 50, 1000},
                                    {15, 100, 8},    {25, 400, 40},   {40, 10000, 4000}};
    for (size_t i = 0; i < sizeof seas / sizeof *seas; i++) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = seas[i][0];
        def.fetch = seas[i][1];
        def.depth = seas[i][2];
        def.wind_direction = 50 * (float)i;
        def.seed = i;
        double alpha;
        def.tiles = i % 2;
        if (def.tiles)
            def.length = (float)(15 * 2 * PI * g / pow(peak_of(def, &alpha), 2));
        tarn_ocean *ocean = make(def);
        assert_near(measured_height(ocean, def.length / 2) / significant_height(def), 1, 0.04);
        assert_near(tarn_ocean_describe(ocean).significant_height / significant_height(def), 1,
                    0.03);
        tarn_ocean_destroy(ocean);
    }
}

TEST(no_wind_is_flat_and_a_swell_has_its_own_height)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 0;
    tarn_ocean *ocean = make(def);
    const tarn_sample still = sample_at(ocean, 3, 4);
    assert_true(still.height == 0 && still.normal.y == 1 && still.foam == 0);
    for (int period = 3; period <= 19; period += 8) {
        def.swell = 0.05f * (float)period;
        def.swell_period = (float)period;
        assert_ok(tarn_ocean_set_weather(ocean, &def, 0));
        assert_near(measured_height(ocean, 1050) / def.swell, 1, 0.04);
    }
    tarn_ocean_destroy(ocean);
}

/* One Fourier coefficient of a cascade's heights. */
TEST(shallow_water_limits_a_swell)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 0;
    def.swell = 8;
    def.depth = 5;
    tarn_ocean *ocean = make(def);
    assert_near(tarn_ocean_describe(ocean).significant_height, 3, 0.15);
    tarn_ocean_destroy(ocean);
}

/* By the rule in ocean.h, at the cell that every cascade has at the origin. */
static double foam_of_cascades(const tarn_ocean *ocean)
{
    const tarn_ocean_info info = tarn_ocean_describe(ocean);
    double product = 1;
    bool any = false;
    for (const tarn_cascade *cascade = info.cascades; cascade < info.cascades + TARN_OCEAN_CASCADES;
         cascade++) {
        double foam = 0;
        for (int i = 0; cascade->cells && i < 9; i++) {
            const int x = (i % 3 + TARN_OCEAN_CELLS - 1) % TARN_OCEAN_CELLS,
                      z = (i / 3 + TARN_OCEAN_CELLS - 1) % TARN_OCEAN_CELLS;
            foam +=
                cascade->cells[z * cascade->stride + x].foam * (x ? 1.0 : 4.0) * (z ? 1 : 4) / 36;
        }
        product *= cascade->cells ? foam : 1;
        any |= cascade->cells != NULL;
    }
    return any ? fmin(product, 1) : 0;
}

TEST(the_headers_rule_for_foam_gives_the_librarys)
{
    for (int trial = 0; trial < 6; trial++) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = (float)(trial % 3) * 14;
        def.swell = trial < 3 ? 2 : 0;
        tarn_ocean *ocean = make(def);
        for (int i = 0; i < 8; i++) {
            assert_ok(tarn_ocean_set_time(ocean, 9.0 * i));
            assert_near(foam_of_cascades(ocean), tarn_ocean_displacement(ocean, 0, 0).foam, 1e-4);
        }
        tarn_ocean_destroy(ocean);
    }
}

static void coefficient(tarn_cascade cascade, int u, int v, double *re, double *im)
{
    double cosines[TARN_OCEAN_CELLS], sines[TARN_OCEAN_CELLS];
    for (int i = 0; i < TARN_OCEAN_CELLS; i++) {
        cosines[i] = cos(2 * PI * i / TARN_OCEAN_CELLS);
        sines[i] = sin(2 * PI * i / TARN_OCEAN_CELLS);
    }
    *re = *im = 0;
    for (int z = 0; z < TARN_OCEAN_CELLS; z++) {
        for (int x = 0; x < TARN_OCEAN_CELLS; x++) {
            const int turn = (u * x + v * z) & (TARN_OCEAN_CELLS - 1);
            *re += cascade.cells[z * cascade.stride + x].y * cosines[turn];
            *im -= cascade.cells[z * cascade.stride + x].y * sines[turn];
        }
    }
}

/* The last cascade's are short enough for surface tension to count. */
TEST(waves_go_downwind_at_their_own_speeds)
{
    static const float seas[][4] = {{14, 200, 1000, 0}, {14, 200, 3, 90}, {2, 0.2f, 1000, 180}};
    for (size_t i = 0; i < sizeof seas / sizeof *seas; i++) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = seas[i][0];
        def.fetch = seas[i][1];
        def.depth = seas[i][2];
        def.wind_direction = seas[i][3];
        tarn_ocean *ocean = make(def);
        assert_ok(tarn_ocean_step(ocean, 2));
        const tarn_ocean_info info = tarn_ocean_describe(ocean);
        for (int c = i < 2 ? 0 : 3; c < (i < 2 ? 3 : 4); c++) {
            for (int mode = 25; mode < 64; mode += 36) {
                tarn_cascade cascade = info.cascades[c];
                const int u = mode * (int)lround(sin(def.wind_direction * PI / 180)),
                          v = mode * (int)lround(cos(def.wind_direction * PI / 180));
                double re, im, was_re, was_im;
                assert_non_null(cascade.cells);
                coefficient(cascade, u, v, &re, &im);
                cascade.cells = cascade.previous_cells;
                coefficient(cascade, u, v, &was_re, &was_im);
                const double turned = atan2(im * was_re - re * was_im, re * was_re + im * was_im),
                             k = 2 * PI * mode / cascade.length;
                assert_near(-60 * turned / sqrt((g * k + 7.4e-5 * k * k * k) * tanh(k * def.depth)),
                            1, 0.002);
            }
        }
        tarn_ocean_destroy(ocean);
    }
}

TEST(a_sample_finds_the_water_that_has_come_to_its_place)
{
    for (int i = 0; i < 3; i++) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = (float[]){2, 9, 30}[i];
        def.fetch = 30;
        def.choppiness = 1.3f;
        tarn_ocean *ocean = make(def);
        const double height = tarn_ocean_describe(ocean).significant_height;
        tarn_random random = tarn_random_seeded((uint64_t)i);
        for (int trial = 0; trial < 3000; trial++) {
            const tarn_place rest = anywhere(&random, 1000);
            const tarn_ocean_cell moved = tarn_ocean_displacement(ocean, rest.x, rest.z);
            assert_near(sample_at(ocean, rest.x + moved.x, rest.z + moved.z).height, moved.y,
                        0.01 * height);
        }
        tarn_ocean_destroy(ocean);
    }
}

TEST(where_crests_fold_a_sample_is_still_of_some_water)
{
    tarn_random random = tarn_random_seeded(8);
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 3;
    def.choppiness = 2;
    tarn_ocean *ocean = make(def);
    for (int sea = 0; sea < 3; sea++) {
        def.swell = tarn_random_between(&random, 4, 20);
        def.swell_period = tarn_random_between(&random, 2, 5);
        def.depth = powf(10, (float)sea - 1);
        assert_ok(tarn_ocean_set_weather(ocean, &def, 0));
        const double maximum =
            1.5 * tarn_ocean_describe(ocean).significant_height; /* 6 deviations */
        for (int i = 0; i < 3000; i++) {
            const tarn_place at = anywhere(&random, 1000);
            assert_near(sample_at(ocean, at.x, at.z).height, 0, maximum);
        }
    }
    tarn_ocean_destroy(ocean);
}

/* The surface moves with its water: dh/dt = v - u . grad h. Under a crest, that goes forward. */
TEST(velocities_and_normals_fit_the_heights)
{
    enum { COUNT = 500 };
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 0;
    def.swell = 3;
    def.swell_period = 8;
    def.swell_direction = 90;
    tarn_ocean *ocean = make(def);
    tarn_place places[COUNT];
    tarn_sample before[COUNT], after[COUNT];
    tarn_random random = tarn_random_seeded(1);
    for (int i = 0; i < COUNT; i++)
        places[i] = anywhere(&random, 1000);
    assert_ok(tarn_water_sample(tarn_ocean_water(ocean), places, COUNT, before));
    assert_ok(tarn_ocean_step(ocean, 1));
    assert_ok(tarn_water_sample(tarn_ocean_water(ocean), places, COUNT, after));
    double forward = 0, squares = 0, error = 0;
    for (int i = 0; i < COUNT; i++) {
        const tarn_vec3 n = after[i].normal, v = after[i].velocity;
        error +=
            pow(60 * (after[i].height - before[i].height) - v.y - (v.x * n.x + v.z * n.z) / n.y, 2);
        forward += v.x * after[i].height;
        squares += after[i].height * after[i].height;
        const tarn_sample alone = sample_at(ocean, places[i].x, places[i].z);
        assert_memory_equal(&alone, &after[i], sizeof alone);
    }
    assert_between(sqrt(error / squares), 0, 0.06);
    assert_near(forward / squares, 2 * PI / 8, 0.05);
    tarn_ocean_destroy(ocean);
}

TEST(any_time_is_reached_at_once_and_as_precisely)
{
    const double week = 7 * 24 * 3600.0;
    tarn_ocean_def def = tarn_ocean_default_def();
    def.length = 512;
    def.tiles = true;
    def.loop = 20;
    tarn_ocean *stepped = make(def), *late = make(def);
    assert_ok(tarn_ocean_step(stepped, 30));
    assert_ok(tarn_ocean_set_time(late, week + 0.5));
    assert_ok(
        tarn_water_set_origin(tarn_ocean_water(late), (tarn_position){200 * 512, 0, -300 * 512}));
    tarn_random random = tarn_random_seeded(2);
    for (int i = 0; i < 200; i++) {
        const tarn_place at = anywhere(&random, 100);
        const tarn_ocean_cell wanted = tarn_ocean_displacement(stepped, at.x, at.z),
                              got = tarn_ocean_displacement(late, at.x + 102400.0, at.z - 153600.0);
        assert_near(got.y, wanted.y, 2e-5);
        assert_near(got.x, wanted.x, 2e-5);
        assert_near(sample_at(late, at.x, at.z).height, sample_at(stepped, at.x, at.z).height,
                    2e-3);
    }
    tarn_ocean_destroy(stepped);
    tarn_ocean_destroy(late);
}

static double moved_since(tarn_ocean *ocean, tarn_ocean_cell last[64])
{
    double maximum = 0;
    for (int i = 0; i < 64; i++) {
        const tarn_ocean_cell now = tarn_ocean_displacement(ocean, 31.0 * i, 17.0 * i);
        maximum = fmax(maximum, fabsf(now.x - last[i].x) + fabsf(now.y - last[i].y) +
                                    fabsf(now.z - last[i].z));
        last[i] = now;
    }
    return maximum;
}

TEST(weather_changes_without_a_jump_and_ends_as_if_it_had_always_been)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    tarn_ocean *ocean = make(def);
    tarn_ocean_cell last[64] = {{0}};
    assert_ok(tarn_ocean_set_time(ocean, 1000));
    moved_since(ocean, last);
    for (int change = 0; change < 2; change++) {
        def.wind += 3;
        def.wind_direction += 100;
        def.depth = change ? 30 : 6;
        def.choppiness -= 0.3f;
        def.swell += 0.5f;
        assert_ok(tarn_ocean_set_weather(ocean, &def, 1));
        assert_between(moved_since(ocean, last), 0, 1e-5);
        for (int i = 0; i < (change ? 61 : 30); i++) {
            assert_ok(tarn_ocean_step(ocean, 1));
            assert_between(moved_since(ocean, last), 0.001, 0.25);
        }
    }
    assert_false(tarn_ocean_describe(ocean).changing);
    tarn_ocean *fresh = make(def);
    assert_ok(tarn_ocean_set_time(fresh, tarn_ocean_describe(ocean).time));
    assert_true(moved_since(fresh, last) == 0);
    tarn_ocean_destroy(fresh);
    tarn_ocean_destroy(ocean);
}

/* Monahan and O'Muircheartaigh's fit to photographs. The photographs scatter far more than this. */
TEST(whitecaps_cover_as_much_as_at_sea_and_outlast_their_wind)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    tarn_ocean *ocean = make(def);
    for (int turn = 0; turn < 5; turn++) {
        def.wind = (float[]){1, 9, 14, 22, 0}[turn];
        assert_ok(tarn_ocean_set_weather(ocean, &def, turn < 4 ? 0 : 100));
        assert_ok(tarn_ocean_step(ocean, turn < 4 ? 0 : 5));
        tarn_random random = tarn_random_seeded(3);
        double cover = 0;
        for (int i = 0; i < 20000; i++) {
            const tarn_place at = anywhere(&random, 1000);
            cover += tarn_ocean_displacement(ocean, at.x, at.z).foam / 20000;
        }
        const double wanted = 3.84e-6 * pow(turn < 4 ? def.wind : 22, 3.41);
        assert_between(cover, wanted / 1.5 - 1e-5, wanted * 1.5);
    }
    tarn_ocean_destroy(ocean);
}

TEST(the_modes_for_a_graphics_card_add_up_to_the_cells)
{
    enum { COUNT = TARN_OCEAN_MODES * TARN_OCEAN_MODES };
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 0;
    def.swell = 2;
    tarn_ocean *ocean = make(def);
    assert_ok(tarn_ocean_set_time(ocean, 77));
    tarn_ocean_mode *modes = must_allocate(COUNT, sizeof *modes);
    for (int planned = 0; planned < 2; planned++) {
        assert_ok(planned ? tarn_ocean_plan_modes(&def, 0, modes)
                          : tarn_ocean_get_modes(ocean, 0, modes));
        double height = 0;
        for (int i = 0; i < COUNT; i++) {
            const int u = i % TARN_OCEAN_MODES - 64, v = i / TARN_OCEAN_MODES - 64;
            const double a = 2 * PI * modes[i].cycles * 77 / tarn_ocean_describe(ocean).loop,
                         at = 2 * PI * (u * 123 + v * -45) / def.length;
            height += (modes[i].cos_re * cos(a) + modes[i].sin_re * sin(a)) * cos(at) -
                      (modes[i].cos_im * cos(a) + modes[i].sin_im * sin(a)) * sin(at);
        }
        assert_near(tarn_ocean_displacement(ocean, 123, -45).y, height, 1e-3);
    }
    free(modes);
    tarn_ocean_destroy(ocean);
}

static tarn_ocean *make_busy(tarn_runtime runtime, const tarn_shape *shape, tarn_body_id *id)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 15;
    def.ripple_cells = 64;
    def.runtime = runtime;
    tarn_ocean *ocean = make(def);
    tarn_body_def body = tarn_body_default_def();
    body.shape = shape;
    assert_ok(tarn_ocean_add_body(ocean, &body, id));
    assert_ok(tarn_ocean_steer(ocean, *id, &(tarn_helm){.speed = 4, .rudder = 0.3f}));
    assert_ok(tarn_ocean_step(ocean, 5));
    def.depth = 20;
    assert_ok(tarn_ocean_set_weather(ocean, &def, 0.1f));
    assert_ok(tarn_ocean_step(ocean, 2));
    return ocean;
}

static tarn_shape *make_box(void)
{
    tarn_shape *shape;
    assert_ok(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {3, 1, 6}}, &shape));
    return shape;
}

static void assert_same_state(const tarn_ocean *a, const tarn_ocean *b)
{
    size_t size, other_size;
    assert_ok(tarn_ocean_save(a, NULL, 0, &size));
    char *bytes = must_allocate(2, size);
    assert_ok(tarn_ocean_save(a, bytes, size, &size));
    assert_ok(tarn_ocean_save(b, bytes + size, size, &other_size));
    assert_true(size == other_size && memcmp(bytes, bytes + size, size) == 0);
    free(bytes);
}

TEST(it_goes_on_with_the_same_bits_from_a_snapshot_and_on_any_processor)
{
    tarn_shape *shape = make_box();
    tarn_body_id id;
    struct ledger ledger = {0};
    tarn_ocean *best = make_busy(ledger_runtime(&ledger), shape, &id),
               *plain = make_busy((tarn_runtime){.simd = TARN_SIMD_SCALAR}, shape, &id);
    assert_same_state(best, plain);

    size_t size;
    assert_ok(tarn_ocean_save(best, NULL, 0, &size));
    char *bytes = must_allocate(1, size);
    assert_ok(tarn_ocean_save(best, bytes, size, &size));
    const int calls = ledger.calls;
    assert_ok(tarn_ocean_step(best, 8));
    assert_int_equal(ledger.calls, calls);
    assert_ok(tarn_ocean_set_time(plain, 9));
    assert_ok(tarn_ocean_restore(plain, bytes, size, NULL, 0));
    assert_ok(tarn_ocean_step(plain, 8));
    assert_same_state(best, plain);
    bytes[size / 2] ^= 1;
    assert_int_equal(tarn_ocean_restore(plain, bytes, size, NULL, 0), TARN_ERROR_SNAPSHOT_DAMAGED);

    /* Moving the anchor changes nothing but where places are measured from. */
    tarn_body_state near, far;
    assert_ok(tarn_ocean_set_anchor(plain, 64, -32));
    assert_ok(tarn_ocean_step(best, 10));
    assert_ok(tarn_ocean_step(plain, 10));
    assert_ok(tarn_body_get(tarn_ocean_bodies(best), id, &near));
    assert_ok(tarn_body_get(tarn_ocean_bodies(plain), id, &far));
    assert_near(far.position.x + 64, near.position.x, 1e-3);
    assert_near(far.position.y, near.position.y, 1e-3);
    assert_near(far.position.z - 32, near.position.z, 1e-3);
    free(bytes);
    tarn_ocean_destroy(best);
    tarn_ocean_destroy(plain);
    tarn_shape_destroy(shape);
    assert_int_equal(ledger.held, 0);
}

TEST(bad_definitions_and_want_of_memory_are_refused)
{
    tarn_ocean *ocean;
    for (int i = 0; i < 12; i++) {
        tarn_ocean_def def = tarn_ocean_default_def();
        float *const fields[] = {&def.wind,  &def.wind_direction, &def.fetch,  &def.depth,
                                 &def.swell, &def.swell_period,   &def.length, &def.choppiness};
        struct ledger ledger = {.fail_at = i - 7};
        def.ripple_cells = 32;
        def.runtime = ledger_runtime(&ledger);
        if (i < 8)
            *fields[i] = i % 2 ? NAN : -1;
        assert_int_equal(tarn_ocean_create(&def, &ocean),
                         i < 8 ? TARN_ERROR_ARGUMENT : TARN_ERROR_MEMORY);
        assert_null(ocean);
        assert_int_equal(ledger.held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_hold_the_spectrums_variance),
        cmocka_unit_test(no_wind_is_flat_and_a_swell_has_its_own_height),
        cmocka_unit_test(waves_go_downwind_at_their_own_speeds),
        cmocka_unit_test(a_sample_finds_the_water_that_has_come_to_its_place),
        cmocka_unit_test(where_crests_fold_a_sample_is_still_of_some_water),
        cmocka_unit_test(velocities_and_normals_fit_the_heights),
        cmocka_unit_test(any_time_is_reached_at_once_and_as_precisely),
        cmocka_unit_test(weather_changes_without_a_jump_and_ends_as_if_it_had_always_been),
        cmocka_unit_test(whitecaps_cover_as_much_as_at_sea_and_outlast_their_wind),
        cmocka_unit_test(the_modes_for_a_graphics_card_add_up_to_the_cells),
        cmocka_unit_test(it_goes_on_with_the_same_bits_from_a_snapshot_and_on_any_processor),
        cmocka_unit_test(bad_definitions_and_want_of_memory_are_refused),
        cmocka_unit_test(shallow_water_limits_a_swell),
        cmocka_unit_test(the_headers_rule_for_foam_gives_the_librarys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
