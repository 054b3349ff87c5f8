// Sunlight that the waves have gathered into beams, and the water scatters toward the eye. Each ray is
// marched, and each place on it is lit by where its beam came in. The true caustics are too fine for
// so few samples, so two drifting noises stand in for them.
#include "lighting.glsl"
#include "depth.glsl"

uniform sampler2D foam_pattern; // its last two channels are smooth noise

in vec2 screen;
out vec4 colour;

const int SAMPLES = QUALITY == 0 ? 8 : QUALITY == 1 ? 12 : 24;
const float FARTHEST = 11.0, BEAM_SCALE = 0.115, GAIN = 0.27;

float beam_at(vec2 entry, vec2 drift)
{
    float first = textureLod(foam_pattern, entry * BEAM_SCALE + drift, 2.0).b, second = textureLod(foam_pattern, entry.yx * (1.3 * BEAM_SCALE) - drift.yx, 2.0).a;
    float gathered = smoothstep(1.16, 1.45, first + second);
    return gathered * gathered;
}

void main()
{
    vec4 far = screen_to_ray * vec4(screen, -1.0, 1.0);
    vec3 ahead = far.xyz / far.w, ray = normalize(ahead);
    float seen = distance_of(textureLod(depth_map, screen * 0.5 + 0.5, 0.0).r) * length(ahead);
    float reach = min(seen, min(FARTHEST, 2.5 / extinction.g));
    float jitter = dot(mod(floor(gl_FragCoord.xy), 4.0), vec2(0.25, 0.0625));
    float turn = 6.283185 * cycle(0.033);
    vec2 drift = 0.14 * vec2(cos(turn), sin(turn));

    vec3 total = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        // Samples are closer near the eye, where beams are wider on the screen.
        float fraction = (float(i) + jitter) / float(SAMPLES), along = reach * fraction * fraction;
        vec3 point = eye + ray * along;
        float depth = max(eye_depth - ray.y * along, 0.0);
        float lit = beam_at(point.xz + sun_below.xz * (depth / sun_below.y), drift) * shadow_at(clamp(in_shadow_map(point), 0.0, 1.0));
        // Beams part and fade as they go down.
        total += exp(-extinction * (along + depth) - 0.12 * depth) * (lit * fraction * (1.0 - fraction * fraction));
    }
    float onward = 0.5 + 0.5 * dot(ray, sun_below);
    vec3 scattering = vec3(0.5, 0.85, 1.0) * (0.7 + extinction.g);
    colour = vec4(total * scattering * sunlight_below() * (GAIN * 2.0 * reach / float(SAMPLES) * (0.6 + 1.3 * onward * onward * onward)), 1.0);
}
