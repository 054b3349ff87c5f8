#include "kit/world/open_sea.h"

#include "kit/world/weather.h"

#include <string.h>

static void blend_run(float *restrict out, const float *before, const float *now, int count,
                      float blend)
{
    for (int i = 0; i < count; i++)
        out[i] = before[i] + (now[i] - before[i]) * blend;
}

/* Unwraps the toroidal wake window, so that its corner comes first. */
static void describe_wakes(struct scene *scene, struct open_sea_view *sea, tarn_ocean *ocean,
                           float blend, struct frame_water *water)
{
    const tarn_ripples_view view = tarn_ripples_describe(tarn_ocean_ripples(ocean));
    const float *before = blend < 1 ? view.previous_heights : view.heights;
    const int first = (int)((uint64_t)view.first_x % (uint64_t)view.size), rest = view.size - first;
    for (ptrdiff_t z = 0; z < view.size; z++) {
        const ptrdiff_t row =
            (ptrdiff_t)((uint64_t)(view.first_z + z) % (uint64_t)view.size) * view.stride;
        float *heights = sea->wakes[0] + z * view.size, *foam = sea->wakes[1] + z * view.size;
        blend_run(heights, before + row + first, view.heights + row + first, rest, blend);
        blend_run(heights + rest, before + row, view.heights + row, first, blend);
        memcpy(foam, view.foam + row + first, (size_t)rest * sizeof *foam);
        memcpy(foam + rest, view.foam + row, (size_t)first * sizeof *foam);
    }
    water->heights = (struct frame_field){
        sea->wakes[0],
        1,
        view.size,
        {view.size, view.size},
        {{(float)((double)view.first_x * view.cell_size - water->ocean.origin_x),
          (float)((double)view.first_z * view.cell_size - water->ocean.origin_z)}},
        view.cell_size,
        scene_new_revision(scene)};
    water->foam = water->heights;
    water->foam.values = sea->wakes[1];
    water->steepness = 1;
    water->endless = true;
}

void open_sea_describe(struct scene *scene, struct open_sea_view *view, tarn_ocean *ocean,
                       uint64_t changes, float blend, struct frame_water *water)
{
    const tarn_ocean_info info = tarn_ocean_describe(ocean);
    cascades_describe(scene, &view->cascades, &info, changes, FRAME_CASCADES, &water->ocean);
    float slope_variance = 0;
    for (int i = 0; i < FRAME_CASCADES; i++)
        slope_variance += info.cascades[i].slope_variance;
    water->ocean.blend = blend;
    const float heading = glm_rad(setting_float(scene->settings, WEATHER_WIND_DIRECTION));
    water->ocean.downwind = (vec2s){{sinf(heading), cosf(heading)}};

    const int finest = TARN_OCEAN_CASCADES - 1;
    if (!view->ripples_are_final) {
        tarn_ocean_get_modes(ocean, finest, view->ripples.modes);
        wind_ripples_finish(scene, &view->ripples, info.cascades[finest].length, 0);
        view->ripples_are_final = !info.changing;
    }
    water->tile = wind_ripples_describe(
        &view->ripples, info.time - (1.0 - blend) / scene->type->steps_per_second, info.loop);
    /* Capillary ripples, which no cascade has, grow with the rest. */
    water->roughness = sqrtf(1e-4f + 2 * slope_variance * slope_variance);
    water->plankton = 1;
    water->reflection_distance = 1.6f;
    describe_wakes(scene, view, ocean, blend, water);
}
