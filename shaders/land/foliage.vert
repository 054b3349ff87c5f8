// A plant is a billboard. It faces the viewer, which in the shadow pass is the sun, and leans back when seen from above.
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
    // Tuned by eye, in metres and seconds.
    const float GUST_SCALE = 0.25, GUST_RATE = 1.1, GUST_GAIN = 1.3, MAX_WIND = 12.0;
    const float WASH_CORE = 4.0, WASH_RADIUS = 13.0, WASH_GAIN = 0.7, WASH_DROOP = 0.45, MAX_WASH_SIZE = 1.2;
    const float STEADY = 0.8, FLUTTER = 0.2, FLUTTER_RATE = 19.0, FLUTTER_WAVE_NUMBER = 3.0;
    const vec3 SWAY_DIRECTION = vec3(1.0, 0.0, 0.3);

    float gust = noise(vec2(root.x * GUST_SCALE - seconds * GUST_RATE, root.z * GUST_SCALE)) - 0.5;
    vec3 total = SWAY_DIRECTION * (GUST_GAIN * gust * min(wind, MAX_WIND) * sway);
    for (int i = 0; i < downwash_count; i++) {
        vec3 away = root - downwashes[i].xyz;
        float flutter = STEADY + FLUTTER * sin(seconds * FLUTTER_RATE + FLUTTER_WAVE_NUMBER * root.x);
        float strength = (1.0 - smoothstep(WASH_CORE, WASH_RADIUS, length(away))) * flutter;
        vec3 direction = normalize(vec3(away.x, 0.0, away.z) + 1e-4) - vec3(0.0, WASH_DROOP, 0.0);
        total += direction * (strength * min(size, MAX_WASH_SIZE) * WASH_GAIN);
    }
    return total;
}

void main()
{
    // Tuned by eye. Lengths are in the plant's size.
    const float SHRINK_START = 0.65; // of seen_from
    const float HEIGHT = 0.85, BURIED = 0.1, DEPTH_BIAS = 0.25;
    const float ALPHA_CUTOFF = 0.4, CUT_ALL = 1.01, DISSOLVED_WITHIN = 0.9, OPAQUE_BEYOND = 1.25;
    const float PROBE_HEIGHT = 0.2, PROBE_RISE = 0.5, PROBE_OFFSET = 0.6, ROOT_SUN = 0.7, TOP_SUN = 0.3, SUN_GAIN = 0.85;

    vec2 corner = sprite_corner(gl_VertexID);
    float size = full_size * (1.0 - smoothstep(SHRINK_START, 1.0, distance(eye, root) / seen_from));
    // Grass is too small to be missed from a shadow or a reflection.
    const float LAST_GRASS = 1.0;
    size *= LAYER != DIRECT && QUALITY < 2 && sprite <= LAST_GRASS ? 0.0 : 1.0;
    vec3 to_viewer = LAYER == SHADOW ? sun : normalize(eye - root);
    vec3 right = right_of(to_viewer), up = normalize(vec3(0.0, 1.0, 0.0) + cross(to_viewer, right));
    // Distant land has fewer triangles, which cut the tops off its hills.
    const float SINKING = FLOW == 1 && CASCADES > 0 ? 0.006 : 0.0;
    vec3 position = root - UP * min(SINKING * distance(eye, root), 0.4 * size) + (right * (corner.x - 0.5) + up * (corner.y * HEIGHT - BURIED)) * size + bend(size) * corner.y * size / full_size;
    uv = vec2((sprite + corner.x) * sprite_width, 0.995 - 0.99 * corner.y);
    // A plant that the eye is about to pass through dissolves, thinnest parts first.
    float eye_distance = distance(eye, root + vec3(0.0, 0.5 * size, 0.0)) / full_size;
    min_alpha = LAYER == DIRECT ? mix(CUT_ALL, ALPHA_CUTOFF, smoothstep(DISSOLVED_WITHIN, OPAQUE_BEYOND, eye_distance)) : ALPHA_CUTOFF;
#if LAYER == SHADOW
    light = haze = vec3(0.0);
#else
    // Leaves face in all directions and are translucent. The shadow map is sampled clear of the plant's own shadow.
    vec3 probe = root + vec3(0.0, (PROBE_HEIGHT + PROBE_RISE * corner.y) * size, 0.0) + sun * (PROBE_OFFSET * size);
    float sun_visibility = sun_visibility_at(probe, sun, 1.0) * (ROOT_SUN + TOP_SUN * corner.y);
    vec3 normal = normalize(sun + vec3(0.0, 1.0, 0.0) + right * (corner.x - 0.5));
    haze = attenuate_to_eye(vec3(0.0), position - eye, 1.0);
    light = attenuate_to_eye(light_above(position, normal, SUN_GAIN * sun_visibility), position - eye, 1.0) - haze;
    position += to_viewer * (DEPTH_BIAS * size);
#endif
    gl_Position = clip_position(position, position.y - reflection_height, reflection_height);
}
