/* The instruments' plots, and their layout in the frame. */
#include "scenes/tank/tank.h"

#include "kit/plots/plot.h"

enum { MAX_SAMPLES = 600, TRACE_SECONDS = 6 };

_Static_assert((int)MAX_INSTRUMENTS <= PLOT_INKS, "each has a colour of its own");

/* In points. */
static const float gap = 6, max_panel_height = 190, min_two_column_width = 600;

static struct rect split_rect(struct rect whole, int index, int count, int axis, float margin)
{
    const float low = whole.low.raw[axis], each = (whole.high.raw[axis] - low) / (float)count;
    whole.low.raw[axis] = low + each * (float)index;
    whole.high.raw[axis] = low + each * (float)(index + 1);
    return (struct rect){glms_vec2_adds(whole.low, margin), glms_vec2_subs(whole.high, margin)};
}

struct box tank_arrange(const struct scene *scene, struct extent size,
                        struct rect panels[MAX_PLOTS])
{
    const struct instruments *instruments = &const_sheet_of(scene)->instruments;
    const int count =
        instruments->plots_profiles + instruments->plots_far_fields + instruments->plots_probes;
    if (count == 0 || size.width < 16 || size.height < 16)
        return letterbox(scene->grid, size);
    const float point = scene->host->sketch.point, width = (float)size.width,
                height = (float)size.height;
    const bool stacked = width < min_two_column_width * point && width < height;
    const float strip =
                    stacked
                        ? fminf(fminf(max_panel_height * point, 0.27f * height) * (float)count,
                                0.6f * height)
                        : fminf(glm_clamp(0.27f * height, 130 * point, max_panel_height * point),
                                0.45f * height),
                column = fminf(0.4f * width, 460 * point);
    struct box over = letterbox(scene->grid, (struct extent){size.width, (int)(height - strip)}),
               beside = letterbox(scene->grid, (struct extent){(int)(width - column), size.height});
    if (sheet_is_chart(scene) && beside.size.width > over.size.width &&
        height > (float)count * 110 * point) {
        beside.left = (size.width - beside.size.width - (int)column) / 2;
        const float left = (float)(beside.left + beside.size.width),
                    half = fminf(height, 1.3f * max_panel_height * point * (float)count) / 2;
        for (int i = 0; i < count; i++)
            panels[i] = split_rect(
                (struct rect){xy(left, height / 2 - half), xy(left + column, height / 2 + half)}, i,
                count, 1, gap / 2 * point);
        return beside;
    }
    const float top = sheet_is_chart(scene) ? (float)(over.top + over.size.height) : height - strip,
                half = fminf(fmaxf((float)over.size.width, (float)count * 380 * point), width) / 2;
    for (int i = 0; i < count; i++)
        panels[i] = split_rect((struct rect){xy(width / 2 - half, top + gap / 2 * point),
                                             xy(width / 2 + half, top + strip)},
                               i, count, stacked, gap / 2 * point);
    return over;
}

static int sample_line(const struct scene *scene, const struct piece *line, tarn_heights plane,
                       float *values)
{
    const int count = (int)fminf(piece_length(line) + 2, MAX_SAMPLES);
    for (int i = 0; i < count; i++) {
        const vec2s cell = glms_vec2_lerp(line->from, line->to, (float)i / (float)(count - 1));
        values[i] = cell_is_on_grid(cell, scene->grid) ? tarn_heights_at(plane, cell.x, cell.y) : 0;
    }
    return count;
}

static float max_magnitude(const float *values, int count, float minimum)
{
    for (int i = 0; i < count; i++)
        minimum = fmaxf(minimum, fabsf(values[i]));
    return minimum;
}

/* The smallest range of an axis, so that still water does not plot rounding noise. */
static float min_height(const struct scene *scene)
{
    return (float)sheet_setting(scene, SHEET_COLOUR_RANGE)->number / 10;
}

/* The height axis is also scaled by the intensity, or it would jump as a standing wave
 * oscillates. */
static void plot_profiles(struct scene *scene, struct rect panel)
{
    const struct sheet *sheet = sheet_of(scene);
    const bool of_intensity = sheet_look_is(scene, "intensity");
    float values[MAX_SAMPLES], longest = 1, square = glm_pow2(min_height(scene)) / 2, highest = 0;
    for (const struct piece *line = NULL;
         (line = layout_next(&sheet->layout, PIECE_PROFILE, line));) {
        longest = fmaxf(longest, piece_length(line));
        square = max_magnitude(
            values, sample_line(scene, line, instruments_intensity(scene), values), square);
        highest = max_magnitude(values, sample_line(scene, line, sheet->vertices.heights, values),
                                highest);
    }
    const float top =
        plot_round_up(of_intensity ? square : fmaxf(1.05f * sqrtf(2 * square), highest));
    struct plot plot = {
        {"distance, cm", 0, longest},
        {of_intensity ? "intensity, mm" SQUARED : "height, mm", of_intensity ? 0 : -top, top}};
    plot_begin(&scene->host->sketch, &plot, panel);
    size_t index = 0;
    for (const struct piece *line = NULL;
         (line = layout_next(&sheet->layout, PIECE_PROFILE, line));)
        plot_curve(
            &scene->host->sketch, &plot, values,
            sample_line(scene, line,
                        of_intensity ? instruments_intensity(scene) : sheet->vertices.heights,
                        values),
            xy(0, piece_length(line)), plot_ink(index++));
}

static void plot_far_fields(struct scene *scene, struct rect panel)
{
    float values[MAX_INSTRUMENTS][FAR_FIELD_ANGLES], highest = glm_pow2(min_height(scene)) / 20;
    size_t count = 0;
    for (const struct piece *line = NULL;
         (line = layout_next(&sheet_of(scene)->layout, PIECE_FAR_FIELD, line)); count++) {
        far_field_intensities(scene, line, count, values[count]);
        highest = max_magnitude(values[count], FAR_FIELD_ANGLES, highest);
    }
    _Static_assert(FAR_FIELD_DISTANCE == 10, "the axis says so");
    struct plot plot = {{"angle, degrees", -90, 90},
                        {"intensity at 10 m, mm" SQUARED, 0, plot_round_up(highest)}};
    plot_begin(&scene->host->sketch, &plot, panel);
    for (size_t i = 0; i < count; i++)
        plot_curve(&scene->host->sketch, &plot, values[i], FAR_FIELD_ANGLES, xy(-90, 90),
                   plot_ink(i));
}

static void plot_traces(struct scene *scene, struct rect panel)
{
    const struct instruments *instruments = &sheet_of(scene)->instruments;
    const int rate = scene->type->steps_per_second, maximum = TRACE_SECONDS * rate + 1;
    float values[MAX_SAMPLES], highest = min_height(scene);
    for (size_t i = 0; i < instruments->probes; i++)
        highest =
            max_magnitude(values, instruments_trace(instruments, i, maximum, values), highest);
    /* The axis starts again each hour, before a float grows too coarse for it. */
    const float top = plot_round_up(highest),
                now = (float)fmod(instruments->last_step / rate, 3600),
                end = fmaxf(now, TRACE_SECONDS);
    struct plot plot = {{"time, s", end - TRACE_SECONDS, end}, {"height, mm", -top, top}};
    plot_begin(&scene->host->sketch, &plot, panel);
    for (size_t i = 0; i < instruments->probes; i++) {
        const int count = instruments_trace(instruments, i, maximum, values);
        plot_curve(&scene->host->sketch, &plot, values, count,
                   xy(now - (float)(count - 1) / (float)rate, now), plot_ink(i));
    }
}

void tank_sketch_plots(struct scene *scene, const struct frame *frame)
{
    const struct instruments *instruments = &sheet_of(scene)->instruments;
    struct rect panels[MAX_PLOTS] = {0}, *next = panels;
    tank_arrange(scene, frame->size, panels);
    if (instruments->plots_profiles)
        plot_profiles(scene, *next++);
    if (instruments->plots_far_fields)
        plot_far_fields(scene, *next++);
    if (instruments->plots_probes)
        plot_traces(scene, *next);
}
