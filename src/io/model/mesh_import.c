/* Reads a model through Assimp. */
#include "io/model/mesh_file.h"

#if TARN_WITH_ASSIMP
#include "io/model/gltf_outline.h"
#include "io/model/mesh_count.h"
#include "io/model/mesh_source.h"
#include "io/os/path.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float max_smoothing_degrees = 35;

struct material {
    bool has_colour;
    struct aiColor4D colour;
    struct mesh_part part;
    struct aiString name;            /* of its texture */
    const struct aiTexture *texture; /* if that is in the file */
};

static bool is_gltf(const char *path)
{
    return text_ends_with(path, ".gltf") || text_ends_with(path, ".glb");
}

/* An embedded texture's name is "*" and its index, or its original file name. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (texture->mHeight == 0 && (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                                     : strcmp(name, texture->mFilename.data) == 0))
            return texture;
    }
    return NULL;
}

static void read_material(const struct aiScene *scene, unsigned index, const char *path,
                          struct material *out)
{
    const struct aiMaterial *material = scene->mMaterials[index];
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    /* Assimp adds a default material for meshes that have none. For glTF it comes last. */
    const bool is_default = is_gltf(path)
                                ? name.length == 0 && index + 1 == scene->mNumMaterials
                                : name.length == 0 || text_is(name.data, AI_DEFAULT_MATERIAL_NAME);
    out->has_colour = !is_default && aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE,
                                                        &out->colour) == AI_SUCCESS;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &out->name, NULL, NULL, NULL, NULL,
                             NULL, NULL) != AI_SUCCESS)
        return;
    out->texture = find_embedded(scene, out->name.data);
    out->part.texture = out->texture ? TEXTURE_EMBEDDED : TEXTURE_NAMED;
    out->part.texture_size = out->texture ? out->texture->mWidth : out->name.length + 1;
}

static uint32_t pack_colour(struct aiColor4D colour, bool is_linear)
{
    const float channels[] = {colour.r, colour.g, colour.b};
    uint32_t word = 0;
    for (int i = 0; i < 3; i++) {
        const float value = fminf(fmaxf(channels[i], 0), 1);
        word = word << 8 | (uint32_t)lroundf(255 * (is_linear ? powf(value, 1 / 2.2f) : value));
    }
    return word;
}

/* In glTF all the colours multiply, and are linear. Elsewhere a texture or a vertex's colour stands
 * in place of the material's. */
static uint32_t colour_at(const struct aiMesh *mesh, unsigned point,
                          const struct material *material, bool multiplies)
{
    const bool textured = material->part.texture != TEXTURE_NONE;
    struct aiColor4D colour =
        mesh->mColors[0] ? mesh->mColors[0][point] : (struct aiColor4D){1, 1, 1, 1};
    if (material->has_colour && (multiplies || (!textured && !mesh->mColors[0]))) {
        colour.r *= material->colour.r;
        colour.g *= material->colour.g;
        colour.b *= material->colour.b;
    }
    return material->has_colour || textured || mesh->mColors[0] ? pack_colour(colour, multiplies)
                                                                : MESH_NO_COLOUR;
}

/* Appends a mesh. The file's counts serve as write cursors. */
static void add_mesh(struct mesh_file *file, const struct aiMesh *mesh,
                     const struct material *material, bool multiplies)
{
    struct mesh_part *part = &file->parts[file->part_count++];
    *part = material->part;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3)
            continue;
        for (size_t i = 0; i < 3; i++)
            file->indices[3 * file->triangle_count + i] =
                (uint32_t)file->point_count + face->mIndices[i];
        file->triangle_count++;
        part->triangle_count++;
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiVector3D none = {0}, at = mesh->mVertices[i],
                                normal = mesh->mNormals ? mesh->mNormals[i] : none,
                                uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][i] : none;
        file->points[file->point_count] = (tarn_vec3){at.x, at.y, at.z};
        file->attributes[file->point_count++] =
            (struct mesh_attributes){{normal.x, normal.y, normal.z},
                                     uv.x,
                                     1 - uv.y,
                                     colour_at(mesh, i, material, multiplies)};
    }
}

/* Materials that share a texture share its bytes. Returns the total number of bytes. */
static size_t place_textures(struct material *materials, unsigned count)
{
    size_t bytes = 0;
    for (struct material *next = materials; next < materials + count; next++) {
        const struct material *first = materials;
        while (strcmp(first->name.data, next->name.data) != 0)
            first++;
        next->part.texture_start = first < next ? first->part.texture_start : (uint32_t)bytes;
        bytes += first < next ? 0 : next->part.texture_size;
    }
    return bytes;
}

static bool convert_scene(struct mesh_file *file, const struct aiScene *scene, const char *path,
                          struct material *materials, struct failure *failure)
{
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        read_material(scene, i, path, &materials[i]);
    file->byte_count = place_textures(materials, scene->mNumMaterials);
    file->part_count = scene->mNumMeshes;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        file->point_count += scene->mMeshes[i]->mNumVertices;
        for (unsigned face = 0; face < scene->mMeshes[i]->mNumFaces; face++)
            file->triangle_count += scene->mMeshes[i]->mFaces[face].mNumIndices == 3;
    }
    if (file->triangle_count == 0 || file->triangle_count > TARN_MESH_MAX_TRIANGLES)
        return fail(failure, "%s: it has %zu triangles; the limits are 1 to %d", path,
                    file->triangle_count, TARN_MESH_MAX_TRIANGLES);
    if (file->byte_count > INT32_MAX || !mesh_file_allocate(file))
        return fail_memory(failure);
    file->point_count = file->triangle_count = file->part_count = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        add_mesh(file, scene->mMeshes[i], &materials[scene->mMeshes[i]->mMaterialIndex],
                 is_gltf(path));
    for (const struct material *next = materials; next < materials + scene->mNumMaterials; next++)
        memcpy(file->bytes + next->part.texture_start,
               next->texture ? (const void *)next->texture->pcData : next->name.data,
               next->part.texture_size);
    return true;
}

/* Assimp turns COLLADA and 3DS to have y up, and leaves FBX as it is. */
static enum mesh_up up_of(const struct aiScene *scene, const char *path)
{
    const struct aiMetadata *metadata = scene->mMetaData;
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
        if (text_is(metadata->mKeys[i].data, "UpAxis") && metadata->mValues[i].mType == AI_INT32)
            return *(const int32_t *)metadata->mValues[i].mData == 2 ? MESH_UP_USUALLY_Z
                                                                     : MESH_UP_USUALLY_Y;
    if (is_gltf(path) || text_ends_with(path, ".dae"))
        return MESH_UP_ALWAYS_Y;
    return text_ends_with(path, ".3mf")   ? MESH_UP_ALWAYS_Z
           : text_ends_with(path, ".stl") ? MESH_UP_USUALLY_Z
                                          : MESH_UP_USUALLY_Y;
}

static bool validate_before_import(const char *path, struct failure *failure)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fail(failure, "cannot read %s: %s", path, strerror(errno));
    const struct gltf_outline outline =
        is_gltf(path) ? gltf_read_outline(stream) : (struct gltf_outline){0};
    const bool too_large =
        outline.triangles > TARN_MESH_MAX_TRIANGLES || mesh_exceeds_limits(stream, path);
    fclose(stream);
    if (too_large)
        return fail(failure, "%s: it is over the limit of %d triangles; simplify the model", path,
                    TARN_MESH_MAX_TRIANGLES);
    return !outline.misread ||
           fail(failure, "%s: it uses %s, which Assimp cannot decode; export it again without that",
                path, outline.misread);
}

bool mesh_import(struct mesh_file *file, const char *path, bool with_normals,
                 struct failure *failure)
{
    if (!validate_before_import(path, failure))
        return false;
    /* An STL's own normals are those of its facets, and often wrong. */
    const unsigned normals =
        aiProcess_GenSmoothNormals | (text_ends_with(path, ".stl") ? aiProcess_ForceGenNormals : 0);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyFloat(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, max_smoothing_degrees);
    struct mesh_source source = mesh_source_of(NULL);
    const struct aiScene *scene = aiImportFileExWithProperties(
        path,
        aiProcess_Triangulate | aiProcess_PreTransformVertices | aiProcess_ValidateDataStructure |
            aiProcess_TransformUVCoords | (with_normals ? normals : 0),
        &source.files, options);
    aiReleasePropertyStore(options);
    if (!scene)
        return fail(failure, "%s: the model can't be read: %s", path, aiGetErrorString());
    struct material *materials = calloc(scene->mNumMaterials + 1, sizeof *materials);
    const bool converted =
        materials ? convert_scene(file, scene, path, materials, failure) : fail_memory(failure);
    file->up = up_of(scene, path);
    free(materials);
    aiReleaseImport(scene);
    return converted;
}

bool mesh_file_needs(const char *path, const char *other)
{
    struct mesh_source source = mesh_source_of(other);
    struct failure ignored;
    const struct aiScene *scene =
        validate_before_import(path, &ignored) ? aiImportFileEx(path, 0, &source.files) : NULL;
    bool needs = source.has_read_watched;
    for (unsigned i = 0; scene && i < scene->mNumMaterials; i++) {
        for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= aiTextureType_UNKNOWN;
             type++) {
            struct aiString name;
            char texture[PATH_LIMIT];
            if (aiGetMaterialTexture(scene->mMaterials[i], type, 0, &name, NULL, NULL, NULL, NULL,
                                     NULL, NULL) != AI_SUCCESS)
                continue;
            mesh_file_find_texture(path, name.data, texture);
            needs |= path_same_file(texture, other);
        }
    }
    aiReleaseImport(scene);
    return needs;
}
#else
bool mesh_file_needs(const char *path, const char *other)
{
    (void)path;
    (void)other;
    return false;
}
#endif

#if !TARN_WITH_ASSIMP && !defined(__EMSCRIPTEN__)
bool mesh_import(struct mesh_file *file, const char *path, bool with_normals,
                 struct failure *failure)
{
    (void)file;
    (void)with_normals;
    return fail(failure, "%s: this build lacks Assimp, so it can't read models", path);
}
#endif
