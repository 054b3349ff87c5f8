// A plant faces whoever looks at it, the sun included, and leans back when seen from above.
#include "lighting.glsl"
#include "noise.glsl"
#include "sprite.glsl"

layout(location = 0) in vec3 root;
layout(location = 1) in float full_size;
layout(location = 2) in float sprite;
layout(location = 3) in float sway;
layout(location = 4) in float seen_from;

uniform float sprite_width;
uniform float wind;
uniform float seconds;
uniform vec4 downwashes[8];
uniform int downwash_count;

out vec2 uv;
out vec3 light;
out vec3 haze;
flat out float min_alpha;

vec3 bend(float size)
{
    float gust = noise(vec2(root.x * 0.25 - seconds * 1.1, root.z * 0.25)) - 0.5;
    vec3 total = vec3(1.0, 0.0, 0.3) * (1.3 * gust * min(wind, 12.0) * sway);
    for (int i = 0; i < downwash_count; i++) {
        vec3 away = root - downwashes[i].xyz;
        float strength = (1.0 - smoothstep(4.0, 13.0, length(away))) * (0.8 + 0.2 * sin(seconds * 19.0 + 3.0 * root.x));
        total += (normalize(vec3(away.x, 0.0, away.z) + 1e-4) - vec3(0.0, 0.45, 0.0)) * (strength * min(size, 1.2) * 0.7);
    }
    return total;
}

void main()
{
    vec2 corner = sprite_corner(gl_VertexID);
    float size = full_size * (1.0 - smoothstep(0.65, 1.0, distance(eye, root) / seen_from));
    // Grass is too small to be missed from a shadow or a reflection.
    const float LAST_GRASS = 1.0;
    size *= LAYER != DIRECT && QUALITY < 2 && sprite <= LAST_GRASS ? 0.0 : 1.0;
    vec3 to_viewer = LAYER == SHADOW ? sun : normalize(eye - root);
    vec3 right = right_of(to_viewer), up = normalize(vec3(0.0, 1.0, 0.0) + cross(to_viewer, right));
    vec3 position = root + (right * (corner.x - 0.5) + up * (corner.y * 0.85 - 0.1)) * size + bend(size) * corner.y * size / full_size;
    uv = vec2((sprite + corner.x) * sprite_width, 0.995 - 0.99 * corner.y);
    // One that the eye is about to go through wastes away from its thinnest parts.
    min_alpha = LAYER == DIRECT ? mix(1.01, 0.4, smoothstep(0.9, 1.25, distance(eye, root + vec3(0.0, 0.5 * size, 0.0)) / full_size)) : 0.4;
#if LAYER == SHADOW
    light = haze = vec3(0.0);
#else
    // Leaves face every way and let light through. It is measured clear of the plant's own shadow.
    float sun_visibility = sun_visibility_at(root + vec3(0.0, (0.2 + 0.5 * corner.y) * size, 0.0) + sun * (0.6 * size), sun, 1.0) * (0.7 + 0.3 * corner.y);
    vec3 normal = normalize(sun + vec3(0.0, 1.0, 0.0) + right * (corner.x - 0.5));
    haze = toward_eye(vec3(0.0), position - eye, 1.0);
    light = toward_eye(light_above(position, normal, 0.85 * sun_visibility), position - eye, 1.0) - haze;
    position += to_viewer * (0.25 * size);
#endif
    gl_Position = clip_position(position, position.y - mirror_level, mirror_level);
}
