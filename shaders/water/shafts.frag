// Light shafts: sunlight that the waves have focused, scattered toward the eye. Each view ray is marched,
// and each sample is lit by the point where its sun ray entered. The true caustics are too fine for
// so few samples, so two drifting noise textures stand in for them.
#include "lighting.glsl"
#include "depth.glsl"

uniform sampler2D foam_pattern; // its last two channels are smooth noise

in vec2 screen;
out vec4 colour;

const int SAMPLES = QUALITY == 0 ? 8 : QUALITY == 1 ? 12 : 24;

// Tuned by eye.
const float MAX_DISTANCE = 11.0, MAX_OPTICAL_DEPTH = 2.5; // of the march; the first is in metres
const float BEAM_SCALE = 0.115, SECOND_SCALE = 1.3, BEAM_LOD = 2.0, BEAM_START = 1.16, BEAM_FULL = 1.45;
const float DRIFT_RATE = 0.033, DRIFT_RADIUS = 0.14; // Hz, and repeats of the noise
const float DEFOCUS = 0.12;                          // per metre of depth
const float GAIN = 0.27, BASE_SCATTERING = 0.7, ISOTROPIC = 0.6, FORWARD_LOBE = 1.3;
const vec3 TINT = vec3(0.5, 0.85, 1.0);

float beam_at(vec2 entry, vec2 drift)
{
    float first = textureLod(foam_pattern, entry * BEAM_SCALE + drift, BEAM_LOD).b;
    float second = textureLod(foam_pattern, entry.yx * (SECOND_SCALE * BEAM_SCALE) - drift.yx, BEAM_LOD).a;
    float focus = smoothstep(BEAM_START, BEAM_FULL, first + second);
    return focus * focus;
}

void main()
{
    vec4 far = screen_to_ray * vec4(screen, -1.0, 1.0);
    vec3 ahead = far.xyz / far.w, ray = normalize(ahead);
    float scene_distance = linear_depth(textureLod(depth_map, screen * 0.5 + 0.5, 0.0).r) * length(ahead);
    float march_length = min(scene_distance, min(MAX_DISTANCE, MAX_OPTICAL_DEPTH / extinction.g));
    float jitter = dot(mod(floor(gl_FragCoord.xy), 4.0), vec2(0.25, 0.0625));
    float angle = 6.283185 * cycle(DRIFT_RATE);
    vec2 drift = DRIFT_RADIUS * vec2(cos(angle), sin(angle));

    vec3 total = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        // Samples are closer near the eye, where beams are wider on the screen.
        float fraction = (float(i) + jitter) / float(SAMPLES), along = march_length * fraction * fraction;
        vec3 point = eye + ray * along;
        float depth = max(eye_depth - ray.y * along, 0.0);
        float lit = beam_at(point.xz + sun_below.xz * (depth / sun_below.y), drift) * shadow_sample(clamp(shadow_coords(point), 0.0, 1.0));
        // Beams spread and fade with depth.
        vec3 transmittance = exp(-extinction * (along + depth) - DEFOCUS * depth);
        total += transmittance * (lit * fraction * (1.0 - fraction * fraction));
    }
    float forward = 0.5 + 0.5 * dot(ray, sun_below);
    float phase = ISOTROPIC + FORWARD_LOBE * forward * forward * forward;
    vec3 scattering = TINT * (BASE_SCATTERING + extinction.g);
    colour = vec4(total * scattering * sunlight_below() * (GAIN * 2.0 * march_length / float(SAMPLES) * phase), 1.0);
}
