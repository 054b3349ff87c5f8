// Bouga's foam strip along the shore. Each wave that arrives runs up it. In a calm, only his slow
// sinusoidal lapping remains.
#include "world.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 seaward;
layout(location = 2) in float vertex_dry;
layout(location = 3) in float vertex_phase;

uniform float shore_phase;

out vec3 position;
out float dry;
out vec2 inland;
out vec2 swash; // how far up the strip the water has run, and how white it is

// Tuned by eye.
const float RUN_UP = 5.0; // strip widths per metre of wave height, for small waves
const float PROBE_OFFSET = 1.0, PROBE_SPREAD = 1.5; // metres seaward
const float REST_FRONT = 0.52, LAPPING_RUN = 0.1, MAX_RUN = 0.36, RUN_KNEE = 0.6;
const float REST_FOAM = 0.25, LAPPING_FOAM = 0.15, SLOPE_FOAM = 2.2, HEIGHT_FOAM = 2.0, MAX_WAVE_FOAM = 0.75;
const float MAX_DEPTH_BIAS = 0.9, DEPTH_BIAS_FRACTION = 0.2; // metres, and of the distance to the eye

void main()
{
    dry = vertex_dry;
    inland = -seaward;
    position = vertex_position;
    // The wave that is just off the shore, and the slope of its face.
    vec4 wave = waves_at(position.xz + seaward * (PROBE_OFFSET + PROBE_SPREAD * dry));
    float lapping = abs(sin(vertex_phase + shore_phase)), run = RUN_UP * wave.z;
    float front = REST_FRONT + LAPPING_RUN * lapping + MAX_RUN * run / (RUN_KNEE + abs(run));
    float wave_foam = min(SLOPE_FOAM * length(wave.xy) + HEIGHT_FOAM * abs(wave.z) + wave.w, MAX_WAVE_FOAM);
    swash = vec2(front, REST_FOAM + LAPPING_FOAM * lapping + wave_foam);
    // The strip rides the waves. A bias toward the eye keeps it in front of the water and the sand.
    position.y = max(position.y, waves_at(position.xz).z);
    float depth_bias = min(MAX_DEPTH_BIAS, DEPTH_BIAS_FRACTION * distance(eye, position));
    gl_Position = view_projection * vec4(position + normalize(eye - position) * depth_bias, 1.0);
}
