/* NumPy's array files. */
#ifndef TARN_IO_NPY_H
#define TARN_IO_NPY_H

#include "io/file.h"
#include "io/floats.h"

#include <tarn/grid.h>

/* Writes float32, with rows along z and columns along x. */
bool npy_write(struct output *output, tarn_heights heights, struct failure *failure);

/* With several channels, those are a third axis. */
bool npy_write_floats(struct output *output, struct floats floats, struct failure *failure);

#endif
