// Caustics by forward ray tracing: each vertex is a sun ray, drawn where it hits the bed. The map is indexed
// by where light would have entered flat water, so only a ray's deviation from the flat-water ray counts.
#include "frame.glsl"
#include "grid.glsl"

uniform sampler2D image; // slopes
uniform vec4 to_map;
uniform vec4 window; // its centre and its span
uniform vec2 first_ray;
uniform vec2 ray_spacing;

out float area; // of a bundle of rays where it lands, over its area at the surface

vec2 bed_hit(vec2 xz)
{
    const float WATER_IOR = 1.333, MIN_DESCENT = 0.2;
    vec2 slope = textureLod(image, xz * to_map.xy + to_map.zw, 0.0).xy;
    vec3 refracted = refract(-sun, normalize(vec3(-slope.x, 1.0, -slope.y)), 1.0 / WATER_IOR);
    return xz + caustic_depth * (refracted.xz / max(-refracted.y, MIN_DESCENT) + sun_below.xz / sun_below.y);
}

void main()
{
    // A small triangle round the ray gives the mapping's Jacobian. Interpolating that, and not the
    // brightness, keeps a caustic's line sharp however large the grid's triangles are.
    const float BUNDLE_RADIUS = 0.6;                             // in ray spacings
    const float SIN_60 = 0.8660254, TWICE_UNIT_AREA = 2.598076; // of an equilateral triangle in the unit circle
    vec2 xz = first_ray + grid_cell(gl_VertexID) * ray_spacing;
    float radius = BUNDLE_RADIUS * ray_spacing.x;
    vec2 a = bed_hit(xz + radius * vec2(1.0, 0.0));
    vec2 b = bed_hit(xz + radius * vec2(-0.5, SIN_60)) - a;
    vec2 c = bed_hit(xz + radius * vec2(-0.5, -SIN_60)) - a;
    area = (b.x * c.y - b.y * c.x) / (TWICE_UNIT_AREA * radius * radius);
    gl_Position = vec4((a + (b + c) / 3.0 - window.xy) / window.zw * 2.0, 0.0, 1.0);
}
