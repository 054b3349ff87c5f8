/* The wind's waves under the surface, as the sum of their modes, by Airy's theory. At a depth d in
 * water of depth h, a wave of height Re E and frequency w has
 *
 *     head = Re E cosh k(h - d) / cosh kh      rise = Im E (g k / w) sinh k(h - d) / cosh kh
 *
 * and flows along k at g k / w times its head. Only the modes that reach so deep are summed. */
#include "../spectral/dispersion.h"
#include "ocean.h"

enum { HEAD, SLOPE_X, SLOPE_Y, SLOPE_Z, FLOW_X, FLOW_Y, FLOW_Z, SUMS };
enum { PROFILE_STEPS = 64 };

static const double max_fading = 7; /* nepers, past which a mode is left out */

/* What is left of a mode at the depth, tabulated against its wave number. */
typedef struct profile {
    float steps_per_mode;
    float head[PROFILE_STEPS + 2], rise[PROFILE_STEPS + 2];
    float slowness[PROFILE_STEPS + 2]; /* g / w, times k^(1/2), which makes it smooth */
} profile;

/* A ball of radius r averages a wave to about exp(-k^2 r^2 / 10) of its value at the middle. */
static void tabulate(profile *table, double max_k, double water_depth, const tarn_sounding *at)
{
    const double depth = fmin(at->depth, water_depth);
    for (int i = 0; i < PROFILE_STEPS + 2; i++) {
        const double k = max_k * fmax(i, 0.01) / PROFILE_STEPS;
        const bool feels_bed = k * (water_depth - depth) < max_fading;
        const double from_bed = feels_bed ? tarn_exp(-2 * k * (water_depth - depth)) : 0,
                     at_surface = feels_bed ? tarn_exp(-2 * k * water_depth) : 0,
                     fading = tarn_exp(-k * (depth + k * at->radius * at->radius / 10)) /
                              (1 + at_surface);
        table->head[i] = (float)(fading * (1 + from_bed));
        table->rise[i] = (float)(fading * (1 - from_bed));
        table->slowness[i] = (float)(TARN_GRAVITY * sqrt(k) / tarn_frequency(k, water_depth));
    }
}

/* sin(2 pi turns) within 1e-3, for turns from -0.5 to 0.5. */
static inline float quick_sine(float turns)
{
    const float parabola = 8 * turns * (1 - 2 * fabsf(turns));
    return parabola * (0.775f + 0.225f * fabsf(parabola));
}

static uint32_t phase_across(double position, double length)
{
    const double tiles = position / length;
    return (uint32_t)(uint64_t)((tiles - floor(tiles)) * 4294967296.0);
}

static void add_cascade(const tarn_ocean *ocean, const tarn_cascade_state *cascade,
                        const tarn_sounding *at, float weight, float totals[SUMS])
{
    const float *gains = ocean->spline_gains;
    const float spacing = (float)(TARN_TAU / cascade->length),
                blend = tarn_ocean_blend(ocean, ocean->time);
    const float max_radius =
        (float)fmin(TARN_BAND - 0.01, max_fading / (spacing * fmax(at->depth, 1e-6)));
    if (weight == 0 || max_radius < 1)
        return;
    profile table = {PROFILE_STEPS / max_radius};
    tabulate(&table, max_radius * spacing, ocean->now.depth, at);
    const uint32_t tick = tarn_ocean_tick(ocean, ocean->time),
                   phase_x = phase_across(at->x, cascade->length),
                   phase_z = phase_across(at->z, cascade->length), quarter_turn = 1u << 30;
    const float *from = blend < 1 ? cascade->from.parts : cascade->to.parts,
                *to = cascade->to.parts;

    /* Each column has its own sums, so that the loop along a row can be vectorised. */
    float sums[SUMS][TARN_OCEAN_MODES] = {{0}};
    for (int z = -(int)max_radius; z <= (int)max_radius; z++) {
        const int half = (int)sqrtf(max_radius * max_radius - (float)(z * z)),
                  row = (z + TARN_BAND) * TARN_OCEAN_MODES;
        float head[TARN_OCEAN_MODES], rise[TARN_OCEAN_MODES], slowness[TARN_OCEAN_MODES],
            wave_number[TARN_OCEAN_MODES];
        for (int x = 0; x <= half; x++) {
            const float radius = maxf(sqrtf((float)(x * x + z * z)), 1),
                        step = radius * table.steps_per_mode,
                        gain = weight * gains[TARN_BAND + x] * gains[TARN_BAND + z];
            const int i = (int)step, left = TARN_BAND - x, right = TARN_BAND + x;
            const float t = step - (float)i;
            head[left] = head[right] =
                gain * (table.head[i] + t * (table.head[i + 1] - table.head[i]));
            rise[left] = rise[right] =
                gain * (table.rise[i] + t * (table.rise[i + 1] - table.rise[i]));
            wave_number[left] = wave_number[right] = radius * spacing;
            slowness[left] = slowness[right] =
                (table.slowness[i] + t * (table.slowness[i + 1] - table.slowness[i])) /
                sqrtf(radius * spacing);
        }
        const float k_z = (float)z * spacing;
        for (int i = TARN_BAND - half; i <= TARN_BAND + half; i++) {
            float parts[TARN_DISPLACEMENT_X];
            for (int part = 0; part < TARN_DISPLACEMENT_X; part++) {
                const int index = part * TARN_PART_STRIDE + row + i;
                parts[part] = from[index] + (to[index] - from[index]) * blend;
            }
            /* The wave that travels along k has the amplitude C + i S. */
            const float re = parts[TARN_COS_RE] - parts[TARN_SIN_IM],
                        im = parts[TARN_COS_IM] + parts[TARN_SIN_RE];
            const uint32_t phase = (uint32_t)(i - TARN_BAND) * phase_x + (uint32_t)z * phase_z -
                                   cascade->cycles[row + i] * tick;
            const float cosine = quick_sine(tarn_turns_of(phase + quarter_turn)),
                        sine = quick_sine(tarn_turns_of(phase)), height = re * cosine - im * sine,
                        quadrature = re * sine + im * cosine,
                        k_x = (float)(i - TARN_BAND) * spacing;
            sums[HEAD][i] += height * head[i];
            sums[SLOPE_X][i] -= quadrature * head[i] * k_x;
            sums[SLOPE_Y][i] += height * rise[i] * wave_number[i];
            sums[SLOPE_Z][i] -= quadrature * head[i] * k_z;
            sums[FLOW_X][i] += height * head[i] * slowness[i] * k_x;
            sums[FLOW_Y][i] += quadrature * rise[i] * slowness[i] * wave_number[i];
            sums[FLOW_Z][i] += height * head[i] * slowness[i] * k_z;
        }
    }
    for (int sum = 0; sum < SUMS; sum++)
        for (int i = 0; i < TARN_OCEAN_MODES; i++)
            totals[sum] += sums[sum][i];
}

tarn_wave_motion tarn_ocean_waves_below(const tarn_ocean *ocean, const tarn_sounding *at,
                                        const tarn_cascade_weights *weights)
{
    float totals[SUMS] = {0};
    for (int i = 0; i < ocean->cascade_count; i++)
        add_cascade(ocean, &ocean->cascades[i], at,
                    ocean->cascades[i].weight * (weights ? weights->of[i] : 1), totals);
    return (tarn_wave_motion){totals[HEAD],
                              {totals[SLOPE_X], totals[SLOPE_Y], totals[SLOPE_Z]},
                              {totals[FLOW_X], totals[FLOW_Y], totals[FLOW_Z]}};
}
