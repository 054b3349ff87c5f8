#include "stations.h"

/* The fraction of a triangle that lies before `at`, if its corners are at these three places. */
static float fraction_before(float at, float low, float middle, float high)
{
    if (at <= low || at >= high)
        return at >= high ? 1.0f : 0.0f;
    return at < middle ? (at - low) / (high - low) * (at - low) / (middle - low)
                       : 1 - (high - at) / (high - low) * (high - at) / (high - middle);
}

void tarn_slice_triangle(const tarn_slicing *slicing, const tarn_vec3 corners[3],
                         tarn_slices *slices)
{
    float at[3];
    for (int i = 0; i < 3; i++)
        at[i] = (vec_dot(corners[i], slicing->axis) - slicing->low) / slicing->thickness;
    const float low = minf(at[0], minf(at[1], at[2])), high = maxf(at[0], maxf(at[1], at[2])),
                middle = maxf(minf(at[0], at[1]), minf(maxf(at[0], at[1]), at[2])),
                last = (float)slicing->count - 1;
    slices->first = (int)clamp(low, 0, last);
    slices->end = (int)clamp(high, 0, last) + 1;
    float before = 0;
    for (int i = slices->first; i < slices->end; i++) {
        const float after =
            i + 1 < slices->end ? fraction_before((float)i + 1, low, middle, high) : 1;
        slices->fractions[i] = after - before;
        before = after;
    }
}
