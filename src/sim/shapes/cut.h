/* Cutting a closed mesh with a plane. */
#ifndef TARN_SIM_SHAPES_CUT_H
#define TARN_SIM_SHAPES_CUT_H

#include "solid.h"

/* The part of one triangle that is under the plane. */
typedef struct tarn_wet_face {
    tarn_vec3 corners[4];
    int corner_count; /* 3 or 4 */
    tarn_vec3 area;   /* the outward normal times the area */
    tarn_vec3 centre;
    bool at_waterline;
    tarn_vec3 from, to; /* its edge along the waterline */
} tarn_wet_face;

/* A callback for each wet face. A user embeds this as the first member of its context. */
typedef struct tarn_face_listener {
    void (*on_face)(struct tarn_face_listener *listener, const tarn_wet_face *face);
} tarn_face_listener;

/* tarn_face_divide subdivides a face into triangular patches, none much longer than `size`, and
 * calls this with each patch's centroid and area vector. */
typedef void tarn_patch_callback(tarn_face_listener *listener, tarn_vec3 middle, tarn_vec3 area);
void tarn_face_divide(const tarn_wet_face *face, float size, tarn_patch_callback *on_patch,
                      tarn_face_listener *listener);

/* Under the plane is where normal . point < offset. The listener may be null. */
tarn_cut tarn_solid_clip(const tarn_solid *solid, tarn_vec3 normal, float offset,
                         tarn_face_listener *listener);

#endif
