#include "kit/plots/plot.h"

#include "io/text/text.h"

static const struct ink background = {26, 31, 42, 255}, grid_ink = {54, 62, 78, 255},
                        label_ink = {190, 200, 214, 255};
static const float text_size = 8.5f;

float plot_round_up(float number)
{
    const float power = powf(10, floorf(log2f(fmaxf(number, 1e-12f)) / log2f(10))),
                mantissa = number / power;
    return power * (mantissa <= 1.001f ? 1.0f
                    : mantissa <= 2    ? 2.0f
                    : mantissa <= 5    ? 5.0f
                                       : 10.0f);
}

struct ink plot_ink(size_t index)
{
    static const struct ink inks[PLOT_INKS] = {{240, 228, 66, 255}, {86, 180, 233, 255},
                                               {213, 94, 0, 255},   {255, 255, 255, 255},
                                               {0, 158, 115, 255},  {204, 121, 167, 255}};
    return inks[index % PLOT_INKS];
}

static vec2s to_pixels(const struct plot *plot, float across, float up)
{
    const struct rect in = plot->inside;
    return xy(
        glm_lerp(in.low.x, in.high.x, glm_percentc(plot->across.low, plot->across.high, across)),
        glm_lerp(in.high.y, in.low.y, glm_percentc(plot->up.low, plot->up.high, up)));
}

static void draw_ticks(struct sketch *sketch, const struct plot *plot, bool vertical)
{
    const struct plot_axis axis = vertical ? plot->up : plot->across;
    const vec2s size =
        glms_vec2_divs(glms_vec2_sub(plot->inside.high, plot->inside.low), sketch->point);
    const float step = plot_round_up((axis.high - axis.low) /
                                     fmaxf(vertical ? size.y / 18 : size.x / 44, 2)),
                first = ceilf(axis.low / step);
    for (int i = 0; i < 100 && (first + (float)i) * step <= axis.high + step / 100; i++) {
        const float value = (first + (float)i) * step + 0; /* not -0 */
        char number[16] = "";
        text_append(number, sizeof number, "%.5g", value);
        const vec2s from = vertical ? to_pixels(plot, plot->across.low, value)
                                    : to_pixels(plot, value, plot->up.low),
                    to = vertical ? to_pixels(plot, plot->across.high, value)
                                  : to_pixels(plot, value, plot->up.high);
        sketch_line(sketch, from, to, 1, grid_ink);
        lettering_draw(sketch, number,
                       glms_vec2_muladds(vertical ? xy(-6, 0) : xy(0, 10), sketch->point, from),
                       (struct lettering){text_size, vertical ? 1 : 0.5f, label_ink});
    }
}

void plot_begin(struct sketch *sketch, struct plot *plot, struct rect panel)
{
    const float point = sketch->point;
    plot->inside = (struct rect){glms_vec2_muladds(xy(42, 24), point, panel.low),
                                 glms_vec2_muladds(xy(-16, -33), point, panel.high)};
    sketch_panel(sketch, panel, 6, background);
    draw_ticks(sketch, plot, false);
    draw_ticks(sketch, plot, true);
    lettering_draw(sketch, plot->up.title, glms_vec2_muladds(xy(9, 11), point, panel.low),
                   (struct lettering){text_size, 0, label_ink});
    lettering_draw(sketch, plot->across.title, glms_vec2_muladds(xy(-10, -10), point, panel.high),
                   (struct lettering){text_size, 1, label_ink});
}

void plot_curve(struct sketch *sketch, const struct plot *plot, const float *values, int count,
                vec2s first_and_last, struct ink ink)
{
    /* Catmull-Rom midpoints between the samples smooth a coarsely sampled wave. */
    vec2s last = {{0}};
    for (int i = 0; i < 2 * count - 1; i++) {
        const float *at = values + i / 2;
        const bool inner = i > 1 && i < 2 * count - 3;
        const float value = i % 2 == 0 ? at[0]
                            : inner    ? (9 * (at[0] + at[1]) - at[-1] - at[2]) / 16
                                       : (at[0] + at[1]) / 2;
        const vec2s next = to_pixels(plot,
                                     glm_lerp(first_and_last.x, first_and_last.y,
                                              (float)i / fmaxf((float)(2 * count - 2), 1)),
                                     value);
        if (i > 0)
            sketch_line(sketch, last, next, 1.5f, ink);
        last = next;
    }
}
