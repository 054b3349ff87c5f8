#include "io/model/gltf_textures.h"

#include "io/file.h"
#include "io/os/stream.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JSON = 256 << 20, GLB_HEADER = 20, GLB_LENGTH = 8, GLB_JSON_LENGTH = 12 };

static bool hoist_texture_sources(cJSON *root)
{
    bool changed = false;
    cJSON *texture, *extension;
    cJSON_ArrayForEach(texture, cJSON_GetObjectItem(root, "textures"))
    {
        cJSON_ArrayForEach(extension, cJSON_GetObjectItem(texture, "extensions"))
        {
            const cJSON *source = cJSON_GetObjectItem(extension, "source");
            if (source && !cJSON_HasObjectItem(texture, "source"))
                changed |= cJSON_AddNumberToObject(texture, "source", source->valueint) != NULL;
        }
    }
    return changed;
}

static void write_u32(unsigned char *bytes, uint64_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(word >> 8 * i);
}

/* `header` is a .glb's, or null. `rest` is positioned after the old JSON. */
static FILE *copy_with_json(const char *json, unsigned char *header, FILE *rest)
{
    FILE *copy = stream_temporary();
    if (!copy)
        return NULL;
    const size_t length = strlen(json), padded = (length + 3) / 4 * 4;
    if (header) {
        write_u32(header + GLB_LENGTH, little_endian(header + GLB_LENGTH, 4) + padded -
                                           little_endian(header + GLB_JSON_LENGTH, 4));
        write_u32(header + GLB_JSON_LENGTH, padded);
        fwrite(header, 1, GLB_HEADER, copy);
    }
    fprintf(copy, "%s%*s", json, (int)(padded - length), "");
    char chunk[1 << 14];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, rest)) > 0;)
        fwrite(chunk, 1, size, copy);
    if (fflush(copy) == 0 && !ferror(copy))
        return copy;
    fclose(copy);
    return NULL;
}

FILE *gltf_with_plain_textures(FILE *stream)
{
    unsigned char header[GLB_HEADER];
    const bool is_binary =
        fread(header, 1, GLB_HEADER, stream) == GLB_HEADER && memcmp(header, "glTF", 4) == 0;
    const uint64_t length =
        is_binary ? little_endian(header + GLB_JSON_LENGTH, 4) : stream_size(stream);
    if (!is_binary)
        rewind(stream);
    char *text =
        length < MAX_JSON && length <= stream_size(stream) ? calloc((size_t)length + 1, 1) : NULL;
    cJSON *root =
        text && fread(text, 1, (size_t)length, stream) == length && strstr(text, "_texture_")
            ? cJSON_Parse(text)
            : NULL;
    free(text);
    char *json = hoist_texture_sources(root) ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    FILE *copy = json ? copy_with_json(json, is_binary ? header : NULL, stream) : NULL;
    cJSON_free(json);
    if (copy)
        fclose(stream);
    rewind(copy ? copy : stream);
    return copy ? copy : stream;
}
