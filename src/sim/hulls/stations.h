/* Sharing a face among equal slices of a hull. */
#ifndef TARN_SIM_HULLS_STATIONS_H
#define TARN_SIM_HULLS_STATIONS_H

#include "../shapes/cut.h"

enum { TARN_STATIONS = 24 };

/* `count` slices of one thickness, from `low` along a unit vector. */
typedef struct tarn_slicing {
    tarn_vec3 axis;
    float low, thickness;
    int count; /* up to TARN_STATIONS */
} tarn_slicing;

typedef struct tarn_slices {
    int first, end;
    float fractions[TARN_STATIONS]; /* of a triangle's area, in the slices from `first` to `end` */
} tarn_slices;

/* The end slices also get all that is beyond them. */
void tarn_slice_triangle(const tarn_slicing *slicing, const tarn_vec3 corners[3],
                         tarn_slices *slices);

/* Gets one of a face's triangles, counted from 0, and returns its normal times its area. */
static inline tarn_vec3 tarn_face_triangle(const tarn_wet_face *face, int index,
                                           tarn_vec3 corners[3])
{
    corners[0] = face->corners[0];
    corners[1] = face->corners[index + 1];
    corners[2] = face->corners[index + 2];
    return vec_scale(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])),
                     0.5f);
}

#endif
