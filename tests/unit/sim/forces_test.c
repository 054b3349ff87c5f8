/* Bodies that another engine owns. */
#include "sim/floaters.h"

TEST(a_still_body_is_lifted_by_the_weight_that_it_displaces)
{
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        struct world world = world_of(kind, 1.0f / 60, shape_of(TARN_SHAPE_BOX, V(2, 1, 1)), 0.5f);
        world.body.water_density = 1025;
        world.body.position.y = 0.2f;
        world.body.centre_of_mass = V(0.25, 0, 0);
        assert_ok(tarn_water_forces(world.water, &world.body, &world.forces));
        assert_near(world.forces.submerged_volume, 0.6, 1e-5);
        assert_near(world.forces.force.y, 1025 * 9.81 * 0.6, 0.1);
        assert_near(world.forces.torque.z, -0.25 * 1025 * 9.81 * 0.6, 0.1);
        world.body.position.y = 0.6f;
        assert_ok(tarn_water_forces(world.water, &world.body, &world.forces));
        assert_true(length_of(world.forces.force) == 0);
        world.body.mass = 0;
        assert_int_equal(tarn_water_forces(world.water, &world.body, &world.forces),
                         TARN_ERROR_ARGUMENT);
        world_drop(&world);
    }
}

TEST(bodies_of_any_lightness_settle_at_archimedes_draft_at_a_games_step)
{
    static const float densities[] = {0.001f, 0.01f, 0.1f, 0.5f, 0.9f};
    for (int trial = 0; trial < 3 * 5 * 2; trial++) {
        const bool is_ball = trial % 2;
        const float density = densities[trial / 2 % 5],
                    seconds = trial % 4 < 2 ? 1.0f / 30 : 1.0f / 60;
        struct world world = world_of((enum kind)(trial / 10), seconds,
                                      is_ball ? shape_of(TARN_SHAPE_SPHERE, V(0.6, 0.6, 0.6))
                                              : shape_of(TARN_SHAPE_BOX, V(1, 0.25, 0.8)),
                                      density);
        world.body.position.y = trial % 3 ? 0.8f : -0.8f;
        world.body.orientation = (tarn_quat){0.1f, 0.3f, 0.2f, 0.927f};
        for (int i = 0; i < 300; i++) {
            run(&world, 0.1, true);
            assert_between(world.body.position.y, -1.6, 2);
        }
        assert_near(world.forces.submerged_volume / tarn_shape_describe(world.shape).volume /
                        density,
                    1, 0.02);
        assert_between(length_of(world.body.velocity), 0, 0.02);
        assert_between(length_of(world.body.spin), 0, 0.02);
        assert_near(tarn_pool_volume(world.pool), 0, 1e-4);
        world_drop(&world);
    }
}

/* Bodies that are nearly awash are the likeliest to surf on their own waves. */
TEST(a_dropped_body_comes_to_rest_in_any_water_at_any_step)
{
    static const float steps[] = {0.1f, 0.1f, 0.05f, 0.1f, 1.0f / 30, 0.1f, 1.0f / 60};
    for (int seed = 0; seed < 21 * KINDS; seed++) {
        tarn_random random = tarn_random_seeded((uint64_t)seed);
        const float size = 0.4f * powf(5, tarn_random_between(&random, 0, 1)),
                    density = 0.95f * powf(0.1f, powf(tarn_random_between(&random, 0, 1), 2)),
                    height = size * powf(0.2f, tarn_random_between(&random, 0, 1));
        tarn_shape *shape = seed / KINDS % 3 ? shape_of(TARN_SHAPE_BOX, V(size, height, size))
                                             : shape_of(TARN_SHAPE_SPHERE, V(size, size, size));
        struct world world =
            world_of((enum kind)(seed % KINDS), steps[seed / KINDS % 7], shape, density);
        world.body.position.y = size / 2;
        world.body.orientation = (tarn_quat){0.1f, 0.3f, 0.2f, 0.927f};
        run(&world, 70, true);
        for (int i = 0; i < 20; i++) {
            run(&world, 0.1, true);
            assert_between(length_of(world.body.velocity) + size / 2 * length_of(world.body.spin),
                           0, 0.06);
        }
        world_drop(&world);
    }
}

TEST(a_sphere_sinks_at_the_textbooks_speed)
{
    static const float densities[] = {1.05f, 1.5f, 2.5f, 8};
    for (int i = 0; i < 8; i++) {
        const double diameter = i < 4 ? 0.1 : 1, density = densities[i % 4];
        struct world world =
            world_of(SEA, 1.0f / 60, shape_of(TARN_SHAPE_SPHERE, V(diameter, diameter, diameter)),
                     (float)density);
        run(&world, 30, false);
        assert_near(-world.body.velocity.y / sqrt(4 * 9.81 * diameter * (density - 1) / (3 * 0.47)),
                    1, 0.04);
        world_drop(&world);
    }
}

TEST(drag_only_ever_takes_energy_out)
{
    tarn_random random = tarn_random_seeded(5);
    for (int trial = 0; trial < 200; trial++) {
        float r[12];
        for (int i = 0; i < 12; i++)
            r[i] = tarn_random_between(&random, -1, 1);
        const tarn_vec3 size = V(pow(10, r[0] - 0.5), pow(10, r[1] - 0.5), pow(10, r[2] - 0.5));
        /* Under water and as dense as it, a body feels nothing else. */
        struct world world = world_of(GRID, 0.1f, shape_of(TARN_SHAPE_BOX, size), 1);
        world.body.position.y = -20;
        world.body.velocity = V(40 * r[3], 40 * r[4], 40 * r[5]);
        world.body.spin = V(30 * r[6], 30 * r[7], 30 * r[8]);
        const tarn_shape_info info = tarn_shape_describe(world.shape);
        double energies[2];
        for (int i = 0; i < 2; i++) {
            const tarn_vec3 w = world.body.spin;
            energies[i] = info.volume * pow(length_of(world.body.velocity), 2) +
                          info.inertia[0][0] * w.x * w.x + info.inertia[1][1] * w.y * w.y +
                          info.inertia[2][2] * w.z * w.z;
            run(&world, 0.1, false);
        }
        assert_between(energies[1] / energies[0], 0, 0.99);
        world_drop(&world);
    }
}

TEST(a_stalled_plate_is_lifted)
{
    struct world world = world_of(SEA, 0.001f, shape_of(TARN_SHAPE_BOX, V(1, 0.002, 1)), 1);
    world.body.position.y = -5;
    world.body.velocity = V(4, 0, 0);
    world.body.orientation = (tarn_quat){0, 0, (float)sin(PI / 8), (float)cos(PI / 8)};
    assert_ok(tarn_water_forces(world.water, &world.body, &world.forces));
    /* The force is at right angles to it, and turns it broadside. */
    const double lift = world.forces.force.y - world.body.mass * 9.81;
    assert_near(lift / -world.forces.force.x, 1, 0.1);
    assert_true(world.forces.torque.z > 0);
    world_drop(&world);
}

/* The checkerboard's share of the slopes shows in the difference of the two diagonal lattices. */
static double roughness_of(const tarn_grid *grid)
{
    double fine = 0, all = 0;
    for (int z = 2; z < 94; z++) {
        for (int x = 2; x < 94; x++) {
            const double bend = cell(grid, x + 2, z) - 3 * cell(grid, x + 1, z) +
                                3 * cell(grid, x, z) - cell(grid, x - 1, z);
            fine += bend * bend / 16;
            all += pow(cell(grid, x + 1, z) - cell(grid, x, z), 2);
        }
    }
    return fine / all;
}

TEST(a_moving_shape_adds_what_it_displaces_and_leaves_no_stripes)
{
    for (int i = 0; i < 6; i++) {
        const double size = i % 2 ? 0.08 : 0.9, speed = 0.5 + 4 * (i >> 1);
        struct world world =
            world_of(GRID, 1.0f / 60, shape_of(TARN_SHAPE_BOX, V(size, size, size)), 0.5f);
        world.body.velocity = V(0, -0.6 * size, 0);
        assert_ok(tarn_water_push(world.water, &world.body, &world.wake));
        assert_near(tarn_grid_sum(world.grid) * 0.01 / (0.01 * pow(size, 3)), 1, 0.01);
        world.body.velocity = V(speed, 0, 0.3 * speed);
        for (int step = 0; step < 30; step++) {
            world.body.position = along(V(-2, 0, -1), world.body.velocity, step / 60.0);
            assert_ok(tarn_water_push(world.water, &world.body, &world.wake));
            assert_ok(tarn_grid_step(world.grid, 1));
        }
        /* Waves of 2 cells score 1, of 4 cells 0.25, and of 8 cells 0.02. */
        assert_between(roughness_of(world.grid), 0, 0.04);
        world_drop(&world);
    }
}

TEST(a_bobbing_ball_makes_round_rings)
{
    struct world world =
        world_of(GRID, 1.0f / 60, shape_of(TARN_SHAPE_SPHERE, V(0.8, 0.8, 0.8)), 0.4f);
    world.body.position.y = 0.6f;
    run(&world, 0.9, true);
    for (int ring = 0; ring < 12; ring++) {
        for (int i = 1; i < 8; i++) {
            const double radius = 0.8 + 0.2 * ring;
            assert_near(sample_at(world.water, radius * cos(i), radius * sin(i)).height,
                        sample_at(world.water, radius, 0).height,
                        0.07 * tarn_grid_max_height(world.grid));
        }
    }
    assert_true(tarn_grid_max_height(world.grid) > 0.005f);
    world_drop(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_body_is_lifted_by_the_weight_that_it_displaces),
        cmocka_unit_test(bodies_of_any_lightness_settle_at_archimedes_draft_at_a_games_step),
        cmocka_unit_test(a_sphere_sinks_at_the_textbooks_speed),
        cmocka_unit_test(drag_only_ever_takes_energy_out),
        cmocka_unit_test(a_stalled_plate_is_lifted),
        cmocka_unit_test(a_moving_shape_adds_what_it_displaces_and_leaves_no_stripes),
        cmocka_unit_test(a_bobbing_ball_makes_round_rings),
        cmocka_unit_test(a_dropped_body_comes_to_rest_in_any_water_at_any_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
