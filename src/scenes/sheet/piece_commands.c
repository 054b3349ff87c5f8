/* The commands that add pieces, and that change them. */
#include "scenes/sheet/sheet.h"

void piece_append(char *buffer, size_t size, const struct piece *piece)
{
    const struct command_spec *spec = &piece_commands[piece->kind];
    text_append(buffer, size, "%s %.9g %.9g", spec->name, piece->from.x, piece->from.y);
    if (!piece_is_point(piece))
        text_append(buffer, size, " %.9g %.9g", piece->to.x, piece->to.y);
    size_t count = command_argument_count(spec) - piece_first_value(piece);
    for (size_t spare = spec->optional; spare > 0 && piece->values[count - 1] == 0; spare--)
        count--;
    for (size_t i = 0; i < count; i++) {
        text_append(buffer, size, " ");
        text_append_number(buffer, size, piece->values[i]);
    }
}

static vec2s cell_at(const struct command *command, size_t index)
{
    return xy(argument(command, index), argument(command, index + 1));
}

static bool add(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct piece piece = {(enum piece_kind)(command->spec - piece_commands), cell_at(command, 0),
                          .start_time = sheet_clock(scene)};
    piece.to = cell_at(command, piece_first_value(&piece) - 2);
    for (size_t i = piece_first_value(&piece); i < command->count; i++)
        piece.values[i - piece_first_value(&piece)] = command->arguments[i].number;
    return edits_add(scene, &piece, failure);
}

const struct command_spec piece_commands[PIECE_KINDS] = {
    [PIECE_WALL] = {"wall", "build a wall along a line, by default one cell thick",
                    piece_arguments[PIECE_WALL], 1, .apply = add},
    [PIECE_GAP] = {"gap", "make water of any wall along a line", piece_arguments[PIECE_GAP], 1,
                   .apply = add},
    [PIECE_SLITS] = {"slits", "a thin wall with slits about its middle",
                     piece_arguments[PIECE_SLITS], .apply = add},
    [PIECE_ARC] = {"arc", "a circular mirror, from its middle to its centre",
                   piece_arguments[PIECE_ARC], .apply = add},
    [PIECE_ELLIPSE] = {"ellipse", "an elliptic wall, from one end of an axis to the other",
                       piece_arguments[PIECE_ELLIPSE], .apply = add},
    [PIECE_PARABOLA] = {"parabola", "a parabolic mirror, from its vertex to its focus",
                        piece_arguments[PIECE_PARABOLA], .apply = add},
    [PIECE_SHALLOWS] = {"shallows", "set the waves' speed, 0 to 1, within the radius of a line",
                        piece_arguments[PIECE_SHALLOWS], .apply = add},
    [PIECE_LENS] = {"lens",
                    "shallows with round faces, from rim to rim; a negative thickness is concave",
                    piece_arguments[PIECE_LENS], .apply = add},
    [PIECE_PRISM] = {"prism",
                     "a triangle of shallows on a base; a base along +x has its tip toward +z",
                     piece_arguments[PIECE_PRISM], .apply = add},
    [PIECE_BLOCK] = {"block", "a rectangle of shallows about a line; at speed 0 it is solid",
                     piece_arguments[PIECE_BLOCK], .apply = add},
    [PIECE_SOURCE] = {"source",
                      "a source of rings; the period is in steps. With cycles it sends a pulse, "
                      "and at speed 1 it moves as fast as its waves",
                      piece_arguments[PIECE_SOURCE], 4, .at_cell = true, .apply = add,
                      .has_trailing_defaults = true},
    [PIECE_LINE_SOURCE] = {"line_source", "a source of straight waves",
                           piece_arguments[PIECE_LINE_SOURCE], 2, .apply = add,
                           .has_trailing_defaults = true},
    [PIECE_PROBE] = {"probe", "plot the height at a place against time",
                     piece_arguments[PIECE_PROBE], .at_cell = true, .apply = add},
    [PIECE_PROFILE] = {"profile", "plot the height or the intensity along a line",
                       piece_arguments[PIECE_PROFILE], .apply = add},
    [PIECE_FAR_FIELD] = {"far_field",
                         "plot, against the angle, the intensity that the waves which cross a line "
                         "would have far away",
                         piece_arguments[PIECE_FAR_FIELD], .apply = add},
    [PIECE_RULER] = {"ruler", "lay down a ruler", piece_arguments[PIECE_RULER], .apply = add},
    [PIECE_PROTRACTOR] = {"protractor", "lay down a protractor, from its corner along one arm",
                          piece_arguments[PIECE_PROTRACTOR], .apply = add},
};

static bool find_piece(const struct scene *scene, const struct command *command, size_t *index,
                       struct failure *failure)
{
    const size_t count = const_sheet_of(scene)->layout.piece_count;
    *index = (size_t)command->arguments[0].number - 1;
    return *index < count ||
           fail_usage(failure, "%s: there is no object %zu; they count from 1, and there are %zu",
                      command->spec->name, *index + 1, count);
}

static void lay_along(struct piece *piece, vec2s direction, float length)
{
    const vec2s middle = piece_middle(piece);
    piece->from = glms_vec2_muladds(direction, -length / 2, middle);
    piece->to = glms_vec2_muladds(direction, length / 2, middle);
}

static bool adjust(const struct scene *scene, struct piece *piece, const struct command *command,
                   struct failure *failure)
{
    const char *name = command->spec->arguments[1].words[command->arguments[1].word];
    const double number = command->arguments[2].number;
    const struct param *rows = piece_value_params(piece);
    if (text_is(name, "wavelength") && family_of(piece->kind) == FAMILY_SOURCES) {
        if (number < 1)
            return fail_usage(failure, "adjust: wavelength takes 1 cm or more");
        source_set_wavelength(scene, piece, number);
        return true;
    }
    for (size_t i = 0; rows[i].name; i++) {
        if (!text_is(name, rows[i].name))
            continue;
        piece->values[i] = number;
        return (number >= rows[i].low && number <= rows[i].high &&
                (rows[i].type != PARAM_INTEGER || number == floor(number))) ||
               fail_usage(failure, "adjust: %s takes a %snumber from %g to %g", name,
                          rows[i].type == PARAM_INTEGER ? "whole " : "", rows[i].low, rows[i].high);
    }
    return fail_usage(failure, "adjust: that %s has no %s", piece_commands[piece->kind].name, name);
}

static bool change(struct scene *scene, const struct command *command, struct failure *failure)
{
    size_t index;
    if (!find_piece(scene, command, &index, failure))
        return false;
    struct piece piece = sheet_of(scene)->layout.pieces[index];
    const float length = piece_length(&piece);
    switch (command->spec - edit_commands) {
    case EDIT_MOVE: {
        const vec2s shift = glms_vec2_sub(cell_at(command, 1), piece_middle(&piece));
        piece.from = glms_vec2_add(piece.from, shift);
        piece.to = glms_vec2_add(piece.to, shift);
        break;
    }
    case EDIT_TURN:
        lay_along(&piece, direction_of_heading(command->arguments[1].number), length);
        if (piece.kind == PIECE_SOURCE)
            piece.values[SOURCE_HEADING] = command->arguments[1].number;
        break;
    case EDIT_RESIZE:
        if (piece_is_point(&piece))
            return fail_usage(failure, "resize: a %s has no size", piece_commands[piece.kind].name);
        lay_along(&piece, piece_direction(&piece), argument(command, 1));
        if (length > 0 && piece.kind > PIECE_SLITS)
            piece_scale_values(&piece, argument(command, 1) / length);
        break;
    case EDIT_ENDS:
        piece.from = cell_at(command, 1);
        piece.to = cell_at(command, 3);
        break;
    default:
        if (!adjust(scene, &piece, command, failure))
            return false;
    }
    piece_clamp(&piece, scene->grid);
    if (family_of(piece.kind) == FAMILY_SOURCES)
        source_keep_continuity(scene, &piece, &sheet_of(scene)->layout.pieces[index]);
    return edits_replace(scene, index, &piece, command_has_again(command), failure);
}

static bool delete_one(struct scene *scene, const struct command *command, struct failure *failure)
{
    size_t index;
    return find_piece(scene, command, &index, failure) && edits_delete(scene, index, failure);
}

static bool remove_some(struct scene *scene, const struct command *command, struct failure *failure)
{
    const int word = command->arguments[0].word;
    return edits_remove(scene, word < FAMILIES ? 1U << word : ~0U, failure);
}

#define OBJECT INTEGER("N", 1, 1e9)

const struct command_spec edit_commands[EDIT_KINDS] = {
    [EDIT_MOVE] = {"move",
                   "put the middle of the Nth object at a place; `again` makes one change, for "
                   "`undo`, of this and the last",
                   ARGUMENTS(OBJECT, PLACE("X", "Z"), AGAIN), 1, .apply = change},
    [EDIT_TURN] = {"turn", "turn it to a heading: 0 is +z and 90 is +x",
                   ARGUMENTS(OBJECT, NUMBER("HEADING", -360, 360), AGAIN), 1, .apply = change},
    [EDIT_RESIZE] = {"resize", "scale it so that its two places are this far apart",
                     ARGUMENTS(OBJECT, NUMBER("LENGTH", 0.1, PIECE_MAX_COORDINATE), AGAIN), 1,
                     .apply = change},
    [EDIT_ENDS] = {"ends", "give it two new places",
                   ARGUMENTS(OBJECT, PLACE("X0", "Z0"), PLACE("X1", "Z1"), AGAIN), 1,
                   .apply = change},
    [EDIT_ADJUST] = {"adjust",
                     "change one of its other values, by name; a source's `wavelength` sets its "
                     "period and keeps its waves' height",
                     ARGUMENTS(
                         OBJECT,
                         {"NAME", PARAM_CHOICE,
                          .words = WORDS("radius", "width", "count", "spacing", "degrees",
                                         "thickness", "height", "speed", "period", "amplitude",
                                         "phase", "cycles", "heading", "wavelength")},
                         NUMBER("VALUE", -1e9, 1e9), AGAIN),
                     1, .apply = change},
    [EDIT_DELETE] = {"delete", "take it out; those after it move up a number", ARGUMENTS(OBJECT),
                     .apply = delete_one},
    [EDIT_REMOVE] = {"remove",
                     "take out the `walls`, `shallows`, `sources` or `instruments` that commands "
                     "made, or `all`",
                     ARGUMENTS(
                         {"WHAT", PARAM_CHOICE,
                          .words = WORDS("walls", "shallows", "sources", "instruments", "all")}),
                     .apply = remove_some},
};
