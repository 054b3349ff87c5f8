/* The uniform cubic B-spline, which the ocean and the ripples use to sample between cells. */
#ifndef TARN_SIM_SPECTRAL_SPLINE_H
#define TARN_SIM_SPECTRAL_SPLINE_H

#include <math.h>

/* The basis matrix: element [i][j] is the coefficient of t^i in cell j's weight. */
static const float tarn_spline_powers[4][4] = {{1.0f / 6, 4.0f / 6, 1.0f / 6, 0},
                                               {-0.5f, 0, 0.5f, 0},
                                               {0.5f, -1, 0.5f, 0},
                                               {-1.0f / 6, 0.5f, -0.5f, 1.0f / 6}};

/* The weights of four cells, and their derivatives, `t` of the way from the second to the third. */
typedef struct tarn_spline {
    float weights[4], slopes[4];
} tarn_spline;

static inline tarn_spline tarn_spline_at(float t)
{
    const float(*powers)[4] = tarn_spline_powers;
    tarn_spline spline;
    for (int i = 0; i < 4; i++) {
        spline.weights[i] =
            powers[0][i] + t * (powers[1][i] + t * (powers[2][i] + t * powers[3][i]));
        spline.slopes[i] = powers[1][i] + t * (2 * powers[2][i] + t * (3 * powers[3][i]));
    }
    return spline;
}

/* The four cells that a place depends on, and their weights. */
typedef struct tarn_spline_taps {
    int first;
    float weights[4];
} tarn_spline_taps;

static inline tarn_spline_taps tarn_spline_taps_at(float cell)
{
    const float whole = floorf(cell);
    const tarn_spline spline = tarn_spline_at(cell - whole);
    return (tarn_spline_taps){
        (int)whole - 1,
        {spline.weights[0], spline.weights[1], spline.weights[2], spline.weights[3]}};
}

#endif
