/* The things that stand in a sheet: walls, shallows, sources and instruments. Each is two places
 * and a few numbers, which are its command's arguments. */
#ifndef TARN_SCENES_SHEET_PIECE_H
#define TARN_SCENES_SHEET_PIECE_H

#include "kit/scene.h"
#include "kit/tools/polygon.h"

enum piece_kind {
    PIECE_WALL,
    PIECE_GAP,
    PIECE_SLITS,
    PIECE_ARC,
    PIECE_ELLIPSE,
    PIECE_PARABOLA,
    PIECE_SHALLOWS,
    PIECE_LENS,
    PIECE_PRISM,
    PIECE_BLOCK,
    PIECE_SOURCE,
    PIECE_LINE_SOURCE,
    PIECE_PROBE,
    PIECE_PROFILE,
    PIECE_FAR_FIELD,
    PIECE_RULER,
    PIECE_PROTRACTOR,
    PIECE_KINDS
};

/* In the order of the words of `remove`. The first two are the medium that the waves run through.
 */
enum family { FAMILY_WALLS, FAMILY_SHALLOWS, FAMILY_SOURCES, FAMILY_INSTRUMENTS, FAMILIES };

/* Places in `values`. All that are not sources have their size first, and shallows their speed
 * next. */
enum { PIECE_SIZE, PIECE_SPEED };
enum { SLITS_WIDTH, SLITS_COUNT, SLITS_SPACING };
enum {
    SOURCE_PERIOD,
    SOURCE_AMPLITUDE,
    SOURCE_PHASE,
    SOURCE_CYCLES,
    SOURCE_SPEED,
    SOURCE_HEADING,
    PIECE_VALUES
};

#define PIECE_REACH (2.0f * TARN_GRID_MAX_SIDE) /* of its places, from cell 0 */

/* Arguments of commands. */
#define PLACE(x, z) NUMBER(x, -PIECE_REACH, PIECE_REACH), NUMBER(z, -PIECE_REACH, PIECE_REACH)

struct piece {
    enum piece_kind kind;
    vec2s from, to;
    double values[PIECE_VALUES];
    double born; /* the step from which a source's pulse and its travel count */
    /* A source that is retuned keeps its phase, and then eases into step with others of its period.
     */
    double slip, retuned; /* turns that it was ahead; and at which step */
};

static inline enum family family_of(enum piece_kind kind)
{
    return kind < PIECE_SHALLOWS ? FAMILY_WALLS
           : kind < PIECE_SOURCE ? FAMILY_SHALLOWS
           : kind < PIECE_PROBE  ? FAMILY_SOURCES
                                 : FAMILY_INSTRUMENTS;
}

static inline bool piece_is_medium(const struct piece *piece)
{
    return family_of(piece->kind) <= FAMILY_SHALLOWS;
}

/* Its command gives one place, and `to` is the same as `from`. */
static inline bool piece_is_point(const struct piece *piece)
{
    return piece->kind == PIECE_SOURCE || piece->kind == PIECE_PROBE;
}

static inline vec2s piece_middle(const struct piece *piece)
{
    return glms_vec2_lerp(piece->from, piece->to, 0.5f);
}

static inline float piece_length(const struct piece *piece)
{
    return glms_vec2_distance(piece->from, piece->to);
}

static inline tarn_place place_of_cell(vec2s cell)
{
    return (tarn_place){cell.x, cell.y};
}

/* Among its command's arguments. */
static inline size_t piece_first_value(const struct piece *piece)
{
    return piece_is_point(piece) ? 2 : 4;
}

/* piece_arguments.c. Each row ends with a null name. */
enum { MAX_PIECE_ARGUMENTS = 8 };
extern const struct param piece_arguments[PIECE_KINDS][MAX_PIECE_ARGUMENTS + 1];

/* Those of its values. */
const struct param *piece_rows(const struct piece *piece);

/* Brings it within their ranges. */
void piece_confine(struct piece *piece, struct extent grid);

/* piece_commands.c */
extern const struct command_spec piece_commands[PIECE_KINDS];

/* Appends the command that makes it. */
void piece_append(char *buffer, size_t size, const struct piece *piece);

/* piece.c. Headings are degrees from +z toward +x. */
vec2s way_of_heading(double degrees);
float heading_of_way(vec2s way);

/* From `from` toward `to`, of length 1. */
vec2s piece_way(const struct piece *piece);

/* Turns a way by degrees, as a heading grows. */
vec2s way_turned(vec2s way, double degrees);

/* Scales those of its values that are lengths. */
void piece_scale_values(struct piece *piece, float scale);

/* What it covers: all within `radius` of these lines or, if it is `filled`, all that they enclose.
 */
enum { MAX_LINES = 100 };
struct figure {
    struct line lines[MAX_LINES];
    int count;
    float radius;
    bool filled;
};

void piece_figure(const struct piece *piece, struct figure *figure);

/* Zero or less for a place that it covers. */
float figure_distance(const struct figure *figure, vec2s place);

/* A mirror's foci. Returns how many. */
int piece_foci(const struct piece *piece, vec2s foci[2]);

/* Where a drag changes its first value, if anywhere; and that value for a drag to a place. */
bool piece_size_handle(const struct piece *piece, vec2s *place);
float piece_size_at(const struct piece *piece, vec2s place);

/* Builds it on a grid, if it is part of the medium. */
tarn_result piece_paint(const struct piece *piece, tarn_grid *grid);

#endif
