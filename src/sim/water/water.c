#include "water.h"

tarn_result tarn_water_sample(const tarn_water *water, const tarn_place *places, size_t count,
                              tarn_sample *samples)
{
    if (!water || (count > 0 && (!places || !samples)))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!vec_is_valid(vec(places[i].x, 0, places[i].z)))
            return TARN_ERROR_ARGUMENT;
    const tarn_position shift = tarn_water_shift(water);
    if (water->kind->sample_many)
        water->kind->sample_many(water, places, count, shift, samples);
    for (size_t i = 0; i < count; i++) {
        if (!water->kind->sample_many)
            samples[i] = water->kind->sample(water, places[i].x + shift.x, places[i].z + shift.z);
        samples[i].height = (float)(samples[i].height - shift.y);
    }
    return TARN_OK;
}

tarn_vec3 tarn_water_wind(const tarn_water *water)
{
    return water && water->kind->wind ? water->kind->wind(water) : vec(0, 0, 0);
}

tarn_result tarn_water_set_origin(tarn_water *water, tarn_position origin)
{
    if (!water || !tarn_position_is_valid(origin))
        return TARN_ERROR_ARGUMENT;
    water->origin = origin;
    if (water->kind->frame_moved)
        water->kind->frame_moved(water);
    return TARN_OK;
}

tarn_position tarn_water_origin(const tarn_water *water)
{
    return water ? water->origin : (tarn_position){0};
}

tarn_result tarn_water_set_position(tarn_water *water, tarn_position middle)
{
    if (!water || !tarn_position_is_valid(middle))
        return TARN_ERROR_ARGUMENT;
    water->position = middle;
    if (water->kind->frame_moved)
        water->kind->frame_moved(water);
    return TARN_OK;
}

tarn_position tarn_water_position(const tarn_water *water)
{
    return water ? water->position : (tarn_position){0};
}
