/* The files that Assimp reads for a model. */
#ifndef TARN_IO_MODEL_MESH_SOURCE_H
#define TARN_IO_MODEL_MESH_SOURCE_H

#include <assimp/cfileio.h>
#include <stdbool.h>

struct mesh_source {
    struct aiFileIO files; /* to hand to Assimp */
    const char *watched;   /* a file to look out for, or null */
    bool has_read_watched;
};

struct mesh_source mesh_source_of(const char *watched);

#endif
