/* tarn_flow's scheme as plain scalar loops over whole arrays, between four walls. */
#ifndef TARN_TESTS_BENCH_PLAIN_FLOW_H
#define TARN_TESTS_BENCH_PLAIN_FLOW_H

#include <tarn/tarn.h>

enum { PLAIN_FLOW_RING = 2, PLAIN_FLOW_PLANES = 21 };

/* Each plane has a ring of two cells, and points at the first cell inside it. */
struct plain_flow {
    int side;
    float ratio, friction, foam_kept, foam_gain;
    float *bed, *depth, *depth_error, *peak, *foam, *next_foam;
    float *velocity[2], *next[2], *flux[2];
    float *out[4];                            /* of each cell: west, east, north, south */
    float *midway, *slope[2], *forced, *kept; /* of one part of the velocity at a time */
    float fastest[64];                        /* in each band of rows */
};

/* `memory` is zeros, for PLAIN_FLOW_PLANES planes. */
void plain_flow_lay_out(struct plain_flow *flow, int side, float *memory);
void plain_flow_substep(struct plain_flow *flow, tarn_tasks tasks);

#endif
