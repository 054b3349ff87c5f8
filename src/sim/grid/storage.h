/* A grid's memory layout.
 *
 * The "field" is every cell that is stepped: the grid, plus a sponge margin if edges absorb. A
 * "plane" holds one value for each cell of the field, inside a ring of ghost cells. Rows start on
 * cache lines and are followed by a line of padding. The padding's first cell is the row's right
 * ghost cell, and its last is the next row's left one. There is a ghost row above and below.
 * Pointers to planes point at the grid's cell (0, 0). */
#ifndef TARN_SIM_GRID_STORAGE_H
#define TARN_SIM_GRID_STORAGE_H

#include "../kernels.h"
#include "../runtime.h"
#include "../water/water.h"
#include "tiles.h"

enum { TARN_LINE_CELLS = TARN_ALIGNMENT / sizeof(float) };

struct tarn_grid {
    tarn_runtime runtime;
    const tarn_kernels *kernels;
    tarn_stencil stencil;
    tarn_edges edges;
    int width;
    int height;
    int margin;
    ptrdiff_t stride;
    float *current;
    float *previous;
    float *sponge; /* the sponge's attenuation factor per step; null unless edges absorb */

    /* The medium. Each is null until it is needed. The kernels read only `open`. */
    bool *walls;   /* width * height, with no ghost cells */
    float *speeds; /* likewise */
    float *open;   /* a plane: the speed, or 0 in a wall; in ghost cells too */
    double pumped; /* energy added by changes since the last step; see energy.h */

    tarn_tiles tiles;
    uint8_t *plain; /* see blocks.h */

    /* Used once the grid has a scale. A pool also has a potential, but updates it itself. */
    tarn_water water; /* its kind is null until then */
    tarn_grid_scale scale;
    float *potential; /* a plane; see water/cells.h */
};

/* From the field's first cell to the grid's. */
static inline ptrdiff_t tarn_margin_offset(const tarn_grid *grid)
{
    return grid->margin * (grid->stride + 1);
}

/* How far cell (0, 0) is from the start of a plane's memory. */
static inline ptrdiff_t tarn_plane_origin(const tarn_grid *grid)
{
    return TARN_LINE_CELLS + grid->stride + tarn_margin_offset(grid);
}

static inline size_t tarn_plane_cells(const tarn_grid *grid)
{
    return (size_t)(TARN_LINE_CELLS + grid->stride * (grid->height + 2 * grid->margin + 2));
}

/* A zeroed plane, or null. */
float *tarn_plane_create(const tarn_grid *grid);
/* The same, offset by `stagger` sixths of a page to avoid 4K aliasing. */
float *tarn_plane_create_staggered(const tarn_grid *grid, size_t stagger);
void tarn_plane_destroy(const tarn_grid *grid, float *plane);

static inline bool tarn_is_wall(const tarn_grid *grid, ptrdiff_t cell)
{
    return grid->open && grid->open[cell] == 0;
}

/* Call after writing heights in a patch. */
void tarn_grid_disturbed(tarn_grid *grid, tarn_patch patch);

static inline tarn_patch tarn_whole_grid(const tarn_grid *grid)
{
    return (tarn_patch){{0, grid->width}, {0, grid->height}};
}

static inline tarn_patch tarn_full_field(const tarn_grid *grid)
{
    const int margin = grid->margin;
    return (tarn_patch){{-margin, grid->width + margin}, {-margin, grid->height + margin}};
}

/* brushes.c. The cells within `reach` of `centre`, along one axis. With wrapping edges no cell is
 * repeated, and `centre` is moved to its periodic image nearest the span. */
tarn_span tarn_span_around(const tarn_grid *grid, double *centre, double reach, int cells);

/* As tarn_grid_disturbed, for spans that may wrap. */
void tarn_grid_disturbed_wrapped(tarn_grid *grid, tarn_span columns, tarn_span rows);

bool tarn_push_is_valid(const tarn_grid_push *push);

/* Wakes the tiles that a push will touch. Returns whether it goes over an edge that wraps. */
bool tarn_push_prepare(tarn_grid *grid, const tarn_grid_push *push);

/* Applies a push to the grid, or only to some rows of a plane without marking them disturbed. */
void tarn_push_apply(tarn_grid *grid, const tarn_grid_push *push);
void tarn_push_rows(const tarn_grid *grid, const tarn_grid_push *push, float *plane,
                    tarn_span rows);

/* grid.c */
bool tarn_stencil_is_stable(const tarn_stencil *stencil);

/* scale.c */
extern const tarn_water_kind tarn_grid_kind;

/* edges.c */
enum { TARN_MIN_SPONGE = 3 * TARN_LINE_CELLS, TARN_MAX_SPONGE = 10 * TARN_MIN_SPONGE };
void tarn_edges_fill_sponge(tarn_grid *grid);
void tarn_edges_wrap(const tarn_grid *grid, float *plane);
void tarn_edges_wrap_sides(const tarn_grid *grid, float *plane, tarn_span rows);
void tarn_edges_wrap_ends(const tarn_grid *grid, float *plane);
void tarn_edges_extend_medium(tarn_grid *grid);

/* The cells from `low` to `high`: clipped, or with wrapping edges left as they are. */
tarn_span tarn_edges_span(const tarn_grid *grid, double low, double high, int cells);

static inline int tarn_wrapped(int cell, int cells)
{
    return cell >= 0 && cell < cells ? cell : (cell % cells + cells) % cells;
}

/* medium.c. While the medium is being changed, a cell that was a wall has its speed negated. */
static inline void tarn_set_open(tarn_grid *grid, ptrdiff_t cell, float speed)
{
    grid->open[cell] = grid->open[cell] > 0 || speed == 0 ? speed : -speed;
    /* Reading first leaves the pages of a still grid unmapped. */
    if (speed == 0 && (grid->current[cell] != 0 || grid->previous[cell] != 0))
        grid->current[cell] = grid->previous[cell] = 0;
}

/* Makes the plane `open`, if there is none, with water in every cell. */
bool tarn_grid_make_medium(tarn_grid *grid);

/* Makes `open` agree with walls and speeds that have changed along with the water. */
void tarn_grid_lay_medium(tarn_grid *grid);

/* Samples a mask, from 0 to 1, at coordinates that are fractions of its width and height. */
float tarn_mask_at(tarn_mask mask, float across, float down);

static inline bool tarn_place_is_near(tarn_place position)
{
    const float far = 5 * TARN_GRID_MAX_SIDE;
    return position.x >= -far && position.x <= far && position.z >= -far && position.z <= far;
}

static inline bool tarn_stroke_is_valid(tarn_stroke stroke)
{
    return tarn_place_is_near(stroke.from) && tarn_place_is_near(stroke.to) && stroke.radius >= 0 &&
           stroke.radius <= 4 * TARN_GRID_MAX_SIDE;
}

#endif
