/* A table of seconds and levels, as a spreadsheet or a tide gauge saves it. */
#ifndef TARN_IO_SERIES_H
#define TARN_IO_SERIES_H

#include "io/file.h"

#include <tarn/flow.h>

struct series {
    tarn_flow_moment *moments; /* to free() */
    size_t count;
};

/* The levels come out measured from `datum`. On failure there is nothing to free. */
bool series_load(struct series *series, const char *path, double datum, struct failure *failure);
bool series_decode(struct series *series, const char *name, struct bytes bytes, double datum,
                   struct failure *failure);

#endif
