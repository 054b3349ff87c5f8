/* What a game asks of an ocean: the water below, rays, a current, several wakes, events and
 * rollback. */
#include "sim/floaters.h"

static tarn_ocean *ocean_of(tarn_ocean_def def)
{
    tarn_ocean *ocean = NULL;
    assert_ok(tarn_ocean_create(&def, &ocean));
    return ocean;
}

static tarn_ocean_def calm(void)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 0;
    return def;
}

static tarn_depth_sample below(const tarn_water *water, double x, double y, double z)
{
    tarn_depth_sample sample;
    assert_ok(tarn_water_sample_below(water, &V(x, y, z), 1, &sample));
    return sample;
}

static tarn_body_id add_box(tarn_ocean *ocean, const tarn_shape *shape, tarn_vec3 position,
                            tarn_vec3 velocity, float density)
{
    tarn_body_def def = tarn_body_default_def();
    def.shape = shape;
    def.position = position;
    def.velocity = velocity;
    def.density = density;
    tarn_body_id id;
    assert_ok(tarn_ocean_add_body(ocean, &def, &id));
    return id;
}

static tarn_body_state state_in(tarn_ocean *ocean, tarn_body_id id)
{
    tarn_body_state state;
    assert_ok(tarn_body_get(tarn_ocean_bodies(ocean), id, &state));
    return state;
}

TEST(a_swell_fades_as_airy_says_in_deep_water_and_in_shallow)
{
    for (int i = 0; i < 3; i++) {
        tarn_ocean_def def = calm();
        def.swell = 0.5f;
        def.swell_period = i ? 10 : 5;
        def.depth = i == 2 ? 25 : TARN_WATER_DEEP;
        tarn_ocean *ocean = ocean_of(def);
        const double w = 2 * PI / def.swell_period, depth = i ? 20 : 5;
        double k = w * w / 9.81, head = 0, height = 0, product = 0, flow = 0;
        for (int round = 0; round < 50; round++)
            k = w * w / (9.81 * tanh(k * def.depth));
        for (int j = 0; j < 150; j++) {
            const double x = 71 * j, z = 13.7 * j,
                         surface = sample_at(tarn_ocean_water(ocean), x, z).height;
            const tarn_depth_sample sample = below(tarn_ocean_water(ocean), x, -depth, z);
            assert_near(sample.submergence, depth + surface, 1e-3);
            head += pow(sample.pressure - depth, 2);
            product += (sample.pressure - depth) * surface;
            flow += (sample.pressure - depth) * sample.velocity.z;
            height += surface * surface;
        }
        assert_near(sqrt(head / height) /
                        (i == 2 ? cosh(k * (25 - depth)) / cosh(k * 25) : exp(-k * depth)),
                    1, 0.05);
        assert_between(product / sqrt(head * height), 0.98, 1);
        assert_near(flow / head / (9.81 * k / w), 0.97, 0.05);
        tarn_ocean_destroy(ocean);
    }
}

TEST(a_swell_reaches_deeper_than_the_wind_sea_on_top_of_it)
{
    tarn_ocean_def def = calm();
    def.swell = 1;
    def.swell_period = 14;
    tarn_ocean *swell = ocean_of(def);
    def.wind = 7;
    tarn_ocean *both = ocean_of(def);
    for (int i = 0; i < 20; i++)
        assert_near(below(tarn_ocean_water(both), 37 * i, -50, 91 * i).pressure,
                    below(tarn_ocean_water(swell), 37 * i, -50, 91 * i).pressure, 0.01);
    tarn_ocean_destroy(swell);
    tarn_ocean_destroy(both);
}

TEST(a_sunken_box_feels_only_the_waves_that_reach_it)
{
    for (int i = 0; i < 2; i++) {
        struct world world =
            world_of(OCEAN, 1.0f / 60, shape_of(TARN_SHAPE_BOX, V(1 + 2 * i, 1 + i, 2)), 1);
        tarn_ocean_def def = calm();
        def.swell = 1;
        def.swell_period = 8;
        assert_ok(tarn_ocean_set_weather(world.ocean, &def, 0));
        const tarn_rig rig = tarn_rig_default();
        const double heights[] = {-10, -50, -500};
        double squares[3] = {0};
        for (int j = 0; j < 3 * 40; j++) {
            world.body.position = V(0, heights[j % 3], 9.1 * floor(j / 3.0));
            const tarn_depth_sample water =
                below(world.water, 0, world.body.position.y, world.body.position.z);
            world.body.velocity = water.velocity;
            assert_ok(tarn_water_loads(world.water, &world.body, &rig, NULL, &world.loads));
            /* It is as dense as the water, and so moves with it. */
            const tarn_vec3 acceleration =
                along(V(0, -9.81, 0), world.loads.total.force, 1 / world.body.mass);
            assert_between(length_of(along(acceleration, water.acceleration, -1)), 0, 0.003);
            assert_ok(tarn_water_forces(world.water, &world.body, &world.forces));
            squares[j % 3] +=
                pow(length_of(along(V(0, -9.81, 0), world.forces.force, 1 / world.body.mass)), 2);
        }
        const double k = pow(2 * PI / 8, 2) / 9.81;
        assert_near(sqrt(squares[1] / squares[0]) / exp(-40 * k), 1.1, 0.3);
        assert_between(sqrt(squares[2] / squares[0]), 0, 1e-3);
        world_drop(&world);
    }
}

TEST(a_ray_meets_any_water_where_it_first_crosses_the_surface)
{
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        struct world world = world_of(kind, 1.0f / 60, shape_of(TARN_SHAPE_BOX, V(1, 1, 1)), 0.5f);
        world.body.position.y = 1;
        run(&world, 1, true);
        if (kind == OCEAN)
            assert_ok(tarn_ocean_set_weather(world.ocean,
                                             (tarn_ocean_def[]){tarn_ocean_default_def()}, 0));
        for (int i = 0; i < 40; i++) {
            const tarn_vec3 origin = V(-2, i % 2 ? 1.5 : -1.5, 0.3),
                            direction = V(2 + cos(i), -origin.y, sin(i));
            float distance;
            assert_ok(tarn_water_cast_ray(world.water, origin, direction, 10, &distance));
            for (int j = 0; j <= 20; j++) {
                const tarn_vec3 at = along(origin, direction, distance * (j / 20.0));
                assert_between((at.y - sample_at(world.water, at.x, at.z).height) / origin.y, -2e-3,
                               j < 20 ? 9 : 2e-3);
            }
            assert_int_equal(
                tarn_water_cast_ray(world.water, origin, direction, 0.9f * distance, &distance),
                TARN_ERROR_MISS);
        }
        assert_int_equal(
            tarn_water_cast_ray(world.water, V(0, 9, 0), V(1, 0.1, 0), 1e6f, &(float){0}),
            TARN_ERROR_MISS);
        assert_int_equal(tarn_water_cast_ray(world.water, V(0, 9, 0), V(0, 0, 0), 1, &(float){0}),
                         TARN_ERROR_ARGUMENT);
        world_drop(&world);
    }
}

TEST(a_current_carries_the_waves_and_what_floats)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 2;
    tarn_ocean *still = ocean_of(def);
    def.current = 1.5f;
    def.current_direction = 90;
    tarn_ocean *moving = ocean_of(def);
    tarn_shape *box = shape_of(TARN_SHAPE_BOX, V(1, 1, 1));
    const tarn_body_id id = add_box(moving, box, V(0, -0.3, 0), V(0, 0, 0), 0.8f);
    assert_ok(tarn_ocean_step(still, 600));
    assert_ok(tarn_ocean_step(moving, 600));
    assert_near(tarn_ocean_drift(moving).x, 15, 1e-4);
    const tarn_sample there = sample_at(tarn_ocean_water(still), 3, 4),
                      here = sample_at(tarn_ocean_water(moving), 18, 4);
    assert_near(here.height, there.height, 1e-4);
    assert_near(here.velocity.x - there.velocity.x, 1.5, 1e-3);
    assert_near(below(tarn_ocean_water(moving), 0, -80, 0).velocity.x, 1.5, 1e-3);
    assert_between(state_in(moving, id).velocity.x, 1.1, 1.6);
    tarn_ocean_destroy(still);
    tarn_ocean_destroy(moving);
    tarn_shape_destroy(box);
}

TEST(each_window_has_its_boats_wake_and_an_overlap_counts_once)
{
    tarn_shape *box = shape_of(TARN_SHAPE_BOX, V(2, 1, 3));
    tarn_ocean *oceans[2];
    for (int i = 0; i < 2; i++) {
        tarn_ocean_def def = calm();
        def.ripple_cells = 128;
        def.extra_windows = 2 * i;
        oceans[i] = ocean_of(def);
        assert_null(tarn_ocean_window(oceans[i], 2 * i + 1));
        for (int window = 1; window <= 2 * i; window++)
            assert_ok(tarn_ripples_follow(tarn_ocean_window(oceans[i], window),
                                          window == 1 ? 512 : 0, window == 1 ? 0 : 8));
        add_box(oceans[i], box, V(0, 0, 0), V(0, 0, 5), 0.5f);
        add_box(oceans[i], box, V(512, 0, 0), V(0, 0, 5), 0.5f);
        assert_ok(tarn_ocean_step(oceans[i], 150));
    }
    double highest = 0;
    for (int z = -5; z < 12; z++) {
        const double alone = sample_at(tarn_ocean_water(oceans[0]), 2, z).height;
        highest = fmax(highest, fabs(alone));
        assert_true(sample_at(tarn_ocean_water(oceans[0]), 514, z).height == 0);
        assert_near(sample_at(tarn_ocean_water(oceans[1]), 514, z).height, alone, 3e-3);
        assert_near(sample_at(tarn_ocean_water(oceans[1]), 2, z).height, alone, 3e-3);
    }
    assert_true(highest > 0.03);
    for (int i = 0; i < 2; i++)
        tarn_ocean_destroy(oceans[i]);
    tarn_shape_destroy(box);
}

TEST(each_splash_slam_grounding_and_contact_is_listed_once_with_its_place)
{
    struct scene_of_test test = pool_of(tarn_pool_default_def());
    add(&test, TARN_SHAPE_BOX, V(1, 0.5, 1), 0.4f, V(-3, 1.25, 0), 0);
    add(&test, TARN_SHAPE_SPHERE, V(0.5, 0.5, 0.5), 8, V(0, -0.5, 3), 0);
    add(&test, TARN_SHAPE_SPHERE, V(0.5, 0.5, 0.5), 0.5f, V(2, 9, 0), 0);
    add(&test, TARN_SHAPE_SPHERE, V(0.5, 0.5, 0.5), 0.5f, V(3, 9, 0), 0);
    tarn_bodies *bodies = tarn_pool_bodies(test.pool);
    assert_ok(tarn_body_set_velocity(bodies, test.ids[2], V(2, 0, 0), V(0, 0, 0)));
    tarn_event events[TARN_MAX_EVENTS], first[4] = {{0}};
    int counts[4] = {0};
    for (int step = 0; step < 60; step++) {
        assert_ok(tarn_pool_step(test.pool, 1));
        for (size_t i = tarn_bodies_events(bodies, events); i-- > 0;)
            if (counts[events[i].kind]++ == 0)
                first[events[i].kind] = events[i];
    }
    assert_int_equal(counts[TARN_EVENT_SPLASH], 1);
    assert_between(counts[TARN_EVENT_SLAM], 1, 2); /* it may bounce */
    assert_true(first[TARN_EVENT_SLAM].speed > 1);
    assert_int_equal(counts[TARN_EVENT_CONTACT], 1);
    assert_near(first[TARN_EVENT_SPLASH].speed, sqrt(2 * 9.81), 0.2);
    assert_near(first[TARN_EVENT_SPLASH].energy, 200 * 9.81, 150);
    assert_near(first[TARN_EVENT_SPLASH].place.x, -3, 0.1);
    assert_near(first[TARN_EVENT_CONTACT].speed, 2, 0.01);
    assert_near(first[TARN_EVENT_CONTACT].place.x, 2.75, 0.05);
    assert_int_equal(first[TARN_EVENT_CONTACT].body.index + first[TARN_EVENT_CONTACT].other.index,
                     5);
    assert_int_equal(first[TARN_EVENT_GROUNDING].body.index, 1);
    assert_int_equal(first[TARN_EVENT_GROUNDING].other.generation, 0);
    assert_ok(tarn_pool_step(test.pool, 0));
    assert_int_equal(tarn_bodies_events(bodies, events), 0);
    assert_int_equal(tarn_body_set_rig(bodies, test.ids[0], (tarn_rig[]){tarn_rig_default()}),
                     TARN_ERROR_ARGUMENT);
    pool_drop(&test);
}

static void *saved(const tarn_ocean *ocean, size_t *size)
{
    assert_ok(tarn_ocean_save(ocean, NULL, 0, size));
    void *bytes = must_allocate(*size, 1);
    assert_ok(tarn_ocean_save(ocean, bytes, *size, size));
    return bytes;
}

/* The weather changes twice, the second time while the first is still being worked out. */
static void play(tarn_ocean *ocean, int from, int to)
{
    for (int step = from; step < to; step++) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.wind = (float)(step + 9);
        def.current = (float)step / 10;
        if (step == 3 || step == 9)
            assert_ok(tarn_ocean_set_weather(ocean, &def, 0.6f));
        assert_ok(tarn_ocean_step(ocean, 1));
    }
}

TEST(a_server_without_foam_and_a_rollback_at_any_step_keep_the_same_bits)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.ripple_cells = 32;
    def.extra_windows = 1;
    tarn_ocean *client = ocean_of(def);
    def.without_foam = 1;
    tarn_ocean *server = ocean_of(def);
    tarn_shape *box = shape_of(TARN_SHAPE_BOX, V(2, 1, 4));
    const tarn_body_id id = add_box(client, box, V(0, 0, 0), V(0, 0, 3), 0.3f);
    tarn_rig rig = tarn_rig_default();
    rig.foils[rig.foil_count++] =
        (tarn_foil){{0, 2, 0}, {0, 3, 0}, {0, 0, -2}, 0.7f, .is_sail = true};
    rig.propellers[rig.propeller_count++] = (tarn_propeller){{0, -0.7f, -2}, {0, 0, 1}, 0.3f, 9000};
    assert_ok(tarn_body_set_rig(tarn_ocean_bodies(client), id, &rig));
    assert_ok(tarn_body_set_user_data(tarn_ocean_bodies(client), id, &rig));
    for (int step = 0; step < 56; step += 7) {
        size_t size, smaller;
        void *bytes = saved(client, &size);
        assert_ok(tarn_ocean_restore(server, bytes, size, (const tarn_shape *[]){box}, 1));
        void *without = saved(server, &smaller);
        assert_true(smaller + 500000 < size);
        play(server, step, step + 7);
        play(client, step, step + 12);
        assert_ok(tarn_body_remove(tarn_ocean_bodies(client), id));
        assert_ok(tarn_ocean_restore(client, step % 2 ? bytes : without, step % 2 ? size : smaller,
                                     (const tarn_shape *[]){box}, 1));
        play(client, step, step + 7);
        const tarn_body_state ours = state_in(client, id), theirs = state_in(server, id);
        assert_memory_equal(&ours, &theirs, sizeof ours);
        const tarn_sample foamy = sample_at(tarn_ocean_water(client), 1, 2),
                          plain = sample_at(tarn_ocean_water(server), 1, 2);
        assert_memory_equal(&foamy, &plain, offsetof(tarn_sample, foam));
        assert_true(plain.foam == 0);
        assert_ptr_equal(tarn_body_user_data(tarn_ocean_bodies(client), id), &rig);
        assert_null(tarn_body_user_data(tarn_ocean_bodies(server), id));
        free(bytes);
        free(without);
    }
    def.wind = 18;
    tarn_ocean *windy = ocean_of(def);
    assert_false(tarn_ocean_describe(client).changing);
    assert_true(tarn_ocean_describe(client).significant_height ==
                tarn_ocean_describe(windy).significant_height);
    tarn_ocean_destroy(windy);
    tarn_ocean_destroy(client);
    tarn_ocean_destroy(server);
    tarn_shape_destroy(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swell_fades_as_airy_says_in_deep_water_and_in_shallow),
        cmocka_unit_test(a_swell_reaches_deeper_than_the_wind_sea_on_top_of_it),
        cmocka_unit_test(a_sunken_box_feels_only_the_waves_that_reach_it),
        cmocka_unit_test(a_ray_meets_any_water_where_it_first_crosses_the_surface),
        cmocka_unit_test(a_current_carries_the_waves_and_what_floats),
        cmocka_unit_test(each_window_has_its_boats_wake_and_an_overlap_counts_once),
        cmocka_unit_test(each_splash_slam_grounding_and_contact_is_listed_once_with_its_place),
        cmocka_unit_test(a_server_without_foam_and_a_rollback_at_any_step_keep_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
