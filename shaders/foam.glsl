// Foam on open water and along the shore. Dense foam is solid. As it thins it opens into holes, in the
// order that froth.frag gives, and the last of it is lace.
uniform sampler2D foam_pattern;

const vec3 FOAM = vec3(0.86, 0.89, 0.90);

// How much of the water it covers, and its brightness.
vec2 foam_at(vec2 place, float density)
{
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec4 coarse = texture(foam_pattern, place * 0.083);
    float order = coarse.r;
#if QUALITY > 0
    order += 0.5 * (texture(foam_pattern, TURN * place * 0.37).r - 0.5);
#endif
    float thickness = order - 1.0 + sqrt(max(density, 0.0)) * (0.35 + 1.1 * coarse.b);
    return vec2(smoothstep(-0.08, 0.55, thickness) * smoothstep(0.0, 0.12, density), 0.62 + 0.38 * clamp(thickness, 0.0, 1.0));
}
