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
const float LACE_TRAVEL = 1.5; // metres that the lace moves, as the swash crosses the strip
const float LACE_SCALE = 1.7, FRONT_NOISE_SCALE = 0.045, FRONT_DENSITY = 1.5, FRONT_SHARPNESS = 16.0, LACE_DENSITY = 0.5;
const float FRONT_RAGGEDNESS = 0.3, FRONT_SOFTNESS = 0.012, PATCHINESS = 1.8;
const float FILM_OPACITY = 0.22, FILM_REFLECTANCE = 0.6, MIN_ALPHA = 0.3;
const float FOAM_FULL = 0.45, FILM_START = 0.3, FILM_FULL = 0.55, LANDWARD_FADE = 0.92; // values of `dry`

void main()
{
    vec2 advected = position.xz - inland * (LACE_TRAVEL * swash.x);
    vec2 noise = texture(foam_pattern, advected * FRONT_NOISE_SCALE).ba - 0.5;
    float behind = swash.x + FRONT_RAGGEDNESS * noise.x - dry, reached = smoothstep(0.0, FRONT_SOFTNESS + fwidth(dry), behind);
    float profile = LACE_DENSITY + FRONT_DENSITY * exp(-FRONT_SHARPNESS * max(behind, 0.0));
    float density = swash.y * profile * (1.0 + PATCHINESS * noise.y) * smoothstep(0.0, FOAM_FULL, dry);
    TarnFoam foam = tarn_foam_of(still_foam_pattern(LACE_SCALE * advected, footprint_of(LACE_SCALE * advected).level), density);

    // Between the foam, a film of water darkens the ground and mirrors the sky.
    vec3 incident = normalize(position - eye), white = foam_radiance(foam, position, UP, sun_visibility_at(position, UP, 1.0));
    vec3 film = blurred_sky_toward(incident) * (FILM_REFLECTANCE * fresnel(abs(incident.y), WATER_IOR));
    float alpha = mix(FILM_OPACITY * smoothstep(FILM_START, FILM_FULL, dry), 1.0, foam.coverage);
    vec3 radiance = mix(film, white, foam.coverage) / max(alpha, MIN_ALPHA);
    colour = vec4(attenuate_to_eye(radiance, position - eye, 1.0), alpha * reached * (1.0 - smoothstep(LANDWARD_FADE, 1.0, dry)));
}
