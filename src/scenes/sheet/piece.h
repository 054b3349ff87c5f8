/* A piece is an object placed in a sheet: a wall, shallows, a source or an instrument. Each has two
 * points and a few numbers, which are its command's arguments. */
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

/* Indices into `values`. Every piece but a source has its size first, and shallows have their wave
 * speed next. */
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

#define PIECE_MAX_COORDINATE \
    (2.0f * TARN_GRID_MAX_SIDE) /* limit on a piece's coordinates, in cells */

/* Arguments of commands. */
#define PLACE(x, z) \
    NUMBER(x, -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE), \
        NUMBER(z, -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE)

struct piece {
    enum piece_kind kind;
    vec2s from, to;
    double values[PIECE_VALUES];
    double start_time; /* the step at which a source's pulse and motion start */
    /* When its period changes, a source keeps its phase, then eases into phase with other sources
     * of that period. */
    double phase_offset; /* in cycles, at `retune_step` */
    double retune_step;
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

/* A point piece has one position, so `to` equals `from`. */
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

static inline tarn_place position_of_cell(vec2s cell)
{
    return (tarn_place){cell.x, cell.y};
}

/* The index of values[0] among the piece's command's arguments. */
static inline size_t piece_first_value(const struct piece *piece)
{
    return piece_is_point(piece) ? 2 : 4;
}

/* piece_arguments.c. Each row ends with a null name. */
enum { MAX_PIECE_ARGUMENTS = 8 };
extern const struct param piece_arguments[PIECE_KINDS][MAX_PIECE_ARGUMENTS + 1];

/* The name and range of each of the piece's `values`. */
const struct param *piece_value_params(const struct piece *piece);

/* Clamps the piece's points and values to their ranges. */
void piece_clamp(struct piece *piece, struct extent grid);

/* piece_commands.c */
extern const struct command_spec piece_commands[PIECE_KINDS];

/* Appends the command that creates the piece. */
void piece_append(char *buffer, size_t size, const struct piece *piece);

/* piece.c. Headings are degrees from +z toward +x. */
vec2s direction_of_heading(double degrees);
float heading_of_direction(vec2s direction);

/* The unit vector from `from` toward `to`. */
vec2s piece_direction(const struct piece *piece);

/* Rotates a vector in the direction of increasing heading. */
vec2s rotate_by_heading(vec2s direction, double degrees);

/* Scales the piece's values that are lengths. */
void piece_scale_values(struct piece *piece, float scale);

/* A piece's geometry: everything within `radius` of the lines or, if `filled`, the polygon they
 * enclose. */
enum { MAX_LINES = 100 };
struct figure {
    struct line lines[MAX_LINES];
    int count;
    float radius;
    bool filled;
};

void piece_figure(const struct piece *piece, struct figure *figure);

/* Zero or negative for a point that the figure covers. */
float figure_distance(const struct figure *figure, vec2s position);

/* A mirror's foci. Returns how many. */
int piece_foci(const struct piece *piece, vec2s foci[2]);

/* The position of the handle that edits a piece's size, if it has one; and the size that results
 * from dragging that handle to `position`. */
bool piece_size_handle(const struct piece *piece, vec2s *position);
float piece_size_at(const struct piece *piece, vec2s position);

/* Rasterises a wall or shallows into the grid. Other pieces do nothing. */
tarn_result piece_paint(const struct piece *piece, tarn_grid *grid);

#endif
