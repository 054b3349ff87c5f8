#include "io/obj.h"

#include <inttypes.h>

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
