/* Lines on a plane, and the rows of what they enclose. */
#ifndef TARN_KIT_TOOLS_POLYGON_H
#define TARN_KIT_TOOLS_POLYGON_H

#include <cglm/struct.h>
#include <stddef.h>

struct line {
    vec2s from, to;
};

static inline float line_distance(struct line line, vec2s place)
{
    const vec2s along = glms_vec2_sub(line.to, line.from), offset = glms_vec2_sub(place, line.from);
    const float square = glms_vec2_norm2(along);
    return glms_vec2_distance(
        offset, glms_vec2_scale(
                    along, square > 0 ? glm_clamp_zo(glms_vec2_dot(offset, along) / square) : 0));
}

/* Gives the x of each place where a closed outline crosses a row, in order, so that each pair is a
 * stretch inside it. There is room for one for each line. Returns how many. */
size_t polygon_crossings(const struct line *lines, size_t count, float y, float *crossings);

/* The stretch of a row that is within a radius of a line. False if there is none. */
bool line_stretch(struct line line, float radius, float y, float stretch[2]);

#endif
