/* Bodies that another engine owns, here a few lines of symplectic Euler. */
#include "sim/grids.h"
#include "sim/pools.h"

enum kind { GRID, POOL, SEA, RIPPLES, OCEAN, FLOW, KINDS };

struct world {
    tarn_grid *grid;
    tarn_pool *pool;
    tarn_sea *sea;
    tarn_ripples *ripples;
    tarn_ocean *ocean;
    tarn_flow *flow;
    tarn_water *water;
    tarn_shape *shape;
    tarn_floater body;
    tarn_wake wake;
    tarn_forces forces;
};

static struct world world_of(enum kind kind, float seconds, tarn_shape *shape, float density)
{
    struct world world = {.shape = shape, .body = tarn_floater_default()};
    world.body.shape = shape;
    world.body.mass = 1000 * density * tarn_shape_describe(shape).volume;
    world.body.step_seconds = seconds;
    if (kind == GRID) {
        tarn_grid_def def = def_of(96, 96, TARN_RULE_WAVE, 0.99f);
        world.grid = grid_of(def);
        assert_ok(tarn_grid_set_scale(world.grid, &(tarn_grid_scale){0.1f, 1, seconds, 100}));
        world.water = tarn_grid_water(world.grid);
    } else if (kind == POOL) {
        tarn_pool_def def = tarn_pool_default_def();
        def.step_seconds = seconds;
        assert_ok(tarn_pool_create(&def, &world.pool));
        world.water = tarn_pool_water(world.pool);
    } else if (kind == RIPPLES) {
        tarn_ripples_def def = tarn_ripples_default_def();
        def.step_seconds = seconds;
        def.size = 64;
        assert_ok(tarn_ripples_create(&def, &world.ripples));
        world.water = tarn_ripples_water(world.ripples);
    } else if (kind == OCEAN) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.step_seconds = seconds;
        def.wind = 0;
        def.ripple_cells = 64;
        assert_ok(tarn_ocean_create(&def, &world.ocean));
        world.water = tarn_ocean_water(world.ocean);
    } else if (kind == FLOW) {
        tarn_flow_def def = tarn_flow_default_def();
        def.step_seconds = seconds;
        def.width = def.height = 48;
        assert_ok(tarn_flow_create(&def, &world.flow));
        assert_ok(tarn_flow_fill(world.flow, 5));
        for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
            assert_ok(tarn_flow_set_edge(world.flow, side, &(tarn_flow_edge){TARN_FLOW_OPEN}));
        world.water = tarn_flow_water(world.flow);
        assert_ok(tarn_water_set_origin(world.water, (tarn_position){0, 5, 0}));
    } else {
        tarn_sea_def def = tarn_sea_default_def();
        def.waves.step_seconds = seconds;
        def.waves.width = def.waves.height = 64;
        def.waves.budget = 4000;
        assert_ok(tarn_sea_create(&def, &world.sea));
        world.water = tarn_sea_water(world.sea);
    }
    return world;
}

static void world_drop(struct world *world)
{
    tarn_grid_destroy(world->grid);
    tarn_pool_destroy(world->pool);
    tarn_sea_destroy(world->sea);
    tarn_ripples_destroy(world->ripples);
    tarn_ocean_destroy(world->ocean);
    tarn_flow_destroy(world->flow);
    tarn_shape_destroy(world->shape);
}

static tarn_vec3 along(tarn_vec3 a, tarn_vec3 b, double s)
{
    return V(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}

static tarn_quat product(tarn_quat a, tarn_quat b)
{
    return (tarn_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                       a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static tarn_vec3 rotated(tarn_quat q, tarn_vec3 v, float way)
{
    const tarn_quat turn = {way * q.x, way * q.y, way * q.z, q.w};
    const tarn_quat made = product(product(turn, (tarn_quat){v.x, v.y, v.z, 0}),
                                   (tarn_quat){-turn.x, -turn.y, -turn.z, q.w});
    return V(made.x, made.y, made.z);
}

static void run(struct world *world, double duration, bool pushes)
{
    tarn_floater *body = &world->body;
    const tarn_shape_info info = tarn_shape_describe(body->shape);
    const float dt = body->step_seconds;
    for (int step = 0; step < (int)lround(duration / dt); step++) {
        assert_ok(tarn_water_forces(world->water, body, &world->forces));
        if (pushes) {
            assert_ok(tarn_water_push(world->water, body, &world->wake));
            assert_ok(world->grid      ? tarn_grid_step(world->grid, 1)
                      : world->pool    ? tarn_pool_step(world->pool, 1)
                      : world->ripples ? tarn_ripples_step(world->ripples, 1)
                      : world->ocean   ? tarn_ocean_step(world->ocean, 1)
                      : world->flow    ? tarn_flow_step(world->flow, 1)
                                       : tarn_sea_step(world->sea, 1));
        }
        body->velocity =
            along(along(body->velocity, world->forces.force, dt / body->mass), V(0, -9.81, 0), dt);
        const tarn_vec3 torque = rotated(body->orientation, world->forces.torque, -1);
        const tarn_vec3 turning = V(torque.x / info.inertia[0][0], torque.y / info.inertia[1][1],
                                    torque.z / info.inertia[2][2]);
        body->spin = along(body->spin, rotated(body->orientation, turning, 1),
                           dt * info.volume / body->mass);
        body->position = along(body->position, body->velocity, dt);
        const tarn_vec3 half = along(V(0, 0, 0), body->spin, dt / 2);
        const tarn_quat q = product((tarn_quat){half.x, half.y, half.z, 1}, body->orientation);
        const float size = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
        body->orientation = (tarn_quat){q.x / size, q.y / size, q.z / size, q.w / size};
    }
}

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

TEST(a_slanted_plate_is_lifted)
{
    struct world world = world_of(SEA, 0.001f, shape_of(TARN_SHAPE_BOX, V(1, 0.002, 1)), 1);
    world.body.position.y = -5;
    world.body.velocity = V(4, 0, 0);
    world.body.orientation = (tarn_quat){0, 0, (float)sin(PI / 12), (float)cos(PI / 12)};
    assert_ok(tarn_water_forces(world.water, &world.body, &world.forces));
    /* The force is at right angles to it, and turns it broadside. */
    const double lift = world.forces.force.y - world.body.mass * 9.81;
    assert_near(lift / -world.forces.force.x, 1 / tan(PI / 6), 0.3);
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
        cmocka_unit_test(a_slanted_plate_is_lifted),
        cmocka_unit_test(a_moving_shape_adds_what_it_displaces_and_leaves_no_stripes),
        cmocka_unit_test(a_bobbing_ball_makes_round_rings),
        cmocka_unit_test(a_dropped_body_comes_to_rest_in_any_water_at_any_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
