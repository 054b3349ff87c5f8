/* What each of the picture's keys does. */
#include "viewer/sessions.h"

static struct session *after_keys(const char *keys)
{
    struct session *session = session_of(&picture_scene);
    press_key(session, "space");
    for (; *keys; keys++)
        press_key(session, (char[]){*keys, '\0'});
    return session;
}

static float height_at(const struct session *session, int x, int z)
{
    const tarn_heights heights = picture_scene.heights(session->scene);
    return heights.cells[z * heights.stride + x];
}

TEST(keys_change_the_settings)
{
    /* The keys, then density, height, radius, brushes, effects and light. */
    static const char *const cases[][2] = {
        {"", "4 400 30 sharp none 1"},
        {"1", "4 400 30 sharp surfer 1"},
        {"2", "4 400 30 sharp rain 1"},
        {"43", "4 400 30 sharp blobs,swirl 1"},
        {"12341", "4 400 30 sharp rain,blobs,swirl 1"},
        {"sw", "4 600 30 sharp none 1"},
        {"j", "3 400 30 soft none 1"},
        {"ws", "6 400 30 soft none 1"},
        {"S", "8 400 30 soft none 1"},
        {"Sb", "4 1400 80 soft blobs 1"},
        {"1B", "4 -1400 80 soft surfer,blobs 1"},
        {"dhr", "3 360 29 sharp none 1"},
        {"DHR", "5 440 31 sharp none 1"},
        {"ddddd", "1 400 30 sharp none 1"},
        {"SDDDDDD", "12 400 30 soft none 1"},
        {"l", "4 400 30 sharp none 0.5"},
        {"ll", "4 400 30 sharp none 0.25"},
        {"lll", "4 400 30 sharp none off"},
        {"L", "4 400 30 sharp none off"},
    };
    static const char *const names[] = {"density", "height",  "radius",
                                        "brushes", "effects", "light"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct session *session = after_keys(cases[i][0]);
        char values[128] = "";
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            size_t param;
            struct failure failure;
            assert_true(scene_find_param(&picture_scene, names[j], &param, &failure));
            text_append(values, sizeof values, "%s", j ? " " : "");
            param_append_value(values, sizeof values, &picture_scene.params[param],
                               &session->scene->settings->values[param]);
        }
        assert_string_equal(values, cases[i][1]);
        session_drop(session);
    }
}

TEST(keys_shape_the_water)
{
    /* The grid is 320 by 180. */
    static const struct {
        const char *keys;
        uint64_t steps;
        int x, z;
        double height;
    } cases[] = {
        {"7", 0, 189, 90, 400},         {"7", 0, 190, 90, 0},
        {"s7", 0, 160, 90, -600},       {"s7", 0, 175, 90, -300},
        {"788", 0, 131, 119, 400},      {"8", 0, 130, 119, 0},
        {"8", 1, 160, 90, 750},         {"8c", 5, 160, 90, 0},
        {"8z", 0, 160, 90, 0},          {"m8", 9, 160, 90, 400},
        {"m8m", 1, 160, 90, 375},       {"m8z", 0, 131, 119, 400.0 * 4 / 9},
        {"m8z", 0, 130, 90, 400.0 / 3}, {"m1234", 9, 160, 90, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct session *session = after_keys(cases[i].keys);
        advance(session, cases[i].steps);
        assert_near(height_at(session, cases[i].x, cases[i].z), cases[i].height, 1e-3);
        session_drop(session);
    }

    struct session *session = after_keys("6");
    tarn_random random = tarn_random_seeded(1);
    const int x = tarn_random_below(&random, 320);
    assert_near(height_at(session, x, tarn_random_below(&random, 180)), 400, 0);
    session_drop(session);

    session = after_keys("8");
    advance(session, 1);
    press_key(session, "z");
    advance(session, 1);
    assert_near(height_at(session, 160, 90), -375, 0); /* only the previous height is left */
    session_drop(session);
}

static void check_bounded(struct session *session)
{
    assert_between(session_report(session).max_height, 0, TARN_GRID_MAX_AMOUNT);
    frame_of(session, 0.5f);
}

TEST(no_key_sequence_overflows)
{
    /* Zeroing in time with the swing multiplies it each time. */
    struct session *session = after_keys("SDDDD8");
    for (int i = 0; i < 400; i++) {
        advance(session, 6);
        press_key(session, "z");
    }
    advance(session, 3);
    assert_between(session_report(session).max_height, 1e8, TARN_GRID_MAX_AMOUNT);
    check_bounded(session);

    static const char keys[] = "1234wjsSbBdDDDhHHHrRRRlL678mzzzc";
    tarn_random random = tarn_random_seeded(9);
    run(session, "set grid 50x9");
    run(session, "press right");
    for (int i = 0; i < 3000; i++) {
        press_key(session, (char[]){keys[tarn_random_below(&random, sizeof keys - 1)], '\0'});
        advance(session, 1 + (uint64_t)tarn_random_below(&random, 4));
        if (i % 100 == 0)
            check_bounded(session);
    }
    session_drop(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_change_the_settings),
        cmocka_unit_test(keys_shape_the_water),
        cmocka_unit_test(no_key_sequence_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
