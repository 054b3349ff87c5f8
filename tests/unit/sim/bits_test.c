/* One hash for every processor and instruction set. Other tests say whether the heights are right;
 * this says that they are the same everywhere. */
#include "sim/grids.h"

#include <inttypes.h>

static uint64_t hash_for(tarn_simd simd)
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

TEST(every_rule_edge_and_medium_has_the_same_bits_everywhere)
{
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_NEON; simd++) {
        if (!has_simd(simd))
            continue;
        const uint64_t hash = hash_for(simd);
        print_message("%s: %016" PRIx64 "\n", tarn_simd_name(simd), hash);
        assert_true(hash == UINT64_C(0x0372b28033e6aa59));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_edge_and_medium_has_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
