/* The count of a model file's triangles, taken as each format in turn. */
#include "fuzz.h"

#include "io/model/gltf_outline.h"
#include "io/model/mesh_count.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = tmpfile();
    require(stream && fwrite(data, 1, size, stream) == size);
    rewind(stream);
    require(gltf_read_outline(stream).triangles >= 0);
    /* These two take at least 2 bytes for each triangle. */
    const char *const names[] = {"model.obj", "model.stl", NULL};
    for (size_t i = 0; names[i]; i++) {
        rewind(stream);
        require(!mesh_exceeds_limits(stream, names[i]) || size > 2000000);
    }
    rewind(stream);
    (void)mesh_exceeds_limits(stream, "model.ply");
    fclose(stream);
    return 0;
}
