/* Seeded random numbers that are the same on every platform: O'Neill's PCG32. */
#ifndef TARN_RANDOM_H
#define TARN_RANDOM_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tarn_random {
    uint64_t state;
} tarn_random;

/* A generator at the start of the sequence for `seed`. */
TARN_API tarn_random tarn_random_seeded(uint64_t seed);

/* The next 32 bits. */
TARN_API uint32_t tarn_random_bits(tarn_random *random);

/* A whole number from 0 to limit - 1; 0 if limit is not positive. */
TARN_API int tarn_random_below(tarn_random *random, int limit);

/* A number from low to high, evenly spread. */
TARN_API float tarn_random_between(tarn_random *random, float low, float high);

#ifdef __cplusplus
}
#endif

#endif
