#include "tiles.h"

#include <string.h>

enum { MIN_CELLS = 384 * 384, STEPS_BETWEEN_CHECKS = 64 };

static int tile_count(int cells, int size)
{
    return (cells + size - 1) / size;
}

bool tarn_tiles_create(tarn_tiles *tiles, const tarn_runtime *runtime, int width, int height)
{
    *tiles = (tarn_tiles){.width = width,
                          .height = height,
                          .across = tile_count(width, TARN_TILE_WIDTH),
                          .down = tile_count(height, TARN_TILE_HEIGHT)};
    if (width * height < MIN_CELLS)
        return true;
    const int count = tiles->across * tiles->down;
    tiles->awake = tarn_allocate(runtime, 2 * (size_t)count, sizeof(bool));
    tiles->due = tiles->awake ? tiles->awake + count : NULL;
    return tiles->awake != NULL;
}

void tarn_tiles_destroy(tarn_tiles *tiles, const tarn_runtime *runtime)
{
    tarn_release(runtime, tiles->awake);
    tiles->awake = tiles->due = NULL;
}

static void set_awake(tarn_tiles *tiles, int tile, bool awake)
{
    tiles->awake_count += awake - tiles->awake[tile];
    tiles->awake[tile] = awake;
}

void tarn_tiles_wake(tarn_tiles *tiles, tarn_patch patch)
{
    if (!tiles->awake)
        return;
    for (int j = patch.rows.first / TARN_TILE_HEIGHT; j * TARN_TILE_HEIGHT < patch.rows.end; j++)
        for (int i = patch.columns.first / TARN_TILE_WIDTH; i * TARN_TILE_WIDTH < patch.columns.end;
             i++)
            set_awake(tiles, j * tiles->across + i, true);
}

void tarn_tiles_all_asleep(tarn_tiles *tiles)
{
    if (tiles->awake)
        memset(tiles->awake, 0, (size_t)(tiles->across * tiles->down) * sizeof(bool));
    tiles->awake_count = 0;
}

static int neighbour(int tile, int count, bool wraps)
{
    return wraps ? (tile + count) % count : tarn_min(tarn_max(tile, 0), count - 1);
}

static void mark_neighbourhood_due(tarn_tiles *tiles, int column, int row, bool wraps)
{
    for (int j = row - 1; j <= row + 1; j++)
        for (int i = column - 1; i <= column + 1; i++)
            tiles->due[neighbour(j, tiles->down, wraps) * tiles->across +
                       neighbour(i, tiles->across, wraps)] = true;
}

bool tarn_tiles_plan(tarn_tiles *tiles, bool wraps, tarn_span *rows, size_t *cells)
{
    const int count = tiles->across * tiles->down;
    if (!tiles->awake)
        return false;
    const bool mostly_active = tiles->awake_count > count / 4 * 3;
    memset(tiles->due, mostly_active, (size_t)count * sizeof(bool));
    if (mostly_active)
        return false;
    for (int tile = 0; tile < count; tile++)
        if (tiles->awake[tile])
            mark_neighbourhood_due(tiles, tile % tiles->across, tile / tiles->across, wraps);

    int first = count, last = 0, due = 0;
    for (int tile = 0; tile < count; tile++) {
        if (tiles->due[tile]) {
            first = tarn_min(first, tile);
            last = tile;
            due++;
        }
    }
    *cells = (size_t)due * TARN_TILE_WIDTH * TARN_TILE_HEIGHT;
    *rows =
        due == 0
            ? (tarn_span){0, 0}
            : (tarn_span){first / tiles->across * TARN_TILE_HEIGHT,
                          tarn_min((last / tiles->across + 1) * TARN_TILE_HEIGHT, tiles->height)};
    return true;
}

tarn_span tarn_tiles_next_run(const tarn_tiles *tiles, int row, int from)
{
    const bool *due = tiles->due + row / TARN_TILE_HEIGHT * tiles->across;
    int first = tile_count(from, TARN_TILE_WIDTH);
    while (first < tiles->across && !due[first])
        first++;
    int end = first;
    while (end < tiles->across && due[end])
        end++;
    return (tarn_span){tarn_min(first * TARN_TILE_WIDTH, tiles->width),
                       tarn_min(end * TARN_TILE_WIDTH, tiles->width)};
}

static bool is_all_zero(const tarn_tiles *tiles, int tile, const float *plane, ptrdiff_t stride)
{
    static const float zeros[TARN_TILE_WIDTH];
    const int left = tile % tiles->across * TARN_TILE_WIDTH,
              top = tile / tiles->across * TARN_TILE_HEIGHT;
    const size_t bytes = (size_t)tarn_min(TARN_TILE_WIDTH, tiles->width - left) * sizeof(float);
    for (int row = top; row < tarn_min(top + TARN_TILE_HEIGHT, tiles->height); row++)
        if (memcmp(plane + row * stride + left, zeros, bytes) != 0)
            return false;
    return true;
}

void tarn_tiles_update_awake(tarn_tiles *tiles, int steps, const float *current,
                             const float *previous, ptrdiff_t stride)
{
    if (!tiles->awake)
        return;
    const int count = tiles->across * tiles->down;
    tiles->steps_unchecked += steps;
    const bool check_all = tiles->steps_unchecked >= STEPS_BETWEEN_CHECKS;
    if (check_all)
        tiles->steps_unchecked = 0;
    for (int tile = 0; tile < count; tile++)
        if (tiles->due[tile] && (check_all || !tiles->awake[tile]))
            set_awake(tiles, tile,
                      !is_all_zero(tiles, tile, current, stride) ||
                          !is_all_zero(tiles, tile, previous, stride));
}
