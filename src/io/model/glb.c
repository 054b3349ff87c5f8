#include "io/model/glb.h"

#include <math.h>
#include <string.h>

enum { VERTEX_BYTES = 32, CHUNK_HEADER_BYTES = 8, FILE_HEADER_BYTES = 12 };

/* Writes up to 8 values of 4 bytes each, low byte first. */
static void write_words(FILE *stream, const void *values, size_t count)
{
    uint32_t words[8];
    uint8_t bytes[sizeof words];
    memcpy(words, values, 4 * count);
    for (size_t i = 0; i < 4 * count; i++)
        bytes[i] = (uint8_t)(words[i / 4] >> (8 * (i % 4)));
    fwrite(bytes, 4, count, stream);
}

static void build_json(const struct relief *relief, size_t vertices, size_t indices, char *json,
                       size_t size)
{
    const int columns = relief_columns(relief), rows = relief_rows(relief);
    tarn_vec3 low = relief_point(relief, 0, 0), high = relief_point(relief, columns - 1, rows - 1);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            const float height = relief_point(relief, x, y).y;
            low.y = fminf(low.y, height);
            high.y = fmaxf(high.y, height);
        }
    }
    text_append(
        json, size,
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Tarn %s\"},"
        "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"water\",\"mesh\":0}],"
        "\"meshes\":[{\"name\":\"water\",\"primitives\":[{\"indices\":3,\"material\":0,"
        "\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2}}]}],"
        "\"materials\":[{\"name\":\"water\",\"pbrMetallicRoughness\":{"
        "\"baseColorFactor\":[0.05,0.25,0.4,1],\"metallicFactor\":0,\"roughnessFactor\":0.08}}],",
        tarn_version());
    text_append(
        json, size,
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC3\","
        "\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]},"
        "{\"bufferView\":0,\"byteOffset\":12,\"componentType\":5126,\"count\":%zu,\"type\":"
        "\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":24,\"componentType\":5126,\"count\":%zu,\"type\":"
        "\"VEC2\"},"
        "{\"bufferView\":1,\"componentType\":5125,\"count\":%zu,\"type\":\"SCALAR\"}],",
        vertices, low.x, low.y, low.z, high.x, high.y, high.z, vertices, vertices, indices);
    text_append(
        json, size,
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%d,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}],"
        "\"buffers\":[{\"byteLength\":%zu}]}",
        vertices * VERTEX_BYTES, VERTEX_BYTES, vertices * VERTEX_BYTES, indices * 4,
        vertices * VERTEX_BYTES + indices * 4);
    while (strlen(json) % 4 != 0)
        text_append(json, size, " ");
}

/* The largest grid comes to 3.8 GB, which is within the format's 32-bit lengths. */
bool glb_write_relief(struct output *output, const struct relief *relief, struct failure *failure)
{
    FILE *stream = output->stream;
    const int columns = relief_columns(relief), rows = relief_rows(relief);
    const size_t vertices = (size_t)columns * (size_t)rows,
                 indices = 6 * (size_t)(columns - 1) * (size_t)(rows - 1);
    char json[2048] = "";
    build_json(relief, vertices, indices, json, sizeof json);
    const uint32_t json_bytes = (uint32_t)strlen(json),
                   data_bytes = (uint32_t)(vertices * VERTEX_BYTES + indices * 4);

    fputs("glTF", stream);
    write_words(
        stream,
        (const uint32_t[]){2, FILE_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + json_bytes + data_bytes,
                           json_bytes},
        3);
    fprintf(stream, "JSON%s", json);
    write_words(stream, &data_bytes, 1);
    fwrite("BIN", 1, 4, stream);
    for (int y = 0; y < rows && !ferror(stream); y++) {
        for (int x = 0; x < columns; x++) {
            const tarn_vec3 point = relief_point(relief, x, y),
                            normal = relief_normal(relief, x, y);
            const tarn_place texel = relief_texel(relief, x, y);
            write_words(stream,
                        (const float[]){point.x, point.y, point.z, normal.x, normal.y, normal.z,
                                        texel.x, texel.z},
                        VERTEX_BYTES / 4);
        }
    }
    for (int y = 0; y + 1 < rows && !ferror(stream); y++) {
        for (int x = 0; x + 1 < columns; x++) {
            uint32_t quad[6];
            relief_square(relief, x, y, quad);
            write_words(stream, quad, 6);
        }
    }
    return !ferror(stream) || output_failed(output, failure);
}
