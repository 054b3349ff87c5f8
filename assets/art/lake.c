/* A mountain lake at dawn, for look=lake. Its horizon and its far shore are halfway down.
 *
 * The mountains are a height field, drawn column by column from near to far. The firs are painted
 * over them, and the water is all that in a mirror. */
#include "art.h"

#include <stb_perlin.h>
#include <stdlib.h>
#include <tarn/random.h>

enum { WIDTH = 1920, HEIGHT = 1080, HORIZON = HEIGHT / 2, TREES = 1500 };

static const float focal_length = 1500; /* in pixels; places are in kilometres */
static const vec3s to_sun = {{-0.93f, 0.24f, -0.28f}}, sunlight = {{2.3f, 1.35f, 0.78f}},
                   skylight = {{0.2f, 0.27f, 0.42f}};

struct canvas {
    vec3s light[HORIZON][WIDTH];
};

static float noise(float x, float y, float layer)
{
    return stb_perlin_noise3(x, y, layer + 0.37f, 0, 0, 0);
}

static vec3s sky_at(float across, float up, bool cloudy)
{
    const vec3s low = glms_vec3_lerp((vec3s){{0.72f, 0.6f, 0.6f}}, (vec3s){{1.05f, 0.72f, 0.44f}},
                                     glm_smoothstep(-0.7f, 0.7f, -across));
    const vec3s sky = glms_vec3_lerp((vec3s){{0.025f, 0.13f, 0.42f}}, low, expf(-7 * up));
    if (!cloudy)
        return sky;
    const float x = across / (up + 0.06f), z = 1 / (up + 0.06f),
                cloud = stb_perlin_fbm_noise3(0.55f * x + 4, 0.8f * z, 2.5f, 2.1f, 0.58f, 7),
                lit = cloud - stb_perlin_fbm_noise3(0.55f * x + 4.05f, 0.8f * z + 0.1f, 2.5f, 2.1f,
                                                    0.58f, 3);
    return glms_vec3_lerp(sky,
                          glms_vec3_lerp((vec3s){{0.4f, 0.36f, 0.48f}},
                                         (vec3s){{1.15f, 0.8f, 0.62f}},
                                         glm_smoothstep(-0.2f, 0.2f, lit)),
                          0.9f * glm_smoothstep(0.04f, 0.5f, cloud));
}

static float height_at(float x, float z, int octaves)
{
    float height = 0, weight = 1, scale = 0.42f, amplitude = 1;
    for (int i = 0; i < octaves; i++) {
        const float ridge =
            glm_pow2(1 - fabsf(noise(scale * x + 3.1f, scale * z + 7.7f, (float)i))) * weight;
        height += amplitude * ridge;
        weight = glm_clamp_zo(1.15f * ridge);
        scale *= 2.07f;
        amplitude *= 0.5f;
    }
    const float valley = 0.45f + 0.55f * glm_smoothstep(0, 0.5f, fabsf(x / z - 0.17f));
    return height * valley * 0.88f * glm_smoothstep(1.8f, 6.5f, z);
}

static vec3s mountain_at(float x, float z, float height)
{
    const float step = 0.004f;
    const vec3s normal = glms_normalize(
        (vec3s){{height - height_at(x + step, z, 9), step, height - height_at(x, z + step, 9)}});
    float sun = fmaxf(glms_dot(normal, to_sun), 0);
    for (int i = 1; i <= 6 && sun > 0; i++) {
        const float far = 0.05f * (float)(i * i);
        sun *= glm_smoothstep(-0.06f, 0.02f,
                              height + far * to_sun.y -
                                  height_at(x + far * to_sun.x, z + far * to_sun.z, 5));
    }
    const float grain = noise(9 * x, 9 * z, 0) + 0.6f * noise(23 * x, 23 * z, 1);
    vec3s ground = glms_vec3_scale((vec3s){{0.2f, 0.17f, 0.155f}}, 1 + 0.5f * grain);
    ground = glms_vec3_lerp(
        (vec3s){{0.02f, 0.045f, 0.022f}}, ground,
        glm_smoothstep(0.2f, 0.42f, height + 0.12f * grain + 0.2f * (0.7f - normal.y)));
    ground = glms_vec3_lerp(
        ground, GLMS_VEC3_ONE,
        0.85f * glm_smoothstep(0.98f, 1.06f, 0.75f * height + 0.62f * normal.y + 0.1f * grain));
    const vec3s lit =
        glms_vec3_mul(ground, glms_vec3_muladds(sunlight, 0.62f * sun,
                                                glms_vec3_scale(skylight, 0.6f + 0.6f * normal.y)));
    return glms_vec3_lerp((vec3s){{0.24f, 0.32f, 0.5f}}, lit,
                          expf(-z * (0.014f + 0.04f * expf(-7 * height))));
}

static void paint_column(struct canvas *canvas, int column)
{
    enum { STEPS = 1100 };
    const float across = ((float)column - WIDTH / 2.0f) / focal_length;
    vec3s sky[HORIZON];
    for (int row = 0; row < HORIZON; row++)
        canvas->light[row][column] = sky[row] = sky_at(across, (float)row / focal_length, true);
    float top = 0;
    for (int i = 0; i < STEPS; i++) {
        const float z = 1.8f * expf(1.7f * (float)i / STEPS), x = across * z;
        if ((height_at(x, z, 4) + 0.1f) / z * focal_length < top)
            continue;
        const float height = height_at(x, z, 9), reach = fminf(height / z * focal_length, HORIZON);
        if (reach <= top)
            continue;
        const vec3s colour = mountain_at(x, z, height);
        for (int row = (int)top; (float)row < reach; row++) {
            const float before = fmaxf(top - (float)row, 0),
                        cover = fminf(reach - (float)row, 1) - before;
            vec3s *light = &canvas->light[row][column];
            *light = glms_vec3_muladds(glms_vec3_sub(colour, sky[row]), cover, *light);
        }
        top = reach;
    }
}

static void paint_fir(struct canvas *canvas, float middle, float foot, float height, vec3s colour,
                      float seed)
{
    for (int row = 0; (float)row < foot + height && row < HORIZON; row++) {
        const float down = 1 - ((float)row - foot) / height;
        for (int column = (int)fmaxf(middle - 0.3f * height, 0);
             column < WIDTH && (float)column < middle + 0.3f * height; column++) {
            const float aside = ((float)column - middle) / height,
                        boughs = noise(26 * (down - 0.7f * fabsf(aside)), 7 * aside, seed),
                        cover = glm_clamp_zo(
                            (0.17f * fminf(down, 1) * (1 + 0.9f * boughs) + 0.004f - fabsf(aside)) *
                                height +
                            0.5f),
                        lit = glm_clamp_zo(-5 * aside / (down + 0.2f) + 1.2f * boughs) *
                              glm_clamp_zo(1.1f - down);
            vec3s *light = &canvas->light[row][column];
            *light = glms_vec3_lerp(
                *light, glms_vec3_muladds((vec3s){{0.11f, 0.085f, 0.02f}}, lit, colour), cover);
        }
    }
}

/* The shore comes nearer toward each side, so its trees grow. */
static void paint_forest(struct canvas *canvas)
{
    tarn_random random = tarn_random_seeded(5);
    for (int i = 0; i < TREES; i++) {
        const float near = (float)i / TREES, middle = tarn_random_between(&random, -30, WIDTH + 30),
                    side = fabsf(middle / WIDTH - 0.6f),
                    size = 17 + 420 * side * side * (0.75f + 0.5f * noise(middle / 130, 0, 9));
        const float height =
            size * tarn_random_between(&random, 0.55f, 1.15f) * (0.7f + 0.4f * near);
        paint_fir(canvas, middle, (1 - near) * 0.3f * size, height,
                  glms_vec3_lerp((vec3s){{0.1f, 0.125f, 0.16f}}, (vec3s){{0.006f, 0.016f, 0.014f}},
                                 glm_clamp_zo(0.25f + 0.45f * near + side)),
                  (float)i);
    }
}

static vec3s toned(vec3s light)
{
    for (int i = 0; i < 3; i++)
        light.raw[i] = powf(1 - expf(-2.1f * fmaxf(light.raw[i], 0)), 1 / 1.9f);
    return light;
}

bool paint_lake(struct image *image, struct failure *failure)
{
    struct canvas *canvas = malloc(sizeof *canvas);
    if (!canvas || !image_create(image, WIDTH, HEIGHT, failure)) {
        free(canvas);
        return fail_memory(failure);
    }
    for (int column = 0; column < WIDTH; column++)
        paint_column(canvas, column);
    paint_forest(canvas);
    for (int row = 0; row < HORIZON; row++) {
        const float mirrored = 0.2f + 0.62f * powf(1 - (float)row / focal_length, 4);
        for (int column = 0; column < WIDTH; column++) {
            const float mist = 0.3f * expf(-(float)row / 9) *
                               (0.6f + noise((float)column / 260, (float)row / 14, 4));
            const vec3s light = glms_vec3_lerp(canvas->light[row][column], sky_at(0, 0.08f, false),
                                               0.6f * glm_clamp_zo(mist));
            put_pixel(image, column, HORIZON - 1 - row, toned(light));
            put_pixel(image, column, HORIZON + row,
                      toned(glms_vec3_lerp((vec3s){{0.004f, 0.018f, 0.026f}}, light, mirrored)));
        }
    }
    free(canvas);
    return true;
}
