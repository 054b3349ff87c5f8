/* A world in a snapshot: its ocean, its flow and its bodies, and what joins them. No substep is
 * under way. */
#include "../world/world.h"
#include "../fingerprint.h"
#include "archive.h"

static const float max_value = 1e7f; /* far beyond any real depth, speed or variance */

static void archive_clock(tarn_archive *archive, tarn_world *world)
{
    tarn_tide tide = world->tide;
    tarn_archive_fields(archive, (float *[]){&tide.from, &tide.to, NULL});
    tide.start = tarn_archive_double(archive, tide.start);
    tide.seconds = tarn_archive_double(archive, tide.seconds);
    tarn_archive_floats(archive, &world->forcing.level, 1, -TARN_WORLD_MAX_TIDE,
                        TARN_WORLD_MAX_TIDE);
    const uint32_t interval = tarn_archive_u32(archive, (size_t)world->interval, TARN_MAX_INTERVAL),
                   next_interval =
                       tarn_archive_u32(archive, (size_t)world->next_interval, TARN_MAX_INTERVAL),
                   steps_done = tarn_archive_u32(archive, (size_t)world->steps_done, interval),
                   intervals = tarn_archive_u32(archive, world->intervals, UINT32_MAX);
    tarn_archive_require(archive,
                         interval > 0 && next_interval > 0 &&
                             maxf(fabsf(tide.from), fabsf(tide.to)) <= TARN_WORLD_MAX_TIDE &&
                             fabs(tide.start) < TARN_HUGE &&
                             (tide.seconds == 0 || (tide.seconds >= 1e-45 && tide.seconds <= 1e6)));
    if (!tarn_is_applying(archive))
        return;
    world->tide = tide;
    world->interval = (int)interval;
    world->next_interval = (int)next_interval;
    world->steps_done = (int)steps_done;
    world->intervals = intervals;
    world->is_working = false;
}

static void contents(tarn_archive *archive, void *simulation)
{
    tarn_world *world = simulation;
    const size_t cells = tarn_world_cells(world);
    tarn_archive_part(archive, 1);
    tarn_archive_match(archive, (uint64_t)world->margin);
    tarn_archive_match(archive, tarn_bits_of(world->def.depth));
    tarn_archive_water(archive, &world->water);
    archive_clock(archive, world);
    tarn_archive_flow(archive, world->flow);
    tarn_archive_ocean(archive, world->ocean);
    tarn_archive_fleet(archive, &world->fleet);
    tarn_archive_floats(archive, world->ground, cells, -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT);
    tarn_archive_floats(archive, &world->averaged_seconds, 1, 0, max_value);
    tarn_archive_floats(archive, world->split_level, cells, -max_value, max_value);
    tarn_archive_floats(archive, world->mean_level, cells, -max_value, max_value);
    tarn_archive_floats(archive, world->level_variance, cells, 0, max_value * max_value);
    tarn_archive_floats(archive, world->shelter,
                        (size_t)tarn_halved(world->width) * (size_t)tarn_halved(world->height), 0,
                        1);
    tarn_state_buffer *const states[] = {&world->before, &world->after};
    for (int i = 0; i < 2; i++)
        tarn_archive_floats(archive, (float *)states[i]->currents, 8 * cells, -max_value,
                            max_value);
    if (!tarn_is_applying(archive))
        return;
    for (size_t i = 0; i < cells; i++)
        world->bed[i] = maxf(world->ground[i], -world->floor);
    world->fleet.shift = tarn_water_shift(&world->water);
    world->before.revision = ++world->revision;
    world->land_revision = world->after.revision = ++world->revision;
}

tarn_result tarn_world_save(tarn_world *world, void *bytes, size_t capacity, size_t *size)
{
    if (world && bytes)
        tarn_world_finish_substep(world);
    return tarn_archive_save("WRLD", contents, world, bytes, capacity, size);
}

tarn_result tarn_world_restore(tarn_world *world, const void *bytes, size_t size,
                               const tarn_shape *const *shapes, size_t shape_count)
{
    return tarn_archive_restore("WRLD", contents, world, bytes, size, shapes, shape_count);
}
