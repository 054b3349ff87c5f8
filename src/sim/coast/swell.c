/* The wind's waves: a few deep-water sines, each sin(a + b) split into a row and a column. */
#include "../kernels.h"
#include "surface.h"

typedef struct swell {
    float length, heading;
} swell;

static const swell swells[] = {{17, 0.3f},    {11.3f, -0.35f}, {8.1f, 0.85f},
                               {6.2f, 0.05f}, {4.6f, -0.8f},   {3.7f, 0.55f}};
enum { SWELLS = sizeof swells / sizeof *swells };
_Static_assert((int)SWELLS == (int)TARN_SWELLS, "the kernel has as many");

static const float slope_per_wind = 0.0045f;
static const float shelter = 5,
                   open_water =
                       20; /* metres over which they die at land, and at the field's edge */

bool tarn_sea_prepare_swell(tarn_sea_surface *sea)
{
    const tarn_waves *waves = sea->waves;
    const int width = waves->def.width;
    const float cell = waves->def.cell_size;
    sea->swell_rows =
        tarn_allocate(&sea->runtime, 2 * (size_t)SWELLS * (size_t)width, sizeof(float));
    for (int i = 0; sea->swell_rows && i < SWELLS * width; i++) {
        const swell wave = swells[i / width];
        const float number = 2 * TARN_PI / wave.length,
                    angle = number * tarn_cosf(wave.heading) * (float)(i % width) * cell;
        const float amplitude = wave.length > 4 * cell ? slope_per_wind / number : 0;
        sea->swell_rows[i] = amplitude * tarn_sinf(angle);
        sea->swell_rows[SWELLS * width + i] = amplitude * tarn_cosf(angle);
    }
    for (int z = 0; z < waves->def.height; z++) {
        for (int x = 0; x < width; x++) {
            const float across = ((float)x + 0.5f) * cell - waves->half_x,
                        down = ((float)z + 0.5f) * cell - waves->half_z;
            const float from_edge =
                minf(waves->half_x - fabsf(across), waves->half_z - fabsf(down)) /
                minf(open_water, waves->half_x / 4);
            const float from_land =
                sea->shore.distances
                    ? 0.4f + tarn_shore_distance(sea->shore, across, down) / shelter
                    : 1;
            sea->exposure[z * sea->stride + x] = clamp(minf(from_edge, from_land), 0, 1);
        }
    }
    return sea->swell_rows != NULL;
}

void tarn_sea_add_swell(tarn_sea_surface *sea)
{
    const tarn_waves_def *def = &sea->waves->def;
    const tarn_kernels *kernels = tarn_kernels_for(sea->runtime.simd);
    double along_z[SWELLS], passed[SWELLS];
    for (int i = 0; i < SWELLS; i++) {
        const double number = 2 * TARN_PI / swells[i].length;
        along_z[i] = number * tarn_sinf(swells[i].heading);
        passed[i] = sqrt(TARN_GRAVITY * number) * (double)sea->steps * def->step_seconds;
    }
    for (int z = 0; z < def->height && sea->wind > 0; z++) {
        float weights[2 * SWELLS];
        for (int i = 0; i < SWELLS; i++) {
            const float angle =
                (float)fmod(along_z[i] * z * def->cell_size - passed[i] + 2.4 * i, 2 * TARN_PI);
            weights[i] = sea->wind * tarn_cosf(angle);
            weights[SWELLS + i] = sea->wind * tarn_sinf(angle);
        }
        kernels->add_swell(sea->swell_rows, weights, sea->exposure + z * sea->stride, def->width,
                           sea->current + z * sea->stride);
    }
}
