/* What has been built is kept, undone and redone in the same way in every scene. */
#include "viewer/sessions.h"

/* Each # becomes a number from 10 to 30. */
static const struct builder {
    size_t scene;
    const char *setup[3], *lines[6], *harmless[4];
} builders[] = {
    {SCENE_INDEX_mesh,
     {"set grid 40"},
     {"wall # # 5 5 1", "source # # 9 4", "lens # # 35 35 6 0.5", "probe # #"},
     {"set edges absorb", "set grid 40"}},
    {SCENE_INDEX_picture,
     {"set grid 40x40", "set look lake"},
     {"water # # 35 5 3", "wall # # 5 5 1"},
     {"set wind 5"}},
    {SCENE_INDEX_pool,
     {"set grid 40"},
     {"body box 0.# 2 0.# 0.3 0.5", "body sphere -0.# 2 0.# 0.3 0.5"},
     {"set rain 3"}},
    {SCENE_INDEX_coast,
     {"set grid 40", "set terrain none"},
     {"boat tugboat # #", "boat catamaran # #"},
     {"set wind 5"}},
    {SCENE_INDEX_river,
     {"set grid 48"},
     {"dam # -30 # 30 2", "dig # # 1", "spring # # 2", "toss crate # #", "boulder # #"},
     {"set flotsam off", "set hull_length 5", "set grid 48"}},
    {SCENE_INDEX_shore,
     {"set grid 24", "set vehicles none"},
     {"dam # -30 # 30 2", "dig # # 1", "spring # # 2", "toss crate # #", "boulder # #"},
     {"set flotsam off", "set manning 0.03"}},
};

enum { CHANGES = 5 };

static struct text_buffer work_of(const struct session *session)
{
    struct text_buffer work = {0};
    session->scene->type->save(session->scene, &work);
    return work;
}

static void assert_work(const struct session *session, const struct text_buffer *wanted)
{
    struct text_buffer work = work_of(session);
    assert_string_equal(text_buffer_text(&work), text_buffer_text(wanted));
    text_buffer_free(&work);
}

static void build_at_random(struct session *session, const struct builder *builder,
                            tarn_random *random)
{
    int count = 0;
    while (builder->lines[count])
        count++;
    char line[128] = "";
    for (const char *letter = builder->lines[tarn_random_below(random, count)]; *letter; letter++) {
        if (*letter == '#')
            text_append(line, sizeof line, "%d", 10 + tarn_random_below(random, 21));
        else
            text_append(line, sizeof line, "%c", *letter);
    }
    run(session, line);
    advance(session, 2);
}

/* `stages` gets the work before each change, and after the last. */
static struct session *build(const struct builder *builder, tarn_random *random,
                             struct text_buffer stages[CHANGES + 1])
{
    struct session *session = session_of(scene_types[builder->scene]);
    for (const char *const *line = builder->setup; *line; line++)
        run(session, *line);
    advance(session, 1);
    for (int i = 0; i < CHANGES; i++) {
        stages[i] = work_of(session);
        build_at_random(session, builder, random);
    }
    stages[CHANGES] = work_of(session);
    assert_true(stages[CHANGES].length > stages[0].length);
    return session;
}

static void finish(struct session *session, struct text_buffer stages[CHANGES + 1])
{
    for (int i = 0; i <= CHANGES; i++)
        text_buffer_free(&stages[i]);
    session_drop(session);
}

TEST(any_walk_of_undo_and_redo_meets_the_work_as_it_was)
{
    tarn_random random = tarn_random_seeded(1);
    for (size_t i = 0; i < COUNT_OF(builders); i++) {
        struct text_buffer stages[CHANGES + 1];
        struct session *session = build(&builders[i], &random, stages);
        for (int turn = 0, stage = CHANGES; turn < 30; turn++) {
            const bool undoes =
                stage == CHANGES || (stage > 0 && tarn_random_below(&random, 3) > 0);
            assert_int_equal(scene_can_redo(session->scene), stage < CHANGES);
            run(session, undoes ? "undo" : "redo");
            stage += undoes ? -1 : 1;
            advance(session, 1);
            assert_work(session, &stages[stage]);
        }
        finish(session, stages);
    }
}

TEST(work_outlasts_settings_a_restart_and_another_scene)
{
    tarn_random random = tarn_random_seeded(2);
    for (size_t i = 0; i < COUNT_OF(builders); i++) {
        struct text_buffer stages[CHANGES + 1];
        struct session *session = build(&builders[i], &random, stages);
        char back[32] = "";
        text_append(back, sizeof back, "scene %s", session->scene->type->name);
        for (const char *const *line = builders[i].harmless; *line; line++)
            run(session, *line);
        run(session, "reset");
        run(session, i == 0 ? "scene picture" : "scene mesh");
        run(session, back);
        assert_work(session, &stages[CHANGES]);
        finish(session, stages);
    }
}

TEST(a_fresh_start_can_be_undone_and_redone)
{
    tarn_random random = tarn_random_seeded(3);
    for (size_t i = 0; i < COUNT_OF(builders); i++) {
        struct text_buffer stages[CHANGES + 1];
        struct session *session = build(&builders[i], &random, stages);
        char line[32] = "";
        text_append(line, sizeof line, "scene %s empty", session->scene->type->name);
        run(session, line);
        for (int round = 0; round < 2; round++) {
            assert_work(session, &stages[0]);
            run(session, "undo");
            assert_work(session, &stages[CHANGES]);
            run(session, "redo");
        }
        finish(session, stages);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_walk_of_undo_and_redo_meets_the_work_as_it_was),
        cmocka_unit_test(work_outlasts_settings_a_restart_and_another_scene),
        cmocka_unit_test(a_fresh_start_can_be_undone_and_redone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
