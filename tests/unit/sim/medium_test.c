/* Edges, walls and speeds, against what waves are known to do. */
#include "sim/grids.h"

static tarn_grid *grid_with(int width, int height, tarn_rule rule, float damping, tarn_edges edges)
{
    tarn_grid_def def = def_of(width, height, rule, damping);
    def.edges = edges;
    return grid_of(def);
}

static tarn_stroke line(float x0, float z0, float x1, float z1, float radius)
{
    return (tarn_stroke){{x0, z0}, {x1, z1}, radius};
}

/* What a grid has that open water, in the middle of `sea`, has not. */
static double echo_energy(const tarn_grid *grid, const tarn_grid *sea)
{
    const int side = tarn_grid_heights(grid).width,
              inset = (tarn_grid_heights(sea).width - side) / 2;
    double energy = 0;
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            energy += pow(cell(grid, x, z) - cell(sea, x + inset, z + inset), 2);
    return energy;
}

TEST(absorbing_edges_echo_under_2_percent_of_what_reflecting_ones_do)
{
    static const float pulses[][3] = {{48, 48, 4}, {48, 48, 12}, {13, 20, 3}, {48, 48, 0}};
    for (int i = 0; i < 8; i++) {
        const tarn_rule rule = i < 4 ? TARN_RULE_WAVE : TARN_RULE_RIPPLE;
        const float *pulse = pulses[i % 4];
        tarn_grid *grids[] = {grid_with(96, 96, rule, 0.999f, TARN_EDGES_ABSORB),
                              grid_with(96, 96, rule, 0.999f, TARN_EDGES_REFLECT),
                              grid_with(496, 496, rule, 0.999f, TARN_EDGES_FIXED)};
        for (int j = 0; j < 3; j++) {
            const float inset = j == 2 ? 200 : 0;
            const tarn_brush brush = {TARN_BRUSH_SINE_BLOB, fmaxf(pulse[2], 1), 10, pulse[2] > 0};
            assert_ok(tarn_grid_brush(grids[j], pulse[0] + inset, pulse[1] + inset, &brush));
        }
        double absorbed = 0, reflected = 0;
        for (int round = 0; round < 25; round++) {
            for (int j = 0; j < 3; j++)
                assert_ok(tarn_grid_step(grids[j], 16));
            absorbed += echo_energy(grids[0], grids[2]);
            reflected += echo_energy(grids[1], grids[2]);
        }
        print_message("echo: %.4f%%\n", 100 * absorbed / reflected);
        assert_between(absorbed / reflected, 0, 0.02);
        for (int j = 0; j < 3; j++)
            tarn_grid_destroy(grids[j]);
    }
}

TEST(wrapping_water_is_the_same_wherever_it_is_disturbed)
{
    for (int i = 0; i < 4; i++) {
        const int width = i < 2 ? 37 : 600, height = i < 2 ? 22 : 290;
        tarn_grid *grids[2];
        for (int j = 0; j < 2; j++) {
            const float x = j ? 15 : 0, z = j ? 9 : 0;
            grids[j] = grid_with(width, height, i % 2 ? TARN_RULE_RIPPLE : TARN_RULE_WAVE, 0.99f,
                                 TARN_EDGES_WRAP);
            assert_ok(tarn_grid_paint_walls(grids[j], line(x - 4, z + 5, x + 3, z + 7, 0), true));
            assert_ok(tarn_grid_paint_speed(grids[j], line(x + 6, z, x + 6, z, 3), 0.5f));
            assert_ok(tarn_grid_drop(grids[j], x + 1, z - 0.5f, 4, 10));
            assert_ok(tarn_grid_poke_line(grids[j], (tarn_place){x - 2, z},
                                          (tarn_place){x + 2, z - 2}, 1));
            assert_ok(tarn_grid_smooth(grids[j]));
            assert_ok(tarn_grid_step(grids[j], 70));
        }
        assert_true(tarn_grid_max_height(grids[0]) > 0.1f);
        for (int z = -1; z <= height; z++)
            for (int x = -1; x <= width; x++)
                assert_near(cell(grids[0], x, z),
                            cell(grids[1], (x + 15) % width, (z + 9) % height), 0);
        assert_near(tarn_grid_height_at(grids[0], -0.5f, -2.25f),
                    tarn_grid_height_at(grids[1], 14.5f, 6.75f), 0);
        assert_near(tarn_grid_normal_at(grids[0], -0.5f, -0.25f).x,
                    tarn_grid_normal_at(grids[1], 14.5f, 8.75f).x, 0);
        tarn_grid_destroy(grids[0]);
        tarn_grid_destroy(grids[1]);
    }
}

TEST(nothing_leaves_a_triangle_of_the_thinnest_walls)
{
    tarn_random random = tarn_random_seeded(5);
    for (int i = 0; i < 96; i++) {
        static const tarn_rule rules[] = {TARN_RULE_WAVE, TARN_RULE_RIPPLE, TARN_RULE_SHALLOW};
        tarn_grid *grid = grid_with(48, 48, rules[i % 3], 0.999f, (tarn_edges)(i / 3 % 4));
        const double turn = tarn_random_between(&random, 0, 7);
        tarn_place corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = (tarn_place){(float)(24 + 20 * cos(turn + j * 2.1)),
                                      (float)(24 + 20 * sin(turn + j * 2.1))};
        for (int j = 0; j < 3; j++)
            assert_ok(
                tarn_grid_paint_walls(grid, (tarn_stroke){corners[j], corners[(j + 1) % 3]}, true));
        assert_ok(tarn_grid_drop(grid, 24, 24, 3, 100));
        assert_ok(tarn_grid_step(grid, 200));
        assert_true(tarn_grid_max_height(grid) > 0.5f);
        for (int j = 0; j < 48; j++)
            assert_near(fabsf(cell(grid, j, 0)) + fabsf(cell(grid, 47, j)), 0, 0);
        tarn_grid_destroy(grid);
    }
}

/* A step in speed turns back (c1 - c2) / (c1 + c2) of a straight pulse, and passes 1 more than
 * that. */
TEST(a_pulse_meets_slow_water_as_the_closed_form_says)
{
    tarn_grid_def def = def_of(900, 8, TARN_RULE_SHALLOW, 1);
    def.rate = 0.25f;
    def.edges = TARN_EDGES_REFLECT;
    tarn_grid *grid = grid_of(def);
    float speeds[900];
    for (int x = 0; x < 900; x++)
        speeds[x] = x < 600 ? 1 : 0.5f;
    assert_ok(tarn_grid_set_speeds(grid, (tarn_speed_map){speeds, 900, 1}));
    for (int x = 360; x <= 440; x++)
        for (int z = 0; z < 8; z++)
            assert_ok(
                tarn_grid_drop(grid, (float)x, (float)z, 0, (float)(1 + cos((x - 400) * PI / 40))));
    const double volume = tarn_grid_sum(grid);
    assert_ok(tarn_grid_step(grid, 640));
    assert_near(cell(grid, 480, 4), 1.0 / 3, 0.01);
    assert_near(cell(grid, 660, 4), 4.0 / 3, 0.02);
    assert_near(tarn_grid_sum(grid) / volume, 1, 1e-3);
    tarn_grid_destroy(grid);
}

static tarn_grid *busy_grid(uint64_t seed, tarn_simd simd, bool all_awake)
{
    tarn_random random = tarn_random_seeded(seed);
    tarn_grid_def def = def_of(513 + (int)seed * 29, 400 - (int)seed * 7, (tarn_rule)(seed % 4),
                               seed < 4 ? 0.3f : 0.9f);
    def.edges = (tarn_edges)((seed + seed / 4) % 4);
    def.runtime = (tarn_runtime){.tasks = {backwards_for, NULL, all_awake ? 1 : 5}, .simd = simd};
    tarn_grid *grid = grid_of(def);
    if (seed % 3 == 0) {
        assert_ok(tarn_grid_paint_walls(grid, line(0, 30, 400, 350, 1), true));
        assert_ok(tarn_grid_paint_speed(grid, line(300, 0, 300, 400, 90), 0.6f));
    }
    for (int round = 0; round < 7; round++) {
        const float x = round ? tarn_random_between(&random, 0, (float)def.width) : 1;
        assert_ok(tarn_grid_drop(grid, x, round ? tarn_random_between(&random, 0, 320) : 2, 5, 10));
        for (int left = 1 + tarn_random_below(&random, 50), steps; left > 0; left -= steps) {
            steps = all_awake && left > 9 ? 9 : left;
            if (all_awake) /* adding nothing everywhere wakes every tile */
                for (int z = 0; z < def.height; z += 16)
                    assert_ok(tarn_grid_poke_line(grid, (tarn_place){0, (float)z},
                                                  (tarn_place){(float)def.width, (float)z}, 0));
            assert_ok(tarn_grid_step(grid, steps));
        }
    }
    return grid;
}

TEST(passing_over_still_water_changes_no_bit)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        tarn_grid *sparse = busy_grid(seed, TARN_SIMD_AUTO, false),
                  *whole = busy_grid(seed, seed % 3 ? TARN_SIMD_AUTO : TARN_SIMD_SCALAR, true);
        const tarn_heights got = tarn_grid_heights(sparse), wanted = tarn_grid_heights(whole);
        assert_true(tarn_grid_max_height(whole) > 0);
        for (int z = -1; z <= got.height; z++)
            assert_memory_equal(got.cells + z * got.stride - 1, wanted.cells + z * got.stride - 1,
                                (size_t)(got.width + 2) * 4);
        tarn_grid_destroy(sparse);
        tarn_grid_destroy(whole);
    }
}

/* What one step of the wave rule keeps or loses, summed over cells and links from its definition:
 * motion, the pull back to zero that damping brings, and the slopes before and after the step. */
static double step_and_measure(tarn_grid *grid, double damping, tarn_edges edges)
{
    enum { SIDE = 40 };
    float before[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        before[i / SIDE][i % SIDE] = cell(grid, i % SIDE, i / SIDE);
    assert_ok(tarn_grid_step(grid, 1));
    const tarn_heights speeds = tarn_grid_speeds(grid);
    double energy = 0;
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            const double now = cell(grid, x, z), then = before[z][x];
            energy += (1 + damping) / 2 * (now - then) * (now - then) + (1 - damping) * now * then;
            for (int way = 0; way < 2; way++) {
                const int i = (x + way) % SIDE, j = (z + 1 - way) % SIDE;
                if (edges == TARN_EDGES_WRAP || (i >= x && j >= z))
                    energy += damping / 2 * speeds.cells[z * speeds.stride + x] *
                              speeds.cells[j * speeds.stride + i] * (cell(grid, i, j) - now) *
                              (before[j][i] - then);
            }
        }
    }
    return energy;
}

static void change_at_random(tarn_grid *grid, tarn_random *random)
{
    float ends[4];
    uint8_t mask[9];
    for (int i = 0; i < 4; i++)
        ends[i] = tarn_random_between(random, -5, 45);
    for (int i = 0; i < 9; i++)
        mask[i] = tarn_random_below(random, 9) ? 255 : 0;
    const tarn_stroke stroke =
        line(ends[0], ends[1], ends[2], ends[3], 2 * ends[0] * ends[0] / 2025);
    const int kind = tarn_random_below(random, 8);
    if (kind == 0)
        assert_ok(tarn_grid_set_mask(grid, (tarn_mask){mask, 3, 3}));
    else if (kind < 3)
        assert_ok(tarn_grid_paint_speed(grid, stroke, kind == 1 ? 0.3f : 1));
    else
        assert_ok(tarn_grid_paint_walls(grid, stroke, kind < 5));
}

TEST(no_change_of_walls_or_speeds_adds_energy)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        const tarn_edges edges = seed % 2 ? TARN_EDGES_WRAP : TARN_EDGES_REFLECT;
        tarn_grid *grid = grid_with(40, 40, TARN_RULE_WAVE, 0.9999f, edges);
        tarn_random random = tarn_random_seeded(seed);
        assert_ok(tarn_grid_paint_walls(grid, line(3, 3, 9, 20, 0), true));
        assert_ok(tarn_grid_drop(grid, 25, 12, 7, 50));
        double energy = step_and_measure(grid, 0.9999f, edges);
        for (int i = 0; i < 60; i++) {
            change_at_random(grid, &random);
            assert_ok(tarn_grid_step(grid, 1));
            const double next = step_and_measure(grid, 0.9999f, edges);
            assert_between(next, 1e-30, energy * 1.0001);
            energy = next;
        }
        tarn_grid_destroy(grid);
    }
}

TEST(changes_that_are_undone_before_a_step_leave_the_waves_alone)
{
    const tarn_stroke stroke = {{10, 10}, {30, 25}, 6};
    tarn_grid *grids[2];
    for (int i = 0; i < 2; i++) {
        grids[i] = grid_of(def_of(48, 40, TARN_RULE_WAVE, 0.999f));
        assert_ok(tarn_grid_paint_speed(grids[i], stroke, 0.5f));
        add_noise(grids[i], 3, 10);
        assert_ok(tarn_grid_step(grids[i], 20));
    }
    assert_ok(tarn_grid_paint_speed(grids[0], stroke, 1));
    assert_ok(tarn_grid_paint_speed(grids[0], stroke, 0.5f));
    for (int i = 0; i < 2; i++)
        assert_ok(tarn_grid_step(grids[i], 1));
    for (int i = 0; i < 48 * 40; i++)
        assert_near(cell(grids[0], i % 48, i / 48), cell(grids[1], i % 48, i / 48), 1e-4);
    tarn_grid_destroy(grids[0]);
    tarn_grid_destroy(grids[1]);
}

TEST(a_wall_that_is_rubbed_out_leaves_no_trench)
{
    for (tarn_rule rule = TARN_RULE_RIPPLE; rule <= TARN_RULE_SHALLOW; rule++) {
        tarn_grid *grid = grid_with(40, 40, rule, 0.99f, TARN_EDGES_REFLECT),
                  *open = grid_with(40, 40, rule, 0.99f, TARN_EDGES_REFLECT);
        const tarn_stroke wall = line(20, 10, 20, 30, 1);
        assert_ok(tarn_grid_paint_walls(grid, wall, true));
        assert_ok(tarn_grid_brush(grid, 20, 20, &(tarn_brush){TARN_BRUSH_BOX, 99, 5, true}));
        assert_ok(tarn_grid_copy_water(open, grid));
        assert_ok(tarn_grid_paint_walls(grid, wall, false));
        for (int x = 17; x < 24; x++) {
            assert_near(cell(grid, x, 20), cell(grid, 0, 0), 0.01);
            assert_near(cell(open, x, 20), cell(open, 0, 0), 0.01);
        }
        assert_between(cell(grid, 0, 0), 4.8, 5);
        tarn_grid_destroy(grid);
        tarn_grid_destroy(open);
    }
}

TEST(a_stir_adds_the_volume_of_its_raised_cosine_however_far_it_goes)
{
    for (int i = 0; i < 12; i++) {
        tarn_grid *grid = grid_with(64, 64, TARN_RULE_WAVE, 0.99f, TARN_EDGES_WRAP);
        const float radius = 3 + 0.5f * (float)i, length = 0.7f * (float)(i * i);
        assert_ok(tarn_grid_stir(grid, line(9.3f, 2, 9.3f - length, 2 + length / 3, radius), 2));
        const double volume = 2 * radius * radius * (PI / 2 - 2 / PI);
        assert_near(tarn_grid_sum(grid), volume, 0.005 * volume);
        assert_int_equal(tarn_grid_stir(grid, line(0, 0, NAN, 0, 3), 1), TARN_ERROR_ARGUMENT);
        tarn_grid_destroy(grid);
    }
}

TEST(lines_add_by_their_length_dots_have_a_cell_and_smoothing_keeps_the_volume)
{
    for (int i = 0; i < 20; i++) {
        tarn_grid *grid = grid_with(32, 32, TARN_RULE_WAVE, 0.99f, TARN_EDGES_REFLECT);
        const float length = 0.3f * (float)(i * i) / 4;
        assert_ok(tarn_grid_paint_walls(grid, line(20.5f, 1.5f, 20.5f, 1.5f, 0), true));
        assert_near(tarn_grid_speeds(grid).cells[2 * tarn_grid_speeds(grid).stride + 21], 0, 0);
        assert_ok(tarn_grid_poke_line(grid, (tarn_place){0, 0},
                                      (tarn_place){0.6f * length, 0.8f * length}, 2));
        assert_near(tarn_grid_sum(grid), 2 * (length + 1), 1e-4);
        assert_ok(tarn_grid_smooth(grid));
        assert_near(tarn_grid_sum(grid), 2 * (length + 1), 1e-4);
        tarn_grid_destroy(grid);
    }
}

TEST(a_sponge_is_whole_cache_lines_and_its_snapshot_fits_no_other)
{
    tarn_grid_def def = tarn_grid_default_def();
    tarn_grid *usual, *wide;
    def.edges = TARN_EDGES_ABSORB;
    assert_ok(tarn_grid_create(&def, &usual));
    for (const int *sponge = (const int[]){-48, 32, 50, 496, 0}; *sponge; sponge++) {
        def.sponge = *sponge;
        assert_int_equal(tarn_grid_create(&def, &wide), TARN_ERROR_ARGUMENT);
    }
    def.sponge = 96;
    assert_ok(tarn_grid_create(&def, &wide));
    enum { CAPACITY = 1 << 20 };
    void *bytes = must_allocate(CAPACITY, 1);
    size_t size;
    assert_ok(tarn_grid_save(wide, bytes, CAPACITY, &size));
    assert_int_equal(tarn_grid_restore(usual, bytes, size), TARN_ERROR_SNAPSHOT_FOREIGN);
    assert_ok(tarn_grid_restore(wide, bytes, size));
    free(bytes);
    tarn_grid_destroy(usual);
    tarn_grid_destroy(wide);
}

TEST(a_copy_carries_on_as_the_original_does)
{
    tarn_grid *first = grid_with(64, 64, TARN_RULE_WAVE, 0.99f, TARN_EDGES_FIXED),
              *second = grid_with(64, 64, TARN_RULE_WAVE, 0.99f, TARN_EDGES_ABSORB),
              *other = grid_with(64, 65, TARN_RULE_WAVE, 0.99f, TARN_EDGES_FIXED);
    assert_ok(tarn_grid_drop(first, 32, 32, 3, 5));
    assert_ok(tarn_grid_step(first, 9));
    assert_ok(tarn_grid_copy_water(second, first));
    assert_int_equal(tarn_grid_copy_water(other, first), TARN_ERROR_GRID_SIZE);
    assert_ok(tarn_grid_step(first, 9));
    assert_ok(tarn_grid_step(second, 9));
    assert_near(echo_energy(first, second), 0, 0);
    assert_true(tarn_grid_max_height(second) > 0.1f);
    tarn_grid_destroy(first);
    tarn_grid_destroy(second);
    tarn_grid_destroy(other);
}

TEST(level_water_has_level_normals_beside_walls)
{
    tarn_grid *grid = grid_with(20, 20, TARN_RULE_WAVE, 0.99f, TARN_EDGES_REFLECT);
    tarn_surface *surface = NULL;
    assert_ok(tarn_surface_create(grid, &surface));
    assert_ok(tarn_grid_paint_walls(grid, line(3, 3, 15, 9, 1), true));
    assert_ok(tarn_grid_brush(grid, 10, 10, &(tarn_brush){TARN_BRUSH_BOX, 30, 7}));
    for (tarn_normals kind = TARN_NORMALS_CORNER; kind <= TARN_NORMALS_AVERAGED; kind++) {
        tarn_vertices vertices;
        assert_ok(tarn_surface_update(surface, 1, kind, &vertices));
        for (int z = 0; z < 20; z++) {
            for (int x = 0; x < 20; x++) {
                assert_int_equal(vertices.normals[z * vertices.heights.stride + x], 0);
                assert_near(tarn_grid_normal_at(grid, (float)x + 0.3f, (float)z + 0.6f).y, 1, 0);
            }
        }
    }
    tarn_surface_destroy(surface);
    tarn_grid_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absorbing_edges_echo_under_2_percent_of_what_reflecting_ones_do),
        cmocka_unit_test(wrapping_water_is_the_same_wherever_it_is_disturbed),
        cmocka_unit_test(nothing_leaves_a_triangle_of_the_thinnest_walls),
        cmocka_unit_test(a_pulse_meets_slow_water_as_the_closed_form_says),
        cmocka_unit_test(passing_over_still_water_changes_no_bit),
        cmocka_unit_test(no_change_of_walls_or_speeds_adds_energy),
        cmocka_unit_test(changes_that_are_undone_before_a_step_leave_the_waves_alone),
        cmocka_unit_test(a_wall_that_is_rubbed_out_leaves_no_trench),
        cmocka_unit_test(a_stir_adds_the_volume_of_its_raised_cosine_however_far_it_goes),
        cmocka_unit_test(lines_add_by_their_length_dots_have_a_cell_and_smoothing_keeps_the_volume),
        cmocka_unit_test(a_copy_carries_on_as_the_original_does),
        cmocka_unit_test(level_water_has_level_normals_beside_walls),
        cmocka_unit_test(a_sponge_is_whole_cache_lines_and_its_snapshot_fits_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
