/* One view of every kind of water, for games that have a world and a physics engine of their own.
 *
 * Units are metres and seconds, with y up. The water lies somewhere in the world, and so does an
 * origin. Every place and height here and in floating.h is measured from that origin, so floats
 * stay precise however large the world is. At first both are at the world's zero. The functions of
 * each kind of water, and its own bodies, always use that water's own coordinates; but a
 * tarn_world's use the origin too.
 *
 * The rules in base.h about errors, pointers and threads apply to every function here. A view is
 * part of its simulation: it lives as long, and counts as the same object for threads.
 */
#ifndef TARN_WATER_H
#define TARN_WATER_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_WORLD_MAX 1e12    /* the largest coordinate of a tarn_position */
#define TARN_WATER_DEEP 1.0e4f /* the depth of water that has no bed */

typedef struct tarn_water tarn_water;

typedef struct tarn_position {
    double x, y, z;
} tarn_position;

typedef struct tarn_sample {
    float height;       /* of the surface */
    tarn_vec3 normal;   /* of unit length */
    tarn_vec3 velocity; /* of the water at the surface */
    float depth;        /* from the surface to the bed; 0 where there is no water */
    float foam;         /* from 0 to 1 */
    uint32_t reserved[7];
} tarn_sample;

/* The water at `count` places, as its last step left it. Any number of threads may ask at once. */
TARN_API tarn_result tarn_water_sample(const tarn_water *water, const tarn_place *places,
                                       size_t count, tarn_sample *samples);

/* The water at a point under its surface. Over that, under the bed or on land, all but
 * `submergence` is 0. */
typedef struct tarn_depth_sample {
    float submergence; /* how far under the surface it is: negative above, and 0 on land */
    float pressure;    /* over the air's, in metres of water: multiply by density and gravity */
    tarn_vec3 velocity;
    tarn_vec3 acceleration;
    uint32_t reserved[8];
} tarn_depth_sample;

/* The wind's waves fade with depth, each by its own length. That sums their spectrum, which costs
 * as much as a few hundred samples of the surface. Wakes fade as a wave of 16 cells does. Grids,
 * pools and flows have only long waves, which reach the bed. */
TARN_API tarn_result tarn_water_sample_below(const tarn_water *water, const tarn_vec3 *points,
                                             size_t count, tarn_depth_sample *samples);

/* Finds where a ray first meets the surface, from above or below, within `reach` lengths of
 * `direction`; and how many lengths away that is. It may pass through a crest that is narrower than
 * a 2000th of its whole length. Errors: TARN_ERROR_MISS. */
TARN_API tarn_result tarn_water_cast_ray(const tarn_water *water, tarn_vec3 origin,
                                         tarn_vec3 direction, float reach, float *distance);

/* The wind 10 metres up. Only a world, an ocean and a sea have one. */
TARN_API tarn_vec3 tarn_water_wind(const tarn_water *water);

/* Moves the origin, as a game does when it recentres its world. The water stays where it is. */
TARN_API tarn_result tarn_water_set_origin(tarn_water *water, tarn_position origin);

/* Where the origin is in the world. */
TARN_API tarn_position tarn_water_origin(const tarn_water *water);

/* Puts the middle of the still surface at a place in the world. The waves go with it. */
TARN_API tarn_result tarn_water_set_position(tarn_water *water, tarn_position middle);

/* Where the middle of the still surface is in the world: the place to draw it at. */
TARN_API tarn_position tarn_water_position(const tarn_water *water);

#ifdef __cplusplus
}
#endif

#endif
