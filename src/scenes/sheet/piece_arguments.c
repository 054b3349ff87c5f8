/* The numbers that each kind of piece takes, and their ranges. */
#include "scenes/sheet/piece.h"

#define LINE PLACE("X0", "Z0"), PLACE("X1", "Z1")
#define VALUE(word, title, minimum, maximum, in) \
    { \
        .name = (word), .type = PARAM_NUMBER, .low = (minimum), .high = (maximum), .unit = (in), \
        .label = (title) \
    }
#define INTEGER_VALUE(word, title, minimum, maximum) \
    { \
        .name = (word), .type = PARAM_INTEGER, .low = (minimum), .high = (maximum), \
        .label = (title) \
    }
#define RADIUS VALUE("RADIUS", "Radius", 0, TARN_GRID_MAX_SIDE, "cm")
#define WIDTH VALUE("WIDTH", "Width", 0, PIECE_MAX_COORDINATE, "cm")
#define WAVE_SPEED VALUE("SPEED", "Wave speed", 0, 1, NULL)
#define OSCILLATION \
    VALUE("PERIOD", "Period", 0.001, 1e9, "steps"), \
        VALUE("AMPLITUDE", "Amplitude", -1e6, 1e6, NULL), \
        VALUE("PHASE", "Phase", -3600, 3600, "degrees"), \
        INTEGER_VALUE("CYCLES", "Cycles in a pulse", 0, 1000)

const struct param piece_arguments[PIECE_KINDS][MAX_PIECE_ARGUMENTS + 1] = {
    [PIECE_WALL] = {LINE, RADIUS},
    [PIECE_GAP] = {LINE, RADIUS},
    [PIECE_SLITS] = {LINE, WIDTH, INTEGER_VALUE("COUNT", "Slits", 1, MAX_LINES - 1),
                     VALUE("SPACING", "Spacing", 0, PIECE_MAX_COORDINATE, "cm")},
    [PIECE_ARC] = {LINE, VALUE("DEGREES", "Angle", 1, 360, "degrees")},
    [PIECE_ELLIPSE] = {LINE, WIDTH},
    [PIECE_PARABOLA] = {LINE, WIDTH},
    [PIECE_SHALLOWS] = {LINE, RADIUS, WAVE_SPEED},
    [PIECE_LENS] = {LINE,
                    VALUE("THICKNESS", "Thickness", -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE,
                          "cm"),
                    WAVE_SPEED},
    [PIECE_PRISM] = {LINE,
                     VALUE("HEIGHT", "Height", -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE, "cm"),
                     WAVE_SPEED},
    [PIECE_BLOCK] = {LINE, WIDTH, WAVE_SPEED},
    [PIECE_SOURCE] = {CELL_ARGUMENTS(NUMBER), OSCILLATION,
                      VALUE("SPEED", "Speed", 0, 10, "of the waves'"),
                      VALUE("HEADING", "Heading", -360, 360, "degrees")},
    [PIECE_LINE_SOURCE] = {LINE, OSCILLATION},
    [PIECE_PROBE] = {CELL_ARGUMENTS(NUMBER)},
    [PIECE_PROFILE] = {LINE},
    [PIECE_FAR_FIELD] = {LINE},
    [PIECE_RULER] = {LINE},
    [PIECE_PROTRACTOR] = {LINE, VALUE("DEGREES", "Angle", -180, 180, "degrees")},
};

const struct param *piece_value_params(const struct piece *piece)
{
    return piece_arguments[piece->kind] + piece_first_value(piece);
}

void piece_clamp(struct piece *piece, struct extent grid)
{
    const struct param *rows = piece_value_params(piece);
    piece->from = glms_vec2_clamp(piece->from, -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE);
    piece->to = glms_vec2_clamp(piece->to, -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE);
    if (piece_is_point(piece))
        piece->from = piece->to = clamp_to_grid(piece->from, grid);
    for (size_t i = 0; rows[i].name; i++)
        piece->values[i] = fmin(fmax(piece->values[i], rows[i].low), rows[i].high);
}
