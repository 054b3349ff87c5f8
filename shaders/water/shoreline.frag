// The swash on a strip along the shore: a ragged front of foam, and lace behind it that is carried up and back.
#include "lighting.glsl"
#include "footprint.glsl"
#include "foam.glsl"

in vec3 position;
in float dry; // across the strip, from 0 at sea to 1 on land
in vec2 inland;
in vec2 swash; // how far up the strip the water has run, and how white it is
out vec4 colour;

// Tuned by eye.
const float CARRY = 1.5; // metres that the lace moves, as the swash crosses the strip
const float LACE_SCALE = 1.7, FRONT_NOISE_SCALE = 0.045, FRONT_DENSITY = 1.5, FRONT_SHARPNESS = 16.0, LACE_DENSITY = 0.5;
const float FILM_OPACITY = 0.22;

void main()
{
    vec2 carried = position.xz - inland * (CARRY * swash.x);
    vec2 noise = texture(foam_pattern, carried * FRONT_NOISE_SCALE).ba - 0.5;
    float behind = swash.x + 0.3 * noise.x - dry, reached = smoothstep(0.0, 0.012 + fwidth(dry), behind);
    float profile = LACE_DENSITY + FRONT_DENSITY * exp(-FRONT_SHARPNESS * max(behind, 0.0));
    float density = swash.y * profile * (1.0 + 1.8 * noise.y) * smoothstep(0.0, 0.45, dry);
    Foam foam = foam_of(still_foam_pattern(LACE_SCALE * carried, footprint_of(LACE_SCALE * carried).level), density);

    // Between the foam, a film of water darkens the ground and mirrors the sky.
    vec3 incident = normalize(position - eye), white = foam_radiance(foam, position, UP, sun_visibility_at(position, UP, 1.0));
    vec3 film = blurred_sky_toward(incident) * (0.6 * fresnel(abs(incident.y), INDEX));
    float alpha = mix(FILM_OPACITY * smoothstep(0.3, 0.55, dry), 1.0, foam.coverage);
    vec3 radiance = mix(film, white, foam.coverage) / max(alpha, 0.3);
    colour = vec4(toward_eye(radiance, position - eye, 1.0), alpha * reached * (1.0 - smoothstep(0.92, 1.0, dry)));
}
