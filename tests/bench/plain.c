#include "plain.h"

#include <math.h>
#include <string.h>

struct bands {
    plain_band *work;
    void *job;
    int count, threads;
};

static int band_start(int count, int threads, int band)
{
    return (int)((int64_t)count * band / threads);
}

static void run_band(void *context, size_t index)
{
    const struct bands *bands = context;
    const int band = (int)index;
    bands->work(bands->job, band, band_start(bands->count, bands->threads, band),
                band_start(bands->count, bands->threads, band + 1));
}

void plain_in_bands(tarn_tasks tasks, int count, plain_band *work, void *job)
{
    struct bands bands = {work, job, count, tasks.workers};
    if (tasks.workers > 1)
        tasks.parallel_for(run_band, &bands, (size_t)tasks.workers, tasks.context);
    else
        work(job, 0, 0, count);
}

static void apply_rule(void *job, int band, int first, int end)
{
    (void)band;
    const struct plain_water water = *(struct plain_water *)job;
    const ptrdiff_t stride = water.side + 2;
    float *current = water.current, *previous = water.previous;
    for (int z = first + 1; z <= end; z++) {
        for (int x = 1; x <= water.side; x++) {
            const ptrdiff_t i = z * stride + x;
            const float sum =
                current[i - 1] + current[i + 1] + current[i - stride] + current[i + stride];
            previous[i] = (sum / 2 - previous[i]) * water.damping;
        }
    }
}

static void swap_and_light(void *job, int band, int first, int end)
{
    const struct plain_water water = *(struct plain_water *)job;
    const ptrdiff_t stride = water.side + 2;
    float *current = water.current, *previous = water.previous;
    for (int z = first + 1; z <= end; z++) {
        const float *below = z < end ? previous + (z + 1) * stride : water.seams + band * stride;
        for (int x = 1; x <= water.side; x++) {
            const ptrdiff_t i = z * stride + x;
            const float newest = previous[i];
            previous[i] = current[i];
            current[i] = newest;

            const float across = current[i - 1] - newest, along = newest - below[x];
            const float length = sqrtf(across * across + 1 + along * along);
            water.normals[i] = (tarn_vec3){across / length, 1 / length, along / length};
        }
    }
}

void plain_step(struct plain_water *water, tarn_tasks tasks)
{
    const ptrdiff_t stride = water->side + 2;
    plain_in_bands(tasks, water->side, apply_rule, water);
    /* A band's last normals need the row below, which its neighbour is about to swap. */
    for (int band = 0; band < tasks.workers; band++)
        memcpy(water->seams + band * stride,
               water->previous + (band_start(water->side, tasks.workers, band + 1) + 1) * stride,
               (size_t)stride * sizeof(float));
    plain_in_bands(tasks, water->side, swap_and_light, water);
}

static float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static float bilinear(float a, float b, float c, float d, float across, float down)
{
    const float upper = a + (b - a) * across, lower = c + (d - c) * across;
    return upper + (lower - upper) * down;
}

static void draw_pixel(const struct plain_picture *picture, int x, int y, float zoom_x,
                       float zoom_y)
{
    const ptrdiff_t stride = picture->columns + 2;
    const float u = clamp(((float)x + 0.5f) / zoom_x - 0.5f, 0, (float)picture->columns - 1.0001f);
    const float v = clamp(((float)y + 0.5f) / zoom_y - 0.5f, 0, (float)picture->rows - 1.0001f);
    const float *h = picture->current + ((int)v + 1) * stride + (int)u + 1, *g = h + stride;
    const float fu = u - (float)(int)u, fv = v - (float)(int)v;
    const float dx = bilinear(h[0] - h[1], h[1] - h[2], g[0] - g[1], g[1] - g[2], fu, fv);
    const float dy =
        bilinear(h[0] - g[0], h[1] - g[1], g[0] - g[stride], g[1] - g[stride + 1], fu, fv);

    const float s = clamp((float)x + dx / 8 * zoom_x, 0, (float)picture->width - 1.001f);
    const float t = clamp((float)y + dy / 8 * zoom_y, 0, (float)picture->height - 1.001f);
    const uint8_t *upper = picture->source + 4 * ((int)t * picture->width + (int)s),
                  *lower = upper + 4 * picture->width;
    uint8_t *pixel = picture->target + 4 * (y * picture->width + x);
    for (int i = 0; i < 3; i++) {
        const float colour = bilinear(upper[i], upper[i + 4], lower[i], lower[i + 4],
                                      s - (float)(int)s, t - (float)(int)t);
        pixel[i] = (uint8_t)clamp(colour * (128 - dx) / 128 + 0.5f, 0, 255);
    }
    pixel[3] = 255;
}

static void draw_rows(void *job, int band, int first, int end)
{
    (void)band;
    const struct plain_picture *picture = job;
    const float zoom_x = (float)picture->width / (float)picture->columns,
                zoom_y = (float)picture->height / (float)picture->rows;
    for (int y = first; y < end; y++)
        for (int x = 0; x < picture->width; x++)
            draw_pixel(picture, x, y, zoom_x, zoom_y);
}

void plain_ripple(struct plain_picture *picture, float damping, tarn_tasks tasks)
{
    const ptrdiff_t stride = picture->columns + 2;
    float *next = picture->previous;
    for (int z = 1; z <= picture->rows; z++) {
        for (int x = 1; x <= picture->columns; x++) {
            const float *h = picture->current + z * stride + x;
            const float sum = h[-stride - 1] + h[-stride] + h[-stride + 1] + h[-1] + h[1] +
                              h[stride - 1] + h[stride] + h[stride + 1];
            next[z * stride + x] = (sum / 4 - next[z * stride + x]) * damping;
        }
    }
    picture->previous = picture->current;
    picture->current = next;
    plain_in_bands(tasks, picture->height, draw_rows, picture);
}

static void splat(void *job, int band, int first, int end)
{
    const struct plain_swarm *swarm = job;
    const int side = swarm->side;
    const float last = (float)side - 1, stride = swarm->stride, radius = swarm->radius;
    float *field = swarm->fields + (ptrdiff_t)band * side * side;
    for (int i = 0; i < side * side; i++)
        field[i] = 0;
    for (tarn_particle *particle = swarm->particles + first; particle < swarm->particles + end;
         particle++) {
        particle->x += particle->direction_x * stride;
        particle->z += particle->direction_z * stride;
        const float x = particle->x + last / 2, z = particle->z + last / 2;
        const int left = (int)clamp(x - radius + 1, 0, last),
                  right = (int)clamp(x + radius, 0, last);
        const int top = (int)clamp(z - radius + 1, 0, last),
                  bottom = (int)clamp(z + radius, 0, last);
        for (int row = top; row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                const float dx = (float)column - x, dz = (float)row - z,
                            distance = sqrtf(dx * dx + dz * dz);
                if (distance < radius)
                    field[row * side + column] +=
                        particle->amplitude / 2 * (1 + cosf(3.14159265f * distance / radius));
            }
        }
    }
}

void plain_particles(struct plain_swarm *swarm, tarn_tasks tasks)
{
    const ptrdiff_t cells = (ptrdiff_t)swarm->side * swarm->side;
    plain_in_bands(tasks, swarm->count, splat, swarm);
    for (int band = 1; band < tasks.workers; band++)
        for (ptrdiff_t i = 0; i < cells; i++)
            swarm->fields[i] += swarm->fields[band * cells + i];
}
