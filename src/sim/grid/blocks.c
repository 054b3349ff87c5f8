#include "blocks.h"

#include <string.h>

static int block_count(int cells, int size)
{
    return (cells + size - 1) / size;
}

static uint8_t *row_of_blocks(const tarn_grid *grid, int row)
{
    return grid->plain + (ptrdiff_t)row * block_count(grid->tiles.width, TARN_BLOCK_WIDTH);
}

bool tarn_blocks_create(tarn_grid *grid)
{
    grid->plain =
        tarn_allocate(&grid->runtime, (size_t)block_count(grid->tiles.width, TARN_BLOCK_WIDTH),
                      (size_t)block_count(grid->tiles.height, TARN_BLOCK_HEIGHT));
    if (grid->plain)
        tarn_blocks_classify(grid, tarn_full_field(grid));
    return grid->plain != NULL;
}

static bool is_plain(const tarn_grid *grid, int block_x, int block_z)
{
    const int margin = grid->margin, left = block_x * TARN_BLOCK_WIDTH - margin,
              top = block_z * TARN_BLOCK_HEIGHT - margin,
              right = tarn_min(left + TARN_BLOCK_WIDTH, grid->width + margin),
              bottom = tarn_min(top + TARN_BLOCK_HEIGHT, grid->height + margin);
    if (left < 0 || top < 0 || right > grid->width || bottom > grid->height)
        return false;
    int non_uniform = 0;
    for (int z = top - 1; grid->open && z <= bottom; z++)
        for (int x = left - 1; x <= right; x++)
            non_uniform |= grid->open[z * grid->stride + x] != 1;
    return !non_uniform;
}

static tarn_span blocks_affected(tarn_span cells, int margin, int field, int size)
{
    return (tarn_span){tarn_max(cells.first + margin - 1, 0) / size,
                       block_count(tarn_min(cells.end + margin + 1, field), size)};
}

void tarn_blocks_classify(tarn_grid *grid, tarn_patch changed)
{
    const tarn_span columns = blocks_affected(changed.columns, grid->margin, grid->tiles.width,
                                              TARN_BLOCK_WIDTH),
                    rows = blocks_affected(changed.rows, grid->margin, grid->tiles.height,
                                           TARN_BLOCK_HEIGHT);
    for (int block_z = rows.first; block_z < rows.end; block_z++)
        for (int block_x = columns.first; block_x < columns.end; block_x++)
            row_of_blocks(grid, block_z)[block_x] = is_plain(grid, block_x, block_z);
}

int tarn_blocks_run_end(const tarn_grid *grid, int row, tarn_span columns, bool *plain)
{
    const int margin = grid->margin, first = (columns.first + margin) / TARN_BLOCK_WIDTH,
              end = block_count(columns.end + margin, TARN_BLOCK_WIDTH);
    const uint8_t *blocks = row_of_blocks(grid, (row + margin) / TARN_BLOCK_HEIGHT);
    *plain = blocks[first];
    const uint8_t *other = memchr(blocks + first, !*plain, (size_t)(end - first));
    return other ? (int)(other - blocks) * TARN_BLOCK_WIDTH - margin : columns.end;
}
