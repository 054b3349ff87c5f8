/* The medium: walls, and the wave speed in each cell. */
#include "../vector.h"
#include "blocks.h"
#include "energy.h"

static const float min_speed = 0.001f;

static bool is_map_size(int width, int height)
{
    return tarn_min(width, height) >= 1 && tarn_max(width, height) <= TARN_PICTURE_MAX_SIDE;
}

static bool mask_is_valid(tarn_mask mask)
{
    return mask.values && is_map_size(mask.width, mask.height);
}

/* The four pixels of a map around a point, and the bilinear weights between them. */
typedef struct bilinear_sample {
    ptrdiff_t pixels[4];
    float across, down;
} bilinear_sample;

static bilinear_sample bilinear_sample_at(int width, int height, float across, float down)
{
    const float u = clamp(across * (float)width - 0.5f, 0, (float)width - 1),
                v = clamp(down * (float)height - 0.5f, 0, (float)height - 1);
    const int left = (int)u, top = (int)v, right = tarn_min(left + 1, width - 1);
    const ptrdiff_t upper = (ptrdiff_t)top * width,
                    lower = top + 1 < height ? upper + width : upper;
    return (bilinear_sample){{upper + left, upper + right, lower + left, lower + right},
                             u - (float)left,
                             v - (float)top};
}

static float bilerp(bilinear_sample at, float a, float b, float c, float d)
{
    const float first = a + (b - a) * at.across, second = c + (d - c) * at.across;
    return first + (second - first) * at.down;
}

float tarn_mask_at(tarn_mask mask, float across, float down)
{
    const bilinear_sample at = bilinear_sample_at(mask.width, mask.height, across, down);
    const uint8_t *v = mask.values;
    return bilerp(at, v[at.pixels[0]], v[at.pixels[1]], v[at.pixels[2]], v[at.pixels[3]]) / 255;
}

static size_t cell_count(const tarn_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static void update_open_cell(tarn_grid *grid, int x, int z)
{
    const int index = z * grid->width + x;
    const float speed = grid->speeds ? grid->speeds[index] : 1;
    const bool closed = speed < min_speed || (grid->walls && grid->walls[index]);
    tarn_set_open(grid, z * grid->stride + x, closed ? 0 : speed);
}

/* A change of the medium: the cells whose links it may alter, and the energy that they had. */
typedef struct change {
    tarn_patch patch;
    double energy;
} change;

/* A change at an edge extends through the margin, or wraps to the opposite side. */
static tarn_span span_affected(const tarn_grid *grid, tarn_span span, int cells)
{
    const bool low = span.first <= 0, high = span.end >= cells;
    if (grid->edges == TARN_EDGES_WRAP && (low || high))
        return (tarn_span){0, cells};
    return (tarn_span){low ? -grid->margin : span.first - 1,
                       high ? cells + grid->margin : span.end + 1};
}

static change begin_change(const tarn_grid *grid, tarn_patch cells)
{
    const tarn_patch patch = {span_affected(grid, cells.columns, grid->width),
                              span_affected(grid, cells.rows, grid->height)};
    return (change){patch, tarn_energy_in(grid, &grid->stencil, patch)};
}

static void end_change(tarn_grid *grid, change pending)
{
    const tarn_patch patch = pending.patch;
    const bool at_edge = patch.columns.first <= 0 || patch.columns.end >= grid->width ||
                         patch.rows.first <= 0 || patch.rows.end >= grid->height;
    if (at_edge)
        tarn_edges_extend_medium(grid);
    tarn_level_opened_cells(grid, patch, grid->open, grid->stride);
    for (int z = patch.rows.first; z < patch.rows.end; z++)
        for (int x = patch.columns.first; x < patch.columns.end; x++)
            grid->open[z * grid->stride + x] = fabsf(grid->open[z * grid->stride + x]);
    if (at_edge)
        tarn_edges_extend_medium(grid);
    tarn_blocks_classify(grid, patch);
    tarn_energy_record_change(grid, patch, pending.energy);
}

static void update_open(tarn_grid *grid)
{
    const change whole = begin_change(grid, tarn_whole_grid(grid));
    for (int z = 0; z < grid->height; z++)
        for (int x = 0; x < grid->width; x++)
            update_open_cell(grid, x, z);
    end_change(grid, whole);
}

bool tarn_grid_make_medium(tarn_grid *grid)
{
    if (grid->open || !(grid->open = tarn_plane_create(grid)))
        return grid->open != NULL;
    tarn_grid_lay_medium(grid);
    return true;
}

void tarn_grid_lay_medium(tarn_grid *grid)
{
    const tarn_patch field = tarn_full_field(grid);
    for (int z = field.rows.first; z < field.rows.end; z++)
        for (int x = field.columns.first; x < field.columns.end; x++)
            grid->open[z * grid->stride + x] = 1;
    for (int z = 0; z < grid->height; z++)
        for (int x = 0; x < grid->width; x++)
            update_open_cell(grid, x, z);
    tarn_edges_extend_medium(grid);
    tarn_blocks_classify(grid, field);
}

static bool make_walls(tarn_grid *grid)
{
    if (!grid->walls)
        grid->walls = tarn_allocate(&grid->runtime, cell_count(grid), sizeof *grid->walls);
    return grid->walls && tarn_grid_make_medium(grid);
}

static bool make_speeds(tarn_grid *grid)
{
    if (!grid->speeds) {
        grid->speeds = tarn_allocate(&grid->runtime, cell_count(grid), sizeof *grid->speeds);
        for (size_t i = 0; grid->speeds && i < cell_count(grid); i++)
            grid->speeds[i] = 1;
    }
    return grid->speeds && tarn_grid_make_medium(grid);
}

static float cell_centre(int cell, int cells)
{
    return ((float)cell + 0.5f) / (float)cells;
}

tarn_result tarn_grid_set_mask(tarn_grid *grid, tarn_mask mask)
{
    if (!grid || !mask_is_valid(mask))
        return TARN_ERROR_ARGUMENT;
    if (!make_walls(grid))
        return TARN_ERROR_MEMORY;
    for (int z = 0; z < grid->height; z++)
        for (int x = 0; x < grid->width; x++)
            grid->walls[z * grid->width + x] = tarn_mask_at(mask, cell_centre(x, grid->width),
                                                            cell_centre(z, grid->height)) <= 0.5f;
    update_open(grid);
    return TARN_OK;
}

tarn_result tarn_grid_set_speeds(tarn_grid *grid, tarn_speed_map map)
{
    const float *v = map.values;
    if (!grid || !v || !is_map_size(map.width, map.height))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < (size_t)map.width * (size_t)map.height; i++)
        if (!within(v[i], 0, 1))
            return TARN_ERROR_ARGUMENT;
    if (!make_speeds(grid))
        return TARN_ERROR_MEMORY;
    for (int z = 0; z < grid->height; z++) {
        for (int x = 0; x < grid->width; x++) {
            const bilinear_sample at = bilinear_sample_at(
                map.width, map.height, cell_centre(x, grid->width), cell_centre(z, grid->height));
            grid->speeds[z * grid->width + x] = minf(
                bilerp(at, v[at.pixels[0]], v[at.pixels[1]], v[at.pixels[2]], v[at.pixels[3]]), 1);
        }
    }
    update_open(grid);
    return TARN_OK;
}

static bool covers(tarn_stroke stroke, double radius, int x, int z)
{
    if ((float)x == roundf(stroke.from.x) && (float)z == roundf(stroke.from.z))
        return true; /* otherwise a dot between cells would cover none */
    const double along_x = (double)stroke.to.x - stroke.from.x,
                 along_z = (double)stroke.to.z - stroke.from.z;
    const double dx = (double)x - stroke.from.x, dz = (double)z - stroke.from.z;
    const double length_squared = along_x * along_x + along_z * along_z;
    const double fraction =
        length_squared > 0 ? fmin(fmax((dx * along_x + dz * along_z) / length_squared, 0), 1) : 0;
    const double off_x = dx - fraction * along_x, off_z = dz - fraction * along_z;
    return off_x * off_x + off_z * off_z <= radius * radius;
}

/* With wrapping edges, a stroke wraps at most once. */
static tarn_span stroke_span(const tarn_grid *grid, float from, float to, double radius, int cells)
{
    return tarn_edges_span(grid, fmax(minf(from, to) - radius, -cells),
                           fmin(maxf(from, to) + radius, 2 * cells), cells);
}

/* Sets the walls if `wall` is given, and otherwise the speeds. */
static void paint(tarn_grid *grid, tarn_stroke stroke, const bool *wall, float speed)
{
    const double radius = maxf(stroke.radius, 0.5f) + 1e-6;
    const tarn_span columns = stroke_span(grid, stroke.from.x, stroke.to.x, radius, grid->width),
                    rows = stroke_span(grid, stroke.from.z, stroke.to.z, radius, grid->height);
    const change painted = begin_change(grid, (tarn_patch){columns, rows});
    for (int row = rows.first; row < rows.end; row++) {
        for (int column = columns.first; column < columns.end; column++) {
            if (!covers(stroke, radius, column, row))
                continue;
            const int x = tarn_wrapped(column, grid->width), z = tarn_wrapped(row, grid->height);
            if (wall)
                grid->walls[z * grid->width + x] = *wall;
            else
                grid->speeds[z * grid->width + x] = speed;
            update_open_cell(grid, x, z);
        }
    }
    end_change(grid, painted);
}

tarn_result tarn_grid_paint_walls(tarn_grid *grid, tarn_stroke stroke, bool wall)
{
    if (!grid || !tarn_stroke_is_valid(stroke))
        return TARN_ERROR_ARGUMENT;
    if (!make_walls(grid))
        return TARN_ERROR_MEMORY;
    paint(grid, stroke, &wall, 0);
    return TARN_OK;
}

tarn_result tarn_grid_paint_speed(tarn_grid *grid, tarn_stroke stroke, float speed)
{
    if (!grid || !tarn_stroke_is_valid(stroke) || !within(speed, 0, 1))
        return TARN_ERROR_ARGUMENT;
    if (!make_speeds(grid))
        return TARN_ERROR_MEMORY;
    paint(grid, stroke, NULL, speed);
    return TARN_OK;
}

tarn_heights tarn_grid_speeds(const tarn_grid *grid)
{
    return grid ? (tarn_heights){grid->open, grid->stride, grid->width, grid->height}
                : (tarn_heights){0};
}
