/* Users' models. */
#ifndef TARN_IO_MODEL_MESH_FILE_H
#define TARN_IO_MODEL_MESH_FILE_H

#include "io/text/text.h"

#include <tarn/shape.h>

/* Vertex attributes. The page copies these between two WebAssembly modules, so no pointers. */
struct mesh_attributes {
    tarn_vec3 normal;
    float u, v;      /* from the texture's top left */
    uint32_t colour; /* 0xRRGGBB in sRGB, or MESH_NO_COLOUR */
};

#define MESH_NO_COLOUR UINT32_MAX

/* A run of triangles with one material. Its base texture is a range of the file's `bytes`: an
 * embedded image, or a null-terminated file name. */
struct mesh_part {
    uint32_t triangle_count;
    enum { TEXTURE_NONE, TEXTURE_NAMED, TEXTURE_EMBEDDED } texture;
    uint32_t texture_start, texture_size;
};

/* The up axis: SURELY if the format specifies it, USUALLY if it is only a convention. */
enum mesh_up { MESH_UP_USUALLY_Y, MESH_UP_ALWAYS_Y, MESH_UP_USUALLY_Z, MESH_UP_ALWAYS_Z };

/* All of a file's triangles, with node transforms applied. */
struct mesh_file {
    tarn_vec3 *points;
    struct mesh_attributes *attributes; /* for each point */
    uint32_t *indices;
    struct mesh_part *parts;
    unsigned char *bytes;
    size_t point_count, triangle_count, part_count, byte_count;
    enum mesh_up up;
};

/* Whether the path has a model's extension. */
bool mesh_file_is_named(const char *path);

/* Messages start with the path. On failure there is nothing to free. Normals that the file lacks
 * take a while to make, and are left at zero unless `with_normals`. */
bool mesh_file_load(struct mesh_file *file, const char *path, bool with_normals,
                    struct failure *failure);
void mesh_file_free(struct mesh_file *file);

/* Resolves a texture's name relative to the model. Models are often moved without their folders, or
 * hold paths from their author's machine, so the fallback is the base name beside the model. */
void mesh_file_find_texture(const char *model_path, const char *name, char path[PATH_LIMIT]);

/* Whether another file is part of a model: its materials, its buffers or a texture. */
bool mesh_file_needs(const char *path, const char *other);

/* For the importer. Allocates the arrays, given the counts. */
bool mesh_file_allocate(struct mesh_file *file);

/* mesh_import.c, or in the page mesh_relay.c. */
bool mesh_import(struct mesh_file *file, const char *path, bool with_normals,
                 struct failure *failure);

#endif
