/* Time series from files, which drive the edges, the springs and the rain. */
#include "scenes/river/river.h"

#include <stdlib.h>

bool record_load(struct record *record, const char *path, enum quantity quantity, double datum,
                 struct failure *failure)
{
    *record = (struct record){0};
    if (!series_load(&record->series, path, quantity, datum, failure))
        return false;
    if (!(record->path = text_copy(path))) {
        record_free(record);
        return fail_memory(failure);
    }
    if (record->series.remarks[0])
        fprintf(stderr, "tarn: %s: %s\n", path, record->series.remarks + sizeof "; " - 1);
    return true;
}

void record_free(struct record *record)
{
    free(record->path);
    free(record->series.moments);
    *record = (struct record){0};
}

bool record_check(const char *path, enum quantity quantity, struct failure *failure)
{
    struct series series = {0};
    const bool valid = !path || series_load(&series, path, quantity, 0, failure);
    free(series.moments);
    return valid;
}

static float mean_over_next_step(const struct river *river, const struct record *record,
                                 double seconds)
{
    const double now = tarn_flow_describe(river->flow).time - record->since;
    return (float)fmax(series_mean(&record->series, now, now + seconds), 0);
}

void records_apply(struct river *river, double seconds)
{
    if (river->rain_record.path) {
        river->rainfall = mean_over_next_step(river, &river->rain_record, seconds);
        const tarn_flow_def def = river_flow_def(river, &river->land);
        tarn_flow_tune(river->flow, &def);
    }
    if (river->spring_record_count == 0)
        return;
    struct springs springs = river->springs;
    for (size_t i = 0; i < springs.count; i++)
        if (springs.records[i])
            springs.items[i].discharge *=
                mean_over_next_step(river, &river->spring_records[springs.records[i] - 1], seconds);
    tarn_flow_set_springs(river->flow, springs.items, springs.count);
}
