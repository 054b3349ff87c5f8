#include "io/mesh_file.h"

#include "io/mesh_count.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool mesh_file_is_named(const char *path)
{
    return text_ends_with(path, ".obj") || text_ends_with(path, ".stl") ||
           text_ends_with(path, ".gltf") || text_ends_with(path, ".glb");
}

void mesh_file_free(struct mesh_file *file)
{
    free(file->points);
    free(file->corners);
    *file = (struct mesh_file){0};
}

#if TARN_WITH_ASSIMP
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

static bool gather(struct mesh_file *file, const struct aiScene *scene, struct failure *failure)
{
    size_t points = 0, faces = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        points += scene->mMeshes[i]->mNumVertices;
        faces += scene->mMeshes[i]->mNumFaces;
    }
    if (faces == 0 || points == 0 || faces > TARN_MESH_MAX_TRIANGLES)
        return fail(failure, "it has %zu triangles; the limits are 1 to %d", faces,
                    TARN_MESH_MAX_TRIANGLES);
    file->points = calloc(points, sizeof *file->points);
    file->corners = calloc(3 * faces, sizeof *file->corners);
    if (!file->points || !file->corners)
        return fail_memory(failure);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces;
             face++) {
            for (size_t j = 0; j < 3 && face->mNumIndices == 3; j++)
                file->corners[3 * file->triangle_count + j] =
                    (uint32_t)file->point_count + face->mIndices[j];
            file->triangle_count += face->mNumIndices == 3;
        }
        for (const struct aiVector3D *point = mesh->mVertices;
             point < mesh->mVertices + mesh->mNumVertices; point++)
            file->points[file->point_count++] = (tarn_vec3){point->x, point->y, point->z};
    }
    return true;
}

static bool import(struct mesh_file *file, const char *path, struct failure *failure)
{
    const struct aiScene *scene =
        aiImportFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices |
                               aiProcess_ValidateDataStructure);
    if (!scene)
        return fail(failure, "the model can't be read: %s", aiGetErrorString());
    const bool gathered = gather(file, scene, failure);
    aiReleaseImport(scene);
    return gathered;
}
#else
static bool import(struct mesh_file *file, const char *path, struct failure *failure)
{
    (void)file;
    (void)path;
    return fail(failure, "this build lacks Assimp, so it can't read models");
}
#endif

bool mesh_file_load(struct mesh_file *file, const char *path, struct failure *failure)
{
    *file = (struct mesh_file){0};
    if (!mesh_file_is_named(path))
        return refuse(
            failure,
            "%s: a shape is box, sphere, capsule, or a file that ends in .obj, .stl, .gltf or .glb",
            path);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fail(failure, "cannot read %s: %s", path, strerror(errno));
    const bool too_large = mesh_is_plainly_too_large(stream, path);
    fclose(stream);
    if (too_large)
        return fail(failure, "%s: it is over the limit of %d triangles; simplify the model", path,
                    TARN_MESH_MAX_TRIANGLES);
    if (import(file, path, failure))
        return true;
    mesh_file_free(file);
    failure_prefix(failure, "%s: ", path);
    return false;
}

bool mesh_file_to_shape(struct mesh_file *file, const char *path, tarn_vec3 size,
                        tarn_shape **shape, struct failure *failure)
{
    const tarn_shape_def def = {
        TARN_SHAPE_MESH,
        size,
        {file->points, file->point_count, file->corners, file->triangle_count}};
    const tarn_result result = tarn_shape_create(&def, shape);
    mesh_file_free(file);
    return result == TARN_OK || fail(failure, "%s: %s", path,
                                     result == TARN_ERROR_ARGUMENT
                                         ? "it has points that are not finite, or are too far out"
                                         : tarn_result_message(result));
}
