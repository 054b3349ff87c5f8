#include "sim/grids.h"
#include "snapshots.h"

#include <stdio.h>

enum { ROOM = 1 << 15 };

struct saved {
    size_t size;
    unsigned char bytes[ROOM];
};

static struct saved saved_from(const struct simulation *it)
{
    struct saved saved = {0};
    assert_ok(simulation_save(it, saved.bytes, ROOM, &saved.size));
    return saved;
}

static void assert_state(const struct simulation *it, const struct saved *wanted)
{
    const struct saved now = saved_from(it);
    assert_int_equal(now.size, wanted->size);
    assert_memory_equal(now.bytes, wanted->bytes, now.size);
}

static void meddle_with_bodies(const struct simulation *it, tarn_random *random, const float r[4])
{
    tarn_bodies *bodies = it->pool   ? tarn_pool_bodies(it->pool)
                          : it->flow ? tarn_flow_bodies(it->flow)
                                     : tarn_sea_bodies(it->sea);
    tarn_body_def def = tarn_body_default_def();
    def.shape = it->shapes[tarn_random_below(random, SHAPES)];
    def.density = 0.2f + 2 * r[3] * r[3];
    def.position = (tarn_vec3){r[0], 0.5f, r[1]};
    def.centre_of_mass.y = -0.1f * r[2];
    tarn_body_id id;
    float distance;
    if (tarn_bodies_cast_ray(bodies, (tarn_vec3){r[0], 9, r[1]}, (tarn_vec3){0, -1, 0}, &id,
                             &distance) != TARN_OK) {
        assert_ok(it->pool   ? tarn_pool_add_body(it->pool, &def, &id)
                  : it->flow ? tarn_flow_add_body(it->flow, &def, &id)
                             : tarn_sea_add_body(it->sea, &def, &id));
        return;
    }
    tarn_rig rig = tarn_rig_default();
    rig.foils[rig.foil_count++] = (tarn_foil){{0, -0.2f, 0}, {0, -0.2f, 0}, {0, 0, -0.2f}, r[2]};
    rig.scales[TARN_LOAD_PRESSURE] = 2 + r[3];
    assert_int_equal(tarn_body_set_rig(bodies, id, &rig), it->pool ? TARN_ERROR_ARGUMENT : TARN_OK);
    switch (tarn_random_below(random, 5)) {
    case 0: assert_ok(tarn_body_remove(bodies, id)); break;
    case 1: assert_ok(tarn_body_grab(bodies, id, def.position)); break;
    case 2:
        assert_ok(tarn_body_apply_force(bodies, id, (tarn_vec3){9000 * r[2], 0, 0}, def.position));
        break;
    case 3: tarn_sea_fit_rotors(it->sea, id, &(tarn_rotor){{0, 1, 0}, 1}, 1); break;
    default: tarn_sea_steer(it->sea, id, &(tarn_helm){3 * r[2], r[3], true});
    }
}

/* Does things at random, and ends on one of them rather than on a step. */
static void play(const struct simulation *it, uint64_t seed, int turns)
{
    tarn_random random = tarn_random_seeded(seed);
    for (int turn = 0; turn < turns; turn++) {
        simulation_step(it, 7);
        float r[4];
        for (int i = 0; i < 4; i++)
            r[i] = tarn_random_between(&random, -1, 1);
        const tarn_stroke stroke = {{8 + 7 * r[0], 6 + 5 * r[1]}, {8, 6}, 0};
        tarn_water *water = it->grid   ? tarn_grid_water(it->grid)
                            : it->pool ? tarn_pool_water(it->pool)
                            : it->flow ? tarn_flow_water(it->flow)
                                       : tarn_sea_water(it->sea);
        tarn_floater wader = tarn_floater_default();
        wader.shape = it->shapes[0];
        wader.velocity.y = r[2];
        tarn_water_push(water, &wader, &(tarn_wake){{0}});
        tarn_water_set_origin(water, (tarn_position){r[0], 0, r[1]});
        /* Those that are for another kind are refused. */
        tarn_grid_drop(it->grid, 8 * r[2], 6 * r[3], 3, r[0]);
        tarn_grid_scroll(it->grid, turn % 3, 1);
        tarn_waves_splash(it->sea ? tarn_sea_waves(it->sea) : it->waves, 3 * r[0], 3 * r[1], 0.3f);
        switch (tarn_random_below(&random, 4)) {
        case 0:
            tarn_grid_paint_walls(it->grid, stroke, r[2] > 0);
            tarn_pool_pour(it->pool, 3, 3, 0.1f);
            tarn_flow_set_springs(it->flow, &(tarn_spring){{r[0], r[1]}, 1, r[2]}, 1);
            tarn_flow_set_bed(it->flow, (tarn_flow_area){turn % 16, 1, 1, 2}, r);
            tarn_sea_set_wind(it->sea, 5 + 5 * r[2]);
            break;
        case 1:
            tarn_grid_paint_speed(it->grid, stroke, 0.6f);
            tarn_pool_tune(it->pool, &(tarn_pool_tuning){1 + 0.2f * r[2], 0.98f});
            tarn_flow_set_edge(it->flow, (tarn_side)(turn % 4),
                               &(tarn_flow_edge){(tarn_flow_edge_kind)(5 - turn % 3), 0, 1, 0.1f, 2,
                                                 (tarn_flow_moment[]){{0, 0.4f}, {1, r[2]}}, 2});
            tarn_sea_fire(it->sea, (tarn_vec3){0, 2, 0}, (tarn_vec3){r[0], 1, r[1]}, 0.2f);
            break;
        default: tarn_grid_set_scale(it->grid, &(tarn_grid_scale){0.5f, 1, 0.02f});
        }
        if (it->pool || it->sea || it->flow)
            meddle_with_bodies(it, &random, r);
    }
}

TEST(a_restored_run_goes_on_with_the_same_bits)
{
    for (int trial = 0; trial < 10 * KINDS; trial++) {
        const enum kind kind = (enum kind)(trial % KINDS);
        if (kind == SEA && trial / KINDS >= trials(1, 10)) /* each of its steps has an ocean's */
            continue;
        struct simulation first = simulation_of(kind, 16, (tarn_runtime){0}),
                          second =
                              simulation_of(kind, 16, (tarn_runtime){.simd = TARN_SIMD_SCALAR});
        play(&first, (uint64_t)trial, 10 + trial);
        const struct saved middle = saved_from(&first);
        play(&first, 99, 20);
        const struct saved end = saved_from(&first);
        const uint64_t heights = hash_of(simulation_heights(&first));
        /* Into another that has had a life of its own, and back in time. */
        play(&second, 7, trial % 3 * 3);
        const struct simulation *const restored[] = {&second, &first};
        for (int i = 0; i < 2; i++) {
            assert_ok(simulation_restore(restored[i], middle.bytes, middle.size, SHAPES));
            assert_state(restored[i], &middle);
            play(restored[i], 99, 20);
            assert_true(hash_of(simulation_heights(restored[i])) == heights);
            assert_state(restored[i], &end);
        }
        simulation_drop(&first);
        simulation_drop(&second);
    }
}

TEST(every_kind_of_edge_is_restored_and_later_walls_are_taken_away)
{
    for (int trial = 0; trial < 8; trial++) {
        tarn_grid_def def =
            def_of(trial < 4 ? 30 : 400, trial < 4 ? 21 : 390, TARN_RULE_RIPPLE, 0.99f);
        def.edges = (tarn_edges)(trial % 4);
        tarn_grid *grid = grid_of(def);
        assert_ok(tarn_grid_drop(grid, 1, 2, 5, 1));
        assert_ok(tarn_grid_step(grid, 20));
        size_t size = 0;
        assert_ok(tarn_grid_save(grid, NULL, 0, &size));
        void *bytes = must_allocate(size, 1);
        assert_int_equal(tarn_grid_save(grid, bytes, size - 1, &size), TARN_ERROR_FULL);
        assert_ok(tarn_grid_save(grid, bytes, size, &size));
        assert_ok(tarn_grid_step(grid, 30));
        const uint64_t hash = hash_of(tarn_grid_heights(grid));
        assert_ok(tarn_grid_paint_walls(grid, (tarn_stroke){{0, 0}, {9, 9}, 2}, true));
        assert_ok(tarn_grid_set_rule(grid, TARN_RULE_FOAM));
        assert_ok(tarn_grid_clear(grid));
        assert_ok(tarn_grid_restore(grid, bytes, size));
        assert_ok(tarn_grid_step(grid, 30));
        assert_true(hash_of(tarn_grid_heights(grid)) == hash);
        free(bytes);
        tarn_grid_destroy(grid);
    }
}

TEST(a_short_damaged_or_foreign_snapshot_is_refused_and_changes_nothing)
{
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        struct simulation source = simulation_of(kind, 16, (tarn_runtime){0}),
                          target = simulation_of(kind, 16, (tarn_runtime){0}),
                          wider = simulation_of(kind, 17, (tarn_runtime){0}),
                          other =
                              simulation_of((enum kind)((kind + 1) % KINDS), 16, (tarn_runtime){0});
        play(&source, 1, 20);
        const struct saved whole = saved_from(&source), before = saved_from(&target);
        for (size_t at = 0; at < whole.size; at += 1 + at / 16) {
            struct saved changed = whole;
            assert_int_equal(simulation_restore(&target, whole.bytes, at, SHAPES),
                             TARN_ERROR_SNAPSHOT_DAMAGED);
            changed.bytes[at] ^= (unsigned char)(1 << at % 8);
            assert_int_equal(simulation_restore(&target, changed.bytes, whole.size, SHAPES),
                             TARN_ERROR_SNAPSHOT_DAMAGED);
        }
        struct saved forged = whole;
        reseal(forged.bytes, whole.size - 4);
        assert_int_equal(simulation_restore(&target, forged.bytes, whole.size - 4, SHAPES),
                         TARN_ERROR_SNAPSHOT_DAMAGED);
        forged = whole;
        forged.bytes[8] = 200;
        reseal(forged.bytes, whole.size);
        assert_int_equal(simulation_restore(&target, forged.bytes, whole.size, SHAPES),
                         TARN_ERROR_SNAPSHOT_NEWER);
        if (kind == POOL || kind == SEA || kind == FLOW)
            assert_int_equal(simulation_restore(&target, whole.bytes, whole.size, 0),
                             TARN_ERROR_NO_SHAPE);
        assert_state(&target, &before);
        assert_int_equal(simulation_restore(&wider, whole.bytes, whole.size, SHAPES),
                         TARN_ERROR_SNAPSHOT_FOREIGN);
        assert_int_equal(simulation_restore(&other, whole.bytes, whole.size, SHAPES),
                         TARN_ERROR_SNAPSHOT_FOREIGN);
        simulation_drop(&source);
        simulation_drop(&target);
        simulation_drop(&wider);
        simulation_drop(&other);
    }
}

TEST(running_out_of_memory_changes_nothing_and_a_rollback_takes_none)
{
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        struct ledger ledger = {0};
        struct simulation source = simulation_of(kind, 16, (tarn_runtime){0}),
                          target = simulation_of(kind, 16, ledger_runtime(&ledger));
        play(&source, 2, 20);
        const struct saved whole = saved_from(&source), before = saved_from(&target);
        for (int allowed = 1;; allowed++) {
            ledger.fail_at = ledger.calls + allowed;
            const tarn_result result = simulation_restore(&target, whole.bytes, whole.size, SHAPES);
            if (result == TARN_OK)
                break;
            assert_int_equal(result, TARN_ERROR_MEMORY);
            assert_state(&target, &before);
        }
        const int calls = ledger.calls;
        simulation_step(&target, 30);
        assert_ok(simulation_restore(&target, whole.bytes, whole.size, 0));
        assert_state(&target, &whole);
        assert_int_equal(ledger.calls, calls);
        simulation_drop(&source);
        simulation_drop(&target);
        assert_int_equal(ledger.held, 0);
    }
}

static size_t read_frozen(int version, const char *name, const char *ending, void *bytes)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/compatibility/snapshots-%d/%s.%s", TARN_TESTS_FOLDER, version,
             name, ending);
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    const size_t size = fread(bytes, 1, ROOM, stream);
    fclose(stream);
    return size;
}

/* Beside each are its heights as little-endian floats: when it was saved, and 30 steps later. */
TEST(frozen_snapshots_still_open)
{
    static const char *const names[KINDS] = {"grid", "pool", "waves", "sea", "flow"};
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        struct simulation it = simulation_of(kind, 16, (tarn_runtime){0});
        struct saved saved;
        static float wanted[ROOM / sizeof(float)];
        saved.size = read_frozen(1, names[kind], "snapshot", saved.bytes);
        assert_int_equal(read_frozen(1, names[kind], "heights", wanted),
                         2 * 16 * 12 * sizeof(float));
        assert_ok(simulation_restore(&it, saved.bytes, saved.size, SHAPES));
        for (int later = 0; later < 2; later++) {
            const tarn_heights heights = simulation_heights(&it);
            for (int i = 0; i < 16 * 12; i++)
                assert_near(heights.cells[i / 16 * heights.stride + i % 16],
                            wanted[later * 16 * 12 + i], later * 1e-5);
            simulation_step(&it, 30);
        }
        simulation_drop(&it);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_run_goes_on_with_the_same_bits),
        cmocka_unit_test(every_kind_of_edge_is_restored_and_later_walls_are_taken_away),
        cmocka_unit_test(a_short_damaged_or_foreign_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(running_out_of_memory_changes_nothing_and_a_rollback_takes_none),
        cmocka_unit_test(frozen_snapshots_still_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
