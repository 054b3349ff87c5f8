/* What draw.h gives a renderer. The bindings' tests draw it, and compare that with samples. */
#include "sim/worlds.h"

static double half_at(const tarn_texture *texture, int layer, int x, int z, int channel)
{
    const uint16_t *halves =
        (const uint16_t *)texture->texels + (size_t)layer * texture->layer_bytes / 2;
    const int half = halves[4 * (z * texture->width + x) + channel], exponent = half >> 10 & 31;
    return (half >> 15 ? -1 : 1) * (exponent ? ldexp(1024 + (half & 1023), exponent - 25) : 0);
}

static tarn_drawing *drawing_of(tarn_world *world, struct ledger *ledger)
{
    tarn_drawing_def def = tarn_drawing_default_def();
    def.world = world;
    def.runtime = ledger_runtime(ledger);
    tarn_drawing *drawing;
    assert_ok(tarn_drawing_create(&def, &drawing));
    return drawing;
}

static unsigned changed_kinds(tarn_drawing *drawing, const tarn_draw_view *view)
{
    assert_ok(tarn_drawing_update(drawing, view));
    unsigned kinds = 0;
    for (int i = 0; i < TARN_TEXTURE_KINDS; i++)
        kinds |= tarn_drawing_frame(drawing)->textures[i].changed_layers ? 1u << i : 0;
    return kinds;
}

static tarn_world *windy_world(void)
{
    tarn_world_def def = calm_def(20, 50, 3);
    def.weather.wind = 9;
    return make_world(def, beach);
}

TEST(only_what_has_changed_is_marked_and_drawing_changes_no_result)
{
    tarn_world *world = windy_world(), *unseen = windy_world();
    struct ledger ledger = {0};
    tarn_drawing *drawing = drawing_of(world, &ledger);
    const int calls = ledger.calls;
    tarn_draw_view view = tarn_draw_default_view();
    assert_int_equal(changed_kinds(drawing, &view), (1 << TARN_TEXTURE_KINDS) - 1);
    assert_int_equal(changed_kinds(drawing, &view), 0);
    view.eye.x = 300;
    assert_int_equal(changed_kinds(drawing, &view), 1 << TARN_TEXTURE_INSTANCES);
    unsigned changed = 0;
    for (int i = 0; i < 5; i++) {
        assert_ok(tarn_world_step(world, 1));
        changed |= changed_kinds(drawing, &view);
    }
    assert_int_equal(changed, 1 << TARN_TEXTURE_DISPLACEMENTS | 1 << TARN_TEXTURE_SLOPES |
                                  1 << TARN_TEXTURE_FLOW);
    assert_ok(tarn_world_step(unseen, 5));
    assert_true(water_at(world, 1, -9).height == water_at(unseen, 1, -9).height);
    assert_ok(tarn_world_set_land(world, (tarn_flow_area){3, 4, 1, 1}, &(float){2.5f}));
    assert_true(changed_kinds(drawing, &view) & 1 << TARN_TEXTURE_BED);
    const int margin = tarn_world_describe(world).margin;
    const tarn_texture *bed = &tarn_drawing_frame(drawing)->textures[TARN_TEXTURE_BED];
    assert_true(half_at(bed, 0, margin + 3, margin + 4, 0) == 2.5);
    assert_int_equal(ledger.calls, calls);
    tarn_drawing_destroy(drawing);
    assert_int_equal(ledger.held, 0);
    tarn_world_destroy(world);
    tarn_world_destroy(unseen);
}

TEST(wakes_are_written_when_they_have_changed_and_are_in_view)
{
    tarn_ocean_def sea = tarn_ocean_default_def();
    sea.ripple_cells = 64;
    sea.extra_windows = 1;
    tarn_drawing_def def = tarn_drawing_default_def();
    def.without_textures = 1 << TARN_TEXTURE_FOAM | 1 << TARN_TEXTURE_SLOPES;
    tarn_drawing *drawing;
    assert_ok(tarn_ocean_create(&sea, &def.ocean));
    assert_ok(tarn_drawing_create(&def, &drawing));
    const tarn_draw_frame *frame = tarn_drawing_frame(drawing);
    const tarn_texture *wakes = &frame->textures[TARN_TEXTURE_WAKES];
    assert_int_equal(frame->textures[TARN_TEXTURE_SLOPES].width, 1);
    const tarn_draw_view all = tarn_draw_default_view();
    tarn_draw_view near_origin = all; /* a box, 100 m each way */
    near_origin.view_projection[0] = near_origin.view_projection[9] = 0.01f;
    near_origin.view_projection[15] = 1;
    changed_kinds(drawing, &all);
    assert_int_equal(frame->window_count, 0);

    assert_ok(tarn_ocean_follow(def.ocean, 1, (tarn_place){500, 0}));
    for (int i = 1; i <= 2; i++) {
        assert_ok(tarn_ocean_splash(def.ocean, (tarn_place){0, 0}, 0.1f, 4));
        assert_ok(tarn_ocean_splash(def.ocean, (tarn_place){500, 0}, 0.2f, 4));
        changed_kinds(drawing, &near_origin);
        assert_true(frame->window_count == 1 && wakes->changed_layers == 1);
        changed_kinds(drawing, &all);
        assert_true(frame->window_count == 2 && wakes->changed_layers == 2);
        assert_near(half_at(wakes, 1, 32, 32, 2), 0.2 * i, 0.02);
    }
    /* A sudden change of weather is seen though no time has passed. */
    sea.wind_direction = 90;
    assert_ok(tarn_ocean_set_weather(def.ocean, &sea, 0));
    assert_int_equal(changed_kinds(drawing, &all), 1 << TARN_TEXTURE_DISPLACEMENTS);
    tarn_drawing_destroy(drawing);
    tarn_ocean_destroy(def.ocean);
}

TEST(a_restored_world_is_drawn_as_it_was)
{
    static unsigned char saved[1 << 23];
    tarn_world *world = windy_world(), *twin = windy_world();
    struct ledger ledger = {0};
    tarn_drawing *drawing = drawing_of(world, &ledger), *fresh = drawing_of(twin, &ledger);
    const tarn_draw_view view = tarn_draw_default_view();
    size_t size;
    assert_ok(tarn_world_step(twin, 9));
    assert_ok(tarn_world_save(twin, saved, sizeof saved, &size));
    assert_ok(tarn_world_pour(world, (tarn_place){0, 0}, 9, 99));
    assert_ok(tarn_world_step(world, 9));
    changed_kinds(drawing, &view);
    assert_ok(tarn_world_restore(world, saved, size, NULL, 0));
    changed_kinds(drawing, &view);
    changed_kinds(fresh, &view);
    const tarn_texture *got = &tarn_drawing_frame(drawing)->textures[TARN_TEXTURE_FLOW],
                       *wanted = &tarn_drawing_frame(fresh)->textures[TARN_TEXTURE_FLOW];
    const int x = got->width / 2, z = got->height / 2;
    assert_near(half_at(got, 1, x, z, 2) + half_at(got, 3, x, z, 2),
                half_at(wanted, 1, x, z, 2) + half_at(wanted, 3, x, z, 2), 1e-3);
    tarn_drawing_destroy(drawing);
    tarn_drawing_destroy(fresh);
    tarn_world_destroy(world);
    tarn_world_destroy(twin);
}

TEST(tiles_cover_each_place_in_reach_once_and_are_finest_near_the_eye)
{
    tarn_world *world = windy_world();
    struct ledger ledger = {0};
    tarn_drawing *drawing = drawing_of(world, &ledger);
    const tarn_draw_frame *frame = tarn_drawing_frame(drawing);
    const tarn_tile *tiles = frame->textures[TARN_TEXTURE_INSTANCES].texels;
    tarn_random random = tarn_random_seeded(3);
    for (int trial = 0; trial < 200; trial++) {
        tarn_draw_view view = tarn_draw_default_view();
        view.reach = trial % 2 ? 200000 : 4000;
        view.eye.x = tarn_random_between(&random, -5000, 5000);
        view.eye.y = tarn_random_between(&random, -5, 20);
        assert_ok(tarn_drawing_update(drawing, &view));
        const float away = view.reach * powf(tarn_random_between(&random, 0, 1), 6),
                    x = view.eye.x + away * cosf((float)trial), z = away * sinf((float)trial);
        int covering = 0;
        for (const tarn_tile *tile = tiles; tile < tiles + frame->tile_count; tile++) {
            if (x < tile->x || x >= tile->x + tile->side || z < tile->z ||
                z >= tile->z + tile->side)
                continue;
            covering++;
            assert_true(tile->step <= 0.125 + (away + 20) / (2.5 * frame->quads));
        }
        assert_int_equal(covering, 1);
    }
    tarn_drawing_destroy(drawing);
    tarn_world_destroy(world);
}

TEST(a_sheet_has_its_waters_heights_and_a_bad_view_is_refused)
{
    tarn_pool *pool;
    const tarn_pool_def pool_def = tarn_pool_default_def();
    assert_ok(tarn_pool_create(&pool_def, &pool));
    assert_ok(
        tarn_pool_drop(pool, (float)pool_def.width / 2, (float)pool_def.height / 2, 20, 0.2f));
    const tarn_drawing_def def = {.sheet = tarn_pool_water(pool), 9, 7, 0.1f, .quads = 8};
    tarn_drawing *drawing;
    tarn_draw_view view = tarn_draw_default_view();
    assert_ok(tarn_drawing_create(&def, &drawing));
    assert_ok(tarn_drawing_update(drawing, &view));
    const double height = sample_at(def.sheet, 0.2, -0.1).height;
    assert_true(height > 0.05);
    assert_near(half_at(&tarn_drawing_frame(drawing)->textures[TARN_TEXTURE_WAKES], 0, 6, 2, 2),
                height, 2e-4);
    tarn_refusal refusal;
    view.blend = NAN;
    assert_int_equal(tarn_drawing_update(drawing, &view), TARN_ERROR_ARGUMENT);
    assert_int_equal(tarn_draw_view_check(&view, &refusal), TARN_ERROR_ARGUMENT);
    assert_string_equal(refusal.field, "blend");
    tarn_drawing_destroy(drawing);
    tarn_pool_destroy(pool);
}

TEST(every_instruction_set_writes_the_same_half_floats)
{
    tarn_ocean *ocean;
    tarn_ocean_def ocean_def = tarn_ocean_default_def();
    ocean_def.ripple_cells = 64;
    assert_ok(tarn_ocean_create(&ocean_def, &ocean));
    assert_ok(tarn_ocean_splash(ocean, (tarn_place){1, 2}, 0.5f, 1));
    assert_ok(tarn_ocean_step(ocean, 5));
    tarn_drawing *drawings[TARN_SIMD_AVX512 + 1] = {0};
    const tarn_draw_view view = tarn_draw_default_view();
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_AVX512; simd++) {
        const tarn_drawing_def def = {.ocean = ocean,
                                      .quads = 8,
                                      .runtime.simd = simd,
                                      .without_textures = 1u << TARN_TEXTURE_FOAM};
        if (tarn_drawing_create(&def, &drawings[simd]) != TARN_OK)
            continue;
        assert_ok(tarn_drawing_update(drawings[simd], &view));
        const tarn_texture *got = tarn_drawing_frame(drawings[simd])->textures,
                           *wanted = tarn_drawing_frame(drawings[TARN_SIMD_SCALAR])->textures;
        for (int kind = TARN_TEXTURE_DISPLACEMENTS; kind <= TARN_TEXTURE_WAKES; kind++)
            assert_memory_equal(got[kind].texels, wanted[kind].texels,
                                got[kind].layer_bytes * (size_t)got[kind].layers);
    }
    assert_non_null(drawings[TARN_SIMD_SCALAR]);
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_AVX512; simd++)
        tarn_drawing_destroy(drawings[simd]);
    tarn_ocean_destroy(ocean);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_has_changed_is_marked_and_drawing_changes_no_result),
        cmocka_unit_test(wakes_are_written_when_they_have_changed_and_are_in_view),
        cmocka_unit_test(a_restored_world_is_drawn_as_it_was),
        cmocka_unit_test(tiles_cover_each_place_in_reach_once_and_are_finest_near_the_eye),
        cmocka_unit_test(a_sheet_has_its_waters_heights_and_a_bad_view_is_refused),
        cmocka_unit_test(every_instruction_set_writes_the_same_half_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
