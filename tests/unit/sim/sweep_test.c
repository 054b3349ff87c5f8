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

static void check_against_plain(tarn_grid_def def, uint64_t seed, int most_steps)
{
    tarn_grid *grid = grid_of(def);
    tarn_surface *surface = NULL;
    assert_ok(tarn_surface_create(grid, &surface));
    add_noise(grid, seed, seed % 5 == 4 ? 1e-29f : 10);
    struct plain plain = plain_copy(grid, def);
    tarn_random random = tarn_random_seeded(seed);
    for (int round = 0; round < 3; round++) {
        const int steps = round == 0 ? 1 : tarn_random_below(&random, most_steps + 1);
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
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_NEON; simd++) {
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
        cmocka_unit_test(a_blend_lies_between_two_steps),
        cmocka_unit_test(heights_and_vertices_fit_32_bytes_a_cell),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
