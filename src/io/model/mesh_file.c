#include "io/model/mesh_file.h"

#include "io/os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void mesh_file_find_texture(const char *model_path, const char *name, char path[PATH_LIMIT])
{
    const int folder = (int)(path_base_name(model_path) - model_path);
    snprintf(path, PATH_LIMIT, "%.*s%s", folder, model_path, name);
    for (char *slash; (slash = strchr(path + folder, '\\'));)
        *slash = '/';
    const char *base = path_base_name(path);
    if (!path_exists(path))
        memmove(path + folder, base, strlen(base) + 1);
}

bool mesh_file_allocate(struct mesh_file *file)
{
    file->points = calloc(file->point_count, sizeof *file->points);
    file->attributes = calloc(file->point_count, sizeof *file->attributes);
    file->indices = calloc(3 * file->triangle_count, sizeof *file->indices);
    file->parts = calloc(file->part_count, sizeof *file->parts);
    file->bytes = calloc(file->byte_count + 1, 1);
    return file->points && file->attributes && file->indices && file->parts && file->bytes;
}

void mesh_file_free(struct mesh_file *file)
{
    free(file->points);
    free(file->attributes);
    free(file->indices);
    free(file->parts);
    free(file->bytes);
    *file = (struct mesh_file){0};
}
