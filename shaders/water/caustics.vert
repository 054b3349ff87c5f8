// Each vertex is a ray of the sun, drawn where it lands. The map is laid out by where flat water would
// have let the light in, so only a ray's stray from that is counted.
#include "frame.glsl"
#include "grid.glsl"

uniform sampler2D image; // slopes
uniform vec4 to_map;
uniform vec4 window; // its centre and its span
uniform vec2 first_ray;
uniform vec2 ray_spacing;

out float area; // of a bundle of rays where it lands, over its area at the surface

vec2 landing(vec2 place)
{
    vec2 slope = textureLod(image, place * to_map.xy + to_map.zw, 0.0).xy;
    vec3 ray = refract(-sun, normalize(vec3(-slope.x, 1.0, -slope.y)), 1.0 / 1.333);
    return place + caustic_depth * (ray.xz / max(-ray.y, 0.2) + sun_below.xz / sun_below.y);
}

void main()
{
    // A small triangle round the ray gives the mapping's Jacobian. Interpolating that, and not the
    // brightness, keeps a caustic's line sharp however large the grid's triangles are.
    vec2 place = first_ray + grid_cell(gl_VertexID) * ray_spacing;
    float radius = 0.6 * ray_spacing.x;
    vec2 a = landing(place + radius * vec2(1.0, 0.0));
    vec2 b = landing(place + radius * vec2(-0.5, 0.8660254)) - a;
    vec2 c = landing(place + radius * vec2(-0.5, -0.8660254)) - a;
    area = (b.x * c.y - b.y * c.x) / (2.598076 * radius * radius);
    gl_Position = vec4((a + (b + c) / 3.0 - window.xy) / window.zw * 2.0, 0.0, 1.0);
}
