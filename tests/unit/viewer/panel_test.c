/* The panel's sliders and its probe. */
#include "viewer/sessions.h"

#include "kit/controls/slider.h"
#include "scenes/coast/coast.h"
#include "viewer/probe.h"

static bool has_slider(const struct param *param)
{
    return param->type == PARAM_NUMBER || param->type == PARAM_INTEGER || param->type == PARAM_SIZE;
}

static void check_slider(const struct scene *scene, size_t index)
{
    const struct param *param = &scene->type->params[index];
    const struct slider slider = slider_for(scene, index);
    const double usual = strtod(param->initial, NULL);
    if (!text_is(param->initial, "auto"))
        assert_near(slider_number(&slider, slider_fraction(&slider, usual)), usual, 0);
    double before = -INFINITY;
    for (int i = 0; i <= 200; i++) {
        char text[64] = "", path[PATH_LIMIT];
        struct value value;
        struct failure failure;
        const double number = slider_number(&slider, (float)i / 200);
        text_append_number(text, sizeof text, number);
        assert_true(number >= before && param_parse(param, text, NULL, &value, path, &failure));
        before = number;
    }
}

TEST(every_slider_holds_its_default_rises_steadily_and_gives_values_that_parse)
{
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        struct session *session = session_of(scene_types[i]);
        for (size_t index = 0; index < scene_types[i]->param_count; index++)
            if (has_slider(&scene_types[i]->params[index]))
                check_slider(session->scene, index);
        session_drop(session);
    }
}

static void try_both_ends(struct session *session, size_t index)
{
    const struct scene_type *type = session->scene->type;
    const struct slider slider = slider_for(session->scene, index);
    for (int end = 0; end < 2; end++) {
        struct command command;
        struct failure failure = {0};
        char text[64] = "";
        text_append_number(text, sizeof text, slider_number(&slider, (float)end));
        if (!command_parse_setting(&command, type, type->params[index].name, text, NULL,
                                   &failure) ||
            !session_check_commands(session, &command, 1, &failure))
            assert_string_equal(failure.message, "");
    }
}

TEST(both_ends_of_every_slider_are_accepted)
{
    const char *const starts[] = {"scene mesh", "scene picture",   "scene coast",  "set grid 300",
                                  "scene pool", "set damping 0.5", "set rate 0.36"};
    struct session *session = session_of(&mesh_scene);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        run(session, starts[i]);
        for (size_t index = 0; index < session->scene->type->param_count; index++)
            if (has_slider(&session->scene->type->params[index]))
                try_both_ends(session, index);
    }
    session_drop(session);
}

TEST(the_probe_starts_in_water_and_stays_where_it_is_put)
{
    struct session *session = session_of(&coast_scene);
    const char *const lines[] = {"set terrain island", "set vehicles turret", "set vehicles none",
                                 "set terrain canal"};
    struct probe probe;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        run(session, lines[i]);
        probe = (struct probe){0};
        probe_record(&probe, session->scene);
        const vec2s position = glms_vec2_subs(glms_vec2_scale(probe.position, 160), 80);
        assert_between(tarn_terrain_height_at(land_terrain(&coast_of(session->scene)->land),
                                              position.x, position.y, NULL),
                       -16, -0.5);
    }
    run(session, "scene mesh");
    probe_record(&probe, session->scene);
    assert_near(probe_cell(&probe, session->scene).x, 64, 0);
    probe_move(&probe, session->scene, (vec2s){{32, 32}});
    run(session, "scene coast");
    probe_record(&probe, session->scene);
    assert_near(probe_cell(&probe, session->scene).x, 128, 0);
    session_drop(session);
}

TEST(every_row_has_a_label_of_its_own_and_every_featured_one_exists)
{
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        const struct scene_type *type = scene_types[i];
        for (size_t index = 0; index < type->param_count; index++) {
            assert_non_null(type->params[index].label);
            for (size_t other = 0; other < index; other++)
                assert_string_not_equal(type->params[index].label, type->params[other].label);
        }
        size_t index;
        struct failure failure;
        for (const char *const *name = type->featured; *name; name++)
            assert_true(scene_find_param(type, *name, &index, &failure));
    }
}

static bool shows(const struct session *session, const char *name)
{
    size_t index;
    struct failure failure;
    assert_true(scene_find_param(session->scene->type, name, &index, &failure));
    return param_applies(&session->scene->type->params[index], session->scene);
}

TEST(rows_appear_when_they_come_to_matter)
{
    const char *const cases[][2] = {{"drop_radius", "set interference rain"},
                                    {"quality", "set look realistic"},
                                    {"convergence", "set stereo anaglyph"},
                                    {"wavelength_scale", "source 9 9 9 9"},
                                    {"colour_range", "set look heights"}};
    struct session *session = session_of(&mesh_scene);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(shows(session, cases[i][0]));
        run(session, cases[i][1]);
        assert_true(shows(session, cases[i][0]));
    }
    session_drop(session);
}

TEST(the_probe_holds_only_the_steps_that_it_saw)
{
    struct session *session = session_of(&mesh_scene);
    struct probe probe = {0};
    for (int step = 1; step <= PROBE_STEPS + 9; step++) {
        advance(session, 1);
        probe_record(&probe, session->scene);
        assert_int_equal(probe.count, step < PROBE_STEPS ? step : PROBE_STEPS);
    }
    const tarn_heights heights = mesh_scene.heights(session->scene);
    assert_near(probe.heights[PROBE_STEPS - 1], heights.cells[64 * heights.stride + 64], 0);
    session_drop(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_slider_holds_its_default_rises_steadily_and_gives_values_that_parse),
        cmocka_unit_test(both_ends_of_every_slider_are_accepted),
        cmocka_unit_test(the_probe_starts_in_water_and_stays_where_it_is_put),
        cmocka_unit_test(every_row_has_a_label_of_its_own_and_every_featured_one_exists),
        cmocka_unit_test(rows_appear_when_they_come_to_matter),
        cmocka_unit_test(the_probe_holds_only_the_steps_that_it_saw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
