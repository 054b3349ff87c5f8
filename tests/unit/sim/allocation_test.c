/* Each allocation fails in turn. The pool's, the shapes' and the foam's are tested beside those. */
#include "sim/grids.h"

typedef tarn_result job(const tarn_runtime *runtime);

static void fail_each_in_turn(job *work, int minimum)
{
    tarn_result result = TARN_ERROR_MEMORY;
    int fail_at = 0;
    while (result != TARN_OK) {
        struct ledger ledger = {.fail_at = ++fail_at};
        const tarn_runtime runtime = ledger_runtime(&ledger);
        result = work(&runtime);
        assert_int_equal(ledger.held, 0);
        assert_int_equal(result, ledger.calls < fail_at ? TARN_OK : TARN_ERROR_MEMORY);
    }
    assert_true(fail_at > minimum);
}

static tarn_result shape_water(const tarn_runtime *runtime, tarn_edges edges, bool by_map)
{
    tarn_grid_def def = def_of(400, 380, TARN_RULE_WAVE, 0.9f);
    def.edges = edges;
    def.runtime = *runtime;
    const tarn_stroke stroke = {{5, 5}, {9, 9}, 2};
    tarn_grid *grid = NULL;
    tarn_result result = tarn_grid_create(&def, &grid);
    if (result == TARN_OK)
        result = by_map ? tarn_grid_set_mask(grid, (tarn_mask){(const uint8_t[]){0, 255}, 2, 1})
                        : tarn_grid_paint_speed(grid, stroke, 0.5f);
    if (result == TARN_OK)
        result = by_map ? tarn_grid_set_speeds(grid, (tarn_speed_map){(const float[]){0.5f}, 1, 1})
                        : tarn_grid_paint_walls(grid, stroke, true);
    if (grid) { /* it still works */
        assert_ok(tarn_grid_drop(grid, 300, 100, 3, 1));
        assert_ok(tarn_grid_step(grid, 2));
        assert_true(tarn_grid_max_height(grid) > 0);
    }
    tarn_grid_destroy(grid);
    return result;
}

static tarn_result map_absorbing_water(const tarn_runtime *runtime)
{
    return shape_water(runtime, TARN_EDGES_ABSORB, true);
}

static tarn_result paint_wrapping_water(const tarn_runtime *runtime)
{
    return shape_water(runtime, TARN_EDGES_WRAP, false);
}

static tarn_result scatter_and_measure(const tarn_runtime *runtime)
{
    tarn_vec3 points[9];
    size_t count;
    const tarn_result result =
        tarn_scatter(&(tarn_scatter_def){4, 4, 1, .runtime = *runtime}, points, 9, &count);
    return result == TARN_OK ? tarn_shore_from_samples((float[]){1, 1, -1, 1}, 2, 2, 1, runtime)
                             : result;
}

static tarn_result launch_a_fleet(const tarn_runtime *runtime, tarn_shape_kind kind)
{
    tarn_sea_def def = tarn_sea_default_def();
    def.waves.width = def.waves.height = 64;
    def.waves.budget = 256;
    def.waves.runtime = *runtime;
    def.wind = 3;
    tarn_sea *sea = NULL;
    tarn_shape *hull = NULL;
    tarn_result result = tarn_sea_create(&def, &sea);
    if (result == TARN_OK)
        result =
            tarn_shape_create(&(tarn_shape_def){kind, {1, 0.5f, 2}, .runtime = *runtime}, &hull);
    for (int i = 0; i < 5 && result == TARN_OK; i++) {
        tarn_body_id id;
        result = tarn_sea_add_body(
            sea, &(tarn_body_def){hull, 0.5f, {(float)(3 * i - 6), 0, 0}, {0, 0, 0, 1}}, &id);
        assert_ok(tarn_sea_step(sea, 1));
    }
    tarn_sea_destroy(sea);
    tarn_shape_destroy(hull);
    return result;
}

static tarn_result launch_boxes(const tarn_runtime *runtime)
{
    return launch_a_fleet(runtime, TARN_SHAPE_BOX);
}

static tarn_result launch_capsules(const tarn_runtime *runtime)
{
    return launch_a_fleet(runtime, TARN_SHAPE_CAPSULE);
}

static tarn_result ripple_round_an_island(const tarn_runtime *runtime)
{
    tarn_ripples_def def = tarn_ripples_default_def();
    def.size = 32;
    def.runtime = *runtime;
    tarn_ripples *ripples = NULL;
    tarn_result result = tarn_ripples_create(&def, &ripples);
    if (result == TARN_OK) {
        result = tarn_ripples_set_land(ripples, &(tarn_land_mask){(const uint8_t[]){255}, 1, 1});
        assert_ok(tarn_ripples_drop(ripples, 2, 2, 0.1f, 1));
        assert_ok(tarn_ripples_step(ripples, 2));
    }
    tarn_ripples_destroy(ripples);
    return result;
}

static tarn_world_def small_world(const tarn_runtime *runtime)
{
    static const float land[] = {-5, -5, -5, 1};
    tarn_world_def def = tarn_world_default_def();
    def.land = (tarn_terrain){land, 2, 2, 4};
    def.wake_windows = 3;
    def.wake_cells = 32;
    def.runtime = *runtime;
    return def;
}

/* It has five boats, which a second world must find room for. */
static tarn_result make_and_restore_a_world(const tarn_runtime *runtime)
{
    static unsigned char snapshot[1 << 21];
    const tarn_world_def def = small_world(runtime);
    tarn_shape *hull = NULL;
    assert_ok(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {1, 0.5f, 2}}, &hull));
    tarn_world *world = NULL, *other = NULL;
    tarn_result result = tarn_world_create(&def, &world);
    for (int i = 0; i < 5 && result == TARN_OK; i++) {
        tarn_body_id id;
        result = tarn_world_add_body(
            world, &(tarn_body_def){hull, 0.5f, {(float)(3 * i), 0, -9}, {0, 0, 0, 1}}, &id);
        assert_ok(tarn_world_step(world, 2));
    }
    if (result == TARN_OK)
        result = tarn_world_create(&def, &other);
    if (result == TARN_OK) {
        size_t size;
        assert_ok(tarn_world_save(world, snapshot, sizeof snapshot, &size));
        result = tarn_world_restore(other, snapshot, size, (const tarn_shape *[]){hull}, 1);
        assert_ok(tarn_world_step(other, 2));
    }
    tarn_world_destroy(world);
    tarn_world_destroy(other);
    tarn_shape_destroy(hull);
    return result;
}

static tarn_result draw_a_world_with_spray(const tarn_runtime *runtime)
{
    const tarn_world_def world = small_world(&(tarn_runtime){0});
    tarn_spray_def spray_def = tarn_spray_default_def();
    tarn_drawing_def def = tarn_drawing_default_def();
    def.runtime = spray_def.runtime = *runtime;
    def.mipmaps = true;
    assert_ok(tarn_world_create(&world, &def.world));
    tarn_spray *spray;
    tarn_drawing *drawing = NULL;
    tarn_result result = tarn_spray_create(&spray_def, &spray);
    def.spray = spray;
    if (result == TARN_OK)
        result = tarn_drawing_create(&def, &drawing);
    tarn_drawing_destroy(drawing);
    tarn_spray_destroy(spray);
    tarn_world_destroy(def.world);
    return result;
}

static tarn_result draw_a_dispersive_flow(const tarn_runtime *runtime)
{
    tarn_flow_def flow_def = tarn_flow_default_def();
    tarn_drawing_def def = tarn_drawing_default_def();
    flow_def.width = flow_def.height = def.columns = def.rows = 16;
    flow_def.dispersion = 1;
    def.runtime = flow_def.runtime = *runtime;
    def.spacing = 1;
    tarn_flow *flow = NULL;
    tarn_drawing *drawing = NULL;
    tarn_result result = tarn_flow_create(&flow_def, &flow);
    def.sheet = tarn_flow_water(flow);
    if (result == TARN_OK)
        result = tarn_drawing_create(&def, &drawing);
    tarn_drawing_destroy(drawing);
    tarn_flow_destroy(flow);
    return result;
}

static tarn_result draw_an_ocean(const tarn_runtime *runtime)
{
    const tarn_ocean_def ocean = tarn_ocean_default_def();
    tarn_drawing_def def = tarn_drawing_default_def();
    tarn_drawing *drawing;
    def.runtime = *runtime;
    assert_ok(tarn_ocean_create(&ocean, &def.ocean));
    const tarn_result result = tarn_drawing_create(&def, &drawing);
    tarn_drawing_destroy(drawing);
    tarn_ocean_destroy(def.ocean);
    return result;
}

TEST(in_water_of_any_shape)
{
    fail_each_in_turn(map_absorbing_water, 8);
    fail_each_in_turn(paint_wrapping_water, 7);
}

TEST(on_land)
{
    fail_each_in_turn(scatter_and_measure, 2);
}

TEST(at_sea)
{
    fail_each_in_turn(launch_boxes, 12);
    fail_each_in_turn(launch_capsules, 12);
    fail_each_in_turn(ripple_round_an_island, 3);
    fail_each_in_turn(make_and_restore_a_world, 20);
}

TEST(in_drawings)
{
    fail_each_in_turn(draw_an_ocean, 5);
    fail_each_in_turn(draw_a_world_with_spray, 6);
    fail_each_in_turn(draw_a_dispersive_flow, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_water_of_any_shape),
        cmocka_unit_test(on_land),
        cmocka_unit_test(at_sea),
        cmocka_unit_test(in_drawings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
