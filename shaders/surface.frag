// A pool's water. Its reflected and refracted rays are traced against the basin and the sky.
#include "basin.glsl"
#include "water_layers.glsl"

in vec3 position;
out vec4 colour;

void main()
{
    Rays rays = rays_at(position, facet_at(position.xz).xy);
    float open;
#if SUBMERGED
    vec3 reflected = see_below(position, rays.bounce);
    vec3 passed = see_above(position, rays.bent, open) * 1.5;
    passed += glints(position, rays.bent, rays.normal, 2e-4) * open * 0.1;
#else
    // A real sky is brighter than its picture.
    vec3 reflected = see_above(position, rays.bounce, open);
    reflected = reflected * (1.0 + 0.7 * open) + glints(position, rays.bounce, rays.normal, 2e-4) * open;
    vec3 passed = see_below(position, rays.bent);
#endif
    colour = seen_from_eye(with_objects(position, rays, passed, reflected, 0.3), position);
}
