/* A grid's heights prepared for the realistic look: in metres, extrapolated into the walls, and
 * with fine ripples where the water is disturbed. */
#ifndef TARN_SCENES_BASIN_LEVELS_H
#define TARN_SCENES_BASIN_LEVELS_H

#include "kit/world/wind_ripples.h"

struct levels_request {
    tarn_heights heights; /* row 0 is at the least z, unless `flipped` */
    bool flipped;
    float height_scale; /* to metres */
    float cell_size;
    float ripples; /* the strength of the fine ones, which are drawn but not simulated */
    double seconds;
};

/* What holds the water. */
struct basin_bounds {
    tarn_shore shore;
    float deck; /* its height over the still water */
    float depth;
};

/* Zero-initialise, and free when the walls change. */
struct levels {
    struct extent cells; /* the grid's, with a margin */
    float *heights;      /* owns the memory of both */
    float *shore;        /* each cell's distance from the wall */
    struct wind_ripples ripples;
    double ripple_loop; /* the period that their frequencies were rounded to */
};

/* Fills in the water's heights and ripples, and the frame's grid. */
bool levels_describe(struct scene *scene, struct levels *levels,
                     const struct levels_request *request, struct basin_bounds walls,
                     struct frame *frame, struct failure *failure);
void levels_free(struct levels *levels);

#endif
