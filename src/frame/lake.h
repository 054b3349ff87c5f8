/* Water that lies in perspective in a photograph. Places on it are in metres, to the right of the
 * camera and ahead. Pixels are the frame's, from its top left. */
#ifndef TARN_FRAME_LAKE_H
#define TARN_FRAME_LAKE_H

#include "frame/data.h"

enum { SHORE_LEVELS_PER_PIXEL = 2 };

/* The directions are in the camera's terms: x to the right, y down the picture, and z into it. */
struct frame_perspective {
    vec2s middle;
    float focal_length; /* in pixels */
    float eye_height;
    vec3s right, ahead, down;
};

struct frame_ring {
    vec2s position;
    float age;    /* 0 to 1 */
    float radius; /* at age 1 */
    float strength;
};

struct frame_lake {
    /* One byte a pixel, stretched over the picture: how far the land is. With none, there is no
     * lake. */
    struct frame_image shore;
    vec2s corner, size; /* of the picture */
    struct frame_perspective perspective;
    float soft_edge;    /* in pixels */
    vec3s bright, dark; /* the water's own colours, in sRGB from 0 to 1 */

    /* Two squares that repeat: the slopes of each, with 0 at 128, and 3 deviations at the ends. */
    struct frame_image breeze;
    vec2s breeze_lengths;
    float breeze_slope; /* its standard deviation */

    /* A ring's outward slope, by radius along x and by age along z. Each channel is four times as
     * blurred along the radius as the one before. */
    struct frame_field ring_slopes;
    const struct frame_ring *rings;
    size_t ring_count;
    uint64_t revision;

    bool opaque;        /* the bars round the picture are black, not clear */
    bool premultiplied; /* for a display, where a file takes straight alpha */
    bool shows_water;   /* tints it, while it is being marked */
};

/* The sine of the angle at which a pixel's ray falls, times that ray's length. */
static inline float perspective_fall(const struct frame_perspective *view, vec2s pixel)
{
    return glms_vec3_dot(view->down, (vec3s){{pixel.x - view->middle.x, pixel.y - view->middle.y,
                                              view->focal_length}});
}

/* The water that a pixel shows. Toward the horizon and above it, that stops about `farthest` away.
 */
static inline vec2s perspective_place(const struct frame_perspective *view, vec2s pixel,
                                      float farthest)
{
    const vec3s ray = {{pixel.x - view->middle.x, pixel.y - view->middle.y, view->focal_length}};
    const float reach = view->eye_height / fmaxf(perspective_fall(view, pixel),
                                                 view->eye_height * view->focal_length / farthest);
    return (vec2s){
        {reach * glms_vec3_dot(view->right, ray), reach * glms_vec3_dot(view->ahead, ray)}};
}

/* The inverse of perspective_place. False for a place behind the camera. */
static inline bool perspective_pixel(const struct frame_perspective *view, vec2s position,
                                     vec2s *pixel)
{
    const vec3s ray = glms_vec3_muladds(
        view->right, position.x,
        glms_vec3_muladds(view->ahead, position.y, glms_vec3_scale(view->down, view->eye_height)));
    *pixel = glms_vec2_muladds((vec2s){{ray.x, ray.y}}, view->focal_length / ray.z, view->middle);
    return ray.z > 0;
}

#endif
