#include "io/model/mesh_file.h"

#include "io/os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Assimp knows more, which it reads less well. */
static const char *const endings[] = {".obj", ".stl", ".gltf", ".glb", ".ply",
                                      ".fbx", ".dae", ".3mf",  ".3ds", ".off"};

bool mesh_file_is_named(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(path, endings[i]))
            return true;
    return false;
}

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
    file->looks = calloc(file->point_count, sizeof *file->looks);
    file->corners = calloc(3 * file->triangle_count, sizeof *file->corners);
    file->parts = calloc(file->part_count, sizeof *file->parts);
    file->bytes = calloc(file->byte_count + 1, 1);
    return file->points && file->looks && file->corners && file->parts && file->bytes;
}

void mesh_file_free(struct mesh_file *file)
{
    free(file->points);
    free(file->looks);
    free(file->corners);
    free(file->parts);
    free(file->bytes);
    *file = (struct mesh_file){0};
}

bool mesh_file_load(struct mesh_file *file, const char *path, bool with_normals,
                    struct failure *failure)
{
    *file = (struct mesh_file){0};
    if (!mesh_file_is_named(path)) {
        failure_set(failure, BLAME_REQUEST,
                    "%s: a shape is box, sphere, capsule, or a file that ends in", path);
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            failure_append(failure, "%s %s",
                           i == 0                      ? ""
                           : i + 1 < COUNT_OF(endings) ? ","
                                                       : " or",
                           endings[i]);
        return false;
    }
    if (mesh_import(file, path, with_normals, failure))
        return true;
    mesh_file_free(file);
    return false;
}
