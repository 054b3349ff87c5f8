/* Synthesises the cells from the modes (Tessendorf, "Simulating Ocean Water", 2001).
 *
 * A cascade takes two FFTs a step, of which a quarter is skipped as zeros. Velocity is the finite
 * difference of two steps, and slopes are the B-spline's derivatives. */
#include "ocean.h"

#include <string.h>

/* The shortest cascade is computed only when it has this fraction of the variance, and has full
 * weight at twice that. Omitting it lowers the significant height by half this fraction. In an
 * ocean with only its longest cascades, the rule applies to the first cascade instead. */
static const float min_fraction = 0.01f;
static const float sampling_error = 0.005f; /* of the significant height */
static const float max_linear_cells = 0.4f; /* cells: this bounds the error of a sample's normal */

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

/* Leaves the heights' modes in the first plane, and the horizontal displacements' in the second. */
static void evolve_modes(const tarn_ocean *ocean, const tarn_cascade_state *cascade, double time)
{
    const tarn_complex_plane height = work_plane(ocean, 0), horizontal = work_plane(ocean, 1);
    const uint32_t tick = tarn_ocean_tick(ocean, time);
    const float blend = tarn_ocean_blend(ocean, time);
    const tarn_mode_set *from = blend < 1 ? &cascade->from : &cascade->to;
    memset(ocean->planes, 0, 4 * tarn_fft_floats(&ocean->fft) * sizeof(float));
    for (int first = 0; first < TARN_MODE_COUNT; first += TARN_BAND) {
        float turns[TARN_BAND];
        for (int i = 0; i < TARN_BAND; i++)
            turns[i] = tarn_turns_of(cascade->cycles[first + i] * tick);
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
}

/* The same, but with the displacements themselves. */
static void evolve(const tarn_ocean *ocean, const tarn_cascade_state *cascade, double time)
{
    evolve_modes(ocean, cascade, time);
    tarn_fft_inverse(&ocean->fft, work_plane(ocean, 1), TARN_BAND);
}

const float *tarn_ocean_synthesise_heights(tarn_ocean *ocean, int cascade, double time)
{
    evolve_modes(ocean, &ocean->cascades[cascade], time);
    tarn_fft_inverse(&ocean->fft, work_plane(ocean, 0), TARN_BAND);
    return work_plane(ocean, 0).re;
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
    ocean->significant_height = 4 * sqrtf(total_variance);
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
    ocean->now = tarn_ocean_conditions(ocean, blend);
    ocean->revision++;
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
        if (seconds > 0 && !ocean->def.without_foam)
            tarn_ocean_break_crests(ocean, i, horizontal, (tarn_breaking){blend, seconds});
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

void tarn_ocean_spin_up_foam(tarn_ocean *ocean, bool is_brief)
{
    /* Replays the foam's lifetime in this many steps. A coast's whitecaps are only drawn, so fewer
     * will do. */
    const int steps = is_brief                                      ? TARN_BRIEF_SPIN_UP
                      : ocean->cascade_count == TARN_OCEAN_CASCADES ? 45
                                                                    : 12;
    const float interval = TARN_FOAM_SECONDS / (float)steps;
    ocean->now = ocean->to;
    memset(ocean->whitecaps, 0, sizeof ocean->whitecaps);
    memset(ocean->long_crests, 0, sizeof ocean->long_crests);
    if (tarn_whitecap_cover(ocean->now.wind) == 0 || ocean->def.without_foam)
        return;
    for (int steps_ago = steps - 1; steps_ago >= 0; steps_ago--) {
        for (int i = tarn_max(ocean->breaking - 1, 0); i <= ocean->breaking; i++) {
            evolve(ocean, &ocean->cascades[i], ocean->time - steps_ago * (double)interval);
            tarn_ocean_break_crests(ocean, i, work_plane(ocean, 1),
                                    (tarn_breaking){1, interval, is_brief});
        }
    }
}
