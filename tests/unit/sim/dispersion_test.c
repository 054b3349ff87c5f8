/* A dispersive flow, against the theory of waves. */
#include "flows.h"

static double frequency_of(double k, double depth)
{
    return sqrt(g * k * tanh(k * depth));
}

static double wave_number_of(double frequency, double depth)
{
    double k = frequency * frequency / g;
    for (int i = 0; i < 200; i++)
        k = (k + frequency * frequency / (g * tanh(k * depth))) / 2;
    return k;
}

static double group_speed_of(double frequency, double depth)
{
    const double k = wave_number_of(frequency, depth);
    return frequency / k * (0.5 + k * depth / sinh(2 * k * depth));
}

static tarn_flow *make_dispersive(tarn_flow_def def, state_function *at, const double *knobs)
{
    def.dispersion = 1;
    return make_flow(def, at, knobs);
}

static double level_of(const tarn_flow *flow, int x, int z)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    return view.bed[z * view.stride + x] + depth_of(flow, x, z);
}

/* The knobs are the wave numbers along x and z, and the depth. */
static struct state standing_wave(double x, double z, const double *knobs)
{
    return (struct state){-knobs[2], 1e-3 * knobs[2] * cos(knobs[0] * x) * cos(knobs[1] * z)};
}

TEST(waves_have_airys_period_in_any_direction_and_keep_their_height)
{
    for (int i = 0; i < 12; i++) {
        const double kh = (double[]){0.4, 1, 2, 3}[i % 4], depth = i < 8 ? 1 : 30, k = kh / depth,
                     along = i / 4 == 1 ? k / sqrt(2) : k, period = 2 * PI / frequency_of(k, depth);
        const int cells = i < 8 ? 40 : 160;
        tarn_flow *flow = make_dispersive(
            flow_def(cells, along < k ? cells : 2, 2 * PI / along / cells, 0, period / 100),
            standing_wave, (double[]){along, along < k ? along : 0, depth});
        const double first = level_of(flow, 0, 0);
        double before = first, crossings[12], highest = 0;
        for (int count = 0, step = 1; count < 12; step++) {
            assert_ok(tarn_flow_step(flow, 1));
            const double now = level_of(flow, 0, 0);
            if ((now < 0) != (before < 0))
                crossings[count++] = step - now / (now - before);
            highest = count > 9 ? fmax(highest, fabs(now / first)) : 0;
            before = now;
        }
        assert_near((crossings[10] - crossings[0]) / 500, 1, 0.01);
        assert_near(highest, 1, 0.02);
        tarn_flow_destroy(flow);
    }
}

/* From the first depth to the second, between x = -knobs[2] and knobs[2]. */
static struct state ramp(double x, double z, const double *knobs)
{
    (void)z;
    const double along = fmin(fmax((x / knobs[2] + 1) / 2, 0), 1);
    return (struct state){-knobs[0] - (knobs[1] - knobs[0]) * along * along * (3 - 2 * along), 0};
}

struct envelope {
    double mean, reflection;
};

/* Of the amplitude over some cells, in the next period. The flow takes 40 steps in one. */
static struct envelope envelope_of(tarn_flow *flow, int first, int count)
{
    double sums[128][2] = {{0}};
    for (int step = 0; step < 40; step++) {
        assert_ok(tarn_flow_step(flow, 1));
        for (int i = 0; i < count; i++)
            for (int part = 0; part < 2; part++)
                sums[i][part] +=
                    level_of(flow, first + i, 0) * cos(2 * PI * step / 40 + part * PI / 2) / 20;
    }
    double low = HUGE_VAL, high = 0;
    for (int i = 0; i < count; i++) {
        low = fmin(low, hypot(sums[i][0], sums[i][1]));
        high = fmax(high, hypot(sums[i][0], sums[i][1]));
    }
    return (struct envelope){(high + low) / 2, (high - low) / (high + low)};
}

TEST(edges_make_and_pass_waves_of_any_length)
{
    for (int i = 0; i < 8; i++) {
        const double k = (double[]){0.3, 1, 2, 3}[i % 4], period = 2 * PI / frequency_of(k, 1);
        tarn_flow *flow = make_dispersive(flow_def(160, 2, 2 * PI / k / 40, 0, period / 40), ramp,
                                          (double[]){1, 1, 1});
        static tarn_flow_moment series[40 * 32];
        for (int j = 0; j < 40 * 32; j++)
            series[j] =
                (tarn_flow_moment){(float)(j * period / 40), (float)(1e-3 * sin(2 * PI * j / 40))};
        set_edge(
            flow, i % 2 ? TARN_SIDE_WEST : TARN_SIDE_EAST,
            i < 4 ? (tarn_flow_edge){TARN_FLOW_WAVES, .wave_height = 2e-3f,
                                     .wave_period = (float)period}
                  : (tarn_flow_edge){TARN_FLOW_SERIES, .series = series, .series_count = 40 * 32});
        set_edge(flow, i % 2 ? TARN_SIDE_EAST : TARN_SIDE_WEST, (tarn_flow_edge){TARN_FLOW_OPEN});
        assert_ok(tarn_flow_step(flow, 40 * 30));
        const struct envelope found = envelope_of(flow, 60, 40);
        assert_near(found.mean / 1e-3, 1, 0.03);
        assert_between(found.reflection, 0, 0.03);
        assert_near(imbalance(flow), 0, 1e-6);
        tarn_flow_destroy(flow);
    }
}

TEST(a_wave_keeps_its_energy_flux_as_it_shoals)
{
    for (int i = 0; i < 3; i++) {
        const double k = (double[]){1, 2, 3}[i], frequency = frequency_of(k, 1),
                     period = 2 * PI / frequency, cell = 2 * PI / k / 80, shallow = 0.3 / k;
        tarn_flow *flow = make_dispersive(flow_def(640, 2, cell, 0, period / 40), ramp,
                                          (double[]){1, shallow, 220 * cell});
        set_edge(
            flow, TARN_SIDE_WEST,
            (tarn_flow_edge){TARN_FLOW_WAVES, .wave_height = 4e-4f, .wave_period = (float)period});
        set_edge(flow, TARN_SIDE_EAST, (tarn_flow_edge){TARN_FLOW_OPEN});
        assert_ok(tarn_flow_step(flow, 40 * 35));
        assert_near(envelope_of(flow, 550, 60).mean / 2e-4 /
                        sqrt(group_speed_of(frequency, 1) / group_speed_of(frequency, shallow)),
                    1, 0.05);
        tarn_flow_destroy(flow);
    }
}

/* Serre's, of height 0.2 in water of depth 1. */
static struct state solitary_wave(double x, double z, const double *knobs)
{
    (void)z;
    const double level = 0.2 / pow(cosh(sqrt(0.6 / 4.8) * (x - knobs[0])), 2);
    return (struct state){-1, level, sqrt(1.2 * g) * level / (1 + level)};
}

TEST(a_solitary_wave_keeps_its_height_and_speed)
{
    tarn_flow *flow = make_dispersive(flow_def(1000, 2, 0.1, 0, 60 / sqrt(1.2 * g)), solitary_wave,
                                      (double[]){-30});
    assert_ok(tarn_flow_step(flow, 1));
    int crest = 0;
    for (int x = 0; x < 1000; x++)
        crest = level_of(flow, x, 0) > level_of(flow, crest, 0) ? x : crest;
    assert_near(level_of(flow, crest, 0), 0.2, 0.008);
    assert_near(position_of(crest, 1000, 0.1), 30, 0.4);
    tarn_flow_destroy(flow);
}

static struct state islands(double x, double z, const double *knobs)
{
    (void)knobs;
    return (struct state){round(64 * (9 * sin(x / 5) * cos(z / 3) + 2 * sin(x * z) - 3)) / 64, 0};
}

TEST(a_lake_among_rough_islands_stays_exactly_still)
{
    tarn_flow *flow = make_dispersive(flow_def(70, 45, 1, 0.03, 5), islands, NULL);
    assert_ok(tarn_flow_step(flow, 1));
    for (int i = 0; i < 70 * 45; i++)
        assert_near(speed_of(flow, i % 70, i / 70), 0, 0);
    tarn_flow_destroy(flow);
}

TEST(running_out_of_memory_leaves_a_flow_hydrostatic)
{
    struct ledger ledger = {0};
    tarn_flow_def def = flow_def(8, 8, 1, 0.03, 0.1);
    def.runtime = ledger_runtime(&ledger);
    tarn_flow *flow = make_flow(def, ramp, (double[]){1, 2, 3});
    def.dispersion = 1;
    for (int allowed = 1; allowed <= 3; allowed++) {
        ledger.fail_at = ledger.calls + allowed;
        assert_int_equal(tarn_flow_tune(flow, &def), allowed < 3 ? TARN_ERROR_MEMORY : TARN_OK);
        assert_ok(tarn_flow_step(flow, 1));
    }
    tarn_flow_destroy(flow);
    assert_int_equal(ledger.held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_have_airys_period_in_any_direction_and_keep_their_height),
        cmocka_unit_test(edges_make_and_pass_waves_of_any_length),
        cmocka_unit_test(a_wave_keeps_its_energy_flux_as_it_shoals),
        cmocka_unit_test(a_solitary_wave_keeps_its_height_and_speed),
        cmocka_unit_test(a_lake_among_rough_islands_stays_exactly_still),
        cmocka_unit_test(running_out_of_memory_leaves_a_flow_hydrostatic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
