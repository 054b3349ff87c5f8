/* Wave-making resistance in deep water, by Michell's integral (1898).
 *
 * The hull is a sheet of sources, each as strong as the frontal area that it adds. A wave that
 * leaves at an angle a to the track stays with the hull if its wave number is k = k0 sec^2 a, where
 * k0 = g / U^2. Its amplitude is the sum Q of the sources times exp(-k depth + i k x cos a), and
 *
 *     R = g^2 / (pi U^2) * (the integral of |Q|^2 sec^3 a, from 0 to a right angle).
 *
 * With sec a = cosh u, that is the integral of |Q|^2 cosh^2 u du. */
#include "hull.h"
#include "stations.h"

enum { LAYERS = 4, ANGLES = 36 };

static const float max_u = 3;
static const float min_froude = 0.06f, full_froude = 0.1f; /* below these it is negligible */

/* Tuned. The theory is for thin ships, and overstates the rest. Between these ratios of beam to
 * length, waves from the two sides begin to cancel; and no hull's resistance passes this fraction
 * of its displacement, since its waves break. */
static const float thin_ratio = 0.2f, wide_ratio = 0.4f, max_resistance = 0.16f;

typedef struct source_sheet {
    tarn_face_listener listener;
    tarn_slicing along, down;
    float strengths[TARN_STATIONS][LAYERS];
} source_sheet;

/* Behind a separated face the flow does not close, so it is no sink. */
static void add_sources(tarn_face_listener *listener, const tarn_wet_face *face)
{
    source_sheet *sheet = (source_sheet *)listener;
    const float attached =
        1 - tarn_separation(-vec_dot(vec_normalize(face->area), sheet->along.axis));
    for (int i = 0; i + 2 < face->corner_count && attached > 0; i++) {
        tarn_vec3 corners[3];
        tarn_slices stations, layers;
        const float strength =
            attached * vec_dot(tarn_face_triangle(face, i, corners), sheet->along.axis);
        tarn_slice_triangle(&sheet->along, corners, &stations);
        tarn_slice_triangle(&sheet->down, corners, &layers);
        for (int station = stations.first; station < stations.end; station++)
            for (int layer = layers.first; layer < layers.end; layer++)
                sheet->strengths[station][layer] +=
                    strength * stations.fractions[station] * layers.fractions[layer];
    }
}

/* |Q|^2, with each source spread evenly over its own station and layer. */
static float squared_amplitude(const source_sheet *sheet, float top_depth, float k, float k_along)
{
    const float layer_kd = k * sheet->down.thickness, layer_decay = tarn_expf(-layer_kd);
    float weights[LAYERS] = {tarn_expf(-k * top_depth) *
                             (layer_kd > 1e-3f ? (1 - layer_decay) / layer_kd : 1)};
    for (int layer = 1; layer < LAYERS; layer++)
        weights[layer] = weights[layer - 1] * layer_decay;
    const float half_phase_step = k_along * sheet->along.thickness / 2,
                half_sine = tarn_sinf(half_phase_step), cosine = 1 - 2 * half_sine * half_sine,
                sine = 2 * half_sine * tarn_cosf(half_phase_step);
    float re = 0, im = 0;
    for (int station = 0; station < TARN_STATIONS; station++) { /* Horner's rule */
        float source = 0;
        for (int layer = 0; layer < LAYERS; layer++)
            source += weights[layer] * sheet->strengths[station][layer];
        const float rotated_re = re * cosine - im * sine;
        im = re * sine + im * cosine;
        re = rotated_re + source;
    }
    const float sinc = half_phase_step > 1e-6f ? half_sine / half_phase_step : 1;
    return (re * re + im * im) * sinc * sinc;
}

void tarn_hull_add_wave_making(tarn_hull *hull)
{
    const tarn_wetting *wetting = hull->wetting;
    /* A blunt bow's waves are counted in its pressure drag, and a planing hull's in its trim. */
    const float weight = smoothstep(min_froude, full_froude, tarn_hull_froude(hull)) *
                         (1 - hull->blunt_bow) * (1 - hull->planing);
    const float length = tarn_hull_extent(hull, TARN_AHEAD),
                beam = tarn_hull_extent(hull, TARN_ABEAM),
                top_depth =
                    maxf(wetting->surface - tarn_shape_support(wetting->shape, wetting->up), 0);
    if (weight == 0 || !(length > 1e-6f && hull->draft - top_depth > 1e-6f))
        return;
    const float k0 = TARN_GRAVITY / (hull->speed * hull->speed);
    if (k0 * top_depth > 5)
        return;
    source_sheet sheet = {
        {add_sources},
        {hull->axes[TARN_AHEAD], hull->low[TARN_AHEAD], length / TARN_STATIONS, TARN_STATIONS},
        {vec_scale(wetting->up, -1), top_depth - wetting->surface,
         (hull->draft - top_depth) / LAYERS, LAYERS}};
    tarn_wetting_clip(wetting, &sheet.listener);

    const float wide = smoothstep(thin_ratio, wide_ratio, beam / length), du = max_u / ANGLES,
                growth = tarn_expf(du);
    float integral = 0, exp_u = tarn_expf(du / 2);
    for (int i = 0; i < ANGLES; i++) {
        const float secant = (exp_u + 1 / exp_u) / 2, tangent = exp_u - secant,
                    phase_across = k0 * secant * tangent * beam / 2;
        const float coherence =
            1 - wide / 2 * phase_across * phase_across / (1 + phase_across * phase_across);
        integral += coherence * secant * secant * du *
                    squared_amplitude(&sheet, top_depth, k0 * secant * secant, k0 * secant);
        exp_u *= growth;
    }
    const float michell = TARN_GRAVITY * k0 / TARN_PI * integral,
                limit = max_resistance * TARN_GRAVITY * hull->cut.volume,
                resistance = michell * limit / (tarn_hypotf(michell, limit) + 1e-20f);
    tarn_hull_add_damper(hull, TARN_LOAD_WAVE_MAKING, hull->cut.centroid, hull->axes[TARN_AHEAD],
                         weight * resistance / hull->speed);
}
