#include "coast.glsl"
#include "water_layers.glsl"

uniform sampler2D ripple_field;
uniform vec2 ripple_scale;

in vec3 position;
in vec2 origin;
out vec4 colour;

vec3 see_bed(vec3 start, vec3 ray)
{
    float first = max(start.y - bed_at(start.xz), 0.0);
    float depth = 0.5 * (first + max(start.y - bed_at(start.xz + ray.xz * (min(first, 6.0) / -ray.y)), 0.0));
    depth = min(depth, 1.6 * first);
    vec3 point = start + ray * (depth / -ray.y);
    float weed = smoothstep(0.5, 0.75, noise(point.xz * 0.23 + 0.4 * abs(fract(point.zx * 0.37) - 0.5))) * smoothstep(0.8, 2.2, depth);
    vec3 albedo = mix(SAND * mix(0.62, 1.0, min(depth * 2.0, 1.0)), vec3(0.16, 0.20, 0.09), 0.7 * weed);
    // Deeper down, the caustics are out of focus.
    vec3 light = light_below(point, vec3(0.0, 1.0, 0.0), sun_reaching(point, 0.0));
    light = mix(light, vec3(1.3) * exp2(-1.5 * ABSORPTION * depth), smoothstep(1.5, 6.0, depth) * 0.8);
    return through_water(albedo * light, depth / -ray.y);
}

void main()
{
    vec2 blurs = fwidth(origin);
    float blur = max(blurs.x, blurs.y);
    vec4 waves = waves_at(origin);
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec2 ripples = texture(ripple_field, origin * ripple_scale).xy + texture(ripple_field, TURN * origin * ripple_scale * 0.23).xy * TURN * 0.7;
    Rays rays = rays_at(position, waves.xy * (1.7 / (1.0 + 0.6 * blur * blur)) + ripples);

    float sunny = sun_reaching(position, 0.0);
    vec3 passed = see_bed(position, rays.bent) * (0.8 + 0.2 * sunny);
    // Light comes through a wave's crest, and off the bubbles under foam. Flanks toward the sun are lit.
    passed += vec3(0.03, 0.17, 0.19) * (max(waves.z - 0.02, 0.0) * 3.0 + min(waves.w, 1.0) * 0.8) * skylight;
    passed *= clamp(1.0 - 1.6 * dot(waves.xy, sun.xz) + 1.2 * min(waves.z, 0.0), 0.55, 1.5);
    // Ripples too small to draw blur the clouds. Far off, the facets that show are those that face
    // the eye, and they see higher sky.
    vec3 bounce = normalize(rays.bounce + vec3(0.0, 0.2 * min(blur, 1.0), 0.0));
    vec3 sky = mix(sky_toward(bounce), mix(vec3(0.16, 0.33, 0.68), HAZE * 1.15, exp2(-5.0 * bounce.y)) * skylight, 0.72);
    vec3 reflected = sky * mix(1.25, 0.62, min(blur, 1.0)) + glints(position, rays.bounce, rays.normal, 3e-4 + 0.004 * min(blur, 2.0)) * sunny;
    vec3 water = with_objects(position, rays, passed, reflected, 1.6);

    float flame = max(dot(rays.bounce, normalize(flash.xyz - position)), 0.0);
    water += lamplight(position, rays.normal) * (0.22 + 2.5 * exp2((flame - 1.0) * 28.0));

    // Steep crests break.
    float breaking = smoothstep(0.05, 0.42, waves.z) * smoothstep(0.03, 0.2, length(waves.xy) + 0.5 * max(waves.z - 0.12, 0.0));
    float foam = foam_cover(0.8 * waves.w + 0.6 * breaking, lace_at(origin * 0.3 + ripples * 0.2));
    colour = seen_from_eye(mix(water, FOAM * light_above(position, rays.normal, sunny), foam), position);
}
