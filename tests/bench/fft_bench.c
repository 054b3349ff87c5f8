/* Our Fourier transform against FFTW's, and the ocean's costs in transforms. FFTW is under the GPL,
 * so this is a program of its own. */
#include "../../src/sim/spectral/fft.h"

#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/tarn.h>
#include <time.h>

enum { SIZE = 256, PLACES = 1000, ROUNDS = 201, REPEATS = 6 };
enum { FFTW, FFTW_APART, OURS, STEP, SCATTERED, GATHERED, CASES };

static struct {
    tarn_fft fft;
    tarn_complex_plane plane;
    fftwf_plan plans[2];
    tarn_ocean *ocean;
    tarn_place places[REPEATS][2][PLACES];
    tarn_sample samples[PLACES];
} bench;

static double milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 100000) * 1e3 + (double)now.tv_nsec / 1e6;
}

static void run(int which, int repeat)
{
    if (which <= FFTW_APART)
        fftwf_execute(bench.plans[which]);
    else if (which == OURS)
        tarn_fft_inverse(&bench.fft, bench.plane, SIZE / 2);
    else if (which == STEP)
        tarn_ocean_step(bench.ocean, 1);
    else
        tarn_water_sample(tarn_ocean_water(bench.ocean), bench.places[repeat][which == GATHERED],
                          PLACES, bench.samples);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The same small numbers for both, which a round's transforms leave finite. */
static void fill(fftwf_complex *theirs, tarn_random *random)
{
    for (int i = 0; i < SIZE * SIZE; i++) {
        const ptrdiff_t at = i / SIZE * bench.fft.plan.stride + i % SIZE;
        theirs[i][0] = bench.plane.re[at] = tarn_random_between(random, -1e-6f, 1e-6f);
        theirs[i][1] = bench.plane.im[at] = tarn_random_between(random, -1e-6f, 1e-6f);
    }
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (int i = 0; i < 2 * PLACES; i++) {
            const float reach = i % 2 ? 50 : 5000;
            bench.places[repeat][i % 2][i / 2] =
                (tarn_place){tarn_random_between(random, -reach, reach),
                             tarn_random_between(random, -reach, reach)};
        }
}

int main(void)
{
    tarn_runtime runtime;
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 12;
    if (tarn_runtime_adopt(&def.runtime, &runtime) != TARN_OK ||
        tarn_ocean_create(&def, &bench.ocean) != TARN_OK)
        return 1;
    tarn_fft_prepare(&bench.fft, SIZE, &runtime);
    bench.plane.re = tarn_allocate(&runtime, 2 * tarn_fft_floats(&bench.fft), sizeof(float));
    fftwf_complex *theirs = fftwf_alloc_complex((size_t)2 * SIZE * SIZE);
    if (!bench.plane.re || !theirs)
        return 1;
    bench.plane.im = bench.plane.re + tarn_fft_floats(&bench.fft);
    for (ptrdiff_t i = 0; i < 2; i++)
        bench.plans[i] = fftwf_plan_dft_2d(SIZE, SIZE, theirs, theirs + i * SIZE * SIZE,
                                           FFTW_BACKWARD, FFTW_MEASURE);

    static double times[CASES][ROUNDS];
    tarn_random random = tarn_random_seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        fill(theirs, &random);
        for (int which = 0; which < CASES; which++) {
            run(which, 0);
            const double start = milliseconds();
            for (int repeat = 1; repeat < REPEATS; repeat++)
                run(which, repeat);
            times[which][round] = (milliseconds() - start) / (REPEATS - 1);
        }
    }
    static const char *const names[CASES] = {"FFTW, 256² complex, `FFTW_MEASURE`, in place",
                                             "The same, out of place",
                                             "Tarn's transform",
                                             "An ocean's step",
                                             "1,000 samples, over 10 km",
                                             "1,000 samples, over 100 m"};
    printf("| On one thread | ms | × FFTW's better | × Tarn's transform |\n|---|---|---|---|\n");
    for (int which = 0; which < CASES; which++)
        qsort(times[which], ROUNDS, sizeof(double), compare);
    for (int which = 0; which < CASES; which++) {
        const double median = times[which][ROUNDS / 2];
        printf("| %s | %.3f | %.2f | %.2f |\n", names[which], median,
               median / fmin(times[FFTW][ROUNDS / 2], times[FFTW_APART][ROUNDS / 2]),
               median / times[OURS][ROUNDS / 2]);
    }
    fftwf_destroy_plan(bench.plans[FFTW]);
    fftwf_destroy_plan(bench.plans[FFTW_APART]);
    fftwf_free(theirs);
    tarn_release(&runtime, bench.plane.re);
    tarn_ocean_destroy(bench.ocean);
    return 0;
}
