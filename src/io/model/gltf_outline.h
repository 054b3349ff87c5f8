/* What a .gltf or a .glb's JSON reveals without loading its buffers. */
#ifndef TARN_IO_MODEL_GLTF_OUTLINE_H
#define TARN_IO_MODEL_GLTF_OUTLINE_H

#include <stdio.h>

/* All zeros if the JSON can't be parsed. */
struct gltf_outline {
    double triangles;    /* a mesh counts once for each node of the default scene that has it */
    const char *misread; /* a feature it uses that Assimp misreads, or null */
};

struct gltf_outline gltf_read_outline(FILE *stream);

#endif
