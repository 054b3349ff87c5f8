// Fire and shot. Noise gives a puff its outline and its heat.
#include "frame.glsl"
#include "depth.glsl"
#include "perlin.glsl"

const int SHOT = 0;

in vec2 place;
flat in int kind;
flat in float age;
flat in float seed;
flat in float softness;
flat in vec3 light;
out vec4 colour;

void main()
{
    float out_of = length(place);
    vec2 at = place * 1.7 + seed * 40.0 - vec2(0.0, age * 2.0);
    float billow = abs(perlin(at)) + 0.5 * abs(perlin(at * 2.1)) + 0.3 * perlin(at * 4.7);
    float body = 0.72 - out_of + (billow - 0.25) * 0.6 * (1.0 - out_of * out_of * 0.5);

    float heat = max(body * 0.9 + billow * 1.1 + 0.45 - 2.9 * age, 0.0), square = heat * heat;
    vec3 smoke = light * (0.025 + 0.1 * billow * (0.6 + 0.4 * place.y) + 0.07 * age);
    vec3 fire = smoke + (vec3(3.6, 0.62, 0.04) + vec3(0.0, 0.3, 0.16) * square) * square;
    vec3 radiance = kind == SHOT ? 0.01 * light : fire;
    float alpha = kind == SHOT ? 1.0 - smoothstep(0.8, 1.0, out_of) : smoothstep(0.0, 0.12 + 0.5 * age, body) * (1.0 - smoothstep(0.5, 1.0, age));

    colour = vec4(radiance, alpha * (1.0 - smoothstep(0.9, 1.0, out_of)) * clamp(gap_behind() / softness, 0.0, 1.0));
}
