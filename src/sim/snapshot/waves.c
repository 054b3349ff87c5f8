/* The wave particles' snapshot. Records keep their indices, which fix the order of summation in the
 * field, and their linked lists, which fix the order of events. They are written list by list, so
 * no snapshot can describe a cycle. */
#include "../coast/waves.h"
#include "../fingerprint.h"
#include "archive.h"

static tarn_record archive_record(tarn_archive *archive, const tarn_waves *waves, float now,
                                  tarn_record record)
{
    tarn_particle *at = &record.at;
    tarn_archive_fields(archive, (float *[]){&at->x, &at->z, &at->direction_x, &at->direction_z,
                                             &at->amplitude, &at->dispersion_angle, &at->spacing,
                                             &record.birth, &record.due, NULL});
    record.event = (tarn_particle_event)tarn_archive_u32(archive, record.event, TARN_EVENT_LEAVE);
    const float horizon = 2 * TARN_WHEEL_SLOTS * waves->stride;
    tarn_archive_require(
        archive, within(fabsf(at->amplitude), waves->def.least_amplitude, 1e9f) &&
                     within(vec_length(vec(at->direction_x, 0, at->direction_z)), 0.5f, 2) &&
                     fabsf(at->dispersion_angle) <= 2 * TARN_PI && within(at->spacing, 0, 1e9f) &&
                     fabsf(record.birth - now) <= horizon && fabsf(record.due - now) <= horizon);
    return record;
}

/* Returns the list's length. */
static size_t archive_list(tarn_archive *archive, tarn_waves *waves, uint32_t *link, size_t used,
                           float now)
{
    const bool is_free = link == &waves->free, saving = tarn_is_saving(archive);
    for (size_t length = 0;; length++) {
        const uint32_t number = tarn_archive_u32(archive, *link, used);
        if (tarn_is_applying(archive))
            *link = number;
        if (number == 0)
            return length;
        if (archive->pass == TARN_CHECKING) {
            const uint8_t bit = (uint8_t)(1u << number % 8);
            tarn_archive_require(archive, !(waves->seen[number / 8] & bit));
            waves->seen[number / 8] |= bit;
        }
        tarn_record *slot = &waves->records[number - 1], record = saving ? *slot : (tarn_record){0};
        if (!is_free)
            record = archive_record(archive, waves, now, record);
        if (tarn_is_applying(archive))
            *slot = record;
        link = &slot->next;
    }
}

void tarn_archive_waves(tarn_archive *archive, void *simulation)
{
    tarn_waves *waves = simulation;
    const tarn_waves_def *def = &waves->def;
    tarn_archive_part(archive, 1);
    const uint64_t definition[] = {(uint64_t)def->width,
                                   (uint64_t)def->height,
                                   tarn_bits_of(def->cell_size),
                                   tarn_bits_of(def->step_seconds),
                                   tarn_bits_of(def->speed),
                                   tarn_bits_of(def->radius),
                                   tarn_bits_of(def->least_amplitude),
                                   (uint64_t)def->split,
                                   def->budget,
                                   def->shore.distances != NULL};
    for (size_t i = 0; i < sizeof definition / sizeof *definition; i++)
        tarn_archive_match(archive, definition[i]);

    const uint32_t step = tarn_archive_u32(archive, waves->step, TARN_EPOCH - 1);
    const size_t used = tarn_archive_u32(archive, waves->used, def->budget);
    const float now = (float)step * waves->stride;
    if (archive->pass == TARN_CHECKING)
        memset(waves->seen, 0, used / 8 + 1);
    size_t count = 0;
    for (int i = 0; i < TARN_WHEEL_SLOTS; i++)
        count += archive_list(archive, waves, &waves->timing_wheel[i], used, now);
    tarn_archive_require(archive,
                         count + archive_list(archive, waves, &waves->free, used, now) == used);
    if (tarn_is_applying(archive)) {
        waves->step = step;
        waves->now = now;
        waves->used = used;
        waves->count = count;
    }
}

tarn_result tarn_waves_save(const tarn_waves *waves, void *bytes, size_t capacity, size_t *size)
{
    return tarn_archive_save("WAVE", tarn_archive_waves, waves, bytes, capacity, size);
}

tarn_result tarn_waves_restore(tarn_waves *waves, const void *bytes, size_t size)
{
    return tarn_archive_restore("WAVE", tarn_archive_waves, waves, bytes, size, NULL, 0);
}
