#if TARN_WITH_ASSIMP
#include "io/model/mesh_source.h"

#include "io/model/gltf_textures.h"
#include "io/os/path.h"
#include "io/os/stream.h"
#include "io/text/text.h"

#include <stdlib.h>

static FILE *stream_of(const struct aiFile *file)
{
    return (FILE *)file->UserData;
}

static size_t read_from(struct aiFile *file, char *bytes, size_t size, size_t count)
{
    return fread(bytes, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file)
{
    return (size_t)ftell(stream_of(file));
}

static size_t size_of(struct aiFile *file)
{
    return (size_t)stream_size(stream_of(file));
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const int whence = origin == aiOrigin_SET   ? SEEK_SET
                       : origin == aiOrigin_CUR ? SEEK_CUR
                                                : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)mode;
    struct mesh_source *source = (struct mesh_source *)files;
    struct aiFile *file = malloc(sizeof *file);
    FILE *stream = file ? fopen(path, "rb") : NULL;
    if (!stream) {
        free(file);
        return NULL;
    }
    source->has_read_watched |= source->watched && path_same_file(path, source->watched);
    if (text_ends_with(path, ".gltf") || text_ends_with(path, ".glb"))
        stream = gltf_with_plain_textures(stream);
    *file = (struct aiFile){read_from, NULL, tell, size_of, seek, NULL, (aiUserData)stream};
    return file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    fclose(stream_of(file));
    free(file);
}

struct mesh_source mesh_source_of(const char *watched)
{
    return (struct mesh_source){{open_file, close_file}, watched};
}
#else
typedef int nothing_without_assimp;
#endif
