// Fire and shot. Noise gives a puff its outline and its heat.
#include "frame.glsl"
#include "depth.glsl"
#include "perlin.glsl"

const int SHOT = 0;

in vec2 sprite_coord;
flat in int kind;
flat in float age;
flat in float seed;
flat in float softness;
flat in vec3 light;
out vec4 colour;

void main()
{
    // Tuned by eye.
    const float NOISE_SCALE = 1.7, RISE = 2.0, PUFF_RADIUS = 0.72, MEAN_BILLOW = 0.25, BILLOWING = 0.6;
    const float CORE_HEAT = 0.9, BILLOW_HEAT = 1.1, START_HEAT = 0.45, COOLING = 2.9, SHOT_ALBEDO = 0.01;
    const vec3 EMBER = vec3(3.6, 0.62, 0.04), WHITE_HEAT = vec3(0.0, 0.3, 0.16);

    float radial = length(sprite_coord);
    vec2 at = sprite_coord * NOISE_SCALE + seed * 40.0 - vec2(0.0, age * RISE);
    float billow = abs(perlin(at)) + 0.5 * abs(perlin(at * 2.1)) + 0.3 * perlin(at * 4.7);
    float body = PUFF_RADIUS - radial + (billow - MEAN_BILLOW) * BILLOWING * (1.0 - radial * radial * 0.5);

    float heat = max(body * CORE_HEAT + billow * BILLOW_HEAT + START_HEAT - COOLING * age, 0.0), square = heat * heat;
    vec3 smoke = light * (0.025 + 0.1 * billow * (0.6 + 0.4 * sprite_coord.y) + 0.07 * age);
    vec3 fire = smoke + (EMBER + WHITE_HEAT * square) * square;
    vec3 radiance = kind == SHOT ? SHOT_ALBEDO * light : fire;
    float alpha = kind == SHOT ? 1.0 - smoothstep(0.8, 1.0, radial) : smoothstep(0.0, 0.12 + 0.5 * age, body) * (1.0 - smoothstep(0.5, 1.0, age));

    colour = vec4(radiance, alpha * (1.0 - smoothstep(0.9, 1.0, radial)) * clamp(depth_gap() / softness, 0.0, 1.0));
}
