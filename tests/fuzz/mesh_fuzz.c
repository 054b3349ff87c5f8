/* Checking and mending meshes. The input is a count of points, a scale, three bytes for each point,
 * and then three for each triangle. What is accepted must be a solid, with finite mass properties.
 */
#include "fuzz.h"

#include <tarn/tarn.h>

#include <math.h>

enum { LIMIT = 256 };

static float coordinate(uint8_t byte, float scale)
{
    static const float odd[] = {NAN, INFINITY, 1e30f, 1e-30f};
    return byte >= 252 ? odd[byte - 252] : (float)(byte - 128) * scale;
}

static void check_solid(const tarn_shape *shape)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    require(info.volume > 0 && isfinite(info.volume) && isfinite(info.inertia[0][0]) &&
            isfinite(info.radius));
    for (size_t i = 0; i < 3 * info.surface.triangle_count; i++)
        require(info.surface.corners[i] < info.surface.point_count);
    tarn_cut cut;
    require(tarn_shape_cut(shape, (tarn_vec3){0, 1, 0}, 0, &cut) == TARN_OK &&
            isfinite(cut.volume));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 || size < 2 + 3 * (size_t)data[0])
        return 0;
    tarn_vec3 points[LIMIT];
    uint32_t corners[3 * LIMIT];
    const float scale = ldexpf(1, data[1] % 32 - 20);
    const uint8_t *next = data + 2;
    for (int i = 0; i < data[0]; i++, next += 3)
        points[i] = (tarn_vec3){coordinate(next[0], scale), coordinate(next[1], scale),
                                coordinate(next[2], scale)};
    size_t count = 0;
    while (next < data + size && count < (size_t)3 * LIMIT)
        corners[count++] = *next++;

    tarn_shape_def def = tarn_shape_default_def();
    def.kind = TARN_SHAPE_MESH;
    def.mesh = (tarn_mesh){points, data[0], corners, count / 3};
    def.size = (tarn_vec3){data[1] & 32 ? 2 : 0, data[1] & 64 ? 1 : 0, data[1] & 64 ? 3 : 0};
    tarn_shape *shape;
    if (tarn_shape_create(&def, &shape) == TARN_OK)
        check_solid(shape);
    else
        require(!shape);
    tarn_shape_destroy(shape);
    return 0;
}
