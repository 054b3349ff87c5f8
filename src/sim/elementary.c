/* Each function does an exact range reduction, then sums a Taylor series until the terms are below
 * double precision. */
#include "elementary.h"

#include <math.h>
#include <stdint.h>
#include <string.h>
#include <tarn/elementary.h>

static const double pi = 3.14159265358979323846, ln2 = 0.69314718055994530942;

/* Cody-Waite range reduction: the leading parts have so few bits that their multiples are exact. */
static const double half_pi_parts[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double ln2_parts[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

static inline double polynomial(const double *coefficients, int count, double x)
{
    double sum = coefficients[count - 1];
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + coefficients[i];
    return sum;
}

/* sin(x + quarters * pi / 2) */
static double sine(double x, unsigned quarters)
{
    static const double odd[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,         1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
    static const double even[] = {
        -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
        -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    if (!(fabs(x) < 1e9))
        x = fmod(x, 2 * pi);
    if (isnan(x))
        return x;
    const int quadrant = (int)(x * (2 / pi) + (x < 0 ? -0.5 : 0.5));
    for (int i = 0; i < COUNT(half_pi_parts); i++)
        x -= quadrant * half_pi_parts[i];
    quarters += (unsigned)quadrant;
    const double square = x * x;
    const double value = quarters & 1 ? 1 + square * polynomial(even, COUNT(even), square)
                                      : x + x * square * polynomial(odd, COUNT(odd), square);
    return quarters & 2 ? -value : value;
}

double tarn_sin(double x)
{
    return sine(x, 0);
}

double tarn_cos(double x)
{
    return sine(x, 1);
}

static const double atanh_terms[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                     1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};

/* The sum of x^k / (2k + 1), which gives both atan and atanh. For |x| up to 0.04. */
static double atanh_series(double x)
{
    return polynomial(atanh_terms, COUNT(atanh_terms), x);
}

double tarn_atan2(double y, double x)
{
    const double abs_x = fabs(x), abs_y = fabs(y);
    const bool steep = abs_y > abs_x;
    double tangent = abs_y == abs_x ? (abs_y > 0 ? 1 : 0) : steep ? abs_x / abs_y : abs_y / abs_x;
    for (int i = 0; i < 2; i++) /* halves the angle */
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double angle = 4 * tangent * atanh_series(-tangent * tangent);
    if (steep)
        angle = pi / 2 - angle;
    return copysign(signbit(x) ? pi - angle : angle, y);
}

static const double exp_terms[] = {1,
                                   1.0 / 2,
                                   1.0 / 6,
                                   1.0 / 24,
                                   1.0 / 120,
                                   1.0 / 720,
                                   1.0 / 5040,
                                   1.0 / 40320,
                                   1.0 / 362880,
                                   1.0 / 3628800,
                                   1.0 / 39916800,
                                   1.0 / 479001600,
                                   1.0 / 6227020800};

/* e^x * 2^exponent, for |x| up to half of ln 2. */
static double scaled_exponential(double x, double exponent)
{
    if (!(fabs(exponent) < 1100))
        return isnan(exponent) ? exponent : exponent > 0 ? INFINITY : 0;
    return ldexp(1 + x * polynomial(exp_terms, COUNT(exp_terms), x), (int)exponent);
}

double tarn_exp(double x)
{
    const double exponent = floor(x / ln2 + 0.5);
    return scaled_exponential(x - exponent * ln2_parts[0] - exponent * ln2_parts[1], exponent);
}

double tarn_exp2(double x)
{
    const double exponent = floor(x + 0.5);
    return scaled_exponential((x - exponent) * ln2, exponent);
}

double tarn_log(double x)
{
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        exponent--;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent * ln2_parts[0] +
           (exponent * ln2_parts[1] + 2 * ratio * atanh_series(ratio * ratio));
}

double tarn_pow(double x, double y)
{
    return y == 0 ? 1 : y == 1 ? x : tarn_exp(y * tarn_log(x));
}

static void polynomial_batch(const double *coefficients, int count, const double *restrict x,
                             double *restrict sums)
{
    for (int i = 0; i < TARN_POW_BATCH; i++)
        sums[i] = coefficients[count - 1];
    for (int term = count - 2; term >= 0; term--)
        for (int i = 0; i < TARN_POW_BATCH; i++)
            sums[i] = sums[i] * x[i] + coefficients[term];
}

void tarn_pow_batch(double x[TARN_POW_BATCH], double y)
{
    enum { COUNT = TARN_POW_BATCH, MANTISSA_BITS = 52, BIAS = 1023 };
    const uint64_t root_half = 0x3FE6A09E667F3BCDu, one = 0x3FF0000000000000u;
    double exponents[COUNT], reduced[COUNT], squares[COUNT], sums[COUNT];
    for (int i = 0; i < COUNT; i++) {
        uint64_t bits;
        memcpy(&bits, &x[i], sizeof bits);
        const uint64_t biased = (bits + (one - root_half)) >> MANTISSA_BITS;
        bits += one - (biased << MANTISSA_BITS);
        double mantissa;
        memcpy(&mantissa, &bits, sizeof bits);
        exponents[i] = (int)biased - BIAS;
        reduced[i] = (mantissa - 1) / (mantissa + 1);
        squares[i] = reduced[i] * reduced[i];
    }
    polynomial_batch(atanh_terms, COUNT(atanh_terms), squares, sums);
    for (int i = 0; i < COUNT; i++) {
        const double log = exponents[i] * ln2_parts[0] +
                           (exponents[i] * ln2_parts[1] + 2 * reduced[i] * sums[i]),
                     rounded = y * log / ln2 + 0.5, truncated = (int)rounded;
        exponents[i] = truncated - (truncated > rounded ? 1 : 0);
        reduced[i] = y * log - exponents[i] * ln2_parts[0] - exponents[i] * ln2_parts[1];
    }
    polynomial_batch(exp_terms, COUNT(exp_terms), reduced, sums);
    for (int i = 0; i < COUNT; i++) {
        const int biased = (int)exponents[i] + BIAS;
        const uint64_t bits = biased > 1 ? (uint64_t)biased << MANTISSA_BITS : 0;
        double scale;
        memcpy(&scale, &bits, sizeof bits);
        x[i] = (1 + reduced[i] * sums[i]) * scale;
    }
}

float tarn_hypotf(float x, float y)
{
    return (float)sqrt((double)x * x + (double)y * y);
}
