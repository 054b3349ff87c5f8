/* A ray against any water's surface, by conservative advancement and then bisection. */
#include "water.h"

enum { MAX_STEPS = 2000, BISECTIONS = 24 };

static const float max_slope = 2; /* of any surface that a step must not pass through */

typedef struct ray {
    const tarn_water *water;
    tarn_position origin;
    tarn_vec3 direction;
} ray;

typedef struct ray_point {
    double distance;
    double clearance; /* over the surface */
    bool is_wet;
} ray_point;

static ray_point point_at(const ray *line, double distance)
{
    const tarn_sample sample =
        line->water->kind->sample(line->water, line->origin.x + distance * line->direction.x,
                                  line->origin.z + distance * line->direction.z);
    return (ray_point){distance, line->origin.y + distance * line->direction.y - sample.height,
                       sample.depth > 0};
}

static ray_point bisect(const ray *line, ray_point near, ray_point far)
{
    for (int i = 0; i < BISECTIONS; i++) {
        const ray_point middle = point_at(line, (near.distance + far.distance) / 2);
        *((middle.clearance > 0) == (near.clearance > 0) ? &near : &far) = middle;
    }
    far.is_wet &= near.is_wet;
    return far;
}

tarn_result tarn_water_cast_ray(const tarn_water *water, tarn_vec3 origin, tarn_vec3 direction,
                                float reach, float *distance)
{
    if (!water || !distance || !vec_is_valid(origin) || !vec_is_valid(direction) ||
        !(vec_length(direction) > 0) || !(reach > 0) || !vec_is_valid(vec_scale(direction, reach)))
        return TARN_ERROR_ARGUMENT;
    const tarn_position shift = tarn_water_shift(water);
    const ray line = {
        water, {origin.x + shift.x, origin.y + shift.y, origin.z + shift.z}, direction};
    const double closing_rate =
        fabsf(direction.y) + max_slope * tarn_hypotf(direction.x, direction.z);
    for (ray_point near = point_at(&line, 0); near.distance < reach;) {
        const double step = fmax(fabs(near.clearance) / closing_rate, (double)reach / MAX_STEPS);
        const ray_point far = point_at(&line, fmin(near.distance + step, reach));
        if ((near.clearance > 0) != (far.clearance > 0)) {
            const ray_point hit = bisect(&line, near, far);
            if (hit.is_wet) {
                *distance = (float)hit.distance;
                return TARN_OK;
            }
        }
        near = far;
    }
    return TARN_ERROR_MISS;
}
