// Patches of foam and rings, which lie on the surface.
#include "spray.glsl"

out vec2 sprite_coord; // across it, from -1 to 1
out vec2 uv;
flat out vec3 light;
flat out vec4 look;   // x: age; y: 1 for a ring; z: opacity; w: metres that it may lie behind the surface
flat out vec2 facing; // the horizontal direction to the eye

void main()
{
    // Tuned by eye. Sizes are in radii.
    const float RING_SIZE = 0.12, RING_GROWTH = 0.88, FOAM_SIZE = 0.8, FOAM_GROWTH = 0.7;
    const float MIN_RING_PIXELS = 4.0, FULL_RING_PIXELS = 14.0, FOAM_FADE_IN = 0.06;
    const float DEPTH_BIAS = 0.03, DEPTH_BIAS_PER_SIZE = 0.2, GRAZING_LIMIT = 0.1;
    const float TRANSMITTANCE = 0.5, ALBEDO = 0.8, SUN_GAIN = 0.8, PATTERN_SCALE = 0.2;

    bool is_ring = int(kind) == RING;
    float size = radius * (is_ring ? RING_SIZE + RING_GROWTH * age : FOAM_SIZE + FOAM_GROWTH * sqrt(age));
    vec3 to_eye = normalize(eye - centre);
    float pixels = size / (pixel_angle * distance(eye, centre));
    float opacity = is_ring ? smoothstep(MIN_RING_PIXELS, FULL_RING_PIXELS, pixels * sqrt(abs(to_eye.y))) : smoothstep(0.0, FOAM_FADE_IN, age);
    float depth_tolerance = (DEPTH_BIAS + DEPTH_BIAS_PER_SIZE * size) / (abs(to_eye.y) + GRAZING_LIMIT);
    look = vec4(age, float(is_ring), opacity, depth_tolerance);
    facing = normalize(to_eye.xz + 1e-5);
#if SUBMERGED
    light = attenuate_to_eye(TRANSMITTANCE * (ambient_up + sunlight * sun.y), centre - eye, 1.0);
#else
    float sun_visibility = SUN_GAIN * sun_visibility_at(centre, sun, 1.0);
    light = attenuate_to_eye(ALBEDO * light_above(centre, vec3(0.0, 1.0, 0.0), sun_visibility), centre - eye, 1.0);
#endif
    sprite_coord = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    uv = particle_uv(sprite_coord, PATTERN_SCALE);
    gl_Position = view_projection * vec4(centre + vec3(sprite_coord.x, 0.0, sprite_coord.y) * size, 1.0);
}
