/* Recognises model files, and loads them. */
#include "io/model/mesh_file.h"

/* Assimp knows more, which it reads less well. */
static const char *const extensions[] = {".obj", ".stl", ".gltf", ".glb", ".ply",
                                         ".fbx", ".dae", ".3mf",  ".3ds", ".off"};

bool mesh_file_is_named(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with(path, extensions[i]))
            return true;
    return false;
}

bool mesh_file_load(struct mesh_file *file, const char *path, bool with_normals,
                    struct failure *failure)
{
    *file = (struct mesh_file){0};
    if (!mesh_file_is_named(path)) {
        failure_set(failure, ERROR_USAGE,
                    "%s: a shape is box, sphere, capsule, or a file that ends in", path);
        for (size_t i = 0; i < COUNT_OF(extensions); i++)
            failure_append(failure, "%s %s",
                           i == 0                         ? ""
                           : i + 1 < COUNT_OF(extensions) ? ","
                                                          : " or",
                           extensions[i]);
        return false;
    }
    if (mesh_import(file, path, with_normals, failure))
        return true;
    mesh_file_free(file);
    return false;
}
