/* What a shape keeps for floating and colliding. */
#ifndef TARN_SIM_SHAPES_SHAPE_H
#define TARN_SIM_SHAPES_SHAPE_H

#include "solid.h"

enum { TARN_MAX_PROBES = 160, TARN_FIELD_SIDE = 24, TARN_HULL_TRIANGLES = 1200 };

struct tarn_shape {
    tarn_runtime runtime;
    tarn_shape_kind kind; /* an uneven sphere or capsule counts as a mesh */
    tarn_shape_info info;
    uint64_t fingerprint; /* identifies it in a snapshot */
    matrix inverse_inertia;
    float area;
    tarn_solid surface;
    tarn_solid hull; /* for the water: few triangles, same volume and centroid */

    /* Shapes collide by testing one's probe points against the other's signed distance. A sphere or
     * capsule is all points within `rounding` of the segment from -core to core. Its probes lie on
     * that segment, and have radius `rounding`. */
    tarn_vec3 core;
    float rounding;
    tarn_vec3 probes[TARN_MAX_PROBES];
    int probe_count;
    float *field; /* a mesh's signed distance field */
    tarn_vec3 field_low, field_cell;
};

static inline bool tarn_shape_can_centre(const tarn_shape *shape, tarn_vec3 centre_of_mass)
{
    return within(vec_length(centre_of_mass), 0, 4 * shape->info.radius);
}

/* fit.c. Makes a closed solid of the welded mesh that is its surface. */
tarn_result tarn_shape_fit(tarn_shape *shape, tarn_mesh_fit fit);

/* collider.c */
bool tarn_shape_make_collider(tarn_shape *shape);

/* Signed distance from a point in the shape's axes to its surface; negative inside. */
float tarn_shape_distance(const tarn_shape *shape, tarn_vec3 point, tarn_vec3 *outward);

#endif
