#include "kit/plots/sketch.h"

#include <stdlib.h>

static void add_stroke(struct sketch *sketch, struct frame_stroke stroke)
{
    if (sketch->count == sketch->capacity) {
        const size_t capacity = 2 * sketch->capacity + 1024;
        struct frame_stroke *grown = realloc(sketch->strokes, capacity * sizeof *grown);
        sketch->failed |= !grown;
        if (!grown)
            return;
        sketch->strokes = grown;
        sketch->capacity = capacity;
    }
    sketch->strokes[sketch->count++] = stroke;
}

void sketch_line(struct sketch *sketch, vec2s from, vec2s to, float width, struct ink ink)
{
    add_stroke(sketch, (struct frame_stroke){from, to, 0, width * sketch->point / 2, ink});
}

void sketch_dashes(struct sketch *sketch, vec2s from, vec2s to, float width, struct ink ink)
{
    const int dashes = (int)glm_clamp(glms_vec2_distance(from, to) / (11 * sketch->point), 1, 400);
    for (int i = 0; i < dashes; i++)
        sketch_line(sketch, glms_vec2_lerp(from, to, ((float)i + 0.3f) / (float)dashes),
                    glms_vec2_lerp(from, to, ((float)i + 0.7f) / (float)dashes), width, ink);
}

void sketch_disc(struct sketch *sketch, vec2s middle, float width, struct ink ink)
{
    sketch_line(sketch, middle, middle, width, ink);
}

void sketch_square(struct sketch *sketch, vec2s middle, float width, struct ink ink)
{
    const float half = width * sketch->point / 2;
    sketch_panel(sketch, (struct rect){glms_vec2_subs(middle, half), glms_vec2_adds(middle, half)},
                 1, ink);
}

void sketch_panel(struct sketch *sketch, struct rect rect, float rounding, struct ink ink)
{
    const float half = (rect.high.y - rect.low.y) / 2, y = rect.low.y + half,
                radius = fmaxf(fminf(rounding * sketch->point, half), 0.5f);
    add_stroke(sketch,
               (struct frame_stroke){xy(rect.low.x + radius, y), xy(rect.high.x - radius, y),
                                     fmaxf(half - radius, 0), radius, ink});
}

void sketch_ring(struct sketch *sketch, vec2s middle, float radius, float width, struct ink ink)
{
    enum { SIDES = 40 };
    vec2s last = xy(middle.x + radius, middle.y);
    for (int i = 1; i <= SIDES; i++) {
        const float angle = 2 * GLM_PIf * (float)i / SIDES;
        const vec2s next = glms_vec2_muladds(xy(cosf(angle), sinf(angle)), radius, middle);
        sketch_line(sketch, last, next, width, ink);
        last = next;
    }
}

void sketch_rim(struct sketch *sketch, size_t first, struct ink ink)
{
    const size_t end = sketch->count;
    for (size_t i = first; i < end; i++) {
        add_stroke(sketch, sketch->strokes[i]);
        sketch->strokes[i].rounding += 1.2f * sketch->point;
        sketch->strokes[i].ink = ink;
    }
}

/* Antialiased: coverage comes from the distance to the stroke's rounded rectangle. */
static void paint_stroke(const struct frame_stroke *stroke, const struct image *image)
{
    const vec2s middle = glms_vec2_lerp(stroke->from, stroke->to, 0.5f);
    const float half = glms_vec2_distance(stroke->to, middle);
    const vec2s along = half > 1e-4f ? glms_vec2_divs(glms_vec2_sub(stroke->to, middle), half)
                                     : xy(1, 0),
                across = turned_left(along);
    const vec2s half_extent =
        glms_vec2_adds(glms_vec2_muladds(magnitudes(along), half,
                                         glms_vec2_scale(magnitudes(across), stroke->half_width)),
                       stroke->rounding + 1);
    const vec2s size = xy((float)image->width, (float)image->height),
                low = glms_vec2_minv(
                    glms_vec2_maxv(glms_vec2_sub(middle, half_extent), GLMS_VEC2_ZERO), size),
                high = glms_vec2_minv(glms_vec2_add(middle, half_extent), size);
    const uint8_t colour[] = {stroke->ink.red, stroke->ink.green, stroke->ink.blue, 255};
    for (int y = (int)low.y; (float)y < high.y; y++) {
        for (int x = (int)low.x; (float)x < high.x; x++) {
            const vec2s offset = glms_vec2_sub(xy((float)x + 0.5f, (float)y + 0.5f), middle),
                        outside = xy(
                            glm_max(fabsf(glms_vec2_dot(offset, along)) - half, 0),
                            glm_max(fabsf(glms_vec2_dot(offset, across)) - stroke->half_width, 0));
            const float coverage = glm_clamp_zo(0.5f + stroke->rounding - glms_vec2_norm(outside)) *
                                   (float)stroke->ink.alpha / 255;
            uint8_t *pixel = image_row(image, y) + 4 * x;
            for (int i = 0; coverage > 0 && i < 4; i++)
                pixel[i] = (uint8_t)(glm_lerp(pixel[i], colour[i], coverage) + 0.5f);
        }
    }
}

void sketch_paint(const struct frame_sketch *sketch, const struct image *image)
{
    for (size_t i = 0; i < sketch->count; i++)
        paint_stroke(&sketch->strokes[i], image);
}
