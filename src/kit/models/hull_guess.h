/* Reads from a boat's form which way up it is, which end is its bow, and how deep it should lie. */
#ifndef TARN_KIT_MODELS_HULL_GUESS_H
#define TARN_KIT_MODELS_HULL_GUESS_H

#include "io/model/mesh_file.h"

#include <cglm/struct.h>

enum direction { DIRECTION_AUTO, PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z };

#define DIRECTION_NAMES "auto", "+x", "-x", "+y", "-y", "+z", "-z"

static inline int direction_axis(enum direction direction)
{
    return ((int)direction - 1) / 2;
}

tarn_vec3 direction_vector(enum direction direction);

/* In the model's own axes. */
struct bearings {
    enum direction up, bow;
};

/* Fills in those that are DIRECTION_AUTO. In doubt it takes y as up, and the bow to be toward the
 * positive end. The bounds are the model's own, with the spars that its shape leaves out. */
struct bearings hull_guess_bearings(const tarn_shape *shape, const vec3s bounds[2],
                                    enum mesh_up convention, struct bearings given);

/* The rest are for a shape with y up. The height at which its hull ends and its cabins begin. */
float hull_guess_deck(const tarn_shape *shape);

/* A density that gives it a believable draft. */
float hull_guess_density(const tarn_shape *shape);

#endif
