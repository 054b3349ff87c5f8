/* Seeded random calls on a world, valid but often extreme. A twin gets the same calls, but has no
 * spray or drawing, and is now and then made again from a snapshot. They must keep the same bits.
 */
#include "sim/worlds.h"

enum { WIDTH = 24, HEIGHT = 48, WINDOWS = 3, MAX_BOATS = 6, SHAPES = 3, TURNS = 120 };
static const float cell_size = 3, reach = 30; /* all within that of the middle is on the land */

struct player {
    tarn_world *world;
    tarn_random random;
    tarn_body_id boats[MAX_BOATS];
};

static tarn_shape *shapes[SHAPES];

static float pick(tarn_random *random, float low, float high)
{
    const int choice = tarn_random_below(random, 8);
    return choice == 0 ? low : choice == 1 ? high : tarn_random_between(random, low, high);
}

static tarn_vec3 pick_vector(tarn_random *random, float limit)
{
    const float x = pick(random, -limit, limit), y = pick(random, -limit, limit);
    return (tarn_vec3){x, y, pick(random, -limit, limit)};
}

static tarn_world_weather pick_weather(tarn_random *random)
{
    tarn_world_weather weather = {.choppiness = pick(random, 0, 2)};
    weather.wind = pick(random, 0, 40);
    weather.wind_direction = pick(random, 0, 360);
    weather.fetch = pick(random, 0.01f, 500);
    weather.swell = pick(random, 0, 8);
    weather.swell_period = pick(random, 2, 30);
    weather.swell_direction = pick(random, 0, 360);
    weather.current = pick(random, 0, 5);
    weather.current_direction = pick(random, 0, 360);
    return weather;
}

static tarn_rig pick_rig(tarn_random *random)
{
    tarn_rig rig = tarn_rig_default();
    rig.foils[0] = (tarn_foil){{0, -1, 0}, {0, -1, 0}, {0, 0, -0.5f}, pick(random, -3, 3), true};
    rig.foils[1] = (tarn_foil){{0, 4, 0}, {0, 7, 0}, {0, 0, -3}, pick(random, 0, 3), false, true};
    rig.propellers[0] =
        (tarn_propeller){{0, -0.5f, -2}, {0, 0, 1}, 0.4f, pick(random, -1e5f, 1e6f)};
    rig.foil_count = tarn_random_below(random, 3);
    rig.propeller_count = tarn_random_below(random, 2);
    return rig;
}

static tarn_result change_the_water(struct player *player, tarn_place place)
{
    tarn_world *world = player->world;
    tarn_random *random = &player->random;
    const float radius = pick(random, 1, 12), seconds = pick(random, 0, 2),
                amount = pick(random, -1, 1);
    switch (tarn_random_below(random, 7)) {
    case 0: {
        const tarn_world_weather weather = pick_weather(random);
        return tarn_world_set_weather(world, &weather, seconds);
    }
    case 1: return tarn_world_set_tide(world, 4 * amount, 10 * seconds);
    case 2: {
        const int x = tarn_random_below(random, WIDTH - 1),
                  z = tarn_random_below(random, HEIGHT - 1);
        const float height = 12 * amount;
        return tarn_world_set_land(world, (tarn_flow_area){x, z, 2, 2},
                                   (float[]){height, height, -height, height});
    }
    case 3: return tarn_world_set_springs(world, &(tarn_spring){place, radius, 300 * amount}, 1);
    case 4: return tarn_world_pour(world, place, radius, 500 * amount);
    case 5: return tarn_world_follow(world, tarn_random_below(random, WINDOWS), place);
    default: return tarn_world_splash(world, place, 2 * amount, radius);
    }
}

static tarn_result handle_a_boat(struct player *player, tarn_place place)
{
    tarn_random *random = &player->random;
    tarn_bodies *bodies = tarn_world_bodies(player->world);
    tarn_body_id *boat = &player->boats[tarn_random_below(random, MAX_BOATS)];
    const tarn_vec3 position = {place.x, pick(random, -3, 6), place.z};
    const float amount = pick(random, -1, 1);
    tarn_body_state state;
    if (tarn_body_get(bodies, *boat, &state) != TARN_OK) {
        const tarn_shape *shape = shapes[tarn_random_below(random, SHAPES)];
        return tarn_world_add_body(
            player->world, &(tarn_body_def){shape, 0.3f * expf(4 * amount), position, {0, 0, 0, 1}},
            boat);
    }
    switch (tarn_random_below(random, 6)) {
    case 0: return tarn_body_remove(bodies, *boat);
    case 1: return tarn_body_set_pose(bodies, *boat, position, (tarn_quat){0.6f, 0, 0, 0.8f});
    case 2: return tarn_body_set_velocity(bodies, *boat, pick_vector(random, 20), position);
    case 3: return tarn_body_set_kinematic(bodies, *boat, amount > 0.5f);
    case 4: {
        const tarn_rig rig = pick_rig(random);
        return tarn_body_set_rig(bodies, *boat, &rig);
    }
    default:
        return tarn_world_steer(player->world, *boat, &(tarn_helm){pick(random, -40, 40), amount});
    }
}

/* Returns whether its call was accepted. */
static bool take_a_turn(struct player *player)
{
    tarn_random *random = &player->random;
    const tarn_vec3 point = pick_vector(random, reach);
    const tarn_place place = {point.x, point.z};
    const tarn_result result = tarn_random_below(random, 2) ? change_the_water(player, place)
                                                            : handle_a_boat(player, place);
    assert_ok(tarn_world_step(player->world, 1 + tarn_random_below(random, 4)));
    return result == TARN_OK;
}

static void assert_finite(tarn_vec3 vector)
{
    assert_between(fabsf(vector.x) + fabsf(vector.y) + fabsf(vector.z), 0, 1e4);
}

static void throw_spray(tarn_spray *spray, const struct player *player, tarn_wetness *wetness)
{
    tarn_water *water = tarn_world_water(player->world);
    for (int i = 0; i < MAX_BOATS; i++) {
        tarn_body_state state;
        if (tarn_body_get(tarn_world_bodies(player->world), player->boats[i], &state) != TARN_OK)
            continue;
        assert_finite(state.position);
        tarn_floater floater = tarn_floater_default();
        floater.shape = shapes[i % SHAPES];
        floater.position = state.position;
        floater.orientation = state.orientation;
        floater.velocity = state.velocity;
        floater.spin = state.spin;
        assert_ok(tarn_spray_follow(spray, water, &floater, &wetness[i]));
    }
    assert_ok(tarn_spray_churn(spray, water, (tarn_place){0, 0}, (tarn_place){reach, reach}, 0.5f));
    assert_ok(tarn_spray_step(spray, water, 1));
    const tarn_spray_view view = tarn_spray_describe(spray);
    for (size_t i = 0; i < view.count; i++)
        assert_finite(view.particles[i].position);
    const tarn_bow_sheet *sheet;
    for (int i = 0; (sheet = tarn_spray_bow_sheet(spray, i)); i++)
        for (int k = 0; k < TARN_BOW_SHEET_RAYS; k++)
            assert_finite(sheet->rays[k].velocity);
}

/* An infinity or a NaN has every bit of its exponent set. */
static void assert_texels_finite(const tarn_texture *texture)
{
    const uint32_t exponent = texture->is_float ? 0x7F800000 : 0x7C000000;
    const uint32_t *words = texture->texels;
    size_t faults = 0;
    for (size_t i = 0; i < (size_t)texture->layers * texture->layer_bytes / sizeof *words; i++)
        faults += (words[i] & exponent) == exponent ||
                  (!texture->is_float && (words[i] << 16 & exponent) == exponent);
    assert_int_equal(faults, 0);
}

static void draw_from_anywhere(tarn_drawing *drawing, tarn_random *random)
{
    tarn_draw_view view = tarn_draw_default_view();
    view.eye = pick_vector(random, 200);
    view.blend = pick(random, 0, 1);
    assert_ok(tarn_drawing_update(drawing, &view));
    for (int kind = 0; kind < TARN_TEXTURE_KINDS; kind++)
        assert_texels_finite(&tarn_drawing_frame(drawing)->textures[kind]);
}

static void play(uint64_t seed)
{
    tarn_random random = tarn_random_seeded(seed);
    tarn_world_def def = calm_def(WIDTH, HEIGHT, cell_size);
    def.weather = pick_weather(&random);
    def.step_seconds = pick(&random, 0.01f, 0.1f);
    def.wake_windows = WINDOWS;
    def.wake_cells = 64;
    struct player player = {make_world(def, beach), random},
                  twin = {make_world(def, beach), random};

    const tarn_spray_def spray_def = tarn_spray_default_def();
    tarn_spray *spray;
    assert_ok(tarn_spray_create(&spray_def, &spray));
    tarn_drawing_def drawing_def = tarn_drawing_default_def();
    drawing_def.world = player.world;
    drawing_def.spray = spray;
    tarn_drawing *drawing;
    assert_ok(tarn_drawing_create(&drawing_def, &drawing));

    tarn_wetness wetness[MAX_BOATS] = {0};
    int accepted = 0;
    for (int turn = 1; turn <= TURNS; turn++) {
        accepted += take_a_turn(&player);
        take_a_turn(&twin);
        throw_spray(spray, &player, wetness);
        const tarn_vec3 point = pick_vector(&random, 3 * reach);
        assert_near(water_at(player.world, point.x, point.z).height, 0, 200);
        if (turn % 20 != 0)
            continue;
        draw_from_anywhere(drawing, &random);
        assert_same(player.world, twin.world);
        const struct snapshot saved = save_world(twin.world);
        tarn_world_destroy(twin.world);
        twin.world = make_world(def, beach);
        assert_ok(tarn_world_restore(twin.world, saved.bytes, saved.size,
                                     (const tarn_shape *const *)shapes, SHAPES));
        free(saved.bytes);
    }
    assert_in_range(accepted, 3 * TURNS / 4, TURNS);
    tarn_drawing_destroy(drawing);
    tarn_spray_destroy(spray);
    tarn_world_destroy(player.world);
    tarn_world_destroy(twin.world);
}

TEST(random_calls_break_no_world_and_a_restored_twin_keeps_its_bits)
{
    static const tarn_vec3 sizes[SHAPES] = {{2, 1, 6}, {0.3f, 0.3f, 0.3f}, {3, 3, 14}};
    for (int i = 0; i < SHAPES; i++)
        assert_ok(tarn_shape_create(&(tarn_shape_def){(tarn_shape_kind)i, sizes[i]}, &shapes[i]));
    for (int seed = 1; seed <= trials(2, 100); seed++) {
        print_message("seed %d\n", seed);
        play((uint64_t)seed);
    }
    for (int i = 0; i < SHAPES; i++)
        tarn_shape_destroy(shapes[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_break_no_world_and_a_restored_twin_keeps_its_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
