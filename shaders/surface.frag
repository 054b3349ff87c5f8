// The water. Its reflected and refracted rays are traced against the scenery. Objects, which may be
// any mesh, were drawn beforehand as flat water would show them, and the rays look them up there.
#include "basin.glsl"

uniform mat4 view_projection;
uniform sampler2D through_layer;
uniform sampler2D mirror_layer;

in vec3 position;
out vec4 colour;

const float SIDE = SUBMERGED == 1 ? -1.0 : 1.0;
const float RATIO = SUBMERGED == 1 ? 1.0 / INDEX : INDEX;

vec2 on_screen(vec4 clip)
{
    return clamp(clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5, 0.0, 0.9999);
}

vec4 look_through(vec4 clip)
{
    return texelFetch(through_layer, ivec2(on_screen(clip) * vec2(textureSize(through_layer, 0))), 0);
}

// How far a wave shifts an object depends on its depth, so first feel for that.
vec4 object_through(vec4 here, vec3 ray, vec3 bent, vec3 normal)
{
#if SUBMERGED
    return look_through(here + view_projection * vec4(normal.x, 0.0, normal.z, 0.0) * 0.4);
#else
    float shallower = -ray.y * inversesqrt(INDEX * INDEX - 1.0 + ray.y * ray.y);
    vec4 descent = view_projection * vec4(bent.x / -bent.y, -shallower, bent.z / -bent.y, 0.0);
    float straight = look_through(here).a, deep = look_through(here + descent * 0.5 * focus_depth).a;
    float depth = max((straight > 0.0 ? straight : deep) - 0.1, 0.0) / 0.9 * focus_depth;
    return look_through(here + descent * depth);
#endif
}

vec3 glints(vec3 bounce, vec3 normal)
{
    // Where the normal turns within a pixel, a glint is spread instead of sparkling.
    vec3 across = dFdx(normal), along = dFdy(normal);
    float spread = 2e-4 + 0.5 * (dot(across, across) + dot(along, along));
    vec3 total = sunlight * ((DUSK == 1 ? 0.005 : 0.07) / spread) * exp2((dot(bounce, sun) - 1.0) * 1.4427 / spread);
#if DUSK
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toward;
        float reach;
        vec3 arriving = light_at(i, position, toward, reach);
        total += (arriving + 0.06 * dot(arriving, vec3(1.0))) * 40.0 * exp2((dot(bounce, toward) - 1.0) * 220.0);
    }
#endif
    return total;
}

void main()
{
    vec3 facet = facet_at(position.xz);
    vec3 ray = normalize(position - eye);
    vec3 normal = normalize(vec3(-facet.x, 1.0, -facet.y)) * SIDE;
    // A facet that leans away from the eye would be hidden by the one before it.
    normal = normalize(normal - ray * max(dot(normal, ray) + 0.03, 0.0));

    vec3 bounce = reflect(ray, normal);
    bounce.y = abs(bounce.y) * SIDE;
    vec3 bent = refract(ray, normal, 1.0 / RATIO);
    bent.y = max(abs(bent.y), 0.01) * -SIDE;

    float open;
#if SUBMERGED
    vec3 reflected = see_below(position, bounce);
    vec3 passed = see_above(position, bent, open) * 1.5;
    passed += glints(bent, normal) * open * 0.1;
#else
    vec3 reflected = see_above(position, bounce, open);
    // A real sky is brighter than its picture.
    reflected = reflected * (1.0 + 0.7 * open) + glints(bounce, normal) * open;
    vec3 passed = see_below(position, bent);
#endif

    vec4 here = view_projection * vec4(position, 1.0);
    vec4 behind = object_through(here, ray, bent, normal);
    passed = behind.a > 0.0 ? 4.0 * behind.rgb * behind.rgb : passed;
    float share = fresnel(-dot(normal, ray), RATIO);
#if QUALITY > 0
    vec4 shift = view_projection * vec4(bounce * vec3(1.0, -1.0, 1.0) - ray, 0.0);
    vec4 mirrored = textureLod(mirror_layer, on_screen(here + shift * 0.3), 0.0);
    reflected = reflected * (1.0 - mirrored.a) + 4.0 * mirrored.rgb * mirrored.rgb / max(mirrored.a, 0.01);
    // More than is true, over a bed this bright: a reflection is what seats a thing in the water.
    share = mix(share, 1.0, mirrored.a * min(2.0 * share, 0.22));
#endif
    colour = seen_from_eye(mix(passed, reflected, share), position);
}
