/* Our elementary functions, against the C library's long double ones. */
#include "../../../src/sim/elementary.h"
#include "check.h"

#include <float.h>

enum { TRIALS = 20000 };

static double between(tarn_random *random, double low, double high)
{
    const double coarse = tarn_random_bits(random), fine = tarn_random_bits(random);
    return low + (high - low) * (coarse + fine / 0x1p32) / 0x1p32;
}

static void assert_ulps(double value, long double truth, double maximum)
{
    assert_between((double)(fabsl(value - truth) / (fabsl(truth) * DBL_EPSILON)), 0,
                   maximum + (LDBL_MANT_DIG == DBL_MANT_DIG));
}

/* MinGW's sine takes the x87's pi, which has 66 bits. */
static double error_of_pi(double x, long double truth)
{
#ifdef __MINGW32__
    return (double)fabsl(x / truth) * 0x1p-66 / DBL_EPSILON;
#else
    (void)x;
    (void)truth;
    return 0;
#endif
}

TEST(each_is_within_a_few_units_in_the_last_place)
{
    tarn_random random = tarn_random_seeded(1);
    for (int i = 0; i < TRIALS; i++) {
        const double size = tarn_exp2(between(&random, -30, 19));
        const double x = between(&random, -size, size), y = between(&random, -30, 30);
        assert_ulps(tarn_sin(x), sinl(x), 2 + error_of_pi(x, sinl(x)));
        assert_ulps(tarn_cos(x), cosl(x), 2 + error_of_pi(x, cosl(x)));
        assert_ulps(tarn_atan2(y, x), atan2l(y, x), 4);
        assert_ulps(tarn_exp(20 * y), expl(20 * y), 2);
        assert_ulps(tarn_exp2(y), exp2l(y), 2);
        assert_ulps(tarn_log(size), logl(size), 3);
        assert_ulps(tarn_pow(size, y / 10), powl(size, y / 10),
                    4 + 2 * fabs(y / 10 * tarn_log(size)));
    }
}

TEST(a_batch_of_powers_has_the_same_bits)
{
    tarn_random random = tarn_random_seeded(2);
    for (int trial = 0; trial < TRIALS / 8; trial++) {
        double x[TARN_POW_BATCH] = {0, 1, sqrt(0.5)}, powers[TARN_POW_BATCH];
        const double y = between(&random, 2, 60);
        for (int i = 0; i < TARN_POW_BATCH; i++)
            powers[i] = x[i] = i < 3 ? x[i] : tarn_exp2(between(&random, -5.0 * i, 0));
        tarn_pow_batch(powers, y);
        for (int i = 0; i < TARN_POW_BATCH; i++)
            assert_near(powers[i], tarn_pow(x[i], y), powers[i] == 0 ? 4 * DBL_MIN : 0);
    }
}

TEST(the_special_values_are_the_usual_ones)
{
    assert_true(tarn_sin(0) == 0 && tarn_cos(0) == 1 && tarn_exp(0) == 1 && tarn_log(1) == 0);
    assert_true(tarn_exp2(-4) == 0.0625 && tarn_pow(0, 2) == 0 && tarn_pow(0, 0) == 1);
    assert_true(tarn_exp(-1e9) == 0 && isinf(tarn_exp(1e9)) && tarn_exp(-INFINITY) == 0);
    assert_true(tarn_atan2(0, 0) == 0 && tarn_atan2(0, -1) == PI && tarn_atan2(-1, 0) == -PI / 2);
    assert_true(tarn_hypotf(3e30f, 4e30f) > 4.9e30f && tarn_hypotf(3e30f, 4e30f) < 5.1e30f);
    assert_between(tarn_sin(1e300), -1, 1);
    assert_true(isnan(tarn_sin(INFINITY)) && isnan(tarn_cos(NAN)) && isnan(tarn_exp(NAN)));
    assert_true(isnan(tarn_log(-1)) && isnan(tarn_atan2(NAN, 1)) && isnan(tarn_pow(-2, 0.5)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_within_a_few_units_in_the_last_place),
        cmocka_unit_test(a_batch_of_powers_has_the_same_bits),
        cmocka_unit_test(the_special_values_are_the_usual_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
