#ifndef TARN_SIM_SPRAY_SPRAY_H
#define TARN_SIM_SPRAY_SPRAY_H

#include "../runtime.h"
#include "../water/water.h"

#include <tarn/random.h>
#include <tarn/spray.h>

enum { TARN_MAX_CAVITIES = 32, TARN_SPRAY_BATCH = 64 };

/* The air cavity of a splash. Its rim feeds the crown, and then it collapses into a jet. */
typedef struct tarn_cavity {
    tarn_vec3 middle; /* on the surface */
    tarn_vec3 drift;  /* the water's velocity, plus part of the body's tangential velocity */
    float radius, speed, plunge;
    float age;
} tarn_cavity;

struct tarn_spray {
    tarn_spray_def def;
    tarn_random random;
    tarn_vec3 wind;
    tarn_position origin; /* the water's origin, from which particle positions are measured */
    tarn_spray_particle *particles;
    size_t count;
    unsigned steps;
    tarn_cavity cavities[TARN_MAX_CAVITIES];
    int cavity_count;
    tarn_bow_sheet sheets[TARN_MAX_BOW_SHEETS];
    size_t sheet_count, next_sheet_count; /* of the last step, and so far for the next */
};

static inline float tarn_spray_uniform(tarn_spray *spray, float low, float high)
{
    return tarn_random_between(&spray->random, low, high);
}

/* A random value, biased toward `low`. */
static inline float tarn_spray_skewed(tarn_spray *spray, float low, float high)
{
    const float fraction = tarn_spray_uniform(spray, 0, 1);
    return low + (high - low) * fraction * fraction * fraction;
}

/* A random horizontal unit vector. */
static inline tarn_vec3 tarn_spray_direction(tarn_spray *spray)
{
    const float angle = tarn_spray_uniform(spray, 0, 2 * TARN_PI);
    return vec(tarn_cosf(angle), 0, tarn_sinf(angle));
}

/* A random point in a cube of side 2 * `half_extent`. */
static inline tarn_vec3 tarn_spray_jitter(tarn_spray *spray, float half_extent)
{
    const float x = tarn_spray_uniform(spray, -half_extent, half_extent);
    const float y = tarn_spray_uniform(spray, -half_extent, half_extent);
    return vec(x, y, tarn_spray_uniform(spray, -half_extent, half_extent));
}

/* Stochastic rounding: a random integer with this mean. */
static inline int tarn_spray_count(tarn_spray *spray, float mean)
{
    return mean > 0 ? (int)(minf(mean, 1000) + tarn_spray_uniform(spray, 0, 1)) : 0;
}

/* How many particles a continuous source emits in this step. It falls to zero once three quarters
 * of the budget is in use. */
static inline int tarn_spray_step_count(tarn_spray *spray, float per_second)
{
    const float spent = (float)spray->count / (float)spray->def.budget;
    return tarn_spray_count(spray, per_second * spray->def.step_seconds * minf(3 - 4 * spent, 1));
}

/* emission.c. Shifts the particles to the water's origin. Call it before using a caller's
 * position. */
void tarn_spray_rebase(tarn_spray *spray, const tarn_water *water);

/* In seconds. */
float tarn_spray_lifetime(tarn_spray_kind kind, tarn_vec3 velocity, float radius);

/* Adds a particle if the budget allows. Its radius is 0.6 to 1.4 times `size`, and its lifetime
 * depends on its kind. It is advanced by a random fraction of a step, so that a stream shows no
 * pulses. */
void tarn_spray_emit(tarn_spray *spray, tarn_spray_kind kind, tarn_vec3 position,
                     tarn_vec3 velocity, float size);

/* bow_sheets.c. A hull's two sheets, as they are gathered from the edges of its waterline. */
typedef struct tarn_bow {
    tarn_vec3 middle, ahead; /* `ahead` is level, and of length 1 */
    tarn_bow_sheet sides[2];
    float offsets[2][TARN_BOW_SHEET_RAYS]; /* of each root from the middle line; 0 where there is
                                              none */
} tarn_bow;
void tarn_bow_start(tarn_bow *bow, tarn_vec3 middle, float radius, tarn_vec3 hull_velocity,
                    tarn_vec3 current);
/* `launch` is the velocity of the water that this edge throws. */
void tarn_bow_add_edge(tarn_bow *bow, tarn_vec3 from, tarn_vec3 to, tarn_vec3 launch,
                       float strength);
void tarn_bow_finish(tarn_bow *bow, tarn_spray *spray);
/* How long water that is thrown so stays in a sheet. */
float tarn_bow_seconds(tarn_vec3 launch);

/* splashes.c. Returns the splash's intensity, from 0 toward 1. */
float tarn_spray_open_cavity(tarn_spray *spray, const tarn_water *water, const tarn_splash *splash);
void tarn_spray_step_cavities(tarn_spray *spray);

#endif
