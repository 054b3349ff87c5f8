/* The numbers that each kind of piece takes, and their ranges. */
#include "scenes/sheet/piece.h"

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

const struct param piece_arguments[PIECE_KINDS][MAX_PIECE_ARGUMENTS + 1] = {
    [PIECE_WALL] = {LINE, RADIUS},
    [PIECE_GAP] = {LINE, RADIUS},
    [PIECE_SLITS] = {LINE, WIDTH, WHOLE("COUNT", "Slits", 1, MAX_LINES - 1),
                     VALUE("SPACING", "Spacing", 0, PIECE_REACH, "cm")},
    [PIECE_ARC] = {LINE, VALUE("DEGREES", "Angle", 1, 360, "degrees")},
    [PIECE_ELLIPSE] = {LINE, WIDTH},
    [PIECE_PARABOLA] = {LINE, WIDTH},
    [PIECE_SHALLOWS] = {LINE, RADIUS, WAVE_SPEED},
    [PIECE_LENS] = {LINE, VALUE("THICKNESS", "Thickness", -PIECE_REACH, PIECE_REACH, "cm"),
                    WAVE_SPEED},
    [PIECE_PRISM] = {LINE, VALUE("HEIGHT", "Height", -PIECE_REACH, PIECE_REACH, "cm"), WAVE_SPEED},
    [PIECE_BLOCK] = {LINE, WIDTH, WAVE_SPEED},
    [PIECE_SOURCE] = {CELL_ARGUMENTS(NUMBER), SWING,
                      VALUE("SPEED", "Speed", 0, 10, "of the waves'"),
                      VALUE("HEADING", "Heading", -360, 360, "degrees")},
    [PIECE_LINE_SOURCE] = {LINE, SWING},
    [PIECE_PROBE] = {CELL_ARGUMENTS(NUMBER)},
    [PIECE_PROFILE] = {LINE},
    [PIECE_FAR_FIELD] = {LINE},
    [PIECE_RULER] = {LINE},
    [PIECE_PROTRACTOR] = {LINE, VALUE("DEGREES", "Angle", -180, 180, "degrees")},
};

const struct param *piece_rows(const struct piece *piece)
{
    return piece_arguments[piece->kind] + piece_first_value(piece);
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
