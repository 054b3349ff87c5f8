/* The camera, picking, blending and pacing. */
#include "viewer/sessions.h"

#include "render/stereo.h"
#include "scenes/pool/pool.h"
#include "viewer/headroom.h"
#include "viewer/pace.h"

TEST(the_demo_camera_is_where_the_demo_has_it)
{
    struct session *session = session_of(&mesh_scene);
    advance(session, 90); /* t = 3000 */
    const struct frame frame = frame_of(session, 1);
    assert_near(frame.camera.eye.x, 412, 0.01);
    assert_near(frame.camera.eye.y, 300, 0.01);
    assert_near(frame.camera.eye.z, -100 * cos(3000.0 / 110 * PI / 180), 0.01);
    assert_near(frame.lights[0].position.x, 512 - 200 * cos(75 * PI / 180), 0.01);
    assert_near(frame.lights[2].position.z, -512 - 100 * cos(75 * PI / 180), 0.01);
    session_drop(session);
}

TEST(the_demo_camera_aims_well_inside_a_sheet_of_any_shape)
{
    const char *const lines[] = {"set grid 128", "set grid 400x225", "set grid 512x64",
                                 "set grid 200x150"};
    struct session *session = session_of(&mesh_scene);
    for (size_t i = 0; i < 10 * COUNT_OF(lines); i++) {
        run(session, lines[i % COUNT_OF(lines)]);
        advance(session, 37);
        const struct frame frame = frame_of(session, 1);
        assert_between(-frame.camera.target.z / (8.0 * session->scene->grid.height), 0.1, 0.9);
    }
    session_drop(session);
}

TEST(the_deck_never_hides_the_middle_of_a_pool)
{
    const char *const lines[] = {"set size 1", "set size 2", "set size 10", "set size 100"};
    struct session *session = session_of(&pool_scene);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        run(session, lines[i]);
        const struct frame frame = frame_of(session, 1);
        const vec3s eye = frame.camera.eye;
        const float rim = setting_float(session->scene->settings, POOL_SIZE) / 2 /
                          fmaxf(fabsf(eye.x), fabsf(eye.z));
        assert_between(rim, 0, 1);
        assert_between(rim * eye.y, BASIN_DECK, INFINITY);
    }
    session_drop(session);
}

static double view_change(struct frame before, struct frame after)
{
    const vec2s middle = {{0.5f, 0.5f}};
    return glms_vec3_distance(before.camera.eye, after.camera.eye) +
           500 * glms_vec3_distance(frame_ray(&before, middle).direction,
                                    frame_ray(&after, middle).direction);
}

TEST(changing_camera_never_jumps)
{
    struct session *session = session_of(&mesh_scene);
    tarn_random random = tarn_random_seeded(5);
    for (int turn = 0; turn < 60; turn++) {
        struct frame before = frame_of(session, 1);
        press_key(session, "c");
        assert_between(view_change(before, frame_of(session, 1)), 0, 0.01);
        for (int steps = tarn_random_below(&random, 300); steps > 0; steps--) {
            advance(session, 1);
            const struct frame after = frame_of(session, 1);
            assert_between(view_change(before, after), 0, 150); /* half a turn takes 45 steps */
            before = after;
        }
    }
    session_drop(session);
}

TEST(the_pointer_picks_the_cell_that_is_drawn_under_it)
{
    struct session *session = session_of(&mesh_scene);
    run(session, "set grid 200x90");
    tarn_random random = tarn_random_seeded(2);
    for (int i = 0; i < 200; i++) {
        char line[64];
        snprintf(line, sizeof line, "camera %d %d 2500", i * 7, 15 + i % 70);
        run(session, line);
        const struct frame frame = frame_of(session, 1);
        const int x = tarn_random_below(&random, 99), z = tarn_random_below(&random, 90);
        const vec4s world = {{8.0f * (float)(x + 1), 0, -8.0f * (float)(z + 1), 1}};
        const vec4s clip = glms_mat4_mulv(frame_view_projection(&frame), world);
        const struct mouse mouse = {
            .placed = true, .position = {{0.5f + clip.x / clip.w / 2, 0.5f - clip.y / clip.w / 2}}};
        struct command_lines lines = {0};
        mesh_scene.follow_mouse(session->scene, &frame, mouse, &lines);
        struct command command;
        struct failure failure;
        assert_true(command_parse(&command, &mesh_scene, lines.line[0], NULL, &failure));
        assert_string_equal(command.spec->name, "stir");
        assert_near(argument(&command, 0), x, 0.011);
        assert_near(argument(&command, 1), z, 0.011);
    }
    session_drop(session);
}

static vec2s seen_by(const struct frame *frame, enum eye eye, vec3s point)
{
    const struct frame seen = stereo_frame(frame, eye);
    const vec4s clip = glms_mat4_mulv(frame_view_projection(&seen), glms_vec4(point, 1));
    return (vec2s){{clip.x / clip.w, clip.y / clip.w}};
}

TEST(disparity_is_level_and_changes_sign_at_the_convergence)
{
    struct session *session = session_of(&mesh_scene);
    const char *const lines[] = {"set stereo anaglyph", "set convergence 500",
                                 "set eye_separation 20", "camera 33 41 900"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        run(session, lines[i]);
    const struct frame frame = frame_of(session, 1);
    const vec3s ahead = frame_ray(&frame, (vec2s){{0.5f, 0.5f}}).direction;
    const double focal = 1 / tan(61.96 * PI / 360) / frame_aspect(&frame);
    for (int i = 0; i < 90; i++) {
        const struct ray ray =
            frame_ray(&frame, (vec2s){{(float)(i % 10) / 9, (float)(i % 7) / 6}});
        const float depth = 250.0f * (float)(1 << i % 3);
        const vec3s point =
            glms_vec3_muladds(ray.direction, depth / glms_dot(ray.direction, ahead), ray.origin);
        const vec2s disparity =
            glms_vec2_sub(seen_by(&frame, EYE_RIGHT, point), seen_by(&frame, EYE_LEFT, point));
        assert_near(disparity.x, focal * 20 * (1 / 500.0 - 1 / depth), 1e-5);
        assert_near(disparity.y, 0, 1e-5);
    }
    session_drop(session);
}

TEST(a_frame_blends_the_last_two_whole_steps)
{
    const char *const lines[] = {"set interference none", "set behaviour foam", "set damping 0.5",
                                 "set substeps 2", "poke 3 0 256"};
    struct session *session = session_of(&mesh_scene);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        run(session, lines[i]);
    assert_near(frame_of(session, 0).sheet.heights[3], 256, 0);
    advance(session, 3);
    assert_near(frame_of(session, 0).sheet.heights[3], 16, 0);
    assert_near(frame_of(session, 0.5f).sheet.heights[3], 10, 0);
    assert_near(frame_of(session, 1).sheet.heights[3], 4, 0);
    assert_int_equal(frame_of(session, 1).sheet.revision, frame_of(session, 1).sheet.revision);
    session_drop(session);
}

TEST(speed_does_not_follow_the_frame_rate)
{
    const int rates[] = {7, 30, 60, 144, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct pace pace = {0};
        uint64_t steps = 0;
        for (int frame = 0; frame < 10 * rates[i]; frame++)
            steps += pace_steps_due(&pace, 1.0 / rates[i], 30);
        assert_near((double)steps + pace.accumulator, 300, 1e-6);
        assert_in_range(pace_steps_due(&pace, 3600, 30), 7, 8);
    }
}

TEST(every_default_parses_and_prints_as_it_reads)
{
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        const struct scene_type *type = scene_types[i];
        assert_true(type->param_count <= MAX_PARAMS);
        for (size_t j = 0; j < type->param_count; j++) {
            struct command first, second;
            struct failure failure;
            char line[256] = "", again[256] = "";
            assert_true(command_parse_setting(&first, type, type->params[j].name,
                                              type->params[j].initial, NULL, &failure));
            assert_null(first.arguments[0].path);
            command_append(line, sizeof line, type, &first);
            assert_true(command_parse(&second, type, line, NULL, &failure));
            command_append(again, sizeof again, type, &second);
            assert_string_equal(line, again);
        }
    }
}

TEST(a_failed_setting_changes_nothing)
{
    struct session *session = session_of(&mesh_scene);
    const uint64_t texture = frame_of(session, 1).texture.revision;
    struct failure failure;
    size_t param;
    assert_false(session_run_line(session, "set texture no-such-file.png", &failure));
    assert_true(scene_find_param(&mesh_scene, "texture", &param, &failure));
    assert_null(session->scene->settings->values[param].path);
    assert_int_equal(frame_of(session, 1).texture.revision, texture);
    session_drop(session);
}

TEST(a_turned_camera_keeps_following_its_boat)
{
    const char *const modes[] = {"set camera demo", "set camera chase", "set camera aboard"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct session *session = session_of(&coast_scene);
        run(session, "set grid 64");
        run(session, modes[i]);
        advance(session, 100);
        const struct frame_camera before = frame_of(session, 1).camera;
        run(session, "orbit 20 0");
        const struct frame_camera after = frame_of(session, 1).camera;
        assert_near(remainder(pose_between(after.eye, after.target).yaw -
                                  pose_between(before.eye, before.target).yaw,
                              360),
                    20, 0.01);
        assert_near(i < 2 ? glms_vec3_distance(before.target, after.target)
                          : glms_vec3_distance(before.eye, after.eye),
                    0, 1e-3);
        run(session, "zoom 1.2");
        advance(session, 400);
        const struct frame_camera later = frame_of(session, 1).camera;
        struct report_body boat;
        assert_true(coast_scene.body(session->scene, 0, &boat));
        assert_between(glms_vec3_distance(later.target, after.target), 20, 100);
        assert_between(hypotf(later.target.x - boat.position.x, later.target.z - boat.position.z),
                       0, 14);
        session_drop(session);
    }
}

/* Runs for ten minutes on a display of 60 Hz, with these milliseconds for each level. Returns the
 * late frames. */
static int late_frames_with(const double *costs, struct headroom *headroom)
{
    int late = 0;
    for (int i = 0; i < 36000; i++) {
        const double seconds = i % 1000 == 999 ? 0.5 : ceil(costs[headroom->level] * 0.06) / 60;
        late += costs[headroom->level] > 17;
        headroom_note(headroom, seconds);
    }
    return late;
}

TEST(quality_steps_up_as_far_as_there_is_time_and_seldom_tries_further)
{
    const double devices[][3] = {{40, 60, 300}, {15, 20, 90}, {6, 8, 40}, {1, 2, 9}};
    const enum headroom_level wanted[] = {HEADROOM_NONE, HEADROOM_NONE, HEADROOM_ANTIALIASING,
                                          HEADROOM_HIGH_QUALITY};
    for (int i = 0; i < 4; i++) {
        struct headroom headroom = {0};
        assert_true(late_frames_with(devices[i], &headroom) < 50 || i == 0);
        assert_int_equal(headroom.level, wanted[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quality_steps_up_as_far_as_there_is_time_and_seldom_tries_further),
        cmocka_unit_test(the_demo_camera_is_where_the_demo_has_it),
        cmocka_unit_test(the_demo_camera_aims_well_inside_a_sheet_of_any_shape),
        cmocka_unit_test(the_deck_never_hides_the_middle_of_a_pool),
        cmocka_unit_test(changing_camera_never_jumps),
        cmocka_unit_test(the_pointer_picks_the_cell_that_is_drawn_under_it),
        cmocka_unit_test(disparity_is_level_and_changes_sign_at_the_convergence),
        cmocka_unit_test(a_frame_blends_the_last_two_whole_steps),
        cmocka_unit_test(speed_does_not_follow_the_frame_rate),
        cmocka_unit_test(every_default_parses_and_prints_as_it_reads),
        cmocka_unit_test(a_failed_setting_changes_nothing),
        cmocka_unit_test(a_turned_camera_keeps_following_its_boat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
