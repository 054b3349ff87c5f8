/* Moving a grid over its world. */
#include "energy.h"

#include <stdlib.h>
#include <string.h>

/* A 2D array of items of any size. */
typedef struct array_2d {
    unsigned char *first;
    size_t item_size, pitch; /* bytes, and bytes from row to row */
    int width, height;
    const void *blank; /* the fill value for items that scroll in */
} array_2d;

static void swap(unsigned char *a, unsigned char *b, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        const unsigned char saved = a[i];
        a[i] = b[i];
        b[i] = saved;
    }
}

/* Rotates `count` elements so that element `by` comes first, in place by three reversals. */
static void rotate(unsigned char *first, size_t pitch, size_t bytes, int count, int by)
{
    const tarn_span parts[] = {{0, by}, {by, count}, {0, count}};
    for (int part = 0; part < 3 && by > 0; part++)
        for (int i = parts[part].first, j = parts[part].end - 1; i < j; i++, j--)
            swap(first + (size_t)i * pitch, first + (size_t)j * pitch, bytes);
}

static void rotate_array(array_2d items, int x, int z)
{
    for (int row = 0; row < items.height; row++)
        rotate(items.first + (size_t)row * items.pitch, items.item_size, items.item_size,
               items.width, tarn_wrapped(x, items.width));
    rotate(items.first, items.pitch, (size_t)items.width * items.item_size, items.height,
           tarn_wrapped(z, items.height));
}

static void shift_array(array_2d items, int x, int z)
{
    for (int i = 0; i < items.height; i++) {
        const int row = z < 0 ? items.height - 1 - i : i, from = row + z;
        const int kept = from >= 0 && from < items.height ? tarn_max(items.width - abs(x), 0) : 0;
        const int blanks = items.width - kept;
        unsigned char *to = items.first + (size_t)row * items.pitch;
        if (kept > 0)
            memmove(to + (size_t)tarn_max(-x, 0) * items.item_size,
                    items.first + (size_t)from * items.pitch +
                        (size_t)tarn_max(x, 0) * items.item_size,
                    (size_t)kept * items.item_size);
        for (int k = 0; k < blanks; k++)
            memcpy(to + (size_t)(x < 0 ? k : kept + k) * items.item_size, items.blank,
                   items.item_size);
    }
}

static void move_all(tarn_grid *grid, int x, int z)
{
    static const float still = 0, full_speed = 1;
    static const bool no_wall = false;
    void (*const move)(array_2d, int, int) =
        grid->edges == TARN_EDGES_WRAP ? rotate_array : shift_array;
    float *const planes[] = {grid->current, grid->previous, grid->potential};
    for (int i = 0; i < 3 && planes[i]; i++) {
        move((array_2d){(unsigned char *)(planes[i] - tarn_margin_offset(grid)), sizeof(float),
                        (size_t)grid->stride * sizeof(float), grid->tiles.width, grid->tiles.height,
                        &still},
             x, z);
        if (grid->edges == TARN_EDGES_WRAP)
            tarn_edges_wrap(grid, planes[i]);
    }
    const size_t width = (size_t)grid->width;
    if (grid->walls)
        move((array_2d){(unsigned char *)grid->walls, sizeof(bool), width * sizeof(bool),
                        grid->width, grid->height, &no_wall},
             x, z);
    if (grid->speeds)
        move((array_2d){(unsigned char *)grid->speeds, sizeof(float), width * sizeof(float),
                        grid->width, grid->height, &full_speed},
             x, z);
    if (grid->walls || grid->speeds)
        tarn_grid_lay_medium(grid);
}

tarn_result tarn_grid_scroll(tarn_grid *grid, int x, int z)
{
    const int maximum = 1 << 30;
    if (!grid || x < -maximum || x > maximum || z < -maximum || z > maximum)
        return TARN_ERROR_ARGUMENT;
    tarn_position moved = grid->water.position;
    moved.x += x * (double)grid->scale.cell_size;
    moved.z += z * (double)grid->scale.cell_size;
    if (!tarn_position_is_valid(moved))
        return TARN_ERROR_ARGUMENT;
    if (x == 0 && z == 0)
        return TARN_OK;
    /* A reflecting edge is a wall, and moving it could add energy to the waves. */
    const bool is_wall = grid->edges == TARN_EDGES_FIXED || grid->edges == TARN_EDGES_REFLECT;
    const tarn_patch field = tarn_full_field(grid);
    const double energy = is_wall ? tarn_energy_in(grid, &grid->stencil, field) : 0;
    move_all(grid, x, z);
    if (is_wall)
        tarn_energy_record_change(grid, field, energy);
    tarn_grid_disturbed(grid, field);
    grid->water.position = moved;
    return TARN_OK;
}
