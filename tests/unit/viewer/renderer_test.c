/* The renderer draws whatever it is given, and compiles no more than that needs. */
#include "viewer/sessions.h"

#include "app/batch/offscreen.h"
#include "app/batch/readback.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { SIDE = 64 };

static struct offscreen *offscreen;
static uint64_t revision;

struct colour {
    int red, green, blue;
};

static void draw(const struct frame *frame, uint8_t *pixels)
{
    struct failure failure;
    if (!offscreen)
        offscreen = offscreen_create(&failure);
    assert_non_null(offscreen);
    struct render_error error = {0};
    const bool drawn = renderer_draw(offscreen_renderer(offscreen), frame, TO_MEMORY, &error);
    assert_string_equal(drawn ? "" : error.message, "");
    struct readback readback = {0};
    readback_start(&readback, offscreen_renderer(offscreen), frame->size);
    assert_true(readback_collect(&readback, pixels, &failure));
    readback_destroy(&readback);
}

/* A card two metres wide that faces the camera, over flat water, with the sun behind the camera. */
static struct colour draw_card(struct frame_material material, const uint8_t *colour, int column)
{
    static const float flat[16];
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    struct frame_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        const vec2s uv = {{(float)(i & 1), (float)(i >> 1)}};
        vertices[i] = (struct frame_vertex){{{2 * uv.x - 1, 1 + 2 * uv.y, 0}}, GLMS_ZUP, uv,
                                            {colour[0], colour[1], colour[2]}, 255,      255};
    }
    const struct frame_object card = {
        GLMS_MAT4_IDENTITY, {vertices, 4, indices, 6, ++revision}, material, PASS_ABOVE};
    const struct frame frame = {
        .size = {SIDE, SIDE},
        .camera = {{{0, 2, 3}}, {{0, 2, 0}}, 30, 0.1f, 100},
        .look = LOOK_REALISTIC,
        .world = {QUALITY_LOW,
                  {.sun = {{0, 0.2f, 0.9798f}}, .exposure = -2, .reach = 5, .period = 1},
                  {.heights = {flat, 1, 4, {4, 4}, {{-3, -3}}, 2, 1},
                   .steepness = 1,
                   .eye_height = 2,
                   .absorption = {{1, 1, 1}},
                   .caustic_depth = 1},
                  &card,
                  1}};
    uint8_t pixels[SIDE][SIDE][4];
    draw(&frame, &pixels[0][0][0]);
    const uint8_t *pixel = pixels[SIDE - 8][column];
    return (struct colour){pixel[0], pixel[1], pixel[2]};
}

static void assert_alike(struct colour a, struct colour b)
{
    assert_near(a.red, b.red, 3);
    assert_near(a.green, b.green, 3);
    assert_near(a.blue, b.blue, 3);
}

static const uint8_t white[] = {255, 255, 255}, orange[] = {255, 128, 64};

TEST(a_base_colour_is_the_same_from_a_value_a_vertex_or_a_texture)
{
    const struct frame_material plain = {.colour = {{1, 1, 1}}, .roughness = 1};
    const struct colour by_vertex = draw_card(plain, orange, 8);
    assert_true(by_vertex.red > by_vertex.green + 40 && by_vertex.green > by_vertex.blue + 20);

    struct frame_material material = plain;
    material.colour = (vec3s){{1, 0.216f, 0.051f}};
    assert_alike(draw_card(material, white, 8), by_vertex);

    /* Orange on the left, and white on the right. */
    uint8_t pixels[8][4];
    for (int i = 0; i < 8 * 4; i++)
        pixels[i / 4][i % 4] = i < 16 && i % 4 < 3 ? orange[i % 4] : 255;
    material = plain;
    material.texture = (struct frame_image){&pixels[0][0], {8, 1}, ++revision};
    assert_alike(draw_card(material, white, 8), by_vertex);
    assert_alike(draw_card(material, white, SIDE - 8), draw_card(plain, white, SIDE - 8));
}

TEST(smooth_metal_shows_its_surroundings_and_rough_metal_the_sun)
{
    /* Below the middle, the card mirrors the ground, far from the sun's image. */
    struct frame_material material = {.colour = {{1, 1, 1}}, .roughness = 1};
    const int matt = draw_card(material, white, 8).red;
    material.metalness = 1;
    const int rough = draw_card(material, white, 8).red;
    material.roughness = 0;
    const int smooth = draw_card(material, white, 8).red;
    assert_true(smooth + 20 < rough && rough < matt);
}

enum { WIDE = 256, HIGH = 144 };

/* The mean difference of two pictures, in a square of 5 pixels about where a point is seen. */
static double change_at(const struct frame *frame, uint8_t pictures[2][HIGH][WIDE][4], vec3s point)
{
    const vec4s clip = glms_mat4_mulv(frame_view_projection(frame), glms_vec4(point, 1));
    const int column = (int)((clip.x / clip.w + 1) * WIDE / 2),
              row = (int)((1 - clip.y / clip.w) * HIGH / 2);
    assert_true(column >= 2 && column < WIDE - 2 && row >= 2 && row < HIGH - 2);
    double sum = 0;
    for (int i = 0; i < 5 * 5 * 3; i++)
        sum += abs(pictures[0][row + i / 15 - 2][column + i / 3 % 5 - 2][i % 3] -
                   pictures[1][row + i / 15 - 2][column + i / 3 % 5 - 2][i % 3]);
    return sum / (5 * 5 * 3);
}

TEST(cascades_a_flow_a_height_field_and_a_bed_are_one_surface)
{
    struct session *shore = session_of(scene_types[SCENE_INDEX_shore]),
                   *ocean = session_of(scene_types[SCENE_INDEX_ocean]);
    run(shore, "set grid 112");
    run(shore, "set rainfall 1"); /* which takes the last of the samplers */
    run(shore, "camera 0 40 420 -150 0 0");
    struct frame frame, sea;
    struct failure failure;
    assert_true(session_describe(shore, (struct view){{WIDE, HIGH}, 1}, &frame, &failure));
    frame.world.foliage.count = 0;

    /* Only the cascades change from one picture to the other. */
    static uint8_t pictures[2][HIGH][WIDE][4];
    for (int i = 0; i < 2; i++) {
        assert_true(session_advance(ocean, 90, SHOW_NEWEST, &failure));
        assert_true(session_describe(ocean, (struct view){{WIDE, HIGH}, 1}, &sea, &failure));
        memcpy(frame.world.water.ocean.cascades, sea.world.water.ocean.cascades,
               sizeof sea.world.water.ocean.cascades);
        frame.world.water.ocean.displacements = sea.world.water.ocean.displacements;
        draw(&frame, &pictures[i][0][0][0]);
    }
    assert_true(change_at(&frame, pictures, (vec3s){{-380, 0, 60}}) > 1);  /* the open sea */
    assert_true(change_at(&frame, pictures, (vec3s){{-220, 0, 120}}) > 1); /* over the flow */
    assert_true(change_at(&frame, pictures, (vec3s){{40, 20, -70}}) == 0); /* hills */
    session_drop(shore);
    session_drop(ocean);
}

/* Returns how many times it was postponed. */
static int draw_patiently(struct renderer *renderer, struct session *session)
{
    struct frame frame;
    struct failure failure;
    struct render_error error;
    assert_true(session_describe(session, (struct view){{SIDE, SIDE}, 1}, &frame, &failure));
    for (int postponed = 0;; postponed++) {
        assert_true(renderer_draw(renderer, &frame, TO_MEMORY, &error));
        if (!renderer_has_postponed(renderer))
            return postponed;
    }
}

TEST(a_scenes_programs_are_submitted_together_and_shared_between_qualities)
{
    draw_card((struct frame_material){0}, white, 0); /* which makes the context */
    struct renderer *renderer = renderer_create_in_context();
    struct session *session = session_of(scene_types[SCENE_INDEX_pool]);
    renderer_allow_postponing(renderer, true);
    run(session, "set quality low");
    assert_true(draw_patiently(renderer, session) > 0);
    const size_t programs = renderer_program_count(renderer);
    assert_int_equal(draw_patiently(renderer, session), 0);
    run(session, "set quality medium");
    draw_patiently(renderer, session);
    printf("%zu programs, and %zu more at medium quality\n", programs,
           renderer_program_count(renderer) - programs);
    assert_true(renderer_program_count(renderer) - programs < programs);
    session_drop(session);
    renderer_destroy(renderer);
}

/* The last three of twelve consecutive frames. */
static void film(const char *const *lines, enum frame_antialiasing antialiasing,
                 uint8_t pictures[3][HIGH][WIDE][4])
{
    struct session *ocean = session_of(scene_types[SCENE_INDEX_ocean]);
    while (*lines)
        run(ocean, *lines++);
    advance(ocean, 60);
    offscreen_destroy(offscreen);
    offscreen = NULL;
    for (int i = 0; i < 12; i++) {
        struct frame frame;
        struct failure failure;
        advance(ocean, 1);
        assert_true(session_describe(ocean, (struct view){{WIDE, HIGH}, 1}, &frame, &failure));
        frame.antialiasing = antialiasing;
        if (i >= 9 || antialiasing == ANTIALIAS_TEMPORAL)
            draw(&frame, &pictures[i % 3][0][0][0]);
    }
    session_drop(ocean);
    offscreen_destroy(offscreen);
    offscreen = NULL;
}

TEST(temporal_antialiasing_lessens_the_shimmer_and_leaves_no_ghosts)
{
    static uint8_t pictures[3][3][HIGH][WIDE][4];
    const enum frame_antialiasing ways[] = {ANTIALIAS_PLAIN, ANTIALIAS_TEMPORAL, ANTIALIAS_OFFLINE};
    double shimmer[2] = {0}, wrong_pixels[2] = {0};
    for (int way = 0; way < 3; way++)
        film(WORDS("set vehicles speedboat", "set wind 8", "set camera chase", "orbit 100 0"),
             ways[way], pictures[way]);
    for (int way = 0; way < 2; way++) {
        for (int i = 0; i < HIGH * WIDE; i++) {
            int greens[3];
            for (int j = 0; j < 3; j++)
                greens[j] = pictures[way][j][i / WIDE][i % WIDE][1];
            shimmer[way] += abs(greens[0] - 2 * greens[1] + greens[2]);
            wrong_pixels[way] += abs(greens[2] - pictures[2][2][i / WIDE][i % WIDE][1]) > 40;
        }
    }
    assert_true(shimmer[1] < 0.85 * shimmer[0]);
    assert_true(wrong_pixels[1] < wrong_pixels[0]);
}

/* A driver keeps some memory for good, which would look leaked once the driver was unloaded. */
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_base_colour_is_the_same_from_a_value_a_vertex_or_a_texture),
        cmocka_unit_test(smooth_metal_shows_its_surroundings_and_rough_metal_the_sun),
        cmocka_unit_test(a_scenes_programs_are_submitted_together_and_shared_between_qualities),
        cmocka_unit_test(temporal_antialiasing_lessens_the_shimmer_and_leaves_no_ghosts),
        cmocka_unit_test(cascades_a_flow_a_height_field_and_a_bed_are_one_surface),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    offscreen_destroy(offscreen);
    return failed;
}
