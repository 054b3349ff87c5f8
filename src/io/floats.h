/* A rectangle of cells with one to three floats each. */
#ifndef TARN_IO_FLOATS_H
#define TARN_IO_FLOATS_H

#include <tarn/grid.h>

struct floats {
    const float *values;
    ptrdiff_t stride; /* in floats; it may be negative */
    int width, height, channels;
};

static inline struct floats floats_of(tarn_heights heights)
{
    return (struct floats){heights.cells, heights.stride, heights.width, heights.height, 1};
}

#endif
