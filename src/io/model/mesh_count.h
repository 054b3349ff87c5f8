/* Counts the triangles of an OBJ, STL or PLY without loading it, which Assimp cannot do. */
#ifndef TARN_IO_MODEL_MESH_COUNT_H
#define TARN_IO_MODEL_MESH_COUNT_H

#include <stdbool.h>
#include <stdio.h>

/* False also if the file makes no sense, which is for the reader to report. */
bool mesh_exceeds_limits(FILE *stream, const char *path);

#endif
