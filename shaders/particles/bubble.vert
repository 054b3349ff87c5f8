// A bubble, from under water or in the refracted layer.
#include "spray.glsl"

out vec2 sprite_coord; // across it, from -1 to 1
flat out vec3 bright;
flat out vec3 dark;
flat out vec2 look; // its opacity, and how much of its form is large enough to show

void main()
{
    // Tuned by eye.
    const float PIXEL_SCALE = LAYER == DIRECT ? 1.0 : 1.4, MIN_PIXELS = 0.9, DOT_PIXELS = 1.5, DETAIL_PIXELS = 4.0;
    const float SKY_GAIN = 1.2, SUN_GAIN = 0.75, DEEP_GAIN = 0.8, FADE_RATE = 8.0;
    const float NEAR_FADE_START = 2.0, NEAR_FADE_END = 8.0; // radii from the eye
    const float SQUASH_PER_METRE = 14.0, MAX_SQUASH = 0.3, STEADY = 0.7, WOBBLE = 0.3, WOBBLE_RATE = 150.0;

    float eye_distance = distance(eye, centre), pixel = pixel_angle * eye_distance * PIXEL_SCALE, width = max(radius, MIN_PIXELS * pixel);
    vec3 to_eye = (eye - centre) / eye_distance, right = right_of(to_eye), apparent_centre = centre;
    float depth = max(surface - centre.y, 0.0);
    bright = (SKY_GAIN * ambient_up + SUN_GAIN * sunlight_below()) * exp(-0.5 * extinction * depth);
    dark = DEEP_GAIN * upwelling(1.0);
#if LAYER == DIRECT
    bright = attenuate_to_eye(bright, centre - eye, 1.0);
    dark = attenuate_to_eye(dark, centre - eye, 1.0);
#else
    bright *= exp(-0.5 * extinction * depth);
    apparent_centre.y += depth * (1.0 - foreshortening(abs(eye.y - surface) + 0.01, depth, distance(eye.xz, centre.xz)));
#endif
    float opacity = radius / width * min(FADE_RATE * (1.0 - age), 1.0) * smoothstep(NEAR_FADE_START, NEAR_FADE_END, eye_distance / width);
    look = vec2(opacity, smoothstep(DOT_PIXELS, DETAIL_PIXELS, radius / pixel));
    sprite_coord = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    // Large ones are flattened as they rise, and wobble.
    float squash = min(SQUASH_PER_METRE * radius, MAX_SQUASH) * (STEADY + WOBBLE * sin(age * WOBBLE_RATE + seed * 60.0));
    vec3 corner = right * (sprite_coord.x * (1.0 + squash)) + cross(to_eye, right) * (sprite_coord.y * (1.0 - 0.5 * squash));
    gl_Position = view_projection * vec4(apparent_centre + corner * width, 1.0);
}
