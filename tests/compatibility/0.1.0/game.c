/* A program that uses the library as its docs say to, and checks what they promise. */
#include <tarn/tarn.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) ((condition) ? (void)0 : (puts(#condition), exit(1)))

static void ripple(void)
{
    tarn_grid_def def = tarn_grid_default_def();
    EXPECT(def.width == 128 && def.rule == TARN_RULE_WAVE && def.edges == TARN_EDGES_FIXED);
    tarn_grid *water = NULL;
    EXPECT(tarn_grid_create(&def, &water) == TARN_OK);
    EXPECT(tarn_grid_poke(water, 64, 64, 100) == TARN_OK && tarn_grid_step(water, 1) == TARN_OK);
    const tarn_heights heights = tarn_grid_heights(water);
    EXPECT(fabsf(heights.cells[64 * heights.stride + 65] - 48) < 1e-4f);
    EXPECT(fabsf(tarn_grid_height_at(water, 64.5f, 64) - 24) < 1e-4f);
    EXPECT(tarn_grid_poke(water, 128, 0, 1) == TARN_ERROR_OUTSIDE &&
           tarn_grid_set_damping(water, 1) == TARN_ERROR_UNSTABLE);
    tarn_grid_destroy(water);
}

static void float_a_box(void)
{
    const tarn_pool_def pool_def = tarn_pool_default_def();
    tarn_shape_def box_def = tarn_shape_default_def();
    box_def.size.y = 0.4f;
    tarn_pool *pool = NULL;
    tarn_shape *box = NULL;
    EXPECT(tarn_pool_create(&pool_def, &pool) == TARN_OK &&
           tarn_shape_create(&box_def, &box) == TARN_OK);
    tarn_body_def body = tarn_body_default_def();
    body.shape = box;
    tarn_body_id id;
    tarn_body_state state;
    EXPECT(tarn_pool_add_body(pool, &body, &id) == TARN_OK && tarn_pool_step(pool, 900) == TARN_OK);
    EXPECT(tarn_body_get(tarn_pool_bodies(pool), id, &state) == TARN_OK);
    EXPECT(fabsf(state.submerged_volume / state.volume - 0.5f) < 0.03f);
    tarn_pool_destroy(pool);
    tarn_shape_destroy(box);
}

static void splash(void)
{
    const tarn_waves_def def = tarn_waves_default_def();
    tarn_waves *waves = NULL;
    tarn_particle particle;
    EXPECT(tarn_waves_create(&def, &waves) == TARN_OK);
    EXPECT(tarn_waves_splash(waves, 0, 0, 0.5f) == TARN_OK &&
           tarn_waves_step(waves, 120) == TARN_OK);
    EXPECT(tarn_waves_particles(waves, &particle, 1) == 1);
    EXPECT(fabsf(hypotf(particle.x, particle.z) - 2 * def.speed) < def.radius);
    tarn_waves_destroy(waves);
}

int main(void)
{
    ripple();
    float_a_box();
    splash();
    return 0;
}
