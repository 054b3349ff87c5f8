// Drops, sheets and mist. Each is drawn out along its motion, as a camera's shutter would.
#include "spray.glsl"

const float SHUTTER = 1.0 / 90.0;

out vec2 place; // across it, from -1 to 1
out vec2 uv;
flat out vec3 light;
flat out vec4 look; // its opacity, how torn it is, how much it is a sheet, and the metres over which it fades into things

void main()
{
    bool is_drop = int(kind) == DROP, is_sheet = int(kind) == SHEET;
    float away = distance(eye, centre), pixel = pixel_angle * away;
    vec3 to_eye = (eye - centre) / away, across = velocity - to_eye * dot(velocity, to_eye);
    float speed = length(across);
    vec3 along = normalize(across + vec3(1e-3, 0.05, 0.0)), aside = normalize(cross(along, to_eye));

    // One that is smaller than a pixel is drawn larger and fainter, so that it doesn't flicker.
    float size = radius * (is_drop ? 1.25 : is_sheet ? 0.9 + 1.1 * age : 0.6 + 1.3 * sqrt(age)), width = max(size, 0.9 * pixel);
    float stretch = is_drop ? 1.0 + SHUTTER * speed / width : is_sheet ? 1.0 + min(0.3 * speed, 1.1) * (1.0 - 0.6 * age) : 1.0 + min(0.07 * speed, 1.2);
    float opacity = is_drop ? inversesqrt(stretch) : is_sheet ? 0.62 : 0.13 * smoothstep(0.0, 0.12, age) * (1.0 - age) * (1.0 - age);
    look = vec4(opacity * (size / width) * smoothstep(1.0, 5.0, away / width), is_sheet ? age : 0.0, is_drop ? 0.0 : is_sheet ? 1.0 : -1.0, 0.5 * width);

    // Drops bend the light on, and are brightest against it.
    float sun_visibility = sun_visibility_at(centre, sun, 1.0), onward = max(-dot(to_eye, sun), 0.0);
    vec3 lit = 0.85 * ambient_up + 0.3 * horizon_side + sunlight * (sun_visibility * (0.5 + 0.9 * onward * onward * onward) * (0.35 + 1.0 * fract(seed * 53.0)));
    // As a drop wobbles, it flashes.
    lit += sunlight * (is_drop ? sun_visibility * 2.5 * pow(max(sin(seed * 700.0 + age * 90.0), 0.0), 24.0) : 0.0);
    light = toward_eye(lit * vec3(0.9, 0.97, 1.0) + lamplight(centre, to_eye), centre - eye, 1.0);

    place = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    uv = own_pattern(place * vec2(1.0, 1.0 / stretch), is_sheet ? 0.11 * sqrt(size / radius) : 0.07);
    gl_Position = view_projection * vec4(centre + (aside * place.x + along * (place.y * stretch) + 0.5 * to_eye) * width, 1.0);
}
