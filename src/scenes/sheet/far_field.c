/* The far field of the waves that cross a line, which a tank is too small to show.
 *
 * A lock-in detector finds their complex amplitude U(s) along the line, at the first source's
 * frequency. Far away, the Rayleigh-Sommerfeld integral in two dimensions becomes
 *
 *     |U(r, theta)|^2 = cos^2(theta) / (lambda r) * |integral of U(s) exp(-i k s sin(theta)) ds|^2
 *
 * where theta is from the line's normal, and grows toward its second end. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>

enum { MAX_SAMPLES = 1024 };

struct far_fields {
    vec2s first_stage[MAX_INSTRUMENTS][MAX_SAMPLES], amplitudes[MAX_INSTRUMENTS][MAX_SAMPLES];
};

static int sample_count(const struct piece *line)
{
    return (int)glm_clamp(piece_length(line) + 1.5f, 2, MAX_SAMPLES);
}

static vec2s phasor(double cycles)
{
    return xy((float)cos(2 * GLM_PI * cycles), (float)sin(2 * GLM_PI * cycles));
}

void far_fields_accumulate(struct scene *scene, double step, double rate)
{
    struct sheet *sheet = sheet_of(scene);
    struct far_fields **fields = &sheet->instruments.far_fields;
    const struct piece *source = layout_first_source(&sheet->layout);
    if (!source || sheet->layout.kind_counts[PIECE_FAR_FIELD] == 0) {
        free(*fields);
        *fields = NULL;
        return;
    }
    if (!*fields && !(*fields = calloc(1, sizeof **fields)))
        return;
    /* Mix with the reference phasor, then low-pass with two one-pole filters in series. */
    const vec2s reference = glms_vec2_scale(phasor(source_phase(scene, source, step)), 2);
    size_t index = 0;
    for (const struct piece *line = NULL;
         (line = layout_next(&sheet->layout, PIECE_FAR_FIELD, line)); index++) {
        vec2s *first_stage = (*fields)->first_stage[index],
              *second_stage = (*fields)->amplitudes[index];
        for (int i = 0, count = sample_count(line); i < count; i++) {
            const vec2s cell = glms_vec2_lerp(line->from, line->to, (float)i / (float)(count - 1));
            const float height = cell_is_on_grid(cell, scene->grid)
                                     ? tarn_grid_height_at(sheet->grid, cell.x, cell.y)
                                     : 0;
            first_stage[i] =
                glms_vec2_lerp(first_stage[i], glms_vec2_scale(reference, height), (float)rate);
            second_stage[i] = glms_vec2_lerp(second_stage[i], first_stage[i], (float)rate);
        }
    }
}

static double angle_at(int index)
{
    return 180.0 * index / (FAR_FIELD_ANGLES - 1) - 90;
}

void far_field_intensities(const struct scene *scene, const struct piece *line, size_t index,
                           float intensities[FAR_FIELD_ANGLES])
{
    const struct sheet *sheet = const_sheet_of(scene);
    const struct far_fields *fields = sheet->instruments.far_fields;
    const struct piece *source = layout_first_source(&sheet->layout);
    const int count = fields && source ? sample_count(line) : 0;
    const double wavelength = source ? source_wavelength(scene, source) : 1,
                 spacing = piece_length(line) / (double)(sample_count(line) - 1),
                 distance = 100.0 * FAR_FIELD_DISTANCE;
    for (int angle = 0; angle < FAR_FIELD_ANGLES; angle++) {
        const vec2s direction = phasor(angle_at(angle) / 360),
                    phase_step = phasor(-spacing * direction.y / wavelength);
        vec2s sum = glms_vec2_zero(); /* by Horner's rule */
        for (int i = count; i-- > 0;)
            sum = glms_vec2_add(xy(sum.x * phase_step.x - sum.y * phase_step.y,
                                   sum.x * phase_step.y + sum.y * phase_step.x),
                                fields->amplitudes[index][i]);
        const double integral = glms_vec2_norm(sum) * spacing, obliquity = direction.x;
        intensities[angle] =
            (float)(integral * integral * obliquity * obliquity / (wavelength * distance) / 2);
    }
}

bool far_fields_write(const struct scene *scene, struct output *output, struct failure *failure)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    if (layout->kind_counts[PIECE_FAR_FIELD] == 0)
        return fail_usage(failure, "there is no far field; add one with `far_field X0 Z0 X1 Z1`");
    if (!layout_first_source(layout))
        return fail_usage(
            failure, "a far field is for the first source's wavelength, and there is no source");
    fputs("far_field,angle_degrees,intensity_mm2\n", output->stream);
    size_t index = 0;
    for (const struct piece *line = NULL; (line = layout_next(layout, PIECE_FAR_FIELD, line));
         index++) {
        float intensities[FAR_FIELD_ANGLES];
        far_field_intensities(scene, line, index, intensities);
        for (int i = 0; i < FAR_FIELD_ANGLES; i++)
            fprintf(output->stream, "%zu,%g,%.6g\n", index + 1, angle_at(i), intensities[i]);
    }
    return !ferror(output->stream) || output_failed(output, failure);
}
