/* Which parts of a large field are moving, so that a step can pass over the rest.
 *
 * A tile is awake if it may hold anything but zeros, now or a step ago. A zero cell with zero
 * neighbours stays zero under every rule, and a disturbance travels one cell per step. So a sweep
 * of fewer steps than a tile's height need only step the "due" tiles: awake ones and their
 * neighbours.
 */
#ifndef TARN_SIM_GRID_TILES_H
#define TARN_SIM_GRID_TILES_H

#include "../runtime.h"

enum { TARN_TILE_WIDTH = 128, TARN_TILE_HEIGHT = 32 };

typedef struct tarn_span {
    int first;
    int end;
} tarn_span;

typedef struct tarn_patch {
    tarn_span columns;
    tarn_span rows;
} tarn_patch;

typedef struct tarn_tiles {
    bool *awake;       /* null if the whole field is always stepped */
    bool *due;         /* to be stepped in the current sweep */
    int width, height; /* of the field, in cells */
    int across, down;  /* in tiles */
    int awake_count;
    int steps_unchecked;
} tarn_tiles;

/* A small field gets no tiles, since they would save little. Returns false if out of memory. */
bool tarn_tiles_create(tarn_tiles *tiles, const tarn_runtime *runtime, int width, int height);
void tarn_tiles_destroy(tarn_tiles *tiles, const tarn_runtime *runtime);

void tarn_tiles_wake(tarn_tiles *tiles, tarn_patch patch);
void tarn_tiles_all_asleep(tarn_tiles *tiles);

/* Marks the tiles that are due, and gives the rows that they span and their cell count. Returns
 * false if the whole field should be stepped, as when most tiles are awake. */
bool tarn_tiles_plan(tarn_tiles *tiles, bool wraps, tarn_span *rows, size_t *cells);

/* The next run of due cells in a row from column `from`; empty if there is none. */
tarn_span tarn_tiles_next_run(const tarn_tiles *tiles, int row, int from);

/* After a sweep: wakes the tiles that it reached, and now and then lets still ones sleep. The
 * planes start at the field's first cell. */
void tarn_tiles_update_awake(tarn_tiles *tiles, int steps, const float *current,
                             const float *previous, ptrdiff_t stride);

#endif
