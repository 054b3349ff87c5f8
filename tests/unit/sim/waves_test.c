/* Wave particles, against their definition. A cell here is 1 long, and a step moves a wave by 1/2.
 */
#include "check.h"

enum { SIDE = 256, ROOM = 60000 };

static tarn_particle particles[ROOM];
static float distances[2 * SIDE][2 * SIDE];

static tarn_waves_def def_of(float radius, int split)
{
    return (tarn_waves_def){SIDE, SIDE, 1, 0.1f, 5, radius, 1e-9f, split, ROOM};
}

static tarn_waves *ring_of(tarn_waves_def def, float x, float z, int steps)
{
    tarn_waves *waves = NULL;
    assert_ok(tarn_waves_create(&def, &waves));
    assert_ok(tarn_waves_splash(waves, x, z, 1));
    assert_ok(tarn_waves_step(waves, steps));
    return waves;
}

static double height_at(tarn_heights field, double x, double z)
{
    x += (SIDE - 1) / 2.0;
    z += (SIDE - 1) / 2.0;
    const float *h = field.cells + (int)z * field.stride + (int)x;
    const double u = x - floor(x), v = z - floor(z);
    return (h[0] * (1 - u) + h[1] * u) * (1 - v) +
           (h[field.stride] * (1 - u) + h[field.stride + 1] * u) * v;
}

static tarn_shore shore_of(double (*distance)(double x, double z))
{
    for (int j = 0; j < 2 * SIDE; j++)
        for (int i = 0; i < 2 * SIDE; i++)
            distances[j][i] = (float)distance((i - SIDE + 0.5) * 0.6, (j - SIDE + 0.5) * 0.6);
    return (tarn_shore){&distances[0][0], 2 * SIDE, 2 * SIDE, 0.6f};
}

TEST(a_ring_is_round_and_at_speed_times_time)
{
    for (int split = 2; split <= 3; split++) {
        tarn_waves *waves = ring_of(def_of(8, split), 3, -2, 200);
        const size_t count = tarn_waves_particles(waves, particles, ROOM);
        assert_int_equal(count, split == 3 ? 12 * 27 : 12 * 16);
        double total = 0, mean = 0;
        for (size_t i = 0; i < count; i++) {
            assert_near(hypot(particles[i].x - 3.0, particles[i].z + 2.0), 100, 1e-2);
            assert_between(particles[i].spacing, 4.0 / split, 4);
            total += particles[i].amplitude;
        }
        assert_near(total, 1, 1e-5);
        const tarn_heights field = tarn_waves_heights(waves);
        for (int degrees = 0; degrees < 720; degrees++) {
            const double crest = height_at(field, 3 + 100 * cos(degrees * PI / 180),
                                           -2 + 100 * sin(degrees * PI / 180));
            if (degrees < 360)
                mean += crest / 360;
            else
                assert_near(crest / mean, 1, 0.05);
        }
        assert_near(mean / (8 / (2 * PI * 100)), 1, 0.05); /* a * r over the ring's length */
        tarn_waves_destroy(waves);
    }
}

TEST(the_field_is_within_a_tenth_of_the_direct_sum)
{
    for (int steps = 0; steps < 200; steps += 33) {
        tarn_waves *waves = ring_of(def_of(4, 3), 0.3f, 0.1f, steps);
        const size_t count = tarn_waves_particles(waves, particles, ROOM);
        const tarn_heights field = tarn_waves_heights(waves);
        double peak = 0, worst = 0;
        for (int z = SIDE / 2; z < SIDE; z++) {
            for (int x = SIDE / 2; x < SIDE; x++) {
                double sum = 0;
                for (const tarn_particle *p = particles; p < particles + count; p++) {
                    const double dx = x - 127.5 - p->x, dz = z - 127.5 - p->z;
                    sum += dx * dx + dz * dz < 16
                               ? p->amplitude / 2 * (1 + cos(PI * hypot(dx, dz) / 4))
                               : 0;
                }
                peak = fmax(peak, sum);
                worst = fmax(worst, fabs(sum - field.cells[z * field.stride + x]));
            }
        }
        print_message("after %d steps the worst error is %.1f%% of the peak\n", steps,
                      100 * worst / peak);
        assert_between(worst / peak, 0, 0.1);
        tarn_waves_destroy(waves);
    }
}

/* Particles turn half a sample, 0.3, out from the land: here, 30 from the origin. */
static double slanting_wall(double x, double z)
{
    return 30.3 - (0.8 * x + 0.6 * z);
}

TEST(a_walls_echo_is_a_mirrored_source)
{
    tarn_waves_def def = def_of(8, 3);
    tarn_waves *pair = ring_of(def, 0, 0, 0);
    assert_ok(tarn_waves_splash(pair, 48, 36, 1));
    assert_ok(tarn_waves_step(pair, 160));
    def.shore = shore_of(slanting_wall);
    tarn_waves *echo = ring_of(def, 0, 0, 160);
    const tarn_heights wanted = tarn_waves_heights(pair), got = tarn_waves_heights(echo);
    for (int z = -120; z < 120; z++)
        for (int x = -120; x < 120; x++)
            if (slanting_wall(x, z) > 9)
                assert_near(height_at(got, x, z), height_at(wanted, x, z),
                            0.04 * 8 / (2 * PI * 80));
    tarn_waves_destroy(pair);
    tarn_waves_destroy(echo);
}

static double round_lake(double x, double z)
{
    return 60.3 - hypot(x, z);
}

TEST(a_round_lake_focuses_a_ring_back_on_its_middle)
{
    tarn_waves_def def = def_of(4, 3);
    def.shore = shore_of(round_lake);
    tarn_waves *waves = ring_of(def, 0, 0, 180);
    const size_t count = tarn_waves_particles(waves, particles, ROOM);
    for (size_t i = 0; i < count; i++) /* 30 from the focus */
        assert_near(particles[i].spacing / particles[i].dispersion_angle, -30, 1.5);
    assert_ok(tarn_waves_step(waves, 60));
    assert_near(height_at(tarn_waves_heights(waves), 0, 0), 1, 0.15);
    tarn_waves_destroy(waves);
}

static double lake_with_islands(double x, double z)
{
    return fmin(round_lake(x, z), fmin(hypot(x - 50, z) - 20, hypot(x + 15, z - 20) - 3));
}

TEST(none_gets_onto_land_and_the_budget_holds)
{
    tarn_waves_def def = def_of(4, 3);
    def.shore = shore_of(lake_with_islands);
    def.budget = 3000;
    tarn_waves *waves = ring_of(def, 10, -25, 0);
    assert_int_equal(tarn_waves_splash(waves, 50, 0, 1), TARN_ERROR_OUTSIDE);
    for (int step = 0; step < 9000; step += 30) {
        assert_ok(tarn_waves_splash(waves, -20, -20, step % 60 ? 1 : -1));
        assert_ok(tarn_waves_step(waves, 30));
        const size_t count = tarn_waves_particles(waves, particles, ROOM);
        assert_in_range(count, step > 600 ? 2000 : 1, 3000);
        assert_int_equal(count, tarn_waves_count(waves));
        double minimum = 1;
        for (size_t i = 0; i < count; i++)
            minimum = fmin(minimum, lake_with_islands(particles[i].x, particles[i].z));
        assert_between(minimum, 0, 1);
    }
    tarn_waves_destroy(waves);
}

TEST(the_faintest_go_first_and_the_faint_die)
{
    tarn_waves_def def = def_of(4, 3);
    def.budget = 100;
    def.least_amplitude = 0.004f;
    tarn_waves *waves = ring_of(def, 0, 0, 120);
    assert_int_equal(tarn_waves_count(waves), 0);
    for (int i = 0; i < 1000; i++)
        assert_ok(tarn_waves_emit(waves, &(tarn_particle){0, 0, 1, 0, i % 20 ? 0.01f : -1}));
    int strong = 0;
    for (size_t i = tarn_waves_particles(waves, particles, ROOM); i-- > 0;)
        strong += particles[i].amplitude == -1;
    assert_int_equal(strong, 50);
    tarn_waves_destroy(waves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_is_round_and_at_speed_times_time),
        cmocka_unit_test(the_field_is_within_a_tenth_of_the_direct_sum),
        cmocka_unit_test(a_walls_echo_is_a_mirrored_source),
        cmocka_unit_test(a_round_lake_focuses_a_ring_back_on_its_middle),
        cmocka_unit_test(none_gets_onto_land_and_the_budget_holds),
        cmocka_unit_test(the_faintest_go_first_and_the_faint_die),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
