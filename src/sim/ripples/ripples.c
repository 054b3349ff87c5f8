/* Creating ripples, scrolling their window, and adding drops. */
#include "ripples.h"
#include "../definitions.h"

enum { PLANES = 6 };

tarn_ripples_def tarn_ripples_default_def(void)
{
    return (tarn_ripples_def){.size = 256,
                              .cell_size = 0.5f,
                              .depth = TARN_WATER_DEEP,
                              .step_seconds = 1.0f / 60,
                              .damping = 0.02f,
                              .rim = 0.12f};
}

tarn_result tarn_ripples_create(const tarn_ripples_def *def, tarn_ripples **ripples)
{
    if (!ripples)
        return TARN_ERROR_ARGUMENT;
    *ripples = NULL;
    tarn_runtime runtime;
    tarn_result result = tarn_ripples_check_def(def, NULL);
    if (result == TARN_OK)
        result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_ripples *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->water.kind = &tarn_ripples_kind;
    made->def = *def;
    made->def.runtime = runtime;
    made->first_x = made->first_z = -def->size / 2;
    tarn_fft_prepare(&made->fft, def->size, &made->def.runtime);
    const size_t floats = tarn_fft_floats(&made->fft);
    made->planes = tarn_allocate(&runtime, PLANES * floats, sizeof(float));
    if (!made->planes) {
        tarn_ripples_destroy(made);
        return TARN_ERROR_MEMORY;
    }
    made->height = made->planes;
    made->potential = made->height + floats;
    made->previous = made->potential + floats;
    made->foam = made->previous + floats;
    made->propagator = made->foam + floats;
    tarn_ripples_tune(made);
    *ripples = made;
    return TARN_OK;
}

void tarn_ripples_destroy(tarn_ripples *ripples)
{
    if (!ripples)
        return;
    const tarn_runtime runtime = ripples->def.runtime;
    tarn_release(&runtime, ripples->planes);
    tarn_release(&runtime, ripples->land.images);
    tarn_release(&runtime, ripples->land.quadrature);
    tarn_release(&runtime, ripples);
}

/* The window is addressed toroidally: lines that leave at one edge are reused for those that
 * enter. */
static void clear_lines(tarn_ripples *ripples, int64_t from, int64_t to, bool are_rows)
{
    const int size = ripples->def.size;
    const int64_t first = from < to ? from : to, end = from < to ? to : from;
    for (int64_t line = first; line < end && line < first + size; line++) {
        for (int i = 0; i < size; i++) {
            const ptrdiff_t cell = are_rows ? tarn_ripples_cell(ripples, i, line)
                                            : tarn_ripples_cell(ripples, line, i);
            ripples->height[cell] = ripples->previous[cell] = 0;
            ripples->potential[cell] = ripples->foam[cell] = 0;
            if (ripples->has_land)
                ripples->land.quadrature[cell] = 0;
        }
    }
}

tarn_result tarn_ripples_follow(tarn_ripples *ripples, double x, double z)
{
    if (!ripples || !tarn_position_is_valid((tarn_position){x, 0, z}))
        return TARN_ERROR_ARGUMENT;
    const int half = ripples->def.size / 2;
    const int64_t first_x = (int64_t)floor(x / ripples->def.cell_size + 0.5) - half,
                  first_z = (int64_t)floor(z / ripples->def.cell_size + 0.5) - half;
    clear_lines(ripples, ripples->first_x, first_x, false);
    clear_lines(ripples, ripples->first_z, first_z, true);
    ripples->revision += ripples->first_x != first_x || ripples->first_z != first_z;
    ripples->first_x = first_x;
    ripples->first_z = first_z;
    return TARN_OK;
}

tarn_result tarn_ripples_drop(tarn_ripples *ripples, double x, double z, float amount, float radius)
{
    if (!ripples || !tarn_position_is_valid((tarn_position){x, 0, z}) ||
        !within(amount, -1000, 1000) || !within(radius, 0, 1e9f))
        return TARN_ERROR_ARGUMENT;
    x /= ripples->def.cell_size;
    z /= ripples->def.cell_size;
    if (!tarn_ripples_contains(ripples, x, z, 0))
        return TARN_ERROR_OUTSIDE;
    const double radius_cells = maxf(radius / ripples->def.cell_size, 1.5f), max_r_squared = 16;
    /* A drop that is both large and steep entrains air. */
    const float steepness = fabsf(amount) / ((float)radius_cells * ripples->def.cell_size),
                peak_foam =
                    ripples->is_without_foam
                        ? 0
                        : clamp(minf(2 * steepness - 0.6f, 4 * fabsf(amount) - 0.2f), 0, 1.3f);
    ripples->has_foam |= peak_foam > 0;
    for (int64_t row = ripples->first_z; row < ripples->first_z + ripples->def.size; row++) {
        const double down = ((double)row - z) / radius_cells;
        for (int i = 0; i < ripples->def.size && down * down < max_r_squared; i++) {
            const int64_t column = ripples->first_x + i;
            const double across = ((double)column - x) / radius_cells,
                         r_squared = across * across + down * down;
            if (r_squared >= max_r_squared)
                continue;
            const float rise = (float)(amount * (1 - r_squared) * tarn_exp(-r_squared));
            ripples->height[tarn_ripples_cell(ripples, column, row)] += rise;
            ripples->previous[tarn_ripples_cell(ripples, column, row)] += rise;
            float *foam = &ripples->foam[tarn_ripples_cell(ripples, column, row)];
            *foam = maxf(*foam, peak_foam * (float)tarn_exp(-r_squared / 2));
        }
    }
    ripples->has_waves = true;
    ripples->revision++;
    return TARN_OK;
}

tarn_result tarn_ripples_step(tarn_ripples *ripples, int steps)
{
    if (!ripples || steps < 0)
        return TARN_ERROR_ARGUMENT;
    for (int i = 0; i < steps; i++)
        tarn_ripples_advance(ripples);
    return TARN_OK;
}

tarn_water *tarn_ripples_water(tarn_ripples *ripples)
{
    return ripples ? &ripples->water : NULL;
}

tarn_ripples_view tarn_ripples_describe(const tarn_ripples *ripples)
{
    if (!ripples)
        return (tarn_ripples_view){0};
    return (tarn_ripples_view){.heights = ripples->height,
                               .previous_heights = ripples->previous,
                               .foam = ripples->foam,
                               .stride = ripples->fft.plan.stride,
                               .size = ripples->def.size,
                               .cell_size = ripples->def.cell_size,
                               .first_x = ripples->first_x,
                               .first_z = ripples->first_z};
}
