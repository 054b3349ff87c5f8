/* Whatever is dropped in comes to rest; and what users can do to a body. */
#include "sim/pools.h"

#include <stdio.h>

static tarn_pool_def basin(float size, int cells, float depth)
{
    tarn_pool_def def = tarn_pool_default_def();
    def.width = def.height = cells;
    def.cell_size = size / (float)cells;
    def.tuning.depth = depth;
    return def;
}

/* The fastest that any part of any body goes in the next second. */
static double fastest(struct scene_of_test *test)
{
    double maximum = 0;
    for (int step = 0; step < 60; step++) {
        assert_ok(tarn_pool_step(test->pool, 1));
        for (int i = 0; i < test->count; i++) {
            const tarn_body_state body = state_of(test, i);
            maximum = fmax(maximum,
                           length_of(body.velocity) +
                               length_of(body.spin) * tarn_shape_describe(test->shapes[i]).radius);
        }
    }
    return maximum;
}

static double roughness(const struct scene_of_test *test)
{
    const tarn_heights levels = tarn_pool_heights(test->pool, TARN_POOL_LEVELS);
    const float *first = levels.cells + levels.height / 2 * levels.stride + levels.width / 2;
    double maximum = 0;
    for (int z = 0; z < levels.height; z++)
        for (int x = 0; x < levels.width; x++)
            maximum = fmax(maximum, fabsf(levels.cells[z * levels.stride + x] - *first));
    return maximum;
}

static void check_calm(struct scene_of_test *test, int steps, double speed, double waves)
{
    assert_ok(tarn_pool_step(test->pool, steps));
    assert_between(fastest(test), 0, speed);
    assert_between(roughness(test), 0, waves);
}

TEST(a_grounded_sphere_leaves_the_water_calm_and_over_the_floor)
{
    struct scene_of_test test = pool_of(basin(100, 100, 2));
    add(&test, TARN_SHAPE_SPHERE, V(12, 12, 12), 0.12f, V(0, 4, 0), 0);
    for (int step = 0; step < 300; step++) {
        assert_ok(tarn_pool_step(test.pool, 1));
        const tarn_heights water = tarn_pool_heights(test.pool, TARN_POOL_HEIGHTS);
        for (ptrdiff_t i = 0; i < water.stride * water.height; i++)
            assert_true(water.cells[i] >= -2);
    }
    check_calm(&test, 5100, 0.01, 0.01);
    assert_near(state_of(&test, 0).position.y, 4, 0.01);
    pool_drop(&test);
}

/* In tonne-metres: the water's waves, and the bodies' height and speed. The level's square stands
 * for the water's potential energy. Its kinetic energy shows there within a period. */
static double energy(const struct scene_of_test *test, const double *densities)
{
    const tarn_heights levels = tarn_pool_heights(test->pool, TARN_POOL_LEVELS);
    double sum = 0, squares = 0, bodies = 0;
    for (int z = 0; z < levels.height; z++) {
        for (int x = 0; x < levels.width; x++) {
            sum += levels.cells[z * levels.stride + x];
            squares += pow(levels.cells[z * levels.stride + x], 2);
        }
    }
    for (int i = 0; i < test->count; i++) {
        const tarn_body_state body = state_of(test, i);
        bodies += densities[i] * body.volume * pow(length_of(body.velocity), 2) / 9.81 / 2;
    }
    return 0.01 * (squares - sum * sum / (levels.width * levels.height)) / 2 + bodies;
}

/* The pool loses 1% of its speed in a step, so 5 seconds leave a twentieth of the energy. */
static void check_energy_dies_away(struct scene_of_test *test, const double *densities)
{
    double before = INFINITY;
    for (int spell = 0; spell < 5; spell++) {
        double maximum = 0;
        for (int i = 0; i < 60; i++) {
            assert_ok(tarn_pool_step(test->pool, 5));
            maximum = fmax(maximum, energy(test, densities));
        }
        assert_between(maximum, 0, fmax(before / 2, 2e-5));
        before = maximum;
    }
    check_calm(test, 0, 0.005, 0.003);
}

TEST(stacks_feed_the_pool_no_energy)
{
    static const double depths[] = {2, 1, 0.5, 1.3, 0.2, 3};
    for (int trial = 0; trial < 6; trial++) {
        tarn_random random = tarn_random_seeded((uint64_t)trial);
        const double density = trial % 2 ? 3 : 8,
                     densities[64] = {density, density, density, density, density};
        struct scene_of_test test = pool_of(basin(10, 100, (float)depths[trial]));
        for (int i = 0; i < 2 + trial % 4; i++)
            add(&test, TARN_SHAPE_BOX, V(1, 1, 1), (float)density,
                V(trial < 3 ? 1 : tarn_random_between(&random, 0.8f, 1), 0.5 - depths[trial] + i,
                  1),
                0);
        check_energy_dies_away(&test, densities);
        assert_near(state_of(&test, test.count - 1).position.y, test.count - 0.5 - depths[trial],
                    0.01);
        pool_drop(&test);
    }
}

TEST(a_wide_raft_floats_its_load_dry_and_rests)
{
    const double densities[64] = {0.3, 1.4};
    struct scene_of_test test = pool_of(tarn_pool_default_def());
    add(&test, TARN_SHAPE_BOX, V(3, 0.5, 3), 0.3f, V(0, 0, 0), 0);
    add(&test, TARN_SHAPE_BOX, V(1.5, 0.6, 1.5), 1.4f, V(0, 0.55, 0), 0);
    check_energy_dies_away(&test, densities);
    assert_near(state_of(&test, 0).submerged_volume, 1.35 + 1.89, 0.01);
    assert_near(state_of(&test, 1).submerged_volume, 0, 0.001);
    pool_drop(&test);
}

TEST(a_ball_that_is_nearly_awash_does_not_surf_on_its_own_wave)
{
    struct scene_of_test test = pool_of(basin(12, 100, 3));
    add(&test, TARN_SHAPE_SPHERE, V(0.73, 0.73, 0.73), 0.94f, V(-4, -0.25, 0), 0);
    assert_ok(
        tarn_body_set_velocity(tarn_pool_bodies(test.pool), test.ids[0], V(1, 0, 0), V(0, 0, 0)));
    check_calm(&test, 1800, 0.005, 0.002);
    pool_drop(&test);
}

/* A tilted box meets the still level in every way that a triangle can. */
TEST(a_tilted_box_displaces_exactly_what_is_under_the_level)
{
    for (int roll = 5; roll < 90; roll += 20) {
        struct scene_of_test test = pool_of(basin(10, 24, 2));
        add(&test, TARN_SHAPE_BOX, V(1, 1, 1), 0.5f, V(0.1, 0, 0.2), roll);
        assert_ok(tarn_body_set_kinematic(tarn_pool_bodies(test.pool), test.ids[0], true));
        assert_ok(tarn_pool_step(test.pool, 1800));
        const double level = state_of(&test, 0).submerged_volume / 100,
                     waterplane = 1 / fmax(cos(roll * PI / 180), sin(roll * PI / 180));
        assert_near(state_of(&test, 0).submerged_volume, 0.5 + level * waterplane, 2e-4);
        pool_drop(&test);
    }
}

TEST(planks_and_paper_settle)
{
    struct scene_of_test test = pool_of(basin(10, 50, 2));
    add(&test, TARN_SHAPE_BOX, V(3, 0.1, 3), 0.3f, V(0, 0.02, 0), 0);
    add(&test, TARN_SHAPE_BOX, V(3, 0.1, 3), 0.3f, V(0, 0.5, 0), 0);
    check_calm(&test, 1800, 0.002, 0.002);
    assert_near(state_of(&test, 0).submerged_volume, 0.54, 0.005);
    pool_drop(&test);
    test = pool_of(basin(10, 50, 2));
    add(&test, TARN_SHAPE_BOX, V(2, 0.01, 2), 0.001f, V(0, 3, 0), 60);
    check_calm(&test, 1800, 0.002, 0.002);
    pool_drop(&test);
}

TEST(what_cannot_fit_is_refused_and_what_can_is_moved_clear)
{
    tarn_shape *raft = shape_of(TARN_SHAPE_BOX, V(4, 1, 4)),
               *plank = shape_of(TARN_SHAPE_BOX, V(0.5, 0.2, 4));
    tarn_body_def body = tarn_body_default_def();
    tarn_body_id id;
    for (int round = 0; round < 2; round++) {
        tarn_pool_def def = tarn_pool_default_def();
        def.outline = (tarn_pool_outline)round;
        def.height = round ? 45 : 30;
        struct scene_of_test test = pool_of(def);
        body.shape = raft;
        assert_int_equal(tarn_pool_add_body(test.pool, &body, &id), TARN_ERROR_TOO_LARGE);
        body.shape = plank;
        body.position = V(0, -1.99, 1.2);
        assert_ok(tarn_pool_add_body(test.pool, &body, &test.ids[0]));
        assert_near(state_of(&test, 0).position.y, -1.9, 0.002);
        assert_ok(tarn_pool_step(test.pool, 900));
        assert_near(state_of(&test, 0).position.y, 0, 0.02);
        pool_drop(&test);
    }
    tarn_shape_destroy(raft);
    tarn_shape_destroy(plank);
}

TEST(things_sink_at_the_textbooks_speed_and_a_plate_by_the_way_it_faces)
{
    static const double densities[] = {1.05, 1.5, 2.5, 8};
    struct scene_of_test test = pool_of(basin(40, 20, 200));
    for (int i = 0; i < 4; i++)
        add(&test, TARN_SHAPE_SPHERE, V(0.5, 0.5, 0.5), (float)densities[i], V(8 * i - 12, -2, 10),
            0);
    add(&test, TARN_SHAPE_BOX, V(2, 0.02, 2), 2.5f, V(-10, -2, -10), 0);
    add(&test, TARN_SHAPE_BOX, V(2, 0.02, 2), 2.5f, V(0, -2, -10), 90);
    add(&test, TARN_SHAPE_BOX, V(2, 0.02, 2), 2.5f, V(10, -2, 0), 75);
    assert_ok(tarn_pool_step(test.pool, 60));
    assert_between(-state_of(&test, 5).velocity.y, 3, 6);
    assert_ok(tarn_pool_step(test.pool, 900));
    for (int i = 0; i < 4; i++)
        assert_near(-state_of(&test, i).velocity.y /
                        sqrt(4 * 9.81 * 0.5 * (densities[i] - 1) / (3 * 0.47)),
                    1, 0.03);
    assert_near(-state_of(&test, 4).velocity.y, sqrt(2 * 1.5 * 0.02 * 9.81 / 1.17), 0.07);
    assert_between(-state_of(&test, 6).velocity.y, 0, 1.5); /* it glided, and levelled out */
    pool_drop(&test);
}

static double some(tarn_random *random, double low, double high)
{
    return low * pow(high / low, tarn_random_between(random, 0, 1));
}

/* Set TARN_REST_SEEDS for a longer search. */
TEST(any_heap_in_any_pool_comes_to_rest)
{
    const char *wanted = getenv("TARN_REST_SEEDS");
    const long seeds = wanted ? strtol(wanted, NULL, 10) : 24;
    int restless = 0;
    for (long seed = 0; seed < seeds; seed++) {
        tarn_random random = tarn_random_seeded((uint64_t)seed);
        const double size = some(&random, 2, 60), depth = size * some(&random, 0.02, 0.4);
        struct scene_of_test test = pool_of(basin((float)size, 24, (float)depth));
        for (int i = 0, count = 1 + tarn_random_below(&random, 6); i < count; i++) {
            const tarn_shape_kind kind = (tarn_shape_kind)tarn_random_below(&random, 3);
            const double length = size * some(&random, 0.04, 0.35),
                         height = length * some(&random, 0.03, 1),
                         width = length * some(&random, 0.2, 1);
            const bool is_even = kind != TARN_SHAPE_BOX && tarn_random_below(&random, 4) > 0;
            const tarn_vec3 sides = !is_even                    ? V(length, height, width)
                                    : kind == TARN_SHAPE_SPHERE ? V(length, length, length)
                                                                : V(length, width, width);
            const double density =
                tarn_random_below(&random, 3) ? some(&random, 0.1, 8) : some(&random, 0.001, 100);
            const double x = size * tarn_random_between(&random, -0.05f, 0.05f),
                         roll = tarn_random_between(&random, 0, 180);
            add(&test, kind, sides, (float)density, V(x, 0.12 * size * i, 0.01 * size * (i % 3)),
                roll);
        }
        /* Larger things are slower, by Froude's scaling. */
        const double scale = sqrt(size / 10), rest = 0.01 * scale;
        double speed = INFINITY;
        for (int waited = 0; waited < 24 && (speed > rest || roughness(&test) > 0.002 * size);
             waited++) {
            assert_ok(tarn_pool_step(test.pool, (int)(300 * scale)));
            speed = fastest(&test);
        }
        if (speed > rest || roughness(&test) > 0.002 * size) {
            print_error("seed %ld: speed %g, waves %g\n", seed, speed, roughness(&test));
            restless++;
        }
        pool_drop(&test);
    }
    assert_int_equal(restless, 0);
}

TEST(forces_follow_newtons_laws_for_one_step)
{
    struct scene_of_test test = pool_of(tarn_pool_default_def());
    tarn_bodies *bodies = tarn_pool_bodies(test.pool);
    add(&test, TARN_SHAPE_BOX, V(1, 1, 1), 0.6f, V(0, 0, 0), 0);
    assert_ok(tarn_body_set_pose(bodies, test.ids[0], V(1, 9, 0), (tarn_quat){0, 0, 0, 2}));
    assert_ok(tarn_body_apply_force(bodies, test.ids[0], V(3600, 0, 0), V(1, 9, 0.5)));
    assert_ok(tarn_body_apply_torque(bodies, test.ids[0], V(0, 1200, 0)));
    assert_ok(tarn_pool_step(test.pool, 3));
    const tarn_body_state body = state_of(&test, 0);
    assert_near(body.velocity.x, 3600.0 / 600 / 60, 1e-5);
    assert_near(body.spin.y, 3000.0 / 100 / 60, 2e-3);
    assert_near(body.position.y, 9 - 9.81 / 800, 0.003);
    assert_int_equal(tarn_body_apply_force(bodies, test.ids[0], V(NAN, 0, 0), V(0, 0, 0)),
                     TARN_ERROR_ARGUMENT);
    pool_drop(&test);
}

TEST(a_kinematic_body_keeps_its_course_and_pushes_the_rest)
{
    struct scene_of_test test = pool_of(tarn_pool_default_def());
    tarn_bodies *bodies = tarn_pool_bodies(test.pool);
    add(&test, TARN_SHAPE_BOX, V(0.3, 2, 3), 0.01f, V(-3, 0, 0), 0);
    add(&test, TARN_SHAPE_SPHERE, V(1, 1, 1), 0.5f, V(-1.5, 0, 0), 0);
    assert_ok(tarn_body_set_kinematic(bodies, test.ids[0], true));
    assert_ok(tarn_body_set_velocity(bodies, test.ids[0], V(1, 0, 0), V(0, 0, 0)));
    assert_ok(tarn_pool_step(test.pool, 240));
    assert_near(state_of(&test, 0).position.x, 1, 1e-3);
    assert_true(state_of(&test, 0).position.y == 0 && uprightness(state_of(&test, 0)) == 1);
    assert_between(state_of(&test, 1).position.x, 1.64, 4.5);
    assert_between(roughness(&test), 0.01, 1);
    assert_ok(tarn_body_remove(bodies, test.ids[1]));
    assert_ok(tarn_body_set_kinematic(bodies, test.ids[0], false));
    assert_ok(tarn_pool_step(test.pool, 300));
    assert_near(uprightness(state_of(&test, 0)), 0, 0.1);
    pool_drop(&test);
}

TEST(a_centre_of_mass_heels_a_box_as_its_metacentre_says_and_ballast_rights_it)
{
    struct scene_of_test test = pool_of(basin(10, 50, 4));
    tarn_bodies *bodies = tarn_pool_bodies(test.pool);
    add(&test, TARN_SHAPE_BOX, V(2, 0.8, 2), 0.5f, V(-2.5, 0, 0), 0);
    add(&test, TARN_SHAPE_BOX, V(0.6, 1.8, 0.9), 0.4f, V(2.5, 0, 0), 160);
    add(&test, TARN_SHAPE_SPHERE, V(1, 1, 1), 0.3f, V(0, 0, 3), 120);
    assert_ok(tarn_body_set_centre_of_mass(bodies, test.ids[0], V(0.04, -0.2, 0)));
    tarn_trim trims[3];
    for (int i = 1; i < 3; i++) {
        assert_ok(tarn_shape_ballast(test.shapes[i], i == 1 ? 0.4f : 0.3f, &trims[i]));
        assert_ok(tarn_body_set_centre_of_mass(bodies, test.ids[i], trims[i].centre_of_mass));
    }
    assert_ok(tarn_pool_step(test.pool, 2400));
    const double metacentric_height =
        2.0 * 2 / 12 / 0.4; /* its centres of mass and of buoyancy coincide */
    assert_near(-2 * asinf(state_of(&test, 0).orientation.z), 0.04 / metacentric_height, 0.002);
    assert_near(trims[1].waterline, -0.18, 1e-3);
    for (int i = 1; i < 3; i++)
        assert_near(uprightness(state_of(&test, i)), 1, 0.002);
    pool_drop(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grounded_sphere_leaves_the_water_calm_and_over_the_floor),
        cmocka_unit_test(planks_and_paper_settle),
        cmocka_unit_test(what_cannot_fit_is_refused_and_what_can_is_moved_clear),
        cmocka_unit_test(things_sink_at_the_textbooks_speed_and_a_plate_by_the_way_it_faces),
        cmocka_unit_test(any_heap_in_any_pool_comes_to_rest),
        cmocka_unit_test(forces_follow_newtons_laws_for_one_step),
        cmocka_unit_test(a_kinematic_body_keeps_its_course_and_pushes_the_rest),
        cmocka_unit_test(a_centre_of_mass_heels_a_box_as_its_metacentre_says_and_ballast_rights_it),
        cmocka_unit_test(stacks_feed_the_pool_no_energy),
        cmocka_unit_test(a_wide_raft_floats_its_load_dry_and_rests),
        cmocka_unit_test(a_ball_that_is_nearly_awash_does_not_surf_on_its_own_wave),
        cmocka_unit_test(a_tilted_box_displaces_exactly_what_is_under_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
