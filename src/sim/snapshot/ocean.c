/* An ocean's snapshot. The modes are regenerated from the weather. Only the starting modes of a
 * weather blend in progress are stored. */
#include "../ocean/ocean.h"
#include "../definitions.h"
#include "../fingerprint.h"
#include "archive.h"

#include <string.h>

static const float max_mode_component = 1000;

static void archive_layout(tarn_archive *archive, const tarn_ocean_def *def)
{
    uint64_t loop;
    memcpy(&loop, &def->loop, sizeof loop);
    tarn_archive_match(archive, def->seed);
    tarn_archive_match(archive, loop);
    tarn_archive_match(archive, tarn_bits_of(def->length));
    tarn_archive_match(archive, tarn_bits_of(def->step_seconds));
    tarn_archive_match(archive, def->tiles);
    tarn_archive_match(archive, (uint64_t)def->ripple_cells);
}

static tarn_weather archive_weather(tarn_archive *archive, const tarn_ocean *ocean,
                                    tarn_weather weather)
{
    tarn_archive_fields(archive,
                        (float *[]){&weather.wind, &weather.wind_direction, &weather.fetch,
                                    &weather.depth, &weather.choppiness, &weather.swell,
                                    &weather.swell_period, &weather.swell_direction, NULL});
    const tarn_ocean_def def = tarn_def_with_weather(ocean->def, weather);
    tarn_archive_require(archive, tarn_weather_is_valid(&def));
    return weather;
}

/* Version 1 had no current, and its modes were always those of the latest weather. */
static void archive_weather_change(tarn_archive *archive, tarn_ocean *ocean, uint32_t version)
{
    const tarn_weather target = archive_weather(archive, ocean, ocean->target);
    tarn_ocean_def def = tarn_def_with_weather(ocean->def, target);
    tarn_pending_weather pending = {0};
    tarn_position drift = {0};
    double drift_time = 0;
    if (version >= 2) {
        def = tarn_def_with_weather(def,
                                    archive_weather(archive, ocean, tarn_weather_of(&ocean->def)));
        tarn_archive_fields(archive, (float *[]){&def.current, &def.current_direction, NULL});
        drift.x = tarn_archive_double(archive, ocean->drift.x);
        drift.z = tarn_archive_double(archive, ocean->drift.z);
        drift_time = tarn_archive_double(archive, ocean->drift_time);
        tarn_archive_require(archive, tarn_weather_is_valid(&def) &&
                                          tarn_position_is_valid(drift) &&
                                          fabs(drift_time) <= 2 * TARN_MAX_TIME);
        pending.is_pending = tarn_archive_u32(archive, ocean->pending.is_pending, 1);
    } else {
        def.current = 0;
    }
    if (pending.is_pending) {
        pending.weather = archive_weather(archive, ocean, ocean->pending.weather);
        pending.steps = tarn_archive_u32(archive, ocean->pending.steps, TARN_WEATHER_STAGES);
        pending.due = tarn_archive_double(archive, ocean->pending.due);
    }
    if (tarn_is_applying(archive)) {
        tarn_ocean_copy_weather(ocean, &def);
        tarn_ocean_adopt_weather(ocean, target);
        ocean->pending = pending;
        ocean->drift = drift;
        ocean->drift_time = drift_time;
    }
}

/* A snapshot without whitecaps leaves those that there are. */
static void archive_whitecaps(tarn_archive *archive, tarn_ocean *ocean, uint32_t version)
{
    if (version >= 2 && !tarn_archive_u32(archive, !ocean->def.without_foam, 1))
        return;
    tarn_archive_floats(archive, ocean->whitecaps, (size_t)TARN_CELLS * TARN_CELLS, 0, 2);
    tarn_archive_floats(archive, ocean->long_crests, (size_t)TARN_CELLS * TARN_CELLS, 0, 2);
}

static void archive_blend(tarn_archive *archive, tarn_ocean *ocean)
{
    if (!tarn_archive_u32(archive, tarn_ocean_blend(ocean, ocean->time - ocean->step_seconds) < 1,
                          1))
        return;
    const double start = tarn_archive_double(archive, ocean->change_start),
                 seconds = tarn_archive_double(archive, ocean->change_seconds);
    tarn_conditions from = ocean->from;
    tarn_archive_fields(archive, (float *[]){&from.wind, &from.drift_x, &from.drift_z, &from.depth,
                                             &from.choppiness, NULL});
    tarn_archive_require(archive, seconds > 0 && within(from.wind, 0, 41) && from.depth >= 0);
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        tarn_mode_set *modes = &ocean->cascades[i].from;
        for (ptrdiff_t part = 0; part < TARN_MODE_PARTS; part++)
            tarn_archive_floats(archive, modes->parts + part * TARN_PART_STRIDE, TARN_MODE_COUNT,
                                -max_mode_component, max_mode_component);
        tarn_archive_floats(archive, &modes->sums.height_variance, 1, 0, 1e6f);
        tarn_archive_floats(archive, &modes->sums.slope_variance, 1, 0, 1e6f);
        tarn_archive_floats(archive, &modes->sums.jacobian_variance, 1, 0, 1e6f);
    }
    if (tarn_is_applying(archive)) {
        ocean->change_start = start;
        ocean->change_seconds = seconds;
        ocean->from = from;
    }
}

void tarn_archive_ocean(tarn_archive *archive, void *simulation)
{
    tarn_ocean *ocean = simulation;
    const uint32_t version = tarn_archive_part(archive, 2);
    archive_layout(archive, &ocean->def);
    if (version >= 2)
        tarn_archive_match(archive, (uint64_t)ocean->window_count);
    else
        tarn_archive_fail_unless(archive, ocean->window_count <= 1, TARN_ERROR_SNAPSHOT_FOREIGN);
    archive_weather_change(archive, ocean, version);
    const double start = tarn_archive_double(archive, ocean->start);
    const uint64_t steps = tarn_archive_u64(archive, ocean->steps);
    tarn_position anchor = {0}; /* in statements: C leaves an initializer's order open */
    anchor.x = tarn_archive_double(archive, ocean->anchor.x);
    anchor.z = tarn_archive_double(archive, ocean->anchor.z);
    tarn_archive_require(archive, fabs(start) <= TARN_MAX_TIME && tarn_position_is_valid(anchor));
    archive_blend(archive, ocean);
    archive_whitecaps(archive, ocean, version);
    tarn_archive_water(archive, &ocean->water);
    for (int i = 0; i < ocean->window_count; i++)
        tarn_archive_ripples(archive, ocean->windows[i]);
    tarn_archive_fleet(archive, &ocean->fleet);
    if (tarn_is_applying(archive)) {
        ocean->start = start;
        ocean->steps = steps;
        ocean->time = start + (double)steps * ocean->step_seconds;
        ocean->anchor = anchor;
        tarn_ocean_refresh(ocean);
    }
}

tarn_result tarn_ocean_save(const tarn_ocean *ocean, void *bytes, size_t capacity, size_t *size)
{
    return tarn_archive_save("OCEA", tarn_archive_ocean, ocean, bytes, capacity, size);
}

tarn_result tarn_ocean_restore(tarn_ocean *ocean, const void *bytes, size_t size,
                               const tarn_shape *const *shapes, size_t shape_count)
{
    return tarn_archive_restore("OCEA", tarn_archive_ocean, ocean, bytes, size, shapes,
                                shape_count);
}
