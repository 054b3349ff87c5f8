/* Whitecaps. Waves break where the surface is most compressed, as measured by the Jacobian of the
 * horizontal displacement. The foam stays with that water, trails downwind and fades.
 *
 * Foam is stored in the cascade whose waves are of breaking size. Alone, that would tile visibly,
 * so it is modulated by the next longer cascade: short waves break on the crests of long ones. */
#include "ocean.h"

#include <assert.h>
#include <string.h>

static const float min_cover = 3e-4f; /* the cover at 3.6 m/s, below which no whitecaps are seen */
static const float max_cover = 0.3f;
/* By Rice's formula, a Gaussian field crosses z standard deviations at a rate proportional to
 * exp(-z^2 / 2). Whitecap cover nearly does too. These are fitted so that the mean foam matches
 * Monahan's cover. */
static const float cover_scale = 1.1f, cover_power = 1.29f;
static const float full_strength =
    0.55f; /* standard deviations past the threshold for solid foam */
static const float min_deviation = 0.02f; /* of the Jacobian; below it nothing is steep enough */
static const float long_crest_seconds = 7;
/* The longer cascade's response: its value on flat water, and its gain per standard deviation. */
static const float long_crest_offset = 0.35f, long_crest_gain = 0.45f;

/* Monahan and O'Muircheartaigh, 1980. */
float tarn_whitecap_cover(float wind)
{
    return clamp(3.84e-6f * tarn_powf(wind, 3.41f) - min_cover, 0, max_cover);
}

static int wrapped(int index)
{
    return (index + TARN_CELLS) % TARN_CELLS;
}

/* Copies a row, with a periodic ghost cell at each end. */
static void pad(float padded[TARN_CELLS + 2], const float *row)
{
    memmove(padded + 1, row, TARN_CELLS * sizeof *row); /* GCC's own inline copy is slower */
    padded[0] = row[TARN_CELLS - 1];
    padded[TARN_CELLS + 1] = row[0];
}

/* New foam is offset + scale * (1 - the Jacobian), clamped to [0, 1]. */
typedef struct response {
    float offset, scale;
} response;

static void foam_from_jacobian(tarn_complex_plane horizontal, ptrdiff_t stride, int z, float length,
                               response curve, float *restrict out)
{
    const float per_span = TARN_CELLS / (2 * length);
    const ptrdiff_t before = wrapped(z - 1) * stride, after = wrapped(z + 1) * stride;
    float along[TARN_CELLS + 2];
    pad(along, horizontal.re + z * stride);
    for (int x = 0; x < TARN_CELLS; x++) {
        const float xx = 1 + (along[x + 2] - along[x]) * per_span,
                    zz = 1 + (horizontal.im[after + x] - horizontal.im[before + x]) * per_span,
                    xz = (horizontal.re[after + x] - horizontal.re[before + x]) * per_span;
        out[x] = clamp(curve.offset + curve.scale * (1 - xx * zz + xz * xz), 0, 1);
    }
}

static void decay_and_add(float *restrict foam, const float *restrict fresh, float decrement)
{
    for (int x = 0; x < TARN_CELLS; x++)
        foam[x] = maxf(foam[x] - decrement, fresh[x]);
}

/* Upwind advection that only adds foam, so that a whitecap leaves a trail. */
static void advect_downwind(float *foam, float cells_x, float cells_z)
{
    const float across = minf(fabsf(cells_x), 0.5f), down = minf(fabsf(cells_z), 0.5f);
    const int side = cells_x > 0 ? 0 : 2, row_step = cells_z > 0 ? 1 : -1;
    float own[TARN_CELLS + 2], upwind[TARN_CELLS];
    memcpy(upwind, foam + (ptrdiff_t)wrapped(-row_step) * TARN_CELLS, sizeof upwind);
    for (int i = 0; i < TARN_CELLS; i++) {
        float *row = foam + (ptrdiff_t)wrapped(i * row_step) * TARN_CELLS;
        pad(own, row);
        for (int x = 0; x < TARN_CELLS; x++) {
            const float here = own[x + 1];
            row[x] = here + maxf(across * (own[x + side] - here) + down * (upwind[x] - here), 0);
        }
        memmove(upwind, own + 1, sizeof upwind);
    }
}

static float jacobian_deviation(const tarn_ocean *ocean, int cascade, float blend)
{
    return sqrtf(tarn_cascade_sums(&ocean->cascades[cascade], blend).jacobian_variance);
}

/* A brief spin-up misses most crests, so each that it catches must cover more. The gain is fitted,
 * and falls as the patches overlap. */
static float breaking_cover(float wind, bool is_brief)
{
    const float brief_gain = 7, cover = tarn_whitecap_cover(wind);
    return is_brief ? cover_scale * (1 - tarn_expf(-brief_gain * cover / cover_scale)) : cover;
}

void tarn_ocean_break_crests(tarn_ocean *ocean, int cascade, tarn_complex_plane horizontal,
                             tarn_breaking breaking)
{
    const float seconds = breaking.seconds;
    const bool breaks = cascade == ocean->breaking;
    if (!breaks && cascade != ocean->breaking - 1)
        return;
    const float length = ocean->cascades[cascade].length,
                deviation = maxf(jacobian_deviation(ocean, cascade, breaking.blend), min_deviation);
    response curve = {long_crest_offset, long_crest_gain / deviation};
    if (breaks) {
        const float cover = breaking_cover(ocean->now.wind, breaking.is_brief),
                    cells = seconds * TARN_CELLS / length;
        const float threshold =
            cover > 0 ? (float)sqrt(2 * tarn_log(cover_scale / cover) / cover_power) : 0;
        curve =
            (response){-threshold / full_strength, cover > 0 ? 1 / (full_strength * deviation) : 0};
        advect_downwind(ocean->whitecaps, ocean->now.drift_x * cells, ocean->now.drift_z * cells);
    }
    float *foam = breaks ? ocean->whitecaps : ocean->long_crests;
    for (int z = 0; z < TARN_CELLS; z++) {
        float fresh[TARN_CELLS];
        foam_from_jacobian(horizontal, ocean->fft.plan.stride, z, length, curve, fresh);
        decay_and_add(foam + (ptrdiff_t)z * TARN_CELLS, fresh,
                      seconds / (breaks ? TARN_FOAM_SECONDS : long_crest_seconds));
    }
}

void tarn_ocean_foam_row(const tarn_ocean *ocean, int cascade, float blend, int z, float *foam)
{
    assert(z >= 0 && z < TARN_CELLS && within(blend, 0, 1));
    const ptrdiff_t row = (ptrdiff_t)z * TARN_CELLS;
    if (cascade == ocean->breaking && !ocean->def.without_foam) {
        memmove(foam, ocean->whitecaps + row, TARN_CELLS * sizeof *foam);
        return;
    }
    if (ocean->cascades[ocean->breaking].weight == 0 || ocean->def.without_foam) {
        memset(foam, 0, TARN_CELLS * sizeof *foam);
        return;
    }
    /* Long waves modulate the foam in proportion to their steepness. The factor's mean is about
     * 1. */
    const float modulation =
        cascade == ocean->breaking - 1
            ? minf(jacobian_deviation(ocean, cascade, blend) / (2 * min_deviation), 1)
            : 0;
    for (int x = 0; x < TARN_CELLS; x++) {
        const float crest = ocean->long_crests[row + x];
        foam[x] = 1 + modulation * (2.2f * crest * crest - 1);
    }
}
