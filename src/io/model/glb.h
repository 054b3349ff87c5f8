/* Binary glTF 2.0. */
#ifndef TARN_IO_MODEL_GLB_H
#define TARN_IO_MODEL_GLB_H

#include "io/relief.h"

bool glb_write_relief(struct output *output, const struct relief *relief, struct failure *failure);

#endif
