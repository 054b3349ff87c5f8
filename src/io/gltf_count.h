/* Counts the triangles of a .gltf or a .glb from its JSON alone. */
#ifndef TARN_IO_GLTF_COUNT_H
#define TARN_IO_GLTF_COUNT_H

#include <stdio.h>

/* A mesh counts once for each node of the default scene that has it. Returns 0 if it can't tell. */
double gltf_count_triangles(FILE *stream);

#endif
