/* The volume that a moving shape sweeps in a step, on a coarse lattice around the shape. */
#ifndef TARN_SIM_WATER_DISPLACEMENT_H
#define TARN_SIM_WATER_DISPLACEMENT_H

#include "wetting.h"

enum { TARN_SWEPT_REACH = 8, TARN_SWEPT_NODES = 2 * TARN_SWEPT_REACH + 1 };

typedef struct tarn_swept {
    tarn_face_listener listener;
    const tarn_wetting *wetting;
    float spacing;    /* in metres; its middle node is over the shape's origin */
    float reach;      /* in spacings: the radius of influence */
    float wave_depth; /* faces deeper than this make few waves */
    float volumes[TARN_SWEPT_NODES][TARN_SWEPT_NODES];
} tarn_swept;

void tarn_swept_gather(tarn_swept *nodes, const tarn_wetting *wetting, float cell_size);

/* Separable B-spline interpolation of the height change: first to a line at z, then to x on that
 * line. x and z are in spacings from the middle node. */
void tarn_swept_line(const tarn_swept *nodes, double z, float per_volume,
                     float line[TARN_SWEPT_NODES]);
float tarn_swept_rise(const float line[TARN_SWEPT_NODES], double x);

#endif
