/* The baselines: each method written the obvious way, in scalar loops built at -O2. */
#ifndef TARN_TESTS_BENCH_PLAIN_H
#define TARN_TESTS_BENCH_PLAIN_H

#include <tarn/waves.h>

/* A baseline gets the threads that Tarn gets: each takes a band of rows, or a share of the work. */
typedef void plain_band(void *job, int band, int first, int end);
void plain_in_bands(tarn_tasks tasks, int count, plain_band *work, void *job);

/* Each array is (side + 2) squared, with the ring. */
struct plain_water {
    int side;
    float *current;
    float *previous;
    tarn_vec3 *normals;
    float *seams; /* a row for each thread */
    float damping;
};

/* The rule, then an element-wise swap with a normalised cross product. */
void plain_step(struct plain_water *water, tarn_tasks tasks);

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
void plain_ripple(struct plain_picture *picture, float damping, tarn_tasks tasks);

/* Lengths are in cells, from the middle of the field. */
struct plain_swarm {
    tarn_particle *particles;
    int count;
    float stride, radius;
    int side;
    float *fields; /* side squared for each thread; the first gets the sum */
};

/* Moves each particle on, and adds its bump to every cell that it reaches. */
void plain_particles(struct plain_swarm *swarm, tarn_tasks tasks);

#endif
