/* Seeded random commands, valid but often extreme, at every scene. */
#include "viewer/sessions.h"

static double pick(tarn_random *random, double low, double high)
{
    switch (tarn_random_below(random, 6)) {
    case 0: return low;
    case 1: return high;
    default: return fmin(fmax(tarn_random_between(random, -3, 12), low), high);
    }
}

static void append_random(char *line, size_t size, const struct param *param, tarn_random *random)
{
    int words = 0;
    while (param->words && param->words[words])
        words++;
    /* Sizes, counts and radii stay small, to keep the test quick. */
    const bool costly =
        param->type == PARAM_SIZE || param->type == PARAM_INTEGER || text_is(param->name, "rain");
    const double number =
        pick(random, param->low, costly ? fmin(param->high, param->low + 60) : param->high);
    if (param->type == PARAM_TEXT)
        text_append(line, size, " \"100%%s, \"\"so\"\" # far\"");
    else if (param->type == PARAM_CHOICE || param->type == PARAM_FLAGS || param->type == PARAM_FILE)
        text_append(line, size, " %s",
                    words ? param->words[tarn_random_below(random, words)] : "none");
    else
        text_append(line, size, " %.17g", costly ? ceil(number) : number);
}

static void make_line(char *line, size_t size, const struct scene_type *type, tarn_random *random)
{
    int commands = 0;
    while (type->commands[commands])
        commands++;
    if (commands == 0 || tarn_random_below(random, 5) == 0) {
        const struct param *param =
            &type->params[tarn_random_below(random, (int)type->param_count)];
        text_append(line, size, "set %s", param->name);
        append_random(line, size, param, random);
        return;
    }
    const struct command_spec *spec = type->commands[tarn_random_below(random, commands)];
    text_append(line, size, "%s", spec->name);
    for (const struct param *argument = spec->arguments; argument && argument->name; argument++)
        append_random(line, size, argument, random);
}

static void check_finite(struct session *session, const char *line)
{
    const struct scene *scene = session->scene;
    double total = session_report(session).max_height;
    struct report_body body;
    for (size_t i = 0; scene->type->body && scene->type->body(scene, i, &body); i++)
        total += fabsf(body.position.x) + fabsf(body.position.y) + fabsf(body.position.z) +
                 fabsf(body.orientation[3]);
    if (!(total <= 2e9))
        assert_string_equal(line, "a line after which all is finite");
}

#ifdef __SANITIZE_ADDRESS__
enum { TURNS = 90 };
#else
enum { TURNS = 300 };
#endif

TEST(random_commands_break_no_scene)
{
    const char *seed = getenv("TARN_STRESS_SEED");
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        struct session *session = session_of(scene_types[i]);
        tarn_random random = tarn_random_seeded(seed ? strtoul(seed, NULL, 10) : 1);
        run(session, "set grid 40");
        int accepted = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            char line[512] = "";
            struct failure failure;
            make_line(line, sizeof line, scene_types[i], &random);
            accepted += session_run_line(session, line, &failure);
            advance(session, 2);
            const tarn_heights heights = scene_types[i]->heights(session->scene);
            assert_true(
                extent_equal(session->scene->grid, (struct extent){heights.width, heights.height}));
            check_finite(session, line);
            if (turn % 25 == 0)
                frame_of(session, 0.5f);
            /* At a great time scale a step may take seconds. */
            if (turn % 5 == 0 && (i == SCENE_INDEX_river || i == SCENE_INDEX_shore))
                run(session, "set time_scale 1");
        }
        assert_in_range(accepted, TURNS / 3, TURNS);
        session_drop(session);
    }
}

/* Only a limit may refuse what a tool asks for. */
static void run_tools_lines(struct session *session, const struct command_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        struct failure failure;
        if (!session_run_line(session, lines->line[i], &failure) &&
            !strstr(failure.message, "the limit is"))
            assert_string_equal(failure.message, lines->line[i]);
    }
}

static void drag_at_random(struct session *session, tarn_random *random)
{
    struct scene *scene = session->scene;
    const struct frame frame = frame_of(session, 1);
    static const enum pointer_phase phases[] = {POINTER_DOWN, POINTER_DRAG, POINTER_DRAG,
                                                POINTER_UP};
    bool taken = true;
    for (size_t i = 0; i < COUNT_OF(phases) && taken && toolbox_of(scene); i++) {
        scene->tool_state.cell =
            xy(tarn_random_between(random, -20, 80), tarn_random_between(random, -20, 60));
        scene->tool_state.reach = 6;
        if (i == 0)
            scene->tool_state.start = scene->tool_state.cell;
        struct command_lines lines = {0};
        taken = toolbox_of(scene)->use(scene, &frame, phases[i], &lines);
        run_tools_lines(session, &lines);
    }
}

TEST(random_tools_break_neither_the_tank_nor_the_lake)
{
    const char *seed = getenv("TARN_STRESS_SEED");
    for (int is_lake = 0; is_lake < 2; is_lake++) {
        struct session *session =
            session_of(scene_types[is_lake ? SCENE_INDEX_picture : SCENE_INDEX_mesh]);
        tarn_random random = tarn_random_seeded(seed ? strtoul(seed, NULL, 10) : 1);
        run(session, "set grid 60x40");
        run(session, is_lake ? "set look lake" : "set look heights");
        if (!is_lake)
            run(session, "caption random");
        for (int turn = 0; turn < (is_lake ? 40 : 200); turn++) {
            const struct toolbox *toolbox = toolbox_of(session->scene);
            int count = 0;
            while (toolbox->tools[count].label)
                count++;
            const struct tool *tool =
                &toolbox
                     ->tools[tarn_random_below(&random, 3) ? tarn_random_below(&random, count) : 0];
            struct command_lines lines = {0}, turned = {0};
            if (tool_applies(tool, session->scene))
                tool_choose(tool, session->scene, &lines);
            run_tools_lines(session, &lines);
            if (toolbox_of(session->scene) != toolbox)
                run(session, "set look lake"); /* after the tool that leaves it */
            drag_at_random(session, &random);
            struct knob knobs[MAX_KNOBS];
            const int knob_count = (int)toolbox->knobs(session->scene, knobs);
            if (knob_count > 0) {
                const struct knob *knob = &knobs[tarn_random_below(&random, knob_count)];
                knob_turn(knob, pick(&random, knob->low, knob->high), false, &turned);
            }
            run_tools_lines(session, &turned);
            advance(session, 2);
            check_finite(session, tool->label);
        }
        session_drop(session);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_commands_break_no_scene),
        cmocka_unit_test(random_tools_break_neither_the_tank_nor_the_lake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
