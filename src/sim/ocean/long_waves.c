/* The first cascade as a shallow-water model needs it: heights, and velocities that are means over
 * the depth h. By continuity a mode's velocity is
 *
 *     u = i k (dH/dt) / (|k|^2 h)
 *
 * and dH/dt is the frequency times the mode a quarter turn later. */
#include "../spectral/dispersion.h"
#include "ocean.h"

#include <string.h>

void tarn_ocean_long_waves(const tarn_ocean *ocean, double height_time, double velocity_time,
                           float depth, const tarn_long_waves *waves)
{
    const tarn_cascade_state *cascade = &ocean->cascades[0];
    const uint32_t height_tick = tarn_ocean_tick(ocean, height_time),
                   velocity_tick = tarn_ocean_tick(ocean, velocity_time), quarter_turn = 1u << 30;
    const float blend = tarn_ocean_blend(ocean, height_time),
                scale = (float)(cascade->length / (tarn_ocean_loop(&ocean->def) * depth));
    const float *from = blend < 1 ? cascade->from.parts : cascade->to.parts,
                *to = cascade->to.parts;
    float *const planes[] = {waves->height.re, waves->height.im, waves->velocity.re,
                             waves->velocity.im};
    for (int i = 0; i < 4; i++)
        memset(planes[i], 0, tarn_fft_floats(&ocean->fft) * sizeof(float));
    for (int first = 0; first < TARN_MODE_COUNT; first += TARN_BAND) {
        const int first_x = first % TARN_OCEAN_MODES - TARN_BAND,
                  z = first / TARN_OCEAN_MODES - TARN_BAND;
        float parts[TARN_MODE_PARTS][TARN_BAND], turns[2][TARN_BAND], unused[2][TARN_BAND];
        for (int part = 0; part < TARN_DISPLACEMENT_X; part++)
            for (int i = 0, at = part * TARN_PART_STRIDE + first; i < TARN_BAND; i++)
                parts[part][i] = from[at + i] + (to[at + i] - from[at + i]) * blend;
        for (int i = 0; i < TARN_BAND; i++) {
            const uint32_t cycles = cascade->cycles[first + i];
            const float x = (float)(first_x + i),
                        factor = scale * (float)(int32_t)cycles / maxf(x * x + (float)(z * z), 1);
            parts[TARN_DISPLACEMENT_X][i] = factor * x;
            parts[TARN_DISPLACEMENT_Z][i] = factor * (float)z;
            turns[0][i] = tarn_turns_of(cycles * height_tick);
            turns[1][i] = tarn_turns_of(cycles * velocity_tick + quarter_turn);
        }
        const ptrdiff_t at = (z + TARN_CELLS) % TARN_CELLS * ocean->fft.plan.stride +
                             (first_x + TARN_CELLS) % TARN_CELLS;
        const tarn_complex_plane spare = {unused[0], unused[1]};
        tarn_mode_run run = {&parts[0][0], &parts[0][0], TARN_BAND, 1, turns[0], TARN_BAND};
        ocean->fft.kernels->evolve_modes(
            &run, (tarn_complex_plane){waves->height.re + at, waves->height.im + at}, spare);
        run.turns = turns[1];
        ocean->fft.kernels->evolve_modes(
            &run, spare, (tarn_complex_plane){waves->velocity.re + at, waves->velocity.im + at});
    }
    tarn_fft_inverse(&ocean->fft, waves->height, TARN_BAND);
    tarn_fft_inverse(&ocean->fft, waves->velocity, TARN_BAND);
}
