/* In the page, Assimp is a separate WebAssembly module, fetched with the first model, that shares
 * the viewer's file system. It returns the mesh, or its failure, through the file `relay`. */
#include "io/model/mesh_file.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <stdio.h>

static const char relay[] = "/relay/model";

typedef size_t mover(void *items, size_t size, size_t count, FILE *stream);

static bool move_arrays(mover *move, const struct mesh_file *file, FILE *stream)
{
    const size_t points = file->point_count, indices = 3 * file->triangle_count;
    return move(file->points, sizeof *file->points, points, stream) == points &&
           move(file->attributes, sizeof *file->attributes, points, stream) == points &&
           move(file->indices, sizeof *file->indices, indices, stream) == indices &&
           move(file->parts, sizeof *file->parts, file->part_count, stream) == file->part_count &&
           move(file->bytes, 1, file->byte_count, stream) == file->byte_count;
}

#if TARN_WITH_ASSIMP
static size_t write_items(void *items, size_t size, size_t count, FILE *stream)
{
    return fwrite(items, size, count, stream);
}

EMSCRIPTEN_KEEPALIVE void mesh_relay(const char *path, bool with_normals);

void mesh_relay(const char *path, bool with_normals)
{
    struct mesh_file file;
    struct failure failure = {0};
    const bool loaded = mesh_file_load(&file, path, with_normals, &failure);
    FILE *stream = fopen(relay, "wb");
    if (stream) {
        fwrite(&failure, sizeof failure, 1, stream);
        if (loaded && fwrite(&file, sizeof file, 1, stream) == 1)
            move_arrays(write_items, &file, stream);
        fclose(stream);
    }
    mesh_file_free(&file);
}
#else
// clang-format off
EM_JS(bool, ask_reader, (const char *path, bool with_normals), {
    return Module.readModel(UTF8ToString(path), with_normals);
})
// clang-format on

bool mesh_import(struct mesh_file *file, const char *path, bool with_normals,
                 struct failure *failure)
{
    if (!ask_reader(path, with_normals))
        return fail(failure, "cannot read %s: drop the model together with its script", path);
    FILE *stream = fopen(relay, "rb");
    const bool answered = stream && fread(failure, sizeof *failure, 1, stream) == 1,
               refused = answered && failure->error_kind;
    const bool loaded = answered && !refused && fread(file, sizeof *file, 1, stream) == 1 &&
                        mesh_file_allocate(file) && move_arrays(fread, file, stream);
    if (stream)
        fclose(stream);
    /* Emptied, since the reader would go on finding a removed file in its own cache of names. */
    if ((stream = fopen(relay, "wb")))
        fclose(stream);
    return loaded ||
           (!refused &&
            fail(failure, "%s: the page could not read it. The desktop program may", path));
}
#endif
#endif
