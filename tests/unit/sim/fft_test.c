/* The Fourier transform, against its definition. */
#include "../../../src/sim/spectral/fft.h"
#include "check.h"

typedef struct square {
    tarn_runtime runtime;
    tarn_fft fft;
    tarn_complex_plane plane;
} square;

/* Noise, in the columns within `band` of 0. Null if the processor lacks the instructions. */
static square *noise(int size, int band, tarn_runtime runtime)
{
    square *made = must_allocate(1, sizeof *made);
    if (tarn_runtime_adopt(&runtime, &made->runtime) != TARN_OK) {
        free(made);
        return NULL;
    }
    tarn_fft_prepare(&made->fft, size, &made->runtime);
    made->plane.re = must_allocate(2 * tarn_fft_floats(&made->fft), sizeof(float));
    made->plane.im = made->plane.re + tarn_fft_floats(&made->fft);
    tarn_random random = tarn_random_seeded((uint64_t)size);
    for (int z = 0; z < size; z++) {
        for (int x = size - band; x < size + band; x++) {
            made->plane.re[z * made->fft.plan.stride + x % size] =
                tarn_random_between(&random, -1, 1);
            made->plane.im[z * made->fft.plan.stride + x % size] =
                tarn_random_between(&random, -1, 1);
        }
    }
    return made;
}

static void discard(square *used)
{
    free(used->plane.re);
    free(used);
}

TEST(every_size_gives_the_sum_of_its_modes)
{
    for (int size = TARN_FFT_MIN; size <= TARN_FFT_MAX; size *= 2) {
        const int band = size > 256 ? 16 : size / 2;
        square *given = noise(size, band, (tarn_runtime){0}),
               *got = noise(size, band, (tarn_runtime){0});
        const ptrdiff_t stride = got->fft.plan.stride;
        tarn_fft_inverse(&got->fft, got->plane, band);
        tarn_random random = tarn_random_seeded(7);
        for (int trial = 0; trial < 6; trial++) {
            const int x = tarn_random_below(&random, size), z = tarn_random_below(&random, size);
            double re = 0, im = 0;
            for (int v = 0; v < size; v++) {
                for (int u = size - band; u < size + band; u++) {
                    const double angle = 2 * PI * ((u * x + v * z) % size) / size;
                    const ptrdiff_t at = v * stride + u % size;
                    re += given->plane.re[at] * cos(angle) - given->plane.im[at] * sin(angle);
                    im += given->plane.re[at] * sin(angle) + given->plane.im[at] * cos(angle);
                }
            }
            assert_near(got->plane.re[z * stride + x], re, 1e-6 * size);
            assert_near(got->plane.im[z * stride + x], im, 1e-6 * size);
        }
        discard(given);
        discard(got);
    }
}

TEST(forward_undoes_inverse)
{
    square *given = noise(64, 32, (tarn_runtime){0}), *got = noise(64, 32, (tarn_runtime){0});
    tarn_fft_inverse(&got->fft, got->plane, 32);
    tarn_fft_forward(&got->fft, got->plane);
    for (size_t i = 0; i < 2 * tarn_fft_floats(&got->fft); i++)
        assert_near(got->plane.re[i] / (64 * 64), given->plane.re[i], 1e-6);
    discard(given);
    discard(got);
}

TEST(every_instruction_set_and_any_threads_give_the_same_bits)
{
    square *wanted = noise(512, 256, (tarn_runtime){.simd = TARN_SIMD_SCALAR});
    tarn_fft_inverse(&wanted->fft, wanted->plane, 256);
    for (tarn_simd simd = TARN_SIMD_SCALAR; simd <= TARN_SIMD_AVX512; simd++) {
        int calls = 0;
        square *got =
            noise(512, 256, (tarn_runtime){.tasks = {backwards_for, &calls, 3}, .simd = simd});
        if (!got)
            continue;
        tarn_fft_inverse(&got->fft, got->plane, 256);
        assert_int_equal(calls, 2);
        assert_memory_equal(got->plane.re, wanted->plane.re,
                            2 * tarn_fft_floats(&got->fft) * sizeof(float));
        discard(got);
    }
    discard(wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_gives_the_sum_of_its_modes),
        cmocka_unit_test(forward_undoes_inverse),
        cmocka_unit_test(every_instruction_set_and_any_threads_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
