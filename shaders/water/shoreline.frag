#include "lighting.glsl"
#include "foam.glsl"

in vec3 position;
in float dry;
in vec2 inland;
in vec2 swash;
out vec4 colour;

void main()
{
    // A ragged front, with lace trailing behind it that is carried up and back.
    vec2 carried = position.xz - inland * (1.5 * swash.x);
    vec2 noise = texture(foam_pattern, carried * 0.045).ba - 0.5;
    float behind = swash.x + 0.3 * noise.x - dry, edge = smoothstep(0.0, 0.012 + fwidth(dry), behind);
    float density = swash.y * (0.55 + 1.6 * exp(-16.0 * max(behind, 0.0))) * (1.0 + 1.8 * noise.y) * smoothstep(0.0, 0.45, dry);
    vec2 foam = foam_at(1.7 * carried, density);

    // Between the foam, a film of water darkens the ground and mirrors the sky.
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 arriving = normalize(position - eye), white = FOAM * foam.y * light_above(position, UP, 0.85 * sun_reaching(position, UP, 1.0));
    float film = 0.22 * smoothstep(0.3, 0.55, dry), alpha = mix(film, 0.95, foam.x);
    vec3 radiance = mix(blurred_sky_toward(arriving) * (0.6 * fresnel(abs(arriving.y), INDEX)), white * 0.95, foam.x) / max(alpha, 0.3);
    colour = vec4(toward_eye(radiance, position - eye, 1.0), alpha * edge * (1.0 - smoothstep(0.92, 1.0, dry)));
}
