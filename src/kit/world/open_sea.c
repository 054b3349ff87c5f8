#include "kit/world/open_sea.h"

#include "kit/world/weather.h"

bool open_sea_describe(struct scene *scene, struct open_sea_view *view,
                       struct cascades_request request, struct frame_water *water,
                       struct failure *failure)
{
    if (!cascades_describe(scene, &view->cascades, request, &water->ocean, failure))
        return false;
    const tarn_ocean_info info = tarn_ocean_describe(request.ocean);
    float slope_variance = 0;
    for (int i = 0; i < FRAME_CASCADES; i++)
        slope_variance += info.cascades[i].slope_variance;
    const float heading = glm_rad(setting_float(scene->settings, WEATHER_WIND_DIRECTION));
    water->ocean.downwind = (vec2s){{sinf(heading), cosf(heading)}};

    const int finest = TARN_OCEAN_CASCADES - 1;
    if (!view->ripples_are_final) {
        tarn_ocean_get_modes(request.ocean, finest, view->ripples.modes);
        wind_ripples_finish(scene, &view->ripples, info.cascades[finest].length, 0);
        view->ripples_are_final = !info.changing;
    }
    water->tile = wind_ripples_describe(
        &view->ripples, info.time - (1.0 - request.blend) / scene->type->steps_per_second,
        info.loop);
    /* Capillary ripples, which no cascade has, grow with the rest. */
    water->roughness = sqrtf(1e-4f + 2 * slope_variance * slope_variance);
    water->plankton = 1;
    water->reflection_distance = 1.6f;
    water->endless = true;
    return true;
}

void open_sea_view_free(struct open_sea_view *view)
{
    cascades_view_free(&view->cascades);
    view->ripples_are_final = false;
}
