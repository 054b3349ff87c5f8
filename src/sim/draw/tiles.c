/* The quadtree of tiles. tarn_morph, in shaders/water/model.glsl, closes its seams. */
#include "../vector.h"

#include <tarn/draw.h>

static const float split_within = 2.5f; /* times a tile's side; the shader has the same */

typedef struct walk {
    const tarn_tiling *tiling;
    tarn_tile_visitor *visit;
    void *context;
} walk;

/* The four tiles that meet at a point, nearest first, so that crests hide what is behind them
 * before that is shaded. NOLINTNEXTLINE(misc-no-recursion) */
static void visit_four(const walk *job, float middle_x, float middle_z, float step)
{
    const tarn_tiling *tiling = job->tiling;
    const tarn_vec3 eye = tiling->eye;
    const float side = step * (float)tiling->quads;
    const int nearest = (eye.x > middle_x) + 2 * (eye.z > middle_z);
    for (int i = 0; i < 4; i++) {
        const tarn_tile tile = {(i ^ nearest) & 1 ? middle_x : middle_x - side,
                                (i ^ nearest) & 2 ? middle_z : middle_z - side, step, side};
        if (!job->visit(tile, false, job->context))
            continue;
        const float distance = vec_length(vec_sub(
            eye, vec(clamp(eye.x, tile.x, tile.x + side), 0, clamp(eye.z, tile.z, tile.z + side))));
        if (step >= 2 * tiling->min_step &&
            minf(distance, tiling->max_distance) < split_within * side)
            visit_four(job, tile.x + side / 2, tile.z + side / 2, step / 2);
        else
            job->visit(tile, true, job->context);
    }
}

tarn_result tarn_walk_tiles(const tarn_tiling *tiling, tarn_tile_visitor *visit, void *context)
{
    if (!tiling || !visit || tiling->quads < 1 || !within(tiling->reach, 0, 1e9f) ||
        !within(tiling->min_step, 1e-6f, 1e9f) || !(tiling->max_distance > 0) ||
        !isfinite(tiling->eye.x + tiling->eye.y + tiling->eye.z))
        return TARN_ERROR_ARGUMENT;
    float step = 1;
    while (step * (float)tiling->quads < tiling->reach)
        step *= 2;
    visit_four(&(walk){tiling, visit, context}, 0, 0, step);
    return TARN_OK;
}
