/* The command `edge`. */
#include "io/words.h"
#include "scenes/river/river.h"

#include <stdlib.h>

static const char *const side_names[] = {"west", "east", "north", "south", NULL};
static const char *const kind_names[] = {"wall",  "open",   "level", "inflow",
                                         "waves", "series", NULL};
static const float shortest_wave = 12; /* in cells */

/* By tarn_flow_edge_kind. */
static const struct form {
    size_t values;
    const char *usage;
    double low, high;
} forms[] = {{0, ""},
             {0, ""},
             {1, " METRES", -12000, 25000},
             {1, " M3_A_SECOND", 0, 1e9},
             {2, " HEIGHT PERIOD", 0, 1000},
             {1, " FILE.csv"}};

static bool check_form(const struct command *command, struct failure *failure)
{
    const int kind = command->arguments[1].word;
    const struct form *form = &forms[kind];
    const struct value *value = &command->arguments[2];
    if (command->count != 2 + form->values ||
        (form->values > 0 && (kind == TARN_FLOW_SERIES) != (value->path != NULL)))
        return refuse(failure, "write: edge %s %s%s", side_names[command->arguments[0].word],
                      kind_names[kind], form->usage);
    if (form->low < form->high && (value->number < form->low || value->number > form->high))
        return refuse(failure, "edge %s: %g is out of range; it takes %g to %g", kind_names[kind],
                      value->number, form->low, form->high);
    return true;
}

static bool check(const struct command *command, struct failure *failure)
{
    struct series series = {0};
    const bool sound = check_form(command, failure) &&
                       (command->arguments[1].word != TARN_FLOW_SERIES ||
                        series_load(&series, command->arguments[2].path, 0, failure));
    free(series.moments);
    return sound;
}

static bool set_edge(tarn_flow *flow, tarn_side side, const struct river_edge *given, double datum,
                     struct failure *failure)
{
    struct series series = {0};
    if (given->path && !series_load(&series, given->path, datum, failure))
        return false;
    tarn_flow_edge edge = given->edge;
    edge.level = (float)(given->level - datum);
    edge.series = series.moments;
    edge.series_count = series.count;
    const bool set = succeeded(tarn_flow_set_edge(flow, side, &edge), failure);
    free(series.moments);
    return set;
}

static void warn_of_waves(const tarn_flow *flow, tarn_side side, float period)
{
    const tarn_flow_view view = tarn_flow_describe(flow);
    const bool upright = side <= TARN_SIDE_EAST;
    const float *first = view.depths + (side == TARN_SIDE_EAST) * (view.width - 1) +
                         (side == TARN_SIDE_SOUTH) * (view.height - 1) * view.stride;
    float deepest = 0;
    for (int i = 0; i < (upright ? view.height : view.width); i++)
        deepest = fmaxf(deepest, first[upright ? i * view.stride : i]);
    const float cells = period * sqrtf(TARN_GRAVITY * deepest) / view.cell_size;
    if (deepest == 0)
        fprintf(stderr, "tarn: the %s edge is dry, so no waves come in; set water first\n",
                side_names[side]);
    else if (cells < shortest_wave)
        fprintf(stderr,
                "tarn: those waves are %.2g cells long, and need %g to keep their height; "
                "give a longer period or a finer grid\n",
                cells, shortest_wave);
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
    case TARN_FLOW_OPEN: break;
    case TARN_FLOW_LEVEL: given.level = command->arguments[2].number; break;
    case TARN_FLOW_INFLOW: given.edge.discharge = argument(command, 2); break;
    case TARN_FLOW_WAVES:
        given.edge.wave_height = argument(command, 2);
        given.edge.wave_period = argument(command, 3);
        break;
    case TARN_FLOW_SERIES:
        if (!(given.path = text_copy(command->arguments[2].path)))
            return fail_memory(failure);
    }
    if (!set_edge(river->flow, side, &given, river->site.datum, failure)) {
        free(given.path);
        return false;
    }
    if (given.edge.kind == TARN_FLOW_WAVES)
        warn_of_waves(river->flow, side, given.edge.wave_period);
    free(river->edges[side].path);
    river->edges[side] = given;
    return true;
}

const struct command_spec edge_command = {
    "edge",
    "wall, open, level METRES, inflow M3_A_SECOND, waves HEIGHT PERIOD, or series FILE.csv",
    ARGUMENTS({"SIDE", PARAM_CHOICE, .words = side_names},
              {"KIND", PARAM_CHOICE, .words = kind_names},
              {"VALUE", PARAM_FILE, .low = -1e9, .high = 1e9}, NUMBER("PERIOD", 0.001, 1e6)),
    2,
    .check = check,
    .apply = apply,
    .one_by_one = true};

/* A landscape of another size keeps its Froude numbers. */
static tarn_flow_edge own_edge(const struct site *site, tarn_side side)
{
    if (!site->landscape || side > TARN_SIDE_EAST)
        return (tarn_flow_edge){TARN_FLOW_WALL};
    tarn_flow_edge edge = side == TARN_SIDE_WEST ? site->landscape->west : site->landscape->east;
    edge.discharge *= site->scale * site->scale * sqrtf(site->scale);
    edge.wave_height *= site->scale;
    edge.wave_period *= sqrtf(site->scale);
    return edge;
}

bool edges_apply(const struct river *river, const struct site *site, tarn_flow *flow, bool given,
                 struct failure *failure)
{
    for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++) {
        const struct river_edge own = {.edge = own_edge(site, side), .level = site->datum};
        if (!set_edge(flow, side, given && river->edges[side].given ? &river->edges[side] : &own,
                      site->datum, failure))
            return false;
    }
    return true;
}

tarn_flow_edge_kind edge_kind(const struct river *river, tarn_side side)
{
    return river->edges[side].given ? river->edges[side].edge.kind
                                    : own_edge(&river->site, side).kind;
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
        if (given->given)
            text_buffer_printf(script, "edge %s %s%s%s\n", side_names[side], kind_names[kind],
                               *values ? " " : "", values);
    }
}

void edges_forget(struct river *river)
{
    for (int side = 0; side < RIVER_SIDES; side++) {
        free(river->edges[side].path);
        river->edges[side] = (struct river_edge){0};
    }
}
