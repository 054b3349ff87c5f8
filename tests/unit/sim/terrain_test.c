/* The foam strip and blue noise. */
#include "check.h"

enum { SIDE = 81 };

static float heights[SIDE][SIDE];

static tarn_foam_def def_of(double (*height)(double x, double z))
{
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            heights[j][i] = (float)height(i - 40, j - 40);
    tarn_foam_def def = tarn_foam_default_def();
    def.terrain = (tarn_terrain){&heights[0][0], SIDE, SIDE, 1};
    return def;
}

static tarn_foam *foam_of(double (*height)(double x, double z))
{
    const tarn_foam_def def = def_of(height);
    tarn_foam *foam = NULL;
    assert_ok(tarn_foam_create(&def, &foam));
    return foam;
}

static double cone(double x, double z)
{
    return (25.3 - hypot(x - 1.2, z)) / 4;
}

TEST(a_round_shore_lies_in_the_middle_of_a_seamless_strip)
{
    tarn_foam *foam = foam_of(cone);
    const tarn_foam_strip strip = tarn_foam_describe(foam);
    assert_int_equal(strip.shore_count, 1);
    const double tiles = 2 * PI * 25.6 / 6; /* the middle lies a little to sea */
    for (size_t i = 0; i < 3 * strip.triangle_count; i++) {
        const tarn_foam_vertex a = strip.vertices[strip.corners[i]],
                               b = strip.vertices[strip.corners[i - i % 3 + (i + 1) % 3]];
        const double ground = cone(a.position.x, a.position.z);
        assert_true(a.dry > 0 ? ground > 0 : ground < 0);
        assert_between(a.position.y - fmax(ground, 0), -0.01, 0.26);
        if (a.dry != b.dry)
            assert_near(2 * (ground + cone(b.position.x, b.position.z)), 0, 1);
        assert_near(a.u, b.u, 0.35);
        assert_near(a.offset, b.offset, 0.5);
    }
    int twins = 0;
    for (size_t i = 0; i < strip.vertex_count; i++) {
        for (size_t j = 0; j < i; j++) {
            const tarn_foam_vertex a = strip.vertices[i], b = strip.vertices[j];
            if (a.position.x != b.position.x || a.position.z != b.position.z)
                continue;
            twins++;
            assert_near(a.u - b.u, round((double)a.u - b.u), 1e-4);
            assert_near(a.u - b.u, tiles, 0.51);
            assert_near(a.offset, b.offset, 0);
        }
    }
    assert_int_equal(twins, 2);
    tarn_foam_destroy(foam);
}

// clang-format off
static double ringed(double x, double z) { return cos(hypot(x, z) / 4) - (hypot(x, z) > 35 ? 2 : 0); }
static double islands(double x, double z) { return 3 - hypot(remainder(x - 10, 20), remainder(z - 10, 20)); }
static double strait(double x, double z) { return fabs(x + 0.3 * z) - 7.5; }
static double terrace(double x, double z) { return hypot(x, z) < 9 ? 1 : hypot(x, z) < 20 ? 0 : -1; }
static double speck(double x, double z) { return x == 3 && z == 4 ? 1 : -1; }
static double flat(double x, double z) { return 0 * x * z; }
static double speckled(double x, double z) { return sin(x * 91.7 + z * z * 37.3 + x * z); }
// clang-format on

TEST(every_kind_of_shore_gets_each_of_its_triangles_once)
{
    const struct {
        double (*height)(double x, double z);
        int shores;
    } cases[] = {{ringed, 3}, {islands, 16}, {strait, 2},   {terrace, 1},
                 {speck, 1},  {flat, 0},     {speckled, -1}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        tarn_foam *foam = foam_of(cases[k].height);
        const tarn_foam_strip strip = tarn_foam_describe(foam);
        int mixed = 0;
        for (int j = 0; j + 1 < SIDE; j++) {
            for (int i = 0; i + 1 < SIDE; i++) {
                const int shared = (heights[j][i + 1] > 0) + (heights[j + 1][i] > 0);
                mixed += ((shared + (heights[j][i] > 0)) % 3 != 0) +
                         ((shared + (heights[j + 1][i + 1] > 0)) % 3 != 0);
            }
        }
        assert_int_equal(strip.triangle_count, mixed);
        if (cases[k].shores >= 0)
            assert_int_equal(strip.shore_count, cases[k].shores);
        for (const tarn_foam_vertex *v = strip.vertices; v < strip.vertices + strip.vertex_count;
             v++)
            assert_between(v->position.x + v->position.y + v->position.z + v->u + v->offset, -1000,
                           1000);
        tarn_foam_destroy(foam);
    }
}

TEST(blue_noise_keeps_its_distance_and_leaves_no_gaps)
{
    static tarn_vec3 points[2000];
    size_t count;
    assert_ok(tarn_scatter(&(tarn_scatter_def){40, 25, 0.9f, 7}, points, 2000, &count));
    assert_near((double)count * 0.81 / 1000, 0.65, 0.05);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            assert_between(hypotf(points[i].x - points[j].x, points[i].z - points[j].z), 0.8999,
                           50);
}

TEST(each_failed_allocation_on_a_coast_is_an_error_and_leaks_nothing)
{
    tarn_result result = TARN_ERROR_MEMORY;
    for (int fail_at = 1; result != TARN_OK; fail_at++) {
        struct ledger ledger = {.fail_at = fail_at};
        tarn_foam_def foam_def = def_of(cone);
        tarn_sea_def def = tarn_sea_default_def();
        def.waves.height = 8;
        def.waves.budget = 64;
        def.terrain = foam_def.terrain;
        def.waves.runtime = foam_def.runtime = ledger_runtime(&ledger);
        tarn_foam *foam = NULL;
        tarn_sea *sea = NULL;
        result = tarn_foam_create(&foam_def, &foam);
        result = result == TARN_OK ? tarn_sea_create(&def, &sea) : result;
        tarn_foam_destroy(foam);
        tarn_sea_destroy(sea);
        assert_int_equal(ledger.held, 0);
        assert_int_equal(result, ledger.calls < fail_at ? TARN_OK : TARN_ERROR_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_shore_lies_in_the_middle_of_a_seamless_strip),
        cmocka_unit_test(every_kind_of_shore_gets_each_of_its_triangles_once),
        cmocka_unit_test(blue_noise_keeps_its_distance_and_leaves_no_gaps),
        cmocka_unit_test(each_failed_allocation_on_a_coast_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
