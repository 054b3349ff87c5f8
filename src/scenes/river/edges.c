/* The command `edge`: the flow's boundary conditions. */
#include "io/text/words.h"
#include "scenes/river/river.h"

#include <stdlib.h>

static const char *const side_names[] = {"west", "east", "north", "south", NULL};
static const char *const kind_names[] = {"wall",  "open",   "level", "inflow",
                                         "waves", "series", NULL};
static const float min_wavelength = 12; /* in cells */

/* By tarn_flow_edge_kind. */
static const struct form {
    size_t values;
    const char *usage;
    double low, high;
    bool takes_file;
} forms[] = {{0, ""},
             {0, ""},
             {1, " METRES, or FILE.csv", -12000, 25000, true},
             {1, " M3_A_SECOND, or FILE.csv, and perhaps FROM TO", 0, 1e9, true},
             {2, " HEIGHT PERIOD", 0, 1000},
             {1, " FILE.csv", .takes_file = true}};

static enum quantity quantity_of(tarn_flow_edge_kind kind)
{
    return kind == TARN_FLOW_INFLOW ? QUANTITY_DISCHARGE : QUANTITY_LEVEL;
}

static bool check_form(const struct command *command, struct failure *failure)
{
    const int kind = command->arguments[1].word;
    const struct form *form = &forms[kind];
    const struct value *value = &command->arguments[2];
    const bool has_stretch = kind == TARN_FLOW_INFLOW && command->count == 5;
    if ((command->count != 2 + form->values && !has_stretch) ||
        (form->values > 0 && (value->path ? !form->takes_file : kind == TARN_FLOW_SERIES)))
        return fail_usage(failure, "write: edge %s %s%s", side_names[command->arguments[0].word],
                          kind_names[kind], form->usage);
    if (form->low < form->high && (value->number < form->low || value->number > form->high))
        return fail_usage(failure, "edge %s: %g is out of range; it takes %g to %g",
                          kind_names[kind], value->number, form->low, form->high);
    const double period = command->arguments[3].number;
    return kind != TARN_FLOW_WAVES || (period >= 0.001 && period <= 1e6) ||
           fail_usage(failure, "edge waves: the period %g is out of range; it takes 0.001 to 1e+06",
                      period);
}

static bool check(const struct command *command, struct failure *failure)
{
    return check_form(command, failure) &&
           (command->count < 3 ||
            record_check(command->arguments[2].path,
                         quantity_of((tarn_flow_edge_kind)command->arguments[1].word), failure));
}

/* Selects the boundary cells whose centres lie in the inflow's range, or else the nearest cell. */
static bool find_inflow_cells(const struct land *land, tarn_side side,
                              const struct river_edge *given, tarn_flow_edge *edge,
                              struct failure *failure)
{
    const int axis = side <= TARN_SIDE_EAST, cells = axis ? land->grid.height : land->grid.width;
    const float half = land_half(land).raw[axis], from = fminf(given->from, given->to),
                to = fmaxf(given->from, given->to);
    if (to < -half || from > half)
        return fail_usage(
            failure,
            "edge %s: the stretch from %g to %g is off the map, whose %s is within %g m "
            "of its middle",
            side_names[side], from, to, axis ? "Z" : "X", half);
    const int end = (int)glm_clamp(roundf((to + half) / land->cell_size), 0, (float)cells);
    edge->first_cell = (int)glm_clamp(roundf((from + half) / land->cell_size), 0, (float)cells - 1);
    edge->cell_count = int_max(end - edge->first_cell, 1);
    return true;
}

static float max_depth_on_edge(const tarn_flow *flow, tarn_side side)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    const bool runs_along_z = side <= TARN_SIDE_EAST;
    const float *first = view.depths + (side == TARN_SIDE_EAST) * (view.width - 1) +
                         (side == TARN_SIDE_SOUTH) * (view.height - 1) * view.stride;
    float deepest = 0;
    for (int i = 0; i < (runs_along_z ? view.height : view.width); i++)
        deepest = fmaxf(deepest, first[runs_along_z ? i * view.stride : i]);
    return deepest;
}

/* A wave much longer than the map reflects back to the edge while it is still entering, and its
 * height doubles. */
static void warn_of_tide(const tarn_flow *flow, tarn_side side, const struct record *record)
{
    const tarn_flow_moment *moments = record->series.moments;
    float low = moments->level, high = low, max_rate = 0;
    for (size_t i = 1; i < record->series.count; i++) {
        low = fminf(low, moments[i].level);
        high = fmaxf(high, moments[i].level);
        max_rate = fmaxf(max_rate, fabsf(moments[i].level - moments[i - 1].level) /
                                       fmaxf(moments[i].seconds - moments[i - 1].seconds, 1e-6f));
    }
    const tarn_flow_view view = tarn_flow_describe(flow);
    const float map_length =
        view.cell_size * (float)(side <= TARN_SIDE_EAST ? view.width : view.height);
    const float deepest = max_depth_on_edge(flow, side),
                period = max_rate > 0 ? GLM_PIf * (high - low) / max_rate : INFINITY;
    if (deepest > 0 && period * sqrtf(TARN_GRAVITY * deepest) > 8 * map_length)
        fprintf(stderr,
                "tarn: %s changes as slowly as a tide, and as a `series` it adds to its own echo; "
                "to follow a gauge, write: edge %s level FILE\n",
                record->path, side_names[side]);
}

static bool set_edge(tarn_flow *flow, const struct land *land, tarn_side side,
                     const struct river_edge *given, struct failure *failure)
{
    struct record record = {0};
    tarn_flow_edge edge = given->edge;
    if ((given->has_stretch && !find_inflow_cells(land, side, given, &edge, failure)) ||
        (given->path && !record_load(&record, given->path, quantity_of(edge.kind),
                                     edge.kind == TARN_FLOW_INFLOW ? 0 : land->datum, failure)))
        return false;
    edge.level = given->path ? 0 : (float)(given->level - land->datum);
    edge.series = record.series.moments;
    edge.series_count = record.series.count;
    const bool set = succeeded(tarn_flow_set_edge(flow, side, &edge), failure);
    if (set && edge.kind == TARN_FLOW_SERIES && record.path)
        warn_of_tide(flow, side, &record);
    record_free(&record);
    return set;
}

static bool has_user_edge(const struct river *river)
{
    return river->edges[0].given || river->edges[1].given || river->edges[2].given ||
           river->edges[3].given;
}

static bool borders_outside(const struct land *land, tarn_side side)
{
    const int width = land->grid.width, height = land->grid.height;
    for (int i = 0; land->outside && i < (side <= TARN_SIDE_EAST ? height : width); i++)
        if (land->outside[side <= TARN_SIDE_EAST
                              ? i * width + (side == TARN_SIDE_EAST) * (width - 1)
                              : i + (side == TARN_SIDE_SOUTH) * (height - 1) * width])
            return true;
    return false;
}

/* The default boundary condition. A map that starts dry has open edges, so rain runs off; one that
 * is given water or an edge is a closed tank. A resized landscape follows Froude scaling. */
static tarn_flow_edge default_edge(const struct land *land, const struct initial_water *first,
                                   tarn_side side, bool is_tank)
{
    if (!land->landscape)
        return (tarn_flow_edge){!is_tank && (!first->levels || borders_outside(land, side))
                                    ? TARN_FLOW_OPEN
                                    : TARN_FLOW_WALL};
    if (side > TARN_SIDE_EAST)
        return (tarn_flow_edge){TARN_FLOW_WALL};
    tarn_flow_edge edge = side == TARN_SIDE_WEST ? land->landscape->west : land->landscape->east;
    edge.discharge *= land->scale * land->scale * sqrtf(land->scale);
    edge.wave_height *= land->scale;
    edge.wave_period *= sqrtf(land->scale);
    return edge;
}

static void warn_of_waves(const tarn_flow *flow, tarn_side side, float period)
{
    const float deepest = max_depth_on_edge(flow, side),
                cells = period * sqrtf(TARN_GRAVITY * deepest) / tarn_flow_describe(flow).cell_size;
    if (deepest == 0)
        fprintf(stderr, "tarn: the %s edge is dry, so no waves come in; set water first\n",
                side_names[side]);
    else if (cells < min_wavelength)
        fprintf(stderr,
                "tarn: those waves are %.2g cells long, and need %g to keep their height; "
                "give a longer period or a finer grid\n",
                cells, min_wavelength);
}

/* Whether some edge gives a level or waves. */
static bool edges_have_sea(const struct river *river)
{
    for (const struct river_edge *one = river->edges; one < river->edges + RIVER_SIDES; one++)
        if (one->given && (one->edge.kind == TARN_FLOW_LEVEL || one->edge.kind >= TARN_FLOW_WAVES))
            return true;
    return false;
}

/* Cells outside a map's data are sinks, unless initial water or an edge makes them a sea. */
bool edges_drain_outside(const struct river *river, const struct initial_water *first,
                         bool has_user_edges)
{
    return !first->levels && !(has_user_edges && edges_have_sea(river));
}

bool river_refresh_soil(struct river *river, struct failure *failure)
{
    return soil_apply(river->site.scene.type->params, river->site.scene.settings, &river->site.land,
                      river->flow, edges_drain_outside(river, &river->initial_water, true),
                      failure);
}

static bool apply(struct scene *scene, const struct command *command, struct failure *failure)
{
    if (!check_form(command, failure))
        return false;
    struct river *river = river_of(scene);
    const tarn_side side = (tarn_side)command->arguments[0].word;
    struct river_edge given = {true, {(tarn_flow_edge_kind)command->arguments[1].word}};
    switch (given.edge.kind) {
    case TARN_FLOW_WALL:
    case TARN_FLOW_OPEN:
    case TARN_FLOW_SERIES: break;
    case TARN_FLOW_LEVEL: given.level = command->arguments[2].number; break;
    case TARN_FLOW_INFLOW:
        given.edge.discharge = argument(command, 2);
        given.has_stretch = command->count == 5;
        given.from = argument_or(command, 3, 0);
        given.to = argument_or(command, 4, 0);
        break;
    case TARN_FLOW_WAVES:
        given.edge.wave_height = argument(command, 2);
        given.edge.wave_period = argument(command, 3);
    }
    const char *path = command->count > 2 ? command->arguments[2].path : NULL;
    if (path && !(given.path = text_copy(path)))
        return fail_memory(failure);
    if (!set_edge(river->flow, &river->site.land, side, &given, failure)) {
        free(given.path);
        return false;
    }
    if (given.edge.kind == TARN_FLOW_WAVES)
        warn_of_waves(river->flow, side, given.edge.wave_period);
    for (tarn_side other = 0; other <= TARN_SIDE_SOUTH; other++)
        if (other != side && !river->site.land.landscape && !has_user_edge(river) &&
            edge_kind(river, other) == TARN_FLOW_OPEN)
            tarn_flow_set_edge(river->flow, other, &(tarn_flow_edge){TARN_FLOW_WALL});
    free(river->edges[side].path);
    river->edges[side] = given;
    return !river->site.land.outside || river_refresh_soil(river, failure);
}

const struct command_spec edge_command = {
    "edge",
    "wall, open, level METRES, inflow M3_A_SECOND [FROM TO], waves HEIGHT PERIOD, or series "
    "FILE.csv; a level or an inflow may be a file too",
    ARGUMENTS({"SIDE", PARAM_CHOICE, .words = side_names},
              {"KIND", PARAM_CHOICE, .words = kind_names},
              {"VALUE", PARAM_FILE, .low = -1e9, .high = 1e9}, NUMBER("PERIOD_OR_FROM", -1e7, 1e7),
              NUMBER("TO", -1e7, 1e7)),
    3,
    .check = check,
    .apply = apply,
    .has_trailing_defaults = true};

bool edges_apply(const struct river *river, const struct land *land,
                 const struct initial_water *first, tarn_flow *flow, bool given,
                 struct failure *failure)
{
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        const struct river_edge fallback = {
            .edge = default_edge(land, first, side, given && has_user_edge(river)),
            .level = land->datum};
        if (!set_edge(flow, land, side,
                      given && river->edges[side].given ? &river->edges[side] : &fallback, failure))
            return false;
    }
    return true;
}

tarn_flow_edge_kind edge_kind(const struct river *river, tarn_side side)
{
    return river->edges[side].given
               ? river->edges[side].edge.kind
               : default_edge(&river->site.land, &river->initial_water, side, has_user_edge(river))
                     .kind;
}

void edges_save(const struct river *river, struct text_buffer *script)
{
    for (int side = 0; side < RIVER_SIDES; side++) {
        const struct river_edge *given = &river->edges[side];
        const tarn_flow_edge_kind kind = given->edge.kind;
        char values[PATH_LIMIT] = "";
        if (given->path)
            words_append_quoted(values, sizeof values, given->path);
        else if (kind == TARN_FLOW_WAVES)
            text_append(values, sizeof values, "%.9g %.9g", given->edge.wave_height,
                        given->edge.wave_period);
        else if (forms[kind].values > 0)
            text_append_number(values, sizeof values,
                               kind == TARN_FLOW_LEVEL ? given->level : given->edge.discharge);
        if (given->has_stretch)
            text_append(values, sizeof values, " %.9g %.9g", given->from, given->to);
        if (given->given)
            text_buffer_printf(script, "edge %s %s%s%s\n", side_names[side], kind_names[kind],
                               *values ? " " : "", values);
    }
}

void edges_clear(struct river *river)
{
    for (int side = 0; side < RIVER_SIDES; side++) {
        free(river->edges[side].path);
        river->edges[side] = (struct river_edge){0};
    }
}
