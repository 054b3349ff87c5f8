/* The wave particles' internal state. */
#ifndef TARN_SIM_COAST_WAVES_H
#define TARN_SIM_COAST_WAVES_H

#include "../shore.h"

#include <tarn/waves.h>

enum { TARN_WHEEL_SLOTS = 2048, TARN_EPOCH = 4 * TARN_WHEEL_SLOTS, TARN_MAX_TAPS = 65 };

/* The volume of a particle of amplitude 1 and radius 1. */
#define TARN_PARTICLE_VOLUME (TARN_PI / 2 - 2 / TARN_PI)

typedef enum tarn_particle_event {
    TARN_EVENT_RECHECK, /* nothing happens; the next event is predicted again */
    TARN_EVENT_SPLIT,
    TARN_EVENT_REFLECT,
    TARN_EVENT_LEAVE
} tarn_particle_event;

/* A particle's state at its birth or last event. Times are measured as distance travelled. */
typedef struct tarn_record {
    tarn_particle at; /* a free record has amplitude 0 */
    float birth;
    float due;
    uint32_t next; /* 1-based link, in its slot of the timing wheel or the free list */
    tarn_particle_event event;
} tarn_record;

struct tarn_waves {
    tarn_waves_def def;
    float half_x, half_z;
    float stride;  /* the distance of one step */
    uint32_t step; /* since the epoch, which is reset before floats lose precision */
    float now;

    tarn_record *records;
    size_t used; /* the high-water mark of records since the last compaction */
    size_t count;
    uint32_t free;
    uint32_t timing_wheel[TARN_WHEEL_SLOTS];
    uint8_t *seen; /* a bit for each record, for checking a snapshot */

    int reach; /* of the filter, in cells */
    float taps[TARN_MAX_TAPS];
    float *points; /* splatted amplitudes, with a margin of `reach` + 1 all round */
    float *row;
    float *field;
};

/* wave_field.c */
bool tarn_waves_make_field(tarn_waves *waves);
void tarn_waves_fill(tarn_waves *waves, float *field);

#endif
