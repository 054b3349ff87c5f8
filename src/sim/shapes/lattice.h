/* Voxelisation of a mesh by casting rays along the lines of a lattice. It classifies points as
 * inside without needing a closed mesh, and a wrap is contoured from it. */
#ifndef TARN_SIM_SHAPES_LATTICE_H
#define TARN_SIM_SHAPES_LATTICE_H

#include "solid.h"

enum { TARN_LATTICE_SIDE = 36 }; /* the maximum; even, so no line lies on a plane of symmetry */

/* A line's first and last intersections with the mesh, within some interval. */
typedef struct tarn_hits {
    bool any;
    float at[2];
    tarn_vec3 normals[2];
} tarn_hits;

typedef struct tarn_lattice_point {
    tarn_hits edges[3]; /* from here to the next point along each axis */
    int winding;        /* the winding number, for a closed mesh */
    bool inside;
} tarn_lattice_point;

typedef struct tarn_lattice {
    int side;
    float planes[3][TARN_LATTICE_SIDE]; /* ascending; the outermost are never inside */
    tarn_hits lines[3][TARN_LATTICE_SIDE * TARN_LATTICE_SIDE];
    tarn_lattice_point points[TARN_LATTICE_SIDE * TARN_LATTICE_SIDE * TARN_LATTICE_SIDE];
} tarn_lattice;

typedef enum tarn_inside_rule {
    TARN_INSIDE_WINDING,  /* in any part of a closed mesh */
    TARN_INSIDE_ENCLOSED, /* the mesh lies in five of the six directions from it */
    TARN_INSIDE_HULL,     /* or below, to both sides, and ahead or astern */
    TARN_INSIDE_BETWEEN   /* or on both sides along any axis */
} tarn_inside_rule;

static inline int tarn_lattice_index(const tarn_lattice *lattice, const int at[3])
{
    return (at[2] * lattice->side + at[1]) * lattice->side + at[0];
}

/* Spaces TARN_LATTICE_SIDE planes per axis evenly over the mesh, and casts the rays. */
void tarn_lattice_trace_uniform(tarn_lattice *lattice, tarn_mesh mesh);

/* Spaces `side` planes per axis over the inside points, more densely where there are more points,
 * and casts the rays again. */
void tarn_lattice_trace_adaptive(tarn_lattice *lattice, tarn_mesh mesh, int side);

/* Marks the points that are inside, and counts them. */
int tarn_lattice_fill(tarn_lattice *lattice, tarn_inside_rule rule);

/* wrap.c. A closed surface round the points that are inside. Release it even if that failed. */
bool tarn_lattice_wrap(const tarn_runtime *runtime, const tarn_lattice *lattice, tarn_solid *wrap);

#endif
