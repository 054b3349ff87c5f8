#include "kit/lettering.h"

#include <string.h>

/* Each pair of characters is a point: x from '0' to '6', and y from 'a' to 'n', with the baseline
 * at 'd' and a digit's top at 'n'. A blank lifts the pen. */
static const struct glyph {
    char letter;
    int advance;
    const char *strokes;
} glyphs[] = {{'0', 9, "2d4d5e6g6k5m4n2n1m0k0g1e2d"},
              {'1', 9, "1l3n3d"},
              {'2', 9, "0l1m2n4n5m6l6k5i0d6d"},
              {'3', 9, "0m2n4n6l6k4i2i 4i6g6f4d2d0e"},
              {'4', 9, "5d5n0g6g"},
              {'5', 9, "6n1n0i2j4j6h6f4d2d0e"},
              {'6', 9, "5n3n1m0j0f2d4d6f6h4j2j0h"},
              {'7', 9, "0n6n2d"},
              {'8', 9, "2i0k0l2n4n6l6k4i2i0g0f2d4d6f6g4i"},
              {'9', 9, "1d3d5e6h6l4n2n0l0j2h4h6j"},
              {'.', 4, "0d1d0e1e"},
              {',', 3, "1e0b"},
              {'-', 7, "0h4h"},
              {'+', 9, "0h6h 3e3k"},
              {'/', 7, "0c4n"},
              {'d', 9, "6n6d 6i4k2k0i0f2d4d6f"},
              {'e', 9, "0h6h6i4k2k0i0f2d4d6e"},
              {'h', 9, "0n0d 0i2k4k6i6d"},
              {'m', 9, "0k0d 0j2k3j3d 3j5k6j6d"},
              {'p', 9, "0k0a 0i2k4k6i6f4d2d0f"},
              {'s', 8, "5j3k1k0j0i2h4g5f5e4d2d0e"},
              {'t', 7, "1m1e2d4d 0k4k"},
              {'\0', 5, ""}};

static const float digit_height = 10, pen_radius = 0.6f;

static const struct glyph *glyph_of(char letter)
{
    const struct glyph *glyph = glyphs;
    while (glyph->letter && glyph->letter != letter)
        glyph++;
    return glyph;
}

float lettering_width(const char *text, float size)
{
    int width = 0;
    for (; *text; text++)
        width += glyph_of(*text)->advance;
    return (float)(width - 3) * size / digit_height;
}

static vec2s point_of(const char *pair)
{
    return (vec2s){{(float)(pair[0] - '0'), (float)(pair[1] - 'd')}};
}

static float distance_to(const struct glyph *glyph, vec2s place)
{
    float least = INFINITY;
    for (const char *at = glyph->strokes; strlen(at) >= 4; at += at[2] == ' ' ? 3 : 2) {
        if (at[2] == ' ')
            continue;
        const vec2s along = glms_vec2_sub(point_of(at + 2), point_of(at)),
                    offset = glms_vec2_sub(place, point_of(at));
        least = fminf(least,
                      glms_vec2_distance(
                          offset, glms_vec2_scale(along, glm_clamp_zo(glms_vec2_dot(offset, along) /
                                                                      glms_vec2_norm2(along)))));
    }
    return least;
}

void lettering_draw(const struct image *image, const char *text, vec2s start, float size,
                    vec3s colour)
{
    const float unit = size / digit_height;
    for (; *text && size > 0; text++) {
        for (int y = (int)fmaxf(start.y - 12 * unit, 0);
             y < image->height && (float)y < start.y + 5 * unit; y++) {
            for (int x = (int)fmaxf(start.x - 2 * unit, 0);
                 x < image->width && (float)x < start.x + 8 * unit; x++) {
                const vec2s place = {
                    {((float)x + 0.5f - start.x) / unit, (start.y - (float)y - 0.5f) / unit}};
                const float cover =
                    glm_clamp_zo(0.5f + (pen_radius - distance_to(glyph_of(*text), place)) * unit);
                uint8_t *pixel = image_row(image, y) + 4 * x;
                for (int i = 0; i < 3; i++)
                    pixel[i] = (uint8_t)(glm_lerp(pixel[i], colour.raw[i], cover) + 0.5f);
            }
        }
        start.x += unit * (float)glyph_of(*text)->advance;
    }
}
