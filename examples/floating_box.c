/* Drops a box in a pool, and prints how it bobs and settles. */
#include <tarn/tarn.h>

#include <stdio.h>

static tarn_result watch(tarn_pool *pool, const tarn_shape *box)
{
    tarn_body_def def = tarn_body_default_def();
    def.shape = box;
    def.density = 0.4f; /* so Archimedes has 40% of it under water */
    def.position = (tarn_vec3){0, 1, 0};

    tarn_body_id id;
    const tarn_result result = tarn_pool_add_body(pool, &def, &id);
    for (int step = 30; result == TARN_OK && step <= 600; step += 30) {
        tarn_body_state state;
        tarn_pool_step(pool, 30);
        tarn_body_get(tarn_pool_bodies(pool), id, &state);
        printf("%4.1f s: y = %+.3f m, %4.1f%% under water\n", step / 60.0, state.position.y,
               100 * state.submerged_volume / state.volume);
    }
    return result;
}

int main(void)
{
    const tarn_pool_def pool_def = tarn_pool_default_def();
    tarn_shape_def box_def = tarn_shape_default_def();
    box_def.size = (tarn_vec3){1.2f, 0.5f, 1};

    tarn_pool *pool = NULL;
    tarn_shape *box = NULL;
    tarn_result result = tarn_pool_create(&pool_def, &pool);
    if (result == TARN_OK)
        result = tarn_shape_create(&box_def, &box);
    if (result == TARN_OK)
        result = watch(pool, box);
    if (result != TARN_OK)
        fprintf(stderr, "%s\n", tarn_result_message(result));
    tarn_pool_destroy(pool);
    tarn_shape_destroy(box);
    return result != TARN_OK;
}
