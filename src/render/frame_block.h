/* The per-frame uniforms, laid out as in shaders/light/frame.glsl, which describes each. Under
 * std140 a vec3 is aligned to four floats, so a scalar follows each. */
#ifndef TARN_RENDER_FRAME_BLOCK_H
#define TARN_RENDER_FRAME_BLOCK_H

#include "render/gpu.h"

// clang-format off
struct frame_block {
    mat4s view_projection;
    mat4s screen_to_ray;
    mat4s to_shadow;
    vec4s light_position_and_range[FRAME_LIGHTS];
    vec4s light_colour_and_falloff[FRAME_LIGHTS];
    vec4s to_wave_map;
    vec4s to_wave_caustics;
    vec4s to_wake_maps[FRAME_WINDOWS];
    vec3s eye;            int32_t light_count;
    vec3s sun;            float pixel_angle;
    vec3s sun_below;      float shadow_texel;
    vec3s sunlight;       float haze_density;
    vec3s ambient_up;     float caustic_depth;
    vec3s ambient_down;   float reflection_distance;
    vec3s ambient_toward; float water_roughness;
    vec3s ambient_away;   float eye_depth;
    vec3s zenith;         float tile_scale;
    vec3s horizon_toward; float wave_spacing;
    vec3s horizon_side;   float sun_height;
    vec3s horizon_away;   float nearest;
    vec3s extinction;     float farthest;
    vec3s water_albedo;   float shadow_step;
    vec2s sun_bearing;
    vec2s clock;
    float rain;
    float reflection_height;
    float ground_scale;
    float plankton;
    vec3s cloud_lit;      float cloud_threshold;
    vec3s cloud_shaded;   float overcast;
    vec2s cloud_drift, cloud_origin;
    int32_t window_count, padding[3];
};
// clang-format on

/* Fills in the camera's part and the point lights'. */
void frame_block_set_view(struct frame_block *block, const struct frame *frame);

/* Uploads the block for every program, creating the buffer if *buffer is 0. */
void frame_block_upload(GLuint *buffer, const struct frame_block *block);

#endif
