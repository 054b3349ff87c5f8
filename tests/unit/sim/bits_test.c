/* One hash for every processor and instruction set. Other tests say whether the heights are right;
 * this says that they are the same everywhere. */
#include "sim/grids.h"
#include "sim/pools.h"

#include <inttypes.h>

static uint64_t grid_hash(tarn_simd simd)
{
    uint64_t hash = 0;
    for (int i = 0; i < 32; i++) {
        tarn_grid_def def = def_of(40 + 3 * i, 90 - i, (tarn_rule)(i % 4), 0.995f);
        def.edges = (tarn_edges)(i / 4 % 4);
        def.runtime.simd = simd;
        tarn_grid *grid = grid_of(def);
        if (i >= 16) {
            assert_ok(tarn_grid_paint_walls(grid, (tarn_stroke){{0, 5}, {30, 44}, 0}, true));
            assert_ok(tarn_grid_set_speeds(
                grid, (tarn_speed_map){(const float[]){1, 0.3f, 0.7f, 0.9f}, 2, 2}));
        }
        add_noise(grid, (uint64_t)i, i % 5 ? 10 : 1e-29f);
        assert_ok(tarn_grid_step(grid, 75));
        hash = hash * 31 + hash_of(tarn_grid_heights(grid));
        tarn_grid_destroy(grid);
    }
    return hash;
}

static tarn_body_def thrown(const tarn_shape *shape, int i)
{
    tarn_body_def def = tarn_body_default_def();
    def.shape = shape;
    def.density = 0.3f + 0.4f * (float)i;
    def.position = (tarn_vec3){0.3f * (float)i, 1 + 1.5f * (float)i, 0};
    def.spin = (tarn_vec3){1, 2, (float)i};
    return def;
}

/* Bodies that tumble and collide make a last bit's difference large. */
static uint64_t pool_hash(tarn_simd simd)
{
    tarn_pool_def def = tarn_pool_default_def();
    def.width = def.height = 48;
    def.outline = TARN_POOL_ROUND;
    def.runtime.simd = simd;
    tarn_pool *pool = NULL;
    assert_ok(tarn_pool_create(&def, &pool));
    tarn_shape *shapes[3];
    for (int i = 0; i < 3; i++) {
        shapes[i] = shape_of((tarn_shape_kind)i, (tarn_vec3){1.2f, 0.6f, 0.8f});
        const tarn_body_def body = thrown(shapes[i], i);
        assert_ok(tarn_pool_add_body(pool, &body, &(tarn_body_id){0}));
    }
    assert_ok(tarn_pool_drop(pool, 20.5f, 15, 4, 0.2f));
    assert_ok(tarn_pool_step(pool, 200));
    const uint64_t hash = hash_of(tarn_pool_heights(pool, TARN_POOL_HEIGHTS));
    tarn_pool_destroy(pool);
    for (int i = 0; i < 3; i++)
        tarn_shape_destroy(shapes[i]);
    return hash;
}

static uint64_t sea_hash(tarn_simd simd)
{
    tarn_sea_def def = tarn_sea_default_def();
    def.waves.width = def.waves.height = 96;
    def.waves.runtime.simd = simd;
    def.terrain = (tarn_terrain){(const float[]){-9, -9, -9, -9, -6, -9, -2, 1, 3}, 3, 3, 20};
    def.wind = 9;
    tarn_sea *sea = NULL;
    assert_ok(tarn_sea_create(&def, &sea));
    tarn_shape *hull = shape_of(TARN_SHAPE_CAPSULE, (tarn_vec3){2, 1.5f, 6});
    const tarn_body_def body = thrown(hull, 0);
    tarn_body_id id;
    assert_ok(tarn_sea_add_body(sea, &body, &id));
    assert_ok(tarn_sea_steer(sea, id, &(tarn_helm){.speed = 6, .rudder = 0.7f}));
    assert_ok(tarn_sea_fire(sea, (tarn_vec3){0, 3, 0}, (tarn_vec3){-9, 2, 3}, 0.5f));
    assert_ok(tarn_sea_step(sea, 200));
    const uint64_t hash = hash_of(tarn_sea_heights(sea)) * 31 + hash_of(tarn_sea_foam(sea));
    tarn_sea_destroy(sea);
    tarn_shape_destroy(hull);
    return hash;
}

static void assert_everywhere(uint64_t (*hash_with)(tarn_simd), uint64_t expected)
{
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_AVX512; simd++) {
        if (!has_simd(simd))
            continue;
        const uint64_t hash = hash_with(simd);
        print_message("%s: %016" PRIx64 "\n", tarn_simd_name(simd), hash);
        assert_true(hash == expected);
    }
}

TEST(every_rule_edge_and_medium_has_the_same_bits_everywhere)
{
    assert_everywhere(grid_hash, UINT64_C(0x0372b28033e6aa59));
}

TEST(a_pool_with_bodies_has_the_same_bits_everywhere)
{
    assert_everywhere(pool_hash, UINT64_C(0x4b53ae0740b56c87));
}

TEST(a_sea_with_a_boat_has_the_same_bits_everywhere)
{
    assert_everywhere(sea_hash, UINT64_C(0x72d2b4bf12d995d3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_edge_and_medium_has_the_same_bits_everywhere),
        cmocka_unit_test(a_pool_with_bodies_has_the_same_bits_everywhere),
        cmocka_unit_test(a_sea_with_a_boat_has_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
