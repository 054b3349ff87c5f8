/* Time series from files, which drive the edges, the springs, the rain and the tide. */
#include "scenes/site/site.h"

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

float record_mean(const struct record *record, double now, double seconds)
{
    return (float)series_mean(&record->series, now - record->since, now - record->since + seconds);
}
