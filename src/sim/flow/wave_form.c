/* The form of the waves that an edge makes. With dispersion a sine would shed free harmonics, and
 * its height would wander as it went. So it has the harmonics of a cnoidal wave, n q^n / (1 -
 * q^2n), which keeps its form. The nome q is chosen to give Stokes's second harmonic in low waves
 * at any depth. */
#include "../spectral/dispersion.h"
#include "flow.h"

/* A second harmonic of Stokes's that is over about this, relative to the first, means a tide or a
 * surge. Those stay sines. */
static const double max_harmonic_ratio = 2.5;
static const double max_deep_steepness = 0.4; /* k a */

/* Guo's explicit formula (2002), good to 1%. */
static double relative_depth(double frequency, double depth)
{
    const double deep = frequency * frequency * depth / TARN_GRAVITY, power = tarn_pow(deep, 1.25);
    return power < 1e-9 ? sqrt(deep) : deep * tarn_pow(1 - tarn_exp(-power), -0.4);
}

/* Solves theta_2(q)^4 / 16 = ratio / 2, by bisection. */
static double nome_for(double ratio)
{
    double low = 0, high = 0.6;
    for (int i = 0; i < 20; i++) {
        const double q = (low + high) / 2, q2 = q * q, root = 1 + q2 + q2 * q2 * q2;
        if (q * root * root * root * root < ratio / 2)
            low = q;
        else
            high = q;
    }
    return low;
}

void tarn_flow_shape_wave(tarn_flow *flow, tarn_side side)
{
    tarn_flow_border *border = &flow->borders[side];
    tarn_wave_form *form = &border->wave;
    *form = (tarn_wave_form){{0.5f}, 1};
    double depth = 0;
    for (int i = 0; i < tarn_flow_side_length(flow, side); i++)
        depth = fmax(depth, border->exterior[i].rest_depth);
    if (!flow->def.dispersion || border->edge.kind != TARN_FLOW_WAVES || depth <= TARN_FLOW_DRY)
        return;
    const double frequency = TARN_TAU / border->edge.wave_period, height = border->edge.wave_height,
                 kh = relative_depth(frequency, depth), tanh_kh = tarn_tanh_kh(kh, 1),
                 steepness = fmin(kh / depth * height / 2, max_deep_steepness);
    const double stokes = steepness * (3 - tanh_kh * tanh_kh) / (4 * tanh_kh * tanh_kh * tanh_kh),
                 excess = stokes * stokes / (max_harmonic_ratio * max_harmonic_ratio),
                 q = nome_for(stokes / (1 + excess * excess));
    double amplitudes[TARN_WAVE_HARMONICS], crest_to_trough = 0, variance = 0, power = 1;
    for (int n = 1; n <= TARN_WAVE_HARMONICS; n++) {
        amplitudes[n - 1] = n * power / (1 - power * power * q * q);
        crest_to_trough += 2 * (n % 2) * amplitudes[n - 1];
        power *= q;
    }
    for (form->count = 0; form->count < TARN_WAVE_HARMONICS && amplitudes[form->count] > 1e-3;
         form->count++) {
        const double amplitude = amplitudes[form->count] / crest_to_trough;
        form->harmonics[form->count] = (float)amplitude;
        variance += amplitude * amplitude / 2;
    }
    form->stokes_flux = (float)(TARN_GRAVITY * variance * height * height * kh /
                                (frequency * depth) / (1 + excess));
}
