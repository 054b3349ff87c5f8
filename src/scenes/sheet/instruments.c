/* The instruments' measurements, and the layers that export them. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>
#include <string.h>

void instruments_clear(struct instruments *instruments)
{
    free(instruments->squares);
    free(instruments->traces);
    free(instruments->far_fields);
    *instruments =
        (struct instruments){.stopwatch = instruments->stopwatch, .probes = instruments->probes};
}

void instruments_follow_layout(struct scene *scene)
{
    struct sheet *sheet = sheet_of(scene);
    if (sheet->instruments.probes > sheet->layout.kind_counts[PIECE_PROBE])
        sheet->instruments.trace_steps = 0;
    sheet->instruments.probes = sheet->layout.kind_counts[PIECE_PROBE];
}

static bool wants_intensity(const struct scene *scene)
{
    const char *layer = scene->host->exported_layer;
    return sheet_look_is(scene, "intensity") ||
           const_sheet_of(scene)->layout.kind_counts[PIECE_PROFILE] > 0 ||
           (layer && text_is(layer, "intensity"));
}

bool instruments_watch_each_step(const struct scene *scene)
{
    const size_t *kind_counts = const_sheet_of(scene)->layout.kind_counts;
    return wants_intensity(scene) || kind_counts[PIECE_PROBE] + kind_counts[PIECE_FAR_FIELD] > 0;
}

/* The coefficient of each of the two cascaded exponential moving averages. */
static double averaging_rate(const struct scene *scene)
{
    return fmin(2 / (sheet_setting(scene, SHEET_AVERAGING)->number * scene->type->steps_per_second),
                1);
}

/* With a spare row, which interpolation reads at the edge. */
static size_t plane_cells(struct extent grid)
{
    return (size_t)grid.width * (size_t)(grid.height + 1) + 1;
}

/* Intensity: the squared height through two cascaded exponential moving averages. One alone would
 * still flicker at twice the waves' frequency. Each is normalised by its accumulated weight, so it
 * is unbiased from the first step. */
static bool accumulate_intensity(struct scene *scene)
{
    struct instruments *instruments = &sheet_of(scene)->instruments;
    const size_t cells = plane_cells(scene->grid);
    if (!instruments->squares) {
        instruments->squares = calloc(2 * cells, sizeof *instruments->squares);
        instruments->weights[0] = instruments->weights[1] = 0;
    }
    if (!instruments->squares)
        return false;
    const double rate = averaging_rate(scene);
    double *weights = instruments->weights;
    weights[0] += (1 - weights[0]) * rate;
    weights[1] += (weights[0] - weights[1]) * rate;
    const float first_rate = (float)(rate / weights[0]),
                second_rate = (float)(rate * weights[0] / weights[1]),
                denormal_guard = 1e-24f; /* keeps a decaying mean from going subnormal */
    const tarn_heights heights = sheet_heights(scene);
    for (int z = 0; z < heights.height; z++) {
        const float *row = heights.cells + z * heights.stride;
        float *restrict second_stage = instruments->squares + (ptrdiff_t)z * heights.width,
                        *restrict first_stage = second_stage + cells;
        for (int x = 0; x < heights.width; x++) {
            first_stage[x] += (row[x] * row[x] + denormal_guard - first_stage[x]) * first_rate;
            second_stage[x] += (first_stage[x] - second_stage[x]) * second_rate;
        }
    }
    return true;
}

static void record_traces(struct scene *scene)
{
    struct sheet *sheet = sheet_of(scene);
    struct instruments *instruments = &sheet->instruments;
    if (instruments->trace_steps == instruments->trace_capacity &&
        instruments->trace_capacity < MAX_TRACE_STEPS) {
        const size_t capacity =
            instruments->traces ? 2 * (size_t)instruments->trace_capacity : 4096;
        void *grown = realloc(instruments->traces, capacity * sizeof *instruments->traces);
        if (grown) {
            instruments->traces = grown;
            instruments->trace_capacity = capacity;
        }
    }
    if (!instruments->traces)
        return;
    float *heights = instruments->traces[instruments->trace_steps++ % instruments->trace_capacity];
    for (size_t i = 0; i < MAX_INSTRUMENTS; i++)
        heights[i] = NAN;
    for (const struct piece *probe = NULL;
         (probe = layout_next(&sheet->layout, PIECE_PROBE, probe));)
        *heights++ = tarn_grid_height_at(sheet->grid, probe->from.x, probe->from.y);
}

void instruments_step(struct scene *scene, int steps)
{
    struct instruments *instruments = &sheet_of(scene)->instruments;
    if (instruments->stopwatch == STOPWATCH_RUNNING)
        instruments->timed_steps += (uint64_t)steps;
    if (instruments->probes > 0)
        record_traces(scene);
    if (wants_intensity(scene)) {
        (void)accumulate_intensity(scene); /* whatever reads them reports a failure */
    } else {
        free(instruments->squares);
        instruments->squares = NULL;
    }
    instruments->last_step = sheet_clock(scene) + steps;
    far_fields_accumulate(scene, instruments->last_step, averaging_rate(scene));
}

bool instruments_prepare(struct scene *scene, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    if (!scene->tool_state.down) {
        sheet->instruments.plots_profiles = sheet->layout.kind_counts[PIECE_PROFILE] > 0;
        sheet->instruments.plots_far_fields = sheet->layout.kind_counts[PIECE_FAR_FIELD] > 0;
        sheet->instruments.plots_probes = sheet->layout.kind_counts[PIECE_PROBE] > 0;
    }
    return sheet->instruments.squares || !wants_intensity(scene) || accumulate_intensity(scene) ||
           fail_memory(failure);
}

tarn_heights instruments_intensity(const struct scene *scene)
{
    const struct extent grid = scene->grid;
    return (tarn_heights){const_sheet_of(scene)->instruments.squares, grid.width, grid.width,
                          grid.height};
}

int instruments_trace(const struct instruments *instruments, size_t probe, int maximum,
                      float *heights)
{
    const uint64_t count =
        instruments->trace_steps < (uint64_t)maximum ? instruments->trace_steps : (uint64_t)maximum;
    for (uint64_t i = 0; i < count; i++) {
        const float height = instruments->traces[(instruments->trace_steps - count + i) %
                                                 instruments->trace_capacity][probe];
        heights[i] = isnan(height) ? 0 : height;
    }
    return (int)count;
}

static bool check_intensity(const struct scene *scene, struct failure *failure)
{
    return instruments_intensity(scene).cells ||
           fail_usage(failure,
                      "the intensity is a mean over time, so let the water take a step first");
}

bool instruments_fill_intensity(const struct scene *scene, float *values, struct failure *failure)
{
    if (!check_intensity(scene, failure))
        return false;
    memcpy(values, instruments_intensity(scene).cells,
           (size_t)scene->grid.width * (size_t)scene->grid.height * sizeof *values);
    return true;
}

bool instruments_write_profiles(const struct scene *scene, struct output *output,
                                struct failure *failure)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    if (layout->kind_counts[PIECE_PROFILE] == 0)
        return fail_usage(failure, "there is no profile; add one with `profile X0 Z0 X1 Z1`");
    if (!check_intensity(scene, failure))
        return false;
    fputs("profile,distance_cm,x,z,height_mm,intensity_mm2\n", output->stream);
    int number = 1;
    for (const struct piece *line = NULL; (line = layout_next(layout, PIECE_PROFILE, line));
         number++) {
        for (int distance = 0; (float)distance <= piece_length(line) + 1e-3f; distance++) {
            const vec2s cell =
                glms_vec2_muladds(piece_direction(line), (float)distance, line->from);
            if (cell_is_on_grid(cell, scene->grid))
                fprintf(output->stream, "%d,%d,%.6g,%.6g,%.6g,%.6g\n", number, distance, cell.x,
                        cell.y, tarn_heights_at(sheet_heights(scene), cell.x, cell.y),
                        tarn_heights_at(instruments_intensity(scene), cell.x, cell.y));
        }
    }
    return !ferror(output->stream) || output_failed(output, failure);
}

bool instruments_write_traces(const struct scene *scene, struct output *output,
                              struct failure *failure)
{
    const struct instruments *instruments = &const_sheet_of(scene)->instruments;
    if (instruments->probes == 0)
        return fail_usage(failure, "there is no probe; add one with `probe X Z`");
    fputs("seconds", output->stream);
    for (size_t i = 0; i < instruments->probes; i++)
        fprintf(output->stream, ",probe_%zu_mm", i + 1);
    const uint64_t end = instruments->trace_steps, capacity = instruments->trace_capacity;
    if (end > capacity)
        fprintf(stderr, "tarn: traces keep the last %.0f steps; --layer probes has no limit\n",
                (double)capacity);
    for (uint64_t step = end > capacity ? end - capacity : 0; step < end; step++) {
        fprintf(output->stream, "\n%.9g",
                (instruments->last_step - (double)(end - 1 - step)) /
                    scene->type->steps_per_second);
        for (size_t i = 0; i < instruments->probes; i++)
            if (isnan(instruments->traces[step % capacity][i]))
                fputc(',', output->stream);
            else
                fprintf(output->stream, ",%.6g", instruments->traces[step % capacity][i]);
    }
    return fputc('\n', output->stream) != EOF || output_failed(output, failure);
}
