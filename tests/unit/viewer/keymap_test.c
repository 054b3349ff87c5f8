/* Keys on other people's keyboards, and the help that names them. */
#include "viewer/sessions.h"

#include "viewer/keymap.h"

static const char *const us = "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./";

static const char *typed_by(const char *layout, int position)
{
    static char typed[2];
    const char *at = strchr(us, position);
    typed[0] = (char)(at ? layout[at - us] : position);
    return typed;
}

static const char *azerty(int position)
{
    return position == '\'' ? "\xC3\xB9" : typed_by("azertyuiop^$qsdfghjklm?wxcvbn,;:!", position);
}

static const char *colemak(int position)
{
    return typed_by("qwfpgjluy;[]arstdhneio'zxcvbkm,./", position);
}

static const char *dvorak(int position)
{
    return typed_by("',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz", position);
}

static const char *russian(int position)
{
    return position == '/' ? "." : "\xD1\x86";
}

static int keys_named(const struct keymap *keymap, char name)
{
    int count = 0;
    for (int position = 1; position < KEYMAP_PHYSICAL_KEYS; position++)
        count += keymap->keys[position].name == name;
    return count;
}

TEST(on_every_layout_each_action_has_one_key_and_steering_has_its_own)
{
    keyboard_layout *const layouts[] = {NULL, azerty, colemak, dvorak, russian};
    for (size_t i = 0; i < COUNT_OF(layouts) * SCENE_COUNT; i++) {
        const struct scene_type *type = scene_types[i % SCENE_COUNT];
        const struct keymap keymap = keymap_for(type, layouts[i / SCENE_COUNT]);
        for (const char *name = "abcdefghijklmnopqrstuvwxyz."; *name; name++) {
            const struct binding *binding = binding_find(type, (char[]){*name, 0});
            if (strchr("po.", *name))
                assert_null(binding);
            if (strchr("po.", *name) || (binding && binding_applies(binding, type, NULL)))
                assert_int_equal(keys_named(&keymap, *name), 1);
        }
        const bool steers = type == &coast_scene || type == &ocean_scene || type == &river_scene ||
                            type == &shore_scene;
        for (const char *position = "WASDRF"; *position && steers; position++)
            assert_int_equal(keymap.keys[(int)*position].name, 0);
    }
}

static bool help_has(const struct session *session, keyboard_layout *layout, const char *line)
{
    char help[4096] = "\n";
    const struct keymap keymap = keymap_for(session->scene->type, layout);
    keymap_append_help(&keymap, session->scene->type, session->scene, help, sizeof help);
    return strstr(help, line) != NULL;
}

TEST(the_help_names_the_users_keys)
{
    struct session *session = session_of(&coast_scene);
    assert_true(help_has(session, NULL, "\nW A S D, left stick\t"));
    assert_true(help_has(session, azerty, "\nZ Q S D, left stick\t"));
    assert_true(help_has(session, azerty, "\nA\tnext quality"));
    assert_true(help_has(session, colemak, "\nW A R S, left stick\t"));
    assert_true(help_has(session, colemak, "\nG\tnext terrain"));
    assert_true(help_has(session, colemak, "\n;\tpause"));
    assert_true(help_has(session, russian, "\nV, pad Y\t"));
    run(session, "scene pool");
    assert_true(help_has(session, azerty, "\nQ\tnext quality"));
    session_drop(session);
}

TEST(the_help_leaves_out_what_would_do_nothing)
{
    struct session *session = session_of(&coast_scene);
    assert_false(help_has(session, NULL, "next look") || help_has(session, NULL, "climb"));
    press_key(session, "h");
    assert_true(help_has(session, NULL, "climb"));
    run(session, "scene mesh");
    assert_true(help_has(session, NULL, "next look") && help_has(session, NULL, "orbit"));
    run(session, "set look heights");
    assert_false(help_has(session, NULL, "orbit") || help_has(session, NULL, "wireframe"));
    session_drop(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_layout_each_action_has_one_key_and_steering_has_its_own),
        cmocka_unit_test(the_help_names_the_users_keys),
        cmocka_unit_test(the_help_leaves_out_what_would_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
