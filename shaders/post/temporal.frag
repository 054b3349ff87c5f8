// Blends a frame with its history. What has been uncovered or has changed would leave a ghost, so the history is clipped to the
// spread of the colours round the pixel (Salvi, 2016). Spray has no motion of its own here, so it has little history:
// the alpha is what shows through it.
#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D image;
uniform sampler2D motion_image;
uniform sampler2D history;
uniform mat4 last_view_projection;
uniform bool has_history;

in vec2 screen;
out vec4 colour;

const float HISTORY_WEIGHT = 0.86, DEVIATIONS = 1.15, SPRAY_REACTIVITY = 3.0;

// Catmull and Rom's spline, from five bilinear samples, which blurs far less than one.
vec4 history_at(vec2 texcoord, vec2 size)
{
    vec2 middle = floor(texcoord * size - 0.5) + 0.5, t = texcoord * size - middle;
    vec2 before = t * (t * (1.0 - 0.5 * t) - 0.5), after = t * t * (0.5 * t - 0.5), inner = 1.0 - before - after;
    vec2 at = (middle + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / size, low = (middle - 1.0) / size, high = (middle + 2.0) / size;
    vec4 sum = textureLod(history, at, 0.0) * (inner.x * inner.y) +
               (textureLod(history, vec2(low.x, at.y), 0.0) * before.x + textureLod(history, vec2(high.x, at.y), 0.0) * after.x) * inner.y +
               (textureLod(history, vec2(at.x, low.y), 0.0) * before.y + textureLod(history, vec2(at.x, high.y), 0.0) * after.y) * inner.x;
    return sum / (inner.x + inner.y - inner.x * inner.y);
}

void main()
{
    vec2 texcoord = screen * 0.5 + 0.5, size = vec2(textureSize(history, 0));
    vec4 here = textureLod(image, texcoord, 0.0);
    vec3 mean = vec3(0.0), mean_square = vec3(0.0), front = vec3(texcoord, 2.0); // an edge moves with the nearer side
    for (int i = 0; i < 9; i++) {
        vec2 at = texcoord + vec2(i % 3 - 1, i / 3 - 1) / size;
        vec3 neighbour = textureLod(image, at, 0.0).rgb;
        float depth = textureLod(depth_map, at, 0.0).r;
        mean += neighbour / 9.0;
        mean_square += neighbour * neighbour / 9.0;
        front = depth < front.z ? vec3(at, depth) : front;
    }
    vec4 ray = screen_to_ray * vec4(screen, -1.0, 1.0);
    vec3 point = eye + ray.xyz / ray.w * linear_depth(front.z) - textureLod(motion_image, front.xy, 0.0).xyz;
    vec4 clip = last_view_projection * vec4(point, 1.0);
    vec2 was = clip.xy / clip.w;
    colour = here;
    if (!has_history || clip.w <= 0.0 || max(abs(was.x), abs(was.y)) > 1.0)
        return;
    vec4 past = history_at(was * 0.5 + 0.5, size);
    vec3 spread = DEVIATIONS * sqrt(max(mean_square - mean * mean, 0.0));
    float weight = HISTORY_WEIGHT * clamp(1.0 - SPRAY_REACTIVITY * (1.0 - min(here.a, past.a)), 0.0, 1.0);
    colour.rgb = mix(here.rgb, clamp(past.rgb, mean - spread, mean + spread), weight);
}
