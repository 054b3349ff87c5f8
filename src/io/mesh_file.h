/* Users' models: OBJ, STL and glTF, through Assimp. */
#ifndef TARN_IO_MESH_FILE_H
#define TARN_IO_MESH_FILE_H

#include "io/text.h"

#include <tarn/shape.h>

/* All of a file's triangles, where its nodes put them. */
struct mesh_file {
    tarn_vec3 *points;
    size_t point_count;
    uint32_t *corners;
    size_t triangle_count;
};

/* Whether the name ends as a model's does. */
bool mesh_file_is_named(const char *path);

/* Messages start with the path. On failure there is nothing to free. */
bool mesh_file_load(struct mesh_file *file, const char *path, struct failure *failure);
void mesh_file_free(struct mesh_file *file);

/* Makes a shape of it, with a size as in tarn_shape_def, and frees it. */
bool mesh_file_to_shape(struct mesh_file *file, const char *path, tarn_vec3 size,
                        tarn_shape **shape, struct failure *failure);

#endif
