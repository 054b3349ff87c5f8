/* What sources do to the water in each substep. */
#include "scenes/sheet/sheet.h"

/* A source of one cell that starts, stops or moves fills the grid with its shortest waves. So those
 * that do are a raised cosine, whose volume is (pi / 2 - 2 / pi) r^2. */
static const float soft_radius = 3, soft_volume = 8.408f;

void sources_restart(struct scene *scene)
{
    const struct layout *layout = &sheet_of(scene)->layout;
    for (size_t i = 0; i < layout->piece_count; i++)
        layout->pieces[i].born = sheet_clock(scene);
}

static double period_of(const struct scene *scene, const struct piece *source)
{
    return loop_period(source->values[SOURCE_PERIOD] *
                           sheet_setting(scene, SHEET_WAVELENGTH_SCALE)->number,
                       sheet_loop_steps(scene));
}

void sources_follow_scale(struct scene *scene)
{
    struct sheet *sheet = sheet_of(scene);
    const double scale = sheet_setting(scene, SHEET_WAVELENGTH_SCALE)->number,
                 now = sheet_clock(scene);
    if (scale != sheet->wavelength_scale)
        sheet->phase_origin = now - (now - sheet->phase_origin) * scale / sheet->wavelength_scale;
    sheet->wavelength_scale = scale;
}

/* Damping scales the heights and `settling` is a spring, so both pull the water back as a
 * Klein-Gordon mass does: (omega / c)^2 = k^2 + mass^2. It lengthens the longest waves. */
static double squared_mass(const struct scene *scene)
{
    tarn_grid_def def = tarn_grid_default_def();
    const_sheet_of(scene)->kind->define(scene->settings, &def);
    const double squared_courant = def.rule == TARN_RULE_RIPPLE ? 0.75 : 0.5,
                 settling = sheet_settling_rate(scene) / sheet_wave_speed(scene);
    return (1 - def.damping) / squared_courant + 2 * settling * settling;
}

double source_wavelength(const struct scene *scene, const struct piece *source)
{
    const double free_number = 2 * GLM_PI / (period_of(scene, source) * sheet_wave_speed(scene)),
                 squared = free_number * free_number - squared_mass(scene);
    /* Below the cut-off no wave travels, and any long length will do. */
    return 2 * GLM_PI / sqrt(fmax(squared, free_number * free_number / 100));
}

/* For one push, the waves' height grows with the wavelength from a line, and with its root from a
 * point. This undoes that. */
static double gain_for(const struct piece *source, double stretch)
{
    return source->kind == PIECE_LINE_SOURCE ? 1 / stretch : 1 / sqrt(stretch);
}

void source_set_wavelength(const struct scene *scene, struct piece *source, double wavelength)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    const double number = 2 * GLM_PI / wavelength, in_tune = 0.06; /* cells */
    double period = 2 * GLM_PI / sqrt(number * number + squared_mass(scene)) /
                    sheet_wave_speed(scene) / sheet_setting(scene, SHEET_WAVELENGTH_SCALE)->number;
    for (const struct piece *other = layout->pieces; other < layout->pieces + layout->piece_count;
         other++)
        if (family_of(other->kind) == FAMILY_SOURCES &&
            fabs(source_wavelength(scene, other) - wavelength) < in_tune)
            period = other->values[SOURCE_PERIOD];
    source->values[SOURCE_AMPLITUDE] *= gain_for(source, period / source->values[SOURCE_PERIOD]);
    source->values[SOURCE_PERIOD] = period;
}

static double ease(double fraction)
{
    return fraction <= 0 ? 0 : fraction >= 1 ? 1 : (1 - cos(GLM_PI * fraction)) / 2;
}

double source_turns(const struct scene *scene, const struct piece *source, double step)
{
    const double period = period_of(scene, source), easing_periods = 12,
                 turns = (step - const_sheet_of(scene)->phase_origin) / period;
    return source->slip == 0
               ? turns
               : turns + source->slip *
                             (1 - ease((step - source->retuned) / (easing_periods * period)));
}

void source_carry_on(const struct scene *scene, struct piece *source, const struct piece *before)
{
    const double speed = source->values[SOURCE_SPEED] * sheet_wave_speed(scene),
                 now = sheet_clock(scene);
    if (speed > 0 && source->values[SOURCE_SPEED] != before->values[SOURCE_SPEED])
        source->born =
            now - glms_vec2_distance(source_at(scene, before, now).place, before->from) / speed;
    if (source->values[SOURCE_PERIOD] == before->values[SOURCE_PERIOD])
        return;
    source->slip = 0;
    source->retuned = sheet_clock(scene);
    source->slip = remainder(source_turns(scene, before, source->retuned) -
                                 source_turns(scene, source, source->retuned),
                             1);
}

float source_track(const struct piece *source, struct extent grid)
{
    const vec2s way = way_of_heading(source->values[SOURCE_HEADING]),
                last = xy((float)grid.width - 1, (float)grid.height - 1);
    float track = INFINITY;
    for (int axis = 0; axis < 2; axis++)
        if (fabsf(way.raw[axis]) > 1e-6f)
            track =
                fminf(track, ((way.raw[axis] > 0 ? last.raw[axis] : 0) - source->from.raw[axis]) /
                                 way.raw[axis]);
    return fmaxf(track, 1);
}

/* A moving source fades out at the edge. It waits there while its waves clear, and starts again. */
struct source_state source_at(const struct scene *scene, const struct piece *source, double step)
{
    struct source_state state = {source->from, 1};
    const double wave_speed = sheet_wave_speed(scene),
                 speed = source->values[SOURCE_SPEED] * wave_speed;
    if (speed > 0) {
        const double period = period_of(scene, source),
                     trip = source_track(source, scene->grid) / speed,
                     round = loop_period(trip + fmin(scene->grid.width, scene->grid.height) / 2 /
                                                    wave_speed,
                                         sheet_loop_steps(scene)),
                     age = fmin(fmod(fmax(step - source->born, 0), round), trip);
        state.place = glms_vec2_muladds(way_of_heading(source->values[SOURCE_HEADING]),
                                        (float)(speed * age), source->from);
        state.strength = ease(age / period) * ease((fmin(trip, round) - age) / period);
    }
    return state;
}

/* A push that starts as a cosine adds no water over a cycle, where a sine would raise a mound. Nor
 * does a pulse, under a Hann window that is a cycle longer than itself. A single pulse is a ring
 * about one place, so *step becomes its middle. */
static double swing_at(const struct scene *scene, const struct piece *source, double *step)
{
    const double period = period_of(scene, source), cycles = source->values[SOURCE_CYCLES],
                 every = loop_period(sheet_setting(scene, SHEET_PULSE_EVERY)->number,
                                     sheet_loop_steps(scene));
    double turns = source_turns(scene, source, *step), window = 1;
    if (cycles > 0) {
        turns = (every > 0 ? fmod(*step - source->born, every) : *step - source->born) / period;
        window = ease(2 * fmin(turns, cycles + 1 - turns) / (cycles + 1));
        turns -= (cycles + 1) / 2;
        if (cycles == 1)
            *step -= turns * period;
    }
    turns += source->values[SOURCE_PHASE] / 360;
    return window * cos(2 * GLM_PI * (turns - floor(turns)));
}

size_t sources_list_pushes(const struct scene *scene, double step, int substep,
                           tarn_grid_push *pushes)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    size_t count = 0;
    for (size_t i = 0; i < layout->piece_count; i++) {
        const struct piece *source = &layout->pieces[i];
        if (family_of(source->kind) != FAMILY_SOURCES)
            continue;
        double when = step;
        const double gain = gain_for(source, sheet_setting(scene, SHEET_WAVELENGTH_SCALE)->number);
        const float amount = (float)(gain * source->values[SOURCE_AMPLITUDE]) *
                             (float)swing_at(scene, source, &when);
        tarn_grid_push *push = &pushes[count++];
        *push = (tarn_grid_push){
            {place_of_cell(source->from), place_of_cell(source->to)}, amount, substep};
        if (source->kind == PIECE_LINE_SOURCE ||
            (source->values[SOURCE_CYCLES] == 0 && source->values[SOURCE_SPEED] == 0))
            continue;
        const struct source_state state = source_at(scene, source, when);
        const tarn_place place = place_of_cell(clamp_to_grid(state.place, scene->grid));
        push->stroke = (tarn_stroke){place, place, soft_radius};
        push->amount = amount * (float)state.strength / soft_volume;
    }
    return count;
}
