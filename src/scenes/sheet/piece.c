/* The pieces' shapes. */
#include "scenes/sheet/piece.h"

#include <assert.h>

/* The radius of a thin wall, in cells: one cell thick along an axis, and watertight on a diagonal.
 * A mirror is offset this far behind its curve, so that its face lies on the curve. */
static const float thin_wall_radius = 0.75f;
static const float concave_waist = 2; /* half the centre thickness, in cells */

enum { CURVE_LINES = 96 };

vec2s direction_of_heading(double degrees)
{
    return xy((float)sin(degrees * GLM_PI / 180), (float)cos(degrees * GLM_PI / 180));
}

float heading_of_direction(vec2s direction)
{
    return glm_deg(atan2f(direction.x, direction.y));
}

vec2s rotate_by_heading(vec2s direction, double degrees)
{
    const vec2s turn = direction_of_heading(degrees);
    return xy(direction.x * turn.y + direction.y * turn.x,
              direction.y * turn.y - direction.x * turn.x);
}

vec2s piece_direction(const struct piece *piece)
{
    const float length = piece_length(piece);
    return length > 0 ? glms_vec2_divs(glms_vec2_sub(piece->to, piece->from), length) : xy(1, 0);
}

/* Converts piece-local coordinates, along its axis from its middle and to its left, to cells. */
static vec2s local_to_cell(const struct piece *piece, float along, float lateral)
{
    const vec2s direction = piece_direction(piece);
    return glms_vec2_muladds(turned_left(direction), lateral,
                             glms_vec2_muladds(direction, along, piece_middle(piece)));
}

void piece_scale_values(struct piece *piece, float scale)
{
    const struct param *rows = piece_value_params(piece);
    for (size_t i = 0; rows[i].name; i++)
        if (rows[i].unit && text_is(rows[i].unit, "cm"))
            piece->values[i] = (float)piece->values[i] * scale;
}

static void add_line(struct figure *figure, vec2s from, vec2s to)
{
    assert(figure->count < MAX_LINES);
    figure->lines[figure->count++] = (struct line){from, to};
}

static void add_polygon(struct figure *figure, const vec2s *vertices, int count)
{
    for (int i = 0; i < count; i++)
        add_line(figure, vertices[i], vertices[(i + 1) % count]);
}

static void add_slits(struct figure *figure, const struct piece *piece)
{
    const float half = piece_length(piece) / 2, count = (float)piece->values[SLITS_COUNT],
                opening = (float)piece->values[SLITS_WIDTH] / 2 + thin_wall_radius;
    float start = -half;
    for (int i = 0; i <= (int)count; i++) {
        const float middle = ((float)i - (count - 1) / 2) * (float)piece->values[SLITS_SPACING],
                    end = i < (int)count ? fminf(middle - opening, half) : half;
        if (end >= start)
            add_line(figure, local_to_cell(piece, start, 0), local_to_cell(piece, end, 0));
        start = fmaxf(middle + opening, -half);
    }
}

/* The height of a circular segment above its chord. `along` runs from -1 to 1 along the chord. */
static float cap_height(float half_chord, float sagitta, float along)
{
    sagitta = fminf(sagitta, half_chord);
    if (sagitta < 1e-3f)
        return 0;
    const double radius =
                     ((double)half_chord * half_chord + (double)sagitta * sagitta) / (2 * sagitta),
                 x = along * half_chord;
    return (float)(sqrt(fmax(radius * radius - x * x, 0)) - radius + sagitta);
}

/* A point on the piece's curve, for a parameter from -1 to 1. A closed curve goes once round. */
static vec2s curve_at(const struct piece *piece, float along)
{
    const float length = piece_length(piece), size = (float)piece->values[PIECE_SIZE];
    const vec2s circle = direction_of_heading(180.0 * along);
    switch (piece->kind) {
    case PIECE_ARC:
        return glms_vec2_muladds(rotate_by_heading(piece_direction(piece), along * size / 2),
                                 -length - thin_wall_radius, piece->to);
    case PIECE_ELLIPSE:
        return local_to_cell(piece, circle.x * (length / 2 + thin_wall_radius),
                             circle.y * (size / 2 + thin_wall_radius));
    case PIECE_PARABOLA: {
        const float slope = along * size / 4 / fmaxf(length, 1),
                    behind = thin_wall_radius / sqrtf(1 + slope * slope);
        return local_to_cell(piece, slope * slope * fmaxf(length, 1) - length / 2 - behind,
                             along * size / 2 + behind * slope);
    }
    default: { /* a lens: one face, then the other */
        const float fraction = along < 0 ? 2 * along + 1 : 1 - 2 * along,
                    cap = cap_height(length / 2, fabsf(size) / 2, fraction),
                    half = size >= 0 ? cap : concave_waist + fminf(-size, length) / 2 - cap;
        return local_to_cell(piece, fraction * length / 2, along < 0 ? half : -half);
    }
    }
}

static void add_curve(struct figure *figure, const struct piece *piece, float first, float last,
                      int lines)
{
    vec2s from = curve_at(piece, first);
    for (int i = 1; i <= lines; i++) {
        const vec2s to = curve_at(piece, glm_lerp(first, last, (float)i / (float)lines));
        add_line(figure, from, to);
        from = to;
    }
}

static void add_lens(struct figure *figure, const struct piece *piece)
{
    vec2s vertices[CURVE_LINES];
    const int half = CURVE_LINES / 2;
    for (int i = 0; i < half; i++) {
        const float fraction = (float)i / (float)(half - 1);
        vertices[i] = curve_at(piece, fminf(fraction - 1, -1e-7f));
        vertices[half + i] = curve_at(piece, fraction);
    }
    add_polygon(figure, vertices, CURVE_LINES);
}

void piece_figure(const struct piece *piece, struct figure *figure)
{
    const float half = piece_length(piece) / 2, size = (float)piece->values[PIECE_SIZE];
    figure->count = 0;
    figure->filled = piece->kind > PIECE_SHALLOWS && piece->kind < PIECE_SOURCE;
    figure->radius = family_of(piece->kind) == FAMILY_WALLS ? thin_wall_radius : 0;
    switch (piece->kind) {
    case PIECE_SLITS: add_slits(figure, piece); return;
    case PIECE_ARC:
    case PIECE_ELLIPSE:
    case PIECE_PARABOLA: add_curve(figure, piece, -1, 1, CURVE_LINES); return;
    case PIECE_LENS: add_lens(figure, piece); return;
    case PIECE_PRISM:
        add_polygon(figure, (vec2s[]){piece->from, piece->to, local_to_cell(piece, 0, size)}, 3);
        return;
    case PIECE_BLOCK:
        add_polygon(
            figure,
            (vec2s[]){local_to_cell(piece, -half, -size / 2), local_to_cell(piece, half, -size / 2),
                      local_to_cell(piece, half, size / 2), local_to_cell(piece, -half, size / 2)},
            4);
        return;
    case PIECE_PROTRACTOR:
        add_line(figure, piece->from,
                 glms_vec2_muladds(rotate_by_heading(piece_direction(piece), size), 2 * half,
                                   piece->from));
        break;
    case PIECE_WALL:
    case PIECE_GAP:
    case PIECE_SHALLOWS: figure->radius = size; break;
    default: break;
    }
    add_line(figure, piece->from, piece->to);
}

float figure_distance(const struct figure *figure, vec2s position)
{
    float crossings[MAX_LINES], minimum = INFINITY;
    const size_t count = figure->filled ? polygon_crossings(figure->lines, (size_t)figure->count,
                                                            position.y, crossings)
                                        : 0;
    for (size_t i = 0; i + 1 < count; i += 2)
        if (position.x >= crossings[i] && position.x <= crossings[i + 1])
            return 0;
    for (int i = 0; i < figure->count; i++)
        minimum = fminf(minimum, line_distance(figure->lines[i], position));
    return minimum - figure->radius;
}

int piece_foci(const struct piece *piece, vec2s foci[2])
{
    const float square =
        glm_pow2(piece_length(piece) / 2) - glm_pow2((float)piece->values[PIECE_SIZE] / 2);
    foci[0] = piece->to;
    if (piece->kind != PIECE_ELLIPSE)
        return piece->kind == PIECE_PARABOLA || piece->kind == PIECE_ARC;
    for (int i = 0; i < 2; i++) {
        const float offset = sqrtf(fabsf(square)) * (i ? 1.0f : -1.0f);
        foci[i] = square > 0 ? local_to_cell(piece, offset, 0) : local_to_cell(piece, 0, offset);
    }
    return 2;
}

bool piece_size_handle(const struct piece *piece, vec2s *position)
{
    const float size = (float)piece->values[PIECE_SIZE];
    switch (piece->kind) {
    case PIECE_ARC:
    case PIECE_PARABOLA: *position = curve_at(piece, 1); return true;
    case PIECE_ELLIPSE:
    case PIECE_LENS:
    case PIECE_BLOCK: *position = local_to_cell(piece, 0, size / 2); return true;
    case PIECE_SHALLOWS:
    case PIECE_PRISM: *position = local_to_cell(piece, 0, size); return true;
    case PIECE_PROTRACTOR:
        *position = glms_vec2_muladds(rotate_by_heading(piece_direction(piece), size),
                                      piece_length(piece), piece->from);
        return true;
    default: return false;
    }
}

float piece_size_at(const struct piece *piece, vec2s position)
{
    const vec2s direction = piece_direction(piece);
    const float lateral =
        glms_vec2_dot(glms_vec2_sub(position, piece->from), turned_left(direction));
    switch (piece->kind) {
    case PIECE_ARC:
        return 2 * fabsf(heading_of_direction(
                       xy(lateral, glms_vec2_dot(glms_vec2_sub(piece->to, position), direction))));
    case PIECE_PROTRACTOR:
        return heading_of_direction(
            xy(-lateral, glms_vec2_dot(glms_vec2_sub(position, piece->from), direction)));
    case PIECE_SHALLOWS: return fabsf(lateral);
    case PIECE_PRISM: return lateral;
    case PIECE_LENS: return 2 * lateral;
    default: return 2 * fabsf(lateral);
    }
}

/* Scanline fill. It covers one grid's extent beyond each side, which wrapping edges bring back
 * in. */
static tarn_result fill_polygon(const struct figure *figure, float speed, tarn_grid *grid)
{
    const tarn_heights cells = tarn_grid_heights(grid);
    tarn_result result = TARN_OK;
    for (int row = -cells.height; row < 2 * cells.height; row++) {
        float crossings[MAX_LINES];
        const float z = (float)row;
        const size_t count = polygon_crossings(figure->lines, (size_t)figure->count, z, crossings);
        for (size_t i = 0; i + 1 < count && result == TARN_OK; i += 2) {
            const float first = fmaxf(ceilf(crossings[i]), (float)-cells.width),
                        last = fminf(ceilf(crossings[i + 1]) - 1, (float)(2 * cells.width));
            if (first <= last)
                result = tarn_grid_paint_speed(grid, (tarn_stroke){{first, z}, {last, z}}, speed);
        }
    }
    return result;
}

static tarn_place clamp_to_limits(vec2s cell)
{
    return position_of_cell(
        glms_vec2_clamp(cell, -2 * PIECE_MAX_COORDINATE, 2 * PIECE_MAX_COORDINATE));
}

tarn_result piece_paint(const struct piece *piece, tarn_grid *grid)
{
    if (!piece_is_medium(piece))
        return TARN_OK;
    struct figure figure;
    piece_figure(piece, &figure);
    const float speed = (float)piece->values[PIECE_SPEED];
    if (figure.filled)
        return fill_polygon(&figure, speed, grid);
    tarn_result result = TARN_OK;
    for (int i = 0; i < figure.count && result == TARN_OK; i++) {
        const tarn_stroke stroke = {clamp_to_limits(figure.lines[i].from),
                                    clamp_to_limits(figure.lines[i].to), figure.radius};
        result = piece->kind == PIECE_SHALLOWS
                     ? tarn_grid_paint_speed(grid, stroke, speed)
                     : tarn_grid_paint_walls(grid, stroke, piece->kind != PIECE_GAP);
    }
    return result;
}
