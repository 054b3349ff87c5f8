#include "kit/plots/lettering.h"

#include <string.h>

/* Each pair of characters is a point: x from '0', and y from 'a', with the baseline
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
              {'^', 6, "0n1o2o3n3m0j3j"},
              {'*', 6, "1n2n3m3l2k1k0l0m1n"},
              {'a', 9, "1j2k4k5j6i6d 6h2h0g0e1d3d6f"},
              {'b', 9, "0n0d 0i2k4k6i6f4d2d0f"},
              {'c', 8, "5j4k2k0i0f2d4d5e"},
              {'d', 9, "6n6d 6i4k2k0i0f2d4d6f"},
              {'e', 9, "0h6h6i4k2k0i0f2d4d6e"},
              {'f', 6, "4n2n1m1d 0k3k"},
              {'g', 9, "6k6c4a2a1b 6i4k2k0i0f2d4d6f"},
              {'h', 9, "0n0d 0i2k4k6i6d"},
              {'i', 3, "0k0d 0n0n"},
              {'l', 3, "0n0d"},
              {'m', 11, "0k0d 0j2k3k4j4d 4j6k7k8j8d"},
              {'n', 9, "0k0d 0i2k4k6i6d"},
              {'o', 9, "2k4k6i6f4d2d0f0i2k"},
              {'p', 9, "0k0a 0i2k4k6i6f4d2d0f"},
              {'r', 6, "0k0d 0i2k4k"},
              {'s', 8, "5j3k1k0j0i2h4g5f5e4d2d0e"},
              {'t', 7, "1m1e2d4d 0k4k"},
              {'u', 9, "0k0f2d4d6f 6k6d"},
              {'v', 8, "0k3d6k"},
              {'w', 11, "0k2d4j6d8k"},
              {'\'', 3, "0n0l"},
              {'y', 8, "0k3d 6k2b1a0a"},
              {'\0', 5, ""}};

static const float digit_height = 10, pen_width = 1.2f;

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

static vec2s point_of(const char *pair, vec2s start, float unit)
{
    return glms_vec2_muladds(xy((float)(pair[0] - '0'), (float)('d' - pair[1])), unit, start);
}

void lettering_draw(struct sketch *sketch, const char *text, vec2s position, struct lettering style)
{
    const float unit = style.size * sketch->point / digit_height;
    vec2s start =
        glms_vec2_muladds(xy(-style.pivot * lettering_width(text, style.size), style.size / 2),
                          sketch->point, position);
    for (; *text; text++) {
        const struct glyph *glyph = glyph_of(*text);
        for (const char *at = glyph->strokes; strlen(at) >= 4; at += at[2] == ' ' ? 3 : 2)
            if (at[2] != ' ')
                sketch_line(sketch, point_of(at, start, unit), point_of(at + 2, start, unit),
                            pen_width * style.size / digit_height, style.ink);
        start.x += unit * (float)glyph->advance;
    }
}

void lettering_label(struct sketch *sketch, const char *text, vec2s position)
{
    const struct lettering style = {10, 0.5f, INK_WHITE};
    const vec2s half =
        glms_vec2_scale(xy(lettering_width(text, style.size) / 2 + 6, 10), sketch->point);
    sketch_panel(sketch,
                 (struct rect){glms_vec2_sub(position, half), glms_vec2_add(position, half)}, 5,
                 INK_BLACK);
    lettering_draw(sketch, text, position, style);
}
