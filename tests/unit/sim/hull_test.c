/* Boats, against the formulas of naval architecture. Given an argument, this prints the curves for
 * docs/validation.md. */
#include "sim/hulls.h"

#include <stdio.h>

static const tarn_vec3 wigley_sizes[] = {{1, 0.625f, 10}, {7.5f, 4.69f, 75}, {0.4f, 0.12f, 2.5f}};

static double wigley_tow(tarn_vec3 size, double speed)
{
    struct world world = wigley(RIPPLES, size);
    const double resistance = tow(&world, speed, 0.05);
    world_drop(&world);
    return resistance;
}

static struct planing planing_tow(double scale, double deadrise, double speed)
{
    struct world world = planing_hull(scale, deadrise);
    struct planing found = {tow(&world, speed, 18) / (9.81 * world.body.mass)};
    found.trim = trim_of(&world.body);
    assert_between(length_of(world.body.spin), 0, 0.01);
    world_drop(&world);
    return found;
}

TEST(a_wigley_hull_meets_the_ittcs_friction_and_michells_waves)
{
    assert_near(ittc_friction(1, 10, 14.88), 23, 0.5);
    for (int i = 0; i < 3 * 10; i++) {
        const tarn_vec3 size = wigley_sizes[i / 10];
        const double speed = 0.05 * (1 + i % 10) * sqrt(9.81 * size.z);
        assert_near(wigley_tow(size, speed) / wigley_resistance(size, speed), 1, 0.05);
    }
}

TEST(a_ship_coasts_as_far_as_its_resistance_gives)
{
    struct world world = wigley(RIPPLES, wigley_sizes[1]);
    assert_near(world.body.mass, 1.175e6, 2e4);
    world.body.step_seconds = 0.1f;
    world.body.velocity.z = 2.5f;
    double speed = 2.5, distance = 0;
    for (int i = 0; i < 300; i++) {
        speed -= 2 * wigley_resistance(wigley_sizes[1], speed) / world.body.mass;
        distance += 2 * speed;
    }
    run(&world, 600, false);
    assert_near(world.body.velocity.z / speed, 1, 0.03);
    assert_near(world.body.position.z / distance, 1, 0.03);
    assert_true(distance > 10 * 75);
    world_drop(&world);
}

TEST(a_planing_hull_has_savitskys_drag_and_trim)
{
    assert_near(savitsky(2, 15, 1604, 2.45, 15).drag, 0.19, 0.005);
    for (int i = 0; i < 12; i++) {
        const double scale = (double[]){1, 2, 0.5}[i / 4], deadrise = (double[]){15, 10, 22}[i / 4],
                     speed = (double[]){7, 10, 15, 20}[i % 4] * sqrt(scale);
        const struct planing found = planing_tow(scale, deadrise, speed),
                             wanted = savitsky(2 * scale, deadrise, 1604 * pow(scale, 3),
                                               2.45 * scale, speed);
        assert_near(found.drag / wanted.drag, 1, 0.2);
        assert_near(found.trim / wanted.trim, 1, 0.25);
    }
}

/* The coefficients of lift, as x, and of drag, as z. The fin is a shape, or else a foil on a speck.
 */
static tarn_vec3 fin_coefficients(double chord, double span, double degrees, const tarn_foil *foil)
{
    tarn_rig rig = tarn_rig_default();
    rig.scales[TARN_LOAD_ADDED_MASS] = rig.scales[TARN_LOAD_PRESSURE] =
        rig.scales[TARN_LOAD_FRICTION] = 0;
    rig.foils[0] = foil ? *foil : rig.foils[0];
    rig.foil_count = 1;
    struct world world =
        world_of(RIPPLES, 0.001f,
                 foil ? shape_of(TARN_SHAPE_SPHERE, V(2, 2, 2))
                      : lofted(fin_point, V(0.1 * chord, span, chord), 2, RIB_POINTS),
                 50);
    world.rig = foil ? &rig : NULL;
    world.body.position.y = -30;
    world.body.velocity.z = 3;
    world.body.orientation =
        (tarn_quat){0, (float)sin(degrees * PI / 360), 0, (float)cos(degrees * PI / 360)};
    run(&world, 0.001, false);
    world_drop(&world);
    const double per_coefficient = 500 * 9 * chord * span;
    return V(world.forces.force.x / per_coefficient, 0, -world.forces.force.z / per_coefficient);
}

static double helmbold(double aspect_ratio, double degrees)
{
    return 2 * PI * aspect_ratio / (2 + sqrt(aspect_ratio * aspect_ratio + 4)) * degrees * PI / 180;
}

TEST(a_fin_has_helmbolds_lift_with_induced_drag_and_a_stall)
{
    for (int i = 0; i < 9; i++) {
        const double chord = (double[]){1, 0.2, 3}[i % 3],
                     aspect_ratio = (double[]){1, 4, 1}[i % 3], span = aspect_ratio * chord;
        const tarn_foil made = {.span = V(0, -span, 0),
                                .chord = V(0, 0, -chord),
                                .has_end_plate = i >= 6},
                        *foil = i >= 3 ? &made : NULL;
        const double effective = i >= 6 ? 2 * aspect_ratio : aspect_ratio;
        const tarn_vec3 straight = fin_coefficients(chord, span, 0, foil),
                        lifting = fin_coefficients(chord, span, 4, foil),
                        broadside = fin_coefficients(chord, span, 90, foil);
        assert_near(lifting.x / helmbold(effective, 4), 1, 0.08);
        assert_near((lifting.z - straight.z) / (lifting.x * lifting.x / (PI * effective)), 1.1,
                    0.3);
        assert_between(straight.z, 0.005, 0.015);
        assert_between(fin_coefficients(chord, span, 50, foil).x, 0.2,
                       0.65 * helmbold(effective, 50));
        assert_near(broadside.z, 1.15, 0.15);
    }
}

struct sailing {
    double speed, leeway, heel;
};

static struct sailing sailing_at(double wind, double off_the_bow)
{
    tarn_rig rig;
    struct world world = yacht(&rig);
    world.body.velocity.z = 2;
    sail(&world, &rig, wind, off_the_bow, 60);
    const tarn_floater *body = &world.body;
    const struct sailing found = {
        body->velocity.z, heading_of(body) - atan2f(body->velocity.x, body->velocity.z) * 180 / PI,
        -asinf(rotated(body->orientation, V(0, 1, 0), 1).x) * 180 / PI};
    world_drop(&world);
    return found;
}

TEST(a_yacht_beats_with_little_leeway_and_cannot_sail_into_the_wind)
{
    const struct sailing beating = sailing_at(6, 45), other_tack = sailing_at(6, -45);
    assert_between(beating.speed, 2, 4);
    assert_between(beating.leeway, 1, 6);
    assert_between(beating.heel, 5, 25);
    assert_near(other_tack.speed, beating.speed, 0.02);
    assert_near(other_tack.heel, -beating.heel, 0.2);
    assert_between(sailing_at(6, 0).speed, -1, 0.5);
    assert_between(sailing_at(6, 20).speed / beating.speed, 0, 0.6);
    assert_true(sailing_at(6, 90).speed > sailing_at(6, 180).speed);
}

/* Lets a hull run for 10 s under the thrust that holds a speed on flat water, and returns its speed
 * then. */
static double speed_under_thrust(enum kind kind, bool planes, double speed)
{
    struct world flat = planes ? planing_hull(1, 15) : wigley(RIPPLES, wigley_sizes[0]);
    const double thrust = tow(&flat, speed, planes ? 8 : 0.05);
    struct world world = world_of(kind, 1.0f / 60, shape_of(TARN_SHAPE_BOX, V(1, 1, 1)), 1);
    world.body = flat.body;
    world.thrust = V(0, 0, thrust);
    if (kind == SEA) {
        tarn_sea_def def = tarn_sea_default_def();
        def.waves.width = 64;
        def.waves.height = 512;
        tarn_sea_destroy(world.sea);
        assert_ok(tarn_sea_create(&def, &world.sea));
        world.water = tarn_sea_water(world.sea);
        world.body.position.z = -70;
    }
    for (int step = 0; step < 600; step++) {
        /* The water's waves stay round the hull, where they can, and otherwise it starts again
         * astern. */
        tarn_ripples *window = world.ripples ? world.ripples : tarn_ocean_ripples(world.ocean);
        if (window)
            assert_ok(tarn_ripples_follow(window, world.body.position.x, world.body.position.z));
        else if (kind != SEA && world.body.position.z > (kind == GRID ? 0.0f : 9.0f))
            world.body.position.z = kind == GRID ? -4.0f : -9.0f;
        run(&world, 1.0 / 60, true);
    }
    world_drop(&flat);
    world_drop(&world);
    return world.body.velocity.z;
}

TEST(a_hull_goes_as_fast_among_its_own_waves_as_without_them)
{
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        assert_near(speed_under_thrust(kind, false, 3) / 3, 1, 0.03);
        if (kind >= SEA)
            assert_near(speed_under_thrust(kind, true, 12) / 12, 1, 0.05);
    }
}

TEST(a_wind_drifts_a_boat_and_heels_it)
{
    for (int i = 0; i < 2; i++) {
        const tarn_vec3 size = i ? V(6, 2, 30) : V(1.5, 0.5, 6);
        struct world world = wigley(OCEAN, size);
        tarn_ocean_def weather = tarn_ocean_default_def();
        weather.wind = 20;
        weather.wind_direction = 90;
        weather.fetch = 0.01f;
        assert_ok(tarn_ocean_set_weather(world.ocean, &weather, 0));
        assert_near(tarn_water_wind(world.water).x, 20, 1e-4);
        /* A wall of freeboard f, in the wind at half that height, with a drag coefficient of
         * about 1. */
        const double freeboard = 0.6 * size.y, wind = 20 * pow(freeboard / 20, 0.11);
        tarn_rig rig = tarn_rig_default();
        assert_ok(tarn_water_loads(world.water, &world.body, &rig, NULL, &world.loads));
        assert_near(world.loads.parts[TARN_LOAD_WINDAGE].force.x /
                        (0.6125 * wind * wind * freeboard * size.z),
                    1, 0.3);
        assert_true(world.loads.parts[TARN_LOAD_WINDAGE].torque.z < 0);
        weather.wind = 0;
        assert_ok(tarn_ocean_set_weather(world.ocean, &weather, 0));
        rig.gust = V(20, 0, 0);
        world.rig = &rig;
        run(&world, 30, false);
        assert_between(world.body.velocity.x, 0.05, 0.6);
        assert_true(rotated(world.body.orientation, V(0, 1, 0), 1).x > 1e-4);
        rig.windage_area.x = size.z * size.y;
        rig.windage_centre.y = 2 * size.y;
        run(&world, 20, false);
        assert_true(rotated(world.body.orientation, V(0, 1, 0), 1).x > 0.01);
        world_drop(&world);
    }
}

TEST(added_mass_is_the_textbooks_and_slows_a_rising_ball)
{
    const tarn_rig rig = tarn_rig_default();
    const struct {
        tarn_shape_kind kind;
        tarn_vec3 size;
        double along_y;
    } cases[] = {{TARN_SHAPE_SPHERE, {2, 2, 2}, 2 * PI / 3},
                 {TARN_SHAPE_BOX, {1, 1, 1}, 0.64},
                 {TARN_SHAPE_BOX, {1, 0.01f, 10}, 7.44},
                 {TARN_SHAPE_CAPSULE, {1, 1, 20}, PI / 4 * 19.3}};
    for (int i = 0; i < 4; i++) {
        struct world world =
            world_of(RIPPLES, 0.001f, shape_of(cases[i].kind, cases[i].size), 0.1f);
        world.rig = &rig;
        world.body.position.y = -50;
        run(&world, 0.001, false);
        assert_near(world.loads.added_mass.y / (1000 * cases[i].along_y), 1, i == 0 ? 1e-3 : 0.25);
        if (i == 0)
            assert_near(world.body.velocity.y / 0.001, 9.81 * 0.9 / 0.6, 0.01);
        world_drop(&world);
    }
}

TEST(a_propeller_has_an_actuator_discs_thrust_and_steers_by_its_wash)
{
    struct world world = wigley(RIPPLES, wigley_sizes[0]);
    tarn_rig rig = tarn_rig_default();
    rig.propellers[rig.propeller_count++] = (tarn_propeller){{0, -0.6f, -4}, {0, 0, 1}, 0.4f, 5000};
    rig.foils[rig.foil_count++] =
        (tarn_foil){{0, -0.6f, -4.5f}, {0, -0.6f, 0}, {0, 0, -0.4f}, 0.3f};
    const tarn_wrench *parts = world.loads.parts;
    for (int speed = 0; speed <= 4; speed += 4) {
        world.body.velocity.z = (float)speed;
        assert_ok(tarn_water_loads(world.water, &world.body, &rig, NULL, &world.loads));
        const double thrust = parts[TARN_LOAD_PROPELLERS].force.z,
                     through =
                         speed / 2.0 + sqrt(speed * speed / 4.0 + thrust / (2000 * PI * 0.04));
        assert_near(thrust * through / 5000, 0.65, 0.01);
        assert_true(parts[TARN_LOAD_FOILS].torque.y > 1000);
    }
    world.body.position.y = 2;
    assert_ok(tarn_water_loads(world.water, &world.body, &rig, NULL, &world.loads));
    assert_true(length_of(parts[TARN_LOAD_PROPELLERS].force) == 0);
    rig.propellers[0].diameter = 0;
    tarn_refusal refusal;
    assert_int_equal(tarn_rig_check(&rig, &refusal), TARN_ERROR_ARGUMENT);
    assert_string_equal(refusal.field, "propellers[0].diameter");
    assert_int_equal(tarn_water_loads(world.water, &world.body, &rig, NULL, &world.loads),
                     TARN_ERROR_ARGUMENT);
    world_drop(&world);
}

TEST(the_parts_add_up_and_each_can_be_scaled)
{
    tarn_rig rig;
    struct world world = yacht(&rig);
    sail(&world, &rig, 8, 70, 15);
    world.body.step_seconds = 1e-4f;
    assert_ok(tarn_water_loads(world.water, &world.body, &rig, NULL, &world.loads));
    tarn_vec3 sum = along(V(0, 0, 0), world.loads.total.force, -1);
    for (int kind = 0; kind < TARN_LOAD_KINDS; kind++) {
        const tarn_vec3 part = world.loads.parts[kind].force;
        sum = along(sum, part, 1);
        tarn_loads doubled;
        rig.scales[kind] = 2;
        assert_ok(tarn_water_loads(world.water, &world.body, &rig, NULL, &doubled));
        rig.scales[kind] = 1;
        if (kind != TARN_LOAD_ADDED_MASS)
            assert_between(length_of(along(doubled.parts[kind].force, part, -2)), 0,
                           0.01 + 0.01 * length_of(part));
    }
    assert_between(length_of(sum), 0, 1);
    assert_near(world.loads.total.buoyancy.y / (9.81 * world.body.mass), 1, 0.05);
    world_drop(&world);
}

TEST(a_floater_that_sinks_comes_to_rest_on_the_bed)
{
    const tarn_rig rig = tarn_rig_default();
    for (int i = 0; i < 4; i++) {
        struct world world =
            world_of(i % 2 ? FLOW : POOL, 1.0f / 60,
                     shape_of(i / 2 ? TARN_SHAPE_SPHERE : TARN_SHAPE_BOX, V(0.6, 0.6, 0.6)), 3);
        world.rig = &rig;
        world.body.orientation = (tarn_quat){0.1f, 0.3f, 0.2f, 0.927f};
        run(&world, 15, false);
        assert_near(world.body.position.y, 0.3 - sample_at(world.water, 0, 0).depth, 0.015);
        assert_between(length_of(world.body.velocity), 0, 2e-3);
        assert_near(world.loads.parts[TARN_LOAD_BED].force.y / (9.81 * world.body.mass), 2.0 / 3,
                    0.01);
        world_drop(&world);
    }
}

/* However light, at any step, with a rig that is far too large for it. */
TEST(any_rigged_floater_stays_finite_and_slows_down)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        tarn_random random = tarn_random_seeded(seed);
        float r[12];
        for (int i = 0; i < 12; i++)
            r[i] = tarn_random_between(&random, -1, 1);
        const tarn_vec3 size = V(pow(4, r[0]), pow(4, r[1] - 0.5), pow(4, r[2] + 0.5));
        tarn_rig rig = tarn_rig_default();
        for (; rig.foil_count < (int)(seed % 3); rig.foil_count++)
            rig.foils[rig.foil_count] = (tarn_foil){V(r[3], r[4 + rig.foil_count], 2 * r[6]),
                                                    V(r[7], 1, 0), V(0, 0, -1), r[8]};
        struct world world =
            world_of(RIPPLES, seed % 2 ? 0.05f : 1.0f / 60,
                     seed % 4 < 2 ? lofted(planing_point, V(size.x, 15, size.z), 21, 6)
                                  : shape_of(TARN_SHAPE_BOX, size),
                     0.03f * powf(25, r[9]));
        world.rig = &rig;
        world.body.velocity = V(5 * r[10], 3 * r[11], 15);
        world.body.spin = V(r[3], r[5], r[7]);
        for (int i = 0; i < 200; i++) {
            run(&world, 0.2, false);
            assert_between(length_of(world.body.velocity), 0, 22);
        }
        assert_between(length_of(world.body.velocity) + length_of(world.body.spin), 0, 2);
        world_drop(&world);
    }
}

static void print_curves(void)
{
    for (int i = 4; i <= 60; i++) {
        const double speed = 0.01 * i * sqrt(98.1);
        printf("wigley %g %g %g\n", 0.01 * i, wigley_tow(wigley_sizes[0], speed),
               wigley_resistance(wigley_sizes[0], speed));
    }
    for (int speed = 6; speed <= 24; speed++) {
        const struct planing found = planing_tow(1, 15, speed),
                             wanted = savitsky(2, 15, 1604, 2.45, speed);
        printf("planing %d %g %g %g %g\n", speed, found.drag, wanted.drag, found.trim, wanted.trim);
    }
    for (int wind = 3; wind <= 9; wind += 3)
        for (int angle = 20; angle <= 180; angle += 10)
            printf("polar %d %d %g\n", wind, angle, sailing_at(wind, angle).speed);
}

int main(int count, char **arguments)
{
    (void)arguments;
    if (count > 1) {
        print_curves();
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wigley_hull_meets_the_ittcs_friction_and_michells_waves),
        cmocka_unit_test(a_ship_coasts_as_far_as_its_resistance_gives),
        cmocka_unit_test(a_planing_hull_has_savitskys_drag_and_trim),
        cmocka_unit_test(a_fin_has_helmbolds_lift_with_induced_drag_and_a_stall),
        cmocka_unit_test(a_yacht_beats_with_little_leeway_and_cannot_sail_into_the_wind),
        cmocka_unit_test(a_hull_goes_as_fast_among_its_own_waves_as_without_them),
        cmocka_unit_test(a_wind_drifts_a_boat_and_heels_it),
        cmocka_unit_test(added_mass_is_the_textbooks_and_slows_a_rising_ball),
        cmocka_unit_test(a_propeller_has_an_actuator_discs_thrust_and_steers_by_its_wash),
        cmocka_unit_test(the_parts_add_up_and_each_can_be_scaled),
        cmocka_unit_test(a_floater_that_sinks_comes_to_rest_on_the_bed),
        cmocka_unit_test(any_rigged_floater_stays_finite_and_slows_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
