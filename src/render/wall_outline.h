/* Takes the staircase out of walls, by sliding the vertices on each side onto a smooth line. */
#ifndef TARN_RENDER_WALL_OUTLINE_H
#define TARN_RENDER_WALL_OUTLINE_H

#include "frame/frame.h"

/* In 127ths. */
struct wall_vertex {
    int8_t shift_x, shift_z; /* of a cell */
    int8_t speed;            /* 0 only in a wall */
    int8_t unused;
};

/* One for each of the water's heights, with the same stride, to free(); or null. */
struct wall_vertex *wall_outline(const struct frame_sheet *water);

/* Every tile is split along the same diagonal, which cuts notches in a wall that runs along the
 * other. This lists the indices of triangles that bridge them, unless `indices` is null, and
 * returns their count. */
size_t wall_bridges(const struct frame_sheet *water, uint32_t *indices);

#endif
