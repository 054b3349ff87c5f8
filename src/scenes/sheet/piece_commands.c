/* The commands that add pieces, and that change them. */
#include "scenes/sheet/sheet.h"

#define LINE PLACE("X0", "Z0"), PLACE("X1", "Z1")
#define VALUE(word, title, minimum, maximum, in) \
    { \
        .name = (word), .type = PARAM_NUMBER, .low = (minimum), .high = (maximum), .unit = (in), \
        .label = (title) \
    }
#define WHOLE(word, title, minimum, maximum) \
    { \
        .name = (word), .type = PARAM_INTEGER, .low = (minimum), .high = (maximum), \
        .label = (title) \
    }
#define RADIUS VALUE("RADIUS", "Radius", 0, TARN_GRID_MAX_SIDE, "cm")
#define WIDTH VALUE("WIDTH", "Width", 0, PIECE_REACH, "cm")
#define WAVE_SPEED VALUE("SPEED", "Wave speed", 0, 1, NULL)
#define SWING \
    VALUE("PERIOD", "Period", 0.001, 1e9, "steps"), \
        VALUE("AMPLITUDE", "Amplitude", -1e6, 1e6, NULL), \
        VALUE("PHASE", "Phase", -3600, 3600, "degrees"), \
        WHOLE("CYCLES", "Cycles in a pulse", 0, 1000)

static size_t first_value(const struct piece *piece)
{
    return piece_is_point(piece) ? 2 : 4;
}

const struct param *piece_rows(const struct piece *piece)
{
    return piece_commands[piece->kind].arguments + first_value(piece);
}

void piece_append(char *buffer, size_t size, const struct piece *piece)
{
    const struct command_spec *spec = &piece_commands[piece->kind];
    text_append(buffer, size, "%s %.9g %.9g", spec->name, piece->from.x, piece->from.y);
    if (!piece_is_point(piece))
        text_append(buffer, size, " %.9g %.9g", piece->to.x, piece->to.y);
    size_t count = command_argument_count(spec) - first_value(piece);
    for (size_t spare = spec->optional; spare > 0 && piece->values[count - 1] == 0; spare--)
        count--;
    for (size_t i = 0; i < count; i++) {
        text_append(buffer, size, " ");
        text_append_number(buffer, size, piece->values[i]);
    }
}

void piece_confine(struct piece *piece, struct extent grid)
{
    const struct param *rows = piece_rows(piece);
    piece->from = glms_vec2_clamp(piece->from, -PIECE_REACH, PIECE_REACH);
    piece->to = glms_vec2_clamp(piece->to, -PIECE_REACH, PIECE_REACH);
    if (piece_is_point(piece))
        piece->from = piece->to = clamp_to_grid(piece->from, grid);
    for (size_t i = 0; rows[i].name; i++)
        piece->values[i] = fmin(fmax(piece->values[i], rows[i].low), rows[i].high);
}

static vec2s cell_at(const struct command *command, size_t index)
{
    return xy(argument(command, index), argument(command, index + 1));
}

static bool add(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct piece piece = {(enum piece_kind)(command->spec - piece_commands), cell_at(command, 0),
                          .born = sheet_clock(scene)};
    piece.to = cell_at(command, first_value(&piece) - 2);
    for (size_t i = first_value(&piece); i < command->count; i++)
        piece.values[i - first_value(&piece)] = command->arguments[i].number;
    return edits_add(scene, &piece, failure);
}

const struct command_spec piece_commands[PIECE_KINDS] = {
    [PIECE_WALL] = {"wall", "build a wall along a line, by default one cell thick",
                    ARGUMENTS(LINE, RADIUS), 1, .apply = add},
    [PIECE_GAP] = {"gap", "make water of any wall along a line", ARGUMENTS(LINE, RADIUS), 1,
                   .apply = add},
    [PIECE_SLITS] = {"slits", "a thin wall with slits about its middle",
                     ARGUMENTS(LINE, WIDTH, WHOLE("COUNT", "Slits", 1, MAX_LINES - 1),
                               VALUE("SPACING", "Spacing", 0, PIECE_REACH, "cm")),
                     .apply = add},
    [PIECE_ARC] = {"arc", "a circular mirror, from its middle to its centre",
                   ARGUMENTS(LINE, VALUE("DEGREES", "Angle", 1, 360, "degrees")), .apply = add},
    [PIECE_ELLIPSE] = {"ellipse", "an elliptic wall, from one end of an axis to the other",
                       ARGUMENTS(LINE, WIDTH), .apply = add},
    [PIECE_PARABOLA] = {"parabola", "a parabolic mirror, from its vertex to its focus",
                        ARGUMENTS(LINE, WIDTH), .apply = add},
    [PIECE_SHALLOWS] = {"shallows", "set the waves' speed, 0 to 1, within the radius of a line",
                        ARGUMENTS(LINE, RADIUS, WAVE_SPEED), .apply = add},
    [PIECE_LENS] = {"lens",
                    "shallows with round faces, from rim to rim; a negative thickness is concave",
                    ARGUMENTS(LINE,
                              VALUE("THICKNESS", "Thickness", -PIECE_REACH, PIECE_REACH, "cm"),
                              WAVE_SPEED),
                    .apply = add},
    [PIECE_PRISM] = {"prism",
                     "a triangle of shallows on a base; a base along +x has its tip toward +z",
                     ARGUMENTS(LINE, VALUE("HEIGHT", "Height", -PIECE_REACH, PIECE_REACH, "cm"),
                               WAVE_SPEED),
                     .apply = add},
    [PIECE_BLOCK] = {"block", "a rectangle of shallows about a line; at speed 0 it is solid",
                     ARGUMENTS(LINE, WIDTH, WAVE_SPEED), .apply = add},
    [PIECE_SOURCE] = {"source",
                      "a source of rings; the period is in steps. With cycles it sends a pulse, "
                      "and at speed 1 it moves as fast as its waves",
                      ARGUMENTS(CELL_ARGUMENTS(NUMBER), SWING,
                                VALUE("SPEED", "Speed", 0, 10, "of the waves'"),
                                VALUE("HEADING", "Heading", -360, 360, "degrees")),
                      4, .at_cell = true, .apply = add, .one_by_one = true},
    [PIECE_LINE_SOURCE] = {"line_source", "a source of straight waves", ARGUMENTS(LINE, SWING), 2,
                           .apply = add, .one_by_one = true},
    [PIECE_PROBE] = {"probe", "plot the height at a place against time",
                     ARGUMENTS(CELL_ARGUMENTS(NUMBER)), .at_cell = true, .apply = add},
    [PIECE_PROFILE] = {"profile", "plot the height or the intensity along a line", ARGUMENTS(LINE),
                       .apply = add},
    [PIECE_FAR_FIELD] = {"far_field",
                         "plot, against the angle, the intensity that the waves which cross a line "
                         "would have far away",
                         ARGUMENTS(LINE), .apply = add},
    [PIECE_RULER] = {"ruler", "lay down a ruler", ARGUMENTS(LINE), .apply = add},
    [PIECE_PROTRACTOR] = {"protractor", "lay down a protractor, from its corner along one arm",
                          ARGUMENTS(LINE, VALUE("DEGREES", "Angle", -180, 180, "degrees")),
                          .apply = add},
};

static bool find_piece(const struct scene *scene, const struct command *command, size_t *index,
                       struct failure *failure)
{
    const size_t count = const_sheet_of(scene)->layout.piece_count;
    *index = (size_t)command->arguments[0].number - 1;
    return *index < count ||
           refuse(failure, "%s: there is no object %zu; they count from 1, and there are %zu",
                  command->spec->name, *index + 1, count);
}

static void lay_along(struct piece *piece, vec2s way, float length)
{
    const vec2s middle = piece_middle(piece);
    piece->from = glms_vec2_muladds(way, -length / 2, middle);
    piece->to = glms_vec2_muladds(way, length / 2, middle);
}

static bool adjust(const struct scene *scene, struct piece *piece, const struct command *command,
                   struct failure *failure)
{
    const char *name = command->spec->arguments[1].words[command->arguments[1].word];
    const double number = command->arguments[2].number;
    const struct param *rows = piece_rows(piece);
    if (text_is(name, "wavelength") && family_of(piece->kind) == FAMILY_SOURCES) {
        if (number < 1)
            return refuse(failure, "adjust: wavelength takes 1 cm or more");
        source_set_wavelength(scene, piece, number);
        return true;
    }
    for (size_t i = 0; rows[i].name; i++) {
        if (!text_is(name, rows[i].name))
            continue;
        piece->values[i] = number;
        return (number >= rows[i].low && number <= rows[i].high &&
                (rows[i].type != PARAM_INTEGER || number == floor(number))) ||
               refuse(failure, "adjust: %s takes a %snumber from %g to %g", name,
                      rows[i].type == PARAM_INTEGER ? "whole " : "", rows[i].low, rows[i].high);
    }
    return refuse(failure, "adjust: that %s has no %s", piece_commands[piece->kind].name, name);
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
        lay_along(&piece, way_of_heading(command->arguments[1].number), length);
        if (piece.kind == PIECE_SOURCE)
            piece.values[SOURCE_HEADING] = command->arguments[1].number;
        break;
    case EDIT_RESIZE:
        if (piece_is_point(&piece))
            return refuse(failure, "resize: a %s has no size", piece_commands[piece.kind].name);
        lay_along(&piece, piece_way(&piece), argument(command, 1));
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
    piece_confine(&piece, scene->grid);
    if (family_of(piece.kind) == FAMILY_SOURCES)
        source_carry_on(scene, &piece, &sheet_of(scene)->layout.pieces[index]);
    return edits_replace(scene, index, &piece, command_goes_on(command), failure);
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
                     ARGUMENTS(OBJECT, NUMBER("LENGTH", 0.1, PIECE_REACH), AGAIN), 1,
                     .apply = change},
    [EDIT_ENDS] = {"ends", "give it two new places", ARGUMENTS(OBJECT, LINE, AGAIN), 1,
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
