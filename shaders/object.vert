// LAYER says which picture of the objects this is: 0 the direct one, 1 seen through the surface,
// 2 mirrored in it, 3 from the sun.
#include "daylight.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_paint;

uniform mat4 view_projection;
uniform mat4 transform;
uniform vec2 shadow_centre;
uniform vec2 shadow_scale;
uniform vec2 shadow_heights;

out vec3 position;
out vec3 facing;
out vec3 own_position;
out vec3 own_facing;
out vec4 paint;
out float rise; // above the water

// Flat water makes a depth look shallower by tan(refracted) / tan(incident). This finds the ray
// that joins a point in the air to one in the water.
float foreshortening(float air, float water, float apart)
{
    float ratio = 0.6;
    for (int i = 0; i < 5; i++) {
        float slope = apart / (air + water * ratio);
        ratio = inversesqrt(INDEX * INDEX + slope * slope * (INDEX * INDEX - 1.0));
    }
    return ratio;
}

void main()
{
    position = (transform * vec4(vertex_position, 1.0)).xyz;
    facing = mat3(transform) * vertex_normal;
    own_position = vertex_position;
    own_facing = vertex_normal;
    paint = vec4(pow(vertex_paint.rgb, vec3(2.2)), vertex_paint.a);
    rise = position.y - facet_at(position.xz).z;

    vec3 shown = position;
#if LAYER == 1 && SUBMERGED
    shown.y += max(rise, 0.0) * (1.0 / foreshortening(abs(rise) + 0.01, abs(eye.y), distance(eye.xz, position.xz)) - 1.0);
#elif LAYER == 1
    shown.y += min(rise, 0.0) * (foreshortening(abs(eye.y) + 0.01, abs(rise), distance(eye.xz, position.xz)) - 1.0);
#elif LAYER == 2
    shown.y -= 2.0 * rise;
#endif
#if LAYER == 3
    float height = clamp((position.y - shadow_heights.x) * shadow_heights.y, 0.001, 0.999);
    gl_Position = vec4((entry_of(position) - shadow_centre) * shadow_scale * 2.0, 1.0 - 2.0 * height, 1.0);
#else
    gl_Position = view_projection * vec4(shown, 1.0);
#endif
}
