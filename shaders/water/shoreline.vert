// Bouga's strip along the shore. Each wave that arrives runs up it, and in a calm his own slow
// lapping is left.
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

const float RUN_UP = 5.0; // across the strip, for each metre of the wave's height, while that is small

void main()
{
    dry = vertex_dry;
    inland = -seaward;
    position = vertex_position;
    // The wave that is just off the shore, and the slope of its face.
    vec4 wave = waves_at(position.xz + seaward * (1.0 + 1.5 * dry));
    float lapping = abs(sin(vertex_phase + shore_phase)), run = RUN_UP * wave.z;
    swash = vec2(0.52 + 0.1 * lapping + 0.36 * run / (0.6 + abs(run)), 0.25 + 0.15 * lapping + min(2.2 * length(wave.xy) + 2.0 * abs(wave.z) + wave.w, 0.75));
    // It rides the waves. Drawing it a little toward the eye keeps it out of the water and the sand.
    position.y = max(position.y, waves_at(position.xz).z);
    gl_Position = view_projection * vec4(position + normalize(eye - position) * min(0.9, 0.2 * distance(eye, position)), 1.0);
}
