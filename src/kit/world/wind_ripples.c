#include "kit/world/wind_ripples.h"

_Static_assert(sizeof(tarn_ocean_mode) == 8 * sizeof(float), "spectrum.frag has this layout");

void wind_ripples_finish(struct scene *scene, struct wind_ripples *ripples, float length,
                         float shortest)
{
    const struct extent floats = {8 * TARN_OCEAN_MODES, TARN_OCEAN_MODES};
    struct frame_spectrum *spectrum = &ripples->spectrum;
    *spectrum = (struct frame_spectrum){{(const float *)ripples->modes, 1, floats.width, floats,
                                         .revision = scene_new_revision(scene)},
                                        length};
    for (int i = 0; i < TARN_OCEAN_MODES * TARN_OCEAN_MODES; i++) {
        tarn_ocean_mode *mode = &ripples->modes[i];
        const int x = i % TARN_OCEAN_MODES - TARN_OCEAN_MODES / 2,
                  z = i / TARN_OCEAN_MODES - TARN_OCEAN_MODES / 2;
        const float cycles_per_metre = sqrtf((float)(x * x + z * z)) / length,
                    low_pass = expf(-3 * glm_pow2(cycles_per_metre * shortest));
        float *const amplitudes[] = {&mode->cos_re, &mode->cos_im, &mode->sin_re, &mode->sin_im};
        for (size_t j = 0; j < COUNT_OF(amplitudes); j++) {
            *amplitudes[j] *= low_pass;
            spectrum->height_variance += glm_pow2(*amplitudes[j]) / 2;
            spectrum->slope_variance +=
                glm_pow2(*amplitudes[j] * 2 * GLM_PIf * cycles_per_metre) / 2;
        }
    }
}

struct frame_spectrum wind_ripples_describe(const struct wind_ripples *ripples, double seconds,
                                            double loop)
{
    const double loops = seconds / (loop > 0 ? loop : TARN_OCEAN_LONGEST_LOOP);
    struct frame_spectrum spectrum = ripples->spectrum;
    spectrum.tick = (uint32_t)(uint64_t)((loops - floor(loops)) * 0x1p32);
    return spectrum;
}
