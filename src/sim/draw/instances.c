/* The tiles that a camera sees, and the spray's sprites. */
#include "drawing.h"

#include <string.h>

static const float finest_sea_step = 0.125f; /* metres */

typedef struct culling {
    tarn_drawing *drawing;
    const tarn_draw_view *view;
    tarn_vec3 low, high; /* of all that is drawn */
    float sideways;      /* how far a vertex may move */
} culling;

/* Tests the box's corner that is furthest inside each of the frustum's four sides (Gribb and
 * Hartmann, 2001). */
bool tarn_is_in_frustum(const float to_clip[16], tarn_vec3 low, tarn_vec3 high)
{
    for (int side = 0; side < 4; side++) {
        float plane[4];
        for (int i = 0; i < 4; i++)
            plane[i] = to_clip[4 * i + 3] + (side % 2 ? 1.0f : -1.0f) * to_clip[4 * i + side / 2];
        if (plane[0] * (plane[0] > 0 ? high.x : low.x) +
                plane[1] * (plane[1] > 0 ? high.y : low.y) +
                plane[2] * (plane[2] > 0 ? high.z : low.z) + plane[3] <
            0)
            return false;
    }
    return true;
}

static bool collect(tarn_tile tile, bool is_leaf, void *context)
{
    const culling *job = context;
    int *count = &job->drawing->frame.tile_count;
    if (is_leaf && *count < TARN_DRAW_INSTANCES)
        memcpy(job->drawing->scratch + 4 * (ptrdiff_t)(*count)++, &tile, sizeof tile);
    return is_leaf ||
           (tile.x < job->high.x && tile.x + tile.side > job->low.x && tile.z < job->high.z &&
            tile.z + tile.side > job->low.z &&
            tarn_is_in_frustum(job->view->view_projection,
                               vec(tile.x - job->sideways, job->low.y, tile.z - job->sideways),
                               vec(tile.x + tile.side + job->sideways, job->high.y,
                                   tile.z + tile.side + job->sideways)));
}

static void clear_instances(tarn_drawing *drawing)
{
    memset(drawing->scratch, 0, TARN_DRAW_INSTANCES * sizeof(tarn_tile));
}

void tarn_draw_tiles(tarn_drawing *drawing, const tarn_draw_view *view)
{
    const tarn_drawing_def *def = &drawing->def;
    const tarn_position shift = tarn_water_shift(drawing->water);
    const float wave_height = drawing->frame.parameters[TARN_ROW_SEA][0],
                level = drawing->ocean ? drawing->frame.parameters[TARN_ROW_LEVELS][0]
                                       : (drawing->lowest + drawing->highest) / 2;
    const tarn_vec3 middle = drawing->ocean ? view->eye : vec((float)-shift.x, 0, (float)-shift.z),
                    half = drawing->ocean ? vec(view->reach, 0, view->reach)
                                          : vec_scale(vec((float)def->columns, 0, (float)def->rows),
                                                      def->spacing / 2);
    culling job = {drawing, view, vec(middle.x - half.x, drawing->lowest, middle.z - half.z),
                   vec(middle.x + half.x, drawing->highest, middle.z + half.z), 2.5f * wave_height};
    const tarn_tiling tiling = {
        vec(view->eye.x, maxf(fabsf(view->eye.y - level) - wave_height, 0), view->eye.z),
        minf(maxf(fabsf(middle.x) + half.x, fabsf(middle.z) + half.z), 1e9f), def->quads,
        drawing->ocean ? finest_sea_step : def->spacing / 2, 1e30f};
    clear_instances(drawing);
    drawing->frame.tile_count = 0;
    tarn_walk_tiles(&tiling, collect, &job);
    tarn_drawing_store(drawing, TARN_TEXTURE_INSTANCES, 0, drawing->scratch);
    tarn_set_row(drawing, TARN_ROW_EYE, tiling.eye.x, tiling.eye.y, tiling.eye.z,
                 (float)def->quads);
}

/* The newest of what is in the air: first places and radii, and then ages, seeds and kinds. */
void tarn_draw_sprites(tarn_drawing *drawing, float blend)
{
    const tarn_spray_view spray = tarn_spray_describe(drawing->def.spray);
    const float lag = drawing->ocean ? (1 - blend) * drawing->ocean->def.step_seconds : 0;
    for (int layer = 1; layer <= 2 && (spray.count > 0 || drawing->frame.sprite_count > 0);
         layer++) {
        clear_instances(drawing);
        int count = 0;
        for (size_t i = spray.count; i-- > 0 && count < TARN_DRAW_INSTANCES;) {
            const tarn_spray_particle *particle = &spray.particles[i];
            const tarn_vec3 place = vec_add_scaled(particle->position, particle->velocity, -lag);
            const float texels[2][4] = {
                {place.x, place.y, place.z, particle->radius},
                {particle->age / particle->life, particle->seed, (float)particle->kind}};
            if (particle->kind <= TARN_SPRAY_MIST)
                memcpy(drawing->scratch + 4 * (ptrdiff_t)count++, texels[layer - 1],
                       sizeof *texels);
        }
        tarn_drawing_store(drawing, TARN_TEXTURE_INSTANCES, layer, drawing->scratch);
        drawing->frame.sprite_count = count;
    }
}
