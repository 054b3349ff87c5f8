/* A time series of water level, discharge or rainfall, as gauges publish it and spreadsheets save
 * it. */
#ifndef TARN_IO_TEXT_SERIES_H
#define TARN_IO_TEXT_SERIES_H

#include "io/file.h"

#include <tarn/flow.h>

/* In metres, cubic metres a second, and millimetres an hour. */
enum quantity { QUANTITY_LEVEL, QUANTITY_DISCHARGE, QUANTITY_RAIN, QUANTITY_UNKNOWN };

struct series {
    tarn_flow_moment *moments; /* to free(); each `level` is the quantity */
    size_t count;
    char remarks[512]; /* what was chosen, assumed or bridged; each starts with "; " */
};

/* Levels come out measured from `datum`. On failure there is nothing to free. */
bool series_load(struct series *series, const char *path, enum quantity quantity, double datum,
                 struct failure *failure);
bool series_decode(struct series *series, const char *name, struct bytes bytes,
                   enum quantity quantity, double datum, struct failure *failure);

/* The time average of the piecewise-linear series from `start` to `end`. The first and last values
 * hold outside the series. */
double series_mean(const struct series *series, double start, double end);

#endif
