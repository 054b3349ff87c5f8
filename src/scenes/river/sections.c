/* Cross-sections, whose discharge is plotted and exported. */
#include "kit/plots/plot.h"
#include "scenes/river/river.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_ROWS = 1 << 21, PLOTTED_STEPS = 1800, PLOTTED_POINTS = 200 };

static bool swap_sections(struct scene *scene, void *data, enum history_direction way,
                          struct failure *failure)
{
    (void)way;
    (void)failure;
    struct sections *other = data;
    const struct sections own = river_of(scene)->sections;
    river_of(scene)->sections = *other;
    *other = own;
    return true;
}

static bool add(struct scene *scene, const struct command *command, struct failure *failure)
{
    static const struct change_type sections_type = {swap_sections};
    const struct river *river = river_of(scene);
    struct sections sections = river->sections;
    if (sections.count == MAX_SECTIONS)
        return fail_usage(failure, "the limit is %d sections", MAX_SECTIONS);
    struct line *line = &sections.lines[sections.count++];
    return site_position_of(&river->site, command, 0, &line->from, failure) &&
           site_position_of(&river->site, command, 2, &line->to, failure) &&
           history_reserve(&scene->history, 1, sizeof sections, failure) &&
           swap_sections(
               scene,
               history_add(&scene->history, &sections_type, &sections, sizeof sections, false),
               REDO, failure);
}

const struct command_spec section_command = {
    "section", "gauge the discharge across a line; along one that runs south, east is positive",
    ARGUMENTS(SITE_PLACE("X", "Z"), SITE_PLACE("X2", "Z2")), .apply = add, .on_file = true};

void sections_save(const struct river *river, struct text_buffer *script)
{
    for (const struct line *line = river->sections.lines;
         line < river->sections.lines + river->sections.count; line++)
        text_buffer_printf(script, "section %.9g %.9g %.9g %.9g\n", line->from.x, line->from.y,
                           line->to.x, line->to.y);
}

void sections_gauge(struct river *river)
{
    struct gaugings *all = &river->gaugings;
    if (river->sections.count == 0)
        return;
    if (all->count == all->capacity) {
        const size_t capacity = all->capacity ? 2 * all->capacity : 1024;
        struct gauging *rows =
            capacity <= MAX_ROWS ? realloc(all->rows, capacity * sizeof *rows) : NULL;
        *all = rows ? (struct gaugings){rows, all->count, capacity, all->has_lost_rows}
                    : (struct gaugings){all->rows, 0, all->capacity, true};
        if (all->capacity == 0)
            return;
    }
    struct gauging *row = &all->rows[all->count++];
    *row = (struct gauging){river->site.scene.steps + 1, river_water_seconds(&river->site.scene)};
    for (size_t i = 0; i < MAX_SECTIONS; i++) {
        const struct line line = river->sections.lines[i];
        row->discharges[i] =
            i < river->sections.count
                ? (float)tarn_flow_discharge(river->flow, (tarn_place){line.from.x, line.from.y},
                                             (tarn_place){line.to.x, line.to.y})
                : NAN;
    }
}

bool sections_write(const struct scene *scene, struct output *output, struct failure *failure)
{
    const struct river *river = const_river_of(scene);
    if (river->sections.count == 0)
        return fail_usage(failure, "there is no section; add one with `section X Z X2 Z2`");
    if (river->gaugings.has_lost_rows)
        return fail_usage(
            failure, "sections keep at most %d steps; raise time_scale, and take fewer", MAX_ROWS);
    fputs("step,seconds,water_seconds", output->stream);
    for (size_t i = 0; i < river->sections.count; i++)
        fprintf(output->stream, ",section_%zu_m3_per_s", i + 1);
    for (const struct gauging *row = river->gaugings.rows;
         row != NULL && row < river->gaugings.rows + river->gaugings.count; row++) {
        fprintf(output->stream, "\n%" PRIu64 ",%.12g,%.12g", row->step,
                (double)row->step / SITE_STEPS_PER_SECOND, row->water_seconds);
        for (size_t i = 0; i < river->sections.count; i++)
            if (isnan(row->discharges[i]))
                fputc(',', output->stream);
            else
                fprintf(output->stream, ",%.7g", row->discharges[i]);
    }
    return fputc('\n', output->stream) != EOF || output_failed(output, failure);
}

/* The last half minute of the scene, at the top right. */
static void plot_hydrographs(struct river *river, struct extent size)
{
    struct sketch *sketch = &river->site.scene.host->sketch;
    const size_t span = (size_t)fmin((double)river->gaugings.count, PLOTTED_STEPS);
    if (span < 2)
        return;
    const struct gauging *rows = river->gaugings.rows + river->gaugings.count - span;
    float values[MAX_SECTIONS][PLOTTED_POINTS], low = 0, high = 1e-6f;
    for (size_t point = 0, row = 0; point < PLOTTED_POINTS; point++) {
        const double seconds =
            rows->water_seconds + (rows[span - 1].water_seconds - rows->water_seconds) *
                                      (double)point / (PLOTTED_POINTS - 1);
        while (row + 1 < span && rows[row].water_seconds < seconds)
            row++;
        for (size_t i = 0; i < river->sections.count; i++) {
            values[i][point] = isnan(rows[row].discharges[i]) ? 0 : rows[row].discharges[i];
            low = fminf(low, values[i][point]);
            high = fmaxf(high, values[i][point]);
        }
    }
    const bool in_hours = rows[span - 1].water_seconds > 7200;
    const vec2s times = glms_vec2_divs(
        xy((float)rows->water_seconds, (float)rows[span - 1].water_seconds), in_hours ? 3600 : 1);
    const float point = sketch->point, top = (float)size.height * 0.14f;
    if (!(times.x < times.y) || (float)size.height < 200 * point)
        return;
    struct plot plot = {
        {in_hours ? "water's time, h" : "water's time, s", times.x, times.y},
        {"discharge, cubic m/s", low < 0 ? -plot_round_up(-low) : 0, plot_round_up(high)}};
    plot_begin(sketch, &plot,
               (struct rect){xy(fmaxf((float)size.width - 340 * point, 0), top),
                             xy((float)size.width - 8 * point, top + 140 * point)});
    for (size_t i = 0; i < river->sections.count; i++)
        plot_curve(sketch, &plot, values[i], PLOTTED_POINTS, times, plot_ink(i));
}

/* In the 3D view a line lies at the height of its middle. */
void sections_sketch(struct river *river, const struct frame *frame)
{
    struct sketch *sketch = &river->site.scene.host->sketch;
    const vec2s pixels = xy((float)frame->size.width, (float)frame->size.height);
    for (size_t i = 0; i < river->sections.count && frame->stereo.mode == STEREO_OFF; i++) {
        const struct line line = river->sections.lines[i];
        const float height =
            site_sample(&river->site, glms_vec2_lerp(line.from, line.to, 0.5f)).height *
            river_exaggeration(river);
        struct frame lowered = *frame; /* frame_show projects cells at height 0 */
        lowered.camera.eye.y -= height;
        lowered.camera.target.y -= height;
        vec2s from, to;
        if (!frame_show(&lowered, land_cell(&river->site.land, line.from), &from) ||
            !frame_show(&lowered, land_cell(&river->site.land, line.to), &to) ||
            fmaxf(glms_vec2_norm(from), glms_vec2_norm(to)) > 50)
            continue;
        const size_t first = sketch->count;
        sketch_dashes(sketch, glms_vec2_mul(from, pixels), glms_vec2_mul(to, pixels), 2,
                      plot_ink(i));
        sketch_rim(sketch, first, INK_BLACK);
    }
    if (river->sections.count > 0 && frame->stereo.mode == STEREO_OFF)
        plot_hydrographs(river, frame->size);
}
