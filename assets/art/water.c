/* The water's texture: the net of light that ripples throw on a shallow bed.
 *
 * Rays are bent by the slope of a sum of waves and counted where they land. Each wave fits the tile
 * a whole number of times and rays wrap round, so there is no seam. */
#include "art.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/random.h>

enum { SIDE = 512, RAYS_PER_PIXEL = 3, RAYS = SIDE * RAYS_PER_PIXEL, WAVES = 56 };

struct wave {
    int across, down; /* crests per tile */
    int phase;        /* in rays */
    vec2s bend;       /* pixels */
};

struct canvas {
    struct wave waves[WAVES];
    float sine[RAYS];
    float light[SIDE][SIDE];
    float glow[SIDE][SIDE];
    float scratch[SIDE][SIDE];
};

static void choose_waves(struct canvas *canvas)
{
    tarn_random random = tarn_random_seeded(11);
    for (int i = 0; i < WAVES; i++) {
        const float angle = GLM_PIf * ((float)i + tarn_random_between(&random, 0, 1)) / WAVES;
        const float crests = 3.5f * powf(3.4f, tarn_random_between(&random, 0, 1));
        const float bend = 19 / powf(crests, 1.1f);
        canvas->waves[i] = (struct wave){(int)lroundf(crests * cosf(angle)),
                                         (int)lroundf(crests * sinf(angle)),
                                         tarn_random_below(&random, RAYS),
                                         {{bend * cosf(angle), bend * sinf(angle)}}};
    }
    for (int i = 0; i < RAYS; i++)
        canvas->sine[i] = sinf(2 * GLM_PIf * (float)i / RAYS);
}

static void cast_ray(struct canvas *canvas, int x, int y)
{
    vec2s place = {{SIDE + (float)x / RAYS_PER_PIXEL, SIDE + (float)y / RAYS_PER_PIXEL}};
    for (const struct wave *wave = canvas->waves; wave < canvas->waves + WAVES; wave++) {
        const int phase = (wave->across * x + wave->down * y + wave->phase + 64 * RAYS) % RAYS;
        place = glms_vec2_muladds(wave->bend, canvas->sine[phase], place);
    }
    const int column = (int)place.x, row = (int)place.y;
    for (int down = 0; down < 2; down++)
        for (int across = 0; across < 2; across++)
            canvas->light[(row + down) % SIDE][(column + across) % SIDE] +=
                (1 - fabsf(place.x - (float)(column + across))) *
                (1 - fabsf(place.y - (float)(row + down))) / (RAYS_PER_PIXEL * RAYS_PER_PIXEL);
}

/* Blurs along rows and turns the result over, so two calls blur both ways. */
static void blur_and_turn(float from[SIDE][SIDE], float to[SIDE][SIDE])
{
    static const float weights[] = {1, 6, 15, 20, 15, 6, 1};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            to[x][y] = 0;
            for (int i = 0; i < 7; i++)
                to[x][y] += weights[i] / 64 * from[y][(x + i + SIDE - 3) % SIDE];
        }
    }
}

static void blur(struct canvas *canvas, float plane[SIDE][SIDE], int times)
{
    for (int i = 0; i < times; i++) {
        blur_and_turn(plane, canvas->scratch);
        blur_and_turn(canvas->scratch, plane);
    }
}

bool paint_water(struct image *image, struct failure *failure)
{
    if (!image_create(image, SIDE, SIDE, failure))
        return false;
    struct canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas)
        return fail_memory(failure);
    choose_waves(canvas);
    for (int y = 0; y < RAYS; y++)
        for (int x = 0; x < RAYS; x++)
            cast_ray(canvas, x, y);
    /* Sharp lines alone look like cracks. Light scattered round them makes them glow. */
    blur(canvas, canvas->light, 1);
    memcpy(canvas->glow, canvas->light, sizeof canvas->glow);
    blur(canvas, canvas->glow, 10);

    /* Pale enough in red and green for the coloured lights to show. */
    const vec3s shade = {{0.38f, 0.58f, 0.84f}}, shine = {{0.92f, 0.98f, 1.0f}};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            put_pixel(image, x, y,
                      glms_vec3_lerp(
                          shade, shine,
                          1 - expf(-0.13f * canvas->light[y][x] - 0.27f * canvas->glow[y][x])));
    free(canvas);
    return true;
}
