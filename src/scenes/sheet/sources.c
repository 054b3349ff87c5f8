/* The forcing that sources apply to the water in each substep. */
#include "scenes/sheet/sheet.h"

/* A single-cell source that starts, stops or moves excites the grid's shortest waves. So pulsed and
 * moving sources have a raised-cosine footprint, whose volume is (pi / 2 - 2 / pi) r^2. */
static const float soft_radius = 3, soft_volume = 8.408f;

void sources_restart(struct scene *scene)
{
    const struct layout *layout = &sheet_of(scene)->layout;
    for (size_t i = 0; i < layout->piece_count; i++)
        layout->pieces[i].start_time = sheet_clock(scene);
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

/* Damping scales the heights and `settling` is a spring, so both act as the mass term of a
 * Klein-Gordon equation: (omega / c)^2 = k^2 + mass^2. This lengthens the longest waves. */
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
    const double massless_wavenumber =
                     2 * GLM_PI / (period_of(scene, source) * sheet_wave_speed(scene)),
                 wavenumber_squared =
                     massless_wavenumber * massless_wavenumber - squared_mass(scene);
    /* Below the cut-off no wave travels, and any long length will do. */
    return 2 * GLM_PI /
           sqrt(fmax(wavenumber_squared, massless_wavenumber * massless_wavenumber / 100));
}

/* For a fixed forcing, the amplitude is proportional to the wavelength for a line source, and to
 * its square root for a point source. This gain compensates for a change of wavelength. */
static double gain_for(const struct piece *source, double wavelength_ratio)
{
    return source->kind == PIECE_LINE_SOURCE ? 1 / wavelength_ratio : 1 / sqrt(wavelength_ratio);
}

void source_set_wavelength(const struct scene *scene, struct piece *source, double wavelength)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    const double wavenumber = 2 * GLM_PI / wavelength, snap_tolerance = 0.06; /* cells */
    double period = 2 * GLM_PI / sqrt(wavenumber * wavenumber + squared_mass(scene)) /
                    sheet_wave_speed(scene) / sheet_setting(scene, SHEET_WAVELENGTH_SCALE)->number;
    for (const struct piece *other = layout->pieces; other < layout->pieces + layout->piece_count;
         other++)
        if (family_of(other->kind) == FAMILY_SOURCES &&
            fabs(source_wavelength(scene, other) - wavelength) < snap_tolerance)
            period = other->values[SOURCE_PERIOD];
    source->values[SOURCE_AMPLITUDE] *= gain_for(source, period / source->values[SOURCE_PERIOD]);
    source->values[SOURCE_PERIOD] = period;
}

static double raised_cosine(double fraction)
{
    return fraction <= 0 ? 0 : fraction >= 1 ? 1 : (1 - cos(GLM_PI * fraction)) / 2;
}

double source_phase(const struct scene *scene, const struct piece *source, double step)
{
    const double period = period_of(scene, source), easing_periods = 12,
                 phase = (step - const_sheet_of(scene)->phase_origin) / period;
    return source->phase_offset == 0
               ? phase
               : phase + source->phase_offset * (1 - raised_cosine((step - source->retune_step) /
                                                                   (easing_periods * period)));
}

void source_keep_continuity(const struct scene *scene, struct piece *source,
                            const struct piece *before)
{
    const double speed = source->values[SOURCE_SPEED] * sheet_wave_speed(scene),
                 now = sheet_clock(scene);
    if (speed > 0 && source->values[SOURCE_SPEED] != before->values[SOURCE_SPEED])
        source->start_time =
            now - glms_vec2_distance(source_at(scene, before, now).position, before->from) / speed;
    if (source->values[SOURCE_PERIOD] == before->values[SOURCE_PERIOD])
        return;
    source->phase_offset = 0;
    source->retune_step = sheet_clock(scene);
    source->phase_offset = remainder(source_phase(scene, before, source->retune_step) -
                                         source_phase(scene, source, source->retune_step),
                                     1);
}

float source_track(const struct piece *source, struct extent grid)
{
    const vec2s direction = direction_of_heading(source->values[SOURCE_HEADING]),
                last = xy((float)grid.width - 1, (float)grid.height - 1);
    float track = INFINITY;
    for (int axis = 0; axis < 2; axis++)
        if (fabsf(direction.raw[axis]) > 1e-6f)
            track = fminf(
                track, ((direction.raw[axis] > 0 ? last.raw[axis] : 0) - source->from.raw[axis]) /
                           direction.raw[axis]);
    return fmaxf(track, 1);
}

/* A moving source fades out at the edge. It waits there while its waves clear, and starts again. */
struct source_state source_at(const struct scene *scene, const struct piece *source, double step)
{
    struct source_state state = {source->from, 1};
    const double wave_speed = sheet_wave_speed(scene),
                 speed = source->values[SOURCE_SPEED] * wave_speed;
    if (speed > 0) {
        const double period = period_of(scene, source);
        const double travel_steps = source_track(source, scene->grid) / speed;
        const double wait_steps = fmin(scene->grid.width, scene->grid.height) / 2 / wave_speed;
        const double repeat_steps = loop_period(travel_steps + wait_steps, sheet_loop_steps(scene));
        const double age =
            fmin(fmod(fmax(step - source->start_time, 0), repeat_steps), travel_steps);
        state.position = glms_vec2_muladds(direction_of_heading(source->values[SOURCE_HEADING]),
                                           (float)(speed * age), source->from);
        state.strength = raised_cosine(age / period) *
                         raised_cosine((fmin(travel_steps, repeat_steps) - age) / period);
    }
    return state;
}

/* The source's waveform, from -1 to 1. A cosine adds no net water over a cycle, whereas a sine
 * would raise a mound. Nor does a pulse, whose Hann window is one cycle longer than the pulse. A
 * single-cycle pulse must be one ring about one point, so *step is moved to the pulse's centre. */
static double waveform_at(const struct scene *scene, const struct piece *source, double *step)
{
    const double period = period_of(scene, source), cycles = source->values[SOURCE_CYCLES],
                 pulse_interval = loop_period(sheet_setting(scene, SHEET_PULSE_EVERY)->number,
                                              sheet_loop_steps(scene));
    double phase = source_phase(scene, source, *step), window = 1;
    if (cycles > 0) {
        phase = (pulse_interval > 0 ? fmod(*step - source->start_time, pulse_interval)
                                    : *step - source->start_time) /
                period;
        window = raised_cosine(2 * fmin(phase, cycles + 1 - phase) / (cycles + 1));
        phase -= (cycles + 1) / 2;
        if (cycles == 1)
            *step -= phase * period;
    }
    phase += source->values[SOURCE_PHASE] / 360;
    return window * cos(2 * GLM_PI * (phase - floor(phase)));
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
                             (float)waveform_at(scene, source, &when);
        tarn_grid_push *push = &pushes[count++];
        *push = (tarn_grid_push){
            {position_of_cell(source->from), position_of_cell(source->to)}, amount, substep};
        if (source->kind == PIECE_LINE_SOURCE ||
            (source->values[SOURCE_CYCLES] == 0 && source->values[SOURCE_SPEED] == 0))
            continue;
        const struct source_state state = source_at(scene, source, when);
        const tarn_place position = position_of_cell(clamp_to_grid(state.position, scene->grid));
        push->stroke = (tarn_stroke){position, position, soft_radius};
        push->amount = amount * (float)state.strength / soft_volume;
    }
    return count;
}
