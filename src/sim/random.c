/* PCG-XSH-RR, from O'Neill, "PCG: A Family of Simple Fast Space-Efficient Statistically Good
 * Algorithms for Random Number Generation" (2014). Recordings depend on this exact sequence. */
#include <tarn/random.h>

static const uint64_t multiplier = 6364136223846793005U;
static const uint64_t increment = 109; /* stream 54, for which the paper's demo prints values */

tarn_random tarn_random_seeded(uint64_t seed)
{
    return (tarn_random){(increment + seed) * multiplier + increment};
}

uint32_t tarn_random_bits(tarn_random *random)
{
    if (!random)
        return 0;
    const uint64_t state = random->state;
    random->state = state * multiplier + increment;
    const uint32_t xorshifted = (uint32_t)((state ^ (state >> 18)) >> 27);
    const uint32_t rotation = (uint32_t)(state >> 59);
    return (xorshifted >> rotation) | (xorshifted << ((32 - rotation) & 31));
}

int tarn_random_below(tarn_random *random, int limit)
{
    if (limit <= 0)
        return 0;
    return (int)(((uint64_t)tarn_random_bits(random) * (uint64_t)limit) >> 32);
}

float tarn_random_between(tarn_random *random, float low, float high)
{
    const float fraction = (float)(tarn_random_bits(random) >> 8) * 0x1p-24f;
    return low + (high - low) * fraction;
}
