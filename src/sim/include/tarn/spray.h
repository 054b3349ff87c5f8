/* Water that has left the surface, and air that has gone under it: particles for any tarn_water.
 *
 * They read the water and never change it. A game that wants real rings can drop one wherever a
 * TARN_SPRAY_RING has an age of 0. Units are metres and seconds, and places are measured from the
 * water's origin; when that moves, the particles stay where they are in the world. The rules in
 * base.h about errors, pointers and threads apply. Nothing allocates but tarn_spray_create, and the
 * same calls give the same bits everywhere.
 */
#ifndef TARN_SPRAY_H
#define TARN_SPRAY_H

#include "floating.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_SPRAY_MAX_BUDGET 4000000
#define TARN_BOW_SHEET_RAYS 24
#define TARN_MAX_BOW_SHEETS 24

typedef struct tarn_spray tarn_spray;

/* Later versions may add kinds. */
typedef enum tarn_spray_kind {
    TARN_SPRAY_DROP = 0,  /* follows its parabola, and leaves a ring where it falls in */
    TARN_SPRAY_SHEET = 1, /* likewise, but is a film that spreads and tears, and leaves foam */
    TARN_SPRAY_MIST = 2,  /* goes with the wind */
    TARN_SPRAY_FOAM = 3,  /* rides the surface */
    TARN_SPRAY_RING = 4,  /* so does this; its radius is the one that it will spread to */
    TARN_SPRAY_BUBBLE = 5 /* rises, and bursts at the surface */
} tarn_spray_kind;

typedef struct tarn_spray_particle {
    tarn_vec3 position, velocity;
    float radius;
    float age, life; /* it goes when its age passes its life, if not before */
    float seed;      /* from 0 to 1, and its own for life */
    float surface;   /* the water's height there, at the last step */
    tarn_spray_kind kind;
    uint32_t reserved[4];
} tarn_spray_particle;

typedef struct tarn_spray_def {
    /* The most particles: 1 to TARN_SPRAY_MAX_BUDGET. Steady sources thin out as it fills, to leave
     * room for splashes, and past it none are added. */
    size_t budget;
    float step_seconds; /* 0.0001 to 0.1 */
    uint64_t seed;
    tarn_runtime runtime;
    /* 0 to 1000: how far the walls of a pool or a grid stand over its still level. They stop spray,
     * as the ground does. Leave it at 0 for a water that has land. */
    float wall_height;
    uint32_t reserved[11];
} tarn_spray_def;

/* Something blunt that hits the water. */
typedef struct tarn_splash {
    tarn_place place;
    tarn_vec3 velocity; /* the thing's */
    float radius;       /* 0.001 to 1000 */
    /* From 0, for one that stops at the surface, to 1, for one that plunges on. The hole that it
     * leaves then closes in a jet. */
    float plunge;
    uint32_t reserved[5];
} tarn_splash;

/* How wet a body is. Keep one for each, and start it with zeros. It has no pointers. */
typedef struct tarn_wetness {
    float shine;       /* from 0 to 1: the film of water on its part that is in the air */
    float submerged;   /* the share of its volume, at the last step */
    float soaked;      /* the most that has been, fading as it dries */
    float lifted_with; /* that, when it last left the water */
    float air;         /* what it has dragged under, and not yet shed */
    uint32_t known;    /* 0 until its first step */
    uint32_t reserved[6];
} tarn_wetness;

/* After t seconds, its water is at root + velocity * t, and half of gravity times t squared lower.
 */
typedef struct tarn_bow_ray {
    tarn_vec3 root;     /* on the waterline */
    tarn_vec3 velocity; /* relative to the hull */
    float seconds;      /* after which it has torn into particles */
    float strength;     /* from 0, where there is no sheet, to 1 */
} tarn_bow_ray;

/* The unbroken sheet that one side of a moving hull throws. Draw it as a surface through its rays,
 * which run from stern to bow. */
typedef struct tarn_bow_sheet {
    tarn_bow_ray rays[TARN_BOW_SHEET_RAYS];
    tarn_vec3 hull_velocity;
    float spacing; /* of the rays, along the hull */
    uint32_t reserved[4];
} tarn_bow_sheet;

typedef struct tarn_spray_view {
    const tarn_spray_particle *particles; /* from the oldest */
    size_t count;
    uint32_t reserved[8];
} tarn_spray_view;

/* 6,000 particles, at 60 steps a second. */
TARN_API tarn_spray_def tarn_spray_default_def(void);

/* It starts empty, in still air. On failure *spray is null. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_spray_create(const tarn_spray_def *def, tarn_spray **spray);

/* Null is allowed. */
TARN_API void tarn_spray_destroy(tarn_spray *spray);

/* Takes away every particle, and starts its random numbers again. */
TARN_API tarn_result tarn_spray_clear(tarn_spray *spray);

/* The air's velocity, up to 100. Over 12 it tears spray off whitecaps, in tarn_spray_churn. */
TARN_API tarn_result tarn_spray_set_wind(tarn_spray *spray, tarn_vec3 wind);

/* Adds a particle of your own. Errors: TARN_ERROR_FULL. */
TARN_API tarn_result tarn_spray_add(tarn_spray *spray, const tarn_water *water,
                                    const tarn_spray_particle *particle);

/* Throws a crown, and later a jet, that grow with the thing's size and its speed through the
 * surface. A slow one, or one on dry land, throws nothing. */
TARN_API tarn_result tarn_spray_splash(tarn_spray *spray, const tarn_water *water,
                                       const tarn_splash *splash);

/* The next three are called once for each step. This is for a body: it splashes as it falls in,
 * throws spray where its waterline meets the water fast, trails bubbles, and drips when it is
 * lifted out. It takes a mass of 0 as a heavy one. */
TARN_API tarn_result tarn_spray_follow(tarn_spray *spray, const tarn_water *water,
                                       const tarn_floater *floater, tarn_wetness *wetness);

/* Looks at some of the water within `reach` of a place, along x and z, and throws spray where that
 * is white and fast: from rapids, surf and whitecaps. `size` is that of its gouts, 0.001 to 100. */
TARN_API tarn_result tarn_spray_churn(tarn_spray *spray, const tarn_water *water, tarn_place centre,
                                      tarn_place reach, float size);

/* The downwash of a rotor whose radius is 0.001 to 1000. It lifts mist from within four of those.
 */
TARN_API tarn_result tarn_spray_blow(tarn_spray *spray, const tarn_water *water, tarn_vec3 hub,
                                     float radius);

/* Moves the particles over the water as it now is. */
TARN_API tarn_result tarn_spray_step(tarn_spray *spray, const tarn_water *water, int steps);

/* Good until the spray next changes. */
TARN_API tarn_spray_view tarn_spray_describe(const tarn_spray *spray);

/* One of the last step's sheets, from 0; null past the last. Only the first bodies that were
 * followed have any, up to TARN_MAX_BOW_SHEETS. Good until the spray next changes. */
TARN_API const tarn_bow_sheet *tarn_spray_bow_sheet(const tarn_spray *spray, int index);

#ifdef __cplusplus
}
#endif

#endif
