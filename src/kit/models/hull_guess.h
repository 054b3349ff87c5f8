/* Estimates from a boat's shape its up axis, which end is its bow, and its draft. */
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
struct hull_axes {
    enum direction up, bow;
};

/* Fills in the directions of `given` that are DIRECTION_AUTO. In doubt, y is up and the bow is at
 * the positive end. `bounds` are those of the full model, including the spars that `shape` leaves
 * out. */
struct hull_axes hull_guess_axes(const tarn_shape *shape, const vec3s bounds[2],
                                 enum mesh_up convention, struct hull_axes given);

/* The height at which the hull ends and the cabins begin. The shape must have y up. */
float hull_guess_deck(const tarn_shape *shape);

/* A relative density that gives a believable draft. The shape must have y up. */
float hull_guess_density(const tarn_shape *shape);

#endif
