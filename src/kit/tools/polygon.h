/* 2D line segments, and scanline spans of polygons and capsules. */
#ifndef TARN_KIT_TOOLS_POLYGON_H
#define TARN_KIT_TOOLS_POLYGON_H

#include <cglm/struct.h>
#include <stddef.h>

struct line {
    vec2s from, to;
};

static inline float line_distance(struct line line, vec2s point)
{
    const vec2s along = glms_vec2_sub(line.to, line.from), offset = glms_vec2_sub(point, line.from);
    const float length_squared = glms_vec2_norm2(along);
    return glms_vec2_distance(
        offset,
        glms_vec2_scale(along, length_squared > 0
                                   ? glm_clamp_zo(glms_vec2_dot(offset, along) / length_squared)
                                   : 0));
}

/* Writes the sorted x of each crossing of a closed outline with the scanline at `y`, so that each
 * pair is a span inside it. `crossings` must hold `count` values. Returns how many were written. */
size_t polygon_crossings(const struct line *lines, size_t count, float y, float *crossings);

/* The span of the scanline at `y` that is within `radius` of a segment. False if there is none. */
bool line_scanline_span(struct line line, float radius, float y, float span[2]);

#endif
