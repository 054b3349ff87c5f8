/* The water under its surface. */
#include "water.h"

tarn_wave_motion tarn_water_below(const tarn_water *water, const tarn_sounding *at)
{
    if (water->kind->below)
        return water->kind->below(water, at);
    /* Long waves: the pressure is hydrostatic, and each column moves as one. */
    tarn_wave_motion motion = tarn_motion_at_surface(at->surface);
    motion.velocity.y *= maxf(1 - at->depth / at->surface.depth, 0);
    return motion;
}

tarn_result tarn_water_sample_below(const tarn_water *water, const tarn_vec3 *points, size_t count,
                                    tarn_depth_sample *samples)
{
    if (!water || (count > 0 && (!points || !samples)))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!vec_is_valid(points[i]))
            return TARN_ERROR_ARGUMENT;
    const tarn_position shift = tarn_water_shift(water);
    for (size_t i = 0; i < count; i++) {
        tarn_sounding at = {points[i].x + shift.x, points[i].z + shift.z};
        const double y = points[i].y + shift.y;
        at.surface = water->kind->sample(water, at.x, at.z);
        at.depth = at.surface.depth > 0 ? (float)(at.surface.height - y) : 0;
        samples[i] = (tarn_depth_sample){.submergence = at.depth};
        if (at.depth <= 0 || at.depth > at.surface.depth)
            continue;
        const tarn_wave_motion motion = tarn_water_below(water, &at);
        samples[i].pressure = maxf((float)(motion.head - y), 0);
        samples[i].velocity = motion.velocity;
        samples[i].acceleration = vec_scale(motion.head_gradient, -TARN_GRAVITY);
    }
    return TARN_OK;
}
