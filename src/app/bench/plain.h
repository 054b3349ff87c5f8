/* The baselines: each method written the obvious way, in scalar loops built at -O2. */
#ifndef TARN_APP_BENCH_PLAIN_H
#define TARN_APP_BENCH_PLAIN_H

#include <tarn/waves.h>

/* Each array is (side + 2) squared, with the ring. */
struct plain_water {
    int side;
    float *current;
    float *previous;
    tarn_vec3 *normals;
};

/* The rule, then an element-wise swap with a normalised cross product. */
void plain_step(const struct plain_water *water, float damping);

/* The grid's arrays are (columns + 2) by (rows + 2), with the ring. The pictures are opaque RGBA.
 */
struct plain_picture {
    int columns, rows;
    float *current;
    float *previous;
    int width, height;
    const uint8_t *source;
    uint8_t *target;
};

/* The 8-neighbour rule, then each pixel in turn: interpolated slopes, a bilinear sample, light. */
void plain_ripple(struct plain_picture *picture, float damping);

/* Moves each particle on, and adds its bump to every cell that it reaches. Lengths are in cells,
 * from the middle of the field. */
void plain_particles(tarn_particle *particles, size_t count, float stride, float radius, int side,
                     float *field);

#endif
