/* Height maps. The first byte chooses the file's name, which some formats go by. */
#include "fuzz.h"

#include "io/elevation/elevation.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"a.asc", "N44W072.hgt", "a.npy", "a.r16", "a.tif"};
    struct elevation map;
    struct failure failure;
    if (size < 3)
        return 0;
    const size_t kind = data[0] % COUNT_OF(names);
    /* Images have fuzzers of their own. */
    if ((kind == 4 && data[1] != 'I' && data[1] != 'M') ||
        !elevation_decode(&map, names[kind], (struct bytes){data + 1, size - 1},
                          (struct elevation_request){0}, &failure))
        return 0;
    require(map.width >= 2 && map.height >= 2 && map.low <= map.high);
    require(isfinite(map.spacing_x) && isfinite(map.spacing_z) && isfinite(map.datum));
    for (int i = 0; i < map.width * map.height; i++)
        require(map.values[i] >= map.low - 0.1f && map.values[i] <= map.high + 0.1f);
    elevation_free(&map);
    return 0;
}
