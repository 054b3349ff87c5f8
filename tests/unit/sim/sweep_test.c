/* However a grid is stepped, it has the bits of the plain loop below. */
#include "sim/grids.h"

struct plain {
    tarn_grid_def def;
    int stride;
    float *current;
    float *previous;
};

static struct plain plain_copy(const tarn_grid *grid, tarn_grid_def def)
{
    const size_t cells = (size_t)(def.width + 2) * (size_t)(def.height + 2);
    const struct plain plain = {def, def.width + 2, must_allocate(cells, 4),
                                must_allocate(cells, 4)};
    for (int z = 0; z < def.height; z++)
        for (int x = 0; x < def.width; x++)
            plain.current[(z + 1) * plain.stride + x + 1] = cell(grid, x, z);
    return plain;
}

static float plain_next(const struct plain *plain, int i)
{
    const float *h = plain->current;
    const int stride = plain->stride;
    if (plain->def.rule == TARN_RULE_FOAM)
        return h[i] * plain->def.damping;
    const float sides = h[i - 1] + h[i + 1] + h[i - stride] + h[i + stride];
    const float corners =
        (h[i - stride - 1] + h[i - stride + 1]) + (h[i + stride - 1] + h[i + stride + 1]);
    const float spread = plain->def.rule == TARN_RULE_WAVE ? sides / 2 : (sides + corners) / 4;
    return (spread - plain->previous[i]) * plain->def.damping;
}

static void plain_step(struct plain *plain)
{
    for (int z = 1; z <= plain->def.height; z++) {
        for (int i = z * plain->stride + 1; i < (z + 1) * plain->stride - 1; i++) {
            const float next = plain_next(plain, i);
            plain->previous[i] = fabsf(next) < 1e-30f ? 0 : next;
        }
    }
    float *newest = plain->previous;
    plain->previous = plain->current;
    plain->current = newest;
}

static void check_normals(tarn_vertices vertices, tarn_normals kind)
{
    const ptrdiff_t stride = vertices.heights.stride;
    double worst = 0;
    for (int z = 0; z < vertices.heights.height; z++) {
        for (int x = 0; x < vertices.heights.width; x++) {
            const float *h = vertices.heights.cells + z * stride + x;
            const bool corner = kind == TARN_NORMALS_CORNER;
            const double across = corner ? h[-1] - h[0] : (h[-1] - h[1]) / 2;
            const double along = corner ? h[0] - h[stride] : (h[-stride] - h[stride]) / 2;
            const double length = sqrt(across * across + 1 + along * along);
            const tarn_vec3 normal = tarn_normal_unpack(vertices.normals[z * stride + x]);
            worst = fmax(worst,
                         fmax(fabs(normal.x - across / length), fabs(normal.z - along / length)));
            worst = fmax(worst, fabs(normal.y * normal.y - 1 / (length * length)) / 2);
        }
    }
    assert_between(worst, 0, 4e-4);
}

static void check_against_plain(tarn_grid_def def, uint64_t seed, int max_steps)
{
    tarn_grid *grid = grid_of(def);
    tarn_surface *surface = NULL;
    assert_ok(tarn_surface_create(grid, &surface));
    add_noise(grid, seed, seed % 5 == 4 ? 1e-29f : 10);
    struct plain plain = plain_copy(grid, def);
    tarn_random random = tarn_random_seeded(seed);
    for (int round = 0; round < 3; round++) {
        const int steps = round == 0 ? 1 : tarn_random_below(&random, max_steps + 1);
        const tarn_normals kind = (tarn_normals)((seed + (uint64_t)round) % 3);
        tarn_vertices vertices;
        assert_ok(tarn_surface_step(surface, steps, kind, &vertices));
        for (int i = 0; i < steps; i++)
            plain_step(&plain);
        for (int z = -1; z <= def.height; z++)
            assert_memory_equal(vertices.heights.cells + z * vertices.heights.stride - 1,
                                plain.current + (z + 1) * plain.stride, (size_t)plain.stride * 4);
        if (kind != TARN_NORMALS_NONE)
            check_normals(vertices, kind);
    }
    free(plain.current);
    free(plain.previous);
    tarn_surface_destroy(surface);
    tarn_grid_destroy(grid);
}

TEST(every_instruction_set_at_every_width)
{
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_AVX512; simd++) {
        for (int width = 8; width <= 90 && has_simd(simd); width++) {
            tarn_grid_def def =
                def_of(width, 8 + width * 7 % 61, (tarn_rule)(width / 3 % 3), 0.97f);
            def.runtime.simd = simd;
            check_against_plain(def, (uint64_t)width, 40);
        }
    }
}

TEST(any_number_of_bands)
{
    const int sizes[][2] = {{700, 611}, {8192, 70}, {41, 8192}, {1100, 900}, {2500, 333}};
    for (int i = 0; i < 10; i++) {
        int calls = 0;
        tarn_grid_def def = def_of(sizes[i % 5][0], sizes[i % 5][1],
                                   i % 2 ? TARN_RULE_RIPPLE : TARN_RULE_WAVE, 0.99f);
        def.runtime.tasks = (tarn_tasks){backwards_for, &calls, 2 + i * i};
        check_against_plain(def, (uint64_t)i, 20);
        assert_true(calls > 0);
    }
}

static tarn_stroke random_stroke(tarn_random *random, tarn_grid_def def, float radius)
{
    tarn_place ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = (tarn_place){tarn_random_between(random, -3, (float)def.width + 2),
                               tarn_random_between(random, -3, (float)def.height + 2)};
    return (tarn_stroke){ends[0], tarn_random_below(random, 2) ? ends[0] : ends[1], radius};
}

TEST(sweeps_with_edges_walls_and_sources_match_single_steps)
{
    enum { STEPS = 37, SOURCES = 3 };
    const int sizes[][2] = {{8, 8}, {53, 9}, {131, 77}, {641, 515}, {513, 450}};
    for (int i = 0; i < 60; i++) {
        tarn_random random = tarn_random_seeded((uint64_t)i);
        tarn_grid_def def = def_of(sizes[i % 5][0], sizes[i % 5][1],
                                   i % 3 ? TARN_RULE_WAVE : TARN_RULE_RIPPLE, 0.995f);
        def.edges = (tarn_edges)(i % 4);
        tarn_grid *single = grid_of(def);
        def.runtime.tasks = (tarn_tasks){backwards_for, NULL, 1 + i % 7};
        tarn_grid *swept = grid_of(def), *both[] = {single, swept};
        const tarn_stroke wall = random_stroke(&random, def, 1),
                          shallows = random_stroke(&random, def, 9);
        for (int k = 0; k < 2; k++) {
            if (i >= 20) {
                assert_ok(tarn_grid_paint_speed(both[k], shallows, 0.5f));
                assert_ok(tarn_grid_paint_walls(both[k], wall, true));
            }
            if (i % 5 != 4)
                add_noise(both[k], 1, 10);
        }
        tarn_grid_push pushes[STEPS * SOURCES];
        for (int k = 0; k < STEPS * SOURCES; k++) {
            const tarn_stroke stroke =
                k < SOURCES ? random_stroke(&random, def, (float)k) : pushes[k % SOURCES].stroke;
            pushes[k] = (tarn_grid_push){stroke, tarn_random_between(&random, -5, 5), k / SOURCES};
            assert_ok(stroke.radius > 0
                          ? tarn_grid_stir(single, stroke, pushes[k].amount)
                          : tarn_grid_poke_line(single, stroke.from, stroke.to, pushes[k].amount));
            assert_ok(tarn_grid_step(single, k % SOURCES == SOURCES - 1));
        }
        assert_int_equal(tarn_grid_step_pushed(swept, STEPS - 1, pushes, STEPS * SOURCES),
                         TARN_ERROR_ARGUMENT);
        assert_ok(tarn_grid_step_pushed(swept, STEPS, pushes, STEPS * SOURCES));
        for (int k = 0; k < 2; k++) {
            assert_true(hash_of(tarn_grid_heights(single)) == hash_of(tarn_grid_heights(swept)));
            assert_ok(tarn_grid_step(single, 1));
            assert_ok(tarn_grid_step(swept, 1));
        }
        tarn_grid_destroy(single);
        tarn_grid_destroy(swept);
    }
}

/* Wherever it is among the blocks of plain water, and however it was made. */
TEST(a_dot_of_wall_is_felt_from_every_side)
{
    for (int i = 0; i < 4 * 40; i++) {
        tarn_grid_def def = def_of(64, 48, TARN_RULE_RIPPLE, 0.5f);
        def.edges = (tarn_edges)(i % 4);
        tarn_grid *grid = grid_of(def);
        const int x = 10 + i / 4, z = 4 + i / 4 * 7 % 40;
        const tarn_place dot = {(float)x, (float)z};
        assert_ok(tarn_grid_paint_walls(grid, (tarn_stroke){dot, dot}, true));
        assert_ok(tarn_grid_brush(
            grid, 32, 24,
            &(tarn_brush){TARN_BRUSH_CYLINDER, .radius = 99, .height = 8, .at_rest = true}));
        assert_ok(tarn_grid_step(grid, 1));
        for (int k = 0; k < 9; k++) /* level water sees its own height in a wall */
            assert_near(cell(grid, x + k % 3 - 1, z + k / 3 - 1), k == 4 ? 0 : 4, 0);
        tarn_grid_destroy(grid);
    }
}

TEST(a_large_grid_is_blended_within_its_last_step)
{
    tarn_grid_def def = def_of(1021, 800, TARN_RULE_FOAM, 0.5f);
    def.runtime.tasks = (tarn_tasks){backwards_for, NULL, 3};
    tarn_grid *grid = grid_of(def);
    tarn_surface *surface = NULL;
    assert_ok(tarn_surface_create(grid, &surface));
    add_noise(grid, 1, 10);
    assert_ok(tarn_grid_step(grid, 2));
    for (tarn_normals kind = TARN_NORMALS_CORNER; kind <= TARN_NORMALS_AVERAGED; kind++) {
        tarn_vertices vertices;
        assert_ok(tarn_surface_update_within_step(surface, 0.25f, kind, &vertices));
        for (int z = 0; z < def.height; z++)
            for (int x = 0; x < def.width; x += 5)
                assert_near(vertices.heights.cells[z * vertices.heights.stride + x],
                            1.75 * cell(grid, x, z), 1e-5);
        check_normals(vertices, kind);
    }
    tarn_surface_destroy(surface);
    tarn_grid_destroy(grid);
}

TEST(a_blend_lies_between_two_steps)
{
    tarn_grid_def def = def_of(701, 600, TARN_RULE_FOAM, 0.5f);
    def.runtime.tasks = (tarn_tasks){backwards_for, NULL, 3};
    tarn_grid *grid = grid_of(def);
    tarn_surface *surface = NULL;
    assert_ok(tarn_surface_create(grid, &surface));
    add_noise(grid, 1, 1000);
    assert_ok(tarn_surface_remember(surface));
    assert_ok(tarn_grid_step(grid, 1));
    tarn_vertices vertices;
    assert_ok(tarn_surface_update(surface, 0.25f, TARN_NORMALS_CORNER, &vertices));
    for (int z = 0; z < def.height; z++)
        for (int x = 0; x < def.width; x += 7)
            assert_near(vertices.heights.cells[z * vertices.heights.stride + x],
                        1.75 * cell(grid, x, z), 1e-3);
    check_normals(vertices, TARN_NORMALS_CORNER);
    assert_int_equal(tarn_surface_update(surface, 1.5f, TARN_NORMALS_CORNER, &vertices),
                     TARN_ERROR_ARGUMENT);
    tarn_surface_destroy(surface);
    tarn_grid_destroy(grid);
}

static void *count_bytes(size_t bytes, void *total)
{
    *(size_t *)total += bytes;
    return malloc(bytes);
}

static void release_bytes(void *memory, void *total)
{
    (void)total;
    free(memory);
}

/* The graphics card's copy of the vertices is another 8 bytes a cell, with the rows' padding. */
TEST(heights_and_vertices_fit_32_bytes_a_cell)
{
    size_t total = 0;
    tarn_grid_def def = tarn_grid_default_def();
    def.runtime.allocator = (tarn_allocator){count_bytes, release_bytes, &total};
    tarn_grid *grid = grid_of(def);
    tarn_surface *surface = NULL;
    assert_ok(tarn_surface_create(grid, &surface));
    const size_t at_start = total;
    tarn_vertices vertices;
    assert_ok(tarn_surface_step(surface, 50, TARN_NORMALS_CORNER, &vertices));
    assert_int_equal(total, at_start);
    assert_between((double)total / (128 * 128) + 8.0 * (double)vertices.heights.stride / 128, 8,
                   32);
    tarn_surface_destroy(surface);
    tarn_grid_destroy(grid);
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing)
{
    for (int fail_at = 1;; fail_at++) {
        struct ledger ledger = {.fail_at = fail_at};
        tarn_grid_def def = tarn_grid_default_def();
        def.runtime = ledger_runtime(&ledger);
        tarn_grid *grid = NULL;
        tarn_surface *surface = NULL;
        tarn_result result = tarn_grid_create(&def, &grid);
        if (result == TARN_OK)
            result = tarn_surface_create(grid, &surface);
        assert_near(tarn_grid_max_height(grid), 0, 0);
        tarn_surface_destroy(surface);
        tarn_grid_destroy(grid);
        assert_int_equal(ledger.held, 0);
        assert_int_equal(result, ledger.calls < fail_at ? TARN_OK : TARN_ERROR_MEMORY);
        if (result == TARN_OK)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_at_every_width),
        cmocka_unit_test(any_number_of_bands),
        cmocka_unit_test(sweeps_with_edges_walls_and_sources_match_single_steps),
        cmocka_unit_test(a_dot_of_wall_is_felt_from_every_side),
        cmocka_unit_test(a_large_grid_is_blended_within_its_last_step),
        cmocka_unit_test(a_blend_lies_between_two_steps),
        cmocka_unit_test(heights_and_vertices_fit_32_bytes_a_cell),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
