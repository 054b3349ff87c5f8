// Foam on open water and along the shore. Dense foam is solid. As it thins it opens into holes, in the
// order that froth.frag gives, and the last of it is lace.
uniform sampler2D foam_pattern;

const vec3 FOAM = vec3(0.86, 0.89, 0.90);

// How much of the water it covers, and its brightness.
vec2 foam_at(vec2 place, float density)
{
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec4 coarse = texture(foam_pattern, place * 0.11, -0.7);
    float order = 0.75 * coarse.r + 0.25 * coarse.g, relief = 0.0;
#if QUALITY > 0
    vec4 fine = texture(foam_pattern, TURN * place * 0.53, -1.2);
    order = 0.58 * order + 0.56 * fine.r - 0.07;
    // It stands in lumps, which are lit from one side.
    relief = fine.r - texture(foam_pattern, TURN * (place + 0.035 * sun_bearing) * 0.53, -1.2).r;
#endif
    float thickness = order - 0.92 + sqrt(max(density, 0.0)) * (0.45 + 0.7 * coarse.b), cover = clamp(1.7 * thickness, 0.0, 1.0);
    return vec2(mix(cover * cover * (3.0 - 2.0 * cover), cover, 0.5) * smoothstep(0.0, 0.12, density), 0.5 + 0.5 * order * cover + 0.45 * relief);
}
