/* Spray, on still water that bodies don't disturb, against ballistics and the laws of its sources.
 */
#include "check.h"

#define STEP (1.0f / 60)

struct tank {
    tarn_ripples *ripples;
    tarn_water *water;
    tarn_spray *spray;
    tarn_shape *ball;
    tarn_floater body;
    tarn_wetness wetness;
};

static struct tank tank_of(size_t budget, uint64_t seed, float radius)
{
    struct tank tank = {.body = tarn_floater_default()};
    tarn_ripples_def still = tarn_ripples_default_def();
    still.size = 32;
    tarn_spray_def def = tarn_spray_default_def();
    def.budget = budget;
    def.seed = seed;
    assert_ok(tarn_ripples_create(&still, &tank.ripples));
    assert_ok(tarn_spray_create(&def, &tank.spray));
    assert_ok(tarn_shape_create(
        &(tarn_shape_def){TARN_SHAPE_SPHERE, {2 * radius, 2 * radius, 2 * radius}}, &tank.ball));
    tank.water = tarn_ripples_water(tank.ripples);
    tank.body.shape = tank.ball;
    return tank;
}

static void empty(struct tank *tank)
{
    tarn_spray_destroy(tank->spray);
    tarn_ripples_destroy(tank->ripples);
    tarn_shape_destroy(tank->ball);
}

struct census {
    size_t count;
    float highest, lowest;
};

static struct census census_of(const struct tank *tank, tarn_spray_kind kind)
{
    const tarn_spray_view view = tarn_spray_describe(tank->spray);
    struct census census = {0, -INFINITY, INFINITY};
    for (const tarn_spray_particle *one = view.particles; one < view.particles + view.count; one++)
        if (one->kind == kind)
            census = (struct census){census.count + 1, fmaxf(census.highest, one->position.y),
                                     fminf(census.lowest, one->position.y)};
    return census;
}

/* Moves the body at its velocity, and returns the most of a kind that there were, and their reach.
 */
static struct census drive(struct tank *tank, int steps, tarn_spray_kind kind)
{
    struct census maximum = {0, -INFINITY, INFINITY};
    for (int i = 0; i < steps; i++) {
        tank->body.position.x += tank->body.velocity.x * STEP;
        tank->body.position.y += tank->body.velocity.y * STEP;
        assert_ok(tarn_spray_follow(tank->spray, tank->water, &tank->body, &tank->wetness));
        assert_ok(tarn_spray_step(tank->spray, tank->water, 1));
        const struct census now = census_of(tank, kind);
        maximum =
            (struct census){now.count > maximum.count ? now.count : maximum.count,
                            fmaxf(now.highest, maximum.highest), fminf(now.lowest, maximum.lowest)};
    }
    return maximum;
}

static tarn_spray_particle only(const struct tank *tank)
{
    assert_int_equal(tarn_spray_describe(tank->spray).count, 1);
    return *tarn_spray_describe(tank->spray).particles;
}

TEST(a_drop_follows_its_parabola_and_leaves_a_ring_where_it_lands)
{
    tarn_random random = tarn_random_seeded(1);
    for (int i = 0; i < 30; i++) {
        struct tank tank = tank_of(4, 0, 1);
        const float height = tarn_random_between(&random, 0.1f, 3),
                    across = tarn_random_between(&random, -3, 3),
                    up = tarn_random_between(&random, 0, 8);
        const double flight = (up + sqrt(up * up + 2 * 9.81 * height)) / 9.81;
        assert_ok(tarn_spray_set_wind(tank.spray, (tarn_vec3){20, 0, 0}));
        assert_ok(tarn_spray_add(
            tank.spray, tank.water,
            &(tarn_spray_particle){{0, height, 1}, {across, up, 0}, 0.005f, .life = 9}));
        for (int step = 1; step / 60.0 < flight - 1e-4; step++) {
            const double t = step / 60.0;
            assert_ok(tarn_spray_step(tank.spray, tank.water, 1));
            assert_int_equal(only(&tank).kind, TARN_SPRAY_DROP);
            assert_near(only(&tank).position.x, across * t, 1e-4);
            assert_near(only(&tank).position.y, height + up * t - 9.81 * t * t / 2, 1e-4);
        }
        assert_ok(tarn_spray_step(tank.spray, tank.water, 2));
        assert_int_equal(only(&tank).kind, TARN_SPRAY_RING);
        assert_near(only(&tank).position.x, across * flight, 3.1 * STEP);
        assert_near(only(&tank).position.y, 0, 1e-6);
        empty(&tank);
    }
}

TEST(a_still_body_makes_none)
{
    for (int depth = -2; depth <= 3; depth++) {
        struct tank tank = tank_of(1000, 0, 0.5f);
        tank.body.position.y = -0.3f * (float)depth;
        for (int i = 0; i < 200; i++) {
            drive(&tank, 1, TARN_SPRAY_DROP);
            assert_ok(tarn_spray_churn(tank.spray, tank.water, (tarn_place){0}, (tarn_place){5, 5},
                                       0.2f));
            assert_int_equal(tarn_spray_describe(tank.spray).count, 0);
        }
        assert_near(tank.wetness.shine, 0, 0);
        empty(&tank);
    }
}

static struct census plunge(float radius, float speed, tarn_spray_kind kind)
{
    struct tank tank = tank_of(20000, 7, radius);
    tank.body.position.y = radius + 0.3f;
    tank.body.velocity.y = -speed;
    const struct census maximum = drive(&tank, 90, kind);
    empty(&tank);
    return maximum;
}

TEST(more_comes_with_more_speed)
{
    struct census slower = plunge(0.3f, 0.4f, TARN_SPRAY_DROP);
    assert_int_equal(slower.count, 0);
    for (int speed = 2; speed <= 16; speed *= 2) {
        const struct census faster = plunge(0.3f, (float)speed, TARN_SPRAY_DROP);
        assert_true(faster.count > slower.count && faster.highest > slower.highest);
        /* None is thrown much higher than the body could have fallen from. */
        assert_between(faster.highest, 0, 1.5 * speed * speed / (2 * 9.81) + 0.3);
        slower = faster;
    }
    assert_true(plunge(0.3f, 8, TARN_SPRAY_BUBBLE).count >
                2 * plunge(0.3f, 2, TARN_SPRAY_BUBBLE).count);
    assert_between(plunge(0.3f, 8, TARN_SPRAY_BUBBLE).lowest, -20, -1);

    size_t fewer = 0;
    for (int speed = 1; speed <= 4; speed *= 2) {
        struct tank tank = tank_of(20000, 7, 0.5f);
        tank.body.velocity.x = (float)speed;
        const size_t more = drive(&tank, 90, TARN_SPRAY_DROP).count;
        assert_true(more > 2 * fewer);
        fewer = more;
        empty(&tank);
    }
}

/* With the same Froude number, a splash four times the size is four times as high and twice as
 * slow.
 */
TEST(splashes_scale_as_froude_says)
{
    double heights[2], jets[2];
    for (int i = 0; i < 2; i++) {
        const float radius = i ? 1 : 0.25f, speed = i ? 10 : 5;
        struct tank tank = tank_of(20000, 3, 1);
        assert_ok(tarn_spray_splash(tank.spray, tank.water,
                                    &(tarn_splash){{0, 0}, {0, -speed, 0}, radius, 1}));
        heights[i] = jets[i] = 0;
        for (int step = 1; step < 200; step++) {
            assert_ok(tarn_spray_step(tank.spray, tank.water, 1));
            const tarn_spray_view view = tarn_spray_describe(tank.spray);
            for (const tarn_spray_particle *one = view.particles; one < view.particles + view.count;
                 one++)
                if (one->kind == TARN_SPRAY_SHEET && jets[i] == 0 &&
                    hypotf(one->position.x, one->position.z) < 0.4f * radius)
                    jets[i] = step / 60.0;
            heights[i] = fmax(heights[i], census_of(&tank, TARN_SPRAY_SHEET).highest);
        }
        assert_near(jets[i], 2.28 * sqrt(radius / 9.81), 2 * STEP);
        empty(&tank);
    }
    assert_near(heights[1] / heights[0], 4, 0.6);
}

TEST(a_lifted_body_drips_shines_and_dries)
{
    struct tank tank = tank_of(5000, 0, 0.3f);
    tank.body.position.y = -0.4f;
    tank.body.velocity.y = 0.5f;
    drive(&tank, 100, TARN_SPRAY_DROP);
    tank.body.velocity.y = 0;
    tank.body.position.y = 1.5f;
    const struct census drips = drive(&tank, 40, TARN_SPRAY_DROP);
    assert_true(drips.count > 10);
    assert_between(drips.highest, 1.2, 1.8);
    assert_between(tank.wetness.shine, 0.9, 1);
    drive(&tank, 60 * 40, TARN_SPRAY_DROP);
    assert_int_equal(tarn_spray_describe(tank.spray).count, 0);
    assert_near(tank.wetness.shine, 0, 0);
    empty(&tank);
}

/* Haberman and Morton (1953) found 23 to 25 cm/s for air bubbles 3 to 8 mm across. */
TEST(bubbles_rise_as_real_ones_do)
{
    struct tank tank = tank_of(4, 0, 1);
    assert_ok(tarn_spray_add(
        tank.spray, tank.water,
        &(tarn_spray_particle){
            {0, -1, 0}, .radius = 0.003f, .life = 60, .seed = 0.5f, .kind = TARN_SPRAY_BUBBLE}));
    assert_ok(tarn_spray_step(tank.spray, tank.water, 120));
    assert_near(only(&tank).velocity.y, 0.24, 0.015);
    assert_ok(tarn_spray_step(tank.spray, tank.water, 180));
    assert_int_equal(tarn_spray_describe(tank.spray).count, 0);
    empty(&tank);
}

TEST(foam_rides_the_waves_and_a_gale_blows_mist_off_them)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 25;
    tarn_ocean *ocean;
    assert_ok(tarn_ocean_create(&def, &ocean));
    struct tank tank = tank_of(5000, 0, 1);
    const tarn_water *water = tarn_ocean_water(ocean);
    assert_ok(
        tarn_spray_add(tank.spray, water,
                       &(tarn_spray_particle){.radius = 1, .life = 9, .kind = TARN_SPRAY_FOAM}));
    for (int i = 0; i < 20; i++) {
        assert_ok(tarn_ocean_step(ocean, 1));
        assert_ok(tarn_spray_step(tank.spray, water, 1));
        const tarn_vec3 at = only(&tank).position;
        tarn_sample there;
        assert_ok(tarn_water_sample(water, &(tarn_place){at.x, at.z}, 1, &there));
        assert_near(at.y, there.height, 0.01);
    }
    double downwind = 0;
    assert_ok(tarn_spray_set_wind(tank.spray, (tarn_vec3){0, 0, 25}));
    for (int i = 0; i < 60; i++) {
        assert_ok(tarn_spray_churn(tank.spray, water, (tarn_place){0}, (tarn_place){80, 80}, 0.5f));
        assert_ok(tarn_spray_step(tank.spray, water, 1));
    }
    const tarn_spray_view view = tarn_spray_describe(tank.spray);
    for (const tarn_spray_particle *one = view.particles; one < view.particles + view.count; one++)
        downwind += one->kind == TARN_SPRAY_MIST ? one->velocity.z : 0;
    assert_between(downwind / (double)census_of(&tank, TARN_SPRAY_MIST).count, 6, 25);
    tarn_ocean_destroy(ocean);
    empty(&tank);
}

TEST(particles_stay_put_when_the_origin_moves)
{
    struct tank tank = tank_of(4, 0, 1);
    assert_ok(tarn_spray_add(tank.spray, tank.water,
                             &(tarn_spray_particle){{3, 2, 1}, .radius = 0.01f, .life = 9}));
    assert_ok(tarn_water_set_origin(tank.water, (tarn_position){100, 1, -50}));
    assert_ok(tarn_spray_step(tank.spray, tank.water, 0));
    assert_memory_equal(&tarn_spray_describe(tank.spray).particles->position,
                        &((tarn_vec3){-97, 1, 51}), sizeof(tarn_vec3));
    empty(&tank);
}

TEST(the_budget_holds_whatever_is_thrown_at_it)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        tarn_random random = tarn_random_seeded(seed);
        const size_t budget = 1 + (size_t)tarn_random_below(&random, 900);
        struct tank tank = tank_of(budget, seed, tarn_random_between(&random, 0.01f, 3));
        size_t maximum = 0;
        for (int i = 0; i < 150; i++) {
            const float speed = powf(10, tarn_random_between(&random, -1, 3.5f)),
                        size = powf(10, tarn_random_between(&random, -3, 3));
            tank.body.position.y = tarn_random_between(&random, -3, 3);
            tank.body.velocity = (tarn_vec3){speed, -speed, 0};
            assert_ok(tarn_spray_splash(tank.spray, tank.water,
                                        &(tarn_splash){{0, 0}, {1, -speed, 0}, size, 1}));
            assert_ok(tarn_spray_blow(tank.spray, tank.water, (tarn_vec3){0, size, 0}, size));
            drive(&tank, 1, TARN_SPRAY_DROP);
            const tarn_spray_view view = tarn_spray_describe(tank.spray);
            maximum = view.count > maximum ? view.count : maximum;
            for (const tarn_spray_particle *one = view.particles; one < view.particles + view.count;
                 one++)
                assert_true(isfinite(one->position.x + one->position.y + one->velocity.y) &&
                            one->radius > 0 && one->age <= one->life);
        }
        assert_between((double)maximum, 0.9 * (double)budget, (double)budget);
        const tarn_spray_particle spare = {{0, 9, 0}, .radius = 1, .life = 1};
        while (tarn_spray_describe(tank.spray).count < budget)
            assert_ok(tarn_spray_add(tank.spray, tank.water, &spare));
        assert_int_equal(tarn_spray_add(tank.spray, tank.water, &spare), TARN_ERROR_FULL);
        empty(&tank);
    }
}

TEST(bad_arguments_are_refused_and_only_creating_allocates)
{
    struct tank tank = tank_of(100, 0, 1);
    tarn_spray_def def = tarn_spray_default_def();
    tarn_spray *spray;
    for (int fail_at = 1; fail_at <= 3; fail_at++) {
        struct ledger ledger = {.fail_at = fail_at};
        def.runtime = ledger_runtime(&ledger);
        assert_int_equal(tarn_spray_create(&def, &spray),
                         fail_at < 3 ? TARN_ERROR_MEMORY : TARN_OK);
        tarn_spray_splash(spray, tank.water, &(tarn_splash){{0, 0}, {0, -9, 0}, 0.3f, 1});
        tarn_spray_step(spray, tank.water, 60);
        tarn_spray_destroy(spray);
        assert_true(ledger.held == 0 && ledger.calls <= 2);
    }
    def.budget = TARN_SPRAY_MAX_BUDGET + 1;
    tank.wetness.air = NAN;
    const tarn_result results[] = {
        tarn_spray_create(&def, &spray),
        tarn_spray_set_wind(tank.spray, (tarn_vec3){NAN, 0, 0}),
        tarn_spray_add(tank.spray, tank.water, &(tarn_spray_particle){.radius = 1}),
        tarn_spray_splash(tank.spray, tank.water, &(tarn_splash){{INFINITY, 0}, .radius = 1}),
        tarn_spray_follow(tank.spray, tank.water, &tank.body, &tank.wetness),
        tarn_spray_churn(tank.spray, tank.water, (tarn_place){0}, (tarn_place){-1, 1}, 1),
        tarn_spray_blow(tank.spray, NULL, (tarn_vec3){0}, 1),
        tarn_spray_step(tank.spray, tank.water, -1)};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        assert_int_equal(results[i], TARN_ERROR_ARGUMENT);
    empty(&tank);
}

TEST(a_bow_throws_a_sheet_to_each_side_from_its_waterline_until_it_stops)
{
    const float radius = 0.8f;
    struct tank tank = tank_of(6000, 1, radius);
    tank.body.velocity.z = 5;
    drive(&tank, 3, TARN_SPRAY_DROP);
    float sides = 0;
    for (int i = 0; i < 2; i++) {
        const tarn_bow_sheet *sheet = tarn_spray_bow_sheet(tank.spray, i);
        assert_non_null(sheet);
        const tarn_bow_ray *bow = &sheet->rays[3 * TARN_BOW_SHEET_RAYS / 4],
                           *stern = &sheet->rays[2];
        assert_near(hypotf(bow->root.x, bow->root.z - tank.body.position.z), radius, 0.1);
        assert_near(bow->root.y, 0, 0.01);
        assert_true(bow->strength > 0.9 && stern->strength == 0);
        assert_true(bow->velocity.x * bow->root.x > 0 && bow->velocity.y > 0 && bow->seconds > 0);
        sides += bow->root.x;
    }
    assert_near(sides, 0, 0.05);
    assert_null(tarn_spray_bow_sheet(tank.spray, 2));
    tank.body.velocity.z = 0;
    drive(&tank, 1, TARN_SPRAY_DROP);
    assert_null(tarn_spray_bow_sheet(tank.spray, 0));
    empty(&tank);
}

/* How far along x the spray from a line of sources at x = 0 gets, and the least height past `edge`.
 */
static tarn_place throw_east(const tarn_water *water, float wall_height, float edge)
{
    tarn_spray_def def = tarn_spray_default_def();
    def.wall_height = wall_height;
    tarn_spray *spray;
    assert_ok(tarn_spray_create(&def, &spray));
    tarn_random random = tarn_random_seeded(5);
    for (int i = 0; i < 300; i++) {
        const tarn_spray_particle particle = {{edge - 0.5f, 0.02f, 0},
                                              {8, tarn_random_between(&random, 0.5f, 9), 0},
                                              0.02f,
                                              .life = 3,
                                              .kind = (tarn_spray_kind)(i % 3)};
        assert_ok(tarn_spray_add(spray, water, &particle));
    }
    tarn_place found = {-INFINITY, INFINITY};
    for (int step = 0; step < 90; step++) {
        assert_ok(tarn_spray_step(spray, water, 1));
        const tarn_spray_view view = tarn_spray_describe(spray);
        for (const tarn_spray_particle *one = view.particles; one < view.particles + view.count;
             one++)
            found =
                (tarn_place){fmaxf(found.x, one->position.x),
                             one->position.x > edge ? fminf(found.z, one->position.y) : found.z};
    }
    tarn_spray_destroy(spray);
    return found;
}

TEST(spray_clears_a_low_wall_and_goes_through_no_wall_or_cliff)
{
    const tarn_pool_def def = tarn_pool_default_def();
    const float edge = (float)def.width * def.cell_size / 2;
    tarn_pool *pool;
    assert_ok(tarn_pool_create(&def, &pool));
    const tarn_place low = throw_east(tarn_pool_water(pool), 0.3f, edge);
    assert_true(low.x > edge + 3);
    assert_between(low.z, 0.28, 0.35);
    assert_true(throw_east(tarn_pool_water(pool), 2, edge).x <= edge);
    tarn_pool_destroy(pool);

    float bed[8 * 8];
    for (int i = 0; i < 8 * 8; i++)
        bed[i] = i % 8 < 4 ? -1 : 20;
    tarn_flow_def land = tarn_flow_default_def();
    land.width = land.height = 8;
    land.cell_size = 0.25f;
    land.bed = bed;
    tarn_flow *flow;
    assert_ok(tarn_flow_create(&land, &flow));
    assert_ok(tarn_flow_fill(flow, 0));
    assert_between(throw_east(tarn_flow_water(flow), 0, 0).x, -0.4, 0.125);
    tarn_flow_destroy(flow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_follows_its_parabola_and_leaves_a_ring_where_it_lands),
        cmocka_unit_test(a_still_body_makes_none),
        cmocka_unit_test(more_comes_with_more_speed),
        cmocka_unit_test(splashes_scale_as_froude_says),
        cmocka_unit_test(a_lifted_body_drips_shines_and_dries),
        cmocka_unit_test(spray_clears_a_low_wall_and_goes_through_no_wall_or_cliff),
        cmocka_unit_test(a_bow_throws_a_sheet_to_each_side_from_its_waterline_until_it_stops),
        cmocka_unit_test(bubbles_rise_as_real_ones_do),
        cmocka_unit_test(foam_rides_the_waves_and_a_gale_blows_mist_off_them),
        cmocka_unit_test(particles_stay_put_when_the_origin_moves),
        cmocka_unit_test(the_budget_holds_whatever_is_thrown_at_it),
        cmocka_unit_test(bad_arguments_are_refused_and_only_creating_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
