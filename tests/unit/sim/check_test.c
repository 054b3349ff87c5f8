/* A refused definition says which field is wrong, and agrees with what making the object gives. */
#include "sim/pools.h"

#include <string.h>

#define ASSERT_REFUSED(kind, name, bad) \
    do { \
        tarn_##kind##_def def = tarn_##kind##_default_def(); \
        tarn_refusal refusal; \
        tarn_##kind *made; \
        assert_ok(tarn_##kind##_check_def(&def, &refusal)); \
        def.name = bad; \
        const tarn_result result = tarn_##kind##_check_def(&def, &refusal); \
        assert_int_not_equal(result, TARN_OK); \
        assert_int_equal(result, tarn_##kind##_create(&def, &made)); \
        assert_string_equal(refusal.field, #name); \
    } while (0)

TEST(each_kind_names_its_field)
{
    ASSERT_REFUSED(grid, width, 3);
    ASSERT_REFUSED(grid, damping, 1.5f);
    ASSERT_REFUSED(grid, sponge, 50);
    ASSERT_REFUSED(pool, tuning.depth, NAN);
    ASSERT_REFUSED(pool, cell_size, 0);
    ASSERT_REFUSED(waves, radius, 1000);
    ASSERT_REFUSED(sea, waves.split, 4);
    ASSERT_REFUSED(ocean, swell_period, 1);
    ASSERT_REFUSED(ocean, ripple_cells, 100);
    ASSERT_REFUSED(ripples, rim, INFINITY);
    ASSERT_REFUSED(flow, manning, 30);
    ASSERT_REFUSED(shape, size, V(1, 0, 1));
    ASSERT_REFUSED(spray, budget, 0);
}

TEST(the_message_has_the_value_the_range_and_the_unit)
{
    tarn_flow_def def = tarn_flow_default_def();
    tarn_refusal refusal;
    def.rainfall = 50;
    assert_int_equal(tarn_flow_check_def(&def, &refusal), TARN_ERROR_ARGUMENT);
    assert_non_null(strstr(refusal.message, "rainfall is 50; it takes 0 to 0.1 metres a second"));
    assert_true(refusal.value == 50 && refusal.low == 0 && refusal.high == 0.1f);
    def = tarn_flow_default_def();
    def.width = def.height = 2;
    def.bed = (float[]){0, 1, NAN, 3};
    assert_int_equal(tarn_flow_check_def(&def, &refusal), TARN_ERROR_ARGUMENT);
    assert_true(strcmp(refusal.field, "bed") == 0 && isnan(refusal.value));
    const tarn_body_def body = tarn_body_default_def();
    assert_int_equal(tarn_body_check_def(&body, &refusal), TARN_ERROR_ARGUMENT);
    assert_string_equal(refusal.field, "shape");
}

TEST(whatever_passes_can_be_made_and_stepped)
{
    static const float floats[] = {NAN, -1, 0, 1e-30f, 1e-3f, 0.05f, 0.7f, 3, 1e4f, INFINITY};
    tarn_random random = tarn_random_seeded(1);
    int passed = 0;
    for (int trial = 0; trial < 400; trial++) {
        tarn_ripples_def def = tarn_ripples_default_def();
        float *const fields[] = {&def.cell_size, &def.depth, &def.step_seconds, &def.damping,
                                 &def.rim};
        def.size = 32;
        *fields[tarn_random_below(&random, 5)] = floats[tarn_random_below(&random, 10)];
        tarn_ripples *ripples;
        assert_int_equal(tarn_ripples_check_def(&def, NULL), tarn_ripples_create(&def, &ripples));
        if (!ripples)
            continue;
        passed++;
        assert_ok(tarn_ripples_drop(ripples, 0, 0, 0.1f, 0));
        assert_ok(tarn_ripples_step(ripples, 3));
        assert_between(sample_at(tarn_ripples_water(ripples), 0, 0).height, -0.2, 0.2);
        tarn_ripples_destroy(ripples);
    }
    assert_in_range(passed, 50, 350);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_names_its_field),
        cmocka_unit_test(the_message_has_the_value_the_range_and_the_unit),
        cmocka_unit_test(whatever_passes_can_be_made_and_stepped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
