/* Sprites of plants, side by side: two tufts of grass, two bushes, two firs and two broad trees.
 * Each has its root at the middle of its bottom edge. They store the square root of their colour.
 */
#include "art.h"

#include <tarn/random.h>

enum { SIDE = 256, SPRITES = 8 };

static void dab(struct image *image, int sprite, vec2s at, float radius, vec3s colour)
{
    for (int y = (int)fmaxf(at.y - radius - 1, 2); y < (int)fminf(at.y + radius + 2, SIDE - 2);
         y++) {
        for (int x = (int)fmaxf(at.x - radius - 1, 4); x < (int)fminf(at.x + radius + 2, SIDE - 4);
             x++) {
            const float cover =
                glm_clamp_zo(radius + 0.5f - hypotf((float)x - at.x, (float)y - at.y));
            uint8_t *pixel = image_row(image, y) + 4 * (sprite * SIDE + x);
            for (int i = 0; i < 4; i++)
                pixel[i] =
                    (uint8_t)glm_lerp(pixel[i], i < 3 ? 255 * sqrtf(colour.raw[i]) : 255, cover);
        }
    }
}

static void paint_tuft(struct image *image, int sprite, vec3s tips, tarn_random *random)
{
    for (int blade = 0; blade < 70; blade++) {
        const float lean = tarn_random_between(random, -1, 1),
                    tall = tarn_random_between(random, 110, 245) * (1 - 0.3f * fabsf(lean));
        const float root = SIDE / 2.0f + 45 * lean + tarn_random_between(random, -18, 18),
                    shade = tarn_random_between(random, 0.7f, 1.2f);
        for (int i = 0; i < 240; i++) {
            const float up = (float)i / 240;
            dab(image, sprite, (vec2s){{root + 62 * lean * up * up, SIDE - tall * up}},
                3 * (1 - up) + 0.3f,
                glms_vec3_scale(glms_vec3_lerp((vec3s){{0.03f, 0.06f, 0.015f}}, tips, up), shade));
        }
    }
}

/* Clumps of leaves, from the back to the front, each lit from above. */
static void paint_bush(struct image *image, int sprite, vec3s leaf, tarn_random *random)
{
    for (int clump = 0; clump < 46; clump++) {
        const float turn = tarn_random_between(random, -0.15f, 3.3f),
                    out = sqrtf(1 - (float)clump / 46);
        const vec2s middle = {{SIDE / 2.0f + 84 * out * cosf(turn), 212 - 158 * out * sinf(turn)}};
        for (int i = 0; i < 150; i++) {
            const vec2s way =
                glms_vec2_rotate((vec2s){{sqrtf(tarn_random_between(random, 0, 1)), 0}},
                                 tarn_random_between(random, 0, 7));
            const vec2s at = glms_vec2_muladds(way, 33, middle);
            const float light = (0.75f - 0.5f * way.y) * (1.3f - at.y / SIDE) *
                                tarn_random_between(random, 0.7f, 1.3f);
            for (int j = 0; j < 3; j++)
                dab(image, sprite, glms_vec2_muladds(way, 2.5f * (float)j, at),
                    3.4f - 0.8f * (float)j, glms_vec3_scale(leaf, light));
        }
    }
}

static void paint_trunk(struct image *image, int sprite, float top, float radius)
{
    for (int y = SIDE; (float)y > top; y--)
        dab(image, sprite, (vec2s){{SIDE / 2.0f, (float)y}},
            0.4f + radius * ((float)y - top) / SIDE, (vec3s){{0.045f, 0.032f, 0.022f}});
}

/* Boughs from the foot up. Each droops, and is darker toward the trunk. */
static void paint_fir(struct image *image, int sprite, vec3s needles, float spread,
                      tarn_random *random)
{
    paint_trunk(image, sprite, 5, 3.5f);
    for (int bough = 0; bough < 230; bough++) {
        const float up = (float)bough / 230, turn = tarn_random_between(random, 0, 2 * GLM_PIf),
                    length = spread * (1.03f - up) * tarn_random_between(random, 0.55f, 1.1f),
                    shade = tarn_random_between(random, 0.65f, 1.3f) * (0.65f + 0.55f * up);
        for (int i = 0; (float)i < 2.2f * length; i++) {
            const float out = (float)i / (2.2f * length),
                        width = 1 + 4.5f * out * (1.15f - out) * (2.4f - 2 * up);
            const vec2s at = {{SIDE / 2.0f + length * out * cosf(turn) +
                                   tarn_random_between(random, -width, width),
                               208 - 200 * up +
                                   length * out * (0.5f - 0.22f * out + 0.22f * sinf(turn)) +
                                   tarn_random_between(random, -width, width)}};
            dab(image, sprite, at, 1.5f,
                glms_vec3_scale(needles, shade * (0.25f + 1.15f * out * out) *
                                             tarn_random_between(random, 0.7f, 1.3f)));
        }
    }
}

static void paint_crown(struct image *image, int sprite, vec3s leaf, tarn_random *random)
{
    paint_trunk(image, sprite, 60, 6);
    for (int clump = 0; clump < 80; clump++) {
        const float turn = tarn_random_between(random, 0, 2 * GLM_PIf),
                    out = sqrtf(1 - (float)clump / 80) * tarn_random_between(random, 0.75f, 1.05f),
                    radius = tarn_random_between(random, 11, 21);
        const vec2s middle = {
            {SIDE / 2.0f + (68 - 14 * sinf(turn)) * out * cosf(turn), 118 - 88 * out * sinf(turn)}};
        for (int i = 0; i < 170; i++) {
            const vec2s way =
                glms_vec2_rotate((vec2s){{sqrtf(tarn_random_between(random, 0, 1)), 0}},
                                 tarn_random_between(random, 0, 7));
            const vec2s at = glms_vec2_muladds(way, radius, middle);
            dab(image, sprite, at, 1.6f,
                glms_vec3_scale(leaf, (0.72f - 0.55f * way.y) * (1.35f - 1.15f * at.y / SIDE) *
                                          tarn_random_between(random, 0.6f, 1.4f)));
        }
    }
}

bool paint_plants(struct image *image, struct failure *failure)
{
    if (!image_create(image, (int64_t)SPRITES * SIDE, SIDE, failure))
        return false;
    /* What is transparent is green too, or mipmaps would give the leaves dark rims. */
    for (size_t i = 0; i < 4 * image_pixel_count(image); i++)
        image->pixels[i] = (const uint8_t[]){80, 105, 45, 0}[i % 4];
    tarn_random random = tarn_random_seeded(8);
    paint_tuft(image, 0, (vec3s){{0.1f, 0.15f, 0.035f}}, &random);
    paint_tuft(image, 1, (vec3s){{0.19f, 0.19f, 0.07f}}, &random);
    paint_bush(image, 2, (vec3s){{0.075f, 0.16f, 0.035f}}, &random);
    paint_bush(image, 3, (vec3s){{0.14f, 0.2f, 0.04f}}, &random);
    paint_fir(image, 4, (vec3s){{0.04f, 0.09f, 0.04f}}, 56, &random);
    paint_fir(image, 5, (vec3s){{0.06f, 0.11f, 0.035f}}, 68, &random);
    paint_crown(image, 6, (vec3s){{0.09f, 0.17f, 0.035f}}, &random);
    paint_crown(image, 7, (vec3s){{0.19f, 0.21f, 0.04f}}, &random);
    return true;
}
