#include "io/model/obj.h"

#include <inttypes.h>

bool obj_write_relief(struct output *output, const struct relief *relief, struct failure *failure)
{
    FILE *stream = output->stream;
    const int columns = relief_columns(relief), rows = relief_rows(relief);
    fputs("# A water surface from Tarn, with y up.\no water\n", stream);
    for (int y = 0; y < rows && !ferror(stream); y++) {
        for (int x = 0; x < columns; x++) {
            const tarn_vec3 point = relief_point(relief, x, y),
                            normal = relief_normal(relief, x, y);
            const tarn_place texel = relief_texel(relief, x, y);
            fprintf(stream, "v %.9g %.9g %.9g\nvt %.7f %.7f\nvn %.6f %.6f %.6f\n", point.x, point.y,
                    point.z, texel.x, 1 - texel.z, normal.x, normal.y, normal.z);
        }
    }
    for (int y = 0; y + 1 < rows && !ferror(stream); y++) {
        for (int x = 0; x + 1 < columns; x++) {
            uint32_t indices[6];
            relief_square(relief, x, y, indices);
            for (int i = 0; i < 6; i++)
                fprintf(stream, "%s %" PRIu32 "/%" PRIu32 "/%" PRIu32 "%s", i % 3 == 0 ? "f" : "",
                        indices[i] + 1, indices[i] + 1, indices[i] + 1, i % 3 == 2 ? "\n" : "");
        }
    }
    return !ferror(stream) || output_failed(output, failure);
}

bool obj_write_foam(struct output *output, tarn_foam_strip strip, struct failure *failure)
{
    fprintf(output->stream,
            "# Shoreline foam from Tarn, in metres with y up. Shores: %zu\no foam\n",
            strip.shore_count);
    for (const tarn_foam_vertex *vertex = strip.vertices;
         vertex < strip.vertices + strip.vertex_count; vertex++)
        fprintf(output->stream, "v %.9g %.9g %.9g\nvt %.9g %g\n", vertex->position.x,
                vertex->position.y, vertex->position.z, vertex->u, vertex->dry);
    for (size_t i = 0; i < 3 * strip.triangle_count; i++)
        fprintf(output->stream, "%s %" PRIu32 "/%" PRIu32 "%s", i % 3 == 0 ? "f" : "",
                strip.corners[i] + 1, strip.corners[i] + 1, i % 3 == 2 ? "\n" : "");
    return !ferror(output->stream) || output_failed(output, failure);
}
