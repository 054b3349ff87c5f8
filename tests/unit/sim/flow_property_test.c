/* What holds of flowing water whatever is done to it, and the bodies that it carries. */
#include "flows.h"

static struct state crags(double x, double z, const double *knobs)
{
    const double rough = fmod(fabs(tarn_sin(12.9 * x + 78.2 * z)) * 43758.5, 1);
    return (struct state){knobs[0] * (tarn_sin(x / 9) * tarn_cos(z / 6) + 0.3 * rough) - x / 20,
                          x < -20 ? knobs[1] : -1e3, 1, -2};
}

static tarn_shape *make_box(float x, float y, float z)
{
    tarn_shape *shape;
    assert_ok(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {x, y, z}}, &shape));
    return shape;
}

static tarn_body_id add_body(tarn_flow *flow, const tarn_shape *shape, tarn_vec3 place)
{
    tarn_body_def def = tarn_body_default_def();
    def.shape = shape;
    def.position = place;
    tarn_body_id id;
    assert_ok(tarn_flow_add_body(flow, &def, &id));
    return id;
}

static tarn_body_state state_of(tarn_flow *flow, tarn_body_id id)
{
    tarn_body_state state;
    assert_ok(tarn_body_get(tarn_flow_bodies(flow), id, &state));
    return state;
}

static void meddle(tarn_flow *flow, tarn_flow_def *def, const tarn_shape *crate, tarn_random *dice)
{
    const float a = tarn_random_between(dice, -1, 1), b = tarn_random_between(dice, -1, 1),
                c = tarn_random_between(dice, 0, 1);
    const tarn_place place = {a * (float)(def->width - 4) / 2, b * (float)(def->height - 4) / 2};
    const tarn_flow_moment series[] = {{0, 0}, {1, 9 * c}, {1, -3}, {4, 2}};
    const int x = tarn_random_below(dice, def->width - 2), z = tarn_random_below(dice, def->height);
    const tarn_flow_moment hydrograph[] = {{0, 0}, {1, 300 * c}, {1, 3}, {4, 20}};
    const tarn_flow_edge_kind kind = (tarn_flow_edge_kind)tarn_random_below(dice, 6);
    tarn_sample under;
    switch (tarn_random_below(dice, 8)) {
    case 0: assert_ok(tarn_flow_pour(flow, place, 9 * c, 600 * b)); break;
    case 1:
        assert_ok(tarn_flow_set_bed(flow, (tarn_flow_area){x, z, 3, 1},
                                    (float[]){60 * a, 60 * b, -60 * c}));
        break;
    case 2:
        assert_ok(tarn_flow_set_springs(flow, &(tarn_spring){place, 4 * c, 200 * a}, c < 0.7f));
        break;
    case 3:
        def->rainfall = c < 0.7f ? 0 : c / 100;
        def->manning = a < 0 ? 0 : a / 4;
        def->dispersion ^= b < -0.3f;
        def->step_seconds = 0.01f + c * c / 3;
        assert_ok(tarn_flow_tune(flow, def));
        break;
    case 4:
        assert_ok(tarn_water_sample(tarn_flow_water(flow), &place, 1, &under));
        add_body(flow, crate, (tarn_vec3){place.x, under.height + 1, place.z});
        break;
    case 5: {
        float *patches = must_allocate((size_t)def->width * (size_t)def->height, sizeof *patches);
        for (int i = 0; i < def->width * def->height; i++)
            patches[i] = i % 7 < 3 ? c / 4 : 0;
        assert_ok(tarn_flow_set_ground(flow, a < 0 ? NULL : patches, b < 0 ? NULL : patches));
        free(patches);
        break;
    }
    default:
        set_edge(flow, (tarn_side)tarn_random_below(dice, 4),
                 (tarn_flow_edge){kind, 5 * a, 300 * c, 6 * c, 3 + 2 * b,
                                  kind == TARN_FLOW_INFLOW ? hydrograph : series,
                                  kind == TARN_FLOW_SERIES || b < 0 ? 4 : 0, 1, a < 0 ? 0 : 3});
    }
}

struct saved {
    void *bytes;
    size_t size;
};

static struct saved save(const tarn_flow *flow)
{
    struct saved saved;
    assert_ok(tarn_flow_save(flow, NULL, 0, &saved.size));
    saved.bytes = must_allocate(saved.size, 1);
    assert_ok(tarn_flow_save(flow, saved.bytes, saved.size, &saved.size));
    return saved;
}

/* No water goes much faster than it would by falling from the highest level to the lowest bed. */
static void assert_sane(const tarn_flow *flow)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    for (int z = 0; z < view.height; z++) {
        for (int x = 0; x < view.width; x++) {
            const ptrdiff_t cell = z * view.stride + x;
            assert_between(view.depths[cell], 0, view.peak[cell]);
            assert_between(view.peak[cell], 0, 1000);
            assert_between(view.foam[cell], 0, 1);
            assert_between(speed_of(flow, x, z), 0, 2 * sqrt(g * 700));
        }
    }
    assert_false(view.cut_short);
    assert_near(imbalance(flow), 0, 1e-6);
}

/* With `moves`, the flow is replaced now and then by one that is restored from its snapshot. */
static struct saved play(uint64_t seed, tarn_runtime runtime, bool moves)
{
    tarn_random dice = tarn_random_seeded(seed);
    const int width = 60 + tarn_random_below(&dice, 40), height = 5 + tarn_random_below(&dice, 50);
    tarn_flow_def def = flow_def(width, height, 1, 0.03, 0.1);
    if (seed == 1) /* enough for two blocks side by side, and for threads */
        def = flow_def(283, 200, 1, 0.03, 0.02);
    def.runtime = runtime;
    def.dispersion = (uint32_t)(seed % 2);
    tarn_shape *crate = make_box(1, 0.7f, 1.4f);
    const double knobs[] = {tarn_random_between(&dice, 0, 8), tarn_random_between(&dice, -2, 8)};
    tarn_flow *flow = make_flow(def, crags, knobs);
    assert_ok(tarn_flow_pour(flow, (tarn_place){0, 0}, seed == 1 ? 500 : 1, 9));
    if (seed == 1)
        assert_ok(tarn_flow_fill(flow, 9));
    for (int round = 0; round < (seed == 1 ? 4 : 24); round++) {
        meddle(flow, &def, crate, &dice);
        assert_ok(tarn_flow_step(flow, 2));
        assert_sane(flow);
        if (moves && round % 3 == 0) {
            const struct saved saved = save(flow);
            tarn_flow_destroy(flow);
            flow = make_flow(def, crags, (double[]){1, 5});
            assert_ok(tarn_flow_step(flow, round % 2));
            assert_ok(
                tarn_flow_restore(flow, saved.bytes, saved.size, (const tarn_shape *[]){crate}, 1));
            free(saved.bytes);
        }
    }
    const struct saved saved = save(flow);
    tarn_flow_destroy(flow);
    tarn_shape_destroy(crate);
    return saved;
}

static void assert_same(struct saved first, struct saved other)
{
    assert_int_equal(other.size, first.size);
    assert_true(memcmp(other.bytes, first.bytes, first.size) == 0);
    free(other.bytes);
}

TEST(nothing_blows_it_up_and_every_way_of_running_it_gives_the_same_bits)
{
    const char *wanted = getenv("TARN_SEEDS");
    const uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 6;
    int calls = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        const struct saved first = play(seed, (tarn_runtime){0}, false);
        assert_same(first, play(seed, (tarn_runtime){.tasks = {backwards_for, &calls, 3}}, true));
        for (tarn_simd simd = TARN_SIMD_SCALAR, chosen; simd <= TARN_SIMD_AVX512; simd++)
            if (tarn_simd_choose(simd, &chosen) == TARN_OK)
                assert_same(first, play(seed, (tarn_runtime){.simd = simd}, false));
        free(first.bytes);
    }
    assert_true(calls > 0);
}

static double energy_of(const tarn_flow *flow)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    double sum = 0;
    for (int z = 0; z < view.height; z++) {
        for (int x = 0; x < view.width; x++) {
            const double h = depth_of(flow, x, z);
            sum += h *
                   (g * (view.bed[z * view.stride + x] + h / 2) + pow(speed_of(flow, x, z), 2) / 2);
        }
    }
    return sum;
}

static void assert_no_energy_is_gained(uint32_t dispersion)
{
    for (int relief = 1; relief <= 27; relief *= 3) {
        tarn_flow_def def = flow_def(80, 32, 1, 0, 3);
        def.dispersion = dispersion;
        tarn_flow *flow = make_flow(def, crags, (double[]){relief, 8});
        const double first = energy_of(flow);
        double minimum = first;
        for (int i = 0; i < 20; i++) {
            assert_ok(tarn_flow_step(flow, 1));
            const double now = energy_of(flow);
            assert_between(now, -HUGE_VAL, minimum + 0.1 * (first - minimum));
            minimum = fmin(minimum, now);
        }
        tarn_flow_destroy(flow);
    }
}

TEST(without_friction_a_flood_over_crags_still_gains_no_energy)
{
    assert_no_energy_is_gained(0);
    assert_no_energy_is_gained(1);
}

static struct state level_ground(double x, double z, const double *knobs)
{
    (void)x;
    (void)z;
    return (struct state){.level = knobs[0]};
}

TEST(a_drizzle_on_a_deep_lake_is_all_counted)
{
    tarn_flow_def def = flow_def(4, 4, 100, 0.03, 1.0 / 60);
    def.rainfall = 0.001f / 3600;
    tarn_flow *flow = make_flow(def, level_ground, (double[]){100});
    assert_ok(tarn_flow_step(flow, 21600));
    assert_near(depth_of(flow, 1, 1), 100.0001, 1e-5);
    tarn_flow_destroy(flow);
}

TEST(springs_give_their_discharge_and_drains_take_what_is_there)
{
    tarn_flow *flow = make_flow(flow_def(32, 32, 1, 0.03, 10), level_ground, (double[]){0});
    assert_ok(tarn_flow_set_springs(flow, &(tarn_spring){{-16, 3}, 0, 2}, 1));
    assert_ok(tarn_flow_step(flow, 3));
    assert_near(tarn_flow_get_account(flow).held, 60, 1e-4);
    assert_between(depth_of(flow, 0, 19), 0.05, 1); /* it has spread, though the steps are long */
    assert_ok(tarn_flow_set_springs(flow, &(tarn_spring){{0, 0}, 99, -50}, 1));
    assert_ok(tarn_flow_step(flow, 3));
    assert_near(tarn_flow_get_account(flow).drained, -60, 1e-4);
    tarn_flow_destroy(flow);
}

TEST(a_rising_bed_pushes_water_aside_and_does_not_lift_it)
{
    tarn_flow *flow = make_flow(flow_def(9, 9, 1, 0.03, 1), level_ground, (double[]){2});
    assert_ok(tarn_flow_set_bed(flow, (tarn_flow_area){4, 4, 1, 1}, (float[]){50}));
    assert_near(depth_of(flow, 4, 4), 0, 1e-6);
    assert_near(depth_of(flow, 0, 8), 2 * 81.0 / 80, 1e-6);
    tarn_flow_destroy(flow);
}

TEST(dry_land_is_left_alone_and_a_cell_takes_under_48_bytes)
{
    struct ledger ledger = {0};
    tarn_flow_def def = flow_def(512, 512, 1, 0.03, 0.1);
    def.runtime = ledger_runtime(&ledger);
    tarn_flow *flow;
    assert_ok(tarn_flow_create(&def, &flow));
    assert_between((double)ledger.bytes / (512 * 512), 40, 48);
    const int calls = ledger.calls;
    assert_ok(tarn_flow_pour(flow, (tarn_place){8, 8}, 2, 1));
    assert_ok(tarn_flow_step(flow, 5));
    assert_int_equal(tarn_flow_describe(flow).active_cells, 48 * 48);
    assert_int_equal(ledger.calls, calls);
    tarn_flow_destroy(flow);
    for (int failing = 1; failing <= calls; failing++) {
        ledger = (struct ledger){.fail_at = failing};
        def.width = def.height = 8;
        assert_int_equal(tarn_flow_create(&def, &flow), TARN_ERROR_MEMORY);
        assert_int_equal(ledger.held, 0);
    }
}

TEST(a_step_that_needs_too_many_substeps_says_so)
{
    tarn_flow_def def = flow_def(8, 8, 0.01, 0.03, 1);
    def.most_substeps = 20;
    tarn_flow *flow = make_flow(def, level_ground, (double[]){1});
    assert_ok(tarn_flow_step(flow, 1));
    assert_true(tarn_flow_describe(flow).cut_short);
    assert_between(tarn_flow_describe(flow).time, 0.03, 20 * 0.01 / sqrt(2 * g));
    tarn_flow_destroy(flow);
}

TEST(bad_arguments_change_nothing)
{
    tarn_flow *flow = make_flow(flow_def(2, 2, 1, 0.03, 0.1), level_ground, (double[]){1}), *other;
    const struct saved before = save(flow);
    const float bad[8] = {0, 0, 0, NAN};
    const tarn_flow_edge backwards = {TARN_FLOW_SERIES, .series_count = 2,
                                      .series = (tarn_flow_moment[]){{1, 0}, {0, 0}}};
    const tarn_flow_def thin = flow_def(1, 9, 1, 0, 1), sticky = flow_def(2, 2, 1, 2, 1);
    assert_int_equal(tarn_flow_create(&thin, &other), TARN_ERROR_GRID_SIZE);
    assert_int_equal(tarn_flow_tune(flow, &sticky), TARN_ERROR_ARGUMENT);
    assert_int_equal(tarn_flow_set_water(flow, bad, NULL), TARN_ERROR_ARGUMENT);
    assert_int_equal(tarn_flow_set_water(flow, bad + 4, bad), TARN_ERROR_ARGUMENT);
    assert_int_equal(tarn_flow_set_bed(flow, (tarn_flow_area){0, 0, 2, 2}, bad),
                     TARN_ERROR_ARGUMENT);
    assert_int_equal(tarn_flow_set_bed(flow, (tarn_flow_area){1, 0, 2, 1}, bad),
                     TARN_ERROR_OUTSIDE);
    assert_int_equal(tarn_flow_set_edge(flow, TARN_SIDE_WEST, &backwards), TARN_ERROR_ARGUMENT);
    assert_int_equal(tarn_flow_pour(flow, (tarn_place){1.1f, 0}, 1, 1), TARN_ERROR_OUTSIDE);
    assert_int_equal(tarn_flow_set_springs(flow, &(tarn_spring){0}, 65), TARN_ERROR_FULL);
    assert_same(before, save(flow));
    free(before.bytes);
    tarn_flow_destroy(flow);
}

static struct state channel(double x, double z, const double *knobs)
{
    (void)z;
    return (struct state){-0.002 * x, -0.002 * x + 1, knobs[0], 0};
}

TEST(a_crate_goes_with_the_current)
{
    const double speed = sqrt(0.002) / 0.03;
    tarn_flow *flow = make_flow(flow_def(120, 16, 0.5, 0.03, 1.0 / 60), channel, &speed);
    set_edge(flow, TARN_SIDE_WEST,
             (tarn_flow_edge){TARN_FLOW_INFLOW, .discharge = (float)(8 * speed)});
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){TARN_FLOW_OPEN});
    tarn_shape *crate = make_box(1, 0.5f, 1);
    const tarn_body_id id = add_body(flow, crate, (tarn_vec3){-25, 1.05f, 0});
    assert_ok(tarn_flow_step(flow, 1500));
    const tarn_body_state now = state_of(flow, id);
    assert_near(now.velocity.x, speed, 0.15 * speed);
    assert_near(now.submerged_volume / now.volume, 0.5, 0.02);
    assert_near(imbalance(flow), 0, 1e-6);
    tarn_flow_destroy(flow);
    tarn_shape_destroy(crate);
}

TEST(a_crate_keeps_up_with_the_current_in_steps_of_any_length)
{
    const double speed = sqrt(0.002) / 0.03;
    for (int steps = 2; steps <= 200; steps *= 10) {
        tarn_flow *flow = make_flow(flow_def(120, 16, 0.5, 0.03, 20.0 / steps), channel, &speed);
        set_edge(flow, TARN_SIDE_WEST,
                 (tarn_flow_edge){TARN_FLOW_INFLOW, .discharge = (float)(8 * speed)});
        set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){TARN_FLOW_OPEN});
        tarn_shape *crate = make_box(1, 0.5f, 1);
        const tarn_body_id id = add_body(flow, crate, (tarn_vec3){-25, 1.05f, 0});
        assert_ok(tarn_flow_step(flow, steps));
        assert_near(state_of(flow, id).position.x + 25, 20 * speed, 0.2 * 20 * speed);
        tarn_flow_destroy(flow);
        tarn_shape_destroy(crate);
    }
}

TEST(any_line_across_a_channel_gauges_its_discharge)
{
    const double speed = sqrt(0.002) / 0.03;
    tarn_flow *flow = make_flow(flow_def(120, 16, 0.5, 0.03, 1), channel, &speed);
    set_edge(flow, TARN_SIDE_WEST,
             (tarn_flow_edge){TARN_FLOW_INFLOW, .discharge = 12, .first_cell = 2, .cell_count = 9});
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){TARN_FLOW_OPEN});
    assert_ok(tarn_flow_step(flow, 200));
    tarn_random dice = tarn_random_seeded(1);
    for (int i = 0; i < 50; i++) {
        const tarn_place north = {tarn_random_between(&dice, -10, 29), -4},
                         south = {tarn_random_between(&dice, -10, 29), 4};
        assert_near(tarn_flow_discharge(flow, north, south), 12, 0.12);
        assert_near(tarn_flow_discharge(flow, south, north), -12, 0.12);
    }
    tarn_flow_destroy(flow);
}

TEST(a_crate_grounds_as_the_water_falls_and_floats_off_as_it_rises)
{
    tarn_flow *flow = make_flow(flow_def(24, 24, 0.5, 0.03, 1.0 / 60), level_ground, (double[]){1});
    tarn_shape *crate = make_box(1, 0.5f, 1);
    const tarn_body_id id = add_body(flow, crate, (tarn_vec3){0, 1, 0});
    assert_ok(tarn_flow_set_springs(flow, &(tarn_spring){{0, 0}, 99, -30}, 1));
    assert_ok(tarn_flow_step(flow, 500));
    assert_near(state_of(flow, id).position.y, 0.25, 0.003);
    assert_near(state_of(flow, id).submerged_volume, 0, 0);
    assert_ok(tarn_flow_set_springs(flow, &(tarn_spring){{0, 0}, 99, 14.4f}, 1));
    assert_ok(tarn_flow_step(flow, 480));
    assert_ok(tarn_flow_set_springs(flow, NULL, 0));
    assert_ok(tarn_flow_step(flow, 1200));
    assert_near(state_of(flow, id).position.y, 0.8, 0.01);
    assert_near(state_of(flow, id).velocity.y, 0, 0.02);
    tarn_flow_destroy(flow);
    tarn_shape_destroy(crate);
}

static struct state bank(double x, double z, const double *knobs)
{
    (void)z;
    (void)knobs;
    return (struct state){.bed = x / 2, .level = 0.3};
}

TEST(a_sample_finds_the_waters_edge_between_cells)
{
    tarn_flow *flow = make_flow(flow_def(8, 4, 2, 0.03, 0.1), bank, NULL);
    tarn_sample at[3];
    assert_ok(tarn_water_sample(tarn_flow_water(flow),
                                (tarn_place[]){{0.5f, 0}, {0.7f, 0}, {-9, 0}}, 3, at));
    assert_near(at[0].height, 0.3, 1e-6);
    assert_near(at[0].depth, 0.05, 1e-6);
    assert_near(at[0].normal.y, 1, 1e-6);
    assert_near(at[1].height, 0.35, 1e-6);
    assert_near(at[1].depth + at[2].depth, 0, 0);
    tarn_flow_destroy(flow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_blows_it_up_and_every_way_of_running_it_gives_the_same_bits),
        cmocka_unit_test(without_friction_a_flood_over_crags_still_gains_no_energy),
        cmocka_unit_test(a_drizzle_on_a_deep_lake_is_all_counted),
        cmocka_unit_test(springs_give_their_discharge_and_drains_take_what_is_there),
        cmocka_unit_test(a_rising_bed_pushes_water_aside_and_does_not_lift_it),
        cmocka_unit_test(dry_land_is_left_alone_and_a_cell_takes_under_48_bytes),
        cmocka_unit_test(a_step_that_needs_too_many_substeps_says_so),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(a_crate_goes_with_the_current),
        cmocka_unit_test(a_crate_grounds_as_the_water_falls_and_floats_off_as_it_rises),
        cmocka_unit_test(a_sample_finds_the_waters_edge_between_cells),
        cmocka_unit_test(a_crate_keeps_up_with_the_current_in_steps_of_any_length),
        cmocka_unit_test(any_line_across_a_channel_gauges_its_discharge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
