/* Synthesises the cells from the modes (Tessendorf, "Simulating Ocean Water", 2001), and blends
 * between weathers.
 *
 * A cascade takes two FFTs a step, of which a quarter is skipped as zeros. Velocity is the finite
 * difference of two steps, and slopes are the B-spline's derivatives. */
#include "../spectral/dispersion.h"
#include "ocean.h"

#include <string.h>

/* The shortest cascade is computed only when it has this fraction of the variance, and has full
 * weight at twice that. Omitting it lowers the significant height by half this fraction. In an
 * ocean with only its longest cascades, the rule applies to the first cascade instead. */
static const float min_fraction = 0.01f;
static const float sampling_error = 0.005f; /* of the significant height */
static const float max_linear_cells = 0.4f; /* cells: this bounds the error of a sample's normal */
static const float drift_fraction = 0.03f;  /* of the wind's speed, at which foam drifts */

/* The elapsed fraction of the loop, in 32-bit fixed point. Multiplied by a mode's cycles, it wraps
 * to exactly that mode's phase. */
static uint32_t tick_at(const tarn_ocean *ocean, double time)
{
    const double loops = time / tarn_ocean_loop(&ocean->def);
    return (uint32_t)(uint64_t)((loops - floor(loops)) * 4294967296.0 + 0.5);
}

static float turns_of(uint32_t phase)
{
    return (float)((int32_t)((phase + 0x80000000u) >> 8) - 0x800000) * 0x1p-24f;
}

float tarn_ocean_blend(const tarn_ocean *ocean, double time)
{
    return ocean->change_seconds > 0
               ? clamp((float)((time - ocean->change_start) / ocean->change_seconds), 0, 1)
               : 1;
}

static tarn_conditions conditions_at(const tarn_ocean *ocean, float blend)
{
    const tarn_conditions from = ocean->from, to = ocean->to;
    return (tarn_conditions){
        tarn_blend(from.wind, to.wind, blend), tarn_blend(from.drift_x, to.drift_x, blend),
        tarn_blend(from.drift_z, to.drift_z, blend), tarn_blend(from.depth, to.depth, blend),
        tarn_blend(from.choppiness, to.choppiness, blend)};
}

typedef struct replanning {
    tarn_cascade_state *cascade;
    uint32_t tick;
    float blend;
    float gains[TARN_OCEAN_MODES];
} replanning;

/* The present mode becomes the start of the blend. A new depth changes its frequency, so the mode
 * is rotated to cancel the jump in phase. */
static void retarget_mode(void *context, int index, const tarn_mode *mode)
{
    const replanning *work = context;
    tarn_cascade_state *cascade = work->cascade;
    const float gain =
        work->gains[index % TARN_OCEAN_MODES] * work->gains[index / TARN_OCEAN_MODES];
    float now[TARN_MODE_PARTS];
    for (int part = 0; part < TARN_MODE_PARTS; part++) {
        float *from = &cascade->from.parts[part * TARN_PART_STRIDE + index],
              *to = &cascade->to.parts[part * TARN_PART_STRIDE + index];
        now[part] = *from = tarn_blend(*from, *to, work->blend);
        *to = part < TARN_DISPLACEMENT_X ? mode->parts[part] / gain : mode->parts[part];
    }
    const double jump = TARN_TAU * turns_of((cascade->cycles[index] - mode->cycles) * work->tick);
    cascade->cycles[index] = mode->cycles;
    if (jump == 0)
        return;
    const float cosine = (float)tarn_cos(jump), sine = (float)tarn_sin(jump);
    for (int i = 0; i < 2; i++) {
        const float c = now[TARN_COS_RE + i], s = now[TARN_SIN_RE + i];
        cascade->from.parts[(TARN_COS_RE + i) * TARN_PART_STRIDE + index] = c * cosine + s * sine;
        cascade->from.parts[(TARN_SIN_RE + i) * TARN_PART_STRIDE + index] = s * cosine - c * sine;
    }
}

void tarn_ocean_plan(tarn_ocean *ocean, double seconds)
{
    const tarn_ocean_def *def = &ocean->def;
    replanning work = {.tick = tick_at(ocean, ocean->time),
                       .blend = tarn_ocean_blend(ocean, ocean->time)};
    for (int i = 0; i < TARN_OCEAN_MODES; i++)
        work.gains[i] = (float)tarn_spline_gain(i - TARN_BAND);
    for (int i = 0; i < ocean->cascade_count; i++) {
        work.cascade = &ocean->cascades[i];
        work.cascade->from.sums = tarn_cascade_sums(work.cascade, work.blend);
        work.cascade->to.sums = tarn_plan_modes(def, i, retarget_mode, &work);
    }
    const float heading = def->wind_direction * (TARN_PI / 180), drift = drift_fraction * def->wind;
    ocean->from = conditions_at(ocean, work.blend);
    ocean->to = (tarn_conditions){def->wind, drift * tarn_sinf(heading), drift * tarn_cosf(heading),
                                  def->depth, def->choppiness};
    ocean->change_start = ocean->time;
    ocean->change_seconds = seconds;
}

static tarn_complex_plane work_plane(const tarn_ocean *ocean, int index)
{
    const size_t floats = tarn_fft_floats(&ocean->fft);
    float *first = ocean->planes + 2 * floats * (size_t)index;
    return (tarn_complex_plane){first, first + floats};
}

static tarn_complex_plane offset_plane(tarn_complex_plane plane, ptrdiff_t offset)
{
    return (tarn_complex_plane){plane.re + offset, plane.im + offset};
}

/* Leaves the heights' modes in the first plane, and the horizontal displacements themselves in the
 * second. */
static void evolve(const tarn_ocean *ocean, const tarn_cascade_state *cascade, double time)
{
    const tarn_complex_plane height = work_plane(ocean, 0), horizontal = work_plane(ocean, 1);
    const uint32_t tick = tick_at(ocean, time);
    const float blend = tarn_ocean_blend(ocean, time);
    const tarn_mode_set *from = blend < 1 ? &cascade->from : &cascade->to;
    memset(ocean->planes, 0, 4 * tarn_fft_floats(&ocean->fft) * sizeof(float));
    for (int first = 0; first < TARN_MODE_COUNT; first += TARN_BAND) {
        float turns[TARN_BAND];
        for (int i = 0; i < TARN_BAND; i++)
            turns[i] = turns_of(cascade->cycles[first + i] * tick);
        const int x = (first % TARN_OCEAN_MODES - TARN_BAND + TARN_CELLS) % TARN_CELLS,
                  z = (first / TARN_OCEAN_MODES - TARN_BAND + TARN_CELLS) % TARN_CELLS;
        const ptrdiff_t at = z * ocean->fft.plan.stride + x;
        const tarn_mode_run run = {.from = from->parts + first,
                                   .to = cascade->to.parts + first,
                                   .part_stride = TARN_PART_STRIDE,
                                   .blend = blend,
                                   .turns = turns,
                                   .count = TARN_BAND};
        ocean->fft.kernels->evolve_modes(&run, offset_plane(height, at),
                                         offset_plane(horizontal, at));
    }
    tarn_fft_inverse(&ocean->fft, horizontal, TARN_BAND);
}

static void interleave(tarn_ocean_cell *restrict row, const float *restrict x,
                       const float *restrict y, const float *restrict z, const float *restrict foam,
                       float weight)
{
    for (int i = 0; i < TARN_CELLS; i++)
        row[i] = (tarn_ocean_cell){x[i] * weight, y[i] * weight, z[i] * weight, foam[i]};
    memcpy(row + TARN_CELLS, row, (TARN_CELL_STRIDE - TARN_CELLS) * sizeof *row);
}

static void update_cascade_weight(tarn_ocean *ocean, int index, float blend)
{
    tarn_cascade_state *cascade = &ocean->cascades[index];
    const tarn_mode_sums sums = tarn_cascade_sums(cascade, blend);
    float total_variance = 0;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++)
        total_variance += tarn_cascade_sums(&ocean->cascades[i], blend).height_variance;
    ocean->max_displacement =
        6 * sqrtf(total_variance) * TARN_MAX_DISPLACEMENT * ocean->now.choppiness;
    const bool is_optional =
        index == (ocean->cascade_count < TARN_OCEAN_CASCADES ? 0 : TARN_OCEAN_CASCADES - 1);
    cascade->weight = sums.height_variance == 0 ? 0
                      : is_optional
                          ? clamp(sums.height_variance / (total_variance * min_fraction) - 1, 0, 1)
                          : 1;
    /* Bound the curvature by 4 standard deviations of the slope per cell. */
    const float curvature = 4 * sqrtf(sums.slope_variance) * cascade->per_metre + 1e-12f;
    cascade->linear_radius = minf(sqrtf(2 * sampling_error * 4 * sqrtf(total_variance) / curvature),
                                  max_linear_cells / cascade->per_metre);
}

/* The foam ages by `seconds`. */
static void compute_cells(tarn_ocean *ocean, double time, float seconds)
{
    const tarn_complex_plane height = work_plane(ocean, 0), horizontal = work_plane(ocean, 1);
    const float blend = tarn_ocean_blend(ocean, time);
    ocean->now = conditions_at(ocean, blend);
    bool was_computed[TARN_OCEAN_CASCADES];
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        was_computed[i] = ocean->cascades[i].weight > 0;
        update_cascade_weight(ocean, i, blend);
    }
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        tarn_cascade_state *cascade = &ocean->cascades[i];
        tarn_ocean_cell *cells = cascade->previous;
        cascade->previous = cascade->cells;
        cascade->cells = cells;
        if (cascade->weight == 0)
            continue;
        if (!was_computed[i])
            memset(cascade->previous, 0, sizeof cascade->buffers[0]);
        evolve(ocean, cascade, time);
        tarn_fft_inverse(&ocean->fft, height, TARN_BAND);
        if (seconds > 0)
            tarn_ocean_break_crests(ocean, i, horizontal, blend, seconds);
        for (int z = 0; z < TARN_CELLS; z++) {
            float foam[TARN_CELLS];
            const ptrdiff_t row = z * ocean->fft.plan.stride;
            tarn_ocean_foam_row(ocean, i, blend, z, foam);
            interleave(cells + (ptrdiff_t)z * TARN_CELL_STRIDE, horizontal.re + row,
                       height.re + row, horizontal.im + row, foam, cascade->weight);
        }
        memcpy(cells + (ptrdiff_t)TARN_CELLS * TARN_CELL_STRIDE, cells,
               (TARN_CELL_COUNT - TARN_CELLS * TARN_CELL_STRIDE) * sizeof *cells);
    }
}

void tarn_ocean_advance_waves(tarn_ocean *ocean)
{
    ocean->steps++;
    ocean->time = ocean->start + (double)ocean->steps * ocean->step_seconds;
    compute_cells(ocean, ocean->time, ocean->def.step_seconds);
}

void tarn_ocean_refresh(tarn_ocean *ocean)
{
    compute_cells(ocean, ocean->start + ((double)ocean->steps - 1) * ocean->step_seconds, 0);
    compute_cells(ocean, ocean->time, 0);
}

void tarn_ocean_spin_up_foam(tarn_ocean *ocean)
{
    /* Replays the foam's lifetime in this many steps. A coast's whitecaps are only drawn, so fewer
     * will do. */
    const int steps = ocean->cascade_count == TARN_OCEAN_CASCADES ? 45 : 12;
    const float interval = TARN_FOAM_SECONDS / (float)steps;
    ocean->now = ocean->to;
    memset(ocean->whitecaps, 0, sizeof ocean->whitecaps);
    memset(ocean->long_crests, 0, sizeof ocean->long_crests);
    if (tarn_whitecap_cover(ocean->now.wind) == 0)
        return;
    for (int steps_ago = steps - 1; steps_ago >= 0; steps_ago--) {
        for (int i = tarn_max(ocean->breaking - 1, 0); i <= ocean->breaking; i++) {
            evolve(ocean, &ocean->cascades[i], ocean->time - steps_ago * (double)interval);
            tarn_ocean_break_crests(ocean, i, work_plane(ocean, 1), 1, interval);
        }
    }
}
