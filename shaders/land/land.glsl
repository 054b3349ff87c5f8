// What the coast's kinds of land share.
#include "material.glsl"

uniform sampler2D pebbles_map;

// About 0, at three scales. The last two channels are smooth, and the first is cracked.
struct Grain {
    vec4 broad, middling, fine;
};

Grain grain_at(vec2 place)
{
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    return Grain(texture(foam_pattern, place * 0.011) - 0.5, texture(foam_pattern, TURN * place * 0.07, -0.7) - 0.5,
                 LAYER == REFLECTED ? vec4(0.0) : texture(foam_pattern, place.yx * 0.43, -1.2) - 0.5);
}

vec3 grass_of(Grain grain)
{
    return mix(vec3(0.03, 0.062, 0.018), vec3(0.15, 0.15, 0.055), clamp(0.45 + 1.1 * grain.broad.w + 0.7 * grain.middling.z + 0.6 * grain.fine.w, 0.0, 1.0)) * (1.0 + 0.35 * grain.fine.x);
}
