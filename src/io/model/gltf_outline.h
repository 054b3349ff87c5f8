/* What can be told of a .gltf or a .glb from its JSON alone. */
#ifndef TARN_IO_MODEL_GLTF_OUTLINE_H
#define TARN_IO_MODEL_GLTF_OUTLINE_H

#include <stdio.h>

/* All zeros if it can't tell. */
struct gltf_outline {
    double triangles;    /* a mesh counts once for each node of the default scene that has it */
    const char *misread; /* something that it uses and Assimp gets wrong, or null */
};

struct gltf_outline gltf_read_outline(FILE *stream);

#endif
