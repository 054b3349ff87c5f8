#include "kit/tools/polygon.h"

size_t polygon_crossings(const struct line *lines, size_t count, float y, float *crossings)
{
    size_t found = 0;
    for (const struct line *line = lines; line < lines + count; line++) {
        if ((line->from.y <= y) == (line->to.y <= y))
            continue;
        const float x =
            glm_lerp(line->from.x, line->to.x, (y - line->from.y) / (line->to.y - line->from.y));
        size_t at = found++;
        for (; at > 0 && crossings[at - 1] > x; at--)
            crossings[at] = crossings[at - 1];
        crossings[at] = x;
    }
    return found;
}

/* A capsule is convex, so the span runs between the extreme crossings of its two end discs and its
 * two straight sides. */
bool line_scanline_span(struct line line, float radius, float y, float span[2])
{
    const vec2s direction = glms_vec2_normalize(glms_vec2_sub(line.to, line.from));
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (int i = 0; i < 2; i++) {
        const vec2s end = i ? line.to : line.from,
                    side_offset =
                        glms_vec2_scale((vec2s){{-direction.y, direction.x}}, i ? radius : -radius);
        const float half_chord_squared = radius * radius - (y - end.y) * (y - end.y);
        if (half_chord_squared >= 0) {
            span[0] = fminf(span[0], end.x - sqrtf(half_chord_squared));
            span[1] = fmaxf(span[1], end.x + sqrtf(half_chord_squared));
        }
        float x;
        if (polygon_crossings(&(struct line){glms_vec2_add(line.from, side_offset),
                                             glms_vec2_add(line.to, side_offset)},
                              1, y, &x)) {
            span[0] = fminf(span[0], x);
            span[1] = fmaxf(span[1], x);
        }
    }
    return span[0] <= span[1];
}
