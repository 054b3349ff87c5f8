// A bubble, from under water or in the refracted layer.
#include "spray.glsl"

out vec2 place; // across it, from -1 to 1
flat out vec3 bright;
flat out vec3 dark;
flat out vec2 look; // its opacity, and how much of its form is large enough to show

void main()
{
    float away = distance(eye, centre), pixel = pixel_angle * away * (LAYER == DIRECT ? 1.0 : 1.4), width = max(radius, 0.9 * pixel);
    vec3 to_eye = (eye - centre) / away, right = right_of(to_eye), shown = centre;
    float depth = max(surface - centre.y, 0.0);
    bright = (1.2 * ambient_up + 0.75 * sunlight_below()) * exp(-0.5 * extinction * depth);
    dark = 0.8 * upwelling(1.0);
#if LAYER == DIRECT
    bright = toward_eye(bright, centre - eye, 1.0);
    dark = toward_eye(dark, centre - eye, 1.0);
#else
    bright *= exp(-0.5 * extinction * depth);
    shown.y += depth * (1.0 - foreshortening(abs(eye.y - surface) + 0.01, depth, distance(eye.xz, centre.xz)));
#endif
    look = vec2(radius / width * min(8.0 * (1.0 - age), 1.0) * smoothstep(2.0, 8.0, away / width), smoothstep(1.5, 4.0, radius / pixel));
    place = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    // Large ones are flattened as they rise, and wobble.
    float squash = min(14.0 * radius, 0.3) * (0.7 + 0.3 * sin(age * 150.0 + seed * 60.0));
    gl_Position = view_projection * vec4(shown + (right * (place.x * (1.0 + squash)) + cross(to_eye, right) * (place.y * (1.0 - 0.5 * squash))) * width, 1.0);
}
