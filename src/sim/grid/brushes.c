/* Ways to disturb a grid. */
#include "storage.h"

#include <math.h>
#include <tarn/elementary.h>

static const double pi = 3.14159265358979323846;

static bool is_valid_amount(float amount)
{
    return fabsf(amount) <= TARN_GRID_MAX_AMOUNT;
}

tarn_span tarn_span_around(const tarn_grid *grid, double *centre, double reach, int cells)
{
    if (grid->edges == TARN_EDGES_WRAP) {
        *centre = fmod(*centre, cells);
        reach = fmin(reach, cells / 2.0);
    }
    const tarn_span span = tarn_edges_span(grid, *centre - reach, *centre + reach, cells);
    return (tarn_span){span.first, tarn_min(span.end, span.first + cells)};
}

static void mark_cell_disturbed(tarn_grid *grid, int x, int z)
{
    tarn_grid_disturbed(grid, (tarn_patch){{x, x + 1}, {z, z + 1}});
}

/* The parts of a span that are on the grid: two, if it wraps. */
static tarn_span wrapped_part(tarn_span span, int cells, bool second)
{
    const int first = tarn_wrapped(span.first, cells), end = first + span.end - span.first;
    return second ? (tarn_span){0, end - cells} : (tarn_span){first, tarn_min(end, cells)};
}

void tarn_grid_disturbed_wrapped(tarn_grid *grid, tarn_span columns, tarn_span rows)
{
    for (int i = 0; i < 4; i++) {
        const tarn_patch part = {wrapped_part(columns, grid->width, i % 2),
                                 wrapped_part(rows, grid->height, i / 2)};
        if (part.columns.first < part.columns.end && part.rows.first < part.rows.end)
            tarn_grid_disturbed(grid, part);
    }
}

tarn_result tarn_grid_poke(tarn_grid *grid, int x, int z, float amount)
{
    if (!grid || !is_valid_amount(amount))
        return TARN_ERROR_ARGUMENT;
    if (x < 0 || x >= grid->width || z < 0 || z >= grid->height ||
        tarn_is_wall(grid, z * grid->stride + x))
        return TARN_ERROR_OUTSIDE;
    grid->current[z * grid->stride + x] += amount;
    mark_cell_disturbed(grid, x, z);
    return TARN_OK;
}

tarn_result tarn_grid_poke_all(tarn_grid *grid, tarn_heights amounts)
{
    if (!grid || !amounts.cells)
        return TARN_ERROR_ARGUMENT;
    if (amounts.width != grid->width || amounts.height != grid->height)
        return TARN_ERROR_GRID_SIZE;
    int invalid = 0;
    for (int z = 0; z < amounts.height; z++)
        for (int x = 0; x < amounts.width; x++)
            invalid |= !is_valid_amount(amounts.cells[z * amounts.stride + x]);
    if (invalid)
        return TARN_ERROR_ARGUMENT;
    for (int z = 0; z < amounts.height; z++) {
        const float *from = amounts.cells + z * amounts.stride,
                    *open = grid->open ? grid->open + z * grid->stride : NULL;
        float *row = grid->current + z * grid->stride;
        for (int x = 0; x < amounts.width; x++)
            row[x] += from[x] * (float)(!open || open[x] != 0);
    }
    tarn_grid_disturbed(grid, tarn_whole_grid(grid));
    return TARN_OK;
}

/* The destination of a disturbance: a range of rows in a plane. */
typedef struct target {
    const tarn_grid *grid;
    float *plane;
    tarn_span rows;
    tarn_grid *to_notify; /* the same grid, or null if the caller wakes tiles and wraps edges */
} target;

static target whole_grid_target(tarn_grid *grid)
{
    return (target){grid, grid->current, {0, grid->height}, grid};
}

/* Splats an amount bilinearly onto the four cells around a point. */
static void splat_point(const target *into, double x, double z, double amount)
{
    const tarn_grid *grid = into->grid;
    const bool wraps = grid->edges == TARN_EDGES_WRAP;
    if (x < -grid->width || x > 2 * grid->width || z < -grid->height || z > 2 * grid->height)
        return; /* like a stroke, a line wraps at most once */
    for (int i = 0; i < 4; i++) {
        int column = (int)floor(x) + i % 2, row = (int)floor(z) + i / 2;
        const double weight = (1 - fabs(x - column)) * (1 - fabs(z - row));
        if (wraps) {
            column = tarn_wrapped(column, grid->width);
            row = tarn_wrapped(row, grid->height);
        }
        if (weight <= 0 || column < 0 || column >= grid->width || row < into->rows.first ||
            row >= into->rows.end || tarn_is_wall(grid, row * grid->stride + column))
            continue;
        into->plane[row * grid->stride + column] += (float)(amount * weight);
        if (into->to_notify)
            mark_cell_disturbed(into->to_notify, column, row);
    }
}

/* One splat for each cell along the major axis, each for an equal length of the line. */
static void splat_line(const target *into, tarn_place from, tarn_place to, float amount)
{
    const double dx = (double)to.x - from.x, dz = (double)to.z - from.z;
    const int segments = (int)round(fmax(fabs(dx), fabs(dz)));
    const double amount_per_point =
        fmin(fmax(amount * (sqrt(dx * dx + dz * dz) + 1) / (segments + 1), -TARN_GRID_MAX_AMOUNT),
             TARN_GRID_MAX_AMOUNT);
    tarn_span points = {0, segments + 1};
    if (!into->to_notify && fabs(dz) >= 1) { /* only the points near the target's rows */
        const double top = (into->rows.first - 1.5 - from.z) / dz * segments,
                     bottom = (into->rows.end + 0.5 - from.z) / dz * segments;
        points = (tarn_span){(int)fmin(fmax(fmin(top, bottom), 0), segments),
                             (int)fmax(fmin(fmax(top, bottom), segments), 0) + 1};
    }
    for (int i = points.first; i < points.end; i++)
        splat_point(into, from.x + dx * i / tarn_max(segments, 1),
                    from.z + dz * i / tarn_max(segments, 1), amount_per_point);
}

tarn_result tarn_grid_poke_line(tarn_grid *grid, tarn_place from, tarn_place to, float amount)
{
    if (!grid || !tarn_place_is_near(from) || !tarn_place_is_near(to) || !is_valid_amount(amount))
        return TARN_ERROR_ARGUMENT;
    const target into = whole_grid_target(grid);
    splat_line(&into, from, to, amount);
    return TARN_OK;
}

/* A brush normalised so that `peak` is its height at the centre, whatever its shape. */
struct stamp {
    tarn_brush_shape shape;
    double radius;
    double peak;
    bool at_rest;
};

static double stamp_height(const struct stamp *stamp, double dx, double dz, float now)
{
    const double distance =
        stamp->shape == TARN_BRUSH_BOX ? fmax(fabs(dx), fabs(dz)) : sqrt(dx * dx + dz * dz);
    if (distance >= stamp->radius)
        return 0;
    switch (stamp->shape) {
    case TARN_BRUSH_SINE_BLOB:
        return stamp->peak * (1 + tarn_cos(pi * distance / stamp->radius)) / 2;
    case TARN_BRUSH_WARP: return stamp->peak * (1 - distance / stamp->radius);
    case TARN_BRUSH_BOX: return stamp->peak - now;
    case TARN_BRUSH_CYLINDER: break;
    }
    return stamp->peak;
}

static void apply_stamp_to(const target *into, double x, double z, struct stamp stamp)
{
    const tarn_grid *grid = into->grid;
    const tarn_span columns = tarn_span_around(grid, &x, stamp.radius, grid->width);
    const tarn_span rows = tarn_span_around(grid, &z, stamp.radius, grid->height);
    for (int row = rows.first; row < rows.end; row++) {
        const int line = tarn_wrapped(row, grid->height);
        if (line < into->rows.first || line >= into->rows.end)
            continue;
        for (int column = columns.first; column < columns.end; column++) {
            const ptrdiff_t i = line * grid->stride + tarn_wrapped(column, grid->width);
            if (tarn_is_wall(grid, i))
                continue;
            const double rise = stamp_height(&stamp, column - x, row - z, into->plane[i]);
            into->plane[i] = (float)(into->plane[i] + rise);
            if (stamp.at_rest)
                grid->previous[i] = (float)(grid->previous[i] + rise);
        }
    }
    if (into->to_notify)
        tarn_grid_disturbed_wrapped(into->to_notify, columns, rows);
}

static void apply_stamp(tarn_grid *grid, double x, double z, struct stamp stamp)
{
    const target into = whole_grid_target(grid);
    apply_stamp_to(&into, x, z, stamp);
}

tarn_result tarn_grid_drop(tarn_grid *grid, float x, float z, float radius, float amount)
{
    if (!grid || !isfinite(x) || !isfinite(z) || !isfinite(radius) || radius < 0.0f ||
        !is_valid_amount(amount))
        return TARN_ERROR_ARGUMENT;
    if (radius == 0.0f)
        apply_stamp(grid, roundf(x), roundf(z),
                    (struct stamp){TARN_BRUSH_CYLINDER, 1, amount, true});
    else
        apply_stamp(grid, x, z, (struct stamp){TARN_BRUSH_SINE_BLOB, radius, amount, true});
    return TARN_OK;
}

/* Integrates along the stroke by the midpoint rule, so that consecutive strokes join without a
 * bump. */
static void stamp_stroke(const target *into, tarn_stroke stroke, float amount)
{
    const double radius = fmax(stroke.radius, 1);
    const double dx = (double)stroke.to.x - stroke.from.x, dz = (double)stroke.to.z - stroke.from.z;
    const int stamps = 1 + (int)(4 * sqrt(dx * dx + dz * dz) / radius);
    for (int i = 0; i < stamps; i++) {
        const double along = (i + 0.5) / stamps;
        apply_stamp_to(into, stroke.from.x + dx * along, stroke.from.z + dz * along,
                       (struct stamp){TARN_BRUSH_SINE_BLOB, radius, (double)amount / stamps});
    }
}

tarn_result tarn_grid_stir(tarn_grid *grid, tarn_stroke stroke, float amount)
{
    if (!grid || !tarn_stroke_is_valid(stroke) || !is_valid_amount(amount))
        return TARN_ERROR_ARGUMENT;
    const target into = whole_grid_target(grid);
    stamp_stroke(&into, stroke, amount);
    return TARN_OK;
}

bool tarn_push_is_valid(const tarn_grid_push *push)
{
    return tarn_stroke_is_valid(push->stroke) && is_valid_amount(push->amount);
}

/* The rows or columns that a stroke may touch, not clipped to the grid. */
static tarn_span stroke_extent(float from, float to, float radius)
{
    const float reach = radius > 0 && radius < 1 ? 1 : radius;
    return (tarn_span){(int)floorf((from < to ? from : to) - reach),
                       (int)ceilf((from < to ? to : from) + reach) + 1};
}

bool tarn_push_prepare(tarn_grid *grid, const tarn_grid_push *push)
{
    const tarn_stroke stroke = push->stroke;
    const tarn_span columns = stroke_extent(stroke.from.x, stroke.to.x, stroke.radius),
                    rows = stroke_extent(stroke.from.z, stroke.to.z, stroke.radius);
    const int margin = grid->margin;
    tarn_tiles_wake(&grid->tiles, (tarn_patch){{tarn_max(columns.first, 0) + margin,
                                                tarn_min(columns.end, grid->width) + margin},
                                               {tarn_max(rows.first, 0) + margin,
                                                tarn_min(rows.end, grid->height) + margin}});
    return grid->edges == TARN_EDGES_WRAP && (columns.first < 0 || columns.end > grid->width ||
                                              rows.first < 0 || rows.end > grid->height);
}

static void push_into(const target *into, const tarn_grid_push *push)
{
    if (push->stroke.radius > 0)
        stamp_stroke(into, push->stroke, push->amount);
    else
        splat_line(into, push->stroke.from, push->stroke.to, push->amount);
}

void tarn_push_apply(tarn_grid *grid, const tarn_grid_push *push)
{
    const target into = whole_grid_target(grid);
    push_into(&into, push);
}

void tarn_push_rows(const tarn_grid *grid, const tarn_grid_push *push, float *plane, tarn_span rows)
{
    const tarn_span reach =
        stroke_extent(push->stroke.from.z, push->stroke.to.z, push->stroke.radius);
    target into = {grid, .rows = {tarn_max(rows.first, 0), tarn_min(rows.end, grid->height)}};
    into.plane = plane;
    if (reach.first < into.rows.end && reach.end > into.rows.first)
        push_into(&into, push);
}

tarn_result tarn_grid_brush(tarn_grid *grid, float x, float z, const tarn_brush *brush)
{
    if (!grid || !brush || !isfinite(x) || !isfinite(z) || !is_valid_amount(brush->height) ||
        !(brush->radius >= 0.0f && brush->radius <= 4 * TARN_GRID_MAX_SIDE) ||
        (unsigned)brush->shape > TARN_BRUSH_BOX)
        return TARN_ERROR_ARGUMENT;
    struct stamp stamp = {brush->shape, brush->radius, brush->height, brush->at_rest};
    if (brush->shape == TARN_BRUSH_SINE_BLOB)
        stamp.peak /= 4;
    else if (brush->shape == TARN_BRUSH_WARP)
        stamp.peak *= stamp.radius / 64;
    apply_stamp(grid, x, z, stamp);
    return TARN_OK;
}

/* A three-cell box filter along `count` cells that are `step` apart. Ghost cells are unchanged. */
static void smooth_line(tarn_grid *grid, ptrdiff_t start, ptrdiff_t step, int count)
{
    float before = grid->current[start - step];
    for (ptrdiff_t i = start; i < start + count * step; i += step) {
        const float here = grid->current[i];
        const float after = tarn_is_wall(grid, i + step) ? here : grid->current[i + step];
        grid->current[i] =
            tarn_is_wall(grid, i)
                ? 0
                : ((tarn_is_wall(grid, i - step) ? here : before) + here + after) / 3;
        grid->previous[i] += grid->current[i] - here;
        before = here;
    }
}

tarn_result tarn_grid_smooth(tarn_grid *grid)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    for (int z = 0; z < grid->height; z++)
        smooth_line(grid, z * grid->stride, 1, grid->width);
    tarn_grid_disturbed(grid, tarn_whole_grid(grid));
    for (int x = 0; x < grid->width; x++)
        smooth_line(grid, x, grid->stride, grid->height);
    tarn_grid_disturbed(grid, tarn_whole_grid(grid));
    return TARN_OK;
}
