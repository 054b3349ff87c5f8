/* Flowing water against closed forms. With TARN_FIGURES set, each test prints what it measured. */
#include "flows.h"

#include <stdio.h>

static double told(const char *what, double figure)
{
    if (getenv("TARN_FIGURES"))
        printf("%s: %.4g\n", what, figure);
    return figure;
}

/* The depth at x / t after a dam between 1 m and `low` gives way: Ritter's if that is 0, and
 * otherwise Stoker's, whose middle state joins the rarefaction to the bore. */
static double dam_break_depth(double speed, double low)
{
    const double c = sqrt(g);
    double middle = 0, bore = 2 * c;
    for (double above = 1, below = low; low > 0 && above - below > 1e-12;) {
        middle = (above + below) / 2;
        const double u = 2 * (c - sqrt(g * middle));
        bore = middle * u / (middle - low);
        if (u > (middle - low) * sqrt(g * (middle + low) / (2 * middle * low)))
            below = middle;
        else
            above = middle;
    }
    if (speed > bore)
        return low;
    return fmax(pow(2 * c - fmax(speed, -c), 2) / (9 * g), middle);
}

/* knobs: the low depth, and the direction of the flow. */
static struct state dam(double x, double z, const double *knobs)
{
    const double along = x * knobs[1] + z * knobs[2];
    return (struct state){.level = fabs(along) < 1e-6 ? (1 + knobs[0]) / 2
                                   : along < 0        ? 1
                                                      : knobs[0]};
}

static double dam_break_error(double low, int toward_x, int toward_z)
{
    const double norm = hypot(toward_x, toward_z), seconds = 2.5;
    tarn_flow *flow =
        make_flow(flow_def(toward_x ? 400 : 3, toward_z ? 400 : 3, 0.1, 0, seconds / 25), dam,
                  (double[]){low, toward_x / norm, toward_z / norm});
    assert_ok(tarn_flow_step(flow, 25));
    double error = 0, sum = 0;
    for (int i = 0; i < 400; i++) {
        const double exact = dam_break_depth(position_of(i, 400, 0.1) * norm / seconds, low);
        const int x = toward_x ? (toward_x > 0 ? i : 399 - i) : 1,
                  z = toward_z ? (toward_z > 0 ? i : 399 - i) : 1;
        error += fabs(depth_of(flow, x, z) - exact);
        sum += exact;
    }
    assert_near(imbalance(flow), 0, 1e-7);
    tarn_flow_destroy(flow);
    return error / sum;
}

TEST(dam_breaks_are_stokers_and_ritters)
{
    static const int ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        assert_between(told("Stoker", dam_break_error(0.2, ways[i][0], ways[i][1])), 0, 0.003);
        assert_between(told("Ritter", dam_break_error(0, ways[i][0], ways[i][1])), 0, 0.003);
    }
    assert_between(told("a strong bore", dam_break_error(0.01, 1, 0)), 0, 0.004);
    assert_between(told("a weak bore", dam_break_error(0.7, 1, 0)), 0, 0.003);
}

/* Thacker's (1981) plane, which circles in a paraboloid. knobs: the time, and the datum. */
static struct state bowl(double x, double z, const double *knobs)
{
    const double depth = 0.1, swing = 0.5, rate = sqrt(2 * g * depth), turn = rate * knobs[0];
    return (struct state){knobs[1] + depth * (x * x + z * z - 1),
                          knobs[1] +
                              swing * depth * (2 * x * cos(turn) + 2 * z * sin(turn) - swing),
                          -swing * rate * sin(turn), swing * rate * cos(turn)};
}

static double bowl_error(int cells, double datum)
{
    const double period = 2 * PI / sqrt(2 * g * 0.1), size = 4.0 / cells;
    tarn_flow *flow =
        make_flow(flow_def(cells, cells, size, 0, period / 40), bowl, (double[]){0, datum});
    assert_ok(tarn_flow_step(flow, 40));
    double error = 0, sum = 0;
    for (int i = 0; i < cells * cells; i++) {
        const struct state exact = bowl(position_of(i % cells, cells, size),
                                        position_of(i / cells, cells, size), (double[]){period, 0});
        error += fabs(depth_of(flow, i % cells, i / cells) - fmax(exact.level - exact.bed, 0));
        sum += fmax(exact.level - exact.bed, 0);
    }
    tarn_flow_destroy(flow);
    return error / sum;
}

TEST(water_circles_in_thackers_bowl)
{
    const double coarse = told("Thacker, 100 cells", bowl_error(100, 0)),
                 fine = told("Thacker, 200 cells", bowl_error(200, 0));
    assert_between(fine, 0, 0.01);
    assert_between(fine, 0, 0.6 * coarse);
    assert_near(told("Thacker, 3000 m up", bowl_error(100, 3000)), coarse, 0.002);
}

static double bump_bed(double x)
{
    return fmax(0.2 - 0.05 * (x + 2.5) * (x + 2.5), 0);
}

static struct state bump(double x, double z, const double *knobs)
{
    (void)z;
    return (struct state){.bed = bump_bed(x), .level = knobs[0]};
}

/* The depth that carries q with this energy above the bed, on one side of the critical. */
static double bernoulli_depth(double q, double energy, bool fast)
{
    double critical = cbrt(q * q / g), far = fast ? 1e-6 : energy;
    for (int i = 0; i < 60; i++) {
        const double middle = (critical + far) / 2;
        if (middle + q * q / (2 * g * middle * middle) > energy)
            far = middle;
        else
            critical = middle;
    }
    return critical;
}

/* Goutal and Maurel's case. The crest is critical, and the jump stands where momentum balances. */
TEST(a_jump_stands_behind_a_bump)
{
    const double q = 0.18, tail = 0.33, size = 25.0 / 400;
    tarn_flow *flow = make_flow(flow_def(400, 2, size, 0, 1), bump, &tail);
    set_edge(flow, TARN_SIDE_WEST,
             (tarn_flow_edge){.kind = TARN_FLOW_INFLOW, .discharge = (float)(q * 2 * size)});
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_LEVEL, .level = (float)tail});
    assert_ok(tarn_flow_step(flow, 200));
    const double head = 0.2 + 1.5 * cbrt(q * q / g),
                 tail_head = tail + q * q / (2 * g * tail * tail);
    double error = 0, sum = 0;
    bool jumped = false;
    for (int i = 0; i < 400; i++) {
        const double x = position_of(i, 400, size), bed = bump_bed(x),
                     before = bernoulli_depth(q, head - bed, x > -2.5),
                     after = bernoulli_depth(q, tail_head - bed, false);
        jumped |= x > -2 &&
                  q * q / after + g * after * after / 2 > q * q / before + g * before * before / 2;
        error += fabs(depth_of(flow, i, 0) - (jumped ? after : before));
        sum += jumped ? after : before;
    }
    assert_between(told("jump", error / sum), 0, 0.005);
    assert_near(imbalance(flow), 0, 1e-6);
    tarn_flow_destroy(flow);
}

/* knobs: the slope down toward +x, and the depth. */
static struct state incline(double x, double z, const double *knobs)
{
    (void)z;
    return (struct state){.bed = -knobs[0] * x, .level = -knobs[0] * x + knobs[1]};
}

TEST(a_channel_finds_mannings_normal_depth)
{
    static const double cases[][4] = {/* slope, n, q, first depth */
                                      {0.001, 0.03, 1, 0},
                                      {0.001, 0.03, 1, 0.3},
                                      {0.02, 0.02, 0.5, 0},
                                      {0.1, 0.1, 0.002, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double slope = cases[i][0], n = cases[i][1], q = cases[i][2],
                     normal = pow(q * n / sqrt(slope), 0.6);
        tarn_flow *flow =
            make_flow(flow_def(100, 2, 4, n, 60), incline, (double[]){slope, cases[i][3]});
        set_edge(flow, TARN_SIDE_WEST,
                 (tarn_flow_edge){.kind = TARN_FLOW_INFLOW, .discharge = (float)(8 * q)});
        set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_OPEN});
        assert_ok(tarn_flow_step(flow, 80));
        for (int x = 50; x < 100; x += 45)
            assert_near(told("Manning", depth_of(flow, x, 1) / normal), 1, 0.003);
        tarn_flow_destroy(flow);
    }
}

/* All the rain above a place passes it, at the normal depth. */
TEST(rain_runs_off_a_slope_as_a_kinematic_wave)
{
    tarn_flow_def def = flow_def(100, 2, 1, 0.03, 20);
    def.rainfall = 0.1f / 3600;
    tarn_flow *flow = make_flow(def, incline, (double[]){0.05, 0});
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_OPEN});
    assert_ok(tarn_flow_step(flow, 60));
    for (int x = 20; x < 100; x += 30)
        assert_near(told("rain", depth_of(flow, x, 0) /
                                     pow(def.rainfall * (x + 0.5) * 0.03 / sqrt(0.05), 0.6)),
                    1, 0.02);
    assert_near(imbalance(flow), 0, 1e-6);
    tarn_flow_destroy(flow);
}

static struct state islands(double x, double z, const double *knobs)
{
    const double rough = fmod(fabs(sin(12.9 * x + 78.2 * z)) * 43758.5, 1);
    return (struct state){.bed = knobs[0] + 3 * sin(x / 5) * cos(z / 7) + 2 * rough - 1.5,
                          .level = knobs[0] + 0.123};
}

TEST(a_lake_among_rough_islands_stays_exactly_still)
{
    for (int i = 0; i < 4; i++) {
        const double datum = i % 2 * 3000.0;
        tarn_flow *flow = make_flow(flow_def(70, 53, 1, 0, 1), islands, &datum);
        for (tarn_side side = 0; i >= 2 && side <= TARN_SIDE_SOUTH; side++)
            set_edge(flow, side,
                     (tarn_flow_edge){.kind = side % 2 ? TARN_FLOW_OPEN : TARN_FLOW_LEVEL,
                                      .level = (float)(datum + 0.123)});
        assert_ok(tarn_flow_step(flow, 10));
        for (int cell = 0; cell < 70 * 53; cell++)
            assert_near(speed_of(flow, cell % 70, cell / 70), 0, 0);
        tarn_flow_destroy(flow);
    }
}

static struct state flat(double x, double z, const double *knobs)
{
    (void)x;
    (void)z;
    return (struct state){.bed = -knobs[0]};
}

static double largest_wave(const tarn_flow *flow, int from, int to, double depth)
{
    double maximum = 0;
    for (int x = from; x < to; x++)
        maximum = fmax(maximum, fabs(depth_of(flow, x, 0) - depth));
    return maximum;
}

TEST(waves_come_in_at_their_height_and_keep_it)
{
    tarn_flow *flow = make_flow(flow_def(400, 2, 1, 0, 1), flat, (double[]){4});
    set_edge(flow, TARN_SIDE_WEST,
             (tarn_flow_edge){.kind = TARN_FLOW_WAVES, .wave_height = 0.02f, .wave_period = 8});
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_OPEN});
    assert_ok(tarn_flow_step(flow, 160));
    assert_near(told("waves, near", largest_wave(flow, 0, 60, 4) / 0.01), 1, 0.04);
    assert_near(told("waves, far", largest_wave(flow, 340, 400, 4) / 0.01), 1, 0.04);
    tarn_flow_destroy(flow);
}

/* The pulse comes back from a wall, and leaves by the edge that it came in at. */
TEST(a_series_comes_in_on_time_and_lets_its_echo_out)
{
    tarn_flow_moment series[41];
    for (int i = 0; i < 41; i++)
        series[i] = (tarn_flow_moment){(float)i / 2, (float)(0.01 * (1 - cos(PI * i / 20)))};
    tarn_flow *flow = make_flow(flow_def(300, 2, 1, 0, 1), flat, (double[]){4});
    set_edge(flow, TARN_SIDE_WEST,
             (tarn_flow_edge){.kind = TARN_FLOW_SERIES, .series = series, .series_count = 41});
    assert_ok(tarn_flow_step(flow, 30));
    const int crest = (int)(20 * (3 * sqrt(g * 4.02) - 2 * sqrt(g * 4)));
    assert_near(depth_of(flow, crest, 0) - 4, 0.02, 2e-4);
    assert_near(depth_of(flow, crest - 30, 0), depth_of(flow, crest + 30, 0), 1.5e-3);
    assert_ok(tarn_flow_step(flow, 100));
    assert_between(told("echo", largest_wave(flow, 0, 300, 4) / 0.02), 0, 0.02);
    tarn_flow_destroy(flow);
}

TEST(a_held_level_floods_dry_land_to_that_level)
{
    tarn_flow *flow = make_flow(flow_def(60, 2, 1, 0.03, 10), incline, (double[]){0.05, 0});
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_LEVEL, .level = 0.5f});
    assert_ok(tarn_flow_step(flow, 60));
    assert_near(depth_of(flow, 30, 0), 0.5 + 0.05 * 0.5, 0.005);
    set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_LEVEL, .level = -5});
    assert_ok(tarn_flow_step(flow, 30));
    assert_between(depth_of(flow, 50, 0), 0, 1e-3);
    tarn_flow_destroy(flow);
}

TEST(what_gathered_behind_a_wall_runs_out_when_it_is_opened)
{
    for (int filled_by_inflow = 0; filled_by_inflow < 2; filled_by_inflow++) {
        tarn_flow *flow = make_flow(flow_def(40, 2, 1, 0.03, 10), incline, (double[]){0.02, 0});
        if (filled_by_inflow)
            set_edge(flow, TARN_SIDE_EAST,
                     (tarn_flow_edge){.kind = TARN_FLOW_INFLOW, .discharge = 0.1f});
        else
            assert_ok(tarn_flow_pour(flow, (tarn_place){0, 0}, 3, 20));
        assert_ok(tarn_flow_step(flow, 20));
        assert_near(tarn_flow_get_account(flow).held, 20, 1e-3);
        set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){.kind = TARN_FLOW_OPEN});
        assert_ok(tarn_flow_step(flow, 60));
        assert_between(tarn_flow_get_account(flow).held, 0, 0.1);
        tarn_flow_destroy(flow);
    }
}

static struct state slanting_current(double x, double z, const double *knobs)
{
    (void)x;
    (void)z;
    return (struct state){.level = 2, .u = knobs[0], .v = knobs[1]};
}

TEST(a_slanting_current_passes_through_open_edges)
{
    for (int way = 0; way < 4; way++) {
        const double current[] = {way & 1 ? 1 : -1, way & 2 ? 0.5 : -0.5};
        tarn_flow *flow = make_flow(flow_def(21, 16, 1, 0, 10), slanting_current, current);
        for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
            set_edge(flow, side, (tarn_flow_edge){.kind = TARN_FLOW_OPEN});
        assert_ok(tarn_flow_step(flow, 20));
        for (int i = 0; i < 21 * 16; i++) {
            assert_near(depth_of(flow, i % 21, i / 21), 2, 1e-3);
            assert_near(speed_of(flow, i % 21, i / 21), hypot(1, 0.5), 2e-3);
        }
        tarn_flow_destroy(flow);
    }
}

TEST(a_film_on_a_cliff_creeps)
{
    tarn_flow *flow = make_flow(flow_def(64, 2, 1, 0.03, 1), incline, (double[]){1, 2e-4});
    assert_ok(tarn_flow_step(flow, 20));
    assert_near(speed_of(flow, 30, 0), pow(2e-4, 2.0 / 3) / 0.03, 0.005);
    tarn_flow_destroy(flow);
}

TEST(at_long_steps_a_body_drifts_alike_wherever_the_origin_is)
{
    tarn_shape *box;
    assert_ok(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {1, 0.4f, 1}}, &box));
    tarn_body_state states[2];
    for (int i = 0; i < 2; i++) {
        tarn_flow_def def = tarn_flow_default_def();
        def.width = def.height = 40;
        def.cell_size = def.step_seconds = 1;
        tarn_flow *flow;
        tarn_body_id id;
        assert_ok(tarn_flow_create(&def, &flow));
        assert_ok(tarn_flow_fill(flow, 1));
        assert_ok(tarn_flow_set_springs(flow, &(tarn_spring){{0, 0}, 2, 12}, 1));
        assert_ok(tarn_water_set_origin(tarn_flow_water(flow), (tarn_position){500 * i, 3 * i, 0}));
        assert_ok(
            tarn_flow_add_body(flow, &(tarn_body_def){box, 0.5f, {3, 1, 0}, {0, 0, 0, 1}}, &id));
        assert_ok(tarn_flow_step(flow, 6));
        assert_ok(tarn_body_get(tarn_flow_bodies(flow), id, &states[i]));
        tarn_flow_destroy(flow);
    }
    assert_true(states[0].position.x > 4);
    assert_near(states[1].position.x, states[0].position.x, 1e-4);
    tarn_shape_destroy(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dam_breaks_are_stokers_and_ritters),
        cmocka_unit_test(water_circles_in_thackers_bowl),
        cmocka_unit_test(a_jump_stands_behind_a_bump),
        cmocka_unit_test(a_channel_finds_mannings_normal_depth),
        cmocka_unit_test(rain_runs_off_a_slope_as_a_kinematic_wave),
        cmocka_unit_test(a_lake_among_rough_islands_stays_exactly_still),
        cmocka_unit_test(waves_come_in_at_their_height_and_keep_it),
        cmocka_unit_test(a_series_comes_in_on_time_and_lets_its_echo_out),
        cmocka_unit_test(a_held_level_floods_dry_land_to_that_level),
        cmocka_unit_test(what_gathered_behind_a_wall_runs_out_when_it_is_opened),
        cmocka_unit_test(a_slanting_current_passes_through_open_edges),
        cmocka_unit_test(a_film_on_a_cliff_creeps),
        cmocka_unit_test(at_long_steps_a_body_drifts_alike_wherever_the_origin_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
