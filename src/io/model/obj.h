/* Wavefront OBJ. */
#ifndef TARN_IO_MODEL_OBJ_H
#define TARN_IO_MODEL_OBJ_H

#include "io/relief.h"

#include <tarn/terrain.h>

bool obj_write_relief(struct output *output, const struct relief *relief, struct failure *failure);

/* V is 1 on the dry side and 0 on the wet. */
bool obj_write_foam(struct output *output, tarn_foam_strip strip, struct failure *failure);

#endif
