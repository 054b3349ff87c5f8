// What any water surface does with the objects in and over it. They may be any mesh, so they were
// drawn beforehand as flat water would show them, and each pixel's own rays look them up there.
uniform mat4 view_projection;
uniform sampler2D through_layer;
uniform sampler2D mirror_layer;

const float SIDE = SUBMERGED == 1 ? -1.0 : 1.0;
const float RATIO = SUBMERGED == 1 ? 1.0 / INDEX : INDEX;

struct Rays {
    vec3 arriving, normal, bounce, bent;
};

Rays rays_at(vec3 point, vec2 slope)
{
    Rays rays;
    rays.arriving = normalize(point - eye);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y)) * SIDE;
    // A facet that leans away from the eye would be hidden by the one before it.
    rays.normal = normalize(normal - rays.arriving * max(dot(normal, rays.arriving) + 0.03, 0.0));
    rays.bounce = reflect(rays.arriving, rays.normal);
    rays.bounce.y = abs(rays.bounce.y) * SIDE;
    rays.bent = refract(rays.arriving, rays.normal, 1.0 / RATIO);
    rays.bent.y = max(abs(rays.bent.y), 0.01) * -SIDE;
    return rays;
}

vec2 on_screen(vec4 clip)
{
    return clamp(clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5, 0.0, 0.9999);
}

vec4 look_through(vec4 clip)
{
    return texelFetch(through_layer, ivec2(on_screen(clip) * vec2(textureSize(through_layer, 0))), 0);
}

// How far a wave shifts an object depends on its depth, so first feel for that.
vec4 object_through(vec4 here, Rays rays)
{
#if SUBMERGED
    return look_through(here + view_projection * vec4(rays.normal.x, 0.0, rays.normal.z, 0.0) * 0.4);
#else
    float steep = -rays.arriving.y, shallower = steep * inversesqrt(INDEX * INDEX - 1.0 + steep * steep);
    vec4 descent = view_projection * vec4(rays.bent.x / -rays.bent.y, -shallower, rays.bent.z / -rays.bent.y, 0.0);
    float straight = look_through(here).a, deep = look_through(here + descent * 0.5 * focus_depth).a;
    float depth = max((straight > 0.0 ? straight : deep) - 0.1, 0.0) / 0.9 * focus_depth;
    return look_through(here + descent * depth);
#endif
}

vec3 glints(vec3 point, vec3 ray, vec3 normal, float roughness)
{
    // Where the normal turns within a pixel, a glint is spread instead of sparkling.
    vec3 across = dFdx(normal), along = dFdy(normal);
    float spread = roughness + 0.5 * (dot(across, across) + dot(along, along));
    vec3 total = sunlight * ((DUSK == 1 ? 0.005 : 0.07) / spread) * exp2((dot(ray, sun) - 1.0) * 1.4427 / spread);
#if DUSK
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toward;
        float reach;
        vec3 arriving = light_at(i, point, toward, reach);
        total += (arriving + 0.06 * dot(arriving, vec3(1.0))) * 40.0 * exp2((dot(ray, toward) - 1.0) * 220.0);
    }
#endif
    return total;
}

// Puts the objects into what the two rays saw of the scenery, and mixes those. `distance` is how far
// off mirrored things are taken to be.
vec3 with_objects(vec3 point, Rays rays, vec3 passed, vec3 reflected, float distance)
{
    vec4 here = view_projection * vec4(point, 1.0);
    vec4 behind = object_through(here, rays);
    passed = behind.a > 0.0 ? 4.0 * behind.rgb * behind.rgb : passed;
    float share = fresnel(-dot(rays.normal, rays.arriving), RATIO);
#if QUALITY > 0
    vec4 shift = view_projection * vec4(rays.bounce * vec3(1.0, -1.0, 1.0) - rays.arriving, 0.0);
    vec4 mirrored = textureLod(mirror_layer, on_screen(here + shift * distance), 0.0);
    reflected = reflected * (1.0 - mirrored.a) + 4.0 * mirrored.rgb * mirrored.rgb / max(mirrored.a, 0.01);
    // More than is true, over a bright bed: a reflection is what seats a thing in the water.
    share = mix(share, 1.0, mirrored.a * min(2.0 * share, COAST ? 0.06 : 0.22));
#endif
    return mix(passed, reflected, share);
}
