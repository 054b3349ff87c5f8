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

/* The shape is convex: a disc at each end, and two straight sides. */
bool line_stretch(struct line line, float radius, float y, float stretch[2])
{
    const vec2s way = glms_vec2_normalize(glms_vec2_sub(line.to, line.from));
    stretch[0] = INFINITY;
    stretch[1] = -INFINITY;
    for (int i = 0; i < 2; i++) {
        const vec2s end = i ? line.to : line.from,
                    aside = glms_vec2_scale((vec2s){{-way.y, way.x}}, i ? radius : -radius);
        const float square = radius * radius - (y - end.y) * (y - end.y);
        if (square >= 0) {
            stretch[0] = fminf(stretch[0], end.x - sqrtf(square));
            stretch[1] = fmaxf(stretch[1], end.x + sqrtf(square));
        }
        float x;
        if (polygon_crossings(
                &(struct line){glms_vec2_add(line.from, aside), glms_vec2_add(line.to, aside)}, 1,
                y, &x)) {
            stretch[0] = fminf(stretch[0], x);
            stretch[1] = fmaxf(stretch[1], x);
        }
    }
    return stretch[0] <= stretch[1];
}
