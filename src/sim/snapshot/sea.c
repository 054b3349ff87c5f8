/* A sea's snapshot. */
#include "../coast/sea.h"
#include "../fingerprint.h"
#include "archive.h"

static void contents(tarn_archive *archive, void *simulation)
{
    tarn_sea *sea = simulation;
    tarn_sea_surface *surface = &sea->surface;
    const uint32_t version = tarn_archive_part(archive, 2);
    tarn_archive_match(archive, (uint64_t)surface->terrain.width);
    tarn_archive_match(archive, tarn_bits_of(surface->terrain.spacing));
    tarn_archive_match(archive, surface->land_fingerprint);
    tarn_archive_waves(archive, surface->waves);

    const float wind = tarn_archive_float(archive, surface->wind);
    tarn_archive_require(archive, within(wind, 0, 30));
    const uint64_t steps = tarn_archive_u64(archive, surface->steps);
    const bool has_foam = tarn_archive_u32(archive, surface->has_foam, 1);
    tarn_archive_water(archive, &surface->water);
    float *const planes[] = {surface->current, surface->previous, surface->potential,
                             surface->foam};
    for (size_t i = 0; i < sizeof planes / sizeof *planes; i++)
        tarn_archive_rows(archive, planes[i], surface->stride, surface->waves->def.width,
                          surface->waves->def.height);
    tarn_archive_fleet(archive, &sea->fleet);
    tarn_wind_change change = {wind, wind};
    if (version >= 2) {
        change = surface->wind_change;
        tarn_archive_fields(archive, (float *[]){&change.from, &change.to, NULL});
        change.first_step = tarn_archive_u64(archive, change.first_step);
        tarn_archive_require(archive, within(change.from, 0, 30) && within(change.to, 0, 30) &&
                                          change.first_step <= steps);
    }
    if (tarn_is_applying(archive)) {
        surface->wind = wind;
        surface->steps = steps;
        surface->has_foam = has_foam;
        tarn_wind_waves_restore(surface, change);
    }
}

tarn_result tarn_sea_save(const tarn_sea *sea, void *bytes, size_t capacity, size_t *size)
{
    return tarn_archive_save("SEA ", contents, sea, bytes, capacity, size);
}

tarn_result tarn_sea_restore(tarn_sea *sea, const void *bytes, size_t size,
                             const tarn_shape *const *shapes, size_t shape_count)
{
    return tarn_archive_restore("SEA ", contents, sea, bytes, size, shapes, shape_count);
}
