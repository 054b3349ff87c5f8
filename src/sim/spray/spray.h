#ifndef TARN_SIM_SPRAY_SPRAY_H
#define TARN_SIM_SPRAY_SPRAY_H

#include "../runtime.h"
#include "../water/water.h"

#include <tarn/random.h>
#include <tarn/spray.h>

enum { TARN_MAX_CAVITIES = 32, TARN_SPRAY_BATCH = 64 };

/* The hole that a splash has left. Its rim feeds the crown, and then it closes in a jet. */
typedef struct tarn_cavity {
    tarn_vec3 middle; /* on the surface */
    tarn_vec3 drift;  /* the water's velocity, and a share of the thing's along the surface */
    float radius, speed, plunge;
    float age;
} tarn_cavity;

struct tarn_spray {
    tarn_spray_def def;
    tarn_random random;
    tarn_vec3 wind;
    tarn_position origin; /* the water's, that the particles are measured from */
    tarn_spray_particle *particles;
    size_t count;
    tarn_cavity cavities[TARN_MAX_CAVITIES];
    int cavity_count;
};

static inline float tarn_spray_between(tarn_spray *spray, float low, float high)
{
    return tarn_random_between(&spray->random, low, high);
}

/* Mostly near `low`. */
static inline float tarn_spray_skewed(tarn_spray *spray, float low, float high)
{
    const float fraction = tarn_spray_between(spray, 0, 1);
    return low + (high - low) * fraction * fraction * fraction;
}

/* A level direction. */
static inline tarn_vec3 tarn_spray_heading(tarn_spray *spray)
{
    const float turn = tarn_spray_between(spray, 0, 2 * TARN_PI);
    return vec(tarn_cosf(turn), 0, tarn_sinf(turn));
}

/* Within a cube of this half side. */
static inline tarn_vec3 tarn_spray_scatter(tarn_spray *spray, float reach)
{
    const float x = tarn_spray_between(spray, -reach, reach);
    const float y = tarn_spray_between(spray, -reach, reach);
    return vec(x, y, tarn_spray_between(spray, -reach, reach));
}

/* A whole number whose mean is this. */
static inline int tarn_spray_count(tarn_spray *spray, float mean)
{
    return mean > 0 ? (int)(minf(mean, 1000) + tarn_spray_between(spray, 0, 1)) : 0;
}

/* The same for a steady source, which gives none once the budget is three quarters spent. */
static inline int tarn_spray_trickle(tarn_spray *spray, float per_second)
{
    const float spent = (float)spray->count / (float)spray->def.budget;
    return tarn_spray_count(spray, per_second * spray->def.step_seconds * minf(3 - 4 * spent, 1));
}

/* emission.c. Call this before taking a place from the caller. */
void tarn_spray_rebase(tarn_spray *spray, const tarn_water *water);

/* In seconds. */
float tarn_spray_usual_life(tarn_spray_kind kind, tarn_vec3 velocity, float radius);

/* Adds a particle if there is room. Its radius is from 0.6 to 1.4 times `size`, and its life suits
 * its kind. It is then moved on by a part of a step, so that a stream of them shows no pulses. */
void tarn_spray_emit(tarn_spray *spray, tarn_spray_kind kind, tarn_vec3 position,
                     tarn_vec3 velocity, float size);

/* splashes.c. Returns the splash's vigour, from 0 toward 1. */
float tarn_spray_open_cavity(tarn_spray *spray, const tarn_water *water, const tarn_splash *splash);
void tarn_spray_step_cavities(tarn_spray *spray);

#endif
