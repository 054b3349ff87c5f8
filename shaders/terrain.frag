// Sand by the water, grass above it, rock where it is steep, and weed on the bed.
#include "material.glsl"

const vec3 SAND = vec3(0.60, 0.49, 0.32);
const float SOAKED = 0.62; // of dry sand's albedo

vec3 shade_bed()
{
    vec2 place = position.xz;
    float weed = smoothstep(0.5, 0.75, noise(place * 0.23 + 0.4 * abs(fract(place.yx * 0.37) - 0.5))) * smoothstep(0.8, 2.2, -position.y);
    vec3 albedo = mix(SAND * mix(SOAKED, 1.0, clamp(-2.0 * position.y, 0.0, 1.0)), vec3(0.16, 0.20, 0.09), 0.7 * weed);
    return shade_matt(albedo, normalize(facing));
}

vec3 shade_land()
{
    vec2 place = position.xz, blurs = fwidth(place);
    float blur = blurs.x + blurs.y;
    float broad = (noise(place * 0.17) - 0.5) / (1.0 + 0.2 * blur), middling = (noise(place * 0.9 + position.y * 0.7) - 0.5) / (1.0 + blur);
    float fine = (noise(place * 5.3 + position.y * 3.0) - 0.5) / (1.0 + 5.0 * blur);
    vec3 normal = normalize(facing);

    vec3 albedo = SAND * (1.0 + 0.1 * middling + 0.08 * fine) * mix(SOAKED, 1.0, smoothstep(0.08, 0.4, position.y + 0.1 * middling));
    vec3 grass = mix(vec3(0.035, 0.085, 0.018), vec3(0.135, 0.165, 0.042), 0.45 + 0.8 * broad + 0.4 * middling + 0.5 * fine);
    albedo = mix(albedo, grass, smoothstep(0.85, 1.15, position.y + 0.7 * broad + 0.5 * middling + 0.3 * fine));
    float strata = noise(vec2(position.y * 1.9 + middling * 2.0, (place.x - place.y) * 0.9));
    float rock = (1.0 - smoothstep(0.70, 0.76, normal.y + 0.22 * middling + 0.1 * fine)) * smoothstep(0.3, 1.6, position.y);
    albedo = mix(albedo, vec3(0.21, 0.195, 0.17) * (0.55 + 0.6 * strata + 0.5 * middling + 0.6 * fine), rock);
    normal = normalize(normal + vec3(middling, 0.0, fine) * (0.12 + 0.7 * rock));
    return shade_matt(albedo, normal);
}

void main()
{
    vec3 radiance = SHOWS_BELOW ? shade_bed() : shade_land();
    put_out(radiance);
}
