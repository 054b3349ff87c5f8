/* The ripple tank's sliders: for the wavelength, and for the selected piece. */
#include "scenes/tank/tank.h"

/* A slider's minimum, maximum and step: the useful part of a value's range. */
static vec3s span_of(const struct scene *scene, const struct piece *piece, const struct param *row)
{
    const float side = fmaxf((float)scene->grid.width, (float)scene->grid.height),
                range = (float)sheet_setting(scene, SHEET_COLOUR_RANGE)->number *
                        (piece_is_point(piece) ? 30.0f : 3.0f);
    const struct {
        const char *name;
        vec3s span;
    } spans[] = {{"RADIUS", {{0, piece->kind == PIECE_SHALLOWS ? side / 2 : 30, 0.5f}}},
                 {"WIDTH", {{1, piece->kind == PIECE_SLITS ? side / 4 : side, 1}}},
                 {"COUNT", {{1, 12, 1}}},
                 {"SPACING", {{2, side / 3, 1}}},
                 {"THICKNESS", {{-side / 3, side / 3, 1}}},
                 {"HEIGHT", {{-side / 2, side / 2, 1}}},
                 {"SPEED", {{0, piece->kind == PIECE_SOURCE ? 3 : 1, 0.05f}}},
                 {"AMPLITUDE", {{0, range, range / 150}}},
                 {"PHASE", {{-180, 180, 5}}},
                 {"CYCLES", {{0, 12, 1}}},
                 {"HEADING", {{-180, 180, 5}}}};
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        if (text_is(row->name, spans[i].name))
            return spans[i].span;
    return (vec3s){{(float)row->low, (float)row->high, 0.5f}};
}

/* Shows the first source's wavelength, and scales that of every source. */
static struct knob scale_knob(const struct scene *scene)
{
    const struct sheet *sheet = const_sheet_of(scene);
    const struct piece *source = layout_first_source(&sheet->layout);
    struct knob knob =
        knob_for_param(scene, sheet->kind->first_param + SHEET_WAVELENGTH_SCALE, 0.6, 3, 0.01);
    snprintf(knob.command, sizeof knob.command, "change wavelength_scale");
    knob.coalesces = true;
    knob.label = "Wavelength";
    knob.unit = "cm";
    knob.reading = round(10 * source_wavelength(scene, source)) / 10;
    return knob;
}

static struct knob wavelength_knob(const struct scene *scene, const struct piece *source)
{
    const double now = round(10 * source_wavelength(scene, source)) / 10, shortest = 8,
                 longest = now > 60 ? 240 : 60;
    struct knob knob = {"Wavelength",       "cm", "",  now, fmin(shortest, now),
                        fmax(longest, now), 0.1,  true};
    text_append(knob.command, sizeof knob.command, "adjust %zu wavelength",
                scene->tool_state.selected);
    return knob;
}

size_t tank_knobs(const struct scene *scene, struct knob knobs[MAX_KNOBS])
{
    const struct piece *piece = tank_selected(scene);
    size_t count = 0;
    if (sheet_has_sources(scene) && !(piece && family_of(piece->kind) == FAMILY_SOURCES))
        knobs[count++] = scale_knob(scene);
    if (!piece)
        return count;
    for (const struct param *row = piece_value_params(piece); row->name; row++) {
        const size_t index = (size_t)(row - piece_value_params(piece));
        if (piece->kind == PIECE_SOURCE && index == SOURCE_HEADING)
            continue; /* it is dragged by a handle on the chart */
        if (family_of(piece->kind) == FAMILY_SOURCES && index == SOURCE_PERIOD) {
            knobs[count++] = wavelength_knob(scene, piece);
            continue;
        }
        const vec3s span = span_of(scene, piece, row);
        struct knob *knob = &knobs[count++];
        *knob = (struct knob){row->label,
                              row->unit,
                              "",
                              piece->values[index],
                              fmin(span.x, piece->values[index]),
                              fmax(span.y, piece->values[index]),
                              span.z,
                              true};
        text_append(knob->command, sizeof knob->command, "adjust %zu %s",
                    scene->tool_state.selected, row->name);
    }
    if (piece_length(piece) == 0 || family_of(piece->kind) == FAMILY_SOURCES)
        return count;
    knobs[count] = (struct knob){
        "Heading", "degrees", "", roundf(heading_of_direction(piece_direction(piece))),
        -180,      180,       1,  true};
    text_append(knobs[count++].command, sizeof knobs->command, "turn %zu",
                scene->tool_state.selected);
    if (piece_length(piece) <= fmax(scene->grid.width, scene->grid.height)) {
        struct knob *knob = &knobs[count++];
        *knob = (struct knob){
            "Size", "cm", "", piece_length(piece), 4, fmax(scene->grid.width, scene->grid.height),
            1,      true};
        text_append(knob->command, sizeof knob->command, "resize %zu", scene->tool_state.selected);
    }
    return count;
}
